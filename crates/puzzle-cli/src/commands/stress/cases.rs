//! The inputs to try: sweeps from the smallest cases to the largest. The seed alone decides them.

use std::ops::RangeInclusive;

use grid_core::random::Dice;
use puzzle_kit::{Game, Generator, Goal, Layout, Limits, Position, Size, Solver};

use super::board::{Axis, Board};
use super::terrain::Terrain;
use super::trial::case;
use super::twists::{Extreme, twist};

/// The longest side inside the border in each tier of a sweep. The largest size is the last tier.
const TIERS: [usize; 8] = [4, 5, 6, 8, 12, 20, 50, 150];
/// The first tier has at most this many cells inside the border, as a failure there can be read at a glance.
const TINY_CELLS: usize = 12;
/// The inputs in each tier: for a game that has many cases in one, and for one that has a single case.
const BATCHES: usize = 8;
const SINGLES: usize = 40;
/// A batch is full at this many cells inside its borders. A sweep opens with short ones.
const BATCH_CELLS: usize = 4000;
const OPENING_CASES: [usize; 2] = [2, 30];
/// The share of cases that should have a route, and how many draws each gets to be what it should.
const SOLVABLE: f64 = 0.75;
const DRAWS: usize = 12;
/// Past this many cells, drawing again or searching for a long route takes too long.
const LARGE_CELLS: usize = 1000;
const EXTREMES: [Extreme; 4] = [Extreme::Sealed, Extreme::Snake, Extreme::Open, Extreme::Hard];
const MAX_BOXES: usize = 3;

/// What a valid input may be.
#[derive(Debug)]
pub(super) struct Scope {
    pub(super) rows: RangeInclusive<usize>,
    pub(super) cols: RangeInclusive<usize>,
    pub(super) max_cases: usize,
}

pub(super) struct Cases<'a> {
    scope: &'a Scope,
    limits: &'a Limits,
    solver: Solver,
    game: Game,
    pub(super) terrain: Terrain,
    dice: Dice,
    seed: u64,
    /// The largest size of each tier.
    tiers: Vec<Size>,
    batches: usize,
    drawn: u64,
}

impl<'a> Cases<'a> {
    pub(super) fn new(game: Game, scope: &'a Scope, seed: u64, limits: &'a Limits) -> Self {
        let terrain = Terrain::of(game);
        let clamped = |side: usize, range: &RangeInclusive<usize>| side.clamp(*range.start(), *range.end());
        let sides = TIERS.map(|side| side + 2 * terrain.border).into_iter().chain([usize::MAX]);
        let mut tiers: Vec<Size> = sides.map(|side| (clamped(side, &scope.rows), clamped(side, &scope.cols))).collect();
        tiers.dedup();
        Self {
            scope,
            limits,
            solver: Solver::new().with_goal(Goal::Any),
            game,
            terrain,
            dice: Dice::new(seed, u64::MAX),
            seed,
            tiers,
            batches: 0,
            drawn: 0,
        }
    }

    fn largest_size(&self) -> Size {
        self.tiers[self.tiers.len() - 1]
    }

    /// A case of the largest size, if any turns up. It leaves the cases to come as they were.
    pub(super) fn largest(&mut self) -> Option<Board> {
        let (kept, size) = ((self.dice.clone(), self.drawn), self.largest_size());
        let board = (0..DRAWS).find_map(|_| self.board(size, self.game.has_judge().then_some(EXTREMES[0])));
        (self.dice, self.drawn) = kept;
        board
    }

    pub(super) fn is_any_possible(&mut self) -> bool {
        let size = self.largest_size();
        (self.game.has_judge() && size.0 * size.1 > LARGE_CELLS && self.inner_cells(size) > 1)
            || self.largest().is_some()
    }

    /// The tier of the next batch, and its number within that tier. The first sweep is a quick one, so that even
    /// a program that is slow to start meets the largest size.
    fn place(&self) -> (usize, usize) {
        let per_tier = if self.game.has_judge() { BATCHES } else { SINGLES };
        let quick = per_tier / 4;
        let (tiers, first) = (self.tiers.len(), self.batches.checked_sub(OPENING_CASES.len()));
        match first.map(|batches| (batches, batches.checked_sub(tiers * quick))) {
            None => (0, 0),
            Some((batches, None)) => (batches / quick, batches % quick),
            Some((_, Some(batches))) => (batches / per_tier % tiers, batches % per_tier),
        }
    }

    /// Whether a board is a valid case. Where no statement says what an impossible one gets, it must have a route.
    pub(super) fn admits(&self, board: &Board) -> bool {
        self.start(board).is_some_and(|start| self.game.has_judge() || self.has_route(&start))
    }

    fn start(&self, board: &Board) -> Option<Position> {
        let (rows, cols) = board.size();
        let fits = self.scope.rows.contains(&rows) && self.scope.cols.contains(&cols);
        fits.then(|| Some(case(self.game, board).ok()?.position))?
    }

    fn has_route(&self, start: &Position) -> bool {
        !start.is_won() && self.solver.solve(start, self.limits).route.is_some()
    }

    /// The cases of the next input. There are none if its sizes turn out too small.
    pub(super) fn next_batch(&mut self) -> Vec<Board> {
        let (tier, number) = self.place();
        let most = OPENING_CASES.get(self.batches).copied().unwrap_or(usize::MAX).min(self.scope.max_cases);
        self.batches += 1;
        let (mut boards, mut cells, mut draws) = (Vec::new(), 0, 0);
        while boards.len() < most && cells < BATCH_CELLS && draws < DRAWS * (boards.len() + 1) {
            draws += 1;
            // Most of the later tiers' batches open with a case of the full size, where arrays run out.
            let is_full = cells == 0 && tier > 0 && number <= EXTREMES.len();
            let size = if is_full { self.tiers[tier] } else { self.size(tier) };
            cells += self.inner_cells(size).max(1);
            let is_cheap = |&extreme: &Extreme| extreme != Extreme::Hard || size.0 * size.1 <= LARGE_CELLS;
            boards.extend(self.board(
                size,
                EXTREMES.get(number).copied().filter(is_cheap).filter(|_| is_full && self.game.has_judge()),
            ));
        }
        // What a large case leaves behind may show only in a small one after it.
        if boards.len() == 1 && most > 1 {
            let size = self.size(0);
            boards.extend(self.board(size, None));
        }
        boards
    }

    /// Cases of fewer than `cells` cells each, as many as an input may have. There are none if no size is so small.
    pub(super) fn smaller_batch(&mut self, cells: usize) -> Vec<Board> {
        let (rows, cols) = (self.scope.rows.clone(), self.scope.cols.clone());
        let row = |rows: usize| cols.clone().map(move |cols| (rows, cols)).take_while(|size| size.0 * size.1 < cells);
        let sizes: Vec<Size> = rows.take_while(|&rows| rows < cells).flat_map(row).collect();
        let most = self.scope.max_cases;
        let draw = |_| sizes.get(self.dice.below(sizes.len())).and_then(|&size| self.board(size, None));
        (0..BATCH_CELLS / cells).filter_map(draw).take(most).collect()
    }

    fn inner_cells(&self, (rows, cols): Size) -> usize {
        rows.saturating_sub(2 * self.terrain.border) * cols.saturating_sub(2 * self.terrain.border)
    }

    /// Any size in a tier. Each side is often the least or the most that it can be.
    fn size(&mut self, tier: usize) -> Size {
        let (scope, (most_rows, most_cols)) = (self.scope, self.tiers[tier]);
        let mut side = |least: usize, most: usize| match self.dice.below(8) {
            0 => least,
            1..=3 => most,
            _ => least + self.dice.below(most - least + 1),
        };
        let (rows, cols) = (side(*scope.rows.start(), most_rows), side(*scope.cols.start(), most_cols));
        match tier == 0 && self.inner_cells((rows, cols)) > TINY_CELLS {
            true if self.dice.chance(0.5) => ((rows - 1).max(*scope.rows.start()), cols),
            true => (rows, (cols - 1).max(*scope.cols.start())),
            false => (rows, cols),
        }
    }

    /// A valid case of this size, if there is any.
    fn board(&mut self, size: Size, mut extreme: Option<Extreme>) -> Option<Board> {
        let (wants_route, mut last) = (!self.game.has_judge() || self.dice.chance(SOLVABLE), None);
        for _ in 0..DRAWS {
            let is_final = extreme.is_some() || (self.game.has_judge() && size.0 * size.1 > LARGE_CELLS);
            let board = self.draw(size, extreme.take())?;
            let Some(start) = self.start(&board) else { continue };
            if is_final || self.has_route(&start) == wants_route {
                return Some(board);
            }
            last = Some(board).filter(|_| self.game.has_judge());
        }
        last
    }

    /// A board in any layout and any direction. It may not be valid.
    fn draw(&mut self, (rows, cols): Size, extreme: Option<Extreme>) -> Option<Board> {
        let (most_boxes, dice) = (MAX_BOXES.min(self.inner_cells((rows, cols)) / 6), &mut self.dice);
        let is_transposed = dice.chance(0.5);
        let mut generator = Generator::new(self.game, if is_transposed { (cols, rows) } else { (rows, cols) });
        let recipe = &mut generator.recipe;
        recipe.walls = [None, None, None, Some(0.0), Some(0.0), Some(0.3)][dice.below(6)];
        recipe.hard = extreme == Some(Extreme::Hard);
        recipe.layout = match extreme {
            None => [Layout::Rooms, Layout::Winding, Layout::Severed].get(dice.below(7)).copied().unwrap_or_default(),
            Some(Extreme::Hard) => Layout::Scatter,
            // It puts the start and the target far apart.
            Some(_) => Layout::Winding,
        };
        self.drawn += 1;
        let boxes = 1 + dice.below(most_boxes);
        (generator.boxes, generator.seed) = (boxes..=boxes, self.seed);
        let mut board = Board::of(&generator.puzzle(self.drawn).ok()?.to_string());
        match extreme {
            Some(extreme) => extreme.shape(&mut board, &self.terrain),
            None => twist(&mut board, &self.terrain, dice),
        }
        [Axis::Rows, Axis::Cols].into_iter().filter(|_| dice.chance(0.5)).for_each(|axis| board.mirror(axis));
        Some(if is_transposed { board.transposed() } else { board })
    }
}
