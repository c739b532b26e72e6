//! Trying out a suggestion before it is made.

use heptad_common::Unobserved;

use crate::budget::Budget;
use crate::error::{Error, Fix, Result};
use crate::{Settings, exact, syntax};

/// A longer expression is not repeated whole in a suggestion.
const LONGEST_RESPELLED: usize = 400;
/// The characters shown of a fix to such an expression.
const LONGEST_EXCERPT: usize = 72;
/// The most slips that one suggestion mends.
const MOST_REPAIRS: usize = 12;
/// The effort spent on finding out whether a spelling has a value: some milliseconds.
const EFFORT_TO_TRY: f64 = 0.005;
const GENERAL_EXAMPLE: &str = "4d6ro<=2kh3 + 5";

/// The spellings that the fixes lead to and what each means, or an example if none of them works.
pub(crate) fn suggestions(expression: &str, fixes: &[Fix]) -> Vec<(String, String)> {
    let mut found: Vec<(String, String)> = Vec::new();
    for (spelling, purpose) in fixes.iter().filter_map(|fix| suggestion(expression, fix)) {
        if found.iter().all(|(earlier, _)| *earlier != spelling) {
            found.push((spelling, purpose));
        }
    }
    if found.is_empty() && !fixes.is_empty() {
        found.push((GENERAL_EXAMPLE.to_owned(), "for example".to_owned()));
    }
    found
}

/// Applies the fix, then mends whatever is refused next. The purpose tells of every step.
fn suggestion(expression: &str, fix: &Fix) -> Option<(String, String)> {
    let mut purpose = fix.purpose.clone();
    if fix.replaces.is_some() && expression.len() > LONGEST_RESPELLED {
        let text = fix.replacement(expression);
        let excerpt: String = text.chars().take(LONGEST_EXCERPT).collect();
        return Some((format!("…{excerpt}…"), purpose));
    }
    let mut spelling = fix.applied(expression);
    for _ in 0..MOST_REPAIRS {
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
            Some(next.applied(&spelling)).filter(|text| text.len() < 2 * LONGEST_RESPELLED)?;
    }
    None
}

/// Reads the text and counts a little. Being too much work for that is no fault.
fn try_out(text: &str) -> Result<()> {
    let (tree, _) = syntax::parse(text)?;
    let budget = Budget::new(EFFORT_TO_TRY, &Unobserved);
    let failure = exact::evaluate(&tree, Settings::default().explode_depth, budget).err();
    failure.filter(Error::has_no_value).map_or(Ok(()), Err)
}
