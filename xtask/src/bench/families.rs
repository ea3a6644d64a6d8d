//! Random workloads, from the generators behind `puzzle generate`.

use std::fmt::Display;

use bloxorz_solver::{Block, GenerateError, Grid, Layout, Pos, Recipe, Stage, Tile};

use super::Workload;

/// Name, count, size, layout, share of walls, whether all are solvable, and the columns to run.
type Family = (&'static str, u64, (usize, usize), Layout, Option<f64>, bool, usize);

const BOARDS: [Family; 7] = [
    ("open", 40, (500, 500), Layout::Scatter, Some(0.03), true, 5),
    ("rough", 40, (500, 500), Layout::Scatter, Some(0.28), true, 5),
    ("winding", 40, (500, 500), Layout::Winding, Some(0.01), true, 5),
    ("severed", 40, (500, 500), Layout::Severed, Some(0.05), false, 5),
    ("small", 50_000, (10, 14), Layout::Scatter, Some(0.12), false, 5),
    ("middling", 4000, (40, 40), Layout::Scatter, Some(0.12), false, 5),
    ("huge and severed", 1, (5000, 5000), Layout::Severed, Some(0.05), false, 4),
];

const CORRIDORS: Family = ("corridors of 24 rows", 20, (500, 500), Layout::Scatter, Some(0.01), false, 5);
const CROSSED: Family = ("huge, corner to corner", 1, (5000, 5000), Layout::Scatter, Some(0.05), false, 4);

const MAZES: [Family; 5] = [
    ("small", 50_000, (6, 6), Layout::Scatter, Some(0.15), false, 3),
    ("judge", 1000, (20, 20), Layout::Scatter, None, false, 3),
    ("rough", 10, (200, 200), Layout::Scatter, Some(0.22), true, 2),
    ("rooms", 10, (200, 200), Layout::Rooms, Some(0.03), true, 2),
    ("huge", 1, (1500, 1500), Layout::Scatter, Some(0.2), true, 1),
];

pub(super) fn workloads(seed: u64) -> [Vec<Workload>; 2] {
    let boards = BOARDS.map(|family| workload(family, seed, bloxorz_solver::generate));
    [
        boards
            .into_iter()
            .chain([workload(CROSSED, seed, corner_to_corner), workload(CORRIDORS, seed, corridors)])
            .collect(),
        MAZES.map(|family| workload(family, seed, pushbox_solver::generate)).into(),
    ]
}

fn corner_to_corner(recipe: &Recipe, seed: u64, index: u64) -> Result<Stage, GenerateError> {
    Ok(between_corners(&bloxorz_solver::generate(recipe, seed, index)?, |_| false))
}

/// The same with a wall below every 24 rows, which has a gap at each end in turn.
fn corridors(recipe: &Recipe, seed: u64, index: u64) -> Result<Stage, GenerateError> {
    const ROWS: i32 = 24;
    let stage = bloxorz_solver::generate(recipe, seed, index)?;
    let from_gap = |at: Pos| if at.row / (ROWS + 1) % 2 == 0 { stage.cols() as i32 - 1 - at.col } else { at.col };
    Ok(between_corners(&stage, |at| at.row % (ROWS + 1) == ROWS && from_gap(at) > ROWS))
}

/// A board with more walls, and with the block and the hole moved to clearings in opposite corners.
fn between_corners(stage: &Stage, is_wall: impl Fn(Pos) -> bool) -> Stage {
    let (start, hole) = (Pos::new(4, 4), Pos::new(stage.rows() as i32 - 5, stage.cols() as i32 - 5));
    let tiles = Grid::from_fn(stage.rows(), stage.cols(), |at| match stage.tile(at) {
        _ if at == hole => Tile::Hole,
        _ if is_wall(at) => Tile::Void,
        tile if tile == Tile::Hole || at.distance(start).min(at.distance(hole)) <= 3 => Tile::Floor,
        tile => tile,
    });
    Stage::new(&tiles, Block::standing(start), []).expect("the block is on the floor")
}

fn workload<P: Display + 'static>(
    family: Family,
    seed: u64,
    generate: fn(&Recipe, u64, u64) -> Result<P, GenerateError>,
) -> Workload {
    let (name, count, (rows, cols), layout, walls, solvable, columns) = family;
    let mut recipe = Recipe::new(rows, cols);
    (recipe.layout, recipe.walls, recipe.solvable) = (layout, walls, solvable);
    let make =
        move || (0..count).map(|index| Ok(format!("{rows} {cols}\n{}", generate(&recipe, seed, index)?))).collect();
    Workload { name: format!("{name}: {count} of {rows}×{cols}"), make: Box::new(make), columns }
}
