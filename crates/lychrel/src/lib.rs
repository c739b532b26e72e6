//! Reverse a number and add, until a palindrome appears.
//!
//! 349 + 943 = 1292, then 1292 + 2921 = 4213, then 4213 + 3124 = 7337, which reads the same both
//! ways. So 349 has a *delay* of 3. Some starts, such as 196, have reached no palindrome in billions
//! of steps. None is proved never to, so they are *candidates* for being Lychrel numbers.
//!
//! The first sum depends only on the sums of mirrored digits: 349, 448 and 943 all give 1292. A
//! [`Search`] follows each such class once. A [`Quest`] follows one start as far as it can.
//!
//! ```
//! use heptad_lychrel::{Number, Rules, Search, Unobserved};
//!
//! let rules = Rules::new(10, 50)?;
//! let start = Number::parse("349", 10)?;
//! let sums: Vec<String> = rules.trace(&start).map(|sum| sum.to_string()).collect();
//! assert_eq!(sums, ["1292", "4213", "7337"]);
//!
//! assert_eq!(Search::new(10_000, rules).count(&Unobserved)?.candidates, 249);
//! # Ok::<(), heptad_lychrel::Error>(())
//! ```

mod checkpoint;
mod classes;
pub mod classic;
mod error;
mod findings;
mod kernel;
mod list;
mod merge;
mod number;
mod quest;
mod rules;
mod search;
mod walker;

pub use error::Error;
pub use findings::{Count, Delay, Findings, Record, Records};
pub use heptad_common::{Observer, Unobserved};
pub use merge::merge;
pub use number::Number;
pub use quest::{Goal, Quest};
pub use rules::Rules;
pub use search::{Search, Shard};
