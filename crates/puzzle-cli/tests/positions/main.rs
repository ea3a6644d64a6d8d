//! Solving and analysis from any position, against one brute force that serves all three games. It tests the
//! libraries directly, not through the kit.

mod model;
mod puzzles;
mod reasons;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::hash::Hash;
use std::time::Duration;

use bloxorz_solver::{Algorithm, Block, Piece, Stage};
use grid_core::analysis::{Analysis, Analyst, Loss, Needless, Reason, ReasonKind, Uniqueness, analyze};
use grid_core::random::Dice;
use grid_core::{Goal, Limits, Outcome, Pos, Position, Puzzle, Rules};
use model::{Cost, Graph, cost, plus};
use pushbox_solver::sokoban::{self, Level};
use pushbox_solver::{Maze, Step};

/// What a game adds to the checks.
trait Checked: Puzzle<State: Eq + Hash> + Display {
    /// Whether routes that differ in such a step are different.
    fn counts(step: Self::Step) -> bool;

    fn check_reason(position: &Position<Self>, reason: &Reason);

    /// The switches and the bridges that can go, from a position whose best route costs this much.
    fn needless(_position: &Position<Self>, _best: Option<Cost>) -> [Vec<char>; 2] {
        Default::default()
    }

    fn floor(&self) -> BTreeSet<Pos>;

    /// The cells that the pieces are on in a state, or have just landed on.
    fn cells(state: &Self::State, last: Option<(&Self::State, Self::Step)>) -> Vec<Pos>;
}

impl Checked for Stage {
    fn counts(step: bloxorz_solver::Step) -> bool {
        step != bloxorz_solver::Step::Swap
    }

    fn check_reason(position: &Position<Self>, reason: &Reason) {
        reasons::of_stage(position, reason);
    }

    fn needless(position: &Position<Self>, best: Option<Cost>) -> [Vec<char>; 2] {
        let can_go = |&gone: &char| {
            let stage = puzzles::without(position.puzzle(), gone);
            let on: Vec<char> =
                ('A'..='Z').filter(|&bridge| bridge != gone && position.state().is_on(bridge)).collect();
            let there = stage.position(position.state().piece(), &on);
            there.is_ok_and(|there| Graph::new(&stage, there.state(), Goal::Moves).best(there.state()) == best)
        };
        let letters = position.puzzle().legend().map(|(letter, _)| letter);
        <(_, _)>::into(letters.filter(can_go).partition(char::is_ascii_lowercase))
    }

    fn floor(&self) -> BTreeSet<Pos> {
        Pos::all(self.rows(), self.cols()).filter(|&at| self.tile(at) != bloxorz_solver::Tile::Void).collect()
    }

    fn cells(state: &Self::State, last: Option<(&Self::State, Self::Step)>) -> Vec<Pos> {
        let landed = last.and_then(|(before, step)| match (before.piece(), step) {
            (Piece::Whole(block), bloxorz_solver::Step::Roll(toward)) => Some(block.roll(toward).at),
            _ => None,
        });
        state.piece().cells().into_iter().chain(landed).collect()
    }
}

impl Checked for Maze {
    fn counts(step: Step) -> bool {
        step.is_push()
    }

    fn check_reason(position: &Position<Self>, reason: &Reason) {
        reasons::of_boxes(position.puzzle().floor(), &[position.puzzle().target()], position.state(), reason);
    }

    fn floor(&self) -> BTreeSet<Pos> {
        self.floor().iter().collect()
    }

    fn cells(state: &Self::State, _last: Option<(&Self::State, Step)>) -> Vec<Pos> {
        state.boxes().chain([state.player()]).collect()
    }
}

impl Checked for Level {
    fn counts(step: Step) -> bool {
        step.is_push()
    }

    fn check_reason(position: &Position<Self>, reason: &Reason) {
        let level = position.puzzle();
        reasons::of_boxes(level.floor(), &level.goals().collect::<Vec<_>>(), position.state(), reason);
    }

    fn floor(&self) -> BTreeSet<Pos> {
        self.interior().iter().collect()
    }

    fn cells(state: &Self::State, last: Option<(&Self::State, Step)>) -> Vec<Pos> {
        Maze::cells(state, last)
    }
}

/// How often each kind of finding came up.
#[derive(Debug, Default)]
struct Seen(BTreeMap<&'static str, usize>);

impl Seen {
    fn note(&mut self, finding: &'static str) {
        *self.0.entry(finding).or_default() += 1;
    }

    fn assert_often(&self, findings: &[&str]) {
        assert!(findings.iter().all(|finding| self.0.get(finding).is_some_and(|&count| count >= 5)), "{self:?}");
    }
}

/// Legal steps from the start. Half of them are the best, so that routes get far before they go wrong.
fn wander<P: Checked>(dice: &mut Dice, graph: &Graph<P>) -> Vec<P::Step> {
    let (mut state, mut played) = (&graph.states[0], Vec::new());
    for _ in 0..dice.below(14) {
        let mut steps = graph.steps(state);
        steps.sort_by_key(|(_, next)| graph.best(next).unwrap_or([u64::MAX; 2]));
        let Some(&(step, next)) = steps.get(if dice.chance(0.5) { 0 } else { dice.below(steps.len().max(1)) }) else {
            break;
        };
        played.push(step);
        state = next;
    }
    played
}

/// Holds an outcome to the `truth`, and says whether it is a proof.
fn check_outcome<P: Checked>(
    position: &Position<P>,
    goal: Goal,
    outcome: &Outcome<P::Route>,
    truth: Option<Cost>,
) -> bool {
    let replayed = |route: P::Route| {
        assert!(position.after(P::steps(&route)).unwrap().is_won());
        cost::<P>(goal, P::steps(&route))
    };
    match outcome.clone().map(replayed) {
        Outcome::Unproved { lower_bound, .. } | Outcome::Unknown { lower_bound, .. } => {
            assert!(truth.is_none_or(|[first, _]| lower_bound.unwrap_or(0) <= first));
            false
        }
        proof => {
            assert_eq!(proof, Outcome::proved(truth));
            true
        }
    }
}

/// Holds every finding to the graph, and says whether none was left open.
fn check_analysis<P: Checked>(
    graph: &Graph<P>,
    (start, played): (&Position<P>, &[P::Step]),
    goal: Goal,
    analysis: &Analysis<P>,
    seen: &mut Seen,
) -> bool {
    let position = start.after(played).unwrap();
    let truth = graph.best(position.state());
    let mut is_settled = check_outcome(&position, goal, &analysis.outcome, truth);

    let steps = graph.steps(position.state());
    assert_eq!(position.legal_steps(), steps.iter().map(|&(step, _)| step).collect::<Vec<_>>());
    assert_eq!(analysis.next.len(), steps.len());
    for ((step, outcome), (expected, next)) in analysis.next.iter().zip(steps) {
        assert!(*step == expected && outcome.route().is_none_or(|route| P::steps(route)[0] == expected));
        let truth = graph.best(next).map(|rest| plus(rest, cost::<P>(goal, &[expected])));
        is_settled &= check_outcome(&position, goal, outcome, truth);
    }

    let is_impossible = matches!(analysis.outcome, Outcome::Impossible);
    let is_lost_after = |steps: usize| graph.best(start.after(&played[..steps]).unwrap().state()).is_none();
    assert_eq!(
        (analysis.reason.is_some(), analysis.loss.is_some()),
        (is_impossible, is_impossible && !played.is_empty())
    );
    match analysis.loss {
        Some(Loss::AtStart) => assert!(is_lost_after(0)),
        Some(Loss::At(step)) => {
            seen.note("lost at");
            assert!(!is_lost_after(step) && is_lost_after(step + 1));
        }
        Some(Loss::By(step)) => {
            seen.note("lost by");
            is_settled = false;
            assert!(is_lost_after(step + 1));
        }
        _ => {}
    }
    if let Some(reason) = &analysis.reason {
        seen.note(reason.kind.name());
        if reason.kind != ReasonKind::Exhausted {
            P::check_reason(&position, reason);
        }
    }

    let Some(route) = analysis.outcome.route() else { return is_settled };
    let counted = |route: &P::Route| -> Vec<(P::Step, P::State)> {
        let steps = P::steps(route);
        let with_state = |n: usize| (steps[n], position.after(&steps[..=n]).unwrap().state().clone());
        (0..steps.len()).filter(|&n| P::counts(steps[n])).map(with_state).collect()
    };
    match analysis.uniqueness.as_ref().unwrap() {
        Uniqueness::Unique => {
            seen.note("unique");
            assert!(graph.is_unique(position.state(), P::counts));
        }
        Uniqueness::Tied(other) => {
            seen.note("tied");
            check_outcome(&position, goal, &Outcome::Optimal(other.clone()), truth);
            assert!(counted(other) != counted(route) && !graph.is_unique(position.state(), P::counts));
        }
        _ => is_settled = false,
    }

    match &analysis.needless {
        Some(Needless { switches, bridges, .. }) => {
            assert_eq!([switches.clone(), bridges.clone()], P::needless(&position, truth));
            if switches.iter().any(|switch| !analysis.unused.as_ref().unwrap().switches.contains(switch)) {
                seen.note("touched but needless");
            }
        }
        None => is_settled = false,
    }

    let (mut unused, mut at) = (position.puzzle().floor(), position.clone());
    P::cells(at.state(), None).iter().for_each(|cell| _ = unused.remove(cell));
    for &step in P::steps(route) {
        let before = at.state().clone();
        at.play(step).unwrap();
        P::cells(at.state(), Some((&before, step))).iter().for_each(|cell| _ = unused.remove(cell));
    }
    assert_eq!(analysis.unused.as_ref().unwrap().cells.iter().collect::<BTreeSet<_>>(), unused);
    is_settled
}

/// Asks one solver about several positions of a puzzle, first with ample limits and then with hardly any.
fn check<S: Analyst<Puzzle: Checked>>(
    dice: &mut Dice,
    solver: &mut S,
    graph: &Graph<S::Puzzle>,
    puzzle: &S::Puzzle,
    seen: &mut Seen,
) {
    let (start, goal) = (Position::start(puzzle), solver.goal());
    for round in 0..4 {
        let played = wander(dice, graph);
        println!(
            "{goal:?} after {}:\n{puzzle}",
            played.iter().map(|&step| S::Puzzle::letter(step)).collect::<String>()
        );
        let limits = Limits::default().with_time(if round == 0 { Duration::ZERO } else { Duration::MAX });
        let analysis = analyze(solver, &start, &played, &limits).unwrap();
        let is_settled = check_analysis(graph, (&start, &played), goal, &analysis, seen);
        seen.note(if is_settled { "settled" } else { "left open" });
        assert!(is_settled || round == 0 || goal == Goal::Any);

        let position = start.after(&played).unwrap();
        let (outcome, truth) = (solver.solve_from(&position), graph.best(position.state()));
        assert!(check_outcome(&position, goal, &outcome, truth) || goal == Goal::Any);
        assert_eq!(outcome.route().is_some(), truth.is_some());
    }
}

#[test]
fn every_finding_about_a_stage_matches_brute_force() {
    let (mut dice, mut seen) = (Dice::new(1, 0), Seen::default());
    for round in 0..900 {
        let (rows, cols) = if round % 40 == 1 { (20, 40) } else { (4 + dice.below(3), 5 + dice.below(4)) };
        let stage = puzzles::stage(&mut dice, rows, cols, round % 2 == 0);
        let algorithm = [Algorithm::Auto, Algorithm::Bfs, Algorithm::Bidirectional][round % 3];
        let graph = Graph::new(&stage, &stage.start(), Goal::Moves);
        check(&mut dice, &mut bloxorz_solver::Solver::new().with_algorithm(algorithm), &graph, &stage, &mut seen);
    }
    seen.assert_often(&["unique", "tied", "lost at", "cut_off", "exhausted", "left open", "touched but needless"]);
}

#[test]
fn every_finding_about_a_maze_matches_brute_force() {
    let (mut dice, mut seen, mut solver) = (Dice::new(2, 0), Seen::default(), pushbox_solver::Solver::new());
    for _ in 0..400 {
        let (rows, cols) = (3 + dice.below(4), 3 + dice.below(5));
        let maze = puzzles::maze(&mut dice, rows, cols);
        check(&mut dice, &mut solver, &Graph::new(&maze, &maze.start(), Goal::PushesMoves), &maze, &mut seen);
    }
    seen.assert_often(&["unique", "tied", "lost at", "cut_off", "dead_box"]);
}

#[test]
fn every_finding_about_a_level_matches_brute_force_under_every_goal() {
    let (mut dice, mut seen) = (Dice::new(3, 0), Seen::default());
    let goals = [Goal::PushesMoves, Goal::MovesPushes, Goal::Pushes, Goal::Moves, Goal::Any];
    let mut solvers = goals.map(|goal| sokoban::Solver::new().with_goal(goal));
    for round in 0..200 {
        let level =
            if round % 3 == 0 { puzzles::level(&mut dice, 4, 5, 3) } else { puzzles::level(&mut dice, 5, 5, 2) };
        let mut graph = Graph::new(&level, &level.start(), Goal::Any);
        for (solver, goal) in solvers.iter_mut().zip(goals) {
            graph.aim(goal);
            check(&mut dice, solver, &graph, &level, &mut seen);
        }
    }
    seen.assert_often(&["unique", "tied", "lost at", "cut_off", "dead_box", "frozen", "no_matching", "exhausted"]);
}

#[test]
fn a_maze_gets_the_judges_route_whatever_was_asked_before() {
    let (mut dice, mut solver, mut recalled) = (Dice::new(4, 0), pushbox_solver::Solver::new(), 0);
    for _ in 0..200 {
        let maze = puzzles::maze(&mut dice, 6, 7);
        let graph = Graph::new(&maze, &maze.start(), Goal::PushesMoves);
        for _ in 0..20 {
            let position = Position::start(&maze).after(&wander(&mut dice, &graph)).unwrap();
            assert_eq!(solver.solve_from(&position), Maze::from(&position).solve(), "\n{maze}");
            recalled += usize::from(solver.stats().algorithm == "recalled");
        }
    }
    assert!(recalled > 500, "{recalled}");
}

#[test]
fn a_state_that_does_not_belong_is_an_error() {
    let at = |col| Pos::new(0, col);
    let level: Level = "6#|#@$-.#|6#".parse().unwrap();
    let two_boxes: Level = "7#|#@$$..#|7#".parse().unwrap();
    let maze: Maze = "S#BT".parse().unwrap();
    let stage: Stage = "X.AEO\nA: bridge off".parse().unwrap();
    let standing = |col| Piece::Whole(Block::standing(at(col)));
    let far_off = Block { at: Pos::new(i32::MAX, i32::MAX), pose: bloxorz_solver::Pose::Across };
    let errors = [
        (Position::new(&level, two_boxes.start()).err(), "the number of boxes is 2, not 1"),
        (level.position(Pos::new(i32::MAX, 0), &[Pos::new(1, 2)]).err(), "a piece is on a wall"),
        (maze.position(at(0), at(1)).err(), "a piece is on a wall, at row 1, column 2"),
        (maze.position(at(2), at(2)).err(), "the player is on a box"),
        (stage.position(standing(2), &[]).err(), "bridge A is off"),
        (stage.position(standing(3), &[]).err(), "fragile"),
        (stage.position(standing(0), &['B']).err(), "no bridge 'B'"),
        (stage.position(standing(0), &['E']).err(), "no bridge 'E'"),
        (stage.position(standing(0), &['é']).err(), "no bridge 'é'"),
        (stage.position(Piece::Whole(far_off), &[]).err(), "nothing holds the block"),
        (stage.position(Piece::Split { active: at(0), resting: at(1) }, &[]).err(), "cubes that touch"),
    ];
    for (error, cause) in errors {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains(cause)), "{error:?}, not {cause}");
    }
    assert!(stage.position(standing(2), &['A']).is_ok());
}

#[test]
fn cubes_that_were_set_up_on_a_board_with_no_splitter_are_solved_too() {
    let stage: Stage = "X....O".parse().unwrap();
    let position = stage.position(Piece::Split { active: Pos::new(0, 0), resting: Pos::new(0, 4) }, &[]).unwrap();
    assert_eq!(bloxorz_solver::Solver::new().solve_from(&position).expect("solvable").to_string(), "RRRR");
}
