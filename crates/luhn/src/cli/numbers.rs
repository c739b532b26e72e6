//! Numbers that are typed one by one, or piped in.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use heptad_common::cli::{Column, Out, Session, Table, Tone};
use heptad_common::text::{counted, listed, printable, quoted};
use heptad_luhn::{Checker, Checking, Explanation, Kind, Outcome, Verdict, classic, scan};

use super::KindFlags;
use super::inputs::piped_lines;

pub(super) fn ask(flags: KindFlags, session: &mut Session) -> Result<()> {
    let length = flags.length.or((flags.kind() == Kind::Any).then_some(8));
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
    let mut columns = vec!["input", "verdict", "reason", "message", "brand"];
    if explain {
        columns.extend([
            "explanation_kept_sum",
            "explanation_doubled_sum",
            "explanation_total",
        ]);
    }
    if numbers.is_empty() || numbers == ["-"] {
        return check_piped(checker, explain, &columns, session);
    }
    let report = checker.check_all(numbers, explain)?;
    for outcome in &report.results {
        if outcome.check.verdict == Verdict::Malformed {
            refuse_a_file(&outcome.input)?;
        }
    }
    if !report.are_valid {
        session.answer_no();
    }
    session.report_rows(&report, &columns, &report.results, |out| {
        (report.results.iter()).try_for_each(|outcome| write_outcome(out, outcome))
    })
}

fn check_piped(
    checker: &Checker,
    explain: bool,
    columns: &[&str],
    session: &mut Session,
) -> Result<()> {
    let mut lines = piped_lines("check 43589795", session)?;
    let mut checking = Checking::new(checker, explain);
    let mut rows = session.rows("results", columns)?;
    let listed = lines.try_for_each(|line| {
        let outcome = checking.check(&line?.1)?;
        rows.push(&outcome, |out| write_outcome(out, &outcome))
    });
    let report = checking.report();
    let ended = rows.end(&report, |_| Ok(()));
    // A closed pipe ends the run without an error, and leaves the other lines unchecked.
    if !report.are_valid || listed.is_err() {
        session.answer_no();
    }
    listed.and(ended)
}

/// A file's name where a number belongs is a slip, and no malformed number.
fn refuse_a_file(input: &str) -> Result<()> {
    const ENDINGS: [&str; 7] = ["csv", "tsv", "txt", "xlsx", "xls", "xlsb", "ods"];
    let path = Path::new(input);
    let has_ending = path.extension().is_some_and(|ending| {
        ENDINGS
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known))
    });
    if has_ending || path.is_file() {
        let name = quoted(&scan::masked(input));
        bail!(
            "{name} is a file's name; `luhn file {name}` checks the numbers in it, and `luhn scan {name}` looks for cards in its text"
        );
    }
    Ok(())
}

pub(super) fn complete(
    checker: &Checker,
    payload: Option<&str>,
    session: &mut Session,
) -> Result<()> {
    let Some(payload) = payload.filter(|&payload| payload != "-") else {
        let mut lines = piped_lines("complete 4358979", session)?;
        let mut rows = session.rows("results", &["check_digit", "number"])?;
        let mut count = 0;
        let listed = lines.try_for_each(|line| {
            let (line, payload) = line?;
            let completed = checker.complete_line(line, &payload)?;
            count += 1;
            rows.push(&completed, |out| {
                writeln!(out, "{}", printable(&completed.number))
            })
        });
        return listed.and(rows.end(&checker.completions(count), |_| Ok(())));
    };
    let report = checker.complete(payload)?;
    session.report(&report, |out| writeln!(out, "{}", report.summary))
}

fn write_outcome(out: &mut Out, outcome: &Outcome) -> io::Result<()> {
    let verdict = outcome.check.verdict;
    let tone = match verdict {
        Verdict::Valid => Tone::Good,
        Verdict::Invalid | Verdict::Malformed => Tone::Bad,
    };
    out.paragraph(out.paint(tone, &outcome.summary))?;
    match &outcome.explanation {
        Some(Some(explanation)) => write_explanation(out, &explanation.sums, verdict),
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
    let steps = sums.steps().into_iter().rev();
    let mut digit_sums = steps.filter_map(|step| step.doubled.and(Some(step.adds)));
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
    if !sums.doubled.is_empty() {
        table.row([
            "  The rest, doubled",
            &joined(&mut sums.doubled.iter().copied(), ", "),
        ]);
        table.row([
            "  Their digit sums",
            &format!("{} = {}", joined(&mut digit_sums, " + "), sums.doubled_sum),
        ]);
    }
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
    session.report_rows(&report, &columns, [&report], |out| {
        writeln!(out, "{}", report.summary)?;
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
