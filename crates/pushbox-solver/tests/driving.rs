//! A search in slices, what it shows on the way, and what a board on a screen asks.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use grid_core::random::Dice;
use pushbox_solver::analysis::{analyze, analyze_in_slices};
use pushbox_solver::sokoban::{Goal, Helpers, Level, Reader, Solver};
use pushbox_solver::{
    BitGrid, Direction, Limit, Limits, Metric, Outcome, Pos, Position, Puzzle, Rules, Search, State, Step,
};

const WORK: u64 = 4_000_000;

fn levels() -> impl Iterator<Item = Level> {
    Reader::new(include_str!("../src/sokoban/tests/signature.xsb").as_bytes()).map(Result::unwrap)
}

fn untimed() -> Limits {
    Limits::default().with_time(Duration::MAX)
}

#[test]
fn ten_slices_end_as_one_run_of_the_same_work() {
    let (mut unproved, mut pushes_proved) = (0, 0);
    for level in levels() {
        let mut whole = Solver::new().with_limits(untimed().with_work(WORK));
        let (expected, mut solver) = (whole.solve(&level), Solver::new());
        let mut search = Search::best_route(&mut solver, Position::start(&level), &untimed());
        let has_ended = (1..=10).any(|slice| search.run_to_work(slice * WORK / 10).is_some());
        let (interim, outcome) = (search.interim(), search.stop());
        assert_eq!((outcome.route(), solver.stats().states), (expected.route(), whole.stats().states));
        assert_eq!((interim.work, has_ended), (whole.stats().work, whole.stats().limit.is_none()));
        if let Outcome::Unproved { route, lower_bound } = outcome {
            assert_eq!([whole.stats().limit, solver.stats().limit], [Some(Limit::Work), Some(Limit::Cancelled)]);
            assert_eq!((interim.metrics, interim.lower_bound), (Some(Level::metrics(&route)), lower_bound));
            assert_eq!(interim.proved() == Some(Metric::Pushes), lower_bound == Some(route.pushes()));
            pushes_proved += usize::from(interim.proved().is_some());
            assert_eq!(interim.route, Some(route.to_string()));
            unproved += 1;
        }
    }
    assert!(unproved > 0 && pushes_proved > 0, "{unproved}, {pushes_proved}");
}

#[test]
fn an_analysis_in_the_shortest_slices_is_the_analysis() {
    let mut pauses = 0;
    for level in levels() {
        let (start, limits, mut solver) = (Position::start(&level), untimed().with_work(WORK), Solver::new());
        let expected = analyze(&mut Solver::new(), &start, &[], &limits).unwrap();
        let mut search = analyze_in_slices(&mut solver, start, &[], &limits).unwrap();
        while search.run_for(Duration::ZERO).is_none() {
            pauses += 1;
        }
        assert_eq!(format!("{:?}", search.finish()), format!("{expected:?}"));
    }
    assert!(pauses > 100, "{pauses}");
}

#[test]
fn the_time_between_slices_does_not_count_and_helpers_pause_too() {
    let level = levels().find(|level| level.title() == Some("Crowded")).unwrap();
    let mut solver = Solver::new().with_goal(Goal::Moves).with_helpers(Helpers::new(2));
    let mut search = Search::best_route(&mut solver, Position::start(&level), &Limits::default());
    assert!(search.run_to_work(WORK).is_none());
    let paused = search.interim();
    std::thread::sleep(Duration::from_secs(2));
    assert!(search.interim() == paused && search.run_for(Duration::ZERO).is_none());
    assert!(search.interim().work > paused.work && search.interim().elapsed < paused.elapsed + Duration::from_secs(2));
}

#[test]
fn other_threads_go_on_while_the_observer_is_busy() {
    let (level, limits) = (levels().find(|level| level.title() == Some("Crowded")).unwrap(), untimed());
    let (canceller, (sender, calls)) = (limits.clone(), std::sync::mpsc::channel());
    let calls = Arc::new(Mutex::new(Some(calls)));
    // The first call that comes when helpers are at work waits for another, which must be from one of them.
    let limits = limits.with_observer(move |interim| {
        let waiting = calls.lock().unwrap().take_if(|_| interim.work > WORK);
        match waiting {
            Some(calls) => {
                calls.try_iter().count();
                calls.recv_timeout(Duration::from_secs(60)).unwrap();
                canceller.cancel();
            }
            None => _ = sender.send(()),
        }
    });
    let mut solver = Solver::new().with_goal(Goal::Moves).with_helpers(Helpers::new(2)).with_limits(limits);
    _ = solver.solve(&level);
    assert_eq!(solver.stats().limit, Some(Limit::Cancelled));
}

/// The least pushes and moves to each state, by steps that move no box but the one on `mover`.
fn brute_force(level: &Level, start: &State, mover: Option<Pos>) -> HashMap<State, (usize, usize)> {
    let (mut best, mut queue) = (HashMap::from([(start.clone(), (0, 0))]), VecDeque::from([start.clone()]));
    while let Some(state) = queue.pop_front() {
        for step in Direction::ALL.map(|toward| state.step_toward(toward)) {
            let (mut next, (pushes, moves)) = (state.clone(), best[&state]);
            let cost = (pushes + usize::from(step.is_push()), moves + 1);
            if level.step(&mut next, step).is_ok()
                && start.boxes().all(|at| Some(at) == mover || next.has_box(at))
                && best.get(&next).is_none_or(|&known| cost < known)
            {
                best.insert(next.clone(), cost);
                queue.push_back(next);
            }
        }
    }
    best
}

#[test]
fn walks_pushes_and_dead_cells_are_brute_forces() {
    let (mut dice, mut far_pushes) = (Dice::new(1, 0), 0);
    for _ in 0..300 {
        let floor = BitGrid::from_fn(5, 6, |_| dice.chance(0.85));
        let [player, mover, other, goal, other_goal] = std::array::from_fn(|_| dice.cell(5, 6));
        let Ok(level) = Level::new(floor.clone(), player, [mover, other], [goal, other_goal]) else { continue };
        let start = level.start();
        let (walks, pushes) = (brute_force(&level, &start, None), brute_force(&level, &start, Some(mover)));
        let (targets, dead) = (start.push_targets(&floor, mover), level.dead_cells());
        let replayed = |steps: Vec<Step>| {
            let cost = (steps.iter().filter(|step| step.is_push()).count(), steps.len());
            (level.replay(steps).unwrap(), cost)
        };
        for at in Pos::all(6, 7) {
            let walk = walks.iter().find(|(state, _)| state.player() == at).map(|(state, &cost)| (state.clone(), cost));
            assert_eq!(start.walk_to(&floor, at).map(replayed), walk);

            let is_there = |state: &State| state.has_box(at) && (at != other || at == mover);
            let best = pushes.iter().filter(|(state, _)| is_there(state)).map(|(_, &cost)| cost).min();
            let found = start.push_to(&floor, mover, at).map(replayed);
            assert!(found.as_ref().is_none_or(|(state, _)| is_there(state)));
            assert_eq!((found.map(|(_, cost)| cost), targets.contains(at)), (best, best.is_some()));
            far_pushes += usize::from(best.is_some_and(|(pushes, _)| pushes > 2));

            let lone = |side: Direction| Level::new(floor.clone(), at.step(side), [at], [goal]).ok();
            let reaches_goal = |lone: Level| {
                brute_force(&lone, &lone.start(), Some(at))
                    .keys()
                    .any(|state| state.boxes().all(|at| level.is_goal(at)))
            };
            let is_live = level.is_goal(at) || Direction::ALL.into_iter().filter_map(lone).any(reaches_goal);
            assert_eq!(dead.contains(at), level.interior().contains(at) && !is_live, "{at}\n{level}");
        }
    }
    assert!(far_pushes > 100, "{far_pushes}");
}

#[cfg(feature = "generate")]
#[test]
fn generating_can_be_cancelled() {
    let (mut recipe, limits) = (pushbox_solver::Recipe::new(9, 9), Limits::default());
    let unlimited = pushbox_solver::sokoban::generate(&recipe, 3, 1, 0);
    recipe.limits = Some(limits.clone());
    assert_eq!(pushbox_solver::sokoban::generate(&recipe, 3, 1, 0), unlimited);
    limits.cancel();
    let stopped = pushbox_solver::GenerateError::Stopped(Limit::Cancelled);
    assert_eq!(pushbox_solver::sokoban::generate(&recipe, 3, 1, 0), Err(stopped));
}

#[cfg(feature = "serde")]
#[test]
fn puzzles_analyses_and_rulings_are_stored_and_come_back() {
    use pushbox_solver::judge::{Claim, Judge};

    fn again<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
    }
    let level = "7#|#@$-.-#|#5-#|7#".parse::<Level>().unwrap().with_title(Some("Hall".into()));
    let maze =
        pushbox_solver::Maze::new(level.floor().clone(), Pos::new(1, 1), Pos::new(1, 2), Pos::new(1, 1)).unwrap();
    assert_eq!((&again(&level), again(&maze)), (&level, maze));
    let analysis = analyze(&mut Solver::new(), &Position::start(&level), &[], &untimed()).unwrap();
    assert_eq!((again(&analysis).next, again(&analysis).unused), (analysis.next, analysis.unused));
    let ruling = Judge::new(&mut Solver::new(), &level).rule(&Claim::route("Ru"));
    assert_eq!(again(&ruling), ruling);
    let walled_up = serde_json::to_string(&level).unwrap().replacen("#.", "##", 1);
    assert!(serde_json::from_str::<Level>(&walled_up).is_err());
}

#[test]
fn goals_steps_and_outcomes_print_and_goals_parse() {
    assert_eq!(
        ["moves-pushes", "none"].map(|name| name.parse::<Goal>().unwrap().to_string()),
        ["moves-pushes", "none"]
    );
    assert!("fast".parse::<Goal>().is_err() && Step::Push(Direction::Left).to_string() == "push left");
    let unknown = Outcome::<String>::Unknown { limit: Limit::Work, lower_bound: Some(7) };
    assert_eq!(unknown.to_string(), "unknown (work limit, at least 7)");
}
