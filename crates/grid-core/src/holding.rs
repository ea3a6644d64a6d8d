//! Memory that is held between searches, and counted against the same limit as theirs.

use std::sync::atomic::Ordering::Relaxed;

use crate::limits::Limits;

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limit;

    #[test]
    fn holdings_take_a_quarter_at_most_and_searches_get_the_rest() {
        let limits = Limits::default().with_memory(100);
        let (mut one, mut other) = (Holding::new(&limits), Holding::new(&limits));
        assert!(one.resize(20) && !other.resize(6) && other.resize(5));
        assert_eq!([75, 76].map(|bytes| limits.start().check(bytes)), [Ok(()), Err(Limit::Memory)]);
        drop((one, other));
        assert_eq!(limits.start().check(100), Ok(()));
    }
}
