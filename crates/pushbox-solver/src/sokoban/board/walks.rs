//! From pushes to a whole route.

use grid_core::Direction;

use super::bitboard::Bitboard;
use super::geometry::{Board, Position};
use super::moves::{BoxMove, SearchDirection};
use crate::route::Step;

impl<const N: usize> Board<N> {
    /// The steps that make these pushes from the start, with the shortest walks between them.
    pub(crate) fn steps(&self, pushes: &[BoxMove]) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut position = self.start;
        for &push in pushes {
            let behind = self.step(push.from, push.toward.opposite());
            let mut at = position.player;
            let from_behind = self.bfs_layers(&Position { player: behind, ..position });
            let layers: Vec<Bitboard<N>> = from_behind.take_while(|layer| !layer.has(at)).collect();
            for layer in layers.iter().rev() {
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
