//! Vicinity search: a beam search among the positions that differ in a few boxes from one on the route.
//!
//! That drops detours, takes a box in one go where it took several, moves it at a better time, and swaps which box
//! goes where. The idea is Sébastien Gouëzel's. His search visits the whole vicinity. This one keeps only the best
//! few positions after each push, so it can let boxes stray to any cell. A position must get worse before it gets
//! better, so each number of *strays* has a beam of its own.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::draft::{Draft, Patch, Stretch};
use super::timeline::{MAX_STRAYS, Nearest, Timeline};
use crate::sides::BySide;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::board::{Bitboard, BoxMove, Cell, MoveSet, Position};
use crate::sokoban::deadlock::frozen_boxes;
use crate::sokoban::heuristic::Detours;
use crate::sokoban::memory::List;
use crate::sokoban::search::{Cost, CostModel, Seed};
use crate::sokoban::work::{self, Work};

/// The table of positions seen has this many slots for each place in a beam.
const SLOTS_PER_PLACE: usize = 128;

/// How one search goes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    pub(super) width: usize,
    pub(super) strays: usize,
    pub(super) seed: Seed,
}

/// Which of equal candidates come first. Where only pushes count, most are equal, and each way finds other gains.
#[derive(Clone, Copy, Debug)]
enum TieBreak {
    Noise,
    /// The pushes that take no walk.
    Straight,
    /// By the time of the nearest position on the route.
    Latest,
    Earliest,
}

/// How far a way has come.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    detours: i32,
    walking: u32,
}

#[derive(Clone, Copy, Debug)]
struct Node<const N: usize> {
    position: Position<N>,
    region: Bitboard<N>,
    /// The sum of its boxes' keys.
    hash: u64,
    /// Its last push, among the trails.
    trail: u32,
    tally: Tally,
    nearest: Nearest,
}

/// A push from a node of the last layer.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    parent: u32,
    push: BoxMove,
    tally: Tally,
    nearest: Nearest,
}

/// The candidates for a layer: for each number of strays, their scores, tie-breaks and indices.
#[derive(Debug, Default)]
struct Candidates {
    all: Vec<Candidate>,
    ranks: [Vec<Reverse<(Cost, u32, u32)>>; MAX_STRAYS + 1],
}

/// The best way back on to the route so far.
#[derive(Clone, Copy, Debug)]
struct Join {
    trail: u32,
    push: BoxMove,
    time: usize,
}

pub(super) struct VicinitySearch<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    costs: CostModel,
    beam: Beam,
    tie_break: TieBreak,
    /// Where the stretch begins in the draft, its pushes, and its tally after each number of them.
    offset: usize,
    pushes: Vec<BoxMove>,
    tallies: Vec<Tally>,
    /// Whether no pushes follow, so that the player may end anywhere. A given route can be won before its end too.
    is_last: bool,
    /// The boxes that are left where they are.
    fixed: Bitboard<N>,
    timeline: Timeline,

    /// The pushes to the layer that is being filled.
    depth: usize,
    parents: Vec<Node<N>>,
    layer: Vec<Node<N>>,
    candidates: Vec<Candidate>,
    /// The candidates for the beam that is being filled, its free places, and the candidates for the beams to come.
    queue: BinaryHeap<Reverse<(Cost, u32, u32)>>,
    room: usize,
    queues: Vec<Vec<Reverse<(Cost, u32, u32)>>>,
    next: Candidates,
    /// Each node's parent's trail, and the push from there.
    trails: Vec<(u32, BoxMove)>,
    /// Hashes of positions, with their costs. A collision only loses a position.
    seen: Vec<(u64, Cost)>,

    gain: Cost,
    join: Option<Join>,
    /// Whether a beam has had to leave a candidate out. If none has, wider ones would find no more.
    pub(super) was_full: bool,
    pub(super) work: Work,
}

impl<'a, const N: usize> VicinitySearch<'a, N> {
    pub(super) fn new(
        analysis: &'a Analysis<N>,
        detours: &Detours,
        draft: &Draft,
        stretch: &Stretch<N>,
        mut beam: Beam,
    ) -> Self {
        let (board, pushes) = (&analysis.board, draft.pushes[stretch.range.clone()].to_vec());
        let (mut position, mut tally, mut tallies) = (stretch.start, Tally::default(), vec![Tally::default()]);
        for &push in &pushes {
            let walk = if draft.costs.counts_walking() { board.walk_to_push(&position, push) } else { None };
            tally.walking += walk.unwrap_or(0) as u32;
            tally.detours += detours.of(push).unwrap_or(0);
            tallies.push(tally);
            position = board.after(Forward, position.boxes, push);
        }
        let fixed = if pushes.len() == draft.pushes.len() { Bitboard::EMPTY } else { stretch.idle };
        let ways = [TieBreak::Noise, TieBreak::Straight, TieBreak::Latest, TieBreak::Earliest];
        let tie_break = if draft.costs.counts_walking() { TieBreak::Noise } else { ways[beam.seed.draw(ways.len())] };
        let mut search = Self {
            analysis,
            costs: draft.costs,
            beam,
            tie_break,
            offset: stretch.range.start,
            is_last: stretch.range.end == draft.pushes.len(),
            fixed,
            timeline: Timeline::new(&board.numbering, &mut (stretch.start.boxes - fixed).cells(), &pushes),
            depth: 0,
            parents: Vec::new(),
            layer: Vec::new(),
            candidates: Vec::new(),
            queue: BinaryHeap::new(),
            room: 0,
            queues: Vec::new(),
            next: Candidates::default(),
            trails: Vec::new(),
            seen: vec![(0, Cost::ZERO); (beam.width * SLOTS_PER_PLACE).next_power_of_two()],
            gain: Cost::ZERO,
            join: None,
            was_full: false,
            work: work::replay(N, draft.pushes.len()),
            pushes,
            tallies,
        };
        let root = Node {
            position: stretch.start,
            region: board.region(&stretch.start),
            hash: 0,
            trail: u32::MAX,
            tally: Tally::default(),
            nearest: Nearest::default(),
        };
        search.expand(detours, root);
        search
    }

    /// Tries one candidate. It is false when there are no more.
    pub(super) fn step(&mut self, detours: &Detours) -> bool {
        loop {
            if self.room > 0
                && let Some(Reverse((.., index))) = self.queue.pop()
            {
                self.admit(detours, self.candidates[index as usize]);
                return true;
            }
            self.was_full |= !self.queue.is_empty();
            if let Some(ranks) = self.queues.pop() {
                (self.queue, self.room) = (ranks.into(), self.beam.width);
            } else if self.layer.is_empty() || self.depth > 2 * self.pushes.len() {
                return false;
            } else {
                self.begin_layer();
            }
        }
    }

    fn begin_layer(&mut self) {
        self.depth += 1;
        std::mem::swap(&mut self.parents, &mut self.layer);
        std::mem::swap(&mut self.candidates, &mut self.next.all);
        self.layer.clear();
        self.next.all.clear();
        self.queue.clear();
        let with_room = |ranks: &mut Vec<_>| std::mem::replace(ranks, Vec::with_capacity(ranks.len()));
        self.queues.extend(self.next.ranks[..=self.beam.strays].iter_mut().rev().map(with_room));
    }

    /// Gives a candidate a place in the layer, unless its position has been seen or is lost.
    fn admit(&mut self, detours: &Detours, candidate: Candidate) {
        let (board, Candidate { parent, push, tally, nearest }) = (&self.analysis.board, candidate);
        let (parent, to) = (self.parents[parent as usize], board.numbering.destination(push));
        let hash = parent.hash.wrapping_sub(push.from.key()).wrapping_add(to.key());
        let cost = self.costs.total(self.depth, tally.walking as usize);
        self.work += work::PROBE;
        if !self.is_new(hash, push.from, cost) {
            return;
        }
        let position = board.after(Forward, parent.position.boxes, push);
        let region = board.region_after(parent.region, &position, push);
        self.work += work::flood(N) + work::freeze_test(N);
        let corner = region.first().filter(|&corner| corner != push.from && !self.costs.counts_walking());
        if corner.is_some_and(|corner| !self.is_new(hash, corner, cost))
            || !frozen_boxes(self.analysis, position.boxes).is_within(board.goals)
        {
            return;
        }
        self.trails.push_sparingly((parent.trail, push));
        self.expand(detours, Node { position, region, hash, trail: self.trails.len() as u32 - 1, tally, nearest });
        self.room -= 1;
    }

    #[inline]
    fn is_new(&mut self, boxes: u64, player: Cell, cost: Cost) -> bool {
        let (key, slots) = (boxes ^ player.key().rotate_left(17), self.seen.len());
        let slot = &mut self.seen[(key >> 20) as usize & (slots - 1)];
        let is_new = slot.0 != key || cost < slot.1;
        if is_new {
            *slot = (key, cost);
        }
        is_new
    }

    fn expand(&mut self, detours: &Detours, node: Node<N>) {
        let (analysis, counts_walking) = (self.analysis, self.costs.counts_walking());
        let live = analysis.live_moves(Forward, node.position.boxes, node.region);
        let moves = MoveSet(BySide::from_fn(|toward| live.0[toward] - self.fixed));
        self.timeline.survey((node.position.boxes - self.fixed).cells(), node.nearest.strays);
        let consider = |walk: usize, push: BoxMove| {
            if let Some(detour) = detours.of(push) {
                let tally = Tally { detours: node.tally.detours + detour, walking: node.tally.walking + walk as u32 };
                self.consider(&node, push, tally);
            }
        };
        let layers = analysis.board.walk_to_moves(Forward, &node.position, &moves, counts_walking, consider);
        self.work += work::bfs_layers(N, layers) / 2 + work::rank_near_route(moves.count(), self.pushes.len());
        self.layer.push(node);
    }

    #[inline]
    fn consider(&mut self, node: &Node<N>, push: BoxMove, tally: Tally) {
        // 1. It may have wasted more than the whole stretch does, or be too far from it.
        let (board, costs, end) = (&self.analysis.board, self.costs, self.pushes.len());
        let waste = |tally: Tally| costs.pushes(tally.detours) + costs.walking(tally.walking as usize);
        if waste(tally) > waste(self.tallies[end]) {
            return;
        }
        let to = board.numbering.destination(push);
        let Some(nearest) = self.timeline.after(node.nearest.strays, push.from, to) else { return };
        let (Nearest { strays, time }, there) = (nearest, self.tallies[nearest.time]);
        if strays > self.beam.strays {
            return;
        }

        // 2. It may be back on the route. Of equal gains the last is taken, so that the route keeps changing.
        let wins = || self.is_last && time == end && node.position.boxes.toggled(push.from).toggled(to) == board.goals;
        if strays == 0 && (self.pushes[..time].last() == Some(&push) || wins()) {
            let gain = costs.total(time, there.walking as usize) - costs.total(self.depth + 1, tally.walking as usize);
            if gain >= self.gain {
                (self.gain, self.join) = (gain, Some(Join { trail: node.trail, push, time }));
            }
        }

        // 3. Rank it. One that has put a detour off has not saved it, and must not beat one that has walked less.
        let extra = tally.detours - there.detours;
        let score = waste(Tally { detours: if costs.counts_walking() { extra.max(0) } else { extra }, ..tally });
        let index = self.next.all.len() as u32;
        let preference = match self.tie_break {
            TieBreak::Noise => 0,
            TieBreak::Straight => u32::from(board.stand(push) != node.position.player),
            TieBreak::Latest => (end - time) as u32,
            TieBreak::Earliest => time as u32,
        };
        let noise = self.beam.seed.noise(push.from, Cell::new(index as usize)) as u32;
        self.next.all.push(Candidate { parent: self.layer.len() as u32, push, tally, nearest });
        self.next.ranks[strays].push(Reverse((score, preference << 8 | noise, index)));
    }

    /// The best that it has found. That may be only as good as the stretch.
    pub(super) fn patch(&self) -> Option<Patch> {
        let Join { trail, push, time } = self.join?;
        let trails = std::iter::successors(Some((trail, push)), |&(trail, _)| self.trails.get(trail as usize).copied());
        let mut pushes: Vec<BoxMove> = trails.map(|(_, push)| push).collect();
        pushes.reverse();
        Some(Patch { range: self.offset..self.offset + time, pushes, gain: self.gain })
    }

    pub(super) fn states(&self) -> u64 {
        self.trails.len() as u64
    }

    /// Each candidate has a rank of about its own size.
    pub(super) fn bytes(&self) -> usize {
        let nodes = (self.parents.capacity() + self.layer.capacity()) * size_of::<Node<N>>();
        let candidates = 2 * (self.candidates.capacity() + self.next.all.capacity()) * size_of::<Candidate>();
        nodes + candidates + self.trails.bytes_soon() + self.seen.bytes() + self.timeline.bytes()
    }
}

#[cfg(test)]
mod tests {
    use grid_core::Rules;

    use super::*;
    use crate::sokoban::config::Config;
    use crate::sokoban::coverage::Coverage;
    use crate::sokoban::tests::analysed;
    use crate::sokoban::{Level, Route};

    #[test]
    fn a_slice_that_wins_before_the_route_ends_is_charged_the_walk_that_follows() {
        // Three pushes win, where one would do. Two more take the box off its goal and back.
        let level: Level = "8#|#6-#|#6-#|#-@$.2-#|#6-#|#6-#|8#".parse().unwrap();
        let route: Route = "urDldRdrUUluurD".parse().unwrap();
        assert!(level.is_won(&level.replay(&route).unwrap()));
        let analysis = analysed(&level, Config::default(), &Coverage::default()).unwrap();
        let (board, detours) = (&analysis.board, Detours::new(&analysis, Forward));
        let mut draft = Draft::new(board, CostModel::PUSHES_MOVES, board.pushes(route.steps()));

        let beam = Beam { width: 50, strays: 1, seed: Seed(0) };
        let mut search = VicinitySearch::new(&analysis, &detours, &draft, &draft.stretch(board, 0..3), beam);
        while search.step(&detours) {}
        draft.apply(search.patch().unwrap());
        assert_eq!(draft.cost, Draft::new(board, draft.costs, draft.pushes.clone()).cost);
    }
}
