//! What can be told of each written function from the graph of calls.

use heptad_common::text::counted;

use crate::ast::graph::{components, is_cycle};
use crate::ast::operator::{Operator, Unary};
use crate::ast::{FunctionId, Kind, NodeId, Tree};
use crate::error::{Error, Result};

#[derive(Clone, Default)]
pub(super) struct FunctionFacts {
    /// Functions that can call each other share this number.
    pub(super) group: usize,
    pub(super) is_recursive: bool,
    /// Whether it is recursive, or can call a function that is.
    pub(super) leads_to_recursion: bool,
    pub(super) has_dice: bool,
    pub(super) height: usize,
    is_question: bool,
}

pub(super) struct Facts {
    pub(super) functions: Vec<FunctionFacts>,
}

impl Facts {
    /// Also checks that each call has the right number of arguments.
    pub(super) fn of(tree: &Tree) -> Result<Self> {
        check_arguments(tree)?;
        let mut facts = Self {
            functions: vec![FunctionFacts::default(); tree.functions.len()],
        };
        let mut callees = vec![Vec::new(); tree.functions.len()];
        for (place, function) in tree.functions.iter().enumerate() {
            facts.functions[place].height = survey(tree, function.body, &mut callees[place]);
        }
        for (group, members) in components(&callees).iter().enumerate() {
            let called = || {
                members
                    .iter()
                    .flat_map(|&member| &callees[member])
                    .map(|&callee| &facts.functions[callee])
            };
            let bodies = || members.iter().map(|&member| tree.functions[member].body);
            let is_recursive = is_cycle(members, &callees);
            let leads_to_recursion =
                is_recursive || called().any(|callee| callee.leads_to_recursion);
            let has_dice =
                bodies().any(|body| tree[body].has_dice) || called().any(|callee| callee.has_dice);
            // Every function of the group starts as a question, and those with another kind of
            // result are struck off. So one that only passes on its own answer stays a question.
            for &member in members {
                facts.functions[member] = FunctionFacts {
                    group,
                    is_recursive,
                    leads_to_recursion,
                    has_dice,
                    height: facts.functions[member].height,
                    is_question: true,
                };
            }
            while let Some(&member) = members.iter().find(|&&member| {
                facts.functions[member].is_question
                    && !facts.is_question(tree, tree.functions[member].body)
            }) {
                facts.functions[member].is_question = false;
            }
        }
        Ok(facts)
    }

    /// Whether the node asks a question, so that 1 means yes and 0 means no.
    pub(super) fn is_question(&self, tree: &Tree, node: NodeId) -> bool {
        let kind = &tree[node].kind;
        if let Kind::Chain(_, rest) = kind {
            let last = rest[rest.len() - 1].0;
            return matches!(last, Operator::Compare(_) | Operator::And | Operator::Or);
        }
        if let Kind::Call(function, _) = kind {
            return self.functions[*function].is_question;
        }
        let results = kind.passes_on();
        matches!(kind, Kind::Unary(Unary::Not, _))
            || (!results.is_empty() && results.iter().all(|&node| self.is_question(tree, node)))
    }

    /// Whether the node rolls or draws, itself or through a call.
    pub(super) fn has_dice(&self, tree: &Tree, node: NodeId) -> bool {
        tree[node].has_dice
            || tree.descendants(node).any(|node| {
                matches!(tree[node].kind, Kind::Call(callee, _) if self.functions[callee].has_dice)
            })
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

fn check_arguments(tree: &Tree) -> Result<()> {
    for node in &tree.nodes {
        let Kind::Call(function, arguments) = &node.kind else {
            continue;
        };
        let function = &tree.functions[*function];
        let (name, wanted, given) = (&function.name, function.parameters.len(), arguments.len());
        if given != wanted {
            let message = format!("{name} takes {}, not {given}", counted(wanted, "argument"));
            let call = format!("{name}({})", vec!["1"; wanted].join(", "));
            let error = Error::invalid(message).at(&node.span);
            return Err(error.fix(&node.span, call, "for example"));
        }
    }
    Ok(())
}
