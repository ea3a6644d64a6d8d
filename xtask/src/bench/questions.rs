//! Many questions about one puzzle, through one process: as `after` routes, and as the same positions written out.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bloxorz_solver::{Piece, Recipe, Stage, Tile};
use grid_core::random::Dice;
use grid_core::{Grid, Position, Puzzle};
use pushbox_solver::Maze;
use pushbox_solver::sokoban::{self, Level};
use serde_json::{Value, json};

use super::best_time;

/// How many puzzles a workload has, and how many questions there are about each.
const PUZZLES: u64 = 10;
const QUESTIONS: [usize; 2] = [20, 500];
/// The two ways take turns this often, so that a slow minute costs both alike. The best rate of each counts.
const ROUNDS: usize = 3;
/// A position is a part of the best route, and then fewer than this many random steps.
const MAX_STRAYING: usize = 12;

/// A question both ways.
struct Probe {
    with_after: Value,
    written_out: Value,
}

pub(super) fn run(seed: u64) -> Result<()> {
    let binary = crate::release_binary()?;
    println!("\n| puzzles | questions on each | written out, a second | with `after`, a second |\n|---|--:|--:|--:|");
    let recipe = |rows: usize, cols: usize, hard: bool| {
        let mut recipe = Recipe::new(rows, cols);
        (recipe.solvable, recipe.hard) = (true, hard);
        recipe
    };
    for (size, boxes) in [(10, 4), (12, 6)] {
        let levels = (0..PUZZLES).map(|index| sokoban::generate(&recipe(size, size, false), boxes, seed, index));
        let levels: Vec<Level> = levels.collect::<Result<_, _>>()?;
        let pool = questions(&levels, seed, |level| level.solve().into_route(), |position| Some(position.into()));
        compare(&binary, "sokoban", &format!("Sokoban, {size}×{size} with {boxes} boxes"), &pool)?;
    }
    let mazes = (0..PUZZLES).map(|index| pushbox_solver::generate(&recipe(20, 20, true), seed, index));
    let mazes: Vec<Maze> = mazes.collect::<Result<_, _>>()?;
    let shows_target = |maze: &Maze| ![maze.player(), maze.box_at()].contains(&maze.target());
    let pool = questions(
        &mazes,
        seed,
        |maze| maze.solve().into_route(),
        |position| Some(position.into()).filter(shows_target),
    );
    compare(&binary, "pushbox", "Pushing Boxes, 20×20", &pool)?;

    let boards = (0..PUZZLES).map(|index| bloxorz_solver::generate(&recipe(30, 30, true), seed, index));
    let boards: Vec<Stage> = boards.collect::<Result<_, _>>()?;
    compare(
        &binary,
        "bloxorz",
        "Bloxorz, 30×30",
        &questions(&boards, seed, |board| board.solve().into_route(), restarted),
    )
}

/// The board that starts at a position, if the block is on plain floor there.
fn restarted(position: &Position<Stage>) -> Option<Stage> {
    let (stage, Piece::Whole(block)) = (position.puzzle(), position.state().piece()) else { return None };
    let tiles: Grid<Tile> = Grid::from_fn(stage.rows(), stage.cols(), |at| stage.tile(at));
    Stage::new(&tiles, block, []).ok()
}

/// For each puzzle, the most questions that are asked about it.
fn questions<P: Puzzle + Display>(
    puzzles: &[P],
    seed: u64,
    solve: fn(&P) -> Option<P::Route>,
    write_out: impl Fn(&Position<P>) -> Option<P>,
) -> Vec<Vec<Probe>> {
    let mut dice = Dice::new(seed, 0);
    let about = |puzzle: &P| {
        let best = solve(puzzle).expect("it was made solvable");
        let question = || {
            let mut played = P::steps(&best)[..dice.below(P::steps(&best).len())].to_vec();
            let mut position = Position::start(puzzle).after(&played).ok()?;
            for _ in 0..dice.below(MAX_STRAYING) {
                let steps = position.legal_steps();
                let step = *steps.get(dice.below(steps.len().max(1)))?;
                position.play(step).ok()?;
                played.push(step);
            }
            let after = P::Route::from_iter(played).to_string();
            let written_out = json!({"board": write_out(&position)?.to_string()});
            Some(Probe { with_after: json!({"board": puzzle.to_string(), "after": after}), written_out })
        };
        std::iter::repeat_with(question).flatten().take(QUESTIONS[QUESTIONS.len() - 1]).collect()
    };
    puzzles.iter().map(about).collect()
}

/// Prints a row for each number of questions. Both ways must give the same figures.
fn compare(binary: &Path, game: &str, name: &str, pool: &[Vec<Probe>]) -> Result<()> {
    for count in QUESTIONS {
        let asked = || pool.iter().flat_map(|questions| &questions[..count]);
        let (mut plain, mut reusing) = (0.0_f64, 0.0_f64);
        for _ in 0..ROUNDS {
            let (written_out, expected) = rate(binary, game, asked().map(|question| &question.written_out))?;
            let (with_after, figures) = rate(binary, game, asked().map(|question| &question.with_after))?;
            ensure!(figures == expected, "the answers differ on {name}");
            (plain, reusing) = (plain.max(written_out), reusing.max(with_after));
        }
        println!("| {name} | {count} | {plain:.0} | {reusing:.0} |");
    }
    Ok(())
}

/// The answers a second on one thread, and their figures.
fn rate<'a>(binary: &Path, game: &str, lines: impl Iterator<Item = &'a Value>) -> Result<(f64, Vec<[Value; 3]>)> {
    let mut input = tempfile::NamedTempFile::new()?;
    input.write_all(lines.map(|line| format!("{line}\n")).collect::<String>().as_bytes())?;
    let run = || Command::new(binary).args([game, "--threads", "1", "--format", "json"]).arg(input.path()).output();
    let (time, output) = best_time(run);
    let output = output.with_context(|| format!("cannot start {}", binary.display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let figures =
        answers.map(|answer| answer.map(|answer| ["status", "moves", "pushes"].map(|key| answer[key].clone())));
    let figures: Vec<[Value; 3]> = figures.collect::<Result<_, _>>()?;
    Ok((figures.len() as f64 / time.as_secs_f64(), figures))
}
