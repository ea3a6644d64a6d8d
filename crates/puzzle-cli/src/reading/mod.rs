//! An input into numbered cases of any game, whether it is in the game's own format or in JSON.

mod cases;
mod json_lines;
mod json_source;
mod portion;
mod remarks;

pub(crate) use cases::{one_puzzle_only, read_all, read_cases};
pub(crate) use portion::Portion;
