//! Telling whether text that neither language can read was meant for AnyDice.

use super::MAX_BYTES;
use super::tokens::{Token, tokens};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Likeness {
    /// It has a statement of AnyDice's, such as `output` in any letter case.
    Program,
    /// It only calls AnyDice's library, as in `[highest 3 of 4d6]`.
    Call,
    None,
}

/// A word does not count where the crate's own notation has it as a name or in a comment.
pub(crate) fn likeness(text: &str) -> Likeness {
    use Token::{Name, Number, Sign, Text, Word};
    let text = &text[..text.floor_char_boundary(MAX_BYTES)];
    let (mut likeness, mut comment_end, mut recent) = (Likeness::None, 0, [Token::End; 3]);
    for (token, span) in tokens(text) {
        if span.start < comment_end {
            continue;
        }
        recent = [recent[1], recent[2], token];
        match recent {
            [.., Sign("#")] => {
                let line = text[span.end..].lines().next().unwrap_or_default();
                comment_end = span.end + line.len();
            }
            [_, Word("let" | "def" | "for"), Word("output")] => return likeness,
            [.., Word("output") | Name("OUTPUT")]
            | [_, Name("O"), Word("utput")]
            | [_, Word("function"), Sign(":")]
            | [_, Word("set"), Text(_)]
            | [Word("loop"), Name(_), Word("over")] => return Likeness::Program,
            [
                Sign("["),
                Word(
                    "highest" | "lowest" | "middle" | "count" | "explode" | "absolute" | "maximum"
                    | "sort",
                ),
                Number(_) | Name(_) | Word("d" | "of") | Sign("{"),
            ] => likeness = Likeness::Call,
            _ => {}
        }
    }
    likeness
}
