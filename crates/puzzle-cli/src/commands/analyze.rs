//! `puzzle analyze`.

use std::time::Instant;

use anyhow::Result;
use puzzle_kit::json::write_line;
use puzzle_kit::report::{Analysis, Numbered};
use puzzle_kit::{Goal, Solver};

use crate::answering::{self, Reply, Request, Service};
use crate::args::{self, AnalyzeArgs, Format};

pub(crate) fn run(args: &AnalyzeArgs) -> Result<u8> {
    let service = Service::new(args.game.into(), &args.batch, args.format.into(), &args.limits, reply);
    answering::run(service, args::solver(args.game, args.optimize, Goal::default())?)
}

fn reply(&Request { service, file, case, limits }: &Request, solver: &Solver) -> Result<Reply> {
    Analysis::check_size(case.puzzle())?;
    let began = service.args.stats.then(Instant::now);
    let (mut analysis, mut text) = (solver.analyze(&case.position, limits), Vec::new());
    began.inspect(|began| analysis.answer.timed(began.elapsed()));
    analysis.answer.warnings.clone_from(&case.warnings);
    match service.format {
        Format::Json => write_line(&Numbered::new(case.index, file, case.title.as_deref(), &analysis), &mut text),
        _ => text = format!("{}: {}\n", case.name(), analysis.text(&case.position)).into(),
    }
    Ok(Reply::new(text, analysis.answer))
}
