//! One term after another.

use heptad_common::Observer;
use num_bigint::BigInt;

use crate::error::Error;
use crate::sequence::Sequence;
use crate::whole::within_limit;

impl Sequence {
    /// All terms from index 0 on, without end.
    pub fn terms(self) -> impl Iterator<Item = BigInt> + use<> {
        let [mut current, mut next] = [0, 1].map(|index| BigInt::from(self.plain_term(index)));
        std::iter::repeat_with(move || {
            let after = &current + &next;
            std::mem::replace(&mut current, std::mem::replace(&mut next, after))
        })
    }

    /// All terms from index `first` on, in decimal and without end. They are added in decimal too,
    /// since converting each would cost far more than finding it.
    ///
    /// # Errors
    /// As for [`nth`](Self::nth), at `first` or the index after it,
    /// or if the observer stops the work.
    pub fn decimals(
        self,
        first: i64,
        observer: &dyn Observer,
    ) -> Result<impl Iterator<Item = String> + use<>, Error> {
        within_limit(first.saturating_add(1))?;
        let mut current = self.unsigned_decimal(first, observer)?;
        let mut next = self.unsigned_decimal(first + 1, observer)?;
        Ok((first..).map(move |index| {
            // Without their signs, the terms shrink on the way to index 0 as they grow beyond it.
            let after = match index {
                -1 => self.plain_term(1).to_string(),
                ..-1 => combine(&current, &next, -1),
                0.. => combine(&current, &next, 1),
            };
            let digits = std::mem::replace(&mut current, std::mem::replace(&mut next, after));
            if self.is_negative_at(&index.into()) {
                format!("-{digits}")
            } else {
                digits
            }
        }))
    }
}

/// `sign × decimal + small`, where `sign` is 1 or −1.
pub(crate) fn offset(decimal: &str, sign: i8, small: i8) -> String {
    if let Ok(short) = decimal.parse::<i64>() {
        return (i128::from(sign) * i128::from(short) + i128::from(small)).to_string();
    }
    let size = decimal.trim_start_matches('-');
    let sign = if size.len() < decimal.len() {
        -sign
    } else {
        sign
    };
    let mut sum = combine(
        size,
        &small.unsigned_abs().to_string(),
        sign * small.signum(),
    );
    if sign < 0 {
        sum.insert(0, '-');
    }
    sum
}

/// `left + sign × right`, which must not be negative.
fn combine(left: &str, right: &str, sign: i8) -> String {
    let mut digits = vec![b'0'; left.len().max(right.len()) + 1];
    let (mut left, mut right) = (left.bytes().rev(), right.bytes().rev());
    let value = |digit: Option<u8>| digit.map_or(0, |digit| (digit - b'0') as i8);
    let mut carry = 0;
    for digit in digits.iter_mut().rev() {
        let sum = value(left.next()) + sign * value(right.next()) + carry;
        carry = i8::from(sum > 9) - i8::from(sum < 0);
        *digit += (sum - 10 * carry) as u8;
    }
    let zeros = digits.iter().take_while(|&&digit| digit == b'0').count();
    String::from_utf8_lossy(&digits[zeros.min(digits.len() - 1)..]).into_owned()
}
