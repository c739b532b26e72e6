//! Counting the ways for dice to fall. Nothing here knows the notation.
//!
//! Everything counts in integers over a common total; no fraction is reduced on the way.

mod machine;
pub(crate) mod mixture;
pub(crate) mod pair;
pub(crate) mod plan;
pub(crate) mod rolled;
mod row;
pub(crate) mod sum;
mod supply;
pub(crate) mod walk;
