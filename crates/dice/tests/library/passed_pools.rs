//! Pools that pass through `if`, brackets, `let`, `case` and calls; subsets, deals and tables.

use crate::{odds, refusal};

#[test]
fn known_means() {
    let cases = [
        ("let p = if d2 == 1 then 3d6 else 4d6; [p]kh1", "13223/2592"),
        ("def pool(n) = (n)d6; let p = pool(5); [p]cs6", "5/6"),
        ("largest_set((5d6))", "925/432"),
        ("draw(1, if d2 == 1 then deck{1..6} else deck{1..4})", "3"),
        ("size([x for x in 5d6 if x >= 3])", "10/3"),
        ("[s == 7 for s in subsets(3d6)] > 0", "35/72"),
        ("[s == 7 for s in subsets(4d6, 2)] > 0", "139/216"),
        ("size([0 for s in subsets([1, 1, 4])])", "6"),
        ("size([0 for s in subsets(deck{1..9}, 4)])", "126"),
        ("size([0 for s in subsets(2d6, 3)])", "0"),
        (
            "let a, rest = draw(1, deck{1..13:4}); a == draw(1, rest)",
            "1/17",
        ),
        ("case 2d6+1 of {..6: 0, 7..9: 1, else: 3}", "23/18"),
    ];
    for (text, mean) in cases {
        assert_eq!(odds(text).mean().to_string(), mean, "{text}");
    }
}

/// The pools of twenty dice have too many rolls to list.
#[test]
fn each_is_the_same_as_a_plainer_spelling() {
    let pairs = [
        (
            "def ends(p) = [[p]kh1, [p]kl1]; [ends(20d10)]cs>=9",
            "let p = 20d10; ([p]kh1 >= 9) + ([p]kl1 >= 9)",
        ),
        (
            "let p = 20d10; let q = if d2 == 1 then p else [p]kh5; [q]cs>=8 + [p]kl1",
            "let p = 20d10; (if d2 == 1 then [p]cs>=8 else [p]kh5cs>=8) + [p]kl1",
        ),
        (
            "let p = 2d6; [if d2 == 1 then p else [p]kl1, d6]kh1 - p",
            "let p = 2d6; max(if d2 == 1 then [p]kh1 else [p]kl1, d6) - p",
        ),
        (
            "def again(p, n) = if n == 0 then p else again([[p]kh2, d4], n-1); largest_set(again(3d4, 2))",
            "largest_set([[[3d4]kh2, d4]kh2, d4])",
        ),
        (
            "def high() = let p = 3d4; if p >= 9 then p else high(); [high()]kl1",
            "let p = 3d4; [p]kl1 given p >= 9",
        ),
        ("[(let r = d6; 3#(r))]kh2", "2*d6"),
        ("def two() = 2d6; 3#(two())kh1", "max(2d6, 2d6, 2d6)"),
        ("[best(2d6, d12), d8]kh1", "max(2d6, d8)"),
    ];
    for (text, plainer) in pairs {
        assert_eq!(odds(text), odds(plainer), "{text}");
    }
}

#[test]
fn refusals_name_the_cause() {
    let cases = [
        ("case d6 of {1..3: 0, 5..: 1}", "can be 4"),
        (r#"case d{"a", "b"} of {"a": 1}"#, "no case covers"),
        (r#"case d6 of {"a": 1, else: 0}"#, "is a symbol"),
        ("let p = best(3d6, 2d8); [p]kh1", "gives a total"),
        (
            "best(n for n in 1..3 if d2 == 1)",
            "which options there are",
        ),
        (
            "def wild() = 3d6!; [wild()]kh1",
            "only be summed or counted",
        ),
        ("[s for s in subsets(3d6, d2 - 2)]", "at least 0"),
        ("let hand, rest = draw(3, 2d6); rest", "as few as 2"),
    ];
    for (text, cause) in cases {
        let error = refusal(text);
        assert!(error.message().contains(cause), "{text}: {error}");
    }
}
