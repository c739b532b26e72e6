//! Distributions without notation, and what can be read from them.

use std::cmp::Ordering;

use heptad_dice::{BigRational, BigUint, Distribution, Error, ErrorKind, Exact, chance_of_total};

use crate::odds;

#[test]
fn built_distributions_equal_their_notation() -> Result<(), Error> {
    let (four, six) = (Distribution::die(4)?, Distribution::die(6)?);
    let cases = [
        (six.sum_of(3)?.plus(&four)?, "3d6+d4"),
        (six.sum_of(0)?, "0"),
        (six.keep_highest(4, 3)?, "4d6kh3"),
        (six.keep_lowest(2, 5)?, "2d6"),
        (six.map(|face| face / 2)?, "d6/2"),
        (six.combine(&four, i64::max)?, "max(d6,d4)"),
        (
            Distribution::from_weights([(5, 2_u8), (0, 1), (9, 0), (5, 1)])?,
            "d{0,5:3}",
        ),
    ];
    for (built, text) in cases {
        assert_eq!(built, odds(text), "{text}");
    }
    assert_ne!(six, odds("d6ro1"));
    Ok(())
}

#[test]
fn impossible_dice_are_refused() {
    let six = odds("d6");
    let cases = [
        (Distribution::die(0), ErrorKind::Invalid),
        (Distribution::die(u32::MAX), ErrorKind::TooLarge),
        (Distribution::from_weights([(1, 0_u8)]), ErrorKind::Invalid),
        (
            Distribution::from_weights([(i64::MIN, 1_u8)]),
            ErrorKind::TooLarge,
        ),
        (six.map(|_| i64::MAX), ErrorKind::TooLarge),
        (six.sum_of(u32::MAX), ErrorKind::TooLarge),
        (six.keep_highest(u32::MAX, 1), ErrorKind::TooLarge),
    ];
    for (result, kind) in cases {
        assert_eq!(result.unwrap_err().kind(), kind);
    }
}

#[test]
fn statistics_match_the_textbook() {
    let three = odds("3d6");
    assert_eq!(
        [three.mean(), three.variance(), three.chance_in(..=10)].map(|value| value.to_string()),
        ["21/2", "35/4", "1/2"]
    );
    assert_eq!((three.min(), three.median(), three.max()), (3, 10, 18));
    assert_eq!(three.total(), &BigUint::from(216_u8));
    assert_eq!(odds("d2 + 9007199254740990").std_dev(), 0.5);
    assert_eq!(
        odds("d{-9007199254740992,9007199254740992}").std_dev(),
        9_007_199_254_740_992.0
    );
}

#[test]
fn floats_are_the_nearest_to_the_fractions() {
    for text in [
        "4d6kh3",
        "d6!",
        "30d20",
        "1100d2",
        "d{0:9007199254740991,1:2,2:9007199254740991}",
    ] {
        let odds = odds(text);
        let nearest = |ways: &BigUint| {
            Exact::from(BigRational::new_raw(
                ways.clone().into(),
                odds.total().clone().into(),
            ))
            .to_f64()
        };
        let mut below = BigUint::ZERO;
        for line in odds.outcomes() {
            let expected = [line.ways.clone(), odds.total() - &below, &below + line.ways];
            assert_eq!(
                [line.probability, line.at_least, line.at_most],
                expected.each_ref().map(nearest),
                "{text} at {}",
                line.value
            );
            below += line.ways;
        }
    }
}

#[test]
fn the_formula_agrees_with_counting() -> Result<(), Error> {
    for (dice, sides) in [(0, 6), (1, 1), (3, 1), (1, 6), (9, 4), (6, 6), (25, 7)] {
        let counted = Distribution::die(sides)?.sum_of(dice)?;
        for total in -1..=i64::from(dice * sides) + 1 {
            assert_eq!(
                chance_of_total(dice, sides, total)?,
                counted.chance(total),
                "{dice}d{sides} = {total}"
            );
        }
    }
    assert_eq!(chance_of_total(1000, 6, 3456)?, odds("1000d6").chance(3456));
    assert!(chance_of_total(1, 0, 1).is_err());
    assert!(chance_of_total(u32::MAX, u32::MAX, 1 << 60).is_err());
    Ok(())
}

#[test]
fn the_joint_table_adds_up_to_the_contest() -> Result<(), Error> {
    let (peter, colin) = (odds("9d4"), odds("6d6"));
    let versus = peter.versus(&colin)?;
    assert_eq!(peter.joint_table(&colin).count(), 28 * 31);
    for (result, chance) in [
        (Ordering::Greater, versus.win),
        (Ordering::Equal, versus.draw),
        (Ordering::Less, versus.loss),
    ] {
        let cells = peter
            .joint_table(&colin)
            .filter(|cell| cell.result == result);
        assert_eq!(
            Some(&cells.map(|cell| cell.chance).sum()),
            chance.fraction()
        );
    }
    Ok(())
}
