//! Joining shards into the whole search.

use std::collections::BTreeMap;

use heptad_common::text::{grouped, listed, quoted, quoted_path};

use super::findings::{Count, FORMAT, Findings, Records};
use super::scope::{Search, Shard};
use crate::error::Error;
use crate::rules::Rules;

/// Joins all shards of one search into exactly what the search gives without shards. Each comes
/// with a name, such as its file's, by which an error can point at it.
///
/// # Errors
/// If a shard is missing, repeated, damaged or from another search.
pub fn merge(shards: &[(String, Findings)]) -> Result<Findings, Error> {
    let search = whole_search(shards).map_err(Error::Shards)?;
    let (mut candidates, mut by_delay) = (0_u128, BTreeMap::new());
    for (name, findings) in shards {
        match findings {
            Findings::Count(count) => {
                candidates = candidates.saturating_add(count.candidates);
                for delay in &count.delays {
                    let sum: &mut u128 = by_delay.entry(delay.iterations).or_default();
                    *sum = sum.saturating_add(delay.count);
                }
            }
            Findings::Records(records) => {
                for record in &records.records {
                    let start = checked_start(search, &record.start, record.iterations)
                        .ok_or_else(|| {
                            Error::Shards(format!(
                                "{} is damaged: its record {} is wrong",
                                quoted_path(name),
                                quoted(&record.start)
                            ))
                        })?;
                    let least = by_delay.entry(record.iterations).or_insert(start);
                    *least = start.min(*least);
                }
            }
        }
    }
    if let Findings::Records(first) = &shards[0].1 {
        return Ok(Findings::Records(Records::new(
            search,
            by_delay,
            first.each_delay,
        )));
    }
    let count = Count::new(search, candidates, by_delay);
    let expected = search.below.saturating_sub(1);
    if count.starts() != expected {
        let found = grouped(count.starts());
        return Err(Error::Shards(format!(
            "a shard is damaged: together they hold {found} starts, not {}",
            grouped(expected)
        )));
    }
    Ok(Findings::Count(count))
}

fn checked_start(search: Search, start: &str, iterations: u32) -> Option<u128> {
    let number = search.rules.read(start).ok()?;
    let value = search.rules.value_of(start)?;
    (value < search.below && search.rules.delay(&number) == Some(iterations)).then_some(value)
}

/// Everything on which the shards of one search agree, as it would be typed.
fn settings(command: &str, search: Search) -> [String; 7] {
    let rules = search.rules;
    [
        format!("the command {command}"),
        format!("--below {}", search.below),
        format!("--base {}", rules.base),
        format!("--max-iterations {}", rules.max_iterations),
        if rules.oeis { "--oeis" } else { "no --oeis" }.to_owned(),
        if rules.decimal {
            "--decimal"
        } else {
            "no --decimal"
        }
        .to_owned(),
        format!("--shard I/{}", search.shard.unwrap_or(Shard::WHOLE).count),
    ]
}

/// The search that the shards make up, or why they do not.
fn whole_search(shards: &[(String, Findings)]) -> Result<Search, String> {
    let describe = |findings: &Findings| match findings {
        Findings::Count(count) => ("count", count.format, count.search),
        Findings::Records(each) if each.each_delay => {
            ("records --each-delay", each.format, each.search)
        }
        Findings::Records(records) => ("records", records.format, records.search),
    };
    let (first_name, first) = shards.first().ok_or("there are no shards to merge")?;
    let (first_name, (first_command, _, whole)) = (quoted_path(first_name), describe(first));
    let mut names = BTreeMap::new();
    for (name, findings) in shards {
        let (name, (command, format, search)) = (quoted_path(name), describe(findings));
        if format != FORMAT {
            return Err(format!(
                "{name} has format {format}, but this version reads format {FORMAT}"
            ));
        }
        let shard = search.shard.unwrap_or(Shard::WHOLE);
        Rules::new(search.rules.base, search.rules.max_iterations.into())
            .and(Shard::new(shard.index, shard.count))
            .map_err(|error| format!("{name} is damaged: {error}"))?;
        let mut pairs = settings(command, search)
            .into_iter()
            .zip(settings(first_command, whole));
        if let Some((own, other)) = pairs.find(|(own, other)| own != other) {
            return Err(format!(
                "{name} is from another search: it has {own}, but {first_name} has {other}"
            ));
        }
        if let Some(other) = names.insert(shard.index, name.clone()) {
            return Err(format!(
                "shard {shard} is repeated: it is in {other} and in {name}"
            ));
        }
    }
    let count = whole.shard.unwrap_or(Shard::WHOLE).count;
    let absent = (1..=count).filter(|index| !names.contains_key(index));
    let mut missing: Vec<String> = absent
        .take(20)
        .map(|index| Shard { index, count }.to_string())
        .collect();
    let unnamed = count as usize - names.len() - missing.len();
    missing.extend((unnamed > 0).then(|| format!("{} more", grouped(unnamed))));
    match &missing[..] {
        [] => Ok(whole.with_shard(None)),
        [one] => Err(format!("shard {one} is missing")),
        many => Err(format!("shards {} are missing", listed(many, "and"))),
    }
}
