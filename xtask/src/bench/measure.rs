//! The time and peak memory of a whole process.

use std::collections::HashMap;
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use heptad_common::cli::Session;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use wait4::Wait4;
use xtask::cargo::{self, output_of};
use xtask::solvers::SOLVERS;

use super::{luhn, peers, results};

/// A command is run this often, or until it has taken `ENOUGH_SECONDS`, and the fastest run counts.
const MAX_RUNS: usize = 7;
const ENOUGH_SECONDS: f64 = 2.0;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Measurement {
    pub(super) seconds: f64,
    pub(super) megabytes: f64,
}

pub(super) struct Runner {
    programs: PathBuf,
    /// Holds the inputs and the outputs.
    folder: TempDir,
    /// For each command so far, its measurement and the file with its output.
    done: HashMap<String, (Measurement, PathBuf)>,
}

impl Runner {
    pub(super) fn new() -> Result<Self> {
        let programs = cargo::release_programs()?;
        Ok(Self {
            folder: TempDir::with_prefix_in("bench-", &programs)?,
            programs,
            done: HashMap::new(),
        })
    }

    /// Installs or builds what a command needs, and returns the words that start it.
    pub(super) fn prepare(&self, line: &str) -> Result<Vec<PathBuf>> {
        let program = line.split(' ').next().unwrap_or_default();
        match program {
            "xtask" => Ok(vec![env::current_exe()?]),
            _ if SOLVERS.iter().any(|solver| solver.program == program) => {
                Ok(vec![self.programs.join(program)])
            }
            _ => peers::install(program, &self.programs.with_file_name("peers")),
        }
    }

    pub(super) fn run(&mut self, line: &str) -> Result<(Measurement, PathBuf)> {
        if let Some(run) = self.done.get(line) {
            return Ok(run.clone());
        }
        let words = shlex::split(line).context("a quote is open")?;
        for word in &words {
            write_input(self.folder.path(), word)?;
        }
        let output = self.folder.path().join(self.done.len().to_string());
        let mut command = Command::new(env::current_exe()?);
        command
            .args(["measure", "--json", "--"])
            .arg(&output)
            .args(self.prepare(line)?);
        command.args(&words[1..]).current_dir(&self.folder);
        let mut runs: Vec<Measurement> = Vec::new();
        while runs.len() < MAX_RUNS
            && runs.iter().map(|run| run.seconds).sum::<f64>() < ENOUGH_SECONDS
        {
            // Truncating the last output would be timed too.
            let _ = fs::remove_file(&output);
            runs.push(serde_json::from_str(&output_of(&mut command)?)?);
        }
        let best = Measurement {
            seconds: runs
                .iter()
                .map(|run| run.seconds)
                .fold(f64::INFINITY, f64::min),
            megabytes: runs.iter().map(|run| run.megabytes).fold(0.0, f64::max),
        };
        self.done.insert(line.to_owned(), (best, output.clone()));
        Ok((best, output))
    }
}

/// If `name` is a size and a layout, like `3-plain.csv`, writes that input, once.
fn write_input(folder: &Path, name: &str) -> Result<()> {
    let path = folder.join(name);
    match name
        .split_once('-')
        .map(|(size, layout)| (size.parse(), layout))
    {
        _ if path.exists() => Ok(()),
        Some((Ok(rows), "results.csv")) => results::write(&path, rows),
        Some((Ok(millions), layout)) => luhn::write(&path, millions, layout),
        _ => Ok(()),
    }
}

/// Runs in a fresh process, because a child's peak memory starts at its parent's.
pub(super) fn measure(output: &Path, words: &[String], session: &mut Session) -> Result<()> {
    let (program, arguments) = words.split_first().context("there is nothing to measure")?;
    let mut command = Command::new(program);
    command.args(arguments).stdout(File::create(output)?);
    let started = Instant::now();
    let ended = command
        .spawn()
        .with_context(|| format!("cannot start {program}"))?
        .wait4()?;
    let measurement = Measurement {
        seconds: started.elapsed().as_secs_f64(),
        megabytes: ended.rusage.maxrss as f64 / 1e6,
    };
    // 1 only says that the answer is no.
    ensure!(
        matches!(ended.status.code(), Some(0 | 1)),
        "{program} failed ({})",
        ended.status
    );
    session.record(&measurement, |_| Ok(()))
}
