//! What can be asked of pools.

use rustc_hash::FxHashMap;

use super::{Members, Plan};
use crate::ast::measure::Measure;

/// Something to find out about pools.
#[derive(Debug, Clone)]
pub(crate) enum Query<W> {
    Measure(Measure, Vec<Plan<W>>),
    /// The whole sorted roll. The answer is a key into [`RollTable`].
    Roll(Plan<W>),
}

impl<W> Query<W> {
    pub(crate) fn plans(&self) -> &[Plan<W>] {
        match self {
            Self::Measure(_, plans) => plans,
            Self::Roll(plan) => std::slice::from_ref(plan),
        }
    }

    pub(super) fn measure(&self) -> Option<&Measure> {
        match self {
            Self::Measure(measure, _) => Some(measure),
            Self::Roll(_) => None,
        }
    }
}

/// Sorted rolls, each stored as a shorter one plus some dice of one value. Key 0 is the empty roll.
#[derive(Debug, Default)]
pub(crate) struct RollTable {
    keys: FxHashMap<[i64; 3], i64>,
    links: Vec<[i64; 3]>,
}

impl RollTable {
    pub(super) fn extend(&mut self, roll: i64, value: i64, count: i64) -> i64 {
        let link = [roll, value, count];
        *self.keys.entry(link).or_insert_with(|| {
            self.links.push(link);
            self.links.len() as i64
        })
    }

    pub(crate) fn members(&self, mut roll: i64) -> Members {
        let mut members = Vec::new();
        while roll > 0 {
            let [shorter, value, count] = self.links[roll as usize - 1];
            members.push((value, count as u64));
            roll = shorter;
        }
        members.sort_by_key(|(value, _)| *value);
        members
    }
}
