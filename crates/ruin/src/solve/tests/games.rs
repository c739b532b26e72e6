//! Random games to test, in words.

use proptest::prelude::*;

fn chances() -> impl Strategy<Value = String> {
    prop::sample::select(&["1/2", "18/37", "3/5", "1/1000", "0", "1"][..])
        .prop_map(|chance| format!("p={chance}"))
}

fn tables() -> impl Strategy<Value = String> {
    (1..5, -3..9, "|\\.5", 1..6, 0..4).prop_map(|(loss, gain, half, weight, pushes)| {
        let total = 3 + weight + pushes;
        format!("payouts=-{loss}:3/{total},{gain}{half}:{weight}/{total},0:{pushes}/{total}")
    })
}

/// A base bet, and perhaps a table limit.
fn stakes() -> impl Strategy<Value = String> {
    (1..4, "|||\\.5", prop::option::of(1..9)).prop_map(|(bet, cents, room)| {
        let limit = room.map_or(String::new(), |room| format!("max-bet={}", bet + room));
        format!("bet={bet}{cents} {limit}")
    })
}

fn joined(
    first: impl Strategy<Value = String>,
    second: impl Strategy<Value = String>,
) -> impl Strategy<Value = String> {
    (first, second).prop_map(|(first, second)| format!("{first} {second}"))
}

/// Bets whose stake is not the even-money systems' own.
pub(super) fn sized_wagers() -> impl Strategy<Value = String> {
    let ladders = || "strategy=(martingale|dalembert|fibonacci|paroli|listed)";
    prop_oneof![
        joined(joined(tables(), stakes()), ladders()),
        joined(
            joined(joined(chances(), stakes()), ladders()),
            "|when-short=all-in"
        ),
        joined(
            "results=-3,-1,-1,2,4\\.5|payouts=\\+2:2/5,-2:3/5|payouts=-5:1/9,-1:4/9,2:4/9",
            prop_oneof![ladders(), "bet=(1|1\\.5)"]
        ),
        joined(prop_oneof![chances(), tables()], "bet=(0\\.5|1\\.5|2)"),
    ]
}

/// Ways to be ruined besides running out, for a start below 14.
pub(super) fn stops() -> impl Strategy<Value = String> {
    "(floor=(0|0\\.5|1))? (streak=[1-4]|per-day=[1-3] daily-loss=[2-5](\\.5)?)? \
     ((drawdown=[1-6](\\.5)?|share=(1/2|1/5|0\\.3))( trail-until=1[34])?)?"
}

/// Among them are factors that cancel, and wealths that land on a barrier.
pub(super) fn fractions() -> impl Strategy<Value = String> {
    "(p=(3/5|1|0)|payouts=\\+2:2/5,-1:3/5|payouts=\\+1:1/2,0:1/6,-1:1/3) fraction=(1/2|1/5) \
     (floor=(1|2|4))? (streak=[2-4])? (share=(1/2|9/25|3/4))?"
}

pub(super) fn wagers() -> impl Strategy<Value = String> {
    prop_oneof![
        joined(chances(), "|strategy=bold( max-bet=[1-8])?"),
        joined(
            chances(),
            "strategy=martingale bet=2 max-bet=2 (when-short=stop)?"
        ),
        joined(
            joined(chances(), stakes()),
            "strategy=(flat|martingale) when-short=(stop|all-in)"
        ),
        tables(),
    ]
}
