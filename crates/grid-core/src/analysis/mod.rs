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
#[doc(hidden)]
pub use inquiry::inquire;
pub use inquiry::{analyze, analyze_in_slices};
#[doc(hidden)]
pub use mirror::Mirror;
