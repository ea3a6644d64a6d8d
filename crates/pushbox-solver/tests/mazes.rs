//! The one-box searches against brute force.

use std::collections::{BTreeSet, HashSet, VecDeque};

use grid_core::random::Dice;
use pushbox_solver::{Algorithm, BitGrid, Direction, Fault, Grid, Maze, Outcome, Pos, Rules, Solver, Step};

/// Dijkstra over the rules, in the judge's order: pushes, moves, the pushes' letters, the walks' letters.
fn brute_force(maze: &Maze) -> Option<Vec<Step>> {
    let (mut queue, mut done) = (BTreeSet::from([(0, 0, Vec::new(), Vec::new(), 0)]), HashSet::new());
    let mut known = vec![(maze.start(), Vec::new())];
    while let Some((count, moves, pushes, walks, index)) = queue.pop_first() {
        let (state, steps) = known[index].clone();
        if maze.is_won(&state) {
            return Some(steps);
        }
        if !done.insert(state.clone()) {
            continue;
        }
        for step in Direction::ALL.into_iter().flat_map(|toward| [Step::Walk(toward), Step::Push(toward)]) {
            let (mut next, mut pushes, mut walks) = (state.clone(), pushes.clone(), walks.clone());
            if maze.step(&mut next, step).is_ok() && !done.contains(&next) {
                if step.is_push() { &mut pushes } else { &mut walks }.push(step.direction());
                queue.insert((count + usize::from(step.is_push()), moves + 1, pushes, walks, known.len()));
                known.push((next, [&steps[..], &[step]].concat()));
            }
        }
    }
    None
}

/// The target may lie under the player or the box.
fn random_maze(dice: &mut Dice, rows: usize, cols: usize) -> Maze {
    let walls = dice.below(35) as f64 / 100.0;
    let mut floor = BitGrid::from_fn(rows, cols, |_| !dice.chance(walls));
    loop {
        let marks = [(); 3].map(|()| dice.cell(rows, cols));
        marks.iter().for_each(|&at| floor.set(at, true));
        if let Ok(maze) = Maze::new(floor.clone(), marks[0], marks[1], marks[2]) {
            return maze;
        }
    }
}

#[test]
fn both_searches_give_the_route_that_brute_force_does() {
    let (mut dice, mut solvable) = (Dice::new(1, 0), 0);
    let mut solvers = [Algorithm::Auto, Algorithm::NestedBfs].map(|algorithm| Solver::new().with_algorithm(algorithm));
    for _ in 0..4000 {
        let (rows, cols) = (1 + dice.below(8), 2 + dice.below(8));
        let maze = random_maze(&mut dice, rows, cols);
        let best = Outcome::proved(brute_force(&maze));
        solvable += usize::from(best.route().is_some());
        for solver in &mut solvers {
            assert_eq!(solver.solve(&maze).map(|route| route.steps().to_vec()), best, "\n{maze}");
        }
    }
    assert!((1000..3000).contains(&solvable), "{solvable}");
}

#[test]
fn the_searches_agree_on_both_sides_of_every_word_boundary() {
    let (mut dice, mut auto, mut solvable) = (Dice::new(2, 0), Solver::new(), 0);
    for long in [15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129].repeat(120) {
        let short = 3 + dice.below(14);
        let maze =
            if dice.chance(0.7) { random_maze(&mut dice, short, long) } else { random_maze(&mut dice, long, short) };
        let outcome = auto.solve(&maze);
        assert_eq!(outcome, Solver::new().with_algorithm(Algorithm::NestedBfs).solve(&maze), "\n{maze}");
        if let Some(route) = outcome.route() {
            assert!(maze.is_won(&maze.replay(route).unwrap()));
            solvable += 1;
        }
        if ![maze.player(), maze.box_at()].contains(&maze.target()) {
            assert_eq!(maze.to_string().parse(), Ok(maze));
        }
    }
    assert!(solvable > 400, "{solvable}");
}

#[test]
fn the_searches_agree_on_both_sides_of_the_sizes_that_fit_in_vectors() {
    let (mut dice, mut auto, mut counts) = (Dice::new(4, 0), Solver::new(), [[0; 2]; 2]);
    for _ in 0..5000 {
        let (rows, cols) = ([7, 8, 9, 16, 17, 20, 23, 24, 25][dice.below(9)], [5, 12, 20, 30, 31, 32][dice.below(6)]);
        let maze = random_maze(&mut dice, rows, cols);
        let outcome = auto.solve(&maze);
        assert_eq!(outcome, Solver::new().with_algorithm(Algorithm::NestedBfs).solve(&maze), "\n{maze}");
        if rows < 25 && cols < 32 {
            counts[usize::from(auto.stats().algorithm == "bit-parallel")][usize::from(outcome.route().is_some())] += 1;
        }
    }
    assert!(counts.as_flattened().iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn distances_are_the_fewest_pushes_to_each_cell() {
    let (mut dice, mut solver) = (Dice::new(3, 0), Solver::new());
    for _ in 0..300 {
        let maze = random_maze(&mut dice, 5, 7);
        let (mut expected, mut done) = (Grid::filled(5, 7, None), HashSet::new());
        let mut queue = VecDeque::from([(maze.start(), 0)]);
        while let Some((state, pushes)) = queue.pop_front() {
            expected[state.boxes().next().unwrap()].get_or_insert(pushes);
            for toward in Direction::ALL.into_iter().filter(|&toward| done.insert((state.clone(), toward))) {
                let mut next = state.clone();
                if maze.step(&mut next, Step::Walk(toward)).is_ok() {
                    queue.push_front((next, pushes));
                } else if maze.step(&mut next, Step::Push(toward)).is_ok() {
                    queue.push_back((next, pushes + 1));
                }
            }
        }
        assert_eq!(solver.distances(&maze), expected, "\n{maze}");
    }
}

#[test]
fn a_long_corridor_overflows_no_stack() {
    let maze: Maze = format!("SB{}T", ".".repeat(999_997)).parse().unwrap();
    assert_eq!(maze.solve().expect("solvable").pushes(), 999_998);
}

#[test]
fn a_maze_built_in_code_is_checked() {
    let (floor, at) = (BitGrid::from_fn(1, 3, |at| at.col < 2), |col| Pos::new(0, col));
    assert_eq!(Maze::new(floor.clone(), at(0), at(0), at(1)), Err(Fault::PlayerOnBox));
    assert_eq!(Maze::new(floor, at(0), at(1), at(2)), Err(Fault::OffFloor { at: at(2) }));
}

#[cfg(feature = "serde")]
#[test]
fn an_outcome_is_stored_with_its_route_as_letters() {
    let (outcome, json) = ("S.BT".parse::<Maze>().unwrap().solve(), r#"{"optimal":"eE"}"#);
    assert_eq!(serde_json::to_string(&outcome).unwrap(), json);
    assert_eq!(outcome, serde_json::from_str(json).unwrap());
}
