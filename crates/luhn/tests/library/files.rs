//! Exports, as people save them.

use std::io::{self, Read};

use heptad_luhn::file::{Audit, Failure, Options, Report, Tally, Wanted};
use heptad_luhn::{Checker, Diagnostic, Error, Kind, Reason, Unobserved};

pub(crate) fn audit(
    reader: impl Read,
    kind: Kind,
    column: Option<&str>,
) -> Result<(Report, Vec<Failure>), Error> {
    let options = Options {
        columns: Vec::from_iter(column.map(str::to_owned)),
        ..Options::default()
    };
    Audit::from_reader(reader, Checker::new(kind), &options)?.failures(&Unobserved)
}

/// The valid count, each failure's `sheet!line:column`, and the flag that an incomplete check asks
/// for; or else the error. `flags` are names and values, as in `kind card column 2`.
pub(crate) fn outcome(bytes: &[u8], flags: &str) -> String {
    let (mut options, mut kind) = (Options::default(), Kind::Any);
    for flag in flags.split_whitespace().collect::<Vec<_>>().chunks(2) {
        match flag[0] {
            "column" => options.columns.push(flag[1].to_owned()),
            "sheet" => options.sheets.push(flag[1].to_owned()),
            "header-line" => options.header_line = flag[1].parse().ok(),
            "multiline-cells" => options.multiline_cells = Some(flag[1] == "yes"),
            _ => {
                kind = *Kind::ALL.iter().find(|kind| kind.id() == flag[1]).unwrap();
                options.keeps_kind = true;
            }
        }
    }
    let audit = Audit::from_reader(bytes, Checker::new(kind), &options);
    let (report, failures) = match audit.and_then(|audit| audit.failures(&Unobserved)) {
        Ok(checked) => checked,
        Err(error) => return error.to_string(),
    };
    let mut outcome = report.valid.to_string();
    for failure in failures {
        let sheet = failure.sheet.map(|name| name + "!").unwrap_or_default();
        outcome += &format!(" {sheet}{}:{}", failure.line, failure.column);
    }
    if let Err(error) = report.ensure_complete() {
        outcome += &format!(" {}", Diagnostic::from(&error).flag.unwrap());
    }
    outcome
}

/// `OK` and `BAD` stand for a valid and an invalid card.
pub(crate) fn export(sketch: &str) -> String {
    sketch
        .replace("OK", "4111111111111111")
        .replace("BAD", "4111111111111112")
}

#[track_caller]
fn check(bytes: impl AsRef<[u8]>, column: Option<&str>, valid: u64, failing_lines: &[u64]) {
    let (summary, failures) = audit(bytes.as_ref(), Kind::Card, column).unwrap();
    let lines: Vec<u64> = failures.iter().map(|failure| failure.line).collect();
    assert_eq!(
        (summary.valid, &lines[..]),
        (valid, failing_lines),
        "{}",
        bytes.as_ref().escape_ascii()
    );
    assert_eq!(summary.total, valid + lines.len() as u64);
}

#[test]
fn layouts_in_every_encoding_and_line_ending() {
    let layouts: [(&str, Option<&str>, u64, &[u64]); 32] = [
        ("OK\nBAD\n\nOK", None, 2, &[2]),
        ("4111x111\nOK\n", None, 1, &[1]),
        ("Card\nunknown\nOK\n", None, 1, &[2]),
        ("Export 2024-01-31\nCard\nOK\n", None, 1, &[]),
        ("Kunden\n\nKarte\nOK\n", None, 1, &[]),
        ("Karte\n4,11111E+15\n4,11111E+15\n", None, 0, &[2, 3]),
        ("OK\nOK,OK\nOK\n", None, 2, &[2]),
        ("nonsense\n", None, 0, &[1]),
        ("1\tOK\n2\tBAD\n3\tOK\n", None, 2, &[2]),
        ("Ada,,1\nBen,OK,2\n", None, 1, &[1]),
        (
            "name,card\nAda,\nBen,n/a\nCy\n,\nDi,OK\nEd,OK\n",
            None,
            2,
            &[2, 3, 4],
        ),
        (
            "name;card;sum\nZoë;OK;1,5\nBen;BAD;2,5\nCy;OK;3,5\n",
            None,
            2,
            &[3],
        ),
        ("sep=;\nname;card\nAda;OK\n", None, 1, &[]),
        (
            "Customers,,\nDate,2024-01-31,\n,,\nname,card,town\nAda,OK,Ely\nBen,OK,Rye\n",
            None,
            2,
            &[],
        ),
        ("Customers\nAda,OK\nBen,OK\n", None, 2, &[]),
        (
            "note,card\n\"two\nlines, \"\"quoted\"\"\",OK\n5\" nail, \"OK\"\nx,BAD\n",
            None,
            2,
            &[5],
        ),
        ("id|card\n1|=\"OK\"\n2|'OK\n", None, 2, &[]),
        (
            "Title\n old , NEW_CARD \nOK,BAD\n",
            Some("new card"),
            0,
            &[3],
        ),
        ("old,new\nOK,BAD\n", Some("2"), 0, &[2]),
        (
            "Name,City,Card\nSmith, John,Paris,BAD\nBen,Rome,OK\nCy,Oslo,OK\n",
            Some("3"),
            2,
            &[2],
        ),
        (",Karte\n0,lost\n1,OK\n2,OK\n", None, 2, &[2]),
        ("Card\nBAD (old card)\nOK\n", None, 1, &[2]),
        ("card\nno card\nlost card\nOK\n", None, 1, &[2, 3]),
        ("BAD expired\nOK\n", None, 1, &[1]),
        ("**** **** **** ****\nOK\n", None, 1, &[1]),
        ("Ada,#N/A\nBen,OK\nCy,OK\n", None, 2, &[1]),
        (
            "Exported,2024-01-05 10:30\nName,Karte\nAda,OK\nBen,OK\n",
            None,
            2,
            &[],
        ),
        ("05.01.2024\nKarte\nOK\n", None, 1, &[]),
        ("Rows,2\nName,Card\nAda,OK\nBen,OK\n", None, 2, &[]),
        (
            "Account,Acme\nPeriod,May\n\nName,Karte\nAda,OK\n",
            None,
            1,
            &[],
        ),
        ("Name,ID2024\nAda,OK\n", None, 1, &[]),
        ("Cards\nKarte,Name\nOK,Ada\nOK,Ben\n", None, 2, &[]),
    ];
    for (sketch, column, valid, failing_lines) in layouts {
        for ending in ["\n", "\r\n", "\r"] {
            let text = export(sketch).replace('\n', ending);
            let marked = format!("\u{feff}{text}");
            let wide =
                |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
            let latin = text.chars().map(|character| character as u8).collect();
            for bytes in [
                wide(&marked, u16::to_le_bytes),
                wide(&marked, u16::to_be_bytes),
                wide(&text, u16::to_le_bytes),
                latin,
                marked.clone().into_bytes(),
            ] {
                check(bytes, column, valid, failing_lines);
            }
        }
    }
    check(b"4111\xa01111\x961111\xa01111\n", None, 1, &[]);
}

#[test]
fn failures_are_masked() {
    let (_, failures) = audit(
        export("BAD\n4111-1111-1111-1112\n046454287\nOK 12/29\n").as_bytes(),
        Kind::Any,
        None,
    )
    .unwrap();
    let numbers = failures.iter().map(|failure| &failure.number);
    assert!(numbers.eq([
        "411111******1112",
        "4111-11**-****-1112",
        "******287",
        "411111********** **/**"
    ]));
}

#[test]
fn a_mask_shows_no_security_code_and_little_of_an_id() {
    for (kind, cell, shown) in [
        (Kind::Card, "4111111111111111737", "411111*************"),
        (Kind::Card, "4222222222222 737", "422222******* ***"),
        (Kind::Card, "411111******1111 737", "411111********** ***"),
        (
            Kind::Card,
            "XXXX XXXX XXXX 1111 737",
            "XXXX XXXX XXXX **** ***",
        ),
        (Kind::Iccid, "8944866144876038267", "894486*********8267"),
        (Kind::ZaId, "0705067220084", "*********0084"),
        (Kind::Siret, "49458073100816", "**********0816"),
        (Kind::Isin, "US0378331006", "US0378331006"),
        (Kind::Isin, "4111111111111111", "411111******1111"),
    ] {
        assert_eq!(
            audit(cell.as_bytes(), kind, None).unwrap().1[0].number,
            shown
        );
    }
}

#[test]
fn duplicates_are_found_across_spacing_columns_and_files() {
    let (mut tally, mut messages) = (Tally::new(2, true), Vec::new());
    let folder = tempfile::tempdir().unwrap();
    let sketches = ["OK\n0OK\nBAD\nBAD\n4111 1111-1111 1111\n", "x,card\ny,OK\n"];
    let path = folder.path().join("B");
    std::fs::write(&path, export(sketches[1])).unwrap();
    let (text, options) = (export(sketches[0]), Options::default());
    for audit in [
        Audit::from_reader(text.as_bytes(), Checker::default(), &options),
        Audit::open(&path, Checker::default(), &options),
    ] {
        let run = audit
            .unwrap()
            .run(&mut tally, Wanted::Failed, &Unobserved, &mut |record| {
                let repeats = record
                    .failures()
                    .iter()
                    .filter(|failure| failure.reason == Reason::Duplicate);
                messages.extend(
                    repeats.map(|failure| format!("{}: {}", failure.line, failure.message)),
                );
                Ok(())
            });
        run.unwrap();
    }
    assert_eq!(
        messages,
        [
            "5: It first appeared on line 1.",
            "2: It first appeared on line 1, column 1 in standard input."
        ]
    );
}

#[test]
fn bad_files_name_their_cause() {
    let after_the_sample = export(&"OK\n".repeat(100_000)) + "\"4111\n";
    let cases: [(Box<dyn Read>, &str); 15] = [
        (Box::new(io::repeat(0)), "binary"),
        (Box::new(io::repeat(b'4')), "line 1 has no line break"),
        (
            Box::new(b"18\n\"18\n".chain(io::repeat(b'\n'))),
            "line 2 is not closed",
        ),
        (
            Box::new(after_the_sample.as_bytes()),
            "line 100,001 is not closed",
        ),
        (
            Box::new(&b"a,18\n\"b,18\nc,19\n\"d\",18\n"[..]),
            "line 2 is not closed",
        ),
        (Box::new(&b"PK\x03\x04 and no more"[..]), "damaged workbook"),
        (
            Box::new(&b"a,b\n18,26\n"[..]),
            "2 columns; choose one with --column",
        ),
        (Box::new(&b"a,b\nx,19\n"[..]), "\n  2 'b': 0 of 1 pass"),
        (Box::new(&b"a,b\n4.2E+15,4.1E+15\n"[..]), "by Excel"),
        (Box::new(&b""[..]), "no rows"),
        (Box::new(&b"name,card\n,\n"[..]), "no rows"),
        (
            Box::new(&b"\xef\xbb\xbf\n<TABLE><tr><td>18</td>"[..]),
            "is HTML",
        ),
        (
            Box::new(&b"<?xml version='1.0'?>\n<Workbook><Table>"[..]),
            "or XML",
        ),
        (
            Box::new(&b"MIME-Version: 1.0\nContent-Type: multipart/related"[..]),
            "is HTML",
        ),
        (Box::new(&b"\x1f\x8b\x08\0"[..]), "compressed"),
    ];
    for (reader, cause) in cases {
        let message = Diagnostic::from(&audit(reader, Kind::Any, None).unwrap_err()).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn rows_survive_the_ends_of_the_buffer() {
    let sketch = "\"a\r\nb\",OK\r\n".repeat(100_000) + "x,BAD";
    check(export(&sketch), None, 100_000, &[200_001]);
}
