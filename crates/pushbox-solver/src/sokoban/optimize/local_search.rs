//! One draft, and which way of shortening it gets next.
//!
//! It goes over the route in *passes*, a slice at a time. After a pass that gains nothing, the beams get wider.

use super::draft::Draft;
use super::permutation::permute;
use super::rearrange::Rearrangement;
use super::vicinity::{Beam, VicinitySearch};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::BoxMove;
use crate::sokoban::heuristic::Detours;
use crate::sokoban::memory::List;
use crate::sokoban::search::{Cost, Seed};
use crate::sokoban::work::Work;

/// What is under way.
enum Round<'a, const N: usize> {
    Rearranging(Rearrangement<N>),
    Searching(Box<VicinitySearch<'a, N>>),
}

pub(super) struct LocalSearch<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    pub(super) draft: Draft,
    /// What it cost when it was last passed on.
    cost_told: Cost,
    seed: Seed,
    round: Option<Round<'a, N>>,
    /// Where the slice in hand begins, and whether it is still to be rearranged.
    cursor: usize,
    needs_rearranging: bool,
    /// What the draft cost before this pass, and whether a beam of it has been full.
    cost_before: Cost,
    was_full: bool,
    /// The passes in a row that have gained nothing.
    pub(super) idle_passes: u32,
    width: usize,
    span: usize,
    /// The counts of the rounds that are over.
    work: Work,
    permutation_work: Work,
    states: u64,
}

impl<'a, const N: usize> LocalSearch<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, draft: Draft, seed: Seed) -> Self {
        Self {
            analysis,
            cost_told: draft.cost,
            seed,
            round: None,
            cursor: 0,
            needs_rearranging: draft.costs.counts_walking(),
            cost_before: draft.cost,
            was_full: false,
            idle_passes: 0,
            width: analysis.config.first_beam_width,
            span: analysis.config.first_span,
            work: 0,
            permutation_work: 0,
            states: 0,
            draft,
        }
    }

    /// Takes up another route if that is better.
    pub(super) fn offer(&mut self, draft: Draft) {
        let counts_walking = draft.costs.counts_walking();
        if draft.cost < self.draft.cost {
            (self.work, self.states, self.round) = (self.work(), self.states(), None);
            (self.cost_before, self.cost_told, self.idle_passes) = (draft.cost, draft.cost, 0);
            (self.cursor, self.needs_rearranging) = (self.cursor.min(draft.pushes.len() - 1), counts_walking);
            self.draft = draft;
            // The pushes only get harder to shorten, but another route's walks are easy again.
            if counts_walking {
                self.width = self.analysis.config.first_beam_width;
            }
        } else if draft.cost == self.draft.cost && !counts_walking && !self.is_in_round() {
            // A route with short walks moves few boxes at a time, which suits a permutation.
            self.draft = draft;
        }
    }

    /// The draft's pushes, if it has gained in the rounds that have ended since this was last asked.
    pub(super) fn take_gain(&mut self) -> Option<Vec<BoxMove>> {
        (!self.is_in_round() && self.draft.cost < self.cost_told).then(|| {
            self.cost_told = self.draft.cost;
            self.draft.pushes.clone()
        })
    }

    pub(super) fn is_in_round(&self) -> bool {
        self.round.is_some()
    }

    pub(super) fn is_sliced(&self) -> bool {
        self.draft.pushes.len() > self.slice()
    }

    pub(super) fn step(&mut self, detours: &Detours) {
        let goes_on = match &mut self.round {
            None => return self.begin_round(detours),
            Some(Round::Rearranging(round)) => round.step(self.analysis, &mut self.draft),
            Some(Round::Searching(search)) => search.step(detours),
        };
        if !goes_on {
            self.end_round();
        }
    }

    fn begin_round(&mut self, detours: &Detours) {
        let is_permutation_due = self.permutation_work * self.analysis.config.permutation_share < self.work;
        if is_permutation_due && !self.draft.costs.counts_walking() {
            return self.permute();
        }
        let (analysis, length) = (self.analysis, self.draft.pushes.len());
        let stretch = self.draft.stretch(&analysis.board, self.cursor..length.min(self.cursor + self.slice()));
        self.round = Some(if self.needs_rearranging {
            Round::Rearranging(Rearrangement::new(&stretch))
        } else {
            let strays = analysis.config.strays[self.seed.draw(analysis.config.strays.len())];
            let beam = Beam { width: self.width, strays, seed: self.seed };
            Round::Searching(VicinitySearch::new(analysis, detours, &self.draft, &stretch, beam).into())
        });
    }

    /// The most pushes of a slice. On a large level it is short, so that a gain is not long in coming.
    fn slice(&self) -> usize {
        (self.analysis.config.max_slice / N.div_ceil(16)).max(1)
    }

    /// Keeps what the round has gained so far.
    pub(super) fn end_round(&mut self) {
        (self.work, self.states) = (self.work(), self.states());
        let Some(Round::Searching(search)) = self.round.take() else { return self.needs_rearranging = false };
        let left = self.draft.pushes.len().saturating_sub(self.cursor + self.slice());
        if let Some(patch) = search.patch() {
            self.analysis.config.coverage.hit(if patch.gain > Cost::ZERO { "gain in a vicinity" } else { "drift" });
            self.draft.apply(patch);
        }
        self.was_full |= search.was_full;

        // Slices overlap by a third.
        self.cursor = if left > 0 { self.draft.pushes.len().saturating_sub(left + self.slice() / 3) } else { 0 };
        if left == 0 {
            self.end_pass();
        }
        self.needs_rearranging = self.draft.costs.counts_walking() && self.idle_passes == 0;
    }

    fn end_pass(&mut self) {
        self.idle_passes = if self.draft.cost < self.cost_before { 0 } else { self.idle_passes + 1 };
        if self.idle_passes > 0 && self.was_full {
            self.width = (self.width + self.width / 2 + 1).min(self.analysis.config.max_beam_width);
        }
        (self.cost_before, self.was_full) = (self.draft.cost, false);
    }

    fn permute(&mut self) {
        let (length, span) = (self.draft.pushes.len(), self.span / 2 + self.seed.draw(self.span + 1));
        let end = self.seed.draw(length + span / 2) + span / 4 + 1;
        let range = end.saturating_sub(span).min(length - 1)..end.min(length);
        let stretch = self.draft.stretch(&self.analysis.board, range);
        let permuted = permute(self.analysis, &self.draft, &stretch, self.seed.draw(2) == 0);
        self.work += permuted.work;
        self.permutation_work += permuted.work;
        self.span = if permuted.is_complete { self.span + self.span / 10 + 1 } else { self.span - self.span / 7 };
        self.span = self.span.min(2 * length).max(self.analysis.config.min_span);
        if let Some(patch) = permuted.patch {
            self.analysis.config.coverage.hit("gain by a permutation");
            self.draft.apply(patch);
            self.cursor = self.cursor.min(self.draft.pushes.len() - 1);
        }
    }

    pub(super) fn work(&self) -> Work {
        match &self.round {
            None => self.work,
            Some(Round::Rearranging(round)) => self.work + round.work,
            Some(Round::Searching(search)) => self.work + search.work,
        }
    }

    fn search(&self) -> Option<&VicinitySearch<'a, N>> {
        if let Some(Round::Searching(search)) = &self.round { Some(search) } else { None }
    }

    pub(super) fn states(&self) -> u64 {
        self.states + self.search().map_or(0, VicinitySearch::states)
    }

    pub(super) fn bytes(&self) -> usize {
        self.draft.pushes.bytes() + self.search().map_or(0, VicinitySearch::bytes)
    }
}
