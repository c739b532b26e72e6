//! ISF files, as this and other programs write them.

use heptad_lychrel::{Error, ErrorKind, Goal, Quest};

use crate::known::{known, quest_of_196};

fn written(quest: &Quest) -> String {
    let mut bytes = Vec::new();
    quest.write_checkpoint(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn checkpoints_match_the_community_format() {
    let quest = quest_of_196(Goal::Iterations(1000));
    let sample = written(&quest);
    assert_eq!(sample, known("isf_196_1000"));
    for saved in [
        sample.replace('\n', "\r\n"),
        format!("\u{feff}{sample}\n"),
        sample.trim().to_owned(),
    ] {
        assert_eq!(Quest::read_checkpoint(saved.as_bytes()).unwrap(), quest);
    }
    let cut = (0..sample.len() - 1).map(|end| sample[..end].to_owned());
    let changed = [
        sample.replace("3534", "3543"),
        sample.replace("1000", "1001"),
        sample.clone() + "7\n",
    ];
    for damaged in cut.chain(changed) {
        assert!(
            matches!(
                Quest::read_checkpoint(damaged.as_bytes()),
                Err(Error::Damaged(_))
            ),
            "{damaged}"
        );
    }
}

#[test]
fn only_a_plain_1_stands_for_no_checksum_and_the_letter_case_is_kept() {
    let quest = quest_of_196(Goal::Iterations(1000));
    let sample = written(&quest);
    let read = |first_line: &str| {
        Quest::read_checkpoint(
            sample
                .replace("automatic save #49647", first_line)
                .as_bytes(),
        )
    };
    for (first_line, lacks_checksum, rewritten) in [
        ("Automatic save #1", true, "Automatic save #49647\n"),
        ("automatic save #1", true, "automatic save #49647\n"),
        (
            "\u{feff}Automatic save #49647",
            false,
            "Automatic save #49647\n",
        ),
    ] {
        let found = read(first_line).unwrap();
        assert_eq!(found, quest);
        assert_eq!(found.was_read_without_checksum(), lacks_checksum);
        assert!(written(&found).starts_with(rewritten), "{first_line}");
    }
    for number in ["00001", "01", "+1", "2", "0", "", "70000"] {
        let error = read(&format!("Automatic save #{number}")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid, "{number}");
    }
}

#[test]
fn a_changed_start_is_found() {
    let accepts = |sample: &str, start: u32| {
        let changed = sample.replace(" 196\n", &format!(" {start}\n"));
        Quest::read_checkpoint(changed.as_bytes()).is_ok()
    };
    // A young quest is replayed, which leaves only the starts that do join the path of 196.
    let young = written(&quest_of_196(Goal::Iterations(100)));
    let accepted = (1..1000).filter(|&start| accepts(&young, start));
    assert!(accepted.eq([196, 295, 394, 493, 592, 691, 790]));
    // An older one is held to its remainder modulo 9, at each power of 2.
    let mut quest = quest_of_196(Goal::Iterations(33_000));
    for iterations in 33_001..=33_006 {
        quest
            .run(Goal::Iterations(iterations), &heptad_lychrel::Unobserved)
            .unwrap();
        let old = written(&quest);
        assert!((190..199).filter(|&start| accepts(&old, start)).eq([196]));
    }
}
