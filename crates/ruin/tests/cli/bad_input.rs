//! Command lines that cannot be answered, and what they are told.

use crate::{message, ruin, run};

/// Each line has a command and, after a bar, a part of its error.
const REFUSED: &str = "\
odds --start 5 --p 1.2 | '1.2'
odds --start 5 --goal 4 | make it 9
odds --within 9 | add --start
odds --start 5 --goal 4 --payouts pass | make it 9
odds --start 2.50 | count every amount in cents
odds --start 1.000 | thousands or decimals
odds --start 9 --drawdown 1.500 | thousands or decimals
odds --start 5 --payouts +1:0.5,-1:0.4 | sum to 0.9
odds --start 5 --payouts +1:0.5,-1:0.5002 | take away 0.0002
odds --start 5 --payouts craps | pass-345x
odds --start 5 --p 0.4 --payouts +1:0.5,-1:0.5 | --p and --payouts
odds --start 5 --odds 150 --p 0.4 | +150 or 150.0
odds --start 5 --odds -50 --p 0.4 | at least 100 in size
odds --start 5 --odds 0.9 --p 0.4 | above 1
odds --start 5 --odds -110 | --p 11/21 breaks even
odds --start 5 --payouts pass --rebate 1 | as in 0.75%
odds --start 5 --bet 2% | use --fraction
odds --start 5 --per-day 4 --daily-loss 5% | not a percentage
odds --start 5 --strategy bold --rate 1 --sd 2 | leave out --strategy
odds --start 5 --rate 1 | both --rate and --sd
odds --start 5 --rate 1 --sd 2 --rebate 1% | add the cash back to --rate
odds --start 5 --rate 1 --sd 2 --round 1 | leave out --round
odds --streak 5 --rate 1 --sd 2 | ask about --drawdown
odds --start 5 --strategy bold | add --goal
odds --start 5 --goal 9 --strategy bold --bet 2 | leave out --bet
odds --start 5 --strategy martingale | add --goal or --within
odds --start 5 --stakes 1,2 | add --goal or --within
odds --start 5 --goal 9 --bet 3 --max-bet 2 | --max-bet 2 is below --bet 3
odds --start 5 --goal 9 --on-win +1 | --stakes 1,3,2,6
odds --start 5 --goal 9 --payouts banker --when-short all-in | leave out --when-short
odds --start 5 --goal 9 --floor 9 | lower --floor
odds --start 5 --trail-until 9 | add --drawdown
odds --within 9 --drawdown 20% | add --start
odds --start 5 --within 9 --fraction 2% --bet 3 | leave out --bet
odds --start 5 --within 9 --fraction 1 | below 1
odds --start 5 --within 9 --fraction kelly | no edge
session --p 0.4 | add --within
session --within 9 --floor 0 | add --start
session --within 9 --percentiles 100 | below 100
session --within 9 --rate 1 --sd 2 --all | a win rate has none
odds --start 5 --per-day 4 | add --daily-loss
odds --start 5 --daily-loss 4 | add --per-day
odds --start 5 --exact --round 1 | leave out --round
odds --start 5 --column 2 | add --results
find bet --risk 5% --start 9 --bet 2 | leave it out
find bet --risk 5% --within 9 | add --start
find bet --risk 100% --start 9 --within 9 | every bet keeps
find bet --risk 5% --start 9 --floor 5 --fraction 2% | no bet to find
find p --risk 5% --start 9 --payouts pass | no --p to find
find rate --risk 5% --start 9 | add --sd
luck | give one of --record
luck 0-0 | --record is 0
luck 119 | as in 119-83
luck --rate 1 --sd 2 | add --within
luck 5-3 --within 9 | leave out --within
bankroll --risk 5% --start 5 | leave out --start
bankroll --risk 5% --of streak | add --within or --goal
bankroll --risk 5% --within 9 --fraction 2% | add --floor
simulate --start 5 | add --within
simulate --start 5 --rate 1 --sd 2 | add --within
simulate --start 5e8 --goal 1e9 | 2.5e17 bets
beans --beans 3 | --target and --rounds
beans --beans 3 --target 5 --rounds 9 --plot nets.svg | add --repeat
beans --repeat 2 --generator newlib | give one of them
gravity --height 0.5 | at least 40/49";

#[test]
fn bad_input_is_explained() {
    for line in REFUSED.lines() {
        let (words, expected) = line.split_once(" | ").unwrap();
        let output = run(words);
        let outcome = (output.status.code(), output.stdout.len());
        assert_eq!(outcome, (Some(2), 0), "{words}");
        let message = message(output);
        assert!(
            message.starts_with("error: ") && message.contains(expected),
            "{words}: {message}"
        );
    }
}

#[test]
fn every_numeric_flag_refuses_nonsense() {
    for words in [
        "odds --goal 9 --start",
        "odds --start 5 --goal",
        "odds --start 5 --within",
        "odds --start 5 --p",
        "odds --start 5 --goal 9 --bet",
        "odds --start 5 --goal 9 --max-bet",
        "odds --start 5 --rate 1 --sd",
        "odds --start 5 --rate 1 --sd 1 --per",
        "odds --start 5 --floor",
        "odds --within 9 --drawdown",
        "odds --within 9 --streak",
        "odds --start 5 --goal 9 --stakes",
        "odds --start 5 --goal 9 --fraction",
        "odds --start 5 --goal 9 --round",
        "session --within 9 --percentiles",
        "bankroll --risk",
        "simulate --start 5 --goal 9 --trials",
        "beans --target 5 --rounds 9 --beans",
        "beans --beans 3 --rounds 9 --target",
        "beans --beans 3 --target 5 --rounds",
        "beans --beans 3 --target 5 --rounds 9 --repeat",
        "gravity --height",
    ] {
        for value in ["-1", "many", "", "1e999"] {
            assert_eq!(
                ruin(words).arg(value).output().unwrap().status.code(),
                Some(2),
                "{words} {value}"
            );
        }
    }
}
