//! Lower bounds, and their sums.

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
