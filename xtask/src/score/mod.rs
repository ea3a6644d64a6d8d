//! `cargo xtask score`: runs the release binary on a collection, and replays every route.

mod results;

use std::fs::File;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use pushbox_solver::sokoban::{Level, Reader, Route};
use pushbox_solver::{BitGrid, Pos, Rules};
use results::{Results, Score};
use serde::Deserialize;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The collection
    levels: PathBuf,
    /// As for `puzzle sokoban`
    #[arg(long, default_value = "pushes-moves")]
    optimize: String,
    /// The time for each level
    #[arg(long, default_value = "10s")]
    time_limit: String,
    /// Swap left and right in every level first
    #[arg(long)]
    mirror: bool,
    /// Swap rows and columns in every level first
    #[arg(long)]
    transpose: bool,
    /// Run one level in every N
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// The first level to run
    #[arg(long, value_name = "LEVEL", default_value = "1")]
    from: NonZeroUsize,
    /// Write each level's result to this file
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,
    /// Say what has been gained and lost since the run that was kept in this file
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Run just the levels that took at least this long in that run
    #[arg(long, value_name = "SECONDS", requires = "against")]
    slower_than: Option<f64>,
}

#[derive(Deserialize)]
struct Answer {
    route: Option<String>,
    optimal: Option<bool>,
    stats: Stats,
}

#[derive(Deserialize)]
struct Stats {
    states: u64,
    seconds: f64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    // 1. Choose the levels.
    let file = File::open(&args.levels).with_context(|| format!("cannot open {}", args.levels.display()))?;
    let all: Vec<Level> = Reader::new(file).map(|level| turned(&level?, args)).collect::<Result<_>>()?;
    let earlier = args.against.as_deref().map(Results::read).transpose()?;
    let mut numbers: Vec<usize> = (args.from.get()..=all.len()).step_by(args.every.get()).collect();
    if let (Some(earlier), Some(seconds)) = (&earlier, args.slower_than) {
        let slow = earlier.levels(|score| score.seconds >= seconds);
        numbers.retain(|number| slow.contains(number));
    }
    ensure!(!numbers.is_empty(), "none of the {} levels is chosen", all.len());

    // 2. Solve them.
    let levels: Vec<&Level> = numbers.iter().map(|number| &all[number - 1]).collect();
    let scores = numbers.iter().zip(&levels).zip(solve(&levels, args)?).map(|((&number, level), answer)| {
        Ok((number, score(level, &answer).with_context(|| format!("level {number}"))?))
    });
    let results = Results(scores.collect::<Result<_>>()?);

    // 3. Report.
    println!("unsolved: {:?}", results.levels(|score| score.pushes.is_none()));
    if args.optimize != "none" {
        println!("unproved: {:?}", results.levels(|score| !score.is_proved));
    }
    if let Some(earlier) = &earlier {
        println!("{}", results.changes(earlier));
    }
    println!("{}", results.summary());
    args.keep.as_deref().map_or(Ok(()), |path| results.write(path))
}

fn solve(levels: &[&Level], args: &Args) -> Result<Vec<Answer>> {
    let mut input = tempfile::NamedTempFile::new()?;
    levels.iter().try_for_each(|level| writeln!(input, "{level}"))?;

    let mut puzzle = crate::cargo();
    puzzle.args(["run", "--quiet", "--release", "--", "sokoban", "--threads", "1", "--format", "json", "--stats"]);
    puzzle.args(["--optimize", &args.optimize, "--time-limit", &args.time_limit]).arg(input.path());
    let output = puzzle.stderr(Stdio::inherit()).output()?.stdout;
    let answers: Vec<Answer> = serde_json::Deserializer::from_slice(&output).into_iter().collect::<Result<_, _>>()?;
    ensure!(answers.len() == levels.len(), "{} answers for {} levels", answers.len(), levels.len());
    Ok(answers)
}

fn score(level: &Level, answer: &Answer) -> Result<Score> {
    let route = answer.route.as_deref().map(str::parse::<Route>).transpose()?;
    let wins = |route: &Route| level.replay(route).is_ok_and(|end| level.is_won(&end));
    ensure!(route.as_ref().is_none_or(wins), "the route does not win");
    let Stats { states, seconds } = answer.stats;
    Ok(Score { pushes: route.map(|route| route.pushes()), is_proved: answer.optimal == Some(true), states, seconds })
}

fn turned(level: &Level, args: &Args) -> Result<Level> {
    let turn = |at: Pos| {
        let col = if args.mirror { level.cols() as i32 - 1 - at.col } else { at.col };
        if args.transpose { Pos::new(col, at.row) } else { Pos::new(at.row, col) }
    };
    let mut floor = if args.transpose {
        BitGrid::new(level.cols(), level.rows())
    } else {
        BitGrid::new(level.rows(), level.cols())
    };
    level.floor().iter().for_each(|at| floor.set(turn(at), true));
    let start = level.start();
    Ok(Level::new(floor, turn(start.player()), start.boxes().map(turn), level.goals().map(turn))?)
}
