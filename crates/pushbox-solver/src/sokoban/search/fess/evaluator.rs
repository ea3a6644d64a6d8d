//! The feature evaluator. A box has many macro moves, so what the other boxes contribute is worked out
//! once, and each move is then a few operations.

use super::features::{Candidate, Features};
use super::macro_moves::Destinations;
use super::plan::Stage;
use crate::sokoban::analysis::{Analysis, Terrain};
use crate::sokoban::board::{Bitboard, Board, Cell, SearchDirection};

#[derive(Debug)]
pub(super) struct FeatureEvaluator<'a, const N: usize> {
    board: &'a Board<N>,
    terrain: &'a Terrain<N>,
    plan: Vec<Stage<N>>,
    targets: Bitboard<N>,
    /// That of the last position.
    tangle: i32,
    /// For the box being moved: the cells on which it completes a later stage, each with that stage.
    completions: Vec<(Cell, usize)>,
}

/// What does not depend on where the box being moved goes.
struct Base<const N: usize> {
    others: Bitboard<N>,
    stage: usize,
    hotspots: Bitboard<N>,
    distance: usize,
}

fn byte(count: usize) -> u8 {
    count.min(u8::MAX.into()) as u8
}

impl<'a, const N: usize> FeatureEvaluator<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, direction: SearchDirection, plan: Vec<Stage<N>>) -> Self {
        let (board, terrain) = (&analysis.board, analysis.terrain(direction));
        Self { board, terrain, plan, targets: board.targets(direction), tangle: 0, completions: Vec::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.plan[..])
    }

    pub(super) fn evaluate_position(&mut self, boxes: Bitboard<N>) -> Features {
        self.tangle = self.board.tangle(self.board.floor - boxes);
        let any = boxes.first().unwrap_or_default();
        let base = self.base(boxes.toggled(any));
        self.evaluate(&base, any, self.board.areas(self.board.floor - boxes).count(), 0)
    }

    /// Appends each move of one box, with the features after it.
    pub(super) fn evaluate_moves(&mut self, destinations: &Destinations<N>, candidates: &mut Vec<Candidate>) {
        let base = self.base(destinations.others);
        candidates.extend(destinations.places().iter().map(|place| {
            let features =
                self.evaluate(&base, place.cell, destinations.areas_with(place), destinations.tangle_change(place));
            Candidate { features, macro_move: destinations.macro_move(place) }
        }));
    }

    /// Prepares to evaluate the places for one more box among the `others`.
    fn base(&mut self, others: Bitboard<N>) -> Base<N> {
        self.completions.clear();
        let mut base = Base { others, stage: 0, hotspots: Bitboard::EMPTY, distance: 0 };
        for (index, stage) in self.plan.iter().enumerate().rev() {
            let missing = stage.packed - others;
            let Some(cell) = missing.first() else {
                base.stage = index;
                break;
            };
            if missing.toggled(cell).is_empty() {
                self.completions.push((cell, index));
            }
        }
        for cell in others.cells() {
            base.hotspots |= self.terrain.hotspots(cell);
            base.distance += usize::from(self.terrain.distances[cell]);
        }
        base
    }

    /// The features with the box on `cell`, the floor in `areas` parts, and the tangle changed by `tangling`.
    #[inline]
    fn evaluate(&self, base: &Base<N>, cell: Cell, areas: usize, tangling: i32) -> Features {
        let boxes = base.others.toggled(cell);
        let index = self.completions.iter().find(|&&(at, _)| at == cell).map_or(base.stage, |&(_, index)| index);
        let stage = self.plan.get(index);
        let loose = stage.map_or(boxes, |stage| boxes - stage.packed);
        Features {
            out_of_plan: byte(stage.map_or(0, |stage| (boxes - stage.safe).count())),
            unpacked: byte(if stage.is_some() { self.plan.len() - 1 - index } else { (boxes - self.targets).count() }),
            areas: byte(areas),
            doorways: byte((loose & self.terrain.doorways).count()),
            hotspots: byte(((base.hotspots | self.terrain.hotspots(cell)) & loose).count()),
            tangle: (self.tangle + tangling) as i16,
            distance: (base.distance + usize::from(self.terrain.distances[cell])).min(u16::MAX.into()) as u16,
        }
    }
}
