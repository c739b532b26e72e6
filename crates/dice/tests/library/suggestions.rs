//! A refusal's spellings work, and mean what they say.

use heptad_dice::{Expression, Program};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::random_programs::program;
use crate::references::seeded;
use crate::{odds, refusal};

const ORDER_EXAMPLE: &str = "4d6rr<=2!!min4kh3cs>=5";
const GENERAL_EXAMPLE: &str = "4d6ro<=2kh3 + 5";

#[track_caller]
fn assert_suggested(cases: &[(&str, &[&str])]) {
    for (text, expected) in cases {
        let error = refusal(text);
        let (spellings, _): (Vec<_>, Vec<_>) = error.suggestions().into_iter().unzip();
        assert_eq!(spellings, *expected, "{error}");
        spellings.iter().for_each(|spelling| drop(odds(spelling)));
    }
}

#[test]
fn a_suggestion_keeps_the_meaning() {
    assert_suggested(&[
        (
            "2d6kh1!>=5",
            &[
                "2d6!!>=5kh1",
                "(let kept = 2d6kh1; kept + ([kept]cs>=5)d6!>=5)",
                "2d6!!kh1cs>=5",
            ],
        ),
        (
            "2d6kh1!! > 5",
            &[
                "2d6!!kh1 > 5",
                "(let kept = 2d6kh1; kept + ([kept]cs6)d6!!) > 5",
            ],
        ),
        ("2d6x5", &["2d6*5", "2d6!5"]),
        ("2d6x>4", &["2d6*10", "2d6!>4"]),
        ("2d6x=5", &["2d6*10", "2d6!5"]),
        ("2d6x10>4", &["2d6*10>4", "2d6!>4"]),
        ("2d6!x10", &["2d6!*10"]),
        ("{3d6+2}kh1", &["[(3d6+2)]kh1"]),
        ("2d6!ro1>4", &["2d6ro1! >4"]),
        ("max(2d6!!)>4", &["2d6!!kh1>4", "2d6!! >4"]),
        ("d6!>=1", &["d6!o>=1"]),
        ("3#(4d6kh(d4))", &["3#(let rolled = (d4); 4d6kh(rolled))"]),
        (
            "d(d4)+d(d6)",
            &[
                "1#(d4)+1#(d6)",
                "let size = (d4); let size2 = (d6); d(size)+d(size2)",
            ],
        ),
    ]);
}

#[test]
fn a_suggestion_is_mended_further_or_dropped() {
    assert_suggested(&[
        ("8d6r1r2", &["8d6ro<=2", "8d6rr<=2"]),
        ("8d6r6r5", &["8d6ro>=5", "8d6rr>=5"]),
        ("8d6kh3r1r3", &[GENERAL_EXAMPLE]),
        ("4d6kh3r1", &["4d6ro1kh3", "4d6rr1kh3"]),
        ("4d6r", &["4d6ro1", "4d6rr1"]),
        ("d6r1+d8r1", &["d6ro1+d8ro1", "d6rr1+d8rr1"]),
        ("(2d6+6)x5", &["(2d6+6)*5"]),
        ("2d6!!x10", &["2d6!!*10"]),
        (
            "3d(2d6)kh1",
            &["3#(2d6)kh1", "let size = (2d6); 3d(size)kh1"],
        ),
        (
            "4d6kh3!cs>4",
            &[
                "4d6!!kh3cs>4",
                "(let kept = 4d6kh3; [kept, ([kept]cs6)d6!]cs>4)",
            ],
        ),
        ("d6/0+d6/0", &["d6/max(0, 1)+d6/max(0, 1)"]),
    ]);
    let error = refusal("4d6r1x10");
    assert_eq!(
        error.suggestions()[1],
        ("4d6rr1*10".to_owned(), "to reroll forever, to multiply")
    );
}

#[test]
fn modifiers_are_put_in_order() {
    assert_suggested(&[
        ("10d10>=8f1", &["10d10cs>=8f1"]),
        ("1 + 10d10 >= 8 f<=2", &["1 + 10d10cs>=8f<=2"]),
        ("10d10 != 8f1", &["[2d6,d8]kh2"]),
        ("2d20kh1ro1", &["2d20ro1kh1"]),
        ("4d6f1cs>=5", &["4d6cs>=5f1"]),
        (
            "4d6cs6dl1max5min2 [fire] + 1",
            &["4d6min2max5dl1cs6 [fire] + 1"],
        ),
        ("[d6,d8]cs6kh1", &["[d6,d8]kh1cs6"]),
        ("d6!ro1!", &[ORDER_EXAMPLE]),
        ("3d6cs>2d6", &[ORDER_EXAMPLE]),
    ]);
}

const SOUND: [&str; 8] = [
    "4d6ro1kh3",
    "2d6!!>=5kh1 + 3",
    "10d10cs>=8f1",
    "(2d6+6)*5",
    "{3d6,d8!}kh1 > 2d4min2",
    "let p = 3d6; [p]kh1 + max(p, 7) given p > 4",
    "if d20 >= 11 then 3#(2dF) else d{1..3,5:2}[fire]",
    "wins(3d6-L, 2d6) / d2",
];
const DAMAGE: &str = "|||r|r1|r2|ro|rr<3|!|!!|!p|!>=5|x|x5|kh|kl1|d1|-L|cs|cs>4|f|f1|min2|max|d|d6|\
    (d4)|(|)|[|]|{|}|{}|,|;|#|=|!=|≥|<|+|−|/|0|7| |.|p|let |if | given |火|\
    mi2|e6|sd|even|df|cf1|mt|//|@|$|/r  ";

/// A sound expression in which a few stretches are replaced.
fn damaged() -> impl Strategy<Value = String> {
    let sound = prop_oneof![
        3 => select(&SOUND[..]).prop_map(str::to_owned),
        1 => any::<u64>().prop_map(|seed| program(seed).to_string()),
    ];
    let damage = select(DAMAGE.split('|').collect::<Vec<_>>());
    let edits = prop::collection::vec((any::<Index>(), 0..3_usize, damage), 1..4);
    (sound, edits).prop_map(|(sound, edits)| {
        let mut text: Vec<char> = sound.chars().take(350).collect();
        for (place, length, damage) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + length), damage.chars());
        }
        text.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(seeded(ProptestConfig::default().cases.max(3000)))]

    #[test]
    fn every_suggestion_for_a_damaged_expression_parses(text in damaged()) {
        if let Err(error) = Expression::parse(&text) {
            prop_assert!(!error.suggestions().is_empty(), "{error}");
            for (spelling, _) in error.suggestions() {
                prop_assert!(Program::parse(&spelling).is_ok(), "{error}");
            }
        }
    }
}
