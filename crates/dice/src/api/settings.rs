//! How expressions are worked out.

use heptad_common::text::grouped;

use crate::ast::Cutoffs;
use crate::error::{Cause, Error, Result};

/// How expressions are worked out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The most extra throws that one die may explode into. By default a counted die goes as deep
    /// as it takes for a cut to have a chance under 1e-12, and a rolled die is never cut.
    pub explode_depth: Option<u32>,
    /// The budget for exact odds, in steps of about two seconds. The default is 1.
    pub effort: u32,
    /// The highest value of an endless result that is listed. By default the list stops when under
    /// one in a million is left.
    pub up_to: Option<i64>,
}

impl Settings {
    /// The highest [`Self::explode_depth`] that is accepted.
    pub const MAX_EXPLODE_DEPTH: u32 = 1000;
    /// The highest [`Self::effort`] that counts.
    pub const MAX_EFFORT: u32 = crate::dist::budget::MAX_EFFORT;

    /// The same, with this [`Self::explode_depth`].
    #[must_use]
    pub fn with_explode_depth(self, explode_depth: impl Into<Option<u32>>) -> Self {
        Self {
            explode_depth: explode_depth.into(),
            ..self
        }
    }

    /// The same, with this [`Self::effort`].
    #[must_use]
    pub fn with_effort(self, effort: u32) -> Self {
        Self { effort, ..self }
    }

    /// The same, with this [`Self::up_to`].
    #[must_use]
    pub fn with_up_to(self, up_to: impl Into<Option<i64>>) -> Self {
        Self {
            up_to: up_to.into(),
            ..self
        }
    }

    pub(crate) fn effort_factor(&self) -> f64 {
        self.effort.clamp(1, Self::MAX_EFFORT).into()
    }

    pub(crate) fn cutoffs(&self) -> Result<Cutoffs> {
        let Some(depth) = self
            .explode_depth
            .filter(|&depth| depth > Self::MAX_EXPLODE_DEPTH)
        else {
            return Ok(Cutoffs {
                explode_depth: self.explode_depth,
                up_to: self.up_to,
                ..Cutoffs::USUAL
            });
        };
        let (depth, limit) = (grouped(depth), grouped(Self::MAX_EXPLODE_DEPTH));
        Err(Error::new(
            Cause::TooLarge,
            format!("an explosion depth of {depth} is above the limit of {limit}"),
        ))
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            explode_depth: Cutoffs::USUAL.explode_depth,
            up_to: Cutoffs::USUAL.up_to,
            effort: 1,
        }
    }
}
