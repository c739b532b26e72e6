//! Estimate pi by throwing darts, with honest error bars.
