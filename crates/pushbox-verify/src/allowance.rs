//! The limit that keeps a check short, whatever the certificate says.

use crate::invalid::Cause;

/// The work that a check may still do. It bounds both the time and the memory.
pub(crate) struct Allowance {
    left: usize,
    for_each_item: usize,
}

impl Allowance {
    pub(crate) fn new(cells: usize) -> Self {
        Self { left: 1 << 30, for_each_item: 256 + cells }
    }

    /// Pays for keeping so many lemmas, hints or positions.
    pub(crate) fn keep(&mut self, items: usize) -> Result<(), Cause> {
        self.spend(items.saturating_mul(self.for_each_item))
    }

    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Cause> {
        self.left = self.left.checked_sub(work).ok_or("checking it takes more work than a certificate may")?;
        Ok(())
    }
}
