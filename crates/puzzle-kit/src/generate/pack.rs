//! Which drafts are kept, and in what order.

use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bloxorz_solver::Tile;
use grid_core::random::GenerateError;
use grid_core::{BitGrid, Pos, Symmetry};

use super::generator::{Draft, Generator};
use crate::error::Error;
use crate::game::Puzzle;

/// So many repeats in a row show that there are too few distinct puzzles. Composed ones take far longer each.
const MAX_REPEATS: usize = 5000;
const MAX_COMPOSED_REPEATS: usize = 60;
/// After so many drafts in a row that look like earlier ones, the next needs only to differ.
const MAX_ALIKE: usize = 20;
/// A draft's look is compared with so many of the last.
const REMEMBERED_FLOORS: usize = 1000;
/// A draft that fails is passed over if so many have succeeded for each that has failed.
const SUCCESSES_PER_FAILURE: u64 = 3;

/// Takes a generator's drafts in order, from number 0, until it has enough.
///
/// Composed puzzles are held back until then, as they come in rising difficulty. No two of them have nearly the same floor,
/// if that can be helped.
#[derive(Debug)]
pub struct Pack {
    wanted: u64,
    is_distinct: bool,
    is_composed: bool,
    kept: u64,
    failures: u64,
    /// The drafts in a row that were not kept.
    repeats: usize,
    /// Two puzzles that hash alike would only cost the second its place.
    seen: HashSet<u64>,
    floors: VecDeque<Floor>,
    waiting: Vec<Draft>,
}

impl Pack {
    /// A pack for so many of this generator's puzzles.
    pub fn new(generator: &Generator, wanted: u64) -> Self {
        let is_composed = generator.tier.is_some();
        let is_distinct = is_composed || generator.is_distinct;
        Self {
            wanted,
            is_distinct,
            is_composed,
            kept: 0,
            failures: 0,
            repeats: 0,
            seen: HashSet::new(),
            floors: VecDeque::new(),
            waiting: Vec::new(),
        }
    }

    /// How many more puzzles it needs.
    pub fn missing(&self) -> u64 {
        self.wanted - self.kept
    }

    /// Whether it may reject drafts, and so need more of them than it has puzzles.
    #[doc(hidden)]
    pub fn is_choosy(&self) -> bool {
        self.is_distinct
    }

    /// Takes the next draft, or the failure to make it. After an error, it should be offered no more.
    pub fn offer(&mut self, draft: Result<Draft, GenerateError>) -> Result<(), Error> {
        let draft = match draft {
            _ if self.missing() == 0 => return Ok(()),
            Ok(draft) => draft,
            Err(GenerateError::NoneOfTier { .. }) if SUCCESSES_PER_FAILURE * (self.failures + 1) <= self.kept => {
                self.failures += 1;
                return Ok(());
            }
            Err(error) => return Err(Error::new(error)),
        };
        if self.is_distinct && !self.admit(&draft.puzzle) {
            self.repeats += 1;
            let has_run_out = self.repeats >= if self.is_composed { MAX_COMPOSED_REPEATS } else { MAX_REPEATS };
            return if has_run_out {
                Err(Error::new(format!("only {} distinct puzzles turned up: try a larger size", self.kept)))
            } else {
                Ok(())
            };
        }
        (self.kept, self.repeats) = (self.kept + 1, 0);
        self.waiting.push(draft);
        Ok(())
    }

    /// The puzzles that can be written now.
    pub fn ready(&mut self) -> Vec<Puzzle> {
        if self.is_composed && self.missing() > 0 { Vec::new() } else { self.rest() }
    }

    /// All the puzzles that have not been given out, whether or not it has enough.
    pub fn rest(&mut self) -> Vec<Puzzle> {
        self.waiting.sort_by(|one, other| one.difficulty.total_cmp(&other.difficulty));
        self.waiting.drain(..).map(|draft| draft.puzzle).collect()
    }

    fn admit(&mut self, puzzle: &Puzzle) -> bool {
        let hash = |text: String| BuildHasherDefault::<DefaultHasher>::new().hash_one(text);
        if !self.is_composed {
            return self.seen.insert(hash(puzzle.to_string()));
        }
        let turns = Floor::turns(puzzle);
        let is_alike = || self.floors.iter().any(|other| turns.iter().any(|floor| floor.is_like(other)));
        if (self.repeats < MAX_ALIKE && is_alike()) || !self.seen.insert(hash(crate::distinct::key(puzzle))) {
            return false;
        }
        self.floors.truncate(REMEMBERED_FLOORS - 1);
        self.floors.push_front(turns[0]);
        true
    }
}

/// The most cells along a side of a composed puzzle, with room to move it by one each way.
const SIDE: usize = 24;

/// A composed puzzle's floor, with a word for each row, one cell in from the corner.
#[derive(Clone, Copy, Debug)]
struct Floor([u32; SIDE]);

impl Floor {
    fn turns(puzzle: &Puzzle) -> Vec<Self> {
        let floor = match puzzle {
            Puzzle::Stage(stage) => BitGrid::from_fn(stage.rows(), stage.cols(), |at| stage.tile(at) != Tile::Void),
            Puzzle::Maze(maze) => maze.floor().clone(),
            Puzzle::Level(level) => level.interior(),
        };
        let turned = |symmetry: Symmetry| {
            let mut rows = [0; SIDE];
            for Pos { row, col } in floor.iter().map(|at| symmetry.cell(at, puzzle.size())) {
                rows[row as usize + 1] |= 2 << col;
            }
            Self(rows)
        };
        Symmetry::all().map(turned).collect()
    }

    /// Whether the two share nine tenths of their cells, if one may be moved by a cell.
    fn is_like(&self, other: &Self) -> bool {
        let count = |floor: &Self| floor.0.iter().map(|row| row.count_ones()).sum::<u32>();
        let shared = |(down, right): (usize, u32)| {
            let rows = self.0[1..].iter().zip(&other.0[down..]);
            rows.map(|(mine, theirs)| (mine << right >> 1 & theirs).count_ones()).sum::<u32>()
        };
        let (counts, shifts) =
            ([count(self), count(other)], (0..3).flat_map(|down| (0..3).map(move |right| (down, right))));
        let is_enough = |shared: u32| 10 * shared >= 9 * (counts[0] + counts[1] - shared);
        is_enough(counts[0].min(counts[1])) && shifts.map(shared).any(is_enough)
    }
}
