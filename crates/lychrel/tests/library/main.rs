//! Known answers and properties.

mod known;
mod twins;
