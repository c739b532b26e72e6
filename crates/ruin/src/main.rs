//! The `ruin` program.

fn main() {}
