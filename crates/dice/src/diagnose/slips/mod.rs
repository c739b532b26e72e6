//! Text that is sound, but whose plain reading is not what the writer meant.
//!
//! Where that is almost sure, as with `2d6 == 7 or 11`, the text is refused with the spelling of
//! each reading. Where it is only likely, as with `d4d6`, a remark offers the other reading. A
//! remark has the form of an error, for its message and its fixes.

mod fractions;
mod logic;
mod pools;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ast::{Kind, NodeId, Script, Slot, Tree};
use crate::error::{Error, Result, Span};
use crate::syntax::free_name;

/// Each remark repeats part of the text, so no more than this are made.
const MAX_REMARKS: usize = 5;

struct Slips<'a> {
    text: &'a str,
    tree: &'a Tree,
    /// The value that a `let` gives each name.
    values: FxHashMap<Slot, NodeId>,
    /// For a hand and for its rest, the hand with its count and its pool.
    deals: FxHashMap<Slot, (Slot, [NodeId; 2])>,
    /// The nodes before which a `let` can stand without brackets.
    blocks: FxHashSet<NodeId>,
    remarks: Vec<Error>,
}

/// Refuses what is almost surely a slip, and returns the remarks on the rest. `text` is what the
/// script's spans point into. `rounds_away` says that it comes from a tool that rounds halves away
/// from 0.
pub(super) fn check(script: &Script, text: &str, rounds_away: bool) -> Result<Vec<Error>> {
    let tree = &script.tree;
    let roots = script.results.iter().map(|shown| shown.root);
    let bodies = tree.functions.iter().map(|function| function.body);
    let mut slips = Slips {
        text,
        tree,
        values: FxHashMap::default(),
        deals: FxHashMap::default(),
        blocks: roots.chain(bodies).collect(),
        remarks: Vec::new(),
    };
    for node in &tree.nodes {
        if let Kind::Let { slot, value, body } = node.kind {
            slips.values.insert(slot, value);
            slips.blocks.insert(body);
        } else if let Kind::Deal {
            hand,
            rest,
            count,
            pool,
            body,
            ..
        } = node.kind
        {
            slips
                .deals
                .extend([hand, rest].map(|slot| (slot, (hand, [count, pool]))));
            slips.blocks.insert(body);
        }
    }
    // Parents come first, so that `r == (7 or 11)` is seen whole.
    for node in (0..tree.nodes.len()).rev() {
        slips.check_logic(node)?;
        slips.check_pool(node)?;
    }
    slips.check_fractions(rounds_away)?;
    slips
        .remarks
        .sort_by_key(|remark| remark.span().map(|span| span.start));
    Ok(slips.remarks)
}

impl<'a> Slips<'a> {
    fn span(&self, node: NodeId) -> &'a Span {
        &self.tree[node].span
    }

    fn typed(&self, node: NodeId) -> &'a str {
        &self.text[self.span(node).clone()]
    }

    /// The text of a node without its spaces or capitals, by which two rolls are alike.
    fn spelling(&self, node: NodeId) -> String {
        self.typed(node)
            .split_whitespace()
            .collect::<String>()
            .to_lowercase()
    }

    fn remark(&mut self, remark: impl FnOnce(&Self) -> Error) {
        if self.remarks.len() < MAX_REMARKS {
            self.remarks.push(remark(self));
        }
    }

    /// The text of `span`, with some stretches of it replaced. They do not overlap.
    fn edited(&self, span: &Span, mut edits: Vec<(Span, String)>) -> String {
        edits.sort_by_key(|(stretch, _)| stretch.start);
        let (mut text, mut place) = (String::new(), span.start);
        for (stretch, replacement) in edits {
            text += &self.text[place..stretch.start];
            text += &replacement;
            place = stretch.end;
        }
        text + &self.text[place..span.end]
    }

    /// Suggests rolling `roll` once, before `whole`. `edits` makes the uses of its name.
    fn with_name(
        &self,
        error: Error,
        whole: NodeId,
        roll: NodeId,
        edits: impl FnOnce(&str) -> Vec<(Span, String)>,
    ) -> Error {
        let (name, span) = (free_name(self.text, "roll"), self.span(whole));
        let named = format!(
            "let {name} = {}; {}",
            self.typed(roll),
            self.edited(span, edits(&name))
        );
        let text = if self.blocks.contains(&whole) {
            named
        } else {
            format!("({named})")
        };
        error.fix(span, text, "to test one roll")
    }

    /// The name in the place of a roll, in brackets if a modifier follows.
    fn use_of(&self, name: &str, roll: NodeId) -> (Span, String) {
        let span = self.span(roll).clone();
        match self.text[span.end..].starts_with(char::is_alphabetic) {
            true => (span, format!("[{name}]")),
            false => (span, name.to_owned()),
        }
    }
}
