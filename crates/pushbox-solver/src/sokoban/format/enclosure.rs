//! Whether a level's wall goes all the way round it, and whether it may be read if it does not.
//!
//! Real collections have levels with a gap or two in the wall, and the rectangle round the level closes those. But a
//! board that is misread leaks too, and closing that would prove things about a board that nobody meant.

use grid_core::{BitGrid, Direction, Pos, Rules};

use crate::sokoban::fault::Fault;
use crate::sokoban::level::Level;

/// Fewer walls than this fall into a pattern by chance.
const MIN_PATTERN: usize = 4;
/// One tile in this many may be out of step with the pattern, as a typing error is.
const TILES_PER_STRAY: usize = 10;
/// A wall has a few gaps if they leave this many rows and columns open, or one in this many of those that the player
/// can get to.
const FEW_OPEN_LINES: usize = 2;
const LINES_PER_OPEN_LINE: usize = 4;

/// The first cell from which the player could walk off the level's rectangle.
pub(super) fn first_gap(level: &Level) -> Option<Pos> {
    let is_off = |at: Pos| at.row as usize >= level.rows() || at.col as usize >= level.cols();
    level.interior().iter().find(|at| Direction::ALL.into_iter().any(|toward| is_off(at.step(toward))))
}

/// Why a level with a gap cannot be trusted, if it cannot. If it `is_drawn_in_full`, each cell of its rectangle was
/// written out, so that it needs no outer wall.
pub(super) fn check_gaps(level: &Level, is_drawn_in_full: bool) -> Result<(), Fault> {
    let walls = BitGrid::from_fn(level.rows(), level.cols(), |at| !level.floor().contains(at));
    let (start, wall_count) = (level.start(), walls.iter().count());
    let nearly_all_share = |parity: fn(Pos) -> i32| {
        let tiles = || walls.iter().chain(start.boxes()).chain(level.goals());
        let strays = tiles().filter(|&at| parity(at) != parity(start.player())).count();
        wall_count >= MIN_PATTERN && TILES_PER_STRAY * strays <= tiles().count()
    };
    // Some levels have boxes that never leave their goals for a part of their wall.
    let mut fence = walls.clone();
    start.boxes().filter(|&at| level.is_goal(at)).for_each(|at| fence.set(at, true));
    match () {
        () if nearly_all_share(|at| at.col % 2) => Err(Fault::WallsApart),
        () if nearly_all_share(|at| (at.row + at.col) % 2) => Err(Fault::Hexagonal),
        () if is_drawn_in_full || wall_count == 0 || has_few_gaps(&level.interior(), &fence) => Ok(()),
        () => Err(Fault::WallsApart),
    }
}

/// A row or column is open if the player can get to it, and it lacks a wall for each side.
fn has_few_gaps(interior: &BitGrid, walls: &BitGrid) -> bool {
    let (mut reached, mut open) = (0, 0);
    for line_of in [|at: Pos| at.row as usize, |at: Pos| at.col as usize] {
        let (mut is_reached, mut wall_counts) = ([false; Level::MAX_SIDE], [0; Level::MAX_SIDE]);
        interior.iter().for_each(|at| is_reached[line_of(at)] = true);
        walls.iter().for_each(|at| wall_counts[line_of(at)] += 1);
        for (_, walls) in is_reached.into_iter().zip(wall_counts).filter(|&(is_reached, _)| is_reached) {
            (reached, open) = (reached + 1, open + usize::from(walls < 2));
        }
    }
    2 * open < reached && open <= FEW_OPEN_LINES.max(reached / LINES_PER_OPEN_LINE)
}
