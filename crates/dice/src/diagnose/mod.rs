//! Reading what people type or paste, and turning a bare error into one that they can act on.
//!
//! The layers below say what is wrong, where, and which edits might mend it. This one adds what
//! other tools mean by the text, and tries each edit out, for which it runs those layers again.

mod avrae;
mod chat;
mod foreign;
mod pattern;
mod render;
mod repair;
mod slips;
mod spellings;

use heptad_common::Unobserved;

use self::foreign::Translation;
use crate::ast::Cutoffs;
use crate::ast::{Script, Source};
use crate::dist::Precision;
use crate::error::{Diagnosis, Error, Result, Span};
use crate::exact::{Counter, Task};
use crate::lower::Tree;
use crate::{anydice, lower, syntax};

/// The effort spent on finding out whether a spelling has a value: some milliseconds.
const EFFORT_TO_TRY: f64 = 0.005;
/// Each translation has the whole text read again. They stop once that adds up to so many bytes.
const MAX_BYTES_READ_AGAIN: usize = 2_000_000;
const MAX_TRANSLATIONS: usize = 200;
/// More remarks than this would bury the answer.
const MAX_REMARKS: usize = 3;

/// A program as it was typed, and as it is read.
#[derive(Debug)]
pub(crate) struct Text {
    pub(crate) typed: String,
    /// With other tools' spellings translated. Spans point into this.
    pub(crate) source: Source,
    /// In the order made: the tool, the stretch of the program that went, and the length of what came.
    edits: Vec<(&'static str, Span, usize)>,
    /// Whether it is in AnyDice's language, in which its mends are then tried out.
    is_anydice: bool,
    /// Whether a chat command marks a division as that of a tool that does not round it.
    keeps_fractions: bool,
    /// On likely slips. Their spans point into `source`.
    remarks: Vec<Error>,
}

/// Parses and lowers a program, in which it translates each foreign spelling that has one reading.
pub(crate) fn read(source: Source) -> Result<(Text, Script, Vec<Tree>)> {
    let mut text = Text::new(source, false);
    text.read_commands().map_err(|error| text.explain(error))?;
    let script = loop {
        match syntax::parse(&text.source) {
            Ok(script) => break script,
            Err(error) if text.translate(&error) => {}
            Err(error) => return Err(text.explain(foreign::recognised(error, &text.source.text))),
        }
    };
    let trees = lower::lower(&script).map_err(|error| text.explain(error))?;
    let rounds_away = text
        .edits
        .iter()
        .any(|(tool, ..)| *tool == spellings::RPG_DICE_ROLLER);
    text.remarks = slips::check(&script, &text.source.text, rounds_away)
        .map_err(|error| text.explain(error))?;
    Ok((text, script, trees))
}

impl Text {
    fn new(source: Source, is_anydice: bool) -> Self {
        Self {
            typed: source.program().to_owned(),
            source,
            edits: Vec::new(),
            is_anydice,
            keeps_fractions: false,
            remarks: Vec::new(),
        }
    }

    pub(crate) fn of_anydice(source: Source) -> Self {
        Self::new(source, true)
    }

    fn may_translate(&self) -> bool {
        self.edits.len() < MAX_TRANSLATIONS.min(MAX_BYTES_READ_AGAIN / (self.source.text.len() + 1))
    }

    /// Puts our spelling in the place of a tool's, which lies in the program.
    fn replace(&mut self, tool: &'static str, span: Span, text: &str) {
        let start = self.source.start;
        self.edits
            .push((tool, span.start - start..span.end - start, text.len()));
        self.source.text.replace_range(span, text);
    }

    /// Whether the cause of the error could be translated.
    fn translate(&mut self, error: &Error) -> bool {
        let translation = self
            .may_translate()
            .then(|| foreign::translation(error, &self.source.text));
        let translation = translation
            .flatten()
            .filter(|found| found.span.start >= self.source.start);
        translation
            .map(|Translation { tool, span, text }| self.replace(tool, span, &text))
            .is_some()
    }

    /// The stretch of the typed program that became this one.
    fn as_typed(&self, span: Span) -> Span {
        self.edits
            .iter()
            .rev()
            .fold(span, |span, (_, went, length)| {
                let moved =
                    |place: usize, within: usize| match place.checked_sub(went.start + length) {
                        Some(beyond) => went.end + beyond,
                        None if place <= went.start => place,
                        None => within,
                    };
                moved(span.start, went.start)..moved(span.end, went.end)
            })
    }

    /// Ties an error to the text that it points into, and adds the spellings that work.
    pub(crate) fn explain(&self, error: Error) -> Error {
        let is_in_functions = error
            .span()
            .is_some_and(|span| span.start < self.source.start);
        let error = error.within(&part(&self.source, is_in_functions));
        let mut suggestions = self.suggestions(&error, is_in_functions);
        if suggestions.is_empty() && !error.fixes().is_empty() && !self.is_anydice {
            suggestions.push(repair::general_example());
        }
        let (error, text) = match is_in_functions {
            true => (error, self.source.functions()),
            false => (error.moved(|span| self.as_typed(span)), &*self.typed),
        };
        error.diagnosed(Diagnosis {
            text: text.to_owned(),
            is_in_functions,
            suggestions,
        })
    }

    /// The error's spans are those within the functions, or within the program.
    fn suggestions(&self, error: &Error, is_in_functions: bool) -> Vec<(String, String)> {
        let source = &self.source;
        repair::suggestions(
            &source.text[part(source, is_in_functions)],
            error.fixes(),
            &|spelling| {
                let mended = match is_in_functions {
                    true => Source::new(spelling, source.program()),
                    false => Source::new(source.functions(), spelling),
                };
                let outcome = if self.is_anydice {
                    try_out_in_anydice(&mended)
                } else {
                    try_out(&mended)
                };
                outcome.map_err(|error| error.within(&part(&mended, is_in_functions)))
            },
        )
    }

    /// What was translated, what another tool would read differently, and the parser's own notes.
    pub(crate) fn notes(&self, script: &Script) -> Vec<String> {
        let program = self.source.program();
        let mut notes = Vec::new();
        if let Some(tool) = self
            .edits
            .iter()
            .map(|(tool, ..)| *tool)
            .max_by_key(|tool| *tool != chat::CHAT)
        {
            let spelling = render::shown(&self.typed, program);
            notes.push(format!(
                "this is written as in {tool}\nin this notation:{spelling}"
            ));
        }
        if self.keeps_fractions {
            notes
                .push("division rounds down here; Roll20 and Foundry keep the fraction".to_owned());
        }
        let own = part(&self.source, false);
        let slips = self
            .remarks
            .iter()
            .filter(|remark| remark.span().is_some_and(|span| span.start >= own.start));
        let slips = slips.map(|remark| remark.clone().within(&own));
        for remark in slips.chain(foreign::remarks(program).take(MAX_REMARKS)) {
            let suggestions = self.suggestions(&remark, false);
            let note = remark.message().to_owned() + &render::lines(program, &suggestions);
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        [notes, script.notes.clone()].concat()
    }
}

fn part(source: &Source, is_functions: bool) -> Span {
    match is_functions {
        true => 0..source.start,
        false => source.start..source.text.len(),
    }
}

/// Reads the text and counts a little. Being too much work for that is no fault.
fn try_out(source: &Source) -> Result<()> {
    let script = syntax::parse(source).map_err(|error| foreign::recognised(error, &source.text))?;
    let trees = lower::lower(&script)?;
    slips::check(&script, &source.text, false)?;
    // The ends of a sweep are where most faults show.
    for row in [0, script.rows() - 1].into_iter().take(script.rows()) {
        let (result, values) = script.row(row);
        let task = Task {
            swept: &values,
            cutoffs: Cutoffs::USUAL,
            effort: EFFORT_TO_TRY,
            precision: Precision::Exact,
            observer: &Unobserved,
        };
        let failure = Counter::new(&trees[result], &script).answer(task).err();
        failure.filter(Error::has_no_value).map_or(Ok(()), Err)?;
    }
    Ok(())
}

fn try_out_in_anydice(source: &Source) -> Result<()> {
    let script = anydice::Script::parse(&source.text);
    let script =
        script.or_else(|error| anydice::Script::parse_expression(&source.text).or(Err(error)))?;
    let failure = script
        .run(EFFORT_TO_TRY, Precision::Approximate, &Unobserved)
        .err();
    failure.filter(Error::has_no_value).map_or(Ok(()), Err)
}
