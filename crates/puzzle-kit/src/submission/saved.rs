//! The solutions saved in a collection, as answers.

use grid_core::Rules;
use grid_core::judge::Claim;
use grid_core::text::Tiles;
use pushbox_solver::sokoban::{Entry, Reader};

use super::answer::Submitted;
use crate::reading::Input;

/// One level of a collection.
pub(super) struct Saved {
    /// Its number, from 1.
    pub(super) index: usize,
    /// The level as it prints.
    pub(super) board: String,
    pub(super) solutions: Vec<Submitted>,
}

/// The valid levels of a text, with the solutions saved under them.
pub(super) fn saved(text: &[u8], tiles: Tiles) -> Vec<Saved> {
    let mut input = Input::undecoded("", text);
    let mut reader = Reader::with_tiles(&mut input, tiles);
    let saved = |(entry, index): (Entry, usize)| {
        let level = entry.level().ok()?;
        let games = entry.saved_games().iter().filter(|game| game.is_solution());
        let mut solutions: Vec<_> = games.map(|game| answer(&game.label, &game.moves)).collect();
        // The empty route cannot be written down.
        if solutions.is_empty() && level.is_won(&level.start()) {
            solutions.push(answer("", ""));
        }
        Some(Saved { index, board: level.to_string(), solutions })
    };
    std::iter::from_fn(|| reader.next_entry()?.ok()).zip(1..).filter_map(saved).collect()
}

/// Our own labels are like `Solution (puzzle for moves; 2 pushes, 3 moves, optimal)`.
fn answer(label: &str, route: &str) -> Submitted {
    let goal = label.split_once("(puzzle for ").and_then(|(_, rest)| rest.split(';').next()).map(str::to_owned);
    Submitted {
        optimal: Some(goal.is_some() && label.ends_with(", optimal)")),
        goal,
        ..Submitted::new(Claim::route(route))
    }
}
