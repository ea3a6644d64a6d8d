//! Where a search starts from.
//!
//! Any other route follows a known one for some moves, and then leaves it. So one search, from all the states that
//! are one move off the known route, finds the shortest of all the others.

use super::astar::Source;
use super::cell_table::{CellTable, Halves, Move};
use crate::bridges::Bridges;
use crate::{Route, State, Step};

pub(super) struct Openings {
    pub(super) sources: Vec<Source>,
    /// The moves of the known route, and the move off it that leads to each source.
    known: Vec<Move>,
    turns: Vec<Move>,
}

impl Openings {
    /// Just the start.
    pub(super) fn none(table: &CellTable, start: &State) -> Self {
        let [one, other] = start.piece.cells().map(|at| table.cell(at));
        let source = Source { piece: Halves::on(one, other), on: start.bridges, moves: 0 };
        Self { sources: vec![source], known: Vec::new(), turns: Vec::new() }
    }

    /// Each way to leave a legal route.
    pub(super) fn leaving(table: &CellTable, start: &State, route: &Route) -> Self {
        let mut openings = Self::none(table, start);
        let (mut here, mut active) = (openings.sources.remove(0), table.cell(start.piece.cells()[0]));
        for step in route {
            let Step::Roll(toward) = step else {
                active = if active == here.piece.0 { here.piece.1 } else { here.piece.0 };
                continue;
            };
            let Source { piece, on, moves } = here;
            let cube = (!table.is_whole(piece)).then_some(active);
            table.moves(piece, |made| {
                let landing = table.land(&made, on);
                let there = Source { piece: landing.piece, on: landing.on, moves: moves + 1 };
                if (made.cube, made.toward) == (cube, toward) {
                    (here, active) = (there, landing.active);
                    openings.known.push(made);
                } else if landing.is_legal(Bridges::MAX) {
                    openings.sources.push(there);
                    openings.turns.push(made);
                }
            });
        }
        openings
    }

    /// The moves from the start to one of the sources.
    pub(super) fn moves_to(&self, source: usize) -> Vec<Move> {
        let followed = (self.sources[source].moves as usize).saturating_sub(1);
        self.known[..followed].iter().chain(self.turns.get(source)).copied().collect()
    }
}
