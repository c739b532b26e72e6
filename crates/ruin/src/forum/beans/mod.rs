//! The forum's beans experiment, which was said to beat a fair coin.
//!
//! A round pits all the player's beans against one bean, a bean a flip, until a side is empty. A
//! won round adds that bean. A game is lost at 0 beans and won once `target` beans have been
//! gained; either way the next game starts afresh. The run stops after the given rounds.
//!
//! ```
//! use heptad_ruin::beans::Experiment;
//!
//! let run = Experiment::new(3, 50, 10_000)?.run(7);
//! assert_eq!(run.net, i128::from(run.wins) * 50 - i128::from(run.losses) * 3);
//! # Ok::<(), heptad_ruin::Error>(())
//! ```

mod coin;
mod flips;
mod repeat;

use heptad_common::report::marked_partial;
use heptad_common::text::{counted, grouped};
use heptad_common::{Note, json, report};
use serde::Serialize;

pub use coin::Generator;
pub(crate) use repeat::LongRun;
pub use repeat::{Bin, Spread};

use crate::error::check_range;
use crate::words::signed;
use crate::{Error, Observer, Unobserved};
use flips::{Flips, Walk};

/// One round from this many beans already lasts a billion flips on average.
const MAX_BEANS: u64 = 1_000_000_000;
const MAX_ROUNDS: u64 = 1_000_000_000_000_000;
/// The observer hears after about this many flips: some milliseconds.
const FLIPS_PER_REPORT: u64 = 1 << 24;

/// The rules of a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Experiment {
    beans: u64,
    target: u64,
    rounds: u64,
}

/// The result of a run.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Run {
    /// The answer in words.
    pub summary: String,
    /// What else a reader should know.
    pub notes: Vec<Note>,
    /// The games won.
    pub wins: u64,
    /// The games lost.
    pub losses: u64,
    /// The wins out of the finished games, if any finished.
    pub win_share: Option<f64>,
    /// `wins × target − losses × beans`.
    pub net: i128,
    /// The gain in the game still open, as of its last finished round.
    pub unfinished: u64,
    /// The rounds finished.
    pub rounds: u64,
    /// The flips drawn.
    pub flips: u64,
    /// The seed that repeats the run.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub seed: u64,
    /// Whether the observer stopped the run early.
    pub partial: bool,
}

report!(Run);

/// One finished game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FinishedGame {
    /// Its place in the run, from 1.
    pub game: u64,
    /// Whether it reached the target.
    pub won: bool,
    /// The most beans held.
    pub peak: u64,
    /// Its rounds, a lost one included.
    pub rounds: u64,
    /// The net of the run after it.
    pub net: i128,
}

impl Experiment {
    /// Games that start with `beans` and aim to gain `target` more, for `rounds` rounds in all.
    ///
    /// # Errors
    ///
    /// Beans and target go from 1 to 10⁹, and rounds from 1 to 10¹⁵.
    pub fn new(beans: u64, target: u64, rounds: u64) -> Result<Self, Error> {
        check_range("the number of beans", beans, 1, MAX_BEANS)?;
        check_range("the target", target, 1, MAX_BEANS)?;
        check_range("the number of rounds", rounds, 1, MAX_ROUNDS)?;
        Ok(Self {
            beans,
            target,
            rounds,
        })
    }

    /// The beans that each game starts with.
    pub fn beans(&self) -> u64 {
        self.beans
    }

    /// The gain that wins a game.
    pub fn target(&self) -> u64 {
        self.target
    }

    /// The rounds of a whole run.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// Plays a run, drawing every flip, on one thread and in constant memory.
    pub fn play(&self, seed: u64, generator: Generator, observer: &dyn Observer) -> Run {
        let mut games = self.games(seed, generator, observer);
        games.by_ref().for_each(drop);
        games.so_far()
    }

    /// [`play`](Self::play) with the usual generator and no observer.
    pub fn run(&self, seed: u64) -> Run {
        self.play(seed, Generator::default(), &Unobserved)
    }

    /// [`repeat`](Self::repeat) with no observer.
    ///
    /// # Errors
    ///
    /// As for [`repeat`](Self::repeat).
    pub fn spread(&self, runs: u64, seed: u64) -> Result<Spread, Error> {
        self.repeat(runs, seed, &Unobserved)
    }

    /// The same run as [`play`](Self::play), game by game.
    pub fn games<'a>(
        &self,
        seed: u64,
        generator: Generator,
        observer: &'a dyn Observer,
    ) -> Games<'a> {
        Games {
            experiment: *self,
            flips: Flips::new(generator, seed),
            observer,
            next_report: FLIPS_PER_REPORT,
            run: Run {
                summary: String::new(),
                notes: Vec::new(),
                wins: 0,
                losses: 0,
                win_share: None,
                net: 0,
                unfinished: 0,
                rounds: 0,
                flips: 0,
                seed,
                partial: false,
            },
        }
    }

    /// A sentence that explains the experiment's terms.
    pub(crate) fn rules(&self) -> String {
        format!(
            "Each game starts with {}, and is won on gaining {} or lost at 0; a round bets all the \
             beans against one, a bean a flip. The net is the beans won less those lost in finished games.",
            counted(self.beans, "bean"),
            grouped(self.target)
        )
    }

    pub(crate) fn net(&self, wins: u64, losses: u64) -> i128 {
        i128::from(wins) * i128::from(self.target) - i128::from(losses) * i128::from(self.beans)
    }
}

/// The games of a run, as they finish.
pub struct Games<'a> {
    experiment: Experiment,
    flips: Flips,
    observer: &'a dyn Observer,
    next_report: u64,
    run: Run,
}

impl Games<'_> {
    /// The run up to now, which is all of it once the games have run out.
    pub fn so_far(&self) -> Run {
        let finished = self.run.wins + self.run.losses;
        let partial = self.run.rounds < self.experiment.rounds;
        let summary = format!(
            "In {}, the player won {} of {}, for a net of {}.\n{} The coin is fair, so the net \
                 plus the unfinished gain is 0 on average.",
            counted(self.run.rounds, "round"),
            grouped(self.run.wins),
            counted(finished, "finished game"),
            signed(self.run.net as f64, 6),
            self.experiment.rules()
        );
        Run {
            summary: marked_partial(summary, partial),
            notes: Vec::new(),
            partial,
            win_share: (finished > 0).then(|| self.run.wins as f64 / finished as f64),
            flips: self.flips.drawn(),
            ..self.run
        }
    }
}

impl Iterator for Games<'_> {
    type Item = FinishedGame;

    /// A game is one walk from `beans`, and its won rounds are its new peaks. So it can run without
    /// regard to rounds until it is broke, or so high that the game or the run is over.
    fn next(&mut self) -> Option<FinishedGame> {
        let Experiment {
            beans,
            target,
            rounds,
        } = self.experiment;
        let run = &mut self.run;
        if run.partial || run.rounds == rounds {
            return None;
        }
        let mut walk = Walk::new(beans, beans + target.min(rounds - run.rounds));
        while !walk.is_over() && !run.partial {
            self.flips.advance(&mut walk);
            if self.flips.drawn() >= self.next_report {
                self.next_report = self.flips.drawn() + FLIPS_PER_REPORT;
                let done = run.rounds + walk.peak() - beans;
                run.partial = !self.observer.proceed(done, rounds);
            }
        }
        let gain = walk.peak() - beans;
        let (won, lost) = (gain == target, walk.is_broke());
        let played = gain + u64::from(lost);
        run.rounds += played;
        run.partial &= run.rounds < rounds;
        if !won && !lost {
            run.unfinished = gain;
            return None;
        }
        run.wins += u64::from(won);
        run.losses += u64::from(lost);
        run.net = self.experiment.net(run.wins, run.losses);
        Some(FinishedGame {
            game: run.wins + run.losses,
            won,
            peak: walk.peak(),
            rounds: played,
            net: run.net,
        })
    }
}
