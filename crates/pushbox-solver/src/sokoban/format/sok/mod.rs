//! Sok text: boards, with any text between them. `docs/reference/formats.md` has the rules in short.
//!
//! Reading goes up this list:
//!
//! | file | its job |
//! |---|---|
//! | `entries` | a board, and its share of the text round it, make an entry |
//! | `titles` | whether this file puts titles above its boards or below |
//! | `gap` | the text between two boards: whose it is, and what it says |
//! | `boards` | where the next board is, valid or not |
//! | `foreign` | whether some lines that cannot be read are meant for a board |
//! | `decoration` | the further rows of a board, outside its wall |
//! | `extent`, `outline` | the lines of one board, found by where its player can walk |
//! | `window` | the lines that have been read and not yet used |
//! | `scan`, `property` | what one line can be |
//! | `separated` | a row without the separators between its cells |

mod boards;
mod decoration;
mod entries;
mod extent;
mod foreign;
mod gap;
mod outline;
mod property;
mod scan;
mod separated;
mod titles;
mod window;
mod write;

pub(super) use entries::Entries;
#[cfg(feature = "slc")]
pub(super) use write::{as_text, write_about, write_comment};
pub(super) use write::{write_sok, write_xsb};
