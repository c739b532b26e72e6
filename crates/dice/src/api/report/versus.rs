//! How often one roll beats another.

use heptad_common::{Note, Observer};
use serde::Serialize;

use super::way_out::with_way_out;
use super::wording::{name, percent_after_cuts, reading};
use super::{Request, notes};
use crate::error::Result;
use crate::{Answer, CutShort, Expression, Program, Versus};

/// What `dice versus` answers.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct VersusReport {
    /// The answer in a sentence.
    pub summary: String,
    /// Other readings of the text, and what was cut or rounded.
    pub notes: Vec<Note>,
    /// A sentence on how each roll was read.
    pub readings: Vec<String>,
    /// The first roll's chances.
    #[serde(flatten)]
    pub versus: Versus,
    /// How likely a chain of the first roll is to be cut short.
    pub first_cut_short: Option<CutShort>,
    /// The same for the second.
    pub second_cut_short: Option<CutShort>,
    /// Whether either was counted in floats.
    pub approximation: bool,
    /// The name and the odds of each roll.
    #[serde(skip)]
    pub sides: [(String, Answer); 2],
}

/// Counts how often the first program's result is higher than the second's.
///
/// # Errors
/// As for [`Expression::answer_with`], and unless each program has one result, which is a number.
/// The error's [flag](crate::Error::flag) is `A` or `B`.
pub fn versus(
    programs: &[Program; 2],
    request: &Request,
    observer: &dyn Observer,
) -> Result<VersusReport> {
    let side = |program: &Program, flag: &'static str| {
        let odds = program.only_row().and_then(|row| {
            let odds = row.numbers(&request.settings, request.precision, observer);
            let odds = odds
                .map_err(|error| with_way_out(error, &row, contest(programs).as_ref(), request))?;
            Ok((reading(&row), (name(&row.formula()), odds)))
        });
        odds.map_err(|error| error.in_flag(flag))
    };
    let ((read_as, first), (against, second)) =
        (side(&programs[0], "A")?, side(&programs[1], "B")?);
    let versus = first.1.odds.versus(&second.1.odds);
    let approximation = first.1.is_approximate() || second.1.is_approximate();
    let cuts = [&first, &second].map(|(name, odds)| (name.clone(), odds.cut_short()));
    let counting = notes::of_counting(approximation, &cuts, &request.settings);
    Ok(VersusReport {
        summary: format!(
            "{} beats {} {} of the time.",
            first.0,
            second.0,
            percent_after_cuts(&versus.win, &[cuts[0].1, cuts[1].1], &request.settings)
        ),
        notes: [notes::of_program(programs, &request.settings), counting].concat(),
        readings: vec![
            format!("Read as: {read_as}."),
            format!("Against: {against}."),
        ],
        versus,
        first_cut_short: cuts[0].1,
        second_cut_short: cuts[1].1,
        approximation,
        sides: [first, second],
    })
}

/// Both rolls in one expression, if they can stand in brackets.
fn contest([first, second]: &[Program; 2]) -> Option<Expression> {
    let text = format!("({}) > ({})", first.text(), second.text());
    let contest = Program::parse_with(first.functions(), &text).ok()?;
    contest.only_row().ok()
}
