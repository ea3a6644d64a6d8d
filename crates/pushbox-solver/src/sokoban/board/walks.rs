//! The walks between box moves.

use grid_core::Direction;

use super::bitboard::Bitboard;
use super::cell::{Cell, CellMap};
use super::geometry::{Board, Position};
use super::moves::{BoxMove, MoveSet, SearchDirection};
use crate::route::Step;
use crate::sides::{BySide, Sides};

impl<const N: usize> Board<N> {
    /// Gives `visit` each of a position's `moves`, nearest first, with the steps that the player walks to make
    /// it. Unless it `counts_walking`, those are all 0. It returns how many layers of cells that took.
    #[inline]
    pub(crate) fn walk_to_moves(
        &self,
        direction: SearchDirection,
        position: &Position<N>,
        moves: &MoveSet<N>,
        counts_walking: bool,
        mut visit: impl FnMut(usize, BoxMove),
    ) -> usize {
        let stands = BySide::from_fn(|toward| self.shifted(moves.0[toward], direction.player_side(toward)));
        let mut unvisited = MoveSet(stands).boxes();
        let (mut layers, mut walk) = (self.bfs_layers(position), 0);
        while !unvisited.is_empty() {
            let layer = if counts_walking { layers.next().unwrap_or(unvisited) } else { unvisited };
            for stand in (layer & unvisited).cells() {
                for toward in Sides::from_fn(|toward| stands[toward].has(stand)).iter() {
                    visit(walk, BoxMove { from: self.step(stand, direction.player_side(toward).opposite()), toward });
                }
            }
            unvisited = unvisited - layer;
            walk += 1;
        }
        walk
    }

    /// The steps that the player walks to make a push, or `None` if it cannot be made.
    pub(crate) fn walk_to_push(&self, position: &Position<N>, push: BoxMove) -> Option<usize> {
        let (behind, to) = (self.stand(push), self.numbering.destination(push));
        if !position.boxes.has(push.from) || position.boxes.has(to) || !self.floor.has(to) {
            return None;
        }
        if position.player == behind { Some(0) } else { self.bfs_layers(position).position(|layer| layer.has(behind)) }
    }

    /// The pushes among some legal steps from the start.
    pub(crate) fn pushes(&self, steps: &[Step]) -> Vec<BoxMove> {
        let (mut player, mut pushes) = (self.start.player, Vec::new());
        for step in steps {
            player = self.step(player, step.direction());
            pushes.extend(step.is_push().then_some(BoxMove { from: player, toward: step.direction() }));
        }
        pushes
    }

    /// How far each cell is from this one, on the empty floor.
    pub(crate) fn walks_from(&self, player: Cell) -> CellMap<u16> {
        let mut walks = CellMap::filled(&self.numbering, 0);
        for (layer, steps) in self.bfs_layers(&Position { boxes: Bitboard::EMPTY, player }).zip(0..) {
            layer.cells().for_each(|cell| walks[cell] = steps);
        }
        walks
    }

    /// The steps that make these pushes from `position`, with the shortest walks between them.
    pub(crate) fn steps(&self, mut position: Position<N>, pushes: &[BoxMove]) -> Vec<Step> {
        let (mut steps, mut layers) = (Vec::with_capacity(4 * pushes.len()), Vec::with_capacity(16));
        for &push in pushes {
            let behind = self.stand(push);
            let mut at = position.player;
            let from_behind = self.bfs_layers(&Position { player: behind, ..position });
            layers.extend(from_behind.take_while(|layer| !layer.has(at)));
            while let Some(layer) = layers.pop() {
                let toward = Direction::ALL.into_iter().find(|&toward| layer.has(self.step(at, toward)));
                let toward = toward.expect("a search makes only pushes that the player can get to");
                steps.push(Step::Walk(toward));
                at = self.step(at, toward);
            }
            steps.push(Step::Push(push.toward));
            position = self.after(SearchDirection::Forward, position.boxes, push);
        }
        steps
    }
}
