//! Lower bounds, and the allowance that keeps a check short.

use std::ops::Add;

/// What something costs at the least. `Lost` is more than any number: it cannot be done at all.
///
/// No sum overflows. A number in a certificate fits in 32 bits, and fewer than 2³⁰ of them are ever added up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bound {
    AtLeast(i64),
    Lost,
}

impl Bound {
    pub(crate) const ZERO: Self = Self::AtLeast(0);
}

impl Add for Bound {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::AtLeast(one), Self::AtLeast(other)) => Self::AtLeast(one + other),
            _ => Self::Lost,
        }
    }
}

/// Why a certificate is invalid.
pub(crate) type Cause = &'static str;

/// Passes if the condition holds.
pub(crate) fn require(holds: bool, otherwise: Cause) -> Result<(), Cause> {
    if holds { Ok(()) } else { Err(otherwise) }
}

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
