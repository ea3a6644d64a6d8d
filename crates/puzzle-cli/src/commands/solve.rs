//! `puzzle bloxorz`, `puzzle pushbox` and `puzzle sokoban`.

use std::time::Instant;

use anyhow::Result;
use grid_core::{Position, Puzzle, Solution, Solve};

use crate::answering::{self, Question, Reply, Service};
use crate::args::{BatchArgs, Format, KnownArgs, LimitArgs};
use crate::game::{Reads, Route, Solves, best_route, read_solution};
use crate::io::diagnostic;
use crate::report::answer::{Answer, Effort};

pub(crate) fn run<G: Reads + Solves>(
    game: &G,
    args: &BatchArgs,
    format: Format,
    limits: &LimitArgs,
    known: Option<&KnownArgs>,
) -> Result<u8> {
    let answers_judge = format == Format::Text && args.after.is_none();
    answering::run(&Service { game, args, format, limits, known, answers_judge, reply: solve })
}

fn solve<G: Reads + Solves>(question: &Question<G>, solver: &mut G::Solver) -> Result<Reply> {
    let &Question { service: &Service { game, args, format, known, .. }, file, case, notes, limits } = question;

    // 1. Find the best solution that the user has.
    let uses_saved = known.is_some_and(|known| !known.ignore_saved) && case.after.is_none();
    let (saved, warnings) = if uses_saved || format == Format::Sok { best_saved(question) } else { Default::default() };
    let warnings = if uses_saved { warnings } else { Vec::new() };
    let improve = known.and_then(|known| known.improve.as_deref());
    let improve =
        improve.and_then(|text| read_solution(&case.position(), text, &mut question.service.expansion()).ok());
    let given = best_route::<G::Puzzle>(improve.into_iter().chain(saved.clone().filter(|_| uses_saved)), game.goal());

    // 2. Solve.
    let began = args.stats.then(Instant::now);
    let outcome = match (&given, &case.after) {
        (Some(route), _) => G::improve(solver, &case.position(), route),
        (None, Some(_)) => solver.solve_from(&case.position()).map(Solution::of::<G::Puzzle>),
        (None, None) => G::solve(solver, &case.puzzle),
    };
    let mut effort = began.map(|began| Effort::new(began.elapsed(), solver.stats()));

    // 3. Write the answer.
    let given = given.as_ref().map(G::Puzzle::metrics);
    let (answer, mut text) = (Answer { game, case, outcome, given, limits }, Vec::new());
    match format {
        Format::Text if case.is_judge => game.write_for_judge(case.index, answer.outcome.route(), &mut text),
        Format::Text => text = answer.line().into(),
        Format::Json => answer.json(file, &warnings, effort.take()).write(&mut text),
        Format::Sok => answer.write_sok(notes, saved.as_ref().map(G::Puzzle::metrics), &mut text),
    }
    let place = format!("{}{}", file.map_or(String::new(), |file| format!("{file}: ")), case.heading(G::PLURAL));
    let warnings = warnings.iter().map(|warning| diagnostic::warning(&format!("{place}: {warning}"))).collect();
    let gain = answer.gain();
    Ok(Reply { text, warnings, outcome: answer.outcome.map(drop), gain, effort })
}

/// The best solution that is saved under the puzzle, and a warning for each that is none.
fn best_saved<G: Reads + Solves>(question: &Question<G>) -> (Option<Route<G>>, Vec<String>) {
    let &Question { service, case, notes, .. } = question;
    let (mut warnings, mut expansion) = (Vec::new(), service.expansion());
    let read = |(text, number): (&str, usize)| {
        let warn = |cause: String| warnings.push(format!("saved solution {number} is not used: {cause}"));
        read_solution(&Position::start(&case.puzzle), text, &mut expansion).map_err(warn).ok()
    };
    let routes = G::saved_routes(notes).into_iter().zip(1..).filter_map(read);
    (best_route::<G::Puzzle>(routes, service.game.goal()), warnings)
}
