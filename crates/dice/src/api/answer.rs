//! The odds of any result: a number, an endless number, or a tally of symbols.

use heptad_common::{Exact, exact};
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;

use crate::api::odds::Odds;
use crate::ast::value::Symbols;
use crate::dist::Chances;
use crate::exact::{CutShort, Found, Meaning};
use crate::{Distribution, Outcome};

/// The odds of an [`Expression`](crate::Expression), whatever kind of result it has.
///
/// ```
/// use heptad_dice::Expression;
///
/// let tries = Expression::parse("def f() = if d6 == 6 then 1 else 1 + f(); f()")?.answer()?;
/// assert_eq!(tries.mean().unwrap().to_string(), "6");
/// assert!(tries.more().unwrap().to_f64() < 1e-6);
///
/// let attack = Expression::parse(r#"2d{"hit":2, "crit", 0:3}"#)?.answer()?;
/// let double = attack.tallies().find(|line| line.symbols.count("hit") == 2).unwrap();
/// assert_eq!(double.probability, 1.0 / 9.0);
/// # Ok::<(), heptad_dice::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Answer {
    /// Of the values as `meaning` explains them.
    pub(crate) odds: Odds,
    pub(crate) meaning: Meaning,
}

/// One outcome of an [`Answer`] that is a tally.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TallyLine<'a> {
    /// The tally.
    pub symbols: &'a Symbols,
    /// If the odds are exact, its chance is this over [`Answer::total`].
    pub ways: Option<&'a BigUint>,
    /// Its chance.
    pub probability: f64,
}

impl From<Found> for Answer {
    fn from(
        Found {
            chances,
            meaning,
            cut_short,
        }: Found,
    ) -> Self {
        let odds = match chances {
            Chances::Exact(counts) => Odds::counted_exactly(Distribution(counts), cut_short),
            Chances::Floats(chances) => Odds::in_floats(chances, cut_short),
        };
        Self { odds, meaning }
    }
}

impl From<Distribution> for Answer {
    fn from(distribution: Distribution) -> Self {
        Self {
            odds: distribution.into(),
            meaning: Meaning::Numbers,
        }
    }
}

impl Answer {
    /// The exact odds, if they were counted exactly and the result is a number that has an end.
    pub fn distribution(&self) -> Option<&Distribution> {
        self.numbers()?.exact()
    }

    /// The lowest and the highest outcome, if the result is a number that has an end.
    pub fn range(&self) -> Option<(i64, i64)> {
        self.numbers().map(|odds| (odds.min(), odds.max()))
    }

    /// The lowest and the highest outcome of a number, each if there is one and it is listed.
    pub fn ends(&self) -> (Option<i64>, Option<i64>) {
        let Meaning::Endless(tail) = &self.meaning else {
            return self.range().unzip();
        };
        let values = || self.outcomes().map(|line| line.value);
        (values().next().filter(|_| tail.has_lowest), tail.highest)
    }

    pub(crate) fn is_zero_or_one(&self) -> bool {
        self.range()
            .is_some_and(|(lowest, highest)| lowest >= 0 && highest <= 1)
    }

    fn numbers(&self) -> Option<&Odds> {
        (self.meaning == Meaning::Numbers && !self.odds.is_empty()).then_some(&self.odds)
    }

    /// The outcomes that are listed, rising; none for a tally.
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome<Option<&BigUint>>> {
        self.odds
            .outcomes()
            .take_while(|line| self.is_listed(line.value))
    }

    /// How many outcomes or tallies are listed.
    pub fn listed(&self) -> usize {
        let has_rest = self.more().is_some() && !self.is_listed(self.odds.max());
        self.odds.outcomes().len() - usize::from(has_rest)
    }

    fn is_listed(&self, value: i64) -> bool {
        match &self.meaning {
            Meaning::Numbers => true,
            Meaning::Endless(tail) => value <= tail.last,
            Meaning::Tallies { .. } => false,
        }
    }

    /// The outcomes of a tally; none for a number.
    pub fn tallies(&self) -> impl Iterator<Item = TallyLine<'_>> {
        let tallies = match &self.meaning {
            Meaning::Tallies { tallies, .. } => Some(tallies),
            _ => None,
        };
        tallies.into_iter().flat_map(|tallies| {
            self.odds.outcomes().map(|line| TallyLine {
                symbols: &tallies[line.value as usize],
                ways: line.ways,
                probability: line.probability,
            })
        })
    }

    /// For an endless result, the chance of all that is not listed.
    pub fn more(&self) -> Option<&Exact> {
        match &self.meaning {
            Meaning::Endless(tail) => Some(&tail.more),
            _ => None,
        }
    }

    /// The mean, also of an endless result. A tally has [`Self::symbol_means`] instead.
    pub fn mean(&self) -> Option<Exact> {
        match &self.meaning {
            Meaning::Endless(tail) => Some(tail.mean.clone()),
            _ => self.numbers().map(Odds::mean),
        }
    }

    /// The standard deviation, unless the result is a tally.
    pub fn std_dev(&self) -> Option<f64> {
        match &self.meaning {
            Meaning::Endless(tail) => Some(tail.std_dev),
            _ => self.numbers().map(Odds::std_dev),
        }
    }

    /// The lowest outcome that half of all rolls do not pass, if it is listed.
    pub fn median(&self) -> Option<i64> {
        (!self.odds.is_empty())
            .then(|| self.odds.median())
            .filter(|&median| self.is_listed(median))
    }

    /// For a tally, the mean count of each symbol that can come up, in the order of first mention.
    pub fn symbol_means(&self) -> Option<Vec<(&str, Exact)>> {
        let Meaning::Tallies { symbols, .. } = &self.meaning else {
            return None;
        };
        let mut sums: rustc_hash::FxHashMap<&str, (BigInt, f64)> = Default::default();
        for line in self.tallies() {
            for (symbol, count) in line.symbols.iter() {
                let (exact, float) = sums.entry(symbol).or_default();
                *exact += BigInt::from(line.ways.cloned().unwrap_or_default()) * count;
                *float += line.probability * count as f64;
            }
        }
        let means = symbols.iter().map(|symbol| {
            let (sum, float) = sums.remove(&**symbol).unwrap_or_default();
            let exactly = |total: &BigUint| BigRational::new(sum, total.clone().into()).into();
            (
                &**symbol,
                self.total().map_or(exact::approximate(float), exactly),
            )
        });
        Some(means.collect())
    }

    /// The number of equally likely ways in all, if the odds are exact.
    pub fn total(&self) -> Option<&BigUint> {
        self.odds.total()
    }

    /// Whether the odds were counted in floats.
    pub fn is_approximate(&self) -> bool {
        self.odds.is_approximate()
    }

    /// How much the depth matters, if any die explodes.
    pub fn cut_short(&self) -> Option<CutShort> {
        self.odds.cut_short()
    }
}
