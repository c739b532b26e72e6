//! Throwing until the interval is narrow enough.

use heptad_common::Observer;

use crate::error::Error;
use crate::estimate::{Estimate, throw};
use crate::method::Method;
use crate::tally::MAX_DARTS;

/// Fewer darts give intervals too rough to stop on.
const MIN_DARTS: f64 = 256.0;

/// Throws until the half-width of the 95% interval is at most `precision`.
///
/// The count is planned so that the first run nearly always suffices. Stopping at the first narrow
/// interval instead would favour runs whose interval is narrow by luck.
///
/// # Errors
/// If `precision` is not above 0, or would take more than [`MAX_DARTS`].
pub fn throw_until(
    precision: f64,
    method: Method,
    seed: u64,
    observer: &dyn Observer,
) -> Result<Estimate, Error> {
    if precision.is_nan() || precision <= 0.0 {
        return Err(Error::BadPrecision(precision));
    }
    let mut darts = method.darts_for(precision).max(MIN_DARTS);
    while darts <= MAX_DARTS as f64 {
        let estimate = throw(darts.ceil() as u64, method, seed, observer)?;
        if estimate.partial || estimate.half_width() <= precision {
            // Nobody asked for a count, so its rounding is no news.
            return Ok(Estimate {
                notes: Vec::new(),
                ..estimate
            });
        }
        darts *= 1.1 * method.darts_for(precision) / method.darts_for(estimate.half_width());
    }
    Err(Error::TooPrecise(precision, method))
}
