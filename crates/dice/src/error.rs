//! Refusals: what is wrong, where it stands, and a spelling that works.

use std::ops::Range;

use heptad_common::{ErrorKind, Hint};

/// A stretch of the expression's text, in bytes.
pub(crate) type Span = Range<usize>;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

pub(crate) const FOR_EXAMPLE: &str = "for example";

/// Why an expression or a calculation was refused.
///
/// It displays as a message, then the expression with a caret under the cause, then spellings
/// that work.
#[derive(Debug, Clone, PartialEq)]
pub struct Error(Box<Details>);

/// Why an [`Error`] arose, which decides what is tried or suggested next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The input cannot be read, has two readings, or has no value, as when it can divide by zero.
    Invalid,
    /// A value can lie beyond ±2^53.
    Overflow,
    /// The work would pass the budget, which more [effort](crate::Settings::effort) raises.
    OverBudget,
    /// The work would pass a fixed limit.
    TooLarge,
    /// The observer stopped the work.
    Stopped,
    /// No amount of work would count the odds, though the expression can be rolled: a cycle of
    /// calls runs through a product, say.
    Unsolvable,
}

#[derive(Debug, Clone, PartialEq)]
struct Details {
    cause: Cause,
    message: String,
    span: Option<Span>,
    fixes: Vec<Fix>,
    diagnosis: Option<Diagnosis>,
    /// The work is in the number of cases, which floats would not lessen.
    is_final: bool,
    /// The forecast of the work, over the budget. It is a lower bound.
    times_over_budget: f64,
    /// The argument that holds the text, where a command takes several.
    flag: Option<&'static str>,
    /// Flags that would let the work be done.
    options: Vec<Hint>,
    /// An expression that can be rolled to estimate the odds that were refused.
    simulated: Option<String>,
}

/// What is added to an error once its text is known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Diagnosis {
    /// The text that the span points into.
    pub(crate) text: String,
    /// Whether that is a file of functions, and not the program itself.
    pub(crate) is_in_functions: bool,
    /// The whole texts that the fixes lead to, each with what it means.
    pub(crate) suggestions: Vec<(String, String)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Fix {
    /// The stretch that `text` replaces, which `{}` in it stands for. `None` is for an example.
    pub(crate) replaces: Option<Span>,
    text: String,
    pub(crate) purpose: String,
    /// Whether the text is then read as Roll20 reads it, whose `>` and `<` include their bound.
    pub(crate) includes_bounds: bool,
    /// Whether it is a mere example, which any other fix that works makes needless.
    pub(crate) is_fallback: bool,
}

impl Fix {
    /// What goes in the place of the stretch.
    pub(crate) fn replacement(&self, expression: &str) -> String {
        let typed = &expression[self.replaces.clone().unwrap_or_default()];
        let is_bracketed = self.text.contains("({}");
        self.text.replace(
            "{}",
            if is_bracketed {
                unbracketed(typed)
            } else {
                typed
            },
        )
    }

    /// The whole expression after the fix.
    pub(crate) fn applied(&self, expression: &str) -> String {
        let span = self.replaces.clone().unwrap_or(0..expression.len());
        let (before, after) = (&expression[..span.start], &expression[span.end..]);
        let text = self.replacement(expression);
        format!("{before}{text}{after}")
            .trim_matches(' ')
            .to_owned()
    }
}

impl Error {
    pub(crate) fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            cause,
            message: message.into(),
            span: None,
            fixes: Vec::new(),
            diagnosis: None,
            is_final: false,
            times_over_budget: 1.0,
            flag: None,
            options: Vec::new(),
            simulated: None,
        }))
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(Cause::Invalid, message)
    }

    /// Puts the caret under `span`, unless it already has a narrower place.
    pub(crate) fn at(mut self, span: &Span) -> Self {
        self.0.span.get_or_insert_with(|| span.clone());
        self
    }

    /// Marks a refusal that floats would only repeat.
    pub(crate) fn for_any_weight(mut self) -> Self {
        self.0.is_final = true;
        self
    }

    /// Whether it is about size, and floats might do where counts did not.
    pub(crate) fn may_yield_to_floats(&self) -> bool {
        matches!(self.0.cause, Cause::OverBudget | Cause::TooLarge) && !self.0.is_final
    }

    /// Says which swept values it arises for, if there are any.
    pub(crate) fn in_row(mut self, swept: &str) -> Self {
        if !swept.is_empty() {
            self.0.message = format!("for {swept}, {}", self.0.message);
        }
        self
    }

    /// Suggests `text` in place of `span`. In `text`, `{}` stands for what is there now.
    pub(crate) fn fix(self, span: &Span, text: impl Into<String>, purpose: &str) -> Self {
        self.suggest(Some(span.clone()), text.into(), purpose)
    }

    /// Suggests a whole expression.
    pub(crate) fn example(self, text: impl Into<String>, purpose: &str) -> Self {
        self.suggest(None, text.into(), purpose)
    }

    /// Suggests a whole expression, in case nothing better works.
    pub(crate) fn for_example(self, text: impl Into<String>) -> Self {
        let mut error = self.example(text, FOR_EXAMPLE);
        if let Some(fix) = error.0.fixes.last_mut() {
            fix.is_fallback = true;
        }
        error
    }

    fn suggest(mut self, replaces: Option<Span>, text: String, purpose: &str) -> Self {
        self.0.fixes.push(Fix {
            replaces,
            text,
            purpose: purpose.to_owned(),
            includes_bounds: false,
            is_fallback: false,
        });
        self
    }

    /// Makes the last fix also change each strict bound of a modifier to an inclusive one.
    pub(crate) fn including_bounds(mut self) -> Self {
        if let Some(fix) = self.0.fixes.last_mut() {
            fix.includes_bounds = true;
        }
        self
    }

    /// Suggests words for the command line.
    pub(crate) fn option(mut self, why: &str, args: &[&str]) -> Self {
        self.0.options.push(Hint::args(why, args.iter().copied()));
        self
    }

    pub(crate) fn options(&self) -> &[Hint] {
        &self.0.options
    }

    pub(crate) fn over_budget(mut self, times: f64) -> Self {
        self.0.times_over_budget = times;
        self
    }

    pub(crate) fn times_over_budget(&self) -> f64 {
        self.0.times_over_budget
    }

    pub(crate) fn in_flag(mut self, flag: &'static str) -> Self {
        self.0.flag = Some(flag);
        self
    }

    pub(crate) fn simulated_by(mut self, expression: &str) -> Self {
        self.0.simulated = Some(expression.to_owned());
        self
    }

    pub(crate) fn cause(&self) -> Cause {
        self.0.cause
    }

    /// The error as it is within one stretch of the text, without fixes that reach outside it.
    pub(crate) fn within(mut self, part: &Span) -> Self {
        let inside = |span: &Span| {
            (part.start <= span.start && span.end <= part.end)
                .then(|| span.start - part.start..span.end - part.start)
        };
        self.0.span = self
            .0
            .span
            .as_ref()
            .and_then(inside)
            .or(Some(0..part.len()));
        self.0.fixes.retain_mut(|fix| match &mut fix.replaces {
            Some(span) => inside(span).map(|moved| *span = moved).is_some(),
            None => true,
        });
        self
    }

    /// The error with its caret somewhere else.
    pub(crate) fn moved(mut self, place: impl FnOnce(Span) -> Span) -> Self {
        self.0.span = self.0.span.map(place);
        self
    }

    pub(crate) fn diagnosed(mut self, diagnosis: Diagnosis) -> Self {
        self.0.diagnosis = Some(diagnosis);
        self
    }

    pub(crate) fn diagnosis(&self) -> Option<&Diagnosis> {
        self.0.diagnosis.as_ref()
    }

    pub(crate) fn fixes(&self) -> &[Fix] {
        &self.0.fixes
    }

    /// Whether the fault is in what the expression means, and not in the work that it takes.
    pub(crate) fn has_no_value(&self) -> bool {
        matches!(self.0.cause, Cause::Invalid | Cause::Overflow)
    }

    /// What kind of refusal it is.
    pub fn kind(&self) -> ErrorKind {
        match self.0.cause {
            Cause::Invalid => ErrorKind::Invalid,
            Cause::Overflow | Cause::OverBudget | Cause::TooLarge | Cause::Unsolvable => {
                ErrorKind::TooLarge
            }
            Cause::Stopped => ErrorKind::Stopped,
        }
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The bytes of the expression that are the cause, if the error is about an expression.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// The line and column where the cause starts. Both count from 1, and columns are characters.
    pub fn position(&self) -> Option<(usize, usize)> {
        let before = &self.diagnosis()?.text[..self.span()?.start];
        let line = before.rsplit('\n').next()?;
        Some((before.matches('\n').count() + 1, line.chars().count() + 1))
    }

    /// The argument whose text is at fault, where there are several: `--file` for the functions
    /// beside a program, `A` or `B` in a contest, and `--peter` or `--colin`.
    pub fn flag(&self) -> Option<&str> {
        let is_in_file = self.diagnosis().is_some_and(|found| found.is_in_functions);
        is_in_file.then_some("--file").or(self.0.flag)
    }

    /// An expression that can be simulated, to estimate odds that a [report](crate::report) refused.
    pub fn to_simulate(&self) -> Option<&str> {
        self.0.simulated.as_deref()
    }

    /// Whole texts to try instead, each with what it means.
    pub fn suggestions(&self) -> Vec<(String, &str)> {
        let diagnosis = self.0.diagnosis.iter();
        diagnosis
            .flat_map(|diagnosis| &diagnosis.suggestions)
            .map(|(spelling, purpose)| (spelling.clone(), &**purpose))
            .collect()
    }
}

/// The text without round brackets around it, where they are plainly a pair that is not needed.
fn unbracketed(text: &str) -> &str {
    let inner = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    inner
        .filter(|inner| !inner.contains(['(', ';']))
        .unwrap_or(text)
}
