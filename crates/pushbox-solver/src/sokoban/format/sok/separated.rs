//! Rows with a separator between their cells, closed up so that their board can be found like any other.
//!
//! This only guesses, from a few lines. Whether the board has separators is decided later, from all its rows.

use grid_core::text::{Line, Spacing};

use crate::sokoban::format::xsb::tile;

/// The line without its commas or tabs, if it is tiles with those between them.
pub(super) fn without_delimiters(line: &Line) -> Option<Line> {
    if !line.content().contains([',', '\t', ';']) {
        return None;
    }
    let spacing = Spacing::of(std::slice::from_ref(line)).with_margin(0);
    let cells = spacing.cells(line);
    let is_row =
        spacing.separator().is_some_and(|separator| separator != ' ') && cells.chars().all(|c| tile(c).is_some());
    is_row.then(|| Line::new(line.number(), cells))
}

/// Whether all the line's tiles are in even columns, 0, or all in odd ones, 1.
pub(super) fn parity(line: &Line) -> Option<usize> {
    line.content().chars().skip(1).step_by(2).all(char::is_whitespace).then(|| line.indent() % 2)
}

/// Every other character of a line that has a [`parity`].
pub(super) fn without_spaces(line: &Line) -> Line {
    Line::new(line.number(), line.text().chars().skip(line.indent() % 2).step_by(2).collect::<String>())
}
