//! Small random programs in which any feature can meet any other.

mod play;
mod rich;

use rand::{RngExt, SeedableRng};

pub(crate) use rich::{playful_program, rich_program};

use crate::program::{Condition, Dice, Program, Term};

const RELATIONS: [&str; 5] = ["<", "<=", ">", ">=", "="];

/// What a name stands for.
#[derive(Clone, Copy, PartialEq)]
enum Held {
    Numbers,
    /// A pool that may only be summed or counted.
    Chains,
    Tallies,
}

impl Held {
    fn dice(may_chain: bool) -> Self {
        if may_chain {
            Self::Chains
        } else {
            Self::Numbers
        }
    }
}

struct Maker {
    stream: rand::rngs::ChaCha8Rng,
    names: Vec<Held>,
    /// False inside a setting, where dice may not stand.
    may_roll: bool,
    /// The functions so far. Without any, there are no symbols, decks or `for`s either.
    functions: Vec<rich::Signature>,
    /// Whether the last of them is being written.
    is_in_function: bool,
    /// Whether there are choices, tables and pools that are passed on.
    is_playful: bool,
}

pub(crate) fn program(seed: u64) -> Program {
    let mut maker = Maker::new(seed);
    // Half the programs ask several things of a few small named rolls, which is the hard part.
    let (lets, body) = if maker.one_in(2) {
        let lets = maker.several(&[1, 2, 2, 3], Maker::small_binding);
        let term = |maker: &mut Maker| (maker.pick(&["+", "-"]), maker.number(0));
        (lets, Term::Sum(maker.several(&[2, 3, 4], term)))
    } else {
        let lets = maker.several(&[0, 1, 1, 1, 2, 2, 3], |maker| maker.binding(1));
        let size = maker.pick(&[1, 2, 2, 3]);
        (lets, maker.number(size))
    };
    Program {
        functions: Vec::new(),
        lets,
        body,
        given: maker.sometimes(5, |maker| maker.number(1)),
        depth: maker.pick(&[0, 1, 1, 2]),
    }
}

impl Maker {
    fn new(seed: u64) -> Self {
        Self {
            stream: SeedableRng::seed_from_u64(seed),
            names: Vec::new(),
            may_roll: true,
            functions: Vec::new(),
            is_in_function: false,
            is_playful: false,
        }
    }

    /// The names that stand for one of these, counted outward.
    fn usable(&self, kinds: &[Held]) -> Vec<usize> {
        let names = self.names.iter().rev().enumerate();
        names
            .filter(|(_, held)| kinds.contains(held))
            .map(|(outward, _)| outward)
            .collect()
    }

    fn turns_rich(&mut self, size: u32) -> bool {
        size > 0 && self.may_roll && !self.functions.is_empty() && self.one_in(2)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.stream.random_range(0..choices.len())].clone()
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.stream.random_ratio(1, times)
    }

    fn sometimes<T>(&mut self, times: u32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(times).then(|| make(self))
    }

    fn several<T>(&mut self, counts: &[usize], mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.pick(counts)).map(|_| make(self)).collect()
    }

    fn binding(&mut self, size: u32) -> Term {
        let may_chain = self.one_in(4);
        let value = if self.one_in(4) {
            self.number(size)
        } else {
            self.pool(size, may_chain)
        };
        self.names.push(Held::dice(may_chain));
        value
    }

    fn small_binding(&mut self) -> Term {
        let may_chain = self.one_in(4);
        let dice = Dice {
            count: Term::Constant(self.pick(&[1, 2, 2, 3])),
            sides: Ok(Term::Constant(self.pick(&[2, 3]))),
            reroll: None,
            explosion: may_chain.then(|| (self.pick(&["!", "!p", "!o"]), None)),
            clamp: None,
        };
        self.names.push(Held::dice(may_chain));
        Term::Dice(Box::new(dice))
    }

    /// Mostly one of `usual`, or else a number that is held close to them.
    fn small(&mut self, usual: &[i64], size: u32) -> Term {
        if size == 0 || !self.one_in(3) {
            return Term::Constant(self.pick(usual));
        }
        let remainder = Term::Infix("%", Box::new([self.number(size - 1), Term::Constant(3)]));
        let lowest = usual[0] - i64::from(self.one_in(20));
        Term::Infix("+", Box::new([remainder, Term::Constant(lowest)]))
    }

    fn setting(&mut self, usual: &[i64], size: u32) -> Term {
        let may_roll = std::mem::replace(&mut self.may_roll, false);
        let setting = self.small(usual, size + u32::from(!self.names.is_empty() && may_roll));
        self.may_roll = may_roll;
        setting
    }

    fn condition(&mut self, size: u32) -> Condition {
        (self.pick(&RELATIONS), self.setting(&[1, 2, 3], size))
    }

    fn dice(&mut self, size: u32, may_chain: bool) -> Term {
        let count = self.small(&[0, 1, 1, 2, 2, 2, 3, 3, 4], size);
        let sides = match self.one_in(4) {
            true => Err(self.several(&[1, 2, 3], |maker| {
                (
                    maker.pick(&[-2, -1, 0, 1, 2, 3, 5, 500]),
                    maker.pick(&[1, 1, 2, 3]),
                )
            })),
            false => Ok(self.setting(&[2, 2, 3, 3, 4], size)),
        };
        let reroll = self.sometimes(8, |maker| {
            (maker.pick(&["ro", "rr"]), maker.condition(size))
        });
        let explosion = self.sometimes(if may_chain { 2 } else { 8 }, |maker| {
            let style = if may_chain {
                maker.pick(&["!", "!p", "!o", "!!"])
            } else {
                "!!"
            };
            (
                style,
                maker.sometimes(3, |maker| {
                    (maker.pick(&RELATIONS[..4]), maker.setting(&[1, 2, 2], size))
                }),
            )
        });
        let clamp = self.sometimes(8, |maker| {
            (maker.pick(&["min", "max"]), maker.setting(&[1, 2, 3], size))
        });
        Term::Dice(Box::new(Dice {
            count,
            sides,
            reroll,
            explosion,
            clamp,
        }))
    }

    fn pool(&mut self, size: u32, may_chain: bool) -> Term {
        let inner = size.saturating_sub(1);
        if self.turns_playful(size) {
            return self.playful_pool(inner, Held::Numbers);
        }
        if self.turns_rich(size) {
            return self.rich_pool(inner, Held::Numbers);
        }
        let usable = self.usable(&[Held::Numbers, Held::dice(may_chain)]);
        match self.stream.random_range(0..if size == 0 { 4 } else { 11 }) {
            0..=2 if !usable.is_empty() => Term::Name(self.pick(&usable)),
            0..=3 if self.may_roll => self.dice(size, may_chain),
            0..=3 => Term::Constant(self.pick(&[1, 2, 3])),
            4 => Term::Union(self.several(&[1, 2, 2, 3], |maker| maker.pool(inner, may_chain))),
            5 | 6 => {
                let pool = self.pool(inner, false);
                let steps = self.several(&[1, 1, 2], |maker| {
                    (
                        maker.pick(&["kh", "kl", "dh", "dl"]),
                        maker.setting(&[0, 1, 1, 1, 2, 2], inner),
                    )
                });
                Term::Select(Box::new(pool), steps)
            }
            7 | 8 => Term::Call(
                "cancel",
                vec![self.pool(inner, false), self.pool(inner, false)],
            ),
            9 => Term::Repeat(Box::new([
                self.small(&[0, 1, 2, 2], inner),
                self.number(inner),
            ])),
            _ => Term::Totals(vec![self.number(inner), self.number(inner)]),
        }
    }

    fn number(&mut self, size: u32) -> Term {
        let inner = size.saturating_sub(1);
        if self.turns_playful(size) {
            return self.playful_number(inner);
        }
        if self.turns_rich(size) {
            return self.rich_number(inner);
        }
        let pair = |maker: &mut Self| Box::new([maker.number(inner), maker.number(inner)]);
        match self.stream.random_range(0..if size == 0 { 7 } else { 18 }) {
            0 => Term::Constant(self.pick(&[-1, 0, 1, 2, 3])),
            1 | 2 => {
                let pool = self.pool(size.max(1), true);
                Term::Infix("+", Box::new([pool, Term::Constant(0)]))
            }
            3 | 4 => {
                let (pool, mut rules) =
                    (self.pool(size, true), vec![("cs", self.condition(inner))]);
                rules.extend(self.sometimes(3, |maker| {
                    (maker.pick(&["cs", "f"]), maker.condition(inner))
                }));
                Term::Count(Box::new(pool), rules)
            }
            5 => match self.pick(&["largest_set", "set_face", "longest_run", "sets"]) {
                "sets" => Term::Call(
                    "sets",
                    vec![self.pool(size, false), self.small(&[1, 2], inner)],
                ),
                function => Term::Call(function, vec![self.pool(size, false)]),
            },
            6 => Term::Call(
                self.pick(&["wins", "ties"]),
                vec![self.pool(size, false), self.pool(size, false)],
            ),
            7..=10 => Term::Infix(self.pick(&["+", "+", "-", "*"]), pair(self)),
            11 | 12 => Term::Infix(
                self.pick(&["<", "<=", "==", "!=", ">=", ">", "and", "or"]),
                pair(self),
            ),
            13 => {
                let sides = Box::new([self.number(inner), self.small(&[1, 2, 3, -2], size)]);
                match self.pick(&["/", "%", "floor", "ceil", "round"]) {
                    operator @ ("/" | "%") => Term::Infix(operator, sides),
                    function => Term::Rounded(function, sides),
                }
            }
            14 => match self.pick(&["-", "not", "abs", "min", "max"]) {
                operator @ ("-" | "not") => Term::Prefix(operator, Box::new(self.number(inner))),
                "abs" => Term::Call("abs", vec![self.number(inner)]),
                function => {
                    Term::Call(function, self.several(&[2, 3], |maker| maker.number(inner)))
                }
            },
            15 | 16 => Term::If(Box::new([
                self.number(inner),
                self.number(inner),
                self.number(inner),
            ])),
            _ => {
                let parts = Box::new([self.binding(inner), self.number(size)]);
                self.names.pop();
                Term::Let(parts)
            }
        }
    }
}
