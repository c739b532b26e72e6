//! A game between a person and the computer.

use std::fmt::Display;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use heptad_common::cli::{Format, SeedFlag, Session};
use heptad_common::text::quoted;
use heptad_common::{Note, json};
use heptad_nim::{Computer, Error, LastMove, Move, Skill, Solution, Solver, Winner};
use serde::Serialize;

use super::flags::GameFlags;
use super::prompt::Prompt;
use super::{board, typed};

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// The size of each pile [default: random]
    #[arg(value_name = "PILE")]
    words: Vec<String>,
    #[command(flatten)]
    game: GameFlags,
    /// How well the computer plays [default: ask]
    #[arg(long, value_enum, value_name = "SKILL", ignore_case = true)]
    computer: Option<SkillName>,
    /// Who moves first [default: random]
    #[arg(long, value_enum, value_name = "PLAYER", ignore_case = true)]
    first: Option<Player>,
    #[command(flatten)]
    seed: SeedFlag,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum SkillName {
    Smart,
    Stupid,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "snake_case")]
enum Player {
    Human,
    Computer,
}

impl Player {
    fn other(self) -> Self {
        match self {
            Self::Human => Self::Computer,
            Self::Computer => Self::Human,
        }
    }
}

#[derive(Serialize)]
struct Turn {
    player: Player,
    /// Before the move.
    #[serde(serialize_with = "json::list_as_text")]
    piles: Vec<u64>,
    #[serde(serialize_with = "json::as_text")]
    action: Move,
}

#[derive(Serialize)]
struct Transcript<'a> {
    summary: String,
    notes: Vec<Note>,
    winner: Option<Player>,
    turns: &'a [Turn],
    seed: String,
}

heptad_common::report!(Transcript<'_>);

enum Reply {
    Move(Move),
    Hint,
    Undo,
    Help,
    Quit,
}

struct Game<'a> {
    session: &'a mut Session,
    prompt: Prompt,
    solver: Solver,
    computer: Computer,
    piles: Vec<u64>,
    turns: Vec<Turn>,
}

pub(super) fn execute(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let (mut solver, given) = arguments.game.read(&arguments.words)?;
    let seed = arguments.seed.or_fresh(session);
    let mut computer = Computer::new(seed);
    let dealt = computer.deal(solver.rules());
    let tossed = if computer.toss() {
        Player::Human
    } else {
        Player::Computer
    };
    let piles = if given.is_empty() { dealt } else { given };
    solver.rules().check_playable(&piles)?;
    ensure!(
        solver.rules().moves(&piles).next().is_some(),
        "there is no legal move from these piles; start with larger ones"
    );
    let mut prompt = Prompt::default();
    let skill = match arguments.computer {
        Some(SkillName::Smart) => Some(Skill::Smart),
        Some(SkillName::Stupid) => Some(Skill::Stupid),
        None => ask_skill(&mut prompt, session)?,
    };
    if skill == Some(Skill::Smart) {
        solver
            .solve(&piles, &session.progress("Thinking"))
            .context("only --computer stupid can play this game")?;
    }

    let mut game = Game {
        session,
        prompt,
        solver,
        computer,
        piles,
        turns: Vec::new(),
    };
    let winner = match skill {
        Some(skill) => game.play(skill, arguments.first.unwrap_or(tossed))?,
        None => None,
    };
    game.conclude(winner)?;
    let transcript = Transcript {
        summary: verdict(winner).to_owned(),
        notes: Vec::new(),
        winner,
        turns: &game.turns,
        seed: seed.to_string(),
    };
    game.session.report_rows(
        &transcript,
        &["player", "piles", "action"],
        &game.turns,
        |_| Ok(()),
    )
}

fn verdict(winner: Option<Player>) -> &'static str {
    match winner {
        Some(Player::Human) => "You win!",
        Some(Player::Computer) => "The computer wins.",
        None => "The game is left unfinished.",
    }
}

/// `None` if the person leaves.
fn ask_skill(prompt: &mut Prompt, session: &mut Session) -> Result<Option<Skill>> {
    const HELP: &str = "The smart computer makes a winning move whenever there is one, and the \
        stupid one moves at random. Type smart, stupid or quit; Enter alone picks smart.";
    let read = |line: &str| {
        let typed = line.trim().to_lowercase();
        let words = ["smart", "stupid", "help", "?", "quit", "exit"];
        let mut fitting = words.into_iter().filter(|word| word.starts_with(&typed));
        match (fitting.next(), fitting.next()) {
            (Some(word), other) if other.is_none() || typed.is_empty() => Ok(word),
            _ => Err(format!("type smart or stupid, not {}", quoted(line.trim()))),
        }
    };
    loop {
        match prompt.ask_until(session, "Should the computer be smart or stupid? ", read)? {
            Some("smart") => return Ok(Some(Skill::Smart)),
            Some("stupid") => return Ok(Some(Skill::Stupid)),
            Some("help" | "?") => say(session, HELP)?,
            _ => return Ok(None),
        }
    }
}

/// Standard output is kept for the transcript when that is JSON or CSV.
fn say(session: &mut Session, words: impl Display) -> Result<()> {
    if session.format() == Format::Text {
        session.out().paragraph(words)?;
        session.out().flush()?;
    } else {
        session.note(words.to_string().trim());
    }
    Ok(())
}

impl Game<'_> {
    fn say(&mut self, words: impl Display) -> Result<()> {
        say(self.session, words)
    }

    fn state_rules(&mut self) -> Result<()> {
        let fate = if self.solver.last_move() == LastMove::Wins {
            "wins"
        } else {
            "loses"
        };
        let rules = self.solver.rules().to_string();
        self.say(format_args!(
            "In your turn, {rules}. Whoever moves last {fate}. You can also type hint, undo, \
             help or quit."
        ))
    }

    /// The winner, unless the person leaves.
    fn play(&mut self, skill: Skill, mut player: Player) -> Result<Option<Player>> {
        self.state_rules()?;
        while self.solver.rules().moves(&self.piles).next().is_some() {
            self.say(format_args!("\n{}", board::draw(&self.piles)))?;
            let action = match player {
                Player::Computer => self.computer_move(skill)?,
                Player::Human => self.human_move()?,
            };
            let Some((action, after)) =
                action.and_then(|action| Some((action, action.apply(&self.piles)?)))
            else {
                return Ok(None);
            };
            let name = if player == Player::Human {
                "You"
            } else {
                "Computer"
            };
            self.say(format_args!(
                "{name}: {}.",
                board::describe(action, &self.piles)
            ))?;
            let piles = std::mem::replace(&mut self.piles, after);
            self.turns.push(Turn {
                player,
                piles,
                action,
            });
            player = player.other();
        }
        Ok(Some(if self.solver.last_move() == LastMove::Loses {
            player
        } else {
            player.other()
        }))
    }

    fn computer_move(&mut self, skill: Skill) -> Result<Option<Move>> {
        let progress = self.session.progress("Thinking");
        let mut choose = |skill| {
            self.computer
                .choose(skill, &mut self.solver, &self.piles, &progress)
        };
        Ok(choose(skill).or_else(|error| {
            self.session
                .note(format_args!("the computer moves at random, since {error}"));
            choose(Skill::Stupid)
        })?)
    }

    fn human_move(&mut self) -> Result<Option<Move>> {
        self.say(board::legal_moves(self.solver.rules(), &self.piles))?;
        loop {
            let read = |line: &str| match line.trim().to_lowercase().as_str() {
                "hint" => Ok(Reply::Hint),
                "undo" => Ok(Reply::Undo),
                "help" | "?" => Ok(Reply::Help),
                "quit" | "q" | "exit" => Ok(Reply::Quit),
                line => typed::read_move(line, self.solver.rules(), &self.piles).map(Reply::Move),
            };
            match self.prompt.ask_until(self.session, "Your move: ", read)? {
                Some(Reply::Move(action)) => return Ok(Some(action)),
                Some(Reply::Quit) | None => return Ok(None),
                Some(Reply::Hint) => self.hint()?,
                Some(Reply::Undo) => self.undo()?,
                Some(Reply::Help) => {
                    self.state_rules()?;
                    self.say(board::legal_moves(self.solver.rules(), &self.piles))?;
                }
            }
        }
    }

    fn solve(&mut self, piles: &[u64]) -> Result<Solution, Error> {
        self.solver.solve(piles, &self.session.progress("Thinking"))
    }

    fn hint(&mut self) -> Result<()> {
        let piles = self.piles.clone();
        let words = match self.solve(&piles) {
            Err(error) => format!("There is no hint, since {error}."),
            Ok(Solution {
                moves, explanation, ..
            }) => match moves.first() {
                Some(winning) => format!(
                    "Hint: {}. Type '{}'. {explanation}",
                    board::describe(winning.action, &piles),
                    board::as_typed(winning.action, self.solver.rules(), &piles)
                ),
                None => format!("Hint: no move wins against best play. {explanation}"),
            },
        };
        self.say(words)
    }

    fn undo(&mut self) -> Result<()> {
        let Some(last) = self
            .turns
            .iter()
            .rposition(|turn| turn.player == Player::Human)
        else {
            return self.say("You have made no move to undo.");
        };
        self.piles = self.turns[last].piles.clone();
        self.turns.truncate(last);
        let legal = board::legal_moves(self.solver.rules(), &self.piles);
        self.say(format_args!(
            "Your last move is undone.\n\n{}\n{legal}",
            board::draw(&self.piles)
        ))
    }

    /// Names the winner, and the last position from which the loser could have won.
    fn conclude(&mut self, winner: Option<Player>) -> Result<()> {
        let Some(winner) = winner else {
            return self.say(verdict(None));
        };
        let loser = match winner {
            Player::Human => "The computer",
            Player::Computer => "You",
        };
        self.say(format_args!("\n{}", verdict(Some(winner))))?;
        for number in (0..self.turns.len()).rev() {
            let Turn {
                player,
                piles,
                action,
            } = &self.turns[number];
            let (piles, played) = (piles.clone(), *action);
            if *player == winner {
                continue;
            }
            match self.solve(&piles) {
                Ok(Solution {
                    winner: Winner::First,
                    moves,
                    ..
                }) => {
                    return self.say(format_args!(
                        "{loser} lost a won game at move {}: {}. The winning move was to {}.",
                        number + 1,
                        board::describe(played, &piles),
                        board::describe(moves[0].action, &piles)
                    ));
                }
                Ok(_) => {}
                Err(_) => return self.say("The earlier positions are too large to review."),
            }
        }
        self.say(format_args!("{loser} never had a winning move."))
    }
}
