//! One report for each question, with its own summary and notes.
//!
//! The command line prints these and the page draws them; neither words an answer again.
//!
//! ```
//! use heptad_dice::report::{self, Request};
//! use heptad_dice::{Program, Unobserved};
//!
//! let report = report::dist(&[Program::parse("4d6kh3")?], &Request::default(), &Unobserved)?;
//! assert_eq!(report.summary, "4d6kh3 averages 12.2446.");
//! # Ok::<(), heptad_dice::Error>(())
//! ```

mod dist;
mod figures;
mod notes;
mod policy;
mod roll;
mod simulate;
mod versus;
mod way_out;
pub mod wording;

use serde::{Serialize, Serializer};

pub use crate::exact::policy::Known;
pub use dist::{Counted, DistReport, ListedOutcome, dist};
pub use figures::{Figures, Mean, are_names};
pub(crate) use notes::{of_counting, of_program};
pub use policy::{Choice, Considered, Decision, Rule};
pub use roll::{RollReport, Rolled, Rolling};
pub use simulate::{Simulated, SimulatedOutcome, SimulatedRows, SimulationReport, simulate};
pub use versus::{VersusReport, versus};
pub(super) use way_out::with_flags;

use crate::error::{Cause, Error, Result};
use crate::{Expression, Precision, Settings};

heptad_common::report!(DistReport, VersusReport, SimulationReport, RollReport);

/// With the tables of the row being counted, this stays near a gigabyte.
const MAX_HELD_BYTES: f64 = 500e6;

/// How odds are to be counted, and what to keep of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The depth of explosions, the effort and the length of an endless list.
    pub settings: Settings,
    /// By default exact, or else in floats.
    pub precision: Precision,
    /// Whether sentences and cells give fractions, and not decimals.
    pub fractions: bool,
    /// Whether a sweep or a list of `show`s keeps only the figures of its rows. A long sweep of
    /// large rolls fits in memory only so.
    pub figures_only: bool,
    /// Whether each row also gets its [policy](Expression::policy).
    pub policy: bool,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            precision: Precision::Automatic,
            fractions: false,
            figures_only: false,
            policy: false,
        }
    }
}

/// Names with their values, which JSON holds as an object.
#[derive(Debug, Clone, PartialEq)]
pub struct Pairs<T>(pub Vec<(String, T)>);

impl<'a, T> FromIterator<(&'a str, T)> for Pairs<T> {
    fn from_iter<I: IntoIterator<Item = (&'a str, T)>>(pairs: I) -> Self {
        let owned = |(name, value): (&str, T)| (name.to_owned(), value);
        Self(pairs.into_iter().map(owned).collect())
    }
}

impl<T: Serialize> Serialize for Pairs<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// Which row of a program a result belongs to.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Origin {
    /// The text after `show`.
    pub label: Option<String>,
    /// The swept values.
    #[serde(rename = "where")]
    #[cfg_attr(test, ts(type = "Record<string, number>"))]
    pub swept: Pairs<i64>,
}

impl Origin {
    fn of(row: &Expression) -> Self {
        Self {
            label: row.label().map(str::to_owned),
            swept: row.swept().into_iter().collect(),
        }
    }
}

/// Refuses to hold the outcomes of more rows, once they fill this many bytes.
fn check_held(bytes: f64) -> Result<()> {
    if bytes <= MAX_HELD_BYTES {
        return Ok(());
    }
    let message = format!(
        "the outcomes of all the rows pass {} MB, the limit; sweep fewer values at a time",
        MAX_HELD_BYTES / 1e6
    );
    Err(Error::new(Cause::TooLarge, message))
}

#[cfg(test)]
#[test]
fn the_page_knows_the_shape_of_each_report() {
    heptad_common::typescript::Module::default()
        .with::<DistReport>()
        .with::<VersusReport>()
        .with::<SimulationReport>()
        .with::<roll::WithRolls>()
        .with::<crate::classic::Report>()
        .check(env!("CARGO_MANIFEST_DIR"));
}
