//! Turning a game of single bets into whole steps, barriers and rules.

use std::sync::Arc;

use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::systems::{self, Bold, Daily, Fall, Purse, Streak};
use super::{Ending, Model, NEVER, Process, Scale, Strategy, System, Walk};
use crate::error::check_range;
use crate::game::{MAX_BETS, Outcome, common_unit, whole};
use crate::number::Real;
use crate::{Drawdown, Error, Game, Ladder, Sizing, WhenShort};

/// Stakes and gains in steps must stay below this.
const MAX_COUNT: u64 = 1 << 62;

/// A checked game that is not over at the start.
pub(super) struct Builder<'a> {
    game: &'a Game,
    outcomes: &'a [Outcome],
    start: BigRational,
    /// If the stake can change, the largest amount up to 1 of which every stake is a multiple.
    chip: Option<BigRational>,
    scale: Arc<Scale>,
    steps: Vec<i64>,
    is_nudged: bool,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        game: &'a Game,
        outcomes: &'a [Outcome],
        is_nudged: bool,
    ) -> Result<Self, Error> {
        let (start, bet) = (whole(game.wealth()), game.base_bet());
        let is_level = Strategy::of(game) == Some(Strategy::Flat)
            && (game.when_short() == WhenShort::Stop || (&start / &bet).is_integer());
        let chip = match &game.sizing {
            Sizing::Ladder(Ladder { max_bet, .. }) | Sizing::Bold { max_bet } if !is_level => {
                Some(common_unit(max_bet.iter().chain([&bet, &One::one()])))
            }
            _ => None,
        };
        let (scale, steps) = Scale::of(game, outcomes, chip.as_ref().unwrap_or(&bet))?;
        Ok(Self {
            game,
            outcomes,
            start,
            chip,
            scale: scale.into(),
            steps,
            is_nudged,
        })
    }

    pub(super) fn model(&self) -> Result<Model, Error> {
        let game = self.game;
        let cover = game.start.and(game.cover());
        if cover.as_ref().is_some_and(|cover| self.start < *cover) {
            return Ok(Model::Over(Ending::Ruined));
        }
        // A ladder sees to the cover of its own stakes.
        let walk = self.walk(cover.filter(|_| self.chip.is_none()))?;
        let has_stops = game.drawdown.is_some()
            || game.streak.is_some()
            || game.daily_loss_in_reach().is_some();
        if self.chip.is_none() && !(has_stops && walk.longest_fall() > 0) {
            return Ok(Model::Walk(walk));
        }
        let signs = self.outcomes.iter().map(|outcome| outcome.sign).collect();
        let mut process = self.stopped(self.staked(Process::new(walk).with_signs(signs))?)?;
        if process.is_short_at_once() {
            return Ok(Model::Over(Ending::Ruined));
        }
        let system = self.system()?;
        if let Some(system) = &system {
            process.can_win = system.can_win_within(game.within.unwrap_or(u64::MAX));
        }
        Ok(Model::Process(process, system))
    }

    fn walk(&self, cover: Option<BigRational>) -> Result<Walk, Error> {
        let (game, mut below) = (self.game, NEVER);
        let floor = game.floor.clone().unwrap_or_default();
        if game.start.is_some() && (floor.is_positive() || game.fraction().is_none()) {
            below = self.steps_to(&(floor - &self.start))? - 1;
        }
        if let Some(cover) = cover {
            let gain = cover - &self.start;
            let steps = self.scale.rising_to(&gain)?.unsigned_abs() + 1;
            below = below.min(self.nudged(steps, &gain) - 1);
        }
        let to_goal = (game.goal).map(|goal| self.steps_to(&(whole(goal) - &self.start)));
        Ok(Walk {
            steps: self.steps.clone(),
            chances: Vec::from_iter(self.outcomes.iter().map(|it| it.chance.clone())),
            scale: self.scale.clone(),
            below,
            above: to_goal.transpose()?.map(|steps| steps - 1),
        })
    }

    /// The fewest steps from the start that reach a gain above 0, or a loss.
    fn steps_to(&self, gain: &BigRational) -> Result<u64, Error> {
        let position = if gain.is_positive() {
            self.scale.rising_to(gain)?
        } else {
            self.scale.falling_to(gain)?
        };
        Ok(self.nudged(position.unsigned_abs().max(1), gain))
    }

    /// If the model is nudged, one step more or fewer than the `steps` that cross the line at `gain`.
    fn nudged(&self, steps: u64, gain: &BigRational) -> u64 {
        match steps as f64 - self.scale.rough_position(gain).abs() {
            _ if !self.is_nudged => steps,
            0.5.. if steps > 1 => steps - 1,
            _ => steps + 1,
        }
    }

    /// An amount in chips, or `u64::MAX` for none.
    fn chips(&self, amount: Option<&BigRational>) -> Result<u64, Error> {
        let (Some(amount), Some(chip)) = (amount, &self.chip) else {
            return Ok(u64::MAX);
        };
        Ok(Scale::Money(chip.clone()).rising_to(amount)?.unsigned_abs())
    }

    /// The base stake, the table limit and the goal, in chips. Only a total wealth is a goal here.
    fn limits(&self) -> Result<[u64; 3], Error> {
        let game = self.game;
        let (bet, max_bet) = match &game.sizing {
            Sizing::Ladder(ladder) => (self.chips(Some(&ladder.bet))?, ladder.max_bet.as_ref()),
            Sizing::Bold { max_bet } => (1, max_bet.as_ref()),
            Sizing::Flat(_) | Sizing::Fraction(_) => (1, None),
        };
        let goal = game.start.and(game.goal).map(whole);
        Ok([bet, self.chips(max_bet)?, self.chips(goal.as_ref())?])
    }

    fn system(&self) -> Result<Option<System>, Error> {
        let game = self.game;
        let is_plain = game.start.is_some()
            && game.floor.as_ref().is_none_or(Zero::is_zero)
            && !game.has_stops();
        let (Some(chance), Some(strategy), Some(chip), true) = (
            game.wager.even_chance(),
            Strategy::of(game),
            self.chip.clone(),
            is_plain,
        ) else {
            return Ok(None);
        };
        let [bet, max_bet, goal] = self.limits()?;
        Ok(Some(System {
            chance,
            strategy,
            chip,
            bet,
            max_bet,
            when_short: game.when_short(),
            start: self.chips(Some(&self.start))?,
            goal,
        }))
    }

    /// Adds the rule that picks the stake.
    fn staked(&self, mut process: Process) -> Result<Process, Error> {
        let (game, walk) = (self.game, &process.walk);
        let limit = game.within.unwrap_or(u64::MAX);
        let (fall, rise) = (walk.longest_fall(), walk.longest_rise());
        let reach = |step: u64, stake: u64| step.saturating_mul(stake).saturating_mul(limit);
        let can_win = |stake| walk.above.is_some_and(|above| reach(rise, stake) > above);
        let Some(chip) = &self.chip else {
            process.can_win = can_win(1);
            return Ok(process);
        };
        let (start, [bet, max_bet, goal]) = (self.chips(Some(&self.start))?, self.limits()?);
        let Sizing::Ladder(plan) = &game.sizing else {
            return Ok(process.with(Bold {
                start,
                goal,
                max_bet,
            }));
        };
        let purse = match (game.start, game.when_short(), game.wager.loss_to_cover()) {
            (Some(_), WhenShort::AllIn, _) => Purse::AllIn(start),
            (Some(_), WhenShort::Stop, Some(loss)) => self.purse(&(loss * chip))?,
            _ => Purse::Unlimited,
        };
        let ladder = systems::Ladder::new(plan.clone(), [bet, max_bet, goal], purse);
        if goal == u64::MAX && game.within.is_some() {
            check_range("with no goal, the limit on bets", limit, 0, MAX_BETS / bet)?;
            // Where losses are limited, only wins can raise the stake far.
            let by_wins = game.start.is_some() || game.drawdown.is_some();
            if reach(rise.max(fall), ladder.largest_stake(limit, by_wins)) > MAX_COUNT {
                let message = "with no table limit, these stakes can grow past what can be \
                               counted; add `max_bet`, or give fewer bets";
                return Err(Error::TooLarge(message.to_owned()));
            }
        }
        process.can_win = can_win(ladder.largest_stake(limit, false));
        Ok(process.with(ladder))
    }

    /// For a player who must `cover` this much for each chip staked.
    fn purse(&self, cover: &BigRational) -> Result<Purse, Error> {
        let step = self.scale.gain(1).fraction().cloned().unwrap_or_default();
        let unit = common_unit([&step, cover]);
        let start = &self.start
            - if self.is_nudged {
                step.clone()
            } else {
                whole(0)
            };
        let count = |amount: &BigRational| {
            let count = (amount / &unit).floor().to_integer().to_i64();
            count.map(i128::from).ok_or_else(|| {
                let message = "the step and the likeliest loss have no common unit that can be \
                               counted; give a rounder `round`";
                Error::TooLarge(message.to_owned())
            })
        };
        Ok(Purse::Stop {
            start: count(&start)?,
            step: count(&step)?,
            cover: count(cover)?,
        })
    }

    /// Adds the rules that ruin besides the floor.
    fn stopped(&self, mut process: Process) -> Result<Process, Error> {
        let game = self.game;
        if !process.walk.has_floor() && process.walk.above.is_none() {
            process.peaks = 0..=0;
        }
        if let Some(drawdown) = &game.drawdown {
            process = self.drawn_down(drawdown, process)?;
        }
        if let Some(losses) = game.streak {
            process = process.with(Streak::new(losses as u32, self.outcomes));
        }
        if let Some(daily) = game.daily_loss_in_reach() {
            process = process.with(Daily {
                per_day: daily.per_day as u32,
                fall: self.fall(&Drawdown::Amount(daily.loss.clone()))?,
            });
        }
        Ok(process)
    }

    fn fall(&self, size: &Drawdown) -> Result<Fall, Error> {
        let float = |value: &BigRational| Real::from(value).to_f64();
        let steps = |amount: &BigRational| Ok(Fall::Steps(self.steps_to(&-amount)? as i64));
        match (size, self.scale.ln_step()) {
            (Drawdown::Amount(amount), None) => steps(amount),
            (Drawdown::Share(share), Some(_)) => steps(&(share * whole(self.game.wealth().max(1)))),
            (Drawdown::Amount(amount), Some(ln_step)) => Ok(Fall::Money {
                multiple: float(&(amount / &self.start)),
                ln_step,
            }),
            (Drawdown::Share(share), None) => Ok(Fall::Share {
                share: float(share),
                start: self.scale.rough_position(&self.start)
                    + f64::from(self.is_nudged) / float(share),
            }),
        }
    }

    fn drawn_down(&self, drawdown: &Drawdown, mut process: Process) -> Result<Process, Error> {
        let (game, fall) = (self.game, self.fall(drawdown)?);
        let cap = |cap: BigRational| {
            let line = match drawdown {
                Drawdown::Amount(amount) => &cap - amount,
                Drawdown::Share(share) => &cap - &cap * share,
            };
            let last_floor = match self.scale.ln_step() {
                Some(_) if !line.is_positive() => i64::MIN,
                _ => self.scale.falling_to(&(line - &self.start))? - i64::from(self.is_nudged),
            };
            let highest_peak = match fall {
                Fall::Steps(steps) => last_floor + steps,
                _ => self.scale.rising_to(&(cap - &self.start))?,
            };
            Ok::<_, Error>((highest_peak, last_floor))
        };
        let cap = game.trail_until.map(whole).map(cap).transpose()?;
        let walk = &process.walk;
        match (fall, cap) {
            (_, Some((highest_peak, _))) => process.top = highest_peak,
            (Fall::Share { share, .. }, None) => process.cushion = share,
            (Fall::Steps(steps), None) if self.chip.is_none() => {
                // From a peak of `steps − below` or more, the drawdown comes before the floor.
                if walk.has_floor() && walk.above.is_none() {
                    process.peaks = 0..=(steps - walk.below as i64).max(0);
                }
                let is_alone = game.streak.is_none() && game.daily_loss.is_none();
                let comes_first = steps as u64 <= walk.below + 1;
                process.lone_drawdown = (is_alone && comes_first).then_some(steps as u64);
            }
            _ => {}
        }
        Ok(process.with(systems::Drawdown { fall, cap }))
    }
}
