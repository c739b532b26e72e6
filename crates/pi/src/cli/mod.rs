//! The commands and their arguments.

mod plots;
mod text;
mod throw;

use anyhow::Result;
use clap::Subcommand;
use heptad_common::cli::{PlotFlag, Program, SeedFlag, Session};
use heptad_common::number;
use heptad_pi::{MAX_DARTS, classic};

pub(crate) const PROGRAM: Program = Program {
    name: "pi-darts",
    about: "Estimate π by throwing darts, with honest error bars",
    examples: "Examples:
  pi-darts 1e9
  pi-darts throw --precision 1e-6 --method sobol
  pi-darts throw --darts 100 --repeat 1000 --plot spread.svg
  pi-darts estimate --hits 152 --darts 200
  pi-darts compare --darts 1e6 --plot errors.svg",
    default_command: "classic",
    bare_command: Some("throw"),
    bare_flags: &[
        ("throw", &["darts"]),
        ("estimate", &["hits", "darts"]),
        ("compare", &["darts"]),
    ],
};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Throw 100 million random darts, from a fixed seed
    #[command(after_help = "Examples:\n  pi-darts classic --plot board.svg")]
    Classic {
        #[command(flatten)]
        seed: SeedFlag,
        #[command(flatten)]
        plot: PlotFlag,
    },
    /// Throw a number of darts, or enough for a precision
    #[command(after_help = "Examples:
  pi-darts throw --darts 1e9
  pi-darts throw --darts 2^20 --method stratified --plot board.svg
  pi-darts throw --precision 0.0001 --seed 1
  pi-darts throw --darts 100 --repeat 1000 --plot spread.svg
  pi-darts throw --darts 20 --list 20")]
    Throw(throw::Arguments),
    /// Estimate π from darts that you threw, and judge the throws
    #[command(after_help = "Examples:\n  pi-darts estimate --hits 152 --darts 200")]
    Estimate {
        /// The darts that landed in the circle
        #[arg(long, value_name = "H", value_parser = number::natural)]
        hits: u64,
        /// The darts that landed on the square, hits included
        #[arg(long, value_name = "N", value_parser = number::within(1..=MAX_DARTS))]
        darts: u64,
    },
    /// Measure each method's error as the darts grow
    #[command(after_help = "Examples:\n  pi-darts compare --darts 1e7 --plot errors.svg")]
    Compare {
        /// Go up to N darts
        #[arg(long, value_name = "N", default_value = "2^20", value_parser = number::positive)]
        darts: u64,
        /// Average each error over N runs
        #[arg(
            long,
            value_name = "N",
            default_value = "20",
            value_parser = number::within(1..=100_000_u32)
        )]
        runs: u32,
        #[command(flatten)]
        seed: SeedFlag,
        #[command(flatten)]
        plot: PlotFlag,
    },
}

pub(crate) fn execute(command: Command, session: &mut Session) -> Result<()> {
    match command {
        Command::Classic { seed, plot } => {
            let problem = classic::Problem::default().with_seed(seed.or_classic());
            let report = classic::solve(&problem, &session.progress("Throwing darts"))?;
            throw::show(&report.run, &plot, session)
        }
        Command::Throw(arguments) => throw::execute(&arguments, session),
        Command::Estimate { hits, darts } => {
            let judgement = heptad_pi::judge(hits, darts)?;
            session.report(&judgement, |out| text::judgement(out, &judgement))
        }
        Command::Compare {
            darts,
            runs,
            seed,
            plot,
        } => {
            let seed = seed.or_fresh(session);
            let comparison = heptad_pi::compare(darts, runs, seed, &session.progress("Comparing"))?;
            let columns = ["method", "darts", "rms_error"];
            session.report_rows(&comparison, &columns, &comparison.errors, |out| {
                text::comparison(out, &comparison)
            })?;
            plot.save(session, || Ok(vec![plots::errors(&comparison)]))
        }
    }
}
