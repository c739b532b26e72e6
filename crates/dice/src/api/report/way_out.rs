//! What to try when odds are refused for their size. Floats and simulation are offered only after
//! they have been seen to work.

use heptad_common::Unobserved;

use super::Request;
use crate::error::{Cause, Error};
use crate::lower::Tree;
use crate::{Expression, Precision, Settings};

/// A forecast of work is a lower bound, so twice as much is asked for.
const MARGIN: f64 = 2.0;
const EFFORTS: [u32; 7] = [10, 20, 50, 100, 200, 500, Settings::MAX_EFFORT];

/// The refusal of `row`, with what would work. `simulated` is the expression that answers the same
/// question when it is rolled.
pub(super) fn with_way_out(
    error: Error,
    row: &Expression,
    simulated: Option<&Expression>,
    request: &Request,
) -> Error {
    use Cause::{OverBudget, TooLarge, Unsolvable};
    if !matches!(error.cause(), OverBudget | TooLarge | Unsolvable) {
        return error;
    }
    let settings = &request.settings;
    let in_floats = || {
        row.answer_with(settings, Precision::Approximate, &Unobserved)
            .is_ok()
    };
    let error = with_flags(error, request, &in_floats);
    // A roll needs the same policy as the odds do, so trying one would only repeat the refusal.
    let simulated = simulated.filter(|roll| !roll.unswept_tree().is_some_and(Tree::has_choice));
    // A roll must first find the policy, which takes the work that was refused.
    let has_choice = row.unswept_tree().is_some_and(|tree| tree.has_choice());
    match simulated.filter(|roll| !has_choice && roll.simulate(settings, 1, 0, &Unobserved).is_ok())
    {
        Some(roll) => error.simulated_by(roll.text()),
        None => error,
    }
}

/// The refusal, with the flags that would let the odds be counted.
pub(in crate::api) fn with_flags(
    mut error: Error,
    request: &Request,
    works_in_floats: &dyn Fn() -> bool,
) -> Error {
    let settings = &request.settings;
    let has_tried_floats = matches!(
        request.precision,
        Precision::Approximate | Precision::Automatic
    );
    if !has_tried_floats && error.may_yield_to_floats() && works_in_floats() {
        error = error.option("to count in floats, to 10 digits", &["--approximate"]);
    }
    let needed = f64::from(settings.effort) * error.times_over_budget();
    let wanted = (MARGIN * needed).max(10.0 * f64::from(settings.effort));
    let enough = EFFORTS
        .into_iter()
        .find(|&effort| f64::from(effort) >= wanted);
    let effort = enough.unwrap_or(Settings::MAX_EFFORT);
    if error.cause() == Cause::OverBudget && effort > settings.effort && f64::from(effort) >= needed
    {
        error = error.option("to work for longer", &["--effort", &effort.to_string()]);
    }
    error
}

/// The refusal of a roll, which may have found no policy within its effort.
pub(super) fn with_effort(error: Error, settings: &Settings) -> Error {
    with_flags(
        error,
        &Request {
            settings: *settings,
            ..Request::default()
        },
        &|| false,
    )
}
