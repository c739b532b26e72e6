//! Darts that someone else threw.

use std::f64::consts::PI;

use heptad_common::Note;
use heptad_common::text::{counted, significant};
use serde::Serialize;

use crate::error::Error;
use crate::reading::{Reading, standard_error};
use crate::tally::MAX_DARTS;

/// What real throws say about π, and what π says about the throws.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Judgement {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// The estimate, with Wilson's interval.
    #[serde(flatten)]
    pub reading: Reading,
    /// The estimate less π.
    pub error: f64,
    /// Whether π lies in the interval.
    pub covers_pi: bool,
    /// The mean hits of so many darts, if they land evenly on the square.
    pub expected_hits: f64,
    /// The error in standard deviations of such darts. π is in the interval up to ±1.96.
    pub z_score: f64,
}

heptad_common::report!(Judgement);

/// Judges `hits` in the circle out of `darts` that landed anywhere on its square.
///
/// ```
/// let class = heptad_pi::judge(7, 10)?;
/// assert_eq!(class.reading.to_string(), "π ≈ 2.80, likely between 1.59 and 3.57");
/// # Ok::<(), heptad_pi::Error>(())
/// ```
///
/// # Errors
/// If there are no darts, more than [`MAX_DARTS`], or more hits than darts.
pub fn judge(hits: u64, darts: u64) -> Result<Judgement, Error> {
    let reading = match darts {
        0 => return Err(Error::NoDarts),
        _ if hits > darts => return Err(Error::MoreHitsThanDarts { hits, darts }),
        1..=MAX_DARTS => Reading::of_random(hits, darts),
        _ => return Err(Error::TooManyDarts(darts.into())),
    };
    let error = reading.estimate - PI;
    let (expected_hits, z_score) = (darts as f64 * PI / 4.0, error / standard_error(darts));
    let verdict = match z_score {
        _ if reading.covers_pi() => "These throws agree with that.",
        ..-3.0 => {
            "These throws have too few for chance to explain easily. Darts that miss the square \
             must not be counted, and the circle must touch its sides."
        }
        3.0.. => {
            "These throws have too many for chance to explain easily. Darts that are aimed at the \
             middle do not land evenly."
        }
        _ => "These throws stray from that, as even ones do about 1 time in 20.",
    };
    Ok(Judgement {
        summary: format!(
            "{reading} (at 95%, from {} in {}).\nDarts that land evenly on the square give {} \
             hits on average. {verdict}",
            counted(hits, "hit"),
            counted(darts, "dart"),
            significant(expected_hits, 3)
        ),
        notes: Vec::new(),
        reading,
        error,
        covers_pi: reading.covers_pi(),
        expected_hits,
        z_score,
    })
}
