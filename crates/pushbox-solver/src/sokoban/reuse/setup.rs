//! One level, set up for questions about any of its positions. This is where the width of the bitboards is chosen.

use std::collections::BTreeSet;
use std::fmt::Debug;

use grid_core::{BitGrid, Direction, Goal, Holding, Limits, Pos};

use super::answers::Answers;
use super::tablebase::Tablebase;
use crate::route::Step;
use crate::rules::State;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::board::{Board, BoxMove, MAX_NARROW_WORDS, Numbering, Position};
use crate::sokoban::config::Config;
use crate::sokoban::deadlock::reduce;
use crate::sokoban::engine::{Arena, Searchable};
use crate::sokoban::level::{Level, first_cut_off};
use crate::sokoban::search::{Cost, CostModel, MAX_WAVE_WORDS};
use crate::sokoban::work::Work;

/// The narrowest bitboard. Code that is not worth compiling for every width has this one and the widest.
pub(crate) const MIN_WORDS: usize = 2;
/// Enough words for the largest level and the wall round it.
pub(crate) const MAX_WORDS: usize = ((Level::MAX_SIDE + 2) * (Level::MAX_SIDE + 1) + 1).div_ceil(64);

/// An answer that took no search.
pub(crate) struct Recalled {
    /// Where it came from, as `--stats` gives it.
    pub(crate) source: &'static str,
    /// The best route, or `None` if there is none.
    pub(crate) route: Option<Vec<Step>>,
}

/// A level's tables, at any width. The states given to it have their player in the level's interior, are not
/// won, and are solved outside the interior.
pub(crate) trait Tables: Debug + Send + Sync {
    fn recall(&self, state: &State) -> Option<Recalled>;

    /// What the searches need, unless the state is plainly lost.
    fn analyse(&self, state: &State) -> Option<Box<dyn Searchable>>;

    /// The shortest walk to each push that may begin a route of this `cost`, with that push. It leaves out the one that was
    /// taken `from` a cell.
    fn other_legs(&self, state: &State, from: Pos, toward: Direction, cost: Cost) -> Vec<Vec<Step>>;

    /// Keeps the best route from a state, or that there is none.
    fn remember(&mut self, state: &State, route: Option<&[Step]>);

    /// Builds a little more of the tablebase, if questions that took this much work have paid for that. It says whether
    /// it did.
    fn invest(&mut self, spent: Work) -> bool;
}

#[derive(Debug)]
pub(crate) struct Setup {
    floor: BitGrid,
    goals: BTreeSet<Pos>,
    interior: BitGrid,
    pub(crate) tables: Box<dyn Tables>,
    /// The work of all the searches so far.
    pub(crate) spent: Work,
}

impl Setup {
    /// Takes the narrowest bitboard that fits. There are few widths, as the searches are compiled for each.
    pub(crate) fn new(level: &Level, state: &State, goal: Goal, config: &Config, limits: &Limits) -> Self {
        let interior = level.floor.joined_to(state.player);
        let numbering = Numbering::round(&interior, config.min_stride);
        let is_narrow = numbering.stride < u64::BITS as usize;
        let words = if is_narrow { numbering.cells.div_ceil(64).max(config.min_words) } else { MAX_WORDS };
        let (path, build): (_, fn(Parts) -> _) = match words {
            ..=MIN_WORDS => ("2 words", Wide::<MIN_WORDS>::boxed),
            3 => ("3 words", Wide::<3>::boxed),
            4..=5 => ("5 words", Wide::<5>::boxed),
            6..=8 => ("8 words", Wide::<8>::boxed),
            9..=12 => ("12 words", Wide::<12>::boxed),
            13..=MAX_NARROW_WORDS => ("42 words", Wide::<MAX_NARROW_WORDS>::boxed),
            _ => ("the most words", Wide::<MAX_WORDS>::boxed),
        };
        config.coverage.hit(path);
        let tables = build(Parts { level, state, interior: &interior, numbering, goal, config, limits });
        Self { floor: level.floor.clone(), goals: level.goals.clone(), interior, tables, spent: 0 }
    }

    pub(crate) fn is_for(&self, level: &Level, state: &State) -> bool {
        self.interior.contains(state.player) && self.floor == level.floor && self.goals == level.goals
    }

    /// Whether a box or a goal that is still to be dealt with lies where the player can never get.
    pub(crate) fn is_cut_off(&self, state: &State) -> bool {
        first_cut_off(&self.goals, state, &self.interior).is_some()
    }
}

struct Parts<'a> {
    level: &'a Level,
    state: &'a State,
    interior: &'a BitGrid,
    numbering: Numbering,
    goal: Goal,
    config: &'a Config,
    limits: &'a Limits,
}

/// The tables on bitboards of `N` words.
#[derive(Debug)]
struct Wide<const N: usize> {
    /// The analysis of the first state. Later states share its forward tables.
    first: Analysis<N>,
    interior: BitGrid,
    costs: CostModel,
    answers: Answers<N>,
    tablebase: Option<Tablebase<N>>,
    /// The work that pays for the tablebase. It is never reached once that has turned out too large.
    price: Work,
    holding: Holding,
}

impl<const N: usize> Wide<N> {
    fn boxed(Parts { level, state, interior, numbering, goal, config, limits }: Parts) -> Box<dyn Tables> {
        let first = Analysis::new(Board::<N>::new(level, state, interior, numbering), config.clone());
        let placings = combinations(first.live(Forward).count(), first.board.goals.count());
        let costs = CostModel::of(goal);
        Box::new(Self {
            first,
            interior: interior.clone(),
            costs,
            answers: Answers::new(goal != Goal::Any && costs.counts_walking()),
            tablebase: None,
            price: (placings * config.tablebase_price as f64) as Work,
            holding: Holding::new(limits),
        })
    }

    fn position(&self, state: &State) -> Position<N> {
        Position::of(state, &self.interior, &self.first.board.numbering)
    }

    fn complete_tablebase(&self) -> Option<&Tablebase<N>> {
        self.tablebase.as_ref().filter(|tablebase| N <= MAX_WAVE_WORDS && tablebase.is_complete())
    }

    /// Whether there is room for all that is kept.
    fn hold(&mut self) -> bool {
        self.holding.resize(self.answers.bytes() + self.tablebase.as_ref().map_or(0, Tablebase::bytes))
    }
}

impl<const N: usize> Tables for Wide<N> {
    fn recall(&self, state: &State) -> Option<Recalled> {
        let (board, position) = (&self.first.board, self.position(state));
        let (source, pushes) = match self.complete_tablebase() {
            Some(tablebase) => ("tablebase", tablebase.pushes(board, &position)),
            None => ("recalled", self.answers.recall(board, &position)?),
        };
        self.first.config.coverage.hit(source);
        Some(Recalled { source, route: pushes.map(|pushes| board.steps(position, &pushes)) })
    }

    fn analyse(&self, state: &State) -> Option<Box<dyn Searchable>> {
        Some(Box::new(Arena::new(reduce(self.first.restarted(self.position(state)))?)))
    }

    fn other_legs(&self, state: &State, from: Pos, toward: Direction, cost: Cost) -> Vec<Vec<Step>> {
        let (board, position, mut legs) = (&self.first.board, self.position(state), Vec::new());
        let taken = BoxMove { from: board.numbering.cell(from), toward };
        let pushes = self.first.live_moves(Forward, position.boxes, board.region(&position));
        board.walk_to_moves(Forward, &position, &pushes, self.costs.counts_walking(), |walk, push| {
            let (rest, next) = (cost - self.costs.total(1, walk), board.after(Forward, position.boxes, push));
            let may_tie = self.complete_tablebase().map_or(rest >= Cost::ZERO, |it| it.cost(&next) == Some(rest));
            legs.extend((push != taken && may_tie).then(|| board.steps(position, &[push])));
        });
        legs
    }

    fn remember(&mut self, state: &State, route: Option<&[Step]>) {
        let most = self.first.config.answer_cache_bytes;
        if route.map_or(1, <[Step]>::len) * size_of::<Position<N>>() > most {
            return;
        }
        self.answers.remember(&self.first.board, self.position(state), route);
        if self.answers.bytes() > most || !self.hold() {
            self.first.config.coverage.hit("answers forgotten");
            self.answers.forget();
            self.hold();
        }
    }

    fn invest(&mut self, spent: Work) -> bool {
        if const { N > MAX_WAVE_WORDS } || spent <= self.price {
            return false;
        }
        let tablebase = self.tablebase.get_or_insert_with(|| Tablebase::new(&self.first, self.costs));
        if tablebase.is_complete() || tablebase.work() > spent {
            return false;
        }
        tablebase.grow(&self.first, tablebase.work() + self.first.config.turn.div_ceil(4));
        if !self.hold() {
            self.first.config.coverage.hit("tablebase too large");
            (self.tablebase, self.price) = (None, Work::MAX);
            self.hold();
        }
        true
    }
}

/// The ways to choose some things of `all`.
fn combinations(all: usize, chosen: usize) -> f64 {
    (0..chosen).map(|taken| (all - taken) as f64 / (chosen - taken) as f64).product()
}
