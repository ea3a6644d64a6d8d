//! The guide toward a given placing of the boxes.

use crate::sokoban::analysis::{Analysis, DistanceTable};
use crate::sokoban::board::{Bitboard, Board, Position, SearchDirection};
use crate::sokoban::heuristic::Assignment;
use crate::sokoban::search::macros::{Candidate, Destinations, Guide, Rank, Score};
use crate::sokoban::work::{self, Work};

const DISTANCE_BITS: u32 = 24;
/// A box is near a cell if it is at most this many steps away.
const NEAR: usize = 3;

pub(super) struct Approach<'a, const N: usize> {
    board: &'a Board<N>,
    aim: Bitboard<N>,
    distances: DistanceTable,
    assignment: Assignment<N>,
    /// Whether it has a cell for each count of areas and of boxes in place, and puts the areas first.
    spreads: bool,
    /// Of the last position: its boxes that are not in place, and their distance unless they cannot get there.
    misplaced: i32,
    distance: Option<i32>,
    work: Work,
}

impl<'a, const N: usize> Approach<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, direction: SearchDirection, aim: Bitboard<N>, spreads: bool) -> Self {
        let board = &analysis.board;
        let distances = DistanceTable::new(board, direction, aim, Bitboard::EMPTY, analysis.columns());
        let work = work::distance_table(board.floor.count(), distances.width());
        Self {
            board,
            aim,
            distances,
            assignment: Assignment::new(analysis),
            spreads,
            misplaced: 0,
            distance: None,
            work,
        }
    }

    #[inline]
    fn score(&self, areas: usize, misplaced: i32, distance: Option<i32>) -> Score {
        let (first, second) = if self.spreads { (areas as i32, misplaced) } else { (areas as i32 + misplaced, 0) };
        Score::EMPTY
            .then(distance.is_none().into(), 1)
            .then(first, 12)
            .then(second, 12)
            .then(distance.unwrap_or(0), DISTANCE_BITS)
    }
}

impl<const N: usize> Guide<N> for Approach<'_, N> {
    fn rank(&mut self, position: &Position<N>, areas: usize) -> Rank {
        self.misplaced = (position.boxes - self.aim).count() as i32;
        self.distance = self.assignment.total(&self.distances, position);
        let cell = Score::EMPTY.then(self.misplaced, 12).then(areas as i32, 12);
        Rank {
            score: self.score(areas, self.misplaced, self.distance),
            cell: if self.spreads { cell } else { Score::EMPTY },
        }
    }

    /// A way off a plateau is mostly local. So a box that is in place stays there, unless it is near one that has moved, or
    /// the player has only now got to it.
    fn focus(&mut self, position: &Position<N>, region: Bitboard<N>, plateau: Option<Position<N>>) -> Bitboard<N> {
        let (board, Some(before)) = (self.board, plateau) else { return position.boxes };
        self.work += 2 * work::flood(N);
        let opened = board.beside(region - board.region(&before));
        (position.boxes - self.aim) | opened | board.near(before.boxes ^ position.boxes, NEAR)
    }

    fn score_moves(&mut self, destinations: &Destinations<N>, candidates: &mut Vec<Candidate>) {
        let others_misplaced = self.misplaced - i32::from(!self.aim.has(destinations.from));
        self.work += work::weigh_targets(self.distances.width(), destinations.places().len());
        candidates.extend(destinations.places().iter().map(|place| {
            let row = self.distances.row_from_side(place.cell, place.side());
            let change = |_| self.assignment.least_change(&self.distances, destinations.from, row);
            let distance = self.distance.zip(self.distance.and_then(change)).map(|(now, change)| now + change);
            let misplaced = others_misplaced + i32::from(!self.aim.has(place.cell));
            let score = self.score(destinations.areas_with(place), misplaced, distance);
            Candidate { score, macro_move: destinations.macro_move(place) }
        }));
    }

    fn detail_bits(&self) -> Option<u32> {
        Some(DISTANCE_BITS)
    }

    fn aims(&self) -> Vec<Bitboard<N>> {
        vec![self.aim]
    }

    fn work(&self) -> Work {
        self.work + self.assignment.work()
    }

    fn bytes(&self) -> usize {
        self.distances.bytes() + self.assignment.bytes()
    }
}
