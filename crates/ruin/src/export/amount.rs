//! One cell as an amount: `-80.25`, `$(1,250.50)`, `1.250,50 €`, `-500 USD`, `2R` or `0.3%`.

use heptad_common::number;
use num_rational::BigRational;

use super::DecimalMark;

const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '‑'];
/// The marks that may group thousands, besides the point and the comma.
const GROUP_MARKS: [char; 7] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', UNREADABLE];
const CURRENCY_SIGNS: &str = "$€£¥₹₩₽₪₺₫₱₴฿₿\u{fffd}";
/// Only known words are units: the `k` of `1.2k` and the `DR` of `80 DR` change the amount.
const UNIT_WORDS: &str = "r u unit units bb chip chips pt pts point points pip pips tick ticks kr \
                          kr. zł kč ft fr. usd eur gbp usdt usdc";
/// What a byte that is not UTF-8 becomes, such as the pound sign in a file from Excel.
pub(super) const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

/// A cell taken apart. Its digits are not yet read, since only the whole column tells whether
/// `1,250` is above a thousand.
#[derive(Debug)]
pub(super) struct Amount<'a> {
    is_loss: bool,
    digits: &'a str,
    exponent: &'a str,
    /// In lower case; empty if there is none.
    pub(super) unit: String,
}

impl<'a> Amount<'a> {
    pub(super) fn of(cell: &'a str) -> Option<Self> {
        let Some(first) = cell.find(|c: char| c.is_ascii_digit()) else {
            return Self::accountants_zero(cell);
        };
        let first = first - usize::from(cell[..first].ends_with(['.', ',']));
        let last = cell.rfind(|c: char| c.is_ascii_digit())?;
        let (before, after) = (&cell[..first], &cell[last + 1..]);
        let number = &cell[first..=last];
        let (digits, exponent) = number.split_at(number.find(['e', 'E']).unwrap_or(number.len()));

        let is_sign = |c: char| "+()".contains(c) || MINUS_SIGNS.contains(&c);
        let signs = |text: &str| -> String {
            let plain = |c| if MINUS_SIGNS.contains(&c) { '-' } else { c };
            text.chars().filter(|&c| is_sign(c)).map(plain).collect()
        };
        let is_loss = match (signs(before).as_str(), signs(after).as_str()) {
            ("" | "+", "") => false,
            ("-", "") | ("", "-") | ("(", ")") => true,
            _ => return None,
        };
        // `ABC-123` is a name, and `ABC -123` an amount.
        let is_name = (before.trim_end_matches(MINUS_SIGNS)).ends_with(char::is_alphabetic);
        let units = [before, after].map(|side| side.replace(is_sign, ""));
        let units = units
            .each_ref()
            .map(|unit| unit.trim_matches(|c: char| c.is_whitespace()));
        let amount = Self {
            is_loss,
            digits,
            exponent,
            unit: units.concat().to_lowercase(),
        };
        let is_number = (exponent.is_empty() || exponent[1..].parse::<i8>().is_ok())
            && (DecimalMark::BOTH.iter()).any(|&mark| amount.fits(mark));
        (is_number && !is_name && units.into_iter().all(is_unit)).then_some(amount)
    }

    /// A spreadsheet's accounting format writes 0 as `$ -`.
    fn accountants_zero(cell: &str) -> Option<Self> {
        let unit = (cell.strip_suffix('-').or(cell.strip_prefix('-')))?.trim();
        (unit.chars().count() == 1 && CURRENCY_SIGNS.contains(unit)).then(|| Self {
            is_loss: false,
            digits: "0",
            exponent: "",
            unit: unit.to_owned(),
        })
    }

    pub(super) fn is_loss(&self) -> bool {
        self.is_loss
    }

    pub(super) fn is_zero(&self) -> bool {
        !self.digits.contains(|c| matches!(c, '1'..='9'))
    }

    /// Whether it has the 15 or more digits with which a script writes a float.
    pub(super) fn is_float(&self) -> bool {
        let digits = self.digits.trim_start_matches(['0', '.', ',']);
        digits.matches(|c: char| c.is_ascii_digit()).count() >= 15
    }

    /// Whether the digits make a number with this mark for decimals.
    pub(super) fn fits(&self, mark: DecimalMark) -> bool {
        let (whole, decimals) = self.parts(mark);
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let groups: Vec<&str> = whole.split(is_group_mark).collect();
        let is_grouped_well = match groups[..] {
            // India groups by twos above the thousands: 1,25,000.
            [first, ref middle @ .., last] => {
                (1..=3).contains(&first.len())
                    && !first.starts_with('0')
                    && (middle.iter())
                        .all(|group| group.len() == 3 || (group.len() == 2 && whole.contains(',')))
                    && last.len() == 3
            }
            _ => true,
        };
        is_grouped_well && groups.into_iter().all(is_digits) && is_digits(decimals)
    }

    /// Whether the point and the comma give it different values, as they do `1.250`. Beside a
    /// dollar or pound sign, a comma is never a decimal mark.
    pub(super) fn is_ambiguous(&self) -> bool {
        let is_english = self.unit.contains(['$', '£']) && self.digits.contains(',');
        self.digits.contains(['.', ','])
            && DecimalMark::BOTH.iter().all(|&mark| self.fits(mark))
            && !is_english
    }

    /// The value without its unit, so 5 for `5%`.
    pub(super) fn value(&self, mark: DecimalMark) -> Option<BigRational> {
        let (whole, decimals) = self.parts(mark);
        let whole = whole.replace(is_group_mark, "");
        let size = number::rational(&format!("0{whole}.{decimals}{}", self.exponent)).ok();
        let size = size.filter(|_| self.fits(mark))?;
        Some(if self.is_loss { -size } else { size })
    }

    fn parts(&self, mark: DecimalMark) -> (&'a str, &'a str) {
        let mark = match mark {
            DecimalMark::Point => '.',
            DecimalMark::Comma => ',',
        };
        self.digits.split_once(mark).unwrap_or((self.digits, ""))
    }
}

fn is_group_mark(character: char) -> bool {
    matches!(character, '.' | ',') || GROUP_MARKS.contains(&character)
}

/// Nothing, `%`, a currency's sign with up to two letters (`US$`), its code (`CHF`), or a known word.
fn is_unit(text: &str) -> bool {
    let is_sign = |c: char| CURRENCY_SIGNS.contains(c);
    let letters = text.trim_end_matches(is_sign);
    let is_capitals = letters.bytes().all(|byte| byte.is_ascii_uppercase());
    match (letters.len(), letters.len() < text.len()) {
        (0, _) => true,
        (1..=2, true) | (3, false) if is_capitals => true,
        _ => text == "%" || (UNIT_WORDS.split(' ')).any(|word| word == text.to_lowercase()),
    }
}
