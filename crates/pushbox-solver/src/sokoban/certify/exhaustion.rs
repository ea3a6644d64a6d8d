//! A proof by the checker's own breadth-first search, run here to see that it ends.
//!
//! Hints name positions by the order in which they are found. So a forward search must find just the positions that the
//! checker does, in the same order. Backward there are no hints, and it is enough that the checker finds no more.

use std::collections::VecDeque;

use grid_core::Direction;
use hashbrown::HashMap;

use super::hints::{Advice, Hints, Node};
use super::writer::{Writer, most_items};
use super::{Attempt, Target, Uncertified};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{self, Forward};
use crate::sokoban::board::{Bitboard, BoxMove, MoveSet, Position};
use crate::sokoban::heuristic::Detours;
use crate::sokoban::memory::while_growing;
use crate::sokoban::work::{self, Work};

pub(super) struct Exhaustion<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    direction: SearchDirection,
    target: i32,
    detours: Detours,
    /// The pushes after which a box can still reach a goal.
    useful: MoveSet<N>,
    queue: VecDeque<Node<N>>,
    /// For each placing of the boxes, the cells that the player has been able to walk to.
    seen: HashMap<Bitboard<N>, Bitboard<N>>,
    /// How many positions have been found, and how many the checker allows.
    found: usize,
    most: usize,
    hints: Option<Hints<'a, N>>,
    work: Work,
}

impl<'a, const N: usize> Exhaustion<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, direction: SearchDirection, target: Target) -> Self {
        let (board, detours) = (&analysis.board, Detours::new(analysis, Forward));
        let mut useful = MoveSet::EMPTY;
        for toward in Direction::ALL {
            useful.0[toward] =
                board.floor.cells().filter(|&from| detours.of(BoxMove { from, toward }).is_some()).collect();
        }
        let (base, work, most) = (detours.base(&board.start), detours.work, most_items(board.floor.count()));
        let (target, queue, seen) = (target.unwrap_or(i32::MAX), VecDeque::new(), HashMap::new());
        let mut search =
            Self { analysis, direction, target, detours, useful, queue, seen, found: 0, most, hints: None, work };
        let root = board.root(direction);
        for player in board.areas(board.region(&root)).filter_map(|area| area.first()) {
            base.inspect(|&base| search.reach(Position { player, ..root }, 0, base));
        }
        search
    }

    /// The same search, with hints.
    pub(super) fn with_hints(self, target: Target) -> Self {
        Self { hints: Some(Hints::new(self.analysis, &self.detours, target)), ..self }
    }

    fn reach(&mut self, position: Position<N>, pushes: i32, least: i32) {
        if least >= self.target {
            return;
        }
        self.work += work::PROBE;
        let walked = self.seen.entry(position.boxes).or_insert(Bitboard::EMPTY);
        if !walked.has(position.player) {
            let region = self.analysis.board.region(&position);
            *walked |= region;
            self.queue.push_back(Node { position, region, pushes, least });
            self.found += 1;
            self.work += work::flood(N) + work::queue_edge(N);
        }
    }

    /// The checker's freeze test, which knows a little more than the searches' one: the side that a box is pushed from.
    fn frozen(&mut self, mut boxes: Bitboard<N>) -> Bitboard<N> {
        let board = &self.analysis.board;
        loop {
            self.work += work::freeze_test(N);
            let loose =
                board.legal_moves(Forward, boxes, board.floor - boxes, board.floor).also_in(&self.useful).boxes();
            if loose.is_empty() {
                return boxes;
            }
            boxes = boxes - loose;
        }
    }

    fn expand(&mut self, node: &Node<N>, moves: &MoveSet<N>) {
        let board = &self.analysis.board;
        for from in moves.boxes().cells() {
            for toward in Direction::ALL.into_iter().filter(|&toward| moves.0[toward].has(from)) {
                let made = BoxMove { from, toward };
                let push = if self.direction == Forward { made } else { board.numbering.reverse(made) };
                if let Some(detour) = self.detours.of(push) {
                    let child = board.after(self.direction, node.position.boxes, made);
                    self.reach(child, node.pushes + 1, node.least + detour);
                }
            }
        }
    }
}

impl<const N: usize> Attempt<N> for Exhaustion<'_, N> {
    fn step(&mut self) -> Result<bool, Uncertified> {
        if self.found > self.most {
            return Err(Uncertified::TooLarge);
        }
        let (analysis, number) = (self.analysis, self.found - self.queue.len());
        let Some(node @ Node { position: Position { boxes, .. }, region, .. }) = self.queue.pop_front() else {
            return Ok(true);
        };
        let frozen = if self.direction == Forward { self.frozen(boxes) } else { Bitboard::EMPTY };
        if node.pushes >= self.target || !frozen.is_within(analysis.board.goals) {
            return Ok(false);
        }
        let is_in_place = self.direction == Forward || region.has(analysis.board.start.player);
        if boxes == analysis.board.targets(self.direction) && is_in_place {
            return Err(Uncertified::False);
        }
        match self.hints.as_mut().map_or(Advice::None, |hints| hints.advise(number, &node, frozen)) {
            Advice::None => self.expand(&node, &analysis.live_moves(self.direction, boxes, region)),
            Advice::Only(pushes) => self.expand(&node, &pushes),
            Advice::RuledOut => {}
            Advice::AskAgain => self.queue.push_front(node),
        }
        Ok(false)
    }

    fn write(&self, writer: &mut Writer<N>) {
        writer.begin(&self.detours.prices, self.analysis.board.goals);
        self.hints.iter().for_each(|hints| hints.write(writer));
        writer.search(self.direction, self.found);
    }

    fn work(&self) -> Work {
        self.work + self.hints.as_ref().map_or(0, Hints::work)
    }

    fn bytes(&self) -> usize {
        let tables = while_growing(self.seen.allocation_size() + self.queue.capacity() * size_of::<Node<N>>());
        tables + self.detours.bytes() + self.hints.as_ref().map_or(0, Hints::bytes)
    }
}
