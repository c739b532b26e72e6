//! The special methods for pools, held to the plain walk over values.
//!
//! Cancelling a value that no die shows changes no roll, and leaves only the plain walk.

use crate::odds;

#[test]
fn keeping_agrees_with_the_plain_walk() {
    let pools = [
        "5d6",
        "20d6",
        "13d20",
        "14d{-3..2:2,5,7:3}",
        "14d6ro1",
        "8#(2d4)",
        "[5d4,6d8]",
        "[2d4,3d6,2d8,2d12]",
        "[9d{5..8},2d4,3,6]",
        "[12d1,5d6,2d{9:4}]",
    ];
    for pool in pools {
        for selector in ["kh2", "kh4", "kl7", "kh11", "dl1", "dh2", "kh99", "dh1dl2"] {
            let plain = odds(&format!("[cancel({pool}, 999)]{selector}"));
            assert_eq!(
                odds(&format!("[{pool}]{selector}")),
                plain,
                "{pool} {selector}"
            );
        }
    }
}

#[test]
fn taking_turns_agrees_with_moving_together() {
    let pools = [
        "6d6",
        "4d10",
        "[2d4,3d8]",
        "7d6kh4",
        "[3d6,2d8]dh1",
        "[2,5,2d{0,5:2}]",
    ];
    for first in pools {
        for second in pools {
            let plain = odds(&format!("wins(cancel({first}, 999), {second})"));
            assert_eq!(
                odds(&format!("wins({first}, {second})")),
                plain,
                "{first} {second}"
            );
        }
    }
}

/// One walk answers all the questions about a named pool, but for these two kinds.
#[test]
fn questions_with_fresh_dice_or_calls_wait_their_turn() {
    assert_eq!(
        odds("let p = 2d4; [p]kl1 + 2#(wins(p, d4))"),
        odds("let a = d4; let b = d4; min(a, b) + (max(a, b) > d4) + (max(a, b) > d4)")
    );
    assert_eq!(
        odds(
            "def f(n) = let p = 2d3; [p]kl1 + (if [p]kh1 > n then wins(p, [f(n+1) - 1]) else 0); f(0)"
        ),
        odds(
            "def f(n) = let a = d3; let b = d3; \
             min(a, b) + (if max(a, b) > n then max(a, b) > f(n+1) - 1 else 0); f(0)"
        )
    );
}

#[test]
fn a_named_pool_is_the_same_roll_after_an_if() {
    for (through_if, plain) in [
        ("[if 1 then p else d4, d6]kh1 - p", "[p, d6]kh1 - p"),
        (
            "[if [p]cs6 then p else [p]kl1, d6]kh1 - p",
            "(if [p]cs6 then [p, d6]kh1 else [[p]kl1, d6]kh1) - p",
        ),
    ] {
        let odds = |result| crate::odds(&format!("let p = 2d6; {result}"));
        assert_eq!(odds(through_if), odds(plain), "{through_if}");
    }
}
