//! `puzzle rate`.

use std::time::Instant;

use anyhow::Result;
use puzzle_kit::Solver;
use puzzle_kit::json::write_line;
use puzzle_kit::report::Numbered;
use puzzle_kit::text::printable;

use crate::answering::{self, Reply, Request, Service};
use crate::args::{Format, RateArgs};

pub(crate) fn run(args: &RateArgs) -> Result<u8> {
    let service = Service::new(args.game.into(), &args.batch, args.format.into(), &args.limits, reply);
    answering::run(Service { is_table: true, ..service }, Solver::new())
}

fn reply(&Request { service, file, case, limits }: &Request, solver: &Solver) -> Result<Reply> {
    let (began, title) = (service.args.stats.then(Instant::now), case.title.as_deref());
    let (mut rated, mut text) = (solver.rate(&case.position, limits), Vec::new());
    began.inspect(|began| rated.answer.timed(began.elapsed()));
    (rated.stats, rated.warnings) = (rated.answer.stats, case.warnings.clone());
    match service.format {
        Format::Json => write_line(&Numbered::new(case.index, file, title, &rated), &mut text),
        _ => text = rated.row(service.game, case.index, &printable(title.unwrap_or_default())).into(),
    }
    Ok(Reply::new(text, rated.answer))
}
