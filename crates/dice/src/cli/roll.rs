//! `dice roll`: real throws, each one shown.

use std::{io, slice};

use anyhow::Result;
use clap::Args;
use heptad_common::cli::{Format, Out, SeedFlag, Session, Tone};
use heptad_common::number;
use heptad_common::text::{grouped, listed};
use heptad_dice::report::wording::{caption, name, spelled};
use heptad_dice::report::{Rolled, Rolling};
use heptad_dice::{Expression, Roll, RolledDie};
use serde_json::json;

use super::columns::ExtraColumns;
use super::input::FileFlag;
use super::rules::CountFlags;
use super::wording::blank_line;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  dice roll 4d6kh3 --times 6
  dice roll '2d6ro<=2 + d8!' --seed 1")]
pub(crate) struct Arguments {
    /// A dice expression; see `dice dist --help`
    #[arg(value_name = "EXPR", required_unless_present = "file")]
    words: Vec<String>,
    #[command(flatten)]
    file: FileFlag,
    /// Roll it N times
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = number::within(1..=1_000_000_000_u64))]
    times: u64,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    count: CountFlags,
}

const COLUMNS: [&str; 2] = ["value", "dice"];

/// What a mark means, and whether a die bears it.
type Mark = (&'static str, fn(&RolledDie) -> bool);

const MARKS: [Mark; 4] = [
    ("(n) was dropped", |die| die.dropped),
    ("n~ was rerolled", |die| die.rerolled),
    ("n! exploded", |die| die.exploded),
    ("n→m counts as m", |die| die.value != die.face),
];

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let program = arguments
        .file
        .read(arguments.count.for_rolling(), session)?
        .program(&arguments.words)?;
    let (settings, seed) = (arguments.count.settings(), arguments.seed.or_fresh(session));
    let expressions = program.rows_to_roll()?;
    let mut rolling = Rolling::new(&expressions, &settings, arguments.times, seed)?;
    let is_csv = session.format() == Format::Csv;
    let extra = ExtraColumns::of(slice::from_ref(&program), &COLUMNS);
    let widths = expressions
        .iter()
        .map(|row| lead(&caption(row)).chars().count());
    let width = widths.max().unwrap_or(0);
    let mut rows = session.rows("rolls", &extra.after(&COLUMNS))?;
    let mut are_used = [false; MARKS.len()];
    for rolled in &mut rolling {
        let rolled @ Rolled {
            roll, row, caption, ..
        } = &rolled?;
        for (is_used, (_, bears)) in are_used.iter_mut().zip(MARKS) {
            *is_used |= roll.dice.iter().any(bears);
        }
        if is_csv {
            let value = roll.symbols.is_none().then_some(roll.value);
            let cells = vec![json!(value), json!(throws(roll, |_, text| text))];
            rows.push(&extra.row(cells, row, roll.symbols.as_ref()), |_| Ok(()))?;
        } else {
            rows.push(rolled, |out| {
                write_roll(out, &format!("{:width$}", lead(caption)), row, roll)
            })?;
        }
    }
    let report = rolling.report();
    rows.end(&report, |out| {
        blank_line(out)?;
        report
            .readings
            .iter()
            .try_for_each(|line| out.paragraph(line))?;
        let used: Vec<&str> = MARKS
            .iter()
            .zip(are_used)
            .filter(|(_, is_used)| *is_used)
            .map(|((mark, _), _)| *mark)
            .collect();
        if !used.is_empty() {
            out.paragraph(format_args!("Marks: {}.", listed(used, "and")))?;
        }
        Ok(())
    })
}

/// What tells a row from the others, at the start of its line.
fn lead(caption: &str) -> String {
    match caption {
        "" => String::new(),
        _ => format!("{caption}: "),
    }
}

fn write_roll(out: &mut Out, lead: &str, expression: &Expression, roll: &Roll) -> io::Result<()> {
    let result = match (&roll.symbols, roll.value) {
        (Some(symbols), _) => out.paint(Tone::Strong, spelled(symbols)),
        (_, 0) if expression.is_question() => out.paint(Tone::Bad, " no"),
        _ if expression.is_question() => out.paint(Tone::Good, "yes"),
        (_, value) => out.paint(Tone::Strong, format_args!("{:>3}", grouped(value))),
    };
    let throws = throws(roll, |die, text| match die {
        _ if die.dropped || die.rerolled => out.paint(Tone::Faint, text),
        _ if die.exploded => out.paint(Tone::Good, text),
        _ => text,
    });
    out.paragraph(format_args!("{lead}{result}  {throws}"))
}

/// Each term with its marked dice, as in `4d6 [6 (1) 4 4]`.
fn throws(roll: &Roll, paint: impl Fn(&RolledDie, String) -> String) -> String {
    let groups = roll
        .dice
        .chunk_by(|left, right| left.group == right.group)
        .map(|group| {
            let dice: Vec<String> = group.iter().map(|die| paint(die, marked(die))).collect();
            format!("{} [{}]", name(group[0].term), dice.join(" "))
        });
    groups.collect::<Vec<_>>().join("  ")
}

fn marked(die: &RolledDie) -> String {
    let mut text = match &die.symbols {
        None => die.face.to_string(),
        Some(symbols) if symbols.iter().len() == 0 => "0".to_owned(),
        Some(symbols) => format!("\"{}\"", spelled(symbols)),
    };
    text.extend(die.rerolled.then_some('~'));
    text.extend(die.exploded.then_some('!'));
    text.extend((die.value != die.face).then(|| format!("→{}", die.value)));
    if die.dropped {
        format!("({text})")
    } else {
        text
    }
}
