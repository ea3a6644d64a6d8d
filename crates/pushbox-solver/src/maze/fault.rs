//! All that can be wrong with a maze.

use grid_core::Pos;
use grid_core::text::{Diagnostic, TextFault};

/// A [`Fault`] and its place in the input.
pub type ParseError = Diagnostic<Fault>;

/// What is wrong with a maze, or, for a warning, what is odd about its file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Fault {
    #[error(transparent)]
    Text(#[from] TextFault),
    #[error("unknown character {tile:?}: the tiles are `#` rock, `.` floor, `S` player, `B` box and `T` target")]
    UnknownTile { tile: char },
    #[error("the maze has no {}", name(*mark))]
    Missing { mark: char },
    #[error("a second {}: there must be just one", name(*mark))]
    Repeated { mark: char },
    #[error("the player, the box and the target must be on the floor, and {at} is not")]
    OffFloor { at: Pos },
    #[error("the player and the box are on one cell")]
    PlayerOnBox,
}

fn name(mark: char) -> &'static str {
    match mark {
        'S' => "player `S`",
        'B' => "box `B`",
        _ => "target `T`",
    }
}
