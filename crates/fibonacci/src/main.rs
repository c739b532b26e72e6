//! The `fibonacci` program.

fn main() {}
