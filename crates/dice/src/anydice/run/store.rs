//! What every operation shares: the budgets, the settings, and the results worked out so far.
//!
//! Equal dice are stored once, under one number, so a question about dice is a short list of
//! numbers: its *key*. A function that runs 32,000 times and adds `2d6` each time convolves once.

use std::hash::Hasher;
use std::rc::Rc;

use heptad_common::text::grouped;
use rustc_hash::{FxHashMap, FxHasher};

use super::value::{Die, Scalar, Value, overflow};
use crate::dist::Dist;
use crate::dist::budget::Budget;
use crate::error::{Cause, Error, Result};

/// Steps are counted here, and paid for in batches of so many units.
const UNITS_PER_BATCH: u64 = 1 << 16;
/// The units for looking up a key, and for storing a result.
const LOOKUP_COST: u64 = 30;
const STORING_COST: u64 = 900;
/// Once the remembered results fill this much, they are forgotten.
const MAX_REMEMBERED_BYTES: f64 = 64e6;
/// The most that the calls in progress may hold.
const MAX_HELD_BYTES: usize = 100_000_000;
const MAX_SEQUENCE_LENGTH: usize = 10_000_000;
/// Room for more members than this is paid for by the byte, which bounds the memory of all sequences.
const SHORT_SEQUENCE: usize = 32;
/// In floats, a die with a chance this small may have lost smaller ones.
const NEARLY_NEGLIGIBLE: f64 = 1e-70;

/// The first number of a key.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Fair,
    Faces,
    Total,
    Negated,
    Rolled,
    Binary,
    At,
    Builtin,
    Call,
}

pub(super) struct Store<'a, 'o, W> {
    steps: &'a mut Budget<'o>,
    /// The units of steps so far, and how many of them are paid.
    work: u64,
    paid: u64,
    /// The bytes of the calls in progress.
    pub(super) held: usize,
    /// For arithmetic on distributions.
    pub(super) tables: Budget<'o>,
    pub(super) is_highest_first: bool,
    pub(super) explode_depth: Option<i64>,
    pub(super) has_exploded_by_default: bool,
    pub(super) empty: Rc<Die<W>>,
    /// The key that is being asked about.
    pub(super) key: Vec<i64>,
    /// Each result, with the depth of calls that it took.
    results: FxHashMap<Box<[i64]>, (Value<W>, usize)>,
    /// By a hash of their ways.
    dice: FxHashMap<u64, Rc<Die<W>>>,
    remembered_bytes: f64,
    last_id: i64,
}

impl<'a, 'o, W: Scalar> Store<'a, 'o, W> {
    pub(super) fn new(steps: &'a mut Budget<'o>, tables: Budget<'o>) -> Self {
        Self {
            steps,
            work: 0,
            paid: 0,
            held: 0,
            tables,
            is_highest_first: true,
            explode_depth: None,
            has_exploded_by_default: false,
            empty: Rc::new(Die {
                id: 0,
                dist: Dist::empty().into(),
                sides: None,
                is_trimmed: false,
            }),
            key: Vec::new(),
            results: FxHashMap::default(),
            dice: FxHashMap::default(),
            remembered_bytes: 0.0,
            last_id: 0,
        }
    }

    /// Counts work that does not depend on the kind of weight, to be paid for with the next [`Self::pay`].
    #[inline(always)]
    pub(super) fn count(&mut self, units: u64) {
        self.work += units;
    }

    #[inline(always)]
    pub(super) fn pay(&mut self, units: u64) -> Result<()> {
        self.work += units;
        if self.work - self.paid < UNITS_PER_BATCH {
            Ok(())
        } else {
            self.settle()
        }
    }

    #[cold]
    fn settle(&mut self) -> Result<()> {
        let units = self.work - std::mem::replace(&mut self.paid, self.work);
        self.steps
            .spend(units as f64)
            .map_err(Error::for_any_weight)
    }

    /// Refuses at once if steps that are sure to come cannot be afforded.
    pub(super) fn foresee(&mut self, units: f64) -> Result<()> {
        self.steps.foresee(units).map_err(Error::for_any_weight)
    }

    #[inline]
    pub(super) fn hold(&mut self, bytes: usize) -> Result<()> {
        self.held = self.held.saturating_add(bytes);
        if self.held <= MAX_HELD_BYTES {
            Ok(())
        } else {
            Err(too_deep())
        }
    }

    /// All the units so far, of steps and of arithmetic.
    #[inline]
    pub(super) fn spent(&self) -> f64 {
        self.work as f64 + self.tables.spent()
    }

    /// Pays for `more` members to be added to a sequence, and makes room for them.
    #[inline]
    pub(super) fn reserve(&mut self, members: &mut Vec<i64>, more: usize) -> Result<()> {
        let length = members.len().saturating_add(more);
        if length > members.capacity() {
            if length > MAX_SEQUENCE_LENGTH {
                return Err(too_long());
            }
            let room = length
                .max(2 * members.capacity())
                .clamp(8, MAX_SEQUENCE_LENGTH);
            self.pay(if room > SHORT_SEQUENCE {
                16 * room as u64
            } else {
                25
            })?;
            members.reserve_exact(room - members.len());
        }
        self.pay(8 + more as u64 / 2)
    }

    /// A number as itself, and a sequence as its sum; `None` for a pool.
    #[inline]
    pub(super) fn plain_sum(&mut self, value: &Value<W>) -> Result<Option<i64>> {
        match value {
            Value::Number(number) => Ok(Some(*number)),
            Value::Sequence(members) => {
                self.pay(4 + members.len() as u64)?;
                let sum: i128 = members.iter().map(|member| i128::from(*member)).sum();
                sum.try_into().map(Some).map_err(|_| overflow())
            }
            Value::Pool(..) => Ok(None),
        }
    }

    pub(super) fn start_key(&mut self, question: Question, details: &[i64]) {
        self.key.clear();
        self.key.push(question as i64);
        self.key.extend_from_slice(details);
    }

    /// Adds a value to the key, or the lack of one.
    pub(super) fn extend_key(&mut self, value: Option<&Value<W>>) {
        match value {
            None => self.key.push(-1),
            Some(Value::Number(number)) => self.key.extend([-2, *number]),
            Some(Value::Pool(count, die)) => self.key.extend([-3 - i64::from(*count), die.id]),
            Some(Value::Sequence(members)) => {
                self.key.push(members.len() as i64);
                self.key.extend_from_slice(members);
            }
        }
    }

    /// The result for the key, with the depth of calls that it took.
    pub(super) fn recall(&mut self) -> Option<&(Value<W>, usize)> {
        self.count(LOOKUP_COST + 2 * self.key.len() as u64);
        self.results.get(&self.key[..])
    }

    pub(super) fn remember(&mut self, key: Box<[i64]>, result: Value<W>, height: usize) {
        let members = result.members().map_or(0, <[i64]>::len);
        self.count(STORING_COST + 2 * key.len() as u64);
        self.make_room(100.0 + 8.0 * (key.len() + members) as f64);
        self.results.insert(key, (result, height));
    }

    fn make_room(&mut self, bytes: f64) {
        if self.remembered_bytes > MAX_REMEMBERED_BYTES {
            self.results.clear();
            self.dice.clear();
            self.remembered_bytes = 0.0;
        }
        self.remembered_bytes += bytes;
    }

    /// The die that `work_out` makes of these operands. It is called only if the question is new.
    pub(super) fn answer(
        &mut self,
        (question, details): (Question, &[i64]),
        operands: &[Value<W>],
        work_out: impl FnOnce(&mut Self) -> Result<Dist<W>>,
    ) -> Result<Rc<Die<W>>> {
        self.start_key(question, details);
        operands
            .iter()
            .for_each(|operand| self.extend_key(Some(operand)));
        self.pay(0)?;
        if let Some((Value::Pool(_, die), _)) = self.recall() {
            return Ok(die.clone());
        }
        let key = self.key[..].into();
        let is_trimmed = operands
            .iter()
            .any(|operand| matches!(operand, Value::Pool(_, die) if die.is_trimmed));
        let sides = matches!(question, Question::Fair).then(|| details[0]);
        let dist = work_out(self)?;
        let die = self.intern(dist, sides, is_trimmed)?;
        self.remember(key, Value::die(die.clone()), 0);
        Ok(die)
    }

    /// The one die with these ways.
    pub(super) fn intern(
        &mut self,
        mut dist: Dist<W>,
        sides: Option<i64>,
        mut is_trimmed: bool,
    ) -> Result<Rc<Die<W>>> {
        if dist.ways.is_empty() {
            return if is_trimmed {
                Err(too_rare())
            } else {
                Ok(self.empty.clone())
            };
        }
        self.tables
            .spend(STORING_COST as f64 + 10.0 * dist.size())?;
        if !W::IS_EXACT {
            // Rounding leaves the chances a little off 1 in all, which `X: X * X` would double.
            dist = Dist::weighted(dist.ways);
            is_trimmed |= dist
                .ways
                .iter()
                .any(|(_, chance)| chance.is_negligible(NEARLY_NEGLIGIBLE));
        }
        let mut hasher = FxHasher::default();
        hasher.write_i64(sides.unwrap_or(0));
        for (value, ways) in &dist.ways {
            hasher.write_i64(*value);
            hasher.write_u128(ways.to_word());
        }
        let is_same = |die: &&Rc<Die<W>>| {
            (die.sides, die.is_trimmed) == (sides, is_trimmed) && *die.dist == dist
        };
        if let Some(die) = self.dice.get(&hasher.finish()).filter(is_same) {
            return Ok(die.clone());
        }
        self.make_room(200.0 + dist.size() * (48.0 + dist.bits() / 8.0));
        self.last_id += 1;
        let die = Rc::new(Die {
            id: self.last_id,
            dist: dist.into(),
            sides,
            is_trimmed,
        });
        self.dice.insert(hasher.finish(), die.clone());
        Ok(die)
    }
}

/// For a result that depends on outcomes which floats may have lost.
pub(super) fn too_rare() -> Error {
    let message = "this depends on outcomes that are too rare for floats, so it needs exact odds";
    Error::new(Cause::OverBudget, message)
}

#[cold]
fn too_long() -> Error {
    let message = format!(
        "this sequence has more than {} members, the limit",
        grouped(MAX_SEQUENCE_LENGTH)
    );
    Error::new(Cause::TooLarge, message).for_any_weight()
}

#[cold]
fn too_deep() -> Error {
    let megabytes = MAX_HELD_BYTES / 1_000_000;
    let message = format!(
        "the calls in progress are too deep or their pools too large: they pass {megabytes} MB, the limit"
    );
    Error::new(Cause::TooLarge, message).for_any_weight()
}
