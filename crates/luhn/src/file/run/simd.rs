//! The SIMD scan: counting the rows of a text that are of a simple shape and need no report.
//!
//! It stops at any other row. The plain path, which is its reference implementation, takes that
//! one and then calls it again.
//!
//! A row is split with bit masks, in which bit *i* tells of byte *i*. The prefix XOR of the quotes
//! is set from each opening quote up to its closing one, and so hides the delimiters in between:
//!
//! ```text
//! text        a,"b,c",18
//! quotes      0010001000
//! prefix XOR  0011110000
//! delimiters  0100000100
//! ```

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::pattern::{Judge, Pattern, REACH};
use crate::file::layout::likeness::Watch;
use crate::file::layout::plan::Plan;

const WINDOW: usize = 64;
/// In a list, so many lines of one length suggest that more will follow.
const MIN_ALIKE: usize = 8;

/// What a scan has passed over.
#[derive(Default)]
pub(crate) struct Counted {
    pub(crate) bytes: usize,
    pub(crate) lines: u64,
    pub(crate) numbers: u64,
    pub(crate) valid: u64,
}

/// What is done with a column's cells.
struct Role<'a> {
    /// A cell with fewer digits is passed over.
    min_digits: usize,
    task: Task<'a>,
}

enum Task<'a> {
    Ignore,
    /// A cell that may hold such a number is left to the plain path.
    Watch(Watch),
    Check(Box<Check<'a>>),
}

struct Check<'a> {
    judge: Judge<'a>,
    /// Whether a cell may be empty.
    is_optional: bool,
    /// The last pattern seen at each length.
    patterns: [Pattern; REACH],
}

pub(crate) struct Scanner<'a> {
    roles: Vec<Role<'a>>,
    /// How many columns follow the last that is checked. A row may lack those.
    spare: usize,
    delimiter: Option<u8>,
    /// Whether an invalid number is counted instead of ending the scan.
    only_counts: bool,
}

impl<'a> Scanner<'a> {
    /// `None` if every row needs the plain path.
    pub(crate) fn new(plan: &'a Plan, delimiter: Option<u8>, only_counts: bool) -> Option<Self> {
        let role = |min_digits, task| Role { min_digits, task };
        let mut roles: Vec<_> = (0..plan.width)
            .map(|_| role(usize::MAX, Task::Ignore))
            .collect();
        for &watch in plan.watches.iter().flatten() {
            roles[watch.column] = role(watch.min_digits, Task::Watch(watch));
        }
        for target in &plan.targets {
            let check = Check {
                judge: Judge::new(target).filter(|_| !target.is_zeroed)?,
                is_optional: target.is_optional,
                patterns: [Pattern::NONE; REACH],
            };
            roles[target.column] = role(0, Task::Check(check.into()));
        }
        Some(Self {
            spare: plan.width - 1 - plan.targets.last()?.column,
            roles,
            delimiter,
            only_counts,
        })
    }

    /// `text` starts at the start of a row.
    pub(crate) fn scan(&mut self, text: &[u8]) -> Counted {
        dispatch!(Level::new(), simd => self.scan_with(simd, text))
    }

    #[inline(always)]
    fn scan_with<S: Simd>(&mut self, simd: S, text: &[u8]) -> Counted {
        let (mut counted, mut length, mut alike) = (Counted::default(), 0, 0);
        while let Some(row) = self.scan_row(simd, &text[counted.bytes..]) {
            counted.add(&row);
            if self.delimiter.is_none() {
                (length, alike) = (row.bytes, if row.bytes == length { alike + 1 } else { 0 });
                if alike == MIN_ALIKE {
                    let (line, rest) = text[counted.bytes - length..].split_at(length);
                    counted.add(&self.scan_alike(simd, line, rest));
                    alike = 0;
                }
            }
        }
        counted
    }

    /// Counts the lines of a list that are just like `line`, without a search for their ends.
    #[inline(always)]
    fn scan_alike<S: Simd>(&self, simd: S, line: &[u8], text: &[u8]) -> Counted {
        // A lone CR would also match the first half of a CRLF.
        if line.len() > REACH || line.ends_with(b"\r") {
            return Counted::default();
        }
        let Task::Check(check) = &self.roles[0].task else {
            return Counted::default();
        };
        let cell = line.len() - 1 - usize::from(line.ends_with(b"\r\n"));
        let pattern = check.patterns[cell].followed_by(cell, &line[cell..]);
        let (mut rest, mut lines, mut valid) = (text, 0, 0);
        // Adding the leeway, instead of testing it, spares a branch that no CPU could predict.
        let leeway = u64::from(self.only_counts);
        while let Some(window) = rest.first_chunk()
            && pattern.matches(simd, window)
        {
            let passes = u64::from(check.judge.passes(simd, &pattern, window));
            if passes + leeway == 0 {
                break;
            }
            (rest, lines, valid) = (&rest[line.len()..], lines + 1, valid + passes);
        }
        Counted {
            bytes: text.len() - rest.len(),
            lines,
            numbers: lines,
            valid,
        }
    }

    /// `None` for a row that needs a report or a closer look, has a line break or a quote in an odd
    /// place, has too few or too many cells, or has no end in `text`.
    #[inline(always)]
    fn scan_row<S: Simd>(&mut self, simd: S, text: &[u8]) -> Option<Counted> {
        let (mut numbers, mut failures, mut roles) = (0, 0, self.roles.iter_mut());
        // Carried from window to window, with where the cell starts and its digits so far.
        let (mut at, mut quoting, mut start, mut count) = (0, Quoting::AT_START, 0, 0);
        loop {
            let bytes = u8x64::load_array_ref(simd, text.get(at..)?.first_chunk()?);
            let breaks = (bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r')).to_bitmask();
            let row = !breaks & breaks.wrapping_sub(1);
            let delimiters = bytes.simd_eq(self.delimiter.unwrap_or(b'\n')).to_bitmask() & row;
            let delimiters =
                quoting.unquoted(delimiters, bytes.simd_eq(b'"').to_bitmask() & row)?;
            let mut ends = delimiters | row.wrapping_add(1);
            let mut digits = (bytes - b'0').simd_le(9).to_bitmask();
            while ends != 0 {
                let (role, end) = (roles.next()?, at + ends.trailing_zeros() as usize);
                let cell_bits = ends ^ (ends - 1);
                if count + (digits & cell_bits).count_ones() as usize >= role.min_digits {
                    let cell = text.get(start..end)?;
                    if let Task::Check(check) = &mut role.task
                        && !(check.is_optional && matches!(cell, [] | b"\"\""))
                    {
                        let window = text[start..].first_chunk()?;
                        let pattern = check.patterns.get_mut(cell.len())?;
                        if !pattern.matches(simd, window) {
                            *pattern = check.judge.learn(cell)?;
                        }
                        numbers += 1;
                        failures += u64::from(!check.judge.passes(simd, pattern, window));
                    } else if matches!(&role.task, Task::Watch(watch) if watch.may_hold(cell)) {
                        return None;
                    }
                }
                (start, count) = (end + 1, 0);
                (digits, ends) = (digits & !cell_bits, ends & !cell_bits);
            }
            if breaks != 0 {
                let end = at + breaks.trailing_zeros() as usize;
                let is_simple = quoting.inside == 0 && roles.len() <= self.spare;
                let is_pair = text.get(end..end + 2)? == b"\r\n";
                let to_report = if self.only_counts { 0 } else { failures };
                return (is_simple && to_report == 0).then_some(Counted {
                    bytes: end + 1 + usize::from(is_pair),
                    lines: 1,
                    numbers,
                    valid: numbers - failures,
                });
            }
            (at, count) = (at + WINDOW, count + digits.count_ones() as usize);
        }
    }
}

impl Counted {
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        self.bytes += other.bytes;
        self.lines += other.lines;
        self.numbers += other.numbers;
        self.valid += other.valid;
    }
}

/// What the windows of a row so far tell about the next.
struct Quoting {
    /// All ones inside a quote.
    inside: u64,
    /// 1 if a quote may open at once.
    may_open: u64,
}

impl Quoting {
    const AT_START: Self = Self {
        inside: 0,
        may_open: 1,
    };

    /// The delimiters outside quotes. `None` if a quote opens in the middle of a cell.
    #[inline(always)]
    fn unquoted(&mut self, mut delimiters: u64, quotes: u64) -> Option<u64> {
        if quotes | self.inside != 0 {
            let quoted = prefix_xor(quotes) ^ self.inside;
            delimiters &= !quoted;
            // A quote opens a cell, or follows a closing one to stand for itself.
            if quotes & quoted & !((delimiters | quotes) << 1 | self.may_open) != 0 {
                return None;
            }
            self.inside = (quoted.cast_signed() >> (WINDOW - 1)).cast_unsigned();
        }
        self.may_open = (delimiters | quotes) >> (WINDOW - 1);
        Some(delimiters)
    }
}

/// Each bit becomes the XOR of itself and all below it.
#[inline(always)]
fn prefix_xor(bits: u64) -> u64 {
    [1, 2, 4, 8, 16, 32]
        .iter()
        .fold(bits, |bits, shift| bits ^ bits << shift)
}
