//! The feature evaluator. A box has many macro moves, so what the other boxes contribute is worked out
//! once, and each move is then a few operations.

use hashbrown::HashMap;

use super::advisors::Advisor;
use super::features::Features;
use super::plan::Stage;
use crate::sokoban::analysis::{Analysis, Terrain};
use crate::sokoban::board::{Bitboard, Board, Cell, CellMap, Position};
use crate::sokoban::memory::List;
use crate::sokoban::search::macros::{Candidate, Destinations, Guide, Rank, Score};
use crate::sokoban::work::{self, Work};

#[derive(Debug)]
pub(super) struct FeatureEvaluator<'a, const N: usize> {
    board: &'a Board<N>,
    terrain: &'a Terrain<N>,
    plan: Vec<Stage<N>>,
    /// The last position, its features, and those after each of its moves.
    boxes: Bitboard<N>,
    now: Features,
    next: Vec<Features>,
    /// For the box being moved: the cells on which it completes a later stage, each with that stage.
    completions: Vec<(Cell, usize)>,
    /// The walking distances on the empty floor from each cell that has had to be cleared.
    walks: HashMap<Cell, CellMap<u16>>,
    work: Work,
}

/// Some boxes at one stage of the plan.
struct Base<const N: usize> {
    stage: usize,
    features: Features,
    /// The cells where a box would be a hotspot for one of them, and those of them that are neither that nor packed.
    hotspots: Bitboard<N>,
    cool: Bitboard<N>,
}

impl<'a, const N: usize> FeatureEvaluator<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, plan: Vec<Stage<N>>) -> Self {
        let (board, terrain) = (&analysis.board, analysis.terrain());
        let work = work::hotspots(board.floor.count().min(analysis.config.max_hotspot_floor));
        let (now, next, completions, walks) = Default::default();
        Self { board, terrain, plan, boxes: Bitboard::EMPTY, now, next, completions, walks, work }
    }

    /// The last stage that these boxes have done. It notes those that one more box would complete.
    fn stage_of(&mut self, boxes: Bitboard<N>) -> usize {
        self.completions.clear();
        for (index, stage) in self.plan.iter().enumerate().rev() {
            let missing = stage.packed - boxes;
            let Some(cell) = missing.first() else { return index };
            if missing.toggled(cell).is_empty() {
                self.completions.push((cell, index));
            }
        }
        0
    }

    /// With no count of areas.
    fn base(&self, boxes: Bitboard<N>, stage: usize) -> Base<N> {
        let (mut hotspots, mut crowding) = (Bitboard::EMPTY, 0);
        for cell in boxes.cells() {
            self.terrain.hotspots(cell).into_iter().for_each(|&more| hotspots |= more);
            crowding -= i32::from(self.terrain.distances[cell]);
        }
        let loose = boxes - self.plan[stage].packed;
        let features = Features {
            out_of_plan: (boxes - self.plan[stage].safe).count() as i32,
            unpacked: (self.plan.len() - 1 - stage) as i32,
            areas: 0,
            doorways: (loose & self.terrain.doorways).count() as i32,
            hotspots: (loose & hotspots).count() as i32,
            crowding,
        };
        Base { stage, features, hotspots, cool: loose - hotspots }
    }

    /// The features with one more box on `cell`, at the same stage.
    #[inline]
    fn with_box(&self, base: &Base<N>, cell: Cell) -> Features {
        let (stage, mut features) = (&self.plan[base.stage], base.features);
        let is_loose = !stage.packed.has(cell);
        features.out_of_plan += i32::from(!stage.safe.has(cell));
        features.doorways += i32::from(is_loose && self.terrain.doorways.has(cell));
        features.hotspots += i32::from(is_loose && base.hotspots.has(cell));
        features.hotspots += self.terrain.hotspots(cell).map_or(0, |&more| (more & base.cool).count() as i32);
        features.crowding -= i32::from(self.terrain.distances[cell]);
        features
    }

    /// The cell that an opener clears the way to, if it has one.
    fn cell_to_clear(&self, advisor: Advisor) -> Option<Cell> {
        let stage = self.plan.len() - 1 - self.now.unpacked as usize;
        let can_pack = || self.next.iter().any(|next| next.unpacked < self.now.unpacked);
        match advisor {
            Advisor::OpensPlan if !can_pack() => (self.plan.get(stage + 1)?.packed - self.boxes).first(),
            Advisor::OpensStray => (self.boxes - self.plan[stage].safe).first(),
            _ => None,
        }
    }
}

impl<const N: usize> Guide<N> for FeatureEvaluator<'_, N> {
    fn rank(&mut self, &Position { boxes, .. }: &Position<N>, areas: usize) -> Rank {
        let stage = self.stage_of(boxes);
        (self.boxes, self.now) = (boxes, Features { areas: areas as i32, ..self.base(boxes, stage).features });
        self.next.clear();
        Rank { score: self.now.score(), cell: self.now.cell() }
    }

    fn score_moves(&mut self, destinations: &Destinations<N>, candidates: &mut Vec<Candidate>) {
        let others = destinations.others;
        let stage = self.stage_of(others);
        let base = self.base(others, stage);
        self.work += work::weigh_plan(N, self.plan.len(), destinations.places().len());
        for place in destinations.places() {
            let mut features = match self.completions.iter().find(|&&(cell, _)| cell == place.cell) {
                Some(&(cell, later)) => self.base(others.toggled(cell), later).features,
                None => self.with_box(&base, place.cell),
            };
            features.areas = destinations.areas_with(place) as i32;
            self.next.push(features);
            candidates.push(Candidate { score: features.score(), macro_move: destinations.macro_move(place) });
        }
    }

    fn detail_bits(&self) -> Option<u32> {
        Some(Features::DETAIL_BITS)
    }

    fn advisors(&self) -> usize {
        Advisor::ALL.len()
    }

    fn advise(&mut self, advisor: usize, candidates: &[Candidate], liked: &mut Vec<(Score, usize)>) {
        let advisor = Advisor::ALL[advisor];
        let allowed = (0..candidates.len()).filter(|&index| advisor.allows(&self.now, &self.next[index]));
        if !matches!(advisor, Advisor::OpensPlan | Advisor::OpensStray) {
            liked.extend(allowed.map(|index| (candidates[index].score, index)));
        } else if let Some(cell) = self.cell_to_clear(advisor) {
            let walks = self.walks.entry(cell).or_insert_with(|| self.board.walks_from(cell));
            liked.extend(allowed.filter_map(|index| {
                let macro_move = candidates[index].macro_move;
                let (from, to) = (i32::from(walks[macro_move.from]), i32::from(walks[macro_move.to]));
                (to > from).then(|| (Score::EMPTY.then(from, 16).then_signed(-to, 16), index))
            }));
        }
    }

    fn aims(&self) -> Vec<Bitboard<N>> {
        self.plan.iter().map(|stage| stage.packed).collect()
    }

    fn work(&self) -> Work {
        self.work
    }

    fn bytes(&self) -> usize {
        let walks = self.walks.len() * self.board.numbering.cells * size_of::<u16>();
        self.plan.bytes() + self.next.bytes() + walks
    }
}
