//! The bet and its stakes, said back so that a misread flag shows.

use heptad_common::text::{counted, listed, significant};
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::{Figures, decimal, float, share, signed};
use crate::{Exact, Game, Ladder, Rate, Rungs, Sizing, Wager};

/// A longer table is given by its range.
const MAX_LISTED: usize = 3;

/// One or two sentences: what a bet pays, its edge, and the stake.
pub(crate) fn bet(game: &Game) -> String {
    let edge = game.edge_staked().filter(|_| !is_in_money(&game.wager));
    let edge = edge.map_or(String::new(), |edge| match float(&edge) {
        _ if edge.is_zero() => ", which is fair".to_owned(),
        edge => format!(", for an edge of {}%", signed(100.0 * edge, 4)),
    });
    let stake = stake(game).map_or(String::new(), |stake| format!(" {stake}."));
    format!("{}{edge}.{stake}", payout(&game.wager))
}

/// Whether the gains are plain amounts. Those of a table are if every loss passes 1, as with a
/// lottery ticket that costs 2.
fn is_in_money(wager: &Wager) -> bool {
    match wager {
        Wager::Payouts(table) => (table.outcomes())
            .all(|(gain, _)| !gain.is_negative() || gain.abs() > BigRational::one()),
        _ => !wager.has_stake(),
    }
}

/// As in `4 with a standard deviation of 90, per 100 bets`.
pub(crate) fn rate_and_spread(rate: &Rate) -> String {
    let (mean, std_dev, per) = (
        decimal(&rate.mean),
        decimal(&rate.std_dev),
        counted(rate.per, "bet"),
    );
    format!(
        "{mean} with a standard deviation of {std_dev}, per {}",
        per.trim_start_matches("1 ")
    )
}

fn payout(wager: &Wager) -> String {
    let each = if is_in_money(wager) {
        ""
    } else {
        " for each 1 staked"
    };
    let outcomes = wager.outcomes();
    let chance = |chance: &BigRational| Figures::default().chance(&chance.clone().into());
    let amount = |gain: &BigRational| significant(float(gain).abs(), 6);
    let range = |scale: f64, unit: &str| {
        let ends = [outcomes.first(), outcomes.last()].into_iter().flatten();
        listed(
            ends.map(|(gain, _)| signed(scale * float(gain), 6) + unit),
            "to",
        )
    };
    match (wager, &outcomes[..]) {
        (Wager::Rate(rate), _) => format!("The win rate is {}", rate_and_spread(rate)),
        (Wager::Results(results), _) => {
            let (noun, range) = match results.compounds() {
                true => ("return", range(100.0, "%") + " of the current wealth"),
                false => ("result", range(1.0, "")),
            };
            let count = counted(results.count(), noun);
            format!("Each bet repeats one of {count}, from {range}")
        }
        (_, [(loss, _), (win, wins)]) if (-loss).is_one() && win.is_positive() => format!(
            "A bet wins {} for each 1 staked, with chance {}",
            amount(win),
            chance(wins)
        ),
        _ if outcomes.len() <= MAX_LISTED => {
            let ways = outcomes.iter().rev().map(|(gain, share)| {
                let way = match gain {
                    _ if gain.is_zero() => "pushes".to_owned(),
                    _ if gain.is_positive() => format!("wins {}", amount(gain)),
                    _ => format!("loses {}", amount(gain)),
                };
                format!("{way} with chance {}", chance(share))
            });
            let subject = if each.is_empty() {
                "A bet"
            } else {
                "For each 1 staked, a bet"
            };
            format!("{subject} {}", listed(ways, "or"))
        }
        _ => {
            let wins = outcomes.iter().filter(|(gain, _)| gain.is_positive());
            format!(
                "A bet has {} outcomes, from {}{each}, and gains with chance {}",
                outcomes.len(),
                range(1.0, ""),
                chance(&wins.map(|(_, chance)| chance).sum())
            )
        }
    }
}

/// A sentence on the stake, without its full stop, unless the stake is always 1.
pub fn stake(game: &Game) -> Option<String> {
    let up_to = |limit: &Option<BigRational>| {
        (limit.as_ref()).map_or(String::new(), |limit| format!(", up to {}", decimal(limit)))
    };
    Some(match &game.sizing {
        Sizing::Flat(bet) if bet.is_one() => return None,
        Sizing::Flat(bet) if is_in_money(&game.wager) => {
            format!("Every gain is multiplied by {}", decimal(bet))
        }
        Sizing::Flat(bet) => format!("The stake is {}", decimal(bet)),
        Sizing::Fraction(multiple) if game.wager.compounds() => {
            let multiple = Some(multiple).filter(|multiple| !multiple.is_one())?;
            format!(
                "Every return is multiplied by {}",
                significant(float(multiple), 6)
            )
        }
        Sizing::Fraction(fraction) => format!("The stake is {} of the wealth", share(fraction)),
        Sizing::Bold { max_bet } => format!(
            "The stake is everything, or just what reaches the goal{}",
            up_to(max_bet)
        ),
        Sizing::Ladder(ladder) => {
            format!("The stake {}{}", system(ladder), up_to(&ladder.max_bet))
        }
    })
}

fn system(ladder: &Ladder) -> String {
    let bet = decimal(&ladder.bet);
    let is = |named: &Ladder| {
        (&named.rungs, named.on_win, named.on_loss)
            == (&ladder.rungs, ladder.on_win, ladder.on_loss)
    };
    let named = [
        (Ladder::martingale(), "a martingale"),
        (Ladder::dalembert(), "d'Alembert's system"),
        (Ladder::fibonacci(), "the Fibonacci system"),
        (Ladder::paroli(), "the Paroli system"),
    ];
    match (named.iter().find(|(named, _)| is(named)), &ladder.rungs) {
        (Some((_, name)), _) => format!("follows {name} from {bet}"),
        (_, Rungs::Listed(rungs)) if rungs[..] == [1] => format!("is {bet}"),
        (_, Rungs::Listed(rungs)) => {
            let rungs: Vec<String> = rungs.iter().map(u64::to_string).collect();
            format!("follows {} in units of {bet}", rungs.join("-"))
        }
        _ => format!("follows a ladder from {bet}"),
    }
}

/// An amount as `gain is 2` or `loss is about 3`.
pub(crate) fn gain_or_loss(value: &Exact, figures: Figures) -> String {
    let shown = figures.amount(value);
    match shown.strip_prefix('-') {
        Some(loss) => format!("loss is {}", figures.about(loss.to_owned())),
        None => format!("gain is {}", figures.about(shown)),
    }
}

/// A sentence on what the player can expect to gain or lose, in all if that is known.
pub(crate) fn expectation(game: &Game, mean_gain: Option<&Exact>, figures: Figures) -> String {
    let each = match &game.sizing {
        Sizing::Flat(bet) if game.fraction().is_none() => {
            let gain = (game.wager.mean() * bet).into();
            Some(gain_or_loss(&gain, Figures::default()))
        }
        _ => None,
    };
    match (mean_gain, each) {
        (Some(gain), Some(each)) if gain.is_infinite() => {
            format!("The expected {each} a bet, and grows without limit.")
        }
        (Some(gain), None) if gain.is_infinite() => {
            "The expected gain grows without limit.".to_owned()
        }
        (Some(gain), _) if game.edge().is_zero() && !gain.is_zero() && game.is_endless() => {
            format!(
                "Play ends only in ruin, so the expected {}.",
                gain_or_loss(gain, figures)
            )
        }
        (Some(gain), _) => format!("The expected {}.", gain_or_loss(gain, figures)),
        (None, Some(each)) => format!("The expected {each} a bet."),
        (None, None) => String::new(),
    }
}
