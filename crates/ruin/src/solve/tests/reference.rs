//! The reference implementation: the rules as they are stated, every state, plain fractions and no
//! short cut. It shares nothing with the model or the solvers.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use crate::{Drawdown, Game, Ladder, Move, Rungs, Sizing, Wager, WhenShort};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Player {
    pub(super) wealth: BigRational,
    peak: BigRational,
    rung: i64,
    run: u64,
    /// The bets made today, and their gain.
    today: (u64, BigRational),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum State {
    Playing(Player),
    /// With the final wealth.
    Won(BigRational),
    Ruined(BigRational),
    /// Not states: the columns that count the bets and the gain.
    Bets,
    Gain,
}

pub(super) type Row = BTreeMap<State, BigRational>;

pub(super) fn whole(value: u64) -> BigRational {
    BigRational::from_integer(value.into())
}

fn add(row: &mut Row, state: State, amount: BigRational) {
    *row.entry(state).or_insert_with(BigRational::zero) += amount;
}

fn outcomes(game: &Game) -> Vec<(BigRational, BigRational)> {
    match &game.wager {
        Wager::EvenMoney(chance) => {
            vec![(-whole(1), whole(1) - chance), (whole(1), chance.clone())]
        }
        table => table.outcomes(),
    }
}

fn uncut_stake(ladder: &Ladder, rung: i64) -> BigRational {
    &ladder.bet
        * whole(match &ladder.rungs {
            Rungs::Listed(rungs) => rungs[rung as usize],
            Rungs::Counting => rung as u64 + 1,
            Rungs::Fibonacci => {
                (0..rung)
                    .fold((1, 1), |(now, next), _| (next, now + next))
                    .0
            }
            Rungs::Doubling => 1 << rung,
        })
}

fn moved(game: &Game, ladder: &Ladder, rung: i64, how: Move) -> i64 {
    let Move::By(rungs) = how else { return 0 };
    let wanted = (rung + rungs).max(0);
    if let Rungs::Listed(stakes) = &ladder.rungs {
        return if wanted < stakes.len() as i64 {
            wanted
        } else {
            0
        };
    }
    let goal = game.start.and(game.goal).map(whole);
    let end = (ladder.max_bet.clone().into_iter().chain(goal)).min();
    (0..wanted)
        .find(|&rung| {
            end.as_ref()
                .is_some_and(|end| uncut_stake(ladder, rung) >= *end)
        })
        .unwrap_or(wanted)
}

/// `None` for a player who cannot bet.
fn stake(game: &Game, player: &Player) -> Option<BigRational> {
    let outcomes = outcomes(game);
    // Of equally likely losses, the first is the larger.
    let losses = outcomes.iter().filter(|(gain, _)| gain.is_negative());
    let likeliest = -&losses.min_by_key(|(_, chance)| -chance)?.0;
    let is_results = matches!(game.wager, Wager::Results(_));
    if game.start.is_some() && !player.wealth.is_positive() {
        return None;
    }
    let covers = |stake: &BigRational| {
        game.start.is_none() || is_results || stake * &likeliest <= player.wealth
    };
    let is_even = !is_results && outcomes.len() == 2 && outcomes[1].0 == likeliest;
    let (wanted, max_bet, goes_all_in) = match &game.sizing {
        Sizing::Fraction(fraction) => return Some(fraction * &player.wealth),
        Sizing::Flat(bet) => {
            return Some(bet.clone()).filter(|bet| game.floor.is_some() || covers(bet));
        }
        Sizing::Bold { max_bet } => (whole(game.goal?) - &player.wealth, max_bet, true),
        Sizing::Ladder(ladder) => {
            let by_default = is_even && ladder.rungs == Rungs::Doubling;
            let goes_all_in =
                (ladder.when_short).map_or(by_default, |rule| rule == WhenShort::AllIn);
            (
                uncut_stake(ladder, player.rung),
                &ladder.max_bet,
                goes_all_in,
            )
        }
    };
    match max_bet.iter().cloned().fold(wanted, Ord::min) {
        wanted if covers(&wanted) => Some(wanted),
        _ => goes_all_in.then(|| &player.wealth / likeliest),
    }
}

fn arrive(game: &Game, mut player: Player) -> State {
    player.peak = player
        .peak
        .max(player.wealth.clone())
        .min(whole(game.trail_until.unwrap_or(u64::MAX)));
    let is_drawn_down = match &game.drawdown {
        Some(Drawdown::Amount(fall)) => player.wealth <= &player.peak - fall,
        Some(Drawdown::Share(share)) => {
            player.wealth <= &player.peak * (BigRational::one() - share)
        }
        None => false,
    };
    if game.goal.is_some_and(|goal| player.wealth >= whole(goal)) {
        return State::Won(player.wealth);
    }
    let is_at_floor = game
        .floor
        .as_ref()
        .is_some_and(|floor| player.wealth <= *floor);
    let daily = game.daily_loss.as_ref();
    if is_drawn_down
        || daily.is_some_and(|daily| player.today.1 <= -&daily.loss)
        || is_at_floor
        || game.streak == Some(player.run)
        || stake(game, &player).is_none()
    {
        return State::Ruined(player.wealth);
    }
    // What no rule looks at is forgotten, so that the states are few.
    if game.drawdown.is_none() {
        player.peak.set_zero();
    }
    if game.start.is_none() && game.is_endless() {
        player.wealth = game
            .drawdown
            .as_ref()
            .map_or(whole(0), |_| &player.wealth - &player.peak);
        player.peak.set_zero();
    }
    if daily.is_none_or(|daily| player.today.0 == daily.per_day) {
        player.today = Default::default();
    }
    player.run = game.streak.map_or(0, |_| player.run);
    State::Playing(player)
}

fn one_bet(game: &Game, state: &State) -> Option<Row> {
    let State::Playing(player) = state else {
        return None;
    };
    let mut row = Row::from([(State::Bets, whole(1))]);
    for (gain, chance) in outcomes(game)
        .into_iter()
        .filter(|(_, chance)| !chance.is_zero())
    {
        let (gain, mut next) = (gain * stake(game, player)?, player.clone());
        if !gain.is_zero() {
            next.run = if gain.is_negative() {
                player.run + 1
            } else {
                0
            };
            if let Sizing::Ladder(ladder) = &game.sizing {
                let how = if gain.is_negative() {
                    ladder.on_loss
                } else {
                    ladder.on_win
                };
                next.rung = moved(game, ladder, player.rung, how);
            }
        }
        next.wealth += &gain;
        next.today = (player.today.0 + 1, &player.today.1 + &gain);
        add(&mut row, State::Gain, gain * &chance);
        add(&mut row, arrive(game, next), chance);
    }
    Some(row)
}

fn by_stepping(game: &Game, bets: u64) -> Row {
    // A share of nothing is nothing, so a fraction with no start is staked from 1.
    let wealth = whole(game.start.unwrap_or(game.fraction().is_some().into()));
    let first = Player {
        peak: wealth.clone(),
        wealth,
        rung: 0,
        run: 0,
        today: Default::default(),
    };
    (0..bets).fold(Row::from([(arrive(game, first), whole(1))]), |now, _| {
        let mut next = Row::new();
        for (state, mass) in now {
            for (target, chance) in
                one_bet(game, &state).unwrap_or_else(|| [(state, whole(1))].into())
            {
                add(&mut next, target, chance * &mass);
            }
        }
        next
    })
}

fn by_elimination(game: &Game) -> Row {
    let mut answer = by_stepping(game, 0);
    let (mut rows, mut waiting) = (BTreeMap::new(), Vec::from_iter(answer.keys().cloned()));
    while let Some(state) = waiting.pop() {
        if let Some(row) = one_bet(game, &state).filter(|_| !rows.contains_key(&state)) {
            waiting.extend(row.keys().cloned());
            rows.insert(state, row);
        }
    }
    while let Some((state, mut row)) = rows.pop_last() {
        let leaving = whole(1) - row.remove(&state).unwrap_or_default();
        for other in rows.values_mut().chain([&mut answer]) {
            if let Some(chance) = other.remove(&state) {
                let visits = chance / &leaving;
                row.iter()
                    .for_each(|(target, then)| add(other, target.clone(), then * &visits));
            }
        }
    }
    answer
}

/// The chance of each state when play stops, and the mean bets and gain.
pub(super) fn solve(game: &Game) -> Row {
    game.within
        .map_or_else(|| by_elimination(game), |bets| by_stepping(game, bets))
}
