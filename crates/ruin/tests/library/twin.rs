//! The solvers, held to the rules as they are stated: every state, plain fractions, no short cut.

use std::collections::BTreeMap;

use heptad_ruin::{BigRational, Exact, Game, Strategy as Rule, Unobserved, Wager, WhenShort};
use num_traits::{One, ToPrimitive, Zero};
use proptest::prelude::*;

use crate::{game, seeded};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Playing {
        wealth: BigRational,
        wanted: u64,
    },
    Won,
    Ruined,
    /// Not states: the columns that count the bets and the gain.
    Bets,
    Gain,
}

type Row = BTreeMap<State, BigRational>;

fn whole(value: u64) -> BigRational {
    BigRational::from_integer(value.into())
}

fn add(row: &mut Row, state: State, amount: BigRational) {
    *row.entry(state).or_insert_with(BigRational::zero) += amount;
}

fn arrive(game: &Game, wealth: BigRational, wanted: Option<u64>) -> State {
    let (wanted, needed) = match &game.wager {
        Wager::EvenMoney(_, staking) => {
            let wanted = wanted
                .unwrap_or(staking.bet)
                .min(staking.max_bet.unwrap_or(u64::MAX));
            (
                wanted,
                whole(if staking.when_short == WhenShort::Stop {
                    wanted
                } else {
                    1
                }),
            )
        }
        Wager::Payouts(table) => (0, -table.outcomes().next().unwrap().0),
        other => panic!("{other:?} has no twin"),
    };
    match game.goal {
        Some(goal) if wealth >= whole(goal) => State::Won,
        _ if wealth < needed => State::Ruined,
        _ => State::Playing { wealth, wanted },
    }
}

fn one_bet(game: &Game, state: &State) -> Option<Row> {
    let State::Playing { wealth, wanted } = state else {
        return None;
    };
    let outcomes: Vec<_> = match &game.wager {
        Wager::EvenMoney(chance, staking) => {
            let wanted_now = match staking.strategy {
                Rule::Bold => (whole(game.goal.unwrap()) - wealth)
                    .min(whole(staking.max_bet.unwrap_or(u64::MAX))),
                _ => whole(*wanted),
            };
            let stake = wanted_now.min(wealth.clone());
            let doubled = (staking.strategy == Rule::Martingale).then_some(2 * wanted);
            vec![
                (stake.clone(), chance.clone(), None),
                (-stake, BigRational::one() - chance, doubled),
            ]
        }
        Wager::Payouts(table) => table
            .outcomes()
            .map(|(gain, chance)| (gain.clone(), chance.clone(), None))
            .collect(),
        other => panic!("{other:?} has no twin"),
    };
    let mut row = Row::from([(State::Bets, whole(1))]);
    for (gain, chance, wanted) in outcomes {
        add(&mut row, State::Gain, &gain * &chance);
        add(&mut row, arrive(game, wealth + gain, wanted), chance);
    }
    Some(row)
}

fn by_stepping(game: &Game, bets: u64) -> Row {
    let start = Row::from([(arrive(game, whole(game.start), None), whole(1))]);
    (0..bets).fold(start, |now, _| {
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

fn check(words: &str) {
    let game = game(words);
    let plain = game
        .within
        .map_or_else(|| by_elimination(&game), |bets| by_stepping(&game, bets));
    let expected = |state| plain.get(&state).cloned().unwrap_or_default();
    let odds = heptad_ruin::odds(&game, &Unobserved).unwrap();
    assert_eq!(odds.win, expected(State::Won).into());
    assert_eq!(odds.ruin, expected(State::Ruined).into());
    assert_eq!(odds.mean_gain, Some(expected(State::Gain).into()));
    assert_eq!(
        odds.mean_bets,
        game.within.is_none().then(|| expected(State::Bets).into())
    );

    // These take the paths in floats that large games take.
    let (win, ruin) = heptad_ruin::chances(&game, &Unobserved).unwrap();
    let is_close = |rough: &Exact, exact: BigRational| {
        let exact = exact.to_f64().unwrap();
        (rough.to_f64() - exact).abs() <= 1e-13 * exact
    };
    assert!(is_close(&win, expected(State::Won)), "win {win}");
    assert!(is_close(&ruin, expected(State::Ruined)), "ruin {ruin}");
}

fn wagers() -> impl Strategy<Value = String> {
    let chance = prop::sample::select(&["1/2", "18/37", "3/5", "1/1000", "0", "1"][..]);
    let staking = prop_oneof![
        Just(String::new()),
        Just("strategy=bold".to_owned()),
        (1..9).prop_map(|limit| format!("strategy=bold max-bet={limit}")),
        (
            "flat|martingale",
            1..4,
            "stop|all-in",
            prop::option::of(0..9)
        )
            .prop_map(|(rule, bet, short, room)| {
                let limit = room.map_or(String::new(), |room| format!("max-bet={}", bet + room));
                format!("strategy={rule} bet={bet} when-short={short} {limit}")
            }),
    ];
    let table =
        (1..5, -3..9, "|\\.5", 1..6, 0..4).prop_map(|(loss, gain, half, weight, pushes)| {
            let total = 3 + weight + pushes;
            format!("payouts=-{loss}:3/{total},{gain}{half}:{weight}/{total},0:{pushes}/{total}")
        });
    prop_oneof![2 => (chance, staking).prop_map(|(chance, staking)| format!("p={chance} {staking}")), 1 => table]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn unlimited_games_match_plain_elimination(
        start in 0..14_u64,
        gap in 1..14_u64,
        wager in wagers(),
    ) {
        check(&format!("start={start} goal={} {wager}", start + gap));
    }

    #[test]
    fn limited_games_match_plain_stepping(
        start in 0..14_u64,
        gap in 1..40_u64,
        bets in 0..14_u64,
        wager in wagers(),
    ) {
        let has_goal = gap < 30 || wager.contains("bold");
        let goal = if has_goal { format!("goal={}", start + gap) } else { String::new() };
        check(&format!("start={start} {goal} within={bets} {wager}"));
    }
}

#[test]
fn doubling_matches_plain_elimination() {
    for words in [
        "start=37 goal=150 payouts=+2:1/2,-3:1/2",
        "start=90 goal=101 payouts=+3:1/4,-1:1/2,-2:1/4",
    ] {
        check(words);
    }
}
