//! Turns a lowered tree into closures that roll it.
//!
//! A roll's work is counted in *steps*: one for each number node, and one for each die that is
//! thrown, copied or sorted. Most of that count is known beforehand, so it is added up while
//! compiling, and charged once on entering a [`Region`].

use std::marker::PhantomData;

use super::Prepared;
use super::machine::Machine;
use super::member::Member;
use crate::ast::operator::at_least;
use crate::ast::{NodeId, Slot};
use crate::error::Result;
use crate::lower::{Kind, Pool, Tree};

pub(super) type Code<M, T> = Box<dyn Fn(&mut Machine<M>) -> Result<T> + Send + Sync>;

/// Code that leaves a pool on top of the stack.
pub(super) type PoolCode<M> = Code<M, ()>;

/// Code that gives a number. Constants and names are read in place, which saves a call.
pub(super) enum Operand<M> {
    Constant(i64),
    Slot(Slot),
    Code(Code<M, i64>),
}

impl<M: Member> Operand<M> {
    pub(super) fn of(
        code: impl Fn(&mut Machine<M>) -> Result<i64> + Send + Sync + 'static,
    ) -> Self {
        Self::Code(Box::new(code))
    }

    #[inline(always)]
    pub(super) fn get(&self, machine: &mut Machine<M>) -> Result<i64> {
        match self {
            Self::Code(code) => code(machine),
            Self::Constant(value) => Ok(*value),
            Self::Slot(slot) => Ok(machine.numbers[machine.frame + slot]),
        }
    }
}

/// A number of things, which must not be negative.
pub(super) struct Count<M> {
    operand: Operand<M>,
    node: NodeId,
    what: &'static str,
}

impl<M: Member> Count<M> {
    #[inline(always)]
    pub(super) fn get(&self, machine: &mut Machine<M>) -> Result<u64> {
        match self.operand.get(machine)? {
            count @ 0.. => Ok(count as u64),
            count => at_least(0, count, self.what, &machine.tree[self.node].span),
        }
    }
}

/// A branch, or the body of a loop or a function, with the steps that each run of it is sure to take.
pub(super) struct Region<T> {
    pub(super) code: T,
    pub(super) steps: u64,
}

impl<M: Member> Region<Operand<M>> {
    #[inline(always)]
    pub(super) fn get(&self, machine: &mut Machine<M>) -> Result<i64> {
        machine.steps += self.steps;
        self.code.get(machine)
    }
}

/// The code of a result and of its functions.
pub(super) struct Compiled<M> {
    pub(super) root: Region<Operand<M>>,
    pub(super) bodies: Vec<Region<Operand<M>>>,
}

impl<M: Member> Compiled<M> {
    pub(super) fn new(prepared: &Prepared) -> Self {
        let tree = &*prepared.tree;
        let mut compiler = Compiler {
            tree,
            depth: prepared.depth(),
            is_number: vec![false; tree.names.len()],
            steps: 0,
            height: 0,
            member: PhantomData,
        };
        for parameter in tree
            .functions
            .iter()
            .flat_map(|function| &function.parameters)
        {
            compiler.is_number[parameter.slot] = !(M::IS_RECORDED || parameter.is_pool);
        }
        let bodies = (0..tree.functions.len()).map(|function| compiler.body(function));
        Self {
            bodies: bodies.collect(),
            root: compiler.branch(tree.root),
        }
    }
}

pub(super) struct Compiler<'t, M> {
    pub(super) tree: &'t Tree,
    /// The most extra throws that one die may explode into.
    pub(super) depth: u32,
    /// For each slot, whether it holds a bare number, and not a pool.
    pub(super) is_number: Vec<bool>,
    /// The steps of the region being compiled, so far.
    pub(super) steps: u64,
    /// The nodes above the one being compiled.
    pub(super) height: usize,
    member: PhantomData<M>,
}

impl<M: Member> Compiler<'_, M> {
    pub(super) fn region<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> Region<T> {
        let outer = std::mem::take(&mut self.steps);
        let code = compile(self);
        let steps = std::mem::replace(&mut self.steps, outer);
        Region { code, steps }
    }

    /// A number that is worked out only sometimes, or many times.
    pub(super) fn branch(&mut self, node: NodeId) -> Region<Operand<M>> {
        self.region(|compiler| compiler.number(node))
    }

    pub(super) fn count(&mut self, node: NodeId, what: &'static str) -> Count<M> {
        let operand = self.number(node);
        Count {
            operand,
            node,
            what,
        }
    }

    /// Whether a pool always has exactly one member, and a name for it may hold a bare number.
    pub(super) fn is_single(&self, pool: NodeId) -> bool {
        let node = &self.tree[pool];
        let is_one_die = matches!(&node.kind, Kind::Pool(Pool::Dice(dice))
            if self.tree.constant(dice.count) == Some(1) && !dice.adds_dice());
        let is_number_name = node.kind.name().is_some_and(|slot| self.is_number[slot]);
        !M::IS_RECORDED && (!node.is_pool || is_one_die || is_number_name)
    }
}
