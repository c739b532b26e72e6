//! Known answers and properties.

#[cfg(feature = "files")]
mod files;
mod numbers;
