//! Programs in the language of AnyDice.

mod mistakes;
mod plain;
mod random;
mod rules;

use std::collections::BTreeMap;

use heptad_dice::report::Request;
use heptad_dice::{BigRational, Error, Language, Precision, Program, Unobserved};

type Chances = BTreeMap<i64, BigRational>;

#[derive(Debug)]
struct Output {
    label: String,
    /// `None` if it was counted in floats.
    exact: Option<Chances>,
    floats: BTreeMap<i64, f64>,
}

fn run(text: &str, precision: Precision) -> Result<Vec<Output>, Error> {
    let mut request = Request::default();
    request.precision = precision;
    let program = Program::read("", text, Some(Language::AnyDice), &request, &Unobserved)?;
    let outputs = program.rows().map(|row| {
        let answer = row.answer()?;
        let exact = answer.total().map(|total| {
            let chance = |ways: &heptad_dice::BigUint| {
                BigRational::new(ways.clone().into(), total.clone().into())
            };
            answer
                .outcomes()
                .map(|outcome| (outcome.value, chance(outcome.ways.unwrap())))
                .collect()
        });
        Ok(Output {
            label: row.label().unwrap().to_owned(),
            exact,
            floats: answer
                .outcomes()
                .map(|outcome| (outcome.value, outcome.probability))
                .collect(),
        })
    });
    outputs.collect()
}

#[test]
fn the_language_is_told_from_the_text() {
    for (text, language) in [
        ("output 2d6", Language::AnyDice),
        ("DEF: 6 N: #DEF output N", Language::AnyDice),
        ("[highest 3 of 4d6] + 2", Language::AnyDice),
        ("2@3d20", Language::AnyDice),
        ("let output = d6; output", Language::Dice),
        ("2d6 # output", Language::Dice),
    ] {
        assert_eq!(Program::parse(text).unwrap().language(), language, "{text}");
    }
    for (text, message) in [
        ("function: f N:n { result 1 }", "expected `:`"),
        ("X: 2d6", "without reaching an `output`"),
        ("[highest of 3d20]", "no function [highest of _]"),
        ("[highest 3 of 4d6] +", "the program ends"),
        ("let output = d6; output + x", "unknown name"),
        ("2d6 + x # output", "unknown name"),
    ] {
        let error = Program::parse(text).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
    let error = run("4d5", Precision::Automatic).unwrap_err();
    assert_eq!(error.suggestions()[0].0, "output 4d5");
}

#[track_caller]
fn exact(text: &str) -> Vec<Chances> {
    let outputs = run(text, Precision::Exact).unwrap_or_else(|error| panic!("{text}\n{error}"));
    outputs
        .into_iter()
        .map(|output| output.exact.unwrap())
        .collect()
}
