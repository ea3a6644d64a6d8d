//! `puzzle bloxorz`, `puzzle pushbox` and `puzzle sokoban`.

use std::time::Instant;

use anyhow::Result;
use grid_core::{Solution, Solve};

use crate::answering::{self, Question, Reply, Service};
use crate::args::{BatchArgs, Format, LimitArgs};
use crate::game::{Reads, Solves};
use crate::report::answer::{Answer, Effort};

pub(crate) fn run<G: Reads + Solves>(
    game: &G,
    args: &BatchArgs,
    format: Format,
    limits: Option<&LimitArgs>,
) -> Result<u8> {
    let answers_judge = format == Format::Text && args.after.is_none();
    answering::run(&Service { game, args, format, limits, answers_judge, reply: solve })
}

fn solve<G: Reads + Solves>(question: &Question<G>, solver: &mut G::Solver) -> Result<Reply> {
    let &Question { service: &Service { game, args, format, .. }, file, case, notes, limits } = question;
    let began = args.stats.then(Instant::now);
    let outcome = match case.after {
        Some(_) => solver.solve_from(&case.position()).map(Solution::of::<G::Puzzle>),
        None => G::solve(solver, &case.puzzle),
    };
    let mut effort = began.map(|began| Effort::new(began.elapsed(), solver.stats()));
    let (answer, mut text) = (Answer { game, case, outcome, limits }, Vec::new());
    match format {
        Format::Text if case.is_judge => game.write_for_judge(case.index, answer.outcome.route(), &mut text),
        Format::Text => text = answer.line().into(),
        Format::Json => answer.json(file, effort.take()).write(&mut text),
        Format::Sok => answer.write_sok(notes, &mut text),
    }
    Ok(Reply { text, outcome: answer.outcome.map(drop), effort })
}
