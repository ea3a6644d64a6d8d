//! Sokoban boards, large levels and limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use pushbox_solver::sokoban::{Fault, Goal, Helpers, Level, Reader, Solver};
use pushbox_solver::{BitGrid, Limit, Limits, Maze, Outcome, Pos, Puzzle, Rules, TextFault};

#[test]
fn every_spelling_gives_the_same_level() {
    let level: Level = "######\n#+$* #\n#    #\n######".parse().unwrap();
    for text in ["6#|#+$*-#|#4_#|6#", "######\r#PbB_#\r#\u{a0}   #  \r######", "\t2(3#)|#+$* #|\n\t#    #\n\t######"] {
        assert_eq!(text.parse().as_ref(), Ok(&level), "{text}");
    }
    assert_eq!(level.to_string().parse(), Ok(level));
}

#[test]
fn a_level_with_no_wall_prints_back_the_same() {
    let level =
        Level::new(BitGrid::from_fn(4, 5, |_| true), Pos::new(1, 1), [Pos::new(2, 2)], [Pos::new(2, 3)]).unwrap();
    assert_eq!(level.to_string().parse(), Ok(level));
}

#[test]
fn a_solution_in_reverse_gives_the_same_pushes_forwards() {
    let level: Level = "7#|#@-$-.#|#5-#|7#".parse().unwrap();
    let forwards = |text: &str| level.parse_route(text).unwrap().to_string();
    for text in ["[rrr]LL", "[rrr]2Ll", "[]drrruLL*", "[]d[urrr]LL"] {
        assert_eq!(forwards(text), "rRR", "{text}");
    }
    assert_eq!(forwards("[rrr]LLd"), "rduRR");
    // The first wins as it stands. The others pull too little, pull nothing, and jump after a pull.
    for text in ["[rR]R", "[rrr]L", "[rr]LL", "[rrr]L[]L"] {
        assert_eq!(forwards(text), text.replace(['[', ']'], ""));
    }
}

#[test]
fn a_run_length_bomb_is_refused() {
    let error = "99(99(99(99#)))@$.".parse::<Level>().unwrap_err();
    assert!(matches!(error.cause(), Fault::Text(TextFault::TooLarge { .. })));
}

#[cfg(feature = "slc")]
#[test]
fn deeply_nested_xml_is_refused() {
    let error = format!("<?xml version='1.0'?>{}", "<a>".repeat(100_000)).parse::<Level>().unwrap_err();
    assert_eq!(error.cause().to_string(), "bad XML: nested more than 32 deep");
}

/// An open floor with boxes on a lattice, each `gap` cells left of its goal.
fn lattice(rows: usize, cols: usize, gap: i32) -> Level {
    let boxes = Pos::all(rows - 1, cols - gap as usize).filter(|at| at.row % 2 == 1 && at.col % (gap + 2) == 1);
    let goals = boxes.clone().map(|at| Pos::new(at.row, at.col + gap));
    Level::new(BitGrid::from_fn(rows, cols, |_| true), Pos::new(0, 0), boxes, goals).unwrap()
}

#[test]
fn every_size_of_board_is_solved() {
    for (rows, cols) in [(5, 20), (5, 26), (5, 40), (5, 62), (5, 63), (9, 62), (5, 100), (25, 62), (100, 100)] {
        let floor = BitGrid::from_fn(rows, cols, |_| true);
        let (row, col) = (rows as i32 - 2, cols as i32 - 2);
        let boxes = [Pos::new(1, 1), Pos::new(row, col)];
        let level = Level::new(floor, Pos::new(0, 0), boxes, [Pos::new(2, 2), Pos::new(row - 1, col - 2)]).unwrap();
        let outcome = Solver::new().with_goal(Goal::Pushes).solve(&level);
        assert!(level.is_won(&level.replay(outcome.route().unwrap()).unwrap()));
        assert_eq!(outcome.map(|route| route.pushes()), Outcome::Optimal(5), "{rows}x{cols}");
    }
}

#[test]
fn hundreds_of_boxes_are_solved_with_helpers() {
    let level = lattice(30, 30, 1);
    let outcome = Solver::new().with_goal(Goal::Pushes).with_helpers(Helpers::new(2)).solve(&level);
    assert!(level.is_won(&level.replay(outcome.route().unwrap()).unwrap()));
    assert_eq!(outcome.map(|route| route.pushes()), Outcome::Optimal(140));
}

#[test]
fn the_distance_to_a_cell_is_that_of_the_nearest_box_alone() {
    let level: Level = "9#|#2-#4-#|#-$#-$#-#|#2-@2-#.#|##$#3-.#|#.2-#3-#|9#|#*#".parse().unwrap();
    let alone = |at| Maze::new(level.floor().clone(), level.start().player(), at, at).unwrap();
    let each: Vec<_> = level.start().boxes().map(|at| pushbox_solver::Solver::new().distances(&alone(at))).collect();
    for (at, &distance) in Solver::new().distances(&level).iter() {
        assert_eq!(distance, each.iter().filter_map(|distances| distances[at]).min(), "{at}");
    }
}

#[test]
fn a_limit_never_passes_for_a_proof() {
    let crowded: Level = "-8#|##2-.3-##|#-$-*$$.-#|#-.$-#-*-#|##-*-.$.-#|#2-$.$-*##|#-.-$-.@#|9#".parse().unwrap();
    let cancelled = Limits::default();
    cancelled.cancel();
    let limits = [
        (Limits::default().with_time(Duration::ZERO), Limit::Time),
        (Limits::default().with_memory(1), Limit::Memory),
        (cancelled, Limit::Cancelled),
    ];
    for (limits, expected) in limits {
        match Solver::new().with_limits(limits).solve(&crowded) {
            Outcome::Unknown { limit, lower_bound: Some(1..=21) } => assert_eq!(limit, expected),
            outcome => panic!("{outcome:?}"),
        }
    }
}

#[test]
fn a_seed_always_finds_the_same_route_and_another_finds_another() {
    let mut levels = Reader::new(include_str!("../src/sokoban/tests/signature.xsb").as_bytes()).map(Result::unwrap);
    let level = levels.find(|level| level.title() == Some("Goal room")).unwrap();
    let limits = Limits::default().with_time(Duration::MAX).with_work(3_000_000);
    let solver = || Solver::new().with_goal(Goal::Any).with_limits(limits.clone());
    let route = |mut solver: Solver| solver.solve(&level).into_route().unwrap();
    let [usual, one, again] = [0, 1 << 40, 1 << 40].map(|seed| route(solver().with_seed(seed)));
    assert_eq!((&usual, &one), (&route(solver()), &again));
    assert_ne!(usual, one);
}

#[test]
fn a_search_reports_progress_and_keeps_its_route_when_cancelled() {
    let (level, limits, reported) = (lattice(12, 16, 3), Limits::default(), Arc::new(AtomicU64::new(0)));
    let (canceller, best) = (limits.clone(), reported.clone());
    let limits = limits.with_progress(move |progress| {
        if let Some(moves) = progress.best {
            best.store(moves, Relaxed);
            canceller.cancel();
        }
    });
    let outcome = Solver::new().with_goal(Goal::Moves).with_limits(limits).solve(&level);
    let Outcome::Unproved { route, lower_bound: Some(bound) } = outcome else { panic!("{outcome:?}") };
    assert!(level.is_won(&level.replay(&route).unwrap()));
    assert!(45 <= bound && bound < route.moves() && route.moves() <= reported.load(Relaxed));
}

#[test]
fn the_examples_of_the_two_passes_and_of_a_penalty_are_true() {
    let solve = |level: &str| level.parse::<Level>().unwrap().solve().expect("solvable");
    assert_eq!(solve("6#|#@3-#|#-$$-#|#-..-#|6#").to_string(), "rDurD");
    assert_eq!(solve("8#|#6-#|#6-#|#-$$-..#|#6-#|#@5-#|8#").pushes(), 8);
}
