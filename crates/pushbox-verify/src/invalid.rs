//! How a certificate is refused.

use std::fmt;

/// Why a certificate proves nothing. Its claim may still be true.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invalid {
    /// The line at fault, from 1.
    pub line: usize,
    /// Its column, from 1.
    pub column: usize,
    /// What is wrong. It never quotes the certificate.
    pub cause: &'static str,
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl std::error::Error for Invalid {}

/// What is wrong, before it is known at which line.
pub(crate) type Cause = &'static str;

/// Passes if the condition holds.
pub(crate) fn require(holds: bool, otherwise: Cause) -> Result<(), Cause> {
    if holds { Ok(()) } else { Err(otherwise) }
}
