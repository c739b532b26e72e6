//! The flags that say how odds are worked out.

use clap::Args;
use heptad_common::cli::{Format, Session};
use heptad_common::number;
use heptad_dice::report::Request;
use heptad_dice::{Precision, Settings};

/// The choice between exact counts and floats.
#[derive(Debug, Clone, Copy, Args)]
pub(super) struct PrecisionFlags {
    /// Show fractions, and never turn to floats
    #[arg(long)]
    pub(super) exact: bool,
    /// Count in floats, to 10 digits, which reach far larger rolls
    #[arg(long, conflicts_with = "exact")]
    approximate: bool,
}

impl PrecisionFlags {
    /// A program of AnyDice turns to floats in every format, as AnyDice itself counts in them.
    pub(super) fn for_anydice(self, mut request: Request) -> Request {
        if !self.exact && !self.approximate {
            request.precision = Precision::Automatic;
        }
        request
    }

    /// Scripts rely on exact JSON and CSV, so those turn to floats only for odds that are cut anyway.
    fn precision(self, session: &Session) -> Precision {
        match session.format() {
            _ if self.approximate => Precision::Approximate,
            Format::Text if !self.exact => Precision::Automatic,
            _ if !self.exact => Precision::Faithful,
            _ => Precision::Exact,
        }
    }
}

/// The flags that every command has.
#[derive(Debug, Clone, Copy, Args)]
pub(super) struct CountFlags {
    /// Let a die explode at most D times [default: as often as it can matter]
    #[arg(long, value_name = "D")]
    #[arg(value_parser = number::within(0..=Settings::MAX_EXPLODE_DEPTH))]
    explode_depth: Option<u32>,
    /// Allow N times the usual work on odds or best play (about 2 s)
    #[arg(long, value_name = "N", default_value_t = Settings::default().effort)]
    #[arg(value_parser = number::within(1..=Settings::MAX_EFFORT))]
    effort: u32,
}

impl CountFlags {
    pub(super) fn settings(self) -> Settings {
        Settings::default()
            .with_explode_depth(self.explode_depth)
            .with_effort(self.effort)
    }

    /// For a command that rolls, and counts only to run a program of AnyDice.
    pub(super) fn for_rolling(self) -> Request {
        let mut request = Request::default();
        request.settings = self.settings();
        request
    }

    pub(super) fn request(self, precision: PrecisionFlags, session: &Session) -> Request {
        let mut request = self.for_rolling();
        request.precision = precision.precision(session);
        request.fractions = precision.exact;
        request
    }

    /// Those of the flags that `simulate` takes too, each after a space.
    pub(super) fn for_simulating(self) -> String {
        let depth = self.explode_depth;
        depth.map_or_else(String::new, |depth| format!(" --explode-depth {depth}"))
    }
}
