//! Errors and notes. They may quote users' text, so control characters are spelled out here.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use clap::builder::StyledStr;
use clap::error::{ContextKind, ErrorKind};

use super::Tone;
use crate::Diagnostic;
use crate::text::printable;

/// Writes `label: message`. A message of several lines keeps its layout.
pub(super) fn tell(tone: Tone, label: &str, message: &str) {
    let has_colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let mut lines: Vec<String> = message.lines().map(printable).collect();
    if let Some(first) = lines.first_mut() {
        *first = format!(
            "{} {first}",
            tone.paint(format_args!("{label}:"), has_colour)
        );
        #[cfg(any(unix, windows))]
        if let Some((width, _)) = terminal_size::terminal_size_of(io::stderr()) {
            *first = super::out::wrap(first, width.0.into());
        }
    }
    write(&(lines.join("\n") + "\n"));
}

/// A failure here has nowhere to be reported, and `eprint!` would panic on it.
pub(super) fn write(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// Writes any error as one line of JSON.
pub(super) fn write_json(error: &anyhow::Error) {
    let diagnostic = match error.downcast_ref::<Diagnostic>() {
        Some(cause) => in_context(error, cause, cause.clone()),
        None => Diagnostic::new(format_args!("{error:#}")),
    };
    let _ = writeln!(io::stderr(), "{}", serde_json::json!(diagnostic));
}

/// The `diagnostic` of an error's `cause`, behind the context that the error has gathered, such as
/// a file's name.
pub(super) fn in_context(
    error: &anyhow::Error,
    cause: &impl Display,
    mut diagnostic: Diagnostic,
) -> Diagnostic {
    let whole = format!("{error:#}");
    let context = &whole[..whole.find(&cause.to_string()).unwrap_or(0)];
    let rendered = format!("{context}{diagnostic}");
    diagnostic.message.insert_str(0, context);
    diagnostic.rendered(rendered)
}

/// Clap's complaint as an ordinary error, with the `examples` of the command that was meant.
pub(super) fn usage_error(error: &clap::Error, examples: Option<&StyledStr>) -> Diagnostic {
    const LONGEST_WORD: usize = 100;
    let rendered = error.render().ansi().to_string();
    let plain = anstream::adapter::strip_str(&rendered).to_string();
    let words = plain.trim().trim_start_matches("error: ").split(' ');
    let shortened = words.map(|word| match word.char_indices().nth(LONGEST_WORD) {
        Some((cut, _)) => format!("{}…", &word[..cut]),
        None => word.to_owned(),
    });
    let message = shortened.collect::<Vec<_>>().join(" ");
    let rendered = match (message.split_once("\n\nFor more information"), examples) {
        // The reason for a refused value says all that there is to say.
        (Some((reason, _)), _) if error.kind() == ErrorKind::ValueValidation => reason.to_owned(),
        (Some((reason, _)), Some(examples)) => format!("{reason}\n\n{examples}"),
        _ => message.clone(),
    };
    // Clap names a flag with its placeholder, as in `--bet <N>`.
    let flag = error.get(ContextKind::InvalidArg).and_then(|named| {
        let named = named.to_string();
        let flag = named.split([' ', '=', ',']).next()?;
        flag.starts_with("--").then(|| flag.to_owned())
    });
    let reason = std::error::Error::source(error).map_or(message, ToString::to_string);
    let cause = reason.split("\n\n").next().unwrap_or_default();
    let mut diagnostic = Diagnostic::new(cause).rendered(rendered);
    diagnostic.flag = flag;
    diagnostic
}
