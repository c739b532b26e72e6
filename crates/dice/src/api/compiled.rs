//! A text that has been read, in either language.

use std::sync::{Arc, OnceLock};

use heptad_common::{Observer, Unobserved};

use super::outputs::{self, Printed};
use super::report::{Request, with_flags};
use crate::ast::{Script, Source};
use crate::diagnose::{self, Text};
use crate::error::Result;
use crate::lower::Tree;
use crate::{Answer, Language, Precision};

#[derive(Debug)]
pub(crate) struct Compiled {
    pub(super) text: Text,
    pub(super) script: Script,
    pub(super) results: Results,
    /// Made when first asked for, since their suggestions are tried out.
    notes: OnceLock<Vec<String>>,
}

/// One for each of the script's results.
#[derive(Debug)]
pub(super) enum Results {
    Lowered(Vec<Tree>),
    /// What an AnyDice program printed.
    Outputs(Vec<Answer>),
}

impl Compiled {
    /// Without a `language`, the text shows which it is in. Only AnyDice's needs the `request`.
    pub(super) fn new(
        source: Source,
        language: Option<Language>,
        request: &Request,
        observer: &dyn Observer,
    ) -> Result<Arc<Self>> {
        let is_forced = language == Some(Language::AnyDice);
        let recognised =
            (language != Some(Language::Dice)).then(|| outputs::recognise(&source, is_forced));
        if let Some(program) = recognised.flatten() {
            let text = Text::of_anydice(source.clone());
            let program = program.map_err(|error| text.explain(error))?;
            let effort = request.settings.effort_factor();
            let run = |precision, observer| program.run(source.start, effort, precision, observer);
            match run(request.precision, observer) {
                Ok(Printed {
                    script,
                    answers,
                    notes,
                }) => {
                    let results = Results::Outputs(answers);
                    return Ok(Arc::new(Self {
                        text,
                        script,
                        results,
                        notes: notes.into(),
                    }));
                }
                // Brackets that call nothing of AnyDice's are a slip in our notation.
                Err(error) if program.is_doubtful && error.has_no_value() => {}
                Err(error) => {
                    let in_floats = || run(Precision::Approximate, &Unobserved).is_ok();
                    return Err(with_flags(text.explain(error), request, &in_floats));
                }
            }
        }
        let (text, script, trees) = diagnose::read(source)?;
        let (results, notes) = (Results::Lowered(trees), OnceLock::new());
        Ok(Arc::new(Self {
            text,
            script,
            results,
            notes,
        }))
    }

    pub(super) fn notes(&self) -> &[String] {
        self.notes.get_or_init(|| self.text.notes(&self.script))
    }
}
