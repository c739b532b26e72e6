//! The law of the gain when play stops.

use heptad_common::text::grouped;
use heptad_common::{Note, report};
use num_rational::BigRational;
use num_traits::Signed;
use serde::Serialize;

use super::odds::likely_end;
use crate::answer::{self, Axis};
use crate::error::{check_digits, check_range, shown};
use crate::game::whole;
use crate::number::Real;
use crate::words::{self, Figures};
use crate::{Bar, Error, Exact, Game, Method, Observer};

const MAX_PERCENTILES: u64 = 1000;

/// The points of the law that a [`Session`] reports.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// A gain whose chance of being reached or passed is wanted.
    pub at_least: Option<BigRational>,
    /// Percentages, each above 0 and below 100. By default 2.5, 15, 50, 85 and 97.5.
    pub percentiles: Vec<BigRational>,
    /// Whether every final gain is wanted, with its chance.
    pub all: bool,
}

impl Default for Marks {
    fn default() -> Self {
        let halves = |halves: u8| BigRational::new(halves.into(), 2.into());
        Self {
            at_least: None,
            percentiles: [5, 30, 100, 170, 195].map(halves).into(),
            all: false,
        }
    }
}

impl Marks {
    /// Also asks for the chance of a gain of `gain` or more.
    pub fn at_least(mut self, gain: BigRational) -> Self {
        self.at_least = Some(gain);
        self
    }

    /// Asks for these percentiles instead.
    pub fn with_percentiles(mut self, percentiles: impl IntoIterator<Item = BigRational>) -> Self {
        self.percentiles = percentiles.into_iter().collect();
        self
    }

    /// Also asks for every final gain.
    pub fn all(mut self) -> Self {
        self.all = true;
        self
    }

    fn check(&self) -> Result<(), Error> {
        let count = self.percentiles.len() as u64;
        check_range("the number of percentiles", count, 0, MAX_PERCENTILES)?;
        for percent in &self.percentiles {
            check_digits("a percentile", percent)?;
            if !percent.is_positive() || *percent >= whole(100) {
                return Err(Error::Invalid(format!(
                    "{} is no percentile; each must be above 0 and below 100",
                    shown(percent)
                )));
            }
        }
        (self.at_least.iter()).try_for_each(|gain| check_digits("`at_least`", gain))
    }
}

/// The gain when play stops: at the goal, at ruin, or at the limit on bets.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Session {
    /// The answer in words, and on a second line the game that it is for.
    pub summary: String,
    /// What else a reader should know.
    pub notes: Vec<Note>,
    /// The chance of a gain above 0.
    pub ahead: Exact,
    /// The chance of a gain of exactly 0.
    pub even: Exact,
    /// The chance of a gain below 0.
    pub behind: Exact,
    /// The chance of reaching the goal; 0 without one.
    pub win: Exact,
    /// The chance of ruin.
    pub ruin: Exact,
    /// The mean of the gain.
    pub mean_gain: Exact,
    /// The standard deviation of the gain.
    pub sd_gain: Exact,
    /// The chance of the gain that [`Marks::at_least`] names, or more.
    pub at_least: Option<Exact>,
    /// The percentiles that were asked for, in that order.
    pub percentiles: Vec<Percentile>,
    /// The middle 99.8% of the law in bars of one width, less the empty ones. For a player who
    /// stakes a fraction, it is the logarithms of their wealths that have one width.
    pub histogram: Vec<Bar>,
    /// Every final gain from the lowest up, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub outcomes: Option<Vec<Outcome>>,
    /// How the answer was found.
    pub method: Method,
    /// The most that a chance may be off by, with 95% confidence if it was simulated. `None` if the
    /// answer is exact or continuous.
    pub error: Option<f64>,
    /// Whether the method is other than exact.
    pub approximation: bool,
    /// The step that the gains were rounded to, if they were.
    pub rounded_to: Option<Exact>,
    /// The mean gain of each unit staked. Results and a win rate have no stake.
    pub edge_staked: Option<Exact>,
}

report!(Session);

/// One way for a session to end.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outcome {
    /// The final wealth less the start.
    pub gain: Exact,
    /// The chance of exactly that gain.
    pub chance: Exact,
}

/// A point of the law of the gain.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Percentile {
    /// From 0 to 100.
    pub percent: Exact,
    /// The least possible gain that at least this percentage of sessions do not pass.
    pub gain: Exact,
}

/// Finds the law of the gain when play stops.
///
/// ```
/// use heptad_ruin::{Game, Marks, Wager};
///
/// // One number at American roulette: after 34 spins most players are ahead.
/// let number = Wager::Payouts("+35:1,-1:37".parse()?);
/// let evening = Game::without_start(number).within(34).session(&Marks::default())?;
/// assert!(evening.ahead.to_f64() > 0.59 && evening.mean_gain.is_negative());
/// # Ok::<(), heptad_ruin::Error>(())
/// ```
///
/// # Errors
///
/// As for [`odds`](crate::odds()). The game needs a limit on bets, and a fraction needs a start.
pub fn session(game: &Game, marks: &Marks, observer: &dyn Observer) -> Result<Session, Error> {
    marks.check()?;
    let (law, quality) = answer::law(game, marks.at_least.as_ref(), observer)?;
    let outcome = |(gain, chance): &(Real, Real)| Outcome {
        gain: gain.to_exact(),
        chance: chance.to_exact(),
    };
    let outcomes = marks.all.then(|| {
        let refusal = "`all` lists single gains, and a win rate has none; ask for `percentiles`";
        let outcomes = law
            .outcomes()
            .ok_or_else(|| Error::Invalid(refusal.to_owned()));
        outcomes.map(|outcomes| outcomes.iter().map(outcome).collect())
    });
    let totals = law.summary();
    let [behind, even, ahead] = law.split(&0.into());
    let percentile = |percent: &BigRational| Percentile {
        percent: percent.clone().into(),
        gain: law.quantile(&(Real::from(percent) / 100)).to_exact(),
    };
    let mut session = Session {
        summary: String::new(),
        notes: words::notes(game, Some(&quality)),
        ahead: ahead.to_exact(),
        even: even.to_exact(),
        behind: behind.to_exact(),
        win: totals.win.to_exact(),
        ruin: totals.ruin.to_exact(),
        mean_gain: totals.mean_gain.to_exact(),
        sd_gain: totals.sd_gain.to_exact(),
        at_least: marks.at_least.as_ref().map(|gain| {
            let [_, at, above] = law.split(&gain.into());
            (at + above).to_exact()
        }),
        percentiles: marks.percentiles.iter().map(percentile).collect(),
        histogram: law.histogram(Axis::of(game)),
        outcomes: outcomes.transpose()?,
        method: quality.method,
        error: quality.error,
        approximation: quality.is_approximation(),
        rounded_to: quality.rounded_to.map(Into::into),
        edge_staked: game.edge_staked().map(Into::into),
    };
    if marks.all && session.error.is_some() {
        session.notes.push(Note::warning(
            "the list holds the gains of the rounded game or of the simulated ones, so trust sums \
             over ranges of it and not single lines",
        ));
    }
    let median = (game.start.filter(|_| !game.can_be_ruined()))
        .map(|start| (law.quantile(&(Real::from(1) / 2)) + start).to_exact());
    session.summary = session.in_words(game, marks, median.as_ref());
    Ok(session)
}

impl Session {
    /// Writes this answer's figures with the digits that its error allows.
    pub fn figures(&self) -> Figures {
        Figures::new(self.method, self.error)
    }

    /// The `median` wealth is given where it leads the answer.
    fn in_words(&self, game: &Game, marks: &Marks, median: Option<&Exact>) -> String {
        let figures = self.figures();
        let mut answer = match median {
            Some(median) => likely_end(game, median, &self.behind, figures),
            None => format!(
                "{}{}, the chance of being ahead is {}, and of being behind {}.",
                words::moment(game),
                words::from(game),
                figures.said_chance(&self.ahead),
                figures.said_chance(&self.behind)
            ),
        };
        if let Some((gain, chance)) = marks.at_least.as_ref().zip(self.at_least.as_ref()) {
            let (gain, chance) = (words::decimal(gain), figures.said_chance(chance));
            answer += &format!(" The chance of a gain of {gain} or more is {chance}.");
        }
        let mut expectation = words::expectation(game, Some(&self.mean_gain), figures);
        if game.can_be_ruined() {
            let ruin = figures.said_chance(&self.ruin);
            expectation = format!("The chance of ruin is {ruin}. {expectation}");
        }
        if let Some(goal) = game.goal {
            let verb = if game.start.is_some() {
                "reaching"
            } else {
                "gaining"
            };
            let (goal, win) = (grouped(goal), figures.said_chance(&self.win));
            expectation = format!("The chance of {verb} {goal} is {win}. {expectation}");
        }
        words::summary(&answer, &expectation, game)
    }
}
