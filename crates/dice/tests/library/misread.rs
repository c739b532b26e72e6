//! Nothing is silently read another way.

use heptad_dice::{Answer, Expression, Precision, Program, Settings, Unobserved};

fn answers(text: &str) -> Vec<Answer> {
    let program = Program::parse(text).unwrap_or_else(|error| panic!("{error}"));
    let answer = |row: Expression| {
        row.answer_with(&Settings::default(), Precision::Faithful, &Unobserved)
            .unwrap()
    };
    program.rows().map(answer).collect()
}

/// Whether two texts have the same odds, but for where each cuts its explosions.
fn agree(text: &str, other: &str) -> bool {
    let likely = |answer: &Answer| -> Vec<_> {
        let outcomes = answer
            .listing()
            .filter(|outcome| outcome.probability > 1e-7);
        outcomes
            .map(|outcome| (outcome.value, outcome.symbols.cloned(), outcome.probability))
            .collect()
    };
    let [left, right] =
        [text, other].map(|text| answers(text).iter().flat_map(likely).collect::<Vec<_>>());
    left.len() == right.len()
        && left.iter().zip(&right).all(|(left, right)| {
            (left.0, &left.1) == (right.0, &right.1) && (left.2 - right.2).abs() < 1e-10
        })
}

/// The text is read as `meant`, or refused with a hint that is.
#[track_caller]
pub(crate) fn check(typed: &str, meant: &str) {
    match Program::parse(typed) {
        Ok(_) => assert!(agree(typed, meant), "{typed}"),
        Err(error) => assert!(
            error
                .suggestions()
                .iter()
                .any(|(text, _)| agree(text, meant)),
            "{error}"
        ),
    }
}

#[test]
fn slips_are_refused_with_what_was_meant() {
    for (typed, meant) in [
        ("2d6 == (7 or 11)", "d{1:8, 0:28}"),
        ("1 + (d6 == 1 or 2 or 3)", "d2"),
        ("let r = d6; r != 1 or 2", "d6 > 2"),
        (r#"let t = d{"a","b","c"}; t == "a" or "b""#, "d3 < 3"),
        ("let yo = 11; 2d6 == 7 or yo", "d{1:8, 0:28}"),
        ("let low = 2; let high = 3; d6 == (low or high)", "d3 == 1"),
        ("2 < d6 < 5", "d3 == 1"),
        ("let r = d6; not 2 < r <= 4", "d3 > 1"),
        ("if d2 == d2 == d2 then 5 else 0", "d{5, 0:3}"),
        ("let r = d6\nr + r", "2*d6"),
        ("let e = d6\n  e + 1", "d6 + 1"),
        ("let k = 2d6\nk + 1", "2d6 + 1"),
        ("d6 or d8 >= 5", "d3 < 3"),
        ("2d4kh1 given 2d4 >= 8", "4"),
        ("let a = d6; let b = d6; a given b > 3", "d6"),
        ("8d6 * (1/2)", "8d6/2"),
        ("(1/2)d6", "d6/2"),
        ("d6 == 1 or (1+1)", "d3 == 1"),
        ("sword: 2d6\naxe: d12", "2d6, d12"),
        ("8d6 * (1 + 1/2)", "8d6*3/2"),
        ("let half = 1/2; 8d6*half", "8d6/2"),
        ("2d6/(3/2)", "2d6*2/3"),
        ("def f(x) = 3/2 * x; f(d6)", "3*d6/2"),
        ("8d6*50% + 3", "8d6/2 + 3"),
        ("largest_set(d6 + d6)", "largest_set(2d6)"),
        ("best(2d20)", "2d20kh1"),
        ("max(x for x in 4d6)", "4d6kh1"),
        ("d20+5 vs 15", "d20 >= 10"),
        ("d1,000", "d1000"),
        ("case d6 of {1-3: 0, 4+: 1}", "d2-1"),
        ("round(d{-1,1}*(1dF.2 < 9)/2)", "d{-1,1}"),
        ("!r (1d6-4)/2", "(d6-4)/2"),
        ("def pool() = 4d6; pool()kh3", "4d6kh3"),
    ] {
        assert!(Program::parse(typed).is_err(), "{typed}");
        check(typed, meant);
    }
}

#[test]
fn what_only_looks_like_a_slip_is_read_without_a_note() {
    for (typed, meant) in [
        ("floor(3/2)*d6", "d6"),
        ("let lucky = 1; d6 == 6 or lucky", "1"),
        ("let uses = 2; uses and d2 == 1", "d2 == 1"),
        ("(4/2)*d6", "2*d6"),
        ("d6*3/2", "3*d6/2"),
        ("d6 == 6 or d6 == 6", "2d6cs6 > 0"),
        ("let a = d6; let b = a + d6; a given b == 12", "6"),
        (
            "let a, rest = draw(1, deck{1..4}); draw(1, rest) given a == 1",
            "d3 + 1",
        ),
        (
            "let case = d6; let size = 2; let best = 1; let subsets = 0; case + size + best + subsets",
            "d6 + 3",
        ),
        (
            "def f() = size(best(2d6)); def size(x) = x + 1; def best(x) = x; f()",
            "2d6 + 1",
        ),
        ("def case(x) = x + 1; for of in 1; case(d6) + of", "d6 + 2"),
        ("def two() = 2d6; {two(), two()}kh1", "max(2d6, 2d6)"),
        (
            "case d6 of {1, 3, 5: 0, 6..: let r = d2; r - r, else: 1,}",
            "d3 == 1",
        ),
        (r#"case d{"a", "b", 0} of {"a": 1, 0: 2, else: 3}"#, "d3"),
        ("2d6 # fire damage", "2d6"),
        ("2d6 # 1d6 more on a crit", "2d6"),
        ("2 # (d6)", "2d6"),
        ("4d6\nkh3", "4d6kh3"),
    ] {
        assert!(agree(typed, meant), "{typed}");
        assert_eq!(Program::parse(typed).unwrap().notes(), [""; 0], "{typed}");
    }
}

#[test]
fn a_likely_other_reading_is_offered_in_a_note() {
    for (typed, offered) in [
        ("d4d6", "(d4)d6"),
        ("10d10d2", "(10d10)d2"),
        ("d66", "(10*d6 + d6)"),
        ("d20kh1", "2d20kh1"),
        ("2d6cs>=7", "2d6 >=7"),
        ("[d6+d8]kh1", "[d6, d8]kh1"),
        ("[(2d6), d12]kh1", "[(2d6+0), d12]kh1"),
        ("best(d20, d20)", "max(d20, d20)"),
        (
            "2d6 == 7 or 2d6 == 11",
            "let roll = 2d6; roll == 7 or roll == 11",
        ),
        (
            "if d6 == 6 then 2 else if d6 > 3 then 1 else 0",
            "let roll = d6; if roll == 6 then 2 else if roll > 3 then 1 else 0",
        ),
    ] {
        let notes = Program::parse(typed).unwrap().notes().join("\n");
        assert!(
            notes
                .lines()
                .any(|line| line.ends_with(&format!(": {offered}"))),
            "{typed}: {notes}"
        );
    }
}

#[test]
fn whole_rolls_stand_side_by_side() {
    for (typed, first, second) in [
        ("2d6+3\r\nd12+3", "2d6+3", "d12+3"),
        ("3\nd6", "3", "d6"),
        ("d6 vs. d8", "d6", "d8"),
        ("2d6,3d6", "2d6", "3d6"),
        ("d6; d8;", "d6", "d8"),
        ("2d6\n[x for x in 4d6]", "2d6", "4d6"),
        ("5d10cs>=7\nfloor(d6/2)", "5d10cs>=7", "d6/2"),
        ("2d6\nmax(d6, 3)", "2d6", "d6min3"),
        ("2d20kh\n5", "2d20kh1", "5"),
        ("let n = 2; n\n(d6)", "2", "d6"),
        ("d6\n!r 1d%", "d6", "10*d10 - 10"),
    ] {
        assert_eq!(Program::parse(typed).unwrap().rows().len(), 2, "{typed}");
        assert!(
            agree(typed, &format!(r#"show "a": {first}; show "b": {second}"#)),
            "{typed}"
        );
    }
}

#[test]
fn a_hint_keeps_comments_and_line_breaks() {
    let typed = "# damage\n2d6 # sword\n  + 4d6r1 # sneak\n";
    let error = Program::parse(typed).unwrap_err();
    assert_eq!(error.suggestions()[0].0, typed.replace("r1", "ro1"));
}

#[test]
fn a_chat_command_says_whose_reading_counts() {
    for (typed, meant) in [
        ("/r 5d10>7f1", "5d10cs>=7f1"),
        ("/roll 1d20+13>21", "d20 >= 8"),
        ("/r 2d6ro<2+3", "2d6ro<=2 + 3"),
        ("/r d6!>4", "d6!>=4"),
        ("/r {d8,d6}>4", "[d8,d6]cs>=4"),
        ("/r 5d10cs>7", "5d10cs>=8"),
        ("/r 2d6rr<2", "2d5 + 2"),
        ("!r 5d10>7", "5d10 > 7"),
        ("!r 8d6/2 + 3", "8d6/2 + 3"),
        ("!r 2d6rr1rr3", "2d{2,4,5,6}"),
        // Avrae does not reroll the dice that an explosion adds.
        (
            "2d6rr<3e6",
            "2#(let r = d4 + 2; if r == 6 then 6 + d6! else r)",
        ),
    ] {
        assert!(agree(typed, meant), "{typed}");
    }
}

/// The means are from running version 1.1 of the `d20` package on every sequence of throws.
#[test]
fn avrae_rolls_have_the_means_of_its_own_roller() {
    for (roll, mean) in [
        ("3d4k3", "9/4"),
        ("3d4k1k2", "9/4"),
        ("3d4k>2", "21/4"),
        ("3d4p<3", "21/4"),
        ("1d%", "45"),
        ("1d%mi30", "51"),
        ("2d4mi2ma3", "5"),
        ("2d4mi2ro2", "6"),
        ("2d4ro1ro3", "11/2"),
        ("3d4kh2ro1", "793/128"),
        ("3d4rol1", "135/16"),
        ("3d4roh2", "105/16"),
        ("2d4ra4", "195/32"),
        ("2d4ra>2kl2", "263/64"),
        ("3d4p1mi3", "15/2"),
        ("2d4ro1k>2", "35/8"),
        ("3d4kh2p4kl1", "15/8"),
        ("3d4ph1ra1", "705/128"),
    ] {
        assert_eq!(
            answers(&format!("!r {roll}"))[0]
                .mean()
                .unwrap()
                .to_string(),
            mean,
            "{roll}"
        );
    }
}
