//! One clearing game from its own end of the level, whose penalty is raised for as long as it can be.

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, Cell, SearchDirection};
use crate::sokoban::heuristic::{Clearing, Detours, LemmaId, PenaltySearch, Verdict};

/// An area that the player may be in, and what is proved for it.
struct Area<const N: usize> {
    cells: Bitboard<N>,
    /// It is `None` if the game is lost from there.
    penalty: Option<i32>,
    lemma: Option<LemmaId>,
}

pub(crate) struct Climb<'a, const N: usize> {
    pub(crate) search: PenaltySearch<'a, N>,
    pub(crate) zone: Bitboard<N>,
    boxes: Bitboard<N>,
    areas: Vec<Area<N>>,
    pub(super) is_over: bool,
}

impl<'a, const N: usize> Climb<'a, N> {
    pub(super) fn new(
        analysis: &'a Analysis<N>,
        detours: &Detours,
        direction: SearchDirection,
        zone: Bitboard<N>,
        keeps_journal: bool,
    ) -> Self {
        let (board, root) = (&analysis.board, analysis.board.root(direction));
        let areas =
            board.areas(board.region(&root)).map(|cells| Area { cells, penalty: Some(0), lemma: None }).collect();
        let mut search = PenaltySearch::new(Clearing::new(analysis, detours, direction, zone));
        if keeps_journal {
            search.keep_journal();
        }
        Self { search, zone, boxes: root.boxes, areas, is_over: false }
    }

    /// It is `None` if the game cannot be won.
    pub(crate) fn penalty(&self) -> Option<i32> {
        self.areas.iter().filter_map(|area| area.penalty).min()
    }

    /// The journal's lemmas for that penalty.
    pub(crate) fn lemmas(&self) -> Vec<LemmaId> {
        self.areas.iter().filter_map(|area| area.lemma).collect()
    }

    /// Tries to prove more than the penalty so far, or at once the `wanted` one if that is more.
    pub(super) fn step(&mut self, wanted: i32) {
        let least = self.penalty();
        let Some((area, least)) = self.areas.iter_mut().find(|area| area.penalty == least).zip(least) else { return };
        match self.search.judge(self.boxes, area.cells, least.max(wanted - 1), Cell::ANYWHERE) {
            Verdict::Within => self.is_over = true,
            Verdict::Over(more) => (area.penalty, area.lemma) = (Some(more), self.search.last_lemma()),
            Verdict::Lost => (area.penalty, area.lemma) = (None, self.search.last_lemma()),
            Verdict::Paused => {}
        }
    }
}
