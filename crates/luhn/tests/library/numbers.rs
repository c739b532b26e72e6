//! Single numbers, against python-stdnum, Braintree's table and the plain formula.

use heptad_luhn::{
    Checker, ErrorKind, Kind, Reason, Unobserved, Verdict, check_digit, classic, is_valid,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::matching;
use serde_json::{Value, json};

fn cases(name: &str) -> Vec<Value> {
    let known: Value = serde_json::from_str(include_str!("../data/known.json")).unwrap();
    known[name].as_array().unwrap().clone()
}

fn text(field: &Value) -> &str {
    field.as_str().unwrap()
}

fn kind(case: &Value) -> Kind {
    *(Kind::ALL.iter().find(|kind| case["kind"] == kind.id())).unwrap()
}

#[test]
fn checksums() {
    for (name, expected) in [("valid", true), ("invalid", false)] {
        for number in cases(name) {
            assert_eq!(is_valid(text(&number).as_bytes()), expected, "{number}");
            assert_eq!(json!(Checker::default().check(text(&number)).verdict), name);
        }
    }
    for case in cases("check_digit") {
        assert_eq!(
            check_digit(text(&case["payload"]).as_bytes()).unwrap(),
            case["digit"]
        );
        let completion = Checker::default().complete(text(&case["payload"])).unwrap();
        assert_eq!(completion.check_digit.to_digit(10).unwrap(), case["digit"]);
    }
    for case in cases("mod_n") {
        let checker = Checker::mod_n(text(&case["alphabet"])).unwrap();
        let completion = checker.complete(text(&case["payload"])).unwrap();
        assert_eq!(completion.check_digit.to_string(), case["check"]);
        assert_eq!(checker.check(&completion.number).verdict, Verdict::Valid);
    }
}

#[test]
fn brands_and_kinds() {
    for case in cases("brands") {
        let (number, check) = (
            text(&case["number"]),
            Checker::new(Kind::Card).check(text(&case["number"])),
        );
        assert_eq!(json!(check.brand), case["brand"], "{case}");
        assert_eq!(
            check.verdict == Verdict::Valid,
            case["length_ok"] == true && is_valid(number.as_bytes()),
            "{case}"
        );
    }
    for case in cases("kinds") {
        let kind = kind(&case);
        let verdict = Checker::new(kind).check(text(&case["number"])).verdict;
        assert_eq!(verdict == Verdict::Valid, case["valid"], "{case}");
    }
}

#[test]
fn national_numbers() {
    let known: Value = serde_json::from_str(include_str!("../data/ids.json")).unwrap();
    for case in known["ids"].as_array().unwrap() {
        let checker = Checker::new(kind(case));
        let number = text(&case["number"]);
        assert_eq!(
            checker.check(number).verdict == Verdict::Valid,
            case["valid"],
            "{case}"
        );
        if case["valid"] == true {
            let completed = checker.complete(&number[..number.len() - 1]).unwrap();
            assert!(number.ends_with(completed.check_digit), "{case}");
            let sums = checker.explain(number).unwrap().unwrap();
            assert_eq!(
                sums.steps().iter().map(|step| step.adds).sum::<u64>() % sums.modulus,
                0,
                "{case}"
            );
        }
    }
    assert_eq!(
        Checker::new(Kind::Siret)
            .complete("3560000000004")
            .unwrap()
            .check_digit,
        '8'
    );
}

#[test]
fn a_narrow_brand_leaves_other_lengths_alone() {
    for (payload, brand) in [
        ("607000000000000", "rupay"),
        ("652200000000000", "rupay"),
        ("820100000000000", "rupay"),
        ("607000000000000000", "maestro"),
        ("18000000000000", "jcb"),
        ("12000000000000", "uatp"),
    ] {
        assert_eq!(
            Checker::new(Kind::Card).check(&format!("{payload}0")).brand,
            Some(brand)
        );
    }
}

#[test]
fn only_lost_digits_are_called_lost() {
    for (input, is_whole) in [
        ("1234567893.0", true),
        ("4111111111111111.00", true),
        ("4.90154203237518E+14", true),
        ("1.23456781e9", true),
        ("1234567893.5", false),
        ("4.90154E+14", false),
        ("4.11111111111111E+15", false),
        ("9792000000000003.0", false),
    ] {
        let message = Checker::new(Kind::Npi).check(input).message.unwrap();
        assert_eq!(
            message.starts_with("Every digit is there"),
            is_whole,
            "{input}"
        );
    }
}

#[test]
fn errors_have_kinds() {
    let checker = Checker::default();
    assert_eq!(
        checker.complete("x").unwrap_err().kind(),
        ErrorKind::Invalid
    );
    assert_eq!(
        checker.explain(&"1".repeat(2001)).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
}

#[test]
fn pasted_text() {
    for case in cases("typed") {
        let input = text(&case["input"]);
        assert_eq!(
            json!(Checker::default().check(input).verdict),
            case["expect"],
            "{case}"
        );
        let strict = Checker::default().with_strict(true).check(input).verdict;
        assert_eq!(
            strict == Verdict::Valid,
            is_valid(input.as_bytes()),
            "{case}"
        );
    }
}

#[test]
fn reasons_tell_faults_apart() {
    for (kind, input, reason) in [
        (Kind::Card, "\u{200f}𝟒𝟣11 1111 1111 1111\u{200e}", None),
        (Kind::Card, "4111111111111112", Some(Reason::WrongChecksum)),
        (Kind::Card, "411111111111116", Some(Reason::WrongLength)),
        (Kind::Card, "1000000000000008", Some(Reason::UnknownBrand)),
        (Kind::Card, "0000000000000000", Some(Reason::AllZeros)),
        (Kind::Card, "4,11111E+15", Some(Reason::ExcelScientific)),
        (Kind::Card, "4111e11111111111", Some(Reason::BadCharacter)),
        (Kind::Card, "411111******1111", Some(Reason::Masked)),
        (
            Kind::Iccid,
            "89012345678901200000",
            Some(Reason::ExcelZeroTail),
        ),
        (Kind::Npi, "3000000000", Some(Reason::WrongPrefix)),
        (Kind::Npi, "0000000000", Some(Reason::AllZeros)),
        (Kind::IlId, "00", Some(Reason::AllZeros)),
        (
            Kind::Iccid,
            "89448661448760382F66",
            Some(Reason::BadCharacter),
        ),
        (Kind::Siren, "494580731.0", Some(Reason::DecimalPoint)),
        (Kind::Siret, "49458073400015", Some(Reason::WrongPrefix)),
        (Kind::Siret, "35600000000048", None),
        (Kind::Personnummer, "0713412997", Some(Reason::WrongDate)),
        (Kind::Personnummer, "000229-1235", None),
        (Kind::Personnummer, "000229+1235", Some(Reason::WrongDate)),
        (Kind::Personnummer, "190002291235", Some(Reason::WrongDate)),
        (Kind::Personnummer, "070566-6212", None),
        // The Swedish tax agency's test numbers, with an unknown month, day or both, and 30 February.
        (Kind::Personnummer, "191500722390", None),
        (Kind::Personnummer, "191711602399", None),
        (Kind::Personnummer, "193100602394", None),
        (Kind::Personnummer, "193002902397", None),
        (Kind::Personnummer, "191500122393", Some(Reason::WrongDate)),
        (Kind::Personnummer, "191711002392", Some(Reason::WrongDate)),
        (Kind::Personnummer, "191500922396", Some(Reason::WrongDate)),
        (Kind::Personnummer, "191713602397", Some(Reason::WrongDate)),
        (
            Kind::Personnummer,
            "07+05066215",
            Some(Reason::BadCharacter),
        ),
        (Kind::ZaId, "0705062453588", Some(Reason::WrongCitizenship)),
        (Kind::Any, "'-18", Some(Reason::Signed)),
    ] {
        assert_eq!(Checker::new(kind).check(input).reason, reason, "{input}");
    }
}

#[test]
fn only_the_swap_of_0_and_9_slips_through() {
    let report = classic::solve(&classic::Problem::default(), &Unobserved).unwrap();
    assert_eq!(
        (report.explanation.kept_sum, report.explanation.doubled_sum),
        (23, 27)
    );
    assert_eq!(
        (report.wrong_digits.tried, report.wrong_digits.caught),
        (8 * 90, 8 * 90)
    );
    assert_eq!(
        (report.neighbour_swaps.tried, report.neighbour_swaps.caught),
        (7 * 90, 7 * 88)
    );
    assert!(
        report
            .neighbour_swaps
            .missed
            .iter()
            .eq(["09 as 90", "90 as 09"])
    );
}

#[test]
fn any_other_byte_is_refused_in_every_place_of_every_length() {
    for length in 2..40 {
        for place in 0..length {
            let mut digits = vec![b'0'; length];
            for byte in 0..=u8::MAX {
                digits[place] = byte;
                assert_eq!(is_valid(&digits), byte == b'0', "{digits:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        ..ProptestConfig::with_cases(3000)
    })]

    #[test]
    fn the_fast_checksum_matches_the_sums(number in matching("[0-9]{16}|[0-9]{2,40}|9{2,40}")) {
        let sums = Checker::default().explain(&number).unwrap().unwrap();
        prop_assert_eq!(is_valid(number.as_bytes()), sums.total % 10 == 0);
    }

    #[test]
    fn a_swap_is_offered_back(payload in matching("[0-9]{3,20}"), place in 0..3_usize) {
        let checker = Checker::default();
        let meant = checker.complete(&payload).unwrap().number;
        let mut typed = meant.clone().into_bytes();
        typed.swap(place, place + 1);
        let swaps = checker
            .explain(str::from_utf8(&typed).unwrap())
            .unwrap()
            .unwrap()
            .swaps;
        prop_assert_eq!(
            swaps.iter().any(|swap| swap.number == meant),
            !is_valid(&typed)
        );
    }

    #[test]
    fn a_letter_is_never_skipped(
        before in matching("[0-9 '\"=-]{0,8}"),
        letter in matching("\\p{L}"),
        after in matching("\\PC{0,8}"),
    ) {
        let check = Checker::default().check(&format!("{before}{letter}{after}"));
        prop_assert_eq!(check.verdict, Verdict::Malformed);
    }
}
