//! The flags that describe a game.

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use heptad_common::cli::Session;
use heptad_common::number;
use heptad_common::text::grouped;
use heptad_ruin::{BigRational, Game, Payouts, Rate, Staking, Strategy, Wager, WhenShort};

/// A game with its start.
#[derive(Debug, Args)]
pub(super) struct GameFlags {
    /// The wealth at the start
    #[arg(long, value_name = "K", value_parser = number::natural)]
    start: u64,
    #[command(flatten)]
    rules: RuleFlags,
}

/// A game without its start.
#[derive(Debug, Args)]
pub(super) struct RuleFlags {
    /// Stop on reaching this total wealth [default: no goal]
    #[arg(long, value_name = "N", value_parser = number::positive)]
    goal: Option<u64>,
    /// Stop after this many bets [default: no limit]
    #[arg(long, value_name = "BETS", value_parser = number::natural)]
    within: Option<u64>,

    /// The chance of winning a bet [default: 1/2]
    #[arg(long = "p", value_name = "P", value_parser = number::chance, help_heading = EVEN_MONEY)]
    chance: Option<BigRational>,
    /// flat (the default), bold or martingale
    #[arg(long, value_name = "NAME", hide_possible_values = true, help_heading = EVEN_MONEY)]
    strategy: Option<StrategyName>,
    /// The base stake [default: 1]
    #[arg(long, value_name = "B", value_parser = number::positive, help_heading = EVEN_MONEY)]
    bet: Option<u64>,
    /// The table limit
    #[arg(long, value_name = "M", value_parser = number::positive, help_heading = EVEN_MONEY)]
    max_bet: Option<u64>,
    /// all-in or stop [default: flat stops, martingale goes all in]
    #[arg(long, value_name = "RULE", hide_possible_values = true, help_heading = EVEN_MONEY)]
    when_short: Option<WhenShortName>,

    /// Gains and their chances: "+35:1/37,-1:36/37"
    #[arg(long, value_name = "TABLE", help_heading = "Or any payout table")]
    payouts: Option<Payouts>,

    /// The mean gain
    #[arg(long, value_name = "R", value_parser = number::rational, help_heading = RATE)]
    rate: Option<BigRational>,
    /// The standard deviation of the gain
    #[arg(long = "sd", value_name = "S", value_parser = number::rational, help_heading = RATE)]
    std_dev: Option<BigRational>,
    /// The bets that those two cover [default: 1]
    #[arg(long, value_name = "N", value_parser = number::positive, help_heading = RATE)]
    per: Option<u64>,
}

const EVEN_MONEY: &str = "Bets at even money";
const RATE: &str = "Or a win rate (an approximation)";

#[derive(Debug, Clone, Copy, ValueEnum)]
enum StrategyName {
    Flat,
    Bold,
    Martingale,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum WhenShortName {
    #[value(alias = "all_in")]
    AllIn,
    Stop,
}

impl GameFlags {
    pub(super) fn game(&self, session: &Session) -> Result<Game> {
        let game = self.rules.game(self.start)?;
        // For other bets the library refuses such a start.
        if let (Wager::Payouts(_), Some(goal)) = (&game.wager, game.goal)
            && game.start > goal
        {
            session.warn(format_args!(
                "the start, {}, is above the goal, {}; the goal is the total wealth to reach, so \
                 to gain {1} make it {}",
                grouped(game.start),
                grouped(goal),
                grouped(u128::from(game.start) + u128::from(goal))
            ));
        }
        Ok(game)
    }
}

impl RuleFlags {
    pub(super) fn game(&self, start: u64) -> Result<Game> {
        let mut game = Game::new(start, self.wager()?);
        (game.goal, game.within) = (self.goal, self.within);
        Ok(game)
    }

    fn wager(&self) -> Result<Wager> {
        let first =
            |flags: &[(&'static str, bool)]| flags.iter().find(|flag| flag.1).map(|flag| flag.0);
        let even_money = first(&[
            ("--p", self.chance.is_some()),
            ("--strategy", self.strategy.is_some()),
            ("--bet", self.bet.is_some()),
            ("--max-bet", self.max_bet.is_some()),
            ("--when-short", self.when_short.is_some()),
        ]);
        let payouts = first(&[("--payouts", self.payouts.is_some())]);
        let rate = first(&[
            ("--rate", self.rate.is_some()),
            ("--sd", self.std_dev.is_some()),
            ("--per", self.per.is_some()),
        ]);
        let given: Vec<&str> = [even_money, payouts, rate].into_iter().flatten().collect();
        if let [one, other, ..] = given[..] {
            bail!(
                "{one} and {other} describe different kinds of bet; give one kind: even money \
                 (--p, with any --strategy), --payouts, or --rate with --sd"
            );
        }
        if let Some(flag) = rate {
            let (Some(mean), Some(std_dev)) = (&self.rate, &self.std_dev) else {
                bail!(
                    "{flag} is not enough; give both --rate and --sd, as in --rate 4 --sd 90 --per 100"
                );
            };
            return Ok(Wager::Rate(Rate::new(
                mean.clone(),
                std_dev.clone(),
                self.per.unwrap_or(1),
            )));
        }
        if let Some(payouts) = &self.payouts {
            return Ok(Wager::Payouts(payouts.clone()));
        }
        let half = || BigRational::new(1.into(), 2.into());
        Ok(Wager::EvenMoney(
            self.chance.clone().unwrap_or_else(half),
            self.staking()?,
        ))
    }

    fn staking(&self) -> Result<Staking> {
        let mut staking = Staking::new(match self.strategy {
            None | Some(StrategyName::Flat) => Strategy::Flat,
            Some(StrategyName::Bold) => Strategy::Bold,
            Some(StrategyName::Martingale) => Strategy::Martingale,
        });
        match staking.strategy {
            Strategy::Bold => {
                ensure!(
                    self.goal.is_some(),
                    "--strategy bold stakes what reaches the goal; add --goal"
                );
                ensure!(
                    self.bet.is_none() && self.when_short.is_none(),
                    "--strategy bold picks its own stakes; leave out --bet and --when-short, or cap \
                     them with --max-bet"
                );
            }
            Strategy::Martingale => ensure!(
                self.goal.is_some() || self.within.is_some(),
                "--strategy martingale needs a point to stop at; add --goal or --within"
            ),
            _ => {}
        }
        staking.bet = self.bet.unwrap_or(staking.bet);
        staking.max_bet = self.max_bet;
        if let Some(max_bet) = self.max_bet {
            ensure!(
                max_bet >= staking.bet,
                "--max-bet {max_bet} is below --bet {}; raise the limit or lower the bet",
                staking.bet
            );
        }
        staking.when_short = match self.when_short {
            None => staking.when_short,
            Some(WhenShortName::AllIn) => WhenShort::AllIn,
            Some(WhenShortName::Stop) => WhenShort::Stop,
        };
        Ok(staking)
    }
}
