//! Each shortcut, held to exhaustive search.

use std::collections::{BTreeSet, HashMap};

use heptad_nim::{Computer, Error, Game, LastMove, Move, Rules, Skill, Solver, Unobserved, Winner};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const NAMED: [&str; 11] = [
    "half",
    "nim",
    "wythoff",
    "kayles",
    "dawson",
    "grundy",
    "subtract:2,5,6",
    "subtract:squares",
    "subtract:primes",
    "octal:0.07",
    "octal:4.02",
];

struct Oracle(Rules, LastMove, HashMap<Vec<u64>, bool>);

impl Oracle {
    fn results(&self, piles: &[u64]) -> BTreeSet<Vec<u64>> {
        let tidy = |mut piles: Vec<u64>| {
            piles.retain(|&size| size > 0);
            piles.sort();
            piles
        };
        self.0
            .moves(piles)
            .map(|legal| tidy(legal.apply(piles).unwrap()))
            .collect()
    }

    fn mover_wins(&mut self, piles: &[u64]) -> bool {
        if !self.2.contains_key(piles) {
            let results = self.results(piles);
            let wins = (results.is_empty() && self.1 == LastMove::Loses)
                || results.iter().any(|result| !self.mover_wins(result));
            self.2.insert(piles.to_vec(), wins);
        }
        self.2[piles]
    }

    fn check(&mut self, solver: &mut Solver, piles: &[u64]) {
        let solution = solver.solve(piles, &Unobserved).unwrap();
        assert_eq!(
            solution.winner == Winner::First,
            self.mover_wins(piles),
            "{solver:?} {piles:?}"
        );
        let winning = self
            .results(piles)
            .into_iter()
            .filter(|result| !self.mover_wins(result));
        assert!(
            winning.eq(solution.moves.into_iter().map(|winning| winning.result)),
            "{solver:?} {piles:?}"
        );
    }

    fn check_choices(&mut self, solver: &mut Solver, piles: &[u64]) {
        let choices = solver.choices(piles, &heptad_nim::Unobserved).unwrap();
        assert_eq!(choices.legal_moves.len(), self.0.moves(piles).count());
        for legal in &choices.legal_moves {
            assert_eq!(legal.wins, !self.mover_wins(&legal.piles), "{legal:?}");
        }
        let expected = (!choices.legal_moves.is_empty()).then(|| self.mover_wins(piles));
        assert_eq!(choices.best_move.map(|best| best.wins), expected);
    }
}

/// Built-in moves behind the trait, which takes the plain path to its values.
struct Plain(Rules);

impl Game for Plain {
    fn moves(&self, pile: u64) -> Box<dyn Iterator<Item = [u64; 2]> + '_> {
        let parts = |legal: Move| match legal {
            Move::Split { count, first, .. } => [first, pile - count - first],
            Move::Take { count, .. } => [pile - count, 0],
            _ => unreachable!(),
        };
        Box::new(
            self.0
                .moves(&[pile])
                .map(parts)
                .collect::<Vec<_>>()
                .into_iter(),
        )
    }
}

fn both_ways(name: &str) -> [(Oracle, Solver); 2] {
    let rules: Rules = name.parse().unwrap();
    [LastMove::Wins, LastMove::Loses].map(|last| {
        (
            Oracle(rules.clone(), last, HashMap::new()),
            Solver::new(rules.clone(), last),
        )
    })
}

fn any_rules() -> impl Strategy<Value = String> {
    prop_oneof![
        "octal:0\\.[0-7]{0,3}[1-7]",
        "octal:0\\.[4-7][0-7]{7,9}[4-7]",
        "octal:4\\.[0-7]{0,2}",
        "subtract:[1-9](,1?[1-9]){0,3}",
        "subtract:(squares|primes|powers-of-[2-6]|[1-4]-[4-9])"
    ]
}

#[test]
fn named_games_match_search() {
    for name in NAMED {
        let splits = ["kayles", "dawson", "grundy"].contains(&name) || name.starts_with("octal");
        let (largest, third) = if splits { (9, 4) } else { (24, 6) };
        for (mut oracle, mut solver) in both_ways(name) {
            for first in 0..=largest {
                oracle.check(&mut solver, &[first * 2]);
                for second in 0..=largest {
                    oracle.check(&mut solver, &[first, second]);
                    oracle.check_choices(&mut solver, &[first, second]);
                    if name != "wythoff" {
                        (1..=third)
                            .for_each(|third| oracle.check(&mut solver, &[first, third, second]));
                    }
                }
            }
        }
    }
}

/// Every small position, and larger ones in and beside the other families of exceptions.
#[test]
fn misere_kayles_matches_search() {
    fn visit(piles: &mut Vec<u64>, pins: u64, check: &mut dyn FnMut(&[u64])) {
        check(piles);
        for size in piles.last().copied().unwrap_or(1)..=pins {
            piles.push(size);
            visit(piles, pins - size, check);
            piles.pop();
        }
    }
    let kayles: Rules = "kayles".parse().unwrap();
    let [mut theorem, mut search] = [kayles.clone(), Rules::custom(Plain(kayles))]
        .map(|rules| Solver::new(rules, LastMove::Loses));
    let mut check = |piles: &[u64]| {
        let [fast, plain] =
            [&mut theorem, &mut search].map(|solver| solver.solution(piles).unwrap());
        assert_eq!(
            (fast.winner, fast.moves, fast.values),
            (plain.winner, plain.moves, None),
            "{piles:?}"
        );
    };
    visit(&mut Vec::new(), 22, &mut check);
    for piles in [
        [25, 1, 0],
        [25, 4, 1],
        [25, 9, 1],
        [25, 9, 0],
        [17, 12, 0],
        [20, 9, 1],
        [27, 1, 0],
    ] {
        check(&piles);
    }
}

#[test]
fn smart_play_never_loses_a_won_position() {
    for name in NAMED {
        for (mut oracle, mut solver) in both_ways(name) {
            for seed in 0..40 {
                let (mut computer, mut piles) =
                    (Computer::new(seed), vec![seed % 8 + 3, seed % 5 + 1]);
                let mut is_smarts_turn = oracle.mover_wins(&piles);
                loop {
                    let skill = if is_smarts_turn || seed % 2 == 0 {
                        Skill::Smart
                    } else {
                        Skill::Stupid
                    };
                    let Some(chosen) = computer
                        .choose(skill, &mut solver, &piles, &Unobserved)
                        .unwrap()
                    else {
                        break;
                    };
                    assert!(solver.rules().allows(&piles, chosen));
                    piles = chosen.apply(&piles).unwrap();
                    is_smarts_turn = !is_smarts_turn;
                }
                assert_eq!(
                    is_smarts_turn,
                    solver.last_move() == LastMove::Loses,
                    "{name} {seed}"
                );
            }
        }
    }
}

#[test]
fn a_game_that_never_ends_is_refused() {
    struct Passing;
    impl Game for Passing {
        fn moves(&self, pile: u64) -> Box<dyn Iterator<Item = [u64; 2]> + '_> {
            Box::new([[pile, 0]].into_iter())
        }
    }
    for last_move in [LastMove::Wins, LastMove::Loses] {
        let refusal = Solver::new(Rules::custom(Passing), last_move).solve(&[3], &Unobserved);
        assert!(matches!(refusal, Err(Error::EndlessGame(_))));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        ..ProptestConfig::with_cases(200)
    })]

    #[test]
    fn any_game_matches_search(
        name in any_rules(),
        piles in prop::collection::vec(0..8_u64, 1..4),
    ) {
        for (mut oracle, mut solver) in both_ways(&name) {
            oracle.check(&mut solver, &piles);
        }
    }

    #[test]
    fn sparse_values_and_periods_match_the_definition(
        name in any_rules(),
        pile in 400..800_u64,
        other in 0..30_u64,
    ) {
        let rules: Rules = name.parse().unwrap();
        let plain = Rules::custom(Plain(rules.clone()));
        prop_assert!(
            rules
                .values(pile, &Unobserved)
                .unwrap()
                .1.eq(plain.values(pile, &Unobserved).unwrap().1)
        );
        let [fast, plain] = [rules, plain].map(|rules| {
            Solver::new(rules, LastMove::Wins)
                .solve(&[pile, other], &Unobserved)
                .unwrap()
                .moves
        });
        prop_assert_eq!(fast, plain);
    }
}
