//! The answers given so far. The rest of a best route is a best route, so each serves every position on it.

use crate::route::Step;
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::board::{Board, BoxMove, Position};
use crate::sokoban::memory::List;
use crate::sokoban::search::TranspositionTable;

#[derive(Clone, Copy, Debug)]
enum Known {
    Lost,
    /// These of the kept pushes win.
    Pushes {
        from: u32,
        to: u32,
    },
}

#[derive(Debug)]
pub(super) struct Answers<const N: usize> {
    /// If it does, an answer holds for one cell of the player's, and not for all that can be walked to.
    counts_walking: bool,
    table: TranspositionTable<N, Known>,
    pushes: Vec<BoxMove>,
}

impl<const N: usize> Answers<N> {
    pub(super) fn new(counts_walking: bool) -> Self {
        Self { counts_walking, table: TranspositionTable::new(), pushes: Vec::new() }
    }

    pub(super) fn forget(&mut self) {
        *self = Self::new(self.counts_walking);
    }

    /// The pushes that win from a position, or `Some(None)` if it is known to be lost.
    pub(super) fn recall(&self, board: &Board<N>, position: &Position<N>) -> Option<Option<Vec<BoxMove>>> {
        let latest = self.table.find(&position.boxes)?;
        let region = board.region(position);
        self.table.chain(Some(latest)).find_map(|(_, entry)| match entry.data {
            _ if !region.has(entry.player) => None,
            Known::Lost => Some(None),
            Known::Pushes { .. } if self.counts_walking && entry.player != position.player => None,
            Known::Pushes { from, to } => Some(Some(self.pushes[from as usize..to as usize].to_vec())),
        })
    }

    /// Keeps the best route from a position, or that there is none.
    pub(super) fn remember(&mut self, board: &Board<N>, mut position: Position<N>, route: Option<&[Step]>) {
        let Some(route) = route else { return self.add(position, Known::Lost) };
        let to = (self.pushes.len() + route.iter().filter(|step| step.is_push()).count()) as u32;
        let mut has_new_boxes = true;
        for &step in route {
            if has_new_boxes || self.counts_walking {
                self.add(position, Known::Pushes { from: self.pushes.len() as u32, to });
            }
            position.player = board.step(position.player, step.direction());
            has_new_boxes = step.is_push();
            if step.is_push() {
                let push = BoxMove { from: position.player, toward: step.direction() };
                self.pushes.push(push);
                position = board.after(Forward, position.boxes, push);
            }
        }
    }

    fn add(&mut self, position: Position<N>, known: Known) {
        let latest = self.table.find(&position.boxes);
        if self.table.chain(latest).all(|(_, entry)| entry.player != position.player) {
            self.table.add(latest, position, None, known);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.bytes() + self.pushes.bytes()
    }
}
