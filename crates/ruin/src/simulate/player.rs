//! Playing a game bet by bet.

use std::f64::consts::TAU;
use std::ops::Range;

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus as Generator;

use crate::brownian::Brownian;
use crate::graph::Turn;
use crate::model::Model;
use crate::number::Real;
use crate::staking::{Position, System};
use crate::walk::Walk;

/// A continuous step spreads, and drifts, over at most the goal divided by this. Then it is all but
/// impossible that one step touches both barriers.
const STEPS_ACROSS: f64 = 8.0;
/// The bets that are drawn together, one for each bit of a word.
const BATCH: u64 = 64;

/// The rules of a game, ready for drawing.
pub(super) enum Rules<'a> {
    Over {
        won: bool,
    },
    Walk {
        walk: &'a Walk,
        unit: f64,
        thresholds: Vec<u64>,
    },
    Staking {
        system: &'a System,
        start: Position,
        threshold: u64,
    },
    Brownian(Motion),
}

pub(super) struct Motion {
    drift: f64,
    variance: f64,
    goal: f64,
    longest_step: f64,
}

/// One game under way.
#[derive(Debug, Clone, Copy)]
pub(super) struct Player {
    /// Whether the game was won, once it is over.
    pub(super) won: Option<bool>,
    pub(super) bets: u64,
    /// The part of a bet by which continuous play ended before `bets`.
    early: f64,
    /// Only the one of these three that suits the rules is used.
    steps: i128,
    position: Position,
    wealth: f64,
    start: u64,
}

impl Player {
    pub(super) fn length(&self) -> f64 {
        self.bets as f64 - self.early
    }
}

/// A word below this is drawn with the chance, to within 2^−63.
fn threshold(chance: &Real) -> u64 {
    let scaled = chance * (1_u64 << 63);
    scaled
        .fraction()
        .and_then(|scaled| u64::try_from(scaled.to_integer()).ok())
        .unwrap_or(0)
}

fn word(generator: &mut Generator) -> u64 {
    generator.next_u64() >> 1
}

impl<'a> Rules<'a> {
    pub(super) fn of(model: &'a Model) -> Self {
        match model {
            Model::Over { won } => Self::Over { won: *won },
            Model::Walk(walk) => {
                let mut total = Real::from(0);
                let thresholds = walk.chances[..walk.chances.len() - 1].iter().map(|chance| {
                    total = &total + chance;
                    threshold(&total)
                });
                Self::Walk {
                    walk,
                    unit: walk.unit.to_f64(),
                    thresholds: thresholds.collect(),
                }
            }
            Model::Staking(system, start) => Self::Staking {
                system,
                start: *start,
                threshold: threshold(&Real::from(&system.chance)),
            },
            Model::Brownian(motion) => Self::Brownian(Motion::new(motion)),
        }
    }

    /// The most bets that one draw can play.
    pub(super) fn bets_per_draw(&self) -> f64 {
        match self {
            Self::Brownian(motion) => motion.longest_step,
            _ => 1.0,
        }
    }

    pub(super) fn begin(&self, start: u64) -> Player {
        Player {
            won: if let Self::Over { won } = self {
                Some(*won)
            } else {
                None
            },
            bets: 0,
            early: 0.0,
            steps: 0,
            position: match self {
                Self::Staking { start, .. } => *start,
                _ => Position {
                    wealth: start,
                    stake: 0,
                },
            },
            wealth: start as f64,
            start,
        }
    }

    /// The wealth less the start.
    pub(super) fn gain(&self, player: &Player) -> f64 {
        match self {
            Self::Over { .. } => 0.0,
            Self::Walk { unit, .. } => player.steps as f64 * unit,
            Self::Staking { .. } => {
                (i128::from(player.position.wealth) - i128::from(player.start)) as f64
            }
            Self::Brownian(_) => player.wealth - player.start as f64,
        }
    }

    /// Plays on until the game is over, or `until` bets have been made in all.
    pub(super) fn play(&self, player: &mut Player, until: u64, generator: &mut Generator) {
        if player.won.is_some() {
            return;
        }
        match self {
            Self::Over { .. } => {}
            Self::Walk {
                walk, thresholds, ..
            } => play_walk(walk, thresholds, player, until, generator),
            Self::Staking {
                system, threshold, ..
            } => play_system(system, *threshold, player, until, generator),
            Self::Brownian(motion) => motion.play(player, until, generator),
        }
    }
}

/// The positions from which no batch of bets can end the game. Only two outcomes are batched.
fn clear_stretch(walk: &Walk) -> Range<i128> {
    let [first, second] = walk.steps[..] else {
        return 0..0;
    };
    let reach = |step: i64| i128::from(step) * i128::from(BATCH);
    let end = walk.above.map_or(i128::MAX, |above| {
        i128::from(above) + 1 - reach(second.max(0))
    });
    -i128::from(walk.below) - reach(first.min(0))..end
}

/// How many of a batch of words are below the threshold. The words are drawn side by side, a bit of
/// each at a time from the top, and only until each has differed from the threshold.
fn count_below(threshold: u64, generator: &mut Generator) -> u32 {
    let (mut tied, mut below, mut bits) = (u64::MAX, 0, threshold << 1);
    while tied != 0 && bits != 0 {
        // Testing for the end costs more than a few spare draws.
        for _ in 0..8 {
            let (drawn, bit) = (generator.next_u64(), (bits >> 63).wrapping_neg());
            below |= tied & bit & !drawn;
            tied &= !(drawn ^ bit);
            bits <<= 1;
        }
    }
    below.count_ones()
}

fn play_walk(
    walk: &Walk,
    thresholds: &[u64],
    player: &mut Player,
    until: u64,
    generator: &mut Generator,
) {
    let (mut steps, mut bets, mut local) = (player.steps, player.bets, generator.clone());
    let clear = clear_stretch(walk);
    while bets < until && player.won.is_none() {
        while clear.contains(&steps) && until - bets > BATCH {
            let firsts = i128::from(count_below(thresholds[0], &mut local));
            steps += firsts * i128::from(walk.steps[0])
                + (i128::from(BATCH) - firsts) * i128::from(walk.steps[1]);
            bets += BATCH;
        }
        let word = word(&mut local);
        let step = walk.steps[thresholds.partition_point(|&threshold| threshold <= word)];
        player.won = walk.turn(steps, step).won();
        (steps, bets) = (steps + i128::from(step), bets + 1);
    }
    (player.steps, player.bets, *generator) = (steps, bets, local);
}

fn play_system(
    system: &System,
    threshold: u64,
    player: &mut Player,
    until: u64,
    generator: &mut Generator,
) {
    while player.bets < until && player.won.is_none() {
        let position @ Position { wealth, stake } = player.position;
        let (wealth, turn) = if word(generator) < threshold {
            (wealth + stake, system.after_win(position))
        } else {
            (wealth - stake, system.after_loss(position))
        };
        player.position = if let Turn::Bet(next) = turn {
            next
        } else {
            Position { wealth, stake: 0 }
        };
        (player.won, player.bets) = (turn.won(), player.bets + 1);
    }
}

impl Motion {
    fn new(motion: &Brownian) -> Self {
        let (drift, variance) = (motion.drift.to_f64(), motion.variance.to_f64());
        let goal = motion.goal.map_or(f64::INFINITY, |goal| goal as f64);
        let reach = goal / STEPS_ACROSS;
        Self {
            drift,
            variance,
            goal,
            longest_step: (reach * reach / variance).min(reach / drift.abs()),
        }
    }

    /// Draws the end of each step, and then whether the path touched a barrier on the way there,
    /// which a Brownian bridge does with chance exp(−2 × gap before × gap after / variance).
    fn play(&self, player: &mut Player, until: u64, generator: &mut Generator) {
        let (span, mut elapsed) = ((until - player.bets) as f64, 0.0);
        while elapsed < span {
            let duration = self.longest_step.min(span - elapsed);
            let (before, spread) = (player.wealth, self.variance * duration);
            let after = before + self.drift * duration + spread.sqrt() * normal(generator);
            for (won, barrier) in [(false, 0.0), (true, self.goal)] {
                let (gap_before, gap_after) = (barrier - before, barrier - after);
                if uniform(generator) <= libm::exp(-2.0 * gap_before * gap_after / spread)
                    && barrier.is_finite()
                {
                    let share =
                        touching_share(gap_before.abs(), gap_after.abs(), spread, generator);
                    let time = elapsed + duration * share;
                    player.bets += (time.ceil() as u64).min(until - player.bets);
                    (player.won, player.wealth, player.early) =
                        (Some(won), barrier, time.ceil() - time);
                    return;
                }
            }
            (player.wealth, elapsed) = (after, elapsed + duration);
        }
        player.bets = until;
    }
}

/// When in its step a bridge first touches a barrier. The time before over the time after has an
/// inverse Gaussian law, drawn by the method of Michael, Schucany and Haas.
fn touching_share(gap_before: f64, gap_after: f64, spread: f64, generator: &mut Generator) -> f64 {
    let inverse_mean = gap_after / gap_before;
    let noise = normal(generator).powi(2) * spread / (2.0 * gap_before * gap_before);
    let inverse_root = inverse_mean + noise + (noise * (noise + 2.0 * inverse_mean)).sqrt();
    let takes_root = uniform(generator) * (inverse_root + inverse_mean) <= inverse_root;
    1.0 / (1.0
        + if takes_root {
            inverse_root
        } else {
            inverse_mean * inverse_mean / inverse_root
        })
}

/// Above 0, and at most 1.
fn uniform(generator: &mut Generator) -> f64 {
    ((generator.next_u64() >> 11) + 1) as f64 / (1_u64 << 53) as f64
}

/// By the method of Box and Muller.
fn normal(generator: &mut Generator) -> f64 {
    (-2.0 * libm::log(uniform(generator))).sqrt() * libm::cos(TAU * uniform(generator))
}
