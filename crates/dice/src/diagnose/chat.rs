//! A line that starts with a chat command is read as that command's tool reads it.

use super::avrae::Term;
use super::pattern::{MAX_MATCH, pool_ends, with_bounds_included};
use super::{Text, foreign};
use crate::error::{Error, Result, Span};
use crate::syntax::Scanner;

/// What the note calls a command that changes nothing else.
pub(super) const CHAT: &str = "a chat window";
/// The most parts of one line that are read again as Roll20 reads them.
const MAX_READINGS: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    /// Foundry shares some of its commands, but has none of the spellings in which Roll20 differs from us.
    Roll20,
    Foundry,
    Avrae,
}

#[rustfmt::skip]
const COMMANDS: [(Tool, &[&str]); 3] = [
    (Tool::Roll20, &["/roll", "/r", "/gmroll", "/gr", "/w gm"]),
    (Tool::Foundry, &["/gmr", "/blindroll", "/broll", "/br", "/selfroll", "/sr", "/publicroll", "/pr"]),
    (Tool::Avrae, &["!roll", "!r"]),
];

/// The command that comes next, and the place of its roll.
fn command(start: Scanner) -> Option<(Tool, usize)> {
    let mut spellings = COMMANDS
        .iter()
        .flat_map(|(tool, all)| all.iter().map(move |one| (*tool, one)));
    spellings.find_map(|(tool, spelling)| {
        let mut ahead = start;
        let is_whole = ahead.eat(spelling) && !ahead.peek()?.is_alphabetic();
        // After a line of a program, `/r + 1` divides by r.
        let next = ahead.on_line().peek()?;
        (is_whole && (next.is_alphanumeric() || "([{".contains(next) || start.place == 0))
            .then(|| (tool, ahead.on_line().place))
    })
}

impl Text {
    /// Takes the command off each line, and translates what its tool reads differently.
    pub(super) fn read_commands(&mut self) -> Result<()> {
        let (mut place, mut refusal) = (self.source.start, None);
        while self.at(place).spaced().peek().is_some() && self.may_translate() {
            let start = self.at(place).spaced().place;
            if let Some((tool, roll)) = command(self.at(start)) {
                self.replace(CHAT, start..roll, "");
                match tool {
                    Tool::Roll20 => self.read_as_roll20(start),
                    Tool::Avrae => refusal = refusal.or(self.read_as_avrae(start).err()),
                    Tool::Foundry => {}
                }
                let line = self.source.text[self.line(start)].to_lowercase();
                self.keeps_fractions |= tool != Tool::Avrae
                    && line.contains('/')
                    && !["floor", "ceil", "round"]
                        .iter()
                        .any(|function| line.contains(function));
            }
            place = self.line(start).end;
        }
        // It waits for the other lines, so that its mends can be tried out.
        refusal.map_or(Ok(()), Err)
    }

    fn at(&self, place: usize) -> Scanner<'_> {
        Scanner {
            text: &self.source.text,
            place,
        }
    }

    /// From `start` to the end of its line, or to a comment.
    fn line(&self, start: usize) -> Span {
        let mut ahead = self.at(start);
        while ahead.spaced().peek().is_some() && !ahead.sees_line_break() {
            ahead.skip_piece();
        }
        ahead.since(start)
    }

    /// Roll20 counts dice where we compare their total, and its `>` and `<` include the bound.
    fn read_as_roll20(&mut self, start: usize) {
        for _ in 0..MAX_READINGS {
            let span = self.line(start);
            let line = &self.source.text[span.clone()];
            let reading = foreign::remarks(line).find_map(|remark| {
                let fix = remark.fixes().iter().find(|fix| fix.includes_bounds)?;
                Some(with_bounds_included(&fix.applied(line)))
            });
            match reading.or_else(|| with_comparison_included(line)) {
                Some(reading) if reading != line && self.may_translate() => {
                    self.replace("Roll20", span, &reading)
                }
                _ => return,
            }
        }
    }

    fn read_as_avrae(&mut self, start: usize) -> Result<()> {
        self.translate_terms(start)?;
        let span = self.line(start);
        let line = self.source.text[span.clone()].replace("//", "**");
        let Some((dividend, rest)) = line.split_once('/') else {
            return Ok(());
        };
        // One fraction in a sum of whole numbers, none of them negative, is rounded the same way.
        let is_sum = !rest.contains(['/', '*', '%', ')', '<', '>', '=']);
        if is_sum && !line.contains(['-', '−']) && comparison(dividend).is_none() {
            return Ok(());
        }
        let slash = span.start + dividend.len()..span.start + dividend.len() + 1;
        let error =
            Error::invalid("Avrae keeps fractions, and rounds toward 0 only at the end").at(&slash);
        Err(error.fix(&slash, "/", "to round each division down"))
    }

    fn translate_terms(&mut self, mut place: usize) -> Result<()> {
        while self.at(place).spaced().peek().is_some() && !self.at(place).sees_line_break() {
            let mut ahead = self.at(place);
            let Some(term) = Term::read(ahead) else {
                ahead.skip_piece();
                place = ahead.place;
                continue;
            };
            let text = term
                .translated()
                .filter(|_| self.may_translate())
                .ok_or_else(|| foreign::untranslatable(&term.span))?;
            place = term.span.start + text.len();
            if text != self.source.text[term.span.clone()] {
                self.replace("Avrae", term.span, &text);
            }
        }
        Ok(())
    }
}

/// The place of the first comparison that is no condition of a modifier.
fn comparison(line: &str) -> Option<Scanner<'_>> {
    let mut ahead = Scanner {
        text: line,
        place: 0,
    };
    while { ahead }.comparison().is_none() {
        ahead.peek()?;
        match pool_ends(ahead, ahead.place + MAX_MATCH).last() {
            Some(&end) => ahead.place = end,
            None => ahead.skip_piece(),
        }
    }
    Some(ahead)
}

/// The line with `>=` or `<=`, if it has a strict comparison with a number.
fn with_comparison_included(line: &str) -> Option<String> {
    let mut ahead = comparison(line)?;
    let is_strict = ahead.eat(">") || ahead.eat("<");
    let mut bound = ahead.spaced();
    (is_strict && matches!(bound.integer(), Ok(Some(_))) && !bound.sees_die())
        .then(|| format!("{}={}", &line[..ahead.place], ahead.rest()))
}
