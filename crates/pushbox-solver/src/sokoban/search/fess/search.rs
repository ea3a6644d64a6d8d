//! The search itself.

use std::cmp::Reverse;

use super::advisors::ADVISORS;
use super::evaluator::FeatureEvaluator;
use super::features::{Candidate, Features, sort_best_first};
use super::macro_moves::{MacroMove, MacroMoveGenerator};
use super::plan::{Planner, SinkRule, Stage};
use super::space::{FeatureSpace, Pending};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{self, Forward};
use crate::sokoban::board::{Bitboard, BoxMove, Cell, MoveSet, Position};
use crate::sokoban::deadlock::{DeadlockDetector, pi_corral_pushes};
use crate::sokoban::heuristic::MatchingHeuristic;
use crate::sokoban::search::cost::Cost;
use crate::sokoban::search::task::{Event, Task};
use crate::sokoban::search::transposition::{EntryId, TranspositionTable};
use crate::sokoban::work::{self, Work};

/// What counts as packing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    /// Following a plan. Best where the goals crowd together.
    Planned(SinkRule),
    /// Any box on any target.
    Unplanned,
}

#[derive(Debug)]
struct Visit {
    /// The move that led here, unless this is a root.
    macro_move: Option<MacroMove>,
    weight: u16,
}

enum Phase<'a, const N: usize> {
    Unstarted(Packing),
    Planning(Box<Planner<'a, N>>),
    Searching(Box<FeatureEvaluator<'a, N>>),
}

pub(crate) struct Fess<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    direction: SearchDirection,
    phase: Phase<'a, N>,
    /// Those still to be entered.
    roots: Vec<Position<N>>,
    generator: MacroMoveGenerator<'a, N>,
    /// Used only as a deadlock test.
    heuristic: MatchingHeuristic<'a, N>,
    deadlocks: DeadlockDetector<'a, N>,
    table: TranspositionTable<N, Visit>,
    space: FeatureSpace,
    work: Work,
}

impl<'a, const N: usize> Fess<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>, direction: SearchDirection, packing: Packing) -> Self {
        let generator = MacroMoveGenerator::new(analysis, direction);
        Self {
            analysis,
            direction,
            phase: Phase::Unstarted(packing),
            roots: generator.roots(),
            generator,
            heuristic: MatchingHeuristic::new(analysis, direction),
            deadlocks: DeadlockDetector::new(analysis, direction, analysis.config.fess_corral_positions),
            table: TranspositionTable::new(),
            space: FeatureSpace::default(),
            work: 0,
        }
    }

    fn begin(&mut self, plan: Vec<Stage<N>>) {
        let Analysis { board, config, .. } = self.analysis;
        self.work += work::hotspots(board.floor.count().min(config.max_hotspot_floor));
        self.phase = Phase::Searching(Box::new(FeatureEvaluator::new(self.analysis, self.direction, plan)));
    }

    /// Enters the next root, or makes the next move in turn.
    fn advance(&mut self) -> Event {
        let board = &self.analysis.board;
        if let Some(root) = self.roots.pop() {
            let id = self.table.add(self.table.find(&root.boxes), root, None, Visit { macro_move: None, weight: 0 });
            self.expand(id, board.region(&root), 0);
            return Event::Working;
        }
        let Some(Pending { weight, parent: Reverse(parent), macro_move, resume, .. }) = self.space.pop() else {
            return Event::Finished;
        };

        // 1. If the move is the last of its batch, queue the next batch.
        let before = self.table[parent].position();
        if resume > 0 {
            self.analysis.config.coverage.hit("later batch of macro moves");
            self.expand(parent, board.region(&before), resume.into());
        }

        // 2. Enter its position, unless that is known or lost.
        let position = self.generator.after(before.boxes, macro_move);
        let Some(region) = self.admit(&position, macro_move.to) else { return Event::Working };
        let visit = Visit { macro_move: Some(macro_move), weight };
        let id = self.table.add(self.table.find(&position.boxes), position, Some(parent), visit);

        // 3. Stop at the other end, or go on.
        let is_player_home = self.direction == Forward || region.has(board.start.player);
        if position.boxes == board.targets(self.direction) && is_player_home {
            return Event::Found(self.pushes_to(id));
        }
        self.expand(id, region, 0);
        Event::Working
    }

    /// The pushes that a PI-corral narrows the choice down to.
    fn forced(&self, boxes: Bitboard<N>, region: Bitboard<N>) -> Option<MoveSet<N>> {
        (self.direction == Forward)
            .then(|| pi_corral_pushes(self.analysis, boxes, region, self.analysis.board.goals))?
    }

    /// The player's region after a move, unless the position is known or lost.
    fn admit(&mut self, position: &Position<N>, moved: Cell) -> Option<Bitboard<N>> {
        let region = self.analysis.board.region(position);
        self.work += work::admit_macro_move(N);
        if self.table.has_player_in(self.table.find(&position.boxes), &region) {
            return None;
        }
        self.heuristic.estimate(position)?;
        let is_lost = self.forced(position.boxes, region).is_some_and(|pushes| pushes.is_empty())
            || self.deadlocks.is_dead(position.boxes, region, moved);
        (!is_lost).then_some(region)
    }

    /// Queues a batch of a position's moves, from number `skip` in the order of their scores.
    fn expand(&mut self, id: EntryId, region: Bitboard<N>, skip: usize) {
        let (position, weight) = (self.table[id].position(), self.table[id].data.weight);
        let movers = self.forced(position.boxes, region).map_or(position.boxes, |pushes| pushes.boxes());
        let Phase::Searching(evaluator) = &mut self.phase else { return };
        let now = evaluator.evaluate_position(position.boxes);
        let mut candidates: Vec<Candidate> = Vec::new();
        self.generator
            .for_each_box(&position, region, movers, &mut |one| evaluator.evaluate_moves(one, &mut candidates));
        sort_best_first(&mut candidates);
        self.work += work::RANK_MACRO_MOVE * candidates.len() as Work;

        let pending = |index: usize, weight: u16, resume: usize| {
            let Candidate { features, macro_move } = candidates[index];
            let resume = resume.try_into().unwrap_or(0);
            Pending { weight, score: features.score(), parent: Reverse(id), macro_move, resume }
        };
        if skip == 0 {
            for index in self.advise(position.boxes, &now, &candidates) {
                self.space.push(now.cell(), pending(index, weight, 0));
            }
        }
        // Each batch doubles what is queued.
        let end = candidates.len().min(skip + self.analysis.config.fess_batch.max(skip));
        for index in skip..end {
            let resume = if index + 1 == end && end < candidates.len() { end } else { 0 };
            self.space.push(now.cell(), pending(index, weight.saturating_add(1), resume));
        }
    }

    /// For each advisor, the best candidate that it likes and that is not lost.
    fn advise(&mut self, boxes: Bitboard<N>, now: &Features, candidates: &[Candidate]) -> Vec<usize> {
        let mut advised = Vec::new();
        for likes in ADVISORS {
            let liked = candidates.iter().enumerate().filter(|(_, next)| likes(now, &next.features));
            for (index, &Candidate { macro_move, .. }) in liked.take(self.analysis.config.advisor_tries) {
                if advised.contains(&index) {
                    break;
                }
                if self.admit(&self.generator.after(boxes, macro_move), macro_move.to).is_some() {
                    advised.push(index);
                    break;
                }
            }
        }
        advised
    }

    #[cold]
    fn pushes_to(&mut self, id: EntryId) -> Vec<BoxMove> {
        let mut moves = Vec::new();
        for pair in self.table.lineage(id).windows(2) {
            let macro_move = self.table[pair[1]].data.macro_move.expect("only a root has no move");
            moves.append(&mut self.generator.box_moves(&self.table[pair[0]].position(), macro_move));
        }
        if self.direction == Forward { moves } else { self.analysis.board.numbering.undo(&moves) }
    }
}

impl<const N: usize> Task for Fess<'_, N> {
    fn step(&mut self, _best: Cost) -> Event {
        match &mut self.phase {
            Phase::Unstarted(Packing::Unplanned) => self.begin(Vec::new()),
            &mut Phase::Unstarted(Packing::Planned(rule)) => {
                self.phase = Phase::Planning(Box::new(Planner::new(self.analysis, self.direction, rule)));
            }
            Phase::Planning(planner) => {
                if let Some(plan) = planner.step() {
                    self.work += planner.work();
                    self.begin(plan);
                }
            }
            Phase::Searching(_) => return self.advance(),
        }
        Event::Working
    }

    fn work(&self) -> Work {
        let planning = if let Phase::Planning(planner) = &self.phase { planner.work() } else { 0 };
        self.work + planning + self.generator.work + self.heuristic.work() + self.deadlocks.work()
    }

    fn states(&self) -> u64 {
        self.table.len() as u64
    }

    fn bytes(&self) -> usize {
        let phase = match &self.phase {
            Phase::Unstarted(_) => 0,
            Phase::Planning(planner) => planner.bytes(),
            Phase::Searching(evaluator) => evaluator.bytes(),
        };
        let tables = self.table.bytes() + self.space.bytes() + size_of_val(&self.roots[..]);
        phase + tables + self.generator.bytes() + self.heuristic.bytes() + self.deadlocks.bytes()
    }
}
