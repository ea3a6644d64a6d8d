//! Which puzzles a seed yields.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::RangeInclusive;

use bloxorz_solver::Stage;
use grid_core::random::{Dice, GenerateError, Recipe};
use grid_core::text::check_size;
use pushbox_solver::Maze;
use pushbox_solver::sokoban::{self, Level};

use crate::error::Error;
use crate::game::{Game, Puzzle};
use crate::sizes::{Size, Sizes};

/// How many sizes of a range are tried for one puzzle. Some may be too small for it.
const SIZE_TRIES: usize = 64;
/// So many repeats in a row show that there are too few distinct puzzles.
const MAX_REPEATS: usize = 5000;

/// Makes random puzzles, the same on every machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generator {
    /// Their game.
    pub game: Game,
    /// Their size, with any border. It takes the place of the recipe's.
    pub sizes: Sizes,
    /// What else they must be.
    pub recipe: Recipe,
    /// Sokoban: how many boxes.
    pub boxes: usize,
    /// Another seed gives other puzzles.
    pub seed: u64,
}

impl Generator {
    /// One for seed 1, with three boxes in Sokoban.
    pub fn new(game: Game, sizes: impl Into<Sizes>) -> Self {
        Self { game, sizes: sizes.into(), recipe: Recipe::new(0, 0), boxes: 3, seed: 1 }
    }

    /// Refuses sizes that are past the game's limit.
    pub fn check(&self) -> Result<(), Error> {
        let (side, cells) = match self.game {
            Game::Bloxorz => (Stage::MAX_SIDE, Stage::MAX_CELLS),
            Game::Pushbox => (Maze::MAX_SIDE, Maze::MAX_CELLS),
            Game::Sokoban => (Level::MAX_SIDE, Level::MAX_SIDE * Level::MAX_SIDE),
        };
        check_size(self.sizes.most.0, self.sizes.most.1, side, cells).map_err(Error::new)
    }

    /// Puzzle `index`, from 0. Its size has dice of its own, so a puzzle is the same whether that was drawn or given.
    pub fn puzzle(&self, index: u64) -> Result<Puzzle, GenerateError> {
        let ([heights, widths], mut dice) = (self.sizes.ranges(1), Dice::new(!self.seed, index));
        if heights.start() < heights.end() || widths.start() < widths.end() {
            for _ in 0..SIZE_TRIES {
                let mut side = |range: &RangeInclusive<usize>| {
                    range.start() + dice.below((range.end() - range.start() + 1).min(1 << 30))
                };
                if let result @ (Ok(_) | Err(GenerateError::Stopped(_))) =
                    self.sized((side(&heights), side(&widths)), index)
                {
                    return result;
                }
            }
        }
        self.sized(self.sizes.most, index)
    }

    fn sized(&self, size: Size, index: u64) -> Result<Puzzle, GenerateError> {
        let mut recipe = self.recipe.clone();
        (recipe.rows, recipe.cols) = size;
        match self.game {
            Game::Bloxorz => bloxorz_solver::generate(&recipe, self.seed, index).map(Puzzle::Stage),
            Game::Pushbox => pushbox_solver::generate(&recipe, self.seed, index).map(Puzzle::Maze),
            Game::Sokoban => sokoban::generate(&recipe, self.boxes, self.seed, index).map(Puzzle::Level),
        }
    }
}

/// Lets each generated puzzle through just once.
#[derive(Debug, Default)]
pub struct Distinct {
    /// Two puzzles that hash alike would only cost the second its place.
    seen: HashSet<u64>,
    repeats: usize,
}

impl Distinct {
    /// Whether a puzzle's `text` is new. It fails once so many have been repeats that no new one is likely.
    pub fn admit(&mut self, text: &str) -> Result<bool, Error> {
        let is_new = self.seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(text));
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
        if self.repeats < MAX_REPEATS {
            Ok(is_new)
        } else {
            Err(Error::new(format!("only {} distinct puzzles turned up", self.seen.len())))
        }
    }
}
