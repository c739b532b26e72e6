//! AnyDice's language by plain enumeration: a tree walked with a copy of the variables for each
//! call, every ordered roll listed, and nothing remembered.

use std::collections::BTreeMap;

use heptad_dice::BigRational;
use num_traits::{One, Zero};

use super::Chances;

#[derive(Debug, Clone)]
pub(super) enum Expr {
    Number(i64),
    Variable(char),
    Unary(&'static str, Box<Expr>),
    Binary(&'static str, Box<[Expr; 2]>),
    /// The first member, the last of a range, and the repeats.
    Sequence(Vec<(Expr, Option<Expr>, i64)>),
    /// The signature, with `_` for each argument.
    Call(&'static str, Vec<Expr>),
}

#[derive(Debug, Clone)]
pub(super) enum Statement {
    Assign(char, Expr),
    If(Expr, Vec<Statement>, Vec<Statement>),
    Loop(char, Expr, Vec<Statement>),
    Result(Expr),
    Output(Expr),
    /// The signature, and each parameter's name and type.
    Function(&'static str, Vec<(char, char)>, Vec<Statement>),
    HighestFirst(bool),
    MaxDepth(usize),
}

#[derive(Debug, Clone)]
enum Value {
    Number(i64),
    Sequence(Vec<i64>),
    /// The chances of each die.
    Pool(Vec<Chances>),
}

#[derive(Debug, PartialEq)]
pub(super) enum Failure {
    Invalid,
    /// Too much to enumerate.
    TooLarge,
}

type Result<T> = std::result::Result<T, Failure>;
type Variables = BTreeMap<char, Value>;
type Function<'a> = (&'a [(char, char)], &'a [Statement]);

pub(super) fn outputs(program: &[Statement]) -> Result<Vec<Chances>> {
    let mut plain = Plain {
        functions: BTreeMap::new(),
        outputs: Vec::new(),
        is_highest_first: true,
        depth_left: 10,
        work: 0,
    };
    plain.block(program, &mut Variables::new())?;
    Ok(plain.outputs)
}

struct Plain<'a> {
    functions: BTreeMap<&'static str, Function<'a>>,
    outputs: Vec<Chances>,
    is_highest_first: bool,
    depth_left: usize,
    work: usize,
}

/// The weights, scaled to add up to 1.
fn die(weights: impl IntoIterator<Item = (i64, BigRational)>) -> Chances {
    let mut chances = Chances::new();
    for (value, weight) in weights {
        *chances.entry(value).or_insert_with(BigRational::zero) += weight;
    }
    let total: BigRational = chances.values().sum();
    chances
        .into_iter()
        .map(|(value, weight)| (value, weight / &total))
        .collect()
}

fn fair(faces: impl IntoIterator<Item = i64>) -> Chances {
    die(faces.into_iter().map(|face| (face, BigRational::one())))
}

fn one_die(chances: Chances) -> Value {
    Value::Pool(if chances.is_empty() {
        vec![]
    } else {
        vec![chances]
    })
}

fn is_empty(value: &Value) -> bool {
    matches!(value, Value::Pool(dice) if dice.iter().all(Chances::is_empty))
}

fn members(value: &Value) -> Option<Vec<i64>> {
    match value {
        Value::Number(number) => Some(vec![*number]),
        Value::Sequence(members) => Some(members.clone()),
        Value::Pool(_) => None,
    }
}

fn plain_sum(value: &Value) -> Option<i64> {
    members(value).map(|members| members.iter().sum())
}

fn arithmetic(sign: &str, left: i64, right: i64) -> Result<i64> {
    let value = match sign {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => left.checked_div(right).unwrap_or(0),
        "&" => (left != 0 && right != 0).into(),
        "|" => (left != 0 || right != 0).into(),
        "!=" => (left != right).into(),
        _ => sign
            .contains(['<', '=', '>'][(left.cmp(&right) as i64 + 1) as usize])
            .into(),
    };
    if value.abs() > 10_000 {
        Err(Failure::TooLarge)
    } else {
        Ok(value)
    }
}

impl<'a> Plain<'a> {
    fn spend(&mut self, work: usize) -> Result<()> {
        self.work = self.work.saturating_add(work);
        if self.work > 4000 {
            Err(Failure::TooLarge)
        } else {
            Ok(())
        }
    }

    /// Each sorted roll, in the order in which an expansion meets them.
    fn rolls(&mut self, dice: &[Chances]) -> Result<Vec<(Vec<i64>, BigRational)>> {
        self.spend(
            dice.iter()
                .fold(1, |rolls, die| die.len().saturating_mul(rolls)),
        )?;
        let mut rolls = vec![(vec![], BigRational::one()); usize::from(!dice.is_empty())];
        for die in dice {
            let longer = rolls.iter().flat_map(|(roll, chance)| {
                die.iter()
                    .map(move |(face, next)| ([&roll[..], &[*face]].concat(), chance * next))
            });
            rolls = longer.collect();
        }
        let mut sorted = BTreeMap::new();
        for (roll, chance) in rolls {
            *sorted
                .entry(self.sorted(roll))
                .or_insert_with(BigRational::zero) += chance;
        }
        let mut rolls = Vec::from_iter(sorted);
        if self.is_highest_first && dice.len() > 1 {
            rolls.reverse();
        }
        Ok(rolls)
    }

    fn sorted(&self, mut members: Vec<i64>) -> Vec<i64> {
        members.sort_by_key(|member| {
            if self.is_highest_first {
                -member
            } else {
                *member
            }
        });
        members
    }

    fn of_rolls(
        &mut self,
        dice: &[Chances],
        function: impl Fn(Vec<i64>) -> i64,
    ) -> Result<Chances> {
        Ok(die(self
            .rolls(dice)?
            .into_iter()
            .map(|(roll, chance)| (function(roll), chance))))
    }

    fn total(&mut self, value: &Value) -> Result<Chances> {
        match value {
            Value::Pool(dice) => self.of_rolls(dice, |roll| roll.iter().sum()),
            _ => Ok(fair(plain_sum(value))),
        }
    }

    fn faces(&mut self, value: &Value) -> Result<Chances> {
        members(value).map_or_else(|| self.total(value), |members| Ok(fair(members)))
    }

    fn block(
        &mut self,
        statements: &'a [Statement],
        variables: &mut Variables,
    ) -> Result<Option<Value>> {
        for statement in statements {
            let mut result = None;
            match statement {
                Statement::Assign(name, expr) => {
                    _ = variables.insert(*name, self.value(expr, variables)?)
                }
                Statement::If(condition, then, otherwise) => {
                    match self.value(condition, variables)? {
                        Value::Number(0) => result = self.block(otherwise, variables)?,
                        Value::Number(_) => result = self.block(then, variables)?,
                        _ => return Err(Failure::Invalid),
                    }
                }
                Statement::Loop(name, sequence, body) => {
                    let Value::Sequence(members) = self.value(sequence, variables)? else {
                        return Err(Failure::Invalid);
                    };
                    for member in members {
                        variables.insert(*name, Value::Number(member));
                        if let Some(result) = self.block(body, variables)? {
                            return Ok(Some(result));
                        }
                    }
                }
                Statement::Result(expr) => result = Some(self.value(expr, variables)?),
                Statement::Output(expr) => {
                    let value = self.value(expr, variables)?;
                    let faces = self.faces(&value)?;
                    self.outputs.push(faces);
                }
                Statement::Function(name, parameters, body) => {
                    _ = self.functions.insert(name, (parameters, body))
                }
                Statement::HighestFirst(order) => self.is_highest_first = *order,
                Statement::MaxDepth(depth) => self.depth_left = *depth,
            }
            if result.is_some() {
                return Ok(result);
            }
        }
        Ok(None)
    }

    fn value(&mut self, expr: &Expr, variables: &Variables) -> Result<Value> {
        self.spend(1)?;
        Ok(match expr {
            Expr::Number(number) => Value::Number(*number),
            Expr::Variable(name) => variables.get(name).ok_or(Failure::Invalid)?.clone(),
            Expr::Unary(sign, inner) => match (*sign, self.value(inner, variables)?) {
                ("#", Value::Number(number)) => {
                    Value::Number(number.abs().to_string().len() as i64)
                }
                ("#", Value::Sequence(members)) => Value::Number(members.len() as i64),
                ("#", Value::Pool(dice)) => Value::Number(dice.len() as i64),
                ("-", Value::Pool(dice)) => Value::Pool(dice.iter().map(negated).collect()),
                ("-", plain) => self.binary("-", Value::Number(0), plain)?,
                (_, value) => self.binary(
                    "=",
                    Value::Number(0),
                    plain_sum(&value).map_or(value, Value::Number),
                )?,
            },
            Expr::Binary(sign, operands) => {
                let (left, right) = (
                    self.value(&operands[0], variables)?,
                    self.value(&operands[1], variables)?,
                );
                match *sign {
                    "d" => self.dice(left, right)?,
                    "@" => self.at(&members(&left).ok_or(Failure::Invalid)?, right)?,
                    _ => self.binary(sign, left, right)?,
                }
            }
            Expr::Sequence(items) => {
                let mut all = Vec::new();
                for (first, last, repeats) in items {
                    let first = self.value(first, variables)?;
                    let item = match (last, members(&first)) {
                        (Some(last), _) => {
                            let ends =
                                plain_sum(&first).zip(plain_sum(&self.value(last, variables)?));
                            ends.map(|(first, last)| (first..=last).collect())
                                .ok_or(Failure::Invalid)?
                        }
                        (None, Some(members)) => members,
                        (None, None) => self.total(&first)?.into_keys().collect(),
                    };
                    all.extend(item.repeat((*repeats).max(0) as usize));
                }
                self.spend(all.len())?;
                Value::Sequence(all)
            }
            Expr::Call(name, arguments) => {
                let arguments = arguments
                    .iter()
                    .map(|argument| self.value(argument, variables));
                let arguments = arguments.collect::<Result<Vec<_>>>()?;
                self.call(name, arguments, variables.clone())?
            }
        })
    }

    fn binary(&mut self, sign: &str, left: Value, right: Value) -> Result<Value> {
        if let (true, Some(lefts), Some(rights)) = (
            sign.contains(['<', '=', '>']),
            members(&left),
            members(&right),
        ) {
            if let (Value::Sequence(_), Value::Sequence(_)) = (&left, &right) {
                return arithmetic(sign, lefts.cmp(&rights) as i64, 0).map(Value::Number);
            }
            let pairs = lefts
                .iter()
                .flat_map(|left| rights.iter().map(|right| arithmetic(sign, *left, *right)));
            return pairs.sum::<Result<_>>().map(Value::Number);
        }
        let skips = "+-|".contains(sign) && is_empty(&left) != is_empty(&right);
        let [left, right] = [left, right].map(|value| {
            if skips && is_empty(&value) {
                Value::Number(0)
            } else {
                value
            }
        });
        if let (Some(left), Some(right)) = (plain_sum(&left), plain_sum(&right)) {
            return arithmetic(sign, left, right).map(Value::Number);
        }
        let (lefts, rights, mut cases) = (self.total(&left)?, self.total(&right)?, Vec::new());
        self.spend(lefts.len() * rights.len())?;
        for (left, first) in &lefts {
            for (right, second) in &rights {
                cases.push((arithmetic(sign, *left, *right)?, first * second));
            }
        }
        Ok(one_die(die(cases)))
    }

    fn dice(&mut self, count: Value, faces: Value) -> Result<Value> {
        let each = match (plain_sum(&count), &faces) {
            (Some(1), Value::Pool(_)) => return Ok(faces),
            (_, Value::Number(0)) => fair([0]),
            (_, Value::Number(sides)) => {
                self.spend(sides.unsigned_abs() as usize)?;
                fair((1..=sides.abs()).map(|face| face * sides.signum()))
            }
            _ => self.faces(&faces)?,
        };
        let copies = |count: i64| match count {
            _ if each.is_empty() => Ok(Value::Pool(vec![])),
            0 => Ok(one_die(fair([0]))),
            1..20 => Ok(Value::Pool(vec![each.clone(); count as usize])),
            -20..0 => Ok(Value::Pool(vec![negated(&each); -count as usize])),
            _ => Err(Failure::TooLarge),
        };
        if let Some(count) = plain_sum(&count) {
            return copies(count);
        }
        let mut cases = Vec::new();
        for (count, chance) in self.total(&count)? {
            cases.extend(
                self.total(&copies(count)?)?
                    .into_iter()
                    .map(|(total, within)| (total, within * &chance)),
            );
        }
        Ok(Value::Pool(vec![die(cases)]))
    }

    fn at(&mut self, positions: &[i64], value: Value) -> Result<Value> {
        let picked = |members: Vec<i64>| -> i64 {
            let places = positions.iter().filter(|position| **position > 0);
            places
                .filter_map(|position| members.get(*position as usize - 1))
                .sum()
        };
        Ok(match value {
            Value::Sequence(members) => Value::Number(picked(members)),
            Value::Number(number) => {
                let text = number.abs().to_string();
                let mut digits: Vec<_> = text
                    .bytes()
                    .map(|digit| i64::from(digit - b'0') * number.signum())
                    .collect();
                if !self.is_highest_first {
                    digits.reverse();
                }
                Value::Number(picked(digits))
            }
            Value::Pool(dice)
                if !dice.is_empty()
                    && !positions
                        .iter()
                        .any(|at| (1..=dice.len() as i64).contains(at)) =>
            {
                one_die(fair([0]))
            }
            Value::Pool(dice) => one_die(self.of_rolls(&dice, picked)?),
        })
    }

    fn call(
        &mut self,
        name: &str,
        arguments: Vec<Value>,
        mut variables: Variables,
    ) -> Result<Value> {
        if self.depth_left == 0 {
            return Ok(Value::Pool(vec![]));
        }
        let function = self.functions.get(name).copied();
        let types: String = match (function, name) {
            (Some((parameters, _)), _) => parameters.iter().map(|(_, kind)| kind).collect(),
            (_, "count _ in _" | "sort _" | "reverse _") => "ss".into(),
            (_, "_ contains _") => "sn".into(),
            (_, "explode _" | "maximum of _") => "d".into(),
            (_, "absolute _" | "highest of _ and _" | "lowest of _ and _") => "nn".into(),
            _ => "ndd".into(),
        };
        let (mut runs, mut expands) = (vec![(vec![], BigRational::one())], false);
        for (kind, argument) in types.chars().zip(arguments) {
            let cases: Vec<_> = match (kind, &argument) {
                ('n', Value::Pool(_) | Value::Sequence(_)) => {
                    expands = true;
                    self.total(&argument)?
                        .into_iter()
                        .map(|(total, chance)| (Value::Number(total), chance))
                        .collect()
                }
                ('s', Value::Pool(dice)) => {
                    expands = true;
                    self.rolls(dice)?
                        .into_iter()
                        .map(|(roll, chance)| (Value::Sequence(roll), chance))
                        .collect()
                }
                ('s', Value::Number(number)) => vec![(Value::Sequence(vec![*number]), One::one())],
                ('d', Value::Number(_) | Value::Sequence(_)) => {
                    vec![(one_die(self.total(&argument)?), One::one())]
                }
                _ => vec![(argument, One::one())],
            };
            self.spend(runs.len() * cases.len())?;
            let longer = cases.iter().flat_map(|(value, next)| {
                runs.iter().map(move |(values, chance)| {
                    (
                        [&values[..], std::slice::from_ref(value)].concat(),
                        chance * next,
                    )
                })
            });
            runs = longer.collect();
        }
        let mut cases = Vec::new();
        for (values, chance) in runs {
            let result = match function {
                Some((parameters, body)) => {
                    variables.extend(parameters.iter().map(|(name, _)| *name).zip(values).rev());
                    self.depth_left -= 1;
                    let result = self.block(body, &mut variables)?;
                    self.depth_left += 1;
                    result.unwrap_or(Value::Pool(vec![]))
                }
                None => self.builtin(name, &values)?,
            };
            if !expands {
                return Ok(result);
            }
            cases.extend(
                self.total(&result)?
                    .into_iter()
                    .map(|(total, within)| (total, within * &chance)),
            );
        }
        Ok(one_die(die(cases)))
    }

    fn builtin(&mut self, name: &str, values: &[Value]) -> Result<Value> {
        let [first, last] =
            [0, values.len() - 1].map(|place| members(&values[place]).unwrap_or_default());
        Ok(Value::Number(match name {
            "absolute _" => first[0].abs(),
            "highest of _ and _" => first[0].max(last[0]),
            "lowest of _ and _" => first[0].min(last[0]),
            "_ contains _" => first.contains(&last[0]).into(),
            "count _ in _" => first
                .iter()
                .flat_map(|one| last.iter().filter(move |other| one == *other))
                .count() as i64,
            "maximum of _" => self.total(&values[0])?.into_keys().max().unwrap_or(0),
            "sort _" => return Ok(Value::Sequence(self.sorted(first))),
            "reverse _" if first.is_empty() => 0,
            "reverse _" => return Ok(Value::Sequence(first.into_iter().rev().collect())),
            "explode _" => {
                let total = self.total(&values[0])?;
                self.spend(total.len().pow(3))?;
                let mut cases = vec![(0, true, BigRational::one())];
                for _ in 0..3 {
                    let total = &total;
                    let throws = cases.iter().flat_map(|(sum, goes_on, chance)| {
                        total.iter().map(move |(face, next)| match *goes_on {
                            true => (
                                *sum + face,
                                Some(face) == total.keys().last(),
                                chance * next,
                            ),
                            false => (*sum, false, chance * next),
                        })
                    });
                    cases = throws.collect();
                }
                return Ok(one_die(die(cases
                    .into_iter()
                    .map(|(sum, _, chance)| (sum, chance)))));
            }
            _ => {
                let pools = values[1..].iter().filter(|pool| !is_empty(pool));
                let dice: Vec<_> = pools
                    .flat_map(|pool| {
                        if let Value::Pool(dice) = pool {
                            dice.clone()
                        } else {
                            vec![]
                        }
                    })
                    .collect();
                let kept = (first[0].max(0) as usize).min(dice.len());
                let dropped = dice.len() - kept;
                let below = if name.starts_with("highest") {
                    dropped
                } else if name.starts_with("lowest") {
                    0
                } else {
                    dropped.div_ceil(2)
                };
                return Ok(one_die(self.of_rolls(&dice, |mut roll| {
                    roll.sort();
                    roll[below..][..kept].iter().sum()
                })?));
            }
        }))
    }
}

fn negated(chances: &Chances) -> Chances {
    chances
        .iter()
        .map(|(face, chance)| (-face, chance.clone()))
        .collect()
}
