//! The sampler, held to the roller.

use heptad_common::random::Blocks;

use super::Sampler;
use crate::Expression;
use crate::roll::Roller;

const DEPTH: u32 = 2;
/// The last block is short, and the others outlast a batch of words.
const BLOCKS: Blocks = Blocks {
    seed: 5,
    trials: 700,
    block_size: 150,
};

const POOLS: [&str; 16] = [
    "d6",
    "5d4",
    "11dF",
    "(d4-1)d6",
    "4d6ro<=2",
    "3d40rr<=39",
    "3d3!!",
    "4d{-2,0:3,5..7:2}min-1max6",
    "3d4ro1!!>=3max9",
    "[2d6,d8,3]",
    "{2d6,d8!}",
    "(d3)#(2d4kh1)",
    "7d6dh1kl4dl1",
    "(d6)d8kl2",
    "cancel(6d4, (d4)d4)",
    "[cancel(5d3, 2d3), d6]dl1",
];
const USES: [&str; 13] = [
    "P",
    "[P]cs>=3f1cs4",
    "[P]cs<(2+1)",
    "largest_set(P)",
    "set_face(P)",
    "sets(P, d2)",
    "longest_run(P)",
    "wins(P, 3d4) * 10 + ties(4d6, P)",
    "let p = P; let n = d3; [p]kh(n) - [p]cs=([p]kl1) + p",
    "if d4 > 1 and P > 2 or not d2 - 1 then P else abs(-P)",
    "(P - 9) / d3 + round((P - 9) / 4) + P % 3 + 100 * ceil((P - 9) / (2*d2 - 5)) + P % -4",
    "max(P, 4) != min(P, d8)",
    "let p = P; p + d4! given p != 3 and d3 <= 2",
];

/// Whether the sampler takes the expression on. If so, it must roll as the roller does.
#[track_caller]
fn is_sampled(text: &str) -> bool {
    let expression = Expression::parse(text).unwrap();
    let prepared = expression.prepared(DEPTH);
    let count = BLOCKS.trials.div_ceil(BLOCKS.block_size);
    let blocks: Vec<_> = (0..count).map(|index| BLOCKS.block(index)).collect();
    let Some(sampler) = Sampler::new(&prepared.tree, DEPTH) else {
        return false;
    };
    let Some(sample) = sampler.sample(&blocks) else {
        return false;
    };
    let (mut rolls, mut cut_short) = (Vec::new(), 0);
    for mut block in blocks {
        let mut roller = Roller::new(&prepared, &mut block.stream);
        for _ in 0..block.trials {
            rolls.push(i32::try_from(roller.roll().unwrap()).unwrap());
            cut_short += u64::from(roller.is_cut_short);
        }
    }
    let is_within_reach = |roll: &i32| f64::from(roll.abs()) <= sampler.reach;
    assert!(rolls.iter().all(is_within_reach), "{text}");
    assert_eq!(sample.in_order(), rolls, "{text}");
    assert_eq!(sample.cut_short, cut_short, "{text}");
    true
}

#[track_caller]
fn check(text: &str) {
    assert!(is_sampled(text), "{text}");
}

#[test]
fn every_use_of_every_pool_rolls_as_the_roller_does() {
    for pool in POOLS {
        USES.iter()
            .for_each(|usage| check(&usage.replace('P', pool)));
    }
}

#[test]
fn separate_explosions_roll_as_the_roller_does() {
    for pool in ["3d3!", "2d4!p>=3", "3d6!o<3", "(d3)d4rr1!pmin2"] {
        USES[..3]
            .iter()
            .for_each(|usage| check(&usage.replace('P', pool)));
    }
}

#[test]
fn dice_with_named_settings_roll_as_the_roller_does() {
    for pool in [
        "3d(n)",
        "(d3)d(n+1)!!kh2",
        "2d8ro<=(n)min(n)",
        "4d{1,3:2,9}!>(n)cs>(n)",
        "largest_set(4d(n))",
    ] {
        check(&format!("let n = d6; if d4 > 1 then {pool} else n"));
    }
}

/// A die this large turns down one word in fifteen.
#[test]
fn unfair_words_are_passed_over() {
    ["d999999990", "2d499999990", "300d6"]
        .into_iter()
        .for_each(check);
}

/// A term too large for a lane changes no roll, and leaves the whole simulation to the roller.
#[test]
fn a_simulation_has_the_same_history_either_way() {
    for text in [
        "2d6!{}",
        "let r = d8; r{} given r > 2",
        "d2000{}",
        "d30000*d1000{}",
    ] {
        let [sampled, rolled] = ["", " + 0*2000000000"].map(|term| {
            let text = text.replace("{}", term);
            assert_eq!(is_sampled(&text), term.is_empty());
            Expression::parse(&text)
                .unwrap()
                .estimate(600_001, 3)
                .unwrap()
        });
        assert!(sampled == rolled, "{text}");
    }
}

#[test]
fn what_may_fail_is_left_to_the_roller() {
    for text in [
        "6/(d6-1)",
        "(d6-2)d6",
        "sets(3d6, d2-1)",
        "d100000*d100000",
        "20000000d2",
        "d6 given (d{0:9999, 9000})d6 < 0",
    ] {
        assert!(!is_sampled(text), "{text}");
    }
}
