//! Seeded random boards whose fewest moves are in a range.
//!
//! Every roll can be undone, so a breadth-first search from the hole gives each place's fewest moves, and the block is put in
//! the layer that is wanted. A floor that has too few layers is changed a little at a time, until it has enough.
//!
//! **This file is frozen**, as a seed must give the same board in every release.

use std::ops::RangeInclusive;

use grid_core::random::{Dice, GenerateError, Recipe};
use grid_core::{Direction, Limits};
use hashbrown::HashSet;

use crate::generate::{draw, vary};
use crate::{Block, Stage};

/// So many floors are drawn afresh, and the rest of the tries vary the best.
const FRESH_TRIES: usize = 20;
/// After so many tries, any number of moves in the range will do.
const CHOOSY_TRIES: usize = 60;

/// Board `index` of `seed`, whose fewest moves are in the range.
///
/// ```
/// use bloxorz_solver::{Recipe, generate_by_moves};
///
/// let board = generate_by_moves(&Recipe::new(8, 12), 9..=9, 1, 0)?;
/// assert_eq!(board.solve().map(|route| route.moves()).route(), Some(&9));
/// # Ok::<(), bloxorz_solver::GenerateError>(())
/// ```
pub fn generate_by_moves(
    recipe: &Recipe,
    moves: RangeInclusive<u32>,
    seed: u64,
    index: u64,
) -> Result<Stage, GenerateError> {
    Stage::check_size(recipe.rows, recipe.cols, Stage::MAX_SIDE).map_err(|_| GenerateError::TooLarge)?;
    if recipe.rows.saturating_sub(2) * recipe.cols.saturating_sub(2) < 2 {
        return Err(GenerateError::TooSmall);
    }
    let (mut dice, mut budget) = (Dice::new(seed, index), recipe.limits.as_ref().map(Limits::start));
    let (least, most) = (*moves.start().max(&1), *moves.end());
    let wanted = least.saturating_add(dice.below((most.saturating_sub(least) as usize).saturating_add(1)) as u32);
    let mut best: Option<(Stage, u32)> = None;
    for tried in (0..4 * recipe.tries()).take_while(|_| least <= most) {
        budget.as_mut().map_or(Ok(()), |budget| budget.check(0)).map_err(GenerateError::Stopped)?;
        let stage = match &best {
            Some((stage, _)) if tried >= FRESH_TRIES => vary(&mut dice, stage),
            _ => draw(recipe, &mut dice),
        };
        let Some(stage) = stage else { continue };
        let (depth, starts) = deepest_starts(&stage, wanted);
        if depth == wanted || (depth >= least && tried >= CHOOSY_TRIES) {
            return Ok(Stage { block: starts[dice.below(starts.len())], ..stage });
        } else if best.as_ref().is_none_or(|&(_, deepest)| depth >= deepest) {
            best = Some((stage, depth));
        }
    }
    Err(GenerateError::NoneInRange)
}

/// The most moves, up to `most`, that the block needs from anywhere that it may start, and those starts.
fn deepest_starts(stage: &Stage, most: u32) -> (u32, Vec<Block>) {
    let may_start = |block: &Block| block.cells().into_iter().all(|at| at != stage.hole && !stage.fragile.contains(at));
    let (mut layer, mut deepest) = (vec![Block::standing(stage.hole)], (0, Vec::new()));
    let mut seen: HashSet<Block> = layer.iter().copied().collect();
    for depth in 1..=most {
        let rolls = layer.iter().flat_map(|block| Direction::ALL.map(|toward| block.roll(toward)));
        layer = rolls.filter(|&block| stage.holds(block) && seen.insert(block)).collect();
        if layer.is_empty() {
            break;
        } else if layer.iter().any(may_start) {
            deepest = (depth, layer.iter().copied().filter(may_start).collect());
        }
    }
    deepest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Algorithm, Solver};

    #[test]
    fn a_plain_search_finds_the_moves_in_the_range() {
        for (index, moves) in (0..60).zip([1..=1, 3..=9, 8..=12, 20..=24, 1..=999].into_iter().cycle()) {
            let board = generate_by_moves(&Recipe::new(8, 10), moves.clone(), 3, index).unwrap();
            assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
            assert!(
                moves.contains(&(Solver::new().with_algorithm(Algorithm::Bfs).count(&board).expect("solvable") as u32))
            );
        }
        assert_eq!(generate_by_moves(&Recipe::new(4, 5), 40..=50, 1, 0), Err(GenerateError::NoneInRange));
    }
}
