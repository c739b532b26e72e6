//! The `lychrel` program.

fn main() {}
