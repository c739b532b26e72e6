//! How fast each method's error falls.

use heptad_common::text::{counted, significant};
use heptad_common::{Note, Observer, json};
use serde::Serialize;

use crate::error::Error;
use crate::method::Method;
use crate::repeat::throw_each;
use crate::tally::MAX_DARTS;

/// The smallest size compared: 16 replicates of a 2 × 2 grid.
const FIRST_SIZE: u64 = 64;

/// The errors of all methods as the darts grow.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Comparison {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// By size, and then by method.
    pub errors: Vec<MethodError>,
    /// The independent runs behind each error.
    pub runs: u32,
    /// The seed that repeats the comparison.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub seed: u64,
}

heptad_common::report!(Comparison);

/// One method at one size.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
///
/// # Errors
/// If either count is 0, all darts together pass [`MAX_DARTS`], or the observer stops the work.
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
        total if total > MAX_DARTS.into() => return Err(Error::TooManyDarts(total)),
        total => total as u64,
    };
    let (mut errors, mut done) = (Vec::new(), 0);
    for size in sizes {
        for method in Method::ALL {
            let (mut squares, mut thrown) = (0.0, 0);
            let overall = |part, _| observer.proceed(done + part, total);
            let first = errors.len() as u64 * u64::from(runs);
            let numbers = first..first + u64::from(runs);
            let is_whole = throw_each(size, numbers, method, seed, &overall, |run| {
                squares += run.error * run.error;
                thrown = run.darts;
            });
            done += size * u64::from(runs);
            if !is_whole || !observer.proceed(done, total) {
                return Err(Error::Stopped);
            }
            errors.push(MethodError {
                method,
                darts: thrown,
                rms_error: (squares / f64::from(runs)).sqrt(),
            });
        }
    }
    let largest = errors[errors.len() - Method::ALL.len()..].iter();
    let each = largest.map(|it| format!("{:.1e} with {}s", it.rms_error, it.method.dart()));
    let summary = format!(
        "At about {}, the root mean square error over {} is {}. Each error is itself uncertain by \
         about {}%.",
        counted(darts, "dart"),
        counted(runs, "run"),
        heptad_common::text::listed(each, "and"),
        significant(100.0 / (2.0 * f64::from(runs)).sqrt(), 2)
    );
    Ok(Comparison {
        summary,
        notes: Vec::new(),
        errors,
        runs,
        seed,
    })
}
