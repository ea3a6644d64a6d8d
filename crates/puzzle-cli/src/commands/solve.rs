//! `puzzle bloxorz`, `puzzle pushbox` and `puzzle sokoban`.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use puzzle_kit::certificate::certify;
use puzzle_kit::json::write_line;
use puzzle_kit::report::{Answer, Numbered};
use puzzle_kit::{Game, Route, Solver};

use crate::answering::{Reply, Request, Service};
use crate::args::{BatchArgs, Format, LimitArgs, usage_error};
use crate::io::{diagnostic, write_file};

pub(crate) fn service<'a>(game: Game, args: &'a BatchArgs, format: Format, limits: &'a LimitArgs) -> Service<'a> {
    let answers_judge = format == Format::Text && args.after.is_none();
    Service { answers_judge, ..Service::new(game, args, format, limits, reply) }
}

/// Makes the folder for `--certificates`, before any time is spent on solving.
pub(crate) fn prepare_certificates(folder: &Path, args: &BatchArgs) -> Result<()> {
    if args.files.len() > 1 {
        return Err(usage_error("--certificates takes one file, as they are named by the levels' numbers"));
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))
}

fn reply(request @ &Request { service, file, case, limits }: &Request, solver: &Solver) -> Result<Reply> {
    let (&Service { game, args, format, known, .. }, expansion) = (service, service.limits.expansion());
    let (position, goal) = (&case.position, solver.goal(game));

    // 1. Find the best solution that the user has.
    let uses_saved = known.is_some_and(|known| !known.ignore_saved) && !case.has_after;
    let (saved, warnings) =
        if uses_saved || format == Format::Sok { case.best_saved(goal, expansion) } else { Default::default() };
    let mut warnings = if uses_saved { warnings } else { Vec::new() };
    let improve = known.and_then(|known| position.read_solution(known.improve.as_deref()?, &mut { expansion }).ok());
    let given = Route::best(improve.into_iter().chain(saved.clone().filter(|_| uses_saved)), goal);

    // 2. Solve.
    let began = args.stats.then(Instant::now);
    let mut answer = match &given {
        Some(route) => solver.improve(position, route, limits)?,
        None => solver.solve(position, limits),
    };
    began.inspect(|began| answer.timed(began.elapsed()));
    answer.warnings = [&case.warnings[..], &warnings].concat();
    let failure = service.certificates.and_then(|folder| write_certificate(folder, request, &mut answer).err());
    warnings.extend(answer.no_certificate.iter().map(|reason| format!("no certificate: {reason}")));

    // 3. Write the answer.
    let mut text = Vec::new();
    args.reading.tiles.iter().filter(|_| format != Format::Sok).for_each(|tiles| answer.spell_for(tiles));
    match format {
        Format::Text if case.is_judge => answer.write_for_judge(case, service.prints_route, &mut text),
        Format::Text => text = format!("{}: {answer}\n", case.name()).into(),
        Format::Json => write_line(&Numbered::new(case.index, file, case.title.as_deref(), &answer), &mut text),
        Format::Sok => text = answer.to_sok(case, saved.as_ref()).into(),
    }
    let place = || format!("{}{}", file.map_or(String::new(), |file| format!("{file}: ")), case.heading());
    let warnings = warnings.iter().map(|warning| diagnostic::warning(&format!("{}: {warning}", place()))).collect();
    Ok(Reply { text, warnings, answer, failure })
}

/// Notes in the answer where its certificate is, or why it has none.
fn write_certificate(folder: &Path, &Request { case, limits, .. }: &Request, answer: &mut Answer) -> Result<()> {
    match certify(&case.position, answer, limits) {
        Ok(text) => {
            let path = folder.join(format!("{}.cert", case.index));
            write_file(&path, text)?;
            answer.certificate = Some(path.display().to_string());
        }
        Err(reason) => answer.no_certificate = Some(reason.to_string()),
    }
    Ok(())
}
