//! A file for each subcommand: arguments, I/O and wording round a library call. None imports another. The three
//! that are named after the games share `solve.rs`.
//!
//! A new one gets a file here, its arguments in `args`, and an arm in `main.rs`.

pub(crate) mod analyze;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod convert;
pub(crate) mod generate;
pub(crate) mod man;
pub(crate) mod play;
pub(crate) mod rate;
pub(crate) mod show;
pub(crate) mod solve;
pub(crate) mod stress;
pub(crate) mod validate;
pub(crate) mod verify;
