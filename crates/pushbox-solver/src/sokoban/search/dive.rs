//! The dive, for a level in which a long chain of boxes on goals must all shift, so that one goal at its end gets a box.
//!
//! From the solved position, only the far end of the chain can be pulled, and each box that comes off frees the next. That leads
//! away from the start, so no other search goes far along it. The dive takes the chain apart until the goals that start empty
//! are clear, and then puts it together again from that end. The method is Festival's and soksolv's.

use std::sync::Arc;

use grid_core::Direction::{Left, Up};

use super::cost::Cost;
use super::macros::{Candidate, Destinations, Guide, MacroSearch, Rank, Score};
use super::meeting::MeetingTable;
use super::seed::Seed;
use super::sketch::Sketch;
use super::task::{Event, Task};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{Backward, Forward};
use crate::sokoban::board::{Bitboard, Board, Position};
use crate::sokoban::heuristic::Assignment;
use crate::sokoban::memory::List;
use crate::sokoban::work::{self, Work};

/// Only the boxes within so many steps of the player are moved. The seed chooses one.
const REACHES: [usize; 3] = [5, 6, 4];

/// With a box on each goal, how many layers must be pulled off before the goals that start empty are clear.
pub(crate) fn chain_depth<const N: usize>(board: &Board<N>) -> usize {
    let peel = |&boxes: &Bitboard<N>| {
        let layer = board.legal_moves(Backward, boxes, board.floor - boxes, board.floor).boxes();
        (!layer.is_empty()).then_some(boxes - layer)
    };
    std::iter::successors(Some(board.goals), peel).take_while(|boxes| !boxes.is_within(board.start.boxes)).count()
}

pub(crate) struct Dive<'a, const N: usize>(MacroSearch<'a, N>);

impl<'a, const N: usize> Dive<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>, meetings: Arc<MeetingTable<N>>, seed: Seed) -> Self {
        Self(MacroSearch::new(analysis, meetings, Backward, Box::new(Chain::new(analysis, seed)), seed))
    }
}

impl<const N: usize> Task for Dive<'_, N> {
    fn step(&mut self, _best: Cost) -> Event {
        self.0.step()
    }

    fn sketches(&self) -> Vec<Sketch> {
        self.0.sketch("best").into_iter().collect()
    }

    fn work(&self) -> Work {
        self.0.work()
    }

    fn states(&self) -> u64 {
        self.0.states()
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

/// The dive's guide.
struct Chain<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    /// The goals that are joined to one that starts empty, by their distance from it along the goals.
    links: Vec<Bitboard<N>>,
    reach: usize,
    /// Whether it likes a free cell between two boxes, which leaves the player a way through.
    likes_gaps: bool,
    assignment: Assignment<N>,
    /// How far the last position's boxes are from the goals.
    distance: Option<i32>,
    work: Work,
}

impl<'a, const N: usize> Chain<'a, N> {
    fn new(analysis: &'a Analysis<N>, seed: Seed) -> Self {
        let board = &analysis.board;
        let mut seen: Bitboard<N> = (board.goals - board.start.boxes).first().into_iter().collect();
        let next_link = || {
            let link = (board.beside(seen) & board.goals) - seen;
            seen |= link;
            (!link.is_empty()).then_some(link)
        };
        let (links, choice) = (std::iter::from_fn(next_link).collect(), seed.0 as usize);
        let (reach, likes_gaps) = (REACHES[choice % REACHES.len()], choice % 2 == 0);
        Self { analysis, links, reach, likes_gaps, assignment: Assignment::new(analysis), distance: None, work: 0 }
    }

    /// Both halves of the dive keep the boxes within the player's reach, and otherwise as far from the goals as can be.
    fn judge(&mut self, position: &Position<N>, distance: Option<i32>) -> Rank {
        let (board, boxes) = (&self.analysis.board, position.boxes);
        self.work += 2 * work::flood(N);
        let uncleared = ((boxes & board.goals) - board.start.boxes).count() as i32;
        let out_of_reach = (boxes - board.beside(board.region(position))).count() as i32;
        let progress = match uncleared {
            0 => self.links.iter().take_while(|link| link.is_within(boxes)).count(),
            _ if self.likes_gaps => {
                let gaps =
                    |side| (board.shifted(boxes, side) & board.having_on(side, boxes) & (board.floor - boxes)).count();
                gaps(Up) + gaps(Left)
            }
            _ => 0,
        };
        let features = Score::EMPTY.then(uncleared, 10).then(out_of_reach, 10).then_signed(-(progress as i32), 12);
        let cell = if uncleared == 0 { features } else { Score::WORST };
        Rank { score: features.then_signed(-distance.unwrap_or(0), 20), cell }
    }
}

impl<const N: usize> Guide<N> for Chain<'_, N> {
    fn rank(&mut self, position: &Position<N>, _areas: usize) -> Rank {
        self.distance = self.assignment.total(self.analysis.distances(Forward), position);
        self.judge(position, self.distance)
    }

    /// At first the player may be far from the one box that can be pulled.
    fn focus(&mut self, position: &Position<N>, _region: Bitboard<N>, _plateau: Option<Position<N>>) -> Bitboard<N> {
        let board = &self.analysis.board;
        let has_begun = (position.boxes - board.goals).count() > 1;
        if has_begun { board.near(Bitboard::one(position.player), self.reach) } else { position.boxes }
    }

    fn score_moves(&mut self, destinations: &Destinations<N>, candidates: &mut Vec<Candidate>) {
        let (board, distances) = (&self.analysis.board, self.analysis.distances(Forward));
        self.work += work::weigh_targets(distances.width(), destinations.places().len());
        for place in destinations.places() {
            let row = distances.row_from_side(place.cell, place.side());
            let after = |now: i32| Some(now + self.assignment.least_change(distances, destinations.from, row)?);
            let position = Position {
                boxes: destinations.others.toggled(place.cell),
                player: board.step(place.cell, place.side()),
            };
            let score = self.judge(&position, self.distance.and_then(after)).score;
            candidates.push(Candidate { score, macro_move: destinations.macro_move(place) });
        }
    }

    fn aims(&self) -> Vec<Bitboard<N>> {
        Vec::new()
    }

    fn work(&self) -> Work {
        self.work + self.assignment.work()
    }

    fn bytes(&self) -> usize {
        self.links.bytes() + self.assignment.bytes()
    }
}
