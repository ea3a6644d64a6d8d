//! Each heuristic and pruning rule against its own contract, on every placing of a tiny level's pieces.

use grid_core::{Direction, Goal};
use hashbrown::HashMap;

use super::model::{Figures, GOALS, Model, State, bit, cells, figures, plus};
use super::strategies::{Tiny, analysed, assert_covered, for_all, levels, pruning_configs};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{self, Backward, Forward};
use crate::sokoban::board::{Bitboard, BoxMove, Position};
use crate::sokoban::coverage::Coverage;
use crate::sokoban::deadlock::{DeadlockDetector, frozen_boxes};
use crate::sokoban::heuristic::{Clearing, Detours, MatchingHeuristic, PenaltySearch, Verdict};
use crate::sokoban::search::{Cost, CostModel, Expander, Reached, SearchTree};

/// One level, as the searches see it and as the model does.
struct Space {
    analysis: Analysis<2>,
    model: Model,
}

/// Holds a contract on many levels and configs, and fails unless it met each of the `paths`.
fn for_all_spaces(cases: u32, paths: &[&str], contract: impl Fn(&Space)) {
    let coverage = Coverage::counting();
    for_all(cases, (levels(4, 5, 4), pruning_configs()), |(Tiny(level), config)| {
        let Some(analysis) = analysed(&level, config, &coverage) else { return };
        let board = &analysis.board;
        let set = |cells: Bitboard<2>| cells.cells().map(|cell| bit(board.numbering.pos(cell))).sum();
        let start = State { boxes: set(board.start.boxes), player: board.numbering.pos(board.start.player) };
        let model = Model { floor: set(board.floor), goals: set(board.goals), start };
        contract(&Space { analysis, model });
    });
    assert_covered(&coverage, paths);
}

impl Space {
    fn position(&self, State { boxes, player }: State) -> Position<2> {
        let numbering = &self.analysis.board.numbering;
        Position { boxes: cells(boxes).map(|at| numbering.cell(at)).collect(), player: numbering.cell(player) }
    }

    fn state(&self, Position { boxes, player }: Position<2>) -> State {
        let numbering = &self.analysis.board.numbering;
        State { boxes: boxes.cells().map(|cell| bit(numbering.pos(cell))).sum(), player: numbering.pos(player) }
    }

    /// The true cost from each state to the end that a search in this direction makes for.
    fn truth(&self, direction: SearchDirection, goal: Goal) -> HashMap<State, Figures> {
        if direction == Forward { self.model.costs_to_win(goal) } else { self.model.costs_from_start(goal) }
    }

    /// Each state one step further in a search's direction, with the box move if the step is one.
    fn onward(&self, direction: SearchDirection, state: State) -> Vec<(State, Option<BoxMove>)> {
        let states = if direction == Forward { self.model.after(state) } else { self.model.before(state) };
        let box_move = |next: State| {
            let toward = Direction::ALL.into_iter().find(|&toward| state.player.step(toward) == next.player)?;
            Some(BoxMove { from: self.analysis.board.numbering.cell(cells(state.boxes & !next.boxes).next()?), toward })
        };
        states.into_iter().map(|next| (next, box_move(next))).collect()
    }
}

#[test]
fn the_heuristic_is_admissible_and_consistent_and_calls_only_lost_positions_lost() {
    let paths = ["matching bound", "nearest-target bound", "matching deadlock", "distances round frozen boxes"];
    for_all_spaces(120, &paths, |space| {
        let states = space.model.all_states();
        for direction in [Forward, Backward] {
            let truth = space.truth(direction, Goal::Pushes);
            let mut heuristic = MatchingHeuristic::new(&space.analysis, direction);
            let bounds: HashMap<State, Option<i32>> =
                states.iter().map(|&state| (state, heuristic.estimate(&space.position(state)))).collect();
            for &state in &states {
                if let Some(&(pushes, _)) = truth.get(&state) {
                    assert!(bounds[&state].is_some_and(|bound| bound as u64 <= pushes), "{direction:?} {state:?}");
                }
                let Some(bound) = bounds[&state] else { continue };
                assert_eq!(heuristic.estimate(&space.position(state)), Some(bound), "it depends on what came before");
                for (next, box_move) in space.onward(direction, state) {
                    let least_change = box_move.map_or(Some(0), |made| heuristic.least_change(made));
                    assert!(least_change.is_some() || !truth.contains_key(&next), "{direction:?} {next:?}");
                    if let Some(change) = bounds[&next].map(|next| next - bound) {
                        assert!(change >= -i32::from(box_move.is_some()), "inconsistent: {direction:?} {state:?}");
                        assert!(least_change.is_none_or(|least| least <= change), "{direction:?} {state:?} {next:?}");
                    }
                }
            }
        }
    });
}

#[test]
fn a_move_changes_the_base_by_its_detour_less_one_and_the_base_is_admissible() {
    for_all_spaces(120, &["detour"], |space| {
        for direction in [Forward, Backward] {
            let (detours, truth) = (Detours::new(&space.analysis, direction), space.truth(direction, Goal::Pushes));
            let base = |state: State| detours.base(&space.position(state)).expect("it is not lost");
            for (&state, &(pushes, _)) in &truth {
                assert!(base(state) <= pushes as i32, "{direction:?} {state:?}");
                for (next, made) in
                    space.onward(direction, state).into_iter().filter(|(next, _)| truth.contains_key(next))
                {
                    let detour = made.map_or(0, |made| detours.of(made).expect("it does not lose"));
                    assert!(detour >= 0 && base(next) - base(state) >= detour - i32::from(made.is_some()));
                    (0..detour).for_each(|_| space.analysis.config.coverage.hit("detour"));
                }
            }
        }
    });
}

#[test]
fn the_base_and_a_penalty_are_admissible_round_any_zone() {
    let paths = ["penalty over the budget", "group that cannot be cleared", "penalty search paused"];
    for_all_spaces(120, &paths, |space| {
        let (analysis, board) = (&space.analysis, &space.analysis.board);
        let (detours, truth) = (Detours::new(analysis, Forward), space.truth(Forward, Goal::Pushes));
        for zone in [board.goals, board.near(board.goals, 1)] {
            let mut search = PenaltySearch::new(Clearing::new(analysis, &detours, Forward, zone));
            for state in space.model.all_states() {
                let (position, mut penalty) = (space.position(state), 0);
                let is_lost = loop {
                    match search.judge(position.boxes, board.region(&position), penalty, position.player) {
                        Verdict::Within => break false,
                        Verdict::Lost => break true,
                        Verdict::Over(more) => assert!(std::mem::replace(&mut penalty, more) < more),
                        Verdict::Paused => {}
                    }
                };
                if let Some(&(pushes, _)) = truth.get(&state) {
                    assert!(!is_lost && detours.base(&position).unwrap() + penalty <= pushes as i32, "{state:?}");
                }
            }
        }
    });
}

#[test]
fn the_region_after_a_move_is_what_a_flood_gives() {
    for_all_spaces(100, &[], |space| {
        let board = &space.analysis.board;
        for (direction, state) in
            space.model.all_states().into_iter().flat_map(|state| [(Forward, state), (Backward, state)])
        {
            let before = board.region(&space.position(state));
            for (next, made) in space.onward(direction, state) {
                let (next, Some(made)) = (space.position(next), made) else { continue };
                assert_eq!(board.region_after(before, &next, made), board.region(&next), "{direction:?} {state:?}");
            }
        }
    });
}

#[test]
fn no_route_has_a_box_on_a_dead_cell_or_moves_a_frozen_one() {
    for_all_spaces(150, &["frozen box"], |space| {
        for direction in [Forward, Backward] {
            let live = space.analysis.live(direction);
            assert!(
                space.truth(direction, Goal::Pushes).keys().all(|&state| space.position(state).boxes.is_within(live))
            );
        }
        let solvable = space.truth(Forward, Goal::Pushes);
        for &state in solvable.keys() {
            let frozen = frozen_boxes(&space.analysis, space.position(state).boxes);
            assert!(frozen.is_within(space.analysis.board.goals), "{state:?}");
            for (next, _) in space.onward(Forward, state).into_iter().filter(|(next, _)| solvable.contains_key(next)) {
                assert!(frozen.is_within(space.position(next).boxes), "{state:?}");
            }
            frozen.cells().for_each(|_| space.analysis.config.coverage.hit("frozen box"));
        }
    });
}

#[test]
fn a_position_that_is_called_dead_has_no_way_to_the_other_end() {
    let paths = ["corral deadlock", "corral verdict recalled", "corral search given up", "box that cannot be pulled"];
    for_all_spaces(200, &paths, |space| {
        for direction in [Forward, Backward] {
            let alive = space.truth(direction, Goal::Pushes);
            let mut detector =
                DeadlockDetector::new(&space.analysis, direction, space.analysis.config.corral_positions);
            for state in space.model.all_states() {
                let position = space.position(state);
                let region = space.analysis.board.region(&position);
                for moved in position.boxes.cells() {
                    let is_dead = detector.is_dead(position.boxes, region, moved);
                    assert!(!(is_dead && alive.contains_key(&state)), "{direction:?} {state:?}");
                }
            }
        }
    });
}

#[test]
fn the_moves_left_after_pruning_hold_an_optimal_one_under_every_goal() {
    for_all_spaces(80, &["PI-corral pruning"], |space| {
        let board = &space.analysis.board;
        for (direction, goal) in
            [Forward, Backward].into_iter().flat_map(|direction| GOALS.map(|goal| (direction, goal)))
        {
            let (costs, truth) = (CostModel::of(goal), space.truth(direction, goal));
            let mut expander = Expander::new(&space.analysis, costs, direction);
            let root = SearchTree::new(board, costs).plant()[direction];
            let mut states: Vec<State> = truth.keys().copied().collect();
            states.sort();
            for (state, position) in states.into_iter().map(|state| (state, space.position(state))) {
                if position.boxes == board.targets(direction) {
                    continue;
                }
                let node = Reached { position, region: board.region(&position), moved: position.boxes.first(), ..root };
                let mut totals = Vec::new();
                for next in expander.expand(&node, Cost::INFINITE).unwrap_or_default() {
                    let child = space.state(board.after(direction, position.boxes, next.edge.box_move()));
                    if let Some(&rest) = truth.get(&child) {
                        let total = plus(figures(goal, 1, 1 + u64::from(next.edge.walk)), rest);
                        assert!(next.estimate.first() <= total.0, "{direction:?} {goal:?} {state:?}");
                        totals.push(total);
                    }
                }
                assert_eq!(totals.into_iter().min(), Some(truth[&state]), "{direction:?} {goal:?} {state:?}");
            }
        }
    });
}
