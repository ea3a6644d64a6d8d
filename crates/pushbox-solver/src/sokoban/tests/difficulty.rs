//! The generator's own search against the solver.

use grid_core::Goal;
use grid_core::random::Recipe;

use crate::sokoban::difficulty::pushes_at_least;
use crate::sokoban::{Solver, generate};

#[test]
fn it_gives_the_fewest_pushes_of_a_small_level_and_no_more_for_a_large_one() {
    for (side, boxes) in [(7, 2), (11, 6)] {
        for index in 0..20 {
            let level = generate(&Recipe::new(side, side), boxes, 1, index).unwrap();
            let fewest = Solver::new().with_goal(Goal::Pushes).solve(&level).expect("solvable").pushes();
            let bound = pushes_at_least(&level).unwrap();
            assert!(bound == fewest || (boxes > 2 && (1..fewest).contains(&bound)), "{bound} for {fewest}\n{level}");
        }
    }
}
