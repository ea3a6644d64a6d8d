//! A level with one box is a maze with a wall round it.

use grid_core::{BitGrid, Pos};

use crate::maze::Maze;
use crate::sokoban::fault::Fault;
use crate::sokoban::level::Level;

fn moved(at: Pos, by: i32) -> Pos {
    Pos::new(at.row + by, at.col + by)
}

/// The maze inside a wall. It fails if that is too large for a level.
impl TryFrom<&Maze> for Level {
    type Error = Fault;

    fn try_from(maze: &Maze) -> Result<Self, Fault> {
        let (rows, cols) = (maze.rows() + 2, maze.cols() + 2);
        Self::check_size(rows, cols)?;
        let floor = BitGrid::from_fn(rows, cols, |at| maze.floor().contains(moved(at, -1)));
        Self::new(floor, moved(maze.player(), 1), [moved(maze.box_at(), 1)], [moved(maze.target(), 1)])
    }
}

/// The level less the wall round it, with what lies outside its walls made rock. It must have one box.
impl TryFrom<&Level> for Maze {
    type Error = Fault;

    fn try_from(level: &Level) -> Result<Self, Fault> {
        let (Some(box_at), Some(target), 1) = (level.start.boxes().next(), level.goals().next(), level.goals.len())
        else {
            return Err(Fault::NotOneBox { boxes: level.goals.len() });
        };
        let (rows, cols, marks) = (level.rows(), level.cols(), [level.start.player, box_at, target]);
        let edge = || {
            Pos::all(rows, cols)
                .filter(|at| [0, rows as i32 - 1].contains(&at.row) || [0, cols as i32 - 1].contains(&at.col))
        };
        let (mut floor, interior) = (level.floor.clone(), level.interior());
        for at in edge() {
            if floor.contains(at) && !interior.contains(at) {
                level.floor.joined_to(at).iter().for_each(|outside| floor.set(outside, marks.contains(&outside)));
            }
        }
        let wall = usize::from(edge().all(|at| !floor.contains(at)));
        let inner = BitGrid::from_fn(rows - 2 * wall, cols - 2 * wall, |at| floor.contains(moved(at, wall as i32)));
        let [player, box_at, target] = marks.map(|at| moved(at, -(wall as i32)));
        Ok(Self::new(inner, player, box_at, target).expect("the pieces of a level are on its floor"))
    }
}
