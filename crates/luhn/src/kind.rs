//! The rules that each kind of number adds to the checksum.

use std::borrow::Cow;

use crate::brands::brand_of;
use crate::fault::Fault;

/// What a number is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Kind {
    /// The checksum alone.
    #[default]
    Any,
    /// A payment card, with a known brand's prefix and one of that brand's lengths.
    Card,
    /// A phone's identity: 15 digits.
    Imei,
    /// A Canadian social insurance number: 9 digits.
    Sin,
    /// A US health care provider: 10 digits that start with 1 or 2, summed behind 80840.
    Npi,
    /// A security: two letters, nine letters or digits, and a check digit.
    Isin,
    /// A SIM card: 19 or 20 digits that start with 89.
    Iccid,
}

impl Kind {
    /// Checks all but the checksum of a number in ASCII.
    #[inline(always)]
    pub(crate) fn check_form(self, number: &[u8]) -> Result<(), Fault> {
        let (name, lengths): (_, &'static [usize]) = match self {
            Self::Any => return Ok(()),
            Self::Card => match brand_of(number) {
                Some(brand) => (brand.name, brand.lengths),
                None if number.iter().all(|&digit| digit == b'0') => return Err(Fault::AllZeros),
                None => return Err(Fault::UnknownBrand),
            },
            Self::Imei => ("IMEI", &[15]),
            Self::Sin => ("SIN", &[9]),
            Self::Npi => ("NPI", &[10]),
            Self::Isin => ("ISIN", &[12]),
            Self::Iccid => ("ICCID", &[19, 20]),
        };
        match (self, number) {
            _ if !lengths.contains(&number.len()) => {
                Err(Fault::Length(number.len(), lengths, name))
            }
            (Self::Npi, [b'1' | b'2', ..])
            | (Self::Iccid, [b'8', b'9', ..])
            | (Self::Isin, [b'A'..=b'Z', b'A'..=b'Z', ..]) => Ok(()),
            (Self::Npi, _) => Err(Fault::Prefix(name, "1 or 2")),
            (Self::Iccid, _) => Err(Fault::Prefix(name, "89")),
            (Self::Isin, _) => Err(Fault::Prefix(name, "two letters")),
            _ => Ok(()),
        }
    }

    /// The digits that the formula is applied to. In an ISIN, A is 10 and Z is 35.
    pub(crate) fn summed(self, number: &str) -> Cow<'_, str> {
        match self {
            Self::Npi => format!("80840{number}").into(),
            Self::Isin => number
                .chars()
                .filter_map(|symbol| symbol.to_digit(36))
                .map(|value| value.to_string())
                .collect(),
            _ => number.into(),
        }
    }
}
