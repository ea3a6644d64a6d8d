//! All that can be wrong with a level.

use grid_core::Pos;
use grid_core::text::{Diagnostic, RouteError, TextFault};

/// A [`Fault`] and its place in the input.
pub type ParseError = Diagnostic<Fault>;

/// What is wrong with a level, or, for a warning, what is odd about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Fault {
    #[error(transparent)]
    Text(#[from] TextFault),
    #[error("unknown character {tile:?}: the tiles are `#` wall, `@` `+` player, `$` `*` box, `.` goal and space")]
    UnknownTile { tile: char },
    #[error("bad run-length row: {0}")]
    RunLength(RouteError),
    #[error("the level has no player `@`")]
    NoPlayer,
    #[error("a second player: there must be just one")]
    SecondPlayer,
    #[error("the numbers of boxes ({boxes}) and goals ({goals}) differ")]
    Unbalanced { boxes: usize, goals: usize },
    #[error("the player, the boxes and the goals must be on the floor, and {at} is not")]
    OffFloor { at: Pos },
    #[error("the player and a box are on one cell")]
    PlayerOnBox,
    #[error("the wall has a gap, which the level's bounding rectangle closes")]
    GapInWall,
    #[error(
        "the walls mostly do not join: is there a separator between only some cells, or is a part of the board \
         missing? If it has no outer wall, write all its floor as `-`"
    )]
    WallsApart,
    #[error("the tiles alternate from row to row, as in Hexoban: only square cells can be read")]
    Hexagonal,
    #[error("the walls are {tile:?}, not `#`")]
    OtherWalls { tile: char },
    #[error("the spaces before these rows may be a margin or floor, as the wall has a gap: remove them, or write `-`")]
    DoubtfulMargin,
    #[error("this line cuts a board in two: remove it, or write an empty row as `-`")]
    Interrupted,
    #[error("there is text beside the row: put a note on a line of its own")]
    TextBesideRow,
    #[error("the row has a number before it: remove that, as it reads as a run length")]
    NumberedRow,
    #[error("this line may or may not be a row, as the wall has a gap: close that, or put an empty line here")]
    DoubtfulRow,
    #[error("a maze has just one box, and this level has {boxes}")]
    NotOneBox { boxes: usize },
    #[error("bad XML: {0}")]
    Xml(String),
}
