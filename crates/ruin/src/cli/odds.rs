//! `ruin odds`.

use std::io;

use anyhow::{Result, ensure};
use clap::Args;
use heptad_common::cli::plot::{Axis, Chart, Colour, Layer};
use heptad_common::cli::{Out, Session, Table};
use heptad_common::exact;
use heptad_common::text::{grouped, listed};
use heptad_ruin::{Game, Measure, Odds, Point};

use super::curve::{Charted, Curve};
use super::endings::{closing, falls};
use super::game::{Asked, GameFlags};
use super::picture::PictureFlags;
use super::words::{chance, exact_columns, expectation, in_full, is_per_unit, split, within};

#[derive(Debug, Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    game: GameFlags,
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let mut asked = arguments.game.read(session)?;
    let measure = match (&asked.game.drawdown, asked.game.streak) {
        (Some(_), _) => Measure::Drawdown,
        (None, Some(_)) => Measure::Streak,
        (None, None) => Measure::Start,
    };
    ensure!(
        asked.game.start.is_some() || measure != Measure::Start,
        "the odds of ruin depend on what you start with; add --start, as in --start 100. Or ask \
         about --drawdown or --streak, or see the result after some bets with `ruin session`"
    );
    let odds = asked.answer(session, |game| {
        heptad_ruin::odds(game, &session.progress("Following the bets"))
    })?;
    let game = &asked.game;
    let picture = (arguments.picture)
        .prepare(|| Curve::of(game, measure, &odds, &session.progress("Tracing the curve")));
    let report = Charted::new(&odds, game, &picture);
    session.sheet(&report, &split(&columns("")), [&odds], |out| {
        describe(game, &odds, out)
    })?;
    picture.save(session, |curve| chart(&asked, measure, curve))
}

/// The CSV columns of some odds.
pub(super) fn columns(prefix: &str) -> String {
    let fields = "win ruin mean_gain edge mean_bets variance_bets mean_bets_given_win \
                  mean_bets_given_ruin mean_staked";
    let [exact, step] = [fields, "rounded_to"].map(|fields| exact_columns(prefix, fields));
    format!("{exact}{prefix}approximation {step}")
}

fn describe(game: &Game, odds: &Odds, out: &mut Out) -> io::Result<()> {
    let (start, ruin, within) = (
        grouped(game.start.unwrap_or(0)),
        chance(&odds.ruin),
        within(game),
    );
    let fall = listed(falls(game), "or");
    let answer = match (game.goal, &odds.mean_bets) {
        (_, Some(wait)) if game.start.is_none() && !wait.is_infinite() => format!(
            "In endless play the chance of {fall} is {ruin}. The wait is {} bets on average.",
            exact::significant(wait, 6)
        ),
        _ if game.start.is_none() => format!("The chance of {fall}{within} is {ruin}."),
        (Some(goal), _) => format!(
            "From {start}, the chance of reaching {}{within} is {}, and the chance of ruin is {ruin}.",
            grouped(goal),
            chance(&odds.win)
        ),
        _ if game.within.is_some() => {
            format!("From {start}, the chance of ruin{within} is {ruin}.")
        }
        _ => format!("From {start}, with no goal, the chance of ever being ruined is {ruin}."),
    };
    let (expectation, closing) = (expectation(game, odds), closing(game));
    out.paragraph(format_args!("{answer}\n{expectation}{closing}\n"))?;
    out.table(&facts(game, odds))
}

pub(super) fn facts(game: &Game, odds: &Odds) -> Table {
    let edge_name = match (&odds.mean_gain, is_per_unit(game)) {
        (Some(_), true) => "  per unit staked",
        (Some(_), false) => "  per bet",
        (None, true) => "Gain per unit staked",
        (None, false) => "Gain per bet",
    };
    let facts = [
        ("Win", game.goal.map(|_| &odds.win)),
        ("Ruin", Some(&odds.ruin)),
        ("Expected gain", odds.mean_gain.as_ref()),
        (edge_name, Some(&odds.edge)),
        (
            "Mean total staked",
            odds.mean_staked
                .as_ref()
                .filter(|_| odds.mean_staked != odds.mean_bets),
        ),
        ("Mean bets", odds.mean_bets.as_ref()),
        ("  given a win", odds.mean_bets_given_win.as_ref()),
        ("  given ruin", odds.mean_bets_given_ruin.as_ref()),
        ("Variance of bets", odds.variance_bets.as_ref()),
    ];
    Table::facts(
        facts
            .into_iter()
            .filter_map(|(name, value)| Some((name, in_full(value?)))),
    )
}

/// The chance of the goal if there is one; else of escaping ruin, or of the fall that is asked about.
fn chart(Asked { game, name }: &Asked, measure: Measure, curve: &Curve) -> Chart {
    let (aim, height): (String, fn(&Point) -> f64) = match (game.goal, measure) {
        (Some(goal), _) => (format!("reaching {}", grouped(goal)), |point| point.win),
        (None, Measure::Start) => ("escaping ruin".to_owned(), |point| 1.0 - point.ruin),
        (None, _) if game.start.is_some() => ("ruin".to_owned(), |point| point.ruin),
        (None, Measure::Streak) => ("a losing streak".to_owned(), |point| point.ruin),
        (None, _) => ("a drawdown".to_owned(), |point| point.ruin),
    };
    let title = format!("The chance of {aim}{}", within(game));
    let marker = Layer::dots([(curve.own.at, height(&curve.own))]).colour(Colour::Orange);
    let own = format!("Yours: {}", chance(&exact::approximate(height(&curve.own))));
    Chart::new(
        title,
        curve.axis(),
        Axis::new("Chance").percent().range(0.0, 1.0),
    )
    .subtitle(name)
    .with(Layer::line(curve.line(height)))
    .with(marker.named(own))
}
