//! The fewest moves that take a lone box to each target, from each cell and with the player on each side.

use grid_core::Direction;

use crate::sides::BySide;
use crate::sokoban::board::{
    ArticulationPoints, Bitboard, Board, BoxPaths, Cell, CellMap, Numbering, Place, SearchDirection,
};

/// The distance to a target that a box cannot reach. Any sum of real distances is less.
pub(crate) const UNREACHABLE: i32 = 1 << 22;

/// What a row of distances has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Columns {
    /// One for each target, in reading order.
    EachTarget,
    /// Just the one to the nearest target.
    Nearest,
}

/// Names a box's distances in a [`DistanceTable`]. Sides that the player can walk between share a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Row(u16);

impl Row {
    /// The row of a box that can reach no target.
    pub(crate) const DEAD: Self = Self(0);

    /// Its place among [`DistanceTable::all_rows`].
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// The rows for a box on one cell.
#[derive(Clone, Copy, Debug)]
struct CellRows {
    by_side: BySide<Row>,
    /// For when the player can get to no side of it.
    shut_out: Row,
}

#[derive(Debug)]
pub(crate) struct DistanceTable {
    floor: ArticulationPoints,
    rows: CellMap<CellRows>,
    distances: Vec<i32>,
    width: usize,
}

impl DistanceTable {
    /// The distances to `targets`, with some cells made `walls`.
    pub(crate) fn new<const N: usize>(
        board: &Board<N>,
        direction: SearchDirection,
        targets: Bitboard<N>,
        walls: Bitboard<N>,
        columns: Columns,
    ) -> Self {
        let columns: Vec<Bitboard<N>> = match columns {
            Columns::EachTarget => targets.cells().map(Bitboard::one).collect(),
            Columns::Nearest => vec![targets],
        };
        let mut paths = BoxPaths::over(board.numbering, board.floor - walls);
        let mut table = Self::empty(&board.numbering, paths.floor.clone(), columns.len());
        for (column, &targets) in columns.iter().enumerate() {
            targets.cells().for_each(|target| table.enter_target(column, target));
            table.enter_places(column, paths.leading_to(direction, targets));
        }
        table
    }

    fn empty(numbering: &Numbering, floor: ArticulationPoints, width: usize) -> Self {
        let rows = CellMap::filled(numbering, CellRows { by_side: BySide::filled(Row::DEAD), shut_out: Row::DEAD });
        Self { floor, rows, distances: vec![UNREACHABLE; width], width }
    }

    fn add_row(&mut self) -> Row {
        let row = Row((self.distances.len() / self.width) as u16);
        self.distances.resize(self.distances.len() + self.width, UNREACHABLE);
        row
    }

    fn set(&mut self, row: Row, column: usize, distance: u16) {
        self.distances[usize::from(row.0) * self.width + column] = distance.into();
    }

    fn enter_target(&mut self, column: usize, target: Cell) {
        let row = self.add_row();
        self.rows[target].shut_out = row;
        self.set(row, column, 0);
    }

    fn enter_places(&mut self, column: usize, places: &[Place]) {
        for place in places {
            let mut row = self.row_from_side(place.cell, place.side());
            if row == Row::DEAD {
                row = self.add_row();
                place.sides.iter().for_each(|side| self.rows[place.cell].by_side[side] = row);
            }
            self.set(row, column, place.distance);
        }
    }

    /// The row for a box on `cell`, with the player on another cell.
    #[inline]
    pub(crate) fn row(&self, cell: Cell, player: Cell) -> Row {
        match self.floor.side_toward(cell, player) {
            Some(side) => self.row_from_side(cell, side),
            None => self.rows[cell].shut_out,
        }
    }

    /// The row for a box on `cell`, with the player right beside it.
    #[inline]
    pub(crate) fn row_from_side(&self, cell: Cell, side: Direction) -> Row {
        self.rows[cell].by_side[side]
    }

    #[inline]
    pub(crate) fn distances(&self, row: Row) -> &[i32] {
        &self.distances[usize::from(row.0) * self.width..][..self.width]
    }

    pub(crate) fn all_rows(&self) -> impl Iterator<Item = &[i32]> {
        self.distances.chunks(self.width)
    }

    /// The sum of the distances from a cell to the targets that it can reach, from the side that makes it most.
    pub(crate) fn sum_from(&self, cell: Cell) -> i32 {
        let sum = |&row: &Row| self.distances(row).iter().filter(|&&distance| distance < UNREACHABLE).sum();
        self.rows[cell].by_side.0.iter().map(sum).max().unwrap_or(0)
    }

    /// How many distances a row has.
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.floor.bytes() + self.rows.bytes() + size_of::<i32>() * self.distances.capacity()
    }
}
