//! Check card numbers and IDs with the Luhn formula, one at a time or by the file.
//!
//! Start at the right of 43589795 and sum every other digit: 5 + 7 + 8 + 3 = 23. Double the rest,
//! to 18, 18, 10 and 8, and sum the digits of those: 27. The total, 50, ends in 0, so the number is
//! valid. Any one wrong digit spoils that, and so does any swap of neighbours but 09 ↔ 90.
//!
//! [`is_valid`] is the bare formula. A [`Checker`] also reads what people paste, knows the kinds of
//! number, and says what is wrong. With the `files` feature, `file::Audit` checks a whole export.
//! [`scan`] finds the card numbers that were left in a log.
//!
//! ```
//! use heptad_luhn::{Checker, Kind, Reason, Verdict, is_valid};
//!
//! assert!(is_valid(b"43589795"));
//!
//! let cards = Checker::new(Kind::Card);
//! assert_eq!(cards.check("4111 1111 1111 1111").brand, Some("visa"));
//! assert_eq!(cards.check("4111 1111 1111 1112").verdict, Verdict::Invalid);
//! assert_eq!(cards.check("4.11111E+15").reason, Some(Reason::ExcelScientific));
//! ```

pub mod classic;
mod error;
#[cfg(feature = "files")]
pub mod file;
mod number;
pub mod scan;

pub use error::Error;
pub use heptad_common::{Diagnostic, ErrorKind, Hint, Note, Observer, Unobserved};
pub use number::checker::{Check, Checker};
pub use number::checksum::{check_digit, is_valid};
pub use number::fault::{Reason, Verdict};
pub use number::kind::Kind;
pub use number::report::{
    Checking, Checks, Completed, Completion, Completions, Explained, Outcome,
};
pub use number::sums::{Explanation, Step, Swap};

#[cfg(all(test, feature = "files"))]
#[test]
fn the_page_knows_the_reports() {
    heptad_common::typescript::Module::default()
        .with::<Checks>()
        .with::<Completion>()
        .with_rows::<file::Report, file::Failure>("failures")
        .check(env!("CARGO_MANIFEST_DIR"));
}
