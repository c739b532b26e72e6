//! The decisions of best play, and the rules that sum them up.

use heptad_dice::report::{Choice, Known};
use heptad_dice::{Expression, Unobserved};

fn policy(text: &str) -> Vec<Choice> {
    Expression::parse(text)
        .unwrap()
        .policy(&Default::default(), &Unobserved)
        .unwrap()
}

fn rules(choice: &Choice) -> Vec<String> {
    choice
        .rules
        .iter()
        .map(|rule| format!("{}: {}", rule.when, rule.take))
        .collect()
}

/// Rolling on risks k for a sixth and gains 20/6 on average, so it pays below 20. A tie goes to the first.
#[test]
fn a_turn_of_pig_holds_at_20() {
    let choices = policy(
        "def turn(k) = if k >= 100 then k else best(k, again(k));
         def again(k) = let r = d6; if r == 1 then 0 else turn(k + r); turn(0)",
    );
    assert_eq!(rules(&choices[0]), ["k 0 to 19: again(k)", "k 20 to 25: k"]);
}

#[test]
fn a_decision_has_the_mean_of_each_option() {
    let choices = policy("let p = 2d2; best(size(keep) - keep + 0 for keep in subsets(p, 1))");
    let decision = &choices[0].decisions[1];
    assert_eq!(decision.known.0[0].1.to_string(), "[1, 2]");
    let mut options: Vec<_> = decision
        .options
        .iter()
        .map(|one| format!("{}: {}", one.option, one.mean))
        .collect();
    options.sort();
    assert_eq!(options, ["keep = [1]: 0", "keep = [2]: -1"]);
    assert_eq!(decision.take().option, "keep = [1]");
}

#[test]
fn no_rule_spans_a_decision_that_it_does_not_hold() {
    let choices = policy(
        "let a = d6; let b = d6; let c = d3; best((a*a + c) % 5, b - a/2) given a != b or c == 1",
    );
    let Choice {
        rules, decisions, ..
    } = &choices[0];
    assert!(rules.len() < decisions.len() / 2);
    for decision in decisions {
        let covers = |when: &str| {
            when.split(", ").zip(&decision.known.0).all(|(part, (_, value))| {
                let ends: Vec<i64> = part.split(' ').filter_map(|word| word.parse().ok()).collect();
                matches!(value, Known::Number(value) if (ends[0]..=ends[ends.len() - 1]).contains(value))
            })
        };
        let takes: Vec<_> = rules
            .iter()
            .filter(|rule| covers(&rule.when))
            .map(|rule| &rule.take)
            .collect();
        assert_eq!(takes, [&decision.take().option], "{decision:?}");
    }
}
