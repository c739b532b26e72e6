//! The staking systems and stopping rules, one a file.

mod barriers;
mod bold;
mod daily;
mod drawdown;
mod fall;
mod ladder;
mod streak;

pub(super) use barriers::Barriers;
pub(crate) use barriers::rough_passage;
pub(super) use bold::Bold;
pub(super) use daily::Daily;
pub(super) use drawdown::Drawdown;
pub(crate) use drawdown::rough_fall;
pub(super) use fall::Fall;
pub(super) use ladder::{Ladder, Purse};
pub(super) use streak::Streak;
