//! The commands and their arguments.

mod flags;
mod lock;
mod quest;
mod search;
mod trace;

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;
use heptad_common::cli::{self, PlotFlag, Program, Session};
use heptad_common::number;
use heptad_lychrel::{Error, Findings, Listed};

use flags::{RuleFlags, SearchFlags, ShardFlags, read_start};

pub(crate) const PROGRAM: Program = Program {
    name: "lychrel",
    about: "Reverse a number and add, until a palindrome appears",
    examples: "Examples:
  lychrel 89
  lychrel count --below 1e9
  lychrel records --below 1e8
  lychrel quest 196 --digits 1e6 --checkpoint 196.isf",
    default_command: "classic",
    bare_command: Some("trace"),
    bare_flags: &[
        ("count", &["below"]),
        ("list", &["below"]),
        ("records", &["below"]),
    ],
};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Count the candidates below 10,000
    #[command(after_help = "Examples:\n  lychrel classic --json")]
    Classic,
    /// Show each addition from one start, and any proof that it never ends
    #[command(after_help = "Examples:
  lychrel trace 1186060307891929990
  lychrel trace 10110 --base 2 --max-iterations 50")]
    #[command(alias = "check")]
    Trace {
        /// The start, in plain digits of the base
        #[arg(value_name = "N")]
        start: String,
        #[command(flatten)]
        rules: RuleFlags,
    },
    /// Count the candidates, and the starts with each delay
    #[command(after_help = "Examples:
  lychrel count --below 1e9 --plot delays.svg
  lychrel count --below 1e15 --shard 3/100 --json > 3.json")]
    Count {
        #[command(flatten)]
        search: SearchFlags,
        #[command(flatten)]
        sharded: ShardFlags,
    },
    /// List the candidates, one a line
    #[command(after_help = "Examples:
  lychrel list --below 1000
  lychrel list --below 1e6 --seeds
  lychrel list --below 100 --delay 4
  lychrel list --below 100 --base 2 --decimal")]
    List {
        #[command(flatten)]
        search: SearchFlags,
        /// List only those whose path meets no smaller candidate's
        #[arg(long)]
        seeds: bool,
        /// List the starts that take just N additions instead
        #[arg(long, value_name = "N", value_parser = number::within(0..=u32::MAX))]
        #[arg(conflicts_with = "seeds")]
        delay: Option<u32>,
    },
    /// Find each start that takes longer than all before it
    #[command(after_help = "Examples:
  lychrel records --below 1e9
  lychrel records --below 1e6 --base 16 --oeis
  lychrel records --below 1e6 --each-delay")]
    Records {
        #[command(flatten)]
        search: SearchFlags,
        #[command(flatten)]
        sharded: ShardFlags,
        /// List the smallest start with each delay instead
        #[arg(long)]
        each_delay: bool,
    },
    /// Join the JSON of all shards into the whole result
    #[command(after_help = "Examples:\n  lychrel merge shard-*.json")]
    Merge {
        /// Files written by count or records with --shard and --json
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        plot: PlotFlag,
    },
    /// Follow one start for as long as asked
    #[command(after_help = "Examples:
  lychrel quest 196 --iterations 10000 --output digits.txt
  lychrel quest 196 --digits 1e6 --checkpoint 196.isf")]
    Quest(quest::Arguments),
}

pub(crate) fn execute(command: Command, session: &mut Session) -> Result<()> {
    answer(command, session).map_err(cli::diagnosed::<Error>)
}

fn answer(command: Command, session: &mut Session) -> Result<()> {
    match command {
        Command::Classic => trace::classic(session),
        Command::Trace { start, rules } => {
            let rules = rules.rules()?;
            trace::trace(&read_start(&start, rules)?, rules, session)
        }
        Command::Count { search, sharded } => {
            let count = search
                .search()?
                .with_shard(sharded.shard)
                .count(&session.progress("Counting"))?;
            search::show(&Findings::Count(count), &sharded.plot, session)
        }
        Command::Records {
            search,
            sharded,
            each_delay,
        } => {
            let search = search.search()?.with_shard(sharded.shard);
            let progress = session.progress("Searching");
            let records = if each_delay {
                search.each_delay(&progress)?
            } else {
                search.records(&progress)?
            };
            search::show(&Findings::Records(records), &sharded.plot, session)
        }
        Command::List {
            search,
            seeds,
            delay,
        } => {
            let listed = match delay {
                Some(delay) => Listed::Delay(delay),
                None if seeds => Listed::Seeds,
                None => Listed::Candidates,
            };
            search::list(search.search()?, listed, session)
        }
        Command::Merge { files, plot } => {
            let shards = files
                .iter()
                .map(|path| search::read_shard(path, session))
                .collect::<Result<Vec<_>>>()?;
            search::show(&heptad_lychrel::merge(&shards)?, &plot, session)
        }
        Command::Quest(arguments) => quest::execute(&arguments, session),
    }
}
