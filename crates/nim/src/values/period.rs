//! Proving that values repeat for ever.

use heptad_common::Note;
use heptad_common::report::marked_partial;
use heptad_common::text::grouped;
use serde::Serialize;

use crate::games::take_break::TakeBreak;
use crate::rules::Rules;

/// From pile `preperiod` on, each value comes again `period` piles later. Both are the least such.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Period {
    /// The first pile of the repeating part.
    pub(crate) preperiod: u64,
    /// Its length.
    pub(crate) period: u64,
}

/// The outcome of looking for a period.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PeriodSearch {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// The first pile of the repeating part, if a period was proved.
    pub preperiod: Option<u64>,
    /// The length of that part.
    pub period: Option<u64>,
    /// The largest pile whose value was computed.
    pub searched: u64,
    /// Whether the observer stopped the search before its end.
    pub partial: bool,
}

heptad_common::report!(PeriodSearch);

impl PeriodSearch {
    pub(super) fn new(
        rules: &Rules,
        proved: Option<Period>,
        searched: u64,
        partial: bool,
        obstacle: Option<Obstacle>,
    ) -> Self {
        let (name, piles) = (rules.name(), format!("piles up to {}", grouped(searched)));
        let not_found = format!("No period of {name} was found in the {piles}.");
        let summary = match (proved, obstacle) {
            (Some(proved), _) => format!(
                "The values of {name} have period {} and preperiod {}: from that pile on they repeat \
                 for ever.{}",
                grouped(proved.period),
                grouped(proved.preperiod),
                if searched > 0 {
                    format!(" The {piles} prove it.")
                } else {
                    String::new()
                }
            ),
            (None, Some(Obstacle::Unbounded)) => {
                format!("The values of {name} grow without bound, so they have no period.")
            }
            (None, Some(Obstacle::NoTheorem)) => {
                format!(
                    "{not_found}\nA longer search cannot prove one: no theorem covers this game."
                )
            }
            (None, None) => not_found,
        };
        Self {
            summary: marked_partial(summary, partial),
            notes: Vec::new(),
            preperiod: proved.map(|proved| proved.preperiod),
            period: proved.map(|proved| proved.period),
            searched,
            partial,
        }
    }
}

/// Why a game's period cannot be proved, however far one looks.
#[derive(Debug, Clone, Copy)]
pub(super) enum Obstacle {
    /// The values grow without bound, so there is no period.
    Unbounded,
    /// There may be a period, but the theorem of Guy and Smith does not cover the game.
    NoTheorem,
}

/// A shorter table waits for the published theorem, which costs it under a second.
const MIN_PILES_FOR_SPARSE_PROOF: usize = 1 << 20;

/// The period, if these values prove one. `furthest_part` is that of the sparse-space method.
pub(crate) fn prove(game: &TakeBreak, values: &[u16], furthest_part: usize) -> Option<Period> {
    let largest_take = usize::try_from(game.largest_take()).ok()?;
    let period = match game.breaking_takes().next() {
        Some(_) if game.is_unequal => None,
        // Without breaks, a value depends only on so many before it.
        None => distance_to_repeat(values, largest_take),
        Some(_) if values.len() < MIN_PILES_FOR_SPARSE_PROOF => by_guy_smith(values, largest_take),
        Some(_) => by_sparse_space(values, largest_take, furthest_part)
            .or_else(|| by_guy_smith(values, largest_take)),
    }?;
    let last_break =
        (0..values.len() - period).rfind(|&pile| values[pile] != values[pile + period]);
    Some(Period {
        preperiod: last_break.map_or(0, |pile| pile as u64 + 1),
        period: period as u64,
    })
}

/// The theorem of Guy and Smith.
///
/// Say the last W of N values stood in the same order p piles earlier, and a move takes at most t.
/// The larger part of a break is at least half of what is left. If W ≥ (N + t)/2, it lies in the
/// repeating stretch, and shortening it by p gives a move of equal value. This does not cover
/// Grundy's game, where shortening may make the parts equal.
fn by_guy_smith(values: &[u16], largest_take: usize) -> Option<usize> {
    distance_to_repeat(values, (values.len() + largest_take).div_ceil(2))
}

/// A proof that needs about half as many piles, where the rare piles have died out.
///
/// Say no pile above K is rare, and each value so far was settled by breaks with a part of at most
/// K. Let the last K + t values repeat those p piles earlier, all of them above K. Then such breaks
/// give the next pile the same values as the pile p before it, and so all values below that pile's.
/// They miss its own value, which is common, so no other break has it either. The new pile has that
/// value and meets the same conditions, and so on for ever.
fn by_sparse_space(values: &[u16], largest_take: usize, furthest_part: usize) -> Option<usize> {
    // The repeat is sought only in the piles above K.
    distance_to_repeat(values.get(furthest_part..)?, furthest_part + largest_take)
}

/// How far back the last `window` values last stood, clear of the first value. A rolling hash picks
/// the places to compare.
fn distance_to_repeat(values: &[u16], window: usize) -> Option<usize> {
    const FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
    let last_start = values.len().checked_sub(window)?;
    let push = |hash: u64, &value: &u16| hash.wrapping_mul(FACTOR).wrapping_add(value.into());
    let wanted = values[last_start..].iter().rfold(0, push);
    let leaving = FACTOR.wrapping_pow(window as u32);
    let mut hash = wanted;
    let start = (1..last_start).rfind(|&start| {
        hash = push(hash, &values[start])
            .wrapping_sub(leaving.wrapping_mul(values[start + window].into()));
        hash == wanted && values[start..start + window] == values[last_start..]
    })?;
    Some(last_start - start)
}

#[cfg(test)]
mod tests {
    use super::super::sparse::Sparse;
    use super::*;

    #[test]
    fn the_sparse_proof_agrees_with_guy_and_smith() {
        let mut earlier_proofs = 0;
        for code in 1..0o1000 {
            let game = TakeBreak::octal(&format!("0.{code:03o}")).unwrap();
            let (take, mut sparse, mut values) =
                (game.largest_take() as usize, Sparse::new(), vec![0]);
            let first_proof = (20..1000).step_by(20).find_map(|length| {
                game.breaking_takes().next()?;
                sparse.extend(&game, &mut values, length);
                by_sparse_space(&values, take, sparse.furthest_part())
            });
            if let Some(period) = first_proof {
                earlier_proofs += usize::from(by_guy_smith(&values, take).is_none());
                sparse.extend(&game, &mut values, 2100);
                assert_eq!(by_guy_smith(&values, take), Some(period), "0.{code:03o}");
            }
        }
        assert!(earlier_proofs >= 3, "{earlier_proofs}");
    }
}
