//! The `file` command.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use heptad_common::cli::{Out, Session, Tone};
use heptad_common::text::{counted, grouped, listed, printable, quoted, quoted_path};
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
        judge(summary.total, summary.valid < summary.total, session);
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
    let total = outcome.with_context(context).and_then(|summary| {
        rows.finish(&summary, |out| {
            write!(out, "{}", if has_failures { "\n" } else { "" })?;
            write_summary(out, &summary)
        })?;
        Ok(summary.total)
    });
    // A closed pipe must not turn failures into success.
    judge(*total.as_ref().unwrap_or(&1), has_failures, session);
    total.map(drop)
}

fn judge(total: u64, has_failures: bool, session: &mut Session) {
    if has_failures {
        session.answer_no();
    } else if total == 0 {
        session.warn("there were no rows to check");
    }
}

fn tell_layout(layout: &Layout, session: &Session) {
    if let [read, others @ ..] = &layout.sheets[..]
        && !others.is_empty()
    {
        let others = listed(others.iter().map(|sheet| quoted(sheet)), "or");
        session.warn(format_args!(
            "only the sheet {} is checked; --sheet picks {others}",
            quoted(read)
        ));
    }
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
