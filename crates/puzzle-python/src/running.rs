//! Long work with the GIL released, which Ctrl-C stops, and whose panic is an exception.
//!
//! Only the main thread can hear of a signal. So a search that can pause is run there a slice at a time, and other work is
//! done on threads while the caller waits and listens.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use puzzle_kit::{Helpers, Limits, Search};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// The time between looks for a signal.
const SLICE: Duration = Duration::from_millis(50);

/// Does some work with the GIL released. PyO3's own exception for a panic would get past `except Exception`.
pub(crate) fn detached<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| catch_unwind(AssertUnwindSafe(work))).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        PyRuntimeError::new_err(format!("a bug in pushbox: {}", message.unwrap_or("it panicked")))
    })
}

pub(crate) fn finish<T: Send>(py: Python, search: Search<'static, T>) -> PyResult<T> {
    Ok(finish_each(py, vec![search])?.remove(0))
}

/// Runs searches to their ends, one after another.
pub(crate) fn finish_each<T: Send>(py: Python, searches: Vec<Search<'static, T>>) -> PyResult<Vec<T>> {
    let (mut waiting, mut results) = (VecDeque::from(searches), Vec::new());
    loop {
        detached(py, || {
            let began = Instant::now();
            while let Some(search) = waiting.front_mut().filter(|_| began.elapsed() < SLICE) {
                if search.run_for(SLICE).is_some() {
                    results.extend(waiting.pop_front().map(Search::finish));
                }
            }
        })?;
        if waiting.is_empty() {
            return Ok(results);
        } else if let Err(signal) = py.check_signals() {
            detached(py, || waiting.pop_front().map(Search::stop))?;
            return Err(signal);
        }
    }
}

/// Some threads, and how to stop their work.
pub(crate) struct Pool<'a> {
    pub(crate) threads: usize,
    /// They are cancelled when no more results are wanted.
    pub(crate) limits: &'a Limits,
    /// The spare threads that a search of a hard level may borrow. One that has no job left becomes such a thread.
    pub(crate) helpers: Helpers,
    /// It is called on the caller's thread now and then, and at the end. An error from it stops the work.
    pub(crate) tick: &'a (dyn Fn(Python) -> PyResult<()> + Sync),
}

impl<'a> Pool<'a> {
    pub(crate) fn new(threads: usize, limits: &'a Limits) -> Self {
        Self { threads, limits, helpers: Helpers::default(), tick: &|_| Ok(()) }
    }

    /// The result of each of so many jobs, in order.
    pub(crate) fn map<T: Send>(&self, py: Python, count: usize, work: impl Fn(usize) -> T + Sync) -> PyResult<Vec<T>> {
        let mut results = Vec::with_capacity(count);
        self.run(py, count as u64, &|job| work(job as usize), &mut |result| {
            results.push(result);
            ControlFlow::Continue(())
        })?;
        Ok(results)
    }

    /// Does jobs from 0 on, and gives their results to `take` in order, until there have been `count` or it has enough.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python,
        count: u64,
        work: &(dyn Fn(u64) -> T + Sync),
        take: &mut (dyn FnMut(T) -> ControlFlow<()> + Send),
    ) -> PyResult<()> {
        // Results that come `early` wait in the sink until it is their `turn`.
        let (next_job, sink) = (AtomicU64::new(0), Mutex::new((0, BTreeMap::new(), take)));
        let serve = || {
            while let job = next_job.fetch_add(1, Relaxed)
                && job < count
                && !self.limits.is_cancelled()
            {
                let result = work(job);
                let (turn, early, take) = &mut *sink.lock().unwrap_or_else(PoisonError::into_inner);
                early.insert(job, result);
                while let Some(result) = early.remove(turn).filter(|_| !self.limits.is_cancelled()) {
                    *turn += 1;
                    if take(result).is_break() {
                        self.limits.cancel();
                    }
                }
            }
            self.helpers.add(1);
        };
        let workers = self.threads.min(count.try_into().unwrap_or(usize::MAX));
        self.helpers.add(self.threads - workers);
        detached(py, || self.oversee(workers, &serve))??;
        (self.tick)(py)
    }

    /// Runs `serve` on so many threads, and waits for them. It passes on their panic.
    fn oversee(&self, workers: usize, serve: &(dyn Fn() + Sync)) -> PyResult<()> {
        thread::scope(|scope| {
            let (sender, panics) = mpsc::channel();
            for sender in vec![sender; workers] {
                let serve = move || _ = catch_unwind(AssertUnwindSafe(serve)).map_err(|panic| sender.send(panic));
                thread::Builder::new().spawn_scoped(scope, serve).inspect_err(|_| self.limits.cancel())?;
            }
            loop {
                match panics.recv_timeout(SLICE) {
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    Err(RecvTimeoutError::Timeout) => {
                        let listen = |py: Python| py.check_signals().and_then(|()| (self.tick)(py));
                        Python::attach(listen).inspect_err(|_| self.limits.cancel())?;
                    }
                    Ok(panic) => {
                        self.limits.cancel();
                        std::panic::resume_unwind(panic);
                    }
                }
            }
        })
    }
}

/// Tells a `progress` callback how many of the `total` are `done`, whenever that has changed.
pub(crate) fn reporter<'a>(
    progress: Option<&'a Py<PyAny>>,
    done: &'a AtomicU64,
    total: u64,
) -> impl Fn(Python) -> PyResult<()> + Sync + 'a {
    let reported = AtomicU64::new(u64::MAX);
    move |py| {
        let done = done.load(Relaxed);
        let progress = progress.filter(|_| reported.swap(done, Relaxed) != done);
        progress.map_or(Ok(()), |progress| progress.call1(py, (done, total)).map(drop))
    }
}

/// No input is known to cause a panic, so the tests have this to see what becomes of one.
#[pyfunction]
pub(crate) fn panic_in_a_search(py: Python) -> PyResult<()> {
    Pool::new(2, &Limits::default()).map(py, 2, |job| assert!(job == 0, "the test asked for it")).map(drop)
}
