//! Judging each case's answers, as work for the batch loop.

use grid_core::judge::{Judge, Ruling, Verdict};
use grid_core::{Limit, Limits, Outcome};

use crate::answers::{Answer, Sheet, first_difference};
use crate::batch::{Allowance, Feeder, Work};
use crate::draw::text::excerpt;
use crate::game::{Case, Draws, Solves, State};
use crate::io::interrupt;
use crate::report::rulings::Finding;

pub(super) struct Checking<'a, G: Solves> {
    pub(super) game: &'a G,
    pub(super) cases: &'a [Case<G::Puzzle>],
    pub(super) sheet: &'a Sheet,
    pub(super) jury: &'a Sheet,
    pub(super) allowance: Allowance,
}

impl<G: Solves + Draws> Checking<'_, G> {
    pub(super) fn feed(&self, feeder: &Feeder<Self>) {
        for case in self.cases.iter().take_while(|_| !interrupt::happened()) {
            let may_be_slow = G::may_be_slow(&case.puzzle);
            if may_be_slow {
                feeder.restrain(self.allowance.restraint());
            }
            feeder.push(case, G::cells(&case.puzzle), may_be_slow);
        }
    }

    /// Whether a jury's route is the best for this goal. The best for `pushes-moves` is also the best for `pushes`.
    fn is_optimal(&self, jury: &Answer) -> bool {
        let has_goal = jury.goal.as_ref().is_none_or(|theirs| theirs.starts_with(self.game.goal().name()));
        has_goal && jury.optimal.unwrap_or(!G::HAS_GOALS)
    }

    /// Appends a finding for each of a case's answers, and says whether its search ran out of memory.
    fn judge(&self, solver: &mut G::Solver, case: &Case<G::Puzzle>, findings: &mut Vec<Finding>) -> bool {
        let mut judge = Judge::at(solver, case.position());
        let juries = self.jury.answers_for(case.index);
        let jury = juries.iter().find(|jury| self.is_optimal(jury)).or(juries.last());
        let jury_fault = jury.and_then(|jury| judge.trust(&jury.claim, self.is_optimal(jury)).err());
        let answers = self.sheet.answers_for(case.index);
        for sample in 0..answers.len().max(1) {
            let ruling: Ruling<State<G>> = match (&jury_fault, &self.sheet.fault, answers.get(sample)) {
                (Some(ruling), ..) => (**ruling).clone(),
                (_, Some(fault), _) => Ruling::new(Verdict::Malformed, fault),
                (_, _, Some(answer)) => judge.rule(&answer.claim),
                _ if self.sheet.is_collection => Ruling::new(Verdict::Missing, "no solution is saved under this level"),
                _ => Ruling::new(Verdict::Missing, "no answer: there are too few"),
            };
            let mut difference = None;
            if let (true, Verdict::Accepted, Some(truth)) = (case.is_judge, ruling.verdict, judge.truth()) {
                let mut expected = Vec::new();
                self.game.write_for_judge(case.index, truth.route(), &mut expected);
                // What is wrong with the bytes of the whole file is charged to the last case.
                let is_last = self.cases.last().is_some_and(|last| last.index == case.index);
                difference = first_difference(&answers[sample], &String::from_utf8_lossy(&expected))
                    .or_else(|| self.sheet.difference.clone().filter(|_| is_last));
            }
            let ruling = ruling.map(|state| excerpt(&G::scene(&case.puzzle), &G::frame(&case.puzzle, &state)));
            let sample = (answers.len() > 1).then_some(sample + 1);
            findings.push(Finding { index: case.index, title: case.title.clone(), sample, ruling, difference });
        }
        matches!(judge.truth(), Some(Outcome::Unknown { limit: Limit::Memory, .. }))
    }
}

impl<'a, G: Solves + Draws> Work for Checking<'a, G> {
    type Job = &'a Case<G::Puzzle>;
    type Worker = G::Solver;
    type Output = Vec<Finding>;

    fn worker(&self) -> G::Solver {
        self.game.solver(self.allowance.limits())
    }

    fn run(&self, solver: &mut G::Solver, case: &Self::Job, findings: &mut Vec<Finding>) {
        if !G::may_be_slow(&case.puzzle) {
            self.judge(solver, case, findings);
            return;
        }
        let before = findings.len();
        self.allowance.search(G::cells(&case.puzzle), &mut |limits: &Limits| {
            !limits.is_cancelled() && {
                findings.truncate(before);
                self.judge(&mut self.game.solver(limits), case, findings)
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
        self.game.lend(threads);
    }
}
