//! Time, work, memory and cancellation, for the searches that can grow exponentially.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::meter::Meter;
use crate::progress::{Interim, Progress};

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
    /// It has done the work of [`Limits::with_work`].
    Work,
}

impl Limit {
    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Cancelled => "cancelled",
            Self::Work => "work",
        }
    }
}

/// The limits on a search: by default 60 seconds and 2 GiB.
///
/// The time and the work are for each puzzle. Clones share the memory and are cancelled together, so one value
/// limits a whole run on many threads.
#[derive(Clone)]
pub struct Limits {
    pub(crate) time: Duration,
    pub(crate) work: u64,
    pub(crate) memory: usize,
    pub(crate) shared: Arc<Shared>,
    pub(crate) on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    pub(crate) on_interim: Option<Arc<OnInterim>>,
    /// The meter of the question that these limits are a part of.
    pub(crate) meter: Option<Arc<Meter>>,
}

type OnInterim = dyn Fn(&Interim) + Send + Sync;

#[derive(Default)]
pub(crate) struct Shared {
    cancelled: AtomicBool,
    pub(crate) searches: AtomicUsize,
    pub(crate) bytes: AtomicUsize,
    /// The bytes of all the [`Holding`](crate::Holding)s.
    pub(crate) held: AtomicUsize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(60),
            work: u64::MAX,
            memory: 2 << 30,
            shared: Arc::default(),
            on_progress: None,
            on_interim: None,
            meter: None,
        }
    }
}

impl Limits {
    /// Sets the time for each puzzle.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Sets the work for each puzzle, of which there is no limit by default. Work is counted and not timed, so on one
    /// thread a search ends with the same answer on every machine. A second is roughly 50 million.
    #[must_use]
    pub fn with_work(self, work: u64) -> Self {
        Self { work, ..self }
    }

    /// The same limits, with no more work than this.
    #[doc(hidden)]
    #[must_use]
    pub fn with_work_up_to(self, work: u64) -> Self {
        Self { work: self.work.min(work), ..self }
    }

    /// Sets the bytes that all searches under these limits may hold together.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Calls `observer` about ten times a second during a search, on one of its threads.
    #[must_use]
    pub fn with_progress(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(observer)), ..self }
    }

    /// The same, for an observer that wants the best route so far. Other threads of the search do not wait for it.
    #[must_use]
    pub fn with_observer(self, observer: impl Fn(&Interim) + Send + Sync + 'static) -> Self {
        Self { on_interim: Some(Arc::new(observer)), ..self }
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
}

/// Limits are equal if one is a clone of the other, with the same figures.
impl PartialEq for Limits {
    fn eq(&self, other: &Self) -> bool {
        (self.time, self.work, self.memory) == (other.time, other.work, other.memory)
            && Arc::ptr_eq(&self.shared, &other.shared)
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time", &self.time)
            .field("work", &self.work)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
