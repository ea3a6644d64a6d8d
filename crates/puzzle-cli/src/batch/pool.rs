//! The batch loop: jobs are done on many threads, and their results come out in order.
//!
//! The main thread feeds jobs in, and they travel in batches, so that a lock or a write is shared by
//! hundreds of small ones. When the queue is full the main thread works too. If it is the only one, it does each job
//! as it comes, while that is still in the cache.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use crate::io::interrupt::Unfinished;

/// A batch is full at this many cells.
const BATCH_CELLS: usize = 64 << 10;
/// With no other thread to wait for it, a batch only saves writes, and may be larger. Its results stay
/// small enough to need no fresh pages.
const LONE_BATCH_CELLS: usize = 1 << 20;
const LONE_BATCH_BYTES: usize = 32 << 10;
/// Less than this is done sooner than a thread is started.
const TINY_CELLS: usize = 4 << 10;
/// The cells that may wait, for each thread.
const QUEUE_CELLS: usize = 512 << 10;
/// The cells that may be worked on at once, unless they are one job's. More cores do not multiply it.
const RUNNING_CELLS: usize = 32 << 20;
/// After a batch this large, a worker's buffers are given back.
const HOARD_CELLS: usize = 4 << 20;

/// The bytes of results that may wait behind a slow one, unless a [`Restraint`] allows fewer.
const HELD_BYTES: usize = 64 << 20;
/// What a job takes besides its board, in cells, and the most that a cell of a slow puzzle takes.
const JOB_CELLS: usize = 32;
const CELL_BYTES: usize = 32;

/// What a limit on memory leaves room for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Restraint {
    pub(super) threads: usize,
    /// For the jobs that wait to be done, and as much again for the results that wait to be written.
    pub(super) waiting_bytes: usize,
}

/// What a command does with its jobs.
pub(crate) trait Work: Sync {
    type Job: Send;
    /// What a thread keeps between jobs.
    type Worker;
    /// The results of a batch.
    type Output: Default + Send;

    fn worker(&self) -> Self::Worker;

    fn run(&self, worker: &mut Self::Worker, job: &Self::Job, output: &mut Self::Output);

    /// The memory that results take.
    fn bytes(output: &Self::Output) -> usize;

    /// Hears that some threads have no more jobs coming.
    fn release(&self, _threads: usize) {}

    /// Hears that no more results are wanted.
    fn abandon(&self) {}
}

struct Batch<J> {
    number: usize,
    jobs: Vec<J>,
    cells: usize,
    unfinished: Unfinished,
}

struct Queue<J> {
    batches: VecDeque<Batch<J>>,
    /// Jobs that are done, for the main thread to drop. It made them, and freeing them on another thread
    /// has the two fight over the allocator, which costs more than a small job does.
    spent: Vec<Vec<J>>,
    waiting_cells: usize,
    running_cells: usize,
    /// The results that wait for an earlier one, and the most that may.
    held_bytes: usize,
    max_held_bytes: usize,
    is_closed: bool,
}

type Write<'a, O> = dyn FnMut(O) -> Result<()> + Send + 'a;

struct Sink<'a, O> {
    next: usize,
    /// The results from batch `next` on, each once it is done.
    early: VecDeque<Option<(O, Unfinished)>>,
    write: &'a mut Write<'a, O>,
    result: Result<()>,
}

struct Shared<'a, W: Work> {
    work: &'a W,
    queue: Mutex<Queue<W::Job>>,
    changed: Condvar,
    sink: Mutex<Sink<'a, W::Output>>,
    has_failed: AtomicBool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<W: Work> Shared<'_, W> {
    /// Does the next batch, once there is one and room for it. False when there never will be.
    fn serve(&self, worker: &mut W::Worker, may_wait: bool) -> bool {
        let must_wait = |queue: &mut Queue<W::Job>| match queue.batches.front() {
            Some(_) if queue.held_bytes > queue.max_held_bytes => true,
            Some(batch) => queue.running_cells > 0 && queue.running_cells + batch.cells > RUNNING_CELLS,
            None => may_wait && !queue.is_closed,
        };
        let mut queue = self.changed.wait_while(lock(&self.queue), must_wait).unwrap_or_else(PoisonError::into_inner);
        let Some(batch) = queue.batches.pop_front() else { return false };
        queue.waiting_cells -= batch.cells;
        queue.running_cells += batch.cells;
        drop(queue);

        let mut output = W::Output::default();
        if !self.has_failed.load(Relaxed) {
            batch.jobs.iter().for_each(|job| self.work.run(worker, job, &mut output));
        }
        lock(&self.queue).running_cells -= batch.cells;
        self.finish(worker, batch, output);
        true
    }

    /// Hands on the results of a batch that is done.
    fn finish(
        &self,
        worker: &mut W::Worker,
        Batch { number, jobs, cells, unfinished }: Batch<W::Job>,
        output: W::Output,
    ) {
        if cells > HOARD_CELLS {
            *worker = self.work.worker();
        }
        let spent = (jobs.len() > 1).then_some(jobs);
        let mut queue = lock(&self.queue);
        queue.held_bytes += W::bytes(&output);
        queue.spent.extend(spent);
        drop(queue);
        self.changed.notify_all();
        self.deliver(number, output, unfinished);
    }

    /// Writes a batch's results if it is their turn, and those that were waiting for them.
    fn deliver(&self, number: usize, output: W::Output, unfinished: Unfinished) {
        let sink = &mut *lock(&self.sink);
        let place = number - sink.next;
        sink.early.resize_with(sink.early.len().max(place + 1), || None);
        sink.early[place] = Some((output, unfinished));
        while let Some((output, _unfinished)) = sink.early.front_mut().and_then(Option::take) {
            sink.early.pop_front();
            sink.next += 1;
            let bytes = W::bytes(&output);
            if sink.result.is_ok() {
                sink.result = (sink.write)(output).inspect_err(|_| {
                    self.has_failed.store(true, Relaxed);
                    self.work.abandon();
                });
            }
            let mut queue = lock(&self.queue);
            if queue.held_bytes > queue.max_held_bytes {
                self.changed.notify_all();
            }
            queue.held_bytes -= bytes;
        }
    }
}

/// The main thread's end of the loop.
pub(crate) struct Feeder<'a, 'b, W: Work> {
    shared: &'a Shared<'b, W>,
    /// Starts another thread, and says whether that worked.
    spawn: &'a dyn Fn() -> bool,
    threads: Cell<usize>,
    max_waiting_cells: Cell<usize>,
    started: Cell<usize>,
    worker: RefCell<W::Worker>,
    /// The batch so far: its jobs or, if there is to be no other thread, its results.
    jobs: RefCell<Vec<W::Job>>,
    output: Option<RefCell<W::Output>>,
    cells: Cell<usize>,
    batches: Cell<usize>,
}

impl<W: Work> Feeder<'_, '_, W> {
    /// Adds a job on a board of `cells` cells. One that may be slow is a batch of its own, and a large one starts one.
    #[inline]
    pub(crate) fn push(&self, job: W::Job, cells: usize, may_be_slow: bool) {
        // The results so far do not wait for a long job, which a signal may cut short.
        if may_be_slow || cells >= BATCH_CELLS {
            self.flush();
        }
        self.cells.set(self.cells.get() + cells + JOB_CELLS);
        let is_full = if let Some(output) = &self.output {
            let output = &mut output.borrow_mut();
            self.shared.work.run(&mut self.worker.borrow_mut(), &job, output);
            W::bytes(output) >= LONE_BATCH_BYTES || self.cells.get() >= LONE_BATCH_CELLS
        } else {
            self.jobs.borrow_mut().push(job);
            self.cells.get() >= BATCH_CELLS
        };
        if may_be_slow || is_full {
            self.submit(may_be_slow);
        }
    }

    /// Whether other threads may do some of the jobs.
    pub(crate) fn has_company(&self) -> bool {
        self.output.is_none()
    }

    /// Holds back from now on.
    pub(crate) fn restrain(&self, Restraint { threads, waiting_bytes }: Restraint) {
        self.threads.update(|most| most.min(threads));
        self.max_waiting_cells.update(|most| most.min(waiting_bytes / CELL_BYTES));
        lock(&self.shared.queue).max_held_bytes = HELD_BYTES.min(waiting_bytes);
    }

    /// Lets any number of jobs wait, for jobs that take no memory until they run. No worker then waits for the main thread.
    pub(crate) fn queue_freely(&self) {
        self.max_waiting_cells.set(usize::MAX);
    }

    /// Sends off the jobs so far. Call it before anything that may block.
    pub(crate) fn flush(&self) {
        self.submit(false);
    }

    /// Whether the output has failed, so that more jobs are of no use.
    #[inline]
    pub(crate) fn has_failed(&self) -> bool {
        self.shared.has_failed.load(Relaxed)
    }

    fn submit(&self, may_be_slow: bool) {
        let cells = self.cells.take();
        if cells == 0 {
            return;
        }
        let number = self.batches.replace(self.batches.get() + 1);
        if let Some(output) = &self.output {
            let worker = &mut self.worker.borrow_mut();
            return self.shared.finish(
                worker,
                Batch { number, jobs: Vec::new(), cells, unfinished: Unfinished::new() },
                output.take(),
            );
        }
        let count = self.jobs.borrow().len();
        let jobs = self.jobs.replace(Vec::with_capacity(count + count / 8));
        let is_tiny = cells < TINY_CELLS && !may_be_slow;
        if !is_tiny && self.started.get() < self.threads.get() && (self.spawn)() {
            self.started.set(self.started.get() + 1);
        }
        let mut queue = lock(&self.shared.queue);
        queue.batches.push_back(Batch { number, jobs, cells, unfinished: Unfinished::new() });
        queue.waiting_cells += cells;
        let spent = std::mem::take(&mut queue.spent);
        drop((queue, spent));
        let is_alone = self.started.get() == 1;
        if !is_alone {
            self.shared.changed.notify_one();
        }
        let is_full =
            |queue: &Queue<W::Job>| queue.batches.len() > 1 && queue.waiting_cells > self.max_waiting_cells.get();
        while (is_alone || is_full(&lock(&self.shared.queue)))
            && self.shared.serve(&mut self.worker.borrow_mut(), false)
        {}
    }
}

/// Does the jobs that `feed` pushes on up to `threads` threads, and gives the results to `write` in order.
pub(crate) fn run<W: Work>(
    work: &W,
    threads: usize,
    feed: impl FnOnce(&Feeder<W>),
    mut write: impl FnMut(W::Output) -> Result<()> + Send,
) -> Result<()> {
    let shared = Shared {
        work,
        queue: Mutex::new(Queue {
            batches: VecDeque::new(),
            spent: Vec::new(),
            waiting_cells: 0,
            running_cells: 0,
            held_bytes: 0,
            max_held_bytes: HELD_BYTES,
            is_closed: false,
        }),
        changed: Condvar::new(),
        sink: Mutex::new(Sink { next: 0, early: VecDeque::new(), write: &mut write, result: Ok(()) }),
        has_failed: AtomicBool::new(false),
    };
    let drain = |mut worker: W::Worker| {
        while shared.serve(&mut worker, true) {}
        work.release(1);
    };
    std::thread::scope(|scope| {
        let feeder = Feeder {
            shared: &shared,
            spawn: &|| std::thread::Builder::new().spawn_scoped(scope, || drain(work.worker())).is_ok(),
            threads: Cell::new(threads),
            max_waiting_cells: Cell::new(QUEUE_CELLS * threads),
            started: Cell::new(1),
            worker: RefCell::new(work.worker()),
            jobs: RefCell::default(),
            output: (threads == 1).then(RefCell::default),
            cells: Cell::new(0),
            batches: Cell::new(0),
        };
        feed(&feeder);
        feeder.flush();
        lock(&shared.queue).is_closed = true;
        shared.changed.notify_all();
        work.release(feeder.threads.get().saturating_sub(feeder.started.get()));
        drain(feeder.worker.into_inner());
    });
    shared.sink.into_inner().unwrap_or_else(PoisonError::into_inner).result
}
