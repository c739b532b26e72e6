//! Known answers and properties.

mod exhaustive;
mod known;
