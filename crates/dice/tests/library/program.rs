//! A tree of the tests' own for a dice program, and its spelling.

use std::fmt;
use std::ops::RangeInclusive;

#[derive(Debug, Clone)]
pub(crate) enum Term {
    Constant(i64),
    /// Counted outward from the innermost `let`.
    Name(usize),
    Dice(Box<Dice>),
    Repeat(Box<[Term; 2]>),
    Union(Vec<Term>),
    Totals(Vec<Term>),
    Select(Box<Term>, Vec<(&'static str, Term)>),
    Count(Box<Term>, Vec<(&'static str, Condition)>),
    Call(&'static str, Vec<Term>),
    Prefix(&'static str, Box<Term>),
    Infix(&'static str, Box<[Term; 2]>),
    /// Several terms without brackets between them, each after its sign.
    Sum(Vec<(&'static str, Term)>),
    Rounded(&'static str, Box<[Term; 2]>),
    If(Box<[Term; 3]>),
    Let(Box<[Term; 2]>),
    /// A call of the program's function with this number.
    Apply(usize, Vec<Term>),
    /// The count of a symbol in a tally.
    Field(Box<Term>, usize),
    /// A pool, the filter and the body.
    Each(Box<Term>, Option<Box<Term>>, Box<Term>),
    /// It stands only as the pool of an `Each`.
    Range(Box<[Term; 2]>),
    Deck(Vec<(i64, u64)>),
    Draw(Box<[Term; 2]>),
    /// A pool and any size. It stands only as the pool of an `Each` or a `Pick`.
    Subsets(Box<Term>, Option<Box<Term>>),
    /// `best` or `worst` of a list.
    Choice(&'static str, Vec<Term>),
    /// `best` or `worst` with a `for`: its pool, filter and body.
    Pick(&'static str, Box<Term>, Option<Box<Term>>, Box<Term>),
    Case(Box<Term>, Vec<(RangeInclusive<i64>, Term)>),
    /// A count, a pool, and a body that has names for the draw and then for the rest.
    Deal(Box<[Term; 3]>),
    Brackets(Box<Term>),
}

/// Each symbol with the number that stands for it. A tally is the sum of those numbers, so that the
/// arithmetic of tallies needs no code of its own here.
pub(crate) const SYMBOLS: [(&str, i64); 2] = [("a", 1 << 20), ("b", 1 << 40)];

pub(crate) fn count_in(tally: i64, symbol: usize) -> i64 {
    let [(_, low), (_, high)] = SYMBOLS;
    let highs = (tally + high / 2).div_euclid(high);
    [(tally - highs * high) / low, highs][symbol]
}

/// A number, or a tally with no count below 0.
fn spell_value(value: i64) -> String {
    if value < SYMBOLS[0].1 {
        return value.to_string();
    }
    let each = (0..2).flat_map(|symbol| {
        (0..count_in(value, symbol)).map(move |_| format!("{:?}", SYMBOLS[symbol].0))
    });
    each.collect::<Vec<_>>().join("+")
}

fn spell_faces(faces: &[(i64, u64)]) -> String {
    let faces = faces
        .iter()
        .map(|(face, weight)| format!("{}:{weight}", spell_value(*face)));
    format!("{{{}}}", faces.collect::<Vec<_>>().join(","))
}

fn spell_values(values: &RangeInclusive<i64>) -> String {
    match values.clone().into_inner() {
        (i64::MIN, i64::MAX) => "else".to_owned(),
        (i64::MIN, highest) => format!("..{highest}"),
        (lowest, i64::MAX) => format!("{lowest}.."),
        (lowest, highest) if lowest == highest => spell_value(lowest),
        (lowest, highest) => format!("{lowest}..{highest}"),
    }
}

fn spell_each(pool: &Term, filter: Option<&Term>, body: &Term, names: usize) -> String {
    let filter = filter.map(|filter| format!(" if {}", spell(filter, names + 1)));
    let (body, pool) = (spell(body, names + 1), spell(pool, names));
    format!(
        "{body} for v{names} in {pool}{}",
        filter.unwrap_or_default()
    )
}

pub(crate) type Condition = (&'static str, Term);

#[derive(Debug, Clone)]
pub(crate) struct Dice {
    pub(crate) count: Term,
    /// The number of sides, or else faces with their weights.
    pub(crate) sides: Result<Term, Vec<(i64, u64)>>,
    pub(crate) reroll: Option<(&'static str, Condition)>,
    pub(crate) explosion: Option<(&'static str, Option<Condition>)>,
    pub(crate) clamp: Option<(&'static str, Term)>,
}

#[derive(Debug, Clone)]
pub(crate) struct Program {
    /// The number of parameters, and the body.
    pub(crate) functions: Vec<(usize, Term)>,
    pub(crate) lets: Vec<Term>,
    pub(crate) body: Term,
    pub(crate) given: Option<Term>,
    pub(crate) depth: u32,
}

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (function, (names, body)) in self.functions.iter().enumerate() {
            let parameters: Vec<_> = (0..*names).map(|name| format!("v{name}")).collect();
            write!(
                formatter,
                "def g{function}({}) = {}; ",
                parameters.join(", "),
                spell(body, *names)
            )?;
        }
        for (names, value) in self.lets.iter().enumerate() {
            write!(formatter, "let v{names} = {}; ", spell(value, names))?;
        }
        write!(formatter, "{}", spell(&self.body, self.lets.len()))?;
        self.given
            .iter()
            .try_for_each(|given| write!(formatter, " given {}", spell(given, self.lets.len())))
    }
}

fn spell(term: &Term, names: usize) -> String {
    let bare = |term| spell(term, names);
    let list = |terms: &[Term]| {
        terms
            .iter()
            .map(|term| spell(term, names))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let condition = |(relation, bound): &Condition| format!("{relation}({})", spell(bound, names));
    match term {
        Term::Constant(value) => spell_value(*value),
        Term::Apply(function, arguments) => format!("g{function}({})", list(arguments)),
        Term::Field(tally, symbol) => format!("({}).{}", bare(tally), SYMBOLS[*symbol].0),
        Term::Each(pool, filter, body) => {
            format!("[{}]", spell_each(pool, filter.as_deref(), body, names))
        }
        Term::Pick(aim, pool, filter, body) => {
            format!(
                "{aim}({})",
                spell_each(pool, filter.as_deref(), body, names)
            )
        }
        Term::Choice(aim, options) => format!("{aim}({})", list(options)),
        Term::Subsets(pool, None) => format!("subsets({})", bare(pool)),
        Term::Subsets(pool, Some(size)) => format!("subsets({}, {})", bare(pool), bare(size)),
        Term::Case(value, arms) => {
            let arms = arms.iter();
            let arms = arms.map(|(values, arm)| format!("{}: {}", spell_values(values), bare(arm)));
            let arms = arms.collect::<Vec<_>>().join(", ");
            format!("(case {} of {{{arms}}})", bare(value))
        }
        Term::Deal(parts) => {
            let (draw, body) = (list(&parts[..2]), spell(&parts[2], names + 2));
            format!("(let v{names}, v{} = draw({draw}); {body})", names + 1)
        }
        Term::Brackets(inner) => format!("({})", bare(inner)),
        Term::Range(ends) => format!("({})..({})", bare(&ends[0]), bare(&ends[1])),
        Term::Deck(cards) => format!("deck{}", spell_faces(cards)),
        Term::Draw(parts) => format!("draw({})", list(&parts[..])),
        Term::Name(outward) => format!("v{}", names - 1 - outward),
        Term::Dice(dice) => {
            let mut text = format!("({})d", bare(&dice.count));
            text += &match &dice.sides {
                Ok(sides) => format!("({})", bare(sides)),
                Err(faces) => spell_faces(faces),
            };
            text.extend(
                dice.reroll
                    .iter()
                    .map(|(style, rule)| format!("{style}{}", condition(rule))),
            );
            text.extend(dice.explosion.iter().map(|(style, rule)| {
                format!(
                    "{style}{}",
                    rule.as_ref().map(condition).unwrap_or_default()
                )
            }));
            text.extend(
                dice.clamp
                    .iter()
                    .map(|(end, bound)| format!("{end}({})", bare(bound))),
            );
            text
        }
        Term::Repeat(parts) => format!("({})#({})", bare(&parts[0]), bare(&parts[1])),
        Term::Union(parts) => format!("[{}]", list(parts)),
        Term::Totals(parts) => format!("{{{}}}", list(parts)),
        Term::Select(pool, steps) => steps
            .iter()
            .fold(format!("[{}]", bare(pool)), |text, (step, count)| {
                format!("{text}{step}({})", bare(count))
            }),
        Term::Count(pool, rules) => rules
            .iter()
            .fold(format!("[{}]", bare(pool)), |text, (kind, rule)| {
                format!("{text}{kind}{}", condition(rule))
            }),
        Term::Call(function, arguments) => format!("{function}({})", list(arguments)),
        Term::Prefix(operator, operand) => format!("({operator} {})", bare(operand)),
        Term::Infix(operator, sides) => {
            format!("({} {operator} {})", bare(&sides[0]), bare(&sides[1]))
        }
        Term::Sum(terms) => {
            let terms = terms
                .iter()
                .map(|(sign, term)| format!(" {sign} {}", bare(term)));
            format!("({})", terms.collect::<String>())
        }
        Term::Rounded(function, sides) => {
            format!("{function}({} / {})", bare(&sides[0]), bare(&sides[1]))
        }
        Term::If(parts) => format!(
            "(if {} then {} else {})",
            bare(&parts[0]),
            bare(&parts[1]),
            bare(&parts[2])
        ),
        Term::Let(parts) => format!(
            "(let v{names} = {}; {})",
            bare(&parts[0]),
            spell(&parts[1], names + 1)
        ),
    }
}
