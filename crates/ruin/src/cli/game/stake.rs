//! The flags that say how much is staked.

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use heptad_common::number;
use heptad_ruin::words::decimal;
use heptad_ruin::{BigRational, Game, Ladder, Move, Rungs, Sizing, Wager, WhenShort};
use num_traits::One;

use super::values::{self, Fraction, Stakes};
use super::{first_given, refuse};

const STAKE: &str = "The stake";

#[derive(Debug, Args)]
pub(super) struct StakeFlags {
    /// The stake, or the first of a system; it multiplies every gain [default: 1]
    #[arg(long, value_name = "B", value_parser = values::stake, help_heading = STAKE)]
    pub(super) bet: Option<BigRational>,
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
    #[arg(long, value_name = "M", value_parser = values::limit, help_heading = STAKE)]
    max_bet: Option<BigRational>,
    /// all-in or stop [default: stop, but a martingale at even money goes all in]
    #[arg(long, value_name = "RULE", hide_possible_values = true, help_heading = STAKE)]
    when_short: Option<WhenShortName>,
    /// Stake this share of the wealth: 2%, kelly or kelly/2
    #[arg(long, value_name = "F", value_parser = values::fraction, help_heading = STAKE)]
    fraction: Option<Fraction>,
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
        let game = Game::without_start(wager);
        let sizing = match (&self.fraction, self.ladder(), &self.bet) {
            (Some(fraction), ..) => Sizing::Fraction(staked_share(fraction, &game.wager)?),
            _ if self.strategy == Some(StrategyName::Bold) => Sizing::Bold {
                max_bet: self.max_bet.clone(),
            },
            (None, Some(ladder), _) => Sizing::Ladder(ladder),
            // Returns compound, so a bet is a multiple of them and no sum of money.
            (None, None, Some(bet)) if game.fraction().is_some() => Sizing::Fraction(bet.clone()),
            (None, None, Some(bet)) => Sizing::Flat(bet.clone()),
            (None, None, None) => return Ok(game),
        };
        Ok(game.with_sizing(sizing))
    }

    pub(super) fn is_kelly(&self) -> bool {
        matches!(self.fraction, Some(Fraction::KellyOver(_)))
    }

    fn ladder(&self) -> Option<Ladder> {
        let when_short = self.when_short.map(|name| match name {
            WhenShortName::AllIn => WhenShort::AllIn,
            WhenShortName::Stop => WhenShort::Stop,
        });
        let mut ladder = match (&self.stakes, self.strategy) {
            (Some(Stakes(stakes)), _) => Ladder::new(
                Rungs::Listed(stakes.clone()),
                self.on_win.unwrap_or(Move::Reset),
                self.on_loss.unwrap_or(Move::By(1)),
            ),
            (_, Some(StrategyName::Martingale)) => Ladder::martingale(),
            (_, Some(StrategyName::Dalembert)) => Ladder::dalembert(),
            (_, Some(StrategyName::Fibonacci)) => Ladder::fibonacci(),
            (_, Some(StrategyName::Paroli)) => Ladder::paroli(),
            _ if when_short == Some(WhenShort::AllIn) => Ladder::flat(),
            _ => return None,
        };
        ladder.bet = self.bet.clone().unwrap_or_else(BigRational::one);
        (ladder.max_bet, ladder.when_short) = (self.max_bet.clone(), when_short);
        Some(ladder)
    }

    /// Refuses a flag that the others would leave with no effect.
    fn check(&self, wager: &Wager) -> Result<()> {
        let system = first_given(&[
            (
                "--strategy",
                self.strategy.is_some_and(|name| name != StrategyName::Flat),
            ),
            ("--stakes", self.stakes.is_some()),
            ("--max-bet", self.max_bet.is_some()),
            ("--when-short", self.when_short.is_some()),
        ]);
        let bet = self.bet.as_ref().map(|_| "--bet");
        let stops = matches!(self.when_short, Some(WhenShortName::Stop)).then_some("--when-short");
        let is_bold = self.strategy == Some(StrategyName::Bold);
        let moves = first_given(&[
            ("--on-win", self.on_win.is_some()),
            ("--on-loss", self.on_loss.is_some()),
        ]);
        let worst_return = wager
            .compounds()
            .then(|| -wager.outcomes().swap_remove(0).0);
        let loses_all = (self.bet.as_ref().zip(worst_return))
            .is_some_and(|(bet, loss)| bet * loss >= BigRational::one());
        for (applies, flag, why) in [
            (
                self.fraction.is_some(),
                system.or(bet),
                "--fraction sets each stake from the wealth",
            ),
            (
                loses_all,
                bet,
                "percentages compound on the whole wealth, and so large a multiple of them could lose it all",
            ),
            (
                wager.compounds(),
                system,
                "percentages compound on the whole wealth",
            ),
            (
                matches!(wager, Wager::Rate(_)),
                system,
                "a win rate has no single wins and losses",
            ),
            (
                is_bold,
                bet.or(stops),
                "bold play picks its own stakes, which --max-bet can cap",
            ),
            (
                self.stakes.is_some(),
                self.strategy.map(|_| "--strategy"),
                "--stakes gives a system",
            ),
            (
                self.stakes.is_none(),
                moves,
                "there is no ladder such as --stakes 1,3,2,6 to move along",
            ),
        ] {
            if let Some(flag) = flag.filter(|_| applies) {
                bail!(refuse(flag, format!("{why}; leave out {flag}")));
            }
        }
        let bet = self.bet.clone().unwrap_or_else(BigRational::one);
        if let Some(limit) = self
            .max_bet
            .as_ref()
            .filter(|limit| **limit < bet && !is_bold)
        {
            let (bet, limit) = (decimal(&bet), decimal(limit));
            bail!(refuse(
                "--max-bet",
                format!("--max-bet {limit} is below --bet {bet}; raise the limit or lower the bet")
            ));
        }
        Ok(())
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
        refuse(
            "--fraction",
            "this bet has no edge, so the Kelly stake is nothing; give a share, as in --fraction 2%"
        )
    );
    let best = match best.fraction() {
        Some(exactly) => exactly.clone(),
        None => number::rational(&format!("{:e}", best.to_f64()))?,
    };
    Ok(best / divisor)
}
