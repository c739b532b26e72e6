//! The flags that say how much is staked.

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use heptad_common::number;
use heptad_ruin::{BigRational, Game, Ladder, Move, Rungs, Sizing, Wager, WhenShort};
use num_traits::{One, Signed};

use super::first_given;
use super::values::{self, Fraction, Stakes};
use crate::cli::words::{decimal, share};

const STAKE: &str = "The stake";

#[derive(Debug, Args)]
pub(super) struct StakeFlags {
    /// The stake, or the first of a system; it multiplies every gain [default: 1]
    #[arg(long, value_name = "B", value_parser = values::amount, help_heading = STAKE)]
    bet: Option<BigRational>,
    /// flat (the default), bold, martingale, dalembert, fibonacci or paroli
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true, help_heading = STAKE)]
    strategy: Option<StrategyName>,
    /// Your own ladder of stakes, in bets: 1,1,2,3
    #[arg(long, value_name = "LIST", value_parser = values::stakes, help_heading = STAKE)]
    stakes: Option<Stakes>,
    /// The move on that ladder after a win: reset, or rungs such as -2 [default: reset]
    #[arg(long, value_name = "MOVE", value_parser = values::ladder_move, help_heading = STAKE)]
    on_win: Option<Move>,
    /// The move after a loss [default: +1]
    #[arg(long, value_name = "MOVE", value_parser = values::ladder_move, help_heading = STAKE)]
    on_loss: Option<Move>,
    /// The table limit
    #[arg(long, value_name = "M", value_parser = values::amount, help_heading = STAKE)]
    max_bet: Option<BigRational>,
    /// all-in or stop [default: stop, but a martingale at even money goes all in]
    #[arg(long, value_name = "RULE", hide_possible_values = true, help_heading = STAKE)]
    when_short: Option<WhenShortName>,
    /// Stake this share of the wealth: 2%, kelly or kelly/2
    #[arg(long, value_name = "F", value_parser = values::fraction, help_heading = STAKE)]
    fraction: Option<Fraction>,
    /// Round one bet's gains to multiples of this, keeping their mean
    #[arg(long, value_name = "U", value_parser = values::amount, help_heading = STAKE)]
    round: Option<BigRational>,
    /// Refuse a game rather than round or simulate it
    #[arg(long, conflicts_with = "round", help_heading = STAKE)]
    exact: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum StrategyName {
    Flat,
    Bold,
    Martingale,
    #[value(alias = "d'alembert")]
    Dalembert,
    Fibonacci,
    Paroli,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum WhenShortName {
    #[value(alias = "all_in")]
    AllIn,
    Stop,
}

impl StakeFlags {
    /// A game with this bet and these stakes, but as yet no start and no end.
    pub(super) fn game(&self, wager: Wager) -> Result<Game> {
        self.check(&wager)?;
        let mut game = Game::without_start(wager);
        // With no flag the library's default stands, which for returns is the whole wealth.
        if let Some(sizing) = self.sizing(&game.wager)? {
            game.sizing = sizing;
        }
        match &self.round {
            Some(step) => Ok(game.rounded(step)?),
            None if self.exact => Ok(game.exactly()),
            None => Ok(game),
        }
    }

    /// The stakes in a few words.
    pub(super) fn name(&self, game: &Game) -> Option<String> {
        if let Some(fraction) = game.fraction() {
            return Some(format!("staking {} of the wealth", share(fraction)));
        }
        let bet = decimal(&game.base_bet());
        let system = match (self.strategy, &self.stakes) {
            (_, Some(Stakes(stakes))) => {
                let stakes: Vec<String> = stakes.iter().map(u64::to_string).collect();
                format!("stakes of {bet} × {}", stakes.join("-"))
            }
            (None | Some(StrategyName::Flat), _) => {
                return self.bet.as_ref().map(|_| format!("{bet} a bet"));
            }
            (Some(StrategyName::Bold), _) => "bold play".to_owned(),
            (Some(StrategyName::Dalembert), _) => format!("d'Alembert from {bet}"),
            (Some(name), _) => format!("{name:?} from {bet}"),
        };
        let limit = self
            .max_bet
            .as_ref()
            .map(|limit| format!(" up to {}", decimal(limit)));
        Some(system + &limit.unwrap_or_default())
    }

    fn check(&self, wager: &Wager) -> Result<()> {
        let system = first_given(&[
            ("--strategy", self.strategy.is_some()),
            ("--stakes", self.stakes.is_some()),
            ("--max-bet", self.max_bet.is_some()),
            ("--when-short", self.when_short.is_some()),
        ]);
        let fixed = first_given(&[
            ("--bet", self.bet.is_some()),
            ("--round", self.round.is_some()),
        ]);
        if let (Some(_), Some(flag)) = (&self.fraction, system.or(fixed)) {
            bail!("--fraction sets each stake from the wealth, with no rounding; leave out {flag}");
        }
        if let (Wager::Rate(_), Some(flag)) = (wager, system) {
            bail!(
                "{flag} and --rate do not combine, since a win rate has no single wins and losses; \
                 use --bet or --fraction, or give the bet with --p or --payouts"
            );
        }
        ensure!(
            self.stakes.is_none() || self.strategy.is_none(),
            "--stakes and --strategy each give a system; leave one out"
        );
        ensure!(
            self.stakes.is_some() || (self.on_win.is_none() && self.on_loss.is_none()),
            "--on-win and --on-loss move along your own ladder; add one, as in --stakes 1,3,2,6"
        );
        let bet = self.bet();
        ensure!(
            bet.is_positive(),
            "--bet is {}; it must be above 0",
            decimal(&bet)
        );
        if let Some(max_bet) = &self.max_bet {
            ensure!(
                *max_bet >= bet,
                "--max-bet {} is below --bet {}; raise the limit or lower the bet",
                decimal(max_bet),
                decimal(&bet)
            );
        }
        Ok(())
    }

    fn bet(&self) -> BigRational {
        self.bet.clone().unwrap_or_else(BigRational::one)
    }

    fn when_short(&self) -> Option<WhenShort> {
        self.when_short.map(|name| match name {
            WhenShortName::AllIn => WhenShort::AllIn,
            WhenShortName::Stop => WhenShort::Stop,
        })
    }

    fn sizing(&self, wager: &Wager) -> Result<Option<Sizing>> {
        if let Some(fraction) = &self.fraction {
            return Ok(Some(Sizing::Fraction(staked_share(fraction, wager)?)));
        }
        let (max_bet, when_short) = (self.max_bet.clone(), self.when_short());
        let mut ladder = match (&self.stakes, self.strategy.unwrap_or(StrategyName::Flat)) {
            (Some(Stakes(stakes)), _) => Ladder::new(
                Rungs::Listed(stakes.clone()),
                self.on_win.unwrap_or(Move::Reset),
                self.on_loss.unwrap_or(Move::By(1)),
            ),
            (_, StrategyName::Flat) if when_short == Some(WhenShort::AllIn) => Ladder::flat(),
            (_, StrategyName::Flat) => return Ok(self.bet.clone().map(Sizing::Flat)),
            (_, StrategyName::Bold) => {
                ensure!(
                    self.bet().is_one() && when_short != Some(WhenShort::Stop),
                    "bold play picks its own stakes; leave out --bet and --when-short, or cap \
                     them with --max-bet"
                );
                return Ok(Some(Sizing::Bold { max_bet }));
            }
            (_, StrategyName::Martingale) => Ladder::martingale(),
            (_, StrategyName::Dalembert) => Ladder::dalembert(),
            (_, StrategyName::Fibonacci) => Ladder::fibonacci(),
            (_, StrategyName::Paroli) => Ladder::paroli(),
        };
        (ladder.bet, ladder.max_bet, ladder.when_short) = (self.bet(), max_bet, when_short);
        Ok(Some(Sizing::Ladder(ladder)))
    }
}

fn staked_share(fraction: &Fraction, wager: &Wager) -> Result<BigRational> {
    let divisor = match fraction {
        Fraction::Given(share) => return Ok(share.clone()),
        Fraction::KellyOver(divisor) => divisor,
    };
    let best = heptad_ruin::kelly(wager)?.fraction;
    ensure!(
        best.is_positive(),
        "this bet has no edge, so the Kelly stake is nothing; give a share, as in --fraction 2%"
    );
    let best = match best.fraction() {
        Some(exactly) => exactly.clone(),
        None => number::rational(&format!("{:e}", best.to_f64()))?,
    };
    Ok(best / divisor)
}
