//! What to say about mistakes that show only when the program runs.

use super::Machine;
use super::builtins::BUILTINS;
use super::value::{Scalar, Value};
use crate::anydice::code::{Global, Place};
use crate::error::Error;

impl<W: Scalar> Machine<'_, '_, W> {
    /// For the first of these variables that has no value.
    #[cold]
    pub(super) fn unset(&self, places: &[Place]) -> Error {
        let is_unset = |place: &Place| {
            places.contains(place) && self.registers[place.index(self.base)].is_none()
        };
        let step = &self.code.spans[self.step];
        let mut mentions = self.code.mentions.iter();
        let Some((place, span)) =
            mentions.find(|(place, span)| span.start >= step.start && is_unset(place))
        else {
            return Error::invalid("a variable here has no value");
        };
        let name = match &self.code.globals[place.index(0)] {
            Global::Variable(name) => name,
            _ => "this",
        };
        let error = Error::invalid(format!("{name} has no value here")).at(span);
        error.fix(&(0..0), format!("{name}: 1 "), "to give it one first")
    }

    #[cold]
    pub(super) fn undefined(&self, signature: usize) -> Error {
        let signatures = &self.code.signatures;
        let wanted = &signatures[signature];
        if self
            .code
            .functions
            .iter()
            .any(|function| function.signature == signature)
        {
            let error = Error::invalid(format!(
                "[{wanted}] is called before it is defined; move the function up"
            ));
            return error.for_example("function: one { result: 1 } output [one]");
        }
        let words: Vec<_> = wanted
            .split(' ')
            .filter(|word| *word != "_")
            .take(20)
            .collect();
        // A candidate scores 3 for each letter of a shared word, and loses 1 for each other word.
        let likeness = |other: &str| -> i64 {
            let others = other.split(' ').filter(|word| *word != "_");
            others
                .map(|word| {
                    if words.contains(&word) {
                        3 * word.len() as i64
                    } else {
                        -1
                    }
                })
                .sum()
        };
        let own = self
            .code
            .functions
            .iter()
            .map(|function| (&*signatures[function.signature], None));
        let known = BUILTINS
            .iter()
            .map(|(name, .., example)| (*name, Some(example)))
            .rev()
            .chain(own);
        let nearest = known
            .max_by_key(|(name, _)| likeness(name))
            .filter(|(name, _)| likeness(name) > 0);
        let guess = nearest.map_or(String::new(), |(name, _)| {
            format!("; the nearest is [{name}]")
        });
        let error = Error::invalid(format!("there is no function [{wanted}]{guess}"));
        match nearest {
            Some((_, Some(example))) => error.for_example(format!("output {example}")),
            Some((name, _))
                if name
                    .strip_prefix(wanted)
                    .is_some_and(|rest| rest.starts_with(" _")) =>
            {
                error.example(
                    "function: add A B { result: A + B } output [add 1d4 1d6]",
                    "to pass two dice, since `d4 d6` is one",
                )
            }
            _ if words.is_empty() => {
                error.example("output 2 * (d6 + 1)", "to group, with round brackets")
            }
            _ => error.example(
                "function: twice N:n { result: 2 * N } output [twice d6]",
                "to define one",
            ),
        }
    }
}

#[cold]
pub(super) fn no_condition<W>(value: &Value<W>) -> Error {
    let error = Error::invalid(format!("`if` needs a number, but this is {}", value.kind()));
    let example =
        "function: hit ROLL:n { if ROLL >= 11 { result: d8 } result: 0 } output [hit d20]";
    error.example(
        example,
        "to branch on a roll, pass it to a parameter with :n",
    )
}
