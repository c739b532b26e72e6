//! Searching and masking a stream of any length, a buffer at a time.

use std::io::{self, Read, Write};

use super::card::Card;
use super::recoded::{REACH_AFTER, REACH_BEFORE};
use super::{opaque, simd, symbol};
use crate::{Error, Observer};

/// Small enough to still be in the cache when it is searched.
const BUFFER_SIZE: usize = 1 << 16;

/// Hears of each card, with its line and the byte of that line at which it starts, both from 1.
pub(super) type Found<'a> = &'a mut dyn FnMut(Card, u64, u64) -> io::Result<()>;

/// A stream whose start has been looked at.
pub(super) struct Stream<'a> {
    head: Vec<u8>,
    rest: &'a mut dyn Read,
    /// If its text cannot be seen, why, as the rest of a sentence about it.
    pub(super) obstacle: Option<&'static str>,
}

impl<'a> Stream<'a> {
    pub(super) fn open(rest: &'a mut dyn Read) -> io::Result<Self> {
        let mut head = opaque::read_head(rest)?;
        let mut obstacle = opaque::known_format(&head);
        if obstacle.is_none() && Units::of(&head).size == 1 && opaque::looks_random(&head) {
            // A card in plain sight shows that it is neither, but binary data such as a core dump.
            let room = BUFFER_SIZE - head.len();
            rest.take(room as u64).read_to_end(&mut head)?;
            obstacle = (simd::next_card(&head, 0..head.len()).is_none())
                .then_some("looks compressed or encrypted; unpack or decrypt it first");
        }
        Ok(Self {
            head,
            rest,
            obstacle,
        })
    }

    /// Searches all of it, and writes it to any `copy` with each card masked.
    pub(super) fn search(
        self,
        mut copy: Option<&mut dyn Write>,
        observer: &dyn Observer,
        found: Found<'_>,
    ) -> Result<(), Error> {
        let (units, mut reader) = (Units::of(&self.head), self.head.chain(self.rest));
        let (mut buffer, mut narrow) = (vec![0; BUFFER_SIZE], Vec::new());
        let (mut filled, mut total, mut position) = (0, 0, Position::default());
        // Places in the buffer, in units: what is searched and copied ends at `done`, the last
        // card that was reported ends at `reported`, and `hidden` is still to be masked.
        let (mut done, mut reported, mut hidden) = (0, 0, Vec::new());
        loop {
            let length = match reader.read(&mut buffer[filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                length => length?,
            };
            (filled, total) = (filled + length, total + length as u64);
            let text = units.narrowed(&buffer[..filled], &mut narrow);
            // The end of an unfinished line waits for what follows it.
            let tail = text.iter().rev();
            let tail = tail.take(if length == 0 { 0 } else { REACH_AFTER });
            let limit = text.len() - tail.take_while(|&&byte| byte != b'\n').count();
            let limit = limit.max(done);

            let (mut from, mut passed) = (done, done);
            while let Some((start, card)) = simd::next_card(text, from..limit) {
                // In a long run of groups, one card in ten is there by chance and may overlap the
                // true one. So both are masked, though only the first is reported.
                hidden.extend(card.hidden.iter().map(|place| start + place));
                if start >= reported {
                    position.pass(&text[passed..start]);
                    (passed, reported) = (start, start + card.length);
                    let column = position.column * units.size as u64;
                    found(card, position.line + 1, column + 1)?;
                }
                from = start + 1;
            }
            position.pass(&text[passed..limit]);

            if let Some(copy) = &mut copy {
                let end = if length == 0 {
                    filled
                } else {
                    limit * units.size
                };
                let mut bytes = buffer[done * units.size..end].to_vec();
                for place in hidden.iter().filter(|&&place| place < limit) {
                    let unit = &mut bytes[(place - done) * units.size..][..units.size];
                    unit.fill(0);
                    unit[units.low] = b'*';
                }
                copy.write_all(&bytes)?;
                copy.flush()?;
            }
            if length == 0 {
                return Ok(());
            }
            if !observer.proceed(total, total) {
                return Err(Error::Stopped);
            }
            let dropped = limit.saturating_sub(REACH_BEFORE);
            hidden.retain(|&place| place >= limit);
            hidden.iter_mut().for_each(|place| *place -= dropped);
            (done, reported) = (limit - dropped, reported.saturating_sub(dropped));
            buffer.copy_within(dropped * units.size..filled, 0);
            filled -= dropped * units.size;
        }
    }
}

/// How characters are stored. UTF-16 is searched unit by unit instead of being decoded, so that a
/// copy keeps every byte.
#[derive(Clone, Copy)]
struct Units {
    size: usize,
    /// Which of a unit's bytes holds an ASCII character.
    low: usize,
}

impl Units {
    fn of(start: &[u8]) -> Self {
        let (size, low) = match start {
            [0xff, 0xfe, ..] => (2, 0),
            [0xfe, 0xff, ..] => (2, 1),
            _ => (1, 0),
        };
        Self { size, low }
    }

    /// One symbol for each unit.
    fn narrowed<'a>(self, bytes: &'a [u8], narrow: &'a mut Vec<u8>) -> &'a [u8] {
        if self.size == 1 {
            return bytes;
        }
        narrow.clear();
        narrow.extend(bytes.as_chunks::<2>().0.iter().map(|unit| {
            let unit = u16::from_le_bytes([unit[self.low], unit[1 - self.low]]);
            char::from_u32(unit.into()).map_or(b'?', symbol::narrowed)
        }));
        narrow
    }
}

/// A place in the whole text, counted in units from 0.
#[derive(Default)]
struct Position {
    line: u64,
    column: u64,
}

impl Position {
    fn pass(&mut self, text: &[u8]) {
        let breaks = simd::count_breaks(text);
        if breaks == 0 {
            self.column += text.len() as u64;
        } else {
            self.line += breaks;
            self.column = text.iter().rev().take_while(|&&byte| byte != b'\n').count() as u64;
        }
    }
}
