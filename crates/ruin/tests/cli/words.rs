//! What answers and errors say.

use serde_json::{Value, json};

use crate::{report, run};

/// Each line has a command and, after a bar, a part of its summary.
const SAID: &str = "\
10 20 --p 0.4 | Ruin means a wealth of 0.
10 20 --bet 3 | a wealth below 3, which cannot cover a loss
10 20 --payouts 1:0.5,-1:0.4999998,-8:2e-7 | below 1, which cannot cover the likeliest loss
10 20 --payouts pass-2x --floor 2.50 | Ruin means a wealth of 2.5 or less.
10 20 --payouts pass-2x --stakes 1,2 | cannot cover the next stake
10 20 --drawdown 9 | Ruin means a fall of 9 from the peak.
10 20 --drawdown 10 | from the peak or a wealth of 0.
10 20 --streak 4 | 4 losses in a row or a wealth of 0.
10 20 --per-day 4 --daily-loss 3 | a loss of 3 in one day of 4 bets
10 20 --odds 2/1 --p 30% | wins 2 for each 1 staked, with chance 30%
500 600 --odds -110 --p 55% --bet 10 | for an edge of +5%. The stake is 10.
100 200 --strategy martingale --bet 2.5 --max-bet 40 | a martingale from 2.5, up to 40
10 --payouts 98:1,-2:99 | A bet wins 98 with chance 1% or loses 2 with chance 99%. Ruin
odds --goal 1 --within 2 | The chance of gaining 1 within 2 bets is 50%.
odds 100 --within 2 --fraction 90% | the median wealth is 19, and the chance of being behind is 75%
session 2 --start 100 --fraction 90% | the median wealth is 19, and the chance of being behind is 75%
simulate 100 --within 2 --fraction 90% --trials 9 | a share of the wealth is never all of it
kelly --rate 1 --sd 10 --start 430 | 4.3 times the usual size
luck 3-0 | too soon to tell this from luck: the chance that a break-even player does at least as well is 12.5%
luck 70-30 | This is more than luck
luck 30-70 | This is worse than bad luck
find p --risk 50% --start 1 | A chance of 66.67% to win
find p --risk 5% --start 1000 --within 300 --odds 2/1 | Any chance of winning, even 0%
find bet --risk 5% 10 20 --p 0.4 | Not even a bet of 1";

#[test]
fn a_summary_says_what_was_asked() {
    for line in SAID.lines() {
        let (words, expected) = line.split_once(" | ").unwrap();
        let report = report(words);
        let summary = report["summary"].as_str().unwrap();
        assert!(summary.contains(expected), "{words}: {summary}");
    }
}

#[test]
fn an_estimate_says_how_it_was_found() {
    let odds =
        report("odds 10000 --floor 7000 --within 50 --payouts 3:0.2,1:0.25,-1:0.55 --fraction 4%");
    assert_ne!(odds["method"], "exact");
    assert!(odds["summary"].as_str().unwrap().contains("is about "));
    assert!(
        odds["notes"][0]
            .as_str()
            .unwrap()
            .contains("each chance is within")
    );
}

#[test]
fn an_error_has_its_flag_and_its_hint() {
    let error = |words: &str| -> Value {
        serde_json::from_slice(&run(&format!("{words} --error-format json")).stderr).unwrap()
    };
    for command in [
        "odds",
        "session --within 9",
        "simulate",
        "find bet --risk 5%",
    ] {
        let error = error(&format!("{command} 1000 500 --odds -110 --p 55%"));
        assert_eq!(error["flag"], "--goal", "{command}");
        assert_eq!(error["hints"][0]["args"], json!(["--goal", "1500"]));
    }
    assert_eq!(error("5 --trail-until 9")["flag"], "--trail-until");
    assert_eq!(error("5 --odds -110")["flag"], "--p");
    let message = error("5 --payouts `goal`")["message"].to_string();
    assert!(message.contains("'`goal`'"), "{message}");
}

#[test]
fn a_session_lists_every_outcome() {
    let words = "session 2 --odds 3:1 --p 30% --all";
    let sheet = crate::text(run(&format!("{words} --format csv")).stdout);
    let rows: Vec<&str> = sheet.lines().skip(1).collect();
    assert_eq!(
        rows,
        [
            "-2,-2.0,,49/100,0.49,",
            "2,2.0,,21/50,0.42,",
            "6,6.0,,9/100,0.09,"
        ]
    );
    assert_eq!(report(words)["outcomes"][2]["chance"]["fraction"], "9/100");
    assert_eq!(report("session 2").get("outcomes"), None);
}
