//! `dice dist`: the exact odds of one or more expressions.

mod csv;
mod policy;
mod table;
mod text;

use anyhow::{Result, ensure};
use clap::Args;
use heptad_common::cli::plot::Chart;
use heptad_common::cli::{Format, PlotFlag, Session};
use heptad_common::number;
use heptad_dice::report::{self, Counted, DistReport};
use heptad_dice::{Answer, Program};

use super::groups;
use super::input::FileFlag;
use super::plots::{self, Outcomes, View};
use super::rules::{CountFlags, PrecisionFlags};

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  dice dist 3d6 4d6kh3 --plot scores.svg
  dice dist '5d10cs>=7' --exact
  dice dist 'let r = d20; if r == 20 then 4d6 else if r >= 11 then 2d6 else 0'
  dice dist -f weapons.dice --plot weapons.svg

Notation (quote it, so that the shell leaves it alone):
  3d6  d%  4dF  d{1,1,2}  (d4)d6   dice, custom faces, a rolled count
  4d6kh3  2d20kl1  5d6dh1dl1       keep or drop the highest or lowest
  2d6ro<=2  d6rr1  2d6min2         reroll once or always; clamp each die
  d6!  d6!!  d6!p  d6!o  d10!>=9   explode; into one die; less 1; once
  5d10cs>=7f1                      count successes, less failures
  [d8,2d6]kh2  6#(4d6kh3)          a mixed pool; a pool of totals
  + - * / %  < <= == != >= >       arithmetic (/ rounds down); comparison
  let x = d6; x*x  given           name a roll; keep only some cases
  if then else  and or not  min max abs floor ceil round
  largest_set set_face sets longest_run wins ties cancel
  for n in 1..5; (n)d6 >= 10       a table, with a row for each value
  show \"a\": d12; show \"b\": 2d6     several results, with labels
  def f(x) = x + d6; f(f(0))       a function, which may call itself
  3d{\"hit\":2,\"crit\",0:3}.hit       symbols on faces or as outcomes; a count
  [x for x in 5d6 if x > 2]        each die of a pool
  draw(5, deck{1..13:4})           cards, none put back
  let hand, rest = draw(2, p);     a draw, and what it leaves
  case 2d6 of {..6: 0, else: 1}    a table
  let r = d6; best(r, d6)          a choice, made for the highest mean; worst
  best(f(k) for k in subsets(p))   an option for each selection; size(p)
  2d6+3 vs d12+3                   rolls side by side; so are separate lines
  output [highest 3 of 4d6]        a program of AnyDice")]
pub(crate) struct Arguments {
    /// Dice expressions, such as 3d6 or '2d20kh1 + 5 >= 15'
    #[arg(value_name = "EXPR", required_unless_present = "file")]
    expressions: Vec<String>,
    #[command(flatten)]
    file: FileFlag,
    #[command(flatten)]
    precision: PrecisionFlags,
    /// Show every outcome of a long table, or of each row of a sweep
    #[arg(long)]
    all: bool,
    /// List the decisions of best and worst; in CSV, in place of the outcomes
    #[arg(long)]
    policy: bool,
    /// List an endless result up to N [default: until 1 in 10^6 is left]
    #[arg(long, value_name = "N", value_parser = number::within(-(1_i64 << 53)..=1 << 53))]
    up_to: Option<i64>,
    /// Plot the chance of at least each value
    #[arg(long, conflicts_with = "at_most")]
    at_least: bool,
    /// Show and plot the chance of at most each value
    #[arg(long)]
    at_most: bool,
    #[command(flatten)]
    count: CountFlags,
    #[command(flatten)]
    plot: PlotFlag,
}

impl Arguments {
    fn view(&self) -> View {
        match (self.at_least, self.at_most) {
            (true, _) => View::AtLeast,
            (_, true) => View::AtMost,
            _ => View::Exactly,
        }
    }

    /// Whether the picture of a program is of its means along a sweep, and not of its outcomes.
    fn plots_sweep(&self, program: &Program) -> bool {
        !program.sweeps().is_empty() && self.view() == View::Exactly
    }
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let mut request = arguments.count.request(arguments.precision, session);
    let input = arguments
        .file
        .read(arguments.precision.for_anydice(request), session)?;
    let programs = input.programs(&arguments.expressions)?;
    request.settings.up_to = arguments.up_to;
    request.policy = arguments.policy;
    let plots_outcomes = |program: &Program| program.is_table() && !arguments.plots_sweep(program);
    request.figures_only = session.format() == Format::Text
        && !arguments.all
        && !(arguments.plot.is_wanted() && programs.iter().any(plots_outcomes));
    let report = report::dist(&programs, &request, &session.progress("Counting"))
        .map_err(|error| input.refusal(&error, &arguments.count.for_simulating()))?;
    let answers = report.distributions.iter().flat_map(|row| &row.answer);
    groups::check_all(arguments.all, answers.map(Answer::listed).sum(), session)?;
    arguments
        .plot
        .save(session, || charts(&report, arguments, session))?;
    if arguments.policy && session.format() == Format::Csv {
        return policy::write_csv(session, &programs, &report);
    }
    csv::write(session, &programs, &report, |out| {
        text::write(out, &report, arguments)?;
        policy::write(out, &report, arguments)
    })
}

fn charts(report: &DistReport, arguments: &Arguments, session: &Session) -> Result<Vec<Chart>> {
    let is_swept = |part: &&[Counted]| arguments.plots_sweep(&part[0].figures.expression.program());
    let (swept, others): (Vec<_>, Vec<_>) = report.parts().partition(is_swept);
    let rows = others.into_iter().flatten();
    let rows = rows.filter_map(|row| Some((&row.figures, outcomes_of(row, row.answer.as_ref()?))));
    let mut charts = plots::of_outcomes(rows, arguments.view(), session);
    for part in swept {
        let figures: Vec<_> = part.iter().map(|row| &row.figures).collect();
        charts.extend(plots::of_sweep(&figures, session));
    }
    ensure!(
        !charts.is_empty(),
        "no outcome is listed, so there is nothing to plot"
    );
    Ok(charts)
}

fn outcomes_of<'a>(row: &Counted, answer: &'a Answer) -> Outcomes<'a> {
    match row.figures.expression.is_tally() {
        true => Outcomes::Tallies(
            answer
                .tallies()
                .map(|line| (line.symbols, line.probability))
                .collect(),
        ),
        false => Outcomes::Numbers(
            answer
                .outcomes()
                .map(|line| (line.value, line.probability))
                .collect(),
        ),
    }
}
