//! Single rolls and simulations.

use heptad_dice::{ErrorKind, Expression, Roll, Settings, Simulation, Unobserved};

use crate::at_depth;
use crate::random_programs::{playful_program, program, rich_program};

fn check_rolls(text: &str, check: impl Fn(&Roll)) {
    let expression = Expression::parse(text).unwrap();
    expression
        .rolls(&at_depth(2), 1)
        .unwrap()
        .take(300)
        .for_each(|roll| check(&roll.unwrap()));
}

fn simulate(text: &str, trials: u64) -> Simulation {
    Expression::parse(text)
        .unwrap()
        .simulate(&Settings::default(), trials, 5, &Unobserved)
        .unwrap()
}

#[test]
fn the_dice_that_count_add_up_to_the_result() {
    let sums = [
        "4d6kh3",
        "4d4ro1!!min3max7dl1dh1",
        "3d4rr<3!pmin3",
        "{2d6,d12}kh1",
        "3#(3d4kh2)kl2",
        "let p = 4d6; [p]kh1 + [p]kl1",
        "let p = 3#(2d6kh1); [p]dl1",
        "let r = 2d6; r given r > 9",
    ];
    for text in sums {
        check_rolls(text, |roll| {
            let counted = roll.dice.iter().filter(|die| !die.dropped && !die.rerolled);
            assert_eq!(
                counted.map(|die| die.value).sum::<i64>(),
                roll.value,
                "{text}: {roll:?}"
            );
        });
    }
}

#[test]
fn marks_follow_the_faces() {
    check_rolls("d4rr1!", |roll| {
        assert!(
            roll.dice
                .iter()
                .all(|die| die.rerolled == (die.face == 1) && die.term == "d4rr1!")
        );
        let fours = roll.dice.iter().filter(|die| die.face == 4).count();
        assert_eq!(
            roll.dice.iter().filter(|die| die.exploded).count(),
            fours.min(2)
        );
        assert_eq!(roll.cut_short, fours == 3);
    });
    check_rolls("cancel(3d4, 2d4)", |roll| {
        let left = roll
            .dice
            .iter()
            .filter(|die| die.group == 0 && !die.dropped);
        assert_eq!(left.map(|die| die.value).sum::<i64>(), roll.value);
    });
}

#[test]
fn huge_dice_can_be_rolled() {
    check_rolls("d1000000000000rr>2", |roll| {
        assert!((1..=2).contains(&roll.value))
    });
    let [low, high] = simulate("d1000000000000", 20_000).interval.unwrap();
    assert!(low < 5e11 && 5e11 < high && high - low < 1e10);
}

#[test]
fn a_possible_failure_is_refused_whatever_the_seed() {
    for text in [
        "d6/(d1000-1)",
        "(d1000-2)d2",
        "let r = d6; r given r > 6",
        "d1000*9016215469711",
    ] {
        let expression = Expression::parse(text).unwrap();
        assert!(expression.rolls(&Settings::default(), 1).is_err(), "{text}");
        assert!(
            expression
                .simulate(&Settings::default(), 1, 1, &Unobserved)
                .is_err(),
            "{text}"
        );
    }
}

#[test]
fn the_interval_has_the_width_that_the_variance_gives() {
    let simulation = simulate("d6 + 9000000000", 40_000);
    let [low, high] = simulation.interval.unwrap();
    let expected = 2.0 * 1.96 * (35.0 / 12.0 / 40_000.0_f64).sqrt();
    assert!(((high - low) / expected - 1.0).abs() < 0.02);
    assert_eq!(
        simulation
            .outcomes
            .iter()
            .map(|tally| tally.count)
            .sum::<u64>(),
        40_000
    );
    assert_eq!(simulation.history.last().unwrap().mean, simulation.mean);
    assert_eq!(simulate("d6", 1).interval, None);
    assert!(simulate("d6 > 6", 100).interval.unwrap()[1] > 0.03);
}

#[test]
fn an_observer_can_stop_the_work() {
    let (settings, stop) = (Settings::default(), |_, _| false);
    let expression = Expression::parse("100d20kh50").unwrap();
    assert_eq!(
        expression.evaluate(&settings, &stop).unwrap_err().kind(),
        ErrorKind::Stopped
    );
    assert!(
        expression
            .simulate(&settings, 1_000_000_000, 1, &stop)
            .unwrap()
            .trials
            < 1_000_000_000
    );
}

/// A simulation's first block draws from the stream that single rolls do, which take no shortcuts.
/// False if the program has no value.
fn simulates_as_it_rolls(text: &str, settings: &Settings) -> bool {
    const TRIALS: usize = 40;
    let Ok(expression) = Expression::parse(text) else {
        return false;
    };
    let rolls = expression.rolls(settings, 3);
    let Ok(rolls) = rolls.and_then(|rolls| rolls.take(TRIALS).collect::<Result<Vec<_>, _>>())
    else {
        return false;
    };
    let Ok(simulation) = expression.simulate(settings, TRIALS as u64, 3, &Unobserved) else {
        return false;
    };
    let count =
        |is_it: &dyn Fn(&Roll) -> bool| rolls.iter().filter(|roll| is_it(roll)).count() as u64;
    for tally in &simulation.outcomes {
        assert_eq!(
            count(&|roll| roll.value == tally.value),
            tally.count,
            "{text}"
        );
    }
    for (tally, rolled) in simulation
        .symbols
        .iter()
        .flat_map(|symbols| &symbols.outcomes)
    {
        assert_eq!(
            count(&|roll| roll.symbols.as_ref() == Some(tally)),
            *rolled,
            "{text}"
        );
    }
    assert_eq!(
        count(&|roll| roll.cut_short),
        simulation.cut_short,
        "{text}"
    );
    true
}

#[test]
fn shortcuts_change_no_roll_of_a_random_program() {
    for make in [program, rich_program, playful_program] {
        let programs = (0..150).map(make);
        let rolled = programs.filter(|program| {
            simulates_as_it_rolls(&program.to_string(), &at_depth(program.depth))
        });
        assert!(rolled.count() > 50);
    }
}

#[test]
fn shortcuts_change_no_roll_on_either_side_of_their_limits() {
    let sorted = [2, 3, 4, 5, 6, 7, 20, 21, 300]
        .into_iter()
        .flat_map(|dice| {
            [6, 128, 129, 1000]
                .map(|sides| format!("draw(1, {dice}d{sides}dl1) + 1000*{dice}d{sides}kl2"))
        });
    let others = [
        "d4294967295 + d4294967296 + 2d4294967297",
        "3d{1:64, 5:64} + 3d{1:64, 5:65}",
        "draw(3, deck{1..1024}) + draw(3, deck{1..1025})",
        "let n = d20000; 2d(n)ro1",
        "3d536870911!p>9999999 + 3d536870912!p>9999999",
    ];
    for text in sorted.chain(others.map(str::to_owned)) {
        assert!(simulates_as_it_rolls(&text, &Settings::default()), "{text}");
    }
}

#[test]
fn a_die_is_cut_short_only_if_a_depth_is_given() {
    let simulation = simulate("d6!>=2", 20_000);
    let [low, high] = simulation.interval.unwrap();
    assert!(low < 21.0 && 21.0 < high && simulation.cut_short == 0);
    assert!(simulation.outcomes.last().unwrap().value > 150);
}

#[test]
fn a_roll_shows_the_dice_that_a_choice_keeps() {
    check_rolls(
        "let p = 4d6; best(keep + 3*(4 - size(keep)) for keep in subsets(p))",
        |roll| {
            assert!(
                roll.dice.iter().all(|die| die.dropped == (die.face <= 3)),
                "{roll:?}"
            );
            assert_eq!(
                roll.dice.iter().map(|die| die.face.max(3)).sum::<i64>(),
                roll.value
            );
        },
    );
}

/// These rolls take enough steps for their count to set the size of the blocks, and with it the
/// stream that each trial draws from. The totals are those that a published seed must keep.
#[test]
fn a_seed_keeps_its_results() {
    let cases = [
        ("40d6 + 3", 1_431_553),
        ("let n = d6; 30d(n+1)ro<(n)", 963_767),
        (
            "let p = 20d6!!; [p]cs>=([p]kl1)f1 + sets(p, 2) + longest_run(p)",
            263_319,
        ),
        (
            "def g(p, n) = if n == 0 then set_face(p) else g([[p]kh3, 4d6], n-1); g(9d6, 4)",
            58_303,
        ),
        (
            "[x*d4 for x in 1..d20 if d2 == 1] + 20d4rr<3!p + 9d6!p",
            2_532_623,
        ),
        (r#"(30d{"a", "b"}).a - (d4*"b").b"#, 124_502),
        (
            "def sq(x) = x*x; sq((20d6)) + sq(d6) + (let r = (9d6); r + r)",
            50_452_131,
        ),
        ("let r = 30d6; r given r > 110", 1_162_786),
        ("draw(20, [30d6, deck{1..9:3}])kl4 + ties(9d6, 9d6)", 92_040),
        (
            "def f(n) = if n == 0 then 0 else f(n-1)*2 % 7 + 9d(n+1); f(3) + f(2)",
            460_716,
        ),
    ];
    for (text, total) in cases {
        let expression = Expression::parse(text).unwrap();
        let simulation = expression
            .simulate(&at_depth(9), 10_000, 5, &Unobserved)
            .unwrap();
        let terms = simulation
            .outcomes
            .iter()
            .map(|tally| tally.value * tally.count as i64);
        assert_eq!(terms.sum::<i64>(), total, "{text}");
    }
}
