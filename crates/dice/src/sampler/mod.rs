//! Rolling many blocks of a simulation side by side.
//!
//! Each block draws from a stream of its own, so 64 of them can be the lanes of one computation. A
//! number is then a column with a value for each lane, and a pool is a list of columns. One pass
//! over the tree makes 64 rolls, its arithmetic and sorting run in vectors, and a branch or an
//! explosion is a smaller set of lanes, which the processor does not have to predict.
//!
//! Each lane draws just the words that the [`Roller`](crate::roll::Roller) would, which is the
//! reference implementation. The roller also takes over whatever is rare: trees that [`survey`]
//! turns down, and any block in which a roll fails, so no error is worded here.

mod columns;
mod survey;
#[cfg(test)]
mod tests;
mod throws;
mod words;

use std::ops::Range;
use std::rc::Rc;

use heptad_common::random::Block;
use rustc_hash::FxHashMap;

pub(crate) use columns::LANES;
use columns::{ABSENT, Column, Lanes, update};
pub(crate) use survey::Sampler;
use throws::LaneDie;
use words::Words;

use crate::ast::die::Die;
use crate::ast::measure::{Measure, Score};
use crate::ast::operator::{Operator, Unary};
use crate::ast::{Dice, Kind, NodeId};

/// Dice with named settings are kept for later passes, up to this many.
const MAX_KEPT_DICE: usize = 1000;

/// What some blocks gave.
pub(crate) struct Sample {
    /// The first roll of each block, then the second, and so on. Only the last block may be short.
    passes: Vec<Column>,
    trials: usize,
    /// The rolls in which the depth cut a chain short.
    pub(crate) cut_short: u64,
}

impl Sample {
    /// The rolls of one block after another.
    pub(crate) fn in_order(&self) -> Vec<i32> {
        let mut blocks: [Vec<i32>; LANES] =
            std::array::from_fn(|_| Vec::with_capacity(self.passes.len()));
        // A few passes at a time stay in the cache while each lane takes its share.
        for passes in self.passes.chunks(32) {
            for (lane, block) in blocks.iter_mut().enumerate() {
                block.extend(passes.iter().map(|values| values[lane]));
            }
        }
        let mut rolls = blocks.concat();
        rolls.truncate(self.trials);
        rolls
    }

    /// The rolls at these places of [`Self::in_order`], in pieces that come in no useful order.
    pub(crate) fn stretch(&self, places: Range<usize>) -> impl Iterator<Item = &[i32]> {
        let size = self.passes.len();
        let (first_lane, start) = (places.start / size, places.start % size);
        let (last_lane, end) = (places.end / size, places.end % size);
        let passes = if first_lane == last_lane {
            start..end
        } else {
            0..size
        };
        passes.map(move |pass| {
            &self.passes[pass]
                [first_lane + usize::from(pass < start)..last_lane + usize::from(pass < end)]
        })
    }
}

impl Sampler<'_> {
    /// Rolls up to [`LANES`] blocks. `None` if some roll may fail.
    pub(crate) fn sample(&self, blocks: &[Block]) -> Option<Sample> {
        let mut pass = Pass {
            sampler: self,
            words: Words::new(blocks),
            stack: Vec::new(),
            named: vec![Vec::new(); self.tree.names.len()],
            dice: FxHashMap::default(),
            is_cut_short: [0; LANES],
            is_kept: [1; LANES],
        };
        let mut missing: Column =
            std::array::from_fn(|lane| blocks.get(lane).map_or(0, |block| block.trials as i32));
        let mut passes = Vec::with_capacity(missing[0] as usize);
        let (mut retries, mut cuts) = ([0; LANES], [0; LANES]);
        while missing.iter().fold(0, |any, missing| any | missing) != 0 {
            let mut values = pass.number(self.tree.root, Lanes::ALL)?;
            for lane in 0..LANES {
                let counts = pass.is_kept[lane] & i32::from(missing[lane] > 0);
                values[lane] = if counts == 0 { ABSENT } else { values[lane] };
                missing[lane] -= counts;
                cuts[lane] += std::mem::take(&mut pass.is_cut_short[lane]) & counts;
            }
            passes.push(values);
            if let Some(most) = self.max_retries {
                update(&mut retries, &pass.is_kept, |retries, is_kept| {
                    if is_kept == 0 { retries + 1 } else { 0 }
                });
                Lanes::ALL
                    .those(&retries, |retries| retries >= most)
                    .is_empty()
                    .then_some(())?;
                if passes.len() == passes.capacity() {
                    columns::close_gaps(&mut passes);
                    passes.reserve(passes.len() + 1);
                }
            }
        }
        if self.max_retries.is_some() {
            columns::close_gaps(&mut passes);
        }
        Some(Sample {
            passes,
            trials: blocks.iter().map(|block| block.trials as usize).sum(),
            cut_short: cuts.iter().sum::<i32>() as u64,
        })
    }
}

/// The state of a pass over the tree. Lanes that a step is not asked for may hold anything.
struct Pass<'a> {
    sampler: &'a Sampler<'a>,
    words: Words,
    /// The pools being worked on, one after another.
    stack: Vec<Column>,
    named: Vec<Vec<Column>>,
    /// By their term and the values of its settings.
    dice: FxHashMap<(NodeId, Vec<i64>), Rc<LaneDie>>,
    is_cut_short: Column,
    /// Whether `given` holds.
    is_kept: Column,
}

impl Pass<'_> {
    fn number(&mut self, node: NodeId, lanes: Lanes) -> Option<Column> {
        Some(match &self.sampler.tree[node].kind {
            Kind::Constant(value) => [*value as i32; LANES],
            Kind::Unary(operator, operand) => {
                let values = self.number(*operand, lanes)?;
                match operator {
                    Unary::Negate => values.map(i32::wrapping_neg),
                    Unary::Absolute => values.map(i32::wrapping_abs),
                    Unary::Not => values.map(|value| (value == 0).into()),
                }
            }
            Kind::Chain(first, rest) => {
                let mut values = self.number(*first, lanes)?;
                for &(operator, next) in rest {
                    let right = match operator {
                        Operator::And => self.number(next, lanes.those(&values, |left| left != 0)),
                        Operator::Or => self.number(next, lanes.those(&values, |left| left == 0)),
                        _ => self.number(next, lanes),
                    };
                    columns::apply(&mut values, operator, &right?, lanes)?;
                }
                values
            }
            Kind::If {
                condition,
                then,
                otherwise,
            } => {
                let truth = self.number(*condition, lanes)?;
                let then = self.branch(*then, lanes, &truth, true)?;
                let otherwise = self.branch(*otherwise, lanes, &truth, false)?;
                std::array::from_fn(|lane| {
                    if truth[lane] != 0 {
                        then[lane]
                    } else {
                        otherwise[lane]
                    }
                })
            }
            Kind::Given { condition, body } => {
                let truth = self.number(*condition, lanes)?;
                self.is_kept = truth.map(|truth| (truth != 0).into());
                self.branch(*body, lanes, &truth, true)?
            }
            Kind::Let { slot, value, body } => {
                let start = self.pool(*value, lanes)?;
                self.named[*slot].clear();
                self.named[*slot].extend_from_slice(&self.stack[start..]);
                self.stack.truncate(start);
                self.number(*body, lanes)?
            }
            Kind::Measure(measure, pools) => self.measure(measure, pools, lanes)?,
            _ => return None,
        })
    }

    /// The node, in the lanes whose truth is as wanted.
    fn branch(
        &mut self,
        node: NodeId,
        lanes: Lanes,
        truth: &Column,
        wanted: bool,
    ) -> Option<Column> {
        match self.sampler.tree.constant(node) {
            Some(value) => Some([value as i32; LANES]),
            None => self.number(node, lanes.those(truth, |truth| (truth != 0) == wanted)),
        }
    }

    /// A number that must be at least `least`.
    fn at_least(&mut self, least: i32, node: NodeId, lanes: Lanes) -> Option<Column> {
        if let Some(value) = self.sampler.tree.constant(node) {
            return (value >= least.into()).then_some([value as i32; LANES]);
        }
        let values = self.number(node, lanes)?;
        lanes
            .those(&values, |value| value < least)
            .is_empty()
            .then_some(values)
    }

    fn measure(
        &mut self,
        measure: &Measure<NodeId>,
        pools: &[NodeId],
        lanes: Lanes,
    ) -> Option<Column> {
        let bounds = self.stack.len();
        match (measure, &self.sampler.tree[pools[0]].kind) {
            (Measure::Total(Score::Face), Kind::Name(slot)) => {
                return Some(columns::sum(&self.named[*slot]));
            }
            (Measure::Total(Score::Rules(rules)), _) => {
                for (rule, _) in rules {
                    let bound = self.number(rule.bound, lanes)?;
                    self.stack.push(bound);
                }
            }
            (Measure::Sets(size), _) => {
                let size = self.at_least(1, *size, lanes)?;
                self.stack.push(size);
            }
            _ => {}
        }
        let start = self.pool(pools[0], lanes)?;
        let middle = self.stack.len();
        if let Some(&opposed) = pools.get(1) {
            self.pool(opposed, lanes)?;
        }
        let (before, opposed) = self.stack.split_at_mut(middle);
        let (before, pool) = before.split_at_mut(start);
        let values = columns::measure(measure, &before[bounds..], pool, opposed);
        self.stack.truncate(bounds);
        Some(values)
    }

    /// Puts a pool on the stack, and returns where it starts.
    fn pool(&mut self, node: NodeId, lanes: Lanes) -> Option<usize> {
        let (sampler, start) = (self.sampler, self.stack.len());
        match &sampler.tree[node].kind {
            Kind::Name(slot) => self.stack.extend_from_slice(&self.named[*slot]),
            Kind::Dice(dice) => match (&sampler.dice[node], sampler.tree.constant(dice.count)) {
                (Some(die), Some(count @ 0..)) => {
                    die.chains(
                        count as usize,
                        &mut self.words,
                        lanes,
                        &mut self.stack,
                        &mut self.is_cut_short,
                    );
                }
                (Some(die), _) => {
                    let counts = self.at_least(0, dice.count, lanes)?;
                    self.throw(die, &counts, lanes)?;
                }
                (None, _) => self.named_dice(node, dice, lanes)?,
            },
            Kind::Repeat { count, body } => {
                let counts = self.at_least(0, *count, lanes)?;
                self.repeat(&counts, lanes, &|pass, lanes| {
                    let start = pass.pool(*body, lanes)?;
                    for column in pass.stack[start..]
                        .iter_mut()
                        .filter(|_| lanes != Lanes::ALL)
                    {
                        let values = std::mem::replace(column, [ABSENT; LANES]);
                        lanes.iter().for_each(|lane| column[lane] = values[lane]);
                    }
                    Some(())
                })?;
            }
            Kind::Union(parts) => parts
                .iter()
                .try_for_each(|part| self.pool(*part, lanes).map(drop))?,
            Kind::Select(pool, selectors) => {
                // A selector's count holds no dice, so it may come after the pool.
                self.pool(*pool, lanes)?;
                let end = self.stack.len();
                for &(_, count) in selectors {
                    let counts = self.at_least(0, count, lanes)?;
                    self.stack.push(counts);
                }
                let (pool, counts) = self.stack[start..].split_at_mut(end - start);
                columns::select(pool, selectors, counts);
                self.stack.truncate(end);
            }
            Kind::Cancel(kept, removed) => {
                self.pool(*kept, lanes)?;
                let middle = self.pool(*removed, lanes)?;
                let (kept, removed) = self.stack[start..].split_at_mut(middle - start);
                columns::cancel(kept, removed);
                self.stack.truncate(middle);
            }
            _ => {
                let values = self.number(node, lanes)?;
                self.stack.push(values);
            }
        }
        Some(start)
    }

    /// Throws a die whose settings use names. Lanes in which they agree throw together.
    fn named_dice(&mut self, node: NodeId, dice: &Dice, mut lanes: Lanes) -> Option<()> {
        let counts = self.at_least(0, dice.count, lanes)?;
        let settings = dice
            .settings()
            .into_iter()
            .map(|setting| self.number(setting, lanes));
        let settings: Vec<Column> = settings.collect::<Option<_>>()?;
        let mut key = (node, Vec::new());
        while let Some(first) = lanes.iter().next() {
            let agree =
                |alike: Lanes, values: &Column| alike.those(values, |value| value == values[first]);
            let alike = settings.iter().fold(lanes, agree);
            lanes = lanes.without(alike);
            key.1.clear();
            key.1
                .extend(settings.iter().map(|values| i64::from(values[first])));
            if !self.dice.contains_key(&key) {
                if self.dice.len() == MAX_KEPT_DICE {
                    self.dice.clear();
                }
                let die = Die::new(self.sampler.tree, dice, self.sampler.depth, &key.1).ok()?;
                self.dice.insert(key.clone(), LaneDie::new(&die)?.into());
            }
            self.throw(&self.dice[&key].clone(), &counts, alike)?;
        }
        Some(())
    }

    fn throw(&mut self, die: &LaneDie, counts: &Column, lanes: Lanes) -> Option<()> {
        self.repeat(counts, lanes, &|pass, lanes| {
            die.chains(
                1,
                &mut pass.words,
                lanes,
                &mut pass.stack,
                &mut pass.is_cut_short,
            );
            Some(())
        })
    }

    /// Calls `each` as often as the highest count says, for the lanes whose count is not used up.
    fn repeat(
        &mut self,
        counts: &Column,
        mut lanes: Lanes,
        each: &dyn Fn(&mut Self, Lanes) -> Option<()>,
    ) -> Option<()> {
        for done in 0.. {
            lanes = lanes.those(counts, |count| count > done);
            if lanes.is_empty() {
                break;
            }
            each(self, lanes)?;
        }
        Some(())
    }
}
