//! A bound on what the counts in a route may expand to, so that `24999999(du)` cannot pass the limits of a run.

use std::time::Duration;

use grid_core::text::parse_route;

use super::words;
use crate::error::Error;

/// A step is held in several copies while its route is read, replayed and shortened.
const STEP_BYTES: usize = 256;
const STEPS_PER_SECOND: f64 = 2e6;
/// So many are allowed under any limits.
const MIN_STEPS: usize = 1 << 16;

/// The steps that counts may still add to one puzzle's routes, beyond one for each character. By default
/// they are not bounded.
#[derive(Clone, Copy, Debug)]
pub struct Expansion(usize);

impl Default for Expansion {
    fn default() -> Self {
        Self(usize::MAX)
    }
}

impl Expansion {
    /// As many as a run with these limits can deal with.
    pub fn within(time: Duration, memory: Option<usize>) -> Self {
        let in_time = (time.as_secs_f64() * STEPS_PER_SECOND) as usize;
        Self(memory.map_or(in_time, |bytes| in_time.min(bytes / STEP_BYTES)).max(MIN_STEPS))
    }

    /// As many as can be dealt with in a moment, for a caller that must not be held up.
    pub fn brief() -> Self {
        Self(MIN_STEPS)
    }

    /// More than any real solution needs.
    pub(crate) fn modest() -> Self {
        Self(1 << 24)
    }

    /// Takes what a route needs, or says that it needs too much. Text that is no route needs nothing.
    pub(crate) fn admit(&mut self, text: &str) -> Result<(), Error> {
        if !text.contains(|character: char| character.is_ascii_digit()) {
            return Ok(());
        }
        let steps = parse_route(&words::in_letters(text), |_| Some(())).map_or(0, |steps| steps.len());
        let left = self.0.checked_sub(steps.saturating_sub(text.len()));
        self.0 = left
            .ok_or_else(|| Error::new(format!("a route of {steps} steps is too long for the time or memory limit")))?;
        Ok(())
    }
}
