//! `cargo xtask`: the workspace's own commands.

#[cfg(feature = "bench")]
mod bench;
#[cfg(feature = "dist")]
mod dist;
mod run_all;
mod web;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;
use clap::builder::PossibleValuesParser;
use heptad_common::cli::{Program, Session};
use xtask::solvers::SOLVERS;
use xtask::{cargo, docs};

const PROGRAM: Program = Program {
    name: "xtask",
    about: "Runs, measures, documents and packs the seven solvers",
    examples: "Examples:
  cargo xtask run-all
  cargo xtask run-all --only dice --json
  cargo xtask bench fibonacci",
    default_command: "run-all",
    bare_command: None,
    bare_flags: &[("run-all", &["only"])],
};

#[derive(Debug, Subcommand)]
enum Command {
    /// Solve the classic problems and some real questions, and check their snapshots
    RunAll {
        /// Run only these solvers
        #[arg(
            long,
            value_name = "NAME",
            value_delimiter = ',',
            value_parser = PossibleValuesParser::new(SOLVERS.iter().map(|solver| solver.name))
        )]
        only: Vec<String>,
    },
    /// Measure each speed target beside its peer
    Bench {
        /// Run only the benchmarks whose name starts so
        #[arg(value_name = "NAME")]
        names: Vec<String>,
    },
    /// Pack the programs, man pages, completions and licences into one archive
    Dist,
    /// Regenerate the examples and pictures in the docs
    Docs {
        /// Change nothing; exit 1 if any is out of date
        #[arg(long)]
        check: bool,
    },
    /// Build the web page into target/web
    Web {
        /// Then serve it on localhost
        #[arg(long)]
        serve: bool,
        /// The port to serve it on
        #[arg(long, value_name = "N", default_value_t = 4173, requires = "serve")]
        port: u16,
    },
    #[command(hide = true)]
    CheckSnapshot { name: String },
    #[cfg(feature = "bench")]
    #[command(flatten)]
    BenchChild(bench::Child),
}

fn main() -> ExitCode {
    PROGRAM.run(|command, session| match command {
        Command::RunAll { only } => run_all::run_all(&only, session),
        #[cfg(feature = "bench")]
        Command::Bench { names } => bench::bench(&names, session),
        #[cfg(feature = "dist")]
        Command::Dist => dist::dist(session),
        #[cfg(not(feature = "bench"))]
        Command::Bench { .. } => run_again(&["--features=bench", "--release"]),
        #[cfg(not(feature = "dist"))]
        Command::Dist => run_again(&["--features=dist"]),
        Command::Docs { check } => refresh_docs(check, session),
        Command::Web { serve, port } => web::web(serve.then_some(port), session),
        Command::CheckSnapshot { name } => run_all::check_snapshot(&name, session),
        #[cfg(feature = "bench")]
        Command::BenchChild(child) => child.run(session),
    })
}

/// Hands the same command line to an xtask that is built with these flags.
#[cfg(not(all(feature = "bench", feature = "dist")))]
fn run_again(flags: &[&str]) -> Result<()> {
    let status = cargo::command()
        .arg("run-xtask")
        .args(flags)
        .arg("--")
        .args(std::env::args_os().skip(1))
        .status()?;
    std::process::exit(status.code().unwrap_or(2))
}

fn refresh_docs(only_checks: bool, session: &mut Session) -> Result<()> {
    let (programs, pages) = (cargo::release_programs()?, docs::pages()?);
    for page in pages {
        for stale in docs::stale(&page, &programs)? {
            if only_checks {
                session.answer_no();
                write!(session.out(), "{}", stale.diff())?;
                session.warn(format_args!(
                    "{} is out of date; run `cargo xtask docs`",
                    stale.path.display()
                ));
            } else {
                stale.update()?;
                session.note(format_args!("updated {}", stale.path.display()));
            }
        }
    }
    Ok(())
}
