//! Exit statuses. The commands that give a verdict follow the judges, and have those in [`verdict`].

/// Every puzzle was answered.
pub(crate) const DONE: u8 = 0;
/// Bad input, or failed I/O.
pub(crate) const BAD_INPUT: u8 = 1;
pub(crate) const BAD_USAGE: u8 = 2;
/// A limit left a puzzle unknown.
const UNKNOWN: u8 = 3;

/// The status of a run over puzzles. Bad input outranks a limit.
pub(crate) fn of_run(is_sound: bool, has_unknown: bool) -> u8 {
    match (is_sound, has_unknown) {
        (false, _) => BAD_INPUT,
        (true, true) => UNKNOWN,
        (true, false) => DONE,
    }
}

/// testlib's statuses, and Kattis's.
pub(crate) mod verdict {
    pub(crate) const ACCEPTED: u8 = 0;
    pub(crate) const WRONG: u8 = 1;
    pub(crate) const MALFORMED: u8 = 2;
    /// There is no verdict. To testlib, an input that is not valid is this too.
    pub(crate) const FAILURE: u8 = 3;

    pub(crate) fn for_kattis(is_accepted: bool) -> u8 {
        if is_accepted { 42 } else { 43 }
    }
}
