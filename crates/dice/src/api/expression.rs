//! An expression in dice notation, and the three things to do with it: count, roll and simulate.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use heptad_common::{Observer, Unobserved};

use super::compiled::{Compiled, Results};
use super::outputs;
use crate::ast::{Kind, Options, Script, Shown};
use crate::error::{Cause, Error, Result, Span};
use crate::exact::{Counter, CutShort, Meaning, Task};
use crate::lower::Tree;
use crate::roll::Prepared;
use crate::roll::simulate;
use crate::{Answer, Distribution, Precision, Program, Rolls, Settings, Simulation};
use crate::{lower, syntax};

/// The effort spent before rolling on finding out whether any roll could fail: some milliseconds.
const EFFORT_TO_CHECK: f64 = 0.02;

/// A dice expression that has been read and checked, or one row of a [`Program`](crate::Program).
#[derive(Debug, Clone)]
pub struct Expression {
    program: Arc<Compiled>,
    row: usize,
    result: usize,
    /// The value of each sweep.
    values: Vec<i64>,
}

impl Expression {
    /// Reads an expression such as `4d6kh3` or `let r = d20; r > 1 and r + 5 >= 15`, with any
    /// functions before it.
    ///
    /// # Errors
    /// If the text cannot be read, if dice tools disagree on what it means, or if it has several
    /// results, which take a [`Program`](crate::Program).
    pub fn parse(text: &str) -> Result<Self> {
        Program::parse(text)?.only_row()
    }

    /// As [`Self::parse`], but counted without the optimiser, for the tests that check it.
    #[doc(hidden)]
    pub fn parse_unoptimised(text: &str) -> Result<Self> {
        let mut expression = Self::parse(text)?;
        let program = Arc::get_mut(&mut expression.program).expect("nothing else holds it yet");
        if let Results::Lowered(trees) = &mut program.results {
            trees[0].keeps_shape = true;
        }
        Ok(expression)
    }

    pub(super) fn new(program: Arc<Compiled>, row: usize) -> Self {
        let (result, values) = program.script.row(row);
        Self {
            program,
            row,
            result,
            values,
        }
    }

    /// The program that it is a row of.
    pub fn program(&self) -> Program {
        Program(self.program.clone())
    }

    /// Its place among the program's rows, from 0.
    pub fn row(&self) -> usize {
        self.row
    }

    fn shown(&self) -> &Shown {
        &self.program.script.results[self.result]
    }

    /// Its lowered tree, unless it is an output of AnyDice.
    fn lowered(&self) -> Option<&Tree> {
        match &self.program.results {
            Results::Lowered(trees) => Some(&trees[self.result]),
            Results::Outputs(_) => None,
        }
    }

    /// Its odds, if it is an output of AnyDice.
    fn printed(&self) -> Option<&Answer> {
        match &self.program.results {
            Results::Lowered(_) => None,
            Results::Outputs(answers) => Some(&answers[self.result]),
        }
    }

    /// Whether it can be rolled at all, which AnyDice's empty die cannot.
    pub fn has_outcomes(&self) -> bool {
        self.printed().is_none_or(|answer| !answer.odds.is_empty())
    }

    pub(crate) fn tree(&self) -> Cow<'_, Tree> {
        match &self.program.results {
            Results::Lowered(trees) => trees[self.result].with_swept(&self.values),
            Results::Outputs(answers) => {
                Cow::Owned(outputs::as_die(&answers[self.result], &self.shown().span))
            }
        }
    }

    /// The error with its place in the text, its row, and spellings that work.
    pub(crate) fn explain(&self, error: Error) -> Error {
        let swept = self
            .swept()
            .into_iter()
            .map(|(name, value)| format!("{name} = {value}"));
        let error = error.in_row(&swept.collect::<Vec<_>>().join(", "));
        self.program.text.explain(error)
    }

    /// The text as it was given: the whole program.
    pub fn text(&self) -> &str {
        &self.program.text.typed
    }

    /// The text of this result alone, on one line and without comments.
    pub fn formula(&self) -> String {
        self.excerpt(&self.shown().span)
    }

    /// The text of each option of the choice at `span`, if it lists them.
    pub(crate) fn listed_options(&self, span: &Span) -> Vec<String> {
        let tree = &self.program.script.tree;
        let options = tree.nodes.iter().find_map(|node| match &node.kind {
            Kind::Choice(_, Options::Listed(options)) if node.span == *span => Some(options),
            _ => None,
        });
        options
            .into_iter()
            .flatten()
            .map(|&option| self.excerpt(&tree[option].span))
            .collect()
    }

    /// A stretch of the text, on one line and without comments.
    pub(crate) fn excerpt(&self, span: &Span) -> String {
        let typed = &self.program.text.source.text[span.clone()];
        match self.printed() {
            Some(_) => typed.split_whitespace().collect::<Vec<_>>().join(" "),
            None => syntax::on_one_line(typed),
        }
    }

    /// The text after `show`, if there is any.
    pub fn label(&self) -> Option<&str> {
        self.shown().label.as_deref()
    }

    /// Each swept name, with its value in this row.
    pub fn swept(&self) -> Vec<(&str, i64)> {
        let Script { tree, sweeps, .. } = &self.program.script;
        sweeps
            .iter()
            .zip(&self.values)
            .map(|(sweep, value)| (&*tree.names[sweep.slot], *value))
            .collect()
    }

    /// How it was read, in English, with the functions that it needs.
    pub fn in_words(&self) -> String {
        match self.printed() {
            Some(_) => format!("{} in the language of AnyDice", self.formula()),
            None => syntax::in_words(&self.program.script.tree, self.shown().root),
        }
    }

    /// Remarks on anything in it that another tool would read differently. Each further line
    /// of a remark is `why: SPELLING`.
    pub fn notes(&self) -> &[String] {
        self.program.notes()
    }

    /// Whether it is a comparison or made of them, so that 1 means yes and 0 means no.
    pub fn is_question(&self) -> bool {
        self.lowered().is_some_and(|tree| tree.is_question)
    }

    /// Whether its result is a tally of symbols, and not a number.
    pub fn is_tally(&self) -> bool {
        self.lowered().is_some_and(|tree| tree.is_tally)
    }

    /// Its exact odds under the default [`Settings`].
    ///
    /// # Errors
    /// As for [`Self::answer_with`], and if the result is a tally or has no end.
    pub fn distribution(&self) -> Result<Distribution> {
        Ok(self.counted(&Settings::default())?.0)
    }

    pub(crate) fn counted(&self, settings: &Settings) -> Result<(Distribution, Option<CutShort>)> {
        let answer = self.evaluate(settings, &Unobserved)?;
        let cut_short = answer.cut_short();
        let counts = answer
            .odds
            .into_exact()
            .ok_or_else(|| self.only_in_floats())?;
        Ok((counts, cut_short))
    }

    fn only_in_floats(&self) -> Error {
        let error = Error::new(
            Cause::TooLarge,
            "these odds could be counted only in floats",
        );
        self.explain(error.at(&self.shown().span))
    }

    /// Its exact odds. The observer hears how much of the budget is spent.
    ///
    /// # Errors
    /// As for [`Self::answer_with`], and if the result is a tally or has no end.
    pub fn evaluate(&self, settings: &Settings, observer: &dyn Observer) -> Result<Answer> {
        let answer = self.answer_with(settings, Precision::Exact, observer)?;
        self.check_numbers(&answer.meaning).map(|()| answer)
    }

    /// Its odds as plain numbers, to set against another roll's. An endless result is cut at 1e-12.
    pub(crate) fn numbers(
        &self,
        settings: &Settings,
        precision: Precision,
        observer: &dyn Observer,
    ) -> Result<Answer> {
        let mut task = self.task(settings, precision, observer)?;
        task.cutoffs.follows_endless = true;
        let answer = self.count(&mut None, task)?;
        self.check_numbers(&answer.meaning).map(|()| answer)
    }

    /// How this row is to be counted.
    pub(crate) fn task<'a>(
        &'a self,
        settings: &Settings,
        precision: Precision,
        observer: &'a dyn Observer,
    ) -> Result<Task<'a>> {
        Ok(Task {
            swept: &self.values,
            cutoffs: settings.cutoffs()?,
            effort: settings.effort_factor(),
            precision,
            observer,
        })
    }

    /// The tree of its result, in which the sweeps have no values yet. AnyDice's outputs have none.
    pub(crate) fn unswept_tree(&self) -> Option<&Tree> {
        match &self.program.results {
            Results::Lowered(trees) => Some(&trees[self.result]),
            Results::Outputs(_) => None,
        }
    }

    /// Its odds. The rows of one result share work if they are given the same `counter`, which the
    /// first of them makes.
    pub(crate) fn count(&self, counter: &mut Option<Counter>, task: Task) -> Result<Answer> {
        self.count_unexplained(counter, task)
            .map_err(|error| self.explain(error))
    }

    fn count_unexplained(&self, counter: &mut Option<Counter>, task: Task) -> Result<Answer> {
        match &self.program.results {
            Results::Lowered(trees) => counter
                .get_or_insert_with(|| Counter::new(&trees[self.result], &self.program.script))
                .answer(task)
                .map(Answer::from),
            Results::Outputs(answers) => Ok(answers[self.result].clone()),
        }
    }

    /// Its odds, if some milliseconds are enough.
    fn count_quickly(&self, settings: &Settings, precision: Precision) -> Result<Answer> {
        let effort = self.effort_to_check();
        let task = self.task(settings, precision, &Unobserved)?;
        self.count_unexplained(&mut None, Task { effort, ..task })
    }

    /// Whether its form, or else a quick count, shows that it can only be 0 or 1.
    pub(crate) fn is_known_to_be_zero_or_one(&self, settings: &Settings) -> bool {
        let count = || self.count_quickly(settings, Precision::Approximate);
        self.is_question() || count().is_ok_and(|answer| answer.is_zero_or_one())
    }

    fn check_numbers(&self, meaning: &Meaning) -> Result<()> {
        let span = &self.shown().span;
        Err(self.explain(match meaning {
            Meaning::Numbers if self.has_outcomes() => return Ok(()),
            Meaning::Numbers => outputs::no_outcomes(self.shown()),
            Meaning::Endless(_) => {
                Error::invalid("this result has no end, so its odds can only be listed").at(span)
            }
            Meaning::Tallies { .. } => lower::not_a_number(&self.program.script.tree.tallies, span),
        }))
    }

    /// Its [faithful](Precision::Faithful) odds under the default [`Settings`], also if the result is a tally or has no end.
    ///
    /// # Errors
    /// As for [`Self::answer_with`].
    pub fn answer(&self) -> Result<Answer> {
        self.answer_with(&Settings::default(), Precision::Faithful, &Unobserved)
    }

    /// Its odds, whatever kind of result it has. An attempt in floats has a budget of its own.
    /// An output of AnyDice has the odds that it got when its program was [read](Program::read).
    ///
    /// # Errors
    /// If any roll has no value or one beyond ±2^53, a cycle of calls cannot be solved, or the work
    /// would pass the budget or a limit. Floats do not notice a fault in rolls that they find negligible.
    pub fn answer_with(
        &self,
        settings: &Settings,
        precision: Precision,
        observer: &dyn Observer,
    ) -> Result<Answer> {
        self.count(&mut None, self.task(settings, precision, observer)?)
    }

    /// Rolls it again and again. One seed always gives the same rolls, and each row of a program
    /// has its own.
    ///
    /// # Errors
    /// If a quick count shows that some roll has no value. In an expression too large for that,
    /// the roll itself is the error.
    pub fn rolls(&self, settings: &Settings, seed: u64) -> Result<Rolls<'_>> {
        Ok(Rolls::new(
            self,
            self.prepared(settings)?,
            self.seed_of_row(seed),
        ))
    }

    /// Estimates its odds from many rolls, on all threads. The result depends only on the seed.
    ///
    /// # Errors
    /// As for [`Self::rolls`], and if `trials` is 0 or would take days.
    pub fn simulate(
        &self,
        settings: &Settings,
        trials: u64,
        seed: u64,
        observer: &dyn Observer,
    ) -> Result<Simulation> {
        let prepared = self.prepared(settings)?;
        let simulation = simulate::simulate(&prepared, trials, self.seed_of_row(seed), observer)
            .map_err(|error| match error.span() {
                Some(_) => self.explain(error),
                None => error,
            })?;
        Ok(Simulation { seed, ..simulation })
    }

    /// [`Self::simulate`] under the default [`Settings`], with no observer.
    ///
    /// # Errors
    /// As for [`Self::simulate`].
    pub fn estimate(&self, trials: u64, seed: u64) -> Result<Simulation> {
        self.simulate(&Settings::default(), trials, seed, &Unobserved)
    }

    /// Multiples of 2^64 over the golden ratio lie far apart, so near seeds share no row.
    fn seed_of_row(&self, seed: u64) -> u64 {
        seed.wrapping_add((self.row as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    /// All the rows of a program share what one expression gets, down to a floor for each.
    fn effort_to_check(&self) -> f64 {
        EFFORT_TO_CHECK / self.program.script.rows().min(100) as f64
    }

    /// An expression that can divide by zero should be refused whatever the seed.
    fn prepared(&self, settings: &Settings) -> Result<Prepared<'_>> {
        let (text, cutoffs) = (&self.program.text.source.text, settings.cutoffs()?);
        self.check_numbers(&Meaning::Numbers)?;
        match self.count_quickly(settings, Precision::Exact) {
            Err(error) if error.has_no_value() => Err(self.explain(error)),
            _ => Ok(Prepared::new(
                self.tree(),
                text,
                cutoffs,
                settings.effort_factor(),
            )),
        }
    }
}

impl FromStr for Expression {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.text())
    }
}
