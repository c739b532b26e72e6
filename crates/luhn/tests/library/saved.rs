//! Saved rows are the user's own.

use heptad_luhn::file::{Audit, Options, Split, Tally};
use heptad_luhn::{Checker, Error, Unobserved};

/// The valid rows of some exports, in which `#` is a valid card, and the note on guarded cells.
fn saved(exports: &[&[u8]], encoding: Option<&str>) -> Result<(Vec<u8>, Option<String>), Error> {
    let options = Options {
        encoding: encoding.map(str::to_owned),
        ..Options::default()
    };
    let mut split = Split::new(Some(Vec::new()), None, exports.len());
    for export in exports {
        let bytes = with_cards(export);
        let audit = Audit::from_reader(&bytes[..], Checker::default(), &options)?;
        split.begin(&audit)?;
        let (mut tally, wanted) = (Tally::default(), split.wanted());
        audit.run(&mut tally, wanted, &Unobserved, &mut |record| {
            split.write(record)
        })?;
    }
    let note = split.note().map(|note| note.to_string());
    Ok((split.valid.unwrap().writer, note))
}

fn with_cards(sketch: &[u8]) -> Vec<u8> {
    let parts: Vec<&[u8]> = sketch.split(|&byte| byte == b'#').collect();
    parts.join(&b"4111111111111111"[..])
}

#[test]
fn good_rows_keep_every_byte() {
    for export in [
        &b"\xc8\xec\xff,Card\n\xc8\xe2\xe0\xed \x81\x98,#\n"[..],
        b"Name,Card\r\n\x8e\x52\x93\x63,#\r\n",
        "\u{feff}Name,Card\nZoë,#\n".as_bytes(),
        "Name , Card\n\u{202b}שרה\u{202c}\x0c,#\n".as_bytes(),
        b"Card,Phone,Amount\n#,+44 20 7946 0958,-$5.00\n#,+1 (202) 555-0100,-5%\n#,-,-\xa35\n",
        b"Card,Note,More\n#,\"a \"\"b\"\",\r\nc\"\n#\n#,x,y,z\n",
    ] {
        let found = saved(&[export], None).unwrap();
        assert_eq!(
            found,
            (with_cards(export), None),
            "{}",
            export.escape_ascii()
        );
    }
}

#[test]
fn a_known_encoding_becomes_marked_utf8() {
    let found = saved(&[b"Name;Card\n\xc8\xe2\xe0\xed;#\n"], Some("windows-1251"));
    let expected = "\u{feff}Name,Card\nИван,#\n";
    assert_eq!(found.unwrap().0, with_cards(expected.as_bytes()));
}

#[test]
fn two_encodings_do_not_share_a_file() {
    let (ascii, legacy) = (b"a,Card\nb,#\n", b"a,Card\n\xe9,#\n");
    assert!(saved(&[ascii, legacy, ascii], None).is_ok());
    let mixed = saved(&[ascii, legacy, "a,Card\né,#\n".as_bytes()], None);
    assert!(mixed.unwrap_err().to_string().contains("another encoding"));
}

#[test]
fn formulas_are_guarded_and_counted() {
    let (rows, note) = saved(&[b"Card,@x\n#,\"=F(1,\"\"\xe9\"\")\"\n#,-cmd\n"], None).unwrap();
    assert_eq!(
        rows,
        with_cards(b"Card,'@x\n#,\"'=F(1,\"\"\xe9\"\")\"\n#,'-cmd\n")
    );
    assert!(note.unwrap().starts_with("guarded 3 cells"));
}
