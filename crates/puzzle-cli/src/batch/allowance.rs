//! Sharing `--memory-limit` out among the searches that may grow exponentially.
//!
//! The searches count their own tables against one [`Limits`]. The rest of the memory is a reserve for what
//! they cannot count: each one's stack and passing buffers, puzzles that wait, and answers that wait. Only as
//! many searches run at once as the reserve has room for.

use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use puzzle_kit::Limits;

use super::pool::{Feeder, Restraint, Work};
use crate::io::{allocator, interrupt, memory};

/// The default where the system does not say what is free, and the most that the default ever is.
const UNKNOWN_MEMORY: u64 = 2 << 30;
const MAX_DEFAULT_MEMORY: u64 = 8 << 30;
/// What the program takes before any search starts.
const IDLE_BYTES: usize = 5 << 20;
/// The reserve is this, or half of a small limit, or this fraction of a large one.
const RESERVE: usize = 16 << 20;
const RESERVE_FRACTION: usize = 16;
/// What a running search takes uncounted: this much, and some for each cell up to the largest level's.
const SEARCH_BYTES: usize = 512 << 10;
const SEARCH_BYTES_PER_CELL: usize = 256;
const MAX_CELLS: usize = 10_000;
/// A search that ends sooner than this leaves too little behind to be worth giving back.
const LONG_SEARCH: Duration = Duration::from_millis(20);

pub(crate) struct Allowance {
    limits: Limits,
    given_memory: Option<usize>,
    /// It is made for the first search that needs it, as asking the system takes as long as a small input.
    plan: OnceLock<Plan>,
    running: Mutex<Running>,
    changed: Condvar,
}

struct Plan {
    limits: Limits,
    reserve: usize,
}

#[derive(Default)]
struct Running {
    /// The part of the reserve that is taken.
    bytes: usize,
    /// How many searches have begun in all.
    begun: usize,
    /// How many searches are waiting to run alone, or doing so.
    loners: usize,
}

impl Allowance {
    /// With no `memory`, it is half of what is free, so that the machine stays usable.
    pub(crate) fn new(limits: Limits, memory: Option<usize>) -> Self {
        // By the first search there may be other threads, and it would be too late.
        if memory.is_some() {
            allocator::return_large_blocks(memory);
        }
        Self { limits, given_memory: memory, plan: OnceLock::new(), running: Mutex::default(), changed: Condvar::new() }
    }

    /// The time limit, and the flag that cancels the run.
    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The limits for a search that may grow exponentially. From the first call on, a signal cancels them.
    pub(crate) fn search_limits(&self) -> &Limits {
        &self.plan().limits
    }

    /// How far the batch loop must hold back. Half of the reserve is for the running searches.
    pub(crate) fn restraint(&self) -> Restraint {
        let reserve = self.plan().reserve;
        Restraint { threads: (reserve / 2 / SEARCH_BYTES).max(1), waiting_bytes: reserve / 8 }
    }

    /// Adds a job to the batch loop, which holds back from the first that `may_be_slow`.
    #[inline]
    pub(crate) fn feed<W: Work>(&self, feeder: &Feeder<W>, job: W::Job, cells: usize, may_be_slow: bool) {
        if may_be_slow {
            feeder.restrain(self.restraint());
        }
        feeder.push(job, cells, may_be_slow);
    }

    fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| {
            allocator::return_large_blocks(self.given_memory);
            allocator::stop_huge_pages();
            interrupt::watch(&self.limits);
            let (tables, reserve) = self.shares();
            Plan { limits: self.limits.clone().with_memory(tables), reserve }
        })
    }

    /// The bytes for the searches' tables, and those in reserve.
    pub(crate) fn shares(&self) -> (usize, usize) {
        let memory = self.given_memory.unwrap_or_else(|| {
            let half = memory::available().map_or(UNKNOWN_MEMORY, |bytes| (bytes / 2).min(MAX_DEFAULT_MEMORY));
            usize::try_from(half).unwrap_or(usize::MAX / 4)
        });
        let rest = memory - IDLE_BYTES.min(memory / 2);
        let reserve = RESERVE.min(rest / 2).max(rest / RESERVE_FRACTION);
        (rest - reserve, reserve)
    }

    /// Runs a search of a board of `cells` cells, once there is room. `search` returns whether it ran out of memory.
    /// If it did so while sharing the memory with others, it runs again, alone.
    pub(crate) fn search(&self, cells: usize, search: &mut dyn FnMut(&Limits) -> bool) {
        let Plan { limits, reserve } = self.plan();
        let bytes = SEARCH_BYTES + SEARCH_BYTES_PER_CELL * cells.min(MAX_CELLS);
        let mut run = |mut running: MutexGuard<Running>| {
            let (was_alone, ticket) = (running.bytes == 0, running.begun + 1);
            running.bytes += bytes;
            running.begun = ticket;
            drop(running);
            let (began, is_short_of_memory) = (Instant::now(), search(limits));
            if began.elapsed() > LONG_SEARCH {
                allocator::return_free_pages();
            }
            let mut running = self.lock();
            running.bytes -= bytes;
            let must_retry = is_short_of_memory && !(was_alone && running.begun == ticket) && !limits.is_cancelled();
            running.loners += usize::from(must_retry);
            self.changed.notify_all();
            must_retry
        };
        let has_room =
            |running: &Running| running.loners == 0 && (running.bytes == 0 || running.bytes + bytes <= reserve / 2);
        if run(self.wait_until(has_room)) {
            run(self.wait_until(|running| running.bytes == 0));
            self.lock().loners -= 1;
            self.changed.notify_all();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Running> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_until(&self, holds: impl Fn(&Running) -> bool) -> MutexGuard<'_, Running> {
        self.changed.wait_while(self.lock(), |running| !holds(running)).unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn a_search_that_is_crowded_out_runs_again_alone() {
        let allowance = Allowance::new(Limits::default(), Some(1 << 30));
        let (all_in, running, alone) = (Barrier::new(3), AtomicUsize::new(0), AtomicUsize::new(0));
        let solve = || {
            let mut tries = 0;
            allowance.search(100, &mut |_| {
                tries += 1;
                let others = running.fetch_add(1, SeqCst);
                if tries == 1 {
                    _ = all_in.wait()
                } else {
                    _ = alone.fetch_add(usize::from(others == 0), SeqCst)
                }
                running.fetch_sub(1, SeqCst);
                true
            });
            assert_eq!(tries, 2);
        };
        std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(solve)));
        assert_eq!(alone.into_inner(), 3);
    }

    #[test]
    fn a_search_that_was_alone_does_not_run_again() {
        let mut tries = 0;
        Allowance::new(Limits::default(), Some(1 << 20)).search(100, &mut |_| {
            tries += 1;
            true
        });
        assert_eq!(tries, 1);
    }
}
