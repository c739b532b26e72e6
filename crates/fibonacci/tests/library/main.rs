//! Known answers and properties.

mod known;
mod limits;
mod properties;
mod questions;
mod recurrences;
