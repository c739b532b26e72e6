//! Where rolls that have no end are cut off.

/// Where rolls that have no end are cut off.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cutoffs {
    /// The most extra throws that one die may explode into. With `None`, a counted die goes as
    /// deep as `cut` needs, and a rolled die is never cut.
    pub(crate) explode_depth: Option<u32>,
    /// An exploding die or an endless call is counted until less than this chance is left.
    pub(crate) cut: f64,
    /// The highest value of an endless result that is listed.
    pub(crate) up_to: Option<i64>,
    /// Whether an endless result is wanted as plain numbers, cut at `cut`, and not as a list.
    pub(crate) follows_endless: bool,
}

impl Cutoffs {
    /// The usual `cut`.
    pub(crate) const CUT: f64 = 1e-12;

    pub(crate) const USUAL: Self = Self {
        explode_depth: None,
        cut: Self::CUT,
        up_to: None,
        follows_endless: false,
    };
}
