//! The time and the work that one question has taken, and where its present slice ends.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

use crate::progress::Interim;

/// All the searches that serve one question count on the same meter.
#[derive(Debug)]
pub(crate) struct Meter {
    began: Instant,
    work: AtomicU64,
    /// Only a [`Search`](crate::Search) is run in slices.
    slicing: Option<Mutex<Slicing>>,
}

#[derive(Debug, Default)]
pub(crate) struct Slicing {
    /// All the time between slices, which no limit counts.
    pub(crate) paused: Duration,
    /// The meter's readings at which the slice ends.
    pub(crate) time_ends: Duration,
    pub(crate) work_ends: u64,
    /// Whether the search is to end with what it has.
    pub(crate) is_stopped: bool,
    /// How far it had come at the last pause.
    pub(crate) interim: Interim,
    /// Whether later pauses leave that as it is, as they do once an analysis has searched for its best route.
    pub(crate) is_interim_final: bool,
}

impl Meter {
    pub(crate) fn new(is_sliced: bool) -> Self {
        Self { began: Instant::now(), work: AtomicU64::new(0), slicing: is_sliced.then(Mutex::default) }
    }

    pub(crate) fn slicing(&self) -> Option<MutexGuard<'_, Slicing>> {
        Some(self.slicing.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The time that it has been running.
    pub(crate) fn time(&self) -> Duration {
        self.began.elapsed().saturating_sub(self.slicing().map_or(Duration::ZERO, |slicing| slicing.paused))
    }

    pub(crate) fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    pub(crate) fn spend(&self, work: u64) {
        self.work.fetch_add(work, Relaxed);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.slicing().is_some_and(|slicing| slicing.is_stopped)
    }

    pub(crate) fn is_slice_over(&self) -> bool {
        let ends =
            self.slicing().filter(|slicing| !slicing.is_stopped).map(|slicing| (slicing.time_ends, slicing.work_ends));
        ends.is_some_and(|(time, work)| self.work() >= work || self.time() >= time)
    }
}
