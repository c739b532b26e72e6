//! Additions, step by step.

use std::io::Write;

use anyhow::Result;
use heptad_common::cli::{Session, Table, Tone};
use heptad_common::text::listed;
use heptad_lychrel::{Number, Rules, classic};

/// An addition of longer numbers does not fit one line, so only its sum is shown.
const MAX_WRITTEN_OUT: usize = 22;

pub(super) fn trace(start: &Number, rules: Rules, session: &mut Session) -> Result<()> {
    let outcome = rules.outcome(start);
    let width = outcome
        .iterations
        .unwrap_or(outcome.max_iterations)
        .to_string()
        .len();
    let mut rows = session.rows("steps", &["iteration", "sum"])?;
    let (mut last, mut last_text) = (start.clone(), outcome.start.clone());
    for (iteration, sum) in (1..).zip(rules.trace(start)) {
        let text = rules.spell(&sum);
        rows.push_numbered(iteration, &text, |out| {
            let step = out.paint(Tone::Faint, format_args!("{iteration:>width$}"));
            if last_text.len() <= MAX_WRITTEN_OUT {
                let reverse = rules.spell_reverse(&last);
                writeln!(out, "{step}  {last_text} + {reverse} = {text}")
            } else {
                writeln!(out, "{step}  + reverse = {text}")
            }
        })?;
        (last, last_text) = (sum, text);
    }
    rows.end(&outcome, |out| {
        if outcome.iterations != Some(0) {
            writeln!(out)?;
        }
        out.lead(&outcome)?;
        (outcome.explanation.iter()).try_for_each(|proof| out.paragraph(proof))
    })
}

pub(super) fn classic(session: &mut Session) -> Result<()> {
    let report = classic::solve(&classic::Problem::default(), &session.progress("Counting"))?;
    let columns = ["below", "max_iterations", "candidates"];
    session.report_rows(&report, &columns, [&report], |out| {
        out.lead(&report)?;
        writeln!(out)?;
        let examples = report.examples.iter().map(|example| {
            let path: Vec<String> = [&example.start]
                .into_iter()
                .chain(&example.steps)
                .map(Number::to_string)
                .collect();
            ("Example", path.join(" → "))
        });
        out.table(&Table::facts(examples.chain([
            (
                "Seeds, whose paths the others join",
                listed(&report.seeds, "and"),
            ),
            (
                "Candidates that are palindromes",
                listed(&report.palindromic_candidates, "and"),
            ),
        ])))
    })
}
