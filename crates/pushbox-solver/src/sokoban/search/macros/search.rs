//! The search itself.

use std::cmp::Reverse;
use std::sync::Arc;

use super::guide::{Candidate, Guide, Rank, Score};
use super::moves::MacroMoveGenerator;
use super::space::{FeatureSpace, Pending};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{self, Forward};
use crate::sokoban::board::{Bitboard, BoxMove, Cell, Position};
use crate::sokoban::deadlock::{DeadlockDetector, pi_corral_pushes};
use crate::sokoban::heuristic::MatchingHeuristic;
use crate::sokoban::memory::List;
use crate::sokoban::search::meeting::{Key, MeetingId, MeetingTable};
use crate::sokoban::search::pairs::Pairs;
use crate::sokoban::search::seed::Seed;
use crate::sokoban::search::sketch::Sketch;
use crate::sokoban::search::task::Event;
use crate::sokoban::search::transposition::{EntryId, TranspositionTable};
use crate::sokoban::work::{self, Work};

/// The bits of noise that a queued move has after its score.
const NOISE_BITS: u32 = 8;

#[derive(Debug)]
struct Visit {
    meeting_id: MeetingId,
    /// How many of the moves from the root no advisor chose.
    weight: u16,
    /// The rank of the best position on the way here. Its moves wait in that cell, so getting worse opens no new one.
    rank: Rank,
    /// That position, unless it is this one.
    plateau: Option<EntryId>,
}

/// A position that is neither known nor lost.
struct Admitted<const N: usize> {
    position: Position<N>,
    region: Bitboard<N>,
    /// The boxes that a PI-corral narrows the choice down to.
    forced: Option<Bitboard<N>>,
}

pub(crate) struct MacroSearch<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    meetings: Arc<MeetingTable<N>>,
    direction: SearchDirection,
    guide: Box<dyn Guide<N> + 'a>,
    seed: Seed,
    /// Those still to be entered.
    roots: Vec<Position<N>>,
    generator: MacroMoveGenerator<'a, N>,
    /// Used only as a deadlock test.
    heuristic: MatchingHeuristic<'a, N>,
    deadlocks: DeadlockDetector<'a, N>,
    table: TranspositionTable<N, Visit>,
    space: FeatureSpace,
    pairs: Pairs<N>,
    best: Option<EntryId>,
    /// The moves of the position being expanded, and those that one advisor likes.
    candidates: Vec<Candidate>,
    liked: Vec<(Score, usize)>,
    work: Work,
}

impl<'a, const N: usize> MacroSearch<'a, N> {
    pub(crate) fn new(
        analysis: &'a Analysis<N>,
        meetings: Arc<MeetingTable<N>>,
        direction: SearchDirection,
        guide: Box<dyn Guide<N> + 'a>,
        seed: Seed,
    ) -> Self {
        let generator = MacroMoveGenerator::new(analysis, direction, analysis.config.max_macro_moves);
        Self {
            analysis,
            meetings,
            direction,
            guide,
            seed,
            roots: generator.roots(),
            generator,
            heuristic: MatchingHeuristic::new(analysis, direction),
            deadlocks: DeadlockDetector::new(analysis, direction, analysis.config.macro_corral_positions),
            table: TranspositionTable::new(),
            space: FeatureSpace::default(),
            pairs: Pairs::default(),
            best: None,
            candidates: Vec::new(),
            liked: Vec::new(),
            work: 0,
        }
    }

    pub(crate) fn best(&self) -> Option<Position<N>> {
        self.best.map(|id| self.table[id].position())
    }

    /// Enters the next root, or makes the next move in turn.
    pub(crate) fn step(&mut self) -> Event {
        if let Some(position) = self.roots.pop() {
            return self.enter(&self.readmit(position), None, 0);
        }
        let favourite = self.best.map(|id| self.table[id].data.rank.cell);
        let Some(pending) = self.space.pop(favourite) else { return Event::Finished };
        let Pending { is_stale, weight, score, parent: Reverse(parent), macro_move, resume } = pending;

        // 1. If the move is the last of its batch, queue the next batch.
        let before = self.table[parent].position();
        if resume > 0 {
            self.analysis.config.coverage.hit("later batch of macro moves");
            self.score_moves(&self.readmit(before), self.table[parent].data.plateau);
            self.queue_batch(parent, resume.into());
        }

        // 2. Put it off if its position is not novel. An advisor's move goes first all the same.
        let after = self.generator.after(before.boxes, macro_move);
        let arrival = self.guide.detail_bits().map(|bits| (score.without(bits + NOISE_BITS), macro_move.to));
        let is_advised = self.guide.advisors() > 0 && weight == self.table[parent].data.weight;
        self.work += work::PROBE;
        if !is_stale && !is_advised && arrival.is_some_and(|arrival| !self.pairs.is_novel(arrival, after.boxes)) {
            self.analysis.config.coverage.hit("stale macro move put off");
            self.space.push(self.table[parent].data.rank.cell, Pending { is_stale: true, resume: 0, ..pending });
            return Event::Working;
        }

        // 3. Enter its position, unless that is known or lost.
        let Some(child) = self.admit(after, macro_move.to) else { return Event::Working };
        if let Some(arrival) = arrival {
            self.pairs.forget_if_full(&self.analysis.config);
            self.pairs.note(arrival, after.boxes);
        }
        self.enter(&child, Some(parent), weight)
    }

    fn admit(&mut self, position: Position<N>, moved: Cell) -> Option<Admitted<N>> {
        let region = self.analysis.board.region(&position);
        self.work += work::admit_macro_move(N);
        if self.table.has_player_in(self.table.find(&position.boxes), &region) {
            return None;
        }
        self.heuristic.estimate(&position)?;
        let node = Admitted { position, region, forced: self.forced(position.boxes, region) };
        let is_stuck = node.forced.is_some_and(|boxes| boxes.is_empty());
        (!is_stuck && !self.deadlocks.is_dead(position.boxes, region, moved)).then_some(node)
    }

    /// For a position that is past the tests.
    fn readmit(&self, position: Position<N>) -> Admitted<N> {
        let region = self.analysis.board.region(&position);
        Admitted { position, region, forced: self.forced(position.boxes, region) }
    }

    fn forced(&self, boxes: Bitboard<N>, region: Bitboard<N>) -> Option<Bitboard<N>> {
        let corral = || pi_corral_pushes(self.analysis, boxes, region, self.analysis.board.goals);
        (self.direction == Forward).then(corral)?.map(|pushes| pushes.boxes())
    }

    fn enter(&mut self, node: &Admitted<N>, parent: Option<EntryId>, weight: u16) -> Event {
        // 1. Note it, here and for the other searches.
        let (own_rank, plateau) = self.score_moves(node, parent.map(|id| self.table[id].data.plateau.unwrap_or(id)));
        let rank = plateau.map_or(own_rank, |id| self.table[id].data.rank);
        let earlier = parent.map(|parent| self.table[parent].data.meeting_id);
        let meeting_id = self.meetings.enter(self.direction, earlier, node.position, &node.region);
        let latest = self.table.find(&node.position.boxes);
        let id = self.table.add(latest, node.position, parent, Visit { meeting_id, weight, rank, plateau });
        if self.best.is_none_or(|best| rank.score < self.table[best].data.rank.score) {
            self.best = Some(id);
        }

        // 2. A move may lead to a position that has been reached from the other end.
        if let Some(pushes) = self.meet(node.position.boxes, meeting_id) {
            return Event::Found(pushes);
        }

        // 3. Queue the moves.
        self.queue_advice(id);
        self.queue_batch(id, 0);
        Event::Working
    }

    /// Lists a position's moves. It gives its rank, and the `best` position on the way to it unless that is beaten.
    fn score_moves(&mut self, node: &Admitted<N>, best: Option<EntryId>) -> (Rank, Option<EntryId>) {
        let (board, guide, candidates) = (&self.analysis.board, &mut self.guide, &mut self.candidates);
        let &Admitted { ref position, region, forced } = node;
        let areas = 1 + board.areas(board.floor - position.boxes - region).count();
        let rank = guide.rank(position, areas);
        let plateau = best.filter(|&best| self.table[best].data.rank.score <= rank.score);
        let movers =
            forced.unwrap_or_else(|| guide.focus(position, region, plateau.map(|id| self.table[id].position())));
        candidates.clear();
        self.generator.for_each_box(position, region, areas, movers, &mut |one| guide.score_moves(one, candidates));
        self.work += work::rank_macro_moves(N, candidates.len());
        (rank, plateau)
    }

    fn meet(&self, boxes: Bitboard<N>, meeting_id: MeetingId) -> Option<Vec<BoxMove>> {
        let (board, key) = (&self.analysis.board, Key::of(boxes));
        let moves = self.candidates.iter().map(|next| next.macro_move);
        let mut likely = moves.filter(|made| self.meetings.may_meet(self.direction, key.after(made.from, made.to)));
        likely
            .find_map(|made| self.meetings.meet(board, self.direction, meeting_id, &self.generator.after(boxes, made)))
    }

    /// Queues, for each advisor, the move that it likes best of those that lead to something new and not lost.
    fn queue_advice(&mut self, id: EntryId) {
        let (boxes, weight) = (self.table[id].boxes, self.table[id].data.weight);
        let mut advised = Vec::new();
        for advisor in 0..self.guide.advisors() {
            self.liked.clear();
            self.guide.advise(advisor, &self.candidates, &mut self.liked);
            for _ in 0..self.analysis.config.advisor_tries {
                let Some(index) = take_least(&mut self.liked).filter(|index| !advised.contains(index)) else { break };
                let next = self.candidates[index];
                if self.admit(self.generator.after(boxes, next.macro_move), next.macro_move.to).is_some() {
                    advised.push(index);
                    self.queue(id, next, weight, 0);
                    break;
                }
            }
        }
    }

    /// Queues some of the moves, from number `skip` in the order of their scores. Each batch doubles what is queued.
    fn queue_batch(&mut self, id: EntryId, skip: usize) {
        let count = self.candidates.len();
        let end = count.min(skip + self.analysis.config.macro_batch.max(skip));
        let weight = self.table[id].data.weight.saturating_add((self.guide.advisors() > 0).into());
        Candidate::best(&mut self.candidates, end);
        // A guide may score moves a little differently each time, so the last batch has them all.
        for index in if end == count { 0 } else { skip }..end {
            let resume = if index + 1 == end && end < count { end } else { 0 };
            self.queue(id, self.candidates[index], weight, resume.try_into().unwrap_or(0));
        }
    }

    fn queue(&mut self, id: EntryId, Candidate { score, macro_move }: Candidate, weight: u16, resume: u16) {
        let score = score.then(self.seed.noise(macro_move.from, macro_move.to), NOISE_BITS);
        let pending = Pending { is_stale: false, weight, score, parent: Reverse(id), macro_move, resume };
        self.space.push(self.table[id].data.rank.cell, pending);
    }

    /// Its best position, beside what its guide leads to.
    pub(crate) fn sketch(&self, caption: &str) -> Option<Sketch> {
        Some(Sketch::new(&self.analysis.board, caption, self.direction, self.best()?, &self.guide.aims()))
    }

    pub(crate) fn work(&self) -> Work {
        self.work + self.guide.work() + self.generator.work + self.heuristic.work() + self.deadlocks.work()
    }

    pub(crate) fn states(&self) -> u64 {
        self.table.len() as u64
    }

    pub(crate) fn bytes(&self) -> usize {
        let tables = self.table.bytes() + self.space.bytes() + self.pairs.bytes() + self.roots.bytes();
        let moves = self.generator.bytes() + self.candidates.bytes();
        tables + moves + self.guide.bytes() + self.heuristic.bytes() + self.deadlocks.bytes()
    }
}

fn take_least(liked: &mut Vec<(Score, usize)>) -> Option<usize> {
    let (place, _) = liked.iter().enumerate().min_by_key(|&(_, liking)| liking)?;
    Some(liked.swap_remove(place).1)
}
