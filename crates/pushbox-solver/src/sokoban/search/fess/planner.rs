//! Finding a packing plan, by emptying the goals.
//!
//! From the solved position, boxes are pulled off to sinks, cells where boxes start, and there they
//! vanish. A box that is only in the way is parked. Read backward, that is a plan that never blocks itself.

use std::cmp::Reverse;

use super::plan::{self, Stage, Unpacked};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::Backward;
use crate::sokoban::board::{Bitboard, Cell, Position};
use crate::sokoban::deadlock::stuck_boxes;
use crate::sokoban::search::macros::{Candidate, Destinations, FeatureSpace, MacroMoveGenerator, Pending, Score};
use crate::sokoban::search::seed::Seed;
use crate::sokoban::search::transposition::{EntryId, TranspositionTable};
use crate::sokoban::work::{self, Work};

/// Backward there is a root for each area of the floor, and this many are enough to plan from.
const MAX_ROOTS: usize = 32;
/// Only this many of a position's moves are tried.
const MAX_MOVES: usize = 24;

/// Where the boxes of a plan come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SinkRule {
    /// Every start cell gives one box.
    Single,
    /// The largest group of start cells that feed one goal gives any number.
    Feeding,
    /// So does the largest group that a box can go between both ways. The plan is then [`plan::stepwise`].
    Linked,
}

#[derive(Debug)]
struct Unpacking<const N: usize> {
    /// The sinks that can still take a box, and the one that has just done so.
    sinks: Bitboard<N>,
    sink: Option<Cell>,
    /// The best [`progress`] on the way here, which is its cell in the feature space.
    progress: Score,
}

#[derive(Debug)]
pub(super) struct Planner<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    rule: SinkRule,
    seed: Seed,
    allowance: Work,
    generator: MacroMoveGenerator<'a, N>,
    table: TranspositionTable<N, Unpacking<N>>,
    space: FeatureSpace,
    best: Option<EntryId>,
}

impl<'a, const N: usize> Planner<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, rule: SinkRule, seed: Seed, allowance: Work) -> Self {
        let sinks = match rule {
            SinkRule::Single => analysis.sinks().all,
            SinkRule::Feeding => analysis.sinks().largest_feeding_group(&analysis.board),
            SinkRule::Linked => analysis.sinks().largest_linked_group(&analysis.board),
        };
        let mut generator = MacroMoveGenerator::new(analysis, Backward, usize::MAX);
        generator.work += work::distance_table(analysis.board.floor.count(), 2 * analysis.board.goals.count());
        let (table, space) = (TranspositionTable::new(), FeatureSpace::default());
        let mut planner = Self { analysis, rule, seed, allowance, generator, table, space, best: None };
        for root in planner.generator.roots().into_iter().take(MAX_ROOTS) {
            planner.visit(root, None, Unpacking { sinks, sink: None, progress: Score::WORST });
        }
        planner
    }

    pub(super) fn work(&self) -> Work {
        self.generator.work
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.bytes() + self.space.bytes() + self.generator.bytes()
    }

    /// Tries one more move, or gives the plan.
    pub(super) fn step(&mut self) -> Option<Vec<Stage<N>>> {
        let Analysis { board, config, .. } = self.analysis;
        let best = self.best.map(|best| &self.table[best]);
        let is_whole = best.is_some_and(|best| best.boxes.is_within(board.goals & board.start.boxes));
        let may_go_on = !is_whole && self.work() < self.allowance;
        let next = self.space.pop(best.map(|best| best.data.progress)).filter(|_| may_go_on);
        let Some(Pending { parent: Reverse(parent), macro_move, .. }) = next else {
            config.coverage.hit(if is_whole { "whole plan" } else { "partial plan" });
            return Some(self.plan());
        };
        let mut position = self.generator.after(self.table[parent].boxes, macro_move);
        let Unpacking { mut sinks, progress, .. } = self.table[parent].data;
        let sink = sinks.has(macro_move.to).then_some(macro_move.to);
        if let Some(sink) = sink {
            position.boxes = position.boxes.toggled(sink);
            if self.rule == SinkRule::Single {
                sinks = sinks.toggled(sink);
            }
        }
        self.visit(position, Some(parent), Unpacking { sinks, sink, progress });
        None
    }

    fn visit(&mut self, position: Position<N>, parent: Option<EntryId>, mut unpacking: Unpacking<N>) {
        // 1. Pass over a position that is known or lost.
        let (analysis, board, boxes) = (self.analysis, &self.analysis.board, position.boxes);
        let (latest, region) = (self.table.find(&boxes), board.region(&position));
        self.generator.work += work::admit_macro_move(N);
        if self.table.has_player_in(latest, &region)
            || !stuck_boxes(analysis, boxes, region).is_within(board.start.boxes)
        {
            return;
        }

        // 2. Enter it.
        let areas = board.areas(board.floor - boxes).count();
        let (now, sinks) = (progress(analysis, boxes, areas), unpacking.sinks);
        let is_best = self.best.is_none_or(|best| now < self.table[best].data.progress);
        let cell = unpacking.progress.min(now);
        unpacking.progress = cell;
        let id = self.table.add(latest, position, parent, unpacking);
        if is_best {
            self.best = Some(id);
        }

        // 3. Queue its best moves.
        let mut moves = Vec::new();
        self.generator.for_each_box(&position, region, areas, boxes, &mut |one| {
            add_moves(analysis, self.seed, sinks, one, &mut moves)
        });
        self.generator.work += work::rank_macro_moves(N, moves.len());
        for &Candidate { score, macro_move } in Candidate::best(&mut moves, MAX_MOVES) {
            self.space
                .push(cell, Pending { is_stale: false, weight: 0, score, parent: Reverse(id), macro_move, resume: 0 });
        }
    }

    /// The plan that leads from the best position to the goals. If that is not a whole one, its boxes are placed first.
    #[cold]
    fn plan(&self) -> Vec<Stage<N>> {
        let board = &self.analysis.board;
        let mut way_back = vec![Unpacked { boxes: board.goals, sink: None }];
        for id in self.best.into_iter().flat_map(|best| self.table.lineage(best)).skip(1) {
            way_back.push(Unpacked { boxes: self.table[id].boxes, sink: self.table[id].data.sink });
        }
        let mut boxes = self.best.map_or(board.goals, |best| self.table[best].boxes);
        for cell in (boxes - board.start.boxes).cells() {
            boxes = boxes.toggled(cell);
            way_back.push(Unpacked { boxes, sink: None });
        }
        if self.rule == SinkRule::Linked { plan::stepwise(board, &way_back) } else { plan::gathering(board, &way_back) }
    }
}

/// How far the unpacking has come. A box counts twice if it is not on a start cell.
#[inline]
fn progress<const N: usize>(analysis: &Analysis<N>, boxes: Bitboard<N>, areas: usize) -> Score {
    let left = boxes.count() + (boxes - analysis.board.start.boxes).count();
    Score::EMPTY.then(left as i32, 12).then(areas as i32, 10).then((boxes & analysis.board.goals).count() as i32, 11)
}

/// Appends one box's move to a sink if it has any, and otherwise all the ways to park it, clear of the way and far off.
fn add_moves<const N: usize>(
    analysis: &Analysis<N>,
    seed: Seed,
    sinks: Bitboard<N>,
    destinations: &Destinations<N>,
    moves: &mut Vec<Candidate>,
) {
    let (others, choices) = (destinations.others, &analysis.sinks().choices);
    let exits = || destinations.places().iter().filter(|place| sinks.has(place.cell));
    // The sink that fewest goals could use is spent first, and the box nearest to a sink goes first.
    let spent = exits().min_by_key(|place| (choices[place.cell], Reverse(place.distance)));
    if let Some((nearest, spent)) = exits().next().zip(spent) {
        let score = progress(analysis, others, destinations.areas_without)
            .then(seed.jitter(destinations.from, nearest.distance.into()), 20);
        return moves.push(Candidate { score, macro_move: destinations.macro_move(spent) });
    }
    for place in destinations.places() {
        let score = progress(analysis, others.toggled(place.cell), destinations.areas_with(place));
        let score = score
            .then_signed(destinations.tangle_change(place), 4)
            .then_signed(-seed.jitter(place.cell, place.distance.into()), 16);
        moves.push(Candidate { score, macro_move: destinations.macro_move(place) });
    }
}
