//! The simple random walk, which is the gambler's ruin proper: steps of ±1, solved in closed form.

use crate::model::Walk;
use crate::number::{PLAIN_BITS, Real, complement};
use crate::solve::solution::{Amount, Solution};

/// A walk of single steps from `start`, until it reaches 0 or the goal.
#[derive(Debug, Clone)]
pub(crate) struct SimpleWalk {
    /// The exact chance of a step up.
    pub(crate) up: Real,
    /// At least 1, and below the goal.
    pub(crate) start: u64,
    pub(crate) goal: Option<u64>,
}

/// How a walk ends, and how long that takes.
#[derive(Debug, Clone)]
pub(crate) struct Ending {
    pub(crate) win: Real,
    pub(crate) ruin: Real,
    /// The mean and variance of the steps. `None` if the mean is infinite.
    pub(crate) steps: Option<(Real, Real)>,
    /// `None` if the walk cannot win.
    pub(crate) steps_given_win: Option<Real>,
    /// `None` if the walk cannot be ruined, or if the mean is infinite.
    pub(crate) steps_given_ruin: Option<Real>,
}

impl SimpleWalk {
    /// If every step is −1, 0 or +1: the walk without its pushes, and the chance of no push.
    pub(crate) fn of(walk: &Walk) -> Option<(Self, Real)> {
        let chance = |wanted| {
            let found = walk.outcomes().find(|&(step, _)| step == wanted);
            found.map_or(0.into(), |(_, chance)| Real::from(chance))
        };
        let (moving, start) = (complement(&chance(0)), walk.below + 1);
        let (up, goal) = (
            chance(1) / &moving,
            walk.above.map(|above| start + above + 1),
        );
        (walk.longest_fall() <= 1 && walk.longest_rise() <= 1)
            .then_some((Self { up, start, goal }, moving))
    }

    /// With no limit on bets, of which a share `moving` are steps of `unit` money.
    pub(crate) fn solve(&self, moving: &Real, unit: &Real) -> Solution {
        let ending = self.ending();
        let mut solution = Solution::new(ending.win, ending.ruin);
        solution.bets_given_win = ending.steps_given_win.map(|steps| steps / moving).into();
        solution.bets_given_ruin = ending.steps_given_ruin.map(|steps| steps / moving).into();
        if let Some((mean, variance)) = ending.steps {
            // Each step is a geometric number of bets.
            solution.variance_bets =
                ((variance + &mean * complement(moving)) / (moving * moving)).into();
            solution.gain = Amount::from(mean.clone()).times(&(self.drift() * unit));
            solution.bets = (mean / moving).into();
        } else if self.drift().is_zero() {
            (solution.bets, solution.bets_given_ruin) = (Amount::Infinite, Amount::Infinite);
            solution.gain = (-(unit * self.start)).into();
        } else {
            (solution.bets, solution.gain) = (Amount::Infinite, Amount::Infinite);
        }
        solution
    }

    /// The mean of one step.
    pub(crate) fn drift(&self) -> Real {
        &self.up * 2 - 1
    }

    pub(crate) fn ending(&self) -> Ending {
        self.ending_to(PLAIN_BITS)
    }

    pub(super) fn ending_to(&self, bits: usize) -> Ending {
        match self.goal {
            None => self.without_goal(bits),
            Some(goal) if self.up.is_zero() || self.up == Real::from(1) => self.certain(goal),
            Some(goal) if self.drift().is_zero() => self.fair(goal),
            Some(goal) => self.biased(goal, bits),
        }
    }

    /// A fall of k is k independent falls of 1. A rising walk that is ruined all the same moves as
    /// if its chances were swapped.
    fn without_goal(&self, bits: usize) -> Ending {
        let (drift, down) = (self.drift(), complement(&self.up));
        let speed = drift.abs();
        let fall = (!drift.is_zero() && !down.is_zero()).then(|| Real::from(self.start) / &speed);
        let rises = drift > Real::from(0);
        let variance = |mean: &Real| mean * 4 * &self.up * &down / (&speed * &speed);
        Ending {
            win: 0.into(),
            ruin: if rises {
                (&down / &self.up).power(self.start, bits)
            } else {
                1.into()
            },
            steps: fall
                .as_ref()
                .filter(|_| !rises)
                .map(|mean| (mean.clone(), variance(mean))),
            steps_given_win: None,
            steps_given_ruin: fall,
        }
    }

    fn certain(&self, goal: u64) -> Ending {
        let wins = !self.up.is_zero();
        let steps = Real::from(if wins { goal - self.start } else { self.start });
        Ending {
            win: self.up.clone(),
            ruin: complement(&self.up),
            steps: Some((steps.clone(), 0.into())),
            steps_given_win: wins.then(|| steps.clone()),
            steps_given_ruin: (!wins).then_some(steps),
        }
    }

    fn fair(&self, goal: u64) -> Ending {
        let [own, other, all] = [self.start, goal - self.start, goal].map(Real::from);
        let mean = &own * &other;
        let variance = &mean * (&own * &own + &other * &other - 2) / 3;
        Ending {
            win: &own / &all,
            ruin: &other / &all,
            steps: Some((mean, variance)),
            steps_given_win: Some((&all * &all - &own * &own) / 3),
            steps_given_ruin: Some((&all * &all - &other * &other) / 3),
        }
    }

    /// With r = q/p, r^wealth is a martingale, which gives the chances. Wald's second identity,
    /// E[(gain − drift × steps)²] = 4pq × E[steps], gives the variance.
    fn biased(&self, goal: u64, bits: usize) -> Ending {
        let (drift, down) = (self.drift(), complement(&self.up));
        // The variance loses most bits to cancellation: four times those of a small drift, and once
        // those of a small p × q.
        let lopsidedness = (&self.up * &down).size_in_bits();
        let bits = bits + 128 + 5 * drift.size_in_bits() + lopsidedness;
        let (own, other) = (self.start, goal - self.start);
        let ratio = &down / &self.up;
        let [own_power, other_power, goal_power] =
            [own, other, goal].map(|exponent| ratio.power(exponent, bits));
        let win = complement(&own_power) / complement(&goal_power);
        let ruin = &own_power * complement(&other_power) / complement(&goal_power);

        let crossing =
            |length: u64, power: &Real| (power + 1) / complement(power) * length / &drift;
        let given_win = crossing(goal, &goal_power) - crossing(own, &own_power);
        let given_ruin = crossing(goal, &goal_power) - crossing(other, &other_power);
        let (winning_steps, losing_steps) = (&win * &given_win, &ruin * &given_ruin);
        let mean = &winning_steps + &losing_steps;

        let gain_squared = &win * other * other + &ruin * own * own;
        let gain_times_steps = winning_steps * other - losing_steps * own;
        let mean_square = (&mean * 4 * &self.up * &down - gain_squared
            + gain_times_steps * &drift * 2)
            / (&drift * &drift);
        let variance = mean_square - &mean * &mean;
        Ending {
            win,
            ruin,
            steps: Some((mean, variance)),
            steps_given_win: Some(given_win),
            steps_given_ruin: Some(given_ruin),
        }
    }
}
