//! The `pi-darts` program.

fn main() {}
