//! The minimum-matching lower bound.
//!
//! Each box is given a target of its own, at the cost of taking it there alone, from the side that the
//! player is on. Boxes frozen on goals count as walls, so a goal that they cut off shows at once. On a
//! level too large for a matching, each box just takes its nearest target.
//!
//! It is admissible, as other boxes can only be in the way. It is consistent, as a move changes one box's
//! distances by at most 1, and freezing more boxes only adds to them.

use std::sync::Arc;

use hashbrown::HashMap;

use super::hungarian::Hungarian;
use crate::sokoban::analysis::{Analysis, Columns, DistanceTable, Row, UNREACHABLE};
use crate::sokoban::board::{Bitboard, BoxMove, Cell, CellMap, Position, SearchDirection};
use crate::sokoban::deadlock::frozen_boxes;
use crate::sokoban::work::{self, Work};

/// One box of the last position.
#[derive(Clone, Copy, Debug)]
struct Slot {
    cell: Cell,
    /// The row that the matching has for it, or [`Row::DEAD`] if that is out of date.
    row: Row,
}

/// It keeps the last position's matching, so it is fastest on positions that differ in a box or two.
#[derive(Debug)]
pub(crate) struct MatchingHeuristic<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    direction: SearchDirection,
    /// Whether frozen boxes count as walls.
    refines: bool,
    tables: Vec<Arc<DistanceTable>>,
    table_for_walls: HashMap<Bitboard<N>, usize>,
    table_bytes: usize,
    /// The last position's table, and its walls.
    table: usize,
    walls: Bitboard<N>,
    boxes: Bitboard<N>,
    slots: Vec<Slot>,
    slot_of: CellMap<u16>,
    knows_player: bool,
    matching: Option<Hungarian>,
    work: Work,
}

impl<'a, const N: usize> MatchingHeuristic<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>, direction: SearchDirection) -> Self {
        let (board, boxes) = (&analysis.board, analysis.board.start.boxes);
        let mut slot_of = CellMap::filled(&board.numbering, 0);
        boxes.cells().zip(0..).for_each(|(cell, slot)| slot_of[cell] = slot);
        Self {
            analysis,
            direction,
            refines: board.size() <= analysis.config.max_refined_size,
            tables: Vec::new(),
            table_for_walls: HashMap::new(),
            table_bytes: 0,
            table: 0,
            walls: Bitboard::EMPTY,
            boxes,
            slots: boxes.cells().map(|cell| Slot { cell, row: Row::DEAD }).collect(),
            slot_of,
            knows_player: false,
            matching: (analysis.columns() == Columns::EachTarget).then(|| Hungarian::new(boxes.count())),
            work: 0,
        }
    }

    /// The bound, or `None` if the position is lost. With the player [`Cell::ANYWHERE`] it is just 0.
    pub(crate) fn estimate(&mut self, position: &Position<N>) -> Option<i32> {
        let coverage = &self.analysis.config.coverage;
        self.knows_player = position.player != Cell::ANYWHERE;
        if !self.knows_player {
            return Some(0);
        }

        // 1. Choose the distances that go with the frozen boxes.
        let frozen = match self.direction {
            SearchDirection::Forward => frozen_boxes(self.analysis, position.boxes),
            SearchDirection::Backward => Bitboard::EMPTY,
        };
        if !frozen.is_within(self.analysis.board.goals) {
            coverage.hit("freeze deadlock");
            return None;
        }
        self.select_table(if self.refines { frozen } else { Bitboard::EMPTY });

        // 2. Give the slots of the boxes that have gone to those that have come.
        for (old, new) in (self.boxes - position.boxes).cells().zip((position.boxes - self.boxes).cells()) {
            self.slot_of[new] = self.slot_of[old];
            self.slots[usize::from(self.slot_of[new])].cell = new;
        }
        self.boxes = position.boxes;
        self.work += work::look_up_distances(N, self.slots.len());

        // 3. Add up the distances.
        let total = total(&self.tables[self.table], &mut self.slots, position.player, self.matching.as_mut());
        coverage.hit(match (total, &self.matching) {
            (None, _) => "matching deadlock",
            (_, Some(_)) => "matching bound",
            (_, None) => "nearest-target bound",
        });
        total
    }

    /// The least that a move can change the last estimate by, or `None` if it surely loses.
    #[inline]
    pub(crate) fn least_change(&self, made: BoxMove) -> Option<i32> {
        if !self.knows_player {
            return Some(0);
        }
        let table = &self.tables[self.table];
        let to = self.analysis.board.numbering.destination(made);
        let row = table.row_from_side(to, self.direction.player_side(made.toward));
        if row == Row::DEAD {
            return None;
        }
        let slot = usize::from(self.slot_of[made.from]);
        let change = match &self.matching {
            Some(matching) => rounded_up_to_odd(matching.change(slot, table.distances(row))),
            None => table.distances(row)[0] - table.distances(self.slots[slot].row)[0],
        };
        (change < UNREACHABLE).then_some(change.max(-1))
    }

    pub(crate) fn work(&self) -> Work {
        self.work + self.matching.as_ref().map_or(0, |matching| matching.work)
    }

    pub(crate) fn bytes(&self) -> usize {
        let matching = self.matching.as_ref().map_or(0, |_| size_of::<i32>() * self.slots.len().pow(2));
        self.table_bytes + self.slot_of.bytes() + matching
    }

    #[inline]
    fn select_table(&mut self, walls: Bitboard<N>) {
        if walls != self.walls || self.tables.is_empty() {
            self.change_table(walls);
        }
    }

    fn change_table(&mut self, walls: Bitboard<N>) {
        let Analysis { board, config, .. } = self.analysis;
        if self.table_bytes > config.distance_cache_bytes {
            config.coverage.hit("distance tables forgotten");
            self.tables.clear();
            self.table_for_walls.clear();
            self.table_bytes = 0;
        }
        self.walls = walls;
        self.slots.iter_mut().for_each(|slot| slot.row = Row::DEAD);
        if let Some(&known) = self.table_for_walls.get(&walls) {
            self.table = known;
            return;
        }
        let table = if walls.is_empty() {
            Arc::clone(self.analysis.distances(self.direction))
        } else {
            config.coverage.hit("distances round frozen boxes");
            let table = DistanceTable::new(board, self.direction, walls, self.analysis.columns());
            self.table_bytes += table.bytes() + size_of_val(&walls);
            Arc::new(table)
        };
        self.work += work::distance_table(board.floor.count(), table.width());
        self.table = self.tables.len();
        self.tables.push(table);
        self.table_for_walls.insert(walls, self.table);
    }
}

/// The least sum of the boxes' distances, unless there is no way to give each a target.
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

/// A move changes the chessboard colour under one box, so it changes every matching's total by an odd number.
#[inline]
fn rounded_up_to_odd(change: i32) -> i32 {
    change | 1
}
