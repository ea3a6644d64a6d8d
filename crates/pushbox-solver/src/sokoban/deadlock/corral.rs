//! Corral deadlocks, proved by playing a corral's fence alone on the board.
//!
//! Taking boxes away only makes a position easier, so a fence that cannot be cleared alone cannot be
//! cleared at all. That holds under every goal.

use grid_core::Direction;
use hashbrown::{HashMap, HashSet};

use super::freeze::frozen_boxes;
use super::pi_corral::pi_corral_pushes;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::board::{Bitboard, Cell, Position};
use crate::sokoban::memory::{List, while_growing};
use crate::sokoban::work::{self, Work};

/// On bitboards of more words than this a search gets fewer positions, so as not to hold up the clock.
const FULL_SEARCH_WORDS: usize = 12;
/// But no fewer than these, which are enough for the smallest corrals.
const MIN_POSITIONS: usize = 10;

/// What a verdict is remembered by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Corral<const N: usize> {
    /// The fence alone, with the player on the first cell of the region that is then open.
    fence: Position<N>,
    first_inside: Cell,
}

#[derive(Debug)]
pub(crate) struct CorralSearch<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    /// Whether each corral met so far is proved dead.
    verdicts: HashMap<Corral<N>, bool>,
    seen: HashSet<Position<N>>,
    stack: Vec<Position<N>>,
    /// The children in which a box has left the corral, which are tried first.
    escapes: Vec<Position<N>>,
    max_positions: usize,
    work: Work,
}

impl<'a, const N: usize> CorralSearch<'a, N> {
    /// It gives a corral up, as alive, after `positions`.
    pub(crate) fn new(analysis: &'a Analysis<N>, positions: usize) -> Self {
        let scaled = positions * FULL_SEARCH_WORDS / N.max(FULL_SEARCH_WORDS);
        let max_positions = scaled.max(MIN_POSITIONS.min(positions));
        let (verdicts, seen, stack, escapes) = Default::default();
        Self { analysis, verdicts, seen, stack, escapes, max_positions, work: 0 }
    }

    pub(crate) fn work(&self) -> Work {
        self.work
    }

    pub(crate) fn bytes(&self) -> usize {
        let stacks = self.stack.bytes() + self.escapes.bytes();
        while_growing(self.verdicts.allocation_size()) + self.seen.allocation_size() + stacks
    }

    /// Whether a corral next to the box just `moved`, or to a neighbour of it, is proved dead.
    pub(crate) fn is_dead(&mut self, boxes: Bitboard<N>, region: Bitboard<N>, moved: Cell) -> bool {
        let board = &self.analysis.board;
        let with_neighbours = |some: Bitboard<N>| some | (board.beside(some) & boxes);
        let shut = board.floor - boxes - region;
        let mut near = board.beside(with_neighbours(Bitboard::one(moved))) & shut;
        while let Some(cell) = near.first() {
            let inside = board.flood(Bitboard::one(cell), shut);
            near = near - inside;
            let fence = with_neighbours(board.beside(inside) & boxes);
            let has_work = !fence.is_within(board.goals) || inside.meets(board.goals);
            if has_work && self.verdict(fence, inside, region) {
                self.analysis.config.coverage.hit("corral deadlock");
                return true;
            }
        }
        false
    }

    fn verdict(&mut self, fence: Bitboard<N>, inside: Bitboard<N>, region: Bitboard<N>) -> bool {
        let Analysis { board, config, .. } = self.analysis;
        let player = board.flood(region, board.floor - fence).first().unwrap_or_default();
        let corral =
            Corral { fence: Position { boxes: fence, player }, first_inside: inside.first().unwrap_or_default() };
        self.work += work::recall_corral(N);
        if let Some(&is_dead) = self.verdicts.get(&corral) {
            config.coverage.hit("corral verdict recalled");
            return is_dead;
        }
        let is_dead = self.cannot_be_cleared(corral.fence, inside);
        if self.verdicts.len() * size_of::<(Corral<N>, bool)>() > config.verdict_cache_bytes {
            config.coverage.hit("corral verdicts forgotten");
            self.verdicts.clear();
        }
        self.verdicts.insert(corral, is_dead);
        is_dead
    }

    /// Searches depth first for a way to clear the fence. A box that leaves the corral is taken off the board.
    fn cannot_be_cleared(&mut self, fence: Position<N>, inside: Bitboard<N>) -> bool {
        let (analysis, board) = (self.analysis, &self.analysis.board);
        // A fence that is all on goals is fine as it stands, unless it keeps boxes from goals inside.
        let guards_goals = fence.boxes.is_within(board.goals);
        self.seen.clear();
        self.stack.clear();
        self.stack.push(fence);
        while let Some(position @ Position { boxes, .. }) = self.stack.pop() {
            let region = board.region(&position);
            self.work += work::expand_fence(N);
            if !self.seen.insert(Position { boxes, player: region.first().unwrap_or_default() }) {
                continue;
            }
            let is_cleared = match guards_goals {
                true => region.meets(inside) || (inside & board.goals).is_within(boxes),
                false => boxes.is_within(board.goals) || (board.floor - boxes).is_within(region),
            };
            if is_cleared {
                return false;
            }
            if self.seen.len() > self.max_positions {
                analysis.config.coverage.hit("corral search given up");
                return false;
            }
            let forced = if guards_goals { None } else { pi_corral_pushes(analysis, boxes, region, Bitboard::EMPTY) };
            let pushes = forced.unwrap_or_else(|| analysis.live_moves(Forward, boxes, region));
            for toward in Direction::ALL {
                for push in pushes.toward(toward) {
                    self.add(board.after(Forward, boxes, push), inside | fence.boxes);
                }
            }
            self.stack.append(&mut self.escapes);
        }
        true
    }

    #[inline]
    fn add(&mut self, child: Position<N>, corral: Bitboard<N>) {
        self.work += work::freeze_test(N);
        if !frozen_boxes(self.analysis, child.boxes).is_within(self.analysis.board.goals) {
            return;
        }
        let list = if child.boxes.is_within(corral) { &mut self.stack } else { &mut self.escapes };
        list.push(Position { boxes: child.boxes & corral, ..child });
    }
}
