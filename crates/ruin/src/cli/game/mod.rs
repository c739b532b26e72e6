//! The flags that describe a game.

mod bet;
mod results;
mod stake;
pub(super) mod values;

use anyhow::{Result, anyhow};
use clap::Args;
use heptad_common::cli::Session;
use heptad_common::number;
use heptad_ruin::{BigRational, Drawdown, Error, Game};

pub(super) use bet::BetFlags;
use stake::StakeFlags;

const END: &str = "When play stops";

#[derive(Debug, Args)]
pub(super) struct GameFlags {
    /// The wealth at the start
    #[arg(long, alias = "bankroll", value_name = "K", value_parser = values::whole_amount)]
    start: Option<u64>,
    /// On reaching this total wealth [default: no goal]
    #[arg(long, value_name = "N", value_parser = values::whole_amount, help_heading = END)]
    goal: Option<u64>,
    /// After this many bets [default: no limit]
    #[arg(long, value_name = "BETS", value_parser = number::natural, help_heading = END)]
    #[arg(aliases = ["hands", "spins", "trades"])]
    within: Option<u64>,
    /// At this wealth or less [default: when the worst loss cannot be covered]
    #[arg(long, value_name = "F", value_parser = values::amount, help_heading = END)]
    floor: Option<BigRational>,
    /// This far below the peak wealth; with --fraction, a percentage
    #[arg(long, value_name = "D", value_parser = values::drawdown, help_heading = END)]
    drawdown: Option<Drawdown>,
    /// Keeps that peak from rising above this wealth
    #[arg(long, value_name = "W", value_parser = values::whole_amount, help_heading = END)]
    trail_until: Option<u64>,
    /// After this many losses in a row
    #[arg(long, value_name = "K", value_parser = number::positive, help_heading = END)]
    streak: Option<u64>,
    /// The bets in a day, for --daily-loss
    #[arg(long, value_name = "N", value_parser = number::positive, requires = "daily_loss", help_heading = END)]
    per_day: Option<u64>,
    /// This far below the day's opening wealth
    #[arg(long, value_name = "L", value_parser = values::amount, requires = "per_day", help_heading = END)]
    daily_loss: Option<BigRational>,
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
}

impl GameFlags {
    pub(super) fn read(&self, session: &Session) -> Result<Asked> {
        let (wager, bet_name) = self.bet.wager(session)?;
        let mut game = self.stake.game(wager)?;
        if let Some(start) = self.start {
            game = game.starting_at(start);
        }
        (game.goal, game.within, game.streak) = (self.goal, self.within, self.streak);
        (game.drawdown, game.trail_until) = (self.drawdown.clone(), self.trail_until);
        game.floor = self.floor.clone();
        if let (Some(per_day), Some(loss)) = (self.per_day, &self.daily_loss) {
            game = game.with_daily_loss(per_day, loss.clone());
        }
        let name = match self.stake.name(&game) {
            Some(stakes) => format!("{bet_name}; {stakes}"),
            None => bet_name,
        };
        Ok(Asked { game, name })
    }
}

impl Asked {
    pub(super) fn answer<T>(
        &mut self,
        _: &Session,
        question: impl Fn(&Game) -> Result<T, Error>,
    ) -> Result<T> {
        Ok(question(&self.game)?)
    }
}

/// An error of the library, with each field that it names in backticks spelled as its flag.
pub(super) fn in_flags(error: Error) -> anyhow::Error {
    let message = error.to_string();
    let spelled = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned(),
        _ => format!("--{}", part.replace('_', "-")),
    };
    anyhow!(String::from_iter(
        message.split('`').enumerate().map(spelled)
    ))
}

/// The name of the first of these flags that was given.
fn first_given(flags: &[(&'static str, bool)]) -> Option<&'static str> {
    flags.iter().find(|flag| flag.1).map(|flag| flag.0)
}
