//! The flags that describe a game.

mod bet;
mod stake;
pub(super) mod values;

use anyhow::{Result, bail};
use clap::Args;
use heptad_common::cli::Session;
use heptad_common::{Diagnostic, Note, number};
use heptad_ruin::{BigRational, Drawdown, Game, Unknown, words};

pub(super) use bet::{BetFlags, FileFlags, RateFlags};
use stake::StakeFlags;

const END: &str = "When play stops";
const ACCURACY: &str = "Accuracy";

#[derive(Debug, Args)]
pub(super) struct GameFlags {
    /// The wealth at the start
    #[arg(long, alias = "bankroll", value_name = "K", value_parser = values::whole_amount)]
    start: Option<u64>,
    /// On reaching this total wealth; with no start, this gain [default: no goal]
    #[arg(long, value_name = "N", value_parser = values::whole_amount, help_heading = END)]
    goal: Option<u64>,
    /// After this many bets [default: no limit]
    #[arg(long, value_name = "BETS", value_parser = number::natural, help_heading = END)]
    #[arg(aliases = ["hands", "spins", "trades"])]
    within: Option<u64>,
    /// At this wealth or less [default: when the likeliest loss cannot be covered]
    #[arg(long, value_name = "F", value_parser = values::amount, help_heading = END)]
    floor: Option<BigRational>,
    /// This far below the peak wealth: an amount, or a percentage of the peak
    #[arg(long, value_name = "D", value_parser = values::drawdown, help_heading = END)]
    drawdown: Option<Drawdown>,
    /// Keeps that peak from rising above this wealth
    #[arg(long, value_name = "W", value_parser = values::whole_amount, help_heading = END)]
    trail_until: Option<u64>,
    /// After this many losses in a row
    #[arg(long, value_name = "K", value_parser = number::positive, help_heading = END)]
    streak: Option<u64>,
    /// At this loss since the day began, with --per-day
    #[arg(long, value_name = "L", value_parser = values::amount, help_heading = END)]
    daily_loss: Option<BigRational>,
    /// The bets in each day
    #[arg(long, value_name = "N", value_parser = number::positive, help_heading = END)]
    per_day: Option<u64>,
    /// Refuse, in place of rounding the gains or simulating
    #[arg(long, help_heading = ACCURACY)]
    exact: bool,
    /// Round one bet's gains to multiples of this, keeping their mean [default: as needed]
    #[arg(long, value_name = "U", value_parser = values::amount, help_heading = ACCURACY)]
    round: Option<BigRational>,
    #[command(flatten)]
    bet: BetFlags,
    #[command(flatten)]
    stake: StakeFlags,
}

/// A game as it was asked about.
pub(super) struct Asked {
    pub(super) game: Game,
    /// The bet and the stakes in a few words, for a plot.
    pub(super) name: String,
    /// What was assumed in reading the bet.
    notes: Vec<Note>,
}

impl GameFlags {
    pub(super) fn read(&self, session: &Session) -> Result<Asked> {
        let mut notes = Vec::new();
        let (wager, bet_name) = self.bet.wager(session, &mut notes)?;
        let mut game = self.stake.game(wager)?;
        (game.start, game.goal, game.within) = (self.start, self.goal, self.within);
        (game.drawdown, game.trail_until) = (self.drawdown.clone(), self.trail_until);
        (game.floor, game.streak) = (self.floor.clone(), self.streak);
        game = match (self.per_day, &self.daily_loss) {
            (Some(bets), Some(loss)) => game.with_daily_loss(bets, loss.clone()),
            (None, None) => game,
            (Some(_), None) => bail!(refuse(
                "--daily-loss",
                "--per-day is for a daily limit; add --daily-loss, the most that a day may lose"
            )),
            (None, Some(_)) => bail!(refuse(
                "--per-day",
                "--daily-loss needs the length of a day; add --per-day, the bets in each"
            )),
        };
        game = match (&self.round, self.exact) {
            (None, false) => game,
            (None, true) => game.exactly(),
            (Some(step), false) => game.rounded(step)?,
            (Some(_), true) => bail!(refuse(
                "--round",
                "--exact forbids rounding; leave out --round"
            )),
        };
        let name = match words::stake(&game) {
            Some(stake) => format!("{bet_name}. {stake}"),
            None => bet_name,
        };
        Ok(Asked { game, name, notes })
    }

    /// The flags with a stand-in for the value that a search will replace.
    pub(super) fn standing_in_for(mut self, unknown: Unknown) -> Result<Self> {
        let bet = &mut self.bet;
        let (flag, is_given) = match unknown {
            Unknown::Chance => ("--p", bet.chance.replace(values::chance("1/2")?).is_some()),
            Unknown::Rate => (
                "--rate",
                bet.rate.rate.replace(BigRational::default()).is_some(),
            ),
            _ => ("--bet", self.stake.bet.is_some()),
        };
        if is_given {
            bail!(refuse(
                flag,
                format!("{flag} is what is to be found, so leave it out")
            ));
        }
        match (unknown, bet.table_flag(), self.stake.is_kelly()) {
            (Unknown::Bet, ..) => Ok(self),
            (_, Some(table), _) => bail!(refuse(
                table,
                format!("{table} fixes the bet's chances, which leaves no {flag} to find")
            )),
            (.., true) => bail!(refuse(
                "--fraction",
                format!("the Kelly stake depends on {flag}; give a share, as in --fraction 2%")
            )),
            (Unknown::Rate, ..) if bet.rate.std_dev.is_none() => bail!(refuse(
                "--sd",
                "a win rate needs its standard deviation; add --sd, as in --sd 90 --per 100"
            )),
            _ => Ok(self),
        }
    }
}

impl Asked {
    /// Puts the notes on the input before those of an answer.
    pub(super) fn add_notes(&self, notes: &mut Vec<Note>) {
        notes.splice(..0, self.notes.iter().cloned());
    }
}

/// An error for which `flag` is at fault, or missing.
pub(super) fn refuse(flag: &str, message: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(message).flag(flag)
}

/// The name of the first of these flags that was given.
fn first_given(flags: &[(&'static str, bool)]) -> Option<&'static str> {
    flags.iter().find(|flag| flag.1).map(|flag| flag.0)
}
