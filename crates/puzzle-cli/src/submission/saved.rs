//! The solutions saved in a collection, as answers.

use std::collections::HashMap;

use grid_core::judge::Claim;

use super::answer::Answer;
use super::sheet::Sheet;
use crate::game::Saved;

/// Gives each of the `boards`, with its number, the solutions saved under the same board. The two files may
/// have them in another order. If `is_whole`, solutions to any other board are surplus.
pub(crate) fn from_saved(saved: Vec<Saved>, boards: &[(usize, String)], is_whole: bool) -> Sheet {
    let mut indices: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, board) in boards {
        indices.entry(board).or_default().push(*index);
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
fn answer((label, route): (String, String)) -> Answer {
    let goal = label.split_once("(puzzle for ").and_then(|(_, rest)| rest.split(';').next()).map(str::to_owned);
    Answer { optimal: Some(goal.is_some() && label.ends_with(", optimal)")), goal, ..Answer::new(Claim::route(route)) }
}
