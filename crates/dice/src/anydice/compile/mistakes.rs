//! What to say about text that cannot be read, and the edit that would mend it.

use heptad_common::text::quoted;

use super::Compiler;
use super::expressions::starts_operand;
use super::tokens::Token;
use crate::error::{Error, Result, Span};

const KEYWORDS: [&str; 9] = [
    "output", "named", "function", "result", "if", "else", "loop", "over", "set",
];

impl Compiler<'_> {
    /// Takes the bracket that closes the one at `opening`.
    pub(super) fn close(&mut self, bracket: &str, opening: &Span) -> Result<()> {
        if self.take(Token::Sign(bracket)) {
            return Ok(());
        }
        let (span, end) = (self.span(), self.since(0).end);
        let unclosed = Error::invalid(format!(
            "this {} is never closed",
            &self.text[opening.clone()]
        ));
        Err(match self.peek() {
            Token::End => unclosed
                .at(opening)
                .fix(&(end..end), bracket, "to close it"),
            Token::Sign(")" | "]" | "}") => {
                let error = self.unexpected(&format!("`{bracket}`"));
                let error = error.fix(&span, bracket, &format!("with `{bracket}` in its place"));
                error.fix(&(end..end), bracket, &format!("with `{bracket}` before it"))
            }
            Token::Sign(",") if bracket == "]" => self.unexpected("a word, a value or ]").fix(
                &span,
                " ",
                "with no comma between arguments",
            ),
            _ => self.missing(bracket),
        })
    }

    /// For a word or a sign that should come next.
    pub(super) fn missing(&self, spelling: &str) -> Error {
        self.slip().unwrap_or_else(|| {
            let end = self.since(0).end;
            let gap = if matches!(spelling, ":" | ")" | "]") {
                ""
            } else {
                " "
            };
            let error = self.unexpected(&format!("`{spelling}`"));
            error.fix(
                &(end..end),
                format!("{gap}{spelling}"),
                &format!("with the `{spelling}`"),
            )
        })
    }

    pub(super) fn unexpected(&self, wanted: &str) -> Error {
        let found = match self.peek() {
            Token::End => "the program ends".to_owned(),
            _ => format!("found {}", quoted(&self.text[self.word()])),
        };
        Error::invalid(format!("expected {wanted}, but {found}")).at(&self.word())
    }

    pub(super) fn no_operand(&self) -> Error {
        self.slip().unwrap_or_else(|| {
            let (error, word) = (
                self.unexpected("a number, a die, a sequence or a call"),
                self.word(),
            );
            match (self.peek(), self.peek_at(1)) {
                (Token::Word(text), _) if KEYWORDS.contains(&text) => error,
                (Token::Word(_), next) if starts_operand(next) || next == Token::Word("of") => {
                    let line = self.rest_of_line();
                    error.fix(&line, "[{}]", "to call a function")
                }
                (Token::Word(text), _) => {
                    error.fix(&word, text.to_ascii_uppercase(), "for a variable")
                }
                (Token::Sign(sign), _) => {
                    error.fix(&word, "", &format!("without the {}", quoted(sign)))
                }
                _ => error,
            }
            .for_example("output [highest 3 of 4d6] + 2")
        })
    }

    pub(super) fn no_statement(&self) -> Error {
        self.slip().unwrap_or_else(|| {
            let (span, word) = (self.span(), self.word());
            let last_end = if self.position == 0 {
                0
            } else {
                self.since(0).end
            };
            let starts_line = self.position == 0 || self.text[last_end..span.start].contains('\n');
            let error = self.unexpected(if starts_line {
                "a statement"
            } else {
                "an operator or a statement"
            });
            let is_assigned = self.text[word.end..].trim_start().starts_with(':');
            match (self.peek(), self.peek_at(1)) {
                (Token::Name(_) | Token::Word(_), _) if is_assigned => {
                    let error =
                        Error::invalid("a variable's name has only capitals and _").at(&word);
                    let capitals = self.text[word.clone()].to_ascii_uppercase();
                    error.fix(&word, capitals, "in capitals")
                }
                (Token::Name(_), Token::Sign("=")) => error.fix(
                    &(span.end..self.tokens[self.position + 1].1.end),
                    ":",
                    "to set a variable",
                ),
                (Token::Text(_), _) => error.fix(&span, "named {}", "for a label"),
                (Token::Sign(sign @ (")" | "]" | "}" | ";")), _) => {
                    error.fix(&span, "", &format!("without the {}", quoted(sign)))
                }
                (Token::Sign(",") | Token::Word("vs"), _) => {
                    error.fix(&span, " output", "to show both")
                }
                (Token::Word("k" | "kh" | "kl" | "dl" | "dh"), _) => {
                    error.example("output [highest 3 of 4d6]", "to keep some of the dice")
                }
                (Token::Sign("!"), _) if !starts_line => {
                    error.example("output [explode d6]", "to explode")
                }
                (token, _) if starts_operand(token) && starts_line => {
                    let keyword = if self.function.is_some() {
                        "result: {}"
                    } else {
                        "output {}"
                    };
                    error.fix(&span, keyword, "to use the value")
                }
                (token, _) if starts_operand(token) => error
                    .fix(&span, "* {}", "to multiply")
                    .fix(&span, "+ {}", "to add"),
                _ => error,
            }
        })
    }

    /// A mistake that is the same wherever it stands.
    fn slip(&self) -> Option<Error> {
        let (span, word) = (self.span(), self.word());
        let refusal = |message: &str| Error::invalid(message).at(&span);
        let lower = self.text[word.clone()].to_ascii_lowercase();
        let doubled = || self.tokens[self.position - 1].1.start..span.end;
        Some(match (self.peek_at(-1), self.peek(), self.peek_at(1)) {
            (_, Token::Name(_), _) | (Token::Name(_), Token::Word(_), _)
                if KEYWORDS.contains(&&*lower) && self.text[word.clone()] != lower =>
            {
                let error = Error::invalid(format!("`{lower}` is written in lower case")).at(&word);
                error.fix(&word, lower, "in lower case")
            }
            (_, Token::Name("D"), Token::Number(_) | Token::Sign("{")) => {
                refusal("a die is written with a small d").fix(&span, "d", "in lower case")
            }
            (Token::Name("D"), Token::Number(_), _) => {
                let capital = &self.tokens[self.position - 1].1;
                Error::invalid("a die is written with a small d")
                    .at(capital)
                    .fix(capital, "d", "in lower case")
            }
            (Token::Name(_), Token::Word(_) | Token::Number(_), _) if word.start < span.start => {
                let error = Error::invalid("a variable's name has only capitals and _").at(&word);
                let capitals = self.text[word.clone()].to_ascii_uppercase();
                error
                    .fix(&word, capitals, "in capitals")
                    .for_example("HIT_DIE: d8 output 2dHIT_DIE")
            }
            (Token::Sign(last), Token::Sign(sign @ ("=" | "&" | "|")), _) if last == sign => {
                let error =
                    Error::invalid(format!("this operator is a single {sign}")).at(&doubled());
                error.fix(&doubled(), sign, "with one sign")
            }
            (Token::Sign("="), Token::Sign(sign @ ("<" | ">")), _) => {
                let error =
                    Error::invalid(format!("this operator is written {sign}=")).at(&doubled());
                error.fix(&doubled(), format!("{sign}="), "in that order")
            }
            (_, Token::Word("and"), _) => {
                refusal("`and` is written &").fix(&span, "&", "with the sign")
            }
            (_, Token::Word("or"), _) => {
                refusal("`or` is written |").fix(&span, "|", "with the sign")
            }
            (Token::Sign(".."), Token::Sign("."), _) => {
                refusal("a range has two dots").fix(&span, "", "with two")
            }
            (_, Token::Sign("."), Token::Number(_)) => refusal("there are only whole numbers")
                .example("output 3d6 * 3 / 2", "to multiply by 1.5"),
            (Token::Word("d"), Token::Sign("%"), _) => {
                refusal("there is no d%").fix(&span, "100", "for a d100")
            }
            (_, Token::Sign("%"), _) => refusal("there is no % operator")
                .example("N: 17 output N - N / 5 * 5", "for a remainder"),
            (_, Token::Sign("\\"), _) => refusal("this comment is never closed").fix(
                &self.rest_of_line(),
                "{} \\",
                "to close it",
            ),
            (_, Token::Sign("\""), _) => refusal("this quote is never closed").fix(
                &self.rest_of_line(),
                "{}\"",
                "to close it",
            ),
            (Token::Sign("/"), Token::Sign("/"), _)
            | (_, Token::Sign("/"), Token::Sign("/" | "*")) => {
                refusal("a comment stands between backslashes")
                    .for_example("output 2d6 \\ damage \\")
            }
            _ => return None,
        })
    }

    /// The next token, with the letters that touch it if it is in a word or a name such as `Damage`.
    fn word(&self) -> Span {
        let span = self.span();
        if !matches!(
            (self.peek_at(-1), self.peek()),
            (_, Token::Name(_) | Token::Word(_)) | (Token::Name(_), Token::Number(_))
        ) {
            return span;
        }
        let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || *byte == b'_';
        let before = self.text[..span.start]
            .bytes()
            .rev()
            .take_while(is_letter)
            .count();
        let after = self.text[span.end..].bytes().take_while(is_letter).count();
        span.start - before..span.end + after
    }

    /// From the next token to the end of its line, or to a label.
    fn rest_of_line(&self) -> Span {
        let start = self.span().start;
        let line = self.text[start..].lines().next().unwrap_or_default();
        start
            ..start
                + line
                    .split(" named ")
                    .next()
                    .unwrap_or(line)
                    .trim_end()
                    .len()
    }
}
