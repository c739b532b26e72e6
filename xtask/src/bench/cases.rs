//! The speed targets.

use num_bigint::BigUint;
use serde_json::Value;

/// Whether our output and the peer's give the same answer; `None` if either cannot be read.
type Agreement = fn(&str, &str) -> Option<bool>;

/// One benchmark. Commands are words with single spaces between them.
pub(super) struct Case {
    pub(super) name: &'static str,
    pub(super) ours: String,
    /// The same at ten times the size.
    pub(super) ten_times: Option<String>,
    /// The fastest counts. `FLIPS` stands for that field of our output.
    pub(super) peers: Vec<String>,
    /// The least that the peer's time over ours should be.
    pub(super) target: f64,
    pub(super) agree: Agreement,
    /// Our command for the peer's task, if that is smaller than ours.
    pub(super) compared: Option<&'static str>,
}

impl Case {
    /// `command` has `{}` for each of the `sizes`: the usual one, and perhaps one ten times as large.
    fn new(name: &'static str, command: &str, sizes: &[&str]) -> Self {
        let threads = if command.contains("--threads") {
            ""
        } else {
            " --threads 1"
        };
        let sized = |size: &&str| command.replace("{}", size) + threads;
        Self {
            name,
            ours: sized(&sizes[0]),
            ten_times: sizes.get(1).map(sized),
            peers: Vec::new(),
            target: 1.0,
            agree: same_text,
            compared: None,
        }
    }

    fn against(mut self, peer: &str, target: f64, agree: Agreement) -> Self {
        self.peers.push(peer.to_owned());
        Self {
            target,
            agree,
            ..self
        }
    }
}

pub(super) fn all() -> Vec<Case> {
    let gmp = |index: u64| format!("fibonacci_gmp.py {index}");
    let dice = |name, sizes: [&str; 2], target| {
        Case::new(name, "dice dist {} --json", &sizes).against(
            &format!("dice_icepool.py {}", sizes[0]),
            target,
            same_chances,
        )
    };
    // ogsolve is told how many piles the proof needs, which favours it.
    let period = |name, code: &str, piles: u64| {
        let case = Case::new(name, "nim-game period --rules octal:{} --json", &[code]);
        ["rc", "rcs", "rc2", "rc2s"]
            .iter()
            .fold(case, |case, method| {
                case.against(
                    &format!("ogsolve {code} -n {piles} -m {method}"),
                    1.0,
                    same_period,
                )
            })
    };
    let darts = "pi-darts throw --darts {} --seed 1 --json";
    vec![
        Case::new("fibonacci-1e7", "fibonacci term {}", &["1e7", "1e8"]).against(
            &gmp(10_000_000),
            4.0,
            same_text,
        ),
        Case::new("fibonacci-1e8", "fibonacci term {}", &["1e8", "1e9"]).against(
            &gmp(100_000_000),
            6.0,
            same_text,
        ),
        Case::new(
            "fibonacci-2-cores",
            "fibonacci term {} --threads 2",
            &["1e8", "1e9"],
        )
        .against(&gmp(100_000_000), 8.0, same_text),
        Case::new(
            "lychrel-quest",
            "lychrel quest 196 --digits {} --json",
            &["1e5", "1e6"],
        )
        .against("lychrel_loop.c quest 100000", 25.0, same_fields),
        Case {
            compared: Some("lychrel count --below 1e7 --json"),
            ..Case::new(
                "lychrel-count",
                "lychrel count --below {} --json",
                &["1e9", "1e10"],
            )
            .against("lychrel_loop.c count 10000000", 10.0, same_fields)
        },
        dice("dice-100d100", ["100d100", "1000d100"], 200.0),
        dice("dice-1000d6", ["1000d6", "10000d6"], 200.0),
        dice("dice-compare", ["900d4>600d6", "9000d4>6000d6"], 200.0),
        dice("dice-keep", ["100d20kh50", "1000d20kh50"], 30.0),
        dice("dice-explode", ["20d10!!kh10", "200d10!!kh10"], 30.0),
        dice(
            "dice-wins",
            ["wins(20d10,20d10)", "wins(200d10,20d10)"],
            30.0,
        ),
        Case::new(
            "ruin-beans",
            "ruin beans --beans 3 --target 5000 --rounds {} --seed 7 --json",
            &["1e7", "1e8"],
        )
        .against("rand_loop.c FLIPS", 130.0, same_fields),
        Case::new("pi", darts, &["1e9", "1e10"]).against(
            "pi_numpy.py 1000000000",
            10.0,
            close_estimates,
        ),
        Case::new(
            "pi-2-cores",
            &format!("{darts} --threads 2"),
            &["4e9", "4e10"],
        )
        .against(
            &(darts.replace("{}", "4e9") + " --threads 1"),
            1.7,
            same_text,
        ),
        period("nim-0.16", "0.16", 509_621),
        period("nim-0.56", "0.56", 653_569),
        period("nim-0.127", "0.127", 93_167),
        Case::new("nim-0.354", "nim-game period --rules octal:{}", &["0.354"]),
        Case::new(
            "nim-grundy",
            "nim-game values --rules grundy --upto {} --json",
            &["1e5", "1e6"],
        )
        .against("grundy_loop.c 100000", 3.0, same_fields),
        Case::new("luhn-core", "xtask luhn-core heptad {}", &["100", "1000"]).against(
            "xtask luhn-core luhn3 100",
            3.0,
            same_text,
        ),
        Case::new(
            "luhn-file",
            "luhn file {}.cards --summary --json",
            &["10", "100"],
        )
        .against("wc -l 10.cards", 1.0 / 3.0, same_line_count),
    ]
}

fn json(text: &str) -> Option<Value> {
    serde_json::from_str(text).ok()
}

fn same_text(ours: &str, peer: &str) -> Option<bool> {
    Some(!ours.is_empty() && ours == peer)
}

/// The peer prints some of our fields.
fn same_fields(ours: &str, peer: &str) -> Option<bool> {
    let (ours, peer) = (json(ours)?, json(peer)?);
    let fields = peer.as_object().filter(|fields| !fields.is_empty())?;
    Some(fields.iter().all(|(name, value)| ours[name] == *value))
}

/// The two may count with different totals, so the fractions are compared.
fn same_chances(ours: &str, peer: &str) -> Option<bool> {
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

/// The darts differ, so the estimates may by five standard deviations of their difference.
fn close_estimates(ours: &str, peer: &str) -> Option<bool> {
    let ours = json(ours)?;
    let width = ours["interval"][1].as_f64()? - ours["interval"][0].as_f64()?;
    Some((ours["estimate"].as_f64()? - json(peer)?["estimate"].as_f64()?).abs() < 1.8 * width)
}

fn same_period(ours: &str, peer: &str) -> Option<bool> {
    let ours = json(ours)?;
    Some(peer.contains(&format!(
        "length {} and pre-period {}\n",
        ours["period"], ours["preperiod"]
    )))
}

fn same_line_count(ours: &str, peer: &str) -> Option<bool> {
    Some(json(ours)?["total"] == json(peer.split_whitespace().next()?)?)
}
