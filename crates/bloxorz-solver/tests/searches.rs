//! The searches against a model that shares no code with them: two cubes, and a set of bridges.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::time::Duration;

use bloxorz_solver::analysis::{Uniqueness, analyze};
use bloxorz_solver::{
    Action, Algorithm, Block, Device, Direction, Grid, Limit, Limits, Outcome, Pos, Position, Rules, Search, Solver,
    Stage, Tile, Visits,
};
use grid_core::random::Dice;

type Model = ([Pos; 2], BTreeSet<char>);

fn holds(stage: &Stage, ([a, b], bridges): &Model) -> bool {
    [a, b].iter().all(|&&at| match stage.tile(at) {
        Tile::Void => false,
        Tile::Fragile => a != b,
        Tile::Letter(letter) => letter.is_lowercase() || bridges.contains(&letter),
        _ => true,
    })
}

/// Where the cubes land. The first is the one that moves, if they are apart.
fn roll([a, b]: [Pos; 2], toward: Direction) -> [Pos; 2] {
    let (next_a, next_b) = (a.step(toward), b.step(toward));
    match () {
        () if a.distance(b) > 1 => [next_a, b],
        () if a == b => [next_a, next_a.step(toward)],
        () if next_a == b => [next_b; 2],
        () if next_b == a => [next_a; 2],
        () => [next_a, next_b],
    }
}

fn play(stage: &Stage, ([a, b], bridges): Model, toward: Direction) -> Option<Model> {
    let (cubes, is_split) = (roll([a, b], toward), a.distance(b) > 1);
    let mut state = Some((cubes, bridges)).filter(|state| holds(stage, state))?;
    for at in BTreeSet::from_iter(if is_split { [cubes[0]; 2] } else { cubes }) {
        let Tile::Letter(letter) = stage.tile(at) else { continue };
        match (stage.device(letter).unwrap(), cubes[0] == cubes[1]) {
            (Device::Soft(actions), _) | (Device::Hard(actions), true) => {
                for &(action, bridge) in actions {
                    let was_on = state.1.remove(&bridge);
                    state.1.extend((action == Action::Open || (action == Action::Toggle && !was_on)).then_some(bridge));
                }
            }
            (&Device::Split(first, second), true) => state.0 = [first, second],
            _ => {}
        }
    }
    holds(stage, &state).then_some(state)
}

fn start(stage: &Stage) -> Model {
    let on = stage.legend().filter(|(_, device)| **device == Device::Bridge { on: true }).map(|(letter, _)| letter);
    (stage.block().cells(), on.collect())
}

/// The rolls of a shortest route. For a whole block, a queue makes it the first in `U D L R` order.
fn brute_force(stage: &Stage) -> Option<String> {
    let (mut queue, mut seen) = (VecDeque::from([(start(stage), String::new())]), HashSet::new());
    while let Some((([a, b], bridges), route)) = queue.pop_front() {
        if [a, b] == [stage.hole(); 2] {
            return Some(route);
        }
        for (toward, letter) in Direction::ALL.into_iter().zip("UDLR".chars()) {
            for cubes in [[a, b], [b, a]] {
                let next: Option<Model> = play(stage, (cubes, BTreeSet::clone(&bridges)), toward);
                let is_new = |([a, b], bridges): &Model| seen.insert((*a.min(b), *a.max(b), bridges.clone()));
                queue.extend(next.filter(is_new).map(|next| (next, format!("{route}{letter}"))));
            }
        }
    }
    None
}

/// The fewest moves that land a cube on each cell, or that a splitter puts one there in.
fn brute_force_distances(stage: &Stage) -> BTreeMap<Pos, u32> {
    let mut distances = BTreeMap::from(stage.block().cells().map(|at| (at, 0)));
    let (mut queue, mut seen) = (VecDeque::from([(start(stage), 0)]), HashSet::new());
    while let Some((([a, b], bridges), moves)) = queue.pop_front() {
        for toward in Direction::ALL.into_iter().filter(|_| [a, b] != [stage.hole(); 2]) {
            for cubes in [[a, b], [b, a]] {
                let Some(next) = play(stage, (cubes, bridges.clone()), toward) else { continue };
                for at in roll(cubes, toward).into_iter().chain(next.0) {
                    distances.entry(at).or_insert(moves + 1);
                }
                queue.extend(seen.insert(next.clone()).then_some((next, moves + 1)));
            }
        }
    }
    distances
}

fn random_stage(dice: &mut Dice, mut tiles: Grid<Tile>, legend: &[(char, Device)]) -> Option<Stage> {
    let (near, hole) = (dice.cell(tiles.rows(), tiles.cols()), dice.cell(tiles.rows(), tiles.cols()));
    let far = if dice.chance(0.4) { near } else { near.step(dice.direction()) };
    *tiles.get_mut(far)? = Tile::Floor;
    (tiles[near], tiles[hole]) = (Tile::Floor, Tile::Hole);
    Stage::new(&tiles, Block::covering(near, far)?, legend.to_vec()).ok()
}

fn ground(dice: &mut Dice, rows: usize, cols: usize, voids: f64) -> Grid<Tile> {
    Grid::from_fn(rows, cols, |_| match () {
        () if dice.chance(voids) => Tile::Void,
        () if dice.chance(0.12) => Tile::Fragile,
        () => Tile::Floor,
    })
}

fn check(solver: &mut Solver, stage: &Stage, best: &Option<String>) {
    let outcome = solver.solve(stage);
    if let Some(route) = outcome.route() {
        assert!(stage.is_won(&stage.replay(route).unwrap()), "\n{stage}");
    }
    let moves = Outcome::proved(best.as_ref().map(|route| route.len() as u64));
    assert_eq!((outcome.map(|route| route.moves()), solver.count(stage)), (moves.clone(), moves), "\n{stage}");
}

#[test]
fn all_searches_agree_with_the_model_on_both_sides_of_every_boundary() {
    const SIDES: [usize; 22] = [1, 2, 3, 5, 6, 7, 8, 9, 15, 16, 17, 24, 25, 30, 31, 32, 33, 34, 63, 64, 65, 129];
    let mut solvers =
        [Algorithm::Auto, Algorithm::Bfs, Algorithm::Bidirectional].map(|name| Solver::new().with_algorithm(name));
    let (mut dice, mut counts) = (Dice::new(1, 0), [0; 2]);
    for size in Pos::all(SIDES.len(), SIDES.len()).cycle().take(3500) {
        let voids = dice.below(35) as f64 / 100.0;
        let tiles = ground(&mut dice, SIDES[size.row as usize], SIDES[size.col as usize], voids);
        let Some(stage) = random_stage(&mut dice, tiles, &[]) else { continue };
        let best = brute_force(&stage);
        counts[usize::from(best.is_some())] += 1;
        solvers.iter_mut().for_each(|solver| check(solver, &stage, &best));
        assert_eq!(solvers[0].solve(&stage).into_route().map(|route| route.to_string()), best, "\n{stage}");
        assert_eq!(stage.to_string().parse(), Ok(stage));
    }
    assert!(counts[0] > 500 && counts[1] > 1500, "{counts:?}");
}

#[test]
fn corridors_and_long_ways_round_give_the_route_that_the_plain_search_does() {
    let (mut dice, mut auto, mut long_routes) = (Dice::new(6, 0), Solver::new(), 0);
    for _ in 0..600 {
        let (rows, cols, voids) = (33 + dice.below(130), 33 + dice.below(130), dice.below(20).pow(2) as f64 / 1000.0);
        let mut tiles = ground(&mut dice, rows, cols, voids);
        // Walls across or down, with a gap at each end in turn.
        let (lane, is_across) = (3 + dice.below(6).pow(2) as i32, dice.chance(0.5));
        for at in Pos::all(rows, cols) {
            let (along, length, over) = if is_across { (at.col, cols, at.row) } else { (at.row, rows, at.col) };
            let from_gap = if over / lane % 2 == 0 { along } else { length as i32 - 1 - along };
            if over % lane == lane - 1 && from_gap > lane {
                tiles[at] = Tile::Void;
            }
        }
        let Some(stage) = random_stage(&mut dice, tiles, &[]) else { continue };
        let best = Solver::new().with_algorithm(Algorithm::Bfs).solve(&stage);
        assert_eq!(auto.solve(&stage), best, "\n{stage}");
        long_routes += usize::from(best.route().is_some_and(|route| route.moves() > 200));
    }
    assert!(long_routes > 50, "{long_routes}");
}

#[test]
fn a_route_that_meets_the_bound_is_as_short_as_any() {
    let (mut dice, mut auto, mut proofs) = (Dice::new(7, 0), Solver::new(), 0);
    for _ in 0..500 {
        let (rows, voids) = ([3, 60, 170][dice.below(3)], dice.below(8) as f64 / 100.0);
        let tiles = ground(&mut dice, rows, 260, voids);
        let Some(stage) = random_stage(&mut dice, tiles, &[]) else { continue };
        let moves = auto.count(&stage);
        if auto.stats().algorithm == "straight" {
            assert_eq!(moves, Solver::new().with_algorithm(Algorithm::Bfs).count(&stage), "\n{stage}");
            proofs += 1;
        }
    }
    assert!(proofs > 30, "{proofs}");
}

#[test]
fn following_a_wall_proves_only_what_is_true() {
    let (mut dice, mut auto, mut proofs) = (Dice::new(2, 0), Solver::new(), 0);
    for _ in 0..300 {
        let mut tiles = ground(&mut dice, 200, 190, 0.04);
        // A ragged wall from top to bottom, which has a gap half of the time.
        let (mut col, gap) = (40 + dice.below(110) as i32, dice.below(400) as i32);
        for row in (0..200).filter(|&row| row / 4 != gap / 4) {
            col += dice.below(3) as i32 - 1;
            tiles[Pos::new(row, col.clamp(0, 189))] = Tile::Void;
        }
        let Some(stage) = random_stage(&mut dice, tiles, &[]) else { continue };
        assert_eq!(auto.count(&stage), Solver::new().with_algorithm(Algorithm::Bfs).count(&stage), "\n{stage}");
        proofs += usize::from(auto.stats().algorithm == "wall-following");
    }
    assert!(proofs > 30, "{proofs}");
}

/// A stage with so many `letters` on it, of every kind.
fn stage_with_legend(dice: &mut Dice, rows: usize, cols: usize, letters: usize) -> Option<Stage> {
    let bridges = [['A', 'B', 'C'], ['W', 'Y', 'Z'], ['D', 'N', 'P']][dice.below(3)];
    let mut actions = || -> Vec<_> {
        (0..=dice.below(3))
            .map(|_| ([Action::Open, Action::Close, Action::Toggle][dice.below(3)], bridges[dice.below(3)]))
            .collect()
    };
    let mut legend =
        vec![('a', Device::Soft(actions())), ('z', Device::Soft(actions())), ('e', Device::Hard(actions()))];
    legend.extend(bridges.map(|letter| (letter, Device::Bridge { on: dice.chance(0.5) })));
    legend.extend(['s', 't'].map(|letter| (letter, Device::Split(dice.cell(rows, cols), dice.cell(rows, cols)))));
    let mut tiles = ground(dice, rows, cols, 0.08);
    for _ in 0..letters {
        tiles[dice.cell(rows, cols)] = Tile::Letter(legend[dice.below(legend.len())].0);
    }
    // A large floor gets walls across it, with bridges for doors.
    for col in (4..cols).step_by(5).filter(|_| rows > 6) {
        let door = Tile::Letter(bridges[dice.below(3)]);
        (0..rows)
            .for_each(|row| tiles[Pos::new(row as i32, col as i32)] = if dice.chance(0.2) { door } else { Tile::Void });
    }
    random_stage(dice, tiles, &legend)
}

#[test]
fn stages_with_every_kind_of_tile_agree_with_the_model() {
    let (mut dice, mut solvable) = (Dice::new(3, 0), 0);
    let mut solvers = [Algorithm::Auto, Algorithm::Bfs].map(|name| Solver::new().with_algorithm(name));
    for _ in 0..4000 {
        let (rows, cols) = (1 + dice.below(6), 1 + dice.below(8));
        let Some(stage) = stage_with_legend(&mut dice, rows, cols, rows * cols / 2) else { continue };
        let best = brute_force(&stage);
        solvable += usize::from(best.is_some());
        solvers.iter_mut().for_each(|solver| check(solver, &stage, &best));
        assert_eq!(stage.to_string().parse(), Ok(stage));
    }
    assert!(solvable > 500, "{solvable}");
}

#[test]
fn the_distances_on_stages_with_every_kind_of_tile_agree_with_the_model() {
    let (mut dice, mut stages) = (Dice::new(4, 0), 0);
    for _ in 0..1000 {
        let (rows, cols) = (1 + dice.below(5), 1 + dice.below(7));
        let Some(stage) = stage_with_legend(&mut dice, rows, cols, rows * cols / 3) else { continue };
        let distances = Solver::new().distances(&stage).unwrap();
        let reached = distances.iter().filter_map(|(at, &moves)| Some((at, moves?)));
        assert_eq!(BTreeMap::from_iter(reached), brute_force_distances(&stage), "\n{stage}");
        stages += 1;
    }
    assert!(stages > 100, "{stages}");
}

#[test]
fn a_splitter_is_reached_when_the_block_lands_on_it() {
    let stage: Stage = "X..s#.#.O\n\ns: split 1,6 1,8".parse().unwrap();
    assert_eq!(Solver::new().distances(&stage).unwrap()[Pos::new(0, 3)], Some(2));
}

#[test]
fn stages_that_are_worth_a_table_of_pairs_agree_with_the_plain_search() {
    let (mut dice, mut auto, mut long_searches) = (Dice::new(5, 0), Solver::new(), 0);
    for _ in 0..1200 {
        let Some(stage) = stage_with_legend(&mut dice, 7, 14, 30) else { continue };
        let best = Solver::new().with_algorithm(Algorithm::Bfs).solve(&stage).into_route();
        check(&mut auto, &stage, &best.map(|route| route.to_string().replace('S', "")));
        long_searches += usize::from(auto.stats().states > 600);
    }
    assert!(long_searches > 20, "{long_searches}");
}

/// The switches of [`twenty_toggles`].
const TOGGLES: &str = "abcdfghijklmnpqrstuv";

/// A legend in which each switch toggles the bridge that has its capital.
fn twenty_toggles() -> String {
    let lines = |switch: char| format!("{0}: bridge on\n{switch}: soft toggle {0}\n", switch.to_ascii_uppercase());
    TOGGLES.chars().map(lines).collect()
}

#[test]
fn toggles_cost_nothing_when_the_hole_is_walled_off() {
    let (floor, legend) = (".".repeat(20), twenty_toggles());
    let rows = format!("{TOGGLES}#O\n{floor}\nX{floor}\n{floor}\n{}", TOGGLES.to_uppercase());
    let mut solver = Solver::new();
    assert_eq!(solver.solve(&format!("{rows}\n{legend}").parse().unwrap()), Outcome::Impossible);
    assert_eq!(solver.stats().states, 1);
}

#[test]
fn a_large_stage_with_little_floor_is_solved_in_little_memory() {
    let text = format!("Xa.A..O{}{}\nA: bridge off\na: soft open A", "#".repeat(300), "\n#".repeat(300));
    let mut solver = Solver::new().with_limits(Limits::default().with_memory(100_000));
    assert_eq!(solver.count(&text.parse().unwrap()), Outcome::Optimal(4));
}

#[test]
fn a_limit_never_passes_for_a_proof() {
    let stage: Stage = "X..a..#O\na: split 1,1 1,6".parse().unwrap();
    assert_eq!(stage.solve(), Outcome::Impossible);
    for (limits, limit) in
        [(Limits::default().with_time(Duration::ZERO), Limit::Time), (Limits::default().with_memory(1), Limit::Memory)]
    {
        assert_eq!(Solver::new().with_limits(limits).solve(&stage), Outcome::Unknown { limit, lower_bound: Some(1) });
    }
}

#[cfg(feature = "serde")]
#[test]
fn an_outcome_is_stored_with_its_route_as_letters() {
    let (outcome, json) = ("X..O".parse::<Stage>().unwrap().solve(), r#"{"optimal":"RR"}"#);
    assert_eq!(serde_json::to_string(&outcome).unwrap(), json);
    assert_eq!(outcome, serde_json::from_str(json).unwrap());
}

#[test]
fn a_search_visits_what_is_nearer_than_the_hole_and_nothing_further() {
    let (mut dice, mut stages) = (Dice::new(4, 0), 0);
    for _ in 0..500 {
        let tiles = ground(&mut dice, 7, 9, 0.15);
        let Some(stage) = random_stage(&mut dice, tiles, &[]) else { continue };
        let moves = brute_force(&stage).map_or(u32::MAX, |route| route.len() as u32);
        let (plain, both) = (Visits::of_bfs(&stage).unwrap(), Visits::of_bidirectional(&stage).unwrap());
        for (at, &distance) in Solver::new().distances(&stage).unwrap().iter() {
            let is_visited = plain.from_start.contains(at);
            assert!(
                distance == Some(moves) || is_visited == distance.is_some_and(|distance| distance < moves),
                "\n{stage}"
            );
            assert!(!plain.from_hole.contains(at) && (is_visited || !both.from_start.contains(at)), "\n{stage}");
        }
        assert!(both.from_hole.contains(stage.hole()));
        stages += 1;
    }
    assert!(stages > 250, "{stages}");
}

#[test]
fn a_stage_with_many_toggles_is_analyzed_in_little_memory() {
    // Breadth-first search would go through the settings of twenty bridges.
    let (floor, legend) = (format!("{TOGGLES}\n{}\n", ".".repeat(20)).repeat(3), twenty_toggles());
    let stage: Stage = format!("X{}O\n{floor}{legend}", ".".repeat(59)).parse().unwrap();
    let (start, limits) = (Position::start(&stage), Limits::default().with_memory(1 << 20));
    let analysis = analyze(&mut Solver::new(), &start, &[], &limits).unwrap();
    assert_eq!(analysis.uniqueness, Some(Uniqueness::Unique));
    assert_eq!(analysis.needless.unwrap().switches.len(), 20);
}

#[test]
fn a_search_in_slices_ends_as_one_run_does() {
    let floor = format!("{}#####\n", ".".repeat(30)).repeat(29);
    let text = format!("X..a{}b.A.O\n{floor}A: bridge on\na: split 9,9 20,20\nb: soft close A", ".".repeat(26));
    let stage: Stage = text.parse().unwrap();
    for algorithm in [Algorithm::Auto, Algorithm::Bfs] {
        let solver = || Solver::new().with_algorithm(algorithm);
        let (mut whole, mut sliced) = (solver().with_limits(Limits::default().with_work(100_000)), solver());
        let Outcome::Unknown { limit: Limit::Work, lower_bound } = whole.solve(&stage) else { panic!("it is large") };
        let mut search = Search::best_route(&mut sliced, Position::start(&stage), &Limits::default());
        assert!((1..=10).all(|slice| search.run_to_work(slice * 10_000).is_none()));
        let interim = search.interim();
        assert_eq!((interim.lower_bound, interim.work), (lower_bound, whole.stats().work));
        assert_eq!(search.finish(), Outcome::Impossible);
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_stage_and_a_state_are_stored_and_come_back() {
    let stage: Stage = "title: Door\nX.a.A.O\nA: bridge on\na: soft open A".parse().unwrap();
    let stored = serde_json::to_string(&(&stage, stage.start())).unwrap();
    assert_eq!(
        serde_json::from_str::<(Stage, bloxorz_solver::State)>(&stored).unwrap(),
        (stage.clone(), stage.start())
    );
}
