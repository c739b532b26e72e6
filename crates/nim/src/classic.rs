//! The original problem: one pile, take at most half, and whoever takes the last marble loses. How
//! often does smart play beat random play, when the pile and the first player are random?

use std::ops::RangeInclusive;

use heptad_common::random::{Block, Blocks, CLASSIC_SEED};
use heptad_common::text::{counted, grouped, percent};
use heptad_common::{Exact, Note, Observer, Unobserved, interval, json};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};
use rand::RngExt;
use serde::Serialize;

use crate::computer::{Computer, Skill};
use crate::error::Error;
use crate::game::LastMove;
use crate::games::half;
use crate::rules::Rules;
use crate::search::Search;
use crate::solver::Solver;

/// The exact chances have hundreds of digits by here.
const MAX_PILE: u64 = 1000;

/// The problem's numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The sizes that the pile is drawn from.
    pub piles: RangeInclusive<u64>,
    /// How many games to play.
    pub games: u64,
    /// The seed of those games.
    pub seed: u64,
}

impl Default for Problem {
    fn default() -> Self {
        Self {
            piles: 10..=100,
            games: 100_000,
            seed: CLASSIC_SEED,
        }
    }
}

impl Problem {
    /// The same problem, with the pile drawn from these sizes.
    pub fn with_piles(self, piles: RangeInclusive<u64>) -> Self {
        Self { piles, ..self }
    }

    /// The same problem, with so many games.
    pub fn with_games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The same problem, with the games of another seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// The solution.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// The piles from which the player to move loses, found by search.
    pub losing_piles: Vec<u64>,
    /// The first of the seeded games.
    pub game: Vec<Turn>,
    /// The chance that smart beats stupid.
    pub smart_beats_stupid: Exact,
    /// How many games were played.
    pub games: u64,
    /// How many of them smart won.
    pub smart_wins: u64,
    /// The 95% interval for smart's share.
    pub interval: [f64; 2],
    /// The seed of the games.
    #[serde(serialize_with = "json::as_text")]
    pub seed: u64,
}

/// One move of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// Who moves.
    pub player: Skill,
    /// The marbles before.
    pub pile: u64,
    /// The marbles taken.
    pub takes: u64,
}

heptad_common::report!(Report);

impl Report {
    /// The answer in a few words.
    pub fn answer(&self) -> String {
        format!(
            "smart beats stupid with chance {:.6}",
            self.smart_beats_stupid.to_f64()
        )
    }
}

/// Solves the problem.
///
/// # Errors
/// If the piles do not range upward within 1 to 1,000, if there are no games, or if the observer
/// stops it.
pub fn solve(problem: &Problem, observer: &dyn Observer) -> Result<Report, Error> {
    let (smallest, largest) = (*problem.piles.start(), *problem.piles.end());
    if !(1..=largest).contains(&smallest) || largest > MAX_PILE || problem.games == 0 {
        return Err(Error::BadProblem(MAX_PILE));
    }
    let (mut search, mut losing_piles) = (Search::default(), Vec::new());
    for pile in 1..=largest {
        if search
            .winning_moves(&Rules::default(), &[pile], &Unobserved)?
            .is_empty()
        {
            losing_piles.push(pile);
        }
    }
    let blocks = Blocks {
        seed: problem.seed,
        trials: problem.games,
        block_size: 1000,
    };
    let mut smart_wins = 0;
    let won = |game: &Vec<Turn>| game.last().is_some_and(|last| last.player == Skill::Stupid);
    let count_wins = |block| games(problem, block).filter(won).count() as u64;
    if blocks.run(observer, count_wins, |wins| smart_wins += wins) < problem.games {
        return Err(Error::Stopped);
    }
    let chance = Exact::from(chance_for_smart(&problem.piles, &losing_piles));
    let interval = interval::wilson(smart_wins, problem.games);
    Ok(Report {
        summary: format!(
            "With a pile of {smallest} to {largest} and a random first player, smart beats stupid \
             with chance {:.6}. It won {} of {} (95% interval {} to {}).",
            chance.to_f64(),
            grouped(smart_wins),
            counted(problem.games, "seeded game"),
            percent(interval[0]),
            percent(interval[1])
        ),
        notes: Vec::new(),
        game: games(problem, blocks.block(0)).next().unwrap_or_default(),
        smart_beats_stupid: chance,
        losing_piles,
        games: problem.games,
        smart_wins,
        interval,
        seed: problem.seed,
    })
}

fn games(problem: &Problem, block: Block) -> impl Iterator<Item = Vec<Turn>> {
    let mut solver = Solver::new(Rules::default(), LastMove::Loses);
    let mut computer = Computer(block.stream);
    (0..block.trials).map(move |_| {
        let mut pile = computer.0.random_range(problem.piles.clone());
        let players = [Skill::Smart, Skill::Stupid]
            .into_iter()
            .cycle()
            .skip(computer.toss().into());
        let turns = players.map_while(|player| {
            let chosen = computer
                .choose(player, &mut solver, &[pile], &Unobserved)
                .ok()??;
            let takes = pile - chosen.apply(&[pile])?[0];
            let turn = Turn {
                player,
                pile,
                takes,
            };
            pile -= takes;
            Some(turn)
        });
        turns.collect()
    })
}

/// Works up from the empty table, where the player to move has won.
fn chance_for_smart(piles: &RangeInclusive<u64>, losing_piles: &[u64]) -> BigRational {
    let (mut smart_to_move, mut stupid_to_move) =
        (vec![BigRational::one()], vec![BigRational::zero()]);
    for pile in 1..=*piles.end() {
        let leavings = half::leavings(pile);
        let after_random_move = |chances: &[BigRational]| mean(&chances[leavings.start as usize..]);
        let smart = if losing_piles.contains(&pile) {
            after_random_move(&stupid_to_move)
        } else {
            BigRational::one()
        };
        stupid_to_move.push(after_random_move(&smart_to_move));
        smart_to_move.push(smart);
    }
    let first = *piles.start() as usize;
    mean(&[
        mean(&smart_to_move[first..]),
        mean(&stupid_to_move[first..]),
    ])
}

fn mean(chances: &[BigRational]) -> BigRational {
    chances.iter().sum::<BigRational>() / BigInt::from(chances.len())
}
