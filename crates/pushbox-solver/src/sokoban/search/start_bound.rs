//! A bound for the start alone: its matching bound, the penalty on the way to a zone round the goals, and the
//! penalty of packing that zone. The best zone differs from level to level, so it tries several.

use super::cost::{Cost, CostModel};
use super::task::{Event, Task};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{self, Backward, Forward};
use crate::sokoban::board::{Bitboard, BothWays, Cell};
use crate::sokoban::heuristic::{Clearing, Detours, Journal, LemmaId, PenaltySearch, Verdict};
use crate::sokoban::work::Work;

/// How far each zone reaches from the goals. The whole floor is a zone too.
const RADII: [usize; 4] = [0, 1, 2, 4];

/// An area that the player may be in, and what is proved for it.
struct Area<const N: usize> {
    cells: Bitboard<N>,
    /// It is `None` if the game is lost from there.
    penalty: Option<i32>,
    lemma: Option<LemmaId>,
}

/// One clearing game, whose penalty is raised for as long as it can be.
struct Climb<'a, const N: usize> {
    search: PenaltySearch<'a, N>,
    boxes: Bitboard<N>,
    areas: Vec<Area<N>>,
    is_over: bool,
}

impl<'a, const N: usize> Climb<'a, N> {
    fn new(analysis: &'a Analysis<N>, detours: &Detours, direction: SearchDirection, zone: Bitboard<N>) -> Self {
        let (board, root) = (&analysis.board, analysis.board.root(direction));
        let areas =
            board.areas(board.region(&root)).map(|cells| Area { cells, penalty: Some(0), lemma: None }).collect();
        let search = PenaltySearch::new(Clearing::new(analysis, detours, direction, zone));
        Self { search, boxes: root.boxes, areas, is_over: false }
    }

    /// It is `None` if the game cannot be won.
    fn penalty(&self) -> Option<i32> {
        self.areas.iter().filter_map(|area| area.penalty).min()
    }

    fn step(&mut self) {
        let Some(least) = self.penalty() else { return };
        let Some(area) = self.areas.iter_mut().find(|area| area.penalty == Some(least)) else { return };
        match self.search.judge(self.boxes, area.cells, least, Cell::ANYWHERE) {
            Verdict::Within => self.is_over = true,
            Verdict::Over(more) => (area.penalty, area.lemma) = (Some(more), self.search.last_lemma()),
            Verdict::Lost => (area.penalty, area.lemma) = (None, self.search.last_lemma()),
            Verdict::Paused => {}
        }
    }
}

/// A zone, and its two games.
struct Zone<'a, const N: usize> {
    cells: Bitboard<N>,
    climbs: BothWays<Climb<'a, N>>,
}

impl<const N: usize> Zone<'_, N> {
    /// It is `None` if there is no route.
    fn penalty(&self) -> Option<i32> {
        Some(self.climbs[Forward].penalty()? + self.climbs[Backward].penalty()?)
    }
}

/// What a bound rests on.
pub(crate) struct Grounds<'a, const N: usize> {
    pub(crate) prices: &'a [i32],
    pub(crate) zone: Bitboard<N>,
    /// For each game, its journal and the lemmas for the areas that it may begin in.
    pub(crate) games: BothWays<(&'a Journal<N>, Vec<LemmaId>)>,
}

pub(crate) struct StartBound<'a, const N: usize> {
    detours: Detours,
    base: Option<i32>,
    zones: Vec<Zone<'a, N>>,
}

impl<'a, const N: usize> StartBound<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>) -> Self {
        let (board, detours) = (&analysis.board, Detours::new(analysis, Forward));
        let grow = |zone: Bitboard<N>, _| zone | (board.beside(zone) & board.floor);
        let zones = RADII.into_iter().map(|radius| (0..radius).fold(board.goals, grow)).chain([board.floor]);
        let zone = |cells: Bitboard<N>| Zone {
            cells,
            climbs: BothWays::from_fn(|direction| Climb::new(analysis, &detours, direction, cells)),
        };
        Self { base: detours.base(&board.start), zones: zones.map(zone).collect(), detours }
    }

    /// One that can give its [`grounds`](Self::grounds).
    pub(crate) fn with_journals(analysis: &'a Analysis<N>) -> Self {
        let mut bound = Self::new(analysis);
        bound.climbs().for_each(|climb| climb.search.keep_journal());
        bound
    }

    fn climbs(&mut self) -> impl Iterator<Item = &mut Climb<'a, N>> {
        self.zones.iter_mut().flat_map(|zone| zone.climbs.iter_mut())
    }

    fn searches(&self) -> impl Iterator<Item = &PenaltySearch<'a, N>> {
        self.zones.iter().flat_map(|zone| zone.climbs.iter()).map(|climb| &climb.search)
    }

    fn best_zone(&self) -> &Zone<'a, N> {
        self.zones.iter().max_by_key(|zone| zone.penalty().unwrap_or(i32::MAX)).expect("there are zones")
    }

    /// It is `None` if there is no route.
    fn pushes(&self) -> Option<i32> {
        Some((self.base? + self.best_zone().penalty()?).max(0))
    }

    pub(crate) fn grounds(&self) -> Grounds<'_, N> {
        let zone = self.best_zone();
        let games = BothWays::from_fn(|direction| {
            let Climb { search, areas, .. } = &zone.climbs[direction];
            (search.journal().expect("journals are kept"), areas.iter().filter_map(|area| area.lemma).collect())
        });
        Grounds { prices: &self.detours.prices, zone: zone.cells, games }
    }
}

impl<const N: usize> Task for StartBound<'_, N> {
    fn step(&mut self, best: Cost) -> Event {
        let is_wanted = self.lower_bound() < best;
        let climbs = self.climbs().filter(|climb| is_wanted && !climb.is_over);
        let Some(climb) = climbs.min_by_key(|climb| climb.search.work()) else { return Event::Finished };
        climb.step();
        Event::Working
    }

    fn lower_bound(&self) -> Cost {
        self.pushes().map_or(Cost::INFINITE, |pushes| CostModel::PUSHES.pushes(pushes))
    }

    fn work(&self) -> Work {
        self.detours.work + self.searches().map(PenaltySearch::work).sum::<Work>()
    }

    fn states(&self) -> u64 {
        self.searches().map(PenaltySearch::states).sum()
    }

    fn bytes(&self) -> usize {
        self.searches().map(PenaltySearch::bytes).sum()
    }
}
