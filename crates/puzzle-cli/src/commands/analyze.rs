//! `puzzle analyze`.

use std::time::Instant;

use anyhow::{Result, ensure};
use grid_core::analysis::analyze;
use grid_core::{Position, Solution};

use crate::answering::{self, Question, Reply, Service};
use crate::args::{AnalyzeArgs, Format};
use crate::game::{Draws, Reads, Solves};
use crate::report::analysis;
use crate::report::answer::{Answer, Effort};

/// The list of unused cells alone takes some twelve bytes for each.
const MAX_CELLS: usize = 4_000_000;

pub(crate) fn run<G: Reads + Solves + Draws>(game: &G, args: &AnalyzeArgs) -> Result<u8> {
    let (format, limits) = (args.format.into(), &args.limits);
    answering::run(&Service { game, args: &args.batch, format, limits, known: None, answers_judge: false, reply })
}

fn reply<G: Reads + Solves + Draws>(question: &Question<G>, solver: &mut G::Solver) -> Result<Reply> {
    let &Question { service: &Service { game, args, format, .. }, file, case, limits, .. } = question;
    ensure!(G::cells(&case.puzzle) <= MAX_CELLS, "it is too large to analyze: the limit is {MAX_CELLS} cells");
    let began = args.stats.then(Instant::now);
    let found = analyze(solver, &Position::start(&case.puzzle), case.played(), limits).expect("the steps were legal");
    let mut effort = began.map(|began| Effort::new(began.elapsed(), found.stats));
    let answer =
        Answer { game, case, outcome: found.outcome.clone().map(Solution::of::<G::Puzzle>), given: None, limits };
    let mut text = Vec::new();
    match format {
        Format::Json => analysis::json::<G>(answer.json(file, &[], effort.take()), &found).write(&mut text),
        _ => text = analysis::text(&answer, &found).into(),
    }
    Ok(Reply { text, warnings: String::new(), outcome: found.outcome.map(drop), gain: None, effort })
}
