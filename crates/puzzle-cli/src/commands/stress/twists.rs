//! What programs get wrong, and random boards seldom have. A twist may spoil a board, which is then not used.

use grid_core::Pos;
use grid_core::random::Dice;

use super::board::{Axis, Board};
use super::terrain::{Terrain, WALL};

type Twist = fn(&mut Board, &Terrain, &mut Dice);

/// Each with its chance.
const TWISTS: [(f64, Twist); 5] = [(0.08, snake), (0.25, sprinkle), (0.3, to_edge), (0.15, to_edge), (0.25, ring)];

pub(super) fn twist(board: &mut Board, terrain: &Terrain, dice: &mut Dice) {
    for (chance, twist) in TWISTS {
        if dice.chance(chance) {
            twist(board, terrain, dice);
        }
    }
}

/// The cases that take the most of a program, each in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extreme {
    /// Bare floor, on which the most routes tie.
    Open,
    /// The same with the target walled in, so that every state is reached.
    Sealed,
    /// One corridor over the whole board, for the longest route.
    Snake,
    /// A long route that the generator has searched for.
    Hard,
}

impl Extreme {
    pub(super) fn shape(self, board: &mut Board, terrain: &Terrain) {
        /// In a narrower corridor, nothing could turn.
        const SNAKE_WIDTH: usize = 3;
        match self {
            Self::Open => lay(board, terrain, |_| terrain.floor),
            Self::Sealed => {
                let target = board.find(terrain, |tile| tile == terrain.target).first().copied();
                lay(board, terrain, |at| {
                    if target.is_some_and(|target| target.distance(at) == 1) { WALL } else { terrain.floor }
                });
            }
            Self::Snake => wind(board, terrain, SNAKE_WIDTH),
            Self::Hard => {}
        }
    }
}

/// Gives each cell that has no mark the ground that `tile` says.
fn lay(board: &mut Board, terrain: &Terrain, tile: impl Fn(Pos) -> u8) {
    board.find(terrain, |tile| !terrain.is_mark(tile)).into_iter().for_each(|at| board[at] = tile(at));
}

/// One corridor of this width that winds from the top to the bottom.
fn wind(board: &mut Board, terrain: &Terrain, width: usize) {
    let cols = board.inner(Axis::Cols, terrain);
    lay(board, terrain, |at| {
        let (row, col) = (at.row as usize - terrain.border, at.col as usize);
        let is_gap =
            if (row / (width + 1)).is_multiple_of(2) { col + width >= cols.end } else { col < cols.start + width };
        if row % (width + 1) == width && !is_gap { WALL } else { terrain.floor }
    });
}

fn snake(board: &mut Board, terrain: &Terrain, dice: &mut Dice) {
    wind(board, terrain, 1 + dice.below(4));
}

/// Fragile tiles all over, or none at all.
fn sprinkle(board: &mut Board, terrain: &Terrain, dice: &mut Dice) {
    let (Some(fragile), share) = (terrain.fragile, [0.0, 0.3, 0.6][dice.below(3)]) else { return };
    for at in board.find(terrain, |tile| tile == terrain.floor || tile == fragile) {
        board[at] = if dice.chance(share) { fragile } else { terrain.floor };
    }
}

/// A piece or the target on an edge, or in a corner.
fn to_edge(board: &mut Board, terrain: &Terrain, dice: &mut Dice) {
    let marks = board.find(terrain, |tile| terrain.is_mark(tile));
    let (from, sides) = (marks[dice.below(marks.len())], dice.below(3));
    let mut end = |axis: Axis| {
        let inner = board.inner(axis, terrain);
        (if dice.chance(0.5) { inner.start } else { inner.end - 1 }) as i32
    };
    let to = Pos::new(
        if sides == 0 { from.row } else { end(Axis::Rows) },
        if sides == 1 { from.col } else { end(Axis::Cols) },
    );
    let (mark, under) = (board[from], board[to]);
    board[from] = if terrain.is_mark(under) { under } else { terrain.floor };
    board[to] = mark;
}

/// Fragile tiles or walls round the target. A whole ring of wall makes a search try everything.
fn ring(board: &mut Board, terrain: &Terrain, dice: &mut Dice) {
    let Some(&target) = board.find(terrain, |tile| tile == terrain.target).first() else { return };
    let tile = terrain.fragile.filter(|_| dice.chance(0.6)).unwrap_or(WALL);
    let (reach, share) = (if tile == WALL { 1 } else { 2 }, [0.5, 1.0][dice.below(2)]);
    for at in board.find(terrain, |tile| !terrain.is_mark(tile)) {
        if at.distance(target) <= reach && dice.chance(share) {
            board[at] = tile;
        }
    }
}
