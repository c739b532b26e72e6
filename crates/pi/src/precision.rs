//! Throwing until the interval is narrow enough.

use heptad_common::Observer;

use crate::{Error, Estimate, MOST_DARTS, Method, throw};

/// Fewer darts give intervals too rough to stop on.
const FEWEST_DARTS: f64 = 256.0;

/// Throws until the half-width of the 95% interval is at most `precision`.
///
/// The count is planned so that the first run nearly always suffices. Stopping at the first narrow
/// interval instead would favour runs whose interval is narrow by luck.
pub fn throw_until(
    precision: f64,
    method: Method,
    seed: u64,
    observer: &dyn Observer,
) -> Result<Estimate, Error> {
    if precision.is_nan() || precision <= 0.0 {
        return Err(Error::BadPrecision(precision));
    }
    let mut darts = method.darts_for(precision).max(FEWEST_DARTS);
    while darts <= MOST_DARTS as f64 {
        let estimate = throw(darts.ceil() as u64, method, seed, observer)?;
        if estimate.partial || estimate.half_width() <= precision {
            return Ok(estimate);
        }
        darts *= 1.1 * method.darts_for(precision) / method.darts_for(estimate.half_width());
    }
    Err(Error::TooPrecise(precision, method))
}
