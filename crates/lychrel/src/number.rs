//! A number of any size, as packed digits.

use std::fmt;

use num_bigint::BigUint;

use crate::error::Error;
use crate::kernel::{self, MARGIN};

const SYMBOLS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// A whole number from 0, in a base from 2 to 36. It displays in that base.
#[derive(Clone)]
pub struct Number {
    base: u8,
    length: usize,
    digits: Buffer,
    /// Receives the next sum. Up to base 16 the two together hold a byte a digit.
    spare: Buffer,
}

/// Zeros, but for the digits that start at `origin`.
#[derive(Clone, Default)]
struct Buffer {
    bytes: Vec<u8>,
    origin: usize,
}

impl Buffer {
    /// Makes room for `size` bytes of digits, and keeps those that are there.
    #[inline]
    fn reserve(&mut self, size: usize) {
        const CACHE_LINE: usize = 64;
        if self.bytes.len() - self.origin >= size {
            return;
        }
        let mut bytes = vec![0; MARGIN + CACHE_LINE + size + size / 16 + 16];
        // Vectors that straddle cache lines are far slower.
        let origin = MARGIN + bytes[MARGIN..].as_ptr().align_offset(CACHE_LINE) % CACHE_LINE;
        let old = &self.bytes[self.origin..];
        bytes[origin..][..old.len()].copy_from_slice(old);
        *self = Self { bytes, origin };
    }
}

/// The bits that a digit of this base is stored in.
pub(crate) fn bits_for(base: u8) -> u32 {
    if base <= 16 { 4 } else { 8 }
}

pub(crate) fn check_base(base: u8) -> Result<u8, Error> {
    (2..=36)
        .contains(&base)
        .then_some(base)
        .ok_or(Error::BadBase(base))
}

/// The digits of `value`, lowest first.
pub(crate) fn digits_of(mut value: u128, base: u8) -> Vec<u8> {
    let mut digits = Vec::with_capacity(32);
    loop {
        digits.push((value % u128::from(base)) as u8);
        value /= u128::from(base);
        if value == 0 {
            return digits;
        }
    }
}

impl Number {
    /// Reads plain digits, with letters of either case for those above 9.
    ///
    /// # Errors
    /// If the base is not from 2 to 36, or the text is empty or holds anything but its digits.
    pub fn parse(text: &str, base: u8) -> Result<Self, Error> {
        check_base(base)?;
        let digit = |symbol: char| match symbol.to_digit(base.into()) {
            Some(digit) => Ok(digit as u8),
            None if text.starts_with(['-', '−']) => Err(Error::Negative),
            None => Err(Error::BadDigit(symbol, base)),
        };
        let mut digits = text
            .chars()
            .map(digit)
            .collect::<Result<Vec<u8>, Error>>()?;
        if digits.is_empty() {
            return Err(Error::NoDigits);
        }
        digits.reverse();
        Ok(Self::from_digits(&digits, base))
    }

    /// From at least one digit, lowest first.
    pub(crate) fn from_digits(digits: &[u8], base: u8) -> Self {
        let mut number = Self {
            base,
            length: 0,
            digits: Buffer::default(),
            spare: Buffer::default(),
        };
        number.assign(digits);
        number
    }

    /// Takes a new value, and keeps its memory.
    pub(crate) fn assign(&mut self, digits: &[u8]) {
        self.length = digits.iter().rposition(|&digit| digit != 0).unwrap_or(0) + 1;
        self.digits.bytes.fill(0);
        self.spare.bytes.fill(0);
        let bits = bits_for(self.base) as usize;
        self.digits
            .reserve(kernel::bytes_for_sum(self.length, bits as u32));
        let (bytes, per_byte) = (&mut self.digits.bytes[self.digits.origin..], 8 / bits);
        for (place, digit) in digits[..self.length].iter().enumerate() {
            bytes[place / per_byte] |= digit << (place % per_byte * bits);
        }
    }

    /// The base that it is written in.
    pub fn base(&self) -> u8 {
        self.base
    }

    /// The same value in another base, which is from 2 to 36.
    pub(crate) fn in_base(&self, base: u8) -> Self {
        if base == self.base {
            return self.clone();
        }
        let value = BigUint::from_radix_le(&Vec::from_iter(self.digits()), self.base.into());
        Self::from_digits(&value.unwrap_or_default().to_radix_le(base.into()), base)
    }

    /// The number that its digits make when read backwards.
    pub(crate) fn reversed(&self) -> Self {
        Self::from_digits(&Vec::from_iter(self.digits().rev()), self.base)
    }

    /// Lowest first.
    fn digits(&self) -> impl DoubleEndedIterator<Item = u8> {
        (0..self.length).map(|place| self.digit(place))
    }

    /// How many digits it has.
    pub fn digit_count(&self) -> u64 {
        self.length as u64
    }

    /// Whether it reads the same both ways.
    pub fn is_palindrome(&self) -> bool {
        (0..self.length / 2).all(|place| self.digit(place) == self.digit(self.length - 1 - place))
    }

    /// Adds its reverse to it.
    pub fn reverse_add(&mut self) {
        let bits = bits_for(self.base);
        let size = kernel::bytes_for_sum(self.length, bits);
        self.digits.reserve(size);
        self.spare.reserve(size);
        let source = &self.digits.bytes[self.digits.origin - MARGIN..];
        let sum = &mut self.spare.bytes[self.spare.origin..];
        if bits == 4 {
            kernel::reverse_add::<4>(source, self.length, self.base, sum);
        } else {
            kernel::reverse_add::<8>(source, self.length, self.base, sum);
        }
        std::mem::swap(&mut self.digits, &mut self.spare);
        self.length += usize::from(self.digit(self.length) != 0);
    }

    /// The bytes that hold its digits. Within a base, they tell it from every other number.
    pub(crate) fn packed(&self) -> &[u8] {
        let size = self.length.div_ceil(8 / bits_for(self.base) as usize);
        &self.digits.bytes[self.digits.origin..][..size]
    }

    /// The sum of its digits.
    pub(crate) fn digit_sum(&self) -> u64 {
        self.digits().map(u64::from).sum()
    }

    /// Its text, `width` symbols at a time, so that a huge number needs no second copy.
    pub(crate) fn lines(&self, width: usize) -> impl Iterator<Item = String> {
        (1..=self.length).rev().step_by(width).map(move |end| {
            let places = (end.saturating_sub(width)..end).rev();
            places
                .map(|place| char::from(SYMBOLS[usize::from(self.digit(place))]))
                .collect()
        })
    }

    #[inline]
    fn digit(&self, place: usize) -> u8 {
        let Buffer { bytes, origin } = &self.digits;
        if bits_for(self.base) == 4 {
            bytes[origin + place / 2] >> (place % 2 * 4) & 0xf
        } else {
            bytes[origin + place]
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines(4096)
            .try_for_each(|line| formatter.write_str(&line))
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self} in base {}", self.base)
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.base == other.base && self.packed() == other.packed()
    }
}

impl Eq for Number {}
