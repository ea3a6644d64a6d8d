//! The layout that every command's `--help` has.

/// What the command does, its examples (clap's "before help"), and then the rest.
pub(super) const TEMPLATE: &str =
    "{about-with-newline}\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

// The groups of options that several commands have.
pub(super) const INPUT: &str = "Input";
pub(super) const SEARCH: &str = "Search";
pub(super) const OUTPUT: &str = "Output";
pub(super) const LIMITS: &str = "Limits";

pub(super) const SOLVING_STATUS: &str =
    "Exit status: 0 all were answered, 1 bad input or failed I/O, 2 bad usage, 3 a limit left a puzzle unknown.";
