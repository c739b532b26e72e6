//! The targets of dice.

use super::Case;
use crate::bench::agreement::{close_means, same_chances};

const YAHTZEE: &str = "def turn(p, left) = if left == 0 then largest_set(p) == 5 \
    else best(turn([keep, (5 - size(keep))d6], left - 1) for keep in subsets(p)); turn(5d6, {})";

const PIG: &str = "def mine(a, b, k) = let r = d6; if r == 1 then yours(a, b, 0) \
    else if a+k+r >= {} then 1 else best(yours(a+k+r, b, 0), mine(a, b, k+r)); \
    def yours(a, b, k) = let r = d6; if r == 1 then mine(a, b, 0) \
    else if b+k+r >= {} then 0 else worst(mine(a, b+k+r, 0), yours(a, b, k+r)); mine(0, 0, 0)";

const ANYDICE_POOL: &str = "function: best set in ROLL:s { BEST: 0 \
    loop FACE over {1..10} { BEST: [highest of BEST and FACE * (ROLL = FACE)] } result: BEST } \
    output [best set in {}d10]";

const ANYDICE_RECURSION: &str = "set \"maximum function depth\" to 4000 \
    function: turns from LEFT:n rolling ROLL:n { if ROLL >= LEFT { result: 1 } \
    result: 1 + [turns from LEFT - ROLL rolling d6] } output [turns from {} rolling d6]";

pub(super) fn all() -> Vec<Case> {
    let exact = |name, sizes: [&str; 2]| Case::new(name, "dice dist {} --json", &sizes);
    let program = |name, text: &str, flags: &str, sizes: [&str; 2]| {
        Case::new(name, &format!("dice '{text}' --quiet {flags}"), &sizes)
    };
    let floats = |name, sizes| program(name, "{}", "--approximate", sizes);
    let simulate = |name, text: &str| {
        let command = format!("dice simulate '{text}' --trials {{}} --seed 1 --json");
        Case::new(name, &command, &["1e7", "1e8"])
    };
    let deep = "dice dist {} --explode-depth 9 --json --quiet";
    vec![
        exact("dice-100d100", ["100d100", "1000d100"])
            .against_icepool("100d100", 300.0)
            .against_xdy("100D100", 3.6),
        exact("dice-keep", ["100d20kh50", "1000d20kh50"])
            .against_icepool("100d20kh50", 160.0)
            .against_xdy("100D20 drop lowest 50", 16.0),
        Case::new("dice-explode", deep, &["20d10!!kh10", "200d10!!kh10"])
            .against_icepool("20d10!!kh10", 30.0),
        exact("dice-wins", ["wins(20d10,20d10)", "wins(200d10,20d10)"])
            .against_icepool("wins(20d10,20d10)", 140.0),
        exact("dice-product", ["100d6*100d6", "1000d6*100d6"])
            .under(40.0)
            .against_xdy("100D6 * 100D6", 1.0),
        floats("dice-float-sum", ["100000d6", "1000000d6"]).against_yardstick(12.0),
        floats(
            "dice-float-wins",
            ["wins(50d10,50d10)", "wins(500d10,50d10)"],
        )
        .against_yardstick(3.6),
        program("dice-rolled-count", "{}", "", ["(d100)d20!", "(d1000)d20!"])
            .under(80.0)
            .against_yardstick(0.75),
        program(
            "dice-sweep",
            "for n in 1..{}; for dc in 1..100; (n)d10! >= dc",
            "",
            ["100", "1000"],
        )
        .under(60.0)
        .against_yardstick(0.13),
        program("dice-best-yahtzee", YAHTZEE, "", ["2", "20"]).against_yardstick(12.0),
        // A goal of 215 has ten times the states.
        program(
            "dice-best-pig",
            PIG,
            "--approximate --effort 10",
            ["100", "215"],
        )
        .under(800.0)
        .against_yardstick(0.07),
        // Seventeen dice have ten times the rolls of twelve.
        program(
            "dice-anydice-pool",
            ANYDICE_POOL,
            "--effort 10",
            ["12", "17"],
        )
        .against_yardstick(3.8),
        program(
            "dice-anydice-calls",
            ANYDICE_RECURSION,
            "--effort 10",
            ["300", "3000"],
        )
        .under(30.0)
        .against_yardstick(13.0),
        simulate("dice-simulate-keep", "def f() = 5d8kh3; f()")
            .against("C loop", "dice_loop.c 10000000", 0.16, close_means)
            .against_yardstick(1.1),
        simulate(
            "dice-simulate-if",
            "let r = d20; if r >= 11 then r + 4d6 else max(2d8, 2d10)",
        )
        .against_yardstick(1.2),
    ]
}

impl Case {
    fn against_icepool(self, roll: &str, target: f64) -> Self {
        self.against(
            "icepool",
            &format!("dice_icepool.py {roll}"),
            target,
            same_chances,
        )
    }

    fn against_xdy(self, roll: &str, target: f64) -> Self {
        self.against("xdy", &format!("xtask xdy '{roll}'"), target, same_chances)
    }
}
