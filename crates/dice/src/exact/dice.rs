//! The odds of one die, through its rerolls and explosions.

use std::rc::Rc;

use num_bigint::BigUint;
use num_integer::Integer;

use super::pools::Plans;
use crate::ast::die::{Die, Exploding};
use crate::ast::faces::Run;
use crate::ast::measure::Score;
use crate::ast::operator::in_range;
use crate::ast::{Explosion, Reroll};
use crate::dist::budget::Budget;
use crate::dist::{Chance, Dist, Mixture, Weight, convolve, renewal, sum};
use crate::error::{Cause, Error, Result};
use crate::pool::{Plan, Shape};

/// From this depth, floats total a chain by the renewal equation, whose work grows as the depth and
/// not as its square.
const RENEWAL_DEPTH: u32 = 60;
/// In floats, a pool of chains leaves out each number of explosions whose chance is below this
/// share of the cut. There are some hundreds of those at most, and they are the dearest to walk.
const SHAPE_SHARE_OF_CUT: f64 = 1e-3;

/// Runs of faces with the weight of each face, after rerolls.
///
/// With T the die's weight and R that of the faces rerolled once, a face stands either at once or
/// as the second throw: its weight gains a factor T + R, or only R if it is rerolled itself.
pub(super) fn weighted_runs(die: &Die) -> Vec<(Run, BigUint)> {
    let Some((Reroll::Once, condition)) = die.reroll else {
        return die
            .standing
            .runs()
            .map(|run| (run, run.weight.into()))
            .collect();
    };
    let (rerolled, kept) = (
        die.faces.only(condition, true),
        die.faces.only(condition, false),
    );
    let second = BigUint::from(rerolled.weight);
    let either = &second + die.faces.weight;
    let rerolled = rerolled.runs().map(|run| (run, &second * run.weight));
    rerolled
        .chain(kept.runs().map(|run| (run, &either * run.weight)))
        .collect()
}

/// The distribution of one throw, after any rerolls.
fn thrown<W: Weight>(die: &Die, budget: &mut Budget) -> Result<Dist<W>> {
    let runs = weighted_runs(die);
    budget.table(runs.iter().map(|(run, _)| run.length() as f64).sum(), 0.0)?;
    let shared = runs
        .iter()
        .fold(BigUint::ZERO, |shared, (_, weight)| shared.gcd(weight));
    let runs = runs
        .into_iter()
        .map(|(run, weight)| (run, weight / &shared));
    let faces = runs.flat_map(|(run, weight)| {
        (run.lowest..=run.highest).map(move |face| (face, weight.clone()))
    });
    Ok(Dist::from_counts(faces))
}

/// The faces that explode, or those that do not, over the total of all faces.
fn part<W: Weight>(thrown: &Dist<W>, chain: Exploding, explodes: bool) -> Dist<W> {
    let ways = thrown
        .ways
        .iter()
        .filter(|(face, _)| chain.condition.holds(*face) == explodes);
    Dist {
        ways: ways.cloned().collect(),
        total: thrown.total.clone(),
    }
}

/// What one die scores, together with any dice that it explodes into. `cut` is the chance that its
/// depth was chosen for, unless the depth was asked for.
pub(super) fn scored<W: Weight>(
    die: &Die,
    score: &Score,
    cut: Option<f64>,
    budget: &mut Budget,
) -> Result<Dist<W>> {
    let mut whole = thrown(die, budget)?;
    budget.spend(3.0 * whole.size() * score.cost())?;
    match die.chain {
        Some(chain) if chain.style != Explosion::Compound => {
            return chain_total(
                &whole,
                chain,
                |face, is_extra| score.of(die.worth(face, is_extra)),
                cut,
                budget,
            );
        }
        Some(chain) => whole = chain_total(&whole, chain, |face, _| face, cut, budget)?,
        None => {}
    }
    if *score == Score::Face
        && [whole.min(), whole.max()]
            .iter()
            .all(|&end| die.clamp(end) == end)
    {
        return Ok(whole);
    }
    budget.spend(whole.size() * score.cost())?;
    whole.relabel(budget, |value| score.of(die.clamp(value)))
}

/// The total of `worth(face, is_extra)` over a chain: some throws that explode, and then one that
/// does not or that is the last allowed.
fn chain_total<W: Weight>(
    thrown: &Dist<W>,
    chain: Exploding,
    worth: impl Fn(i64, bool) -> i64,
    cut: Option<f64>,
    budget: &mut Budget,
) -> Result<Dist<W>> {
    let (exploding, stopping) = (part(thrown, chain, true), part(thrown, chain, false));
    if let Some(cut) = cut.filter(|_| chain.depth >= RENEWAL_DEPTH) {
        let mut worths =
            |faces: &Dist<W>, is_extra| faces.relabel(budget, |face| worth(face, is_extra));
        let [first, extra] = [worths(&exploding, false)?, worths(&exploding, true)?];
        let [mut total, last] = [worths(&stopping, false)?, worths(&stopping, true)?];
        if renewal::applies(&extra) {
            let mut rest = renewal::running_totals(&extra, &stopping.mass(), cut, budget)?;
            for throw in [first, last] {
                rest = convolve(&rest, &throw, budget)?;
            }
            total.add_shifted(&Chance::certain(), &rest, 0, budget)?;
            return Ok(Dist::weighted(total.ways));
        }
    }
    // The totals of the chains that are still exploding.
    let mut going = Dist::certain(0);
    let mut endings = Vec::new();
    for extra in 0..=chain.depth {
        let before = budget.spent();
        let mut followed_by = |faces: &Dist<W>| {
            let worths = faces.relabel(budget, |face| worth(face, extra > 0))?;
            convolve(&going, &worths, budget)
        };
        if extra == chain.depth || exploding.ways.is_empty() || going.ways.is_empty() {
            endings.push(followed_by(thrown)?);
            break;
        }
        if !stopping.ways.is_empty() {
            endings.push(followed_by(&stopping)?);
        }
        going = followed_by(&exploding)?;
        if W::IS_EXACT || cut.is_some() {
            // No later throw is cheaper, unless floats find the chain negligible before its depth.
            budget.foresee((budget.spent() - before) * f64::from(chain.depth - extra - 1))?;
        }
    }
    // The longest chain has the largest denominator, so starting with it saves rescaling.
    let mut mixture = Mixture::new();
    while let Some(ending) = endings.pop() {
        mixture.add(&Chance::certain(), &ending, budget)?;
    }
    Ok(mixture.finish())
}

/// The plans of a pool of `counts` such dice.
pub(super) fn plans<W: Weight>(
    die: &Die,
    counts: &Dist<W>,
    cut: Option<f64>,
    budget: &mut Budget,
) -> Result<Plans<W>> {
    budget.table(4.0 * counts.size(), counts.bits())?;
    let Some(chain) = die.chain.filter(|chain| chain.style != Explosion::Compound) else {
        let one = Rc::new(scored(die, &Score::Face, cut, budget)?);
        return Ok(counts
            .cases()
            .map(|(chance, count)| (chance, Plan::dice(one.clone(), count as u64)))
            .collect());
    };
    let mut plans = Vec::new();
    for (chance, count) in counts.cases() {
        let forms = chain_plans(die, chain, count, cut, budget)?;
        plans.extend(chance.then(forms));
    }
    Ok(plans)
}

/// Chains of separate dice as pools of fixed size.
///
/// Once it is known how many throws showed an exploding face and how many did not, they are
/// independent dice of those two kinds. Under `!p` first and extra throws differ, which makes four
/// kinds. Three counts settle them all, and are packed as the digits of one number so that they
/// can be summed over the chains: the faces that do not explode, the first throws that do (under
/// `!p` only), and all the faces that do.
fn chain_plans<W: Weight>(
    die: &Die,
    chain: Exploding,
    count: i64,
    cut: Option<f64>,
    budget: &mut Budget,
) -> Result<Plans<W>> {
    let thrown = thrown::<W>(die, budget)?;
    let base = count + 1;
    let penetrates = chain.style == Explosion::Penetrating;
    if in_range(i128::from(base).pow(2) * (i128::from(chain.depth) + 2)).is_err() {
        let message = "there are too many exploding dice to follow one by one";
        return Err(Error::new(Cause::TooLarge, message));
    }
    let exploding_place = base * base;
    let packed = |face: i64, is_extra: bool| match chain.condition.holds(face) {
        true => exploding_place + base * i64::from(penetrates && !is_extra),
        false => 1,
    };
    let one_chain = chain_total(&thrown, chain, packed, cut, budget)?;
    let mut shapes = sum(&[(&one_chain, count as u64)], budget)?;
    if let Some(cut) = cut.filter(|_| !W::IS_EXACT) {
        shapes
            .ways
            .retain(|(_, chance)| !chance.is_negligible(cut * SHAPE_SHARE_OF_CUT));
    }

    let mut kinds = Vec::new();
    for (explodes, is_extra) in [(true, false), (false, false), (true, true), (false, true)] {
        let mut faces = part(&thrown, chain, explodes);
        faces.total = faces.mass();
        kinds.push(Rc::new(
            faces.relabel(budget, |face| die.worth(face, is_extra))?,
        ));
    }
    budget.table(16.0 * shapes.size(), shapes.bits() / 8.0)?;
    let plans = shapes.cases().map(|(chance, shape)| {
        let (exploding, started, stopping) =
            (shape / exploding_place, shape / base % base, shape % base);
        let (first_exploding, first_stopping) = if penetrates {
            (started, count - started)
        } else {
            (exploding, stopping)
        };
        let counts = [
            first_exploding,
            first_stopping,
            exploding - first_exploding,
            stopping - first_stopping,
        ];
        let parts = kinds.iter().zip(counts).filter(|(_, count)| *count > 0);
        let parts = parts.map(|(kind, count)| Plan::dice(kind.clone(), count as u64));
        (chance, Plan::new(Shape::Union(parts.collect())))
    });
    Ok(plans.collect())
}
