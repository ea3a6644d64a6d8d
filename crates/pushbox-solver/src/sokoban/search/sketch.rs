//! A picture of how far a search has come, for finding out why it stalls.

use std::fmt;

use crate::sokoban::board::{Bitboard, Board, Cell, Position, SearchDirection};

/// The marks for the order of a plan. They repeat if it is longer.
const ORDER: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Debug)]
pub(crate) struct Sketch(String);

impl Sketch {
    /// A position, and beside it the order in which its `aims` fill each cell for the last time.
    pub(super) fn new<const N: usize>(
        board: &Board<N>,
        caption: &str,
        direction: SearchDirection,
        Position { boxes, player }: Position<N>,
        aims: &[Bitboard<N>],
    ) -> Self {
        let piece = |cell: Cell| {
            let marks = if boxes.has(cell) {
                ['$', '*']
            } else if cell == player {
                ['@', '+']
            } else {
                [' ', '.']
            };
            marks[usize::from(board.goals.has(cell))]
        };
        let order = |cell: Cell| {
            let fills = |&index: &usize| aims[index].has(cell) && (index == 0 || !aims[index - 1].has(cell));
            (0..aims.len())
                .rfind(fills)
                .map_or(' ', |index| index.checked_sub(1).map_or('$', |n| ORDER[n % ORDER.len()].into()))
        };
        let (stride, mut text) = (board.numbering.stride, format!("{caption}, {direction:?}").to_lowercase());
        let panels: &[&dyn Fn(Cell) -> char] = if aims.is_empty() { &[&piece] } else { &[&piece, &order] };
        for row in 0..board.numbering.cells / stride {
            text.push('\n');
            for mark in panels {
                let cells = (row * stride..=(row + 1) * stride).map(Cell::new);
                text += "  ";
                text.extend(cells.map(|cell| if board.floor.has(cell) { mark(cell) } else { '#' }));
            }
        }
        Self(text)
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
