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
//! use heptad_pi::{Method, Unobserved, throw};
//!
//! let random = throw(1 << 20, Method::Random, 7, &Unobserved)?;
//! let sobol = throw(1 << 20, Method::Sobol, 7, &Unobserved)?;
//! assert!((random.estimate - std::f64::consts::PI).abs() < 0.01);
//! assert!(sobol.half_width() < random.half_width() / 5.0);
//! # Ok::<(), heptad_pi::Error>(())
//! ```

pub mod classic;
mod compare;
mod error;
mod estimate;
mod method;
mod precision;
mod random;
mod replicates;
mod sobol;
mod stratified;

pub use compare::{Comparison, MethodError, compare};
pub use error::Error;
pub use estimate::{Estimate, MOST_DARTS, throw};
pub use heptad_common::{Observer, Unobserved};
pub use method::{Dart, Method};
pub use precision::throw_until;
