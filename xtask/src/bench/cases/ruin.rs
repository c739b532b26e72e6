//! The targets of ruin.

use super::Case;
use crate::bench::agreement::same_fields;

pub(super) fn all() -> Vec<Case> {
    let ask = |name, question: &str, sizes: [&str; 2]| {
        Case::new(name, &format!("ruin {question} --json --quiet"), &sizes)
    };
    let trades = |name, question: &str| {
        let question = format!("{question} --results 500-results.csv --column Net --within {{}}");
        ask(name, &question, ["500", "5000"])
    };
    let hands = |name, question: &str| {
        let question = format!("{question} --results 50000-results.csv --column Net --within {{}}");
        ask(name, &question, ["1e5", "1e6"]).under(50.0)
    };
    let beans = "beans --beans 3 --target 5000 --rounds {} --seed 7";
    let blackjack = "bankroll --risk 5% --payouts blackjack --within {}";
    let craps = "bankroll --payouts pass-345x --bet 10 --strategy fibonacci --risk 5% --within {}";
    vec![
        ask("ruin-beans", beans, ["2e6", "2e7"]).against(
            "C loop",
            "rand_loop.c FLIPS",
            300.0,
            same_fields,
        ),
        ask("ruin-blackjack", blackjack, ["1e6", "1e7"]).against_yardstick(12.0),
        ask("ruin-system", craps, ["50", "500"])
            .under(400.0)
            .against_yardstick(0.15),
        trades("ruin-trades-odds", "odds --start 5000").against_yardstick(2.2),
        trades("ruin-trades-session", "session --start 5000").against_yardstick(2.0),
        trades("ruin-trades-bankroll", "bankroll --risk 5%").against_yardstick(1.6),
        hands("ruin-hands-odds", "odds --start 10000").against_yardstick(0.55),
        hands("ruin-hands-session", "session --start 10000").against_yardstick(0.04),
        hands("ruin-hands-bankroll", "bankroll --risk 5%").against_yardstick(0.09),
    ]
}
