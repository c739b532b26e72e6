//! The curve of `odds` and `bankroll`, around the game that was asked about.

use heptad_common::cli::plot::Axis;
use heptad_ruin::{
    BigRational, Drawdown, Error, Exact, Game, Measure, Observer, Odds, Point, curve,
};
use serde::Serialize;

use super::endings::meaning_of_ruin;
use super::picture::Picture;

#[derive(Debug, Serialize)]
pub(super) struct Curve {
    of: &'static str,
    points: Vec<Point>,
    #[serde(skip)]
    pub(super) own: Point,
    #[serde(skip)]
    label: &'static str,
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
}

impl<'a, T> Charted<'a, T> {
    pub(super) fn new(report: &'a T, game: &Game, picture: &'a Picture<'_, Curve>) -> Self {
        let curve = picture.field();
        Self {
            report,
            curve,
            caption: curve.map(|_| meaning_of_ruin(game)),
        }
    }
}

impl Curve {
    /// From 0 to twice the game's own value, whose `odds` are known; or up to the goal.
    pub(super) fn of(
        game: &Game,
        measure: Measure,
        odds: &Odds,
        observer: &dyn Observer,
    ) -> Result<Self, Error> {
        let float = |value: &BigRational| Exact::from(value.clone()).to_f64();
        let (of, label, at, most) = match (measure, &game.drawdown) {
            (Measure::Drawdown, Some(Drawdown::Amount(fall))) => {
                ("drawdown", "Fall from the peak", float(fall), u64::MAX)
            }
            (Measure::Drawdown, Some(Drawdown::Share(share))) => (
                "drawdown",
                "Fall from the peak, in percent",
                100.0 * float(share),
                99,
            ),
            (Measure::Streak, _) => (
                "streak",
                "Losses in a row",
                game.streak.unwrap_or(1) as f64,
                u64::MAX,
            ),
            _ => (
                "start",
                "Start",
                game.start.unwrap_or(0) as f64,
                10_u64.pow(15),
            ),
        };
        let own = Point::new(at, odds);
        let widest = match game.goal.filter(|_| measure == Measure::Start) {
            Some(goal) => goal,
            None => ((2.0 * at) as u64).clamp(10, most),
        };
        // Larger values are more work, so they may be refused where the game's own was not.
        let mut points = match curve(game, measure, widest, observer) {
            Err(Error::TooLarge(_)) => curve(game, measure, at as u64, observer)?,
            points => points?,
        };
        points.retain(|point| point.at != at);
        points.insert(points.partition_point(|point| point.at < at), own);
        Ok(Self {
            of,
            points,
            own,
            label,
        })
    }

    pub(super) fn axis(&self) -> Axis {
        Axis::new(self.label).whole()
    }

    pub(super) fn line(&self, height: impl Fn(&Point) -> f64) -> Vec<(f64, f64)> {
        (self.points.iter())
            .map(|point| (point.at, height(point)))
            .collect()
    }
}
