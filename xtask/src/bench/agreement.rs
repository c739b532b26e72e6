//! Whether a peer gave the same answer.

use std::collections::HashSet;

use num_bigint::BigUint;
use serde_json::Value;

/// Compares our output with the peer's; `None` if either cannot be read.
pub(super) type Agreement = fn(&str, &str) -> Option<bool>;

fn json(text: &str) -> Option<Value> {
    serde_json::from_str(text).ok()
}

pub(super) fn same_text(ours: &str, peer: &str) -> Option<bool> {
    Some(!ours.is_empty() && ours == peer)
}

/// The peer prints some of our fields.
pub(super) fn same_fields(ours: &str, peer: &str) -> Option<bool> {
    let (ours, peer) = (json(ours)?, json(peer)?);
    let fields = peer.as_object().filter(|fields| !fields.is_empty())?;
    Some(fields.iter().all(|(name, value)| ours[name] == *value))
}

/// The two may count with different totals, so the fractions are compared.
pub(super) fn same_chances(ours: &str, peer: &str) -> Option<bool> {
    let (ours, peer) = (&json(ours)?["distributions"][0], &json(peer)?);
    let whole = |text: &Value| text.as_str()?.parse::<BigUint>().ok();
    let (our_total, peer_total) = (whole(&ours["total"])?, whole(&peer["total"])?);
    let (ours, peer) = (ours["outcomes"].as_array()?, peer["outcomes"].as_array()?);
    ours.iter()
        .zip(peer)
        .try_fold(ours.len() == peer.len(), |same, (ours, peer)| {
            Some(
                same && ours["value"] == peer["value"]
                    && whole(&ours["ways"])? * &peer_total == whole(&peer["ways"])? * &our_total,
            )
        })
}

pub(super) fn close_estimates(ours: &str, peer: &str) -> Option<bool> {
    is_close("estimate", ours, peer)
}

pub(super) fn close_means(ours: &str, peer: &str) -> Option<bool> {
    is_close("mean", ours, peer)
}

/// The two draw different numbers, so a `field` may differ by five standard deviations of the
/// difference, which is 1.8 times the length of our interval.
fn is_close(field: &str, ours: &str, peer: &str) -> Option<bool> {
    let ours = json(ours)?;
    let width = ours["interval"][1].as_f64()? - ours["interval"][0].as_f64()?;
    Some((ours[field].as_f64()? - json(peer)?[field].as_f64()?).abs() < 1.8 * width)
}

pub(super) fn same_period(ours: &str, peer: &str) -> Option<bool> {
    let ours = json(ours)?;
    Some(peer.contains(&format!(
        "length {} and pre-period {}\n",
        ours["period"], ours["preperiod"]
    )))
}

pub(super) fn same_line_count(ours: &str, peer: &str) -> Option<bool> {
    Some(json(ours)?["total"] == json(peer.split_whitespace().next()?)?)
}

/// Every line with a finding is among ripgrep's, which also holds runs that are no cards.
pub(super) fn listed_by_peer(ours: &str, peer: &str) -> Option<bool> {
    let listed: HashSet<&str> = peer
        .lines()
        .filter_map(|line| line.split(':').next())
        .collect();
    let ours = json(ours)?;
    let findings = ours["findings"]
        .as_array()
        .filter(|found| !found.is_empty())?;
    Some(
        findings
            .iter()
            .all(|found| listed.contains(found["line"].to_string().as_str())),
    )
}
