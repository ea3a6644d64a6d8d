//! `puzzle stress`: make cases, try the program on them, shrink the first input that it fails, and explain that.

mod board;
mod cases;
mod cause;
mod coverage;
mod mistakes;
mod report;
mod shrink;
mod terrain;
mod trial;
mod twists;

use std::num::NonZero;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use puzzle_kit::{Game, Goal, Limits};

use crate::args::{self, StressArgs, require_judge, usage_error};
use crate::io::progress::Progress;
use crate::io::{interrupt, write_file, write_stderr, write_stdout_if_open};
use crate::status::verdict::{ACCEPTED, WRONG};
use cases::{Cases, Scope};
use coverage::Coverage;
use trial::{Failure, Trials};

/// The sides of a level, which no statement gives. A plain search can still solve the largest.
const LEVEL_SIDES: std::ops::RangeInclusive<usize> = 3..=8;
/// The most cells of a case, as each is held as text several times over.
const MAX_CELLS: usize = 4_000_000;
/// A likely cause is tested on cases of fewer cells than this.
const SAMPLE_CELLS: usize = 60;
/// A run that takes more than this part of the time limit has the later batches given in smaller pieces.
const SLOW_SHARE: u32 = 4;
/// A program that has not come to the largest size within this part of the duration is given one such case at once.
const EARLY_SHARE: u32 = 5;

pub(crate) fn run(args: &StressArgs) -> Result<u8> {
    let (game, solver) = (Game::from(args.game), args::solver(args.game, args.optimize, Goal::Any)?);
    require_judge((&args.strictness).into(), game.has_judge())?;
    let sides = game.statement().map_or(LEVEL_SIDES, |statement| statement.rows);
    let [rows, cols] = args.size.map_or([sides.clone(), sides.clone()], |sizes| sizes.ranges(*sides.start()));
    if rows.end().saturating_mul(*cols.end()) > MAX_CELLS {
        return Err(usage_error(&format!("--size is too large: the limit is {MAX_CELLS} cells")));
    }
    let max_cases = if game.has_judge() { args.max_cases.map_or(usize::MAX, NonZero::get) } else { 1 };
    let (scope, limits) = (Scope { rows, cols, max_cases }, Limits::default().with_time(args.time_limit));
    interrupt::watch_all(&limits);

    let progress = Progress::endless();
    let mut trials = Trials::new(solver, args, &limits, progress.as_ref());
    let (mut cases, mut coverage) = (Cases::new(game, &scope, args.seed, &limits), Coverage::default());
    ensure!(cases.is_any_possible(), "no puzzle fits those sizes: raise --size");
    let found = search(&mut cases, &mut trials, &mut coverage, &scope, args);
    let shrunk =
        found.and_then(|found| found.map(|failure| shrink::shrink(failure, &mut cases, &mut trials)).transpose());
    progress.as_ref().inspect(|progress| progress.finish());

    let Some(shrunk) = shrunk? else {
        write_stderr(&coverage.describe(args, &scope));
        if let Some((path, (_, input))) = args.slowest.as_ref().zip(coverage.slowest) {
            write_file(path, input)?;
        }
        return Ok(ACCEPTED);
    };
    let input = trial::input(game, &shrunk.failure.boards);
    write_stdout_if_open(input.as_bytes())?;
    let cause = cause::likely_cause(&trials, &shrunk, &scope, &mut |misreading| {
        trials.follows(misreading, &cases.smaller_batch(SAMPLE_CELLS))
    });
    write_stderr(&report::describe(&trials, &shrunk, cause));
    Ok(WRONG)
}

/// Tries batch after batch, until the program fails one or the time is up.
fn search(
    cases: &mut Cases,
    trials: &mut Trials,
    coverage: &mut Coverage,
    scope: &Scope,
    args: &StressArgs,
) -> Result<Option<Failure>> {
    let (began, mut pieces, mut has_hurried) = (Instant::now(), 1_usize, false);
    let has_taken =
        |coverage: &Coverage, time: Duration| interrupt::happened() || (coverage.runs > 0 && began.elapsed() >= time);
    while !interrupt::happened() {
        let must_hurry =
            !has_hurried && !coverage.has_largest(scope) && has_taken(coverage, args.duration / EARLY_SHARE);
        has_hurried |= must_hurry;
        let batch = match must_hurry {
            true => cases.largest().into_iter().collect(),
            false if has_taken(coverage, args.duration) => break,
            false => cases.next_batch(),
        };
        for boards in batch.chunks(batch.len().div_ceil(pieces).max(1)) {
            let trial = trials.run(boards, args.time_limit)?;
            if trial.failure.is_some() || interrupt::happened() {
                return Ok(trial.failure);
            }
            if trial.time > args.time_limit / SLOW_SHARE {
                pieces = pieces.saturating_mul(2);
            }
            coverage.add(trials.game, boards, trial);
            if has_taken(coverage, args.duration) {
                break;
            }
        }
    }
    Ok(None)
}
