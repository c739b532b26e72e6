//! The columns of CSV that say which row of a program a line belongs to.

use heptad_dice::report::wording::spelled;
use heptad_dice::{Expression, Program, Symbols};
use serde_json::{Value, json};

/// The CSV columns that labels, sweeps and symbols add, each with its heading.
pub(super) struct ExtraColumns(Vec<(String, Extra)>);

enum Extra {
    Label,
    Formula,
    Swept(String),
    Tally,
    Count(String),
}

impl ExtraColumns {
    /// Those that the programs need beside the `usual` ones.
    pub(super) fn of(programs: &[Program], usual: &[&str]) -> Self {
        let mut columns = Vec::new();
        for program in programs {
            let results = || program.first_rows();
            if results().any(|row| row.label().is_some()) {
                columns.push(("label".to_owned(), Extra::Label));
            }
            if program.results() > 1 && results().any(|row| row.label().is_none()) {
                columns.push(("expression".to_owned(), Extra::Formula));
            }
            for (swept, _) in program.sweeps() {
                columns.push((format!("where_{swept}"), Extra::Swept(swept.to_owned())));
            }
            if results().any(|row| row.is_tally()) {
                columns.push(("symbols".to_owned(), Extra::Tally));
                for symbol in program.symbols() {
                    columns.push((format!("symbols_{symbol}"), Extra::Count(symbol.to_owned())));
                }
            }
        }
        let mut seen: rustc_hash::FxHashSet<_> = usual.iter().map(ToString::to_string).collect();
        columns.retain(|(heading, _)| seen.insert(heading.to_lowercase()));
        Self(columns)
    }

    /// All the headings.
    pub(super) fn after<'a>(&'a self, usual: &[&'a str]) -> Vec<&'a str> {
        let extra = self.0.iter().map(|(heading, _)| &**heading);
        usual.iter().copied().chain(extra).collect()
    }

    /// All the cells.
    pub(super) fn row(
        &self,
        mut usual: Vec<Value>,
        expression: &Expression,
        tally: Option<&Symbols>,
    ) -> Vec<Value> {
        usual.extend(self.0.iter().map(|(_, extra)| match extra {
            Extra::Label => json!(expression.label()),
            Extra::Formula => json!(expression.formula()),
            Extra::Swept(wanted) => {
                let mut swept = expression.swept().into_iter();
                json!(swept.find_map(|(name, value)| (name == wanted).then_some(value)))
            }
            Extra::Tally => json!(tally.map(spelled)),
            Extra::Count(symbol) => json!(tally.map(|tally| tally.count(symbol))),
        }));
        usual
    }
}
