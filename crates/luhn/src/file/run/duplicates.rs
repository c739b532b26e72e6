//! Remembering numbers, to find those that come again.

use std::collections::HashMap;

use heptad_common::text::grouped;

use crate::Kind;

/// The valid numbers of one or more exports, each with the place where it first stood.
#[derive(Default)]
pub(crate) struct Seen {
    /// Where each table so far is, as in `in 'a.csv'`.
    names: Vec<String>,
    /// Up to 38 digits behind a 1, which keeps leading zeros apart.
    packed: HashMap<u128, Place>,
    others: HashMap<Box<str>, Place>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    line: u64,
    column: u32,
    table: u32,
}

impl Seen {
    pub(crate) fn begin(&mut self, prefix: &str) {
        self.names
            .push(prefix.trim_end_matches([',', ' ']).to_owned());
    }

    /// Notes a number of the latest table. If it has appeared before, a sentence says where.
    pub(crate) fn note(
        &mut self,
        number: &str,
        kind: Kind,
        line: u64,
        column: usize,
    ) -> Option<String> {
        let here = Place {
            line,
            column: column as u32,
            table: self.names.len() as u32 - 1,
        };
        let number = (kind.rules().identity)(number);
        let packed = number.chars().try_fold(1_u128, |packed, symbol| {
            packed
                .checked_mul(10)?
                .checked_add(symbol.to_digit(10)?.into())
        });
        let first = *match packed {
            Some(packed) => self.packed.entry(packed).or_insert(here),
            None => self.others.entry(number.into()).or_insert(here),
        };
        (first != here).then(|| {
            let mut sentence = format!("It first appeared on line {}", first.line);
            if first.column != here.column {
                sentence += &format!(", column {}", grouped(first.column + 1));
            }
            if first.table != here.table {
                sentence += &format!(" {}", self.names[first.table as usize]);
            }
            sentence + "."
        })
    }
}
