//! The flags that say what one unit staked can win and lose.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use heptad_common::cli::Session;
use heptad_common::text::{counted, input_name};
use heptad_common::{Note, exact, number};
use heptad_ruin::words::{decimal, share};
use heptad_ruin::{BigRational, DecimalMark, Layout, Payouts, Rate, Results, Wager};
use num_traits::One;

use super::values::{self, Typed};
use super::{first_given, refuse};

const BET: &str = "The bet (even money unless you say otherwise)";
/// A longer table does not fit under a plot's title.
const LONGEST_NAME: usize = 44;

#[derive(Debug, Args)]
#[command(next_help_heading = BET)]
pub(in crate::cli) struct BetFlags {
    /// The chance of winning a bet [default: 1/2]
    #[arg(long = "p", alias = "chance", value_name = "P", value_parser = values::chance)]
    pub(in crate::cli) chance: Option<Typed>,
    /// What a win pays, with --p: -110, +150, 35/1, 3:1 or 1.91
    #[arg(long, value_name = "X", value_parser = values::odds)]
    odds: Option<Typed>,
    /// Gains and their chances, as in "+35:1/37,-1:36/37"; or pass, pass-2x, pass-345x, banker,
    /// blackjack or jacks-9-6
    #[arg(long, value_name = "TABLE")]
    payouts: Option<String>,
    /// Cash back for each unit bet, as in 0.75%
    #[arg(long, value_name = "R", value_parser = number::money)]
    rebate: Option<BigRational>,
    #[command(flatten)]
    file: FileFlags,
    #[command(flatten)]
    pub(super) rate: RateFlags,
}

#[derive(Debug, Args)]
pub(in crate::cli) struct FileFlags {
    /// Your own net results or percent returns, as a list or CSV; - is standard input
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// The heading or number of their column, if several hold numbers
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// point or comma, if the file does not settle what 1.250 means
    #[arg(long, value_name = "MARK", hide_possible_values = true)]
    decimal_mark: Option<MarkName>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum MarkName {
    #[value(alias = ".")]
    Point,
    #[value(alias = ",")]
    Comma,
}

#[derive(Debug, Args)]
pub(in crate::cli) struct RateFlags {
    /// A win rate: the mean gain, with --sd (an approximation)
    #[arg(long, value_name = "R", value_parser = number::money)]
    pub(super) rate: Option<BigRational>,
    /// The standard deviation of the gain
    #[arg(long = "sd", value_name = "S", value_parser = number::money)]
    pub(super) std_dev: Option<BigRational>,
    /// The bets that those two cover [default: 1]
    #[arg(long, value_name = "N", value_parser = number::positive)]
    per: Option<u64>,
}

impl BetFlags {
    /// The bet, and a few words that name it. What was assumed in reading it joins the `notes`.
    pub(in crate::cli) fn wager(
        &self,
        session: &Session,
        notes: &mut Vec<Note>,
    ) -> Result<(Wager, String)> {
        let kinds = [
            first_given(&[
                ("--odds", self.odds.is_some()),
                ("--p", self.chance.is_some()),
            ]),
            self.table_flag(),
            self.payouts
                .as_ref()
                .and(self.file.results.as_ref())
                .map(|_| "--results"),
            self.rate.flag(),
        ];
        if let [one, other, ..] = kinds.into_iter().flatten().collect::<Vec<_>>()[..] {
            bail!(refuse(
                other,
                format!(
                    "{one} and {other} describe different kinds of bet; give one kind: --p with or \
                     without --odds, --payouts, --results, or --rate with --sd"
                )
            ));
        }
        let (wager, name) = self.before_rebate(session, notes)?;
        Ok(match &self.rebate {
            Some(rebate) => (
                wager.with_rebate(rebate)?,
                format!("{name}, {} back", share(rebate)),
            ),
            None => (wager, name),
        })
    }

    /// The flag that gives the gains with their chances, if one does.
    pub(super) fn table_flag(&self) -> Option<&'static str> {
        first_given(&[
            ("--payouts", self.payouts.is_some()),
            ("--results", self.file.results.is_some()),
        ])
    }

    fn before_rebate(&self, session: &Session, notes: &mut Vec<Note>) -> Result<(Wager, String)> {
        if let Some((results, source)) = self.file.read(session, notes)? {
            let name = format!("{} from {source}", counted(results.count(), "result"));
            return Ok((Wager::Results(results), name));
        }
        if let Some(rate) = self.rate.read()? {
            let (mean, std_dev) = (decimal(&rate.mean), decimal(&rate.std_dev));
            let per = counted(rate.per, "bet");
            let name = format!("A win rate of {mean} and a deviation of {std_dev} in {per}");
            return Ok((Wager::Rate(rate), name));
        }
        if let Some(text) = &self.payouts {
            return table(text, notes);
        }
        match (&self.odds, &self.chance) {
            (Some(odds), Some(chance)) => Ok((
                Wager::Payouts(Payouts::at_odds(odds.value.clone(), chance.value.clone())?),
                format!("Odds of {}, won with chance {}", odds.text, chance.text),
            )),
            (Some(odds), None) => bail!(refuse(
                "--p",
                format!(
                    "--odds says what a win pays; add --p, your chance of winning (at these odds, \
                     --p {} breaks even)",
                    (&odds.value + BigRational::one()).recip()
                )
            )),
            (None, chance) => {
                let chance = chance.clone().map_or_else(|| values::chance("1/2"), Ok)?;
                let name = format!("Even money, won with chance {}", chance.text);
                Ok((Wager::even_money(chance.value), name))
            }
        }
    }
}

fn table(text: &str, notes: &mut Vec<Note>) -> Result<(Wager, String)> {
    let (payouts, scaled_from) = Payouts::read(text)
        .map_err(|error| refuse("--payouts", format!("cannot use --payouts: {error}")))?;
    notes.extend(scaled_from.map(|sum| {
        let sum = exact::significant(&sum.into(), 15);
        Note::new(format!(
            "the chances sum to {sum}, so each is divided by that"
        ))
    }));
    let name = match text.len() {
        ..=LONGEST_NAME => format!("Payouts {}", text.trim()),
        _ => format!(
            "A table of {}",
            counted(payouts.outcomes().count(), "payout")
        ),
    };
    Ok((Wager::Payouts(payouts), name))
}

impl FileFlags {
    /// The results and the name of their file, if there is one.
    pub(in crate::cli) fn read(
        &self,
        session: &Session,
        notes: &mut Vec<Note>,
    ) -> Result<Option<(Results, String)>> {
        let Some(path) = &self.results else {
            let (column, mark) = (self.column.is_some(), self.decimal_mark.is_some());
            return match first_given(&[("--column", column), ("--decimal-mark", mark)]) {
                Some(flag) => bail!(refuse(
                    "--results",
                    format!("{flag} needs a file; add --results")
                )),
                None => Ok(None),
            };
        };
        let mut layout = Layout::default();
        layout.column.clone_from(&self.column);
        layout.decimal_mark = self.decimal_mark.map(|name| match name {
            MarkName::Point => DecimalMark::Point,
            MarkName::Comma => DecimalMark::Comma,
        });
        let source = input_name(path);
        let (results, read) = Results::read(&session.read_text(path)?, &layout)
            .with_context(|| format!("cannot use the results in {source}"))?;
        notes.extend(read);
        Ok(Some((results, source)))
    }
}

impl RateFlags {
    fn flag(&self) -> Option<&'static str> {
        first_given(&[
            ("--rate", self.rate.is_some()),
            ("--sd", self.std_dev.is_some()),
            ("--per", self.per.is_some()),
        ])
    }

    pub(in crate::cli) fn read(&self) -> Result<Option<Rate>> {
        match (&self.rate, &self.std_dev, self.flag()) {
            (Some(mean), Some(std_dev), _) => Ok(Some(Rate::new(
                mean.clone(),
                std_dev.clone(),
                self.per.unwrap_or(1),
            ))),
            (mean, _, Some(flag)) => bail!(refuse(
                if mean.is_some() { "--sd" } else { "--rate" },
                format!(
                    "{flag} is not enough; give both --rate and --sd, as in --rate 4 --sd 90 --per 100"
                )
            )),
            _ => Ok(None),
        }
    }
}
