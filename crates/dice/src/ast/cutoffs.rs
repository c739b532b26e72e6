//! Where rolls that have no end are cut off.

/// Where rolls that have no end are cut off.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cutoffs {
    /// The most extra throws that one die may explode into.
    pub(crate) explode_depth: u32,
    /// The highest value of an endless result that is listed.
    pub(crate) up_to: Option<i64>,
}

impl Cutoffs {
    pub(crate) const USUAL: Self = Self {
        explode_depth: 9,
        up_to: None,
    };
}
