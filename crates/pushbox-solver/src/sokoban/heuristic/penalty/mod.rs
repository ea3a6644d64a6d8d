//! Penalties: pushes that the matching bound misses, because boxes are in each other's way.
//!
//! 1. [`Detours`] splits any route's pushes into the matching bound and a *detour* for each push.
//! 2. A [`Clearing`] game gives some of the boxes an easier task. Their least detours in it are their *penalty*.
//! 3. A [`PenaltySearch`] solves such games, and keeps the small groups that have a penalty as patterns.
//!
//! ```text
//! ########      Alone, each box would take 3 pushes to the right, so the matching bound is 6.
//! #      #
//! #      #      Together, neither can go right: each blocks the other, or the cell that the player needs. One must
//! # $$ ..#      first go up or down. That push takes it 1 further from the goals and not 1 nearer, which is a
//! #      #      detour of 2. No cheaper way clears the pair, so its penalty is 2, and the bound becomes 8.
//! #@     #
//! ########      The pair is kept as a pattern. It then adds 2 to every position that has boxes on these cells.
//! ```
//!
//! A push belongs to one box, so the penalties of groups with no box in common add up. Junghanns's penalty patterns
//! can charge for a detour that the matching has paid for already. These cannot, as the goals' prices are fixed.

mod clearing;
mod detours;
mod journal;
mod patterns;
mod search;

pub(crate) use clearing::{Clearing, Group};
pub(crate) use detours::{Detours, normalised};
pub(crate) use journal::{Journal, LOST, LemmaId, Rule};
pub(crate) use search::{PenaltySearch, Verdict};

/// Penalties are compiled only for bitboards of up to this many words. A larger level is seldom proved.
pub(crate) const MAX_PENALTY_WORDS: usize = 12;
