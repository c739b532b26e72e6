//! Real throws of each row of a program. They can be too many to hold, so they come one at a time.

use std::slice;

use heptad_common::Note;
use heptad_common::json::as_text;
use heptad_common::text::{counted, grouped};
use serde::Serialize;

use super::way_out::with_effort;
use super::wording::{readings, spelled, subject};
use super::{Origin, notes};
use crate::error::{Error, Result};
use crate::{Expression, Language, Roll, Rolls, Settings};

/// What `dice roll` says after its rolls.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RollSummary"))]
#[non_exhaustive]
pub struct RollReport {
    /// What was rolled, and the result of a lone roll.
    pub summary: String,
    /// Other readings of the text, and the chains that were cut short.
    pub notes: Vec<Note>,
    /// The language that the text was read in.
    pub language: Language,
    /// A sentence on how each result was read.
    pub readings: Vec<String>,
    /// The seed that repeats the rolls.
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub seed: u64,
}

/// One roll of one row.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Rolled<'a> {
    /// Its result and its dice.
    #[serde(flatten)]
    pub roll: Roll<'a>,
    /// The row's label and swept values.
    #[serde(flatten)]
    pub origin: Origin,
    /// What tells the row from the others. It is empty if there are none.
    pub caption: String,
    /// The row.
    #[serde(skip)]
    pub row: &'a Expression,
}

/// The rolls of each row in turn, and then [the report](Self::report) on them.
#[derive(Debug)]
pub struct Rolling<'a> {
    rows: &'a [Expression],
    settings: Settings,
    times: u64,
    seed: u64,
    /// Those of the row being rolled.
    rolls: Rolls<'a>,
    /// The very first roll, which has been made to check that it can be.
    first: Option<Roll<'a>>,
    done: u64,
    cut_short: u64,
    /// The result in words, if there is only one.
    lone_result: Option<String>,
}

impl<'a> Rolling<'a> {
    /// Prepares to roll each of one program's [rows](crate::Program::rows_to_roll) so many times.
    ///
    /// # Errors
    /// If there are no rows, or the first roll of any row fails, so that nothing is shown of a
    /// program that is refused.
    pub fn new(rows: &'a [Expression], settings: &Settings, times: u64, seed: u64) -> Result<Self> {
        let (row, later) = rows
            .split_first()
            .ok_or_else(|| Error::invalid("there is nothing to roll"))?;
        let start = |row: &'a Expression| {
            let mut rolls = row.rolls(settings, seed)?;
            let first = rolls
                .next()
                .transpose()
                .map_err(|error| with_effort(error, settings))?;
            Ok((rolls, first))
        };
        let (rolls, first) = start(row)?;
        // Later rows start twice, since holding a first roll for each could fill the memory.
        later.iter().try_for_each(|row| start(row).map(drop))?;
        let lone = first.as_ref().filter(|_| times == 1 && later.is_empty());
        let lone_result = lone.map(|roll| match (&roll.symbols, roll.value) {
            (Some(symbols), _) => format!("gave {}", spelled(symbols)),
            (_, 0) if row.is_question() => "did not hold".to_owned(),
            _ if row.is_question() => "held".to_owned(),
            (_, value) => format!("gave {}", grouped(value)),
        });
        Ok(Self {
            rows,
            settings: *settings,
            times,
            seed,
            rolls,
            first,
            done: 0,
            cut_short: 0,
            lone_result,
        })
    }

    fn roll(&mut self, row: &'a Expression) -> Result<Option<Rolled<'a>>> {
        if self.done > 0 && self.done.is_multiple_of(self.times) {
            self.rolls = row.rolls(&self.settings, self.seed)?;
        }
        let roll = self.first.take().map(Ok).or_else(|| self.rolls.next());
        self.done += 1;
        Ok(roll.transpose()?.map(|roll| {
            self.cut_short += u64::from(roll.cut_short);
            Rolled {
                roll,
                origin: Origin::of(row),
                caption: super::wording::caption(row),
                row,
            }
        }))
    }

    /// The report on the rolls so far.
    pub fn report(&self) -> RollReport {
        let (row, rolls) = (&self.rows[0], counted(self.times, "roll"));
        let (program, name) = (row.program(), subject(row, row.is_question()));
        let mut notes = notes::of_program(slice::from_ref(&program), &self.settings);
        notes.extend(notes::of_empty_dice(&program));
        notes.extend(notes::of_rolling(self.cut_short, &self.settings));
        RollReport {
            summary: match (&self.lone_result, self.rows.len()) {
                (Some(result), _) => format!("{name} {result}."),
                (None, 1) => format!("{name}, in {rolls}."),
                (None, rows) => format!("{}, in {rolls} each.", counted(rows, "row")),
            },
            notes,
            language: program.language(),
            readings: readings(slice::from_ref(&program)),
            seed: self.seed,
        }
    }
}

impl<'a> Iterator for Rolling<'a> {
    type Item = Result<Rolled<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = self.rows.get(self.done.checked_div(self.times)? as usize)?;
        self.roll(row).transpose()
    }
}

/// What `dice roll` answers.
#[cfg(test)]
#[derive(ts_rs::TS)]
#[ts(rename = "RollReport")]
#[expect(
    dead_code,
    reason = "it only describes the JSON, whose rolls are streamed"
)]
pub(super) struct WithRolls {
    #[ts(flatten)]
    report: RollReport,
    #[ts(
        type = "Array<{ value: number | null, symbols: Record<string, number> | null, \
        cut_short: boolean, label: string | null, where: Record<string, number>, caption: string, \
        dice: Array<{ term: string, group: number, face: number | null, value: number | null, \
        dropped: boolean, rerolled: boolean, exploded: boolean, \
        symbols: Record<string, number> | null }> }>"
    )]
    rolls: (),
}
