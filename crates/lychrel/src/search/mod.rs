//! Searching all starts below a bound.

mod classes;
mod findings;
mod list;
mod merge;
mod scope;
mod tally;
mod walker;

pub use findings::{Count, Delay, Findings, Record, Records};
pub use list::{List, Listed};
pub use merge::merge;
pub use scope::{Search, Shard};
