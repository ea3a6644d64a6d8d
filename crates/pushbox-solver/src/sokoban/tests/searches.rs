//! Each search alone against brute force, with its lower bound checked after every step.

use std::sync::Arc;

use grid_core::{Direction, Goal, Pos};

use super::model::{GOALS, Model, replayed};
use super::strategies::{Tiny, analysed, assert_covered, for_all, levels, pruning_configs};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{BoxMove, SearchDirection};
use crate::sokoban::config::Config;
use crate::sokoban::coverage::Coverage;
use crate::sokoban::optimize::{Aim, Shorten};
use crate::sokoban::search::{
    AStar, Bidirectional, Cost, CostModel, Event, Fess, Greedy, MeetingTable, Middle, Progress, Seed, SinkRule, Style,
    Task,
};
use crate::sokoban::{Level, Route};

fn route(analysis: &Analysis<2>, pushes: &[BoxMove]) -> Route {
    Route::from_iter(analysis.board.steps(analysis.board.start, pushes))
}

/// Runs a search to its end. Gives the last route, and the highest bound that it claimed on the way.
fn finish(analysis: &Analysis<2>, task: &mut dyn Task, costs: CostModel) -> (Option<Route>, Cost) {
    let (mut last, mut best, mut bound) = (None, Cost::INFINITE, Cost::ZERO);
    loop {
        let event = task.step(best);
        if let Event::Found(pushes) = &event {
            let route = last.insert(route(analysis, pushes));
            best = costs.total(pushes.len(), route.steps().len() - pushes.len());
        }
        bound = bound.max(task.lower_bound().min(best));
        if event == Event::Finished {
            return (last, bound);
        }
    }
}

fn first_pushes(task: &mut dyn Task) -> Option<Vec<BoxMove>> {
    loop {
        match task.step(Cost::INFINITE) {
            Event::Working => assert!(task.lower_bound() == Cost::ZERO || task.step(Cost::INFINITE) == Event::Finished),
            Event::Found(pushes) => return Some(pushes),
            Event::Finished => return None,
        }
    }
}

#[test]
fn each_prover_alone_ends_with_the_optimum_and_its_bound_never_passes_it() {
    let coverage = Coverage::counting();
    for_all(400, (levels(5, 6, 4), pruning_configs()), |(Tiny(level), config)| {
        let Some(analysis) = analysed(&level, config, &coverage) else { return };
        for goal in GOALS {
            let (costs, best) = (CostModel::of(goal), Model::of(&level).best(goal));
            let provers: [&mut dyn Task; 2] =
                [&mut AStar::new(&analysis, costs), &mut Bidirectional::new(&analysis, costs)];
            for (prover, name) in provers.into_iter().zip(["A*", "bidirectional"]) {
                let (route, bound) = finish(&analysis, prover, costs);
                assert_eq!(route.as_ref().map(|route| replayed(&level, route, goal)), best, "{name}, {goal:?}");
                let cost =
                    |route: Route| costs.total(route.pushes() as usize, (route.moves() - route.pushes()) as usize);
                assert_eq!(bound, route.map_or(Cost::INFINITE, cost), "{name}, {goal:?}");
            }
            coverage.hit(if best.is_some() { "solvable" } else { "impossible" });
        }
    });
    assert_covered(&coverage, &["solvable", "impossible"]);
}

#[test]
fn each_finder_alone_finds_a_route_if_there_is_one_and_shortening_never_lengthens_it() {
    let coverage = Coverage::counting();
    for_all(400, (levels(5, 6, 4), pruning_configs()), |(Tiny(level), config)| {
        let Some(analysis) = analysed(&level, config, &coverage) else { return };
        let orders = Progress::ALL.map(Some).into_iter().chain([None]);
        let mut routes: Vec<_> = orders.map(|progress| first_pushes(&mut Greedy::new(&analysis, progress))).collect();
        let (board, seed) = (&analysis.board, Seed(analysis.config.min_stride as u32));
        let meetings = || Arc::new(MeetingTable::new(board, analysis.config.filter_bytes));
        for direction in [SearchDirection::Forward, SearchDirection::Backward] {
            for style in [Style::Greedy, Style::Spread, Style::Relay] {
                routes.push(first_pushes(&mut Middle::new(&analysis, meetings(), direction, style, seed)));
            }
        }
        for rule in [SinkRule::Single, SinkRule::Feeding, SinkRule::Linked] {
            routes.push(first_pushes(&mut Fess::new(&analysis, meetings(), rule, seed)));
        }
        let is_solvable = Model::of(&level).best(Goal::Pushes).is_some();
        assert!(routes.iter().all(|pushes| pushes.is_some() == is_solvable));
        for (pushes, goal) in routes.into_iter().flatten().zip(GOALS.into_iter().cycle()) {
            let (before, costs) = (replayed(&level, &route(&analysis, &pushes), goal), CostModel::of(goal));
            let mut shorten = Shorten::new(&analysis, pushes, vec![Aim { costs, allowance: 1_000_000 }]);
            if let (Some(shorter), _) = finish(&analysis, &mut shorten, costs) {
                assert!(replayed(&level, &shorter, goal) < before);
                coverage.hit("shortened");
            }
        }
    });
    assert_covered(&coverage, &["shortened", "relay handed over"]);
}

#[test]
fn a_detour_is_shortened_away() {
    let level: Level = "9#|#7-#|#-@$2-.-#|#3-$-.-#|#7-#|9#".parse().unwrap();
    let analysis = analysed(&level, Config::default(), &Coverage::default()).unwrap();
    let push = |row, col, toward| BoxMove { from: analysis.board.numbering.cell(Pos::new(row, col)), toward };
    let mut pushes = vec![push(2, 3, Direction::Right), push(2, 4, Direction::Left)];
    pushes.extend([(2, 3), (2, 4), (2, 5), (3, 4), (3, 5)].map(|(row, col)| push(row, col, Direction::Right)));
    let mut shorten = Shorten::new(&analysis, pushes, vec![Aim { costs: CostModel::PUSHES, allowance: 1_000_000 }]);
    let (route, _) = finish(&analysis, &mut shorten, CostModel::PUSHES);
    assert_eq!(replayed(&level, &route.unwrap(), Goal::Pushes), (5, 0));
}
