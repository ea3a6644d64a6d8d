//! Cutting whole boards out of a stream without reading them.
//!
//! A header says where each of its rows should end. If each does end there, and begins with a character that can be
//! seen, then no line among them is passed over as empty. So the reader either takes just those lines for the board,
//! or finds a fault in one of them. Either way it needs nothing from outside the cut.

use std::io::{self, Read};

use super::header::clean_header;
use super::lines::{Lines, OVERRUN};
use super::marks::Marks;
use super::rows::Ending;

/// The text of some whole boards. A reader can be made [`From`] it, and gives the same boards and errors as the one
/// that it came from would have.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Excerpt {
    text: Vec<u8>,
    lines_before: usize,
    boards: usize,
}

impl Excerpt {
    /// How many boards it has, if none is bad.
    pub fn boards(&self) -> usize {
        self.boards
    }

    /// The length of its text.
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub(super) fn into_lines(self) -> Lines<io::Empty> {
        Lines::resume(self.text, self.lines_before)
    }
}

/// The rows and the length of the board at the start of `bytes`, if it is whole and plain.
#[inline]
fn plain_board<M: Marks>(bytes: &[u8]) -> Option<(usize, usize)> {
    let (rows, cols, header) = clean_header::<M>(bytes)?;
    let ending = if bytes[header - 2] == b'\r' { Ending::CrLf } else { Ending::Lf };
    let stride = cols + ending as usize;
    let text = bytes[header..].get(..rows * stride)?;
    let is_plain = |row: usize| text[row * stride].is_ascii_graphic() & ending.begins(&text[row * stride + cols..]);
    (0..rows).all(is_plain).then_some((rows, header + text.len()))
}

/// The boards that are whole in the buffer, and the rows of the last. One that is larger than the buffer is left to
/// be streamed, which costs no more than a copy would.
pub(super) fn cut<M: Marks>(lines: &mut Lines<impl Read>) -> Option<(Excerpt, usize)> {
    // The warning that a line is not UTF-8 is given once, after the last board. An error in an excerpt would lose it.
    if lines.has_fallen_back() {
        return None;
    }
    let (lines_before, (window, available)) = (lines.number(), lines.window());
    let (mut taken, mut boards, mut all_rows, mut last_rows) = (0, 0, 0, None);
    while let Some((rows, length)) = plain_board::<M>(&window[taken..available]) {
        (taken, boards, all_rows, last_rows) = (taken + length, boards + 1, all_rows + rows, Some(rows));
    }
    let (last_rows, mut text) = (last_rows?, Vec::with_capacity(taken + OVERRUN));
    text.extend_from_slice(&window[..taken]);
    lines.advance(taken, boards + all_rows);
    Some((Excerpt { text, lines_before, boards }, last_rows))
}
