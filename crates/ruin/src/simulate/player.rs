//! Playing a game bet by bet.

use std::ops::Range;

use num_rational::BigRational;
use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus as Generator;

use super::motion::Motion;
use crate::Game;
use crate::model::{Ending, Model, Process, State, Walk};

/// The bets that are drawn together, one for each bit of a word.
const BATCH: u64 = 64;
/// With more than two outcomes, the bets that are made between tests for the end, where that is safe.
const RUN: u64 = 8;

/// The rules of a game, ready for drawing.
pub(super) enum Dealer<'a> {
    Over(Ending),
    /// With its outcomes from the worst.
    Walk(&'a Walk, Wheel),
    /// With its outcomes from the best.
    Process(&'a Process, Wheel),
    Brownian(Motion),
}

/// One game under way.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Player {
    pub(super) ending: Option<Ending>,
    pub(super) bets: u64,
    /// The part of a bet by which continuous play ended before `bets`.
    pub(super) early: f64,
    /// Only those of these that suit the rules are used.
    steps: i128,
    state: State,
    pub(super) staked: f64,
    pub(super) position: f64,
    pub(super) peak: f64,
}

impl Player {
    pub(super) fn length(&self) -> f64 {
        self.bets as f64 - self.early
    }
}

/// A way to tell a player's wealth less the start.
pub(super) fn gains(model: &Model, game: &Game) -> Box<dyn Fn(&Player) -> f64 + Send + Sync> {
    match (model, model.walk()) {
        (_, Some(walk)) => {
            let gain = walk.scale.rough_gains();
            Box::new(move |player| gain((player.steps + i128::from(player.state.gain)) as f64))
        }
        (Model::Brownian(motion), _) => {
            let (origin, is_log) = (Motion::new(motion).start, motion.is_log);
            let wealth = game.wealth().max(1) as f64;
            Box::new(move |player| match player.position - origin {
                position if is_log => libm::expm1(position) * wealth,
                gain => gain,
            })
        }
        _ => Box::new(|_| 0.0),
    }
}

/// Draws an outcome from a random word of 63 bits, by inversion with a guide table (Chen and Asau).
pub(super) struct Wheel {
    /// A word is below the first threshold with the first chance, to within 2^−63; and so on.
    thresholds: Vec<u64>,
    /// For each value of a word's leading bits, the first outcome that the word can give.
    guide: Vec<u32>,
    shift: u32,
}

impl Wheel {
    fn new<'a>(chances: impl Iterator<Item = &'a BigRational>) -> Self {
        let mut total = BigRational::default();
        let threshold = |chance| {
            total += chance;
            u64::try_from((total.numer() << 63_u8) / total.denom()).unwrap_or(0)
        };
        let thresholds: Vec<u64> = chances.map(threshold).collect();
        // With 32 entries or more for each outcome, the search seldom takes a step.
        let bits = (thresholds.len().ilog2() + 6).clamp(10, 16);
        let shift = 63 - bits;
        let first = |lead: u64| thresholds.partition_point(|&it| it <= lead << shift) as u32;
        Self {
            guide: (0..1 << bits).map(first).collect(),
            thresholds,
            shift,
        }
    }

    #[inline]
    fn spin(&self, generator: &mut Generator) -> usize {
        let word = generator.next_u64() >> 1;
        let mut outcome = self.guide[(word >> self.shift) as usize] as usize;
        while self.thresholds[outcome] <= word {
            outcome += 1;
        }
        outcome
    }
}

impl<'a> Dealer<'a> {
    pub(super) fn of(model: &'a Model) -> Self {
        match model {
            Model::Over(ending) => Self::Over(*ending),
            Model::Walk(walk) => Self::Walk(walk, Wheel::new(walk.chances.iter())),
            Model::Process(process, _) => {
                Self::Process(process, Wheel::new(process.walk.chances.iter().rev()))
            }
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

    /// The work of one bet, in the units of a budget.
    pub(super) fn bet_cost(&self) -> f64 {
        match self {
            Self::Walk(walk, _) if walk.steps.len() == 2 => 1.5,
            Self::Over(_) | Self::Walk(..) => 2.0,
            Self::Process(..) => 8.0,
            Self::Brownian(motion) => 70.0 / motion.longest_step,
        }
    }

    pub(super) fn begin(&self) -> Player {
        match self {
            Self::Over(ending) => Player {
                ending: Some(*ending),
                ..Player::default()
            },
            Self::Brownian(motion) => Player {
                position: motion.start,
                peak: motion.start,
                ..Player::default()
            },
            _ => Player::default(),
        }
    }

    /// Plays on until the game is over, or `until` bets have been made in all.
    pub(super) fn play(&self, player: &mut Player, until: u64, generator: &mut Generator) {
        match self {
            Self::Walk(walk, wheel) => play_walk(walk, wheel, player, until, generator),
            Self::Process(process, wheel) => {
                while player.bets < until && player.ending.is_none() {
                    let outcome = process.walk.steps.len() - 1 - wheel.spin(generator);
                    let stake = process.stake(player.state);
                    player.ending = process.bet(&mut player.state, stake, outcome);
                    player.staked += stake as i64 as f64;
                    player.bets += 1;
                }
            }
            Self::Brownian(motion) if player.ending.is_none() => {
                motion.play(player, until, generator)
            }
            _ => {}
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
    lowest(walk) - reach(first.min(0))..end
}

fn lowest(walk: &Walk) -> i128 {
    if walk.has_floor() {
        -i128::from(walk.below)
    } else {
        i128::MIN
    }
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
    wheel: &Wheel,
    player: &mut Player,
    until: u64,
    generator: &mut Generator,
) {
    let (mut steps, mut bets, mut local) = (player.steps, player.bets, generator.clone());
    let (clear, lowest) = (clear_stretch(walk), lowest(walk));
    let highest = walk.above.map_or(i128::MAX, i128::from);
    let reach = i128::from(RUN) * i128::from(walk.longest_fall().max(walk.longest_rise()));
    while bets < until && player.ending.is_none() {
        while clear.contains(&steps) && until - bets > BATCH {
            let firsts = i128::from(count_below(wheel.thresholds[0], &mut local));
            steps += firsts * i128::from(walk.steps[0])
                + (i128::from(BATCH) - firsts) * i128::from(walk.steps[1]);
            bets += BATCH;
        }
        // The same draws, but with no test for the end while no run of bets can reach it.
        let room = (steps.saturating_sub(lowest)).min(highest.saturating_sub(steps));
        if room >= reach && until - bets > RUN && walk.steps.len() > 2 {
            let run = (0..RUN).map(|_| walk.steps[wheel.spin(&mut local)]);
            (steps, bets) = (steps + i128::from(run.sum::<i64>()), bets + RUN);
            continue;
        }
        steps += i128::from(walk.steps[wheel.spin(&mut local)]);
        bets += 1;
        if steps < lowest {
            player.ending = Some(Ending::Ruined);
        } else if steps > highest {
            player.ending = Some(Ending::Won);
        }
    }
    (player.steps, player.bets, *generator) = (steps, bets, local);
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn the_guide_table_draws_as_a_search_of_all_thresholds_does() {
        for count in [1_u32, 2, 40, 5000] {
            let total = count * (count + 1) / 2;
            let chances =
                Vec::from_iter((1..=count).map(|n| BigRational::new(n.into(), total.into())));
            let (wheel, mut generator) = (Wheel::new(chances.iter()), Generator::seed_from_u64(1));
            for _ in 0..10_000 {
                let word = generator.clone().next_u64() >> 1;
                let passed = wheel.thresholds.partition_point(|&it| it <= word);
                assert_eq!(wheel.spin(&mut generator), passed);
            }
        }
    }
}
