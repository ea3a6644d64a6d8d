//! What to generate, and the search for a puzzle that fits.

use super::dice::Dice;
use super::layout::Layout;
use crate::{BitGrid, Limit, Limits, Pos, Tier};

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
    /// The time for each puzzle, and a way to cancel. They can only turn a puzzle into an error, and never change it.
    pub limits: Option<Limits>,
}

/// Why a recipe yields no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GenerateError {
    #[error("the size is too small to hold the pieces: try a larger one")]
    TooSmall,
    #[error("the size is past this game's limit")]
    TooLarge,
    #[error("no such puzzle turned up in {tries} tries: try fewer walls, another layout or a larger size")]
    NoneFound { tries: usize },
    #[error("no impossible puzzle turned up in {tries} tries: try more walls, or the severed layout")]
    NoneImpossible { tries: usize },
    #[error(
        "no {tier} puzzle turned up: try a larger size, another difficulty, or another number of boxes or switches"
    )]
    NoneOfTier { tier: Tier },
    #[error("no puzzle with that many moves turned up: try another size, another layout or a wider range")]
    NoneInRange,
    #[error("a puzzle of a given difficulty may have {least} to {most} {pieces}")]
    PieceCount { pieces: &'static str, least: usize, most: usize },
    #[error("it was stopped before a puzzle turned up")]
    Stopped(Limit),
}

impl Recipe {
    /// Scattered walls on a board of this size.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self {
            rows,
            cols,
            layout: Layout::default(),
            walls: None,
            solvable: false,
            hard: false,
            impossible: false,
            limits: None,
        }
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
        let mut budget = self.limits.as_ref().map(Limits::start);
        let mut check = || budget.as_mut().map_or(Ok(()), |budget| budget.check(0)).map_err(GenerateError::Stopped);
        if self.impossible {
            for _ in 0..tries {
                check()?;
                if let Some(puzzle) = draw(dice).filter(|puzzle| length(puzzle).is_none()) {
                    return Ok(puzzle);
                }
            }
            return Err(GenerateError::NoneImpossible { tries });
        }
        let mut found = None;
        for _ in 0..tries {
            check()?;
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
            check()?;
            if let Some(varied) = vary(dice, &best)
                && let Some(length) = length(&varied).filter(|&length| length >= longest)
            {
                (best, longest) = (varied, length);
            }
        }
        Ok(best)
    }
}
