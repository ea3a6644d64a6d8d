//! Time, memory and cancellation, for the searches that can grow exponentially.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// What stopped a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Limit {
    /// Its time ran out.
    Time,
    /// It needed more memory than it may use.
    Memory,
    /// [`Limits::cancel`] was called.
    Cancelled,
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The time since it began.
    pub elapsed: Duration,
    /// The states reached so far.
    pub states: u64,
    /// What no route beats, in the goal's first figure.
    pub lower_bound: Option<u64>,
    /// That figure for the best route so far.
    pub best: Option<u64>,
}

/// The limits on a search: by default 60 seconds and 2 GiB.
///
/// The time is for each puzzle. Clones share the memory and are cancelled together, so one value
/// limits a whole run on many threads.
#[derive(Clone)]
pub struct Limits {
    time: Duration,
    memory: usize,
    shared: Arc<Shared>,
    observer: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

#[derive(Default)]
struct Shared {
    cancelled: AtomicBool,
    searches: AtomicUsize,
    bytes: AtomicUsize,
    /// The bytes of all the [`Holding`]s.
    held: AtomicUsize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(60), memory: 2 << 30, shared: Arc::default(), observer: None }
    }
}

impl Limits {
    /// Sets the time for each puzzle.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Sets the bytes that all searches under these limits may hold together.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Calls `observer` about ten times a second during a search, on one of its threads.
    #[must_use]
    pub fn with_progress(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// The time for each puzzle.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Ends every search under these limits, running or still to come, with what it has.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Relaxed)
    }

    /// Starts the clock for one search.
    pub fn start(&self) -> Budget<'_> {
        self.shared.searches.fetch_add(1, Relaxed);
        Budget { limits: self, began: Instant::now(), reported: Duration::ZERO, bytes: 0 }
    }
}

/// Tables that are kept between searches may take one part in this many of the memory.
const HELD_SHARE: usize = 4;

/// The memory of tables that a solver keeps from one search to the next. Dropping it returns the memory.
#[derive(Debug)]
#[doc(hidden)]
pub struct Holding {
    limits: Limits,
    bytes: usize,
}

impl Holding {
    /// Holds nothing yet.
    pub fn new(limits: &Limits) -> Self {
        Self { limits: limits.clone(), bytes: 0 }
    }

    /// Holds `bytes` from now on, unless all holdings would then take over a quarter of the memory.
    pub fn resize(&mut self, bytes: usize) -> bool {
        let Limits { memory, shared, .. } = &self.limits;
        let has_room = |total: &usize| bytes <= self.bytes || *total <= memory / HELD_SHARE;
        let resized = |held: usize| Some((held - self.bytes).saturating_add(bytes)).filter(has_room);
        shared.held.fetch_update(Relaxed, Relaxed, resized).map(|_| self.bytes = bytes).is_ok()
    }
}

impl Drop for Holding {
    fn drop(&mut self) {
        self.resize(0);
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits").field("time", &self.time).field("memory", &self.memory).finish_non_exhaustive()
    }
}

/// One search's account with its [`Limits`]. Dropping it returns the memory.
#[derive(Debug)]
pub struct Budget<'a> {
    limits: &'a Limits,
    began: Instant,
    reported: Duration,
    bytes: usize,
}

impl Budget<'_> {
    /// Whether the search may go on, holding `bytes` in all.
    ///
    /// When memory runs out, the searches that hold more than an equal share are the ones to stop.
    pub fn check(&mut self, bytes: usize) -> Result<(), Limit> {
        let Limits { time, memory, shared, .. } = self.limits;
        let memory = memory.saturating_sub(shared.held.load(Relaxed));
        let change = bytes.wrapping_sub(self.bytes);
        let total = shared.bytes.fetch_add(change, Relaxed).wrapping_add(change);
        self.bytes = bytes;
        if self.limits.is_cancelled() {
            Err(Limit::Cancelled)
        } else if total > memory && bytes >= memory / shared.searches.load(Relaxed) {
            Err(Limit::Memory)
        } else if self.began.elapsed() >= *time {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// The time that is left, which is none once the limits are cancelled.
    pub fn time_left(&self) -> Duration {
        if self.limits.is_cancelled() { Duration::ZERO } else { self.limits.time.saturating_sub(self.began.elapsed()) }
    }

    /// The limits for a smaller search, which may take one of `parts` equal parts of the time that is left.
    pub fn share(&self, parts: u32) -> Limits {
        self.limits.clone().with_time(self.time_left() / parts.max(1))
    }

    /// Passes the figures to the observer, if there is one and it is due.
    pub fn report(&mut self, states: u64, lower_bound: Option<u64>, best: Option<u64>) {
        let Some(observer) = &self.limits.observer else { return };
        let elapsed = self.began.elapsed();
        if elapsed >= self.reported + Duration::from_millis(100) {
            self.reported = elapsed;
            observer(Progress { elapsed, states, lower_bound, best });
        }
    }
}

impl Drop for Budget<'_> {
    fn drop(&mut self) {
        self.limits.shared.bytes.fetch_sub(self.bytes, Relaxed);
        self.limits.shared.searches.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_greedy_search_stops_and_the_modest_one_goes_on() {
        let limits = Limits::default().with_memory(100);
        let (mut greedy, mut modest) = (limits.start(), limits.start());
        assert_eq!(greedy.check(90), Ok(()));
        assert_eq!(modest.check(20), Ok(()));
        assert_eq!(greedy.check(90), Err(Limit::Memory));
        drop(greedy);
        assert_eq!(modest.check(100), Ok(()));
        assert_eq!(modest.check(101), Err(Limit::Memory));
    }

    #[test]
    fn holdings_take_a_quarter_at_most_and_searches_get_the_rest() {
        let limits = Limits::default().with_memory(100);
        let (mut one, mut other) = (Holding::new(&limits), Holding::new(&limits));
        assert!(one.resize(20) && !other.resize(6) && other.resize(5));
        assert_eq!([75, 76].map(|bytes| limits.start().check(bytes)), [Ok(()), Err(Limit::Memory)]);
        drop((one, other));
        assert_eq!(limits.start().check(100), Ok(()));
    }

    #[test]
    fn a_clone_cancels_the_original() {
        let limits = Limits::default();
        limits.clone().cancel();
        assert_eq!(limits.start().check(0), Err(Limit::Cancelled));
    }
}
