//! The packing plan: the order in which to fill the goals, found by emptying them.
//!
//! From the solved position, boxes are pulled off to sinks, cells where boxes start, and there they
//! vanish. A box that is only in the way is parked. Read backward, that is a plan that never blocks itself.

use std::cmp::Reverse;

use super::macro_moves::{Destinations, MacroMove, MacroMoveGenerator};
use super::space::{FeatureSpace, Pending};
use crate::sokoban::analysis::{Analysis, basin};
use crate::sokoban::board::{Bitboard, Cell, Position, SearchDirection};
use crate::sokoban::search::transposition::{EntryId, TranspositionTable};
use crate::sokoban::work::{self, Work};

/// Backward there is a root for each area of the floor, and this many are enough to plan from.
const MAX_ROOTS: usize = 32;

/// Where the boxes of a plan come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SinkRule {
    /// Every start cell gives one box.
    Single,
    /// The largest group of start cells that feed one goal gives any number.
    Shared,
}

/// One step of a plan.
#[derive(Clone, Debug)]
pub(super) struct Stage<const N: usize> {
    /// The cells that hold a box once it is done.
    pub(super) packed: Bitboard<N>,
    /// Where boxes may be, without the rest of the plan shutting them in.
    pub(super) safe: Bitboard<N>,
}

#[derive(Debug)]
struct Unpacking<const N: usize> {
    /// The sinks that can still take a box.
    sinks: Bitboard<N>,
    /// Where the last box went.
    last: Cell,
}

/// How far the unpacking has come, in order of importance. Less is better in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// The boxes that are not on start cells.
    astray: u16,
    areas: u16,
    on_goals: u16,
    tie: u16,
}

impl Score {
    fn packed(self) -> u64 {
        [self.astray, self.areas, self.on_goals, self.tie].into_iter().fold(0, |all, part| all << 16 | u64::from(part))
    }
}

#[derive(Debug)]
pub(super) struct Planner<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    /// That of the search which the plan is for. Backward, goals and start cells change places.
    direction: SearchDirection,
    rule: SinkRule,
    generator: MacroMoveGenerator<'a, N>,
    table: TranspositionTable<N, Unpacking<N>>,
    space: FeatureSpace,
    /// The fewest boxes astray in any position, and that position.
    best: Option<(u16, EntryId)>,
}

impl<'a, const N: usize> Planner<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, direction: SearchDirection, rule: SinkRule) -> Self {
        let sinks = match rule {
            SinkRule::Single => analysis.sinks(direction).all,
            SinkRule::Shared => analysis.sinks(direction).largest_group(&analysis.board, direction),
        };
        let generator = MacroMoveGenerator::new(analysis, direction.reversed());
        let (table, space) = (TranspositionTable::new(), FeatureSpace::default());
        let mut planner = Self { analysis, direction, rule, generator, table, space, best: None };
        for root in planner.generator.roots().into_iter().take(MAX_ROOTS) {
            planner.visit(root, None, Unpacking { sinks, last: Cell::ANYWHERE }, 0);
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
        let (astray, best) = self.best.expect("there is a root");
        let may_go_on = astray > 0 && self.work() < self.analysis.config.plan_work;
        let Some(Pending { weight, parent: Reverse(parent), macro_move, .. }) = self.space.pop().filter(|_| may_go_on)
        else {
            self.analysis.config.coverage.hit(if astray == 0 { "whole plan" } else { "partial plan" });
            return Some(self.plan(best));
        };
        let mut position = self.generator.after(self.table[parent].boxes, macro_move);
        let (mut sinks, last) = (self.table[parent].data.sinks, macro_move.to);
        if sinks.has(last) {
            position.boxes = position.boxes.toggled(last);
            if self.rule == SinkRule::Single {
                sinks = sinks.toggled(last);
            }
        }
        self.visit(position, Some(parent), Unpacking { sinks, last }, weight);
        None
    }

    fn visit(&mut self, position: Position<N>, parent: Option<EntryId>, unpacking: Unpacking<N>, weight: u16) {
        let (analysis, direction, sinks) = (self.analysis, self.direction, unpacking.sinks);
        let board = &analysis.board;
        let (latest, region) = (self.table.find(&position.boxes), board.region(&position));
        self.generator.work += work::VISIT_PLAN;
        if self.table.has_player_in(latest, &region) {
            return;
        }
        let id = self.table.add(latest, position, parent, unpacking);
        let now = score(analysis, direction, position.boxes, board.areas(board.floor - position.boxes).count(), 0);
        if self.best.is_none_or(|(astray, _)| now.astray < astray) {
            self.best = Some((now.astray, id));
        }
        let mut moves = Vec::new();
        let mut add = |destinations: &Destinations<N>| add_moves(analysis, direction, sinks, destinations, &mut moves);
        self.generator.for_each_box(&position, region, position.boxes, &mut add);
        queue(&mut self.space, id, now, weight, moves);
    }

    /// The plan that leads from `best` to the goals. If that is not a whole one, its boxes are placed first.
    #[cold]
    fn plan(&self, best: EntryId) -> Vec<Stage<N>> {
        let (board, lineage) = (&self.analysis.board, self.table.lineage(best));
        let mut packings: Vec<Bitboard<N>> = lineage.iter().map(|&id| self.table[id].boxes).collect();
        let mut left = self.table[best].boxes;
        for cell in (left - board.targets(self.direction.reversed())).cells() {
            left = left.toggled(cell);
            packings.push(left);
        }
        // A box is safe where it can feed the last stage, or on a sink that a later stage counts on.
        let (mut stages, mut safe) = (Vec::new(), Bitboard::EMPTY);
        for (index, &packed) in packings.iter().enumerate() {
            if index > 0 && packings[index - 1].count() > packed.count() {
                if safe.is_empty() {
                    safe = basin(board, self.direction, board.floor - packed, packings[index - 1] - packed);
                }
                if let Some(&id) = lineage.get(index) {
                    safe.insert(self.table[id].data.last);
                }
            }
            stages.push(Stage { packed, safe: safe | packed });
        }
        stages.reverse();
        stages
    }
}

fn score<const N: usize>(
    analysis: &Analysis<N>,
    direction: SearchDirection,
    boxes: Bitboard<N>,
    areas: usize,
    tie: u16,
) -> Score {
    let astray = (boxes - analysis.board.targets(direction.reversed())).count() as u16;
    let on_goals = (boxes & analysis.board.targets(direction)).count() as u16;
    Score { astray, areas: areas as u16, on_goals, tie }
}

/// Appends one box's move to a sink if it has any, and otherwise all the ways to park it, farthest first.
fn add_moves<const N: usize>(
    analysis: &Analysis<N>,
    direction: SearchDirection,
    sinks: Bitboard<N>,
    destinations: &Destinations<N>,
    moves: &mut Vec<(Score, MacroMove)>,
) {
    let (others, choices) = (destinations.others, &analysis.sinks(direction).choices);
    let exits = || destinations.places().iter().filter(|place| sinks.has(place.cell));
    // The sink that fewest goals could use is spent first, and the box nearest to a sink goes first.
    let spent = exits().min_by_key(|place| (choices[place.cell], Reverse(place.distance)));
    if let Some((nearest, spent)) = exits().next().zip(spent) {
        let score = score(analysis, direction, others, destinations.areas_without, nearest.distance);
        return moves.push((score, destinations.macro_move(spent)));
    }
    for place in destinations.places() {
        let (boxes, areas) = (others.toggled(place.cell), destinations.areas_with(place));
        moves.push((
            score(analysis, direction, boxes, areas, u16::MAX - place.distance),
            destinations.macro_move(place),
        ));
    }
}

/// Queues a position's moves. The best is advised if it gains anything, and so is the one that best opens
/// the floor.
fn queue(space: &mut FeatureSpace, parent: EntryId, now: Score, weight: u16, moves: Vec<(Score, MacroMove)>) {
    let best = moves.iter().min().filter(|(score, _)| *score < now);
    let opener = moves.iter().min_by_key(|&next| (next.0.areas, next)).filter(|(score, _)| score.areas < now.areas);
    for next @ &(score, macro_move) in &moves {
        let weight = if [best, opener].contains(&Some(next)) { weight } else { weight.saturating_add(1) };
        space.push(
            now.packed(),
            Pending { weight, score: score.packed(), parent: Reverse(parent), macro_move, resume: 0 },
        );
    }
}
