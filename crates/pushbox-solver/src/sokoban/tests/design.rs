//! Rating and making levels, against searches that go a step at a time by the rules.

use std::collections::{BTreeSet, HashSet, VecDeque};

use grid_core::random::{GenerateError, Recipe};
use grid_core::{Direction, Limits, Pos, Rules, Tier};

use crate::rules::State;
use crate::sokoban::rating::PushGraph;
use crate::sokoban::{Goal, Level, Solver, compose, generate, generate_by_moves, generate_maze_by_moves, rate};

/// Each legal step: where it leads, and the cells that it takes a box from and to.
fn steps(level: &Level, state: &State) -> Vec<(State, Option<(Pos, Pos)>)> {
    let step = |toward: Direction| {
        let (mut next, step) = (state.clone(), state.step_toward(toward));
        level.step(&mut next, step).ok()?;
        let push = step.is_push().then(|| (next.player, next.player.step(toward)));
        Some((next, push))
    };
    Direction::ALL.into_iter().filter_map(step).collect()
}

/// The least cost of a win, where each step costs 0 or 1 and may change a note that is carried along.
fn least<N: Clone + Eq + std::hash::Hash>(
    level: &Level,
    note: N,
    cost: impl Fn(&N, Option<(Pos, Pos)>) -> (u32, N),
) -> Option<u32> {
    let (mut waiting, mut seen) = (VecDeque::from([(level.start(), note, 0)]), HashSet::new());
    while let Some((state, note, spent)) = waiting.pop_front() {
        if level.is_won(&state) {
            return Some(spent);
        } else if seen.insert((state.clone(), note.clone())) {
            for (next, push) in steps(level, &state) {
                match cost(&note, push) {
                    (0, note) => waiting.push_front((next, note, spent)),
                    (_, note) => waiting.push_back((next, note, spent + 1)),
                }
            }
        }
    }
    None
}

fn fewest_moves(level: &Level) -> Option<u32> {
    least(level, (), |(), _| (1, ()))
}

fn fewest_runs(level: &Level) -> Option<u32> {
    least(level, None, |&last, push| push.map_or((0, last), |(from, to)| (u32::from(last != Some(from)), Some(to))))
}

/// With three boxes, one group is a single box.
fn split_of_three(level: &Level) -> Option<u32> {
    let cost = |&(lone, last): &(Pos, Option<bool>), push: Option<(Pos, Pos)>| match push {
        None => (0, (lone, last)),
        Some((from, to)) => {
            (u32::from(last != Some(from == lone)), (if from == lone { to } else { lone }, Some(from == lone)))
        }
    };
    level.start.boxes().filter_map(|lone| least(level, (lone, None), cost)).min()
}

fn dead_share(level: &Level) -> f64 {
    let live = |cells: &BTreeSet<Pos>, at: Pos| {
        Direction::ALL
            .into_iter()
            .any(|way| cells.contains(&at.step(way)) && level.floor.contains(at.step(way.opposite())))
    };
    let grown =
        |cells: BTreeSet<Pos>, _| level.floor.iter().filter(|&at| cells.contains(&at) || live(&cells, at)).collect();
    let live_cells = level.floor.iter().fold(level.goals.clone(), grown);
    let (mut waiting, mut seen) = (vec![level.start()], HashSet::new());
    while let Some(state) = waiting.pop() {
        if state.boxes.is_subset(&live_cells) && seen.insert(state.clone()) && !level.is_won(&state) {
            waiting.extend(steps(level, &state).into_iter().map(|(next, _)| next));
        }
    }
    // A position stands for all the places that its player can walk to.
    let position = |state: State| {
        let mut free = level.floor.clone();
        state.boxes().for_each(|at| free.set(at, false));
        State { player: free.joined_to(state.player).iter().next().unwrap(), ..state }
    };
    let positions: HashSet<State> = seen.into_iter().map(position).collect();
    let is_dead = |state: &&State| fewest_moves(&Level { start: (*state).clone(), ..level.clone() }).is_none();
    positions.iter().filter(is_dead).count() as f64 / positions.len() as f64
}

#[test]
fn the_push_graph_gives_the_runs_the_split_and_the_dead_share() {
    for index in 0..25 {
        let level = generate(&Recipe::new(6, 6), 3, 2, index).unwrap();
        let graph = PushGraph::of(&level, &mut Limits::default().start()).unwrap().unwrap();
        assert_eq!((graph.runs(), graph.split()), (fewest_runs(&level), split_of_three(&level)), "{level}");
        assert_eq!(graph.dead_share(), dead_share(&level), "{level}");
    }
}

#[test]
fn a_level_that_cannot_be_searched_whole_gets_an_estimate_from_its_route() {
    let [small, large] = [1, 30].map(|rows| {
        let level: Level = format!("7#|#.$@$.#|{}7#", "#5-#|".repeat(rows)).parse().unwrap();
        rate(&level, level.solve().route().unwrap(), &Limits::default())
    });
    assert_eq!(
        [small, large].map(|it| (it.estimated, it.runs, it.dead.is_some())),
        [(false, Some(2), true), (true, Some(2), false)]
    );
    assert!((small.difficulty - large.difficulty).abs() < 10.0);
}

#[test]
fn a_composed_level_has_the_runs_of_its_tier_and_fits_its_size() {
    let cases = [(Tier::Easy, 4, (8, 8), 4..=6), (Tier::Medium, 3, (8, 9), 6..=9), (Tier::Easy, 2, (5, 16), 3..=4)];
    for (index, (tier, boxes, (rows, cols), runs)) in cases.into_iter().cycle().take(12).enumerate() {
        let level = compose(&Recipe::new(rows, cols), tier, boxes, 1, index as u64).unwrap();
        assert!(level.rows() <= rows && level.cols() <= cols && level.goals.len() == boxes, "{level}");
        assert!(runs.contains(&fewest_runs(&level).unwrap()), "{level}");
    }
    assert_eq!(compose(&Recipe::new(5, 5), Tier::Hard, 2, 1, 0), Err(GenerateError::NoneOfTier { tier: Tier::Hard }));
}

#[test]
fn the_fewest_moves_are_in_the_range() {
    for (index, moves) in (0..60).zip([1..=1, 2..=5, 8..=12, 25..=30, 1..=999].into_iter().cycle()) {
        let level = generate_by_moves(&Recipe::new(7, 7), 2, moves.clone(), 1, index).unwrap();
        assert!(moves.contains(&fewest_moves(&level).unwrap()), "{level}");
        let maze = generate_maze_by_moves(&Recipe::new(6, 7), moves.clone(), 1, index).unwrap();
        assert_eq!(maze.to_string().parse().as_ref(), Ok(&maze));
        let counts =
            [fewest_moves(&Level::try_from(&maze).unwrap()).unwrap(), maze.solve().route().unwrap().moves() as u32];
        assert!(counts.iter().all(|count| moves.contains(count)), "{maze}");
    }
}

#[test]
fn moves_that_are_too_many_for_the_backward_search_are_reached_by_pulling_on() {
    let level = generate_by_moves(&Recipe::new(11, 11), 4, 30..=34, 1, 0).unwrap();
    assert!((30..=34).contains(&Solver::new().with_goal(Goal::Moves).solve(&level).expect("solvable").moves()));
}
