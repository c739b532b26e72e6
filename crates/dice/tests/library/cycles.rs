//! Functions that lead back to themselves, against pushing chance along step by step.

use std::collections::BTreeMap;

use heptad_dice::{Expression, Precision, Settings, Unobserved};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::references::seeded;

const STATES: usize = 4;

/// For each state and each face of a d4: what is added, and the next state or the end.
type Rules = Vec<Vec<(i64, Option<usize>)>>;

/// The first face always ends, so there is a way out.
fn some_rules(least_gain: i64) -> impl Strategy<Value = Rules> {
    let gain = prop_oneof![6 => Just(0_i64), 1 => least_gain..3];
    let steps = vec((gain, prop::option::weighted(0.85, 0..STATES)), 3);
    let state =
        (-2..3_i64, steps).prop_map(|(result, steps)| [vec![(result, None)], steps].concat());
    vec(state, STATES)
}

fn spelled(rules: &Rules) -> String {
    let function = |(state, steps): (usize, &Vec<_>)| {
        let branches = (1..).zip(steps).map(|(face, step)| match step {
            (gain, None) => format!("if r == {face} then {gain} else "),
            (gain, Some(next)) => format!("if r == {face} then {gain} + s{next}() else "),
        });
        format!(
            "def s{state}() = let r = d4; {}0; ",
            branches.collect::<String>()
        )
    };
    rules.iter().enumerate().map(function).collect::<String>() + "s0()"
}

/// After these steps, less than 1e-16 is still on its way.
fn pushed(rules: &Rules) -> BTreeMap<i64, f64> {
    let (mut going, mut ended) = (BTreeMap::from([((0, 0), 1.0)]), BTreeMap::new());
    for _ in 0..130 {
        for ((state, total), chance) in std::mem::take(&mut going) {
            for (gain, next) in &rules[state] {
                *match next {
                    Some(next) => going.entry((*next, total + gain)).or_default(),
                    None => ended.entry(total + gain).or_default(),
                } += chance / 4.0;
            }
        }
    }
    ended
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_small_chain_is_solved(rules in prop_oneof![some_rules(1), some_rules(-2)], up_to in prop::option::of(-3..6_i64)) {
        let (text, expected) = (spelled(&rules), pushed(&rules));
        let expression = Expression::parse(&text)?;
        let moment = |power| expected.iter().map(|(value, chance)| value.pow(power) as f64 * chance).sum::<f64>();
        let (mean, variance) = (moment(1), moment(2) - moment(1) * moment(1));
        for precision in [Precision::Exact, Precision::Approximate] {
            let answer = expression.answer_with(&Settings::default().with_up_to(up_to), precision, &Unobserved)?;
            let mut unlisted = expected.clone();
            for line in answer.outcomes() {
                prop_assert!((unlisted.remove(&line.value).unwrap_or(0.0) - line.probability).abs() < 1e-12, "{}", text);
            }
            let more = answer.more().map_or(0.0, |more| more.to_f64());
            prop_assert!((unlisted.values().sum::<f64>() - more).abs() < 1e-12, "{}", text);
            let missed = |limit| unlisted.range(..=limit).map(|(_, chance)| chance).sum::<f64>();
            prop_assert!(up_to.map_or(more < 1e-6, |limit| missed(limit) == 0.0 || answer.cut_short().is_some() && missed(limit) < 1e-12), "{}", text);
            prop_assert_eq!(answer.listed(), answer.outcomes().count());
            prop_assert!((answer.mean().unwrap().to_f64() - mean).abs() < 1e-10, "{}", text);
            prop_assert!((answer.std_dev().unwrap().powi(2) - variance).abs() < 1e-8, "{}", text);
        }
        let squared = Expression::parse(&text.replace("; s0()", "; let t = s0(); t*t"))?.answer()?;
        prop_assert!((squared.mean().unwrap().to_f64() - moment(2)).abs() < 1e-8, "{}", text);
        let rolled = expression.estimate(2000, 1)?.mean;
        prop_assert!((rolled - mean).abs() <= 6.0 * (variance.abs() / 2000.0).sqrt() + 1e-9, "{}", text);
    }
}

#[test]
fn rolling_again_until_a_condition_holds_is_given() {
    let rolls = [
        "4d6",
        "[x for x in 3d6 if x > 2]",
        "draw(3, deck{1..4:2})",
        "[d4, 2d6!!]",
    ];
    for roll in rolls {
        for result in ["[p]kh1", "largest_set(p)*\"set\" + p*\"sum\""] {
            let answer = |text: String| Expression::parse(&text).unwrap().answer().unwrap();
            let again = answer(format!(
                "def f() = let p = {roll}; if p % 3 then {result} else f(); f()"
            ));
            let given = answer(format!("let p = {roll}; {result} given p % 3"));
            assert_eq!(again.distribution(), given.distribution(), "{roll}");
            assert_eq!(again.symbol_means(), given.symbol_means(), "{roll}");
        }
    }
}

#[test]
fn a_cycle_that_subtracts_and_adds_as_much_is_exact() {
    // A fair gambler with 3 reaches 10 before 0 in 3 games of 10.
    let walk =
        "def f(w) = if w == 0 or w == 10 then 0 else if d2 == 1 then 1 + f(w+1) else f(w-1) - 1;";
    assert_eq!(
        crate::odds(&format!("{walk} f(3)")),
        crate::odds("d{-3:7, 7:3}")
    );
    assert_eq!(
        crate::odds(&format!("{walk} f(3) * 1 + f(4) * 1")),
        crate::odds("d{-3:7, 7:3} + d{-4:6, 6:4}")
    );
}

#[test]
fn an_endless_result_knows_which_ends_it_has() {
    for (step, mean, ends) in [
        ("1", "1", (Some(0), None)),
        ("(-1)", "-1", (None, Some(0))),
        ("d{-1,2}", "1/2", (None, None)),
    ] {
        let text = format!("def f() = if d2 == 1 then 0 else {step} + f(); f()");
        let answer = Expression::parse(&text).unwrap().answer().unwrap();
        assert_eq!(answer.mean().unwrap().to_string(), mean, "{text}");
        assert_eq!(answer.ends(), ends, "{text}");
        assert_eq!(answer.cut_short().is_some(), ends.0.is_none(), "{text}");
    }
}
