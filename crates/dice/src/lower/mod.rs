//! From the tree as it was written to a tree for each result that the back ends can run.
//!
//! Lowering checks what the grammar cannot, and makes explicit what the text leaves to be
//! understood. In a lowered tree arithmetic on tallies has nodes of its own ([`types`]), a function
//! has a copy for each kind of argument that it is given, and last calls are jumps ([`steps`]).
//! [`Simplified`] then reshapes such a tree for counting. The roller does without that, since it
//! shows dice in the order that they are written.

mod calls;
mod let_sinking;
mod projection;
mod simplify;
mod steps;
mod types;

use heptad_common::text::{grouped, quoted};
use rustc_hash::FxHashMap;

pub(crate) use simplify::Simplified;
pub(crate) use types::not_a_number;

use crate::ast::value::Interner;
use crate::ast::{Function, FunctionId, Kind, NodeId, Parameter, Script, Slot, Tree};
use crate::error::{Error, ErrorKind, Result, Span};
use calls::Calls;
use types::{Type, Value};

/// The nodes that may be made for one program, over all passes.
const MAX_NODES: usize = 3_000_000;
/// A body is copied into its caller only while the tree stays this small and this low.
const MAX_INLINED_NODES: usize = 20_000;
const MAX_INLINED_HEIGHT: usize = 120;

/// A function as it was written, and the types of some arguments.
type Signature = (FunctionId, Vec<Type>);

/// A tree for each of the script's results.
pub(crate) fn lower(script: &Script) -> Result<Vec<Tree>> {
    let calls = Calls::of(&script.tree)?;
    let (mut returns, mut work, mut trees) = (FxHashMap::default(), 0, Vec::new());
    // What a function returns is at first taken to be 0, which fits any use. A pass that finds
    // otherwise is made again.
    while let Some(result) = script.results.get(trees.len()) {
        let mut lowerer = Lowerer {
            script,
            calls: &calls,
            tree: Tree {
                tallies: script.tree.tallies.clone(),
                ..Tree::default()
            },
            scope: FxHashMap::default(),
            signatures: Interner::default(),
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
    calls: &'a Calls,
    tree: Tree,
    /// For each slot of the script that has a value, its slot in the new tree.
    scope: FxHashMap<Slot, (Slot, Type)>,
    /// What each function of the new tree is a copy of.
    signatures: Interner<Signature>,
    returns: &'a mut FxHashMap<Signature, Value>,
    work: &'a mut usize,
    /// The nodes above the one being lowered.
    height: usize,
}

impl Lowerer<'_> {
    /// Lowers a result and all that it calls. False if a function's type was taken wrongly.
    fn pass(&mut self, root: NodeId) -> Result<bool> {
        *self.work += self.tree.tallies.bytes() as usize / 100;
        let (lowered, result) = self.lower(root)?;
        self.tree.is_tally = result.value == Value::Tally;
        self.tree.is_question = self.calls.is_question(&self.script.tree, root);
        self.tree.root_takes_steps = self.has_last_call(lowered);
        self.tree.root = if self.tree.root_takes_steps {
            self.stepwise(lowered, None)
        } else {
            lowered
        };
        let (mut copy, mut is_settled) = (0, true);
        while copy < self.signatures.len() {
            let (function, types) = self.signatures[copy].clone();
            let Function {
                parameters, body, ..
            } = &self.script.tree.functions[function];
            let parameters = parameters
                .iter()
                .zip(&types)
                .map(|(parameter, given)| Parameter {
                    slot: self.bind(parameter.slot, given.clone()),
                    is_pool: given.is_pool,
                    is_tally: given.value == Value::Tally,
                });
            self.tree.functions[copy].parameters = parameters.collect();
            let (body, result) = self.lower(*body)?;
            self.tree.functions[copy].body = self.stepwise(body, Some(function));
            let taken = self.returns.entry((function, types)).or_insert(Value::Zero);
            if *taken == Value::Zero && result.value != Value::Zero {
                (*taken, is_settled) = (result.value, false);
            }
            copy += 1;
        }
        Ok(is_settled)
    }

    fn bind(&mut self, slot: Slot, given: Type) -> Slot {
        let new_slot = self.tree.new_slot(self.script.tree.names[slot].clone());
        self.scope.insert(slot, (new_slot, given));
        new_slot
    }

    fn lower(&mut self, node: NodeId) -> Result<(NodeId, Type)> {
        let mut kind = self.script.tree[node].kind.clone();
        let mut types: Vec<Type> = Vec::new();
        let introduced = kind.slot();
        let mut new_slot = None;
        self.height += 1;
        for child in kind.children_mut() {
            // A name is for all the children after the first, whose value or members it stands for.
            if let (Some(slot), [first]) = (introduced, &types[..]) {
                let is_each = matches!(self.script.tree[node].kind, Kind::Each { .. });
                new_slot = Some(self.bind(
                    slot,
                    if is_each {
                        first.value.into()
                    } else {
                        first.clone()
                    },
                ));
            }
            let (lowered, found) = self.lower(*child)?;
            *child = lowered;
            types.push(found);
        }
        if let (Kind::Let { slot, .. } | Kind::Each { slot, .. }, Some(new_slot)) =
            (&mut kind, new_slot)
        {
            *slot = new_slot;
        }
        let lowered = self.finish(node, kind, types);
        self.height -= 1;
        lowered
    }

    /// Makes the node, now that its children are lowered and have these types.
    #[inline(never)]
    fn finish(&mut self, node: NodeId, kind: Kind, types: Vec<Type>) -> Result<(NodeId, Type)> {
        let span = &self.script.tree[node].span;
        *self.work += 1;
        if *self.work > MAX_NODES {
            let message = format!(
                "with its functions written out, the program passes {} parts, the limit",
                grouped(MAX_NODES)
            );
            return Err(Error::new(ErrorKind::TooLarge, message).at(span));
        }
        let (kind, found) = match kind {
            Kind::Name(slot) => self.name(slot, span)?,
            Kind::Call(function, arguments) => return self.call(function, arguments, types, span),
            _ => self.typed(node, kind, &types)?,
        };
        Ok(self.add(kind, found, span))
    }

    fn add(&mut self, kind: Kind, found: Type, span: &Span) -> (NodeId, Type) {
        let node = self.tree.add(kind, span.clone());
        self.tree.nodes[node].is_tally = found.value == Value::Tally;
        (node, found)
    }

    fn name(&self, slot: Slot, span: &Span) -> Result<(Kind, Type)> {
        if let Some((slot, found)) = self.scope.get(&slot) {
            return Ok((Kind::Name(*slot), found.clone()));
        }
        let sweep = self
            .script
            .sweeps
            .iter()
            .position(|sweep| sweep.slot == slot);
        sweep
            .map(|sweep| (Kind::Swept(sweep), Value::Number.into()))
            .ok_or_else(|| {
                let name = &self.script.tree.names[slot];
                let message = format!(
                    "{} has no value here, since the file gives only its functions",
                    quoted(name)
                );
                let error = Error::invalid(message).at(span);
                error.example(
                    format!("for {name} in 1..3; {name}"),
                    "to sweep it, start the expression like this",
                )
            })
    }

    fn call(
        &mut self,
        function: FunctionId,
        mut arguments: Vec<NodeId>,
        mut types: Vec<Type>,
        span: &Span,
    ) -> Result<(NodeId, Type)> {
        let (written, facts) = (
            &self.script.tree.functions[function],
            &self.calls.functions[function],
        );
        // Totals make far fewer states than rolls do.
        for ((argument, given), parameter) in arguments
            .iter_mut()
            .zip(&mut types)
            .zip(&written.parameters)
        {
            if !(given.is_pool && self.calls.needs_dice[parameter.slot]) {
                (*argument, *given) = (self.tree.total(*argument), given.value.into());
            }
        }
        // As a `let`, a pool stays unrolled, and one walk answers all that the body asks of it.
        let fits = self.tree.nodes.len() < MAX_INLINED_NODES
            && self.height + facts.height + arguments.len() <= MAX_INLINED_HEIGHT;
        if fits && !facts.is_recursive && types.iter().any(|given| given.is_pool) {
            let parameters = written.parameters.iter().zip(types);
            let slots: Vec<Slot> = parameters
                .map(|(parameter, given)| self.bind(parameter.slot, given))
                .collect();
            self.height += slots.len();
            let body = self.lower(written.body)?;
            self.height -= slots.len();
            let bindings = slots.into_iter().zip(arguments).rev();
            return Ok(bindings.fold(body, |(body, found), (slot, value)| {
                self.add(Kind::Let { slot, value, body }, found, span)
            }));
        }
        let signature = (function, types);
        let returned = self.returns.get(&signature).copied().unwrap_or(Value::Zero);
        let copy = self.signatures.intern(signature);
        if copy == self.tree.functions.len() {
            self.tree.functions.push(Function {
                has_dice: facts.has_dice,
                ..written.clone()
            });
        }
        Ok(self.add(Kind::Call(copy, arguments), returned.into(), span))
    }
}
