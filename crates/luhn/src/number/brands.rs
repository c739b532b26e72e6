//! Which brand a card number belongs to.
//!
//! The ranges and lengths are those of Braintree's credit-card-type 10.3.0 (MIT), with the 13-digit
//! Visa, JCB's further ranges, UATP and RuPay added.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Brand {
    pub(crate) name: &'static str,
    pub(crate) lengths: &'static [usize],
    prefixes: &'static str,
}

static BRANDS: [Brand; 15] = [
    Brand {
        name: "visa",
        lengths: &[13, 16, 18, 19],
        prefixes: "4",
    },
    Brand {
        name: "mastercard",
        lengths: &[16],
        prefixes: "51-55 2221-2229 223-229 23-26 270-271 2720",
    },
    Brand {
        name: "american-express",
        lengths: &[15],
        prefixes: "34 37",
    },
    Brand {
        name: "diners-club",
        lengths: &[14, 16, 19],
        prefixes: "300-305 36 38 39",
    },
    Brand {
        name: "discover",
        lengths: &[16, 19],
        prefixes: "6011 644-649 65",
    },
    Brand {
        name: "troy",
        lengths: &[16],
        prefixes: "9792 650052 650082-650083 650092 650161 650170 650173 650175 650268 650271 \
            650273-650274 650456-650457 650836 650846-650850 650923 650987 650990 654997 \
            657366 657998 658758 658767-658768 65083700-65083704 65085800-65085804 \
            65085900-65085901 65086000 65086100-65086105 65086200-65086203 65875000-65875003 \
            65875009 65875101-65875104 65875200 65875501 65875601 65875900 65876000-65876002 \
            65876100-65876103 65876110 65876115-65876116 65876200-65876201 65876500 \
            65876504-65876505 65876600-65876602 65877100-65877101 65877600-65877602 65877700 \
            65877801-65877802 65878200-65878202 65878300-65878311 65878400-65878405 \
            65878500-65878505 65878600-65878601 65879800 65880800 65880900",
    },
    Brand {
        name: "jcb",
        lengths: &[16, 17, 18, 19],
        prefixes: "2131 1800 3088-3094 3096-3102 3112-3120 3158-3159 3337-3349 3528-3589",
    },
    Brand {
        name: "unionpay",
        lengths: &[14, 15, 16, 17, 18, 19],
        prefixes: "620 62100-62182 62184-62187 62185-62197 62200-62205 622010-622999 622018 \
            62207-62209 623-626 6270 6272 6276 627700-627779 627781-627799 6282-6289 6291 6292 \
            810 8110-8131 8132-8151 8152-8163 8164-8171",
    },
    Brand {
        name: "naranja",
        lengths: &[16],
        prefixes: "589562 402918 527572",
    },
    Brand {
        name: "verve",
        lengths: &[16, 18, 19],
        prefixes: "506099-506127 506129 506133-506150 506158-506163 506166 506168 506170 506173 \
            506176-506180 506184 506187-506188 506191 506195 506197 507865 507866 \
            507868-507877 507880-507888 507900 507941",
    },
    Brand {
        name: "maestro",
        lengths: &[12, 13, 14, 15, 16, 17, 18, 19],
        prefixes: "493698 500000-504174 504176-506698 506779-508999 56-59 63 67 6",
    },
    Brand {
        name: "elo",
        lengths: &[16],
        prefixes: "401178 401179 438935 457631 457632 431274 451416 457393 504175 506699-506778 \
            509000-509999 627780 636297 636368 650031-650033 650035-650051 650405-650439 \
            650485-650538 650541-650598 650700-650718 650720-650727 650901-650978 \
            651652-651679 655000-655019 655021-655058",
    },
    Brand {
        name: "mir",
        lengths: &[16, 17, 18, 19],
        prefixes: "2200-2204",
    },
    Brand {
        name: "hiper",
        lengths: &[16],
        prefixes: "637095 63737423 63743358 637568 637599 637609 637612",
    },
    Brand {
        name: "hipercard",
        lengths: &[16],
        prefixes: "606282",
    },
];

/// These claim a number only at their own length, since many that start so are not theirs.
static NARROW_BRANDS: [Brand; 2] = [
    Brand {
        name: "uatp",
        lengths: &[15],
        prefixes: "1",
    },
    Brand {
        name: "rupay",
        lengths: &[16],
        prefixes: "5085-5089 606985-607984 608001-608500 652150-653149 817201-819999 82",
    },
];

/// The longest prefix has this many digits.
const DEPTH: usize = 8;
/// Prefixes are filed under the 10,000 possible first four digits.
const PER_BUCKET: u32 = 10_000;

#[derive(Clone)]
struct Prefix {
    digits: usize,
    /// The first eight digits of the numbers that it covers.
    covers: RangeInclusive<u32>,
    brand: &'static Brand,
    is_narrow: bool,
}

impl Prefix {
    fn claims(&self, length: usize) -> bool {
        self.digits <= length && (!self.is_narrow || self.brand.lengths.contains(&length))
    }
}

/// Each bucket has its longest prefixes first, and on a tie the earlier brand.
static BUCKETS: LazyLock<Vec<Vec<Prefix>>> = LazyLock::new(|| {
    let mut prefixes = Vec::new();
    for brand in BRANDS.iter().chain(&NARROW_BRANDS) {
        for range in brand.prefixes.split_whitespace() {
            let (low, high) = range.split_once('-').unwrap_or((range, range));
            let covers = head(low.as_bytes(), b'0')..=head(high.as_bytes(), b'9');
            prefixes.push(Prefix {
                digits: low.len(),
                covers,
                brand,
                is_narrow: NARROW_BRANDS.contains(brand),
            });
        }
    }
    prefixes.sort_by_key(|prefix| Reverse(prefix.digits));
    let mut buckets = vec![Vec::new(); 10_000];
    for prefix in prefixes {
        for bucket in prefix.covers.start() / PER_BUCKET..=prefix.covers.end() / PER_BUCKET {
            buckets[bucket as usize].push(prefix.clone());
        }
    }
    buckets
});

/// The first eight digits as a number, with `padding` for those that are missing.
#[inline(always)]
fn head(digits: &[u8], padding: u8) -> u32 {
    let padded = || std::array::from_fn(|place| *digits.get(place).unwrap_or(&padding));
    let word = u64::from_le_bytes(
        digits
            .first_chunk::<DEPTH>()
            .copied()
            .unwrap_or_else(padded),
    );
    // Neighbours join into twos, then fours, then eight.
    let ones = word & 0x0f0f_0f0f_0f0f_0f0f;
    let twos = (ones * 10 + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    fours as u32 * 10_000 + (fours >> 32) as u32
}

/// The brand with the longest prefix that these ASCII digits start with.
#[inline(always)]
pub(crate) fn brand_of(digits: &[u8]) -> Option<&'static Brand> {
    let head = head(digits, b'0');
    let mut prefixes = BUCKETS.get((head / PER_BUCKET) as usize)?.iter();
    let found =
        prefixes.find(|prefix| prefix.claims(digits.len()) && prefix.covers.contains(&head));
    found.map(|prefix| prefix.brand)
}

/// For each first four digits, the lengths that make a card whatever digits follow: bit *n* stands
/// for length *n*. Where a bit is clear, [`brand_of`] decides.
#[cfg(feature = "files")]
pub(crate) static SURE_LENGTHS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let sure_lengths = |(bucket, prefixes): (u32, &Vec<Prefix>)| {
        let (mut sure, mut undecided) = (0, u32::MAX);
        for prefix in prefixes {
            let lengths = prefix.brand.lengths.iter();
            let allowed = lengths.fold(0, |set, length| set | 1 << length);
            let claimed = if prefix.is_narrow { allowed } else { u32::MAX };
            let ends = [bucket * PER_BUCKET, (bucket + 1) * PER_BUCKET - 1];
            if ends.iter().all(|end| prefix.covers.contains(end)) {
                sure |= undecided & allowed;
                undecided &= !claimed;
            } else {
                undecided &= allowed | !claimed;
            }
        }
        sure
    };
    (0..).zip(&*BUCKETS).map(sure_lengths).collect()
});

#[cfg(all(test, feature = "files"))]
mod tests {
    use super::*;

    #[test]
    fn sure_lengths_hold_on_both_sides_of_every_range() {
        for (bucket, prefixes) in (0..).zip(&*BUCKETS) {
            let edges = prefixes
                .iter()
                .flat_map(|prefix| [*prefix.covers.start(), prefix.covers.end() + 1]);
            for head in edges
                .chain([bucket * PER_BUCKET])
                .filter(|head| head / PER_BUCKET == bucket)
            {
                for length in
                    (8..32).filter(|length| SURE_LENGTHS[bucket as usize] >> length & 1 == 1)
                {
                    let number = format!("{head:08}{}", "0".repeat(length - 8));
                    assert!(
                        brand_of(number.as_bytes())
                            .unwrap()
                            .lengths
                            .contains(&length),
                        "{number}"
                    );
                }
            }
        }
        assert_eq!(SURE_LENGTHS[5500], 1 << 16);
    }
}
