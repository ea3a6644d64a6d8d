//! Seeded random levels, made by pulling boxes off their goals, so each has a solution.

use grid_core::random::{Dice, GenerateError, Recipe};
use grid_core::{BitGrid, Direction, Pos, Rules};

use super::difficulty::pushes_at_least;
use super::level::Level;

/// The candidates for one level may have this many cells, times their pieces, in all: about a second's worth.
const CANDIDATE_CELLS: usize = 2_000_000;
const MIN_CANDIDATES: usize = 4;
const MAX_CANDIDATES: usize = 150;
/// How often each box is pulled, on average, unless the floods between pulls would cover more cells than this.
const PULLS_PER_BOX: usize = 12;
const PULL_CELLS: usize = 1_000_000;

/// Level `index` of `seed`, with `boxes` boxes. A hard one is the candidate that takes the most pushes.
///
/// ```
/// use pushbox_solver::{Recipe, sokoban};
///
/// let level = sokoban::generate(&Recipe::new(8, 8), 3, 1, 0)?;
/// assert!(level.solve().route().is_some());
/// # Ok::<(), pushbox_solver::GenerateError>(())
/// ```
pub fn generate(recipe: &Recipe, boxes: usize, seed: u64, index: u64) -> Result<Level, GenerateError> {
    Level::check_size(recipe.rows, recipe.cols).map_err(|_| GenerateError::TooLarge)?;
    if recipe.rows.saturating_sub(2) * recipe.cols.saturating_sub(2) < boxes.saturating_add(2) {
        return Err(GenerateError::TooSmall);
    }
    let pushes = |level: &Level| Some(if recipe.hard { pushes_at_least(level) } else { 0 });
    let draw = |dice: &mut Dice| draw(recipe, boxes, dice);
    let tries = (CANDIDATE_CELLS / (recipe.rows * recipe.cols * (boxes + 1))).clamp(MIN_CANDIDATES, MAX_CANDIDATES);
    recipe.search(&mut Dice::new(seed, index), tries, draw, |dice, _| draw(dice), pushes)
}

fn draw(recipe: &Recipe, boxes: usize, dice: &mut Dice) -> Option<Level> {
    let (mut floor, player) = (recipe.floor(dice, 1), recipe.place(dice, 1, false));
    floor.set(player, true);
    let floor = Level::new(floor, player, [], []).ok()?.interior();
    let mut cells: Vec<Pos> = floor.iter().filter(|&at| at != player).collect();
    let goals: Vec<Pos> =
        (0..boxes).map_while(|_| (!cells.is_empty()).then(|| cells.swap_remove(dice.below(cells.len())))).collect();
    let mut level = Level::new(floor, player, goals.clone(), goals).ok().filter(|level| level.goals.len() == boxes)?;
    for _ in 0..(PULLS_PER_BOX * boxes).min(PULL_CELLS / (recipe.rows * recipe.cols)) {
        pull(&mut level, dice);
    }
    let reach = reach(&level);
    level.start.player = reach[dice.below(reach.len())];
    (!level.is_won(&level.start)).then_some(level)
}

/// The cells that the player can walk to.
fn reach(level: &Level) -> Vec<Pos> {
    let mut free: BitGrid = level.floor.clone();
    level.start.boxes().for_each(|at| free.set(at, false));
    free.joined_to(level.start.player).iter().collect()
}

/// Pulls one box a few cells, if any can be pulled.
fn pull(level: &mut Level, dice: &mut Dice) {
    let can_pull = |level: &Level, at: Pos, toward: Direction| {
        let behind = at.step(toward);
        level.start.has_box(at.step(toward.opposite())) && level.floor.contains(behind) && !level.start.has_box(behind)
    };
    let mut pulls: Vec<(Pos, Direction)> =
        reach(level).into_iter().flat_map(|at| Direction::ALL.map(|toward| (at, toward))).collect();
    pulls.retain(|&(at, toward)| can_pull(level, at, toward));
    let Some(&(mut at, toward)) = pulls.get(dice.below(pulls.len())) else { return };
    for _ in 0..=dice.below(3) {
        if can_pull(level, at, toward) {
            level.start.boxes.remove(&at.step(toward.opposite()));
            level.start.boxes.insert(at);
            at = at.step(toward);
        }
    }
    level.start.player = at;
}
