//! What an analysis finds.

use crate::bit_grid::BitGrid;
use crate::outcome::{Outcome, Stats};
use crate::pos::Pos;
use crate::puzzle::Puzzle;

/// All that [`analyze`](super::analyze) found out about a position.
#[derive(Debug)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(
        serialize = "P::Route: serde::Serialize, P::Step: serde::Serialize",
        deserialize = "P::Route: serde::Deserialize<'de>, P::Step: serde::Deserialize<'de>"
    ))
)]
pub struct Analysis<P: Puzzle> {
    /// The best route from the position.
    pub outcome: Outcome<P::Route>,
    /// The work of the first search for that route.
    pub stats: Stats,
    /// Each legal step, with the best route that begins with it.
    pub next: Vec<(P::Step, Outcome<P::Route>)>,
    /// Where it went wrong, if the position is impossible and steps were played.
    pub loss: Option<Loss>,
    /// Why it is impossible, if it is.
    pub reason: Option<Reason>,
    /// Whether the route is the only optimal one, if there is a route.
    pub uniqueness: Option<Uniqueness<P::Route>>,
    /// What the route never touches, if there is a route.
    pub unused: Option<Unused>,
    /// What the puzzle can do without, if the route is optimal and no limit left that open.
    pub needless: Option<Needless>,
}

/// When a position was lost. Steps count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Loss {
    /// There was no solution to begin with.
    AtStart,
    /// There was a solution before this step, and none after it.
    At(usize),
    /// There was none after this step. A limit left it open whether there was one before.
    By(usize),
}

/// Whether a best route is the only one. Routes are the same if they push the same boxes, or roll the same
/// cubes, the same ways in the same order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Uniqueness<R> {
    /// It is proved that every other is worse.
    Unique,
    /// This one is as good.
    Tied(R),
    /// A limit came first, or the route is not known to be the best.
    Open,
}

/// The kinds of [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum ReasonKind {
    /// The box on the cell could reach no goal, even with the others taken away.
    DeadBox,
    /// The boxes on the cells hold each other fast, and one is off a goal.
    Frozen,
    /// The boxes on the cells can reach fewer goals than there are of them.
    NoMatching,
    /// The player or the block can never get to the cell.
    CutOff,
    /// There is no short reason, but a search has tried everything.
    Exhausted,
}

impl ReasonKind {
    /// Its name in JSON, such as `dead_box`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::DeadBox => "dead_box",
            Self::Frozen => "frozen",
            Self::NoMatching => "no_matching",
            Self::CutOff => "cut_off",
            Self::Exhausted => "exhausted",
        }
    }
}

/// Why a position has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Reason {
    /// What it claims of the cells.
    pub kind: ReasonKind,
    /// The claim in words. The wording may change between releases.
    pub message: String,
    /// The cells that it is about, in reading order.
    pub cells: Vec<Pos>,
}

impl Reason {
    /// This claim about these cells.
    pub fn new(kind: ReasonKind, message: impl Into<String>, cells: impl IntoIterator<Item = Pos>) -> Self {
        Self { kind, message: message.into(), cells: cells.into_iter().collect() }
    }
}

/// What a route never touches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Unused {
    /// The floor that no piece is ever on.
    pub cells: BitGrid,
    /// The letters of the switches that have all their cells among those.
    pub switches: Vec<char>,
    /// The same for bridges.
    pub bridges: Vec<char>,
}

/// What can go from a puzzle, one at a time, without changing its fewest moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Needless {
    /// The letters of the switches that could be plain floor.
    pub switches: Vec<char>,
    /// The letters of the bridges that could be void.
    pub bridges: Vec<char>,
}
