//! What can be told of each function from the calls alone.

use heptad_common::text::counted;

use crate::ast::graph::{components, is_cycle};
use crate::ast::measure::Measure;
use crate::ast::operator::{Operator, Unary};
use crate::ast::{FunctionId, Kind, NodeId, Tree};
use crate::error::{Error, Result};

#[derive(Clone, Default)]
pub(super) struct Facts {
    /// Functions that can call each other share this number.
    pub(super) group: usize,
    pub(super) is_recursive: bool,
    /// Whether it is recursive, or can call a function that is.
    pub(super) leads_to_recursion: bool,
    pub(super) has_dice: bool,
    pub(super) height: usize,
    is_question: bool,
}

pub(super) struct Calls {
    pub(super) functions: Vec<Facts>,
    /// For each slot, whether anything but its total is used.
    pub(super) needs_dice: Vec<bool>,
}

impl Calls {
    pub(super) fn of(tree: &Tree) -> Result<Self> {
        let mut calls = Self {
            functions: vec![Facts::default(); tree.functions.len()],
            needs_dice: needs_dice(tree)?,
        };
        let mut callees = vec![Vec::new(); tree.functions.len()];
        for ((function, facts), callees) in tree
            .functions
            .iter()
            .zip(&mut calls.functions)
            .zip(&mut callees)
        {
            facts.height = survey(tree, function.body, callees);
        }
        for (group, members) in components(&callees).iter().enumerate() {
            let called = || {
                members
                    .iter()
                    .flat_map(|&member| &callees[member])
                    .map(|&callee| &calls.functions[callee])
            };
            let bodies = || members.iter().map(|&member| tree.functions[member].body);
            let is_recursive = is_cycle(members, &callees);
            let leads_to_recursion =
                is_recursive || called().any(|callee| callee.leads_to_recursion);
            let has_dice =
                bodies().any(|body| tree[body].has_dice) || called().any(|callee| callee.has_dice);
            // Functions that only pass a question round are questions, so they are first taken to be.
            for &member in members {
                let height = calls.functions[member].height;
                calls.functions[member] = Facts {
                    group,
                    is_recursive,
                    leads_to_recursion,
                    has_dice,
                    height,
                    is_question: true,
                };
            }
            while let Some(&member) = members.iter().find(|&&member| {
                calls.functions[member].is_question
                    && !calls.is_question(tree, tree.functions[member].body)
            }) {
                calls.functions[member].is_question = false;
            }
        }
        Ok(calls)
    }

    /// Whether the node asks a question, so that 1 means yes and 0 means no.
    pub(super) fn is_question(&self, tree: &Tree, node: NodeId) -> bool {
        match &tree[node].kind {
            Kind::Unary(operator, _) => *operator == Unary::Not,
            Kind::Chain(_, rest) => matches!(
                rest.last(),
                Some((Operator::Compare(_) | Operator::And | Operator::Or, _))
            ),
            Kind::If {
                then, otherwise, ..
            } => self.is_question(tree, *then) && self.is_question(tree, *otherwise),
            Kind::Given { body, .. } | Kind::Let { body, .. } => self.is_question(tree, *body),
            Kind::Call(function, _) => self.functions[*function].is_question,
            _ => false,
        }
    }
}

/// Adds the functions that the node calls, and returns its height.
fn survey(tree: &Tree, node: NodeId, callees: &mut Vec<FunctionId>) -> usize {
    if let Kind::Call(function, _) = tree[node].kind {
        callees.push(function);
    }
    let children = tree[node].kind.children().into_iter();
    1 + children
        .map(|child| survey(tree, child, callees))
        .max()
        .unwrap_or(0)
}

/// Also checks that each call has the right number of arguments.
fn needs_dice(tree: &Tree) -> Result<Vec<bool>> {
    let slot = |node: NodeId| match tree[node].kind {
        Kind::Name(slot) => Some(slot),
        _ => None,
    };
    // A name that is passed on needs its dice if the parameter that it is passed to does.
    let (mut passed_to, mut needy) = (vec![Vec::new(); tree.names.len()], Vec::new());
    for node in &tree.nodes {
        match &node.kind {
            Kind::Measure(measure, _) if *measure == Measure::SUM => {}
            Kind::Call(function, arguments) => {
                let function = &tree.functions[*function];
                if arguments.len() != function.parameters.len() {
                    let (name, wanted) = (&function.name, function.parameters.len());
                    let message = format!(
                        "{name} takes {}, not {}",
                        counted(wanted, "argument"),
                        arguments.len()
                    );
                    let call = format!("{name}({})", vec!["1"; wanted].join(", "));
                    return Err(Error::invalid(message).at(&node.span).fix(
                        &node.span,
                        call,
                        "for example",
                    ));
                }
                for (argument, parameter) in arguments.iter().zip(&function.parameters) {
                    passed_to[parameter.slot].extend(slot(*argument));
                }
            }
            kind => needy.extend(kind.children().into_iter().filter_map(slot)),
        }
    }
    let mut needs_dice = vec![false; tree.names.len()];
    while let Some(slot) = needy.pop() {
        needs_dice[slot] = true;
        needy.append(&mut passed_to[slot]);
    }
    Ok(needs_dice)
}
