//! What a program that uses the library sees: questions, answers and reports.

pub(crate) mod answer;
mod compiled;
pub(crate) mod distribution;
pub(crate) mod expression;
pub(crate) mod formula;
pub(crate) mod odds;
mod outputs;
pub(crate) mod program;
pub mod report;
pub(crate) mod rolls;
pub(crate) mod settings;
pub(crate) mod versus;
