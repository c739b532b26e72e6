//! From text to a tree, and from a tree to English.
//!
//! `docs/dice-reference.md` has the grammar.
//!
//! The parser is written by hand because spaces matter inside a dice term, and because much of it
//! is about saying what a slip probably meant. It keeps track of the names in scope, since they
//! decide how text such as `d6 - hk` is read.

mod arithmetic;
mod builtins;
mod choice;
mod describe;
mod dice;
mod each;
mod faces;
mod hints;
mod modifiers;
mod names;
mod order;
mod parser;
mod scanner;
mod statements;

pub(crate) use describe::in_words;
pub(crate) use names::{free_name, is_modifiers};
pub(crate) use scanner::{Scanner, on_one_line};
pub(crate) use statements::parse;
