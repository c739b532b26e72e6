//! Random programs against plain enumeration, and damaged ones against nothing but a panic.

use heptad_dice::{ErrorKind, Precision};
use num_traits::ToPrimitive;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::plain::{self, Expr, Failure, Statement};
use super::{exact, run};

const NAMES: [char; 4] = ['A', 'B', 'C', 'X'];
const FUNCTIONS: [&str; 3] = ["f _", "g _ to _", "h"];
const BUILTINS: [&str; 14] = [
    "absolute _",
    "_ contains _",
    "count _ in _",
    "explode _",
    "highest _ of _",
    "lowest _ of _",
    "middle _ of _",
    "highest _ of _ and _",
    "lowest _ of _ and _",
    "highest of _ and _",
    "lowest of _ and _",
    "maximum of _",
    "reverse _",
    "sort _",
];
const SIGNS: [&str; 14] = [
    "+", "+", "-", "*", "/", "<", "<=", "=", "!=", ">=", ">", "&", "|", "@",
];

/// More cases than the usual few seconds' worth, if `HEPTAD_CASES` asks for them.
fn cases(usual: u64) -> u64 {
    std::env::var("HEPTAD_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

struct Writer(ChaCha8Rng);

impl Writer {
    fn below(&mut self, bound: i64) -> i64 {
        self.0.random_range(0..bound)
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        *options.choose(&mut self.0).unwrap()
    }

    fn call(&mut self, signatures: &[&'static str], depth: u32) -> Expr {
        let signature = self.pick(signatures);
        Expr::Call(
            signature,
            signature.matches('_').map(|_| self.expr(depth)).collect(),
        )
    }

    fn sequence(&mut self, depth: u32) -> Expr {
        let items = (0..self.pick(&[0, 1, 2, 2, 3, 3])).map(|_| match self.below(4) {
            0 => (Expr::Number(self.below(3)), Some(self.number(depth)), 1),
            _ => (self.expr(depth), None, self.pick(&[1, 1, 1, 2, 3, 0, -1])),
        });
        Expr::Sequence(items.collect())
    }

    /// An expression that is usually a number.
    fn number(&mut self, depth: u32) -> Expr {
        match self.below(8) {
            0 => self.expr(depth),
            1..4 => Expr::Unary("#", self.expr(depth).into()),
            _ => {
                let members = Expr::Sequence(vec![(Expr::Variable(self.pick(&NAMES)), None, 1)]);
                Expr::Binary(
                    self.pick(&["<", ">", "="]),
                    [members, Expr::Number(self.below(4))].into(),
                )
            }
        }
    }

    fn expr(&mut self, depth: u32) -> Expr {
        let inner = depth.saturating_sub(1);
        match self.below(if depth == 0 { 6 } else { 19 }) {
            0 => Expr::Number(self.pick(&[-12, -1, 0, 1, 1, 2, 2, 3, 31])),
            1..4 => Expr::Variable(self.pick(&NAMES)),
            4..6 => Expr::Binary(
                "d",
                [1 + self.below(3), 2 + self.below(2)]
                    .map(Expr::Number)
                    .into(),
            ),
            6 => Expr::Unary(self.pick(&["-", "!", "#"]), self.expr(inner).into()),
            7 => Expr::Binary("d", [self.expr(0), self.expr(inner)].into()),
            8 => self.sequence(inner),
            9 => Expr::Binary("@", [self.sequence(0), self.expr(inner)].into()),
            10..13 => Expr::Binary(
                self.pick(&SIGNS),
                [self.expr(inner), self.expr(inner)].into(),
            ),
            13..16 => self.call(&BUILTINS, inner),
            _ => self.call(&FUNCTIONS, inner),
        }
    }

    fn block(&mut self, depth: u32, is_body: bool) -> Vec<Statement> {
        let statements =
            (0..self.below(3)).map(|_| match self.below(if depth == 0 { 1 } else { 4 }) {
                0 | 1 => Statement::Assign(self.pick(&NAMES), self.expr(1)),
                2 => Statement::If(
                    self.number(1),
                    self.block(depth - 1, is_body),
                    self.block(depth - 1, is_body),
                ),
                _ => Statement::Loop(
                    self.pick(&NAMES),
                    self.sequence(0),
                    self.block(depth - 1, is_body),
                ),
            });
        let mut statements: Vec<_> = statements.collect();
        if !is_body {
            statements.push(Statement::Output(self.expr(2)));
        } else if self.below(8) < if depth == 1 { 7 } else { 4 } {
            statements.push(Statement::Result(self.expr(2)));
        }
        statements
    }

    fn function(&mut self, signature: &'static str) -> Statement {
        let parameters = signature.matches('_').map(|_| {
            (
                self.pick(&NAMES),
                self.pick(&['n', 'n', 's', 's', 'd', '?']),
            )
        });
        Statement::Function(signature, parameters.collect(), self.block(1, true))
    }

    /// It makes one call twice, with some change between that a remembered result must not survive.
    fn program(&mut self) -> Vec<Statement> {
        let values = NAMES.map(|name| Statement::Assign(name, Expr::Number(1 + self.below(3))));
        let functions = FUNCTIONS.map(|signature| self.function(signature));
        let depth = Statement::MaxDepth(self.pick(&[1, 2, 2, 3, 4]));
        let call = Statement::Output(self.call(&FUNCTIONS, 0));
        let change = match self.below(4) {
            0 => Statement::HighestFirst(false),
            1 => Statement::MaxDepth(self.pick(&[1, 2, 3, 4])),
            2 => self.function(FUNCTIONS[0]),
            _ => Statement::Assign(self.pick(&NAMES), self.expr(0)),
        };
        [
            &values[..],
            &functions,
            &[depth, call.clone(), change, call],
            &self.block(1, false),
        ]
        .concat()
    }
}

fn spelled(expr: &Expr) -> String {
    match expr {
        Expr::Number(number) => format!("({number})"),
        Expr::Variable(name) => format!("({name})"),
        Expr::Unary(sign, inner) => format!("({sign}{})", spelled(inner)),
        Expr::Binary(sign, operands) => {
            format!("({}{sign}{})", spelled(&operands[0]), spelled(&operands[1]))
        }
        Expr::Sequence(items) => {
            let items = items.iter().map(|(first, last, repeats)| {
                let last = last
                    .as_ref()
                    .map_or(String::new(), |last| format!("..{}", spelled(last)));
                let repeats = if *repeats == 1 {
                    String::new()
                } else {
                    format!(":{repeats}")
                };
                format!("{}{last}{repeats}", spelled(first))
            });
            format!("{{{}}}", items.collect::<Vec<_>>().join(", "))
        }
        Expr::Call(signature, arguments) => {
            format!("[{}]", filled(signature, arguments.iter().map(spelled)))
        }
    }
}

fn filled(signature: &str, slots: impl Iterator<Item = String>) -> String {
    slots.fold(signature.to_owned(), |text, slot| {
        text.replacen('_', &slot, 1)
    })
}

fn written(statements: &[Statement]) -> String {
    let lines = statements.iter().map(|statement| match statement {
        Statement::Assign(name, value) => format!("{name}: {}", spelled(value)),
        Statement::If(condition, then, otherwise) => {
            format!(
                "if {} {{ {} }} else {{ {} }}",
                spelled(condition),
                written(then),
                written(otherwise)
            )
        }
        Statement::Loop(name, over, body) => {
            format!("loop {name} over {} {{ {} }}", spelled(over), written(body))
        }
        Statement::Result(value) => format!("result: {}", spelled(value)),
        Statement::Output(value) => format!("output {}", spelled(value)),
        Statement::Function(signature, parameters, body) => {
            let parameters = parameters
                .iter()
                .map(|(name, kind)| format!("{name}:{kind}"));
            format!(
                "function: {} {{ {} }}",
                filled(signature, parameters),
                written(body)
            )
        }
        Statement::HighestFirst(is_so) => {
            format!(
                "set \"position order\" to \"{} first\"",
                if *is_so { "highest" } else { "lowest" }
            )
        }
        Statement::MaxDepth(depth) => format!("set \"maximum function depth\" to {depth}"),
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn random_programs_agree_with_enumeration() {
    let (count, mut answered, mut refused) = (cases(600), 0, 0);
    for seed in 0..count {
        let program = Writer(ChaCha8Rng::seed_from_u64(seed)).program();
        let text = written(&program);
        match plain::outputs(&program) {
            Err(Failure::TooLarge) => {}
            Err(Failure::Invalid) => {
                let kind = run(&text, Precision::Exact)
                    .map(drop)
                    .map_err(|error| error.kind());
                assert_eq!(kind, Err(ErrorKind::Invalid), "{text}");
                refused += 1;
            }
            Ok(expected) => {
                assert_eq!(exact(&text), expected, "{text}");
                for (output, expected) in run(&text, Precision::Approximate)
                    .unwrap()
                    .iter()
                    .zip(&expected)
                {
                    for (value, chance) in expected {
                        let (found, chance) = (
                            output.floats.get(value).unwrap_or(&0.0),
                            chance.to_f64().unwrap(),
                        );
                        assert!((found - chance).abs() < 1e-10 * chance + 1e-30, "{text}");
                    }
                }
                answered += 1;
            }
        }
    }
    assert!(
        answered > count / 3 && refused > count / 20,
        "{answered} answered, {refused} refused"
    );
}

#[test]
fn damaged_programs_are_run_or_refused_with_a_place() {
    const SCRAPS: &str = "output named function: result: if else loop over set to legacy d D ( ) [ ] { } .. . , : ? \
        \\ \" [X] @ # ^ ! - = < & % / é ’ \u{1b} \n 0 7 9007199254740992 9223372036854775807 X Xy sort of and";
    let scraps: Vec<_> = SCRAPS.split(' ').collect();
    let (count, mut refused) = (cases(1200), 0);
    for seed in 0..count {
        let mut writer = Writer(ChaCha8Rng::seed_from_u64(seed));
        let mut text = written(&writer.program());
        for _ in 0..=writer.below(2) {
            let start = text.floor_char_boundary(writer.below(text.len() as i64) as usize);
            // Half of the edits change a number, which leaves the program readable.
            if let (0, Some(digit)) = (seed % 2, text[start..].find(['1', '2', '3'])) {
                let number = writer.pick(&[
                    "0",
                    "-1",
                    "7",
                    "0^-1",
                    "2^53",
                    "2^62",
                    "-9223372036854775807-1",
                    "{}",
                    "d{}",
                ]);
                text.replace_range(start + digit..=start + digit, number);
            } else {
                let end = text.floor_char_boundary(start + writer.below(4) as usize);
                text.replace_range(start..end, writer.pick(&scraps));
            }
        }
        if let Err(error) = run(&text, Precision::Automatic) {
            assert!(error.position().is_some(), "{text}\n{error}");
            assert!(!error.to_string().contains('\u{1b}'), "{text}");
            assert!(
                error.kind() != ErrorKind::Invalid || !error.suggestions().is_empty(),
                "{text}\n{error}"
            );
            refused += 1;
        }
    }
    assert!(
        refused > count / 4 && refused < count * 9 / 10,
        "{refused} refused"
    );
}
