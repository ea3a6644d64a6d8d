//! The sum of the boxes' distances to targets, kept up from one position to the next.

use super::hungarian::Hungarian;
use crate::sokoban::analysis::{Analysis, Columns, DistanceTable, Row, UNREACHABLE};
use crate::sokoban::board::{Bitboard, Cell, CellMap, Position};
use crate::sokoban::work::{self, Work};

/// One box of the last position.
#[derive(Clone, Copy, Debug)]
struct Slot {
    cell: Cell,
    /// The row that the matching has for it, or [`Row::DEAD`] if that is out of date.
    row: Row,
}

/// Each box has a target of its own or, on a level too large for that, just takes the nearest. It is fastest on
/// positions that differ in a box or two.
#[derive(Debug)]
pub(crate) struct Assignment<const N: usize> {
    boxes: Bitboard<N>,
    slots: Vec<Slot>,
    slot_of: CellMap<u16>,
    matching: Option<Hungarian>,
    work: Work,
}

impl<const N: usize> Assignment<N> {
    pub(crate) fn new(analysis: &Analysis<N>) -> Self {
        let boxes = analysis.board.start.boxes;
        let mut slot_of = CellMap::filled(&analysis.board.numbering, 0);
        boxes.cells().zip(0..).for_each(|(cell, slot)| slot_of[cell] = slot);
        let slots = boxes.cells().map(|cell| Slot { cell, row: Row::DEAD }).collect();
        let matching = (analysis.columns() == Columns::EachTarget).then(|| Hungarian::new(boxes.count()));
        Self { boxes, slots, slot_of, matching, work: 0 }
    }

    pub(super) fn is_matching(&self) -> bool {
        self.matching.is_some()
    }

    /// For each column of distances, a price that goes with the last total.
    pub(crate) fn prices(&self) -> &[i32] {
        self.matching.as_ref().map_or(&[0], Hungarian::prices)
    }

    /// Makes a target cheaper, before the first total. That changes the prices that it ends with, but no total.
    pub(super) fn lower_price(&mut self, target: usize, by: i32) {
        self.matching.iter_mut().for_each(|matching| matching.lower_price(target, by));
    }

    /// Makes ready for another table of distances.
    pub(super) fn forget_rows(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.row = Row::DEAD);
    }

    /// The least sum of the boxes' distances, unless there is no way to give each a target.
    #[inline]
    pub(crate) fn total(&mut self, table: &DistanceTable, position: &Position<N>) -> Option<i32> {
        // The slots of the boxes that have gone go to those that have come.
        for (old, new) in (self.boxes - position.boxes).cells().zip((position.boxes - self.boxes).cells()) {
            self.slot_of[new] = self.slot_of[old];
            self.slots[usize::from(self.slot_of[new])].cell = new;
        }
        self.boxes = position.boxes;
        self.work += work::look_up_distances(N, self.slots.len());
        total(table, &mut self.slots, position.player, self.matching.as_mut())
    }

    /// The least that the last total changes by if the box on `from` gets this row, or `None` if it then has no target.
    #[inline]
    pub(crate) fn least_change(&self, table: &DistanceTable, from: Cell, row: Row) -> Option<i32> {
        if row == Row::DEAD {
            return None;
        }
        let slot = usize::from(self.slot_of[from]);
        let change = match &self.matching {
            Some(matching) => matching.change(slot, table.distances(row)),
            None => table.distances(row)[0] - table.distances(self.slots[slot].row)[0],
        };
        (change < UNREACHABLE).then_some(change)
    }

    pub(crate) fn work(&self) -> Work {
        self.work + self.matching.as_ref().map_or(0, |matching| matching.work)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.slot_of.bytes() + self.matching.as_ref().map_or(0, |_| size_of::<i32>() * self.slots.len().pow(2))
    }
}

fn total(table: &DistanceTable, slots: &mut [Slot], player: Cell, mut matching: Option<&mut Hungarian>) -> Option<i32> {
    for (index, slot) in slots.iter_mut().enumerate() {
        let row = table.row(slot.cell, player);
        if row == Row::DEAD {
            return None;
        }
        if row != slot.row
            && let Some(matching) = &mut matching
        {
            matching.set(index, table.distances(row));
        }
        slot.row = row;
    }
    match matching {
        Some(matching) => Some(matching.solve()).filter(|&total| total < UNREACHABLE),
        None => Some(slots.iter().map(|slot| table.distances(slot.row)[0]).sum()),
    }
}
