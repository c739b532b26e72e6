//! Choices: known games, and small games with cycles against value iteration.

use heptad_dice::{Answer, Error, ErrorKind, Expression, Precision, Settings, Unobserved};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::references::seeded;

const BOTH: [Precision; 2] = [Precision::Exact, Precision::Approximate];

fn answer(text: &str, precision: Precision) -> Result<Answer, Error> {
    Expression::parse(text)?.answer_with(&Settings::default(), precision, &Unobserved)
}

fn mean(answer: &Answer) -> f64 {
    answer.mean().unwrap().to_f64()
}

fn yahtzee(score: &str) -> String {
    format!(
        "def turn(p, left) = if left == 0 then {score}
           else best(turn([keep, (5 - size(keep))d6], left - 1) for keep in subsets(p));
         turn(5d6, 2)"
    )
}

fn pig(goal: u32) -> String {
    format!(
        "def mine(a, b, k) = let r = d6; if r == 1 then yours(a, b, 0) else if a+k+r >= {goal} then 1
           else best(yours(a+k+r, b, 0), mine(a, b, k+r));
         def yours(a, b, k) = let r = d6; if r == 1 then mine(a, b, 0) else if b+k+r >= {goal} then 0
           else worst(mine(a, b+k+r, 0), yours(a, b, k+r));
         mine(0, 0, 0)"
    )
}

/// The means come from enumeration and backward induction, done apart from this crate.
#[test]
fn known_games_have_their_means() {
    let cases = [
        ("let r = d6; best(r, d6)", "17/4"),
        ("let r = d6; max(r, d6)", "161/36"),
        ("best(d6, 2d3)", "4"),
        ("let a = d6; best(a + d6, d12)", "15/2"),
        ("let p = 3d6; best(p, [p]kh2 + d6)", "193/16"),
        (
            "def go(n) = let r = d6; if n == 0 then r else best(r, go(n-1)); go(2)",
            "14/3",
        ),
        ("def go() = let r = d20; best(r, go() - 1); go()", "91/6"),
        ("def go() = let r = d6; worst(r, go()); go()", "1"),
        (
            "def turn(k) = if k >= 100 then k else best(k, (let r = d6; if r == 1 then 0 else turn(k+r))); turn(0)",
            "492303203/60466176",
        ),
        (
            "def go(r, b) = if r == 0 then 0 else if b == 0 then r
               else best(0, if d(r+b) <= r then 1 + go(r-1, b) else go(r, b-1) - 1); go(26, 26)",
            "41984711742427/15997372030584",
        ),
        (
            "let g = 3d6kh1; let m = d6+1; worst(max(g+1-m, 0), max(g+1-(d6+1), 0))",
            "2179/1944",
        ),
        (&yahtzee("longest_run(p) >= 4"), "753572225/1224440064"),
        (&yahtzee("largest_set(p) == 5"), "347897/7558272"),
        (&yahtzee("p + 0"), "70/3"),
    ];
    for (text, expected) in cases {
        let [exact, floats] = BOTH.map(|precision| answer(text, precision).unwrap());
        assert_eq!(exact.mean().unwrap().to_string(), expected, "{text}");
        assert!((mean(&floats) / mean(&exact) - 1.0).abs() < 1e-12, "{text}");
    }
}

#[test]
fn games_with_cycles_have_their_means() {
    let roulette = "def play(w) = if w == 0 then 0 else if w == 20 then 1
        else best(if d38 <= 18 then play(w+s) else play(w-s) for s in 1..min(w, 20-w)); play(7)";
    for (text, expected) in [
        (roulette, 0.315_415_440_732_095_54),
        (&pig(20), 0.615_558_549_805_042_5),
    ] {
        for precision in BOTH {
            let found = mean(&answer(text, precision).unwrap());
            assert!((found - expected).abs() < 1e-13, "{text}: {found}");
        }
    }
}

/// Pig to 12 has 4,000 states or so, and gets a distribution for each. Pig to 20 has over 20,000,
/// and gets only one.
#[test]
fn a_game_is_the_same_as_an_operand() {
    for goal in [12, 20] {
        let wins = mean(&answer(&pig(goal), Precision::Approximate).unwrap());
        let losses = mean(&answer(&(pig(goal) + " == 0"), Precision::Approximate).unwrap());
        assert!((wins + losses - 1.0).abs() < 1e-13, "{goal}");
    }
}

#[test]
fn ties_go_to_the_first_option() {
    for (text, range) in [
        ("best(d5, 3)", (1, 5)),
        ("worst(3, d5)", (3, 3)),
        ("best(0, d7 - 4)", (0, 0)),
        ("worst(0, d7 - 4)", (0, 0)),
        ("best(n * d{-1,1} for n in 2..4)", (-2, 2)),
        ("best(d6!, d{4:4,5})", (1, 96)),
        ("worst(d{4:4,5}, d6!)", (4, 5)),
        (
            "def f() = best(2, if d2 == 1 then d3 else f()); f()",
            (2, 2),
        ),
        (
            "def f() = best(if d2 == 1 then d3 else f(), 2); f()",
            (1, 3),
        ),
    ] {
        for precision in BOTH {
            assert_eq!(
                answer(text, precision).unwrap().range(),
                Some(range),
                "{text}"
            );
        }
    }
}

#[test]
fn fractions_tell_apart_what_floats_cannot() {
    let text = "best(1000000000000000, d{1000000000000000:99, 1000000000000001})";
    let (lowest, highest) = answer(text, Precision::Exact).unwrap().range().unwrap();
    assert_eq!(highest - lowest, 1);
}

#[test]
fn a_loop_that_the_other_player_can_leave_is_no_fault() {
    for (text, expected) in [
        (
            "def a() = best(b(), 0); def b() = worst(a() - 1, 5); a()",
            0.0,
        ),
        (
            "def a() = best(0, b() + 2); def b() = worst(a() - 1, 500); a()",
            502.0,
        ),
        (
            "def a() = best(-500, b()); def b() = worst(0, a() - 1); b()",
            -501.0,
        ),
    ] {
        for precision in BOTH {
            assert_eq!(mean(&answer(text, precision).unwrap()), expected, "{text}");
        }
    }
}

#[test]
fn a_choice_with_no_answer_names_the_cause() {
    use ErrorKind::{Invalid, TooLarge};
    for (text, kind, cause) in [
        (
            "let k = d3; best(n for n in 2..k)",
            Invalid,
            "with k = 1 has no options",
        ),
        ("best(n for n in 1..3 if n > 3)", Invalid, "has no options"),
        ("def f() = best(f(), f()); f()", Invalid, "no way out"),
        (
            "def f() = best(f(), 0); f()",
            Invalid,
            "for ever with no result",
        ),
        (
            "def f() = let r = d6; best(f(), r); f()",
            Invalid,
            "with r = 6 can go on for ever",
        ),
        (
            "def f() = best(0, 1 + f()); f()",
            Invalid,
            "no bound: each time round raises",
        ),
        (
            "def f() = worst(d6, f() - d2); f()",
            Invalid,
            "no bound: each time round lowers",
        ),
        (
            "def a() = best(0, 1 + a(), b()); def b() = worst(a(), 3); a()",
            Invalid,
            "no bound",
        ),
        (
            "def f(n) = best(n, f(n+1)); f(0)",
            TooLarge,
            "seem to have no end",
        ),
        ("def f() = best(1, 2*f()); f()", TooLarge, "must come last"),
        (
            "best(n for n in 1..1000000000)",
            TooLarge,
            "1,000,000 options",
        ),
        (
            "best(s for s in subsets(deck{1..40}))",
            TooLarge,
            "1,000,000 options",
        ),
        (
            "best(s for s in subsets(deck{1..40}, 20))",
            TooLarge,
            "1,000,000 options",
        ),
    ] {
        for precision in BOTH {
            let error = answer(text, precision).unwrap_err();
            assert!(
                error.kind() == kind && error.message().contains(cause),
                "{error}"
            );
        }
    }
}

const STATES: usize = 5;

/// For each state, whether it is `best`, and its options. An option has three equally likely
/// steps: what is added, and the next state or the end.
type Game = Vec<(bool, Vec<Vec<(i64, Option<usize>)>>)>;

/// The first step of each option ends, so every policy has a way out.
fn some_game() -> impl Strategy<Value = Game> {
    let gain = prop_oneof![4 => Just(0_i64), 1 => -2..3_i64];
    let steps = vec((gain, prop::option::weighted(0.9, 0..STATES)), 2);
    let option =
        (-4..5_i64, steps).prop_map(|(result, steps)| [vec![(result, None)], steps].concat());
    vec((any::<bool>(), vec(option, 2..4)), STATES)
}

fn spelled(game: &Game) -> String {
    let step = |&(gain, next): &(i64, Option<usize>)| {
        next.map_or(gain.to_string(), |next| format!("{gain} + s{next}()"))
    };
    let option = |steps: &Vec<_>| {
        let [first, second, third] = [0, 1, 2].map(|place| step(&steps[place]));
        format!("case d3 of {{1: {first}, 2: {second}, 3: {third}}}")
    };
    let functions = game.iter().enumerate().map(|(state, (is_best, options))| {
        let options: Vec<_> = options.iter().map(option).collect();
        let aim = if *is_best { "best" } else { "worst" };
        format!("def s{state}() = {aim}({}); ", options.join(", "))
    });
    functions.collect::<String>() + "s0()"
}

/// The mean and the mean square from state 0. Each sweep shrinks the error by a third or more.
fn by_value_iteration(game: &Game) -> (f64, f64) {
    let mut moments = [(0.0, 0.0); STATES];
    for _ in 0..150 {
        moments = std::array::from_fn(|state| {
            let (is_best, options) = &game[state];
            let of_option = |steps: &Vec<(i64, Option<usize>)>| {
                steps.iter().fold((0.0, 0.0), |sum, &(gain, next)| {
                    let (gain, (mean, square)) =
                        (gain as f64, next.map_or((0.0, 0.0), |next| moments[next]));
                    let square = gain * gain + 2.0 * gain * mean + square;
                    (sum.0 + (gain + mean) / 3.0, sum.1 + square / 3.0)
                })
            };
            let sign = if *is_best { 1.0 } else { -1.0 };
            let first_best =
                |leader: (f64, f64), other: (f64, f64)| match sign * (other.0 - leader.0) > 1e-11 {
                    true => other,
                    false => leader,
                };
            options.iter().map(of_option).reduce(first_best).unwrap()
        });
    }
    moments[0]
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The deviation depends on which of two tied options is taken, so it checks the policy too.
    #[test]
    fn any_small_game_agrees_with_value_iteration(game in some_game()) {
        let (text, (expected, square)) = (spelled(&game), by_value_iteration(&game));
        let variance = square - expected * expected;
        for precision in BOTH {
            let found = answer(&text, precision)?;
            prop_assert!((mean(&found) - expected).abs() < 1e-10, "{}", text);
            prop_assert!((found.std_dev().unwrap().powi(2) - variance).abs() < 1e-8, "{}", text);
        }
        let rolled = Expression::parse(&text)?.estimate(2000, 1)?.mean;
        prop_assert!((rolled - expected).abs() <= 6.0 * (variance.abs() / 2000.0).sqrt() + 1e-9, "{}", text);
    }
}
