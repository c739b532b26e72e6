//! A game with state: a bet, and the rules that size it and stop it.
//!
//! The exact solvers and the simulator know such a game only through [`Process::bet`]. So a new
//! staking system or stopping rule is one [`Rule`], in a file under `systems/`.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Walk;
use super::systems::Barriers;

/// All that the rules remember between bets. Play begins with every field 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// The wealth less the start, in steps.
    pub(crate) gain: i64,
    /// The steps below the peak.
    pub(crate) depth: i64,
    /// The losses in a row.
    pub(crate) run: u32,
    /// The bets made today, and the steps that may still be lost today once there has been one.
    pub(crate) hour: u32,
    pub(crate) room: i64,
    /// The place on a ladder of stakes.
    pub(crate) rung: u32,
    /// Set only by a process that [keeps its endings](Process::keeping_gains).
    pub(crate) is_over: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Ending {
    Won,
    Ruined,
}

/// Where a bet leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn<State> {
    Over(Ending),
    Bet(State),
}

/// A staking system or a stopping rule.
pub(crate) trait Rule: Send + Sync {
    /// The stake, if this rule chooses it. It multiplies the step of each outcome.
    fn stake(&self, _state: State) -> Option<u64> {
        None
    }

    /// Whether a player in this state cannot make the next bet.
    fn is_short(&self, _state: State) -> bool {
        false
    }

    /// Hears of a bet whose `change` is already in the gain. It updates its own part of the state,
    /// and may end the game. The `sign` tells a loss from a win even if it was rounded to 0.
    fn judge(&self, state: &mut State, change: i64, sign: Ordering) -> Option<Ending>;

    /// About how many bets this rule alone lets a game last, given the mean and the mean square of
    /// a change. It is infinite if the rule may never end the game.
    fn rough_wait(&self, _drift: f64, _mean_square: f64) -> f64 {
        f64::INFINITY
    }
}

#[derive(Clone)]
pub(crate) struct Process {
    /// The bet at a stake of 1, with barriers that no game passes.
    pub(crate) walk: Walk,
    /// False if the game is known never to be won, which spares the search for a tiny chance.
    pub(crate) can_win: bool,
    /// Play from a peak outside this range goes as it does from the nearest inside. So a solver
    /// can do with fewer states, if it does not need the final gain.
    pub(crate) peaks: RangeInclusive<i64>,
    /// The highest gain that a rule other than the goal names.
    pub(crate) top: i64,
    /// A gain of g above `top` leaves at least this share of g between the player and ruin.
    pub(crate) cushion: f64,
    /// The drawdown in steps, if the stake is flat and nothing else can ruin first.
    pub(crate) lone_drawdown: Option<u64>,
    signs: Vec<Ordering>,
    keeps_gains: bool,
    /// The place among the rules of the one that chooses the stake.
    staker: Option<usize>,
    /// The first rule to end the game decides how it ends.
    rules: Vec<Arc<dyn Rule>>,
}

impl Process {
    /// A game with no rule but its barriers.
    pub(crate) fn new(walk: Walk) -> Self {
        Self {
            can_win: walk.above.is_some(),
            peaks: i64::MIN..=i64::MAX,
            top: 0,
            cushion: 1.0,
            signs: walk.steps.iter().map(|step| step.cmp(&0)).collect(),
            staker: None,
            lone_drawdown: None,
            keeps_gains: false,
            rules: vec![Arc::new(Barriers::of(&walk))],
            walk,
        }
    }

    pub(crate) fn with(mut self, rule: impl Rule + 'static) -> Self {
        if rule.stake(State::default()).is_some() {
            self.staker = Some(self.rules.len());
        }
        self.rules.push(Arc::new(rule));
        self
    }

    /// Says which outcomes are losses and wins, where rounding has hidden that.
    pub(crate) fn with_signs(self, signs: Vec<Ordering>) -> Self {
        Self { signs, ..self }
    }

    /// The same game with a goal, which is won above this gain.
    pub(crate) fn with_goal(&self, above: u64) -> Self {
        let mut process = self.clone();
        process.walk.above = Some(above);
        process.rules[0] = Arc::new(Barriers::of(&process.walk));
        process
    }

    /// The same game, but each ending is a state that keeps its gain and is never left.
    pub(crate) fn keeping_gains(&self) -> Self {
        Self {
            peaks: i64::MIN..=i64::MAX,
            keeps_gains: true,
            ..self.clone()
        }
    }

    /// Whether there is no highest gain that a solver must tell apart.
    pub(crate) fn is_unbounded(&self) -> bool {
        self.walk.above.is_none() && *self.peaks.end() == i64::MAX
    }

    /// It is 0 only once the game is over.
    pub(crate) fn stake(&self, state: State) -> u64 {
        if state.is_over {
            return 0;
        }
        let chosen = self.staker.and_then(|place| self.rules[place].stake(state));
        chosen.unwrap_or(1)
    }

    /// Plays one bet with this outcome, at the state's own [`stake`](Self::stake).
    pub(crate) fn bet(&self, state: &mut State, stake: u64, outcome: usize) -> Option<Ending> {
        let change = self.walk.steps[outcome].saturating_mul(stake as i64);
        state.gain = state.gain.saturating_add(change);
        (self.rules.iter()).find_map(|rule| rule.judge(state, change, self.signs[outcome]))
    }

    /// One bet as a solver sees it, with all that no longer matters forgotten.
    pub(crate) fn after(&self, mut state: State, outcome: usize) -> Turn<State> {
        if state.is_over {
            return Turn::Bet(state);
        }
        let stake = self.stake(state);
        match self.bet(&mut state, stake, outcome) {
            Some(_) if self.keeps_gains => Turn::Bet(State {
                gain: state.gain,
                is_over: true,
                ..State::default()
            }),
            Some(ending) => Turn::Over(ending),
            None => {
                let peak = state.gain + state.depth;
                state.gain = peak.clamp(*self.peaks.start(), *self.peaks.end()) - state.depth;
                Turn::Bet(state)
            }
        }
    }

    /// Whether the player cannot make even the first bet.
    pub(crate) fn is_short_at_once(&self) -> bool {
        (self.rules.iter()).any(|rule| rule.is_short(State::default()))
    }

    /// About how many bets a game lasts at its first stake; infinite if it may never end.
    pub(crate) fn rough_length(&self) -> f64 {
        self.rough_wait(&self.rules)
    }

    /// The same, if no barrier is met.
    pub(crate) fn rough_length_in_the_open(&self) -> f64 {
        self.rough_wait(&self.rules[1..])
    }

    fn rough_wait(&self, rules: &[Arc<dyn Rule>]) -> f64 {
        let stake = self.stake(State::default()) as f64;
        let drift = self.walk.rough_drift() * stake;
        let mean_square = self.walk.mean_square() * stake * stake;
        let waits = rules.iter().map(|rule| rule.rough_wait(drift, mean_square));
        waits.fold(f64::INFINITY, f64::min).max(1.0)
    }
}
