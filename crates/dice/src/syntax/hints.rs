//! Refusals that say what was probably meant.

use heptad_common::text::quoted;

use super::names::{free_name, is_modifiers};
use super::parser::Parser;
use super::scanner::Scanner;
use crate::ast::measure::Condition;
use crate::ast::operator::Relation;
use crate::ast::{Explosion, Kind, NodeId};
use crate::error::{Error, Result, Span};

const RELATION_SYMBOLS: [char; 5] = ['<', '>', '=', '≤', '≥'];

/// The text, with a space if a comparison after it would become the condition of its explosion.
pub(super) fn apart(text: String, mut after: Scanner) -> String {
    let ends_in_mark = text.trim_end_matches(['p', 'o', 'P', 'O']).ends_with('!');
    if ends_in_mark && after.comparison().is_some() {
        text + " "
    } else {
        text
    }
}

impl Parser<'_> {
    pub(super) fn expected(&self, wanted: &str) -> Error {
        let span = self.scanner.spaced().token();
        let message = match &self.scanner.text[span.clone()] {
            "" => format!("expected {wanted}, but the expression ends"),
            found => format!("expected {wanted}, not {}", quoted(found)),
        };
        Error::invalid(message).at(&span)
    }

    pub(super) fn missing_operand(&self) -> Error {
        let error = self.expected("dice, a number or a name");
        let word = self.scanner.word().to_ascii_lowercase();
        if matches!(&*word, "if" | "not" | "let") {
            let message = format!("'{word}' needs round brackets around it here");
            let error = Error::invalid(message).at(&self.scanner.token());
            return error.for_example("2 + (if d20 > 10 then d6 else 0)");
        }
        error.for_example("2d6+3")
    }

    /// A `let`, `def` or `show` lacks its `;`.
    pub(super) fn unended(&self, keyword: &str, example: &str) -> Error {
        let (error, end) = (
            self.expected(&format!("';' to end the {keyword}")),
            self.scanner.place,
        );
        match self.late_given() {
            Some(error) => error,
            None if self.scanner.sees_line_break() => error.fix(&(end..end), ";", "to end it"),
            None => error,
        }
        .for_example(example)
    }

    fn late_given(&self) -> Option<Error> {
        let ahead = self.scanner.spaced();
        ahead.word().eq_ignore_ascii_case("given").then(|| {
            Error::invalid("given can stand only once, at the end of the whole expression")
                .at(&ahead.token())
                .for_example("let r = 2d6; r given r >= 7")
        })
    }

    /// A pool as it is written before a modifier.
    pub(super) fn taking_modifiers(&self, pool: NodeId) -> String {
        match self.tree[pool].kind {
            Kind::Brackets(inner) => self.taking_modifiers(inner),
            Kind::Name(_) => format!("[{}]", self.typed(pool)),
            _ => self.typed(pool).to_owned(),
        }
    }

    /// Something follows a complete expression that is not the `wanted` thing. `may_end` says that
    /// no bracket is open.
    pub(super) fn stray(&self, wanted: &str, may_end: bool) -> Error {
        let mut ahead = self.scanner.spaced();
        let (token, error) = (ahead.token(), self.expected(wanted));
        let gap = self.scanner.place..ahead.place;
        if let Some(error) = self.late_given() {
            return error;
        }
        if ahead.sees_digit()
            || ahead.sees_die()
            || ahead.sees("(")
            || self.look_up(ahead.word()).is_some()
        {
            return error
                .fix(&gap, " + ", "to add")
                .fix(&gap, " * ", "to multiply");
        }
        if ahead.eat(".") && ahead.sees_digit() {
            let error = Error::invalid("numbers must be whole").at(&token);
            return error.example("d6*3/2", "for one and a half times a roll");
        }
        match self.scanner.spaced().peek() {
            Some(')' | ']' | '}' | ';') if may_end => error.fix(&token, "", "without it"),
            Some(',') => error.example("[d8,d6]kh1", "a list needs square brackets"),
            _ => error.for_example("(2d6+3)*2"),
        }
    }

    /// `functions` are the names of the functions, each with a call of it.
    pub(super) fn unknown_name(
        &self,
        functions: impl DoubleEndedIterator<Item = (&'static str, &'static str)>,
    ) -> Error {
        let (word, span) = (self.scanner.word(), self.scanner.token());
        if word.eq_ignore_ascii_case("d") {
            let error = Error::invalid("a die needs its number of sides").at(&span);
            return error.example("d6", "for six sides");
        }
        let error = Error::invalid(format!("unknown name {}", quoted(word))).at(&span);
        let mut after = self.scanner;
        after.place = span.end;
        // A name with more glued to it, as in `nd6`, `dn` and `pkh2`.
        for (split, _) in word.char_indices().skip(1).take(40) {
            let (head, tail) = word.split_at(split);
            let mut at_tail = self.scanner;
            at_tail.place += split;
            if self.look_up(head).is_some() && at_tail.sees_die() {
                return error.fix(&span, format!("({head}){tail}"), "for that many dice");
            } else if self.look_up(head).is_some() && is_modifiers(tail) {
                return error.fix(
                    &span,
                    format!("[{head}]{tail}"),
                    "modifiers reach a name through [ ]",
                );
            } else if head.eq_ignore_ascii_case("d") && self.look_up(tail).is_some() {
                return error.fix(&span, format!("d({tail})"), "for that many sides");
            }
        }
        if after.sees("(") {
            let typed = word.to_lowercase();
            let shared = |name: &str| {
                name.bytes()
                    .zip(typed.bytes())
                    .take_while(|(left, right)| left == right)
                    .count()
            };
            let nearest = functions.rev().max_by_key(|(name, _)| shared(name));
            let error = Error::invalid(format!("unknown function {}", quoted(word)));
            return error
                .at(&span)
                .example(nearest.map_or("", |(_, call)| call), "one that exists");
        }
        if is_modifiers(word)
            || word.len() > 20
            || word.contains(|next: char| next.is_ascii_digit())
            || matches!(word, "l" | "h" | "L" | "H")
        {
            return error.for_example("let bonus = 3; 4d6kh3 + bonus");
        }
        let start = self.statement_start;
        error.fix(
            &(start..start),
            format!("let {word} = d6; "),
            "to give it a value",
        )
    }

    /// Explains a modifier on something that takes none.
    pub(super) fn refuse_modifiers(&self, node: NodeId) -> Result<()> {
        let (ahead, span) = (self.scanner.on_line(), &self.tree[node].span);
        let is_name = matches!(self.tree[node].kind, Kind::Name(_));
        if is_name && (ahead.sees_die() || ahead.sees("#")) {
            let error = Error::invalid("a name needs brackets to be a count").at(span);
            return Err(error.fix(span, "({})", "for that many"));
        }
        if ahead.word().is_empty() || !is_modifiers(ahead.word()) {
            return self.refuse_times(node);
        }
        let error = Error::invalid("only dice and pools take modifiers").at(&ahead.token());
        Err(match self.tree[node].kind {
            Kind::Name(_) => error.fix(span, "[{}]", "to reach a name's dice"),
            Kind::Brackets(inner) => error.fix(
                span,
                format!("[{}]", self.typed(inner)),
                "to reach its dice",
            ),
            Kind::Call(..) | Kind::If { .. } | Kind::Let { .. } | Kind::Case { .. } => {
                error.fix(span, "[{}]", "to reach its dice")
            }
            _ => error.example("[2d6,d8]kh2", "square brackets make a pool"),
        })
    }

    /// Explains an `x` after the term that `operand` begins.
    pub(super) fn refuse_times(&self, operand: NodeId) -> Result<()> {
        let mut ahead = self.scanner.on_line();
        if self.look_up(ahead.word()).is_some() || !ahead.sees_letter("x") {
            return Ok(());
        }
        let letter = ahead.place..ahead.place + 1;
        ahead.place = letter.end;
        let error =
            Error::invalid("x explodes in Foundry and multiplies in rule books").at(&letter);
        let error = match ahead.spaced().sees_digit() || ahead.spaced().sees("(") {
            true => error.fix(&letter, "*", "to multiply"),
            false => error.example("2d6*10", "to multiply"),
        };
        ahead.eat("=");
        let mut factor = ahead.spaced();
        let number = factor.integer()?;
        let can_explode =
            matches!(&self.tree[operand].kind, Kind::Dice(dice) if dice.explosion.is_none());
        if !can_explode || factor.sees_die() || factor.sees("(") {
            return Err(error);
        }
        let Some(bound) = number else {
            return Err(error.fix(&(self.scanner.place..ahead.place), "!", "to explode"));
        };
        let condition = Condition {
            relation: Relation::Equal,
            bound,
        };
        let explosion = match self.fixed_faces(operand) {
            Some(faces) if faces.only(condition, true).weight == 0 => apart("!".to_owned(), factor),
            _ => format!("!{bound}"),
        };
        Err(error.fix(&(self.scanner.place..factor.place), explosion, "to explode"))
    }

    /// Suggests naming the roll in a setting. The term stays in its place, so a pool stays a pool.
    pub(super) fn with_let(&self, error: Error, roll: NodeId, stem: &str, purpose: &str) -> Error {
        let (name, span) = (free_name(self.scanner.text, stem), &self.tree[roll].span);
        let before = &self.scanner.text[self.block_start..span.start];
        let named = format!("let {name} = {}; {before}({name})", self.typed(roll));
        error.fix(&(self.block_start..span.end), named, purpose)
    }

    /// `d6!=3`, with the scanner after the mark that began at `start`.
    pub(super) fn explosion_or_equality(&self, start: usize) -> Error {
        let mut ahead = self.scanner;
        let mark = &ahead.text[ahead.since(start)];
        ahead.relation();
        let span = ahead.since(start);
        let error = Error::invalid("this could be an explosion or a comparison").at(&span);
        let error = if mark == "!" {
            error.fix(&span, " != ", "for unequal")
        } else {
            error
        };
        let error = error.fix(&span, format!("{mark} == "), "to explode, then compare");
        error.fix(
            &(start..ahead.spaced().place),
            mark,
            "to explode on that face",
        )
    }

    /// `8d6!!>2d6`, with the scanner at the last `d`.
    pub(super) fn explosion_or_comparison(&self, mark: &Span, has_relation: bool) -> Error {
        let letter = self.scanner.place..self.scanner.place + 1;
        let error = Error::invalid("this could be more dice, or a condition and then dice to drop");
        let gap = mark.end..mark.end;
        let error = error.at(&(mark.end..self.scanner.token().end));
        let error = if has_relation {
            error.fix(&gap, " ", "to compare")
        } else {
            error.fix(&gap, " + ", "to add")
        };
        error.fix(&letter, "dl", "to drop dice")
    }

    pub(super) fn never_explodes(&self, style: Explosion, span: &Span) -> Error {
        let condition = style.mark(span).end..span.end;
        let error =
            Error::invalid("no face meets this condition, so nothing would explode").at(&condition);
        let typed = &self.scanner.text[condition.clone()];
        let (relation, bound) =
            typed.split_at(typed.len() - typed.trim_start_matches(RELATION_SYMBOLS).len());
        let relation = if relation.is_empty() { "==" } else { relation };
        let error = error.fix(
            &condition,
            format!(" {relation} {bound}"),
            "to compare the total",
        );
        error.fix(&condition, "", "to explode on the highest face")
    }
}
