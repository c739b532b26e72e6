//! Card numbers in logs.

use std::io::{self, Read};
use std::path::Path;

use heptad_luhn::scan::{Survey, findings};
use heptad_luhn::{Checker, Error, Unobserved};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::matching;

/// Gives one byte at a time, which also keeps the search from using vectors.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn redact(reader: impl Read, copy: &mut Vec<u8>) -> Result<u64, Error> {
    Survey::new(&Unobserved).redact(Path::new("-"), reader, copy)
}

fn redacted(reader: impl Read) -> Vec<u8> {
    let mut copy = Vec::new();
    redact(reader, &mut copy).unwrap();
    copy
}

/// Seeded bytes, as even as those of a cipher.
fn noise() -> impl Iterator<Item = u8> {
    let step = |state: &u64| {
        Some(
            state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1),
        )
    };
    std::iter::successors(Some(7), step).map(|state| (state >> 56) as u8)
}

#[test]
fn what_cannot_be_seen_into_is_refused_and_not_copied() {
    let random: Vec<u8> = noise().take(5000).collect();
    let tar = [&[0; 257][..], b"ustar\0"].concat();
    for (bytes, what) in [
        (&b"BZh11AY&SY"[..], "compressed"),
        (b"\x04\x22\x4d\x18\x64", "compressed"),
        (b"7z\xbc\xaf\x27\x1c", "compressed"),
        (b"\n%PDF-1.7\n4111111111111111", "PDF"),
        (b"-----BEGIN PGP MESSAGE-----\n", "encrypted"),
        (b"PK\x03\x04", "luhn file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "luhn file"),
        (&tar, "tar archive"),
        (&random, "encrypted"),
        (&random[..64], "encrypted"),
    ] {
        let mut copy = Vec::new();
        for error in [
            findings(bytes).unwrap_err(),
            redact(Trickle(bytes), &mut copy).unwrap_err(),
        ] {
            assert!(
                error.to_string().contains(what) && copy.is_empty(),
                "{error}"
            );
        }
    }
    let legacy: Vec<u8> = random.iter().map(|byte| byte | 0x80).collect();
    for bytes in [&b"PK is no archive"[..], &legacy, &[0; 5000], b""] {
        assert_eq!(redacted(bytes), bytes);
    }
    let dump = [&random[..], b" 4111111111111111 "].concat();
    assert_eq!(findings(&dump[..]).unwrap().len(), 1);
}

/// Logs in which `#` is a bare card, or four times over the groups of one.
const DISGUISES: &str = r##"
    %B#^DOE/JOHN^29121011234?
    %25B#%5EDOE
    B#^DOE
    ;#=29121011234?
    track2=#D29121011234567890F
    9F2701805713#d29122011234567890f5F2002
    5F34015A08#5F2403291231
    pan%3D#
    %7B%22pan%22%3A%22#%22%7D
    %2522#%2522
    LIKE '%#%'
    {"m":"card:\n#"}
    "a1\\r\\n#\\t"
    \u0022#\u0022
    \x22#\x22
    ^[[31m#^[[0m
    \u001b[1;38;5;196m#\u001b[0m
    \033[K#
    pan=3D#
    &quot;#&quot;
    card_float=#.0
    #.00,
    #.1.log
    2024-01-05-#-001
    cardNumber#exp1229
    cc#
    acc#exp1229
    user42card#
    2024.01.05.#
    #L
    #FFFF
    app.2024.#.log
    "#","#","#","#"
    #+#+#+#&x=1
    %22#%20#%20#%20#%22
    #%2520#%2520#%2520#
    #%C2%A0#%C2%A0#%C2%A0#
    #\u00a0#\u00a0#\u00a0#
    #\xc2\xa0#\xc2\xa0#\xc2\xa0#
    #&nbsp;#&nbsp;#&nbsp;#
    #.#.#.#
    #_#_#_#
    #\ #\ #\ #
    #\-#\-#\-#
    #/#/#/#
    [#, #, #, #]
    # - # - # - #
    #  #  #  #
    #–#–#–#
    # # # # 1229
    1234 # # # #
    99-#-#-#-#-5678
"##;

fn disguises() -> impl Iterator<Item = String> {
    let spaces = [
        "\u{a0}",
        "\u{202f}",
        "\u{3000}",
        "\u{200b}",
        "\t",
        "\x1b[0m \x1b[1m",
    ];
    let written = DISGUISES.trim().lines().map(|line| line.trim().to_owned());
    (written.chain(spaces.map(|gap| ["#"; 4].join(gap)))).chain(["1\x1b[31m#\x1b[0m1".to_owned()])
}

/// A disguise with these sixteen digits in it.
fn disguised(disguise: &str, digits: &str) -> String {
    let size = 16 / disguise.matches('#').count();
    (0..16)
        .step_by(size)
        .fold(disguise.to_owned(), |text, start| {
            text.replacen('#', &digits[start..start + size], 1)
        })
}

#[test]
fn a_card_is_found_in_every_disguise_and_encoding() {
    let encodings: [fn(String) -> Vec<u8>; 4] = [
        String::into_bytes,
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| (text.chars().map(u32::from).flat_map(u32::to_le_bytes)).collect(),
    ];
    for disguise in disguises() {
        // Without a byte-order mark, only what fits a byte is read from wide text.
        let count = if disguise.chars().all(|c| c <= '\u{ff}') {
            4
        } else {
            1
        };
        for (encode, padding) in encodings[..count]
            .iter()
            .flat_map(|encode| [(encode, 0), (encode, 70)])
        {
            let log = |digits| {
                encode(format!(
                    "{:padding$}{}\n{:padding$}",
                    "",
                    disguised(&disguise, digits),
                    ""
                ))
            };
            let (whole, masked) = (log("4012888888881881"), log("401288******1881"));
            assert_eq!(
                findings(&whole[..]).unwrap().len(),
                1,
                "{}",
                whole.escape_ascii()
            );
            assert_eq!(redacted(&whole[..]), masked, "{}", whole.escape_ascii());
        }
    }
}

#[test]
fn digits_may_be_escaped_or_of_another_script() {
    for zero in [
        "%3#",
        r"\u003#",
        r"\x3#",
        "&#x3#;",
        "%EF%BC%9#",
        "０",
        "٠",
        "۰",
    ] {
        let digit = |digit: char| match zero.rsplit_once('#') {
            Some((start, end)) => format!("{start}{digit}{end}"),
            None => String::from_iter((zero.chars().next().unwrap()..).nth(digit as usize - 48)),
        };
        let card: String = "4012888888881881".chars().map(digit).collect();
        let log = format!("{:70}{card}{:70}", "", "");
        let (found, copy) = (findings(log.as_bytes()).unwrap(), redacted(log.as_bytes()));
        assert_eq!(
            (found.len(), &*found[0].number),
            (1, "401288******1881"),
            "{zero}"
        );
        let stars = String::from_utf8(copy).unwrap().matches('*').count();
        assert_eq!(stars, 6 * card.len() / 16);
    }
}

#[test]
fn a_card_is_found_in_hexadecimal_and_base64() {
    // From Python's `bytes.hex` and `base64.b64encode`, with stars over the six hidden digits.
    for (whole, masked) in [
        (
            "70616e3d3430313238383838383838383138383122",
            "70616e3d343031323838************3138383122",
        ),
        (
            "3430313220383838382038383838203138383122",
            "34303132203838****20********203138383122",
        ),
        ("NDAxMjg4ODg4ODg4MTg4MSI=", "NDAxMjg4********MTg4MSI="),
        (
            "eyJwYW4iOiI0MDEyODg4ODg4ODgxODgxIg==",
            "eyJwYW4iOiI0MDEyOD*********xODgxIg==",
        ),
        (
            "cGFuPTQwMTIgODg4OCA4ODg4IDE4ODEi",
            "cGFuPTQwMTIgOD**********IDE4ODEi",
        ),
    ] {
        for padding in [0, 70] {
            let log = |token| format!("{:padding$}t={token}{:padding$}", "", "").into_bytes();
            assert_eq!(findings(&log(whole)[..]).unwrap().len(), 1, "{whole}");
            assert_eq!(redacted(&log(whole)[..]), log(masked));
        }
    }
}

#[test]
fn a_card_by_chance_does_not_shield_the_true_one() {
    let log = "4000 0000 0005 4012 8888 8888 1881";
    let log = (0..10).map(|digit| log.replacen('5', &digit.to_string(), 1));
    let copies: Vec<_> = log
        .map(|log| String::from_utf8(redacted(log.as_bytes())).unwrap())
        .collect();
    assert!(copies.iter().any(|copy| copy.starts_with("4000 00**")));
    assert!(copies.iter().all(|copy| copy.ends_with("** **** 1881")));
}

#[test]
fn times_uuids_hashes_and_decimals_raise_no_alarm() {
    let (mut noise, mut log) = (noise(), String::new());
    for shape in [
        "17###########",
        "17##############",
        "17#################",
        "2025031409####",
        "20250314T1430###########Z",
        "2025-03-14 09:30:##.###### 17###########",
        "35#############",
        "#.################",
        "####.#### ####.####",
        "######.#############",
        "#.###############e-0#",
        "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx",
        "########-####-####-####-############",
        "%22########-####-####-####-############%22",
        "DE## #### #### #### #### ##",
        "GB##NWBK##############",
        &"x".repeat(32),
        &"x".repeat(40),
        &"x".repeat(64),
    ] {
        for symbol in format!("{shape}\n").repeat(3000).chars() {
            let mut draw =
                |radix| char::from_digit(u32::from(noise.next().unwrap()) * radix / 256, radix);
            log.extend(match symbol {
                '#' => draw(10),
                'x' => draw(16),
                other => Some(other),
            });
        }
    }
    assert_eq!(findings(log.as_bytes()).unwrap(), []);
}

#[test]
fn cards_are_masked_in_place() {
    for (line, expected) in [
        ("4111111111111111", "411111******1111"),
        (
            "7,4111111111111111,5555555555554444.",
            "7,411111******1111,555555******4444.",
        ),
        (
            "4111111111111111 4222222222222",
            "411111******1111 422222***2222",
        ),
        (
            "10:30:00 4111 1111 1111 1111 737",
            "10:30:00 4111 11** **** 1111 737",
        ),
        (
            "5/1/2024 4111 1111 1111 1111 12/29",
            "5/1/2024 4111 11** **** 1111 12/29",
        ),
        ("4111 1111 1111 1111 2029-12", "4111 11** **** 1111 2029-12"),
        ("4111-1111-1111-1111 1229", "4111-11**-****-1111 1229"),
        ("3782 822463 10005 8264", "3782 82**** *0005 8264"),
        ("4111 1111 1111 1112 001", "4111 11** **** ***2 001"),
        ("4111111111111111003", "411111*************"),
        (
            "4111 1111 1111 1111 5555 5555 5555 4444",
            "4111 11** **** 1111 5555 55** **** 4444",
        ),
        ("4.111111111111111e+15", "4.11111******1111e+15"),
        ("a#0124111111111111111", "a#012411111******1111"),
        (
            "\x1b[01;31m411111\x1b[m1111111111",
            "\x1b[01;31m411111\x1b[m******1111",
        ),
        ("5A08378282246310005F5F24", "5A08378282*****0005F5F24"),
        ("卡号4111111111111111。", "卡号411111******1111。"),
    ] {
        let padding = " ".repeat(70);
        for (before, after) in [("", ""), (&*padding, &*padding)] {
            let copy = redacted(format!("{before}{line}{after}").as_bytes());
            assert_eq!(str::from_utf8(&copy).unwrap().trim(), expected);
        }
    }
}

#[test]
fn parts_of_other_things_are_no_cards() {
    for line in [
        "4111111111111112",
        "0x4111111111111111",
        "a4111111111111111",
        "94111111111111111",
        "7,4111,1111,1111,1111",
        "4.111111111111111e+14",
        "4111111111111111f",
        "0.4111111111111111",
        "[1. 2. 3.4111111111111111]",
        "4111111111111111.5",
        "41111111-1111-1111-1111-111111111111",
        "abcdefab-4111-1111-1111-1111abcdefab",
        "DE89 4111 1111 1111 1111 00",
        "41 11 11 11 11 11 11 11",
        "1700000000008 1700000000000004 1700000000000000008",
    ] {
        assert_eq!(findings(line.as_bytes()).unwrap(), [], "{line}");
    }
}

#[test]
fn utf16_is_searched_and_kept() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide = |text: &str| {
            text.encode_utf16()
                .flat_map(unit)
                .chain([7])
                .collect::<Vec<u8>>()
        };
        let text = wide("\u{feff}é😀\n 4111111111111111 1é4111111111111111");
        let found = findings(&text[..]).unwrap();
        assert_eq!((found.len(), found[0].line, found[0].column), (1, 2, 3));
        assert_eq!(
            redacted(Trickle(&text)),
            wide("\u{feff}é😀\n 411111******1111 1é4111111111111111")
        );
    }
}

#[test]
fn a_line_may_be_endless_and_binary() {
    let endless = io::repeat(0xfe)
        .take(1_000_000)
        .chain(&b"4111111111111111\0"[..]);
    let found = findings(endless).unwrap();
    assert_eq!(
        (found.len(), found[0].line, found[0].column),
        (1, 1, 1_000_001)
    );
}

const NOISE: &str = "2024-0[1-9]-[12][0-9][T ][01][0-9]:[0-5][0-9]:[0-5][0-9]\\.[0-9]{3,6}|17[0-9]{11}|17[0-9]{14}|\
    [0-9a-f]{8}(-[0-9]{4}){3}-[0-9a-f]{12}|[0-9a-f]{40}|[0-9]\\.[0-9]{16}|[a-z]{1,9}=|\n";
const PAYLOAD: &str = "4[0-9]{14}|5[1-5][0-9]{13}|37[0-9]{12}";

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        ..ProptestConfig::with_cases(100)
    })]

    #[test]
    fn planted_cards_are_all_that_is_found(
        pieces in prop::collection::vec((matching(NOISE), matching(PAYLOAD), matching("| |-"), 0..4), 0..40),
    ) {
        let (mut log, mut planted) = (String::new(), Vec::new());
        for (noise, payload, gap, lot) in pieces {
            log += &format!("{noise}; ");
            if lot == 0 {
                let card = Checker::default().complete(&payload).unwrap().number;
                let ends: &[usize] = if card.len() == 15 { &[0, 4, 10, 15] } else { &[0, 4, 8, 12, 16] };
                planted.push((log.split('\n').count() as u64, log.rsplit('\n').next().unwrap().len() as u64 + 1));
                log += &ends.windows(2).map(|ends| &card[ends[0]..ends[1]]).collect::<Vec<_>>().join(&gap);
                log += ", ";
            }
        }
        let found = findings(log.as_bytes()).unwrap();
        prop_assert_eq!(found.iter().map(|finding| (finding.line, finding.column)).collect::<Vec<_>>(), planted);
        prop_assert_eq!(findings(&redacted(log.as_bytes())[..]).unwrap(), []);
    }

    #[test]
    fn vectors_find_what_single_bytes_do(
        text in "((4111111111111111|4111 1111-1111 1111|4222 222 222 222|4222-2222-22222|3782 822463 10005|\
            817199 9900000000021|1354 10014 004955|4111|1111|４１１１|(3431){4}|NDEx|MTEx|MTExMTExMQ|(%31){4}|[0-9]{1,5})([ ,.\\nx+\\x00]|%20|%22|\\\\n|\\x1b\\[1m|\u{a0}|&nbsp;|5A08|D2912| - ){0,2}){0,30}",
    ) {
        prop_assert_eq!(findings(text.as_bytes()).unwrap(), findings(Trickle(text.as_bytes())).unwrap());
        prop_assert_eq!(redacted(text.as_bytes()), redacted(Trickle(text.as_bytes())));
    }
}
