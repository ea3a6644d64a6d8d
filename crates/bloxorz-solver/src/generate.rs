//! Seeded random boards, legal for the judge.
//!
//! **This file is frozen**, as a seed must give the same board in every release.

use grid_core::BitGrid;
use grid_core::random::{Dice, GenerateError, Recipe};

use crate::{Block, Pose, Solver, Stage};

/// Board `index` of `seed`: a `#` border, fragile tiles, and the block in any pose.
///
/// ```
/// use bloxorz_solver::{Recipe, generate};
///
/// let mut recipe = Recipe::new(8, 12);
/// recipe.solvable = true;
/// assert!(generate(&recipe, 1, 0)?.solve().route().is_some());
/// # Ok::<(), bloxorz_solver::GenerateError>(())
/// ```
pub fn generate(recipe: &Recipe, seed: u64, index: u64) -> Result<Stage, GenerateError> {
    Stage::check_size(recipe.rows, recipe.cols, Stage::MAX_SIDE).map_err(|_| GenerateError::TooLarge)?;
    if recipe.rows.saturating_sub(2) * recipe.cols.saturating_sub(2) < 2 {
        return Err(GenerateError::TooSmall);
    }
    let mut solver = Solver::new();
    let moves = |stage: &Stage| solver.count(stage).into_route();
    recipe.search(&mut Dice::new(seed, index), recipe.tries(), |dice| draw(recipe, dice), vary, moves)
}

pub(crate) fn draw(recipe: &Recipe, dice: &mut Dice) -> Option<Stage> {
    let (rows, cols) = (recipe.rows, recipe.cols);
    let (block, hole) = (0..100).find_map(|_| {
        let pose = [Pose::Standing, Pose::Across, Pose::Down][dice.below(3)];
        let (block, hole) = (Block { at: recipe.place(dice, 1, false), pose }, recipe.place(dice, 1, true));
        let far = block.cells()[1];
        let is_inside = far.row + 1 < rows as i32 && far.col + 1 < cols as i32;
        (is_inside && !block.cells().contains(&hole)).then_some((block, hole))
    })?;
    let floor = recipe.floor(dice, 1);
    let fragile = BitGrid::from_fn(rows, cols, |at| dice.chance(0.1) && floor.contains(at));
    Some(with_firm_ends(Stage::plain(floor, fragile, block, hole)))
}

/// The board with a few tiles changed: more on a larger board, where one would hardly matter.
pub(crate) fn vary(dice: &mut Dice, stage: &Stage) -> Option<Stage> {
    let mut stage = stage.clone();
    for _ in 0..=dice.below(2 + stage.rows() * stage.cols() / 500) {
        let inner = dice.cell(stage.rows() - 2, stage.cols() - 2);
        let (at, kind) = (grid_core::Pos::new(inner.row + 1, inner.col + 1), dice.below(5));
        stage.floor.set(at, kind >= 2);
        stage.fragile.set(at, kind == 2);
    }
    Some(with_firm_ends(stage))
}

fn with_firm_ends(mut stage: Stage) -> Stage {
    let [near, far] = stage.block.cells();
    for at in [near, far, stage.hole] {
        stage.floor.set(at, true);
        stage.fragile.set(at, false);
    }
    stage
}
