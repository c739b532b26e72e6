//! Any question about any Fibonacci or Lucas number, answered exactly.
