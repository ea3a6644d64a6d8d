//! What the two Sokoban targets share.

use std::time::Duration;

use pushbox_solver::sokoban::{Collection, Format, Goal, Level, Reader, Solver};
use pushbox_solver::{Limits, Maze, Rules};

/// An empty margin is read as indentation, and so does not come back.
fn without_margin(level: &Level) -> String {
    let text = level.to_string();
    let margin = text.lines().filter_map(|row| row.find(|c| c != ' ' && c != '-')).min().unwrap_or(0);
    text.lines().flat_map(|row| [row.get(margin..).unwrap_or("").trim_matches('-'), "\n"]).collect()
}

/// Whatever parses comes back the same from SLC, and converts to the other formats without a panic. It is solved for a
/// moment, and its route must win.
pub fn solve_and_replay(bytes: &[u8]) {
    if let Ok(collection) = Collection::read(bytes) {
        let boards = |collection: &Collection| -> Vec<String> {
            collection.entries.iter().filter_map(|entry| entry.level().ok().map(without_margin)).collect()
        };
        let again = Collection::read(collection.convert(Format::Slc).as_bytes()).unwrap();
        assert_eq!(boards(&again), boards(&collection));
        for format in [Format::Xsb, Format::Sok] {
            _ = Collection::read(collection.convert(format).as_bytes());
        }
    }
    let goal = [Goal::PushesMoves, Goal::MovesPushes, Goal::Pushes, Goal::Moves, Goal::Any][bytes.len() % 5];
    let mut solver = Solver::new().with_goal(goal).with_limits(Limits::default().with_time(Duration::from_millis(20)));
    for level in Reader::new(bytes).flatten().take(3) {
        _ = Maze::try_from(&level);
        if let Some(route) = solver.solve(&level).route() {
            assert!(level.is_won(&level.replay(route).unwrap()));
        }
    }
}
