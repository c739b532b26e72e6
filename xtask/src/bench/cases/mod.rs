//! The targets for speed and memory.
//!
//! A target for speed is about two thirds of the measured ratio, since times vary by up to a third.
//! So a regression of more than that fails.

mod dice;
mod ruin;

use super::agreement::{
    Agreement, close_estimates, listed_by_peer, same_fields, same_line_count, same_period,
    same_text,
};

/// A program that streams takes half of this.
const USUAL_MEGABYTES: f64 = 20.0;

/// One command, and the peers that it is measured against. Commands are split as by a shell.
pub(super) struct Case {
    pub(super) name: String,
    pub(super) ours: String,
    /// The same at ten times the size.
    pub(super) ten_times: Option<String>,
    /// The most memory that ours may take.
    pub(super) max_megabytes: f64,
    pub(super) peers: Vec<Peer>,
    /// Our command for the peers' task, if that is smaller than ours.
    pub(super) compared: Option<&'static str>,
}

pub(super) struct Peer {
    pub(super) name: &'static str,
    /// The fastest counts. `FLIPS` stands for that field of our output.
    pub(super) commands: Vec<String>,
    /// The least that the peer's time over ours should be, if there is a target.
    pub(super) target: Option<f64>,
    /// `None` for the yardstick, which has no answer.
    pub(super) agree: Option<Agreement>,
}

impl Case {
    /// `command` has `{}` for each of the `sizes`: the usual one, and perhaps one ten times as large.
    fn new(name: impl Into<String>, command: &str, sizes: &[&str]) -> Self {
        let threads = if command.contains("--threads") {
            ""
        } else {
            " --threads 1"
        };
        let sized = |size: &&str| command.replace("{}", size) + threads;
        Self {
            name: name.into(),
            ours: sized(&sizes[0]),
            ten_times: sizes.get(1).map(sized),
            max_megabytes: USUAL_MEGABYTES,
            peers: Vec::new(),
            compared: None,
        }
    }

    fn with(mut self, peer: Peer) -> Self {
        self.peers.push(peer);
        self
    }

    fn against(
        self,
        name: &'static str,
        command: &str,
        target: impl Into<Option<f64>>,
        agree: Agreement,
    ) -> Self {
        self.with(Peer {
            name,
            commands: vec![command.to_owned()],
            target: target.into(),
            agree: Some(agree),
        })
    }

    fn under(mut self, megabytes: f64) -> Self {
        self.max_megabytes = megabytes;
        self
    }

    /// For work that no peer does. `target` is the least ratio, as for any peer.
    fn against_yardstick(self, target: f64) -> Self {
        self.with(Peer {
            name: "yardstick",
            commands: vec!["rand_loop.c 50000000".to_owned()],
            target: Some(target),
            agree: None,
        })
    }
}

pub(super) fn all() -> Vec<Case> {
    let crates = [
        fibonacci(),
        lychrel(),
        dice::all(),
        ruin::all(),
        pi(),
        nim(),
        luhn(),
    ];
    crates.into_iter().flatten().collect()
}

fn fibonacci() -> Vec<Case> {
    let term = |name, flags: &str, index: u64, target| {
        let sizes = [index, index * 10].map(|index| index.to_string());
        Case::new(
            name,
            &format!("fibonacci term {{}}{flags}"),
            &[&sizes[0], &sizes[1]],
        )
        .against(
            "GMP",
            &format!("fibonacci_gmp.py {index}"),
            target,
            same_text,
        )
        .against(
            "FLINT",
            &format!("fibonacci_flint.py term {index}"),
            None,
            same_text,
        )
    };
    // The peers' scripts spell out the same recurrence.
    let list = |item: fn(u64) -> u64| {
        (1..=2000)
            .map(|i| item(i).to_string())
            .collect::<Vec<_>>()
            .join(",")
    };
    let recurrence = format!(
        "fibonacci term {{}} --mod 10^9+7 --signature {} --initial {}",
        list(|i| i * i * i % 999_983),
        list(|i| i)
    );
    vec![
        term("fibonacci-1e7", "", 10_000_000, 5.5).under(30.0),
        term("fibonacci-1e8", "", 100_000_000, 7.5).under(150.0),
        term("fibonacci-2-cores", " --threads 2", 100_000_000, 10.0).under(150.0),
        Case::new("fibonacci-order", &recurrence, &["1e18", "1e180"])
            .against("PARI/GP", "recurrence.gp", 1.0, same_text)
            .against("FLINT", "fibonacci_flint.py recurrence", None, same_text),
    ]
}

fn lychrel() -> Vec<Case> {
    let search = |command: &str, compared, sizes: [&str; 2], target| {
        let ours = format!("lychrel {command} --below {{}} --json");
        let peer = format!("lychrel_loop.c {command} 1000000");
        let case = Case::new(format!("lychrel-{command}"), &ours, &sizes).under(50.0);
        Case {
            compared: Some(compared),
            ..case.against("C loop", &peer, target, same_fields)
        }
    };
    let quest = "lychrel quest 196 --digits {} --json";
    vec![
        Case::new("lychrel-quest", quest, &["1e5", "1e6"]).against(
            "C loop",
            "lychrel_loop.c quest 100000",
            37.0,
            same_fields,
        ),
        search(
            "count",
            "lychrel count --below 1e6 --json",
            ["1e9", "1e10"],
            8.0,
        ),
        search(
            "records",
            "lychrel records --below 1e6 --json",
            ["1e9", "1e10"],
            8.5,
        ),
    ]
}

fn pi() -> Vec<Case> {
    let darts = "pi-darts throw --darts {} --seed 1 --json";
    vec![
        Case::new("pi", darts, &["1e9", "1e10"])
            .against("NumPy", "pi_numpy.py 1000000000", 21.0, close_estimates)
            .against("vector C", "darts_loop.c 1000000000", 0.67, close_estimates),
        Case::new(
            "pi-2-cores",
            &format!("{darts} --threads 2"),
            &["4e9", "4e10"],
        )
        .against(
            "one core",
            &(darts.replace("{}", "4e9") + " --threads 1"),
            1.7,
            same_text,
        ),
    ]
}

fn nim() -> Vec<Case> {
    let period = |code: &str| {
        Case::new(
            format!("nim-{code}"),
            "nim-game period --rules octal:{} --json",
            &[code],
        )
    };
    // ogsolve is told how many piles the proof needs, which favours it.
    let against_ogsolve = |code: &str, piles: u64| {
        let command = |method| format!("ogsolve {code} -n {piles} -m {method}");
        period(code).with(Peer {
            name: "ogsolve",
            commands: ["rc", "rcs", "rc2", "rc2s"].map(command).into(),
            target: Some(1.0),
            agree: Some(same_period),
        })
    };
    vec![
        against_ogsolve("0.16", 509_621),
        against_ogsolve("0.56", 653_569),
        against_ogsolve("0.127", 93_167),
        period("0.354").under(40.0).against_yardstick(0.15),
        Case::new(
            "nim-grundy",
            "nim-game values --rules grundy --upto {} --json",
            &["1e5", "1e6"],
        )
        .against("C loop", "grundy_loop.c 100000", 3.4, same_fields),
    ]
}

fn luhn() -> Vec<Case> {
    let table = |layout: &str| {
        let command =
            format!("luhn file {{}}-{layout}.csv --column card --kind card --summary --json");
        Case::new(format!("luhn-csv-{layout}"), &command, &["3", "30"]).against(
            "csv, luhn3",
            &format!("xtask luhn-csv 3-{layout}.csv"),
            2.0,
            same_fields,
        )
    };
    vec![
        Case::new("luhn-core", "xtask luhn-core heptad {}", &["100", "1000"]).against(
            "luhn3",
            "xtask luhn-core luhn3 100",
            3.0,
            same_text,
        ),
        Case::new(
            "luhn-file",
            "luhn file {}-list.txt --summary --json",
            &["10", "100"],
        )
        .against("wc -l", "wc -l 10-list.txt", 1.0 / 3.0, same_line_count),
        table("plain"),
        table("quoted"),
        table("grouped"),
        Case::new("luhn-scan", "luhn scan {}-log.txt --json", &["2", "20"]).against(
            "ripgrep",
            "rg -j1 -no [0-9]{13,19} 2-log.txt",
            10.0,
            listed_by_peer,
        ),
    ]
}
