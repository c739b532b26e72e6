//! The classic problem: a forum's argument that a fair coin can be beaten, checked claim by claim.
//!
//! Two players bet one penny a flip until one is broke. Only the forum's figures are written down
//! here; each true value is computed, and each verdict comes from comparing the two.

mod claims;

use heptad_common::random::CLASSIC_SEED;
use heptad_common::text::{counted, grouped, percent};
use heptad_common::{Note, report};
use serde::Serialize;

use crate::beans::{Experiment, Generator, LongRun, Run, Spread};
use crate::words::{chance_span, signed};
use crate::{Error, Exact, Observer, Unobserved};

/// The beans experiment to set beside the forum's.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The beans that each game starts with.
    pub beans: u64,
    /// The gain that wins a game.
    pub target: u64,
    /// The rounds of a run.
    pub rounds: u64,
    /// The runs that measure the share of seeds that end ahead.
    pub runs: u64,
    /// The seed of the single run and of the repeated ones.
    pub seed: u64,
}

impl Default for Problem {
    fn default() -> Self {
        Self {
            beans: FORUM.beans,
            target: FORUM.target,
            rounds: FORUM.rounds,
            runs: 400,
            seed: CLASSIC_SEED,
        }
    }
}

impl Problem {
    /// Sets the seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// [`solve`] with no observer.
    ///
    /// # Errors
    ///
    /// As for [`solve`].
    pub fn solve(&self) -> Result<Report, Error> {
        solve(self, &Unobserved)
    }
}

/// The run that the forum reported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ForumRun {
    /// The beans that each game started with.
    pub beans: u64,
    /// The gain that won a game.
    pub target: u64,
    /// The rounds played.
    pub rounds: u64,
    /// The games won.
    pub wins: u64,
    /// The games lost.
    pub losses: u64,
    /// The beans gained.
    pub net: i128,
}

const FORUM: ForumRun = ForumRun {
    beans: 3,
    target: 5000,
    rounds: 10_000_000,
    wins: 273,
    losses: 443_323,
    net: 35_031,
};

/// How a claim stands up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Verdict {
    /// Every figure is right to the digits given.
    True,
    /// Some figure is off, but by less than 1%.
    Close,
    /// The figures are right, but do not show what they are said to show.
    Misleading,
    /// Some figure is wrong.
    False,
}

/// One claim, beside the truth.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Claim {
    /// What the forum says.
    pub claim: String,
    /// What is so.
    pub truth: String,
    /// The true values of the claim's figures, in their order.
    pub values: Vec<Exact>,
    /// How the two compare.
    pub verdict: Verdict,
}

/// The claims, and the experiment done again.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Classic"))]
#[non_exhaustive]
pub struct Report {
    /// The answer in words.
    pub summary: String,
    /// What else a reader should know.
    pub notes: Vec<Note>,
    /// The game, the forum's way of betting, and the terms that the claims use.
    pub setting: Vec<String>,
    /// The forum's claims, in the order of its argument.
    pub claims: Vec<Claim>,
    /// The forum's run, as quoted.
    pub forum: ForumRun,
    /// The experiment that was done again.
    pub experiment: Experiment,
    /// One run, with every flip drawn.
    pub run: Run,
    /// Many runs.
    pub repeat: Spread,
    /// The share of all seeds that end ahead, by a theory that holds when a run has many wins.
    pub expected_ahead: f64,
    /// The standard deviation of the net, by the same theory.
    pub expected_std_dev: f64,
}

report!(Report);

impl Report {
    /// The answer in a few words.
    pub fn answer(&self) -> String {
        format!("no edge: {} of seeds end ahead", share(self.expected_ahead))
    }
}

/// Checks each claim and repeats the experiment.
///
/// # Errors
///
/// The problem's numbers must suit [`Experiment::new`] and [`Experiment::repeat`], and the observer
/// must let the work finish.
pub fn solve(problem: &Problem, observer: &dyn Observer) -> Result<Report, Error> {
    let experiment = Experiment::new(problem.beans, problem.target, problem.rounds)?;
    // Each half of the work fills half of the progress.
    let first_half = |done: u64, total: u64| observer.proceed(done, 2 * total);
    let second_half = |done: u64, total: u64| observer.proceed(total + done, 2 * total);
    let repeat = experiment.repeat(problem.runs, problem.seed, &first_half)?;
    let run = (!repeat.partial)
        .then(|| experiment.play(problem.seed, Generator::Xoshiro, &second_half))
        .filter(|run| !run.partial)
        .ok_or(Error::Stopped)?;
    let expected = LongRun::of(&experiment);
    Ok(Report {
        summary: format!(
            "No way of betting beats a fair coin.\nA forum argument says that one does, since its \
             one run of a computer experiment ended at {}. Of {} of the experiment, each with its \
             own random flips, {} ended ahead (95% interval {}); theory gives {}.",
            signed(FORUM.net as f64, 6),
            counted(repeat.runs, "new run"),
            percent(repeat.ahead),
            chance_span(repeat.ahead_interval),
            share(expected.ahead)
        ),
        notes: Vec::new(),
        setting: setting(&experiment),
        claims: claims::all()?,
        forum: FORUM,
        experiment,
        run,
        repeat,
        expected_ahead: expected.ahead,
        expected_std_dev: expected.std_dev,
    })
}

fn setting(experiment: &Experiment) -> Vec<String> {
    vec![
        "Two players bet a penny a flip until one is broke. One holds k of the n pennies, and wins \
         them all with chance k/n."
            .to_owned(),
        "The forum's way of betting is to be always the richer player: pit all that you hold \
         against a single penny, again and again. Each such round is likely to be won, but the \
         rare loss takes back all that the wins brought."
            .to_owned(),
        format!(
            "The experiment counts in beans. {} A run is {} rounds, and a seed is the number that \
             fixes its flips.",
            experiment.rules(),
            grouped(experiment.rounds())
        ),
    ]
}

/// A share to a tenth of a percent.
fn share(value: f64) -> String {
    percent((value * 1000.0).round() / 1000.0)
}
