//! `ruin classic`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use heptad_common::cli::plot::Layer;
use heptad_common::cli::{Column, Out, PlotFlag, SeedFlag, Session, Table};
use heptad_common::text::{grouped, significant};
use heptad_ruin::classic::{self, Problem, Report, Verdict};
use heptad_ruin::words::signed;

use super::beans::spread_chart;
use super::facts;

#[derive(Debug, Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    plot: PlotFlag,
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let problem = Problem::default().with_seed(arguments.seed.or_classic());
    let report = classic::solve(&problem, &session.progress("Flipping coins"))?;
    let columns = ["claim", "truth", "verdict"];
    session.report_rows(&report, &columns, &report.claims, |out| {
        describe(&report, out)
    })?;
    arguments.plot.save(session, || {
        let forum = Layer::vertical(report.forum.net as f64).named("The forum's run");
        Ok(vec![spread_chart(&report.repeat).with(forum)])
    })
}

fn describe(report: &Report, out: &mut Out) -> io::Result<()> {
    let Report {
        forum, run, repeat, ..
    } = report;
    facts::lead(report, out)?;
    for paragraph in &report.setting {
        out.paragraph(format_args!("{paragraph}\n"))?;
    }
    let mut claims = Table::new([
        Column::Prose("Claim"),
        Column::Prose("Truth"),
        Column::Left("Verdict"),
    ]);
    for claim in &report.claims {
        let verdict = match claim.verdict {
            Verdict::True => "true",
            Verdict::Close => "close",
            Verdict::Misleading => "misleading",
            _ => "false",
        };
        claims.row([&claim.claim, &claim.truth, verdict]);
        claims.row([""; 3]);
    }
    out.table(&claims)?;

    let columns = ["Wins", "Losses", "Net"].map(Column::Right);
    let mut runs = Table::new(
        [Column::Left("Beans experiment")]
            .into_iter()
            .chain(columns),
    );
    let again = format!("Seed {}, all {} flips drawn", run.seed, grouped(run.flips));
    for (name, wins, losses, net) in [
        (
            "The forum's run".to_owned(),
            forum.wins,
            forum.losses,
            forum.net,
        ),
        (again, run.wins, run.losses, run.net),
    ] {
        runs.row([name, grouped(wins), grouped(losses), signed(net as f64, 6)]);
    }
    out.table(&runs)?;
    writeln!(out)?;
    out.paragraph(format_args!(
        "The nets of the {} new runs had a standard deviation of {}.",
        grouped(repeat.runs),
        significant(repeat.std_dev.unwrap_or(0.0), 3),
    ))
}
