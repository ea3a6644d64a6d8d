//! `--sort difficulty`: rating each puzzle, as work for the batch loop.

use anyhow::{Result, ensure};
use puzzle_kit::reading::Case;
use puzzle_kit::report::Rated;
use puzzle_kit::text::counted;
use puzzle_kit::{Limits, Solver};

use crate::args::ConvertArgs;
use crate::batch::{self, Allowance, Feeder, Work};
use crate::io::progress::Progress;
use crate::io::{diagnostic, interrupt, write_stderr};

struct Sorting<'a> {
    cases: &'a [Case],
    allowance: Allowance,
}

/// The cases with the easiest first. Those that are as hard keep their order.
pub(super) fn by_difficulty(cases: Vec<Case>, args: &ConvertArgs) -> Result<Vec<Case>> {
    let sorting = Sorting { cases: &cases, allowance: Allowance::new(args.limits.limits(), args.limits.memory_limit) };
    let (progress, mut difficulties) = (Progress::counting(cases.len()), Vec::new());
    let feed = |feeder: &Feeder<_>| {
        for (place, case) in cases.iter().enumerate().take_while(|_| !interrupt::happened()) {
            sorting.allowance.feed(feeder, place, case.puzzle().cells(), case.puzzle().may_be_slow());
        }
    };
    batch::run(&sorting, args.threads.count(), feed, |rated: Vec<f64>| {
        progress.iter().for_each(|progress| progress.done(rated.len() as u64, || ()));
        difficulties.extend(rated);
        Ok(())
    })?;
    progress.inspect(|progress| progress.finish());
    ensure!(!interrupt::happened(), "it was stopped before all were rated, and nothing is written");

    let unrated = [(Rated::UNKNOWN_RANK, "that a limit left unsolved"), (Rated::IMPOSSIBLE_RANK, "with no solution")];
    for (rank, what) in unrated {
        if let count @ 1.. = difficulties.iter().filter(|&&difficulty| difficulty == rank).count() {
            write_stderr(&diagnostic::warning(&format!(
                "the order ends with {} {what}",
                counted(count as u64, "puzzles")
            )));
        }
    }
    let mut rated: Vec<(f64, Case)> = difficulties.into_iter().zip(cases).collect();
    rated.sort_by(|one, other| one.0.total_cmp(&other.0));
    Ok(rated.into_iter().map(|(_, case)| case).collect())
}

impl Work for Sorting<'_> {
    type Job = usize;
    type Worker = Solver;
    type Output = Vec<f64>;

    fn worker(&self) -> Solver {
        Solver::new()
    }

    fn run(&self, solver: &mut Solver, &place: &usize, difficulties: &mut Vec<f64>) {
        let (start, mut difficulty) = (self.cases[place].position.restarted(), Rated::UNKNOWN_RANK);
        let mut rate = |solver: &Solver, limits: &Limits| {
            let rated = solver.rate(&start, limits);
            difficulty = rated.rank();
            rated.answer.is_short_of_memory()
        };
        match start.puzzle().may_be_slow() {
            true => self.allowance.search(start.puzzle().cells(), &mut |limits| rate(&solver.fresh(), limits)),
            false => _ = rate(solver, self.allowance.limits()),
        }
        difficulties.push(difficulty);
    }

    fn bytes(difficulties: &Vec<f64>) -> usize {
        size_of_val(&difficulties[..])
    }
}
