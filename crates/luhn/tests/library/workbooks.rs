//! Workbooks: their cells, and which sheets are checked.

use heptad_luhn::file::{Audit, Options, Split, Tally, Wanted};
use heptad_luhn::{Checker, Diagnostic, Kind, Reason, Unobserved};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::files::{audit, export, outcome};

/// Sheets are parted by `|`, rows by `/` and cells by `,`. They are called A, B and so on, and the
/// third is hidden.
fn workbook(sketch: &str) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, rows) in ('A'..).zip(export(sketch).split('|')) {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        sheet.set_hidden(name == 'C');
        for (place, row) in (0..).zip(rows.split('/')) {
            sheet.write_row(place, 0, row.split(',')).unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn every_sheet_of_such_numbers_is_checked_or_named() {
    let late = format!("Card/OK|Remarks/{}was BAD", "fine/".repeat(1001));
    for (sketch, flags, expected) in [
        ("Card/OK|Card/BAD", "", "1 B!2:1"),
        ("Card/OK|Name,PAN/a,OK", "", "2"),
        ("Report 2024|Old/BAD|New/OK", "", "1 B!2:1"),
        ("Card/OK|Card/OK|BAD", "", "2 C!1:1"),
        ("Card/OK||Card", "", "1"),
        ("Name,Card/a,OK|Name,Card/b,/c,4242", "", "1 B!2:2 B!3:2"),
        ("Card/OK|IMEI/490154203237519", "", "1 B!2:1"),
        ("Number/43589795|Other/43589794", "", "1 B!2:1"),
        ("Card/OK|Card,Count/Visa,1", "", "1"),
        (
            "Card/OK|Order,Phone/1000000000000001,4915112345678",
            "",
            "1",
        ),
        ("Card/OK|Name,Note/a,was BAD", "", "1 --sheet"),
        (&late, "", "1 --sheet"),
        ("Card/OK|Card/BAD", "sheet a", "1"),
        ("Card/OK|Card/BAD|Card/OK", "sheet 1,C", "2"),
        ("Cover|Ref/OK|Ref/19", "column ref", "1 C!2:1"),
        ("Title,Report/By,Ada|Name,Card/a,OK", "column 2", "1"),
        ("Card/OK|PAN/BAD", "column card", "1 --sheet"),
        ("Card|", "", "it has no rows to check"),
    ] {
        assert_eq!(
            outcome(&workbook(sketch), flags),
            expected,
            "{sketch} {flags}"
        );
    }
}

#[test]
fn the_rows_of_several_sheets_are_saved_if_their_headers_agree() {
    let saved = |sketch| {
        let bytes = workbook(sketch);
        let audit =
            Audit::from_reader(&bytes[..], Checker::default(), &Options::default()).unwrap();
        let mut split = Split::new(None, Some(Vec::new()), 1);
        split
            .begin(&audit)
            .map_err(|error| Diagnostic::from(&error).flag)?;
        let (mut tally, wanted) = (Tally::default(), split.wanted());
        audit
            .run(&mut tally, wanted, &Unobserved, &mut |record| {
                split.write(record)
            })
            .unwrap();
        Ok(String::from_utf8(split.failed.unwrap().writer).unwrap())
    };
    let expected =
        "\u{feff}Name,Card,luhn_line,luhn_reason,luhn_sheet\nZoë,BAD,2,wrong_checksum,B\n";
    assert_eq!(
        saved("Name,Card/a,OK|name,card/Zoë,BAD"),
        Ok(export(expected))
    );
    assert_eq!(
        saved("Name,Card/a,OK|Card/OK"),
        Err(Some("--sheet".to_owned()))
    );
}

#[test]
fn a_workbook_gives_its_cells_as_they_are_shown() {
    let mut workbook = Workbook::new();
    let format = |code| Format::new().set_num_format(code);
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["SIN", "Since", "Order"]).unwrap();
    sheet
        .write_with_format(1, 0, 46_454_286, &format("000-000-000"))
        .unwrap();
    sheet
        .write_with_format(
            1,
            1,
            ExcelDateTime::from_ymd(2024, 2, 29).unwrap(),
            &format("d/m/yy"),
        )
        .unwrap();
    sheet.write(1, 2, 1_234_567_890_123_450_u64).unwrap();
    sheet.write_formula(2, 0, "=A2").unwrap();
    let (bytes, mut rows) = (workbook.save_to_buffer().unwrap(), Vec::new());
    let audit = Audit::from_reader(&bytes[..], Checker::new(Kind::Sin), &Options::default());
    audit
        .unwrap()
        .run(
            &mut Tally::default(),
            Wanted::All,
            &Unobserved,
            &mut |record| {
                rows.push((
                    record.cells().collect::<Vec<_>>().join(","),
                    record.failures().first().map(|failure| failure.reason),
                ));
                Ok(())
            },
        )
        .unwrap();
    assert_eq!(
        rows,
        [
            ("046454286,2024-02-29,1234567890123450".to_owned(), None),
            ("0".to_owned(), Some(Reason::UncomputedFormula))
        ]
    );
}

#[test]
fn workbooks_keep_their_row_numbers_and_name_rounded_cells() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet();
    let sheet = workbook.add_worksheet();
    sheet
        .write(1, 1, "Customers")
        .unwrap()
        .write_row(3, 1, ["Name", "Card"])
        .unwrap();
    for row in 4..9 {
        sheet.write_row(row, 1, ["Ada", &export("OK")]).unwrap();
    }
    sheet.write(7, 2, 378_282_246_310_005_u64).unwrap();
    // Its checksum passes, but Excel would not have kept its last digit.
    sheet
        .write(8, 2, 4_111_111_111_111_111_u64)
        .unwrap()
        .write(10, 1, "Ben")
        .unwrap();
    let (summary, failures) =
        audit(&workbook.save_to_buffer().unwrap()[..], Kind::Card, None).unwrap();
    let found: Vec<_> = failures
        .iter()
        .map(|failure| (failure.line, failure.reason))
        .collect();
    assert_eq!(
        (summary.valid, found),
        (4, vec![(9, Reason::ExcelScientific), (11, Reason::Empty)])
    );
}

#[test]
fn a_workbook_that_unpacks_too_far_is_refused() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet();
    let mut bytes = workbook.save_to_buffer().unwrap();
    let entry = bytes
        .windows(4)
        .position(|magic| magic == b"PK\x01\x02")
        .unwrap();
    bytes[entry + 24..][..4].copy_from_slice(&2_000_000_000_u32.to_le_bytes());
    assert!(
        audit(&bytes[..], Kind::Any, None)
            .unwrap_err()
            .to_string()
            .contains("more than 1 GB")
    );
}
