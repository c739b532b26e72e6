//! The arguments that name a game and its piles.

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use heptad_common::text::quoted;
use heptad_common::{Diagnostic, Hint, number};
use heptad_nim::{LastMove, Rules, Solver};

#[derive(Debug, Args)]
pub(crate) struct RulesFlag {
    /// half, nim, subtract:1,3,4, subtract:2-4,9, subtract:squares, subtract:primes,
    /// subtract:powers-of-2, octal:0.77, kayles, dawson, grundy or wythoff [default: half]
    #[arg(long)]
    rules: Option<Rules>,
}

impl RulesFlag {
    pub(super) fn rules(&self) -> Rules {
        self.rules.clone().unwrap_or_default()
    }
}

#[derive(Debug, Args)]
pub(crate) struct GameFlags {
    #[command(flatten)]
    rules: RulesFlag,
    /// What the last move does [default: loses in half, otherwise wins]
    #[arg(long, value_enum, value_name = "FATE", ignore_case = true)]
    last_move: Option<Fate>,
    /// Short for --last-move loses
    #[arg(long, alias = "misère", conflicts_with = "last_move")]
    misere: bool,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Fate {
    Wins,
    Loses,
}

impl GameFlags {
    /// The solver and the piles. The rules are those of `--rules`, or of one of the `words`.
    pub(super) fn read(&self, words: &[String]) -> Result<(Solver, Vec<u64>)> {
        let (mut named, mut piles) = (self.rules.rules.clone(), Vec::new());
        ensure!(
            words.iter().all(|word| !word.trim().is_empty()),
            "a pile is blank; give its size, as in 3 4 5"
        );
        let text = words.join(" ");
        for word in text.split_whitespace() {
            // A word such as 4.5 is more likely a mistaken pile than an octal code.
            if !word.starts_with(char::is_alphabetic) {
                piles.extend(read_piles(word, &text)?);
                continue;
            }
            let rules = (word.parse::<Rules>())
                .map_err(|error| anyhow!("{} is no pile, and {error}", quoted(word)))?;
            ensure!(
                named.replace(rules).is_none(),
                "the rules are named twice; name one game, as in --rules nim"
            );
        }
        let rules = named.unwrap_or_default();
        let last_move = match self.last_move.or(self.misere.then_some(Fate::Loses)) {
            Some(Fate::Wins) => LastMove::Wins,
            Some(Fate::Loses) => LastMove::Loses,
            None => rules.usual_last_move(),
        };
        Ok((Solver::new(rules, last_move), piles))
    }
}

/// One of the words of `text`: a pile such as `1,000`, or a list such as `3,5,7`.
fn read_piles(word: &str, text: &str) -> Result<Vec<u64>, Diagnostic> {
    let items = Vec::from_iter(word.split([',', ';']).filter(|item| !item.is_empty()));
    // Nobody writes a pile of 0 as 000, so `1,000` is no list.
    let is_padded = |item: &&str| item.len() > 1 && item.starts_with('0');
    let list: Result<Vec<u64>, _> = items.iter().map(|item| number::natural(item)).collect();
    let list = list.ok().filter(|_| !items.iter().any(is_padded));
    let lone = word.trim_end_matches([',', ';']);
    match (number::natural(lone), list) {
        (Ok(one), Some(many)) if many.len() > 1 => {
            let mended = |with: String| {
                let words = text.split_whitespace();
                Vec::from_iter(words.map(|it| if it == word { &with } else { it })).join(" ")
            };
            let doubt = format!("{} could be one pile or {}", quoted(word), many.len());
            Err(Diagnostic::new(doubt)
                .hint(Hint::text("as several piles", mended(items.join(" "))))
                .hint(Hint::text("as one pile", mended(one.to_string()))))
        }
        (_, Some(many)) => Ok(many),
        (Ok(one), None) => Ok(vec![one]),
        (Err(error), None) => Err(Diagnostic::new(format!(
            "{} is no pile: {error}",
            quoted(word)
        ))),
    }
}

/// The last pile of `values`. In `values kayles 30`, the rules come here by mistake.
pub(super) fn last_pile(text: &str) -> Result<u64, String> {
    number::natural(text).map_err(|error| match text.parse::<Rules>() {
        Ok(_) => format!("name the last pile, as in nim-game values --upto 30 --rules {text}"),
        Err(_) => error.to_string(),
    })
}
