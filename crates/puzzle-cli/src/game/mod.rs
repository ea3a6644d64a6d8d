//! The seam between the commands and the games. A command is written once, against the traits that it
//! needs, and each game has an adapter that implements them.

mod after;
mod bloxorz;
mod boxes;
mod case;
mod conversion;
mod expansion;
mod guess;
mod known;
mod pushbox;
mod sokoban;
mod source;
mod traits;
pub(crate) mod words;

pub(crate) use after::{After, illegal_step, read_route};
pub(crate) use bloxorz::Bloxorz;
pub(crate) use case::{Case, Notice, name};
pub(crate) use expansion::Expansion;
pub(crate) use guess::{has_puzzles, other_game};
pub(crate) use known::{best_route, read_solution};
pub(crate) use pushbox::Pushbox;
pub(crate) use sokoban::Sokoban;
pub(crate) use source::{Source, Warning, warning};
pub(crate) use traits::{
    Answered, Converts, Draws, Game, Generates, JudgeFormat, Misreading, Plays, Reads, Route, Saved, Solves, State,
    Step, Stresses, Terrain,
};
