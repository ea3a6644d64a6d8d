//! Where the cells of a board stand in its lines: after a margin, and perhaps with a separator between them.
//!
//! Only all the rows together can show that. A space in one row may be a tile, but if every row has a space in every
//! other column, those spaces are separators.
//!
//! ```text
//! lines          cells
//!   # # # #      ####
//!   # @   #      #@ #
//!     # #         ##
//! ```

use std::borrow::Cow;

use super::error::Diagnostic;
use super::lines::{Line, is_invisible};

/// The characters that part a line into fields, as a spreadsheet saves it. An empty field is a space.
const DELIMITERS: [char; 3] = [',', '\t', ';'];

/// How the rows of one board are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Spacing {
    /// The characters, or the empty fields, that all the rows start with.
    margin: usize,
    separator: Option<char>,
}

impl Spacing {
    /// The spacing that all these rows share.
    pub fn of(rows: &[Line]) -> Self {
        let visible = || rows.iter().filter(|row| !row.content().is_empty());
        for delimiter in DELIMITERS {
            if visible().any(|row| row.content().contains(delimiter))
                && visible().all(|row| has_fields(row.text(), delimiter))
            {
                let first_cell = |row: &Line| fields(row.text(), delimiter).position(|field| !field.is_empty());
                return Self {
                    margin: visible().filter_map(first_cell).min().unwrap_or(0),
                    separator: Some(delimiter),
                };
            }
        }
        let margin = shared_margin(visible());
        let is_spaced = visible().all(|row| row.text().chars().skip(margin + 1).step_by(2).all(is_invisible))
            && visible().any(|row| row.content().contains(is_invisible));
        Self { margin, separator: is_spaced.then_some(' ') }
    }

    /// The spacing of these rows if each character is a cell.
    pub fn unseparated(rows: &[Line]) -> Self {
        Self { margin: shared_margin(rows.iter().filter(|row| !row.content().is_empty())), separator: None }
    }

    /// The same separator, with a margin of this width.
    #[must_use]
    pub fn with_margin(self, margin: usize) -> Self {
        Self { margin, ..self }
    }

    /// The width of the margin.
    pub fn margin(self) -> usize {
        self.margin
    }

    /// What stands between the cells, if anything does.
    pub fn separator(self) -> Option<char> {
        self.separator
    }

    /// A character for each cell of a row, with any spaces at its end.
    pub fn cells(self, row: &Line) -> Cow<'_, str> {
        let text = row.text();
        match self.separator {
            None => text[text.char_indices().nth(self.margin).map_or(text.len(), |(at, _)| at)..].into(),
            Some(' ') => text.chars().skip(self.margin).step_by(2).collect(),
            Some(delimiter) => {
                fields(text, delimiter).skip(self.margin).map(|field| field.chars().next().unwrap_or(' ')).collect()
            }
        }
    }

    /// The same, up to the last cell that can be seen.
    pub fn visible_cells(self, row: &Line) -> Cow<'_, str> {
        match self.cells(row) {
            Cow::Borrowed(cells) => cells.trim_end_matches(is_invisible).into(),
            Cow::Owned(cells) => cells.trim_end_matches(is_invisible).to_owned().into(),
        }
    }

    /// Points at a row's `cell`, counted from 0.
    pub fn point<C>(self, row: &Line, cell: usize, cause: impl Into<C>) -> Diagnostic<C> {
        let offset = match self.separator {
            None => self.margin + cell,
            Some(' ') => self.margin + 2 * cell,
            Some(delimiter) => {
                let mut fields = row.text().split(delimiter);
                let before: usize =
                    fields.by_ref().take(self.margin + cell).map(|field| field.chars().count() + 1).sum();
                before + fields.next().and_then(|field| field.chars().position(|c| !is_invisible(c))).unwrap_or(0)
            }
        };
        Diagnostic::new(cause.into(), row.number(), offset + 1, row.text())
    }
}

fn fields(text: &str, delimiter: char) -> impl Iterator<Item = &str> {
    text.split(delimiter).map(|field| field.trim_matches(is_invisible))
}

/// Whether the delimiter leaves no more than one character in each field.
fn has_fields(text: &str, delimiter: char) -> bool {
    fields(text, delimiter).all(|field| field.chars().nth(1).is_none())
}

/// The width of the indentation that all the rows share. A tab and a space are not the same, as their widths differ.
fn shared_margin<'a>(mut rows: impl Iterator<Item = &'a Line>) -> usize {
    let tabs = |row: &'a Line| row.text().chars().take_while(|&c| is_invisible(c)).map(|c| c == '\t');
    let Some(first) = rows.next() else { return 0 };
    let shared = |row: &'a Line| tabs(first).zip(tabs(row)).take_while(|(ours, theirs)| ours == theirs).count();
    rows.map(shared).min().unwrap_or(first.indent())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<Line> {
        text.split('\n').zip(1..).map(|(row, number)| Line::new(number, row)).collect()
    }

    fn cells(text: &str) -> Vec<String> {
        let rows = lines(text);
        rows.iter().map(|row| Spacing::of(&rows).visible_cells(row).into_owned()).collect()
    }

    #[test]
    fn a_margin_and_a_separator_are_no_cells() {
        for text in ["  a b\n   cd", "\ta   b  \n\t  c d", "a, ,b,\n,c,d", ",a,,b\n,,c, d", "\ta\t\tb\n\t\tc\td"] {
            assert_eq!(cells(text), ["a b", " cd"], "{text:?}");
        }
    }

    #[test]
    fn a_separator_must_be_in_every_row() {
        assert_eq!(cells("a b\ncde"), ["a b", "cde"]);
        assert_eq!(cells("a b\n c d"), ["a b", " c d"]);
        assert_eq!(cells("a\tb\ncde"), ["a\tb", "cde"]);
        assert_eq!(cells("\tab\n cd"), ["\tab", " cd"]);
    }

    #[test]
    fn a_cell_is_pointed_at_where_it_stands() {
        for text in ["  ab?", " a b ?", "a, b, ?", "\ta\t\t?"] {
            let rows = lines(text);
            assert_eq!(Spacing::of(&rows).point::<()>(&rows[0], 2, ()).column(), text.len(), "{text:?}");
        }
    }
}
