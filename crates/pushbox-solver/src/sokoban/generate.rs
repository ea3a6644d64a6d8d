//! Seeded random levels, made by pulling boxes off their goals, so each has a solution.

use grid_core::random::{Dice, GenerateError, Recipe};
use grid_core::{BitGrid, Direction, Limits, Outcome, Pos, Rules};

use super::{Goal, Level, Solver};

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
    let limits = Limits::default().with_time(std::time::Duration::MAX);
    let mut solver = Solver::new().with_goal(Goal::Pushes).with_limits(limits);
    solver.config.max_work = 300_000;
    let pushes = |level: &Level| match recipe.hard.then(|| solver.solve(level)) {
        Some(Outcome::Optimal(route)) => Some(route.pushes()),
        Some(Outcome::Unproved { lower_bound, .. } | Outcome::Unknown { lower_bound, .. }) => lower_bound,
        _ => Some(0),
    };
    let draw = |dice: &mut Dice| draw(recipe, boxes, dice);
    let tries = (2_000_000 / (recipe.rows * recipe.cols * (boxes + 1))).clamp(4, 150);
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
    for _ in 0..(12 * boxes).min(1_000_000 / (recipe.rows * recipe.cols)) {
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
