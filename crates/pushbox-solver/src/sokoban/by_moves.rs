//! Seeded random levels and mazes whose fewest moves are in a range.
//!
//! A breadth-first search goes backward from the solved positions of a random floor, a move at a time, and the start is
//! taken from the layer that is wanted. If the layers grow too large first, boxes are pulled on at random, and the solver
//! says how far that has led.
//!
//! **This file is frozen**, as a seed must give the same puzzle in every release. It asks the solver only for proved
//! figures, which cannot change.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use grid_core::random::{Dice, GenerateError, Recipe};
use grid_core::{BitGrid, Goal, Limit, Limits, Outcome, Pos};
use hashbrown::{DefaultHashBuilder, HashTable};

use super::generate::pull;
use super::level::Level;
use super::solver::Solver;
use crate::maze::Maze;

/// The most positions in one backward search, and the most pieces in all of those.
const MAX_POSITIONS: usize = 50_000;
const MAX_PIECES: usize = 2_000_000;
/// One puzzle may take this many positions in all. A floor counts for its cells, and a climb for many more.
const MAX_WORK: usize = 15_000_000;
const CLIMB_WORK: usize = 2_000_000;
/// A climb ends after this many pulls in a row that gain nothing.
const MAX_FRUITLESS: usize = 60;

/// Level `index` of `seed`, with `boxes` boxes, whose fewest moves are in the range.
///
/// ```
/// use pushbox_solver::Recipe;
/// use pushbox_solver::sokoban::{Goal, Solver, generate_by_moves};
///
/// let level = generate_by_moves(&Recipe::new(7, 7), 2, 10..=10, 1, 0)?;
/// assert_eq!(Solver::new().with_goal(Goal::Moves).solve(&level).map(|route| route.moves()).route(), Some(&10));
/// # Ok::<(), pushbox_solver::GenerateError>(())
/// ```
pub fn generate_by_moves(
    recipe: &Recipe,
    boxes: usize,
    moves: RangeInclusive<u32>,
    seed: u64,
    index: u64,
) -> Result<Level, GenerateError> {
    first_fit(recipe, boxes, &moves, &mut Dice::new(seed, index), &mut Some)
}

/// Maze `index` of `seed`, of up to 98 cells a side. Its fewest moves are in the range, and so are the moves of the route
/// with the fewest pushes.
pub fn generate_maze_by_moves(
    recipe: &Recipe,
    moves: RangeInclusive<u32>,
    seed: u64,
    index: u64,
) -> Result<Maze, GenerateError> {
    let mut walled = recipe.clone();
    (walled.rows, walled.cols) = (recipe.rows.saturating_add(2), recipe.cols.saturating_add(2));
    first_fit(&walled, 1, &moves, &mut Dice::new(seed, index), &mut |level| {
        let maze = Maze::try_from(&level).ok().filter(|maze| maze.player() != maze.target())?;
        (maze.solve().route()?.moves() <= u64::from(*moves.end())).then_some(maze)
    })
}

fn first_fit<P>(
    recipe: &Recipe,
    boxes: usize,
    moves: &RangeInclusive<u32>,
    dice: &mut Dice,
    accept: &mut dyn FnMut(Level) -> Option<P>,
) -> Result<P, GenerateError> {
    Level::check_size(recipe.rows, recipe.cols).map_err(|_| GenerateError::TooLarge)?;
    if recipe.rows.saturating_sub(2) * recipe.cols.saturating_sub(2) < boxes.saturating_add(2) {
        return Err(GenerateError::TooSmall);
    }
    let (limits, least, most) = (recipe.limits.clone().unwrap_or_default(), *moves.start().max(&1), *moves.end());
    let (mut budget, mut work) = (limits.start(), 0);
    let mut wanted = least.saturating_add(dice.below((most.saturating_sub(least) as usize).saturating_add(1)) as u32);
    while work < MAX_WORK && least <= most {
        budget.check(0).map_err(GenerateError::Stopped)?;
        work += 10 * recipe.rows * recipe.cols;
        let Some(solved) = solved_level(recipe, boxes, dice) else { continue };
        let layers = Layers::search(&solved, wanted);
        let depth = layers.starts.len() as u32 - 1;
        work += layers.len();
        let level = if depth == wanted {
            Some(layers.pick(&solved, dice))
        } else if layers.is_cut_short {
            work += CLIMB_WORK;
            let aim = wanted.min(least + least / 4);
            let (level, reached) = climb(layers.pick(&solved, dice), depth, aim..=most, dice, &budget.share(1))
                .map_err(GenerateError::Stopped)?;
            (reached >= least).then_some(level)
        } else {
            // The number may be out of reach on any floor of this size, so each floor that falls short lowers it a little.
            wanted -= (wanted - least) / 16 + u32::from(wanted > least && dice.chance(0.1));
            None
        };
        if let Some(puzzle) = level.and_then(&mut *accept) {
            return Ok(puzzle);
        }
    }
    Err(GenerateError::NoneInRange)
}

/// A random floor with its boxes on its goals.
fn solved_level(recipe: &Recipe, boxes: usize, dice: &mut Dice) -> Option<Level> {
    let (mut floor, player) = (recipe.floor(dice, 1), recipe.place(dice, 1, false));
    floor.set(player, true);
    let floor: BitGrid = floor.joined_to(player);
    let mut cells: Vec<Pos> = floor.iter().filter(|&at| at != player).collect();
    let goals: Vec<Pos> =
        (0..boxes).map_while(|_| (!cells.is_empty()).then(|| cells.swap_remove(dice.below(cells.len())))).collect();
    Level::new(floor, player, goals.clone(), goals).ok().filter(|level| level.goals.len() == boxes)
}

/// Pulls boxes on from a level that takes so many `moves`, until it takes those that are `wanted` or will go no further.
fn climb(
    mut level: Level,
    mut moves: u32,
    wanted: RangeInclusive<u32>,
    dice: &mut Dice,
    limits: &Limits,
) -> Result<(Level, u32), Limit> {
    let (mut solver, mut fruitless) = (Solver::new().with_goal(Goal::Moves).with_limits(limits.clone()), 0);
    while moves < *wanted.start() && fruitless < MAX_FRUITLESS {
        let mut pulled = level.clone();
        pull(&mut pulled, dice);
        let Outcome::Optimal(route) = solver.solve(&pulled) else {
            return Err(solver.stats().limit.unwrap_or(Limit::Time));
        };
        fruitless += 1;
        if (u64::from(moves)..=u64::from(*wanted.end())).contains(&route.moves()) {
            fruitless *= usize::from(route.moves() == u64::from(moves));
            (level, moves) = (pulled, route.moves() as u32);
        }
    }
    Ok((level, moves))
}

/// The positions that have a solution, in order of their fewest moves.
struct Layers {
    /// Each position is the player's cell, and then those of the boxes in order. Cells are numbered in reading order.
    cells: Vec<u16>,
    width: usize,
    /// The first position of each layer.
    starts: Vec<usize>,
    seen: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// Whether it stopped for its size. Its last layer then has just some of the positions that belong there.
    is_cut_short: bool,
}

impl Layers {
    fn search(solved: &Level, depth: u32) -> Self {
        let (cols, width) = (solved.cols() as u16, solved.goals.len() + 1);
        let number = |at: Pos| at.row as u16 * cols + at.col as u16;
        let is_floor: Vec<bool> = Pos::all(solved.rows(), solved.cols()).map(|at| solved.floor.contains(at)).collect();
        let (cells, seen, hasher) = (Vec::new(), HashTable::with_capacity(1024), Default::default());
        let mut layers = Self { cells, width, starts: vec![0], seen, hasher, is_cut_short: false };
        let mut next: Vec<u16> = [0].into_iter().chain(solved.goals().map(number)).collect();
        // The last move is a push, so the player ends beside a box. No solved position but those needs a place in a layer.
        let goals = next[1..].to_vec();
        for player in
            solved.floor.iter().filter(|&at| !solved.is_goal(at) && solved.goals().any(|goal| goal.distance(at) == 1))
        {
            next[0] = number(player);
            layers.add(&next);
        }
        while layers.starts.len() <= depth as usize && !layers.is_cut_short {
            let layer = layers.starts[layers.starts.len() - 1]..layers.len();
            for position in layer.clone() {
                for step in [cols.wrapping_neg(), cols, u16::MAX, 1] {
                    next.copy_from_slice(layers.position(position));
                    let (from, to) = (next[0], next[0].wrapping_add(step));
                    if !is_floor[usize::from(to)] || next[1..].contains(&to) {
                        continue;
                    }
                    next[0] = to;
                    if next[1..] != goals {
                        layers.add(&next);
                    }
                    if let Some(pulled) = next[1..].iter_mut().find(|cell| **cell == from.wrapping_sub(step)) {
                        *pulled = from;
                        next[1..].sort_unstable();
                        if next[1..] != goals {
                            layers.add(&next);
                        }
                    }
                }
                if layers.len() > MAX_POSITIONS.min(MAX_PIECES / width).max(layer.end) {
                    layers.is_cut_short = true;
                    break;
                }
            }
            if layers.len() == layer.end {
                break;
            }
            layers.starts.push(layer.end);
        }
        layers
    }

    fn len(&self) -> usize {
        self.seen.len()
    }

    fn position(&self, place: usize) -> &[u16] {
        &self.cells[place * self.width..][..self.width]
    }

    fn add(&mut self, new: &[u16]) {
        let Self { cells, width, seen, hasher, .. } = self;
        let position = |&place: &u32| &cells[place as usize * *width..][..*width];
        let (hash, place) = (hasher.hash_one(new), seen.len() as u32);
        if seen.find(hash, |place| position(place) == new).is_none() {
            seen.insert_unique(hash, place, |place| hasher.hash_one(position(place)));
            cells.extend_from_slice(new);
        }
    }

    /// The level that starts in the last layer, with as few boxes on goals as any there.
    fn pick(&self, solved: &Level, dice: &mut Dice) -> Level {
        let at = |&cell: &u16| Pos::new(i32::from(cell) / solved.cols() as i32, i32::from(cell) % solved.cols() as i32);
        let on_goals = |place: usize| self.position(place)[1..].iter().filter(|cell| solved.is_goal(at(cell))).count();
        let layer = self.starts[self.starts.len() - 1]..self.len();
        let fewest = layer.clone().map(on_goals).min();
        let best: Vec<usize> = layer.filter(|&place| Some(on_goals(place)) == fewest).collect();
        let (position, mut level) = (self.position(best[dice.below(best.len())]), solved.clone());
        (level.start.player, level.start.boxes) = (at(&position[0]), position[1..].iter().map(at).collect());
        level
    }
}
