//! What a game means by default, and which way it is answered. The values come from stepping the
//! law in floats with another program, or from 1.5 million simulated games.

use heptad_ruin::{Error, Marks, Method, RuinLine};

use crate::{game, rational, solved};

const LOTTERY: &str =
    "payouts=-2:280450800,2:10801392,5:920640,98:28160,49998:320,999998:25,99999998:1";

#[track_caller]
fn assert_near(found: f64, expected: f64, slack: f64) {
    assert!(
        (found - expected).abs() <= slack,
        "{found} is not {expected}"
    );
}

#[test]
fn each_default_gives_the_exact_answer_to_the_question_that_was_meant() {
    let rare_losses = "start=10 within=100 payouts=-8:0.0000002,-6:0.00002,-4:0.0005,-3:0.002,\
        -2:0.042,-1:0.4347798,0:0.087,1:0.3255,1.5:0.045,2:0.06,3:0.0024,4:0.0008";
    let challenge = "start=100000 goal=110000 floor=90000 payouts=+1.6:0.48,-1:0.52 bet=2000 \
        per-day=4 daily-loss=5000";
    let martingale = "start=1000 goal=1100 strategy=martingale";
    for (words, ruin) in [
        (rare_losses, 0.403_501_170_716_865_5),
        (challenge, 1.0 - 0.599_117_364_980_279_8),
        (
            &format!("{martingale} bet=10 p=244/495"),
            0.101_075_415_253_645_09,
        ),
        (
            &format!("{martingale} bet=10 payouts=pass"),
            0.101_075_415_253_645_09,
        ),
        (
            &format!("{martingale} bet=2 payouts=5:244,-5:251"),
            0.101_075_415_253_645_09,
        ),
        (
            "start=100 goal=200 p=18/37 bet=2.5 strategy=martingale",
            0.564_359_638_239_927_1,
        ),
        // Only the first result ruins, though it is more than the start.
        ("start=1000 within=1 results=-1100,-50,40,90", 0.25),
    ] {
        let odds = solved(words);
        assert_eq!((odds.method, odds.error), (Method::Exact, None), "{words}");
        assert_near(odds.ruin.to_f64(), ruin, 1e-12);
    }
}

#[test]
fn a_goal_with_no_start_is_a_gain() {
    let win = |words| solved(words).win.to_f64();
    assert_near(
        win("goal=1 within=100 p=18/37"),
        0.893_375_850_550_962_1,
        1e-12,
    );
    assert_near(win("goal=3 p=18/37"), (18.0_f64 / 19.0).powi(3), 1e-12);
    assert_near(win("goal=3 rate=-1 sd=2"), (-1.5_f64).exp(), 1e-12);
    assert_near(
        win("goal=1 within=9 strategy=martingale"),
        511.0 / 512.0,
        1e-12,
    );
    assert_eq!(win("goal=3 payouts=-1:1,-2:1"), 0.0);
}

#[test]
fn a_start_above_the_goal_is_an_error_for_any_bet() {
    for bet in ["p=0.5", "payouts=banker", "results=-1,3", "rate=1 sd=9"] {
        let refusal = game(&format!("start=1000 goal=500 {bet}")).odds();
        assert!(refusal.unwrap_err().to_string().contains("1,500"), "{bet}");
    }
}

#[test]
fn the_line_of_ruin_is_the_likeliest_loss() {
    let line = |words: &str| game(&format!("start=95 bet=10 {words}")).ruin_line();
    assert_eq!(line("payouts=blackjack"), RuinLine::Below(rational("10")));
    assert_eq!(
        line("payouts=-3:1,-1:1,5:1"),
        RuinLine::Below(rational("30"))
    );
    assert_eq!(
        line("payouts=banker round=7"),
        RuinLine::Below(rational("10"))
    );
    assert_eq!(line("results=-3,5"), RuinLine::AtOrBelow(rational("0")));
    assert_eq!(line("payouts=banker strategy=paroli"), RuinLine::NextStake);
    // On steps of 5, a loss of 1 becomes 5 or nothing. A start of 3 may still make the bet.
    let coarse = solved("start=3 within=1 payouts=+2:1/2,-1:1/2 round=5");
    assert_eq!(coarse.ruin.to_string(), "1/10");
    assert_near(coarse.error.unwrap(), 0.1, 0.011);
}

#[test]
fn a_rounded_loss_is_still_a_loss() {
    let words = "streak=4 within=50 results=-0.2,-0.1,0,0.1,0.3,90";
    let [exact, rounded] = ["", "round=10"].map(|step| solved(&format!("{words} {step}")));
    assert_eq!(rounded.method, Method::Rounded);
    assert_near(rounded.ruin.to_f64(), exact.ruin.to_f64(), 1e-12);
}

#[test]
fn a_rounded_mean_is_close_though_the_chances_are_certain() {
    let result = |index: i64| format!("{}", (index * 7919 % 1201 - 300) as f64 / 100.0);
    let words = format!(
        "goal=10 results={}",
        Vec::from_iter((0..1201).map(result)).join(",")
    );
    let (odds, played) = (solved(&words), game(&words).simulate(100_000, 1).unwrap());
    assert_eq!(odds.method, Method::Rounded);
    assert_near(odds.mean_gain.unwrap().to_f64(), played.mean_gain, 0.08);
}

#[test]
fn a_jackpot_is_simply_safe() {
    let game = game(&format!("start=200 within=104 {LOTTERY}"));
    let (odds, session) = (
        game.odds().unwrap(),
        game.session(&Marks::default()).unwrap(),
    );
    assert_eq!(odds.method, Method::Exact);
    assert_near(odds.ruin.to_f64(), 0.1868, 1e-4);
    // No simulated game wins the jackpot, yet it counts in the mean and makes nearly all the spread.
    assert_eq!(session.method, Method::Simulated);
    assert_near(
        session.mean_gain.to_f64(),
        odds.mean_gain.unwrap().to_f64(),
        0.1,
    );
    assert_near(
        session.sd_gain.to_f64(),
        1e8 * (103.5_f64 / 292_201_338.0).sqrt(),
        600.0,
    );
}

#[test]
fn what_no_method_suits_is_simulated_unless_it_must_be_exact() {
    let words = "start=10000 floor=7000 within=250 payouts=+3:0.2,+1:0.25,-1:0.55 fraction=4%";
    let odds = solved(words);
    assert_eq!((odds.method, &odds), (Method::Simulated, &solved(words)));
    assert!(odds.error.unwrap() <= 0.002);
    assert_near(odds.ruin.to_f64(), 0.1113, 0.004);
    assert!(matches!(
        game(words).exactly().odds(),
        Err(Error::TooLarge(_))
    ));
}

/// Each simulated game differs from a solved one only by a rule that cannot matter.
#[test]
fn simulations_match_games_that_can_be_solved() {
    let fraction = "start=1000 floor=700 payouts=+2:0.45,-1:0.55 fraction=10%";
    for (solvable, more) in [
        (&format!("{fraction} within=20")[..], "drawdown=1e9"),
        (&format!("{fraction} goal=1500"), "per-day=1 daily-loss=900"),
        (fraction, "drawdown=999 trail-until=1000"),
        ("start=50 goal=70 drawdown=10 rate=1 sd=4", "within=1e6"),
        ("start=10 rate=1 sd=4", "drawdown=1e3 trail-until=20"),
    ] {
        let (exact, played) = (solved(solvable), solved(&format!("{solvable} {more}")));
        assert_eq!(played.method, Method::Simulated, "{solvable}");
        assert_near(played.ruin.to_f64(), exact.ruin.to_f64(), 0.004);
        assert_near(played.win.to_f64(), exact.win.to_f64(), 0.004);
    }
}

#[test]
fn a_limit_in_money_binds_a_fraction() {
    // From 1,000, two losses of 10% lose 190. After a win, they lose 209 and one loses 110.
    for (limit, ruin) in [
        ("drawdown=190", 3.0 / 8.0),
        ("drawdown=191", 2.0 / 8.0),
        ("per-day=2 daily-loss=100", 5.0 / 8.0),
    ] {
        let odds = solved(&format!("start=1000 within=3 fraction=10% {limit}"));
        assert_near(odds.ruin.to_f64(), ruin, 0.004);
    }
}

#[test]
fn returns_compound() {
    // Two falls of 20% leave 640; as amounts, they would leave 600.
    let words = "start=1000 within=2 returns=-20%,10%";
    assert_eq!(
        solved(&format!("{words} floor=640")).ruin.to_string(),
        "1/4"
    );
    assert!(solved(&format!("{words} floor=639")).ruin.is_zero());
    // The mean wealth grows by the mean return at each bet, though few games show it.
    let wide = game("start=100 within=400 returns=-30%,5%,40%").session(&Marks::default());
    assert_near(
        wide.unwrap().mean_gain.to_f64() / 100.0 / 1.05_f64.powi(400),
        1.0,
        1e-6,
    );
}

#[test]
fn a_stop_says_what_it_leaves() {
    // From 5, stakes of 1 and 2 are lost and leave 2, with chance 1/4. After a first win, they
    // leave 3, with chance 1/8. So the mean is 7/3.
    let words = |rule| {
        let odds = solved(&format!(
            "start=5 within=3 strategy=martingale when-short={rule}"
        ));
        format!("{} {:?}", odds.summary, odds.notes)
    };
    assert!(words("stop").contains("2.33") && !words("all-in").contains("on average"));
}

#[test]
fn blackjack_has_its_published_edge_and_variance() {
    let hand = game("within=1 payouts=blackjack")
        .session(&Marks::default())
        .unwrap();
    assert_near(hand.mean_gain.to_f64(), -0.0028, 5e-5);
    assert_near(hand.sd_gain.to_f64().powi(2), 1.303, 5e-4);
}

#[test]
fn a_bankroll_that_is_not_exact_keeps_to_its_risk() {
    let result = |index: i64| {
        format!(
            "{}",
            (index * index * 3701 % 60_013 - 27_000) as f64 / 100.0
        )
    };
    let trades = Vec::from_iter((0..300).map(result)).join(",");
    for (words, method) in [
        (format!("within=100 results={trades}"), Method::Rounded),
        (
            "within=40 floor=500 returns=-9%,1%,9%".to_owned(),
            Method::Simulated,
        ),
    ] {
        let found = game(&words).bankroll(&rational("5%")).unwrap();
        let odds = found.odds.unwrap();
        assert_eq!(odds.method, method);
        assert!(odds.ruin.to_f64() <= 0.05);
        let played = game(&words)
            .starting_at(found.bankroll.unwrap())
            .simulate(100_000, 1);
        assert_near(played.unwrap().ruin, 0.05, 0.005);
    }
}
