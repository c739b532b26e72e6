//! Reverse a number and add, until a palindrome appears.
//!
//! 349 + 943 = 1292, then 1292 + 2921 = 4213, then 4213 + 3124 = 7337, which reads the same both
//! ways. So 349 has a *delay* of 3. Some starts, such as 196, have reached no palindrome in billions
//! of steps. None is proved never to, so they are *candidates* for being Lychrel numbers. In some
//! other bases a pattern repeats for ever, and [`Rules::prove`] finds it.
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
pub mod classic;
mod error;
mod kernel;
mod limits;
mod number;
mod proof;
mod quest;
mod rules;
mod search;
mod trace;

pub use error::Error;
pub use heptad_common::{ErrorKind, Note, Observer, Unobserved};
pub use number::Number;
pub use proof::Proof;
pub use quest::{Goal, Quest, Standing};
pub use rules::Rules;
pub use search::{Count, Delay, Findings, List, Listed, Record, Records, Search, Shard, merge};
pub use trace::Outcome;

#[cfg(test)]
#[test]
fn the_page_knows_the_reports() {
    heptad_common::typescript::Module::default()
        .with::<Count>()
        .with_rows::<List, String>("numbers")
        .with_rows::<Outcome, String>("steps")
        .with::<Records>()
        .check(env!("CARGO_MANIFEST_DIR"));
}
