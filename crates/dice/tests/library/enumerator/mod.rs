//! The exact engine's reference implementation: a program played through once for every way that its
//! dice can fall. At a choice, each option is played through in the same way for its mean
//! (expectimax). It shares no code with the crate.

mod play;
mod rules;

use std::collections::BTreeMap;

use heptad_dice::BigRational;

use crate::program::{Program, Term};

#[derive(Debug, PartialEq)]
pub(crate) enum Verdict {
    Odds(BTreeMap<i64, BigRational>),
    /// Some way for the dice to fall has no value.
    Refused,
    TooManyWays,
}

/// Each pool, highest first, outermost name first. A number is a pool of one.
type Names = Vec<Vec<i64>>;
type Odds = BTreeMap<i64, BigRational>;

pub(crate) fn enumerate(program: &Program, most_ways: usize) -> Verdict {
    let mut search = Search {
        program,
        ways_left: most_ways,
        is_too_large: false,
        means: BTreeMap::new(),
    };
    match search.odds(&Vec::new(), &|play| play.program(program)) {
        _ if search.is_too_large => Verdict::TooManyWays,
        Some(odds) if !odds.is_empty() => Verdict::Odds(odds),
        _ => Verdict::Refused,
    }
}

struct Search<'a> {
    program: &'a Program,
    ways_left: usize,
    is_too_large: bool,
    /// The mean of each option so far, by its address and the values of all the names.
    means: BTreeMap<(*const Term, Names), BigRational>,
}

impl Search<'_> {
    /// The odds of what `result` gives, leaving out the ways in which it gives `Some(None)`.
    fn odds(
        &mut self,
        names: &Names,
        result: &dyn Fn(&mut Play) -> Option<Option<i64>>,
    ) -> Option<Odds> {
        // The ways to each value, by the total that they are out of.
        let mut tallies: BTreeMap<(i64, u128), u128> = BTreeMap::new();
        let mut path: Vec<(usize, usize)> = Vec::new();
        loop {
            self.ways_left = self.afford(self.ways_left.checked_sub(1))?;
            let mut play = Play {
                search: self,
                path: &mut path,
                throws: 0,
                ways: 1,
                total: 1,
                names: names.clone(),
            };
            let (value, ways, total) = (result(&mut play), play.ways, play.total);
            self.afford(total.checked_add(1))?;
            if let Some(value) = value? {
                *tallies.entry((value, total)).or_default() += ways;
            }
            // Like an odometer: the last throw that has faces left moves on to the next one.
            while path.pop_if(|(face, faces)| *face + 1 == *faces).is_some() {}
            match path.last_mut() {
                Some((face, _)) => *face += 1,
                None => return Some(normalised(tallies)),
            }
        }
    }

    /// Notes that a limit of the search is passed, if the value is `None`.
    fn afford<T>(&mut self, value: Option<T>) -> Option<T> {
        self.is_too_large |= value.is_none();
        value
    }

    fn mean(&mut self, option: &Term, names: Names) -> Option<BigRational> {
        let key = (std::ptr::from_ref(option), names);
        if !self.means.contains_key(&key) {
            let odds = self.odds(&key.1, &|play| play.number(option).map(Some))?;
            let terms = odds.into_iter();
            let mean =
                terms.map(|(value, chance)| chance * BigRational::from_integer(value.into()));
            self.means.insert(key.clone(), mean.sum());
        }
        Some(self.means[&key].clone())
    }
}

fn normalised(tallies: BTreeMap<(i64, u128), u128>) -> Odds {
    let mut odds = Odds::new();
    for ((value, total), ways) in tallies {
        *odds.entry(value).or_default() += BigRational::new(ways.into(), total.into());
    }
    let kept: BigRational = odds.values().sum();
    odds.values_mut().for_each(|chance| *chance /= &kept);
    odds
}

/// One way for the dice to fall. Its methods return `None` where the rules give no value.
struct Play<'a, 'b> {
    search: &'a mut Search<'b>,
    /// For each throw, the face to show and the number of faces.
    path: &'a mut Vec<(usize, usize)>,
    throws: usize,
    ways: u128,
    total: u128,
    names: Names,
}
