//! The exact engine against plain enumeration, and the roller against the engine.

use std::cell::Cell;

use heptad_dice::{Distribution, Expression, Simulation, Unobserved};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::enumerator::{Verdict, enumerate};
use crate::random_programs::program;
use crate::{at_depth, evaluate, odds};

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

/// Runs `check` on random programs, and returns the share of them that it could judge.
/// `PROPTEST_CASES` raises their number.
pub(crate) fn judged_share(cases: u32, check: impl Fn(u64) -> Result<bool, TestCaseError>) -> f64 {
    let cases = cases.max(Config::default().cases);
    let judged = Cell::new(0);
    let outcome = TestRunner::new(seeded(cases)).run(&any::<u64>(), |seed| {
        judged.set(judged.get() + u32::from(check(seed)?));
        Ok(())
    });
    outcome.unwrap();
    f64::from(judged.get()) / f64::from(cases)
}

#[test]
fn the_engine_agrees_with_enumeration() {
    let share = judged_share(1500, |seed| {
        let program = program(seed);
        let text = program.to_string();
        if let Err(error) = Expression::parse(&text) {
            prop_assert!(crate::is_refused_unrolled(&error), "{error}");
            return Ok(false);
        }
        let expected = enumerate(&program, 1500);
        if expected == Verdict::TooManyWays {
            return Ok(false);
        }
        let found = match evaluate(&text, program.depth).map(|evaluation| evaluation.distribution) {
            Ok(odds) => Verdict::Odds(
                odds.outcomes()
                    .map(|line| (line.value, odds.chance(line.value)))
                    .collect(),
            ),
            Err(_) => Verdict::Refused,
        };
        prop_assert_eq!(&found, &expected, "{} at depth {}", text, program.depth);
        Ok(found != Verdict::Refused)
    });
    assert!(
        share > 0.4,
        "only {share} of the programs had odds to compare"
    );
}

/// Whether every value that came up is possible, and the running shares stay near the exact ones.
///
/// By the Dvoretzky–Kiefer–Wolfowitz inequality, a true roller strays further than 3.3/√n with a
/// chance below one in a billion.
fn fits(simulation: &Simulation, odds: &Distribution) -> bool {
    let (trials, mut seen) = (simulation.trials as f64, 0);
    let mut tallies = simulation.outcomes.iter().peekable();
    let stays_near = odds.outcomes().all(|line| {
        seen += tallies
            .next_if(|tally| tally.value == line.value)
            .map_or(0, |tally| tally.count);
        (seen as f64 / trials - line.at_most).abs() < 3.3 / trials.sqrt()
    });
    stays_near && tallies.next().is_none()
}

#[test]
fn the_roller_agrees_with_the_engine() {
    let share = judged_share(300, |seed| {
        let program = program(seed);
        let text = program.to_string();
        if enumerate(&program, 1500) == Verdict::TooManyWays {
            return Ok(false);
        }
        let Ok(evaluation) = evaluate(&text, program.depth) else {
            return Ok(false);
        };
        let simulation = Expression::parse(&text)?.simulate(
            &at_depth(program.depth),
            5000,
            seed,
            &Unobserved,
        )?;
        prop_assert!(
            fits(&simulation, &evaluation.distribution),
            "{} at depth {}",
            text,
            program.depth
        );
        let cut = evaluation.cut_short.map_or(0.0, |cut| cut.chance);
        let excess = simulation.cut_short as f64 / 5000.0 - cut;
        let may_be_lower = evaluation.cut_short.is_some_and(|cut| cut.is_upper_bound);
        prop_assert!(
            excess < 0.045 && (may_be_lower || excess > -0.045),
            "{} at depth {}",
            text,
            program.depth
        );
        Ok(true)
    });
    assert!(share > 0.4, "only {share} of the programs were rolled");
}

#[test]
fn the_roller_agrees_on_rolls_too_large_to_enumerate() {
    let texts = [
        "30d6!+20d8ro<3-10dF",
        "40d10!!dl5dh5",
        "wins([6d8,6d6], 10d6)",
        "[cancel(8d6,8d6)]kl3",
        "let p = 20d10; let top = [p]kh1; [p]cs=(top) + [p]kl1",
        "let a = 8d10; let b = 8d10; [a]cs>=([b]kh1) - [b]cs>=([a]kh1)",
        "let p = 6d6!p; p - 3*[p]cs>=5",
        "d1000rr<=995",
    ];
    for text in texts {
        let simulation = Expression::parse(text)
            .unwrap()
            .simulate(&at_depth(3), 30_000, 1, &Unobserved)
            .unwrap();
        assert!(
            fits(
                &simulation,
                &evaluate(text, 3)
                    .unwrap_or_else(|error| panic!("{error}"))
                    .distribution
            ),
            "{text}"
        );
    }
}

/// The sum of dice, one die and one pair of values at a time.
fn plain_sum(dice: &[(Distribution, u32)]) -> Distribution {
    let each = dice
        .iter()
        .flat_map(|(die, count)| std::iter::repeat_n(die, *count as usize));
    each.fold(odds("0"), |total, die| {
        total.combine(die, |left, right| left + right).unwrap()
    })
}

/// A die as runs of faces (lowest, further faces, weight), how many to roll, and the gap between
/// its faces, which is negative if the dice are subtracted.
fn some_dice() -> impl Strategy<Value = (Vec<(i64, i64, u32)>, u32, i64)> {
    let runs = prop::collection::vec((-4..6_i64, 0..4_i64, 1..1000_u32), 1..4);
    (runs, 0..14_u32, prop::sample::select(vec![-2, -1, 1, 2]))
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Numbers here run to several limbs, and the dice are many enough for the recurrence.
    #[test]
    fn long_sums_agree_with_adding_one_die_at_a_time(
        kinds in prop::collection::vec(some_dice(), 1..4),
    ) {
        let (mut text, mut dice) = ("0".to_owned(), Vec::new());
        for (runs, count, stride) in kinds {
            let (mut faces, mut spelled) = (Vec::new(), Vec::new());
            for (lowest, further, weight) in runs {
                for face in lowest..=lowest + further {
                    faces.push((face * stride, weight));
                    spelled.push(format!("{}:{weight}", face * stride.abs()));
                }
            }
            let sign = if stride < 0 { '-' } else { '+' };
            text += &format!("{sign}{count}d{{{}}}", spelled.join(","));
            dice.push((Distribution::from_weights(faces)?, count));
        }
        prop_assert_eq!(odds(&text), plain_sum(&dice), "{}", text);
    }

    /// Keeping every die goes through the walk, whose numbers here run to several limbs too.
    #[test]
    fn the_walk_agrees_with_sums(
        weights in prop::collection::vec(1..u64::MAX, 1..6),
        count in 1..14_u32,
        keep in 0..14_u32,
    ) {
        let die = Distribution::from_weights((-1..).zip(weights))?;
        prop_assert_eq!(die.keep_highest(count, count)?, die.sum_of(count)?);
        let keep = keep.min(count);
        let (high, low) = (die.keep_highest(count, keep)?, die.keep_lowest(count, count - keep)?);
        prop_assert_eq!(high.mean() + low.mean(), die.sum_of(count)?.mean());
    }
}
