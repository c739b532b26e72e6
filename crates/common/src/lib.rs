//! Seeding and output for the seven Heptad crates. It knows none of their problems.
//!
//! This crate is internal: only what the seven re-export, such as [`Exact`], [`Note`] and
//! [`Observer`], keeps its shape between releases.
//!
//! ```
//! use heptad_common::{Exact, number};
//!
//! let chance = Exact::from(number::chance("75%")?);
//! assert_eq!(chance.to_string(), "3/4");
//! # Ok::<(), number::Error>(())
//! ```

pub mod budget;
#[cfg(feature = "console")]
pub mod cli;
mod diagnostic;
mod error;
pub mod exact;
pub mod interval;
pub mod json;
pub mod number;
mod observer;
pub mod random;
pub mod report;
pub mod text;
#[cfg(feature = "typescript")]
pub mod typescript;

pub use diagnostic::{Diagnostic, Hint};
pub use error::ErrorKind;
pub use exact::Exact;
pub use observer::{Observer, Unobserved};
pub use report::{Note, Report};
