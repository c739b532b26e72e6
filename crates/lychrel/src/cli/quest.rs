//! The `quest` command.

use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use heptad_common::cli::{Destination, Session};
use heptad_common::number;
use heptad_common::text::{grouped, quoted, quoted_path};
use heptad_lychrel::{Error, Goal, Number, Observer, Quest, Rules};

use super::flags::{BaseFlags, read_start};
use super::lock::Lock;

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// The start, in plain digits of the base
    #[arg(value_name = "N")]
    start: String,
    /// Stop after K additions, counted from the start
    #[arg(long, value_name = "K", value_parser = number::positive)]
    iterations: Option<u64>,
    /// Stop at the first sum with D digits
    #[arg(long, value_name = "D", value_parser = number::positive)]
    digits: Option<u64>,
    /// Save to this ISF file, and resume from it; base 10 only
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Save every S seconds [default: 60]
    #[arg(long, value_name = "S", requires = "checkpoint", value_parser = number::natural)]
    checkpoint_every: Option<u64>,
    /// Write the last sum to this file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    base: BaseFlags,
}

pub(super) fn execute(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let rules = arguments.base.rules(Rules::USUAL_ITERATIONS)?;
    let start = read_start(&arguments.start, rules)?;
    let goal = match (arguments.iterations, arguments.digits) {
        (Some(iterations), None) => Goal::Iterations(iterations),
        (None, Some(digits)) => Goal::Digits(digits),
        (None, None) => bail!("say how far to go: --digits 1e6, or --iterations 10000"),
        (Some(_), Some(_)) => bail!("--iterations and --digits do not combine; give one of them"),
    };
    let claim =
        |path: &Option<PathBuf>| path.as_deref().map(|path| session.output(path)).transpose();
    let checkpoint = claim(&arguments.checkpoint)?;
    let output = claim(&arguments.output).context("--output needs a file that it may overwrite")?;
    let files = checkpoint.iter().chain(&output);
    let _locks = files
        .map(|file| Lock::take(file, session))
        .collect::<Result<Vec<_>>>()?;
    output.iter().try_for_each(spare_checkpoint)?;

    let needs_no_step = rules.ends_at_once(&start);
    let mut quest = match &checkpoint {
        Some(file) if !needs_no_step => resume(file.path(), start, session)?,
        _ => Quest::new(start),
    };
    let interval = Duration::from_secs(arguments.checkpoint_every.unwrap_or(60));
    let is_finished =
        needs_no_step || run(&mut quest, goal, checkpoint.as_ref(), interval, session)?;
    if let Some(output) = output.filter(|_| is_finished) {
        output.save(|file| Ok(writeln!(file, "{}", rules.written(quest.number()))?))?;
    }

    let standing = quest.standing(rules, !is_finished);
    session.report(&standing, |out| out.lead(&standing))?;
    if let Some(file) = checkpoint.filter(|_| !is_finished) {
        session.note(format_args!(
            "saved to {}; the same command goes on from there",
            quoted_path(file.path())
        ));
    }
    Ok(())
}

/// Refuses an output that would replace the checkpoint of any quest.
fn spare_checkpoint(output: &Destination) -> Result<()> {
    if let Some(Ok(file)) = output.file().map(File::open) {
        ensure!(
            !Quest::is_checkpoint(BufReader::new(file))?,
            "{} is a quest's checkpoint, which --output would overwrite; name another file, or \
             resume from it with --checkpoint",
            quoted_path(output.path())
        );
    }
    Ok(())
}

fn resume(path: &Path, start: Number, session: &Session) -> Result<Quest> {
    ensure!(start.base() == 10, Error::CheckpointBase);
    let name = quoted_path(path);
    let quest = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Quest::new(start)),
        opened => opened
            .map_err(Error::from)
            .and_then(|file| Quest::read_checkpoint(BufReader::new(file)))
            .with_context(|| format!("cannot resume from {name}, which is left untouched"))?,
    };
    ensure!(
        *quest.start() == start,
        "{name} is the checkpoint of the start {}, not {}; it is left untouched",
        quoted(&quest.start().to_string()),
        quoted(&start.to_string())
    );
    session.note(format_args!(
        "resuming from iteration {}",
        grouped(quest.iterations())
    ));
    if quest.was_read_without_checksum() {
        session.note(format_args!(
            "{name} has no checksum, so damage to its digits could go unseen"
        ));
    }
    Ok(quest)
}

/// Whether the quest got to its end before Ctrl-C.
fn run(
    quest: &mut Quest,
    goal: Goal,
    checkpoint: Option<&Destination>,
    interval: Duration,
    session: &Session,
) -> Result<bool> {
    let progress = session.progress("Adding").interruptible();
    // The first save comes at once, to find out whether saving works.
    let mut wait = Duration::ZERO;
    loop {
        let (began, before) = (Instant::now(), quest.iterations());
        let is_finished = quest.run(goal, &|done, total| {
            progress.proceed(done, total) && began.elapsed() < wait
        })?;
        if let Some(checkpoint) = checkpoint.filter(|_| quest.iterations() > before) {
            checkpoint
                .save(|file| Ok(quest.write_checkpoint(file)?))
                .context("the checkpoint is left as it was")?;
        }
        if is_finished || progress.was_interrupted() {
            return Ok(is_finished);
        }
        wait = interval;
    }
}
