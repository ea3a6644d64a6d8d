//! The eight ways to turn or mirror a board.

use crate::{Direction, Pos};

/// Up to three steps, in this order: mirror top to bottom, mirror left to right, and transpose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

impl Symmetry {
    /// All eight. The first changes nothing, and the first four keep a board's rows as rows.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(|bits| Self { flips_rows: bits & 1 != 0, flips_cols: bits & 2 != 0, transposes: bits & 4 != 0 })
    }

    /// The rows and columns of a board of this size, once it is turned.
    pub fn size(self, (rows, cols): (usize, usize)) -> (usize, usize) {
        if self.transposes { (cols, rows) } else { (rows, cols) }
    }

    /// Where a cell of a board of this size goes.
    pub fn cell(self, at: Pos, (rows, cols): (usize, usize)) -> Pos {
        let row = if self.flips_rows { rows as i32 - 1 - at.row } else { at.row };
        let col = if self.flips_cols { cols as i32 - 1 - at.col } else { at.col };
        if self.transposes { Pos::new(col, row) } else { Pos::new(row, col) }
    }

    /// Where a direction points.
    pub fn direction(self, toward: Direction) -> Direction {
        let (centre, size) = (Pos::new(1, 1), (3, 3));
        let turned = self.cell(centre.step(toward), size);
        Direction::ALL.into_iter().find(|&way| centre.step(way) == turned).expect("a neighbour stays a neighbour")
    }

    /// The symmetry that undoes it.
    #[must_use]
    pub fn inverse(self) -> Self {
        if self.transposes { Self { flips_rows: self.flips_cols, flips_cols: self.flips_rows, ..self } } else { self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_the_eight_takes_a_cell_somewhere_else() {
        let cells: Vec<Pos> = Symmetry::all().map(|symmetry| symmetry.cell(Pos::new(0, 1), (4, 7))).collect();
        let expected = [(0, 1), (3, 1), (0, 5), (3, 5), (1, 0), (1, 3), (5, 0), (5, 3)];
        assert_eq!(cells, expected.map(|(row, col)| Pos::new(row, col)));
    }

    #[test]
    fn steps_turn_with_their_cells_and_the_inverse_undoes_both() {
        let (at, size) = (Pos::new(1, 2), (4, 7));
        for (symmetry, toward) in Symmetry::all().flat_map(|symmetry| Direction::ALL.map(|way| (symmetry, way))) {
            let turned = symmetry.cell(at, size);
            assert_eq!(symmetry.cell(at.step(toward), size), turned.step(symmetry.direction(toward)));
            assert_eq!(symmetry.inverse().cell(turned, symmetry.size(size)), at);
            assert_eq!(symmetry.inverse().direction(symmetry.direction(toward)), toward);
        }
    }
}
