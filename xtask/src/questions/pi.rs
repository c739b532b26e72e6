//! What people ask `pi-darts`.

use anyhow::Result;
use heptad_pi::Method::{Random, Sobol, Stratified};
use heptad_pi::{Unobserved, compare, judge, throw_until};

use super::{Question, ask};

const RUN: &str = "/darts /hits /interval";
const JUDGEMENT: &str = "/interval /covers_pi /z_score";
const SPREAD: &str = "/covered /mean /standard_deviation";

pub(crate) fn questions() -> Result<Vec<Question>> {
    Ok(vec![
        ask("pi-darts 10 --seed 2", RUN, Random.throw(10, 2)?)?,
        ask("pi-darts 1e6 --seed 1", RUN, Random.throw(1_000_000, 1)?)?,
        ask(
            "pi-darts 1e5 --method stratified --seed 1",
            RUN,
            Stratified.throw(100_000, 1)?,
        )?,
        ask(
            "pi-darts 1e5 --method sobol --seed 1",
            RUN,
            Sobol.throw(100_000, 1)?,
        )?,
        ask(
            "pi-darts throw --precision 0.01 --seed 1",
            RUN,
            throw_until(0.01, Random, 1, &Unobserved)?,
        )?,
        ask(
            "pi-darts throw --precision 0.001 --method sobol --seed 1",
            RUN,
            throw_until(0.001, Sobol, 1, &Unobserved)?,
        )?,
        ask(
            "pi-darts 1000 --list 4 --seed 2",
            "/first_darts/3",
            Random.throw(1000, 2)?.history(4, None),
        )?,
        ask(
            "pi-darts estimate --hits 152 --darts 200",
            JUDGEMENT,
            judge(152, 200)?,
        )?,
        ask(
            "pi-darts estimate --hits 190 --darts 200",
            JUDGEMENT,
            judge(190, 200)?,
        )?,
        ask(
            "pi-darts 100 --repeat 200 --seed 1",
            SPREAD,
            Random.repeat(100, 200, 1)?,
        )?,
        ask(
            "pi-darts 1024 --repeat 30 --method stratified --seed 1",
            SPREAD,
            Stratified.repeat(1024, 30, 1)?,
        )?,
        ask(
            "pi-darts compare --darts 256 --runs 5 --seed 1",
            "/errors/3 /errors/4 /errors/5",
            compare(256, 5, 1, &Unobserved)?,
        )?,
    ])
}
