//! A call that is passed dice for `:n` or `:s`: it runs once for each roll, and mixes the results.
//!
//! The rolls turn like an odometer, with one wheel for each such argument and the first fastest.
//! A wheel lists the sorted rolls of its pool: 33, 32, 31, 22, 21, 11 for `2d3`. A sorted roll's
//! ways are a multinomial coefficient times its faces' ways. They are built up die by die, and
//! kept for each start of the roll, so a turn recomputes only the dice that changed.

use std::rc::Rc;

use heptad_common::text::significant;
use rustc_hash::FxHashMap;

use super::dice::face;
use super::sequences::sequence_in;
use super::store::{Store, too_rare};
use super::value::{Die, Scalar, Value, Ways};
use crate::anydice::code::Type;
use crate::dist::budget::{check_bits, product_cost};
use crate::dist::{Chance, Dist, Mixture, multisets};
use crate::error::{Cause, Error, Result};

/// The units for starting an expansion, for one of its runs, and for each die that a turn changes.
const START_COST: u64 = 900;
const RUN_COST: u64 = 20;
const DIE_COST: u64 = 5;
/// The units for a result that no earlier run had, which misses the cache in a large table.
const NEW_RESULT_COST: u64 = 400;
/// Its own size and its share of the odometer's, without its faces and dice.
const BYTES_PER_WHEEL: usize = 600;
/// In floats, the chance of a roll's start can be 2^n times smaller than the roll's, and must not underflow.
const MAX_DICE_IN_FLOATS: u32 = 600;
/// What floats drop would show in the results, if the cases that are kept have less chance than this.
const MIN_KEPT: f64 = 1e-100;

type Registers<W> = [Option<Value<W>>];

/// Ways are counted in machine words where they fit, which is several times quicker.
pub(super) enum Expansion<W> {
    Words(Odometer<W, u128>),
    Weights(Odometer<W, W>),
}

pub(super) struct Odometer<W, T> {
    wheels: Vec<Wheel<T>>,
    /// The ways to get each result so far.
    numbers: FxHashMap<i64, T>,
    dice: FxHashMap<i64, (Rc<Die<W>>, T)>,
    /// The units of arithmetic for each die that a turn changes.
    weight_cost: f64,
    bits: f64,
    is_trimmed: bool,
}

/// A pool that is passed one roll at a time.
struct Argument<W> {
    register: Option<usize>,
    is_sequence: bool,
    count: u32,
    die: Rc<Die<W>>,
}

struct Wheel<T> {
    register: Option<usize>,
    is_sequence: bool,
    /// In the order in which they come up.
    faces: Vec<(i64, T)>,
    /// One for each die, after a first that holds the ways of the slower wheels.
    shown: Vec<Shown<T>>,
}

#[derive(Clone, Default)]
struct Shown<T> {
    face: u32,
    /// The ways for the roll up to this die.
    ways: T,
}

/// Whether a parameter of this type gets the argument one roll at a time.
pub(super) fn expands<W>(kind: Type, argument: &Value<W>) -> bool {
    matches!(
        (kind, argument),
        (Type::Number | Type::Sequence, Value::Pool(..))
    )
}

impl<W: Scalar> Expansion<W> {
    /// Puts the first roll into the parameters' registers. `None` if an empty die leaves no roll.
    /// Its memory is added to what the store holds, which the caller takes back.
    pub(super) fn new(
        parameters: &[(Option<usize>, Type)],
        arguments: &[Value<W>],
        registers: &mut Registers<W>,
        store: &mut Store<W>,
    ) -> Result<Option<Self>> {
        let (mut pools, mut runs, mut bits, mut most_dice) = (Vec::new(), 1.0, 0.0, 1);
        for (&(register, kind), argument) in parameters.iter().zip(arguments) {
            let (count, die) = match (kind, argument) {
                (Type::Sequence, Value::Pool(count, die)) => (*count, die.clone()),
                (Type::Number, Value::Pool(..)) => (1, store.total(argument)?),
                _ => continue,
            };
            if die.is_empty() {
                return Ok(None);
            }
            let entries = die.dist.ways.len().saturating_add(count as usize);
            store.hold(
                entries
                    .saturating_mul(size_of::<Shown<u128>>())
                    .saturating_add(BYTES_PER_WHEEL),
            )?;
            store.pay(START_COST + 2 * DIE_COST * entries as u64)?;
            runs *= multisets(die.dist.size(), count.into());
            bits += die.dist.bits() * f64::from(count);
            most_dice = most_dice.max(count);
            let is_sequence = kind == Type::Sequence;
            pools.push(Argument {
                register,
                is_sequence,
                count,
                die,
            });
        }
        let for_rolls =
            |error: Error| error.in_row(&format!("{} rolls", significant(runs.min(f64::MAX), 3)));
        store
            .foresee(runs * (RUN_COST + DIE_COST) as f64)
            .map_err(for_rolls)?;
        check_bits(bits)?;
        if !W::IS_EXACT && most_dice > MAX_DICE_IN_FLOATS {
            let message = format!(
                "in floats, a pool passed as a sequence can hold at most {MAX_DICE_IN_FLOATS} dice"
            );
            return Err(Error::new(Cause::OverBudget, message));
        }
        // A product is multiplied by a die's place before it is divided, hence the spare bits.
        let mut expansion = if W::IS_EXACT && bits + f64::from(most_dice.ilog2()) < 126.0 {
            Self::Words(Odometer::new(&pools, store, W::to_word, 0.0, bits))
        } else {
            let weight_cost = if W::IS_EXACT {
                2.0 * product_cost(bits, bits / f64::from(most_dice))
            } else {
                0.0
            };
            let dice: f64 = pools
                .iter()
                .map(|pool| f64::from(pool.count) + pool.die.dist.size())
                .sum();
            store.tables.table(dice, bits)?;
            store.tables.foresee(runs * weight_cost)?;
            Self::Weights(Odometer::new(&pools, store, W::clone, weight_cost, bits))
        };
        expansion.bind(registers, store)?;
        Ok(Some(expansion))
    }

    /// Puts the current roll of every wheel into its register.
    pub(super) fn bind(
        &mut self,
        registers: &mut Registers<W>,
        store: &mut Store<W>,
    ) -> Result<()> {
        match self {
            Self::Words(odometer) => odometer
                .wheels
                .iter()
                .try_for_each(|wheel| wheel.bind(registers, store)),
            Self::Weights(odometer) => odometer
                .wheels
                .iter()
                .try_for_each(|wheel| wheel.bind(registers, store)),
        }
    }

    /// Counts the result of the current roll, and binds the next. False if there is none.
    #[inline]
    pub(super) fn advance(
        &mut self,
        result: &Value<W>,
        registers: &mut Registers<W>,
        store: &mut Store<W>,
    ) -> Result<bool> {
        match self {
            Self::Words(odometer) => odometer.advance(result, registers, store),
            Self::Weights(odometer) => odometer.advance(result, registers, store),
        }
    }

    /// The mixture of the results.
    pub(super) fn finish(self, store: &mut Store<W>) -> Result<Rc<Die<W>>> {
        match self {
            Self::Words(odometer) => odometer.finish(store, W::from_word),
            Self::Weights(odometer) => odometer.finish(store, |ways| ways),
        }
    }
}

impl<W: Scalar, T: Ways> Odometer<W, T> {
    fn new(
        pools: &[Argument<W>],
        store: &Store<W>,
        convert: fn(&W) -> T,
        weight_cost: f64,
        bits: f64,
    ) -> Self {
        let mut wheels = Vec::with_capacity(pools.len());
        let mut slower = convert(&W::one());
        for &Argument {
            register,
            is_sequence,
            count,
            ref die,
        } in pools.iter().rev()
        {
            let mut faces: Vec<_> = die
                .dist
                .ways
                .iter()
                .map(|(face, ways)| (*face, convert(ways)))
                .collect();
            if count > 1 && store.is_highest_first {
                faces.reverse();
            }
            let shown = vec![Shown::default(); count as usize + 1];
            let mut wheel = Wheel {
                register,
                is_sequence,
                faces,
                shown,
            };
            wheel.restart(slower);
            slower = wheel.ways().clone();
            wheels.push(wheel);
        }
        wheels.reverse();
        Self {
            wheels,
            numbers: FxHashMap::default(),
            dice: FxHashMap::default(),
            weight_cost,
            bits,
            is_trimmed: pools.iter().any(|pool| pool.die.is_trimmed),
        }
    }

    #[inline]
    fn advance(
        &mut self,
        result: &Value<W>,
        registers: &mut Registers<W>,
        store: &mut Store<W>,
    ) -> Result<bool> {
        let (ways, before) = (self.wheels[0].ways(), self.numbers.len() + self.dice.len());
        match store.plain_sum(result)? {
            Some(number) => *self.numbers.entry(number).or_default() += ways,
            None => {
                let die = store.total(result)?;
                self.dice
                    .entry(die.id)
                    .or_insert_with(|| (die, T::default()))
                    .1 += ways;
            }
        }
        let after = self.numbers.len() + self.dice.len();
        if after > before {
            store.count(NEW_RESULT_COST);
            store.tables.grow(before, after, self.bits)?;
        }
        let mut turns = self.wheels.iter_mut().enumerate();
        let Some((turned, mut changed)) =
            turns.find_map(|(place, wheel)| Some((place, wheel.turn()?)))
        else {
            return Ok(false);
        };
        self.wheels[turned].bind(registers, store)?;
        for place in (0..turned).rev() {
            let slower = self.wheels[place + 1].ways().clone();
            changed += self.wheels[place].restart(slower);
            self.wheels[place].bind(registers, store)?;
        }
        if self.weight_cost > 0.0 {
            store.tables.spend(self.weight_cost * changed as f64)?;
        }
        store.pay(RUN_COST + DIE_COST * changed as u64)?;
        Ok(true)
    }

    fn finish(self, store: &mut Store<W>, convert: fn(T) -> W) -> Result<Rc<Die<W>>> {
        let mut ways = Vec::with_capacity(self.numbers.len());
        for (number, count) in self.numbers {
            ways.push((face(Some(number))?, convert(count)));
        }
        // Sorted, so that floats are added in the same order on every platform.
        ways.sort_unstable_by_key(|(number, _)| *number);
        let mut dice: Vec<_> = self
            .dice
            .into_values()
            .filter(|(die, _)| !die.is_empty())
            .collect();
        dice.sort_unstable_by_key(|(die, _)| die.id);
        let is_trimmed = self.is_trimmed || dice.iter().any(|(die, _)| die.is_trimmed);
        if !dice.is_empty() {
            let (mut mixture, total) = (Mixture::new(), W::one());
            mixture.add(
                &Chance::certain(),
                &Dist {
                    ways,
                    total: W::one(),
                },
                &mut store.tables,
            )?;
            for (die, count) in dice {
                mixture.add(
                    &Chance::new(&convert(count), &total),
                    &die.dist,
                    &mut store.tables,
                )?;
            }
            ways = mixture.finish().ways;
        }
        let kept = W::sum(ways.iter().map(|(_, ways)| ways));
        if !ways.is_empty() && kept.is_negligible(if is_trimmed { MIN_KEPT } else { 0.0 }) {
            return Err(too_rare());
        }
        store.intern(Dist::weighted(ways), None, is_trimmed)
    }
}

impl<T: Ways> Wheel<T> {
    #[inline]
    fn ways(&self) -> &T {
        &self.shown[self.shown.len() - 1].ways
    }

    /// Goes back to the first roll, and returns how many dice changed.
    fn restart(&mut self, slower: T) -> usize {
        self.shown[0].ways = slower;
        self.fill(1, 0)
    }

    /// Goes on to the next roll, if there is one, and returns how many dice changed.
    #[inline]
    fn turn(&mut self) -> Option<usize> {
        let last_face = self.faces.len() as u32 - 1;
        let place = 1 + self.shown[1..]
            .iter()
            .rposition(|die| die.face < last_face)?;
        Some(self.fill(place, self.shown[place].face + 1))
    }

    /// Has all the dice from `first` on show a face that no earlier one does.
    #[inline]
    fn fill(&mut self, first: usize, face: u32) -> usize {
        let weight = &self.faces[face as usize].1;
        for (repeats, place) in (1..).zip(first..self.shown.len()) {
            let ways = self.shown[place - 1]
                .ways
                .with_die(weight, place as u32, repeats);
            self.shown[place] = Shown { face, ways };
        }
        self.shown.len() - first
    }

    #[inline]
    fn bind<W: Scalar>(&self, registers: &mut Registers<W>, store: &mut Store<W>) -> Result<()> {
        let Some(register) = self.register else {
            return Ok(());
        };
        let value = |die: &Shown<T>| self.faces[die.face as usize].0;
        if !self.is_sequence {
            registers[register] = Some(Value::Number(value(&self.shown[1])));
            return Ok(());
        }
        let members = sequence_in(&mut registers[register], store);
        members.clear();
        store.reserve(members, self.shown.len() - 1)?;
        members.extend(self.shown[1..].iter().map(value));
        Ok(())
    }
}
