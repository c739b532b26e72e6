//! Games in words, for the solvers' tests and the library's.

use std::collections::HashMap;

use heptad_common::number;

use crate::{Drawdown, Game, Ladder, Move, Rate, Results, Rungs, Sizing, Wager, WhenShort};

/// A game from words such as `start=3 goal=4 p=1/2`, named as on the command line. A drawdown in
/// percent is a `share`, and `results` and `returns` list their values.
pub(crate) fn game(words: &str) -> Game {
    let pairs = (words.split_whitespace()).map(|word| word.split_once('=').unwrap());
    let words: HashMap<&str, &str> = pairs.collect();
    let rational = |text: &str| number::rational(text).unwrap();
    let whole = |name| words.get(name).map(|text| number::natural(text).unwrap());
    let amount = |name| words.get(name).copied().map(rational);
    let list = |name| Some(Vec::from_iter(words.get(name)?.split(',').map(rational)));
    let wager = if let Some(table) = words.get("payouts") {
        Wager::Payouts(table.parse().unwrap())
    } else if let Some(results) = list("results") {
        Wager::Results(Results::amounts(&results).unwrap())
    } else if let Some(returns) = list("returns") {
        Wager::Results(Results::returns(&returns).unwrap())
    } else if let (Some(mean), Some(std_dev)) = (amount("rate"), amount("sd")) {
        Wager::Rate(Rate::new(mean, std_dev, whole("per").unwrap_or(1)))
    } else {
        Wager::even_money(amount("p").unwrap_or_else(|| rational("1/2")))
    };
    let when_short = words.get("when-short").map(|&rule| match rule {
        "stop" => WhenShort::Stop,
        _ => WhenShort::AllIn,
    });
    let max_bet = amount("max-bet");
    let climbing = |mut ladder: Ladder| {
        ladder.bet = amount("bet").unwrap_or(ladder.bet);
        (ladder.max_bet, ladder.when_short) = (amount("max-bet"), when_short);
        Some(Sizing::Ladder(ladder))
    };
    let sizing = match words.get("strategy").copied().unwrap_or("flat") {
        "flat" if when_short.is_some() => climbing(Ladder::flat()),
        "flat" => (amount("fraction").map(Sizing::Fraction)).or(amount("bet").map(Sizing::Flat)),
        "bold" => Some(Sizing::Bold { max_bet }),
        "martingale" => climbing(Ladder::martingale()),
        "dalembert" => climbing(Ladder::dalembert()),
        "fibonacci" => climbing(Ladder::fibonacci()),
        "paroli" => climbing(Ladder::paroli()),
        "listed" => climbing(Ladder::new(
            Rungs::Listed(vec![1, 3, 2, 6]),
            Move::By(2),
            Move::By(-1),
        )),
        other => panic!("{other} is no strategy"),
    };
    let mut game = Game::without_start(wager);
    game.sizing = sizing.unwrap_or(game.sizing);
    game.drawdown =
        (amount("drawdown").map(Drawdown::Amount)).or(amount("share").map(Drawdown::Share));
    (game.start, game.goal, game.floor) = (whole("start"), whole("goal"), amount("floor"));
    (game.within, game.streak) = (whole("within"), whole("streak"));
    game.trail_until = whole("trail-until");
    if let (Some(per_day), Some(loss)) = (whole("per-day"), amount("daily-loss")) {
        game = game.with_daily_loss(per_day, loss);
    }
    match amount("round") {
        Some(step) => game.rounded(&step).unwrap(),
        None => game,
    }
}
