//! `ruin bankroll`.

use std::io;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use heptad_common::cli::plot::{Axis, Chart, Colour, Layer};
use heptad_common::cli::{Out, Session};
use heptad_common::number;
use heptad_common::text::grouped;
use heptad_ruin::{Bankroll, BigRational, Error, Exact, Game, Measure, NoBankroll};
use serde::Serialize;

use super::curve::{Charted, Curve};
use super::endings::{closing, falls};
use super::game::{Asked, GameFlags};
use super::odds;
use super::picture::PictureFlags;
use super::words::{chance, each, expectation, gain_or_loss, split, within};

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

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    found: Bankroll,
    rounded_to: Option<Exact>,
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let mut asked = arguments.game.read(session)?;
    let measure = measure(arguments.of, &asked.game)?;
    if measure == Measure::Start {
        asked.game.start = Some(0);
    }
    let found = asked.answer(session, |game| {
        heptad_ruin::bankroll_of(
            game,
            measure,
            &arguments.risk,
            &session.progress("Searching"),
        )
    })?;
    match found.bankroll {
        Some(value) => asked.game = asked.game.with_measure(measure, value),
        None => session.answer_no(),
    }
    let (game, risk) = (&asked.game, Exact::from(arguments.risk.clone()));
    let rounded_to = found.odds.as_ref().and_then(|odds| odds.rounded_to.clone());
    let report = Report { found, rounded_to };
    let picture = arguments.picture.prepare(|| {
        let odds = report.found.odds.as_ref();
        let odds = odds.ok_or_else(|| Error::Invalid("there is no bankroll".to_owned()))?;
        Curve::of(game, measure, odds, &session.progress("Tracing the curve"))
    });
    let columns = format!("bankroll reason {}", odds::columns("odds_"));
    let charted = Charted::new(&report, game, &picture);
    session.sheet(&charted, &split(&columns), [&report], |out| {
        describe(game, measure, &risk, &report.found, out)
    })?;
    if report.found.odds.is_none() && arguments.picture.plot.is_wanted() {
        session.warn("there is no bankroll to draw, so no plot was written");
        return Ok(());
    }
    picture.save(session, |curve| chart(&asked, &risk, curve))
}

fn measure(name: Option<MeasureName>, game: &Game) -> Result<Measure> {
    let (measure, word, is_given) = match name {
        None | Some(MeasureName::Start) => (Measure::Start, "start", game.start.is_some()),
        Some(MeasureName::Drawdown) => (Measure::Drawdown, "drawdown", game.drawdown.is_some()),
        Some(MeasureName::Streak) => (Measure::Streak, "streak", game.streak.is_some()),
    };
    ensure!(
        !is_given,
        "bankroll finds the {word}, so leave out --{word}; `ruin odds` gives the risk of a known one"
    );
    ensure!(
        measure == Measure::Start || game.within.is_some() || game.goal.is_some(),
        "in endless play every {word} comes sooner or later; add --within or --goal"
    );
    ensure!(
        measure != Measure::Start || game.trail_until.is_none(),
        "--trail-until needs a known start; give --start with --of drawdown, or leave it out"
    );
    ensure!(
        measure != Measure::Start || game.fraction().is_none() || game.floor.is_some(),
        "a fraction never loses everything, so any start will do; add --floor, or use --of drawdown"
    );
    Ok(measure)
}

fn describe(
    game: &Game,
    measure: Measure,
    risk: &Exact,
    found: &Bankroll,
    out: &mut Out,
) -> io::Result<()> {
    let (Some(value), Some(odds)) = (found.bankroll, &found.odds) else {
        return describe_none(game, found, out);
    };
    let (shown, risk, within) = (grouped(value), chance(risk), within(game));
    let on_the_way = (game.goal).map(|goal| format!(" on the way to {}", grouped(goal)));
    let bound = format!(
        "{}{within} at {risk} or less",
        on_the_way.unwrap_or_default()
    );
    let unit = if game.fraction().is_some() { "%" } else { "" };
    let least_fall = if game.start.is_some() || falls(game).len() > 1 {
        "the least that keeps the chance of ruin"
    } else {
        "the least that keeps its chance"
    };
    let answer = match measure {
        Measure::Drawdown => {
            format!("Allow for a fall of {shown}{unit} from the peak, {least_fall}{bound}.")
        }
        Measure::Streak => format!("Allow for a losing streak of {shown}, {least_fall}{bound}."),
        _ if game.goal == Some(value) => format!(
            "Only the goal itself, {shown}, keeps the chance of ruin{within} at {risk} or less: any \
             start that must bet is riskier."
        ),
        _ => format!("A bankroll of {shown} is the least that keeps the chance of ruin{bound}."),
    };
    let (expectation, closing) = (expectation(game, odds), closing(game));
    out.paragraph(format_args!("{answer}\n{expectation}{closing}\n"))?;
    out.table(&odds::facts(game, odds))
}

fn describe_none(game: &Game, found: &Bankroll, out: &mut Out) -> io::Result<()> {
    let (reason, remedy) = match found.reason {
        Some(NoBankroll::RuinIsCertain) => (
            "without a winning edge, endless play is certain to end in ruin",
            "--goal or --within",
        ),
        Some(NoBankroll::RuinedAnyway) => (
            "the game's other ways to be ruined already pass that risk",
            "a larger --risk or fewer bets",
        ),
        _ => (
            "a long enough run of bad luck ruins any start",
            "a --risk above 0",
        ),
    };
    out.paragraph(format_args!(
        "No bankroll is enough: {reason}. The expected {} {}. With {remedy} there is an answer.",
        gain_or_loss(&found.edge),
        each(game)
    ))
}

/// The risk on a log axis, where each doubling of the bankroll can be seen to pay.
fn chart(Asked { game, name }: &Asked, risk: &Exact, curve: &Curve) -> Chart {
    let least = risk.to_f64().powi(2).min(risk.to_f64() / 100.0);
    let mut line = curve.line(|point| point.ruin);
    line.retain(|&(_, ruin)| ruin >= least);
    let chances = Axis::new("Chance of ruin").percent();
    let own = Layer::dots([(curve.own.at, curve.own.ruin)]).colour(Colour::Orange);
    Chart::new(
        format!("The risk of ruin{}", within(game)),
        curve.axis(),
        if curve.own.ruin > 0.0 {
            chances.log()
        } else {
            chances
        },
    )
    .subtitle(name)
    .with(Layer::line(line))
    .with(Layer::horizontal(risk.to_f64()).named(format!("A risk of {}", chance(risk))))
    .with(own.named(format!(
        "The least that is enough: {}",
        grouped(curve.own.at)
    )))
}
