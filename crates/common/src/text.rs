//! Numbers and users' text, written for people to read.

use std::fmt::Display;
use std::path::Path;

/// A whole number with its thousands marked: `1,000,000`.
pub fn grouped(whole: impl Display) -> String {
    let plain = whole.to_string();
    let digits = plain.trim_start_matches(['-', '+']);
    let mut text = plain[..plain.len() - digits.len()].to_owned();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count and its noun, which takes a plain `s`: `1 step`, `2,000 steps`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Items as a phrase: `1, 2 and 3` when `last_word` is `and`.
pub fn listed(items: impl IntoIterator<Item: Display>, last_word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A value to `digits` significant digits, without trailing zeros: `0.573144`, `81,123.5`, `2.5e-9`.
/// Below 10^15 the whole part is never rounded away.
pub fn significant(value: f64, digits: usize) -> String {
    if value == 0.0 || !value.is_finite() {
        return (value + 0.0).to_string();
    }
    let (_, exponent) = rounded(value, digits);
    if !(-5..15).contains(&exponent) {
        return exponential(value, 0, digits);
    }
    let decimals = (digits as i128 - 1 - exponent).max(0) as usize;
    let fixed = format!("{value:.decimals$}");
    match without_trailing_zeros(&fixed).split_once('.') {
        Some((whole, part)) => format!("{}.{part}", grouped(whole)),
        None => grouped(without_trailing_zeros(&fixed)),
    }
}

/// `mantissa × 10^exponent` to `digits` significant digits: `1.65e-4500000000`.
pub(crate) fn exponential(mantissa: f64, exponent: i128, digits: usize) -> String {
    let (leading, shift) = rounded(mantissa, digits);
    format!("{}e{}", without_trailing_zeros(&leading), exponent + shift)
}

fn rounded(value: f64, digits: usize) -> (String, i128) {
    let text = format!("{value:.*e}", digits.saturating_sub(1));
    let (leading, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (leading.to_owned(), exponent.parse().unwrap_or(0))
}

fn without_trailing_zeros(number: &str) -> &str {
    if number.contains('.') {
        number.trim_end_matches('0').trim_end_matches('.')
    } else {
        number
    }
}

/// A chance as a percentage of four significant digits, or as many more as keep a chance below 1
/// from reading `100%`.
pub fn percent(chance: f64) -> String {
    let shown = (4..=17)
        .map(|digits| significant(chance * 100.0, digits))
        .find(|shown| shown != "100" || chance >= 1.0);
    format!("{}%", shown.as_deref().unwrap_or("99.99999999999999"))
}

/// A length of time in its largest fitting unit: `3.2 seconds`, `41 years`.
pub fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] = [
        (31_557_600.0, "year"),
        (86_400.0, "day"),
        (3600.0, "hour"),
        (60.0, "minute"),
    ];
    let (length, unit) = UNITS
        .into_iter()
        .find(|(length, _)| seconds >= *length)
        .unwrap_or((1.0, "second"));
    let amount = significant(seconds / length, 2);
    format!("{amount} {unit}{}", if amount == "1" { "" } else { "s" })
}

/// Whether a terminal would obey the character, or reorder text around it, instead of showing it.
pub(crate) fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// A user's text with control characters spelled out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A user's text for a message: printable, in quotes, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("'{}…'", printable(&text[..cut])),
        None => format!("'{}'", printable(text)),
    }
}

/// A file's name for a message: like [`quoted`], but whole, since its end matters most.
pub fn quoted_path(path: impl AsRef<Path>) -> String {
    format!("'{}'", printable(&path.as_ref().to_string_lossy()))
}

/// An input's name for a message, where `-` is standard input.
pub fn input_name(path: &Path) -> String {
    if path == "-" {
        "standard input".to_owned()
    } else {
        quoted_path(path)
    }
}

/// Whether a cell of CSV needs quotes. Some spreadsheets split at semicolons too, which could start
/// a new cell with a formula.
pub fn needs_quotes(cell: &[u8]) -> bool {
    (cell.iter()).any(|byte| matches!(byte, b',' | b';' | b'"' | b'\t' | b'\r' | b'\n'))
}

/// A cell for CSV, in quotes if it needs them.
pub fn csv_quoted(cell: String) -> String {
    if needs_quotes(cell.as_bytes()) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

/// Whether a spreadsheet would run a cell as a formula. One of only digits, spaces, currency signs
/// and the punctuation of numbers, such as `+44 20 7946 0958` or `-$5.00`, can run nothing.
pub fn is_formula(cell: &str) -> bool {
    let cell = cell.trim_start_matches(|c: char| c.is_whitespace() || c.is_control());
    let is_currency =
        |c| matches!(c, '$' | '¢'..='¥' | '฿' | '₠'..='\u{20cf}' | '￠' | '￡' | '￥' | '￦');
    let is_of_numbers = |(before, c): (char, char)| match c {
        'e' | 'E' => before.is_ascii_digit(),
        // Address books wrap a phone number in direction marks.
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' => true,
        // Straight behind a digit, a plus makes a sum.
        '+' | '＋' => !before.is_numeric(),
        _ => {
            c.is_numeric()
                || c.is_whitespace()
                || is_currency(c)
                || "-－−‐‑–.,:;/()%‰'’".contains(c)
        }
    };
    let mut pairs = [' '].into_iter().chain(cell.chars()).zip(cell.chars());
    cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !pairs.all(is_of_numbers)
}

/// A cell for CSV, marked as text if a spreadsheet would run it as a formula.
pub fn defused(cell: String) -> String {
    if is_formula(&cell) {
        format!("'{cell}")
    } else {
        cell
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        let cases = [
            (grouped(-1_234_567), "-1,234,567"),
            (grouped(-123), "-123"),
            (counted(1, "step"), "1 step"),
            (counted(2000, "step"), "2,000 steps"),
            (listed([1, 2, 3], "or"), "1, 2 or 3"),
            (listed([1], "or"), "1"),
            (significant(81_123.456, 6), "81,123.5"),
            (significant(-0.999_999_9, 3), "-1"),
            (significant(1200.0, 2), "1,200"),
            (significant(2.5e-9, 6), "2.5e-9"),
            (significant(-0.0, 6), "0"),
            (percent(0.573_144_1), "57.31%"),
            (percent(0.999_999_7), "99.99997%"),
            (percent(1.0), "100%"),
            (duration(90.0), "1.5 minutes"),
        ];
        for (shown, expected) in cases {
            assert_eq!(shown, expected);
        }
    }

    #[test]
    fn only_what_can_run_is_a_formula() {
        let numbers = "+44 20 7946 0958|+1 (202) 555-0100 / +1-202-555-0101|-$5.00|-5,00\u{a0}€|-5%|\
            -1'000|-1.5e+7|-01:30|-|a=1";
        for cell in numbers.split('|') {
            assert!(!is_formula(cell), "{cell}");
        }
        for cell in [
            "=1",
            "@1",
            "-2+3",
            "-E1",
            "-$A$1",
            "+1+cmd|' /C x'!A0",
            "\0 =1",
            "+1;=2",
            "＝1",
        ] {
            assert!(is_formula(cell), "{cell}");
        }
    }

    #[test]
    fn users_text_stays_text() {
        assert_eq!(printable("é\x1b[2J\n\u{202e}"), r"é\u{1b}[2J\n\u{202e}");
        assert_eq!(quoted(&"é".repeat(99)), format!("'{}…'", "é".repeat(60)));
    }
}
