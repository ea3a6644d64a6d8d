//! The solutions saved in a collection, as answers.

use std::collections::HashMap;

use grid_core::Rules;
use grid_core::judge::Claim;
use grid_core::text::Tiles;
use pushbox_solver::sokoban::{Entry, Reader};

use super::answer::Submitted;
use super::sheet::Sheet;
use crate::reading::{Case, Input};

/// One level of a collection.
pub(super) struct Saved {
    /// Its number, from 1.
    index: usize,
    /// The level as it prints.
    board: String,
    /// Each solution's label and route.
    solutions: Vec<(String, String)>,
}

/// The valid levels of a text, with the solutions saved under them.
pub(super) fn saved(text: &[u8], tiles: Tiles) -> Vec<Saved> {
    let mut input = Input::undecoded("", text);
    let mut reader = Reader::with_tiles(&mut input, tiles);
    let saved = |(entry, index): (Entry, usize)| {
        let level = entry.level().ok()?;
        let games = entry.saved_games().iter().filter(|game| game.is_solution());
        let mut solutions: Vec<_> = games.map(|game| (game.label.clone(), game.moves.clone())).collect();
        // The empty route cannot be written down.
        if solutions.is_empty() && level.is_won(&level.start()) {
            solutions.push(Default::default());
        }
        Some(Saved { index, board: level.to_string(), solutions })
    };
    std::iter::from_fn(|| reader.next_entry()?.ok()).zip(1..).filter_map(saved).collect()
}

/// Gives each of the `cases` the solutions saved under the same board. The two files may have them in another order.
/// If `is_whole`, solutions to any other board are surplus.
pub(super) fn from_saved(saved: Vec<Saved>, cases: &[Case], is_whole: bool) -> Sheet {
    let mut indices: HashMap<String, Vec<usize>> = HashMap::new();
    for case in cases {
        indices.entry(case.puzzle().to_string()).or_default().push(case.index);
    }
    let mut sheet = Sheet { is_collection: true, ..Sheet::default() };
    for Saved { index, board, solutions } in saved {
        let same = indices.get(board.as_str()).map_or(&[][..], Vec::as_slice);
        let unanswered = || same.iter().find(|index| !sheet.answers.contains_key(index));
        match same.iter().find(|&&same| same == index).or_else(unanswered).or(same.first()) {
            Some(&index) => sheet.answers.entry(index).or_default().extend(solutions.into_iter().map(answer)),
            None => sheet.surplus += if is_whole { solutions.len() } else { 0 },
        }
    }
    sheet
}

/// Our own labels are like `Solution (puzzle for moves; 2 pushes, 3 moves, optimal)`.
fn answer((label, route): (String, String)) -> Submitted {
    let goal = label.split_once("(puzzle for ").and_then(|(_, rest)| rest.split(';').next()).map(str::to_owned);
    Submitted {
        optimal: Some(goal.is_some() && label.ends_with(", optimal)")),
        goal,
        ..Submitted::new(Claim::route(route))
    }
}
