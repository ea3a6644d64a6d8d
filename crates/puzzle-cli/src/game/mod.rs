//! The seam between the commands and the games. A command is written once, against the traits that it
//! needs, and each game has an adapter that implements them.

mod bloxorz;
mod cases;
mod guess;
mod pushbox;
mod sokoban;
mod traits;

pub(crate) use bloxorz::Bloxorz;
pub(crate) use cases::{Case, Notice, name, read_all, read_cases};
pub(crate) use pushbox::Pushbox;
pub(crate) use sokoban::Sokoban;
pub(crate) use traits::{Answered, Draws, Game, Generates, Reads, Route, Solves, State, Step};
