//! The operators and the built-in functions, on values that are already rolled.

use std::collections::BTreeMap;

pub(super) fn holds(relation: &str, left: i64, right: i64) -> bool {
    match relation {
        "<" => left < right,
        "<=" => left <= right,
        ">" => left > right,
        ">=" => left >= right,
        "!=" => left != right,
        _ => left == right,
    }
}

pub(super) fn arithmetic(operator: &str, left: i64, right: i64) -> Option<i64> {
    let quotient = (right != 0).then(|| left as f64 / right as f64);
    Some(match operator {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" | "floor" => quotient?.floor() as i64,
        "ceil" => quotient?.ceil() as i64,
        "round" => (quotient? + 0.5).floor() as i64,
        "%" => left - right * quotient?.floor() as i64,
        relation => holds(relation, left, right).into(),
    })
}

pub(super) fn call(function: &str, pools: &[Vec<i64>]) -> Option<i64> {
    let totals = || pools.iter().map(|pool| pool.iter().sum::<i64>());
    let pool = &pools[0];
    let sets: BTreeMap<i64, i64> = pool
        .iter()
        .map(|&face| (face, pool.iter().filter(|die| **die == face).count() as i64))
        .collect();
    let largest = sets
        .iter()
        .map(|(face, size)| (*size, *face))
        .max()
        .unwrap_or((0, 0));
    let pairs = |relation| {
        pool.iter()
            .zip(&pools[1])
            .filter(|(left, right)| holds(relation, **left, **right))
            .count() as i64
    };
    Some(match function {
        "min" => totals().min()?,
        "max" => totals().max()?,
        "abs" => totals().next()?.abs(),
        "size" => pool.len() as i64,
        "largest_set" => largest.0,
        "set_face" => largest.1,
        "sets" => {
            let least = totals().nth(1).filter(|least| *least > 0)?;
            sets.values().filter(|size| **size >= least).count() as i64
        }
        "longest_run" => pool
            .iter()
            .map(|&start| (start..).take_while(|face| pool.contains(face)).count() as i64)
            .max()
            .unwrap_or(0),
        "wins" => pairs(">"),
        _ => pairs("=="),
    })
}
