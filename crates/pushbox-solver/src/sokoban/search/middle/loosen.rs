//! The guide that pulls or pushes a position apart.

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, Board, CellMap, Position, SearchDirection};
use crate::sokoban::search::macros::{Candidate, Destinations, Guide, Rank, Score};
use crate::sokoban::search::seed::Seed;
use crate::sokoban::work::{self, Work};

/// In order of importance. Less is better in each.
#[derive(Clone, Copy, Debug, Default)]
struct Features {
    areas: i32,
    tangle: i32,
    /// Boxes on the cells where they began.
    at_home: i32,
    /// How near the boxes are to those cells.
    nearness: i32,
}

pub(super) struct Loosen<'a, const N: usize> {
    board: &'a Board<N>,
    homes: Bitboard<N>,
    /// For each cell, the sum of its distances from the homes.
    remoteness: CellMap<i32>,
    /// Whether it has a cell for each count of areas and tangle, and counts a box at home as a tangle.
    spreads: bool,
    now: Features,
    work: Work,
}

impl<'a, const N: usize> Loosen<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, direction: SearchDirection, spreads: bool, seed: Seed) -> Self {
        let (board, distances) = (&analysis.board, analysis.distances(direction.reversed()));
        let mut remoteness = CellMap::filled(&board.numbering, 0);
        board.floor.cells().for_each(|cell| remoteness[cell] = seed.jitter(cell, distances.sum_from(cell)));
        let (homes, work) = (board.root(direction).boxes, work::distance_table(board.floor.count(), distances.width()));
        Self { board, homes, remoteness, spreads, now: Features::default(), work }
    }

    #[inline]
    fn score(&self, Features { areas, tangle, at_home, nearness }: Features) -> Score {
        let tangle = if self.spreads { tangle + at_home } else { tangle };
        Score::EMPTY.then(areas, 10).then_signed(tangle, 12).then_signed(nearness, 28)
    }
}

impl<const N: usize> Guide<N> for Loosen<'_, N> {
    fn rank(&mut self, &Position { boxes, .. }: &Position<N>, areas: usize) -> Rank {
        self.now = Features {
            areas: areas as i32,
            tangle: self.board.tangle(self.board.floor - boxes),
            at_home: (boxes & self.homes).count() as i32,
            nearness: -boxes.cells().map(|cell| self.remoteness[cell]).sum::<i32>(),
        };
        let cell = Score::EMPTY.then(self.now.areas, 10).then_signed(self.now.tangle, 12);
        Rank { score: self.score(self.now), cell: if self.spreads { cell } else { Score::EMPTY } }
    }

    fn score_moves(&mut self, destinations: &Destinations<N>, candidates: &mut Vec<Candidate>) {
        let (now, from) = (self.now, destinations.from);
        candidates.extend(destinations.places().iter().map(|place| {
            let next = Features {
                areas: destinations.areas_with(place) as i32,
                tangle: now.tangle + destinations.tangle_change(place),
                at_home: now.at_home - i32::from(self.homes.has(from)) + i32::from(self.homes.has(place.cell)),
                nearness: now.nearness + self.remoteness[from] - self.remoteness[place.cell],
            };
            Candidate { score: self.score(next), macro_move: destinations.macro_move(place) }
        }));
    }

    /// One, which likes any gain.
    fn advisors(&self) -> usize {
        1
    }

    fn advise(&mut self, _advisor: usize, candidates: &[Candidate], liked: &mut Vec<(Score, usize)>) {
        let now = self.score(self.now);
        liked.extend(candidates.iter().map(|next| next.score).zip(0..).filter(|&(score, _)| score < now));
    }

    fn aims(&self) -> Vec<Bitboard<N>> {
        Vec::new()
    }

    fn work(&self) -> Work {
        self.work
    }

    fn bytes(&self) -> usize {
        self.remoteness.bytes()
    }
}
