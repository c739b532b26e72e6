//! The outputs of an AnyDice program, as the rows of a [`Program`](crate::Program).
//!
//! Their number and labels are known only once the program has run, so reading it runs it. To be
//! rolled, an output becomes one die whose faces are weighted by its chances.

use heptad_common::Observer;
use heptad_common::text::quoted;
use num_traits::ToPrimitive;

use crate::anydice::{self, Likeness, Output};
use crate::ast::faces::{Faces, Run};
use crate::ast::{self, Dice, Kind, Script, Shown, Sides, Source, Sweeps};
use crate::dist::Chances;
use crate::error::{Error, Result, Span};
use crate::exact::Meaning;
use crate::{Answer, Distribution, Odds, Precision, lower, syntax};

/// Chances whose exact counts are too long for a die's weights are rounded to this many parts.
const PARTS: f64 = (1_u64 << 62) as f64;

/// An AnyDice program that has been read.
pub(super) struct Recognised {
    script: anydice::Script,
    /// Whether it is one expression without `output`, such as `[highest 3 of 4d6]`.
    is_bare: bool,
    /// Whether it may as well be a slip in our notation, as `[d6 d8]` is.
    pub(super) is_doubtful: bool,
}

/// What it printed.
pub(super) struct Printed {
    /// It has a result for each output, but no nodes.
    pub(super) script: Script,
    pub(super) answers: Vec<Answer>,
    pub(super) notes: Vec<String>,
}

/// Reads the text as AnyDice does, if it is unsound in our notation and looks like a program of
/// theirs, or if `is_forced`.
pub(super) fn recognise(source: &Source, is_forced: bool) -> Option<Result<Recognised>> {
    let text = &source.text;
    if !is_forced {
        syntax::parse(source).err()?;
    }
    let likeness = anydice::likeness(text);
    let is_doubtful = !is_forced && likeness == Likeness::None;
    let recognised = |script, is_bare| Recognised {
        script,
        is_bare,
        is_doubtful: is_doubtful && is_bare,
    };
    match anydice::Script::parse(text) {
        Ok(script) if script.has_output() || is_forced => Some(Ok(recognised(script, false))),
        Ok(script) => text.contains(':').then(|| Ok(recognised(script, false))),
        // A call or a position, as in `2@3d20`, is AnyDice's own; `d6^2` is not.
        Err(_) if likeness != Likeness::Program && text.contains(['[', '@']) => {
            let bare = anydice::Script::parse_expression(text);
            (bare.is_ok() || !is_doubtful).then(|| bare.map(|script| recognised(script, true)))
        }
        Err(error) => (!is_doubtful).then_some(Err(error)),
    }
}

impl Recognised {
    /// Runs it. The outputs of a file of functions, which lie before `start`, are left out.
    pub(super) fn run(
        &self,
        start: usize,
        effort: f64,
        precision: Precision,
        observer: &dyn Observer,
    ) -> Result<Printed> {
        let anydice::Outputs { outputs, notes } = self.script.run(effort, precision, observer)?;
        let (mut results, mut answers) = (Vec::new(), Vec::new());
        for Output {
            label,
            span,
            chances,
        } in outputs
            .into_iter()
            .filter(|output| output.span.start >= start)
        {
            results.push(Shown {
                label: (!self.is_bare).then_some(label),
                root: 0,
                span,
            });
            let odds = match chances {
                Chances::Exact(counts) => Distribution(counts).into(),
                Chances::Floats(mut chances) => {
                    let total = std::mem::replace(&mut chances.total, 1.0);
                    chances
                        .ways
                        .iter_mut()
                        .for_each(|(_, chance)| *chance /= total);
                    Odds::in_floats(chances, None)
                }
            };
            answers.push(Answer {
                odds,
                meaning: Meaning::Numbers,
            });
        }
        Ok(Printed {
            script: script(ast::Tree::default(), results),
            answers,
            notes,
        })
    }
}

fn script(tree: ast::Tree, results: Vec<Shown>) -> Script {
    Script {
        tree,
        sweeps: Sweeps::new(),
        results,
        notes: Vec::new(),
    }
}

/// The refusal to roll the empty die, or to set it against another.
pub(super) fn no_outcomes(shown: &Shown) -> Error {
    let name = shown.label.as_deref().map_or("this".to_owned(), quoted);
    Error::invalid(format!("{name} is the empty die, which has no outcomes")).at(&shown.span)
}

/// A tree that rolls one die with the chances of the output at `span`.
pub(super) fn as_die(answer: &Answer, span: &Span) -> lower::Tree {
    let fits = answer.total().is_some_and(|total| total.bits() < 64);
    let runs = answer.outcomes().map(|outcome| {
        let exact = outcome.ways.filter(|_| fits).and_then(ToPrimitive::to_u64);
        let weight = exact.unwrap_or((outcome.probability * PARTS).round() as u64);
        Run {
            lowest: outcome.value,
            highest: outcome.value,
            weight,
        }
    });
    let mut tree = ast::Tree::default();
    let dice = Dice {
        count: tree.add(Kind::Constant(1), span.clone()),
        sides: Sides::Listed(Faces::new(runs)),
        sides_end: span.end,
        reroll: None,
        explosion: None,
        floor: None,
        ceiling: None,
    };
    let die = tree.add(Kind::Dice(Box::new(dice)), span.clone());
    let shown = Shown {
        label: None,
        root: tree.summed(die),
        span: span.clone(),
    };
    let trees = lower::lower(&script(tree, vec![shown]));
    trees.expect("one plain die can be lowered").remove(0)
}
