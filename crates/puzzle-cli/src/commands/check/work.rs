//! Judging each case's answers, as work for the batch loop.

use grid_core::Limits;

use crate::batch::{Allowance, Feeder, Work};
use crate::game::{Case, Draws, Solves};
use crate::io::interrupt;
use crate::judging::Judging;
use crate::report::rulings::Finding;

pub(super) struct Checking<'a, G: Solves> {
    pub(super) judging: Judging<'a, G>,
    pub(super) allowance: Allowance,
}

impl<G: Solves + Draws> Checking<'_, G> {
    pub(super) fn feed(&self, feeder: &Feeder<Self>) {
        for case in self.judging.cases.iter().take_while(|_| !interrupt::happened()) {
            let may_be_slow = G::may_be_slow(&case.puzzle);
            if may_be_slow {
                feeder.restrain(self.allowance.restraint());
            }
            feeder.push(case, G::cells(&case.puzzle), may_be_slow);
        }
    }
}

impl<'a, G: Solves + Draws> Work for Checking<'a, G> {
    type Job = &'a Case<G::Puzzle>;
    type Worker = G::Solver;
    type Output = Vec<Finding>;

    fn worker(&self) -> G::Solver {
        self.judging.game.solver(self.allowance.limits())
    }

    fn run(&self, solver: &mut G::Solver, case: &Self::Job, findings: &mut Vec<Finding>) {
        if !G::may_be_slow(&case.puzzle) {
            self.judging.judge(solver, case, findings);
            return;
        }
        let before = findings.len();
        self.allowance.search(G::cells(&case.puzzle), &mut |limits: &Limits| {
            !limits.is_cancelled() && {
                findings.truncate(before);
                self.judging.judge(&mut self.judging.game.solver(limits), case, findings)
            }
        });
    }

    fn bytes(findings: &Vec<Finding>) -> usize {
        let texts = findings
            .iter()
            .map(|Finding { ruling, .. }| ruling.message.len() + ruling.state.as_ref().map_or(0, String::len));
        findings.capacity() * size_of::<Finding>() + texts.sum::<usize>()
    }

    fn release(&self, threads: usize) {
        self.judging.game.lend(threads);
    }
}
