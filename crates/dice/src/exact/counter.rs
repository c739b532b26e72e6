//! Counts one result of a program: exactly or in floats, and as deep as its explosions need.

use heptad_common::Observer;
use num_bigint::BigUint;

use super::cut::Cuts;
use super::rows::{Sharing, Store};
use super::{Count, CutShort, Engine, Meaning};
use crate::ast::{Cutoffs, Script};
use crate::dist::budget::{Budget, NEGLIGIBLE};
use crate::dist::{Chances, Dist, Precision, Weight};
use crate::error::{Error, Result};
use crate::lower::{Simplified, Tree};

/// `given` magnifies what is dropped or cut by 1 over the chance that it keeps. Below this chance,
/// the count is repeated with finer limits.
const MIN_KEPT: f64 = 1e-4;
/// Near the end of the range of floats.
const MIN_NEGLIGIBLE: f64 = 1e-300;
/// A condition that no roll meets is tried once more with this cut, before it is said never to hold.
const FINEST_CUT: f64 = 1e-60;
/// The cut that is settled for if even floats cannot afford the usual one. It is 9 explosions of a
/// d6, and too small to show in six digits.
const COARSEST_CUT: f64 = 2e-8;

/// What to count, and how.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    /// The value of each sweep.
    pub(crate) swept: &'a [i64],
    pub(crate) cutoffs: Cutoffs,
    /// The budget of each attempt.
    pub(crate) effort: f64,
    pub(crate) precision: Precision,
    pub(crate) observer: &'a dyn Observer,
}

impl<'a> Task<'a> {
    pub(super) fn budget(&self) -> Budget<'a> {
        Budget::new(self.effort, self.observer)
    }

    /// Whether floats are to take over from counts that were refused with this error.
    pub(super) fn turns_to_floats(&self, error: &Error, cuts: Cuts) -> bool {
        error.may_yield_to_floats()
            && match self.precision {
                Precision::Exact => false,
                Precision::Faithful => cuts.is_by_default,
                Precision::Automatic | Precision::Approximate => true,
            }
    }
}

/// One result of a program, with the work that the rows of its sweeps share.
pub(crate) struct Counter {
    program: Simplified,
    sharing: Sharing,
    counts: Store<BigUint>,
    floats: Store<f64>,
}

/// The odds of one row.
pub(crate) struct Found {
    pub(crate) chances: Chances,
    pub(crate) meaning: Meaning,
    pub(crate) cut_short: Option<CutShort>,
}

/// An answer, unless `given` kept no case.
struct Attempt {
    answer: Option<Found>,
    kept: f64,
    is_approximate: bool,
}

impl Counter {
    /// The counter for the tree of one of the script's results.
    pub(crate) fn new(tree: &Tree, script: &Script) -> Self {
        let program = Simplified::new(tree);
        Self {
            sharing: Sharing::new(&program, script),
            program,
            counts: Store::default(),
            floats: Store::default(),
        }
    }

    pub(crate) fn answer(&mut self, mut task: Task) -> Result<Found> {
        let mut cuts = Cuts::default();
        let mut attempt = match self.attempt(&task, &mut cuts) {
            Err(error) if cuts.is_by_default && error.may_yield_to_floats() => {
                self.coarsely(task, cuts, error)?
            }
            attempt => attempt?,
        };
        while cuts.is_by_default
            && task.cutoffs.cut > FINEST_CUT.max(Cutoffs::CUT * attempt.kept / MIN_KEPT)
        {
            task.cutoffs.cut = FINEST_CUT.max(Cutoffs::CUT * attempt.kept);
            match self.attempt(&task, &mut cuts) {
                Ok(finer) => attempt = finer,
                // The coarser answer stands, and its `cut_short` says how far off it can be.
                Err(error) if error.may_yield_to_floats() && attempt.answer.is_some() => break,
                Err(error) => return Err(error),
            }
        }
        attempt.answer.ok_or_else(|| {
            let tree = &self.program.tree;
            let message = match attempt.is_approximate {
                true => "this condition never holds, or too rarely for floats",
                false => "this condition never holds, so no case is left",
            };
            Error::invalid(message)
                .at(&tree[tree.given().unwrap_or(tree.root)].span)
                .for_example("let r = 2d6; r given r >= 7")
        })
    }

    /// The last resort for explosions that were refused with `error`.
    fn coarsely(&mut self, mut task: Task, mut cuts: Cuts, error: Error) -> Result<Attempt> {
        if !cuts.is_deep || task.precision == Precision::Exact {
            return Err(error);
        }
        (task.cutoffs.cut, task.precision) = (COARSEST_CUT, Precision::Approximate);
        self.attempt(&task, &mut cuts).map_err(|_| {
            error.option(
                "to stop each die after 9 explosions",
                &["--explode-depth", "9"],
            )
        })
    }

    /// Counts exactly, in floats, or the one and then the other. `cuts` hears what was cut, even
    /// if the count is refused.
    fn attempt(&mut self, task: &Task, cuts: &mut Cuts) -> Result<Attempt> {
        let (program, sharing) = (&self.program, &self.sharing);
        if task.precision != Precision::Approximate {
            let mut engine = Engine::new(program, task, task.budget());
            engine.rows = Some((sharing, &mut self.counts));
            let count = engine.count_root();
            *cuts = engine.risks.cuts;
            match count {
                Err(error) if task.turns_to_floats(&error, *cuts) => {}
                count => {
                    let count = count?;
                    let has_cases = !count.dist.ways.is_empty();

                    return Ok(Attempt::new(count, has_cases, Chances::Exact));
                }
            }
        }
        let mut in_floats = |negligible| {
            let mut engine = Engine::new(program, task, task.budget().dropping(negligible));
            engine.rows = Some((sharing, &mut self.floats));
            let count = engine.count_root();
            *cuts = engine.risks.cuts;
            count
        };
        let mut count = in_floats(NEGLIGIBLE)?;
        if count.kept < MIN_KEPT {
            count = in_floats((NEGLIGIBLE * count.kept).max(MIN_NEGLIGIBLE))?;
        }
        let has_cases = count.kept * NEGLIGIBLE >= MIN_NEGLIGIBLE * MIN_KEPT;
        Ok(Attempt::new(count, has_cases, Chances::Floats))
    }
}

impl Attempt {
    fn new<W: Weight>(count: Count<W>, has_cases: bool, chances: fn(Dist<W>) -> Chances) -> Self {
        Self {
            answer: has_cases.then(|| Found {
                chances: chances(count.dist),
                cut_short: count.cut_short,
                meaning: count.meaning,
            }),
            kept: count.kept,
            is_approximate: !W::IS_EXACT,
        }
    }
}
