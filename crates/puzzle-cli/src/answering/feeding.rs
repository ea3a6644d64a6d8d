//! The main thread's part: reading the inputs into jobs.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, anyhow};
use puzzle_kit::reading::{Item, Notice, Severity, read_each};

use super::{Answering, Job, Origin};
use crate::batch::Feeder;
use crate::io::input::{self, Bytes};
use crate::io::progress::Progress;
use crate::reading::one_puzzle_only;

impl<'a> Answering<'a> {
    /// Gives `take` each puzzle of an input, and each thing that there is to say about it. If it is read `in_chunks`,
    /// an item may have many puzzles that are still to be read.
    fn read(
        &self,
        bytes: Result<Bytes>,
        in_chunks: bool,
        take: &mut dyn FnMut(Item) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match bytes.map(|bytes| bytes.decoded(self.service.args.reading.encoding)) {
            Ok(input) => read_each(self.service.game, input, &self.options, self.writes_back(), in_chunks, take),
            Err(error) => take(Item::Notice(Notice::Remark(Severity::Error, format!("{error:#}")))),
        }
    }

    /// With `--after` or `--improve`, the inputs must have just one puzzle. This reads them, and tries the routes on it.
    pub(super) fn read_single(&self, origins: &'a [Origin]) -> Result<Option<Vec<Job<'a>>>> {
        let (after, improve) =
            (self.service.args.after.as_deref(), self.service.known.and_then(|known| known.improve.as_deref()));
        if after.or(improve).is_none() {
            return Ok(None);
        }
        let (mut jobs, mut count) = (Vec::new(), 0);
        for origin in origins {
            _ = self.read(input::open(origin.path), false, &mut |item| {
                count += usize::from(matches!(item, Item::Case(_)));
                jobs.extend((count <= 1).then_some(Job { origin, item }));
                ControlFlow::Continue(())
            });
        }
        one_puzzle_only(self.service.game, if after.is_some() { "--after takes" } else { "--improve takes" }, count)?;
        for job in &mut jobs {
            let Item::Case(case) = &mut job.item else { continue };
            let mut expansion = self.options.expansion;
            if let Some(text) = after {
                case.play_on(text, expansion).map_err(|cause| anyhow!("--after: {cause}"))?;
            }
            if let Some(text) = improve {
                case.position.read_solution(text, &mut expansion).map_err(|cause| anyhow!("--improve: {cause}"))?;
            }
        }
        Ok(Some(jobs))
    }

    pub(super) fn feed(
        &self,
        feeder: &Feeder<Self>,
        origin: &'a Origin,
        progress: Option<&Progress>,
    ) -> ControlFlow<()> {
        feeder.flush();
        // This also has signals watched for, before any of the collection is written.
        if self.writes_back() {
            feeder.restrain(self.allowance.restraint());
        }
        let (bytes, has_new_job) = (input::open(origin.path), Cell::new(false));
        let is_regular = bytes.as_ref().is_ok_and(|bytes| bytes.is_regular);
        let before_read = |last_count: usize| {
            progress.inspect(|progress| progress.read(last_count, 0));
            // A case that takes more than one read is large. It may be slow, or not fit in the memory.
            if !is_regular || !has_new_job.replace(false) {
                feeder.flush();
            }
        };
        // A pipe could keep the reader waiting long after another thread had come to a bad case.
        let in_chunks = (is_regular || !feeder.has_company()) && self.answered == 0;
        let has_failed = || self.failed_input.load(Relaxed) == origin.number;
        let flow = self.read(bytes.map(|bytes| bytes.before_read(&before_read)), in_chunks, &mut |item| {
            if matches!(&item, Item::Case(case) if case.index <= self.answered) {
                return ControlFlow::Continue(());
            }
            has_new_job.set(true);
            self.push(feeder, Job { origin, item }, progress)?;
            if has_failed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if has_failed() { ControlFlow::Continue(()) } else { flow }
    }

    #[inline]
    pub(super) fn push(&self, feeder: &Feeder<Self>, job: Job<'a>, progress: Option<&Progress>) -> ControlFlow<()> {
        let (puzzles, cells, may_be_slow) = match &job.item {
            Item::Case(case) => (1, case.weight(), case.puzzle().may_be_slow()),
            Item::Chunk(chunk) => (chunk.cases, chunk.bytes, false),
            Item::Notice(notice) => (0, notice.kept_text().len(), false),
        };
        progress.inspect(|progress| progress.read(0, puzzles));
        let ends_batch =
            matches!(job.item, Item::Notice(_)) || matches!(job.item, Item::Chunk(_)) && feeder.has_company();
        self.allowance.feed(feeder, job, cells, may_be_slow);
        // A batch's messages follow its answers, so anything that may have one ends it.
        if ends_batch {
            feeder.flush();
        }
        // After a signal, a collection is still written back whole.
        let must_stop = feeder.has_failed() || (self.allowance.limits().is_cancelled() && !self.writes_back());
        if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
