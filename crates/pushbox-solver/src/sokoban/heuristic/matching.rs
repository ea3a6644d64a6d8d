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

use super::assignment::Assignment;
use crate::sokoban::analysis::{Analysis, DistanceTable};
use crate::sokoban::board::{Bitboard, BoxMove, Cell, Position, SearchDirection};
use crate::sokoban::deadlock::frozen_boxes;
use crate::sokoban::work::{self, Work};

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
    assignment: Assignment<N>,
    knows_player: bool,
    work: Work,
}

impl<'a, const N: usize> MatchingHeuristic<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>, direction: SearchDirection) -> Self {
        Self {
            analysis,
            direction,
            refines: analysis.board.size() <= analysis.config.max_refined_size,
            tables: Vec::new(),
            table_for_walls: HashMap::new(),
            table_bytes: 0,
            table: 0,
            walls: Bitboard::EMPTY,
            assignment: Assignment::new(analysis),
            knows_player: false,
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

        // 2. Add up the distances.
        let total = self.assignment.total(&self.tables[self.table], position);
        coverage.hit(match total {
            None => "matching deadlock",
            Some(_) if self.assignment.is_matching() => "matching bound",
            Some(_) => "nearest-target bound",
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
        let change = self.assignment.least_change(table, made.from, row)?;
        Some(if self.assignment.is_matching() { rounded_up_to_odd(change) } else { change }.max(-1))
    }

    pub(crate) fn work(&self) -> Work {
        self.work + self.assignment.work()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.table_bytes + self.assignment.bytes()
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
        self.assignment.forget_rows();
        if let Some(&known) = self.table_for_walls.get(&walls) {
            self.table = known;
            return;
        }
        let table = if walls.is_empty() {
            Arc::clone(self.analysis.distances(self.direction))
        } else {
            config.coverage.hit("distances round frozen boxes");
            let table = DistanceTable::new(board, self.direction, board.goals, walls, self.analysis.columns());
            self.table_bytes += table.bytes() + size_of_val(&walls);
            Arc::new(table)
        };
        self.work += work::distance_table(board.floor.count(), table.width());
        self.table = self.tables.len();
        self.tables.push(table);
        self.table_for_walls.insert(walls, self.table);
    }
}

/// A move changes the chessboard colour under one box, so it changes every matching's total by an odd number.
#[inline]
fn rounded_up_to_odd(change: i32) -> i32 {
    change | 1
}
