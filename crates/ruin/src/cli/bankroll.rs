//! `ruin bankroll`.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use heptad_common::cli::Session;
use heptad_common::cli::plot::{Axis, Chart, Colour, Layer};
use heptad_common::number;
use heptad_common::text::{grouped, percent};
use heptad_ruin::words::within;
use heptad_ruin::{BigRational, Curve, Error, Exact, Game, Measure};

use super::game::{Asked, GameFlags, refuse};
use super::picture::PictureFlags;
use super::{facts, odds};

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// The greatest chance of ruin to accept
    #[arg(long, value_name = "R", value_parser = number::chance)]
    risk: BigRational,
    /// What to find: start (the default), drawdown or streak
    #[arg(long, value_name = "WHAT", hide_possible_values = true)]
    of: Option<MeasureName>,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum MeasureName {
    Start,
    Drawdown,
    Streak,
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let mut asked = arguments.game.read(session)?;
    let (measure, risk) = (measure(arguments.of, &asked.game)?, &arguments.risk);
    let progress = session.progress("Searching");
    let mut found = heptad_ruin::bankroll_of(&asked.game, measure, risk, &progress)?;
    asked.add_notes(&mut found.notes);
    asked.game = asked
        .game
        .with_measure(measure, found.bankroll.unwrap_or(1));
    if found.bankroll.is_none() {
        session.answer_no();
    }
    let (game, odds) = (&asked.game, found.odds.as_ref());
    let picture = arguments.picture.prepare(|| {
        let odds = odds.ok_or_else(|| Error::Invalid("there is no bankroll".to_owned()))?;
        Curve::around(
            game,
            measure.into(),
            odds,
            &session.progress("Tracing the curve"),
        )
    });
    let columns = format!("bankroll reason {}", facts::odds_columns("odds_"));
    let charted = picture.added_to(&found, game);
    session.report_rows(&charted, &facts::split(&columns), [&found], |out| {
        facts::found(&found, game, odds, out)
    })?;
    if odds.is_none() && arguments.picture.plot.is_wanted() {
        session.note("there is no bankroll to draw, so no plot was written");
        return Ok(());
    }
    let risk = Exact::from(risk.clone()).to_f64();
    picture.save(session, |curve| chart(&asked, risk, curve))
}

fn measure(name: Option<MeasureName>, game: &Game) -> Result<Measure> {
    let (measure, word, is_given) = match name {
        None | Some(MeasureName::Start) => (Measure::Start, "start", game.start.is_some()),
        Some(MeasureName::Drawdown) => (Measure::Drawdown, "drawdown", game.drawdown.is_some()),
        Some(MeasureName::Streak) => (Measure::Streak, "streak", game.streak.is_some()),
    };
    let flag = format!("--{word}");
    ensure!(
        !is_given,
        refuse(
            &flag,
            format!("the {word} is what is to be found, so leave out {flag}")
        )
    );
    Ok(measure)
}

/// The risk on a log axis, where each doubling of the bankroll can be seen to pay.
fn chart(Asked { game, name, .. }: &Asked, risk: f64, curve: &Curve) -> Chart {
    let least = risk.powi(2).min(risk / 100.0);
    let mut line = odds::line(curve, |point| point.ruin);
    line.retain(|&(_, ruin)| ruin >= least);
    let chances = Axis::new("Chance of ruin").percent();
    let own = Layer::dots([(curve.own.at, curve.own.ruin)]).colour(Colour::Orange);
    Chart::new(
        format!("The risk of ruin{}", within(game)),
        Axis::new(&curve.label).whole(),
        if curve.own.ruin > 0.0 {
            chances.log()
        } else {
            chances
        },
    )
    .subtitle(name)
    .with(Layer::line(line))
    .with(Layer::horizontal(risk).named(format!("A risk of {}", percent(risk))))
    .with(own.named(format!(
        "The least that is enough: {}",
        grouped(curve.own.at)
    )))
}
