//! The kinds of number. One row of the table below holds all that is known of a kind.

use std::borrow::Cow;

use super::brands::brand_of;
use super::checksum::is_valid;
use super::fault::Fault;
use super::mask::Mask;

/// What a kind adds to the checksum. The functions take a number's bare symbols, in ASCII.
#[cfg_attr(not(feature = "files"), allow(dead_code))]
pub(crate) struct Rules {
    /// The value of `--kind`.
    pub(crate) id: &'static str,
    /// What messages call it, before the word "numbers".
    pub(crate) name: &'static str,
    /// The words that name it in a column's heading.
    pub(crate) headings: &'static str,
    /// With none, any length reaches `form`.
    pub(crate) lengths: &'static [usize],
    /// What a number of this wrong length may be, as a sentence behind a space.
    pub(crate) wrong_length: fn(usize) -> &'static str,
    /// Checks the prefix, the date and the like, in a number of a right length.
    pub(crate) form: fn(&[u8]) -> Result<(), Fault>,
    /// The digits that are summed.
    pub(crate) summed: fn(&[u8]) -> Cow<'_, [u8]>,
    /// If this number doubles no digit, what the plain sum of its digits is a multiple of.
    pub(crate) plain_modulus: fn(&[u8]) -> Option<u64>,
    /// What stays the same however the number is written, for finding duplicates.
    pub(crate) identity: fn(&str) -> &str,
    pub(crate) writing: Writing,
    pub(crate) mask: Mask,
}

/// What a kind is written with, besides digits, spaces and dashes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Writing {
    Digits,
    /// Letters are symbols too.
    Letters,
    /// Dots may part the groups.
    Dots,
    /// A plus before the last four digits adds a hundred years of age.
    CenturySign,
    /// `F` may pad the end.
    Padding,
}

/// What a row does not say otherwise. Its mask shows the least.
const ID: Rules = Rules {
    id: "",
    name: "",
    headings: "",
    lengths: &[],
    wrong_length: |_| "",
    form: |_| Ok(()),
    summed: |number| number.into(),
    plain_modulus: |_| None,
    identity: |number| number,
    writing: Writing::Digits,
    mask: Mask::LastThird,
};

const LOST_ZERO: &str = " A spreadsheet may have dropped a leading zero.";

/// Declares [`Kind`] from the table, so that no kind can lack its row.
macro_rules! kinds {
    ($($(#[$attribute:meta])* $kind:ident => $rules:expr,)+) => {
        /// What a number is for.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$attribute])* $kind,)+
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),+];
        }

        static RULES: [Rules; Kind::ALL.len()] = [$($rules),+];
    };
}

kinds! {
    /// The checksum alone.
    #[default]
    Any => Rules { id: "any", mask: Mask::Card, ..ID },

    /// A payment card, with a known brand's prefix and one of that brand's lengths.
    Card => Rules {
        id: "card",
        name: "card",
        headings: "card carte cc karte pan tarjeta",
        form: |number| {
            let brand = brand_of(number).ok_or(Fault::UnknownBrand)?;
            let wrong = Fault::Length(number.len(), brand.lengths, brand.name, "");
            demand(brand.lengths.contains(&number.len()), wrong)
        },
        mask: Mask::Card,
        ..ID
    },

    /// A phone's identity: 15 digits.
    Imei => Rules {
        id: "imei",
        name: "IMEI",
        headings: "imei",
        lengths: &[15],
        wrong_length: |length| match length {
            ..14 => LOST_ZERO,
            14 => " It lacks its check digit, which `luhn complete` adds, or a spreadsheet \
                   dropped a leading zero.",
            16 => " It may be an IMEISV, which ends in a software version and has no check digit.",
            _ => "",
        },
        mask: Mask::Card,
        ..ID
    },

    /// A Canadian social insurance number: 9 digits.
    Sin => Rules {
        id: "sin",
        name: "SIN",
        headings: "sin",
        lengths: &[9],
        wrong_length: lost_zero::<9>,
        ..ID
    },

    /// A US health care provider: 10 digits that start with 1 or 2, summed behind 80840.
    Npi => Rules {
        id: "npi",
        name: "NPI",
        headings: "npi",
        lengths: &[10],
        form: |number| demand(matches!(number[0], b'1' | b'2'), Fault::Prefix("NPI", "1 or 2")),
        summed: |number| [b"80840", number].concat().into(),
        ..ID
    },

    /// A security: two letters, nine letters or digits, and a check digit.
    Isin => Rules {
        id: "isin",
        name: "ISIN",
        headings: "isin",
        lengths: &[12],
        form: |number| {
            let has_country = number[..2].iter().all(u8::is_ascii_uppercase);
            demand(has_country, Fault::Prefix("ISIN", "two letters"))
        },
        // A is 10, and Z is 35.
        summed: |number| {
            let values = number.iter().filter_map(|&symbol| char::from(symbol).to_digit(36));
            values.flat_map(|value| value.to_string().into_bytes()).collect()
        },
        writing: Writing::Letters,
        mask: Mask::Public,
        ..ID
    },

    /// A SIM card: 18 to 20 digits that start with 89, and perhaps `F` as padding.
    Iccid => Rules {
        id: "iccid",
        name: "ICCID",
        headings: "iccid sim",
        lengths: &[18, 19, 20],
        form: |number| demand(number.starts_with(b"89"), Fault::Prefix("ICCID", "89")),
        writing: Writing::Padding,
        mask: Mask::Card,
        ..ID
    },

    /// A French company: 9 digits.
    Siren => Rules {
        id: "siren",
        name: "SIREN",
        headings: "siren",
        lengths: &[9],
        wrong_length: lost_zero::<9>,
        writing: Writing::Dots,
        ..ID
    },

    /// A French company's site: 14 digits, of which the first 9 are a SIREN.
    Siret => Rules {
        id: "siret",
        name: "SIRET",
        headings: "siret",
        lengths: &[14],
        wrong_length: lost_zero::<14>,
        form: |number| demand(is_valid(&number[..9]), Fault::Prefix("SIRET", "a valid SIREN")),
        // La Poste has more sites than the formula leaves numbers for. Its head office keeps it.
        plain_modulus: |number| {
            (number.starts_with(b"356000000") && number != b"35600000000048").then_some(5)
        },
        writing: Writing::Dots,
        ..ID
    },

    /// A Swedish personal or coordination number: 10 or 12 digits that start with a date.
    Personnummer => Rules {
        id: "personnummer",
        name: "Swedish personal",
        headings: "personnummer pnr samordningsnummer",
        lengths: &[10, 12],
        form: |number| {
            let is_real = match date(&number[..number.len() - 4]) {
                // A coordination number adds 60 to the day, and has 0 for an unknown month or day.
                // The tax agency's test numbers also have days that their month lacks.
                (_, 0..=12, 60..=91) => true,
                birth => is_date(birth),
            };
            demand(is_real, Fault::Date)
        },
        summed: |number| number[if number.len() == 12 { 2 } else { 0 }..].into(),
        identity: |number| &number[number.len() - 10..],
        writing: Writing::CenturySign,
        ..ID
    },

    /// A South African identity number: 13 digits that start with a date.
    ZaId => Rules {
        id: "za-id",
        name: "South African ID",
        headings: "id",
        lengths: &[13],
        wrong_length: lost_zero::<13>,
        form: |number| {
            demand(is_date(date(&number[..6])), Fault::Date)?;
            demand(number[10] <= b'2', Fault::Citizenship)
        },
        ..ID
    },

    /// An Israeli identity number: up to 9 digits.
    IlId => Rules {
        id: "il-id",
        name: "Israeli ID",
        headings: "id",
        form: |number| {
            demand(number.len() <= 9, Fault::Length(number.len(), &[9], "Israeli ID", ""))
        },
        identity: |number| number.trim_start_matches('0'),
        ..ID
    },
}

impl Kind {
    /// Its name on the command line, such as `za-id`.
    pub fn id(self) -> &'static str {
        self.rules().id
    }

    #[inline]
    pub(crate) fn rules(self) -> &'static Rules {
        &RULES[self as usize]
    }

    /// Checks all but the checksum of a number in ASCII.
    #[inline]
    pub(crate) fn check_form(self, number: &[u8]) -> Result<(), Fault> {
        let (rules, length) = (self.rules(), number.len());
        if self != Self::Any && number.iter().all(|&digit| digit == b'0') {
            return Err(Fault::AllZeros);
        }
        if !rules.lengths.is_empty() && !rules.lengths.contains(&length) {
            let guess = (rules.wrong_length)(length);
            return Err(Fault::Length(length, rules.lengths, rules.name, guess));
        }
        (rules.form)(number)
    }

    /// Whether the total of a number in ASCII comes out.
    #[inline]
    pub(crate) fn sums_up(self, number: &[u8]) -> bool {
        let rules = self.rules();
        if let Some(modulus) = (rules.plain_modulus)(number) {
            let total: u64 = number.iter().map(|digit| u64::from(digit - b'0')).sum();
            return total.is_multiple_of(modulus);
        }
        number.last().is_some_and(u8::is_ascii_digit) && is_valid(&(rules.summed)(number))
    }
}

fn demand(holds: bool, fault: Fault) -> Result<(), Fault> {
    holds.then_some(()).ok_or(fault)
}

fn lost_zero<const WANTED: usize>(length: usize) -> &'static str {
    if length < WANTED { LOST_ZERO } else { "" }
}

/// The year, month and day of YYMMDD or YYYYMMDD.
fn date(digits: &[u8]) -> (u32, u32, u32) {
    let date = (digits.iter()).fold(0, |value, digit| value * 10 + u32::from(digit - b'0'));
    (date / 10_000, date / 100 % 100, date % 100)
}

fn is_date((year, month, day): (u32, u32, u32)) -> bool {
    let is_leap = year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 });
    let days = match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    (1..=days).contains(&day)
}
