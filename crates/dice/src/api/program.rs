//! A program with its sweeps and labelled results, as a list of expressions.

use std::str::FromStr;
use std::sync::Arc;

use heptad_common::text::grouped;
use serde::Serialize;

use super::compiled::{Compiled, Results};
use super::report::Request;
use crate::ast::Source;
use crate::error::{Error, Result};
use crate::{Expression, Observer, Unobserved};

/// A dice program: any functions and sweeps, then one result or several after `show`.
///
/// ```
/// use heptad_dice::Program;
///
/// let program = Program::parse(r#"for dc in 10, 15; show "plain": d20 >= dc; show "lucky": 2d20kh1 >= dc"#)?;
/// let last = program.rows().last().unwrap();
/// assert_eq!((last.label(), last.swept()), (Some("lucky"), vec![("dc", 15)]));
/// assert_eq!(last.distribution()?.mean().to_string(), "51/100");
/// # Ok::<(), heptad_dice::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Program(pub(crate) Arc<Compiled>);

/// The language that a text was read in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Language {
    /// This crate's notation, into which a roll from a chat window is translated.
    Dice,
    /// That of AnyDice.
    AnyDice,
}

impl Program {
    /// Reads a program, in our notation or in that of AnyDice.
    ///
    /// # Errors
    /// If the text cannot be read, mixes numbers and symbols, or has more than 10,000 rows.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with("", text)
    }

    /// Reads a program that may call the functions of another, such as a file of house rules.
    ///
    /// # Errors
    /// As for [`Self::parse`], for either text.
    pub fn parse_with(functions: &str, text: &str) -> Result<Self> {
        Self::read(functions, text, None, &Request::default(), &Unobserved)
    }

    /// Reads a program in this `language`, or else in the one that the text shows: text with an
    /// `output` statement that is unsound in our notation is AnyDice's.
    ///
    /// A program of AnyDice is run at once, with the request's effort and precision, and each of its
    /// outputs is a row.
    ///
    /// # Errors
    /// As for [`Self::parse`], and if a program of AnyDice fails or takes too much work.
    pub fn read(
        functions: &str,
        text: &str,
        language: Option<Language>,
        request: &Request,
        observer: &dyn Observer,
    ) -> Result<Self> {
        Compiled::new(Source::new(functions, text), language, request, observer).map(Self)
    }

    /// Each result for each combination of the swept values. The last sweep changes fastest, and
    /// the results faster still.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Expression> + '_ {
        (0..self.0.script.rows()).map(|row| Expression::new(self.0.clone(), row))
    }

    /// Each result, with the first value of each sweep.
    pub fn first_rows(&self) -> impl ExactSizeIterator<Item = Expression> + '_ {
        self.rows().take(self.results())
    }

    /// Its rows, without those that are AnyDice's empty die.
    ///
    /// # Errors
    /// If that leaves none.
    pub fn rows_to_roll(&self) -> Result<Vec<Expression>> {
        let rows: Vec<_> = self.rows().filter(Expression::has_outcomes).collect();
        match rows.is_empty() {
            true => Err(Error::invalid(
                "no output has any outcome, so there is nothing to roll",
            )),
            false => Ok(rows),
        }
    }

    /// Its row, where one result is wanted.
    pub(crate) fn only_row(&self) -> Result<Expression> {
        let rows = self.rows().len();
        if rows == 1 {
            return Ok(Expression::new(self.0.clone(), 0));
        }
        let message = format!(
            "one result is wanted here, but this program has {}",
            grouped(rows)
        );
        let error =
            Error::invalid(message).example("for n in 1..3; (n)d6 > 2d6", "to compare in each row");
        Err(self.0.text.explain(error))
    }

    /// Whether it asks for a table with a line for each row: it has a sweep, or several `show`s.
    pub fn is_table(&self) -> bool {
        let script = &self.0.script;
        let has_shows = self.results() > 1 && script.results[0].label.is_some();
        self.language() == Language::Dice && (has_shows || !script.sweeps.is_empty())
    }

    /// The text as it was given.
    pub fn text(&self) -> &str {
        &self.0.text.typed
    }

    pub(crate) fn functions(&self) -> &str {
        self.0.text.source.functions()
    }

    /// The language that it was read in.
    pub fn language(&self) -> Language {
        match self.0.results {
            Results::Lowered(_) => Language::Dice,
            Results::Outputs(_) => Language::AnyDice,
        }
    }

    /// Each swept name, with its values.
    pub fn sweeps(&self) -> Vec<(&str, &[i64])> {
        let script = &self.0.script;
        script
            .sweeps
            .iter()
            .map(|sweep| (&*script.tree.names[sweep.slot], &*sweep.values))
            .collect()
    }

    /// The symbols that it writes, in the order of first mention.
    pub fn symbols(&self) -> Vec<&str> {
        let names = self.0.script.tree.tallies.names.iter();
        names.map(|name| &**name).collect()
    }

    /// How many results it has for each combination of the swept values.
    pub fn results(&self) -> usize {
        self.0.script.results.len()
    }

    /// Remarks on anything in it that another tool would read differently. Each further line
    /// of a remark is `why: SPELLING`.
    pub fn notes(&self) -> &[String] {
        self.0.notes()
    }
}

impl FromStr for Program {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}
