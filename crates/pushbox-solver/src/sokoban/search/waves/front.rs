//! One end's search: Dijkstra's algorithm over waves.
//!
//! It first enters all the waves that have the least key, so that those of one placing become one, and then spreads each.
//! A key rises by one of only a few amounts. The waves that wait have a lane for each amount, so every lane stays in order.

use std::collections::VecDeque;

use super::placings::{Placings, Wave};
use crate::sides::BySide;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{self, Forward};
use crate::sokoban::board::{Bitboard, Board, BoxMove, CellMap, MoveSet};
use crate::sokoban::deadlock::frozen_boxes;
use crate::sokoban::search::cost::{Cost, CostModel};
use crate::sokoban::search::weights::Weights;
use crate::sokoban::work;

/// The most waves that are entered or spread in one call.
const BATCH: usize = 128;
/// The lane for steps of walking.
const WALKS: usize = 0;

#[derive(Debug)]
struct Lane<const N: usize> {
    rise: Cost,
    waves: VecDeque<Wave<N>>,
}

#[derive(Debug)]
pub(crate) struct Front<const N: usize> {
    direction: SearchDirection,
    counts_walking: bool,
    /// The box moves that do not lose the box, and the lane of each.
    useful: MoveSet<N>,
    lane_of: CellMap<BySide<u16>>,
    lanes: Vec<Lane<N>>,
    /// All the waves with a lower key have been spread. There is none once it has run dry.
    key: Option<Cost>,
    last_root: Option<Cost>,
    /// How many waves have been spread, and how many may be, as nothing more will join them.
    spread: usize,
    ripe: usize,
    /// The waves that have come to cells that the other end has reached. They are for the caller to take.
    pub(super) touches: Vec<Wave<N>>,
}

impl<const N: usize> Front<N> {
    pub(crate) fn new(
        board: &Board<N>,
        placings: &mut Placings<N>,
        costs: CostModel,
        direction: SearchDirection,
        weights: &Weights<N>,
    ) -> Self {
        let keys = weights.roots.iter().map(|root| costs.pushes(root.key));
        let mut front = Self {
            direction,
            counts_walking: costs.counts_walking(),
            useful: weights.useful,
            lane_of: CellMap::filled(&board.numbering, BySide::filled(0)),
            lanes: vec![Lane { rise: costs.walking(2), waves: VecDeque::new() }],
            key: keys.clone().min(),
            last_root: keys.max(),
            spread: 0,
            ripe: 0,
            touches: Vec::new(),
        };
        weights.useful.for_each(|made| {
            front.lane_of[made.from][made.toward] = front.lane(costs.pushes(weights.of(made).rise)) as u16;
        });
        let (end, least) = (board.root(direction), front.key.unwrap_or_default());
        let placing = placings.add(end.boxes);
        for root in &weights.roots {
            let cells = if direction == Forward { Bitboard::one(end.player) } else { root.region };
            let (key, lane) = (costs.pushes(root.key), front.lane(costs.pushes(root.key) - least));
            front.lanes[lane].waves.push_back(Wave::new(placing, cells, key));
        }
        front.enter_due(board, placings, least);
        front
    }

    /// The number of the lane for a rise, which is made if there is none.
    fn lane(&mut self, rise: Cost) -> usize {
        self.lanes.iter().position(|lane| lane.rise == rise).unwrap_or_else(|| {
            self.lanes.push(Lane { rise, waves: VecDeque::new() });
            self.lanes.len() - 1
        })
    }

    /// Goes on a little, and says whether that finished a key.
    pub(crate) fn advance(&mut self, analysis: &Analysis<N>, placings: &mut Placings<N>) -> bool {
        let Some(key) = self.key else { return true };
        if self.spread == self.ripe {
            if !self.enter_due(&analysis.board, placings, key) {
                return false;
            }
            self.ripe = placings.waves(self.direction).len();
        }
        let batch = self.spread..self.ripe.min(self.spread + BATCH);
        self.spread = batch.end;
        placings.work += work::spread_waves(N, batch.len());
        for number in batch {
            self.spread(analysis, placings, placings.waves(self.direction)[number]);
        }
        if self.spread == self.ripe {
            self.key = self.lanes.iter().filter_map(|lane| Some(lane.waves.front()?.key)).min();
        }
        self.key != Some(key)
    }

    /// Enters waves that have this `key`, and says whether that was all of them.
    fn enter_due(&mut self, board: &Board<N>, placings: &mut Placings<N>, key: Cost) -> bool {
        let mut entered = 0;
        for Lane { waves, .. } in &mut self.lanes {
            while let Some(&(mut wave)) = waves.front().filter(|wave| wave.key == key && entered < BATCH) {
                waves.pop_front();
                if !self.counts_walking && !wave.cells.is_within(placings.reached(self.direction, wave.placing)) {
                    wave.cells = board.flood(wave.cells, board.floor - placings.boxes(wave.placing));
                }
                placings.enter(self.direction, wave, self.ripe);
                entered += 1;
            }
        }
        placings.work += work::enter_waves(entered);
        entered < BATCH
    }

    /// Queues all that is one step from a wave.
    #[inline]
    fn spread(&mut self, analysis: &Analysis<N>, placings: &mut Placings<N>, wave: Wave<N>) {
        let (board, direction, boxes) = (&analysis.board, self.direction, placings.boxes(wave.placing));
        let (free, near) = (board.floor - boxes, board.beside(wave.cells));
        self.queue(placings, WALKS, Wave::new(wave.placing, near & free, wave.key));
        if !near.meets(boxes) {
            return;
        }
        let moves = board.moves_from(direction, boxes, wave.cells).also_in(&self.useful);
        moves.for_each(|made| {
            let next = board.after(direction, boxes, made);
            placings.work += work::move_wave(N);
            let placing = match placings.find(&next.boxes) {
                Some(placing) => placing,
                None if direction == Forward && !frozen_boxes(analysis, next.boxes).is_within(board.goals) => return,
                None => placings.add(next.boxes),
            };
            let lane = self.lane_of[made.from][made.toward].into();
            self.queue(placings, lane, Wave::new(placing, Bitboard::one(next.player), wave.key));
        });
    }

    /// Raises a wave's key, and queues those of its cells that are new.
    #[inline(always)]
    fn queue(&mut self, placings: &Placings<N>, lane: usize, mut wave: Wave<N>) {
        let lane = &mut self.lanes[lane];
        wave.key += lane.rise;
        if wave.cells.meets(placings.reached(self.direction.reversed(), wave.placing)) {
            self.touches.push(wave);
        }
        wave.cells = wave.cells - placings.reached(self.direction, wave.placing);
        if !wave.cells.is_empty() {
            lane.waves.push_back(wave);
        }
    }

    /// The box moves from a `wave` of one cell back to the root.
    pub(crate) fn way_back(&self, board: &Board<N>, placings: &Placings<N>, mut wave: Wave<N>) -> Vec<BoxMove> {
        let mut moves = Vec::new();
        loop {
            // 1. Walk back as far as that goes.
            let (boxes, step) = (placings.boxes(wave.placing), self.lanes[WALKS].rise);
            if self.counts_walking {
                for earlier in placings.history(self.direction, wave.placing) {
                    let cells = board.beside(wave.cells) & earlier.cells;
                    if earlier.key + step == wave.key && !cells.is_empty() {
                        wave = Wave::new(wave.placing, cells, earlier.key);
                    }
                }
            } else {
                wave.cells = board.flood(wave.cells, board.floor - boxes);
            }

            // 2. Take back the move that led there. A root has none.
            let mut found = None;
            board.moves_from(self.direction.reversed(), boxes, wave.cells).for_each(|undoing| {
                found = found.or_else(|| Some((undoing, self.source(board, placings, wave, undoing)?)));
            });
            let Some((undoing, source)) = found else { return moves };
            moves.push(undoing);
            wave = source;
        }
    }

    /// The cell that a `wave` came from, if it came by the move that this one is `undoing`.
    fn source(&self, board: &Board<N>, placings: &Placings<N>, wave: Wave<N>, undoing: BoxMove) -> Option<Wave<N>> {
        let before = board.after(self.direction.reversed(), placings.boxes(wave.placing), undoing);
        let BoxMove { from, toward } = board.numbering.reverse(undoing);
        let placing = placings.find(&before.boxes).filter(|_| self.useful.0[toward].has(from))?;
        let key = wave.key - self.lanes[usize::from(self.lane_of[from][toward])].rise;
        let is_source = |earlier: &Wave<N>| earlier.key == key && earlier.cells.has(before.player);
        placings
            .history(self.direction, placing)
            .any(is_source)
            .then(|| Wave::new(placing, Bitboard::one(before.player), key))
    }

    pub(crate) fn key(&self) -> Option<Cost> {
        self.key
    }

    pub(super) fn has_passed_its_roots(&self) -> bool {
        self.key > self.last_root
    }

    /// How many waves wait.
    pub(super) fn len(&self) -> usize {
        self.lanes.iter().map(|lane| lane.waves.len()).sum()
    }

    /// A lane that is over half full may soon double.
    pub(crate) fn bytes(&self) -> usize {
        let room =
            |Lane { waves, .. }: &Lane<N>| waves.capacity() * if 2 * waves.len() > waves.capacity() { 2 } else { 1 };
        self.lanes.iter().map(room).sum::<usize>() * size_of::<Wave<N>>() + self.lane_of.bytes()
    }
}
