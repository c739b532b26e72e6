//! What people ask `luhn`.

use anyhow::Result;
use heptad_luhn::{Checker, Kind};
use serde_json::json;

use super::{Question, ask};

pub(crate) fn questions() -> Result<Vec<Question>> {
    let check = |number: &str, name: &str, kind, fields: &str| {
        let fields = fields.split(' ').map(|field| format!("/results/0/{field}"));
        ask(
            &format!("luhn check '{number}' --kind {name}"),
            &fields.collect::<Vec<_>>().join(" "),
            json!({"results": [Checker::new(kind).check(number)]}),
        )
    };
    [
        check("4111 1111 1111 1111", "card", Kind::Card, "verdict brand"),
        check("411111111111116", "card", Kind::Card, "reason message"),
        check("135410014004955", "card", Kind::Card, "verdict brand"),
        check("4.11111E+15", "card", Kind::Card, "verdict reason"),
        check("35844247769129", "imei", Kind::Imei, "reason message"),
        check("000 000 000", "sin", Kind::Sin, "reason"),
        check("1234567893", "npi", Kind::Npi, "verdict"),
        check("35600000093031", "siret", Kind::Siret, "verdict"),
        check("0713412997", "personnummer", Kind::Personnummer, "reason"),
        check("1500722390", "personnummer", Kind::Personnummer, "verdict"),
        ask(
            "luhn check 43589759 --explain",
            "/results/0/explanation/total /results/0/explanation/swaps",
            json!({"results": [{"explanation": Checker::default().explain("43589759")?}]}),
        ),
        ask(
            "luhn complete US037833100 --kind isin",
            "/number",
            Checker::new(Kind::Isin).complete("US037833100")?,
        ),
        ask(
            "luhn complete 5B --alphabet 0123456789ABCDEF",
            "/number",
            Checker::mod_n("0123456789ABCDEF")?.complete("5B")?,
        ),
    ]
    .into_iter()
    .collect()
}
