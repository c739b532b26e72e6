//! A law in bars, for a picture.

use serde::Serialize;

use crate::Game;

/// The share of the law that is left out at each end.
pub(super) const TAIL: f64 = 0.001;
const BARS: f64 = 60.0;
/// A gain in `f64` cannot tell a smaller share of the start from nothing, or hold a larger multiple.
const LN_MULTIPLES: [f64; 2] = [-30.0, 600.0];

/// The chance of a gain above `low` and at most `high`. No bar holds both sessions that are ahead
/// and sessions that are not.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Bar {
    /// The left edge.
    pub low: f64,
    /// The right edge.
    pub high: f64,
    /// The chance of a gain between them.
    pub chance: f64,
    /// Whether those gains are above 0.
    pub ahead: bool,
}

/// The axis on which the bars have one width. A gain of 0 is at 0.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Axis {
    Gain,
    /// The logarithm of the wealth over this start.
    LogWealth(f64),
}

impl Axis {
    pub(crate) fn of(game: &Game) -> Self {
        match game.fraction() {
            Some(_) if game.wealth() > 0 => Self::LogWealth(game.wealth() as f64),
            _ => Self::Gain,
        }
    }

    pub(super) fn place(self, gain: f64) -> f64 {
        match self {
            Self::Gain => gain,
            Self::LogWealth(start) => {
                libm::log1p((gain / start).max(-1.0)).clamp(LN_MULTIPLES[0], LN_MULTIPLES[1])
            }
        }
    }

    fn gain(self, place: f64) -> f64 {
        match self {
            Self::Gain => place,
            Self::LogWealth(start) => libm::expm1(place) * start,
        }
    }

    /// Bars that cover `[low, high]`, from the chance of being `at_most` each place. One edge is at
    /// `origin`, which parts the sessions that are ahead from the rest.
    pub(super) fn bars(
        self,
        [low, high]: [f64; 2],
        origin: f64,
        width: f64,
        at_most: &dyn Fn(f64) -> f64,
    ) -> Vec<Bar> {
        let [first, last] = [low, high].map(|end| ((end - origin) / width).ceil() as i64);
        let edge = |index: i64| origin + index as f64 * width;
        let mut before = at_most(edge(first - 1));
        let bar = |index| {
            let through = at_most(edge(index));
            Bar {
                low: self.gain(edge(index - 1)),
                high: self.gain(edge(index)),
                chance: (through - std::mem::replace(&mut before, through)).max(0.0),
                ahead: index > 0,
            }
        };
        let bars = (first..=last).map(bar);
        bars.filter(|bar| bar.chance > 0.0).collect()
    }
}

/// The width of the bars from `low` to `high`. If the places come in steps of `gap`, it is a whole
/// multiple or a whole part of that, so that the outline is smooth.
pub(super) fn bar_width([low, high]: [f64; 2], gap: Option<f64>) -> f64 {
    let even = ((high - low) / BARS).max(low.abs().max(high.abs()) * 1e-12);
    match gap {
        _ if even == 0.0 => 1.0,
        Some(gap) if gap > even => gap / (gap / even).floor(),
        Some(gap) => gap * (even / gap).round(),
        None => even,
    }
}
