//! No false all-clear: which cells are checked, and which flag settles the rest.

use crate::files::{export, outcome};

/// Each case is a sketch with `/` for its line breaks, flags, and the [`outcome`]. Without flags,
/// it must also hold under `--kind card`, unless it is of other numbers.
#[track_caller]
fn check(cases: &[(&str, &str, &str)]) {
    let mut wrong = Vec::new();
    for &(sketch, flags, expected) in cases {
        let text = export(sketch).replace('/', "\n").replace('∕', "/");
        let is_of_cards = flags.is_empty() && (sketch.contains("OK") || sketch.contains("BAD"));
        for flags in [flags, if is_of_cards { "kind card" } else { flags }] {
            let found = outcome(text.as_bytes(), flags);
            wrong.extend((found != expected).then(|| format!("{sketch:.99} [{flags}]: {found}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_column_is_found_by_shape_and_heading() {
    let imeis = "name,imei,year/a,490154203237519,2022/b,490154203237510,2022";
    check(&[
        (imeis, "", "0 2:2 3:2"),
        (imeis, "kind imei", "0 2:2 3:2"),
        ("a,BAD,2022/b,BAD,2022", "", "0 1:2 2:2"),
        ("name,card,year/a,,2022/b,n∕a,2022", "", "0 2:2 3:2"),
        ("card,number/visa,OK/visa,BAD/visa,OK", "", "2 3:2"),
        ("card,number/visa,BAD", "", "0 2:2"),
        ("shop,CardNo/123456782,BAD/123456782,BAD", "", "0 2:2 3:2"),
        (
            "phone,at,card/5551234567,2024-01-05 10:30:00.123456,OK",
            "",
            "1",
        ),
        ("cardholder id,card/123456789,OK/123456780,OK", "", "2"),
    ]);
}

#[test]
fn columns_are_chosen_by_heading_or_number() {
    check(&[
        ("a,b,c/x,OK,BAD", "column 2,3", "1 2:3"),
        ("a,b,c/x,OK,BAD", "column C,b", "1 2:3"),
        ("a;b,c;b/x;OK;BAD", "column b,c", "1"),
        ("a,b,c/x,OK,BAD", "column b", "1"),
        ("a,b/x,OK,BAD", "column b", "1"),
        (
            "Card,card/18,19",
            "column card",
            "several columns are called 'card'; choose with --column",
        ),
        (
            "name,method,card number/a,card,/b,x,OK",
            "column card",
            "there is no column 'card'; choose with --column",
        ),
    ]);
}

#[test]
fn other_columns_of_such_numbers_are_checked_or_named() {
    let assets = "device,asset/490154203237519,100000009/490154203237519,100000017/\
        490154203237519,100000025/490154203237519,100000033";
    check(&[
        ("card,backup card/OK,/,OK/OK,BAD/,", "", "3 4:2"),
        ("x,card1,card2/a,OK,OK/b,,", "", "2 3:2"),
        ("Name,Card,Backup/A,OK,BAD/B,OK,/C,OK,", "", "3 2:3"),
        ("card,spare/OK,OK/OK,OK/OK,4242", "", "5 4:2"),
        ("card,spare/OK,BAD/OK,BAD", "", "2 --column"),
        ("card,spare/OK,/OK,none/OK,BAD", "", "3 --column"),
        ("card,spare/OK,411111111111111/OK,", "", "2 --column"),
        ("card,spare/OK,9111111111111111/OK,", "", "2 --column"),
        ("card,spare/OK,4111.1111.1111.1112", "", "1 --column"),
        ("card,spare/OK,4111x11111111111", "", "1 --column"),
        ("card,card2/OK,4242", "", "1 --column"),
        ("card,note/OK,No.BAD/OK,", "", "2 --column"),
        ("card,backup card/OK,/OK,4242", "", "2 --column"),
        ("card,note/OK,use 5555 5555 5555 4445", "", "1 --column"),
        ("card,note/OK,was BAD.", "", "1 --column"),
        (
            "card,phone/OK,5551234567/OK,5551234568/OK,BAD",
            "",
            "3 --column",
        ),
        ("Old,Card/4.11111E+15,OK", "", "1 --column"),
        ("card,name/OK,a/OK,b,BAD", "", "2 3:3"),
        ("OK,BAD,BAD", "", "1 --column"),
        ("npi,other/1234567893,1234567890.0", "", "1 --column"),
        (
            "imei,old phone/490154203237518,490154203237519",
            "",
            "1 --column",
        ),
        ("ID1,ID2/046454286,046454287", "kind sin", "1 --column"),
        ("SIN,Spouse ID/046454286,046454287", "", "1 --column"),
        ("Order A,Order B/43589795,43589794", "", "1 --column"),
        (
            "card,ts/OK,1700000000000001/OK,1700000000000002/OK,BAD",
            "",
            "3 --column",
        ),
        ("card,phone/OK,5551234567/OK,BAD", "", "2 --column"),
        (assets, "", "4 --column"),
        ("123456782,987654321012", "", "1 --column"),
    ]);
}

#[test]
fn columns_of_other_numbers_leave_an_all_clear() {
    check(&[
        ("card,key/OK,41111111-1111-1111-abcd-abcdefabcdef", "", "1"),
        ("card,at/OK,1700000000000001/OK,1700000000000002", "", "2"),
        ("card,Order ID/OK,1000000000000001/OK,BAD", "", "2"),
        ("card,mobile,EAN/OK,4915112345678,4006381333931", "", "1"),
        ("card,ID/OK,1000000000000001/OK,BAD", "", "2"),
        ("card,bank/OK,DE89 3704 0044 0532 0130 00", "", "1"),
        ("card,contact/OK,+4915112345678", "", "1"),
        ("card,lat/OK,41.40338123456789", "", "1"),
        ("card,Card code,Card BIN/OK,737,41111111", "", "1"),
        ("card,account/OK,43589795", "", "1"),
        (
            "NPI,Phone,Created/1234567893,2025550100,1700000000",
            "",
            "1",
        ),
    ]);
}

#[test]
fn a_number_below_the_sample_is_noticed() {
    let essay = format!("OK,{} BAD", "so ".repeat(50));
    for (usual, late) in [
        ("OK,/", "OK,BAD"),
        ("OK,/", "OK,4.11111E+15"),
        ("OK,/", "OK,,BAD"),
        ("OK,paid on 2024-01-05/", "OK,4111-1111-1111-1112"),
        ("OK,2024-01-05 10:30:00/", "OK,4111 1111 1111 1112"),
        ("OK,1700000000001/", "OK,BAD"),
        ("OK,1700000000000001/", "OK,BAD"),
        ("OK,none given/", &essay),
    ] {
        let around = |late| {
            format!(
                "card,spare/{}{late}/{}",
                usual.repeat(1001),
                usual.repeat(20)
            )
        };
        check(&[
            (&around(late), "", "1022 --column"),
            (&around(usual), "", "1022"),
        ]);
    }
}

#[test]
fn a_heading_applies_its_kind_if_some_numbers_fit() {
    let short = "Name,Card/A,4242/B,OK/C,41111111111111113";
    check(&[
        (short, "", "1 2:2 4:2"),
        (short, "kind any", "3"),
        ("name,Provider NPI/a,1234567893", "", "1"),
        (
            "ISIN,SIN,SIM card/US0378331005,046454286,8944866144876038266",
            "",
            "3",
        ),
        ("SIN,IMEI/046454286,18/18,490154203237518", "", "2 2:2 3:1"),
        ("Card/43589795/123456782", "", "2"),
        ("Gift card/6000000000000007/9000000000000001", "", "2"),
        ("SIREN or SIRET/494580731/49458073100813", "", "2"),
        ("ID/18/123456782/0705067220081", "", "3"),
    ]);
}

#[test]
fn numbers_in_one_cell_are_not_joined() {
    let pairs = "OK OK/4111 1111 1111 1111 4111 1111 1111 1111/43589795 43589795/\
        046 454 286 046 454 286/4111 1111 1111 1111/8944866144 876038266";
    check(&[
        (pairs, "kind any", "2 1:1 2:1 3:1 4:1"),
        ("0 OK/OK 003/411111111111111 1", "", "1 1:1 2:1"),
    ]);
}

#[test]
fn data_is_no_heading() {
    let late = "Name,Paid by/A,cash/B,Credit card/C,OK";
    check(&[
        ("Name,Kreditkort/a,No/b,OK", "", "1 2:2"),
        ("Name,Customer card/a,/b,card/c,OK", "", "1 2:2 3:2"),
        ("Name,Card/a,Credit card/b,OK", "", "1 2:2"),
        ("Visa BAD/Visa OK", "", "0 1:1 2:1"),
        ("1,lost/2,OK", "", "1 1:2"),
        ("name,card/Ada,/Ben,OK", "", "1 2:2"),
        ("card/---", "", "it has no rows to check"),
        ("card/OK/---/(2 rows)", "", "1 3:1 4:1"),
        (late, "", "1 --header-line"),
        (late, "header-line 1", "1 2:2 3:2"),
        (late, "header-line 3", "1"),
        (late, "header-line 0", "1 1:2 2:2 3:2"),
        ("Name,Kort/a,lost//b,lost/c,OK", "", "1 --header-line"),
        ("a,4242/b,card/c,OK", "", "1 --header-line"),
        ("a,4111x11111111111/b,card/c,OK", "", "1 --header-line"),
        ("Statement for BAD/name,card/a,OK", "", "1 --header-line"),
    ]);
}

#[test]
fn rows_that_a_quote_swallows_are_noticed() {
    let inches = "Name,Card,Item/A,OK,\"12 inch/B,BAD,foo/C,OK,pipe 3\"";
    let remark = "Name,Card,Note/A,OK,\"Lost,/so use OK, please\"";
    check(&[
        (inches, "", "1 --multiline-cells"),
        (inches, "column card", "1 --multiline-cells"),
        (inches, "multiline-cells no", "2 3:2"),
        (
            "Name,Card,Item/A,OK,\"12 inch/B,,3\"",
            "",
            "1 --multiline-cells",
        ),
        (
            "Item,Name,Card/\"12,A,BAD/3\",B,OK",
            "column 3",
            "1 --multiline-cells",
        ),
        (
            "Name,Card,\"Item/A,4242,3\"/B,OK,x",
            "",
            "1 --multiline-cells",
        ),
        (
            "Name,Card,Item/A,\"OK\",\"a,\"\"b/B,OK,\"c,d\"",
            "multiline-cells no column 2",
            "2",
        ),
        (remark, "column 2", "1 --multiline-cells"),
        (remark, "column 2 multiline-cells yes", "1"),
        (
            "Name,Card,Address/A,OK,\"1 High St/Flat 2, Ely, UK\"",
            "",
            "1",
        ),
        (
            "Name,Card,Note/A,OK,\"Call, or/write to 555 123 4567\"",
            "",
            "1",
        ),
    ]);
}

#[test]
fn titles_rules_and_footers_are_no_data() {
    let sketches = [
        "Export 20240131120000/Card/OK/OK",
        "Account 123456789012/OK/OK",
        "Batch 20240131120000,/name,kort/a,OK/b,OK",
        "Account,123456789012/name,card/a,OK/b,OK",
        "name,card,expiry,/,,month,year/a,OK,1,27/b,OK,2,28",
        "name,payment,/,card,expiry/a,OK,1∕27/b,OK,2∕28",
        "Customer,Card/Name,Number/a,OK/b,OK",
        "| name | card |/|:--|--:|/| a | OK |/| b | OK |",
        "+---+---+/| a | card |/+---+---+/| a | OK |/| b | OK |/+---+---+/2 rows in set (0.00 sec)",
        "```csv/name,card/a,OK/b,OK/```",
        " card/------/ OK/ OK/(2 Zeilen)",
    ];
    check(&sketches.map(|sketch| (sketch, "", "2")));
}

#[test]
fn a_zeroed_column_has_no_lucky_numbers() {
    let zeroed = "5105105105105100/4111111111111110/5555555555554440";
    check(&[
        (&format!("{zeroed}/378282246310005"), "", "1 1:1 2:1 3:1"),
        (&format!("{zeroed}/OK"), "", "2 2:1 3:1"),
    ]);
}

#[test]
fn all_zeros_is_no_id_under_the_name_of_one() {
    let rows = "000000000000000/".repeat(2) + &"490154203237518/".repeat(20);
    check(&[
        (&format!("IMEI/{rows}"), "kind any", "20 2:1 3:1"),
        (&format!("IMEI/{rows}"), "kind imei", "20 2:1 3:1"),
        (&rows, "", "22"),
    ]);
}
