//! An easier game: a box vanishes as soon as it gets to an exit, and a move costs only its detour.
//!
//! It is played round a *zone* that holds all the goals. Forward, boxes are pushed until they enter the zone.
//! Backward, they are pulled from the goals until they leave it, or come to a cell where a box starts.
//!
//! Take any route, and keep only some boxes' moves as far as their exits. That wins the game for those boxes, as
//! the others could only have been in the way. So the route's detours are at least the game's cost. Forward, only
//! pushes from outside the zone are paid for, and backward only those from inside, so the two costs add up.

use grid_core::Direction;

use super::detours::Detours;
use crate::sides::{BySide, Sides};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{self, Backward, Forward};
use crate::sokoban::board::{Bitboard, BoxMove, Cell, CellMap, MoveSet, Position};
use crate::sokoban::deadlock::{frozen_boxes, pi_corral_pushes};
use crate::sokoban::work::{self, Work};

/// Some boxes, and everywhere that the player can walk among them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group<const N: usize> {
    pub(crate) boxes: Bitboard<N>,
    pub(crate) region: Bitboard<N>,
}

impl<const N: usize> Group<N> {
    /// What it is looked up by: its boxes, with the player on the first cell of the region.
    #[inline]
    pub(super) fn key(&self) -> Position<N> {
        Position { boxes: self.boxes, player: self.region.first().unwrap_or_default() }
    }
}

#[derive(Debug)]
pub(crate) struct Clearing<'a, const N: usize> {
    pub(super) analysis: &'a Analysis<N>,
    direction: SearchDirection,
    exits: Bitboard<N>,
    costs: CellMap<BySide<i32>>,
    /// The moves that a route may make, and those of them that cost nothing.
    allowed: MoveSet<N>,
    free: MoveSet<N>,
    /// The moves that are still to be followed on one box's way to an exit.
    stack: Vec<BoxMove>,
    pub(crate) work: Work,
}

impl<'a, const N: usize> Clearing<'a, N> {
    pub(crate) fn new(
        analysis: &'a Analysis<N>,
        detours: &Detours,
        direction: SearchDirection,
        zone: Bitboard<N>,
    ) -> Self {
        let board = &analysis.board;
        let (mut allowed, mut free) = (MoveSet::EMPTY, MoveSet::EMPTY);
        let mut costs = CellMap::filled(&board.numbering, BySide::filled(0));
        for from in analysis.live(direction).cells() {
            for push in Direction::ALL.map(|toward| BoxMove { from, toward }) {
                let Some(detour) = detours.of(push) else { continue };
                let (made, cost) = match direction {
                    Forward => (push, detour),
                    Backward => (board.numbering.reverse(push), if zone.has(from) { detour } else { 0 }),
                };
                costs[made.from][made.toward] = cost;
                allowed.0[made.toward].insert(made.from);
                if cost == 0 {
                    free.0[made.toward].insert(made.from);
                }
            }
        }
        let exits = if direction == Forward { zone } else { (board.floor - zone) | board.start.boxes };
        let work = work::distance_table(board.floor.count(), 0);
        Self { analysis, direction, exits, costs, allowed, free, stack: Vec::new(), work }
    }

    /// The group of the `boxes` that are not on an exit, for a player who can walk at least all over `region`.
    #[inline]
    pub(crate) fn group(&mut self, boxes: Bitboard<N>, region: Bitboard<N>) -> Group<N> {
        self.among(boxes - self.exits, region)
    }

    #[inline]
    fn among(&mut self, boxes: Bitboard<N>, region: Bitboard<N>) -> Group<N> {
        let board = &self.analysis.board;
        self.work += work::flood(N);
        Group { boxes, region: board.flood(region, board.floor - boxes) }
    }

    /// The boxes that are left once each that can get to an exit for nothing has gone. The `fixed` ones stay.
    pub(crate) fn core(&mut self, mut group: Group<N>, fixed: Bitboard<N>) -> Group<N> {
        loop {
            let (mut boxes, moves) = (group.boxes, self.legal(&group, &self.free));
            for from in (moves.boxes() - fixed).cells() {
                if self.can_leave(boxes.toggled(from), from, Sides::from_fn(|toward| moves.0[toward].has(from))) {
                    boxes = boxes.toggled(from);
                }
            }
            if boxes == group.boxes || boxes.is_empty() {
                return Group { boxes, ..group };
            }
            group = self.among(boxes, group.region);
        }
    }

    /// The boxes that can get to an exit for nothing, while all the others stay.
    pub(crate) fn leavers(&mut self, group: &Group<N>) -> Vec<Cell> {
        let moves = self.legal(group, &self.free);
        let ways = |from: Cell| Sides::from_fn(|toward| moves.0[toward].has(from));
        moves.boxes().cells().filter(|&from| self.can_leave(group.boxes.toggled(from), from, ways(from))).collect()
    }

    /// Whether the box on `from` can get to an exit for nothing, starting one of these `ways`.
    fn can_leave(&mut self, others: Bitboard<N>, from: Cell, ways: Sides) -> bool {
        let (board, direction) = (&self.analysis.board, self.direction);
        let (open, mut tried) = (board.floor - others, MoveSet::<N>::EMPTY);
        self.stack.clear();
        self.stack.extend(ways.iter().map(|toward| BoxMove { from, toward }));
        while let Some(made) = self.stack.pop() {
            let (from, side) = (board.numbering.destination(made), direction.player_side(made.toward));
            if self.exits.has(from) {
                return true;
            }
            self.work += 1;
            let (player, mut region) = (board.step(from, side), None);
            for toward in Direction::ALL {
                if !self.free.0[toward].has(from) || tried.0[toward].has(from) {
                    continue;
                }
                let (to, next_side) = (board.step(from, toward), direction.player_side(toward));
                let (stand, last_stand) = (board.step(from, next_side), board.step(to, next_side));
                if !open.has(to) || !open.has(stand) || !open.has(last_stand) {
                    continue;
                }
                let is_round_corner = next_side != side.opposite() && open.has(board.step(player, next_side));
                let flood = || {
                    self.work += work::flood(N);
                    board.flood(Bitboard::one(player), open.toggled(from))
                };
                if next_side == side || is_round_corner || region.get_or_insert_with(flood).has(stand) {
                    tried.0[toward].insert(from);
                    self.stack.push(BoxMove { from, toward });
                }
            }
        }
        false
    }

    #[inline]
    fn legal(&self, group: &Group<N>, among: &MoveSet<N>) -> MoveSet<N> {
        let board = &self.analysis.board;
        board.legal_moves(self.direction, group.boxes, group.region, board.floor).also_in(among)
    }

    /// The boxes that hold each other fast, and so never get to an exit.
    pub(super) fn frozen(&mut self, group: &Group<N>) -> Bitboard<N> {
        self.work += work::freeze_test(N);
        if self.direction == Forward { frozen_boxes(self.analysis, group.boxes) } else { Bitboard::EMPTY }
    }

    /// The moves worth trying. A PI-corral only changes the order of pushes, so it keeps their detours.
    pub(crate) fn moves(&mut self, group: &Group<N>) -> Vec<BoxMove> {
        let mut moves = self.legal(group, &self.allowed);
        self.work += work::find_pi_corral(N);
        if self.direction == Forward
            && let Some(forced) = pi_corral_pushes(self.analysis, group.boxes, group.region, Bitboard::EMPTY)
        {
            moves = moves.also_in(&forced);
        }
        Direction::ALL.into_iter().flat_map(|toward| moves.toward(toward)).collect()
    }

    pub(crate) fn cost(&self, made: BoxMove) -> i32 {
        self.costs[made.from][made.toward]
    }

    pub(crate) fn after(&mut self, group: &Group<N>, made: BoxMove) -> Group<N> {
        let board = &self.analysis.board;
        let position = board.after(self.direction, group.boxes, made);
        if position.boxes.meets(self.exits) {
            return self.group(position.boxes, group.region);
        }
        self.work += work::flood(N);
        Group { boxes: position.boxes, region: board.region_after(group.region, &position, made) }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.costs.bytes()
    }
}
