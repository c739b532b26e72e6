//! Statements, blocks and labels.

use heptad_common::text::quoted;
use rustc_hash::FxHashSet;

use super::tokens::{Token, is_in_name};
use super::{Compiler, push};
use crate::anydice::code::{Function, LabelPart, Step, Type};
use crate::error::{Error, Result, Span};

const FUNCTION_EXAMPLE: &str = "function: twice N:n { result: 2 * N } output [twice d6]";

impl<'a> Compiler<'a> {
    pub(super) fn statement(&mut self) -> Result<()> {
        let (token, span, first_free) = (self.peek(), self.span(), self.in_use);
        let refusal = |message: &str| {
            Err(Error::invalid(message)
                .at(&span)
                .for_example(FUNCTION_EXAMPLE))
        };
        self.position += 1;
        match (token, self.function.is_some()) {
            (Token::Word(word @ ("output" | "set" | "function")), true) => refusal(&format!(
                "`{word}` cannot stand in a function; close that with }} first"
            )),
            (Token::Word("result"), false) => refusal("`result` can only stand in a function"),
            (Token::Word("legacy"), _) => {
                let error = Error::invalid(
                    "`legacy` runs AnyDice's first notation, which is not supported",
                );
                Err(error.at(&span).for_example("output [highest 3 of 4d6]"))
            }
            (Token::Word("output"), _) => self.output(),
            (Token::Word("set"), _) => self.setting(),
            (Token::Word("function"), _) => self.definition(span),
            (Token::Word("result"), _) => self.result(),
            (Token::Word("if"), _) => self.branches(),
            (Token::Word("loop"), _) => self.repetition(),
            (Token::Name(name), _) if self.take(Token::Sign(":")) => self.assignment(name),
            _ => {
                self.position -= 1;
                Err(self.no_statement())
            }
        }?;
        self.in_use = first_free;
        Ok(())
    }

    fn block(&mut self) -> Result<()> {
        let (opening, writes) = (self.span(), self.written.len());
        self.expect("{")?;
        while !matches!(self.peek(), Token::Sign("}") | Token::End) {
            self.nested(Self::statement)?;
        }
        self.doubt_writes(writes);
        self.close("}", &opening)
    }

    fn assignment(&mut self, name: &'a str) -> Result<()> {
        let (value, span) = self.spanned()?;
        let variable = self.write_variable(name);
        match self.code.steps.last_mut() {
            // The step that made the value can write the variable itself.
            Some(
                Step::Unary(to, ..)
                | Step::Binary(to, ..)
                | Step::Dice(to, _)
                | Step::At(to, _)
                | Step::Sequence(to, _)
                | Step::Call(to, ..),
            ) if value.is_temporary() => *to = variable,
            _ => _ = self.emit(Step::Copy(variable, value), span),
        }
        Ok(())
    }

    fn result(&mut self) -> Result<()> {
        self.expect(":")?;
        let (value, span) = self.spanned()?;
        self.emit(Step::Result(Some(value)), span);
        match self.peek() {
            Token::Sign("}") | Token::End => Ok(()),
            _ => Err(self.missing("}")),
        }
    }

    fn branches(&mut self) -> Result<()> {
        let mut exits = Vec::new();
        loop {
            let first_free = self.in_use;
            let (condition, span) = self.spanned()?;
            let skip = self.emit(Step::JumpUnless(condition, 0), span.clone());
            self.in_use = first_free;
            self.block()?;
            let has_else = self.take(Token::Word("else"));
            if has_else {
                exits.push(self.emit(Step::Jump(0), span));
            }
            self.land(skip);
            if !has_else {
                break;
            }
            if !self.take(Token::Word("if")) {
                self.block()?;
                break;
            }
        }
        exits.into_iter().for_each(|exit| self.land(exit));
        Ok(())
    }

    fn repetition(&mut self) -> Result<()> {
        let Token::Name(name) = self.peek() else {
            let error = self.unexpected("a variable in capitals");
            return Err(error.for_example("loop N over {1..3} { output Nd6 }"));
        };
        self.position += 1;
        self.expect("over")?;
        let (first_free, writes) = (self.in_use, self.written.len());
        let (sequence, span) = self.spanned()?;
        let held = self.temporary(first_free);
        self.temporary(first_free + 1);
        self.emit(Step::Hold(held, sequence), span.clone());
        let entry = self.emit(Step::Jump(0), span.clone());
        let (variable, body) = (self.write_variable(name), entry as u32 + 1);
        self.block()?;
        self.doubt_writes(writes);
        self.land(entry);
        self.emit(
            Step::Next {
                held,
                variable,
                body,
            },
            span,
        );
        Ok(())
    }

    fn output(&mut self) -> Result<()> {
        let (value, span) = self.spanned()?;
        let label = match self.take(Token::Word("named")) {
            true => {
                let (text, span) = self.quoted_text("output d6 named \"a die\"")?;
                Some(self.label(text, span.start + 1))
            }
            false => None,
        };
        self.emit(Step::Output(value, label), span);
        Ok(())
    }

    fn quoted_text(&mut self, example: &str) -> Result<(&'a str, Span)> {
        let (Token::Text(text), span) = (self.peek(), self.span()) else {
            return Err(self
                .unexpected("text in double quotes")
                .for_example(example));
        };
        self.position += 1;
        Ok((text, span))
    }

    /// Cuts a label, which starts at byte `start` of the program, at each `[NAME]`.
    fn label(&mut self, text: &'a str, start: usize) -> Box<[LabelPart]> {
        let (mut parts, mut done) = (Vec::new(), 0);
        for (bracket, _) in text.match_indices('[') {
            let first = bracket + 1;
            let end = first
                + text[first..]
                    .bytes()
                    .take_while(|byte| is_in_name(*byte))
                    .count();
            if end > first && text[end..].starts_with(']') {
                let variable = self.read_variable(&text[first..end], start + first..start + end);
                parts.extend([
                    LabelPart::Text(text[done..bracket].to_owned()),
                    LabelPart::Variable(variable),
                ]);
                done = end + 1;
            }
        }
        parts.push(LabelPart::Text(text[done..].to_owned()));
        parts.into()
    }

    fn setting(&mut self) -> Result<()> {
        const EXAMPLE: &str = "set \"explode depth\" to 5 output [explode d6]";
        let (name, span) = self.quoted_text(EXAMPLE)?;
        self.expect("to")?;
        let step = match name {
            "explode depth" => Step::SetExplodeDepth,
            "maximum function depth" => Step::SetFunctionDepth,
            "position order" => return self.position_order(),
            _ => {
                let message = format!(
                    "{} is no setting; they are \"explode depth\", \"maximum function depth\" and \"position order\"",
                    quoted(name)
                );
                return Err(Error::invalid(message).at(&span).for_example(EXAMPLE));
            }
        };
        let (value, span) = self.spanned()?;
        self.emit(step(value), span);
        Ok(())
    }

    fn position_order(&mut self) -> Result<()> {
        let span = self.span();
        let Token::Text(order @ ("highest first" | "lowest first")) = self.peek() else {
            let error = self.unexpected("\"highest first\" or \"lowest first\"");
            return Err(error.fix(&span, "\"lowest first\"", "to count from the lowest"));
        };
        self.position += 1;
        self.emit(Step::SetHighestFirst(order == "highest first"), span);
        Ok(())
    }

    fn definition(&mut self, span: Span) -> Result<()> {
        self.expect(":")?;
        self.emit(Step::Define(self.code.functions.len() as u32), span.clone());
        let skip = self.emit(Step::Jump(0), span.clone());
        self.function = Some(Function::default());
        let (mut parts, mut parameters, mut slots) = (Vec::new(), Vec::new(), FxHashSet::default());
        while let token @ (Token::Word(text) | Token::Name(text)) = self.peek() {
            self.position += 1;
            if token == Token::Word(text) {
                parts.push(text);
                continue;
            }
            let slot = self.write_variable(text).index(0);
            parts.push("_");
            parameters.push((slots.insert(slot).then_some(slot), self.parameter_type()?));
        }
        if self.peek() != Token::Sign("{") {
            return Err(self.missing("{").for_example(FUNCTION_EXAMPLE));
        }
        let outer_in_use = std::mem::take(&mut self.in_use);
        self.block()?;
        self.doubt_writes(0);
        self.in_use = outer_in_use;
        self.emit(Step::Result(None), span);
        self.land(skip);

        let mut function = self.function.take().unwrap_or_default();
        function.writes_parameter = function.writes[parameters.len()..]
            .iter()
            .any(|slot| slots.contains(slot));
        for list in [
            &mut function.writes,
            &mut function.reads,
            &mut function.calls,
        ] {
            list.sort_unstable();
            list.dedup();
        }
        let (signature, entry) = (self.signature(&parts), skip + 1);
        push(
            &mut self.code.functions,
            Function {
                signature,
                parameters,
                entry,
                ..function
            },
        );
        Ok(())
    }

    fn parameter_type(&mut self) -> Result<Type> {
        if !self.take(Token::Sign(":")) {
            return Ok(Type::Any);
        }
        let kind = match self.peek() {
            Token::Word("n") => Type::Number,
            Token::Word("s") => Type::Sequence,
            Token::Word("d") => Type::Die,
            Token::Sign("?") => Type::Any,
            _ => {
                let error = self.unexpected("n, s or d, for a number, a sequence or a die");
                return Err(error.for_example(FUNCTION_EXAMPLE));
            }
        };
        self.position += 1;
        Ok(kind)
    }
}
