//! The `luhn` program.

fn main() {}
