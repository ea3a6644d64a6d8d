//! All about one position: what each step leads to, where it went wrong, why it is lost, whether its best
//! route is the only one, and what that route never uses.
//!
//! The solver crates show [`analyze`] at work.

mod analyst;
mod findings;
mod inquiry;
mod mirror;

pub use analyst::Analyst;
pub use findings::{Analysis, Loss, Needless, Reason, ReasonKind, Uniqueness, Unused};
pub use inquiry::analyze;
#[doc(hidden)]
pub use mirror::Mirror;
