//! Methods for a random walk. They rely on its steps having the same chances at every level of
//! wealth.

pub(crate) mod banded;
mod convolution;
mod draining;
pub(crate) mod endless;
pub(crate) mod excursions;
pub(crate) mod generating;
pub(crate) mod ladder_heights;
mod law;
pub(crate) mod schur;
pub(crate) mod spitzer;
mod tilt;

/// The cost of one product in vector registers.
const VECTOR_PRODUCT: f64 = 0.25;
/// The longest [`Row`](crate::number::Row): 64 MB.
const MAX_ROW: u64 = 4_000_000;

/// The cost of adding a multiple of a row. Starting the loop costs as much as 100 products.
fn row_cost(length: u64) -> f64 {
    VECTOR_PRODUCT * (length as f64 + 100.0)
}
