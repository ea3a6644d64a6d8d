//! The main thread's part: reading the inputs into jobs.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, anyhow};

use super::{Answering, Item, Job, Origin};
use crate::batch::Feeder;
use crate::game::{Case, Notice, Reads, Solves, read_solution};
use crate::io::progress::Progress;
use crate::io::{Input, diagnostic};
use crate::reading::{Portion, one_puzzle_only, read_cases};

impl<'a, G: Reads + Solves> Answering<'a, G> {
    /// Gives `take` a job for each puzzle of an input, and for each thing that there is to say about it. If it is
    /// read `in_portions`, a job may have many puzzles that are still to be read.
    #[inline]
    fn read(
        &self,
        origin: &'a Origin,
        before_read: &dyn Fn(&Input),
        in_portions: &dyn Fn(&Input) -> bool,
        take: impl Fn(Job<'a, G>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (reading, writes_back) = (&self.service.args.reading, self.writes_back());
        let is_kept = |notes: &G::Notes| writes_back || !G::saved_routes(notes).is_empty();
        let kept = |notes: G::Notes| if is_kept(&notes) { notes } else { Default::default() };
        let mut take_one = |item: Result<Case<G::Puzzle>, Notice>, notes: G::Notes| match item {
            Err(Notice::Unread(_)) => ControlFlow::Continue(()),
            Err(Notice::Skipped) if !writes_back => ControlFlow::Continue(()),
            Ok(case) => take(Job { origin, item: Item::Case(case), notes: kept(notes) }),
            Err(notice) => take(Job { origin, item: Item::Notice(notice.into()), notes: kept(notes) }),
        };
        let mut take_portion =
            |portion: Portion| take(Job { origin, item: Item::Portion(portion.into()), notes: Default::default() });
        match Input::open(origin.path, reading.encoding) {
            Ok(input) => {
                let take_portion = in_portions(&input).then_some(&mut take_portion as _);
                read_cases::<G>(
                    &mut input.before_read(before_read),
                    reading,
                    self.service.expansion(),
                    writes_back,
                    &mut take_one,
                    take_portion,
                )
            }
            Err(error) => take_one(Err(Notice::Error(diagnostic::error(&format!("{error:#}")))), Default::default()),
        }
    }

    /// With `--after` or `--improve`, the inputs must have just one puzzle. This reads them, and tries the routes on it.
    pub(super) fn read_single(&self, origins: &'a [Origin]) -> Result<Option<Vec<Job<'a, G>>>> {
        let (after, improve) =
            (self.service.args.after.as_deref(), self.service.known.and_then(|known| known.improve.as_deref()));
        if after.or(improve).is_none() {
            return Ok(None);
        }
        let (jobs, count) = (RefCell::new(Vec::new()), Cell::new(0));
        for origin in origins {
            _ = self.read(origin, &|_| {}, &|_| false, |job| {
                count.update(|count| count + usize::from(matches!(job.item, Item::Case(_))));
                jobs.borrow_mut().extend((count.get() <= 1).then_some(job));
                ControlFlow::Continue(())
            });
        }
        one_puzzle_only::<G>(if after.is_some() { "--after takes" } else { "--improve takes" }, count.get())?;
        for job in jobs.borrow_mut().iter_mut() {
            let Item::Case(case) = &mut job.item else { continue };
            after.map(|route| case.play_on(route, self.service.expansion())).transpose()?;
            let solution = improve.map(|route| read_solution(&case.position(), route, &mut self.service.expansion()));
            solution.transpose().map_err(|cause| anyhow!("--improve: {cause}"))?;
        }
        Ok(Some(jobs.into_inner()))
    }

    pub(super) fn feed(
        &self,
        feeder: &Feeder<Self>,
        origin: &'a Origin,
        progress: Option<&Progress>,
    ) -> ControlFlow<()> {
        let has_new_job = Cell::new(false);
        let before_read = |input: &Input| {
            progress.inspect(|progress| progress.read(input.last_count(), 0));
            // A case that takes more than one read is large. It may be slow, or not fit in the memory.
            if !input.is_regular || !has_new_job.replace(false) {
                feeder.flush();
            }
        };
        feeder.flush();
        // This also has signals watched for, before any of the collection is written.
        if self.writes_back() {
            feeder.restrain(self.allowance.restraint());
        }
        // A pipe could keep the reader waiting long after another thread had come to a bad case.
        let in_portions = |input: &Input| input.is_regular || !feeder.has_company();
        let is_spoilt = || self.spoilt.load(Relaxed) == origin.number;
        let flow = self.read(
            origin,
            &before_read,
            &in_portions,
            #[inline(always)]
            |job| {
                has_new_job.set(true);
                self.push(feeder, job, progress)?;
                if is_spoilt() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        if is_spoilt() { ControlFlow::Continue(()) } else { flow }
    }

    #[inline(always)]
    pub(super) fn push(&self, feeder: &Feeder<Self>, job: Job<'a, G>, progress: Option<&Progress>) -> ControlFlow<()> {
        let notes_cells = if G::SAVES_SOLUTIONS { Self::weight(&job.notes) } else { 0 };
        let (puzzles, cells, may_be_slow) = match &job.item {
            Item::Case(case) => (1, G::cells(&case.puzzle) + case.played().len(), G::may_be_slow(&case.puzzle)),
            Item::Portion(portion) => (portion.cases, portion.bytes, false),
            Item::Notice(_) => (0, 0, false),
        };
        if may_be_slow {
            feeder.restrain(self.allowance.restraint());
        }
        progress.inspect(|progress| progress.read(0, puzzles));
        let ends_batch =
            matches!(job.item, Item::Notice(_)) || matches!(job.item, Item::Portion(_)) && feeder.has_company();
        feeder.push(job, cells + notes_cells, may_be_slow);
        // A batch's messages follow its answers, so anything that may have one ends it.
        if ends_batch {
            feeder.flush();
        }
        // After a signal, a collection is still written back whole.
        let must_stop = feeder.has_failed() || (self.allowance.limits().is_cancelled() && !self.writes_back());
        if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// What notes weigh in the queue: a cell for each byte of their text.
    fn weight(notes: &G::Notes) -> usize {
        let mut text = Vec::new();
        G::write_back(notes, None, &mut text);
        text.len()
    }
}
