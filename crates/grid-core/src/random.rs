//! Seeded floor plans, the same on every machine.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng as _, SeedableRng};

use crate::{BitGrid, Direction, Pos};

/// A stream of random choices. Only integers go into them, so no platform can differ.
#[derive(Debug)]
pub struct Dice(ChaCha8Rng);

/// The clone makes the same choices from here on.
impl Clone for Dice {
    fn clone(&self) -> Self {
        Self(ChaCha8Rng::deserialize_state(&self.0.serialize_state()))
    }
}

impl Dice {
    /// The stream for puzzle `index` of `seed`. Each puzzle has its own, so threads change nothing.
    pub fn new(seed: u64, index: u64) -> Self {
        let mut stream = ChaCha8Rng::seed_from_u64(seed);
        stream.set_stream(index);
        Self(stream)
    }

    /// A number below `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        f64::from(self.0.next_u32()) < probability * 4_294_967_296.0
    }

    /// One of the directions.
    pub fn direction(&mut self) -> Direction {
        Direction::ALL[self.below(4)]
    }

    /// A cell of a `rows` by `cols` board.
    pub fn cell(&mut self, rows: usize, cols: usize) -> Pos {
        Pos::new(self.below(rows) as i32, self.below(cols) as i32)
    }
}

/// A family of floor plans. Each has random walls scattered over it as well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// The scattered walls alone.
    #[default]
    Scatter,
    /// Rooms joined by doors.
    Rooms,
    /// One corridor that winds from the top to the bottom.
    Winding,
    /// Two halves with a wall right across between them.
    Severed,
}

/// What to generate, whatever the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// The height, with any border.
    pub rows: usize,
    /// The width, with any border.
    pub cols: usize,
    /// The family of the floor plan.
    pub layout: Layout,
    /// The share of cells that are scattered walls. If `None`, it varies between puzzles.
    pub walls: Option<f64>,
    /// Whether to make only puzzles that have a solution.
    pub solvable: bool,
    /// Whether to search for a puzzle with a long optimal route. It is then solvable too.
    pub hard: bool,
    /// Whether to make only puzzles that have no solution. It overrides `solvable` and `hard`.
    pub impossible: bool,
}

/// Why a recipe yields no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GenerateError {
    #[error("the size is too small to hold the pieces")]
    TooSmall,
    #[error("the size is past this game's limit")]
    TooLarge,
    #[error("no such puzzle turned up in {tries} tries: try fewer walls, another layout or a larger size")]
    NoneFound { tries: usize },
    #[error("no impossible puzzle turned up in {tries} tries: try more walls, or the severed layout")]
    NoneImpossible { tries: usize },
}

impl Recipe {
    /// Scattered walls on a board of this size.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, layout: Layout::default(), walls: None, solvable: false, hard: false, impossible: false }
    }

    /// A floor plan, with a wall `border` cells thick round it.
    pub fn floor(&self, dice: &mut Dice, border: usize) -> BitGrid {
        let (rows, cols) = (self.rows.saturating_sub(2 * border), self.cols.saturating_sub(2 * border));
        let most = if self.layout == Layout::Scatter { 26 } else { 6 };
        let walls = self.walls.unwrap_or_else(|| dice.below(most) as f64 / 100.0);
        let mut floor = BitGrid::from_fn(rows, cols, |_| !dice.chance(walls));
        self.layout.build(dice, &mut floor);
        let shift = border as i32;
        BitGrid::from_fn(self.rows, self.cols, |at| floor.contains(Pos::new(at.row - shift, at.col - shift)))
    }

    /// A cell inside the border for a piece to start on or, if `end`, to get to. Layouts that run
    /// from top to bottom get the two far apart.
    pub fn place(&self, dice: &mut Dice, border: usize, end: bool) -> Pos {
        let (rows, cols) = (self.rows.saturating_sub(2 * border), self.cols.saturating_sub(2 * border));
        let band =
            if matches!(self.layout, Layout::Winding | Layout::Severed) { rows.div_ceil(8).max(2) } else { rows };
        let band = band.min(rows);
        let at = dice.cell(band, cols);
        Pos::new(at.row + (border + if end { rows - band } else { 0 }) as i32, at.col + border as i32)
    }

    /// How many candidates to try, where one costs time linear in its cells.
    pub fn tries(&self) -> usize {
        (50_000_000 / (self.rows * self.cols).max(1)).clamp(8, 4000)
    }

    /// The loop that every game's generator shares. `draw` makes a candidate, `length` is its optimal
    /// route's if it has one, and `vary` changes it a little.
    ///
    /// `solvable` draws until one has a route. `hard` then keeps each change that does not shorten it.
    /// `impossible` draws until one has none. Each gets `tries` candidates, so the result never depends on the clock.
    pub fn search<P>(
        &self,
        dice: &mut Dice,
        tries: usize,
        mut draw: impl FnMut(&mut Dice) -> Option<P>,
        mut vary: impl FnMut(&mut Dice, &P) -> Option<P>,
        mut length: impl FnMut(&P) -> Option<u64>,
    ) -> Result<P, GenerateError> {
        if self.impossible {
            let mut drawn = (0..tries).filter_map(|_| draw(dice));
            return drawn.find(|puzzle| length(puzzle).is_none()).ok_or(GenerateError::NoneImpossible { tries });
        }
        let mut found = None;
        for _ in 0..tries {
            let Some(puzzle) = draw(dice) else { continue };
            if !self.solvable && !self.hard {
                return Ok(puzzle);
            }
            if let Some(longest) = length(&puzzle) {
                found = Some((puzzle, longest));
                break;
            }
        }
        let (mut best, mut longest) = found.ok_or(GenerateError::NoneFound { tries })?;
        for _ in 0..if self.hard { tries } else { 0 } {
            if let Some(varied) = vary(dice, &best)
                && let Some(length) = length(&varied).filter(|&length| length >= longest)
            {
                (best, longest) = (varied, length);
            }
        }
        Ok(best)
    }
}

impl Layout {
    fn build(self, dice: &mut Dice, floor: &mut BitGrid) {
        let (rows, cols) = (floor.rows(), floor.cols());
        let span = (rows.min(cols) / 4).clamp(4, 8) + dice.below(3);
        let mut fill = |top: usize, left: usize, height: usize, width: usize, open: bool| {
            for at in Pos::all(height, width) {
                floor.set(Pos::new(at.row + top as i32, at.col + left as i32), open);
            }
        };
        let walls = |length: usize| (span..length.saturating_sub(2)).step_by(span);
        match self {
            Self::Scatter => {}
            Self::Severed => fill(rows / 4 + dice.below(rows / 2), 0, 1, cols, false),
            Self::Winding => {
                for (turn, row) in walls(rows).enumerate() {
                    let gap = span.min(cols);
                    fill(row, if turn % 2 == 0 { gap } else { 0 }, 1, cols - gap, false);
                }
            }
            Self::Rooms => {
                walls(rows).for_each(|row| fill(row, 0, 1, cols, false));
                walls(cols).for_each(|col| fill(0, col, rows, 1, false));
                // A door comes with two clear cells on either side, or nothing could be pushed through.
                for (length, breadth, across) in [(rows, cols, true), (cols, rows, false)] {
                    for wall in walls(length) {
                        for room in (0..breadth).step_by(span) {
                            let door = room + 2 + dice.below(span - 3);
                            match (dice.chance(0.85), across) {
                                (true, true) => fill(wall - 2, door, 5, 1, true),
                                (true, false) => fill(door, wall - 2, 1, 5, true),
                                (false, _) => {}
                            }
                        }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_makes_the_same_choices() {
        let mut dice = Dice::new(7, 3);
        dice.below(10);
        let mut clone = dice.clone();
        assert!((0..100).all(|_| dice.below(1 << 30) == clone.below(1 << 30)));
    }
}
