//! Numbers that are typed one by one.

use std::io::{self, Write};

use anyhow::{Context, Result};
use heptad_common::cli::{Column, Format, Out, Session, Table, Tone};
use heptad_common::text::{counted, listed, printable, quoted};
use heptad_luhn::{Check, Checker, Explanation, Verdict, classic};
use serde::Serialize;

use super::{KindFlags, KindName};

#[derive(Serialize)]
struct Outcome<'a> {
    input: &'a str,
    #[serde(flatten)]
    check: Check,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<Option<Explanation>>,
}

#[derive(Serialize)]
struct Outcomes<'a> {
    results: Vec<Outcome<'a>>,
}

pub(super) fn ask(flags: KindFlags, session: &mut Session) -> Result<()> {
    let length = flags.length.or((flags.kind == KindName::Any).then_some(8));
    let checker = KindFlags {
        length,
        strict: true,
        ..flags
    }
    .checker();
    let wanted = length.map_or("a number".to_owned(), |length| counted(length, "digit"));
    let read = |line: &str| {
        let (check, found) = (checker.check(line), line.chars().count());
        match check.message {
            Some(message) if check.verdict == Verdict::Malformed => Err(message),
            _ if length.is_some_and(|length| length != found) => Err(format!(
                "That is {}; give {wanted}.",
                counted(found, "digit")
            )),
            _ => Ok(line.to_owned()),
        }
    };
    let number = session.ask_until(&format!("Enter {wanted}, without spaces: "), read)?;
    let number = number.context(
        "the input ended before a number was given; `luhn NUMBER` checks one without asking",
    )?;
    check(&checker, &[number], false, session)
}

pub(super) fn check(
    checker: &Checker,
    numbers: &[String],
    explain: bool,
    session: &mut Session,
) -> Result<()> {
    let mut results = Vec::new();
    for input in numbers {
        let explanation = explain.then(|| checker.explain(input)).transpose()?;
        results.push(Outcome {
            input,
            check: checker.check(input),
            explanation,
        });
    }
    if results
        .iter()
        .any(|outcome| outcome.check.verdict != Verdict::Valid)
    {
        session.answer_no();
    }
    let is_group = |text: &String| {
        (3..=6).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
    };
    if numbers.len() >= 3 && numbers.iter().all(is_group) && session.format() == Format::Text {
        session.note(format_args!(
            "each group was checked alone; for one number, quote it: {}",
            quoted(&numbers.join(" "))
        ));
    }
    let mut columns = vec!["input", "verdict", "reason", "message", "brand"];
    if explain {
        columns.extend([
            "explanation_kept_sum",
            "explanation_doubled_sum",
            "explanation_total",
        ]);
    }
    let report = Outcomes { results };
    session.sheet(&report, &columns, &report.results, |out| {
        report
            .results
            .iter()
            .try_for_each(|outcome| write_outcome(out, outcome))
    })
}

fn write_outcome(out: &mut Out, outcome: &Outcome<'_>) -> io::Result<()> {
    let Check {
        verdict,
        message,
        brand,
        ..
    } = &outcome.check;
    let tone = if *verdict == Verdict::Valid {
        Tone::Good
    } else {
        Tone::Bad
    };
    let shown = if *verdict == Verdict::Malformed {
        quoted(outcome.input)
    } else {
        printable(outcome.input.trim())
    };
    let brand = brand.map(|brand| format!(" ({brand})")).unwrap_or_default();
    let message = message
        .as_ref()
        .map(|message| format!(" {message}"))
        .unwrap_or_default();
    let sentence = format!("{shown} is {}{brand}.{message}", out.paint(tone, verdict));
    out.paragraph(sentence)?;
    match &outcome.explanation {
        Some(Some(explanation)) => write_explanation(out, explanation, *verdict),
        _ => Ok(()),
    }
}

fn write_explanation(out: &mut Out, sums: &Explanation, verdict: Verdict) -> io::Result<()> {
    let joined = |values: &mut dyn Iterator<Item = u64>, mark| {
        values
            .map(|value| value.to_string())
            .collect::<Vec<_>>()
            .join(mark)
    };
    let mut digit_sums = sums
        .doubled
        .iter()
        .map(|double| double / sums.modulus + double % sums.modulus);
    let multiple = if sums.total.is_multiple_of(sums.modulus) {
        "a"
    } else {
        "no"
    };
    let mut table = Table::new([Column::Left(""), Column::Prose("")]);
    table.row([
        "  Kept, from the right",
        &format!(
            "{} = {}",
            joined(&mut sums.kept.iter().copied(), " + "),
            sums.kept_sum
        ),
    ]);
    table.row([
        "  The rest, doubled",
        &joined(&mut sums.doubled.iter().copied(), ", "),
    ]);
    table.row([
        "  Their digit sums",
        &format!("{} = {}", joined(&mut digit_sums, " + "), sums.doubled_sum),
    ]);
    table.row([
        "  Total",
        &format!(
            "{} + {} = {}, {multiple} multiple of {}",
            sums.kept_sum, sums.doubled_sum, sums.total, sums.modulus
        ),
    ]);
    for swap in &sums.swaps {
        table.row([
            format!("  Swapping {} and {}", swap.position, swap.position + 1),
            format!("{} would be valid", swap.number),
        ]);
    }
    out.table(&table)?;
    if verdict == Verdict::Invalid && sums.swaps.is_empty() {
        writeln!(out, "  No swap of neighbours would make it valid.")?;
    }
    Ok(())
}

pub(super) fn classic(session: &mut Session) -> Result<()> {
    let report = classic::solve(&classic::Problem::default(), &session.progress("Trying"))?;
    let columns = [
        "number",
        "verdict",
        "explanation_total",
        "wrong_digits_tried",
        "wrong_digits_caught",
        "neighbour_swaps_tried",
        "neighbour_swaps_caught",
    ];
    session.sheet(&report, &columns, [&report], |out| {
        writeln!(out, "{} is {}.", report.number, report.verdict)?;
        write_explanation(out, &report.explanation, report.verdict)?;
        let mut table = Table::new([
            Column::Left("Slip"),
            Column::Right("Tried"),
            Column::Right("Caught"),
            Column::Left("Missed"),
        ]);
        for (name, slips) in [
            ("One wrong digit", &report.wrong_digits),
            ("Neighbours swapped", &report.neighbour_swaps),
        ] {
            let missed = if slips.missed.is_empty() {
                "none".to_owned()
            } else {
                listed(&slips.missed, "and")
            };
            table.row([
                name.to_owned(),
                slips.tried.to_string(),
                slips.caught.to_string(),
                missed,
            ]);
        }
        writeln!(out)?;
        out.table(&table)
    })
}
