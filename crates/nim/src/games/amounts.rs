//! Subtraction sets: those that are typed as a list, and those without end.

use std::fmt;
use std::ops::RangeInclusive;

use heptad_common::number;
use heptad_common::text::quoted;

/// The amounts of a list such as `2-4,9`, rising and each once.
pub(crate) fn parse(list: &str) -> Result<impl Iterator<Item = u64>, String> {
    if list.is_empty() {
        return Err("the subtraction set is empty".to_owned());
    }
    let mut ranges = list.split(',').map(range).collect::<Result<Vec<_>, _>>()?;
    ranges.sort_unstable_by_key(|range| *range.start());
    let mut covered = 0;
    Ok(ranges.into_iter().flat_map(move |range| {
        let before = covered.max(range.start() - 1);
        covered = covered.max(*range.end());
        (before..covered).map(|below| below + 1)
    }))
}

/// `2^61-1` is a number and `1e3-2000` a range. No text is both, since a range must not fall.
fn range(item: &str) -> Result<RangeInclusive<u64>, String> {
    let ends = match (number::positive(item), item.split_once(['-', '–'])) {
        (Err(_), Some((low, high))) => [low, high].map(number::positive),
        (amount, _) => [amount.clone(), amount],
    };
    let name = quoted(item);
    match ends {
        [Ok(low), Ok(high)] if low <= high => Ok(low..=high),
        [Ok(_), Ok(_)] => Err(format!("the range {name} must start at its smaller end")),
        _ if Endless::named(item.trim()).is_some() => Err(format!("{name} must stand alone")),
        _ => Err(format!("{name} is no amount from 1 to 2^64 − 1")),
    }
}

/// A subtraction set without a largest amount. No theorem proves a period for all of them.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Endless {
    Squares,
    Primes,
    /// 1, K, K² and so on, for a K from 2.
    Powers(u64),
}

impl Endless {
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name {
            "squares" => Some(Self::Squares),
            "primes" => Some(Self::Primes),
            _ => {
                let root = number::natural(name.strip_prefix("powers-of-")?).ok()?;
                (root > 1).then_some(Self::Powers(root))
            }
        }
    }

    /// The amounts up to `largest`, rising. They are made as they are asked for.
    pub(crate) fn up_to(self, largest: u64) -> Box<dyn Iterator<Item = u64>> {
        const SEGMENT: u16 = u16::MAX;
        match self {
            Self::Squares => Box::new((1..=largest.isqrt()).map(|root| root * root)),
            Self::Primes => Box::new((2..=largest).step_by(SEGMENT.into()).flat_map(move |low| {
                primes_between(low, largest.min(low.saturating_add(u64::from(SEGMENT) - 1)))
            })),
            Self::Powers(root) => {
                let powers = std::iter::successors(Some(1_u64), move |it| it.checked_mul(root));
                Box::new(powers.take_while(move |&power| power <= largest))
            }
        }
    }
}

impl fmt::Display for Endless {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self {
            Self::Squares => "square",
            Self::Primes => "prime",
            Self::Powers(root) => {
                return write!(
                    formatter,
                    "take 1, {root} or another power of {root} from one pile"
                );
            }
        };
        write!(formatter, "take a {kind} number of marbles from one pile")
    }
}

/// The period of the values when powers of `root` are taken.
///
/// Odd powers change a pile's parity, so for an odd root the values are 0, 1, 0, 1. For an even root
/// every power is ±1 modulo root + 1, so the game is that of taking 1 or `root`, whose values go
/// 0, 1, 0, 1, … and end each period in a 2.
pub(crate) fn period_of_powers(root: u64) -> u64 {
    if root % 2 == 1 { 2 } else { root + 1 }
}

/// The Grundy value of a pile in that game.
pub(crate) fn value_of_powers(root: u64, pile: u64) -> u64 {
    match pile % period_of_powers(root) {
        place if place == root => 2,
        place => place % 2,
    }
}

/// One short segment of the sieve of Eratosthenes, with both its ends.
fn primes_between(low: u64, high: u64) -> impl Iterator<Item = u64> {
    let mut is_prime = vec![true; (high - low) as usize + 1];
    for factor in 2..=high.isqrt() {
        for multiple in low.div_ceil(factor).max(factor)..=high / factor {
            is_prime[(multiple * factor - low) as usize] = false;
        }
    }
    (low..=high)
        .zip(is_prime)
        .filter_map(|(number, is_prime)| is_prime.then_some(number))
}
