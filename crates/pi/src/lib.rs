//! Estimate π by throwing darts, with honest error bars.
//!
//! The circle of radius 1 covers π/4 of the square around it. So of darts thrown evenly at the
//! square, a share of about π/4 hit the circle: 785 hits from 1,000 darts estimate π as
//! 4 × 785/1000 = 3.14.
//!
//! Random darts clump, and a hundred times as many buy only one more digit. The other two
//! [`Method`]s spread the darts out, so that only those near the arc are left to chance.
//!
//! ```
//! use heptad_pi::Method;
//!
//! let random = Method::Random.throw(1 << 20, 7)?;
//! let sobol = Method::Sobol.throw(1 << 20, 7)?;
//! assert!((random.estimate - std::f64::consts::PI).abs() < 0.01);
//! assert!(sobol.half_width() < random.half_width() / 5.0);
//! # Ok::<(), heptad_pi::Error>(())
//! ```

pub mod classic;
mod compare;
mod error;
mod estimate;
mod history;
mod judge;
mod method;
mod precision;
mod random;
mod reading;
mod repeat;
mod replicates;
mod sobol;
mod stratified;
mod tally;

pub use compare::{Comparison, MethodError, compare};
pub use error::Error;
pub use estimate::{Estimate, throw};
pub use heptad_common::{ErrorKind, Note, Observer, Unobserved};
pub use history::{History, Landing};
pub use judge::{Judgement, judge};
pub use method::Method;
pub use precision::throw_until;
pub use reading::Reading;
pub use repeat::{Bin, Run, Spread, repeat};
pub use tally::{MAX_DARTS, MAX_REPEATS, USUAL_DARTS};

#[cfg(test)]
#[test]
fn the_page_knows_the_reports() {
    heptad_common::typescript::Module::default()
        .with::<Comparison>()
        .with::<Estimate>()
        .with::<History>()
        .with::<Judgement>()
        .with::<Spread>()
        .check(env!("CARGO_MANIFEST_DIR"));
}
