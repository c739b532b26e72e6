//! What people ask `fibonacci`.

use anyhow::Result;
use heptad_fibonacci::Sequence::{Fibonacci, Lucas};
use heptad_fibonacci::questions::{First, Guessed, Length, Subject, Wanted, Zeckendorf};
use heptad_fibonacci::{BigInt, Recurrence, Unobserved};
use serde_json::json;

use super::{Question, ask};

pub(crate) fn questions() -> Result<Vec<Question>> {
    let ten_to = |power| BigInt::from(10).pow(power);
    let (prime, none) = (1_000_000_007_u32, &Unobserved);
    let fibonacci = Subject::from(Fibonacci);
    let tribonacci = Subject::from(Recurrence::new([1, 1, 1], [0, 0, 1])?);
    let tilings = [1, 1, 5, 11, 36, 95, 281, 781, 2245, 6336, 18061].map(BigInt::from);
    let bits = [1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 0].map(BigInt::from);
    let leading = Wanted {
        leading: Some(20),
        ..Wanted::default()
    };
    Ok(vec![
        ask(
            "fibonacci 100",
            "/value",
            fibonacci.term(&100.into(), none)?,
        )?,
        ask(
            "fibonacci 100 --sum",
            "/value",
            fibonacci.sum(&100.into(), none)?,
        )?,
        ask(
            "fibonacci -51 --lucas",
            "/value",
            Subject::from(Lucas).term(&(-51).into(), none)?,
        )?,
        ask(
            "fibonacci 200000",
            "/digits",
            fibonacci.term(&200_000.into(), none)?,
        )?,
        ask(
            "fibonacci 1e18 --mod 10^9+7",
            "/value",
            (fibonacci.clone().modulo(prime.into())).term(&ten_to(18), none)?,
        )?,
        ask(
            "fibonacci 1e100 --leading 20",
            "/leading",
            Fibonacci.parts(&ten_to(100), leading, none)?,
        )?,
        ask(
            "fibonacci first --digits 1e30",
            "/index",
            First::with_digits(ten_to(30).magnitude(), none)?,
        )?,
        ask(
            "fibonacci pisano 10^9+7",
            "/period",
            fibonacci.period(prime.into(), none)?,
        )?,
        ask(
            "fibonacci zeckendorf 100",
            "/indices",
            Zeckendorf::of(&100_u8.into(), none)?,
        )?,
        eight(
            "fibonacci list --count 8 --from 1e30 --mod 1000",
            &fibonacci.modulo(1000_u16.into()),
            &ten_to(30),
        )?,
        eight(
            "fibonacci list --count 8 --signature 2,1 --initial 0,1",
            &Recurrence::new([2, 1], [0, 1])?.into(),
            &BigInt::ZERO,
        )?,
        ask(
            "fibonacci 100 --signature 1,1,1 --initial 0,0,1",
            "/value",
            tribonacci.term(&100.into(), none)?,
        )?,
        ask(
            "fibonacci 1e18 --signature 1,1,1 --initial 0,0,1 --mod 10^9+7",
            "/value",
            tribonacci.modulo(prime.into()).term(&ten_to(18), none)?,
        )?,
        ask(
            "fibonacci guess 1,1,5,11,36,95,281,781,2245,6336,18061",
            "/signature /spare_terms",
            Guessed::from_terms(&tilings, None, none)?,
        )?,
        ask(
            "fibonacci guess 1,0,0,0,1,0,0,1,1,0,1,0 --mod 2",
            "/signature",
            Guessed::from_terms(&bits, Some(2), none)?,
        )?,
    ])
}

fn eight(command: &str, subject: &Subject, from: &BigInt) -> Result<Question> {
    let (_, terms) = subject.list(from, &Length::Count(8), &Unobserved)?;
    ask(command, "/terms", json!({ "terms": Vec::from_iter(terms) }))
}
