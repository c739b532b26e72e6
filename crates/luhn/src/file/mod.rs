//! Checking a whole export: a list, CSV, TSV or workbook, as people really save them.
//!
//! ```
//! use heptad_luhn::file::{Audit, Options};
//! use heptad_luhn::{Checker, Unobserved};
//!
//! let export = "Name;Card\nAda;4111 1111 1111 1111\nBen;4111 1111 1111 1112\nCy;378282246310005\n";
//! let audit = Audit::from_reader(export.as_bytes(), Checker::default(), &Options::default())?;
//! let (report, failures) = audit.failures(&Unobserved)?;
//! assert_eq!((report.valid, failures[0].line, report.is_complete), (2, 3, true));
//! # Ok::<(), heptad_luhn::Error>(())
//! ```

// `read` yields rows, `layout` plans from the first of them, and `run` checks them all. An `audit`
// takes one export through those three, and `split` saves its rows.
mod audit;
mod layout;
mod options;
mod read;
mod report;
mod run;
mod split;

pub use audit::Audit;
pub use options::Options;
pub use report::{Failure, Report};
pub use run::tally::Tally;
pub use run::{Listener, Record, Wanted};
pub use split::{Output, Split};
