//! The fewest pushes, in time linear in the maze.
//!
//! [`WallComponents`] says in constant time where the player can get to, so this search never walks. It is
//! A* with the box's distance to the target on an empty floor. A push toward the target keeps that estimate
//! and any other adds two, so the queue is just two lists: this layer and the next. For a target 3 cells
//! off, the first layer has every route of 3 pushes, the second those of 5, and so on.
//!
//! It leaves a mark on every arrival that is as early as possible, and only those can be part of a best route.

use grid_core::{Direction, Grid, Pos};

use super::course::{Cell, Choice, Course, NEVER, Walking};
use super::ground::Ground;
use super::squares::{Note, Squares};
use super::wall_components::WallComponents;
use crate::maze::model::Maze;
use crate::route::Step;
use crate::sides::{BySide, Sides, direction_of};

/// The box on a cell and the player on a side of it, as the cell times four plus the side.
#[derive(Clone, Copy, Debug, Default)]
struct Arrival(u32);

impl Arrival {
    #[inline(always)]
    fn new(cell: Cell, side: Direction) -> Self {
        Self((cell.0 * 4 + side as usize) as u32)
    }

    #[inline(always)]
    fn cell(self) -> Cell {
        Cell(self.0 as usize / 4)
    }

    #[inline(always)]
    fn side(self) -> Direction {
        direction_of(self.0)
    }
}

#[derive(Debug, Default)]
pub(super) struct Search {
    ground: Ground,
    walls: WallComponents,
    squares: Squares,
    approach: Option<(Direction, Vec<Step>)>,
    layer: Vec<Arrival>,
    later: Vec<Arrival>,
}

impl Search {
    /// The fewest pushes, provided that the player can reach the box at all.
    pub(super) fn fewest(&mut self, maze: &Maze, states: &mut u64) -> Option<u32> {
        let target = maze.target;
        let toward_target = |at: Pos| {
            let closer = BySide([at.row > target.row, at.row < target.row, at.col > target.col, at.col < target.col]);
            Sides::from_fn(|push| closer[push])
        };
        self.begin(maze, false, toward_target)?;
        let mut pushes = maze.box_at.distance(target);
        loop {
            self.flood(toward_target);
            *states += self.layer.len() as u64;
            if !self.squares.get(self.ground.cell(target), Note::Timely).is_empty() {
                return Some(pushes);
            }
            pushes += 2;
            self.next_layer()?;
        }
    }

    pub(super) fn distances(&mut self, maze: &Maze) -> Grid<Option<u32>> {
        let mut distances = Grid::filled(maze.rows(), maze.cols(), None);
        distances[maze.box_at] = Some(0);
        // With no push counted as free, the layers are those of a plain breadth-first search.
        let mut pushes = 0;
        let can_push = self.begin(maze, true, |_| Sides::NONE).is_some();
        while can_push && self.next_layer().is_some() {
            pushes += 1;
            for &arrival in &self.layer {
                distances[self.ground.pos(arrival.cell())].get_or_insert(pushes);
            }
            self.flood(|_| Sides::NONE);
        }
        distances
    }

    /// Queues the first pushes. If it makes no difference to them, whether the player can reach the box
    /// is left for later, unless `must_reach`.
    fn begin(&mut self, maze: &Maze, must_reach: bool, free: impl Fn(Pos) -> Sides) -> Option<()> {
        const USUAL_WALK: usize = 64;
        self.ground.load(maze);
        self.walls.forget();
        self.approach = None;
        self.squares.clear(self.ground.cells.len());
        self.layer.clear();
        self.later.clear();
        let cell = self.ground.cell(maze.box_at);
        let open = self.ground.open_sides(cell);
        let mut side = open.first()?;
        if must_reach || self.walls.joined(&self.ground, cell, side) != open {
            let any = BySide::from_fn(|push| if open.has(push.opposite()) { 0 } else { NEVER });
            let mut walk = Vec::with_capacity(USUAL_WALK);
            let nearest = self.ground.choose(self.ground.cell(maze.player), cell, any, Choice::NONE, Some(&mut walk));
            if nearest == Choice::NONE {
                return None;
            }
            side = nearest.push().opposite();
            self.approach = Some((nearest.push(), walk));
        }
        self.open(cell, side, &free);
        self.squares.settle(cell);
        Some(())
    }

    /// Follows the layer's arrivals, and those that `free` pushes add to it.
    #[inline]
    fn flood(&mut self, free: impl Fn(Pos) -> Sides) {
        let mut head = 0;
        while let Some(&arrival) = self.layer.get(head) {
            head += 1;
            let (cell, side) = (arrival.cell(), arrival.side());
            self.squares.add(cell, Note::Timely, Sides::one(side) - self.squares.get(cell, Note::Settled));
            if !self.squares.get(cell, Note::Reached).has(side) {
                self.open(cell, side, &free);
            }
        }
    }

    /// Queues every push that a player on `side` of the box can get to.
    #[inline]
    fn open(&mut self, cell: Cell, side: Direction, free: &impl Fn(Pos) -> Sides) {
        let sides = self.walls.joined(&self.ground, cell, side);
        self.squares.add(cell, Note::Reached, sides);
        let pushes = sides.opposite() & self.ground.open_sides(cell);
        let free = free(self.ground.pos(cell));
        let arrivals = BySide::from_fn(|push| Arrival::new(self.ground.step(cell, push), push.opposite()));
        append(&mut self.layer, arrivals, pushes & free);
        append(&mut self.later, arrivals, pushes - free);
    }

    fn next_layer(&mut self) -> Option<()> {
        for arrival in self.layer.drain(..) {
            self.squares.settle(arrival.cell());
        }
        std::mem::swap(&mut self.layer, &mut self.later);
        (!self.layer.is_empty()).then_some(())
    }
}

impl Course for Search {
    fn cells(&self) -> usize {
        self.ground.cells.len()
    }

    fn cell(&self, at: Pos) -> Cell {
        self.ground.cell(at)
    }

    #[inline]
    fn step(&self, cell: Cell, toward: Direction) -> Cell {
        self.ground.step(cell, toward)
    }

    #[inline]
    fn is_floor(&self, cell: Cell) -> bool {
        self.ground.is_floor(cell)
    }

    #[inline]
    fn arrivals(&self, cell: Cell, _pushes: u32) -> Sides {
        self.squares.get(cell, Note::Timely)
    }

    fn joined(&mut self, cell: Cell, side: Direction) -> Sides {
        self.walls.joined(&self.ground, cell, side)
    }

    fn choose(
        &mut self,
        from: Cell,
        box_at: Cell,
        after: BySide<Walking>,
        best: Choice,
        steps: Option<&mut Vec<Step>>,
    ) -> Choice {
        self.ground.choose(from, box_at, after, best, steps)
    }

    fn take_approach(&mut self) -> Option<(Direction, Vec<Step>)> {
        self.approach.take()
    }

    #[inline]
    fn best_push(&self, cell: Cell, side: Direction) -> Direction {
        self.squares.best_push(cell, side)
    }

    #[inline]
    fn set_best_push(&mut self, cell: Cell, side: Direction, push: Direction) {
        self.squares.set_best_push(cell, side, push);
    }
}

/// Appends the arrivals that are `wanted`, with no branch on which they are.
#[inline]
fn append(list: &mut Vec<Arrival>, arrivals: BySide<Arrival>, wanted: Sides) {
    let (mut chosen, mut count) = ([Arrival::default(); 4], 0);
    for push in Direction::ALL {
        chosen[count % 4] = arrivals[push];
        count += usize::from(wanted.has(push));
    }
    list.extend_from_slice(&chosen);
    list.truncate(list.len() - 4 + count);
}
