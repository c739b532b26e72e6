//! Counting in floats, held to exact counts and to figures from elsewhere.

use heptad_dice::{Answer, Error, ErrorKind, Expression, Precision, Program, Unobserved, report};

use crate::{at_depth, random_programs};

fn counted(text: &str, depth: u32, precision: Precision) -> Result<Answer, Error> {
    Expression::parse(text)?.answer_with(&at_depth(depth), precision, &Unobserved)
}

fn is_close(found: f64, expected: f64, tolerance: f64) -> bool {
    (found - expected).abs() <= tolerance * expected.abs()
}

#[track_caller]
fn check_against_counts(text: &str, depth: u32, exact: &Answer) {
    let floats = counted(text, depth, Precision::Approximate).unwrap();
    assert!(floats.is_approximate() && !exact.is_approximate());
    let lines: Vec<_> = floats.outcomes().collect();
    let mut matched = 0;
    for expected in exact.outcomes() {
        let Ok(place) = lines.binary_search_by_key(&expected.value, |line| line.value) else {
            assert!(
                expected.probability < 1e-34,
                "{text}: no {}",
                expected.value
            );
            continue;
        };
        matched += 1;
        let found = &lines[place];
        for (found, chance) in [
            (found.probability, expected.probability),
            (found.at_least, expected.at_least),
            (found.at_most, expected.at_most),
        ] {
            assert!(
                chance < 1e-20 || is_close(found, chance, 1e-11),
                "{text}: {found} for {chance}"
            );
        }
    }
    assert_eq!(
        matched,
        lines.len(),
        "{text} has an outcome that cannot be rolled"
    );
    assert_eq!(floats.median(), exact.median(), "{text}");
    let (mean, spread) = (exact.mean().unwrap().to_f64(), exact.std_dev().unwrap());
    assert!(
        (floats.mean().unwrap().to_f64() - mean).abs() <= 1e-11 * (mean.abs() + spread),
        "{text}"
    );
    assert!(
        (floats.std_dev().unwrap() - spread).abs() <= 1e-11 * spread + 1e-15,
        "{text}"
    );
}

#[test]
fn floats_agree_with_counts_on_random_programs() {
    let mut judged = 0;
    for seed in 0..1500 {
        let program = random_programs::program(seed);
        let text = program.to_string();
        match counted(&text, program.depth, Precision::Exact) {
            Ok(exact) => {
                check_against_counts(&text, program.depth, &exact);
                judged += 1;
            }
            Err(error) if error.kind() == ErrorKind::Invalid => {
                assert!(
                    counted(&text, program.depth, Precision::Approximate).is_err(),
                    "{text}"
                );
            }
            Err(_) => {}
        }
    }
    assert!(judged > 750, "{judged}");
}

#[test]
fn floats_keep_their_digits_far_into_the_tails() {
    for text in [
        "700d6",
        "1500d{-4,0:2,6}",
        "64#(2d30)",
        "60d6! - 50d8ro1",
        "40d300",
        "(d6)d20!",
        "d20000 + d30000",
        "90d{0,1,100000}",
        "300d{0,10,30:2}",
        "3000d{0:999,1}",
        "(d30)d10!",
        "(8d6)d{-2,0,5000}",
        "(d6*100)d6",
        "80d12kh40",
        "90d6kl70",
        "2000d10kh4",
        "60d8dh10dl10",
        "[12d4,12d8,6d20]kh12",
        "10d6!cs>=5f1 + 200d10cs>=8",
        "wins(16d10, 14d12)",
        "ties(12d6, 12d6)",
        "largest_set(70d6)",
        "30d6 * 20d6",
        "max(100d6, 90d8) - min(40d20, 400)",
        "300d6 > 200d6 + 600",
        "let p = 40d6; [p]cs=([p]kl1) + [p]kh2",
        "let r = 300d6; r given r > 1700",
        "let r = 100d6; r + 50d6 given r > 520",
    ] {
        check_against_counts(text, 9, &counted(text, 9, Precision::Exact).unwrap());
    }
    check_against_counts(
        "3d4!",
        200,
        &counted("3d4!", 200, Precision::Exact).unwrap(),
    );
}

/// The chances come from a separate count in floats, which is good to nine digits.
#[test]
fn large_rolls_match_an_independent_count() {
    let cases = [
        (
            "1000d6!",
            [
                (3789, 7.33758799217e-07),
                (4247, 3.43774329086e-03),
                (4704, 6.87175256996e-08),
            ],
        ),
        (
            "100000d6",
            [
                (347699, 8.44421605307e-08),
                (350000, 7.38696392324e-04),
                (352301, 8.44421605307e-08),
            ],
        ),
        (
            "1000d20kh500",
            [
                (7251, 7.35292893679e-08),
                (7701, 3.49495612276e-03),
                (8151, 7.70971292349e-07),
            ],
        ),
        (
            "(d100)d20!",
            [
                (268, 9.04761904761e-04),
                (803, 9.04760086934e-04),
                (1337, 1.29588292986e-06),
            ],
        ),
        (
            "wins(50d10,50d10)",
            [
                (8, 3.06298182746e-02),
                (25, 1.53294007597e-02),
                (42, 3.97919227435e-03),
            ],
        ),
        (
            "[4d4,4d6,4d8,4d10,4d12,4d20]kh10",
            [
                (45, 4.00542262653e-06),
                (87, 3.02112706102e-02),
                (128, 2.37506350146e-04),
            ],
        ),
        (
            "400d20kh200",
            [
                (2768, 6.25821880826e-08),
                (3054, 4.85493223431e-03),
                (3340, 2.04742637076e-06),
            ],
        ),
    ];
    for (text, points) in cases {
        let odds = counted(text, 9, Precision::Approximate).unwrap();
        for (value, chance) in points {
            let line = odds.outcomes().find(|line| line.value == value).unwrap();
            assert!(is_close(line.probability, chance, 1e-9), "{text}: {line:?}");
        }
    }
}

#[test]
fn long_counts_multiply_as_the_definition_says() {
    let (left, right) = (crate::odds("20d6 - 60"), crate::odds("12d8"));
    let products = left.outcomes().flat_map(|first| {
        right
            .outcomes()
            .map(move |second| (first.value * second.value, first.ways * second.ways))
    });
    let expected = heptad_dice::Distribution::from_weights(products).unwrap();
    assert_eq!(crate::odds("(20d6 - 60) * 12d8"), expected);
}

#[test]
fn floats_step_in_only_past_the_budget() {
    let is_approximate = |text| {
        counted(text, 9, Precision::Automatic)
            .unwrap()
            .is_approximate()
    };
    assert!(!is_approximate("1000d6"));
    assert!(is_approximate("20000d6"));
    let failure = |text| counted(text, 9, Precision::Automatic).unwrap_err();
    assert_eq!(failure("d6/(d6-1)").kind(), ErrorKind::Invalid);
    assert_eq!(failure("1000000000d1000000000").kind(), ErrorKind::TooLarge);
    assert!(
        failure("let r = 20000d6; r given r < 0")
            .message()
            .contains("never holds")
    );
}

#[test]
fn an_even_contest_in_floats_is_even() {
    let sides = ["20000d6"; 2].map(|text| Program::parse(text).unwrap());
    let versus = report::versus(&sides, &Default::default(), &Unobserved)
        .unwrap()
        .versus;
    assert!(is_close(versus.win.to_f64(), versus.loss.to_f64(), 1e-12));
    // By the local limit theorem, a draw has about the chance 1/√(2π·variance of the difference).
    let draw = (std::f64::consts::TAU * 40_000.0 * 35.0 / 12.0)
        .sqrt()
        .recip();
    assert!(is_close(versus.draw.to_f64(), draw, 1e-4));
    assert_eq!(versus.win.fraction(), None);
}
