//! The `file` command.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use heptad_common::cli::{Out, Session, Tone};
use heptad_common::text::{counted, grouped, printable, quoted, quoted_path};
use heptad_luhn::file::{Audit, Failure, Layout, Options, Summary};

use super::KindFlags;

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// The file, or - for standard input
    path: PathBuf,
    /// The column's heading, or its number from 1 [default: the one in which most cells pass]
    #[arg(long, value_name = "NAME_OR_NUMBER")]
    column: Option<String>,
    /// The workbook's sheet [default: the first that has cells]
    #[arg(long, value_name = "NAME_OR_NUMBER")]
    sheet: Option<String>,
    /// Only count; do not list the failures
    #[arg(long)]
    summary: bool,
    /// Show every digit of the failures
    #[arg(long, alias = "no-mask", alias = "unmask")]
    unmasked: bool,
    #[command(flatten)]
    kind: KindFlags,
}

pub(super) fn execute(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let mut options = Options::default();
    options.column.clone_from(&arguments.column);
    options.sheet.clone_from(&arguments.sheet);
    options.unmasked = arguments.unmasked;
    let checker = arguments.kind.checker();
    let (name, audit) = if arguments.path.as_os_str() == "-" {
        (
            "standard input".to_owned(),
            Audit::from_reader(io::stdin().lock(), checker, &options),
        )
    } else {
        (
            quoted_path(&arguments.path),
            Audit::open(&arguments.path, checker, &options),
        )
    };
    let context = || format!("cannot check {name}");
    let audit = audit.with_context(context)?;
    tell_layout(audit.layout(), session);

    let progress = session.progress("Checking");
    if arguments.summary {
        let summary = audit.summary(&progress).with_context(context)?;
        judge(&summary, session);
        return session.record(&summary, |out| write_summary(out, &summary));
    }
    let mut rows = session.rows(
        "failures",
        &["line", "number", "verdict", "reason", "message"],
    )?;
    let mut has_failures = false;
    let outcome = audit.run(&progress, |failure| {
        has_failures = true;
        rows.push(&failure, |out| write_failure(out, &failure))
            .map_err(io::Error::other)
    });
    let summary = outcome.with_context(context).and_then(|summary| {
        rows.finish(&summary, |out| {
            write!(out, "{}", if has_failures { "\n" } else { "" })?;
            write_summary(out, &summary)
        })?;
        Ok(summary)
    });
    // A closed pipe must not turn failures into success.
    if has_failures {
        session.answer_no();
    }
    judge(&summary?, session);
    Ok(())
}

fn judge(summary: &Summary, session: &mut Session) {
    if summary.valid < summary.total {
        session.answer_no();
    }
    if summary.total == 0 {
        session.warn("there were no rows to check");
    }
    if let Some(line) = summary.suspect_quote {
        session.warn(format_args!(
            "a quote in the row on line {line} spans what look like further, unchecked rows"
        ));
    }
}

fn tell_layout(layout: &Layout, session: &Session) {
    layout
        .warnings
        .iter()
        .for_each(|warning| session.warn(warning));
    let heading = layout
        .heading
        .as_ref()
        .map(|heading| format!(" ({})", quoted(heading)));
    if layout.column > 1 || layout.first_line > 1 {
        session.note(format_args!(
            "checking column {}{} from line {}",
            layout.column,
            heading.unwrap_or_default(),
            layout.first_line
        ));
    }
}

fn write_failure(out: &mut Out, failure: &Failure) -> io::Result<()> {
    let number = if failure.number.is_empty() {
        "the cell".to_owned()
    } else {
        printable(&failure.number)
    };
    let line = format!(
        "Line {}: {number} is {}. {}",
        failure.line,
        out.paint(Tone::Bad, failure.verdict),
        failure.message
    );
    writeln!(out, "{line}")
}

fn write_summary(out: &mut Out, summary: &Summary) -> io::Result<()> {
    let Summary {
        total,
        valid,
        invalid,
        malformed,
        ..
    } = *summary;
    let counts = format!(
        "{}: {} valid, {} invalid, {} malformed.",
        counted(total, "row"),
        grouped(valid),
        grouped(invalid),
        grouped(malformed)
    );
    writeln!(
        out,
        "{}",
        out.paint(
            if valid == total {
                Tone::Good
            } else {
                Tone::Strong
            },
            counts
        )
    )
}
