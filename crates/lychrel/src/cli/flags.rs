//! The arguments that several commands share.

use anyhow::{Context, Result};
use clap::Args;
use heptad_common::cli::PlotFlag;
use heptad_common::number;
use heptad_common::text::quoted;
use heptad_lychrel::{Number, Rules, Search, Shard};

#[derive(Debug, Clone, Copy, Args)]
pub(crate) struct BaseFlags {
    /// Work in base B, from 2 to 36
    #[arg(long, value_name = "B", default_value = "10", value_parser = number::within(2..=36_u8))]
    base: u8,
    /// Read and print numbers in decimal, whatever the base
    #[arg(long)]
    decimal: bool,
    /// Give a start that is a palindrome the delay 0
    #[arg(long)]
    oeis: bool,
}

impl BaseFlags {
    pub(super) fn rules(self, max_iterations: u64) -> Result<Rules> {
        let rules = Rules::new(self.base, max_iterations)?;
        Ok(rules.with_oeis(self.oeis).with_decimal(self.decimal))
    }
}

#[derive(Debug, Clone, Copy, Args)]
pub(crate) struct RuleFlags {
    #[command(flatten)]
    base: BaseFlags,
    /// Give up after K additions
    #[arg(long, alias = "steps", value_name = "K", value_parser = number::positive)]
    #[arg(default_value_t = Rules::USUAL_ITERATIONS)]
    max_iterations: u64,
}

impl RuleFlags {
    pub(super) fn rules(self) -> Result<Rules> {
        self.base.rules(self.max_iterations)
    }
}

#[derive(Debug, Clone, Copy, Args)]
pub(crate) struct SearchFlags {
    /// Search the starts from 1 to N − 1; N is decimal
    #[arg(long, value_name = "N", value_parser = number::within(1..=u128::MAX))]
    below: u128,
    #[command(flatten)]
    rules: RuleFlags,
}

impl SearchFlags {
    pub(super) fn search(self) -> Result<Search> {
        Ok(Search::new(self.below, self.rules.rules()?))
    }
}

#[derive(Debug, Clone, Args)]
pub(crate) struct ShardFlags {
    /// Do only part I of N equal parts, for `merge` to join
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub(super) shard: Option<Shard>,
    #[command(flatten)]
    pub(super) plot: PlotFlag,
}

fn shard(text: &str) -> Result<Shard> {
    let (index, count) = text
        .split_once('/')
        .context("expected a part and the number of parts, as in 2/8")?;
    let read = number::within(0..=1_000_000_000);
    Ok(Shard::new(read(index)?, read(count)?)?)
}

pub(super) fn read_start(text: &str, rules: Rules) -> Result<Number> {
    (rules.read(text)).with_context(|| format!("cannot start from {}", quoted(text)))
}
