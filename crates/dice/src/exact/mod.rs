//! From a tree to its distribution, in exact counts or in floats.
//!
//! Every dice term is a fresh roll, so the parts of an expression are independent once the names in
//! it are known. The engine therefore goes through the values of each named number, and combines
//! the distributions of the parts. A named pool has too many rolls for that; see [`shared`].
//! For functions see [`calls`], and for choices [`game`]. A [`Counter`] is the way in.

mod calls;
mod counter;
mod cut;
mod dice;
mod game;
mod markov;
mod members;
mod numbers;
mod player;
pub(crate) mod policy;
mod pools;
mod rows;
mod shared;
mod states;
mod tallies;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use counter::{Counter, Found, Task};
pub use cut::CutShort;
pub(crate) use player::{Move, Player};

use crate::ast::Cutoffs;
use crate::ast::NodeId;
use crate::ast::value::{Interner, Symbols, Tallies};
use crate::dist::Precision;
use crate::dist::budget::Budget;
use crate::dist::{Cases, Chance, Dist, Mixture, Weight};
use crate::error::{Cause, Error, Result};
use crate::lower::{Kind, Number, Pool, Simplified, Tally, Tree};
use crate::pool::{Members, Plan};
use calls::Asker;
use markov::Tail;

/// The budget's units for working out one node's distribution, and for a visit that makes none.
const NODE_COST: f64 = 200.0;
const VISIT_COST: f64 = 10.0;
/// A limit on nested calls of [`Engine::number`], to spare the stack. The tree's height does not
/// bound them: each round of questions about a named pool starts again from the same node.
const MAX_RECURSION: usize = 700;

type RcDist<W> = Rc<Dist<W>>;

#[derive(Clone)]
enum Binding<W> {
    Unbound,
    Number(i64),
    Pool(Plan<W>),
}

impl<W: Weight> Binding<W> {
    /// Its value as a pool, if it is in no doubt.
    fn members(&self) -> Option<Members> {
        match self {
            Self::Unbound => None,
            Self::Number(value) => Some(vec![(*value, 1)]),
            Self::Pool(plan) => plan.members(),
        }
    }
}

/// What is assumed while one case of one body is worked out.
struct Case<W> {
    bindings: Vec<Binding<W>>,
    /// How many names are bound.
    bound: usize,
    /// For each node that asks about a named pool, the answer that this case assumes.
    answers: Vec<Option<i64>>,
    /// Those questions with their answers, on which later questions are conditioned.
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

struct Engine<'a, W: Weight> {
    program: &'a Simplified,
    tree: &'a Tree,
    /// The value of each sweep.
    swept: &'a [i64],
    cutoffs: Cutoffs,
    budget: Budget<'a>,
    precision: Precision,
    /// What the rows of a sweep share.
    rows: Option<(&'a rows::Sharing, &'a mut rows::Store<W>)>,
    case: Case<W>,
    /// Results by node and by the values of the names that it uses.
    memo: FxHashMap<(NodeId, Vec<i64>), RcDist<W>>,
    calls: calls::Calls<W>,
    tallies: Tallies,
    /// A pool that a call returns travels as its number here.
    returned_pools: Interner<Members>,
    risks: cut::Risks,
    /// Visits to nodes that have not been charged to the budget yet.
    visits: Cell<u32>,
    recursion: usize,
}

/// What counting found.
struct Count<W> {
    /// It is empty if `given` never holds.
    dist: Dist<W>,
    meaning: Meaning,
    /// The chance that `given` holds.
    kept: f64,
    cut_short: Option<CutShort>,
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

impl<'a, W: Weight> Engine<'a, W> {
    fn new(program: &'a Simplified, task: &Task<'a>, budget: Budget<'a>) -> Self {
        Self {
            program,
            tree: &program.tree,
            swept: task.swept,
            cutoffs: task.cutoffs,
            budget,
            precision: task.precision,
            rows: None,
            case: Case::new(&program.tree),
            memo: FxHashMap::default(),
            calls: calls::Calls::new(program),
            tallies: program.tree.tallies.clone(),
            returned_pools: Interner::default(),
            risks: cut::Risks::default(),
            visits: Cell::new(0),
            recursion: 0,
        }
    }

    fn count_root(&mut self) -> Result<Count<W>> {
        let (tree, root) = (self.tree, self.tree.root);
        let odds = self.number(root)?;
        let kept = tree.given().map_or(1.0, |_| odds.mass().share(&odds.total));
        self.memo.clear();
        let mut dist = Dist::weighted(Rc::unwrap_or_clone(odds).ways);
        let (mut meaning, mut later_risk) = (Meaning::Numbers, 0.0);
        if tree.root_takes_steps && !dist.ways.is_empty() {
            let followed = self.follow(&self.calls.spelled_steps(&dist), Asker::Root);
            let followed = followed.map_err(|error| error.at(&tree[root].span))?;
            (dist, later_risk) = (followed.odds, followed.risk);
            meaning = followed.tail.map_or(Meaning::Numbers, Meaning::Endless);
        }
        if tree.is_tally {
            meaning = numbered_in_order(&mut dist, &self.tallies);
        }
        Ok(Count {
            dist,
            meaning,
            kept,
            cut_short: self.risks.cut_short(self.program, kept, later_risk),
        })
    }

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
                Cause::TooLarge,
                "the expression nests too deeply to be counted",
            ));
        }
        self.pay_for_visits(NODE_COST)?;
        if let Some(value) = self.known(node)? {
            return Ok(Dist::certain(value).into());
        }
        if self.is_open(node) && !self.has_one_open_part(node) {
            return self.settle(node);
        }
        let compute = |engine: &mut Self| match engine.is_shared(node) {
            true => engine.shared_between_rows(node),
            false => engine.compute(node),
        };
        let Some(key) = self.memo_key(node) else {
            return compute(self);
        };
        if let Some(odds) = self.memo.get(&key) {
            return Ok(odds.clone());
        }
        let odds = compute(self)?;
        self.budget.table(4.0, 64.0 * key.1.len() as f64)?;
        self.memo.insert(key, odds.clone());
        Ok(odds)
    }

    /// A node can come up again with the same inputs only if it leaves some bound name unused.
    fn memo_key(&self, node: NodeId) -> Option<(NodeId, Vec<i64>)> {
        let free = &self.program.free[node];
        // A memo hit would skip the calls, and a policy needs them to know which states are reached.
        let must_call = self.calls.operands.is_some() && self.program.has_call[node];
        if free.len() >= self.case.bound || must_call {
            return None;
        }
        let values = free.iter().map(|&slot| match self.case.bindings[slot] {
            Binding::Number(value) => Some(value),
            Binding::Unbound | Binding::Pool(_) => None,
        });
        Some((node, values.collect::<Option<_>>()?))
    }

    /// Pays for the visits so far, and `units` more.
    fn pay_for_visits(&mut self, units: f64) -> Result<()> {
        let visits = f64::from(self.visits.take());
        self.budget.spend(units + VISIT_COST * visits)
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
            Kind::Number(Number::Swept(sweep)) => Some(self.swept[*sweep]),
            Kind::Pool(Pool::Name(slot)) => match self.case.bindings[*slot] {
                Binding::Number(value) => Some(value),
                Binding::Unbound | Binding::Pool(_) => None,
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
            Kind::Number(Number::Measure(..) | Number::Given { .. } | Number::Call(..))
            | Kind::Let { .. }
            | Kind::Tally(_)
            | Kind::Pool(_)
            | Kind::Step(_) => None,
        })
    }

    /// The mixture of the distributions that `then` gives for the cases, each weighted by its chance.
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

    /// The Cartesian product: each list with each of `choices` appended, and their chances multiplied.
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
