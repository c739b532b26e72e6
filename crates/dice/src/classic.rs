//! Peter rolls nine four-sided dice and Colin six six-sided ones. How often is Peter's total higher?

use heptad_common::json::as_text;
use heptad_common::random::CLASSIC_SEED;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::report::wording::{name, reading};
use crate::report::{of_counting, of_program};
use crate::{CutShort, Distribution, Error, Estimate, Exact, Expression, Note, Observer, Settings};

/// The two rolls, and how many games to simulate.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Peter's roll, in dice notation.
    pub peter: String,
    /// Colin's roll.
    pub colin: String,
    /// The games to simulate.
    pub games: u64,
    /// The seed of the simulation.
    pub seed: u64,
    /// How the rolls are worked out.
    pub settings: Settings,
}

impl Default for Problem {
    fn default() -> Self {
        Self {
            peter: "9d4".to_owned(),
            colin: "6d6".to_owned(),
            games: 1_000_000,
            seed: CLASSIC_SEED,
            settings: Settings::default(),
        }
    }
}

/// Peter's chances, counted and simulated.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[cfg_attr(test, ts(rename = "ClassicReport"))]
pub struct Report {
    /// The answer in a sentence.
    pub summary: String,
    /// Other readings of the rolls, and the chains that were cut short.
    pub notes: Vec<Note>,
    /// A sentence on how each roll was read.
    pub readings: Vec<String>,
    /// Peter's total is higher.
    pub win: Exact,
    /// The totals are equal.
    pub draw: Exact,
    /// Colin's total is higher.
    pub loss: Exact,
    /// The simulated games.
    pub simulation: Games,
    /// Peter's totals.
    pub peter: Player,
    /// Colin's totals.
    pub colin: Player,
}

heptad_common::report!(Report);

/// One player's roll.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(
        type = "{ expression: string, total: string, outcomes: Array<{ value: number, ways: string }> }"
    )
)]
#[non_exhaustive]
pub struct Player {
    /// The roll, in dice notation.
    pub expression: String,
    /// Its odds. In JSON they are `total` and `outcomes`, each a `value` and its `ways`.
    #[serde(flatten, serialize_with = "as_ways")]
    pub distribution: Distribution,
}

/// A seeded run of games.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Games {
    /// The games played.
    pub games: u64,
    /// Those that Peter won.
    pub wins: u64,
    /// His share of the games.
    pub win_share: f64,
    /// Wilson's 95% interval for his chance.
    pub interval: Option<[f64; 2]>,
    /// The seed that repeats the run.
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub seed: u64,
    /// His share along the way.
    #[serde(skip)]
    pub history: Vec<Estimate>,
}

impl Report {
    /// The answer in a few words.
    pub fn answer(&self) -> String {
        let decimal = format!("{:.7}", self.win.to_f64());
        let whole = format!("Peter wins {} = {decimal}", self.win);
        if whole.len() <= 44 {
            whole
        } else {
            format!("Peter wins {decimal}")
        }
    }
}

/// Counts Peter's chances, and plays the games.
///
/// # Errors
/// If a roll is refused or ends in `given`, or there are no games.
pub fn solve(problem: &Problem, observer: &dyn Observer) -> Result<Report, Error> {
    let side = |text, flag| Side::new(text, &problem.settings).map_err(|error| error.in_flag(flag));
    let sides = [
        side(&problem.peter, "--peter")?,
        side(&problem.colin, "--colin")?,
    ];
    let cuts = sides
        .each_ref()
        .map(|side| (name(side.roll.text()), side.cut_short));
    let notes = [
        of_program(
            &sides.each_ref().map(|side| side.roll.program()),
            &problem.settings,
        ),
        of_counting(false, &cuts, &problem.settings),
    ];
    let readings = ["Read as", "Against"].iter().zip(&sides);
    let readings = readings
        .map(|(lead, side)| format!("{lead}: {}.", reading(&side.roll)))
        .collect();
    let [first, second] = sides.each_ref().map(|side| side.roll.formula());
    let [peter, colin] = sides.map(|side| side.player);
    let versus = peter.distribution.versus(&colin.distribution)?;
    let game = Expression::parse(&format!("({first}) > ({second})"))?;
    let played = game.simulate(&problem.settings, problem.games, problem.seed, observer)?;
    let simulation = Games {
        games: played.trials,
        wins: played
            .outcomes
            .iter()
            .find(|tally| tally.value == 1)
            .map_or(0, |tally| tally.count),
        win_share: played.mean,
        interval: played.interval,
        seed: played.seed,
        history: played.history,
    };
    Ok(Report {
        summary: format!(
            "Peter's {} beats Colin's {} with chance {} = {:.7}.",
            cuts[0].0,
            cuts[1].0,
            versus.win,
            versus.win.to_f64()
        ),
        notes: notes.concat(),
        readings,
        win: versus.win,
        draw: versus.draw,
        loss: versus.loss,
        simulation,
        peter,
        colin,
    })
}

/// One player's roll, read and counted.
struct Side {
    roll: Expression,
    player: Player,
    cut_short: Option<CutShort>,
}

impl Side {
    fn new(text: &str, settings: &Settings) -> Result<Self, Error> {
        let roll = Expression::parse(text)?;
        let tree = roll.tree();
        if let Some(condition) = tree.given() {
            let error = Error::invalid("a simulated game cannot use given; versus can");
            let error = error
                .at(&tree[condition].span)
                .example("d6rr<=2", "to rule out faces");
            return Err(roll.explain(error));
        }
        let (distribution, cut_short) = roll.counted(settings)?;
        let player = Player {
            expression: text.to_owned(),
            distribution,
        };
        Ok(Self {
            roll,
            player,
            cut_short,
        })
    }
}

fn as_ways<S: Serializer>(distribution: &Distribution, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Line<'a> {
        value: i64,
        #[serde(serialize_with = "as_text")]
        ways: &'a BigUint,
    }
    #[derive(Serialize)]
    struct Table<'a> {
        #[serde(serialize_with = "as_text")]
        total: &'a BigUint,
        outcomes: Vec<Line<'a>>,
    }
    let outcomes = distribution
        .0
        .ways
        .iter()
        .map(|(value, ways)| Line {
            value: *value,
            ways,
        })
        .collect();
    Table {
        total: distribution.total(),
        outcomes,
    }
    .serialize(serializer)
}
