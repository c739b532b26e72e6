//! What can be wrong with a number. No message repeats its digits, which may be secret.

use std::fmt;

use heptad_common::text::{grouped, listed, quoted};
use serde::Serialize;

const EXPORT_AGAIN: &str = "export it again from its source, into a column formatted as Text";

/// The outcome of a check.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It passes.
    Valid,
    /// It reads as a number, but its checksum, length or prefix is wrong.
    Invalid,
    /// It does not read as a number.
    Malformed,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Valid => "valid",
            Self::Invalid => "invalid",
            Self::Malformed => "malformed",
        })
    }
}

/// Why a number fails. In JSON it is a stable code, such as `wrong_checksum`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The total does not come out.
    WrongChecksum,
    /// The kind, the brand or the caller wants another length.
    WrongLength,
    /// The kind wants another start.
    WrongPrefix,
    /// No brand of card starts so.
    UnknownBrand,
    /// A card number or an ID of nothing but zeros.
    AllZeros,
    /// The digits after the fifteenth are all zeros: two or more in a number that fails, or
    /// throughout a column in which most fail.
    ExcelZeroTail,
    /// It is written like `4.11111E+15`, or is a numeric cell of more than 15 digits.
    ExcelScientific,
    /// It ends in a decimal part, such as `.0`.
    DecimalPoint,
    /// There are no digits.
    Empty,
    /// There is a check digit and nothing to check.
    TooShort,
    /// It starts with a plus or a minus.
    Signed,
    /// Some digits are hidden.
    Masked,
    /// It holds a letter or another character that is no separator.
    BadCharacter,
    /// The date of birth in it does not exist.
    WrongDate,
    /// The digit for citizenship has no meaning.
    WrongCitizenship,
    /// It has appeared before.
    Duplicate,
    /// A cell holds more than one number.
    SeveralNumbers,
    /// A cell holds a formula that was saved without its result.
    UncomputedFormula,
}

/// Its code, as in JSON.
impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// A reason with what its message needs. It is cheap to make, since most are only counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "files"), allow(dead_code))]
pub(crate) enum Fault {
    Checksum,
    /// The checksum fails, and so many digits after the fifteenth are all zeros.
    ZeroTail(usize),
    /// The length found, and the one that the caller asked for.
    NotAskedLength(usize, usize),
    /// The length found, those allowed, the kind or brand that says so, and a guess at the cause.
    Length(usize, &'static [usize], &'static str, &'static str),
    /// The kind, and how it starts.
    Prefix(&'static str, &'static str),
    UnknownBrand,
    AllZeros,
    Date,
    Citizenship,
    /// Zeros after the fifteenth digit, in a column that has them throughout.
    ZeroedColumn,
    Scientific,
    DecimalPoint,
    /// Written with an exponent or a decimal point, as the reason says, but with every digit.
    Quantity(Reason),
    SeveralNumbers,
    Formula,
    Empty,
    TooShort,
    Signed,
    Masked,
    /// The character, its position from 1, and what should be there.
    Character(char, usize, &'static str),
}

impl Fault {
    pub(crate) fn reason(self) -> Reason {
        match self {
            Self::Checksum | Self::ZeroTail(1) => Reason::WrongChecksum,
            Self::ZeroTail(_) | Self::ZeroedColumn => Reason::ExcelZeroTail,
            Self::NotAskedLength(..) | Self::Length(..) => Reason::WrongLength,
            Self::Prefix(..) => Reason::WrongPrefix,
            Self::UnknownBrand => Reason::UnknownBrand,
            Self::AllZeros => Reason::AllZeros,
            Self::Scientific => Reason::ExcelScientific,
            Self::DecimalPoint => Reason::DecimalPoint,
            Self::Date => Reason::WrongDate,
            Self::Citizenship => Reason::WrongCitizenship,
            Self::Quantity(reason) => reason,
            Self::SeveralNumbers => Reason::SeveralNumbers,
            Self::Formula => Reason::UncomputedFormula,
            Self::Empty => Reason::Empty,
            Self::TooShort => Reason::TooShort,
            Self::Signed => Reason::Signed,
            Self::Masked => Reason::Masked,
            Self::Character(..) => Reason::BadCharacter,
        }
    }

    pub(crate) fn verdict(self) -> Verdict {
        match self.reason() {
            Reason::WrongChecksum
            | Reason::WrongLength
            | Reason::WrongPrefix
            | Reason::WrongDate
            | Reason::WrongCitizenship
            | Reason::UnknownBrand
            | Reason::AllZeros
            | Reason::ExcelZeroTail => Verdict::Invalid,
            _ => Verdict::Malformed,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Checksum => write!(out, "The checksum is wrong."),
            Self::ZeroTail(1) => write!(
                out,
                "The checksum is wrong. If Excel, which keeps 15 digits, zeroed the last one, \
                 {EXPORT_AGAIN}."
            ),
            Self::ZeroTail(zeros) => write!(
                out,
                "Excel keeps 15 digits and seems to have zeroed the last {zeros}; {EXPORT_AGAIN}."
            ),
            Self::NotAskedLength(found, asked) => write!(
                out,
                "Its length is {}, not {}.",
                grouped(found),
                grouped(asked)
            ),
            Self::ZeroedColumn => write!(
                out,
                "Excel keeps 15 digits and seems to have zeroed the rest; {EXPORT_AGAIN}."
            ),
            Self::Length(found, allowed, name, guess) => write!(
                out,
                "Its length is {}, but {name} numbers have {}.{guess}",
                grouped(found),
                listed(allowed, "or")
            ),
            Self::Prefix(name, start) => {
                write!(out, "It does not start with {start}, as {name} numbers do.")
            }
            Self::UnknownBrand => write!(out, "No known brand of card starts with these digits."),
            Self::AllZeros => write!(out, "All zeros is no card or ID."),
            Self::Date => write!(out, "It does not start with a real date of birth."),
            Self::Citizenship => write!(
                out,
                "Its eleventh digit, for citizenship, is not 0, 1 or 2."
            ),
            Self::Quantity(_) => write!(
                out,
                "Every digit is there, but it is written as a quantity; save it as text, without \
                 a decimal point or an exponent."
            ),
            Self::SeveralNumbers => write!(
                out,
                "It seems to be several numbers; give each its own cell. If it is one, say so \
                 with --length."
            ),
            Self::Formula => write!(
                out,
                "It is a formula that was never computed; open the workbook in a spreadsheet and \
                 save it again."
            ),
            Self::Scientific => write!(
                out,
                "Excel or another spreadsheet stored it as a number and cut its digits; \
                 {EXPORT_AGAIN}."
            ),
            Self::DecimalPoint => write!(
                out,
                "It has a decimal part, so Excel or a script took it for a quantity and may have \
                 rounded it; {EXPORT_AGAIN}."
            ),
            Self::Empty => write!(out, "It is empty."),
            Self::TooShort => write!(out, "One digit is a check digit with nothing to check."),
            Self::Signed => write!(out, "It starts with a sign."),
            Self::Masked => write!(out, "Some of its digits are masked."),
            Self::Character(character, position, wanted) => write!(
                out,
                "{} at position {} is not {wanted}.",
                quoted(&character.to_string()),
                grouped(position)
            ),
        }
    }
}
