//! Exact odds for dice expressions.
