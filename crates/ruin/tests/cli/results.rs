//! Files of results, as people save them.

use serde_json::Value;

use crate::{fed, feed, message, ruin};

const ONE_BET: &str = "session --within 1 --percentiles 10,50,90 --results - --json";

fn results(file: &[u8]) -> Vec<f64> {
    let output = fed(ONE_BET, file);
    assert!(output.status.success(), "{}", message(output));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let gain = |row: &Value| row["gain"]["decimal"].as_f64().unwrap();
    Vec::from_iter(report["percentiles"].as_array().unwrap().iter().map(gain))
}

#[test]
fn every_spelling_gives_the_same_results() {
    for file in [
        "1250.50\n-80.25\n45",
        "\u{feff}P&L\r\n\r\n1250.50\r\n-80.25\r\n \r\n+45\r\n",
        "Net\r1250.5\r−80.25\r45\r",
        "\"Net, in $\"\n\"$1,250.50\"\n($80.25)\n$45.00\n",
        "Net\n $ 1,250.50 \n $ (80.25)\n45\n",
        "Net,,\n1250.50,,\n,,\n-$80.25,,\n45,,\n",
        "Ergebnis;\n1.250,50 €;\n-80,25 €;\n45 €;\n",
        "1\u{a0}250,50\n80,25-\n45\n",
        "1'250.50\n£-80.25\n4.5E+01\n",
        "1250.50 USD\n-80.25 USD\nUSD 45\n",
        "Trades\nNet\n1250.5R\n–80.25R\n45R\n",
        "Day,Net\nMon,\"1,250.50\"\nTue,-80.25\nWed,45\nThu,\nTotal,1215.25\n",
        "sep=;\nTag;Netto\n01.02.2024;1.250,50\n02.02.2024;-80,25\n03.02.2024;45\n",
        "Account,12345\n\nDay,Net\nMon,1250.5\nTue,-80.25\nDay,Net\nWed,45\n",
        "Statement for 2024\nDay\tNet\tNote\n2024-01-02\t1,250.50\ta, b\n2024-01-03\t-80.25\n2024-01-04\t45\n",
        "Date,Net\n1/2/24,1250.5\n1/3/24,-80.25\n1/4/24,45\n\nEquity,11215.25\n",
        "Bet,Net\nTotal points,1250.5\nSpread,-80.25\nParlay,45\nNet profit:,1215.25\n",
        "Total,-250\nDay,Pair,P&L 2024\nMon,A,1250.5\nTue,B,-80.25\nWed,C,45\n",
        "Trades,Header,Time,P/L\nTrades,Data,2024-01-02,1250.5\nTrades,Data,2024-01-03,-80.25\nTrades,SubTotal,,1170.25\nTrades,Data,2024-01-04,45\nTrades,Total,,1215.25\n",
        "Time,Type,Profit\n2024.01.01,balance,10000\n2024.01.02,buy,1250.5\n2024.01.03,sell,-80.25\n2024.01.04,Withdrawal,-500\n2024.01.05,Total,45\n",
        "Symbol,P&L\nAAPL,1250.5\nNET,-80.25\nMSFT,45\nNET,1215.25\n",
        "Net\n1250.5\n-80.25\n45\nTotal\n1215.25\n",
        "Opening balance,10000\nDate,Net\n1/2/24,1250.5\n1/3/24,-80.25\n1/4/24,45\n",
        "pnl\n1250.5000000000002\n-80.24999999999999\n45.00000000000001\n",
        "| Day | Net |\n|---|---|\n| Mon | 1250.50 |\n| Tue | -80.25 |\n| Wed | 45 |\n",
    ] {
        assert_eq!(results(file.as_bytes()), [-80.25, 45.0, 1250.5], "{file}");
    }
    let utf16 = "\u{feff}Net\n1250.50\n-80.25\n45".encode_utf16();
    let utf16: Vec<u8> = utf16.flat_map(u16::to_le_bytes).collect();
    assert_eq!(results(&utf16), [-80.25, 45.0, 1250.5]);
    assert_eq!(
        results(b"\xa31,250.50\n-\xa380.25\n\xa345"),
        [-80.25, 45.0, 1250.5]
    );
}

#[test]
fn other_lines_settle_what_a_mark_means() {
    for (file, last) in [
        ("1,250\n-0.50\n1", 1250.0),
        ("1,250\n-0,50\n1", 1.25),
        ("1.250\n-0,50\n1", 1250.0),
        ("$1,250\n-$5\n$1", 1250.0),
    ] {
        assert_eq!(results(file.as_bytes())[2], last, "{file}");
    }
}

#[test]
fn a_guess_is_noted() {
    for (file, expected) in [
        ("-50,1\n30,2", "with a comma as the decimal mark"),
        ("P&L 2024\n-5\n3", "took line 1 ('P&L 2024') for a heading"),
        (
            "Day,Net\nA,5\nB,-3\nC,7\n,9",
            "left out line 5 ('9') as summing up",
        ),
        (
            "5\n-3\n7\n9",
            "line 4 ('9') is the sum of the results above it",
        ),
        ("Day,Net\nA,5\nB,-3\nC,", "left out 1 row with nothing"),
        ("5\n-3\n1", "these 3 results cannot tell their edge from 0"),
    ] {
        let message = message(fed(ONE_BET, file.as_bytes()));
        assert!(message.contains(expected), "{file}: {message}");
    }
}

#[test]
fn what_is_unclear_is_refused_by_its_line() {
    for (file, expected) in [
        ("Net\n5\n\nn/a\n-3", "line 4 ('n/a') is no number"),
        ("Net\r\n5\r\nn/a\r\n-3", "line 3 ('n/a') is no number"),
        ("Net\nNaN\n5\n-3", "line 2 ('NaN') is no number"),
        (
            "Net\nabout 2.50\n5\n-3",
            "line 2 ('about 2.50') is no number",
        ),
        (
            "Day,Net\nMon,#DIV/0!\nTue,5\nWed,-3",
            "line 2 ('#DIV/0!') is no number",
        ),
        (
            "Day,Net\n2024-01-02,open\nTue,5\nWed,-3",
            "line 2 ('open') is no number",
        ),
        (
            "Net,Note\n-1,a\n5,\"b\n-3,c\n",
            "a quote in line 3 is never closed",
        ),
        (
            "Day,Net\nA,-1\nB,-2\nC,5\n\nOrder,Size,Kind\nD,1,x\n",
            "line 6 ('Size')",
        ),
        ("5, -3, 2.5", "give one result a line"),
        ("-5OO\n5\n-3", "line 1 ('-5OO') is no number"),
        ("Net\n5\n1.2k\n-3", "line 3 ('1.2k') is no number"),
        ("1.250\n-3", "line 1 ('1.250') the mark could stand for"),
        ("5%\n-3", "line 1 ('5%') and line 2 ('-3') mix a percentage"),
        ("5 USD\n-3 EUR", "are in different units"),
        ("5\n\u{fffd}3\n-1", "a sign that is not UTF-8"),
        ("Return\n0.02\n-0.01", "write each with its unit"),
        (
            "Day,Net\nMon,-3\nTue,1,250.50",
            "line 3 ('1') has more cells",
        ),
        ("PK\u{3}\u{4}\0\0", "save the sheet as CSV"),
        ("1,250\n-3", "line 1 ('1,250') the mark could stand for"),
        ("1.50\n-3,50", "line 1 ('1.50') and line 2 ('-3,50')"),
        ("Day,Net\n1,50\n2,30", "several columns"),
        ("Day,Net\n1,50\n2,-30", "several columns"),
        ("Day;Net\n1;50\n2;-30", "several columns"),
        ("5\n(-3)", "line 2 ('(-3)') is no number"),
        ("Net\n", "there are no results"),
        ("5\n3", "no outcome is a loss"),
    ] {
        let output = fed(ONE_BET, file.as_bytes());
        assert_eq!(output.status.code(), Some(2), "{file}");
        let message = message(output);
        assert!(message.contains(expected), "{file}: {message}");
    }
}

#[test]
fn a_column_is_chosen_by_heading_or_number() {
    let file = b"Ticket,Price,Net P&L,Price\n1,10,5,11\n2,12,-3,13\n";
    let titled = fed(
        "luck --results - --column net",
        b"Account,12345\nDay,Net\nMon,5\nTue,-3",
    );
    assert!(message(titled).contains("read 2 results"));
    let ask = |column: &[&str]| {
        let mut command = ruin("luck --results - --json --error-format json");
        command.args(column);
        feed(command, file)
    };
    for column in ["3", "net p&l", " NET  P&L"] {
        let report: Value = serde_json::from_slice(&ask(&["--column", column]).stdout).unwrap();
        assert_eq!(report["mean"], 1.0);
        assert_eq!(
            report["notes"][0],
            "read 2 results from the column 'Net P&L'"
        );
    }
    for (column, offered) in [
        (&[][..], &["Net P&L", "Ticket", "2", "4"][..]),
        (&["--column", "5"], &["Net P&L", "Ticket", "2", "4"]),
        (&["--column", "price"], &["2", "4"]),
    ] {
        let error: Value = serde_json::from_slice(&ask(column).stderr).unwrap();
        let hints = error["hints"].as_array().unwrap().iter();
        assert_eq!(error["flag"], "--column");
        assert_eq!(
            Vec::from_iter(hints.map(|hint| hint["args"][1].as_str().unwrap())),
            offered
        );
    }
}

#[test]
fn a_trade_on_two_rows_counts_once() {
    for (file, bets) in [
        (
            "Trade #,Type,Profit\n1,Exit,5\n1,Entry,5\n2,Exit,-3\n2,Entry,-3",
            2,
        ),
        (
            "Trade #,Type,Profit\n1,Buy,5\n2,Buy,5\n3,Buy,-3\n4,Buy,-3",
            4,
        ),
        ("Profit\n5\n5\n-3\n-3", 4),
    ] {
        let output = fed("luck --results - --column profit --json", file.as_bytes());
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["bets"], bets, "{file}");
    }
}

#[test]
fn a_flag_settles_the_decimal_mark() {
    for (mark, mean) in [("point", -0.875), ("comma", 623.5)] {
        let output = fed(
            &format!("luck --results - --json --decimal-mark {mark}"),
            b"1.250\n-3",
        );
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["mean"], mean);
    }
}

/// Two bets of +50% or −40% take 100 to 225, 90 or 36.
#[test]
fn percentages_compound() {
    for file in ["50%\n-40%", "Return (%)\n50\n-40", "+50,0 %\n(40,0 %)"] {
        let words = "session --start 100 --within 2 --results - --all --json";
        let report: Value = serde_json::from_slice(&fed(words, file.as_bytes()).stdout).unwrap();
        let outcomes = report["outcomes"].as_array().unwrap().iter();
        let gains = outcomes.map(|it| it["gain"]["decimal"].as_f64().unwrap().round());
        assert_eq!(Vec::from_iter(gains), [-64.0, -10.0, 125.0], "{file}");
    }
}
