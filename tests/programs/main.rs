//! What all seven programs do alike, and the examples in the docs.

mod conventions;
#[cfg(unix)]
mod docs;
#[cfg(target_os = "linux")]
mod interruptions;
mod questions;

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

static PROGRAMS: LazyLock<PathBuf> = LazyLock::new(|| xtask::cargo::test_programs().unwrap());

/// A quick use of every command, with every flag that takes a number.
const USES: &[&str] = &[
    "fibonacci term 10 --mod 7",
    "fibonacci term 100 --leading 3 --trailing 3",
    "fibonacci term 10 --sum --constant 3 --mod 7",
    "fibonacci first --digits 5",
    "fibonacci first --divisible-by 12",
    "fibonacci list --upto 100",
    "fibonacci pisano 10 --signature 1,2 --initial 1,3",
    "fibonacci list --count 5 --from 3",
    "fibonacci term 10 --signature 1,1 --initial 0,1 --mod 7",
    "fibonacci list --count 5 --from 3 --mod 7",
    "fibonacci guess 1,1,2,3,5,8 --mod 7",
    "fibonacci index 8",
    "fibonacci pisano 10",
    "fibonacci zeckendorf 100",
    "lychrel trace 89 --base 10 --max-iterations 30",
    "lychrel count --below 1000",
    "lychrel list --below 1000",
    "lychrel list --below 100 --delay 4 --base 3 --decimal",
    "lychrel records --below 1000",
    "lychrel quest 196 --iterations 50",
    "lychrel quest 196 --digits 50",
    "dice dist d6! --explode-depth 2",
    "dice dist 30d6 --approximate",
    "dice versus 2d6 d12",
    "dice roll 4d6kh3 --times 3 --seed 1",
    "dice simulate 2d6 --trials 50000 --seed 1",
    "ruin odds --start 3 --goal 10 --p 0.4 --within 20",
    "ruin odds --start 3 --goal 10 --strategy martingale --bet 1 --max-bet 4",
    "ruin bankroll --risk 0.05 --rate 4 --sd 90 --per 100",
    "ruin odds --odds -110 --p 0.55 --drawdown 5 --within 30",
    "ruin session --payouts pass --within 20 --at-least 4",
    "ruin kelly --odds 2.1 --p 0.5",
    "ruin simulate --start 3 --goal 10 --trials 50000 --seed 1",
    "ruin beans --beans 3 --target 50 --rounds 1000 --seed 1",
    "ruin beans --beans 3 --target 50 --rounds 1000 --repeat 20 --seed 1",
    "ruin gravity --height 10",
    "pi-darts throw --darts 1000000 --seed 1",
    "pi-darts throw --precision 0.01 --method sobol --seed 1",
    "pi-darts throw --darts 100 --repeat 20 --seed 1",
    "pi-darts throw --darts 100 --list 5 --seed 1",
    "pi-darts estimate --hits 152 --darts 200",
    "pi-darts compare --darts 1000 --runs 3 --seed 1",
    "nim-game solve 10",
    "nim-game values --upto 20",
    "nim-game period --rules kayles --upto 1000",
    "nim-game play 10 --computer smart --first computer --seed 1",
    "luhn check 43589795 --length 8",
    "luhn complete 4358979",
    "luhn file ../crates/luhn/tests/data/files/psql_table.txt",
    "luhn scan -",
];

/// The words are split at single spaces, so two in a row give an empty one.
fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(PROGRAMS.join(words.next().unwrap()));
    command.args(words).stdin(Stdio::null());
    command
}

fn output_of(line: &str) -> String {
    let output = command(line).output().unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}
