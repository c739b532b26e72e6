//! The SIMD scan of a file, held to the plain path.

use heptad_luhn::file::{Audit, Options, Tally, Wanted};
use heptad_luhn::{Checker, Kind, Unobserved};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::matching;

/// Wanting all rows takes the plain path for each, and the other two scan where they can.
fn assert_the_paths_agree(text: &str, checker: &Checker, options: &Options) {
    let [plain, failed, counted] = [Wanted::All, Wanted::Failed, Wanted::None].map(|wanted| {
        let (mut tally, mut failures) = (Tally::default(), Vec::new());
        let run = Audit::from_reader(text.as_bytes(), checker.clone(), options).and_then(|audit| {
            audit.run(&mut tally, wanted, &Unobserved, &mut |record| {
                failures.extend_from_slice(record.failures());
                Ok(())
            })
        });
        (
            (run.map_err(|error| error.to_string()), tally.report()),
            failures,
        )
    });
    assert_eq!(failed, plain);
    assert_eq!(counted.0, plain.0);
}

const NUMBER: &str = "[1-6][0-9]{15}|3[47][0-9]{13}|4111111111111111|[0-9]{1,35}|[0-9]{8}[ x:/][0-9]{7,8}|\
    \"?4[0-9]{3}([ -][0-9]{4}){3}\"?|\"4[0-9]{15}\"|[ '-]4[0-9]{15}[ F]?|0{15}|89[0-9]{8} [0-9]{9}|";
const NOTE: &str = "[a-z]{0,9}|(some plain words ){6,7}[a-z ]{0,16}|\"(words, and commas){0,8}[a-z,]{0,16}\"|\
    \"a\"\"b,\"|5\" x| \"a,b\"|\"a\nb\"|\"a\"b\"c|x,y";

fn checkers() -> impl Strategy<Value = Checker> {
    let kinds = [Kind::Any, Kind::Card, Kind::Imei, Kind::Npi, Kind::Iccid].map(Checker::new);
    let others = [
        Checker::default().with_strict(true),
        Checker::default().with_length(Some(16)),
    ];
    prop::sample::select([&kinds[..], &others].concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        ..ProptestConfig::with_cases(100)
    })]

    #[test]
    fn scanning_a_list_matches_the_plain_path(
        runs in prop::collection::vec((matching(NUMBER), 1..14_usize), 0..20),
        ending in "\n|\r\n|\r",
        checker in checkers(),
    ) {
        // Within a run the lines are alike, but for one digit.
        let lines = runs.iter().filter(|(cell, _)| cell.matches('"').count() != 1).flat_map(|(cell, count)| {
            (0..*count).map(|step| cell.replacen('1', &(step % 10).to_string(), 1) + &ending)
        });
        assert_the_paths_agree(&format!("card{ending}{}", lines.collect::<String>()), &checker, &Options::default());
    }

    #[test]
    fn scanning_a_table_matches_the_plain_path(
        rows in prop::collection::vec((matching(NOTE), matching(NUMBER), matching(NOTE), matching(NUMBER)), 0..50),
        ending in "\n|\r\n|\r",
        checker in checkers(),
        second in "card2|imei|order",
        columns in prop::sample::select(vec![vec![], vec!["2"], vec!["2", "4"]]),
    ) {
        let closed = |cell: &String| if cell.matches('"').count() == 1 { cell.replace('"', "") } else { cell.clone() };
        let rows = rows.iter().map(|(a, b, c, d)| format!("{a},{},{c},{}{ending}", closed(b), closed(d)));
        let options = Options { columns: columns.into_iter().map(String::from).collect(), ..Options::default() };
        assert_the_paths_agree(&format!("a,card1,c,{second}{ending}{}", rows.collect::<String>()), &checker, &options);
    }
}
