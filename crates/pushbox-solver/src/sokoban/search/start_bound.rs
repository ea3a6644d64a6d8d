//! A bound for the start alone: its matching bound, the penalty on the way to a zone round the goals, and the
//! penalty of packing that zone. The best zone differs from level to level, so it tries several.

use super::cost::{Cost, CostModel};
use super::task::{Event, Task};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{self, Backward, Forward};
use crate::sokoban::board::{Bitboard, BothWays, Cell};
use crate::sokoban::heuristic::{Clearing, Detours, PenaltySearch, Verdict};
use crate::sokoban::work::Work;

/// How far each zone reaches from the goals. The whole floor is a zone too.
const RADII: [usize; 4] = [0, 1, 2, 4];

/// One clearing game, whose penalty is raised for as long as it can be.
struct Climb<'a, const N: usize> {
    search: PenaltySearch<'a, N>,
    boxes: Bitboard<N>,
    /// Each area that the player may be in, with the penalty that is proved for it. Lost ones are dropped.
    areas: Vec<(Bitboard<N>, i32)>,
    is_over: bool,
}

impl<'a, const N: usize> Climb<'a, N> {
    fn new(analysis: &'a Analysis<N>, detours: &Detours, direction: SearchDirection, zone: Bitboard<N>) -> Self {
        let (board, root) = (&analysis.board, analysis.board.root(direction));
        let areas = board.areas(board.region(&root)).map(|area| (area, 0)).collect();
        let search = PenaltySearch::new(Clearing::new(analysis, detours, direction, zone));
        Self { search, boxes: root.boxes, areas, is_over: false }
    }

    /// It is `None` if the game cannot be won.
    fn penalty(&self) -> Option<i32> {
        self.areas.iter().map(|&(_, penalty)| penalty).min()
    }

    fn step(&mut self) {
        let Some(least) = (0..self.areas.len()).min_by_key(|&index| self.areas[index].1) else { return };
        let (area, penalty) = &mut self.areas[least];
        match self.search.judge(self.boxes, *area, *penalty, Cell::ANYWHERE) {
            Verdict::Within => self.is_over = true,
            Verdict::Over(more) => *penalty = more,
            Verdict::Lost => _ = self.areas.remove(least),
            Verdict::Paused => {}
        }
    }
}

pub(crate) struct StartBound<'a, const N: usize> {
    base: Option<i32>,
    zones: Vec<BothWays<Climb<'a, N>>>,
    work: Work,
}

impl<'a, const N: usize> StartBound<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>) -> Self {
        let (board, detours) = (&analysis.board, Detours::new(analysis, Forward));
        let grow = |zone: Bitboard<N>, _| zone | (board.beside(zone) & board.floor);
        let zones = RADII.into_iter().map(|radius| (0..radius).fold(board.goals, grow)).chain([board.floor]);
        let climbs = |zone: Bitboard<N>| BothWays::from_fn(|direction| Climb::new(analysis, &detours, direction, zone));
        Self { base: detours.base(&board.start), zones: zones.map(climbs).collect(), work: detours.work }
    }

    fn searches(&self) -> impl Iterator<Item = &PenaltySearch<'a, N>> {
        self.zones.iter().flat_map(BothWays::iter).map(|climb| &climb.search)
    }

    /// It is `None` if there is no route.
    fn pushes(&self) -> Option<i32> {
        let both = |zone: &BothWays<Climb<N>>| Some(zone[Forward].penalty()? + zone[Backward].penalty()?);
        Some((self.base? + self.zones.iter().try_fold(0, |most, zone| Some(most.max(both(zone)?)))?).max(0))
    }
}

impl<const N: usize> Task for StartBound<'_, N> {
    fn step(&mut self, best: Cost) -> Event {
        let is_wanted = self.lower_bound() < best;
        let climbs = self.zones.iter_mut().flat_map(BothWays::iter_mut).filter(|climb| is_wanted && !climb.is_over);
        let Some(climb) = climbs.min_by_key(|climb| climb.search.work()) else { return Event::Finished };
        climb.step();
        Event::Working
    }

    fn lower_bound(&self) -> Cost {
        self.pushes().map_or(Cost::INFINITE, |pushes| CostModel::PUSHES.pushes(pushes))
    }

    fn work(&self) -> Work {
        self.work + self.searches().map(PenaltySearch::work).sum::<Work>()
    }

    fn states(&self) -> u64 {
        self.searches().map(PenaltySearch::states).sum()
    }

    fn bytes(&self) -> usize {
        self.searches().map(PenaltySearch::bytes).sum()
    }
}
