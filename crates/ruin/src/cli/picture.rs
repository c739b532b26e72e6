//! A picture whose data takes work of its own: drawn by `--plot`, and given as JSON by `--chart`.

use anyhow::{Context, Result};
use clap::Args;
use heptad_common::cli::plot::Chart;
use heptad_common::cli::{PlotFlag, Session};
use heptad_common::{Note, Report};
use heptad_ruin::{Curve, Error, Game, Paths, words};
use serde::Serialize;

#[derive(Debug, Args)]
pub(super) struct PictureFlags {
    #[command(flatten)]
    pub(super) plot: PlotFlag,
    /// Add the picture's data to the JSON
    #[arg(long)]
    chart: bool,
}

pub(super) struct Picture<'a, T> {
    flags: &'a PictureFlags,
    /// An error here is kept for `--plot`, so that the answer is printed all the same.
    data: Option<Result<T, Error>>,
}

/// A report, with what `--chart` adds to it.
#[derive(Serialize)]
pub(super) struct Charted<'a, T> {
    #[serde(flatten)]
    report: &'a T,
    #[serde(skip_serializing_if = "Option::is_none")]
    curve: Option<Option<&'a Curve>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    caption: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<Option<&'a Paths>>,
}

impl<T: Report> Report for Charted<'_, T> {
    fn summary(&self) -> &str {
        self.report.summary()
    }

    fn notes(&self) -> &[Note] {
        self.report.notes()
    }
}

impl PictureFlags {
    /// Finds the data, if either flag asks for it.
    pub(super) fn prepare<T>(&self, find: impl FnOnce() -> Result<T, Error>) -> Picture<'_, T> {
        let data = (self.chart || self.plot.is_wanted()).then(find);
        Picture { flags: self, data }
    }
}

impl Picture<'_, Curve> {
    pub(super) fn added_to<'a, T>(&'a self, report: &'a T, game: &Game) -> Charted<'a, T> {
        Charted {
            report,
            curve: self.field(),
            caption: self.field().map(|_| words::meaning_of_ruin(game)),
            paths: None,
        }
    }
}

impl Picture<'_, Paths> {
    pub(super) fn added_to<'a, T>(&'a self, report: &'a T) -> Charted<'a, T> {
        Charted {
            report,
            curve: None,
            caption: None,
            paths: self.field(),
        }
    }
}

impl<T> Picture<'_, T> {
    /// The field of the JSON: absent without `--chart`, and null if there is no data.
    fn field(&self) -> Option<Option<&T>> {
        let data = self.data.as_ref().filter(|_| self.flags.chart);
        data.map(|data| data.as_ref().ok())
    }

    pub(super) fn save(self, session: &Session, draw: impl FnOnce(&T) -> Chart) -> Result<()> {
        let Some(data) = self.data else {
            return Ok(());
        };
        self.flags.plot.save(session, || {
            let data = data.context("cannot draw the plot")?;
            Ok(vec![draw(&data)])
        })
    }
}
