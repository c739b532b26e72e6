//! How text is read: equal spellings, and the places where other tools disagree.

use heptad_dice::{ErrorKind, Expression};

use crate::{odds, refusal};

#[test]
fn spellings_of_one_roll_agree() {
    let groups: &[&[&str]] = &[
        &[
            "2d6",
            "2 d6",
            "2d 6",
            "2\u{a0}d\u{a0}6",
            "+2d6",
            "d6+d6",
            "[d6,d6]",
            "2#(d6)",
            "2d6 [fire damage]",
            "(2)d(6)",
            "2d{1..6}",
        ],
        &[
            "4d6kh3",
            "4d6 kh 3",
            "4d6 dl1",
            "4d6d1",
            "4d6 - L",
            "4d6−l",
            "4d6[str]kh3",
            "[4d6]k3",
            "4d6kh9kh3",
            "let n = 3; 4d6kh(n)",
        ],
        &["5d6dl1dh1", "5d6-L-H", "5d6-Lkl3"],
        &["d100", "d%", "D%", "1d100"],
        &[
            "d6-2",
            "d6 – 2",
            "let hp = 2; d6-hp",
            "let LOW = 2; d6-low",
            "d6-largest_set([1,1])",
        ],
        &[
            "d6*2",
            "d6×2",
            "let x = d6; x+x",
            "let x = d6; let x = x+x; x",
            "let x = d6; 2#(x)",
        ],
        &[
            "5d10cs>=7f1",
            "5d10 cs >= 7 f 1",
            "5d10CS≥7F=1",
            "5d{-1,0:5,1:4}",
        ],
        &["d6 != 3", "d6≠3", "not d6 == 3", "(d6)!=3", "d6kh1!=3"],
        &["d6!", "d6 !", "d6!6", "d6!>=6", "d6!>5", "d6!!"],
        &["d6! > 4", "d6! >4", "d6!> 4", "d6 > 4", "let t = 4; d6!>t"],
        &["d6rr<=2", "d4+2", "d6 rr <3"],
        &["4dFkh2", "4dfkh2", "4 d F kh2", "4d3kh2-4"],
        &["round(d6/2)", "ceil(d6/2)", "(d6+1)/2", "round(-d6/-2)"],
        &["ceil(3*d6/2)", "(3*d6+1)/2"],
        &["let x = d3-1; 6/x given x != 0", "6/d2"],
        &["let x = d3-1; x != 0 and 6/x > 3", "d3 == 1"],
        &[
            "0",
            "0d6",
            "0#(1/0)",
            "if 1 then 0 else 1/0",
            "set_face(0d6)",
            "wins(0d6,d6)",
        ],
    ];
    for group in groups {
        for text in &group[1..] {
            assert_eq!(odds(text), odds(group[0]), "{text} and {}", group[0]);
        }
    }
}

#[test]
fn what_has_two_readings_is_refused_with_a_spelling_for_each() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("4d6r1", "r", &["4d6ro1", "4d6rr1"]),
        (
            "4d6r<3kh3",
            "r",
            &["4d6ro<3kh3", "4d6rr<3kh3", "4d6rr<=3kh3"],
        ),
        ("2d6!kh1", "kh1", &["2d6!!kh1"]),
        (
            "let p = 3d6!o; [p,d8]kh1",
            "kh1",
            &["let p = 3d6!!; [p,d8]kh1"],
        ),
        (
            "2d6kh1!",
            "!",
            &["2d6!!kh1", "(let kept = 2d6kh1; kept + ([kept]cs6)d6!)"],
        ),
        (
            "3d(2d6)",
            "(2d6)",
            &["3#(2d6)", "let size = (2d6); 3d(size)"],
        ),
        ("d6!=3", "!=", &["d6 != 3", "d6! == 3", "d6!3"]),
        ("d6!!==6", "!!==", &["d6!! == 6", "d6!!6"]),
        ("8d6!!>2d6", ">2d6", &["8d6!! >2d6", "8d6!!>2dl6"]),
        ("d6!>=8", ">=8", &["d6! >= 8", "d6!"]),
        ("max(4d6)", "max(4d6)", &["4d6kh1", "4d6"]),
        ("min(4d6)+1", "min(4d6)", &["4d6kl1+1", "4d6+1"]),
        ("{4d6}kh3", "{4d6}", &["[4d6]kh3", "[4d6+0]kh3"]),
        ("2d6x10", "x", &["2d6*10", "2d6!"]),
        ("d1!", "!", &["d1!o"]),
        ("d6rr<6!", "!", &["d6rr<6!o"]),
        ("d6rr<=6", "rr<=6", &["d6ro<=6"]),
        ("2d6 d1", "d1", &["2d6 + d1", "2d6 * d1"]),
        ("4d6kh(d4)", "(d4)", &["let rolled = (d4); 4d6kh(rolled)"]),
        ("let n = d4; nd6", "nd6", &["let n = d4; (n)d6"]),
        ("let p = 4d6; pkh3", "pkh3", &["let p = 4d6; [p]kh3"]),
        ("let t = d4; 3d6cs>=t", "t", &["let t = d4; 3d6cs>=(t)"]),
        ("2d6÷(d2−1)", "(d2−1)", &["2d6÷max(d2−1, 1)"]),
        (
            "let x = 6/(d2-1); if 0 then x else 1",
            "(d2-1)",
            &["let x = 6/max(d2-1, 1); if 0 then x else 1"],
        ),
    ];
    for (text, cause, expected) in cases {
        let error = refusal(text);
        assert_eq!(
            (error.kind(), &text[error.span().unwrap()]),
            (ErrorKind::Invalid, *cause),
            "{error}"
        );
        let spellings: Vec<String> = error
            .suggestions()
            .into_iter()
            .map(|(spelling, _)| spelling)
            .collect();
        assert_eq!(spellings, *expected);
        spellings.iter().for_each(|spelling| drop(odds(spelling)));
    }
}

#[test]
fn every_slip_gets_a_spelling_that_works() {
    let slips = "\
        d0|d-6|2d|2d6+|*2|d6 && d6|d6=>3|d6=<3|d6<>3|2^3|1,000|1e3|(2d6)kh1|3#d6|3#|\
        [d6|{d6,d8|[]|d{3..1}|d{1:-1}|d{1,|d6min|d6min5max3|d6max3min2|d6!ro1|d6!!!|\
        [d6,d8]!|d6cs6!|d6cs6kh1|d6ro(1)|d6ro<|ceil(d6)|ceil(d6/2/2)|abs(1,2)|abs|\
        sets(3d6)|sets(3d6,0)|wins(d6)|cancel(d6!,d6)|largest(3d6)|let|let x|let x = 1|\
        let 2 = 1; 2|let if = 1; 2|let max = 1; 2|let h = 1; 2|let dF = 1; 2|\
        let n = 2; n d6|let n = 2; dn|let p = 3d6; p kh1|if d6|1 + if 1 then 2 else 3|\
        (d6 given 1)|d6 given 0|d6 given 1 given 1|then|kh3|l|2[d6]|2d6[|d6x|d6 x 2|\
        99999999999999999999|9007199254740992+d2|\
        d{1..9007199254740992:9007199254740992}|let n = d3-1; d(n)|\
        let n = d3-2; 3d6kh(n)|(d3-2)#(d6)|let n = d2; d(n)!|d6\u{1b}[2J|🎲|\
        (let x = 1; x) + x";
    for text in slips.split('|') {
        let error = refusal(text);
        assert!(
            error.span().is_some() && !error.suggestions().is_empty(),
            "{error}"
        );
        assert!(!error.to_string().contains('\u{1b}'));
        error
            .suggestions()
            .iter()
            .for_each(|(spelling, _)| drop(odds(spelling)));
    }
}

#[test]
fn a_reading_that_other_tools_do_not_share_gets_a_note() {
    let notes = |text| Expression::parse(text).unwrap().notes().join("\n");
    let cases = [
        ("d6!>4", ": d6!>=4"),
        ("2d6ro<2", ": 2d6ro<=2"),
        ("5d10>7", ": 5d10cs>7"),
        ("5d10 >= 7", ": 5d10cs>=7"),
        ("2d6d8", ": 2d6 + d8"),
        ("d6ro7", "nothing is rerolled"),
        ("d6!> 4", "compares the total"),
    ];
    for (text, part) in cases {
        assert!(notes(text).contains(part), "{text}: {}", notes(text));
    }
    for text in [
        "d6!>=5",
        "d20>=7",
        "9d4>6d6",
        "9d4>2d6",
        "d{1,2}>1",
        "3d6 >= 11",
        "4d6d1",
        "(5d10)>7",
    ] {
        assert_eq!(notes(text), "", "{text}");
    }
}

#[test]
fn words_tell_close_spellings_apart() {
    let words = |text| Expression::parse(text).unwrap().in_words();
    assert_eq!(words("d6!>4"), "1 die of 6 sides, exploding on more than 4");
    assert_eq!(
        words("d6! > 4"),
        "(1 die of 6 sides, exploding on the highest face) is more than 4"
    );
    assert_eq!(words("(1+2)*3"), "(1 plus 2) times 3");
    assert_eq!(words("1+2*3"), "1 plus (2 times 3)");
    assert!(words("[2d6,3]").ends_with("a pool of 2 dice of 6 sides and 3"));
    assert!(words("{2d6,3}").ends_with("a pool of (the total of 2 dice of 6 sides) and 3"));
    assert_eq!(
        words("(d4)d6"),
        "the total of (1 die of 4 sides) dice of 6 sides"
    );
}

#[test]
fn the_caret_counts_columns_not_bytes() {
    let expected =
        "r rerolls once in Foundry and forever in Roll20\n  2×d6[火]+d6r1\n             ^\n";
    assert!(refusal("2×d6[火]+d6r1").to_string().starts_with(expected));
    let long = refusal(&format!("{}d6r1{}", "1+".repeat(300), "+1".repeat(300))).to_string();
    let lines: Vec<Vec<char>> = long.lines().map(|line| line.chars().collect()).collect();
    assert!(lines.iter().all(|line| line.len() <= 80), "{long}");
    assert_eq!(lines[1][lines[2].len() - 1], 'r');
}
