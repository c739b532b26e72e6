//! The commands and their arguments.

mod file;
mod inputs;
mod numbers;
mod scan;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use heptad_common::cli::{Program, Session, diagnosed};
use heptad_common::number;
use heptad_luhn::{Checker, Diagnostic, Error, Kind};

pub(crate) const PROGRAM: Program = Program {
    name: "luhn",
    about: "Check card numbers and IDs, one at a time or by the file",
    examples: "Examples:
  luhn 43589795
  luhn check '4111 1111 1111 1111' --kind card
  luhn complete 49015420323751 --kind imei
  luhn file customers.xlsx --kind card
  luhn scan logs/",
    default_command: "ask",
    bare_command: Some("check"),
    bare_flags: &[],
};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Work through an example, and try every slip
    #[command(after_help = "Examples:\n  luhn classic --json")]
    Classic,
    /// Ask for a number of 8 digits, and check it
    #[command(after_help = "Examples:\n  luhn ask --length 16 --kind card")]
    Ask(KindFlags),
    /// Check numbers; exit 1 unless all are valid
    #[command(after_help = "Examples:
  luhn check 43589795 --explain
  luhn check US0378331005 --kind isin
  luhn check 5B4 --alphabet 0123456789ABCDEF")]
    #[command(aliases = ["validate", "verify"])]
    Check {
        /// A number; quote one that has spaces. With none, or -, one a line from a pipe
        #[arg(value_name = "NUMBER")]
        numbers: Vec<String>,
        /// Show the sums, and the swaps that would make it valid
        #[arg(long)]
        explain: bool,
        #[command(flatten)]
        rules: NumberFlags,
    },
    /// Add the check digit
    #[command(
        after_help = "Examples:\n  luhn complete 4358979\n  luhn complete US037833100 --kind isin"
    )]
    #[command(aliases = ["generate", "append"])]
    Complete {
        /// The number without its last digit. With none, or -, one a line from a pipe
        payload: Option<String>,
        #[command(flatten)]
        rules: NumberFlags,
    },
    /// Check lists, CSV, TSV or workbooks; exit 0 if all are checked and valid
    #[command(after_help = "Examples:
  luhn file customers.xlsx --kind card
  luhn file cards.csv --valid-rows good.csv --failed-rows bad.csv
  luhn file *.csv --kind imei --column IMEI1,IMEI2 --duplicates
  zcat huge.txt.gz | luhn file - --summary")]
    File(file::Arguments),
    /// Find card numbers left in logs and text; exit 1 if there is one
    #[command(after_help = "Examples:
  luhn scan logs/
  luhn scan app.log --redact > clean.log
  zcat old.log.gz | luhn scan")]
    Scan(scan::Arguments),
}

#[derive(Debug, Clone, Copy, Args)]
pub(crate) struct KindFlags {
    /// Also check the prefix and length of this kind [default: any, or in a file the kind that a
    /// heading names]
    #[arg(long, value_parser = kinds(), ignore_case = true)]
    kind: Option<Kind>,
    /// Demand N digits, the check digit included
    #[arg(long, value_name = "N", value_parser = number::within(2..=1_000_000_usize))]
    length: Option<usize>,
    /// Take digits only: no spaces, dashes or quotes
    #[arg(long)]
    strict: bool,
}

#[derive(Debug, Args)]
pub(crate) struct NumberFlags {
    #[command(flatten)]
    kind: KindFlags,
    /// Use Luhn mod N with these symbols, in order of value
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<String>,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.id())).try_map(|id| {
        let mut kinds = Kind::ALL.iter().copied();
        (kinds.find(|kind| kind.id().eq_ignore_ascii_case(&id))).ok_or("there is no such kind")
    })
}

impl KindFlags {
    fn kind(self) -> Kind {
        self.kind.unwrap_or_default()
    }

    fn checker(self) -> Checker {
        self.refine(Checker::new(self.kind()))
    }

    fn refine(self, checker: Checker) -> Checker {
        checker.with_length(self.length).with_strict(self.strict)
    }
}

impl NumberFlags {
    fn checker(&self) -> Result<Checker> {
        let Some(alphabet) = &self.alphabet else {
            return Ok(self.kind.checker());
        };
        let clash = "--alphabet and --kind do not combine, since each kind has its own symbols";
        ensure!(
            self.kind.kind() == Kind::Any,
            Diagnostic::new(clash).flag("--alphabet")
        );
        Ok(self.kind.refine(Checker::mod_n(alphabet)?))
    }
}

pub(crate) fn execute(command: Command, session: &mut Session) -> Result<()> {
    run(command, session).map_err(diagnosed::<Error>)
}

fn run(command: Command, session: &mut Session) -> Result<()> {
    match command {
        Command::Classic => numbers::classic(session),
        Command::Ask(flags) => numbers::ask(flags, session),
        Command::Check {
            numbers,
            explain,
            rules,
        } => numbers::check(&rules.checker()?, &numbers, explain, session),
        Command::Complete { payload, rules } => {
            numbers::complete(&rules.checker()?, payload.as_deref(), session)
        }
        Command::File(arguments) => file::execute(&arguments, session).map_err(inputs::masked),
        Command::Scan(arguments) => scan::execute(&arguments, session).map_err(inputs::masked),
    }
}
