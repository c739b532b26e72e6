//! The commands that answer a question about a whole game.

use std::io::Write;

use anyhow::{Result, ensure};
use heptad_common::cli::plot::{Axis, Chart, Layer};
use heptad_common::cli::{Column, PlotFlag, Session, Table, Tone};
use heptad_common::text::{grouped, listed};
use heptad_nim::{Rules, Skill, classic};

const MAX_PLOTTED: u64 = 10_000_000;

pub(super) fn classic(seed: u64, session: &mut Session) -> Result<()> {
    let problem = classic::Problem::default().with_seed(seed);
    let report = classic::solve(&problem, &session.progress("Playing"))?;
    let columns = [
        "smart_beats_stupid_fraction",
        "smart_beats_stupid_decimal",
        "games",
        "smart_wins",
        "interval_low",
        "interval_high",
        "seed",
    ];
    session.report_rows(&report, &columns, [&report], |out| {
        out.lead(&report)?;
        out.paragraph(format_args!(
            "\nThe player to move loses from piles of {}. Here is the first game:\n",
            listed(&report.losing_piles, "and")
        ))?;
        let mut table = Table::new([
            Column::Left("Player"),
            Column::Right("Pile"),
            Column::Right("Takes"),
            Column::Left(""),
        ]);
        for turn in &report.game {
            let player = if turn.player == Skill::Smart {
                "smart"
            } else {
                "stupid"
            };
            let fate = if turn.takes == turn.pile {
                "and loses"
            } else {
                ""
            };
            table.row([
                player,
                &turn.pile.to_string(),
                &turn.takes.to_string(),
                fate,
            ]);
        }
        out.table(&table)
    })
}

pub(super) fn values(
    rules: &Rules,
    upto: u64,
    plot: &PlotFlag,
    session: &mut Session,
) -> Result<()> {
    const PER_LINE: u64 = 10;
    ensure!(
        !plot.is_wanted() || upto <= MAX_PLOTTED,
        "a plot can show the piles up to {}",
        grouped(MAX_PLOTTED)
    );
    let (list, values) = rules.values(upto, &session.progress("Computing"))?;
    let width = upto.to_string().len();
    let mut points = Vec::new();
    let mut rows = session.rows("values", &["pile", "value"])?;
    for (pile, value) in (0..=upto).zip(values) {
        rows.push_numbered(pile, &value, |out| {
            if pile % PER_LINE == 0 {
                write!(
                    out,
                    "{}",
                    out.paint(Tone::Faint, format_args!("{pile:>width$}:"))
                )?;
            }
            let ends_line = pile % PER_LINE == PER_LINE - 1 || pile == upto;
            write!(out, " {value:>4}{}", if ends_line { "\n" } else { "" })
        })?;
        points.extend(plot.is_wanted().then_some((pile as f64, value as f64)));
    }
    rows.end(&list, |_| Ok(()))?;
    plot.save(session, || {
        let chart = Chart::new(
            "Grundy values",
            Axis::new("Pile").whole(),
            Axis::new("Value").whole(),
        );
        Ok(vec![chart.with(Layer::dots(points))])
    })
}

pub(super) fn period(rules: &Rules, upto: Option<u64>, session: &mut Session) -> Result<()> {
    let search = rules.period(upto, &session.progress("Computing").interruptible())?;
    if search.period.is_none() {
        session.answer_no();
    }
    session.report(&search, |out| out.lead(&search))
}
