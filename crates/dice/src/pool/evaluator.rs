//! The evaluator: a state machine that answers queries about pools. It is told how many dice show each value in turn.
//!
//! Its state is a short list of integers, the cells. It keeps no more than the answers need, so
//! that many different rolls arrive at the same state.

use std::rc::Rc;

use super::measure::{Reading, Shown};
use super::stops::Stop;
use super::{Generator, Plan, Query, RollTable, Shape};
use crate::ast::measure::{Selector, kept_ranks};
use crate::ast::operator::in_range;
use crate::dist::Weight;
use crate::dist::budget::{Budget, check_bytes};
use crate::error::Result;

const ALL: i64 = i64::MAX;
/// A window's third cell holds this when the size of its pool is known, and so needs no check.
const UNCHECKED: i64 = -1;

/// How the dice of the generators reach a query.
enum Stream {
    Generator(usize),
    Union(Vec<Stream>),
    /// The ranks that selectors keep. From this index on it has three cells: the dice still to skip,
    /// the dice still to take, and the dice still to come if the size of the pool is a guess.
    Window(Box<Stream>, usize),
    Cancel(Box<[Stream; 2]>),
}

impl Stream {
    /// The dice of this value that come out. `None` if a guessed size turns out too small.
    fn flow(&self, shown: &[i64], cells: &mut [i64]) -> Option<i64> {
        Some(match self {
            Self::Generator(generator) => shown[*generator],
            Self::Union(parts) => parts
                .iter()
                .map(|part| part.flow(shown, cells))
                .sum::<Option<_>>()?,
            Self::Cancel(pair) => {
                (pair[0].flow(shown, cells)? - pair[1].flow(shown, cells)?).max(0)
            }
            Self::Window(inner, first) => {
                let count = inner.flow(shown, cells)?;
                let [skip, take, to_come] = cells[*first..].first_chunk_mut()?;
                if *to_come != UNCHECKED {
                    *to_come = Some(*to_come - count).filter(|left| *left >= 0)?;
                }
                let taken = (count - *skip).clamp(0, *take);
                *take -= taken;
                *skip = if *take == 0 {
                    0
                } else {
                    (*skip - count).max(0)
                };
                taken
            }
        })
    }

    /// Raises `needs[g]` to the number of generator g's dice that can affect the next `wanted` dice
    /// to come out of this stream. For `10d6kh3` that is at most 3.
    fn demand(&self, wanted: i64, cells: &[i64], needs: &mut [i64]) {
        match self {
            Self::Generator(generator) => needs[*generator] = needs[*generator].max(wanted),
            Self::Union(parts) => parts
                .iter()
                .for_each(|part| part.demand(wanted, cells, needs)),
            Self::Cancel(pair) => {
                let wanted = if wanted == 0 { 0 } else { ALL };
                pair.iter()
                    .for_each(|part| part.demand(wanted, cells, needs));
            }
            Self::Window(inner, first) => {
                let wanted = match wanted.min(cells[first + 1]) {
                    _ if cells[first + 2] != UNCHECKED => ALL,
                    0 => 0,
                    taken => cells[*first] + taken,
                };
                inner.demand(wanted, cells, needs);
            }
        }
    }
}

/// One query's part of the evaluator. Its answer is in `cell`, and it may use the next one too.
struct Reader<'a, W> {
    query: &'a Query<W>,
    streams: Vec<Stream>,
    cell: usize,
}

pub(super) struct Evaluator<'a, W> {
    pub(super) generators: Vec<Rc<Generator<W>>>,
    pub(super) is_downward: bool,
    /// The cells at the start; several lists if sizes had to be guessed.
    pub(super) starts: Vec<Vec<i64>>,
    readers: Vec<Reader<'a, W>>,
    /// The cells that count the dice to come.
    checks: Vec<usize>,
}

impl<'a, W: Weight> Evaluator<'a, W> {
    pub(super) fn new(queries: &'a [Query<W>], budget: &mut Budget) -> Result<Self> {
        let mut evaluator = Self {
            generators: Vec::new(),
            is_downward: goes_downward(queries),
            starts: vec![Vec::new()],
            readers: Vec::new(),
            checks: Vec::new(),
        };
        for query in queries {
            let mut plans = query.plans().to_vec();
            if let [left, right] = &mut plans[..] {
                // Dice that can find no partner play no part.
                let pairs = vec![(Selector::KeepHighest, left.size.min(right.size))];
                let longer = if left.size > right.size { left } else { right };
                *longer = Plan::new(Shape::Select(longer.clone(), pairs));
            }
            let streams = plans.iter().map(|plan| evaluator.stream(plan, budget));
            let streams = streams.collect::<Result<_>>()?;
            let cell = evaluator.add_cells(&[[0, 0]], budget)?;
            evaluator.readers.push(Reader {
                query,
                streams,
                cell,
            });
        }
        Ok(evaluator)
    }

    /// Appends `N` cells to the state, with one start for each choice of their first values.
    /// Returns the index of the first new cell.
    fn add_cells<const N: usize>(
        &mut self,
        choices: &[[i64; N]],
        budget: &mut Budget,
    ) -> Result<usize> {
        let first = self.starts[0].len();
        let bytes = (self.starts.len() * choices.len()) as f64 * (8 * (first + N) + 48) as f64;
        check_bytes(bytes)?;
        budget.spend(bytes)?;
        let extended = |start: &Vec<i64>| -> Vec<Vec<i64>> {
            choices
                .iter()
                .map(|choice| [start, &choice[..]].concat())
                .collect()
        };
        self.starts = self.starts.iter().flat_map(extended).collect();
        Ok(first)
    }

    fn stream(&mut self, plan: &Plan<W>, budget: &mut Budget) -> Result<Stream> {
        budget.spend(50.0 + self.generators.len() as f64)?;
        in_range(plan.size.into())?;
        Ok(match &*plan.shape {
            Shape::Dice(generator) => {
                let known = self
                    .generators
                    .iter()
                    .position(|other| Rc::ptr_eq(other, generator));
                Stream::Generator(known.unwrap_or_else(|| {
                    self.generators.push(generator.clone());
                    self.generators.len() - 1
                }))
            }
            Shape::Union(plans) => {
                let parts = plans.iter().map(|plan| self.stream(plan, budget));
                Stream::Union(parts.collect::<Result<_>>()?)
            }
            Shape::Cancel([kept, removed]) => Stream::Cancel(Box::new([
                self.stream(kept, budget)?,
                self.stream(removed, budget)?,
            ])),
            Shape::Select(inner, selectors) => {
                let stream = Box::new(self.stream(inner, budget)?);
                Stream::Window(stream, self.add_window(inner, selectors, budget)?)
            }
        })
    }

    /// To keep the lowest 2 while walking downward, one must skip size − 2 dice, so the size must be
    /// known. After `cancel` it varies. The evaluator then starts once for each size as a guess, and
    /// drops the paths on which the guess proves wrong, which for any roll is all but one.
    fn add_window(
        &mut self,
        inner: &Plan<W>,
        selectors: &[(Selector, u64)],
        budget: &mut Budget,
    ) -> Result<usize> {
        let is_downward = self.is_downward;
        let window = |size: u64, to_come: i64| {
            let ranks = kept_ranks(size, selectors);
            let skip = if is_downward {
                ranks.start
            } else {
                size - ranks.end
            };
            [skip as i64, (ranks.end - ranks.start) as i64, to_come]
        };
        let is_from_far_end =
            |(selector, _): &(Selector, u64)| selector.counts_from_top() != is_downward;
        if !(inner.size_varies && selectors.iter().any(is_from_far_end)) {
            return self.add_cells(&[window(inner.size, UNCHECKED)], budget);
        }
        budget.table(inner.size as f64 * selectors.len() as f64, 0.0)?;
        let guesses: Vec<_> = (0..=inner.size)
            .map(|size| window(size, size as i64))
            .collect();
        let first = self.add_cells(&guesses, budget)?;
        self.checks.push(first + 2);
        Ok(first)
    }

    /// For each generator, how many more of its dice can matter.
    pub(super) fn needs(&self, cells: &[i64], needs: &mut [i64]) {
        needs.fill(0);
        let streams = self.readers.iter().flat_map(|reader| &reader.streams);
        streams.for_each(|stream| stream.demand(ALL, cells, needs));
    }

    /// Moves on by one value, which `shown` dice of each generator show. False if a guess has failed.
    pub(super) fn step(
        &self,
        stop: &Stop,
        shown: &[i64],
        cells: &mut [i64],
        rolls: &mut RollTable,
    ) -> Result<bool> {
        for reader in &self.readers {
            let mut counts = [0; 2];
            for (count, stream) in counts.iter_mut().zip(&reader.streams) {
                match stream.flow(shown, cells) {
                    Some(flowed) => *count = flowed,
                    None => return Ok(false),
                }
            }
            let (answer, memory) = cells[reader.cell..].split_at_mut(1);
            let (answer, memory) = (&mut answer[0], &mut memory[0]);
            match reader.query {
                Query::Measure(measure, _) => {
                    let mut reading = Reading {
                        answer: (*answer).into(),
                        memory: *memory,
                    };
                    let shown = Shown {
                        value: stop.values[0],
                        count: counts[0],
                        opposed: counts[1],
                        is_adjacent: stop.is_adjacent,
                    };
                    measure.read(&mut reading, shown);
                    (*answer, *memory) = (in_range(reading.answer)?, reading.memory);
                }
                Query::Roll(_) if counts[0] == 0 => {}
                Query::Roll(_) => *answer = rolls.extend(*answer, stop.values[0], counts[0]),
            }
        }
        Ok(true)
    }

    /// The cell of query number `index`.
    pub(super) fn answer_cell(&self, index: usize) -> usize {
        self.readers[index].cell
    }

    /// The answers once no die is left, unless a guessed size was too large.
    pub(super) fn answers<'b>(
        &'b self,
        cells: &'b [i64],
    ) -> Option<impl Iterator<Item = i64> + 'b> {
        let is_borne_out = self.checks.iter().all(|&cell| cells[cell] == 0);
        is_borne_out.then(|| self.readers.iter().map(|reader| cells[reader.cell]))
    }
}

/// `wins` and `ties` need the highest dice first. Otherwise the walk starts from the end that is
/// nearer the kept dice, so that it can stop sooner: downward for `kh3`, upward for `kl3`.
fn goes_downward<W>(queries: &[Query<W>]) -> bool {
    fn saving<W>(plan: &Plan<W>) -> f64 {
        match &*plan.shape {
            Shape::Dice(_) => 0.0,
            Shape::Union(plans) => plans.iter().map(saving).sum(),
            Shape::Cancel(plans) => plans.iter().map(saving).sum(),
            Shape::Select(inner, selectors) => {
                let ranks = kept_ranks(inner.size, selectors);
                saving(inner) + (inner.size - ranks.end) as f64 - ranks.start as f64
            }
        }
    }
    let plans = queries.iter().flat_map(Query::plans);
    queries.iter().any(|query| query.plans().len() == 2) || plans.map(saving).sum::<f64>() >= 0.0
}
