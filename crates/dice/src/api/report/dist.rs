//! The odds of each row of some programs.

use heptad_common::json::optional_as_text;
use heptad_common::text::{counted, grouped, significant};
use heptad_common::{Note, Observer, Unobserved};
use serde::{Serialize, Serializer};

use super::figures::{self, Figures, Mean};
use super::way_out::{with_flags, with_way_out};
use super::wording::{
    MAX_SAID, percent, percent_after_cuts, reading, readings, subject, tidy, title,
};
use super::{Choice, Origin, Pairs, Request, check_held, notes};
use crate::error::Result;
use crate::{Answer, BigUint, CutShort, Exact, Expression, Language, Precision, Program, Symbols};

/// What `dice dist` answers.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DistReport {
    /// The answer in a sentence.
    pub summary: String,
    /// Other readings of the text, and what was cut or rounded.
    pub notes: Vec<Note>,
    /// The language of the first program.
    pub language: Language,
    /// A sentence on how each result was read.
    pub readings: Vec<String>,
    /// The rows of each program in turn.
    pub distributions: Vec<Counted>,
}

/// The odds of one row.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Counted {
    /// A lone expression as it was typed, or one result of a longer program.
    pub expression: String,
    /// Whether the odds were counted in floats.
    pub approximation: bool,
    /// The number of equally likely ways in all, if the odds are exact.
    #[serde(serialize_with = "optional_as_text")]
    #[cfg_attr(test, ts(type = "string | null"))]
    pub total: Option<BigUint>,
    /// The mean of a number.
    pub mean: Option<Exact>,
    /// The standard deviation of a number.
    pub std_dev: Option<f64>,
    /// The median of a number, if it is listed.
    pub median: Option<i64>,
    /// How likely a chain is to be cut short.
    pub cut_short: Option<CutShort>,
    /// Its label and swept values.
    #[serde(flatten)]
    pub origin: Origin,
    /// What tells it from the other rows: its label and swept values, or else its formula.
    pub title: String,
    /// How it was read, in words.
    pub read_as: String,
    /// Whether it is only ever 0 or 1, so that its mean is a chance.
    pub is_question: bool,
    /// For an endless result, the chance of what is not listed.
    pub more: Option<Exact>,
    /// For a tally, the mean count of each symbol.
    #[cfg_attr(test, ts(type = "Record<string, Exact> | null"))]
    pub symbol_means: Option<Pairs<Exact>>,
    /// The chance of each outcome, unless only figures were asked for.
    #[serde(rename = "outcomes", serialize_with = "as_outcomes")]
    #[cfg_attr(test, ts(as = "Vec<ListedOutcome<'static>>"))]
    pub answer: Option<Answer>,
    /// The play at each `best` and `worst`, if it was asked for.
    pub policy: Option<Vec<Choice>>,
    /// Its line in a table.
    #[serde(skip)]
    pub figures: Figures,
}

/// One outcome of a number or of a tally.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ListedOutcome<'a> {
    /// The number.
    pub value: Option<i64>,
    /// If the odds are exact, its chance is this over `total`.
    #[serde(serialize_with = "optional_as_text")]
    #[cfg_attr(test, ts(type = "string | null"))]
    pub ways: Option<&'a BigUint>,
    /// Its chance.
    pub probability: f64,
    /// The chance of this number or a higher one.
    pub at_least: Option<f64>,
    /// The chance of this number or a lower one.
    pub at_most: Option<f64>,
    /// The tally.
    #[cfg_attr(test, ts(type = "Record<string, number> | null"))]
    pub symbols: Option<&'a Symbols>,
}

impl Answer {
    /// The outcomes that are listed, whether they are numbers or tallies.
    pub fn listing(&self) -> impl Iterator<Item = ListedOutcome<'_>> {
        let numbers = self.outcomes().map(|line| ListedOutcome {
            value: Some(line.value),
            ways: line.ways,
            probability: line.probability,
            at_least: Some(line.at_least),
            at_most: Some(line.at_most),
            symbols: None,
        });
        numbers.chain(self.tallies().map(|line| ListedOutcome {
            value: None,
            ways: line.ways,
            probability: line.probability,
            at_least: None,
            at_most: None,
            symbols: Some(line.symbols),
        }))
    }
}

fn as_outcomes<S: Serializer>(answer: &Option<Answer>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(answer.iter().flat_map(Answer::listing))
}

/// Counts the odds of every row. The observer hears of the rows done, or of a lone row's budget.
///
/// # Errors
/// As for [`Expression::answer_with`], with hints on what would work; and if the outcomes of all
/// the rows would fill the memory.
pub fn dist(
    programs: &[Program],
    request: &Request,
    observer: &dyn Observer,
) -> Result<DistReport> {
    let rows: u64 = programs
        .iter()
        .map(|program| program.rows().len() as u64)
        .sum();
    let (mut distributions, mut cuts, mut held_bytes) = (Vec::<Counted>::new(), Vec::new(), 0.0);
    for program in programs {
        let first = distributions.len();
        let words: Vec<_> = program
            .first_rows()
            .map(|row| (text_of(&row), reading(&row)))
            .collect();
        let mut counters: Vec<_> = program.first_rows().map(|_| None).collect();
        for (row, words) in program.rows().zip(words.iter().cycle()) {
            let done = distributions.len() as u64;
            let of_rows = |_, _| observer.proceed(done, rows);
            let observer: &dyn Observer = if rows == 1 { observer } else { &of_rows };
            let task = row.task(&request.settings, request.precision, observer)?;
            let answer = row.count(&mut counters[row.row() % program.results()], task);
            let answer = answer.map_err(|error| with_way_out(error, &row, Some(&row), request))?;
            observer.proceed(1, 1);
            let mut counted = Counted::new(row, words.clone(), &answer, request);
            if !(request.figures_only && program.is_table()) {
                check_held(held_bytes)?;
                let bits = answer.total().map_or(0, BigUint::bits);
                held_bytes += answer.listed() as f64 * (64.0 + bits as f64 / 8.0);
                counted.answer = Some(answer);
            }
            if request.policy {
                check_held(held_bytes)?;
                let policy = counted.add_policy(request, observer)?;
                let decisions = policy.iter().flat_map(|choice| &choice.decisions);
                held_bytes += decisions
                    .map(|decision| 200.0 * decision.options.len() as f64)
                    .sum::<f64>();
            }
            distributions.push(counted);
        }
        let own = &mut distributions[first..];
        figures::unify(
            program.results(),
            own.iter_mut().map(|row| &mut row.figures),
        );
        for row in own.iter_mut() {
            row.is_question = row.figures.are_chances && row.mean.is_some();
        }
        cuts.extend(program.first_rows().enumerate().map(|(result, row)| {
            let name = super::wording::name(row.label().unwrap_or(&row.formula()));
            (
                name,
                highest_cut(own.iter().skip(result).step_by(program.results())),
            )
        }));
    }
    let is_approximate = distributions.iter().any(|row| row.approximation);
    let mut report = DistReport {
        summary: String::new(),
        notes: notes::of_program(programs, &request.settings),
        language: programs.first().map_or(Language::Dice, Program::language),
        readings: readings(programs),
        distributions,
    };
    report
        .notes
        .extend(notes::of_counting(is_approximate, &cuts, &request.settings));
    if request.policy
        && report
            .distributions
            .iter()
            .all(|row| row.policy.as_ref().is_some_and(Vec::is_empty))
    {
        report.notes.push(Note::new(
            "no best or worst comes up, so there is no policy",
        ));
    }
    let sentences: Vec<_> = report.parts().map(|part| summary(part, request)).collect();
    report.summary = match sentences.is_empty() {
        true => "The program has no outputs.".to_owned(),
        false => sentences.join(" "),
    };
    Ok(report)
}

/// The cut of the row where one is likeliest, which bounds that of the others.
fn highest_cut<'a>(rows: impl ExactSizeIterator<Item = &'a Counted>) -> Option<CutShort> {
    let is_lone = rows.len() == 1;
    let cuts = rows.filter_map(|row| row.cut_short);
    let mut cut = cuts.max_by(|left, right| left.chance.total_cmp(&right.chance))?;
    cut.is_upper_bound |= !is_lone;
    Some(cut)
}

fn text_of(row: &Expression) -> String {
    match row.formula() {
        formula if row.program().results() == 1 && tidy(&formula) == tidy(row.text()) => {
            row.text().to_owned()
        }
        formula => formula,
    }
}

impl DistReport {
    /// The rows in the groups that are shown together: the rows of a program that
    /// [is a table](Program::is_table), or a run of rolls that stand side by side.
    pub fn parts(&self) -> impl Iterator<Item = &[Counted]> {
        self.distributions.chunk_by(|left, right| {
            let (left, right) = (&left.figures.expression, &right.figures.expression);
            right.row() > 0 || !(left.program().is_table() || right.program().is_table())
        })
    }
}

impl Counted {
    fn new(
        row: Expression,
        (expression, read_as): (String, String),
        answer: &Answer,
        request: &Request,
    ) -> Self {
        let (mean, std_dev, median) = (answer.mean(), answer.std_dev(), answer.median());
        let symbol_means: Option<Pairs<_>> = answer.symbol_means().map(Pairs::from_iter);
        let of_symbols = symbol_means.iter().flat_map(|means| means.0.clone());
        let of_symbols = of_symbols.map(|(symbol, mean)| (Some(symbol), mean));
        let means = mean
            .clone()
            .map(|mean| (None, mean))
            .into_iter()
            .chain(of_symbols);
        let wants_fraction = request.fractions;
        let details = std_dev.map(|std_dev| {
            let median = median.map_or("not listed".to_owned(), grouped);
            vec![
                ("Standard deviation", significant(std_dev, 6)),
                ("Median", median),
            ]
        });
        let are_chances = match row.is_tally() {
            true => figures::are_names(answer.tallies().map(|line| line.symbols)),
            false => row.is_question() || answer.is_zero_or_one(),
        };
        Self {
            expression,
            approximation: answer.is_approximate(),
            total: answer.total().cloned(),
            cut_short: answer.cut_short(),
            origin: Origin::of(&row),
            title: title(&row),
            read_as,
            is_question: false,
            more: answer.more().cloned(),
            answer: None,
            policy: None,
            figures: Figures {
                means: means
                    .map(|(symbol, mean)| {
                        (
                            symbol,
                            Mean::Counted {
                                mean,
                                wants_fraction,
                            },
                        )
                    })
                    .collect(),
                are_chances,
                details: details.unwrap_or_default(),
                expression: row,
            },
            mean,
            std_dev,
            median,
            symbol_means,
        }
    }

    fn add_policy(&mut self, request: &Request, observer: &dyn Observer) -> Result<&[Choice]> {
        let row = &self.figures.expression;
        let in_floats = Request {
            precision: Precision::Approximate,
            ..*request
        };
        let works_in_floats = || row.policy(&in_floats, &Unobserved).is_ok();
        let policy = row
            .policy(request, observer)
            .map_err(|error| with_flags(error, request, &works_in_floats))?;
        Ok(self.policy.insert(policy))
    }

    /// What it comes to, as the end of a sentence.
    fn predicate(&self, request: &Request) -> String {
        match &self.mean {
            None if self.symbol_means.is_none() => "has no outcomes".to_owned(),
            None => self.figures.of_tally(),
            Some(mean) if !self.is_question => {
                format!("averages {}", significant(mean.to_f64(), 6))
            }
            Some(mean) if request.fractions => {
                format!("holds with chance {mean} ({})", percent(mean))
            }
            Some(mean) => format!(
                "holds {} of the time",
                percent_after_cuts(mean, &[self.cut_short], &request.settings)
            ),
        }
    }
}

fn summary(part: &[Counted], request: &Request) -> String {
    let Figures { expression, .. } = &part[0].figures;
    match part {
        _ if !expression.swept().is_empty() => figures::topic(&part[0].figures) + ".",
        [only] => format!(
            "{} {}.",
            subject(expression, only.is_question),
            only.predicate(request)
        ),
        _ if part.len() > MAX_SAID => format!("{}, compared.", counted(part.len(), "result")),
        _ => {
            let clauses = part
                .iter()
                .map(|row| format!("{} {}", row.title, row.predicate(request)));
            clauses.collect::<Vec<_>>().join("; ") + "."
        }
    }
}
