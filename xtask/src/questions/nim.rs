//! What people ask `nim-game`.

use anyhow::Result;
use heptad_nim::{LastMove, Rules, Solver, Unobserved};
use serde_json::json;

use super::{Question, ask};

const HUGE: u64 = 1_000_000_000_000_000_000;

pub(crate) fn questions() -> Result<Vec<Question>> {
    use LastMove::{Loses, Wins};

    let (_, values) = "grundy".parse::<Rules>()?.values(20, &Unobserved)?;
    Ok(vec![
        solve(&[100], "half", Loses)?,
        solve(&[3, 4, 5], "nim", Wins)?,
        solve(&[1, 1, 7], "nim", Loses)?,
        solve(&[21], "subtract:1-3", Loses)?,
        solve(&[1000], "subtract:squares", Wins)?,
        solve(&[100, 35], "subtract:primes", Wins)?,
        solve(&[HUGE], "subtract:powers-of-2", Wins)?,
        solve(&[HUGE + 1], "subtract:2-4,9", Wins)?,
        solve(&[HUGE, 2 * HUGE], "wythoff", Wins)?,
        solve(&[25, 9, 4], "kayles", Loses)?,
        solve(&[11], "dawson", Loses)?,
        ask(
            "nim-game values --upto 20 --rules grundy",
            "/values",
            json!({ "values": values.collect::<Vec<_>>() }),
        )?,
        period("dawson")?,
        period("octal:0.156")?,
    ])
}

/// The winner, the nim-sum and the first winning move.
fn solve(piles: &[u64], rules: &str, last_move: LastMove) -> Result<Question> {
    let solution = Solver::new(rules.parse()?, last_move).solution(piles)?;
    let sizes: Vec<String> = piles.iter().map(u64::to_string).collect();
    let misere = match last_move {
        LastMove::Wins => "",
        LastMove::Loses => " --last-move loses",
    };
    let command = format!("nim-game solve {} --rules {rules}{misere}", sizes.join(" "));
    let fields = match solution.moves[..] {
        [] => "/winner /nim_sum",
        _ => "/winner /nim_sum /moves/0/action",
    };
    ask(&command, fields, solution)
}

fn period(rules: &str) -> Result<Question> {
    let proved = rules.parse::<Rules>()?.period(None, &Unobserved)?;
    let command = format!("nim-game period --rules {rules}");
    ask(&command, "/preperiod /period", proved)
}
