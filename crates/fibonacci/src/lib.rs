//! Any question about any Fibonacci or Lucas number, and the terms of any linear recurrence.
//!
//! Each term is the sum of the two before it: 0, 1, 1, 2, 3, 5, 8, 13. There is no need to walk
//! there, though. Two neighbours give the two neighbours twice as far along:
//!
//! F(2k) = F(k) × (2F(k+1) − F(k)) and F(2k+1) = F(k)² + F(k+1)².
//!
//! From F(3) = 2 and F(4) = 3 come F(6) = 2 × 4 = 8 and F(7) = 4 + 9 = 13. So term *n* takes one
//! doubling for each bit of *n*. Doubling remainders gives the last digits, and doubling rounded
//! bounds gives the first, even of a term too long to write down. A [`Recurrence`] doubles
//! in the same way by any rule of this kind, and [`guess`] finds the rule from some terms.
//!
//! ```
//! use heptad_fibonacci::{BigInt, Sequence::Fibonacci, Unobserved};
//!
//! assert_eq!(Fibonacci.nth(12)?, BigInt::from(144));
//!
//! let googol = BigInt::from(10).pow(100);
//! assert_eq!(Fibonacci.leading(&googol, 10, &Unobserved)?, "6244991128");
//!
//! let mut file = Vec::new();
//! Fibonacci.write_nth(1_000_000, &mut file)?;
//! assert_eq!(file.len(), 208_988);
//! # Ok::<(), heptad_fibonacci::Error>(())
//! ```

pub mod classic;
mod doubling;
mod error;
mod huge;
mod leading;
mod limits;
mod list;
mod modular;
pub mod questions;
mod recurrence;
mod search;
mod sequence;
mod whole;
mod word;

pub use error::Error;
pub use heptad_common::{ErrorKind, Note, Observer, Unobserved};
pub use limits::MAX_INDEX;
pub use num_bigint::{BigInt, BigUint};
pub use recurrence::guess::{Guess, guess, guess_observed};
pub use recurrence::{Recurrence, Terms};
pub use sequence::Sequence;
