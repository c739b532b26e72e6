//! The program's questions, each answered by a report that says itself in words.
//!
//! ```
//! use heptad_fibonacci::questions::Subject;
//! use heptad_fibonacci::{Sequence, Unobserved};
//!
//! let sum = Subject::from(Sequence::Fibonacci).sum(&10.into(), &Unobserved)?;
//! assert_eq!(sum.summary, "F(0) + … + F(10) is 143.");
//! # Ok::<(), heptad_fibonacci::Error>(())
//! ```

mod facts;
mod guess;
mod list;
mod subject;
mod term;

pub use facts::{First, Index, Period, Zeckendorf};
pub use guess::Guessed;
pub use list::{Length, List};
pub use subject::Subject;
pub use term::{Parts, Term, Wanted};

heptad_common::report!(First, Guessed, Index, List, Parts, Period, Term, Zeckendorf);

#[cfg(test)]
#[test]
fn the_page_knows_the_reports() {
    heptad_common::typescript::Module::default()
        .with::<First>()
        .with::<Guessed>()
        .with::<Index>()
        .with_rows::<List, String>("terms")
        .with::<Parts>()
        .with::<Period>()
        .with::<Term>()
        .with::<Zeckendorf>()
        .check(env!("CARGO_MANIFEST_DIR"));
}
