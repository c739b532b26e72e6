//! How fast each method's error falls.

use heptad_common::random::stream;
use heptad_common::{Observer, json};
use rand::Rng;
use serde::Serialize;

use crate::{Error, MOST_DARTS, Method, throw};

/// The smallest size compared: 16 replicates of a 2 × 2 grid.
const FIRST_SIZE: u64 = 64;

/// The errors of all methods as the darts grow.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// By size, and then by method.
    pub errors: Vec<MethodError>,
    /// The independent runs behind each error.
    pub runs: u32,
    /// The seed that repeats the comparison.
    #[serde(serialize_with = "json::as_text")]
    pub seed: u64,
}

/// One method at one size.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MethodError {
    /// The method.
    pub method: Method,
    /// The darts really thrown in each run.
    pub darts: u64,
    /// The root mean square of the runs' errors. It is uncertain by 1/√(2 × runs) of itself.
    pub rms_error: f64,
}

/// Measures each method's error over `runs` runs, at the powers of 4 below `darts` and at `darts`.
pub fn compare(
    darts: u64,
    runs: u32,
    seed: u64,
    observer: &dyn Observer,
) -> Result<Comparison, Error> {
    let sizes: Vec<u64> = std::iter::successors(Some(FIRST_SIZE), |size| size.checked_mul(4))
        .take_while(|&size| size <= darts / 2)
        .chain([darts])
        .collect();
    let throws = u128::from(runs) * Method::ALL.len() as u128;
    let total = match throws * sizes.iter().map(|&size| u128::from(size)).sum::<u128>() {
        0 => return Err(Error::NoDarts),
        total if total > MOST_DARTS.into() => return Err(Error::TooManyDarts(total)),
        total => total as u64,
    };
    let mut seeds = stream(seed, 0);
    let (mut errors, mut done) = (Vec::new(), 0);
    for size in sizes {
        for method in Method::ALL {
            let (mut squares, mut thrown) = (0.0, 0);
            for _ in 0..runs {
                let overall = |part: u64, whole: u64| {
                    let share = u128::from(size) * u128::from(part) / u128::from(whole);
                    observer.proceed(done + share as u64, total)
                };
                let run = throw(size, method, seeds.next_u64(), &overall)?;
                done += size;
                if run.partial || !observer.proceed(done, total) {
                    return Err(Error::Stopped);
                }
                squares += run.error * run.error;
                thrown = run.darts;
            }
            errors.push(MethodError {
                method,
                darts: thrown,
                rms_error: (squares / f64::from(runs)).sqrt(),
            });
        }
    }
    Ok(Comparison { errors, runs, seed })
}
