//! Seeded random levels, made by pulling boxes off their goals, so each has a solution unless it is then spoiled.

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
/// How many places off the corners are tried for the box that makes a level impossible.
const SPOILING_TRIES: usize = 8;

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
    let pushes = |level: &Level| if recipe.hard || recipe.impossible { pushes_at_least(level) } else { Some(0) };
    let draw = |dice: &mut Dice| {
        let level = draw(recipe, boxes, dice)?;
        if recipe.impossible { spoiled(&level, dice) } else { Some(level) }
    };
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
    let reach: Vec<Pos> = reach(&level).iter().collect();
    level.start.player = reach[dice.below(reach.len())];
    (!level.is_won(&level.start)).then_some(level)
}

/// The level with one box moved, so that it has no solution. A corner is the last resort, as it shows at a glance.
fn spoiled(level: &Level, dice: &mut Dice) -> Option<Level> {
    let is_wall = |at: Pos, toward: Direction| !level.floor.contains(at.step(toward));
    let is_corner =
        |&at: &Pos| Direction::ALL.into_iter().any(|side| is_wall(at, side) && is_wall(at, side.clockwise()));
    let is_free = |&at: &Pos| at != level.start.player && !level.start.has_box(at) && !level.is_goal(at);
    let (corners, others): (Vec<Pos>, Vec<Pos>) = level.floor.iter().filter(is_free).partition(is_corner);
    let boxes: Vec<Pos> = level.start.boxes().collect();
    let mut moved = |cells: &[Pos]| {
        let mut level = level.clone();
        level.start.boxes.remove(&boxes[dice.below(boxes.len())]);
        level.start.boxes.insert(*cells.get(dice.below(cells.len()))?);
        pushes_at_least(&level).is_none().then_some(level)
    };
    (0..SPOILING_TRIES).find_map(|_| moved(&others)).or_else(|| moved(&corners))
}

/// The cells that the player can walk to.
fn reach(level: &Level) -> BitGrid {
    let mut free: BitGrid = level.floor.clone();
    level.start.boxes().for_each(|at| free.set(at, false));
    free.joined_to(level.start.player)
}

/// Pulls one box a few cells, if any can be pulled.
pub(super) fn pull(level: &mut Level, dice: &mut Dice) {
    let can_pull = |level: &Level, at: Pos, toward: Direction| {
        let behind = at.step(toward);
        level.start.has_box(at.step(toward.opposite())) && level.floor.contains(behind) && !level.start.has_box(behind)
    };
    let (reach, mut pulls) = (reach(level), Vec::new());
    let beside = level.start.boxes().flat_map(|at| Direction::ALL.map(|toward| (at.step(toward), toward)));
    pulls.extend(beside.filter(|&(at, toward)| reach.contains(at) && reach.contains(at.step(toward))));
    // A seed's levels depend on this order.
    pulls.sort_unstable_by_key(|&(at, toward)| (at, toward as u8));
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
