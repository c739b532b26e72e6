//! The functions that every program has.

use super::each::SUBSETS_EXAMPLE;
use super::hints::apart;
use super::parser::Parser;
use crate::ast::measure::Measure;
use crate::ast::operator::{Operator, Rounding, Unary};
use crate::ast::{Aim, Kind, NodeId};
use crate::error::{Error, Result, Span};

#[derive(Clone, Copy)]
pub(super) enum Function {
    Extreme(Operator),
    Absolute,
    Round(Rounding),
    LargestSet,
    SetFace,
    Sets,
    LongestRun,
    Wins,
    Ties,
    Cancel,
    Draw,
    Size,
    Subsets,
    Choose(Aim),
}

/// A function's name, its meaning, and a call of it.
type Builtin = (&'static str, Function, &'static str);

const FUNCTIONS: [Builtin; 18] = [
    ("min", Function::Extreme(Operator::Min), "min(2d6, 7)"),
    ("max", Function::Extreme(Operator::Max), "max(2d6, 7)"),
    ("abs", Function::Absolute, "abs(d6 - d6)"),
    ("floor", Function::Round(Rounding::Down), "floor(3d6/2)"),
    ("ceil", Function::Round(Rounding::Up), "ceil(3d6/2)"),
    ("round", Function::Round(Rounding::Nearest), "round(3d6/2)"),
    ("largest_set", Function::LargestSet, "largest_set(5d6)"),
    ("set_face", Function::SetFace, "set_face(5d6)"),
    ("sets", Function::Sets, "sets(5d6, 2)"),
    ("longest_run", Function::LongestRun, "longest_run(5d6)"),
    ("wins", Function::Wins, "wins(3d6, 2d6)"),
    ("ties", Function::Ties, "ties(3d6, 2d6)"),
    ("cancel", Function::Cancel, "cancel(3d6, 2d6)"),
    ("draw", Function::Draw, "draw(5, deck{1..13:4})"),
    ("size", Function::Size, "size([x for x in 5d6 if x > 2])"),
    ("subsets", Function::Subsets, SUBSETS_EXAMPLE),
    (
        "best",
        Function::Choose(Aim::Best),
        "let r = d6; best(r, d6)",
    ),
    (
        "worst",
        Function::Choose(Aim::Worst),
        "let r = d6; worst(r, d6)",
    ),
];

impl Function {
    /// Whether its word is also free to be a name, or a function of the user's.
    pub(super) fn is_free(self) -> bool {
        matches!(
            self,
            Self::Draw | Self::Size | Self::Subsets | Self::Choose(_)
        )
    }
}

pub(super) fn builtin(name: &str) -> Option<Builtin> {
    FUNCTIONS.into_iter().find(|(other, ..)| *other == name)
}

/// Each name, with a call.
pub(super) fn builtin_examples() -> impl DoubleEndedIterator<Item = (&'static str, &'static str)> {
    FUNCTIONS.into_iter().map(|(name, _, call)| (name, call))
}

impl Parser<'_> {
    /// Reads a call, whose name is at `span`.
    pub(super) fn builtin_call(
        &mut self,
        (name, function, example): Builtin,
        span: &Span,
    ) -> Result<NodeId> {
        self.scanner.place = span.end;
        if !self.scanner.spaced().sees("(") {
            return Err(self
                .expected(&format!("'(' after {name}"))
                .for_example(example));
        }
        if let Function::Choose(aim) = function {
            return self.choice(aim, span);
        }
        self.start();
        if self.each("(", ")")?.is_some() {
            return Err(self.misplaced_for(function, span));
        }
        self.scanner.eat("(");
        let arguments = self.list(")")?;
        let span = self.scanner.since(span.start);
        match self.call(function, &arguments, &span)? {
            Some(kind) => Ok(self.add(kind, span.start)),
            None => {
                let wanted = match function {
                    Function::Extreme(_) => "two or more numbers",
                    Function::Absolute => "one number",
                    Function::Round(_) => "exactly one division, as its last step",
                    Function::LargestSet
                    | Function::SetFace
                    | Function::LongestRun
                    | Function::Size => "one pool",
                    Function::Subsets => "a pool, and stands only after 'for … in'",
                    Function::Choose(_) => "two or more options",
                    Function::Draw => "a number and a pool",
                    Function::Sets => "a pool and a size",
                    Function::Wins | Function::Ties | Function::Cancel => "two pools",
                };
                Err(Error::invalid(format!("{name} takes {wanted}"))
                    .at(&span)
                    .for_example(example))
            }
        }
    }

    /// `max(x for x in 4d6)`, with the scanner after it.
    fn misplaced_for(&self, function: Function, name: &Span) -> Error {
        let call = self.scanner.since(name.start);
        let bracketed = self.scanner.text[name.end..call.end].trim_start();
        let pool = format!("[{}]", &bracketed[1..bracketed.len() - 1]);
        let error = Error::invalid("for stands in square brackets, or in best or worst").at(&call);
        let (selector, choice) = match function {
            Function::Extreme(Operator::Max) => ("kh1", "best"),
            Function::Extreme(_) => ("kl1", "worst"),
            _ => return error.fix(&(name.end..call.end), format!("({pool})"), "for a pool"),
        };
        let error = error.fix(
            &call,
            pool + selector,
            "to roll them all, and then take one",
        );
        error.fix(name, choice, "to choose one, and then roll it")
    }

    /// `None` if the arguments do not fit the function.
    fn call(
        &mut self,
        function: Function,
        arguments: &[NodeId],
        span: &Span,
    ) -> Result<Option<Kind>> {
        let (measure, pools) = match (function, arguments) {
            (Function::Extreme(operator), &[lone]) if self.tree[lone].kind.is_pool() => {
                let pool = self.typed(lone);
                let (end, selector) = if operator == Operator::Max {
                    ("highest", "kh1")
                } else {
                    ("lowest", "kl1")
                };
                let pool_only = self.taking_modifiers(lone);
                return Err(
                    Error::invalid(format!("this could mean the {end} die or the total"))
                        .at(span)
                        .fix(span, pool_only + selector, &format!("for the {end} die"))
                        .fix(span, apart(pool.to_owned(), self.scanner), "for the total"),
                );
            }
            (Function::Extreme(operator), [first, rest @ ..]) if !rest.is_empty() => {
                let first = self.tree.summed(*first);
                let rest = rest.iter().map(|&next| (operator, self.tree.summed(next)));
                return Ok(Some(Kind::Chain(first, rest.collect())));
            }
            (Function::Absolute, &[number]) => {
                return Ok(Some(Kind::Unary(Unary::Absolute, self.tree.summed(number))));
            }
            (Function::Round(rounding), &[division]) => return Ok(self.rounded(division, rounding)),
            (Function::Size, &[pool]) => return Ok(Some(Kind::Size(pool))),
            (Function::Cancel, &[kept, removed]) => return Ok(Some(Kind::Cancel(kept, removed))),
            (Function::Draw, &[count, pool]) => {
                return Ok(Some(Kind::Draw {
                    count: self.tree.summed(count),
                    pool,
                }));
            }
            (Function::LargestSet, [_]) => (Measure::LargestSet, arguments),
            (Function::SetFace, [_]) => (Measure::SetFace, arguments),
            (Function::LongestRun, [_]) => (Measure::LongestRun, arguments),
            (Function::Sets, &[_, size]) => {
                (Measure::Sets(self.tree.summed(size)), &arguments[..1])
            }
            (Function::Wins, [_, _]) => (Measure::Wins, arguments),
            (Function::Ties, [_, _]) => (Measure::Ties, arguments),
            _ => return Ok(None),
        };
        Ok(Some(Kind::Measure(measure, pools.to_vec())))
    }

    fn rounded(&self, division: NodeId, rounding: Rounding) -> Option<Kind> {
        let Kind::Chain(first, rest) = &self.tree[division].kind else {
            return None;
        };
        let (&(last, divisor), earlier) = rest.split_last()?;
        let is_lone = last == Operator::Divide(Rounding::Down)
            && earlier.iter().all(|(other, _)| *other != last);
        is_lone.then(|| {
            Kind::Chain(
                *first,
                [earlier, &[(Operator::Divide(rounding), divisor)]].concat(),
            )
        })
    }
}
