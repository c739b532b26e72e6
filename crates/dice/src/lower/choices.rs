//! Makes each `best` and `worst` a function of what the player knows (lambda lifting).
//!
//! `let r = d6; best(r, d6)` becomes `def best(r) = choice(r, d6); let r = d6; best(r)`. The
//! parameters are the names that the options use; any other name cannot change an option's mean.
//! Arguments are rolled before a call and the body's own dice after it, so the player sees exactly
//! the named values, however the optimiser moves the `let`s. A decision is then one state of a
//! call, and a policy maps states to options.

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::{Origin, parameter};
use super::steps::Last;
use super::types::{Typed, Value};
use super::{Function, Lowerer, Number, Parameter, Pool, Step, Wanted};
use crate::ast::{self, Aim, Each, NodeId, Options, Slot};
use crate::error::{Error, Result, Span};

/// The values that a choice is given, and its names for them.
#[derive(Default)]
struct Known {
    arguments: Vec<NodeId>,
    parameters: Vec<Parameter>,
}

impl Lowerer<'_> {
    pub(super) fn choice(&mut self, node: NodeId, aim: Aim, options: &Options) -> Result<Typed> {
        let span = &self.script.tree[node].span;
        if self.flow.is_taken_for_dice(&self.script.tree, node) {
            return Err(gives_total(span));
        }
        // A pool or a size that is rolled decides which options there are, so the player sees it.
        let mut rolled = FxHashMap::default();
        if let Options::Each(each) = options {
            let has_dice = |node: &NodeId| self.facts.has_dice(&self.script.tree, *node);
            if let Some(filter) = each.filter.filter(has_dice) {
                return Err(rolled_filter(&self.script.tree[filter].span));
            }
            let size = each.size().filter(has_dice);
            if has_dice(&each.pool) {
                rolled.insert(each.pool, self.pool(each.pool)?);
            }
            if let Some(size) = size {
                rolled.insert(size, self.total(size)?);
            }
        }
        let mut inside = self.script.tree[node].kind.children();
        inside.retain(|child| !rolled.contains_key(child));

        let (mut known, mut outer) = (Known::default(), Vec::new());
        for (slot, needs_dice) in self.names_used(node, &inside)? {
            let value = self.name(slot, span)?;
            let value = self.as_argument(value, needs_dice);
            outer.push((slot, self.scope[&slot].clone()));
            known.add(self.bind(slot, value.found.clone()), &value);
        }
        let (options, found) = match options {
            Options::Listed(options) => {
                let options = options.iter().map(|&option| self.total(option));
                let options = options.collect::<Result<Vec<_>>>()?;
                let nodes = options.iter().map(|option| option.node).collect();
                (Options::Listed(nodes), options)
            }
            Options::Each(each) => {
                let (each, body) = self.each_option(each, rolled, &mut known, span)?;
                (Options::Each(each), vec![body])
            }
        };
        self.scope.extend(outer);
        self.lift(aim, options, &found, known, span)
    }

    /// The names from outside a choice that these children of it use, in the order of their slots in the lowered
    /// tree, and for each whether more than its total is used.
    fn names_used(&mut self, choice: NodeId, nodes: &[NodeId]) -> Result<Vec<(Slot, bool)>> {
        let tree = &self.script.tree;
        let mut used = FxHashMap::default();
        let mut inner = FxHashSet::from_iter(tree[choice].kind.slots());
        for node in nodes.iter().flat_map(|&node| tree.descendants(node)) {
            self.spend(1, &tree[choice].span)?;
            let kind = &tree[node].kind;
            inner.extend(kind.slots());
            if let ast::Kind::Name(slot) = kind {
                *used.entry(*slot).or_default() |= self.flow.needs_dice(node);
            }
        }
        let mut used: Vec<(Slot, bool)> = used.into_iter().collect();
        used.retain(|(slot, _)| self.scope.contains_key(slot) && !inner.contains(slot));
        used.sort_unstable_by_key(|(slot, _)| self.scope[slot].0);
        Ok(used)
    }

    /// The `for` of a choice, and its body. `rolled` has its pool and size if they roll dice.
    fn each_option(
        &mut self,
        each: &Each,
        mut rolled: FxHashMap<NodeId, Typed>,
        known: &mut Known,
        span: &Span,
    ) -> Result<(Each, Typed)> {
        let mut operand = |lowerer: &mut Self, node, wanted, name: &str| {
            let Some(value) = rolled.remove(&node) else {
                return lowerer.passed_on(node, wanted);
            };
            let value = lowerer.as_argument(value, true);
            let slot = lowerer.tree.new_slot(name.to_owned());
            known.add(slot, &value);
            let name = lowerer.add(Pool::Name(slot), value.found, span);
            Ok(lowerer.as_argument(name, wanted == Wanted::Dice))
        };
        let pool = operand(self, each.pool, Wanted::Dice, "(pool)")?;
        let size = each
            .size()
            .map(|size| operand(self, size, Wanted::Total, "(size)"));
        self.each_over(each, pool, size.transpose()?, span)
    }

    /// Makes the function, and returns the call of it.
    #[inline(never)]
    fn lift(
        &mut self,
        aim: Aim,
        mut options: Options,
        found: &[Typed],
        known: Known,
        span: &Span,
    ) -> Result<Typed> {
        if let Some(tally) = found.iter().find(|option| option.value() == Value::Tally) {
            return Err(self.has_no_mean(tally));
        }
        let lasts = options.bodies().iter().map(|&body| self.last_call(body));
        let last = lasts.fold(Last::Nothing, Last::max);
        let bodies = match &mut options {
            Options::Listed(options) => &mut options[..],
            Options::Each(each) => std::slice::from_mut(&mut each.body),
        };
        for body in bodies {
            *body = self.stepwise(*body, Wanted::Total);
        }
        let body = self.tree.add(Step::Choice(aim, options), span.clone());
        let name = match aim {
            Aim::Best => "best",
            Aim::Worst => "worst",
        };
        self.origins.push(Origin::Choice(last));
        self.tree.functions.push(Function {
            name: name.to_owned(),
            parameters: known.parameters,
            body,
            has_dice: self.tree[body].has_dice,
        });
        let call = Number::Call(self.origins.len() - 1, known.arguments);
        Ok(self.add(call, self.common(found)?, span))
    }
}

impl Known {
    fn add(&mut self, slot: Slot, value: &Typed) {
        self.arguments.push(value.node);
        self.parameters.push(parameter(slot, &value.found));
    }
}

fn gives_total(choice: &Span) -> Error {
    Error::invalid("a choice gives a total, so ask about its dice inside each option")
        .at(choice)
        .fix(choice, "({} + 0)", "to take its total as one die")
        .for_example("best(3d6kh1, 2d8kh1)")
}

fn rolled_filter(filter: &Span) -> Error {
    Error::invalid("this rolls dice to decide which options there are; name the roll first")
        .at(filter)
        .for_example("let r = d6; best(n for n in 1..6 if n <= r)")
}
