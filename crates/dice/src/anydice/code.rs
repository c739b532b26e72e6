//! A compiled program: steps that read and write numbered registers.
//!
//! `X: 2 * d6 + 1` becomes three steps, in which the constants have registers of their own:
//!
//! ```text
//! t0 ← Dice(1, 6)    t0 ← Multiply(2, t0)    X ← Add(t0, 1)
//! ```

use crate::ast::operator::Relation;
use crate::error::Span;

/// A register. Variables and constants have one each; temporaries count from the base of a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Place(u32);

impl Place {
    const TEMPORARY: u32 = 1 << 31;

    pub(super) fn global(slot: usize) -> Self {
        Self(slot as u32)
    }

    pub(super) fn temporary(offset: usize) -> Self {
        Self(offset as u32 | Self::TEMPORARY)
    }

    pub(super) fn is_temporary(self) -> bool {
        self.0 & Self::TEMPORARY != 0
    }

    /// Its register, in a call whose temporaries start at `base`.
    #[inline(always)]
    pub(super) fn index(self, base: usize) -> usize {
        (self.0 & !Self::TEMPORARY) as usize + if self.is_temporary() { base } else { 0 }
    }
}

/// What a global register is for.
#[derive(Debug)]
pub(super) enum Global {
    Variable(String),
    Number(i64),
    /// A sequence of constants, which is built on first use.
    Sequence,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Unary {
    Negate,
    Not,
    Size,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Compare(Relation),
    And,
    Or,
}

/// The first field of each step that computes a value says where that goes.
#[derive(Debug)]
pub(super) enum Step {
    Copy(Place, Place),
    Unary(Place, Unary, Place),
    Binary(Place, Binary, [Place; 2]),
    /// The count and the faces.
    Dice(Place, [Place; 2]),
    /// The positions, and what they select from.
    At(Place, [Place; 2]),
    Sequence(Place, Box<[Item]>),
    /// The same, unless the register is filled already.
    ConstantSequence(Place, Box<[Item]>),
    /// The signature's number, and the arguments.
    Call(Place, u32, Box<[Place]>),
    Jump(u32),
    JumpUnless(Place, u32),
    /// Starts a loop: puts the sequence in a temporary, and the count of turns in the one after it.
    Hold(Place, Place),
    /// Gives the variable the next member of the held sequence and jumps to the body, if there is one.
    Next {
        held: Place,
        variable: Place,
        body: u32,
    },
    /// `None` is the end of a body, which gives the empty die.
    Result(Option<Place>),
    Output(Place, Option<Box<[LabelPart]>>),
    /// Makes the function of this number the meaning of its signature.
    Define(u32),
    SetExplodeDepth(Place),
    SetFunctionDepth(Place),
    SetHighestFirst(bool),
    End,
}

/// `first`, `first..last`, or either with `:repeats`.
#[derive(Debug)]
pub(super) struct Item {
    pub(super) first: Place,
    pub(super) last: Option<Place>,
    pub(super) repeats: Option<Place>,
}

#[derive(Debug)]
pub(super) enum LabelPart {
    Text(String),
    Variable(Place),
}

/// What a parameter takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    Number,
    Sequence,
    Die,
    Any,
}

#[derive(Debug, Default)]
pub(super) struct Function {
    pub(super) signature: usize,
    /// Each one's variable. Of two with the same name, the later has none.
    pub(super) parameters: Vec<(Option<usize>, Type)>,
    pub(super) entry: usize,
    pub(super) temporaries: usize,
    /// The variables that it writes, with its parameters. A return restores them.
    pub(super) writes: Vec<usize>,
    pub(super) writes_parameter: bool,
    /// The variables that it may read before it has written them.
    pub(super) reads: Vec<usize>,
    /// The signatures that it calls.
    pub(super) calls: Vec<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Code {
    pub(super) steps: Vec<Step>,
    /// The text of each step.
    pub(super) spans: Vec<Span>,
    pub(super) globals: Vec<Global>,
    /// Each place in the text that reads a variable.
    pub(super) mentions: Vec<(Place, Span)>,
    /// A function's words, with `_` for each parameter: `highest _ of _`.
    pub(super) signatures: Vec<String>,
    pub(super) functions: Vec<Function>,
    /// The temporaries of the main program.
    pub(super) temporaries: usize,
}

impl Binary {
    /// `None` if the result passes 64 bits, or for a negative power of 0.
    #[inline(always)]
    pub(super) fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide if right == 0 => Some(0),
            Self::Divide => left.checked_div(right),
            Self::Power => power(left, right),
            Self::Compare(relation) => Some(relation.holds(left, right).into()),
            Self::And => Some((left != 0 && right != 0).into()),
            Self::Or => Some((left != 0 || right != 0).into()),
        }
    }
}

/// Truncated towards zero.
fn power(base: i64, exponent: i64) -> Option<i64> {
    match (base, exponent) {
        (0, ..=-1) => None,
        (0, 1..) => Some(0),
        (1 | -1, _) => Some(if exponent % 2 == 0 { 1 } else { base }),
        (_, ..=-1) => Some(0),
        _ => base.checked_pow(exponent.try_into().ok()?),
    }
}
