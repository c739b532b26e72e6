//! `ruin odds`.

use anyhow::{Result, ensure};
use clap::Args;
use heptad_common::cli::Session;
use heptad_common::cli::plot::{Axis, Chart, Colour, Layer};
use heptad_common::text::grouped;
use heptad_ruin::words::within;
use heptad_ruin::{Along, Curve, Marks, Odds, Point};

use super::facts;
use super::game::{Asked, GameFlags, refuse};
use super::picture::PictureFlags;

#[derive(Debug, Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    game: GameFlags,
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let asked = arguments.game.read(session)?;
    let game = &asked.game;
    ensure!(
        game.start.is_some() || game.goal.is_some() || game.can_be_ruined(),
        refuse(
            "--start",
            "the odds of ruin depend on what you start with; add --start, as in --start 100. Or \
             ask about --goal, --drawdown or --streak"
        )
    );
    let mut odds = heptad_ruin::odds(game, &session.progress("Following the bets"))?;
    asked.add_notes(&mut odds.notes);
    let picture = (arguments.picture).prepare(|| {
        Curve::around(
            game,
            Along::of(game),
            &odds,
            &session.progress("Tracing the curve"),
        )
    });
    let columns = facts::odds_columns("");
    let charted = picture.added_to(&odds, game);
    session.report_rows(&charted, &facts::split(&columns), [&odds], |out| {
        facts::found(&odds, game, Some(&odds), out)
    })?;
    if game.goal.is_none() && !game.can_be_ruined() {
        // With no chance to trace, the picture is that of the final wealth.
        return arguments.picture.plot.save(session, || {
            let progress = session.progress("Following the bets");
            let law = heptad_ruin::session(game, &Marks::default(), &progress)?;
            Ok(vec![super::session::chart(&asked, &law)])
        });
    }
    picture.save(session, |curve| chart(&asked, &odds, curve))
}

pub(super) fn line(curve: &Curve, height: impl Fn(&Point) -> f64) -> Vec<(f64, f64)> {
    Vec::from_iter(curve.points.iter().map(|point| (point.at, height(point))))
}

/// The chance of the goal if there is one; else of escaping ruin, or of the fall that is asked about.
fn chart(Asked { game, name, .. }: &Asked, odds: &Odds, curve: &Curve) -> Chart {
    let (aim, height): (String, fn(&Point) -> f64) = match (game.goal, curve.of) {
        (_, Along::Goal) => ("reaching a gain".to_owned(), |point| point.win),
        (Some(goal), _) if game.start.is_none() => {
            (format!("gaining {}", grouped(goal)), |point| point.win)
        }
        (Some(goal), _) => (format!("reaching {}", grouped(goal)), |point| point.win),
        (None, Along::Start) => ("escaping ruin".to_owned(), |point| 1.0 - point.ruin),
        (None, _) if game.start.is_some() => ("ruin".to_owned(), |point| point.ruin),
        (None, Along::Streak) => ("a losing streak".to_owned(), |point| point.ruin),
        (None, Along::DailyLoss) => ("a day that loses so much".to_owned(), |point| point.ruin),
        (None, _) => ("a drawdown".to_owned(), |point| point.ruin),
    };
    let title = format!("The chance of {aim}{}", within(game));
    let marker = Layer::dots([(curve.own.at, height(&curve.own))]).colour(Colour::Orange);
    let own = heptad_common::exact::approximate(height(&curve.own));
    let own = format!("Yours: {}", odds.figures().chance(&own));
    Chart::new(
        title,
        Axis::new(&curve.label).whole(),
        Axis::new("Chance").percent().range(0.0, 1.0),
    )
    .subtitle(name)
    .with(Layer::line(line(curve, height)))
    .with(marker.named(own))
}
