//! From the tree as it was written to a [`Tree`] for each result, which the back ends can run.
//!
//! Lowering checks what the grammar cannot, and makes explicit what the text leaves to be
//! understood:
//!
//! - where a pool becomes its total ([`flow`]), and which arithmetic is on tallies ([`types`]);
//! - a copy of each function for each kind of argument that it is given ([`calls`]);
//! - last calls, which become jumps ([`steps`]);
//! - what a player knows at each choice ([`choices`]);
//! - `size`, `case` and `let hand, rest`, in terms of simpler nodes ([`sugar`]).
//!
//! [`Simplified`] then reshapes such a tree for counting. The roller does without that, since it
//! shows dice in the order that they are written.

mod calls;
mod choices;
mod facts;
mod flow;
mod kind;
mod let_floating;
mod let_sinking;
mod pools;
mod projection;
mod simplify;
mod steps;
mod sugar;
mod tree;
mod types;

use heptad_common::text::{grouped, quoted};
use rustc_hash::FxHashMap;

pub(crate) use kind::{Kind, Number, Pool, Step, Table, Tally};
pub(crate) use simplify::Simplified;
pub(crate) use tree::{Function, Node, Parameter, Tree};
pub(crate) use types::not_a_number;

use crate::ast::measure::Measure;
use crate::ast::{self, FunctionId, NodeId, Script, Slot};
use crate::error::{Cause, Error, Result, Span};
use calls::{Origin, Signature};
use facts::Facts;
use flow::Flow;
use types::{Type, Typed, Value};

/// The nodes that may be made for one program, over all passes.
const MAX_NODES: usize = 3_000_000;

/// What the place of a node asks of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Wanted {
    Total,
    Dice,
}

/// A tree for each of the script's results.
pub(crate) fn lower(script: &Script) -> Result<Vec<Tree>> {
    let facts = Facts::of(&script.tree)?;
    let flow = Flow::of(&script.tree);
    let (mut returns, mut work, mut trees) = (FxHashMap::default(), 0, Vec::new());
    // What a function returns is at first taken to be 0, which fits any use. A pass that finds
    // otherwise is made again.
    while let Some(result) = script.results.get(trees.len()) {
        let mut lowerer = Lowerer {
            script,
            facts: &facts,
            flow: &flow,
            tree: Tree {
                tallies: script.tree.tallies.clone(),
                ..Tree::default()
            },
            scope: FxHashMap::default(),
            copies: FxHashMap::default(),
            origins: Vec::new(),
            caller: None,
            returns: &mut returns,
            work: &mut work,
            height: 0,
        };
        if lowerer.pass(result.root)? {
            trees.push(lowerer.tree);
        }
    }
    Ok(trees)
}

struct Lowerer<'a> {
    script: &'a Script,
    facts: &'a Facts,
    flow: &'a Flow,
    tree: Tree,
    /// For each slot of the script that has a value, its slot in the new tree.
    scope: FxHashMap<Slot, (Slot, Type)>,
    /// The function of the new tree for each signature that has been called.
    copies: FxHashMap<Signature, FunctionId>,
    /// What each function of the new tree was made from.
    origins: Vec<Origin>,
    /// The written function whose copy is being made, unless the result itself is.
    caller: Option<FunctionId>,
    returns: &'a mut FxHashMap<Signature, Type>,
    /// The nodes made so far, against [`MAX_NODES`].
    work: &'a mut usize,
    /// The nodes above the one being lowered.
    height: usize,
}

impl Lowerer<'_> {
    /// Lowers a result and all that it calls. False if a function's type was guessed wrongly.
    fn pass(&mut self, root: NodeId) -> Result<bool> {
        *self.work += self.tree.tallies.bytes() as usize / 100;
        let result = self.total(root)?;
        self.tree.is_tally = result.value() == Value::Tally;
        self.tree.is_question = self.facts.is_question(&self.script.tree, root);
        self.tree.root_takes_steps = self.has_last_call(result.node);
        self.tree.root = match self.tree.root_takes_steps {
            true => self.stepwise(result.node, Wanted::Total),
            false => result.node,
        };
        self.lower_copies()
    }

    /// The node as a number or a tally.
    fn total(&mut self, node: NodeId) -> Result<Typed> {
        let (written, lowered) = (&self.script.tree[node], self.lower(node, Wanted::Total)?);
        // What is in brackets has been summed already.
        if !written.kind.is_pool() || matches!(written.kind, ast::Kind::Brackets(_)) {
            return Ok(lowered);
        }
        let sum = self.tree.sum(lowered.node, written.span.clone());
        Ok(Typed::new(sum, lowered.value()))
    }

    /// The node as an operand whose members are looked at.
    fn pool(&mut self, node: NodeId) -> Result<Typed> {
        self.lower(node, Wanted::Dice)
    }

    /// A node whose value its parent passes on.
    fn passed_on(&mut self, node: NodeId, wanted: Wanted) -> Result<Typed> {
        match wanted {
            Wanted::Total => self.total(node),
            Wanted::Dice => self.pool(node),
        }
    }

    /// The value of a name. If it is written as a pool it stays one, whatever the uses of the name.
    fn named(&mut self, slot: Slot, value: NodeId) -> Result<Typed> {
        match self.flow.name_needs_dice(slot) {
            true => self.pool(value),
            false => self.lower(value, Wanted::Total),
        }
    }

    /// A node that makes a pool is left as one. A node that passes a value on gives what is wanted.
    fn lower(&mut self, node: NodeId, wanted: Wanted) -> Result<Typed> {
        let wanted = match self.flow.holds_pool(node) {
            true => wanted,
            false => Wanted::Total,
        };
        self.spend(1, &self.script.tree[node].span)?;
        self.height += 1;
        let lowered = self.by_kind(node, wanted);
        self.height -= 1;
        lowered
    }

    fn spend(&mut self, nodes: usize, span: &Span) -> Result<()> {
        *self.work += nodes;
        if *self.work <= MAX_NODES {
            return Ok(());
        }
        let message = format!(
            "with its functions written out, the program passes {} parts, the limit",
            grouped(MAX_NODES)
        );
        Err(Error::new(Cause::TooLarge, message).at(span))
    }

    /// Each arm is one call, which keeps this frame small: it is on the stack once for each level.
    fn by_kind(&mut self, node: NodeId, wanted: Wanted) -> Result<Typed> {
        use ast::Kind as Written;
        let (written, script) = (&self.script.tree[node], self.script);
        let span = &written.span;
        match &written.kind {
            Written::Constant(value) => Ok(self.constant(*value, span)),
            Written::Symbol(tally) => Ok(self.add(Number::Constant(*tally), Value::Tally, span)),
            Written::Name(slot) => self.name(*slot, span),
            Written::Unary(operator, operand) => self.unary(*operator, *operand, span),
            Written::Chain(first, rest) => self.chain(*first, rest, span),
            Written::Field(tally, symbol) => self.field(*tally, *symbol, span),
            Written::Measure(measure, pools) if *measure == Measure::SUM => {
                self.respanned(pools[0], Wanted::Total, span)
            }
            Written::Brackets(inner) => self.respanned(*inner, wanted, span),
            Written::Measure(measure, pools) => self.measure(measure, pools, span),
            Written::Size(pool) => self.size(*pool, span),
            Written::Given { condition, body } => self.given(*condition, *body, span),
            Written::If {
                condition,
                then,
                otherwise,
            } => self.condition([*condition, *then, *otherwise], wanted, span),
            Written::Case { value, arms } => self.case(*value, arms, wanted, span),
            Written::Let { slot, value, body } => self.binding(*slot, *value, *body, wanted, span),
            Written::Deal {
                hand,
                rest,
                count,
                pool,
                draw,
                body,
            } => self.deal([*hand, *rest], [*count, *pool, *body], wanted, [draw, span]),
            Written::Call(function, arguments) => self.call(*function, arguments, wanted, span),
            Written::Choice(aim, options) => self.choice(node, *aim, options),
            Written::Dice(dice) => self.dice(dice, &script.tree[node]),
            Written::Deck(cards) => Ok(self.deck(cards, &script.tree[node])),
            Written::Repeat { count, body } => self.repeat(*count, *body, span),
            Written::Union(parts) => self.union(parts, span),
            Written::Select(pool, selectors) => self.select(*pool, selectors, span),
            Written::Cancel(kept, removed) => self.cancel(*kept, *removed, span),
            Written::Draw { count, pool } => self.draw(*count, *pool, span),
            Written::Range(lowest, highest) => self.range(*lowest, *highest, span),
            Written::Each(each) => self.each(each, span),
        }
    }

    fn add(&mut self, kind: impl Into<Kind>, found: impl Into<Type>, span: &Span) -> Typed {
        let added = Typed::new(self.tree.add(kind, span.clone()), found);
        self.tree.nodes[added.node].is_tally = added.value() == Value::Tally;
        added
    }

    fn constant(&mut self, value: i64, span: &Span) -> Typed {
        let found = match value {
            0 => Value::Zero,
            _ => Value::Number,
        };
        self.add(Number::Constant(value), found, span)
    }

    /// What is inside brackets or a sum. A total takes their span, so that a hint mends the whole.
    fn respanned(&mut self, inner: NodeId, wanted: Wanted, span: &Span) -> Result<Typed> {
        let lowered = self.passed_on(inner, wanted)?;
        if wanted == Wanted::Total {
            self.tree.nodes[lowered.node].span = span.clone();
        }
        Ok(lowered)
    }

    /// Gives a slot of the script a new slot, for the nodes that are lowered next.
    fn bind(&mut self, slot: Slot, given: Type) -> Slot {
        let new_slot = self.tree.new_slot(self.script.tree.names[slot].clone());
        self.scope.insert(slot, (new_slot, given));
        new_slot
    }

    fn name(&mut self, slot: Slot, span: &Span) -> Result<Typed> {
        if let Some((slot, found)) = self.scope.get(&slot).cloned() {
            return Ok(self.add(Pool::Name(slot), found, span));
        }
        let mut sweeps = self.script.sweeps.iter();
        if let Some(sweep) = sweeps.position(|sweep| sweep.slot == slot) {
            return Ok(self.add(Number::Swept(sweep), Value::Number, span));
        }
        let name = &self.script.tree.names[slot];
        let message = format!(
            "{} has no value here, since the file gives only its functions",
            quoted(name)
        );
        Err(Error::invalid(message).at(span).example(
            format!("for {name} in 1..3; {name}"),
            "to sweep it, start the expression like this",
        ))
    }

    fn binding(
        &mut self,
        slot: Slot,
        value: NodeId,
        body: NodeId,
        wanted: Wanted,
        span: &Span,
    ) -> Result<Typed> {
        let value = self.named(slot, value)?;
        let slot = self.bind(slot, value.found);
        let body = self.passed_on(body, wanted)?;
        Ok(self.with_name(slot, value.node, body, span))
    }

    /// `let slot = value; body`, of nodes that are lowered already.
    fn with_name(&mut self, slot: Slot, value: NodeId, body: Typed, span: &Span) -> Typed {
        let Typed { node: body, found } = body;
        self.add(Kind::Let { slot, value, body }, found, span)
    }

    fn given(&mut self, condition: NodeId, body: NodeId, span: &Span) -> Result<Typed> {
        let condition = self.total(condition)?.node;
        let Typed { node: body, found } = self.total(body)?;
        Ok(self.add(Number::Given { condition, body }, found, span))
    }

    fn condition(
        &mut self,
        [condition, then, otherwise]: [NodeId; 3],
        wanted: Wanted,
        span: &Span,
    ) -> Result<Typed> {
        let condition = self.total(condition)?.node;
        let branches = [
            self.passed_on(then, wanted)?,
            self.passed_on(otherwise, wanted)?,
        ];
        self.branching(condition, &branches, span)
    }

    /// An `if`, of nodes that are lowered already.
    fn branching(
        &mut self,
        condition: NodeId,
        branches: &[Typed; 2],
        span: &Span,
    ) -> Result<Typed> {
        let kind = Kind::If {
            condition,
            then: branches[0].node,
            otherwise: branches[1].node,
        };
        Ok(self.add(kind, self.either(branches)?, span))
    }
}
