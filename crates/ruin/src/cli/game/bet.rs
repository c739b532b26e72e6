//! The flags that say what one unit staked can win and lose.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use heptad_common::cli::Session;
use heptad_common::number;
use heptad_common::text::{counted, input_name};
use heptad_ruin::{BigRational, Payouts, Rate, Results, Wager};
use num_traits::One;

use super::values::{self, Typed};
use super::{first_given, results};
use crate::cli::words::{decimal, share};

const BET: &str = "The bet (even money unless you say otherwise)";

#[derive(Debug, Args)]
pub(in crate::cli) struct BetFlags {
    /// The chance of winning a bet [default: 1/2]
    #[arg(long = "p", alias = "chance", value_name = "P", value_parser = values::chance, help_heading = BET)]
    chance: Option<Typed>,
    /// What a win pays, with --p: -110, +150, 35/1 or 1.91
    #[arg(long, value_name = "X", value_parser = values::odds, help_heading = BET)]
    odds: Option<Typed>,
    /// Gains and their chances, as in "+35:1/37,-1:36/37"; or pass, pass-2x, pass-345x, banker or
    /// jacks-9-6
    #[arg(long, value_name = "TABLE", help_heading = BET)]
    payouts: Option<String>,
    /// Your own net results, one a line; - is standard input
    #[arg(long, value_name = "FILE", help_heading = BET)]
    results: Option<PathBuf>,
    /// Cash back for each unit bet, as in 0.75%
    #[arg(long, value_name = "R", value_parser = number::money, help_heading = BET)]
    rebate: Option<BigRational>,
    /// A win rate: the mean gain, with --sd (an approximation)
    #[arg(long, value_name = "R", value_parser = number::money, help_heading = BET)]
    rate: Option<BigRational>,
    /// The standard deviation of the gain
    #[arg(long = "sd", value_name = "S", value_parser = number::money, help_heading = BET)]
    std_dev: Option<BigRational>,
    /// The bets that those two cover [default: 1]
    #[arg(long, value_name = "N", value_parser = number::positive, help_heading = BET)]
    per: Option<u64>,
}

impl BetFlags {
    /// The bet, and a few words that name it.
    pub(in crate::cli) fn wager(&self, session: &Session) -> Result<(Wager, String)> {
        let rate = first_given(&[
            ("--rate", self.rate.is_some()),
            ("--sd", self.std_dev.is_some()),
            ("--per", self.per.is_some()),
        ]);
        let kinds = [
            first_given(&[
                ("--odds", self.odds.is_some()),
                ("--p", self.chance.is_some()),
            ]),
            self.payouts.as_ref().map(|_| "--payouts"),
            self.results.as_ref().map(|_| "--results"),
            rate,
        ];
        if let [one, other, ..] = kinds.into_iter().flatten().collect::<Vec<_>>()[..] {
            bail!(
                "{one} and {other} describe different kinds of bet; give one kind: --p with or \
                 without --odds, --payouts, --results, or --rate with --sd"
            );
        }
        if let Some(flag) = rate {
            return self.rate(flag);
        }
        let (wager, name) = self.single_bets(session)?;
        let Some(rebate) = &self.rebate else {
            return Ok((wager, name));
        };
        Ok((
            wager.with_rebate(rebate)?,
            format!("{name}, {} back", share(rebate)),
        ))
    }

    fn rate(&self, flag: &str) -> Result<(Wager, String)> {
        let (Some(mean), Some(std_dev)) = (&self.rate, &self.std_dev) else {
            bail!(
                "{flag} is not enough; give both --rate and --sd, as in --rate 4 --sd 90 --per 100"
            );
        };
        ensure!(
            self.rebate.is_none(),
            "--rebate is for single bets; with a win rate, add the cash back to --rate"
        );
        let per = self.per.unwrap_or(1);
        let name = format!(
            "A win rate of {} with a standard deviation of {}, per {}",
            decimal(mean),
            decimal(std_dev),
            counted(per, "bet").trim_start_matches("1 ")
        );
        Ok((
            Wager::Rate(Rate::new(mean.clone(), std_dev.clone(), per)),
            name,
        ))
    }

    fn single_bets(&self, session: &Session) -> Result<(Wager, String)> {
        let (payouts, name) = if let Some(text) = &self.payouts {
            let (payouts, scaled_from) = Payouts::read(text).context("cannot use --payouts")?;
            if let Some(sum) = scaled_from {
                let sum = heptad_common::exact::significant(&sum.into(), 15);
                session.note(format_args!(
                    "the chances sum to {sum}, so each is divided by that"
                ));
            }
            let gains = counted(payouts.outcomes().count(), "payout");
            let name = if text.len() <= 44 {
                format!("Payouts {}", text.trim())
            } else {
                format!("A table of {gains}")
            };
            (payouts, name)
        } else if let Some(path) = &self.results {
            let text = session.read_text(path)?;
            let source = input_name(path);
            let fault = || format!("cannot use the results in {source}");
            let (results, notes) = results::read(&text).with_context(fault)?;
            notes.iter().for_each(|note| session.note(note));
            let name = format!("{} from {source}", counted(results.len(), "result"));
            let results = Results::amounts(&results).with_context(fault)?;
            return Ok((Wager::Results(results), name));
        } else if let Some(odds) = &self.odds {
            let Some(chance) = &self.chance else {
                let fair = (&odds.value + BigRational::one()).recip();
                bail!(
                    "--odds says what a win pays; add --p, your chance of winning (at these odds, \
                     --p {fair} breaks even)"
                );
            };
            (
                Payouts::at_odds(odds.value.clone(), chance.value.clone())?,
                format!("Odds of {}, won with chance {}", odds.text, chance.text),
            )
        } else {
            let chance = self
                .chance
                .clone()
                .map_or_else(|| values::chance("1/2"), Ok)?;
            let name = format!("Even money, won with chance {}", chance.text);
            return Ok((Wager::even_money(chance.value), name));
        };
        Ok((Wager::Payouts(payouts), name))
    }
}
