//! The seam between the commands and the games. A command is written once, against the traits that it
//! needs, and each game has an adapter that implements them.

mod after;
mod bloxorz;
mod case;
mod conversion;
mod guess;
mod json_lines;
mod json_source;
mod known;
mod portion;
mod pushbox;
mod reading;
mod sokoban;
mod source;
mod traits;
pub(crate) mod words;

pub(crate) use after::{illegal_step, read_route};
pub(crate) use bloxorz::Bloxorz;
pub(crate) use case::{Case, Notice, name};
pub(crate) use known::{best_route, read_solution};
pub(crate) use portion::Portion;
pub(crate) use pushbox::Pushbox;
pub(crate) use reading::{one_puzzle_only, read_all, read_cases};
pub(crate) use sokoban::Sokoban;
pub(crate) use traits::{
    Answered, Converts, Draws, Generates, JudgeFormat, Misreading, Plays, Reads, Route, Saved, Solves, State, Step,
    Stresses, Terrain,
};
