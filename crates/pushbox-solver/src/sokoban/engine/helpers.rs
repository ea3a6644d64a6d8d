//! Spare threads, lent to whichever search can use one.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How many extra threads solvers may start. Clones share the count, and it may grow during a search.
#[derive(Clone, Debug, Default)]
pub struct Helpers(Arc<AtomicUsize>);

impl Helpers {
    /// Allows `threads` extra threads.
    pub fn new(threads: usize) -> Self {
        Self(Arc::new(threads.into()))
    }

    /// Allows `threads` more.
    pub fn add(&self, threads: usize) {
        self.0.fetch_add(threads, Relaxed);
    }

    pub(super) fn has_spare(&self) -> bool {
        self.0.load(Relaxed) > 0
    }

    /// Takes one, if there is one. It is given back with [`add`](Self::add).
    pub(super) fn take(&self) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1)).is_ok()
    }
}
