//! Words: names, functions, and telling both from modifiers.

use heptad_common::text::quoted;

use rustc_hash::{FxHashMap, FxHashSet};

use super::builtins::{builtin, builtin_examples};
use super::parser::Parser;
use super::scanner::Scanner;

use crate::ast::value::Interner;
use crate::ast::{Function, FunctionId, Kind, NodeId, Slot};
use crate::error::{Error, Result};

const KEYWORDS: [&str; 8] = ["let", "given", "if", "then", "else", "and", "or", "not"];

/// The functions and swept names, which a function may use before the text introduces them.
#[derive(Default)]
pub(super) struct Globals {
    functions: Interner<String>,
    defined: FxHashSet<FunctionId>,
    swept: FxHashMap<String, Slot>,
    /// Each one that is used early, with the place and the scope of its first use.
    promises: FxHashMap<Global, (usize, Vec<Slot>)>,
    /// The word after each `def` of the whole text, and that after each `for`.
    announced: [FxHashSet<String>; 2],
}

impl Globals {
    pub(super) fn new(text: &str) -> Self {
        let (mut globals, mut scanner) = (Self::default(), Scanner { text, place: 0 });
        while scanner.peek().is_some() {
            let word = scanner.word();
            scanner.skip_piece();
            if let Some(kind) = ["def", "for"]
                .iter()
                .position(|keyword| word.eq_ignore_ascii_case(keyword))
            {
                globals.announced[kind].insert(scanner.spaced().word().to_lowercase());
            }
        }
        globals
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Global {
    Function(FunctionId),
    Swept(Slot),
}

/// Whether the word is empty, or a string of modifiers such as `ro1kh3`.
pub(crate) fn is_modifiers(word: &str) -> bool {
    const MODIFIERS: [&str; 13] = [
        "ro", "rr", "min", "max", "kh", "kl", "dh", "dl", "cs", "k", "d", "f", "r",
    ];
    let mut rest = word;
    while !rest.is_empty() {
        let starts = |modifier: &&str| {
            rest.get(..modifier.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(modifier))
        };
        let Some(modifier) = MODIFIERS.into_iter().find(starts) else {
            return false;
        };
        let after = &rest[modifier.len()..];
        rest = after.trim_start_matches(|next: char| next.is_ascii_digit());
        if matches!(modifier, "d" | "f" | "r") && rest == after {
            return false;
        }
    }
    true
}

pub(super) fn is_keyword(word: &str) -> bool {
    KEYWORDS
        .iter()
        .any(|keyword| word.eq_ignore_ascii_case(keyword))
}

/// A name for a suggestion, which hides none of those in the text.
pub(crate) fn free_name(text: &str, stem: &str) -> String {
    let text = text.to_lowercase();
    let (mut name, mut number) = (stem.to_owned(), 1);
    // A text with more such names is too long to be respelled.
    while text.contains(&name) && number < 100 {
        number += 1;
        name = format!("{stem}{number}");
    }
    name
}

impl Parser<'_> {
    pub(super) fn look_up(&self, word: &str) -> Option<Slot> {
        let name = word.to_lowercase();
        self.scope
            .iter()
            .rev()
            .copied()
            .find(|&slot| self.tree.names[slot] == name)
            .or_else(|| self.globals.swept.get(&name).copied())
    }

    /// Whether the text has a `def` of this name, here or later.
    pub(super) fn is_defined(&self, name: &str) -> bool {
        self.globals.announced[0].contains(name)
    }

    /// Whether the text has a `def` or a `for` of this name, here or later.
    pub(super) fn is_declared(&self, name: &str) -> bool {
        self.globals
            .announced
            .iter()
            .any(|names| names.contains(name))
    }

    /// Reads the name that a `let`, a `for` or a parameter introduces.
    pub(super) fn new_name(&mut self) -> Result<String> {
        self.scanner = self.scanner.spaced();
        let (word, span) = (self.scanner.word(), self.scanner.token());
        let name = word.to_lowercase();
        if name.is_empty() || self.scanner.sees_digit() {
            return Err(self
                .expected("a name")
                .for_example("let roll = d6; roll + roll"));
        }
        let trouble = if is_keyword(&name) {
            "a keyword"
        } else if builtin(&name).is_some_and(|(_, function, _)| !function.is_free()) {
            "a function"
        } else if matches!(&*name, "d" | "l" | "h") || self.scanner.sees_die() {
            "dice notation"
        } else {
            self.scanner.place = span.end;
            return Ok(name);
        };
        let error = Error::invalid(format!(
            "{} is {trouble}, so it cannot be a name",
            quoted(word)
        ));
        Err(error
            .at(&span)
            .example("let roll = d6; roll + roll", "with a free name"))
    }

    /// Reads the name that a `def` introduces.
    pub(super) fn new_function(&mut self) -> Result<FunctionId> {
        let (start, name) = (self.start(), self.new_name()?);
        let function = self.function(&name);
        self.globals.promises.remove(&Global::Function(function));
        if self.globals.defined.insert(function) {
            return Ok(function);
        }
        let message = format!("two functions are called {}", quoted(&name));
        let span = self.scanner.since(start);
        Err(Error::invalid(message).at(&span).fix(
            &span,
            free_name(self.scanner.text, &name),
            "with a free name",
        ))
    }

    fn function(&mut self, name: &str) -> FunctionId {
        let function = self.globals.functions.intern(name.to_owned());
        if function == self.tree.functions.len() {
            self.tree.functions.push(Function {
                name: name.to_owned(),
                ..Function::default()
            });
        }
        function
    }

    fn swept(&mut self, name: &str) -> Slot {
        let slot = self.globals.swept.entry(name.to_owned());
        *slot.or_insert_with(|| self.tree.new_slot(name.to_owned()))
    }

    pub(super) fn declare_swept(&mut self, name: &str) -> Slot {
        let slot = self.swept(name);
        self.globals.promises.remove(&Global::Swept(slot));
        slot
    }

    /// Refuses the first name that a function uses and no statement has introduced.
    pub(super) fn check_promises(&mut self) -> Result<()> {
        let Some(first) = self.globals.promises.drain().map(|(_, usage)| usage).min() else {
            return Ok(());
        };
        (self.scanner.place, self.scope) = first;
        Err(self.unknown())
    }

    fn promise(&mut self, global: Global) {
        let usage = (self.scanner.place, self.scope.clone());
        self.globals.promises.insert(global, usage);
    }

    /// Reads a name in use, or a call.
    pub(super) fn name_or_call(&mut self) -> Result<NodeId> {
        let (name, span) = (self.scanner.word().to_lowercase(), self.scanner.token());
        let mut after = self.scanner;
        after.place = span.end;
        // On the next line, brackets after a name start another roll.
        let is_call =
            !(after.sees_line_break() && self.look_up(&name).is_some()) && after.eat_spaced("(");
        let (slot, function) = (self.look_up(&name), self.globals.functions.find(&name));

        if let Some(builtin) = builtin(&name)
            .filter(|(_, function, _)| !function.is_free() || is_call && !self.is_defined(&name))
        {
            return self.builtin_call(builtin, &span);
        }
        if is_call && (function.is_some() || self.is_in_function) {
            let called = self.function(&name);
            if function.is_none() {
                self.promise(Global::Function(called));
            }
            self.scanner = after;
            let arguments = if self.scanner.eat_spaced(")") {
                Vec::new()
            } else {
                self.list(")")?
            };
            return Ok(self.add(Kind::Call(called, arguments), span.start));
        }
        let slot = match slot {
            Some(slot) => slot,
            None if self.is_in_function && name != "d" => {
                let slot = self.swept(&name);
                self.promise(Global::Swept(slot));
                slot
            }
            None => return Err(self.unknown()),
        };
        self.scanner.place = span.end;
        Ok(self.add(Kind::Name(slot), span.start))
    }

    /// The word that comes next means nothing yet.
    fn unknown(&self) -> Error {
        let (name, span) = (self.scanner.word().to_lowercase(), self.scanner.token());
        if self
            .globals
            .functions
            .find(&name)
            .is_some_and(|function| self.globals.defined.contains(&function))
        {
            let error = Error::invalid(format!(
                "{} is a function, so it needs brackets",
                quoted(&name)
            ));
            return error.at(&span).fix(&span, "{}()", "to call it");
        }
        let before = self.scanner.text[..span.start]
            .split_whitespace()
            .next_back();
        if matches!(before, Some("then" | "else")) {
            let mut after = self.scanner;
            after.place = span.end;
            if after.eat_keyword("else") || matches!(after.spaced().peek(), None | Some(';' | ')'))
            {
                let error = Error::invalid(format!("unknown name {}", quoted(&name))).at(&span);
                return error.fix(&span, "\"{}\"", "to name an outcome");
            }
        }
        let error = self.unknown_name(builtin_examples());
        let defined = self
            .tree
            .functions
            .iter()
            .map(|function| &*function.name)
            .filter(|other| *other != name);
        match nearest(&name, defined) {
            Some(nearest) if self.scanner.text[span.end..].starts_with('(') => {
                Error::invalid(error.message())
                    .at(&span)
                    .fix(&span, nearest, "one that is defined")
            }
            _ => error,
        }
    }
}

/// The word that starts most like `typed`, if any starts with its letter.
pub(super) fn nearest<'a>(typed: &str, words: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let shared = |word: &str| {
        word.to_lowercase()
            .chars()
            .zip(typed.chars())
            .take_while(|(left, right)| left == right)
            .count()
    };
    words
        .map(|word| (shared(word), word))
        .filter(|(shared, _)| *shared > 0)
        .max()
        .map(|(_, word)| word)
}
