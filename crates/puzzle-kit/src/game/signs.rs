//! Telling which game an input is for, to help someone who has named the wrong one.

use super::Game;

/// Whether a text has the mark of this game's own format, which no judge's input has.
pub fn has_marker(game: Game, text: &str) -> bool {
    match game {
        Game::Bloxorz => text.contains(": bridge o"),
        Game::Pushbox => false,
        Game::Sokoban => text.contains("<SokobanLevels"),
    }
}

/// Whether a text has rows of this game, with its pieces in them.
pub(crate) fn has_rows(game: Game, text: &str) -> bool {
    // Each puzzle has a tile from both sets of pieces.
    let (tiles, pieces) = match game {
        Game::Bloxorz => ("#.EXO", ["X", "O"]),
        Game::Pushbox => ("#.SBT", ["S", "B"]),
        Game::Sokoban => ("#.@+$* -_", ["@+", "$*"]),
    };
    let is_row = |line: &&str| line.chars().all(|tile| tiles.contains(tile));
    let rows: String = text.split(['\n', '\r']).map(str::trim).filter(is_row).collect();
    pieces.iter().all(|piece| rows.contains(|tile| piece.contains(tile)))
}

/// The game that an input which begins with `head` looks meant for.
pub fn guess(head: &str) -> Option<Game> {
    let all = || Game::ALL.iter().copied();
    all().find(|&game| has_marker(game, head)).or_else(|| all().find(|&game| has_rows(game, head)))
}
