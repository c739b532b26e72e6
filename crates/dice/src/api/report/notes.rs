//! What a reader should know beside an answer: how the text was read, and what was cut or rounded.

use heptad_common::Note;
use heptad_common::text::{counted, percent, significant};

use crate::Odds;
use crate::{CutShort, Language, Program, Settings};

/// A cut that is likelier than this can show in the figures that are printed.
pub(super) const VISIBLE_CUT: f64 = 1e-6;

/// The remarks on the programs' text, each once.
pub(crate) fn of_program(programs: &[Program], settings: &Settings) -> Vec<Note> {
    let mut notes = Vec::new();
    for note in programs.iter().flat_map(Program::notes).map(Note::new) {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    let has_anydice = programs
        .iter()
        .any(|program| program.language() == Language::AnyDice);
    if has_anydice && settings.explode_depth != Settings::default().explode_depth {
        notes.push(Note::warning(
            "--explode-depth does not reach a program of AnyDice, which has: set \"explode depth\" to N",
        ));
    }
    notes
}

/// The outputs of AnyDice that are left out of a roll or a simulation.
pub(super) fn of_empty_dice(program: &Program) -> Option<Note> {
    let empty = program
        .first_rows()
        .filter(|row| !row.has_outcomes())
        .count();
    (empty > 0).then(|| {
        Note::new(format!(
            "left out {} with no outcomes",
            counted(empty, "output")
        ))
    })
}

/// Whether floats were used, and how much a cut matters. Each cut comes with the name of its roll.
pub(crate) fn of_counting(
    is_approximate: bool,
    cuts: &[(String, Option<CutShort>)],
    settings: &Settings,
) -> Vec<Note> {
    let approximate = is_approximate.then(|| {
        Note::new(format!(
            "approximate: counted in floats, to 10 digits, without outcomes whose chance is under {:e}",
            Odds::SMALLEST_LISTED
        ))
    });
    let mut notes = Vec::from_iter(approximate);
    for (name, cut) in cuts {
        let of = match cuts.len() {
            1 => String::new(),
            _ => format!(" of {name}"),
        };
        for note in cut.iter().flat_map(|cut| of_cut(cut, &of, settings)) {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
    }
    notes
}

fn of_cut(cut: &CutShort, of: &str, settings: &Settings) -> Vec<Note> {
    let bound = if cut.is_upper_bound { "at most " } else { "" };
    let how_often = match cut.chance {
        0.01.. => format!("{bound}{} of rolls", percent(cut.chance)),
        1e-300.. => format!("{bound}1 roll in {}", significant(1.0 / cut.chance, 3)),
        _ => "less than 1 roll in 1e300".to_owned(),
    };
    let mut causes = Vec::new();
    if cut.in_calls {
        causes.push(format!(
            "an endless call{of} is followed until less than 1e-12 is left"
        ));
    }
    match settings.explode_depth.filter(|_| cut.in_explosions) {
        Some(depth) => causes.push(format!(
            "--explode-depth {depth} cuts a chain{of} short in {how_often}"
        )),
        None if cut.in_explosions => {
            causes.push(format!(
                "explosions{of} are followed so far that {how_often} is cut short"
            ));
        }
        None => {}
    }
    let note = |text| match cut.chance > VISIBLE_CUT {
        true => Note::warning(text),
        false => Note::new(text),
    };
    causes.into_iter().map(note).collect()
}

/// How many real rolls were cut.
pub(super) fn of_rolling(cut_rolls: u64, settings: &Settings) -> Option<Note> {
    let rolls = counted(cut_rolls, "roll");
    let depth = settings.explode_depth.filter(|_| cut_rolls > 0)?;
    Some(Note::new(format!(
        "--explode-depth {depth} cut a chain short in {rolls}"
    )))
}
