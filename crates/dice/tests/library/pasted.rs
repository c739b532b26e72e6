//! What people paste from other tools is read as they meant it, or that reading is offered.

use heptad_dice::{Distribution, Expression, Language, Program};

use crate::refusal;

fn all_odds(text: &str) -> Vec<Distribution> {
    let program = Program::parse(text).unwrap_or_else(|error| panic!("{error}"));
    program
        .rows()
        .map(|row| row.distribution().unwrap())
        .collect()
}

/// The spellings after `why: ` in the error or the notes.
fn offered(text: &str) -> Vec<String> {
    match Program::parse(text) {
        Err(error) => error
            .suggestions()
            .into_iter()
            .map(|(spelling, _)| spelling)
            .collect(),
        Ok(program) => {
            // A spelling of several lines follows its reason, indented.
            let notes = program
                .notes()
                .iter()
                .map(|note| note.replace("\n  ", " \r"));
            let spellings = |note: String| -> Vec<_> {
                let lines = note.split('\n').skip(1);
                lines
                    .map(|line| line.split_once(": ").unwrap().1.replace('\r', "\n"))
                    .collect()
            };
            notes.flat_map(spellings).collect()
        }
    }
}

#[test]
fn what_has_one_reading_is_accepted() {
    for (typed, meant) in [
        ("/roll d20+5", "d20+5"),
        ("/r 1d20 + 5 &{tracker}", "d20+5"),
        ("!r 4d6mi2kh3", "4d6min2kh3"),
        ("/w gm [[2d6]]", "2d6"),
        ("8d6sd", "8d6"),
        ("4d6kh3s + 2D6SA", "4d6kh3+2d6"),
        ("8d6mi2ma5", "8d{2:2,3,4,5:2}"),
        ("4d6e6", "4d6!"),
        ("2d6e>4", "2d6!>=5"),
        ("6d10xo10", "6d10!o10"),
        ("2d10xo", "2d10!o"),
        ("5d10cs>=6df=1", "5d10cs>=6f1"),
        ("5d10cs>=6df", "5d{-1,1}"),
        ("3d6cf<3df", "3d{-1,0,0}"),
        ("3d6df<3", "3d{-1,-1,3..6}"),
        ("3d6sf1", "3d{-1,2..6}"),
        ("3d6ms>10", "3d6-10"),
        ("2*3d6ms<=10", "20-2*3d6"),
        ("3d6even", "3d6cs2cs4cs6"),
        ("(d2)d5odd", "(d2)d5cs1cs3cs5"),
        ("4d6d", "4d6kh3"),
        ("3dc", "3d2-3"),
        ("60 // 1d6", "60/d6"),
        ("4d6pl1", "4d6kh3"),
        ("4d6ph1", "4d6kl3"),
        ("3d6p<3", "3d{0,0,3..6}"),
        ("2d6rol1", "2d6kh1+d6"),
        ("2d6ra6", "let p = 2d6; if [p]kh1 == 6 then p+d6 else p"),
        ("2d6m", "2d6"),
        ("6d6mt", "sets(6d6,2)"),
        (
            "5d6mt3>4",
            "let p = 5d6; [p]cs4 >= 3 or [p]cs5 >= 3 or [p]cs6 >= 3",
        ),
        ("2d[[3+3]]", "2d6"),
        ("4d6ro<=[[1+1]]", "4d6ro<=2"),
        ("4dF.1", "4d{-1,0,0,0,0,1}"),
        ("4dF.2", "4dF"),
        ("2d3u", "d3+2"),
        ("sign(d5-3)", "d{-1,-1,0,1,1}"),
    ] {
        assert_eq!(all_odds(typed), all_odds(meant), "{typed}");
        assert_eq!(all_odds(&offered(typed)[0]), all_odds(meant), "{typed}");
    }
}

#[test]
fn anydice_is_recognised_and_run() {
    for (typed, meant) in [
        ("output [highest 3 of 4d6]", "4d6kh3"),
        ("[highest 3 of 4d6]", "4d6kh3"),
        ("2@3d20", "3d20dh1kh1"),
        ("X: d6 output X + X", "2d6"),
        ("loop N over {1..3} { output Nd6 }", "for n in 1..3; (n)d6"),
        ("output 3d6+2 named \"axe\"", "3d6+2"),
        ("output [lowest of d20 and d20] + 1", "2d20kl1+1"),
        ("output [middle 1 of 3d20]", "3d20kh2kl1"),
        ("output [count {5,6} in 4d6]", "4d6cs>=5"),
        ("output [count {4..6} in 4d6]", "4d6cs>=4"),
        ("output [3d6 contains 6]", "3d6kh1 == 6"),
        ("output [absolute d6-d6]", "abs(d6-d6)"),
        ("output 2@3d6", "3d6kh2kl1"),
        ("output {1..3}@4d6", "4d6kh3"),
        ("output {1,3}@3d6", "let p = 3d6; [p]kh1 + [p]kl1"),
        ("output {1,2,2}", "d{1,2,2}"),
        (
            "\\ two rolls \\\noutput d6\noutput 2d4 named \"b\"",
            r#"show "a": d6; show "b": 2d4"#,
        ),
        (
            "loop N over {1..3} {\n  output d6+N named \"[N]\"\n}",
            "for n in 1..3; d6+n",
        ),
    ] {
        assert_eq!(all_odds(typed), all_odds(meant), "{typed}");
        assert_eq!(Program::parse(typed).unwrap().language(), Language::AnyDice);
    }
}

#[test]
fn the_other_tools_meaning_is_offered() {
    for (typed, meant) in [
        ("6d10cf>=6", "6d10cs>=6"),
        ("1d20cs>18cf<2 + 5", "d20+5"),
        ("1d20cs>18", "d20"),
        ("4d6cs", "4d6cs6"),
        ("{4d6+3d8}k4", "[4d6,3d8]k4"),
        ("{5d6!!}>8", "5d6!!cs>=8"),
        ("{3d20+5}>21", "3d20cs>=16"),
        ("{3d20+5}>21f<10", "3d20cs>=16f<=5"),
        ("4d6!!>=7", "4d6!!cs>=7"),
        ("6d10>=8!>=9", "6d10!>=9cs>=8"),
        ("3d6>3f1", "3d6cs>=3f1"),
        ("10d6<4f>5", "10d6cs<=4f>=5"),
        ("10d6<4f>5", "10d6cs<4f>5"),
        ("3d6>3", "3d6cs>=3"),
        ("3d6>3", "3d6cs>3"),
        ("4d6kh3>4", "4d6kh3cs>=4"),
        ("3d10!>9>7", "3d10!>=9cs>=7"),
        ("3d6<>3", "3-3d6cs3"),
        ("1d20+13>21", "d20>=8"),
        ("[[1d4]]d6", "(d4)d6"),
        ("8d6r2r4r6", "8d{1,3,5}"),
        ("2d4r1r3", "2d{1,2:3,3,4:3}"),
        ("4d6 drop lowest", "4d6kh3"),
        ("3d6l1", "3d6kl1"),
        ("!(d6>2)", "d6<=2"),
        ("2d8r<2", "2d8rr<=2"),
        ("2d6ro<2", "2d6ro<=2"),
        (
            "{4d6+2d8, 3d20+3, 5d10+1}>40",
            "{4d6+2d8, 3d20+3, 5d10+1}cs>=40",
        ),
        ("{4d6, 3d20}>20f<10", "{4d6, 3d20}cs>=20f<=10"),
        ("(1d4+1, 3, 2d6kl1)kh1", "{1d4+1,3,2d6kl1}kh1"),
        ("4d6k>3", "4d{0:3,4..6}"),
        ("!r 1d20+5 adv", "2d20kh1+5"),
        ("/roll 1d20+5 Roll for Initiative", "d20+5"),
        ("2d6*1.5", "2d6*3/2"),
    ] {
        let (spellings, meant) = (offered(typed), all_odds(meant));
        assert!(
            spellings.iter().any(|spelling| all_odds(spelling) == meant),
            "{typed}: {spellings:?}"
        );
    }
}

#[test]
fn a_missing_feature_is_named() {
    for (typed, feature) in [
        ("2d6**2", "powers"),
        ("sqrt(d20)", "roots"),
        ("4d6uo", "duplicates"),
        ("2d6r!=3", "unequal"),
        ("1d20 + @abilities.str.mod", "character sheet"),
        ("/roll 1d20+@{strength}", "character sheet"),
        ("1d20+?{Bonus|0}", "queries"),
        ("/roll 1t[loot]", "tables"),
    ] {
        let error = refusal(typed);
        assert!(error.message().contains(feature), "{error}");
        let example = Program::parse(&error.suggestions()[0].0).unwrap();
        assert!(example.rows().all(|row| row.answer().is_ok()), "{error}");
    }
}

#[test]
fn errors_point_into_the_text_as_it_was_typed() {
    let typed = "/roll 8d6mi2 / (d2-1) + 2d6sd";
    assert_eq!(Expression::parse(typed).unwrap().text(), typed);
    assert_eq!(&typed[refusal(typed).span().unwrap()], "(d2-1)");
}

#[test]
fn a_fault_within_double_brackets_keeps_its_message() {
    let error = refusal("[[x for x in 2d6 if d2!<=2]]cs1");
    assert!(error.message().contains("explode"), "{error}");
}
