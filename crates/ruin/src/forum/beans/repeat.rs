//! Many runs of the experiment, to see how much of a result is luck.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::atomic::{AtomicU64, Ordering};

use heptad_common::random::{Block, Blocks};
use heptad_common::report::marked_partial;
use heptad_common::text::{counted, percent};
use heptad_common::{Note, interval, json, report};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::Serialize;

use super::Experiment;
use crate::error::check_range;
use crate::simulate::Moments;
use crate::words::chance_span;
use crate::{Error, Observer};

const MAX_RUNS: u64 = 1_000_000_000_000;
/// One run of this many rounds takes up to half a minute.
const MAX_REPEATED_ROUNDS: u64 = 10_000_000_000;
const ROUNDS_PER_BLOCK: u64 = 1 << 20;
/// A long run looks up after this many games, some milliseconds, to see whether it should stop.
const GAMES_PER_REPORT: u64 = 1 << 21;
const MAX_BINS: i128 = 60;

/// How the net varies from run to run.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Spread {
    /// The answer in words.
    pub summary: String,
    /// What else a reader should know.
    pub notes: Vec<Note>,
    /// The runs played.
    pub runs: u64,
    /// The share of runs with a net above 0.
    pub ahead: f64,
    /// The 95% interval for that share.
    pub ahead_interval: [f64; 2],
    /// The mean of the nets. A net leaves out the gain in the game still open, so its expectation
    /// is at most 0.
    pub mean_net: f64,
    /// The 95% interval for that mean. One run gives none.
    pub mean_net_interval: Option<[f64; 2]>,
    /// The standard deviation of the nets. One run gives none.
    pub std_dev: Option<f64>,
    /// The seed that repeats all the runs.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub seed: u64,
    /// Whether the observer stopped the work early.
    pub partial: bool,
    /// The mean of the net plus the gain in the game still open. Its expectation is 0.
    pub mean_gain: f64,
    /// The 95% interval for that mean. One run gives none.
    pub mean_gain_interval: Option<[f64; 2]>,
    /// The nets in bins of one width, from the lowest. Empty bins are left out.
    #[serde(skip)]
    pub histogram: Vec<Bin>,
}

report!(Spread);

/// The runs whose net lies in one range. No bin holds both runs that are ahead and runs that are not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bin {
    /// The least net of the range.
    pub low: i128,
    /// The greatest net of the range.
    pub high: i128,
    /// How many runs it holds.
    pub runs: u64,
}

impl Experiment {
    /// Plays `runs` independent runs on all threads, drawing one number a game instead of its flips.
    ///
    /// # Errors
    ///
    /// Runs go from 1 to 10¹², and each may have up to 10¹⁰ rounds. If the observer stops the work,
    /// at least one run must have finished.
    pub fn repeat(&self, runs: u64, seed: u64, observer: &dyn Observer) -> Result<Spread, Error> {
        check_range("the number of runs", runs, 1, MAX_RUNS)?;
        check_range(
            "the number of rounds in a repeated run",
            self.rounds,
            1,
            MAX_REPEATED_ROUNDS,
        )?;
        let blocks = Blocks {
            seed,
            trials: runs,
            block_size: (ROUNDS_PER_BLOCK / self.rounds).clamp(1, 1024),
        };
        let merged = AtomicU64::new(0);
        let proceed = || observer.proceed(merged.load(Ordering::Relaxed), runs);
        let play = |mut block: Block| -> Option<Vec<(i128, i64)>> {
            let mut generator = Xoshiro256PlusPlus::from_rng(&mut block.stream);
            (0..block.trials)
                .map(|_| self.draw_run(&mut generator, &proceed))
                .collect()
        };
        let (mut ahead, mut moments, mut histogram) = (0, Moments::default(), Histogram::default());
        let (mut gains, mut is_cut_short) = (Moments::default(), false);
        blocks.run(observer, play, |block| {
            is_cut_short |= block.is_none();
            for (net, unfinished) in block.filter(|_| !is_cut_short).unwrap_or_default() {
                merged.fetch_add(1, Ordering::Relaxed);
                gains.add(net as f64 + unfinished as f64);
                ahead += u64::from(net > 0);
                moments.add(net as f64);
                histogram.add(net);
            }
        });
        let done = merged.load(Ordering::Relaxed);
        if done == 0 {
            return Err(Error::Stopped);
        }
        let (ahead, ahead_interval) = (ahead as f64 / done as f64, interval::wilson(ahead, done));
        let partial = done < runs;
        let summary = format!(
            "Of {} of {}, {} ended ahead (95% interval {}).\n{} The coin is fair, so the net \
                 plus the gain in the game still open is 0 on average. The net alone averages \
                 less, by that gain.",
            counted(done, "run"),
            counted(self.rounds, "round"),
            percent(ahead),
            chance_span(ahead_interval),
            self.rules()
        );
        Ok(Spread {
            summary: marked_partial(summary, partial),
            notes: Vec::new(),
            runs: done,
            ahead,
            ahead_interval,
            mean_net: moments.mean(),
            mean_net_interval: moments.interval(),
            std_dev: moments.variance().map(f64::sqrt),
            seed,
            partial,
            mean_gain: gains.mean(),
            mean_gain_interval: gains.interval(),
            histogram: histogram.bins(),
        })
    }

    /// The net of a run and the gain in its open game, unless it is told not to `proceed`.
    ///
    /// A fair walk from `beans` reaches m before 0 with chance beans/m. So its peak has the law of
    /// beans/U for a uniform U, and the peak tells both the result and the rounds.
    fn draw_run(
        &self,
        generator: &mut Xoshiro256PlusPlus,
        proceed: &dyn Fn() -> bool,
    ) -> Option<(i128, i64)> {
        let (beans, target) = (self.beans as i64, self.target as i64);
        let (scaled_beans, goal) = (
            (self.beans as f64) * (1_u64 << 53) as f64,
            (beans + target) as f64,
        );
        let (mut wins, mut games, mut left) = (0, 0, self.rounds as i64);
        loop {
            let uniform = ((generator.next_u64() >> 11) + 1) as i64 as f64;
            let gain = (scaled_beans / uniform).min(goal) as i64 - beans;
            let won = gain == target;
            let rounds = gain + i64::from(!won);
            if rounds > left {
                return Some((self.net(wins, games - wins), left));
            }
            left -= rounds;
            wins += u64::from(won);
            games += 1;
            if games.is_multiple_of(GAMES_PER_REPORT) && !proceed() {
                return None;
            }
        }
    }
}

/// Counts in constant memory, by doubling the width of its bins whenever they span too many.
#[derive(Default)]
struct Histogram {
    width_bits: u32,
    counts: BTreeMap<i128, u64>,
}

impl Histogram {
    fn add(&mut self, net: i128) {
        *self.counts.entry((net - 1) >> self.width_bits).or_default() += 1;
        while self.span() >= MAX_BINS {
            self.width_bits += 1;
            for (bin, count) in std::mem::take(&mut self.counts) {
                *self.counts.entry(bin >> 1).or_default() += count;
            }
        }
    }

    fn span(&self) -> i128 {
        let ends = self
            .counts
            .first_key_value()
            .zip(self.counts.last_key_value());
        ends.map_or(0, |((first, _), (last, _))| last - first)
    }

    fn bins(&self) -> Vec<Bin> {
        let bin = |(&index, &runs): (&i128, &u64)| Bin {
            low: (index << self.width_bits) + 1,
            high: (index + 1) << self.width_bits,
            runs,
        };
        self.counts.iter().map(bin).collect()
    }
}

/// What theory expects of a run that holds many wins.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LongRun {
    pub(crate) ahead: f64,
    pub(crate) std_dev: f64,
}

impl LongRun {
    /// The net is a sum over games that are fair, independent and of random length, so it is nearly
    /// normal. Two things push its median below 0: the open game, whose gain it leaves out, and its
    /// skew, which enters by the first term of Edgeworth's series.
    pub(crate) fn of(experiment: &Experiment) -> Self {
        let (beans, target) = (experiment.beans as f64, experiment.target as f64);
        let win = beans / (beans + target);
        // A game plays a round with `gain` in hand if its peak gets that far.
        let reaches =
            (0..experiment.target).map(|gain| (gain as f64, beans / (beans + gain as f64)));
        let (rounds, gain_held) = reaches.fold((0.0, 0.0), |(rounds, held), (gain, chance)| {
            (rounds + chance, held + gain * chance)
        });
        let games = experiment.rounds as f64 / rounds;
        let variance = beans * target;
        let net_times_rounds = win * target * target - beans * (rounds - win * target);
        let third_cumulant = variance * (target - beans - 3.0 * net_times_rounds / rounds);
        let std_dev = (games * variance).sqrt();
        let median = -gain_held / rounds - third_cumulant / variance / 6.0;
        Self {
            ahead: 0.5 + median / (std_dev * TAU.sqrt()),
            std_dev,
        }
    }
}
