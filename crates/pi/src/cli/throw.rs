//! The `throw` command.

use std::io::Write;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use heptad_common::cli::{Format, PlotFlag, SeedFlag, Session};
use heptad_common::{Exact, number};
use heptad_pi::{Estimate, MAX_REPEATS, Method, USUAL_DARTS};

use super::{PROGRAM, plots, text};

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// Throw N darts [default: 1e6]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = |text: &str| PROGRAM.bare_number(number::positive(text)))]
    darts: Option<u64>,
    /// Throw until half the 95% interval's length is at most E
    #[arg(long, value_name = "E", value_parser = precision)]
    precision: Option<f64>,
    /// How to spread the darts
    #[arg(long, value_enum, default_value = "random", ignore_case = true)]
    method: MethodName,
    /// Do R runs, and show how their estimates spread and how many intervals cover π
    #[arg(
        long,
        value_name = "R",
        value_parser = number::within(1..=MAX_REPEATS),
        conflicts_with_all = ["precision", "list"]
    )]
    repeat: Option<u32>,
    /// Also list the first K darts, each with the estimate so far
    #[arg(long, value_name = "K", value_parser = number::within(1..=u16::MAX))]
    list: Option<u16>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    plot: PlotFlag,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum MethodName {
    Random,
    Stratified,
    Sobol,
}

impl From<MethodName> for Method {
    fn from(name: MethodName) -> Self {
        match name {
            MethodName::Random => Self::Random,
            MethodName::Stratified => Self::Stratified,
            MethodName::Sobol => Self::Sobol,
        }
    }
}

fn precision(text: &str) -> Result<f64> {
    let exact = number::rational(text)?;
    if exact <= number::rational("0")? {
        bail!("it must be above 0, such as 0.0001");
    }
    Ok(Exact::from(exact).to_f64().max(f64::MIN_POSITIVE))
}

pub(super) fn execute(arguments: &Arguments, session: &mut Session) -> Result<()> {
    if arguments.darts.is_some() && arguments.precision.is_some() {
        bail!("--darts and --precision do not combine; give one of them");
    }
    let (method, plot) = (arguments.method.into(), &arguments.plot);
    let (darts, seed) = (
        arguments.darts.unwrap_or(USUAL_DARTS),
        arguments.seed.or_fresh(session),
    );
    let progress = session.progress("Throwing darts").interruptible();
    if let Some(repeats) = arguments.repeat {
        let spread = heptad_pi::repeat(darts, repeats, method, seed, &progress)?;
        let columns = [
            "darts",
            "hits",
            "estimate",
            "interval_low",
            "interval_high",
            "covers_pi",
            "seed",
        ];
        session.report_rows(&spread, &columns, &spread.runs, |out| {
            text::spread(out, &spread)
        })?;
        return plot.save(session, || {
            Ok(vec![plots::histogram(&spread), plots::intervals(&spread)])
        });
    }
    let run = match arguments.precision {
        Some(precision) => heptad_pi::throw_until(precision, method, seed, &progress)?,
        None => heptad_pi::throw(darts, method, seed, &progress)?,
    };
    match arguments.list {
        Some(count) => list(run, count, plot, session),
        None => show(&run, plot, session),
    }
}

pub(super) fn show(run: &Estimate, plot: &PlotFlag, session: &mut Session) -> Result<()> {
    session.report(run, |out| text::estimate(out, run))?;
    draw(run, plot, session)
}

fn list(run: Estimate, count: u16, plot: &PlotFlag, session: &mut Session) -> Result<()> {
    let progress = session.progress("Retracing");
    // Only JSON shows the convergence.
    let history = run.history(
        count,
        (session.format() == Format::Json).then_some(&progress as _),
    );
    let (run, first_darts) = (&history.run, &history.first_darts);
    let columns = [
        "x",
        "y",
        "hit",
        "darts",
        "hits",
        "estimate",
        "interval_low",
        "interval_high",
    ];
    session.report_rows(&history, &columns, first_darts, |out| {
        text::estimate(out, run)?;
        writeln!(out)?;
        text::landings(out, first_darts)
    })?;
    draw(run, plot, session)
}

fn draw(run: &Estimate, plot: &PlotFlag, session: &Session) -> Result<()> {
    plot.save(session, || {
        Ok(vec![
            plots::board(run.method, &run.first_darts(plots::MAX_DARTS_DRAWN)),
            plots::convergence(&run.convergence(&session.progress("Drawing"))),
        ])
    })
}
