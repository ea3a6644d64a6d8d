//! A grid that no header gives the size of, so that only its own rows say where each cell is.

use std::borrow::Cow;

use super::error::{Diagnostic, TextFault};
use super::lines::Line;
use super::spacing::Spacing;

/// A grid is refused if its rows have more than this many gaps for each pair of cells that are side by side.
const GAPS_PER_JOIN: usize = 4;

/// The rows of a grid, less their margin and separators.
#[derive(Debug)]
#[doc(hidden)]
pub struct Drawn<'a> {
    lines: &'a [Line],
    spacing: Spacing,
}

impl<'a> Drawn<'a> {
    /// Takes the `lines` of a grid, in which a space that is no margin and no separator is a cell.
    ///
    /// It refuses what spaces leave in doubt: cells that nearly all stand apart, and an empty line among the rows.
    pub fn new<F: From<TextFault>>(lines: &'a [Line]) -> Result<Self, Diagnostic<F>> {
        let drawn = Self { lines, spacing: Spacing::of(lines) };
        let Some(spaced) = (0..lines.len()).find(|&row| drawn.row(row).contains(' ')) else { return Ok(drawn) };
        let (mut gaps, mut joins) = (0, 0);
        for row in 0..lines.len() {
            let cells = drawn.row(row);
            gaps += cells.split_whitespace().count().saturating_sub(1);
            joins += cells.split_whitespace().map(|run| run.chars().count() - 1).sum::<usize>();
        }
        if gaps > GAPS_PER_JOIN * joins {
            return Err(drawn.point(spaced, 0, TextFault::CellsApart));
        }
        // In a text that is double spaced, all the rows are equally far apart.
        let steps = || lines.windows(2).map(|pair| pair[1].number() - pair[0].number());
        let least = steps().min().filter(|_| lines.len() > 2).unwrap_or(1);
        match steps().position(|step| step > least) {
            Some(row) => Err(drawn.point(row + 1, 0, TextFault::EmptyRow)),
            None => Ok(drawn),
        }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// The width of the longest row.
    pub fn cols(&self) -> usize {
        (0..self.rows()).map(|row| self.row(row).chars().count()).max().unwrap_or(0)
    }

    /// A character for each cell of a row, up to the last that is not a space.
    pub fn row(&self, row: usize) -> Cow<'a, str> {
        let cells = self.spacing.visible_cells(&self.lines[row]);
        if cells.contains('\u{a0}') { cells.replace('\u{a0}', " ").into() } else { cells }
    }

    /// How many cells a row has, with the spaces at its end.
    pub(super) fn full_length(&self, row: usize) -> usize {
        self.spacing.cells(&self.lines[row]).chars().count()
    }

    /// Points at a cell.
    pub fn point<C>(&self, row: usize, col: usize, cause: impl Into<C>) -> Diagnostic<C> {
        self.spacing.point(&self.lines[row], col, cause)
    }
}
