//! The `nim-game` program.

fn main() {}
