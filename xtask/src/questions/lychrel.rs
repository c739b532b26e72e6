//! What people ask `lychrel`.

use anyhow::Result;
use heptad_lychrel::{Goal, Number, Quest, Rules, Search, Unobserved};
use serde_json::json;

use super::{Question, ask};

pub(crate) fn questions() -> Result<Vec<Question>> {
    let search =
        |below, base, limit| Rules::new(base, limit).map(|rules| Search::new(below, rules));
    let seeds = search(10_000, 10, 500)?.seeds()?;
    let seeds: Vec<String> = seeds.map(|seed| seed.to_string()).collect();
    Ok(vec![
        trace("89", 10)?,
        trace("1186060307891929990", 10)?,
        trace("196", 10)?,
        trace("10110", 2)?,
        trace("10776700", 8)?,
        ask(
            "lychrel count --below 100000",
            "/candidates /delays/0",
            search(100_000, 10, 500)?.count(&Unobserved)?,
        )?,
        ask(
            "lychrel count --below 5000 --base 20",
            "/candidates",
            search(5000, 20, 500)?.count(&Unobserved)?,
        )?,
        ask(
            "lychrel list --below 10000 --seeds",
            "/numbers",
            json!({ "numbers": seeds }),
        )?,
        ask(
            "lychrel records --below 1e6",
            "/records/9 /records/10 /records/11",
            search(1_000_000, 10, 500)?.find_records()?,
        )?,
        ask(
            "lychrel records --below 1000 --each-delay",
            "/records/4 /records/6 /records/7",
            search(1000, 10, 500)?.each_delay(&Unobserved)?,
        )?,
        quest("196", "--iterations 5000", Goal::Iterations(5000))?,
        quest("879", "--digits 1000", Goal::Digits(1000))?,
    ])
}

fn trace(start: &str, base: u8) -> Result<Question> {
    let rules = Rules::new(base, 500)?;
    let command = format!("lychrel trace {start} --base {base}");
    ask(
        &command,
        "/iterations /proof_cycle",
        rules.outcome(&rules.read(start)?),
    )
}

fn quest(start: &str, flag: &str, goal: Goal) -> Result<Question> {
    let mut quest = Quest::new(Number::parse(start, 10)?);
    quest.run(goal, &Unobserved)?;
    let standing = quest.standing(Rules::new(10, 500)?, false);
    ask(
        &format!("lychrel quest {start} {flag}"),
        "/iterations /digits",
        standing,
    )
}
