//! Throwing one die in each lane, from that lane's stream.

use super::columns::{ABSENT, Column, LANES, Lanes};
use super::words::{Lottery, Words};
use crate::ast::die::Die;
use crate::ast::faces::Faces;
use crate::ast::measure::Condition;
use crate::ast::{Explosion, Reroll};
use crate::dist::budget::MAX_REROLLS;

/// A die that is not one run of faces is looked up in a table, which may be this long.
const MAX_TABLE: u32 = 1 << 16;

/// Faces, ready to be drawn.
struct Tickets {
    lottery: Lottery,
    /// The face of each ticket, or nothing if the ticket is the face.
    table: Vec<i32>,
}

impl Tickets {
    fn new(faces: &Faces) -> Option<Self> {
        let weight = u32::try_from(faces.weight).ok()?;
        if faces.runs().len() == 1 && faces.runs().all(|run| run.weight == 1) {
            let lottery = Lottery::new(weight, faces.face(0) as i32);
            return Some(Self {
                lottery,
                table: Vec::new(),
            });
        }
        (weight <= MAX_TABLE).then(|| Self {
            lottery: Lottery::new(weight, 0),
            table: (0..faces.weight)
                .map(|ticket| faces.face(ticket) as i32)
                .collect(),
        })
    }

    /// Draws a face for each of the lanes, in one column after another.
    fn draw(&self, words: &mut Words, lanes: Lanes, columns: &mut [Column]) {
        words.draw(self.lottery, lanes, columns);
        for faces in columns.iter_mut().filter(|_| !self.table.is_empty()) {
            let look_up = |lane: usize| faces[lane] = self.table[faces[lane] as usize];
            match lanes {
                Lanes::ALL => (0..LANES).for_each(look_up),
                _ => lanes.iter().for_each(look_up),
            }
        }
    }
}

/// The faces that meet a condition, as the lowest and how far the others lie above it.
#[derive(Clone, Copy)]
struct Stretch(i32, u32);

impl Stretch {
    /// No condition on a die is "unequal", so those faces lie side by side.
    fn new(faces: &Faces, condition: Condition) -> Self {
        let met = faces.only(condition, true);
        let lowest = met.runs().map(|run| run.lowest).min();
        lowest.map_or(Self(ABSENT, 0), |lowest| {
            Self(lowest as i32, met.highest().abs_diff(lowest) as u32)
        })
    }

    #[inline]
    fn holds(self, face: i32) -> bool {
        face.wrapping_sub(self.0) as u32 <= self.1
    }
}

/// A die whose faces all fit a lane.
pub(super) struct LaneDie {
    faces: Tickets,
    /// The faces that are thrown again, how often at most, and those of the last throw.
    reroll: Option<(Stretch, usize, Tickets)>,
    chain: Option<(Stretch, Explosion, u32)>,
    floor: i32,
    ceiling: i32,
}

impl LaneDie {
    pub(super) fn new(die: &Die) -> Option<Self> {
        let stretch = |condition| Stretch::new(&die.faces, condition);
        let reroll = match die.reroll {
            Some((style, condition)) => {
                let most = if style == Reroll::Once {
                    1
                } else {
                    MAX_REROLLS
                };
                Some((stretch(condition), most, Tickets::new(&die.standing)?))
            }
            None => None,
        };
        Some(Self {
            faces: Tickets::new(&die.faces)?,
            reroll,
            chain: die
                .chain
                .map(|chain| (stretch(chain.condition), chain.style, chain.depth)),
            floor: die.clamp(i32::MIN.into()) as i32,
            ceiling: die.clamp(i32::MAX.into()) as i32,
        })
    }

    /// The faces that stand after any rerolls.
    fn throw(&self, words: &mut Words, lanes: Lanes, faces: &mut Column) {
        self.faces.draw(words, lanes, std::slice::from_mut(faces));
        let Some((rerolled, most, standing)) = &self.reroll else {
            return;
        };
        let mut lanes = lanes;
        for reroll in 1..=*most {
            lanes = lanes.those(faces, |face| rerolled.holds(face));
            if lanes.is_empty() {
                return;
            }
            let tickets = if reroll == *most {
                standing
            } else {
                &self.faces
            };
            tickets.draw(words, lanes, std::slice::from_mut(faces));
        }
    }

    /// Adds to the pool `count` dice in each lane, with all the throws that they earn.
    pub(super) fn chains(
        &self,
        count: usize,
        words: &mut Words,
        lanes: Lanes,
        pool: &mut Vec<Column>,
        is_cut_short: &mut Column,
    ) {
        let first = pool.len();
        if self.reroll.is_none() && self.chain.is_none() {
            pool.resize(first + count, [ABSENT; LANES]);
            self.faces.draw(words, lanes, &mut pool[first..]);
        } else {
            (0..count).for_each(|_| self.chain(words, lanes, pool, is_cut_short));
        }
        if (self.floor, self.ceiling) != (i32::MIN, i32::MAX) {
            for value in pool[first..].as_flattened_mut() {
                *value = if *value == ABSENT {
                    ABSENT
                } else {
                    (*value).max(self.floor).min(self.ceiling)
                };
            }
        }
    }

    fn chain(
        &self,
        words: &mut Words,
        lanes: Lanes,
        pool: &mut Vec<Column>,
        is_cut_short: &mut Column,
    ) {
        let first = pool.len();
        pool.push([ABSENT; LANES]);
        self.throw(words, lanes, &mut pool[first]);
        if let Some((exploding, style, depth)) = self.chain {
            let mut lanes = lanes.those(&pool[first], |face| exploding.holds(face));
            let mut faces = [0; LANES];
            for _ in 0..depth {
                if lanes.is_empty() {
                    break;
                }
                self.throw(words, lanes, &mut faces);
                if style != Explosion::Compound {
                    pool.push([ABSENT; LANES]);
                }
                let last = pool.len() - 1;
                let (column, penalty) =
                    (&mut pool[last], i32::from(style == Explosion::Penetrating));
                lanes = lanes.only(|lane| {
                    let earlier = if style == Explosion::Compound {
                        column[lane]
                    } else {
                        -penalty
                    };
                    column[lane] = earlier + faces[lane];
                    exploding.holds(faces[lane])
                });
            }
            if style != Explosion::Once {
                lanes.iter().for_each(|lane| is_cut_short[lane] = 1);
            }
        }
    }
}
