//! What one question about a level leaves for the next.
//!
//! | kept | it serves |
//! |---|---|
//! | the forward tables of the `Analysis` | every search |
//! | [`answers::Answers`] | a position that was asked about, or lies on a route that was given |
//! | [`tablebase::Tablebase`] | every position of a small level, once the questions have paid for it |

mod answers;
mod setup;
mod tablebase;

pub(crate) use setup::{MAX_WORDS, MIN_WORDS, Setup};
