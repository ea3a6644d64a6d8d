//! Telling which game an input is for, to help someone who has named the wrong one.

/// What one game's input looks like.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Signs {
    /// The subcommand that reads it.
    command: &'static str,
    /// Text that no other game's files have.
    marker: Option<&'static str>,
    tiles: &'static str,
    /// Each puzzle has a tile from both of these.
    pieces: [&'static str; 2],
}

pub(super) const BLOXORZ: &Signs =
    &Signs { command: "bloxorz", marker: Some(": bridge o"), tiles: "#.EXO", pieces: ["X", "O"] };
pub(super) const PUSHBOX: &Signs = &Signs { command: "pushbox", marker: None, tiles: "#.SBT", pieces: ["S", "B"] };
pub(super) const SOKOBAN: &Signs =
    &Signs { command: "sokoban", marker: Some("<SokobanLevels"), tiles: "#.@+$* -_", pieces: ["@+", "$*"] };

impl Signs {
    /// Whether a text has the mark of this game's own format, which no judge's input has.
    pub(crate) fn has_marker(&self, text: &str) -> bool {
        self.marker.is_some_and(|marker| text.contains(marker))
    }

    /// Whether a text has rows of this game, with its pieces in them.
    pub(crate) fn fit_rows(&self, text: &str) -> bool {
        let is_row = |line: &&str| line.chars().all(|tile| self.tiles.contains(tile));
        let rows: String = text.split(['\n', '\r']).map(str::trim).filter(is_row).collect();
        self.pieces.iter().all(|piece| rows.contains(|tile| piece.contains(tile)))
    }
}

/// The game that an input which begins with `head` looks meant for.
fn guess(head: &str) -> Option<&'static Signs> {
    let all = [BLOXORZ, PUSHBOX, SOKOBAN];
    let marked = all.into_iter().find(|signs| signs.has_marker(head));
    marked.or_else(|| all.into_iter().find(|signs| signs.fit_rows(head)))
}

/// Whether a file that begins with `head` looks like the input of any game.
pub(crate) fn has_puzzles(head: &str) -> bool {
    guess(head).is_some()
}

/// Advice for an input that begins with `head`, if that looks like another game's and not like `ours`.
pub(crate) fn other_game(ours: &Signs, head: &str) -> Option<String> {
    let signs = guess(head).filter(|&signs| signs != ours)?;
    Some(format!("this looks like input for `puzzle {}`", signs.command))
}
