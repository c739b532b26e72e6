//! The `scan` command.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use heptad_common::cli::{Format, Out, Session, Tone};
use heptad_common::text::{counted, input_name, printable};
use heptad_luhn::scan::{Finding, Survey};
use heptad_luhn::{Diagnostic, Unobserved};

use super::inputs;

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// A file, a folder, or - for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Copy the text to standard output, with each card number masked
    #[arg(long)]
    redact: bool,
}

pub(super) fn execute(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let paths = inputs::claim(&arguments.paths, "scan", session)?;
    if arguments.redact {
        return redact(&paths, session);
    }
    let mut survey = Survey::new(&Unobserved);
    let mut rows = session.rows("findings", &["path", "line", "column", "number", "brand"])?;
    let mut list = |finding: Finding| {
        let pushed = rows.push(&finding, |out| write_finding(out, &finding));
        pushed.map_err(io::Error::other)
    };
    let listed = paths.iter().try_for_each(|path| match *path == *"-" {
        true => survey.text(path, io::stdin(), &mut list),
        false => survey.path(path, &paths, &mut list),
    });
    let report = survey.report();
    let is_clean = report.total == 0 && report.is_complete;
    let ended = rows.end(&report, |out| match report.total {
        0 if is_clean => writeln!(out, "{}", out.paint(Tone::Good, &report.summary)),
        0 if report.files == 0 => Ok(()),
        0 => writeln!(out, "{}", report.summary),
        _ => writeln!(out, "\n{}", report.summary),
    });
    if !is_clean {
        session.answer_no();
    }
    listed?;
    ended.and(Ok(report.ensure_complete()?))
}

fn write_finding(out: &mut Out, finding: &Finding) -> io::Result<()> {
    let (path, brand) = (printable(&finding.path), finding.brand);
    let number = out.paint(Tone::Bad, &finding.number);
    match (finding.line, finding.column) {
        (0, _) => writeln!(out, "{path}: {number} ({brand}) in the name"),
        (line, column) => writeln!(out, "{path}:{line}:{column}: {number} ({brand})"),
    }
}

fn redact(paths: &[PathBuf], session: &mut Session) -> Result<()> {
    let clash = "--redact copies the text itself, so it takes no --format";
    ensure!(
        session.format() == Format::Text,
        Diagnostic::new(clash).flag("--format")
    );
    let ([path], false) = (paths, paths[0].is_dir()) else {
        bail!("--redact copies one file, as in `luhn scan app.log --redact > clean.log`");
    };
    let cannot = || format!("cannot redact {}", input_name(path));
    let text: Box<dyn Read> = match *path == *"-" {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).with_context(cannot)?),
    };
    let mut survey = Survey::new(&Unobserved);
    let masked = survey.redact(path, text, session.out());
    let total = survey.report().total;
    // A closed pipe ends the run without an error, and leaves the rest unseen.
    if total > 0 || masked.is_err() {
        session.answer_no();
    }
    let masked = masked.with_context(cannot)?;
    let rest = match total > masked {
        true => "; the file's name holds one too, so give the copy another",
        false => "",
    };
    session.note(format_args!(
        "masked {}{rest}",
        counted(masked, "card number")
    ));
    Ok(())
}
