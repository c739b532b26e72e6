//! Telling a card from the middle of something else: a longer number, a hash, a UUID or a decimal.

/// What parts two groups of digits: up to three symbols, padded with zeros. A bare number has none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Gap([u8; 3]);

impl Gap {
    /// `None` if a gap cannot go on so.
    pub(super) fn with(mut self, symbol: u8) -> Option<Self> {
        let place = self.0.iter_mut().find(|place| **place == 0)?;
        *place = b" -+._/\t,;:|~\"'".contains(&symbol).then_some(symbol)?;
        Some(self)
    }

    pub(super) fn is_space_or_dash(self) -> bool {
        matches!(self.symbols(), b" " | b"-")
    }

    fn symbols(&self) -> &[u8] {
        &self.0[..self.0.iter().take_while(|&&symbol| symbol != 0).count()]
    }
}

/// Whether a card of so many `digits` is one, between these symbols.
pub(super) fn stands_apart(before: &[u8], digits: usize, gap: Gap, after: &[u8]) -> bool {
    let gap = gap.symbols();
    let prefix = before.rsplit(is_no_letter_or_digit).next().unwrap_or(&[]);
    let suffix = after.split(is_no_letter_or_digit).next().unwrap_or(&[]);
    let (is_track_1, track_2) = (
        before.ends_with(b"%B") || (before.ends_with(b"B") && after.starts_with(b"^")),
        track_2_rest(suffix).filter(|_| gap.is_empty()),
    );
    let is_tagged = match tagged_length(before) {
        Some(length) => digits == length || (digits + 1 == length && is_padding(suffix.first())),
        None => track_2.is_some() && has_track_2_tag(before),
    };
    let ends_track_2 = track_2.is_some_and(|rest| {
        let mut others = rest.iter().skip_while(|symbol| symbol.is_ascii_digit());
        others.all(|symbol| is_padding(Some(symbol)))
    });
    let is_padded = suffix != b"f" && suffix.iter().all(|symbol| is_padding(Some(symbol)));
    is_tagged
        || ((is_track_1 || !continues_code(prefix))
            && (ends_track_2 || is_padded || !is_code(suffix.iter()))
            && !is_in_decimal(before, gap, after)
            && !is_in_list(before, gap, after))
}

fn is_no_letter_or_digit(symbol: &u8) -> bool {
    !symbol.is_ascii_alphanumeric()
}

/// Whether the letters and digits that run into a number make it the end of a hash, an IBAN or a
/// time such as `20250314T…`. A word, as in `user42card…`, does not.
fn continues_code(prefix: &[u8]) -> bool {
    let letters = prefix
        .iter()
        .rev()
        .take_while(|it| it.is_ascii_alphabetic());
    let is_iban = matches!(
        prefix,
        [b'A'..=b'z', b'A'..=b'z', b'0'..=b'9', b'0'..=b'9', ..]
    );
    let is_hex_word = [&b"cc"[..], b"acc"]
        .iter()
        .any(|it| prefix.eq_ignore_ascii_case(it));
    is_iban
        || letters.count() < prefix.len().min(3)
        || (is_code(prefix.iter().rev()) && !is_hex_word)
}

/// Whether what touches a number, read away from it, goes on as a number or a hash does. A word
/// such as `card` soon has a letter that is not hexadecimal.
fn is_code<'a>(word: impl ExactSizeIterator<Item = &'a u8> + Clone) -> bool {
    let first = word.clone().next();
    first.is_some_and(|first| first.is_ascii_digit() || word.take(4).all(u8::is_ascii_hexdigit))
}

/// A fraction of zeros leaves a number whole, and more dots make it part of a name: `2024.4111….log`,
/// `2024.01.05.4111…`.
fn is_in_decimal(before: &[u8], gap: &[u8], after: &[u8]) -> bool {
    let goes_on = |text: &[u8]| matches!(text, [b'.', next, ..] if next.is_ascii_alphanumeric());
    let follows_date = matches!(
        before,
        [.., b'.', b'0' | b'1', _, b'.', b'0'..=b'3', _, b'.']
    );
    let is_fraction = matches!(before, [.., b'0'..=b'9', b'.']) && !goes_on(after) && !follows_date;
    let has_fraction = after.strip_prefix(b".").is_some_and(|rest| {
        let (fraction, rest) = rest.split_at(leading_digits(rest));
        fraction.iter().any(|&digit| digit != b'0') && !goes_on(rest)
    });
    matches!(gap, b"" | b" ") && (is_fraction || has_fraction)
}

/// Whether the groups are some of the columns of a table, or some of the groups of an IBAN.
fn is_in_list(before: &[u8], gap: &[u8], after: &[u8]) -> bool {
    match gap {
        b"" | b"-" | b"+" | b"." | b"_" => false,
        b" " => before.strip_suffix(gap).is_some_and(|before| {
            let groups = before.rsplit(is_no_letter_or_digit);
            (groups
                .take_while(|group| group.len() == 4 && !group.iter().any(u8::is_ascii_lowercase)))
            .any(|group| matches!(group, [b'A'..=b'Z', b'A'..=b'Z', b'0'..=b'9', b'0'..=b'9']))
        }),
        _ => {
            matches!(before.strip_suffix(gap), Some([.., b'0'..=b'9']))
                || matches!(after.strip_prefix(gap), Some([b'0'..=b'9', ..]))
        }
    }
}

/// On a chip, track 2 is the card, `D`, the year and month of expiry, and more digits. This is
/// what follows the month.
fn track_2_rest(suffix: &[u8]) -> Option<&[u8]> {
    let [b'D' | b'd', rest @ ..] = suffix else {
        return None;
    };
    rest.get(4..).filter(|_| leading_digits(rest) >= 4)
}

/// A chip's data is hexadecimal, with a tag and a length in bytes before each value. Track 2 has
/// the tag 57 or 9F6B, and up to 19 bytes.
fn has_track_2_tag(before: &[u8]) -> bool {
    matches!(
        before,
        [.., b'5', b'7', b'0' | b'1', _] | [.., b'6', b'B' | b'b', b'0' | b'1', _]
    )
}

/// How many digits follow the tag 5A, which holds the card alone. The last may be `F`, as padding.
pub(super) fn tagged_length(before: &[u8]) -> Option<usize> {
    let [.., b'5', b'A' | b'a', b'0', bytes] = *before else {
        return None;
    };
    let bytes = char::from(bytes).to_digit(11).filter(|&bytes| bytes >= 7)?;
    Some(2 * bytes as usize)
}

fn is_padding(symbol: Option<&u8>) -> bool {
    matches!(symbol, Some(b'F' | b'f'))
}

/// A quick refusal: whether these bytes end in a digit that is no part of an escape or a tag.
#[inline]
pub(super) fn is_mid_number(before: &[u8]) -> bool {
    // `\u0022` is the longest escape that ends in a digit.
    let mut recent = before.iter().rev().take(6);
    before.last().is_some_and(u8::is_ascii_digit)
        && !recent.any(|byte| matches!(byte, b'%' | b'\\' | b'#'))
        && !has_track_2_tag(before)
        && tagged_length(before).is_none()
}

/// The exponent in `e+15` or `E15`, if the text starts with one.
pub(super) fn exponent(text: &[u8]) -> Option<usize> {
    let ([b'e' | b'E', b'+', rest @ ..] | [b'e' | b'E', rest @ ..]) = text else {
        return None;
    };
    str::from_utf8(&rest[..leading_digits(rest)])
        .ok()?
        .parse()
        .ok()
}

fn leading_digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}
