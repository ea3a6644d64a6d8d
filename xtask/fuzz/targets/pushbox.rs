//! Judge mazes: what parses prints back the same, and both searches give one route that wins.
#![no_main]

use pushbox_solver::{Algorithm, Maze, Reader, Rules, Solver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for maze in Reader::new(bytes).flatten() {
        assert_eq!(maze.to_string().parse::<Maze>().as_ref(), Ok(&maze));
        let outcome = maze.solve();
        assert_eq!(outcome, Solver::new().with_algorithm(Algorithm::NestedBfs).solve(&maze));
        if let Some(route) = outcome.route() {
            assert!(maze.is_won(&maze.replay(route).unwrap()));
        }
    }
});
