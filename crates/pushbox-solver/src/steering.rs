//! What a board on a screen asks: how to get to a cell, and where a box can be taken.
//!
//! With the other boxes as walls, one box is a maze. So the maze solver answers for that.

use std::collections::VecDeque;

use grid_core::{BitGrid, Direction, Grid, Pos};

use crate::maze::{Maze, Solver};
use crate::route::Step;
use crate::rules::State;

impl State {
    /// A shortest walk on `floor` to a cell, which moves no box.
    ///
    /// ```
    /// use pushbox_solver::sokoban::{Level, Route};
    /// use pushbox_solver::{Pos, Rules};
    ///
    /// let level: Level = "6#|#@$-.#|#4-#|6#".parse()?;
    /// let (state, floor) = (level.start(), level.floor());
    /// let walk: Route = state.walk_to(floor, Pos::new(1, 3)).unwrap().into_iter().collect();
    /// assert_eq!(walk.to_string(), "drru");
    ///
    /// let places = state.push_targets(floor, Pos::new(1, 2));
    /// assert_eq!(places.iter().count(), 4);
    /// assert_eq!(state.push_to(floor, Pos::new(1, 2), Pos::new(1, 4)).unwrap().len(), 2);
    /// # Ok::<(), pushbox_solver::sokoban::ParseError>(())
    /// ```
    pub fn walk_to(&self, floor: &BitGrid, to: Pos) -> Option<Vec<Step>> {
        // The search goes out from the end, so that each cell learns its way there.
        let free = self.free(floor);
        let (mut ways, mut queue) = (Grid::filled(floor.rows(), floor.cols(), None), VecDeque::new());
        queue.extend(free.contains(to).then_some(to));
        while let Some(at) = queue.pop_front() {
            for toward in Direction::ALL {
                let before = at.step(toward.opposite());
                if before != to && free.contains(before) && ways[before].is_none() {
                    ways[before] = Some(toward);
                    queue.push_back(before);
                }
            }
        }
        let (mut at, mut steps) = (self.player, Vec::new());
        while at != to {
            let toward = (*ways.get(at)?)?;
            steps.push(Step::Walk(toward));
            at = at.step(toward);
        }
        Some(steps)
    }

    /// The cells that the box on `from` can be pushed to, its own among them, while the others stay where they are.
    pub fn push_targets(&self, floor: &BitGrid, from: Pos) -> BitGrid {
        let distances = self.one_box(floor, from, from).map(|maze| Solver::new().distances(&maze));
        BitGrid::from_fn(floor.rows(), floor.cols(), |at| distances.as_ref().is_some_and(|pushes| pushes[at].is_some()))
    }

    /// The steps that take the box on `from` to one of those cells, in the fewest pushes and then the fewest moves.
    pub fn push_to(&self, floor: &BitGrid, from: Pos, to: Pos) -> Option<Vec<Step>> {
        Some(self.one_box(floor, from, to)?.solve().route()?.steps().to_vec())
    }

    fn free(&self, floor: &BitGrid) -> BitGrid {
        let mut free = floor.clone();
        self.boxes().for_each(|at| free.set(at, false));
        free
    }

    fn one_box(&self, floor: &BitGrid, from: Pos, to: Pos) -> Option<Maze> {
        let mut free = self.has_box(from).then(|| self.free(floor))?;
        free.set(from, true);
        Maze::new(free, self.player, from, to).ok()
    }
}
