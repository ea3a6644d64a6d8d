//! Each search alone against brute force, with its lower bound checked after every step.

use std::sync::Arc;

use grid_core::{Direction, Goal, Pos};

use super::model::{GOALS, Model, replayed};
use super::strategies::{Tiny, analysed, assert_covered, for_all, levels, pruning_configs, wandering};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, BoxMove, Cell, Position, SearchDirection};
use crate::sokoban::config::Config;
use crate::sokoban::coverage::Coverage;
use crate::sokoban::optimize::{Shorten, ShortenOptions};
use crate::sokoban::search::{
    AStar, Bidirectional, Cost, CostModel, Dive, Event, Fess, Greedy, Key, MeetingTable, Middle, Penalties,
    PushesFirst, Seed, SinkRule, Style, Task, TwoPass, Waves, chain_depth, forward_prover,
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
            let mut provers: Vec<(&str, Box<dyn Task>)> = vec![
                ("A*", Box::new(AStar::new(&analysis, costs))),
                ("bidirectional", Box::new(Bidirectional::new(&analysis, costs))),
                ("waves", Box::new(Waves::new(&analysis, costs))),
            ];
            if costs.puts_pushes_first() {
                provers.push(("two-pass", Box::new(TwoPass::new(&analysis, costs))));
            }
            if goal == Goal::Pushes {
                provers.push(("penalized", forward_prover(&analysis, costs, 0)));
                provers.push(("primed", forward_prover(&analysis, costs, best.map_or(7, |(pushes, _)| pushes))));
                provers.push(("pushes first", Box::new(PushesFirst::new(forward_prover(&analysis, costs, 0)))));
            }
            for (name, mut prover) in provers {
                let (route, bound) = finish(&analysis, &mut *prover, costs);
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
fn the_bound_for_the_start_never_passes_the_fewest_pushes_and_a_route_is_found_if_it_is_exact() {
    let coverage = Coverage::counting();
    for_all(1000, (levels(5, 6, 4), pruning_configs()), |(Tiny(level), config)| {
        let Some(analysis) = analysed(&level, config, &coverage) else { return };
        let mut search = Penalties::new(&analysis);
        let (first, (route, last)) = (search.lower_bound(), finish(&analysis, &mut search, CostModel::PUSHES));
        let Some(best @ (pushes, _)) = Model::of(&level).best(Goal::Pushes) else { return assert_eq!(route, None) };
        assert!(last <= Cost::from_first(pushes));
        assert_eq!(
            route.map(|route| replayed(&level, &route, Goal::Pushes)),
            (last.first() + 1 >= pushes).then_some(best)
        );
        coverage.hit(if last > first { "raised" } else { "not raised" });
    });
    assert_covered(&coverage, &["raised", "zone beyond the goals", "other prices", "tight attempt with a plan"]);
}

#[test]
fn each_finder_alone_finds_a_route_if_there_is_one() {
    let coverage = Coverage::counting();
    for_all(400, (levels(5, 6, 4), pruning_configs()), |(Tiny(level), config)| {
        let Some(analysis) = analysed(&level, config, &coverage) else { return };
        let (board, seed) = (&analysis.board, analysis.config.seed);
        let meetings = || Arc::new(MeetingTable::new(board, analysis.config.filter_bytes));
        let mut routes = vec![first_pushes(&mut Greedy::new(&analysis, seed))];
        routes.push(first_pushes(&mut Greedy::by_novelty(&analysis, meetings(), seed)));
        for direction in [SearchDirection::Forward, SearchDirection::Backward] {
            for style in [Style::Greedy, Style::Spread] {
                routes.push(first_pushes(&mut Middle::new(&analysis, meetings(), direction, style, seed)));
            }
        }
        for rule in [SinkRule::Single, SinkRule::Feeding, SinkRule::Linked] {
            routes.push(first_pushes(&mut Fess::new(&analysis, meetings(), rule, seed, analysis.config.first_attempt)));
        }
        let is_solvable = Model::of(&level).best(Goal::Pushes).is_some();
        assert!(routes.iter().all(|pushes| pushes.is_some() == is_solvable));
        routes.iter().flatten().for_each(|pushes| _ = replayed(&level, &route(&analysis, pushes), Goal::Pushes));
    });
    assert_covered(&coverage, &["whole plan", "partial plan"]);
}

#[test]
fn a_dive_shifts_a_chain_of_boxes() {
    let level: Level = "13#|#11-#|#-+8*-#|#9-*-#|9#-*-#|#9-*-#|#7-$2*-#|#11-#|13#".parse().unwrap();
    let analysis = analysed(&level, Config::default(), &Coverage::default()).unwrap();
    assert_eq!(chain_depth(&analysis.board), 11);
    let mut dive = Dive::new(&analysis, Arc::new(MeetingTable::new(&analysis.board, 1 << 10)), Seed(0));
    replayed(&level, &route(&analysis, &first_pushes(&mut dive).unwrap()), Goal::Pushes);
}

#[test]
fn a_meeting_table_knows_every_position_as_its_filter_grows() {
    let level: Level = "10#|#8-#|#-@$2-.2-#|#3-$-.2-#|#8-#|#8-#|10#".parse().unwrap();
    let board = analysed(&level, Config::default(), &Coverage::default()).unwrap().board;
    let (table, direction) = (MeetingTable::new(&board, 8), SearchDirection::Forward);
    let pairs = board.floor.cells().flat_map(|one| board.floor.cells().map(move |other| [one, other]));
    let (known, unknown): (Vec<_>, Vec<_>) =
        pairs.filter(|[one, other]| one < other).partition(|[one, _]| one.index() % 2 == 0);
    for &pair in &known {
        let position = Position { boxes: pair.into_iter().collect(), player: Cell::ANYWHERE };
        table.enter(direction, None, position, &board.floor);
    }
    let passes = |&&pair: &&[Cell; 2]| table.may_meet(direction.reversed(), Key::of(Bitboard::<2>::from_iter(pair)));
    assert_eq!(known.iter().filter(passes).count(), known.len());
    assert!(unknown.iter().filter(passes).count() < unknown.len() / 10);
}

fn options(costs: CostModel) -> ShortenOptions {
    ShortenOptions { costs: costs.refined(), pushes_share: 2, allowance: 1_000_000, patience: 2, seed: Seed(0) }
}

#[test]
fn each_route_that_shortening_gives_wins_and_beats_the_last() {
    let coverage = Coverage::counting();
    let inputs = (levels(5, 6, 4), pruning_configs(), wandering());
    for_all(400, inputs, |(Tiny(level), config, wandering)| {
        let Some(known) = Model::of(&level).route_after(&wandering) else { return };
        let Some(analysis) = analysed(&level, config, &coverage) else { return };
        let pushes = analysis.board.pushes(known.steps());
        for goal in [Goal::PushesMoves, Goal::MovesPushes] {
            let figures = |pushes: &[BoxMove]| replayed(&level, &route(&analysis, pushes), goal);
            let (mut shorten, mut last) =
                (Shorten::new(&analysis, &pushes, options(CostModel::of(goal))), figures(&pushes));
            assert!(last <= replayed(&level, &known, goal));
            while let Some(shorter) = first_pushes(&mut shorten) {
                assert!(figures(&shorter) < last);
                last = figures(&shorter);
            }
        }
    });
    assert_covered(&coverage, &["gain in a vicinity", "drift", "gain by a permutation", "gain by rearrangement"]);
}

#[test]
fn a_detour_is_shortened_away() {
    let level: Level = "9#|#7-#|#-@$2-.-#|#3-$-.-#|#7-#|9#".parse().unwrap();
    let analysis = analysed(&level, Config::default(), &Coverage::default()).unwrap();
    let push = |row, col, toward| BoxMove { from: analysis.board.numbering.cell(Pos::new(row, col)), toward };
    let mut pushes = vec![push(2, 3, Direction::Right), push(2, 4, Direction::Left)];
    pushes.extend([(2, 3), (2, 4), (2, 5), (3, 4), (3, 5)].map(|(row, col)| push(row, col, Direction::Right)));
    let mut shorten = Shorten::new(&analysis, &pushes, options(CostModel::PUSHES));
    let (route, _) = finish(&analysis, &mut shorten, CostModel::PUSHES);
    assert_eq!(replayed(&level, &route.unwrap(), Goal::Pushes), (5, 0));
}
