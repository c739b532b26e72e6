//! `dice roll`: real throws, each one shown.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use heptad_common::cli::{Format, Out, SeedFlag, Session, Tone};
use heptad_common::number;
use heptad_common::text::{grouped, listed};
use heptad_dice::{Expression, Roll, RolledDie};
use serde::Serialize;

use super::rules::{self, DepthFlag};
use super::wording::{blank_line, explain, name};

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  dice roll 4d6kh3 --times 6
  dice roll '2d6ro<=2 + d8!' --seed 1")]
pub(crate) struct Arguments {
    /// A dice expression; see `dice dist --help`
    #[arg(value_name = "EXPR", required = true)]
    words: Vec<String>,
    /// Roll it N times
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = number::within(1..=1_000_000_000_usize))]
    times: usize,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    depth: DepthFlag,
}

#[derive(Serialize)]
struct Summary {
    #[serde(serialize_with = "heptad_common::json::as_text")]
    seed: u64,
}

/// What a mark means, and whether a die bears it.
type Mark = (&'static str, fn(&RolledDie) -> bool);

const MARKS: [Mark; 4] = [
    ("(n) was dropped", |die| die.dropped),
    ("n~ was rerolled", |die| die.rerolled),
    ("n! exploded", |die| die.exploded),
    ("n→m counts as m", |die| die.value != die.face),
];

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let expression = rules::read(&arguments.words.join(" "), session)?;
    let (settings, seed) = (arguments.depth.settings(), arguments.seed.or_fresh(session));
    let mut rolls = expression.rolls(&settings, seed)?.take(arguments.times);
    // A roll that is too large fails before anything is written.
    let first = rolls.next().transpose()?;
    let is_csv = session.format() == Format::Csv;
    let mut rows = session.rows("rolls", &["value", "dice"])?;
    let (mut are_used, mut is_cut_short) = ([false; MARKS.len()], false);
    for roll in first.into_iter().map(Ok).chain(rolls) {
        let roll = roll?;
        for (is_used, (_, bears)) in are_used.iter_mut().zip(MARKS) {
            *is_used |= roll.dice.iter().any(bears);
        }
        is_cut_short |= roll.cut_short;
        if is_csv {
            rows.push(&(roll.value, throws(&roll, |_, text| text)), |_| Ok(()))?;
        } else {
            rows.push(&roll, |out| write_roll(out, &expression, &roll))?;
        }
    }
    rows.finish(&Summary { seed }, |out| {
        blank_line(out)?;
        explain(out, "Read as:", &expression, None, settings.explode_depth)?;
        let used: Vec<&str> = MARKS
            .iter()
            .zip(are_used)
            .filter(|(_, is_used)| *is_used)
            .map(|((mark, _), _)| *mark)
            .collect();
        if !used.is_empty() {
            out.paragraph(format_args!("Marks: {}.", listed(used, "and")))?;
        }
        if is_cut_short {
            writeln!(
                out,
                "--explode-depth {} cut a chain short.",
                settings.explode_depth
            )?;
        }
        Ok(())
    })
}

fn write_roll(out: &mut Out, expression: &Expression, roll: &Roll) -> io::Result<()> {
    let result = match roll.value {
        0 if expression.is_question() => out.paint(Tone::Bad, " no"),
        _ if expression.is_question() => out.paint(Tone::Good, "yes"),
        value => out.paint(Tone::Strong, format_args!("{:>3}", grouped(value))),
    };
    let throws = throws(roll, |die, text| match die {
        _ if die.dropped || die.rerolled => out.paint(Tone::Faint, text),
        _ if die.exploded => out.paint(Tone::Good, text),
        _ => text,
    });
    out.paragraph(format_args!("{result}  {throws}"))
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
    let mut text = die.face.to_string();
    text.extend(die.rerolled.then_some('~'));
    text.extend(die.exploded.then_some('!'));
    text.extend((die.value != die.face).then(|| format!("→{}", die.value)));
    if die.dropped {
        format!("({text})")
    } else {
        text
    }
}
