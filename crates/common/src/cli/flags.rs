//! Flags that every program spells the same way.

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::{Format, Session};
use crate::{number, random};

#[derive(Debug, Args)]
#[command(next_help_heading = "Shared options")]
pub(super) struct SharedFlags {
    /// Write text (the default), json or csv
    #[arg(long, global = true, hide_possible_values = true, ignore_case = true)]
    format: Option<Format>,
    /// Short for --format json
    #[arg(long, global = true)]
    json: bool,
    /// Write an error as text (the default), or as one line of json
    #[arg(long, global = true, value_name = "FORMAT", value_parser = ["text", "json"])]
    #[arg(hide_possible_values = true, ignore_case = true)]
    error_format: Option<String>,
    /// Use N threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = number::within(1..=1024_usize))]
    threads: Option<usize>,
    /// Show no notes and no progress
    #[arg(short, long, global = true)]
    quiet: bool,
}

impl SharedFlags {
    pub(super) fn apply(self, session: &mut Session) -> Result<()> {
        let implied = if self.json {
            Format::Json
        } else {
            Format::Text
        };
        session.format = self.format.unwrap_or(implied);
        session.quiet = self.quiet;
        ensure!(
            !self.json || session.format == Format::Json,
            "--json and --format ask for different formats; give one of them"
        );
        if let Some(threads) = self.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
            let pool = if threads == 1 {
                pool.use_current_thread()
            } else {
                pool
            };
            pool.build_global()
                .with_context(|| format!("cannot start {threads} threads"))?;
        }
        Ok(())
    }
}

/// `--seed`, for a command that draws chance. Flatten it into the command's arguments.
#[derive(Debug, Clone, Copy, Args)]
pub struct SeedFlag {
    /// Draw from this seed, to repeat a run
    #[arg(long, value_name = "N", value_parser = number::natural)]
    seed: Option<u64>,
}

impl SeedFlag {
    /// The seed that was given, or else the fixed one of `classic`.
    pub fn or_classic(self) -> u64 {
        self.seed.unwrap_or(random::CLASSIC_SEED)
    }

    /// The seed that was given, or else a fresh one, which a note reports unless JSON holds it.
    pub fn or_fresh(self, session: &Session) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = random::fresh_seed();
            if session.format != Format::Json {
                session.note(format_args!("--seed {seed} repeats this run"));
            }
            seed
        })
    }
}
