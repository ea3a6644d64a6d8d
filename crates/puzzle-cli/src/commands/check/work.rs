//! Judging each case's answers, as work for the batch loop.

use puzzle_kit::judging::Judging;
use puzzle_kit::reading::Case;
use puzzle_kit::report::Judgement;
use puzzle_kit::{Helpers, Limits, Solver};

use crate::batch::{Allowance, Feeder, Work};
use crate::io::interrupt;

pub(super) struct Checking<'a> {
    pub(super) judging: Judging<'a>,
    pub(super) allowance: Allowance,
    pub(super) solver: Solver,
    pub(super) helpers: Helpers,
}

impl Checking<'_> {
    pub(super) fn feed(&self, feeder: &Feeder<Self>) {
        for case in self.judging.cases.iter().take_while(|_| !interrupt::happened()) {
            self.allowance.feed(feeder, case, case.puzzle().cells(), case.puzzle().may_be_slow());
        }
    }
}

impl<'a> Work for Checking<'a> {
    type Job = &'a Case;
    type Worker = Solver;
    type Output = Vec<(&'a Case, Judgement)>;

    fn worker(&self) -> Solver {
        self.solver.fresh()
    }

    fn run(&self, solver: &mut Solver, &case: &&'a Case, output: &mut Self::Output) {
        let mut judgements = Vec::new();
        if case.puzzle().may_be_slow() {
            self.allowance.search(case.puzzle().cells(), &mut |limits: &Limits| {
                !limits.is_cancelled() && {
                    let judged = self.judging.judge(&solver.fresh(), case, limits);
                    judgements = judged.judgements;
                    judged.is_short_of_memory
                }
            });
        } else {
            judgements = self.judging.judge(solver, case, self.allowance.limits()).judgements;
        }
        output.extend(judgements.into_iter().map(|judgement| (case, judgement)));
    }

    fn bytes(output: &Self::Output) -> usize {
        let text = |(_, judgement): &(_, Judgement)| {
            judgement.message.len() + judgement.picture.as_ref().map_or(0, String::len)
        };
        output.capacity() * size_of::<(&Case, Judgement)>() + output.iter().map(text).sum::<usize>()
    }

    fn release(&self, threads: usize) {
        self.helpers.add(threads);
    }
}
