//! All that can be wrong with a stage.

use grid_core::Pos;
use grid_core::text::{Diagnostic, TextFault};

/// A [`Fault`] and its place in the input.
pub type ParseError = Diagnostic<Fault>;

const NAMES: &str = "a stage has at most 23 bridges, the capitals other than E, O and X, and 26 switches, `a` to `z`";

/// What is wrong with a stage, or, for a warning, what is odd about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Fault {
    #[error(transparent)]
    Text(#[from] TextFault),
    #[error("unknown character {tile:?}: {}", tile_hint(*tile))]
    UnknownTile { tile: char },
    #[error("the board has no block `X`")]
    NoBlock,
    #[error("the `X` cells are not one block: that is one cell, or two side by side")]
    BrokenBlock,
    #[error("the block must start on plain floor")]
    BlockOffFloor,
    #[error("the board has no hole `O`")]
    NoHole,
    #[error("a second hole `O`, at {at}: there must be just one")]
    SecondHole { at: Pos },
    #[error("`{letter}` at {at} has no legend line{}", letter_hint(*letter))]
    NoLegendLine { letter: char, at: Pos },
    #[error("{letter:?} cannot name this: {NAMES}")]
    WrongLetter { letter: char },
    #[error("`{name}` cannot name this: {NAMES}")]
    LongName { name: String },
    #[error("switch `{switch}` acts on `{bridge}`, which is not a bridge in the legend")]
    UnknownBridge { switch: char, bridge: char },
    #[error("switch `{switch}` has no action")]
    NoAction { switch: char },
    #[error("switch `{switch}` splits onto {at}, which is off the grid")]
    SplitOffGrid { switch: char, at: Pos },
    #[error("switch `{switch}` splits onto {at}, which is void")]
    SplitOntoVoid { switch: char, at: Pos },
    #[error("switch `{switch}` puts both cubes on one cell")]
    SplitOntoOneCell { switch: char },
    #[error("bad legend line: expected {expected}")]
    BadLegendLine { expected: &'static str },
    #[error("a second `{key}:` line: is a `---` missing between two stages?")]
    RepeatedKey { key: String },
    #[error("a second grid: is a `---` missing between two stages?")]
    SecondGrid,
    #[error("the stage has no grid")]
    NoGrid,
    #[error("`{letter}` is in the legend, but not on the grid")]
    UnusedLegendLine { letter: char },
}

fn tile_hint(tile: char) -> &'static str {
    match tile {
        '0' => "the hole is the letter `O`, not a zero",
        _ => "the tiles are `#` void, `.` floor, `E` fragile, `X` block and `O` hole",
    }
}

fn letter_hint(letter: char) -> &'static str {
    match letter {
        'x' => ": the block is a capital `X` in a stage",
        'o' => ": the hole is a capital `O` in a stage",
        'e' => ": a fragile tile is a capital `E` in a stage",
        _ => "",
    }
}
