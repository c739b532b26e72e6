//! The `dice` program.

fn main() {}
