//! Trying out a suggestion before it is made.

use super::pattern::with_bounds_included;
use crate::error::{FOR_EXAMPLE, Fix, Result};

/// A fix to a longer text is not tried out, since each try reads all of it again.
const MAX_TRIED_LENGTH: usize = 20_000;
/// The most slips that one suggestion mends.
const MAX_REPAIRS: usize = 12;

/// Reads a spelling, and says what is still wrong with it.
type TryOut<'a> = &'a dyn Fn(&str) -> Result<()>;

/// The spellings that the fixes lead to and what each means.
pub(crate) fn suggestions(
    expression: &str,
    fixes: &[Fix],
    try_out: TryOut,
) -> Vec<(String, String)> {
    let mut found: Vec<(String, String)> = Vec::new();
    for are_fallbacks in [false, true] {
        let fixes = fixes.iter().filter(|fix| fix.is_fallback == are_fallbacks);
        for (spelling, purpose) in fixes.filter_map(|fix| suggestion(expression, fix, try_out)) {
            if found.iter().all(|(earlier, _)| *earlier != spelling) {
                found.push((spelling, purpose));
            }
        }
        if !found.is_empty() {
            break;
        }
    }
    found
}

/// For when no fix leads anywhere.
pub(super) fn general_example() -> (String, String) {
    ("4d6ro<=2kh3 + 5".to_owned(), FOR_EXAMPLE.to_owned())
}

/// Applies the fix, then mends whatever is refused next. The purpose tells of every step.
fn suggestion(expression: &str, fix: &Fix, try_out: TryOut) -> Option<(String, String)> {
    let mut purpose = fix.purpose.clone();
    let as_meant = |text: String| match fix.includes_bounds {
        true => with_bounds_included(&text),
        false => text,
    };
    let mut spelling = as_meant(fix.applied(expression));
    if spelling.len() > MAX_TRIED_LENGTH {
        return Some((spelling, purpose));
    }
    for _ in 0..MAX_REPAIRS {
        let Err(error) = try_out(&spelling) else {
            return Some((spelling, purpose));
        };
        // A slip that is made twice is read the same way twice.
        let in_place = || error.fixes().iter().filter(|next| next.replaces.is_some());
        let alike = in_place().find(|next| purpose.contains(&next.purpose));
        let next = alike.or_else(|| in_place().next())?;
        if next.purpose.starts_with(&purpose) {
            purpose.clone_from(&next.purpose);
        } else if alike.is_none() {
            purpose = format!("{purpose}, {}", next.purpose);
        }
        spelling =
            Some(next.applied(&spelling)).filter(|text| text.len() < 2 * MAX_TRIED_LENGTH)?;
    }
    None
}
