//! From a tree to its distribution, in exact counts or in floats.
//!
//! Every dice term is a fresh roll, so the parts of an expression are independent once the names in
//! it are known. The engine therefore goes through the values of each named number, and combines
//! the distributions of the parts. A named pool has too many rolls for that; see [`shared`].
//! For functions, see [`calls`].

mod calls;
mod cut;
mod dice;
mod markov;
mod members;
mod numbers;
mod pools;
pub(crate) mod precision;
mod shared;
mod tallies;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

pub use cut::CutShort;

use crate::ast::Cutoffs;
use crate::ast::NodeId;
use crate::ast::value::{Interner, Symbols, Tallies};
use crate::dist::budget::Budget;
use crate::dist::{Cases, Chance, Dist, Mixture, Weight};
use crate::error::{Error, ErrorKind, Result};
use crate::lower::{Kind, Number, Pool, Simplified, Tally, Tree};
use crate::pool::{Members, Plan};
use markov::Tail;

/// The budget's units for working out one node, and for merely looking at one.
const NODE_COST: f64 = 200.0;
const VISIT_COST: f64 = 10.0;
/// Rounds of questions about named pools can nest deeper than the tree does.
const MAX_RECURSION: usize = 700;

type RcDist<W> = Rc<Dist<W>>;

#[derive(Clone)]
enum Binding<W> {
    Unbound,
    Number(i64),
    Pool(Plan<W>),
}

/// What is assumed while one case of one body is worked out.
struct Case<W> {
    bindings: Vec<Binding<W>>,
    /// How many names are bound.
    bound: usize,
    /// For each node that asks about a named pool, its answer.
    answers: Vec<Option<i64>>,
    /// What those answers say of the named pools.
    facts: Vec<shared::Fact<W>>,
}

impl<W: Weight> Case<W> {
    fn new(tree: &Tree) -> Self {
        Self {
            bindings: vec![Binding::Unbound; tree.names.len()],
            bound: 0,
            answers: vec![None; tree.nodes.len()],
            facts: Vec::new(),
        }
    }
}

struct Engine<'a, W> {
    program: &'a Simplified,
    tree: &'a Tree,
    cutoffs: Cutoffs,
    budget: Budget<'a>,
    case: Case<W>,
    /// Results by node and by the values of the names that it uses.
    memo: FxHashMap<(NodeId, Vec<i64>), RcDist<W>>,
    calls: calls::States<W>,
    tallies: Tallies,
    /// A pool that a call returns travels as its number here.
    returned_pools: Interner<Members>,
    risks: cut::Risks,
    /// Nodes looked at and not yet paid for.
    visits: Cell<u32>,
    recursion: usize,
}

/// What counting found.
pub(crate) struct Count<W> {
    pub(crate) dist: Dist<W>,
    pub(crate) meaning: Meaning,
    /// The chance that `given` holds.
    pub(crate) kept: f64,
    pub(crate) cut_short: Option<CutShort>,
}

/// What the values of a result's distribution stand for.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Meaning {
    Numbers,
    Endless(Tail),
    /// Each value is a place in `tallies`. `symbols` are those that any of them holds.
    Tallies {
        tallies: Vec<Symbols>,
        symbols: Vec<Arc<str>>,
    },
}

/// The distribution is empty if `given` never holds.
pub(crate) fn count<W: Weight>(tree: &Tree, cutoffs: Cutoffs, budget: Budget) -> Result<Count<W>> {
    let program = Simplified::new(tree);
    let mut engine = Engine::<W> {
        program: &program,
        tree: &program.tree,
        cutoffs,
        budget,
        case: Case::new(&program.tree),
        memo: FxHashMap::default(),
        calls: calls::States::default(),
        tallies: program.tree.tallies.clone(),
        returned_pools: Interner::default(),
        risks: cut::Risks::new(&program),
        visits: Cell::new(0),
        recursion: 0,
    };
    let odds = engine.number(program.tree.root)?;
    let kept = if tree.given().is_some() {
        odds.mass().share(&odds.total)
    } else {
        1.0
    };
    engine.memo.clear();
    let (mut dist, mut tail, mut risk_in_calls) =
        (Dist::weighted(Rc::unwrap_or_clone(odds).ways), None, 0.0);
    if tree.root_takes_steps && !dist.ways.is_empty() {
        (dist, tail, risk_in_calls) = engine
            .follow(&dist)
            .map_err(|error| error.at(&tree[tree.root].span))?;
    }
    let meaning = if tree.is_tally {
        numbered_in_order(&mut dist, &engine.tallies)
    } else {
        tail.map_or(Meaning::Numbers, Meaning::Endless)
    };
    Ok(Count {
        dist,
        meaning,
        kept,
        cut_short: engine.risks.cut_short(&program, kept, risk_in_calls),
    })
}

/// The exact counts, of which some case must be left.
pub(crate) fn exactly(tree: &Tree, cutoffs: Cutoffs, budget: Budget) -> Result<Count<BigUint>> {
    let count = count(tree, cutoffs, budget)?;
    if count.dist.ways.is_empty() {
        return Err(no_case_left(
            tree,
            "this condition never holds, so no case is left",
        ));
    }
    Ok(count)
}

/// The error for a `given` that keeps nothing.
pub(crate) fn no_case_left(tree: &Tree, message: &str) -> Error {
    Error::invalid(message)
        .at(&tree[tree.given().unwrap_or(tree.root)].span)
        .example("let r = 2d6; r given r >= 7", "for example")
}

/// Numbers the tallies of a distribution afresh, from 0, in the order in which they are listed.
fn numbered_in_order<W>(dist: &mut Dist<W>, table: &Tallies) -> Meaning {
    table.sort(&mut dist.ways, |(tally, _)| *tally);
    let symbols = table.symbols_in(dist.ways.iter().map(|(tally, _)| *tally));
    let tallies = (0..)
        .zip(&mut dist.ways)
        .map(|(place, (tally, _))| table.spelled(std::mem::replace(tally, place)));
    Meaning::Tallies {
        tallies: tallies.collect(),
        symbols,
    }
}

impl<W: Weight> Engine<'_, W> {
    /// The distribution of a number, in the case being worked on.
    fn number(&mut self, node: NodeId) -> Result<RcDist<W>> {
        self.recursion += 1;
        let odds = self.recall_or_compute(node);
        self.recursion -= 1;
        odds.map_err(|error| error.at(&self.tree[node].span))
    }

    fn recall_or_compute(&mut self, node: NodeId) -> Result<RcDist<W>> {
        if self.recursion > MAX_RECURSION {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the expression nests too deeply to be counted",
            ));
        }
        self.budget
            .spend(NODE_COST + VISIT_COST * f64::from(self.visits.take()))?;
        if let Some(value) = self.known(node)? {
            return Ok(Dist::certain(value).into());
        }
        if self.is_open(node) && !self.has_one_open_part(node) {
            return self.settle(node);
        }
        let Some(key) = self.memo_key(node) else {
            return self.compute(node);
        };
        if let Some(odds) = self.memo.get(&key) {
            return Ok(odds.clone());
        }
        let odds = self.compute(node)?;
        self.budget.table(4.0, 64.0 * key.1.len() as f64)?;
        self.memo.insert(key, odds.clone());
        Ok(odds)
    }

    /// A node can come up again with the same inputs only if it leaves some bound name unused.
    fn memo_key(&self, node: NodeId) -> Option<(NodeId, Vec<i64>)> {
        let free = &self.program.free[node];
        if free.len() >= self.case.bound {
            return None;
        }
        let values = free.iter().map(|&slot| match self.case.bindings[slot] {
            Binding::Number(value) => Some(value),
            _ => None,
        });
        Some((node, values.collect::<Option<_>>()?))
    }

    fn visit(&self) {
        self.visits.set(self.visits.get().saturating_add(1));
    }

    /// The value, if plain arithmetic on known numbers gives it.
    fn known(&self, node: NodeId) -> Result<Option<i64>> {
        self.visit();
        if let Some(answer) = self.case.answers[node] {
            return Ok(Some(answer));
        }
        Ok(match &self.tree[self.tree.unsummed(node)].kind {
            Kind::Number(Number::Constant(value)) => Some(*value),
            Kind::Pool(Pool::Name(slot)) => match self.case.bindings[*slot] {
                Binding::Number(value) => Some(value),
                _ => None,
            },
            Kind::Number(Number::Unary(operator, operand)) => {
                self.known(*operand)?.map(|value| operator.apply(value))
            }
            Kind::If {
                condition,
                then,
                otherwise,
            } => match self.known(*condition)? {
                Some(truth) => self.known(*if truth != 0 { then } else { otherwise })?,
                None => None,
            },
            Kind::Number(Number::Chain(first, rest)) => {
                let mut value = self.known(*first)?;
                for &(operator, next) in rest {
                    let Some(left) = value else { break };
                    value = match operator.settled_by(left) {
                        Some(settled) => Some(settled),
                        None => self
                            .known(next)?
                            .map(|right| operator.apply(left, right, &self.tree[next].span))
                            .transpose()?,
                    };
                }
                value
            }
            Kind::Number(Number::Field(tally, symbol)) => self
                .known(*tally)?
                .map(|tally| self.tallies.count(tally, *symbol)),
            Kind::Tally(Tally::Sum(pools)) if pools.len() == 1 => self.known(pools[0])?,
            Kind::Number(Number::Lookup(operand, table)) => self
                .known(*operand)?
                .map(|value| self.tree.look_up(table, *operand, value, &self.tallies))
                .transpose()?,
            Kind::Number(
                Number::Swept(_) | Number::Measure(..) | Number::Given { .. } | Number::Call(..),
            )
            | Kind::Let { .. }
            | Kind::Tally(_)
            | Kind::Pool(_)
            | Kind::Step(_) => None,
        })
    }

    /// The distribution that `then` gives, over all the cases.
    fn mix<Case>(
        &mut self,
        cases: impl IntoIterator<Item = (Chance<W>, Case), IntoIter: ExactSizeIterator>,
        mut then: impl FnMut(&mut Self, Case) -> Result<RcDist<W>>,
    ) -> Result<RcDist<W>> {
        let cases = cases.into_iter();
        let is_lone = cases.len() == 1;
        let mut mixture = Mixture::new();
        for (chance, case) in cases {
            let odds = then(self, case)?;
            if is_lone {
                return Ok(odds);
            }
            mixture.add(&chance, &odds, &mut self.budget)?;
        }
        Ok(mixture.finish().into())
    }

    /// Every combination of the values of independent numbers.
    fn joint(&mut self, nodes: &[NodeId]) -> Result<Cases<W, Vec<i64>>> {
        let mut combinations = vec![(Chance::certain(), Vec::new())];
        for &node in nodes {
            let odds = self.number(node)?;
            combinations = self.extend(combinations, &odds.cases().collect::<Vec<_>>())?;
        }
        Ok(combinations)
    }

    /// Each list followed by each of some independent choices.
    fn extend<T: Clone>(
        &mut self,
        mut lists: Cases<W, Vec<T>>,
        choices: &[(Chance<W>, T)],
    ) -> Result<Cases<W, Vec<T>>> {
        if let [(_, only)] = choices {
            self.budget.table(lists.len() as f64, 0.0)?;
            lists
                .iter_mut()
                .for_each(|(_, list)| list.push(only.clone()));
            return Ok(lists);
        }
        let (size, bits) = (
            (lists.len() * choices.len()) as f64,
            lists[0].0.bits() + choices[0].0.bits(),
        );
        self.budget
            .table(size * (3 + lists[0].1.len()) as f64, bits)?;
        self.budget
            .products(2.0 * size, lists[0].0.bits(), choices[0].0.bits())?;
        let pairs = lists
            .iter()
            .flat_map(|list| choices.iter().map(move |choice| (list, choice)));
        let joined = pairs.map(|((chance, list), (next_chance, next))| {
            (
                chance * next_chance,
                [list, std::slice::from_ref(next)].concat(),
            )
        });
        Ok(joined.collect())
    }
}
