//! The total of a die that explodes on most of its faces, in floats and with no depth.
//!
//! `d100!>=2` needs 2,749 throws before a cut is less likely than 1e-12, and a convolution for each
//! would take seconds. Let e[f] be the chance that a throw explodes and is worth f. The chance that
//! the exploding throws pass through the running total v obeys the renewal equation
//!
//! u[v] = [v = 0] + Σ e[f]·u[v − f],
//!
//! so each total takes one pass over the faces. The throw that ends the chain is added afterwards.

use super::budget::Budget;
use super::{Dist, MAX_SPARSENESS, Weight};
use crate::ast::operator::in_range;
use crate::error::Result;

/// Whether [`running_totals`] serves: no exploding throw subtracts, and the totals are dense.
pub(crate) fn applies<W: Weight>(exploding: &Dist<W>) -> bool {
    !W::IS_EXACT
        && !exploding.ways.is_empty()
        && exploding.min() >= 0
        && (exploding.max() / stride(exploding)) as f64 <= MAX_SPARSENESS * exploding.size()
}

fn stride<W: Weight>(exploding: &Dist<W>) -> i64 {
    num_integer::gcd(exploding.stride() as i64, exploding.min()).max(1)
}

/// The u of the renewal equation, as far as a chain gets with a chance above `cut`. `stopping` is
/// the chance that a throw does not explode.
pub(crate) fn running_totals<W: Weight>(
    exploding: &Dist<W>,
    stopping: &W,
    cut: f64,
    budget: &mut Budget,
) -> Result<Dist<W>> {
    let stride = stride(exploding);
    let moving = exploding.ways.iter().filter(|(worth, _)| *worth > 0);
    // A throw worth 0 leaves the total where it is, which divides u[v] by 1 − e[0].
    let leaving = W::sum(moving.clone().map(|(_, chance)| chance).chain([stopping]));
    let longest = (exploding.max() / stride) as usize;
    // The chance of each step, from 1 stride to the longest.
    let (mut steps, mut mean_step) = (vec![W::zero(); longest], 0.0);
    for (worth, chance) in moving {
        steps[(worth / stride) as usize - 1] = chance.over(&leaving);
        mean_step += (worth / stride) as f64 * chance.share(&leaving);
    }
    // Chains stop at a steady rate, so about ln(1/cut)/stopping steps are needed.
    let length = mean_step * -libm::log(cut) / stopping.share(&leaving);
    budget.foresee_table(length)?;
    budget.foresee(length * longest as f64 * W::product_cost(1.0, 1.0))?;
    let mut totals = vec![W::one().over(&leaving)];
    for done in 0.. {
        // What has been carried past the finished totals is the chance of the chains that go on.
        if done % longest.max(1) == 0 {
            if W::sum(totals[done..].iter()).is_negligible(cut) {
                break;
            }
            budget.grow(totals.len(), totals.len() + longest, 0.0)?;
            budget.spend((longest * longest) as f64 * W::product_cost(1.0, 1.0))?;
            totals.resize(done + 2 * longest.max(1), W::zero());
        }
        let here = totals[done].clone();
        for (total, step) in totals[done + 1..].iter_mut().zip(&steps) {
            *total += &here.times(step);
        }
    }
    in_range(totals.len() as i128 * i128::from(stride))?;
    Ok(Dist::tallied(
        (0..).map(|place| place * stride).zip(totals),
        W::one(),
    ))
}
