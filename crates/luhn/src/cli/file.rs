//! The `file` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::BoolishValueParser;
use heptad_common::cli::{Draft, Out, Session, Tone};
use heptad_common::number;
use heptad_common::text::{counted, input_name, printable, quoted_path};
use heptad_luhn::file::{Audit, Failure, Options, Record, Report, Split, Tally, Wanted};
use heptad_luhn::{Diagnostic, Error, Hint, scan};

use super::{KindFlags, inputs};

/// The sheet is left out where there is only one table.
const COLUMNS: [&str; 8] = [
    "line", "number", "verdict", "reason", "message", "path", "column", "sheet",
];
const COUNTS: [&str; 4] = ["total", "valid", "invalid", "malformed"];
const WORKBOOKS: [&str; 9] = [
    "xlsx", "xlsm", "xlsb", "xls", "xltx", "xltm", "ods", "fods", "numbers",
];

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// A file, or - for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only these columns, by heading or by number from 1, as in 2,3 [default: all that hold such
    /// numbers]
    #[arg(long, value_name = "NAME_OR_NUMBER")]
    column: Vec<String>,
    /// Only these sheets of a workbook [default: all that hold such numbers]
    #[arg(long, value_name = "NAME_OR_NUMBER")]
    sheet: Vec<String>,
    /// The line of the header, or 0 for none; all below it is checked [default: found]
    #[arg(long, value_name = "N", value_parser = number::within(0..=1_000_000_u64))]
    header_line: Option<u64>,
    /// Whether a quoted cell may go on over line breaks [default: yes, unless it seems to hold rows]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    multiline_cells: Option<bool>,
    /// The text's encoding, such as windows-1251 [default: UTF-8 or UTF-16; other bytes are kept]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    /// Save the rows that pass as CSV, unmasked
    #[arg(long, value_name = "OUT")]
    valid_rows: Option<PathBuf>,
    /// Save the rows that fail as CSV, unmasked, each with its line and reason
    #[arg(long, value_name = "OUT")]
    failed_rows: Option<PathBuf>,
    /// Also fail a number that has appeared before
    #[arg(long)]
    duplicates: bool,
    /// Only count; do not list the failures
    #[arg(long)]
    summary: bool,
    /// Show every digit of the failures
    #[arg(long, alias = "no-mask", alias = "unmask")]
    unmasked: bool,
    #[command(flatten)]
    kind: KindFlags,
}

impl Arguments {
    /// Opens an export, and begins to save its rows.
    fn open<'a>(&self, path: &Path, split: Option<&mut Split<Draft>>) -> Result<Audit<'a>, Error> {
        let options = Options {
            columns: self.column.clone(),
            sheets: self.sheet.clone(),
            encoding: self.encoding.clone(),
            header_line: self.header_line,
            multiline_cells: self.multiline_cells,
            keeps_kind: self.kind.kind.is_some(),
            unmasked: self.unmasked,
        };
        let audit = match path == "-" {
            true => Audit::from_reader(io::stdin(), self.kind.checker(), &options)?,
            false => Audit::open(path, self.kind.checker(), &options)?,
        };
        split.map_or(Ok(()), |split| split.begin(&audit))?;
        Ok(audit)
    }

    fn split(&self, files: usize, session: &Session) -> Result<Option<Split<Draft>>> {
        let begin = |flag, path: &Option<PathBuf>| {
            (path.as_deref().map(|path| draft(flag, path, session))).transpose()
        };
        let valid = begin("--valid-rows", &self.valid_rows)?;
        let failed = begin("--failed-rows", &self.failed_rows)?;
        Ok((valid.is_some() || failed.is_some()).then(|| Split::new(valid, failed, files)))
    }
}

pub(super) fn execute(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let paths = inputs::claim(&arguments.paths, "file", session)?;
    let mut split = arguments.split(paths.len(), session)?;
    // A lone file is refused before anything is written.
    let mut lone = match &paths[..] {
        [path] => (arguments.open(path, split.as_mut()).map(Some))
            .with_context(|| format!("cannot check {}", input_name(path)))?,
        _ => None,
    };
    let mut progress = session.progress("Checking");
    if split.is_some() {
        // Ctrl-C must not leave half a file of whole numbers behind.
        progress = progress.interruptible();
    }
    let is_one_table = lone
        .as_ref()
        .is_some_and(|audit| !audit.has_several_sheets());
    let columns = &COLUMNS[..COLUMNS.len() - usize::from(is_one_table)];
    let (mut rows, wanted) = match arguments.summary {
        true => (None, Wanted::None),
        false => (Some(session.rows("failures", columns)?), Wanted::Failed),
    };
    let wanted = split.as_ref().map_or(wanted, Split::wanted);

    let (mut tally, mut listed) = (Tally::new(paths.len(), arguments.duplicates), Ok(()));
    for path in &paths {
        let audit = lone
            .take()
            .map_or_else(|| arguments.open(path, split.as_mut()), Ok);
        let mut hear = |record: Record<'_>| {
            if let Some(rows) = rows.as_mut().filter(|_| listed.is_ok()) {
                let push = |failure| rows.push(failure, |out| write_failure(out, failure));
                listed = record.failures().iter().try_for_each(push);
            }
            // The rows are saved even if the failures can no longer be listed.
            match (&mut split, &listed) {
                (Some(split), _) => split.write(record),
                (None, Ok(())) => Ok(()),
                (None, Err(error)) => Err(io::Error::other(error.to_string())),
            }
        };
        if let Err(error) =
            audit.and_then(|audit| audit.run(&mut tally, wanted, &progress, &mut hear))
        {
            tally.give_up(path, &error);
        }
        if listed.is_err() && split.is_none() {
            session.answer_no();
            return listed;
        }
        if progress.was_interrupted() {
            break;
        }
    }

    let mut report = tally.report();
    let is_saved = report.is_complete && !progress.was_interrupted();
    (report.notes).extend(split.as_ref().and_then(Split::note).filter(|_| is_saved));
    let ended = match rows {
        Some(rows) => rows.end(&report, |out| {
            write!(
                out,
                "{}",
                if report.valid < report.total {
                    "\n"
                } else {
                    ""
                }
            )?;
            write_summary(out, &report)
        }),
        None => session.report_rows(&report, &COUNTS, [&report], |out| {
            write_summary(out, &report)
        }),
    };
    if !report.is_all_clear() {
        session.answer_no();
    }
    match split {
        Some(split) if is_saved => {
            // Behind a closed pipe an error is silent, and must not read as success.
            save(split, arguments, session).inspect_err(|_| session.answer_no())?;
        }
        Some(_) => session.note("no rows are saved, since not all were checked"),
        None => {}
    }
    listed.and(ended).and(Ok(report.ensure_complete()?))
}

fn draft(flag: &str, path: &Path, session: &Session) -> Result<Draft> {
    let taken = "standard output has the report, so give the rows a file's name";
    ensure!(path != "-", Diagnostic::new(taken).flag(flag));
    let ending = path.extension().unwrap_or_default();
    if WORKBOOKS
        .iter()
        .any(|known| ending.eq_ignore_ascii_case(known))
    {
        let message = format!(
            "the rows are saved as CSV, but {} is a workbook's name",
            quoted_path(path)
        );
        let csv = scan::masked(&path.with_extension("csv").to_string_lossy());
        let hint = Hint::args("name it so", [flag, &csv]);
        return Err(Diagnostic::new(message).flag(flag).hint(hint).into());
    }
    session.output(path)?.private().begin()
}

fn save(split: Split<Draft>, arguments: &Arguments, session: &Session) -> Result<()> {
    let mut outputs = [
        (split.valid, &arguments.valid_rows, "valid row"),
        (split.failed, &arguments.failed_rows, "failed row"),
    ];
    // A full disk shows before either file is replaced.
    for output in outputs.iter_mut().flat_map(|(output, ..)| output) {
        output.writer.flush()?;
    }
    for (output, path, noun) in outputs {
        if let (Some(output), Some(path)) = (output, path) {
            output.writer.commit()?;
            let (rows, path) = (counted(output.rows, noun), scan::masked(&quoted_path(path)));
            session.note(format_args!("saved {rows} in {path}"));
        }
    }
    Ok(())
}

fn write_summary(out: &mut Out, report: &Report) -> io::Result<()> {
    let tone = if report.is_all_clear() {
        Tone::Good
    } else {
        Tone::Strong
    };
    writeln!(out, "{}", out.paint(tone, &report.summary))
}

fn write_failure(out: &mut Out, failure: &Failure) -> io::Result<()> {
    let number = match &*failure.number {
        "" => "the cell".to_owned(),
        number => printable(number),
    };
    let verdict = out.paint(Tone::Bad, failure.verdict);
    writeln!(
        out,
        "{}: {number} is {verdict}. {}",
        failure.place, failure.message
    )
}
