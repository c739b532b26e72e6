//! Finding the card numbers that were left in a log, and masking them.
//!
//! A finding is 13 to 19 digits that pass as [`Kind::Card`](crate::Kind::Card), bare or in a card's
//! usual groups, once escapes are undone. It is no part of a longer number, a code or a decimal.
//! Any bytes may be given, and they stream in constant memory. A [`Survey`] takes files and folders.
//!
//! ```
//! let log = "at 1700000000008 paid\nwith 4111-1111-1111-1111 12/29\n";
//! let findings = heptad_luhn::scan::findings(log.as_bytes())?;
//! assert_eq!((findings.len(), findings[0].line, findings[0].column), (1, 2, 6));
//! assert_eq!(findings[0].number, "4111-11**-****-1111");
//! # Ok::<(), heptad_luhn::Error>(())
//! ```

// `survey` hands each file to `stream`, unless `opaque` knows better. In each buffer, `simd` finds
// the places where a `card` may start, plain or `recoded`. That reads `symbol`s, and asks their
// `neighbours`.
mod card;
mod neighbours;
pub(crate) mod opaque;
mod recoded;
mod simd;
mod stream;
mod survey;
mod symbol;

use std::io::Read;
use std::path::Path;

use crate::{Error, Unobserved};
pub use survey::{Finding, Listener, Report, Survey, masked};

/// All the findings in one text.
///
/// # Errors
/// If it cannot be read, or is compressed, encrypted or otherwise hides its text.
pub fn findings(reader: impl Read) -> Result<Vec<Finding>, Error> {
    let (mut survey, mut all) = (Survey::new(&Unobserved), Vec::new());
    survey.text(Path::new("-"), reader, &mut |finding| {
        all.push(finding);
        Ok(())
    })?;
    survey.report().ensure_complete().map(|()| all)
}
