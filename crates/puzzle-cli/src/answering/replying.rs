//! A worker's part: a job into its answers and messages.

use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::Result;
use grid_core::{Limit, Limits, Outcome, Solve};

use super::{Answering, Item, Job, Question, Reply};
use crate::batch::Work;
use crate::game::{Case, Notice, Reads, Solves};
use crate::io::diagnostic;
use crate::report::answer::{self, Effort};
use crate::report::tally::Tally;

#[derive(Default)]
pub(super) struct Output {
    /// The number of the input that it is about, and whether a bad case in a portion has ended that.
    pub(super) origin: usize,
    pub(super) is_last: bool,
    /// Whether some of the input could not be read, and so is missing from a collection that is written back.
    pub(super) has_lost_text: bool,
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: String,
    pub(super) tally: Tally,
}

impl<G: Reads + Solves> Answering<'_, G> {
    /// Keeps a puzzle that has no answer in a collection that is written back.
    fn pass_on(&self, notes: &G::Notes, output: &mut Output) {
        if self.writes_back() {
            G::write_back(notes, None, &mut output.stdout);
        }
    }

    fn report(&self, notice: &Notice, file: Option<&str>, notes: &G::Notes, output: &mut Output) {
        let length = output.stdout.len();
        self.pass_on(notes, output);
        output.has_lost_text |=
            matches!(notice, Notice::Invalid { .. } | Notice::Error(_)) && output.stdout.len() == length;
        answer::write_invalid(self.service.game, notice, file, self.service.format, &mut output.stdout);
        output.tally.note(notice);
        output.stderr += notice.message();
    }

    #[inline]
    fn answer_judge(&self, solver: &mut G::Solver, case: &Case<G::Puzzle>, output: &mut Output) {
        let began = self.service.args.stats.then(Instant::now);
        let outcome = self.service.game.solve_for_judge(solver, &case.puzzle);
        if let Some(began) = began {
            output.stderr += &format!("{}: {}\n", case.name(), Effort::new(began.elapsed(), solver.stats()));
        }
        output.tally.count(&outcome);
        self.service.game.write_for_judge(case.index, outcome.route(), &mut output.stdout);
    }

    #[inline(never)]
    fn answer(&self, solver: &mut G::Solver, question: Question<G>, output: &mut Output) {
        let Question { case, notes, .. } = question;
        let reply = match G::may_be_slow(&case.puzzle) {
            _ if question.limits.is_cancelled() => None,
            true => self.reply_slowly(question),
            false => Some((self.service.reply)(&question, solver)),
        };
        match reply {
            None => self.pass_on(notes, output),
            Some(Ok(Reply { mut text, warnings, outcome, gain, effort })) => {
                output.stdout.append(&mut text);
                output.tally.count(&outcome);
                output.tally.gain += gain.unwrap_or_default();
                output.stderr += &warnings;
                output.stderr.extend(effort.map(|effort| format!("{}: {effort}\n", case.name())));
            }
            Some(Err(error)) => {
                let notice = Notice::Error(diagnostic::error(&format!("{}: {error:#}", case.heading(G::PLURAL))));
                output.tally.note(&notice);
                output.stderr += notice.message();
            }
        }
    }

    /// Replies about a puzzle that may be slow when there is room for it, unless the run is cancelled first.
    fn reply_slowly(&self, question: Question<G>) -> Option<Result<Reply>> {
        let (idle, reuses) =
            (|| self.idle.lock().unwrap_or_else(PoisonError::into_inner), question.case.after.is_some());
        let mut reply = None;
        self.allowance.search(G::cells(&question.case.puzzle), &mut |limits: &Limits| {
            if !limits.is_cancelled() {
                let kept = reuses.then(|| idle().pop()).flatten();
                let mut solver = kept.unwrap_or_else(|| self.service.game.solver(limits));
                reply = Some((self.service.reply)(&Question { limits, ..question }, &mut solver));
                if reuses {
                    idle().push(solver);
                }
            }
            matches!(reply, Some(Ok(Reply { outcome: Outcome::Unknown { limit: Limit::Memory, .. }, .. })))
        });
        reply
    }
}

impl<'a, G: Reads + Solves> Work for Answering<'a, G> {
    type Job = Job<'a, G>;
    type Worker = G::Solver;
    type Output = Output;

    fn worker(&self) -> G::Solver {
        self.service.game.solver(self.allowance.limits())
    }

    #[inline]
    fn run(&self, solver: &mut G::Solver, Job { origin, item, notes }: &Self::Job, output: &mut Output) {
        let (service, limits, file) = (self.service, self.allowance.limits(), origin.name.as_deref());
        output.origin = origin.number;
        let mut answer = |case: &Case<G::Puzzle>| match case.is_judge && service.answers_judge {
            true => self.answer_judge(solver, case, output),
            false => self.answer(solver, Question { service, file, case, notes, limits }, output),
        };
        match item {
            Item::Case(case) => answer(case),
            Item::Notice(notice) => self.report(notice, file, notes, output),
            Item::Portion(portion) => {
                let Err(notices) = portion.read::<G>(answer) else { return };
                notices.iter().for_each(|notice| self.report(notice, file, notes, output));
                output.is_last = true;
                self.spoilt.fetch_max(origin.number, Relaxed);
            }
        }
    }

    fn bytes(output: &Output) -> usize {
        // Its place in the queue takes as much again as the struct.
        2 * size_of::<Output>() + output.stdout.capacity() + output.stderr.capacity()
    }

    fn release(&self, threads: usize) {
        self.service.game.lend(threads);
    }

    fn abandon(&self) {
        self.allowance.limits().cancel();
    }
}
