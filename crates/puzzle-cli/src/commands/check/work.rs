//! Judging each case's answers, as work for the batch loop.

use puzzle_kit::judging::{Judged, Judging};
use puzzle_kit::reading::Case;
use puzzle_kit::report::Judgement;
use puzzle_kit::{Helpers, Limits, Solver};

use crate::args::LimitArgs;
use crate::batch::{Allowance, Feeder, Work};
use crate::io::interrupt;

/// The solver that answers are held against, and the limits on it.
pub(super) struct Judges {
    pub(super) allowance: Allowance,
    pub(super) solver: Solver,
    pub(super) helpers: Helpers,
}

pub(super) struct Checking<'a> {
    pub(super) judging: Judging<'a>,
    pub(super) judges: Judges,
}

impl Judges {
    pub(super) fn new(solver: Solver, args: &LimitArgs, limits: Limits) -> Self {
        let (solver, helpers) = args.helped(solver);
        Self { allowance: Allowance::new(limits, args.memory_limit), solver, helpers }
    }

    /// Has `judge` judge a case, once there is room for its search. There is no judgement if the run is cancelled first.
    pub(super) fn judgements(&self, case: &Case, judge: &dyn Fn(&Limits) -> Judged) -> Vec<Judgement> {
        if !case.puzzle().may_be_slow() {
            return judge(self.allowance.limits()).judgements;
        }
        let mut judgements = Vec::new();
        self.allowance.search(case.puzzle().cells(), &mut |limits: &Limits| {
            !limits.is_cancelled() && {
                let judged = judge(limits);
                judgements = judged.judgements;
                judged.is_short_of_memory
            }
        });
        judgements
    }
}

impl Checking<'_> {
    pub(super) fn feed(&self, feeder: &Feeder<Self>) {
        for case in self.judging.cases.iter().take_while(|_| !interrupt::happened()) {
            self.judges.allowance.feed(feeder, case, case.puzzle().cells(), case.puzzle().may_be_slow());
        }
    }
}

impl<'a> Work for Checking<'a> {
    type Job = &'a Case;
    type Worker = Solver;
    type Output = Vec<(&'a Case, Judgement)>;

    fn worker(&self) -> Solver {
        self.judges.solver.fresh()
    }

    fn run(&self, solver: &mut Solver, &case: &&'a Case, output: &mut Self::Output) {
        let judgements = self.judges.judgements(case, &|limits| match case.puzzle().may_be_slow() {
            true => self.judging.judge(&solver.fresh(), case, limits),
            false => self.judging.judge(solver, case, limits),
        });
        output.extend(judgements.into_iter().map(|judgement| (case, judgement)));
    }

    fn bytes(output: &Self::Output) -> usize {
        let text = |(_, judgement): &(_, Judgement)| {
            judgement.message.len() + judgement.picture.as_ref().map_or(0, String::len)
        };
        output.capacity() * size_of::<(&Case, Judgement)>() + output.iter().map(text).sum::<usize>()
    }

    fn release(&self, threads: usize) {
        self.judges.helpers.add(threads);
    }
}
