//! The libraries' solvers, kept between questions for their buffers and for what they know of the last puzzle.

use std::any::Any;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The solvers that are idle, the latest on top. Clones share them.
#[derive(Clone, Debug, Default)]
pub(super) struct Pool(Arc<Mutex<Vec<Box<dyn Any + Send>>>>);

/// A solver that goes back to its pool when this is dropped.
pub(crate) struct Lease<S: Send + 'static> {
    solver: Option<Box<S>>,
    pool: Pool,
}

impl Pool {
    fn lock(&self) -> MutexGuard<'_, Vec<Box<dyn Any + Send>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The latest idle solver of this type, or else a new one.
    pub(super) fn lease<S: Send + 'static>(&self, make: impl FnOnce() -> S) -> Lease<S> {
        let mut idle = self.lock();
        let kept =
            idle.iter().rposition(|solver| solver.is::<S>()).and_then(|place| idle.remove(place).downcast().ok());
        drop(idle);
        Lease { solver: Some(kept.unwrap_or_else(|| Box::new(make()))), pool: self.clone() }
    }
}

impl<S: Send> Deref for Lease<S> {
    type Target = S;

    fn deref(&self) -> &S {
        self.solver.as_ref().expect("it is there until the drop")
    }
}

impl<S: Send> DerefMut for Lease<S> {
    fn deref_mut(&mut self) -> &mut S {
        self.solver.as_mut().expect("it is there until the drop")
    }
}

impl<S: Send> Drop for Lease<S> {
    fn drop(&mut self) {
        if let Some(solver) = self.solver.take().filter(|_| !std::thread::panicking()) {
            self.pool.lock().push(solver);
        }
    }
}
