//! What people ask `ruin`.

use anyhow::Result;
use heptad_ruin::{
    BigRational, Drawdown, Evidence, Game, Ladder, Marks, Payouts, Rate, Sizing, Unknown, Wager,
    kelly, luck,
};

use super::{Question, ask};

fn ratio(top: i32, bottom: i32) -> BigRational {
    BigRational::new(top.into(), bottom.into())
}

pub(crate) fn questions() -> Result<Vec<Question>> {
    let red = || Wager::even_money(ratio(18, 37));
    let up_to = |ladder: Ladder, limit| {
        Sizing::Ladder(ladder.with_bet(ratio(5, 1)).with_max_bet(ratio(limit, 1)))
    };
    let (martingale, dalembert) = (
        up_to(Ladder::martingale(), 40),
        up_to(Ladder::dalembert(), 25),
    );
    let craps = Wager::Payouts("pass-345x".parse()?);
    let number = Wager::Payouts(Payouts::at_odds(ratio(35, 1), ratio(1, 38))?);
    let sports = || Payouts::at_odds(ratio(10, 11), ratio(55, 100)).map(Wager::Payouts);
    let poker = || Wager::Rate(Rate::new(ratio(4, 1), ratio(90, 1), 100));
    let coin = || Wager::even_money(ratio(3, 5));
    let jackpot = Wager::Payouts("+4294967296:1%,-1:99%".parse()?);
    Ok(vec![
        ask(
            "ruin 20 40 --p 18/37",
            "/win/decimal /mean_bets/decimal",
            Game::new(20, red()).with_goal(40).odds()?,
        )?,
        ask(
            "ruin 20 --within 500 --p 18/37",
            "/ruin/decimal",
            Game::new(20, red()).within(500).odds()?,
        )?,
        ask(
            "ruin 100 200 --p 18/37 --strategy martingale --bet 5 --max-bet 40",
            "/win/decimal /mean_gain/decimal",
            (Game::new(100, red()).with_goal(200).with_sizing(martingale)).odds()?,
        )?,
        ask(
            "ruin 50 100 --p 18/37 --strategy dalembert --bet 5 --max-bet 25",
            "/win/decimal",
            (Game::new(50, red()).with_goal(100).with_sizing(dalembert)).odds()?,
        )?,
        ask(
            "ruin 25 50 --floor 0 --payouts pass-345x --bet 5",
            "/win/fraction",
            (Game::new(25, craps).with_goal(50).with_floor(ratio(0, 1)))
                .with_sizing(Sizing::Flat(ratio(5, 1)))
                .odds()?,
        )?,
        ask(
            "ruin bankroll --risk 1% --odds -110 --p 55%",
            "/bankroll",
            Game::new(0, sports()?).bankroll(&ratio(1, 100))?,
        )?,
        ask(
            "ruin bankroll --risk 5% --rate 4 --sd 90 --per 100",
            "/bankroll",
            Game::new(0, poker()).bankroll(&ratio(5, 100))?,
        )?,
        ask(
            "ruin odds --drawdown 3000 --within 1e5 --rate 4 --sd 90 --per 100",
            "/ruin/decimal",
            (Game::without_start(poker()).within(100_000))
                .with_drawdown(Drawdown::Amount(ratio(3000, 1)))
                .odds()?,
        )?,
        ask(
            "ruin odds --streak 6 --within 50 --p 60%",
            "/ruin/decimal",
            (Game::without_start(coin()).with_streak(6).within(50)).odds()?,
        )?,
        ask(
            "ruin session --within 34 --odds 35/1 --p 1/38",
            "/ahead/decimal /percentiles/2/gain/fraction",
            (Game::without_start(number).within(34)).session(&Marks::default())?,
        )?,
        ask(
            "ruin kelly --odds -110 --p 55%",
            "/fraction/fraction /growth/decimal",
            kelly(&sports()?)?,
        )?,
        ask(
            "ruin 25 250 --within 50 --p 60% --fraction 12%",
            "/win/decimal",
            (Game::new(25, coin()).with_goal(250).within(50))
                .with_sizing(Sizing::Fraction(ratio(12, 100)))
                .odds()?,
        )?,
        ask(
            "ruin find bet --risk 5% --start 1000 --within 300 --p 18/37",
            "/value",
            (Game::new(1000, red()).within(300)).find(Unknown::Bet, &ratio(5, 100))?,
        )?,
        ask(
            "ruin luck --record 119-83 --odds -110",
            "/luck /mean /bets_needed",
            luck(&Evidence::Record {
                wins: 119,
                losses: 83,
                odds: ratio(10, 11),
            })?,
        )?,
        // Neither these steps nor these exponents fit in 32 bits.
        ask(
            "ruin 100 4294967396 --payouts +4294967296:1%,-1:99%",
            "/win/decimal",
            Game::new(100, jackpot).with_goal(4_294_967_396).odds()?,
        )?,
        ask(
            "ruin 1e12 --p 0.6",
            "/ruin/scientific",
            Game::new(1_000_000_000_000, coin()).odds()?,
        )?,
        ask(
            "ruin 100 1e9 --p 0.1",
            "/win/scientific",
            (Game::new(100, Wager::even_money(ratio(1, 10))).with_goal(1_000_000_000)).odds()?,
        )?,
        ask(
            "ruin simulate 5 12 --p 18/37 --trials 2000 --seed 1",
            "/win",
            Game::new(5, red()).with_goal(12).simulate(2000, 1)?,
        )?,
    ])
}
