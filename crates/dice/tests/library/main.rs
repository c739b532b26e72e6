//! Known answers and properties.

mod anydice;
mod best_play;
mod building;
mod cases;
mod cuts;
mod cycles;
mod enumerator;
mod floats;

mod fuzz;
mod known;
mod limits;
mod misread;
mod notation;
mod passed_pools;
mod pasted;
mod policy;
mod pool_methods;
mod program;
mod programs;
mod random_programs;
mod references;
mod rolling;
mod suggestions;
mod sweeps;

use heptad_dice::{CutShort, Distribution, Error, Expression, Settings, Unobserved};

fn at_depth(explode_depth: u32) -> Settings {
    let mut settings = Settings::default();
    settings.explode_depth = Some(explode_depth);
    settings
}

#[derive(Debug, PartialEq)]
struct Evaluation {
    distribution: Distribution,
    cut_short: Option<CutShort>,
}

fn evaluate(text: &str, explode_depth: u32) -> Result<Evaluation, Error> {
    let answer = Expression::parse(text)?.evaluate(&at_depth(explode_depth), &Unobserved)?;
    Ok(Evaluation {
        distribution: answer.distribution().unwrap().clone(),
        cut_short: answer.cut_short(),
    })
}

#[track_caller]
fn odds(text: &str) -> Distribution {
    match evaluate(text, 9) {
        Ok(evaluation) => evaluation.distribution,
        Err(error) => panic!("{error}"),
    }
}

#[track_caller]
fn refusal(text: &str) -> Error {
    match evaluate(text, 9) {
        Ok(_) => panic!("{text} was accepted"),
        Err(error) => error,
    }
}

/// Whether a random program was refused for how it is written, even if that part is never rolled.
fn is_refused_unrolled(error: &Error) -> bool {
    let causes = [
        "never ends",
        "nothing would explode",
        "a constant is always",
        "shares no roll",
        "this fraction is rounded",
        "this roll is never 0",
        "a sum is one number",
        "so this one is never taken",
    ];
    causes.iter().any(|cause| error.message().contains(cause))
}
