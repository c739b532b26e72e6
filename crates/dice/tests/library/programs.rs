//! Functions, symbols, decks, `for` and sweeps: known answers, enumeration, and refusals.

use std::collections::BTreeMap;

use heptad_dice::{
    Answer, BigRational, BigUint, ErrorKind, Expression, Precision, Program, Settings, Symbols,
    Unobserved,
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::at_depth;
use crate::enumerator::{Verdict, enumerate};
use crate::program::{self, SYMBOLS};
use crate::random_programs::{playful_program, rich_program};
use crate::references::judged_share;

fn chance(answer: &Answer, ways: Option<&BigUint>) -> BigRational {
    BigRational::new(
        ways.unwrap().clone().into(),
        answer.total().unwrap().clone().into(),
    )
}

/// A tally as the data spells it.
fn key(tally: &Symbols) -> String {
    let sorted: BTreeMap<&str, i64> = tally.iter().collect();
    let parts = sorted.into_iter().map(|(symbol, count)| match count {
        1 => symbol.to_owned(),
        _ => format!("{count} {symbol}"),
    });
    parts
        .reduce(|all, part| format!("{all} + {part}"))
        .unwrap_or("0".to_owned())
}

#[test]
fn every_reference_program_is_exact() {
    let data: Value = serde_json::from_str(include_str!("../data/programs.json")).unwrap();
    for case in data["programs"].as_array().unwrap() {
        let (name, rows) = (&case["name"], case["rows"].as_array().unwrap());
        let program = Program::parse(case["program"].as_str().unwrap())
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        let settings = Settings::default()
            .with_up_to(case["args"][1].as_str().map(|limit| limit.parse().unwrap()));
        assert_eq!(program.rows().len(), rows.len(), "{name}");
        for (row, expected) in program.rows().zip(rows) {
            let answer = row
                .answer_with(&settings, Precision::Exact, &Unobserved)
                .unwrap_or_else(|error| panic!("{name}: {error}"));
            let numbers = answer
                .outcomes()
                .map(|line| (line.value.to_string(), line.ways));
            let tallies = answer.tallies().map(|line| (key(line.symbols), line.ways));
            let listed = numbers
                .chain(tallies)
                .map(|(key, ways)| (key, chance(&answer, ways).to_string()));
            let more = answer
                .more()
                .map(|more| ("more".to_owned(), more.to_string()));
            assert_eq!(
                json!(listed.chain(more).collect::<BTreeMap<_, _>>()),
                expected["distribution"],
                "{name}"
            );
            assert_eq!(json!(row.label()), expected["label"], "{name}");
            assert_eq!(
                json!(BTreeMap::from_iter(row.swept())),
                expected["where"],
                "{name}"
            );
            if let Some(mean) = expected["mean"].as_str() {
                assert_eq!(answer.mean().unwrap().to_string(), mean, "{name}");
            }
        }
    }
}

/// The number that stands for a tally in the enumerator.
fn packed(tally: &Symbols) -> i64 {
    SYMBOLS
        .iter()
        .map(|(symbol, worth)| tally.count(symbol) * worth)
        .sum()
}

fn exact_odds(answer: &Answer) -> BTreeMap<i64, BigRational> {
    let numbers = answer.outcomes().map(|line| (line.value, line.ways));
    let all = numbers.chain(
        answer
            .tallies()
            .map(|line| (packed(line.symbols), line.ways)),
    );
    all.map(|(value, ways)| (value, chance(answer, ways)))
        .collect()
}

fn float_odds(answer: &Answer) -> BTreeMap<i64, f64> {
    let numbers = answer.outcomes().map(|line| (line.value, line.probability));
    numbers
        .chain(
            answer
                .tallies()
                .map(|line| (packed(line.symbols), line.probability)),
        )
        .collect()
}

#[test]
fn counts_floats_and_rolls_agree_with_enumeration() {
    check_against_enumeration(rich_program);
}

#[test]
fn choices_tables_and_passed_pools_agree_with_expectimax() {
    check_against_enumeration(playful_program);
}

fn check_against_enumeration(make: fn(u64) -> program::Program) {
    const TRIALS: u64 = 1500;
    let share = judged_share(1000, |seed| {
        let program = make(seed);
        let (text, settings) = (program.to_string(), at_depth(program.depth));
        let expression = match Expression::parse(&text) {
            Err(error) if crate::is_refused_unrolled(&error) => {
                return Ok(false);
            }
            parsed => parsed.map_err(|error| TestCaseError::fail(format!("{text}\n{error}")))?,
        };
        let expected = enumerate(&program, 600);
        if expected == Verdict::TooManyWays {
            return Ok(false);
        }
        let unoptimised = Expression::parse_unoptimised(&text)?;
        let answers = [&expression, &unoptimised]
            .map(|expression| expression.answer_with(&settings, Precision::Exact, &Unobserved));
        for (answer, optimiser) in answers.iter().zip(["on", "off"]) {
            let found = answer
                .as_ref()
                .map_or(Verdict::Refused, |answer| Verdict::Odds(exact_odds(answer)));
            prop_assert_eq!(
                &found,
                &expected,
                "{} at depth {} with the optimiser {}: {:?}",
                text,
                program.depth,
                optimiser,
                answer.as_ref().err().map(|error| error.to_string())
            );
        }
        let [Ok(answer), Ok(plain)] = answers else {
            return Ok(false);
        };

        let chances = float_odds(&answer);
        let floats =
            float_odds(&expression.answer_with(&settings, Precision::Approximate, &Unobserved)?);
        prop_assert!(floats.keys().eq(chances.keys()), "{}", text);
        prop_assert!(
            chances
                .iter()
                .all(|(value, chance)| (floats[value] / chance - 1.0).abs() < 1e-10),
            "{}",
            text
        );

        let simulation = expression.simulate(&settings, TRIALS, seed, &Unobserved)?;
        let tallies = simulation
            .symbols
            .iter()
            .flat_map(|counts| &counts.outcomes);
        let numbers = simulation
            .outcomes
            .iter()
            .map(|tally| (tally.value, tally.count));
        let mut rolls: BTreeMap<i64, u64> = numbers
            .chain(tallies.map(|(tally, count)| (packed(tally), *count)))
            .collect();
        // By the Dvoretzky–Kiefer–Wolfowitz inequality, chance passes this once in a billion.
        let (mut gap, margin) = (0.0, 3.3 / (TRIALS as f64).sqrt());
        for (value, chance) in &chances {
            gap += rolls.remove(value).unwrap_or(0) as f64 / TRIALS as f64 - chance;
            prop_assert!(gap.abs() < margin, "{} at {}", text, value);
        }
        prop_assert!(rolls.is_empty(), "{} rolled {:?}", text, rolls);
        // The optimiser leaves out dice that are thrown but never used, and so their cuts too.
        let cut = plain.cut_short().map_or(0.0, |cut| cut.chance);
        prop_assert!(
            simulation.cut_short as f64 / (TRIALS as f64) < cut + margin,
            "{} is cut short more often",
            text
        );

        let roll = expression.rolls(&settings, seed)?.next().unwrap()?;
        prop_assert!(
            chances.contains_key(&roll.symbols.as_ref().map_or(roll.value, packed)),
            "{}",
            text
        );
        prop_assert!(!expression.in_words().is_empty());
        Ok(true)
    });
    assert!(
        share > 0.4,
        "only {share} of the programs had odds to compare"
    );
}

#[test]
fn bad_programs_get_their_cause_and_its_place() {
    use ErrorKind::{Invalid, TooLarge};
    let cases = [
        (
            "def f() = f();\nf()",
            Invalid,
            "f() leads back to itself with no way out",
            (1, 11),
        ),
        (
            "def f(n) = if d2 == 1 then n else f(n+1);\nf(0)",
            TooLarge,
            "seem to have no end",
            (1, 12),
        ),
        (
            "def f() = if d2 == 1 then 1 else 2*f(); f()",
            TooLarge,
            "must come last",
            (1, 36),
        ),
        (
            "for a in 1..101;\nfor b in 1..100; a",
            TooLarge,
            "10,100 rows",
            (2, 10),
        ),
        (
            "# too few\ndraw(5, deck{1:2, 0:2})",
            Invalid,
            "as few as 4",
            (2, 6),
        ),
        (
            "for n in 1..3;\r\ndraw(n, 2d6)",
            Invalid,
            "for n = 3, ",
            (2, 6),
        ),
        (
            "let t = 2d{\"a\", 0};\nt > 1",
            Invalid,
            "where a number is wanted",
            (2, 1),
        ),
        (
            "if d2 == 1 then 1 else \"miss\"",
            Invalid,
            "meets a number",
            (1, 24),
        ),
        ("3d{\"a\", \"b\"}kh1", Invalid, "no order", (1, 1)),
        ("d{\"hit\", 0}.hti", Invalid, "no symbol 'hti'", (1, 13)),
        (
            "def f(x) = x; f(1, 2)",
            Invalid,
            "takes 1 argument, not 2",
            (1, 15),
        ),
        (
            "def f() = 1; def f() = 2; f()",
            Invalid,
            "two functions",
            (1, 18),
        ),
        ("def f() = g(); f()", Invalid, "'g'", (1, 11)),
        (
            "if d6 > 3 then 'hit' else 0",
            Invalid,
            "double quotes",
            (1, 16),
        ),
        ("6#4d6", Invalid, "'(' after #", (1, 3)),
    ];
    for (text, kind, cause, position) in cases {
        let answers = Program::parse(text)
            .and_then(|program| program.rows().try_for_each(|row| row.answer().map(drop)));
        let error = answers.expect_err(text);
        assert!(error.message().contains(cause), "{error}");
        assert_eq!(
            (error.kind(), error.position()),
            (kind, Some(position)),
            "{error}"
        );
    }
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let read = |text: &str| {
        let program = Program::parse(text).unwrap();
        let rows = program
            .rows()
            .map(|row| (row.label().map(str::to_owned), row.answer().unwrap()));
        rows.collect::<Vec<_>>()
    };
    let saved = "\u{feff}# Two rolls\r\nDEF f(x) = x + 1;  # (one more)\r\n\r\nShow “a # b”: f(d4);\r\nshow “c”: d{“hit”, 0};\r\n# end";
    assert_eq!(
        read(saved),
        read(r#"show "a # b": d4 + 1; show "c": d{"hit", 0}"#)
    );
}

#[test]
fn deep_calls_need_no_deep_stack() {
    let mean = |text| {
        Expression::parse(text)
            .unwrap()
            .answer()
            .unwrap()
            .mean()
            .unwrap()
            .to_string()
    };
    assert_eq!(
        mean("def f(n) = if n == 0 then d6 else 1 + f(n-1); f(20000)"),
        "40007/2"
    );
    assert_eq!(
        mean("def f(n) = if n == 0 then d6 else max(f(n-1), 4); f(3000)"),
        "9/2"
    );
}

#[test]
fn shortcuts_agree_with_the_long_way() {
    let many: Vec<String> = (0..36).map(|symbol| format!("\"s{symbol}\"")).collect();
    let (wide, net) = (
        format!("d{{{}}}", many.join(",")),
        r#"(d{"a", "a"+"b", 0} - d{"b", "a"+"a"})"#,
    );
    let pairs = [
        // Too many symbols to pack into one number, and then counts below 0 in a packed one.
        (format!("2{wide}"), format!("{wide} + {wide}")),
        (format!("9#{net}"), [net; 9].join(" + ")),
        (
            "largest_set([c/3 for c in draw(4, deck{0..9})])".to_owned(),
            "largest_set([c/3 for c in draw(4, deck{0..9}) if 1])".to_owned(),
        ),
    ];
    for (short, long) in pairs {
        let [short, long] =
            [short, long].map(|text| Expression::parse(&text).unwrap().answer().unwrap());
        let odds = |answer: &Answer| {
            let numbers = answer
                .outcomes()
                .map(|line| (line.value.to_string(), line.ways));
            let all = numbers.chain(answer.tallies().map(|line| (key(line.symbols), line.ways)));
            all.map(|(key, ways)| (key, chance(answer, ways)))
                .collect::<Vec<_>>()
        };
        assert_eq!(odds(&short), odds(&long));
    }
    // 5,148 of the 2,598,960 poker hands have one suit.
    let flush =
        Expression::parse("largest_set([c/13 for c in draw(5, deck{0..51})]) == 5").unwrap();
    assert_eq!(flush.distribution().unwrap().mean().to_string(), "33/16660");
}

#[test]
fn slips_in_programs_get_a_spelling_or_a_note() {
    let cases = [
        ("for n in 1..3: (n)d6", "for n in 1..3; (n)d6"),
        ("def f(n) = nd6; f(2)", "def f(n) = (n)d6; f(2)"),
        (
            "def f() = swng(); def swing() = d6; f()",
            "def f() = swing(); def swing() = d6; f()",
        ),
        ("def f(x) = x + 1\nf(d6)", "def f(x) = x + 1;\nf(d6)"),
        (
            "if d6 > 3 then hit else miss",
            r#"if d6 > 3 then "hit" else "miss""#,
        ),
        ("d{'hit', 'near miss'}", r#"d{"hit", "near miss"}"#),
    ];
    for (text, spelling) in cases {
        assert_eq!(
            Program::parse(text).unwrap_err().suggestions()[0].0,
            spelling
        );
    }
}
