//! Proving that a start never reaches a palindrome.
//!
//! In base 2, the sums from 10110 come to the form 10 1ⁿ 01 0ⁿ, and four additions later they have
//! that form again with n one larger. In general a sum is written A dⁿ M eⁿ B, where the run of d
//! mirrors the run of e. All along such runs the same two digits are added, so the carry settles
//! after one place, and the sum has a pair of runs there too. Lengthening both runs therefore
//! commutes with an addition, and neither makes nor unmakes a palindrome.
//!
//! So if a shape (A, d, M, e, B) comes back with longer runs, and one pair of runs lasted through
//! every step between, those steps repeat for ever, and none of them gives a palindrome.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use serde::Serialize;

use crate::number::Number;
use crate::rules::Rules;

/// Shorter runs are not followed.
const MIN_RUN: usize = 8;
/// A run that shares so many places with that of the step before has grown out of it. This leaves
/// room for a new leading digit and for the carries at both ends.
const MIN_OVERLAP: usize = 5;

/// A pattern that the sums repeat for ever, without a palindrome.
///
/// After `iteration` additions the sum is `head`, then `run` times `left_digit`, then `middle`, then
/// `run` times `right_digit`, then `tail`. Every `cycle` additions, `run` rises by `growth`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Proof {
    /// The additions after which the pattern was first seen.
    pub iteration: u32,
    /// The additions from one appearance to the next.
    pub cycle: u32,
    /// The digits before the first run.
    pub head: String,
    /// The digit of the first run.
    pub left_digit: char,
    /// The digits between the runs.
    pub middle: String,
    /// The digit of the second run.
    pub right_digit: char,
    /// The digits after the second run, as many as in `head`.
    pub tail: String,
    /// The length of each run at first.
    pub run: usize,
    /// What each run gains in a cycle.
    pub growth: usize,
}

/// A sum without the length of its runs.
#[derive(PartialEq, Eq, Hash)]
struct Shape<'a> {
    head: &'a str,
    digits: [u8; 2],
    middle: &'a str,
    tail: &'a str,
}

impl<'a> Shape<'a> {
    fn new(sum: &'a str, run: &Range<usize>) -> Self {
        let mirrored = sum.len() - run.end..sum.len() - run.start;
        Self {
            head: &sum[..run.start],
            digits: [run.start, mirrored.start].map(|place| sum.as_bytes()[place]),
            middle: &sum[run.end..mirrored.start],
            tail: &sum[mirrored.end..],
        }
    }
}

/// The leftmost of the longest stretches in the first half on which both the digit and its mirror
/// digit are constant.
fn longest_run(sum: &str) -> Range<usize> {
    let digits = sum.as_bytes();
    let pair = |place: usize| [digits[place], digits[digits.len() - 1 - place]];
    let (mut longest, mut start) = (0..0, 0);
    for place in 0..digits.len() / 2 {
        if pair(place) != pair(start) {
            start = place;
        }
        if place + 1 - start > longest.len() {
            longest = start..place + 1;
        }
    }
    longest
}

impl Rules {
    /// A proof that `start` never reaches a palindrome, if one shows within the limit. `None` proves
    /// nothing, and is all that is known of any start in base 10.
    pub fn prove(self, start: &Number) -> Option<Proof> {
        // The shapes could fill gigabytes, so they go by their hash, and a match is checked in full.
        let (hasher, mut seen) = (RandomState::new(), HashMap::new());
        let mut before = 0..0;
        let sums = self.trace(start).take_while(|sum| !sum.is_palindrome());
        for (iteration, sum) in (1..).zip(sums) {
            let sum = sum.to_string();
            let run = longest_run(&sum);
            let overlap = run.start.max(before.start)..run.end.min(before.end);
            if run.len() < MIN_RUN || overlap.len() < MIN_OVERLAP {
                seen.clear();
            }
            if run.len() >= MIN_RUN {
                let shape = Shape::new(&sum, &run);
                if let Some((first, shorter)) =
                    seen.insert(hasher.hash_one(&shape), (iteration, run.len()))
                    && shorter < run.len()
                    && let earlier = self.trace(start).nth(first as usize - 1)?.to_string()
                    && Shape::new(&earlier, &longest_run(&earlier)) == shape
                {
                    return Some(Proof {
                        iteration: first,
                        cycle: iteration - first,
                        head: shape.head.to_owned(),
                        left_digit: shape.digits[0].into(),
                        middle: shape.middle.to_owned(),
                        right_digit: shape.digits[1].into(),
                        tail: shape.tail.to_owned(),
                        run: shorter,
                        growth: run.len() - shorter,
                    });
                }
            }
            before = run;
        }
        None
    }
}
