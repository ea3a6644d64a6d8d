//! Breadth-first search of a stage with a legend, by the rules themselves.
//!
//! The states possible number cells² × 2^bridges, so only those reached are kept, at 8 bytes each.
//! Swapping cubes is free, so a state does not record which of them is active.

use grid_core::{Direction, Grid, Limit, Limits, Outcome, Pos, Rules, block_on};
use hashbrown::HashSet;

use super::effort::Effort;
use crate::bridges::Bridges;
use crate::{Device, Piece, Route, Stage, State, Step, Tile};

/// Which of the best routes a search gives, with each state's moves in a fixed order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tie {
    First,
    Last,
}

/// A roll, of the resting cube if it begins with a swap.
#[derive(Clone, Copy)]
struct Move {
    swaps: bool,
    roll: Direction,
}

pub(crate) async fn search(stage: &Stage, start: State, tie: Tie, effort: &mut Effort<'_>) -> Outcome<Route> {
    let mut tree = Tree::new(stage, start, tie);
    let end = tree.grow(effort, |state, _| stage.is_won(state)).await;
    effort.states = tree.keys.len() as u64;
    effort.outcome(end.map(|won| won.map(|node| tree.route(node))))
}

pub(super) fn distances(stage: &Stage, start: State, limits: &Limits) -> Result<Grid<Option<u32>>, Limit> {
    let mut distances = Grid::filled(stage.rows(), stage.cols(), None);
    let mut touch = |at: Pos, moves: u32| distances[at] = Some(distances[at].map_or(moves, |old: u32| old.min(moves)));
    block_on(Tree::new(stage, start, Tie::First).grow(&mut Effort::new(limits), |state, moves| {
        state.piece.cells().into_iter().for_each(|at| touch(at, moves));
        splitters_in_reach(stage, *state).for_each(|at| touch(at, moves + 1));
        false
    }))?;
    Ok(distances)
}

/// The splitters that one roll can fire. The block leaves them in the same move, so no state shows it there.
fn splitters_in_reach(stage: &Stage, state: State) -> impl Iterator<Item = Pos> {
    Direction::ALL.into_iter().filter_map(move |toward| {
        let (piece, [at, _]) = state.piece.rolled(toward);
        let Tile::Letter(letter) = stage.tile(at) else { return None };
        let splits = piece.is_standing() && matches!(stage.device(letter), Some(Device::Split(..)));
        (splits && stage.step(&mut { state }, Step::Roll(toward)).is_ok()).then_some(at)
    })
}

/// The states reached, in the order of their distance, each with the one that it was reached from.
struct Tree<'a> {
    stage: &'a Stage,
    start: State,
    /// Every move, in the order that they are tried.
    moves: [Move; 8],
    /// The bits that a cell's number takes in a key. Two cells and 23 bridges fit in 64, as stages with
    /// bridges are limited in size.
    cell_bits: u32,
    keys: Vec<u64>,
    parents: Vec<u32>,
    seen: HashSet<u64>,
    /// Every state of this many moves or fewer has been reached.
    depth: u32,
}

impl<'a> Tree<'a> {
    fn new(stage: &'a Stage, start: State, tie: Tie) -> Self {
        let mut moves = std::array::from_fn(|n| Move { swaps: n >= 4, roll: Direction::ALL[n % 4] });
        if tie == Tie::Last {
            moves.reverse();
        }
        let cell_bits = (stage.rows() * stage.cols()).ilog2() + 1;
        Self { stage, start, moves, cell_bits, keys: Vec::new(), parents: Vec::new(), seen: HashSet::new(), depth: 0 }
    }

    fn key(&self, state: &State) -> u64 {
        let number = |at: Pos| at.row as u64 * self.stage.cols() as u64 + at.col as u64;
        let (one, other) = (number(state.piece.cells()[0]), number(state.piece.cells()[1]));
        (u64::from(state.bridges) << self.cell_bits | one.min(other)) << self.cell_bits | one.max(other)
    }

    fn state(&self, key: u64) -> State {
        let (mask, cols) = ((1 << self.cell_bits) - 1, self.stage.cols() as i32);
        let [one, other] = [key >> self.cell_bits, key].map(|cell| (cell & mask) as i32);
        let piece = Piece::on(Pos::new(one / cols, one % cols), Pos::new(other / cols, other % cols));
        State { piece, bridges: (key >> (2 * self.cell_bits)) as Bridges }
    }

    /// Reaches states until `is_goal` holds for one, given with its moves, and returns its node.
    async fn grow(
        &mut self,
        effort: &mut Effort<'_>,
        mut is_goal: impl FnMut(&State, u32) -> bool,
    ) -> Result<Option<usize>, Limit> {
        const SLICE: usize = 256;
        let start = self.start;
        self.add(&start, 0);
        if is_goal(&start, 0) {
            return Ok(Some(0));
        }
        let (mut node, mut level_end) = (0, 1);
        while node < self.keys.len() {
            if node == level_end {
                (self.depth, level_end) = (self.depth + 1, self.keys.len());
            }
            if node % SLICE == 0 {
                (effort.states, effort.lower_bound) = (self.keys.len() as u64, u64::from(self.depth) + 1);
                effort.go_on(self.bytes_after(8 * SLICE)).await?;
            }
            for (_, next) in successors(self.stage, self.state(self.keys[node]), self.moves) {
                if self.add(&next, node) && is_goal(&next, self.depth + 1) {
                    return Ok(Some(self.keys.len() - 1));
                }
            }
            node += 1;
        }
        Ok(None)
    }

    fn add(&mut self, state: &State, parent: usize) -> bool {
        let key = self.key(state);
        let is_new = self.seen.insert(key);
        if is_new {
            self.keys.push(key);
            self.parents.push(parent as u32);
        }
        is_new
    }

    /// The most memory in use while `more` states are added: a growing table exists twice for a moment.
    fn bytes_after(&self, more: usize) -> usize {
        let count = self.keys.len() + more;
        if u32::try_from(count).is_err() {
            return usize::MAX / 4;
        }
        let room = if count > self.keys.capacity() { 2 * count } else { self.keys.capacity() };
        room * (size_of::<u64>() + size_of::<u32>())
            + self.seen.allocation_size() * if count > self.seen.capacity() { 3 } else { 1 }
    }

    fn route(&self, end: usize) -> Route {
        let nodes = std::iter::successors(Some(end), |&node| Some(self.parents[node] as usize));
        let keys: Vec<u64> = nodes.take_while(|&node| node != 0).map(|node| self.keys[node]).collect();
        let (mut state, mut steps) = (self.start, Vec::new());
        for &key in keys.iter().rev() {
            let found = successors(self.stage, state, self.moves).find(|(_, next)| self.key(next) == key);
            let (Move { swaps, roll }, next) = found.expect("a state is one move from its parent");
            steps.extend(swaps.then_some(Step::Swap));
            steps.push(Step::Roll(roll));
            state = next;
        }
        steps.into_iter().collect()
    }
}

/// The legal ones among the `moves`, each with the state that it leads to.
#[inline]
fn successors(stage: &Stage, state: State, moves: [Move; 8]) -> impl Iterator<Item = (Move, State)> {
    moves.into_iter().filter_map(move |made| {
        let mut next = state;
        if made.swaps {
            stage.step(&mut next, Step::Swap).ok()?;
        }
        stage.step(&mut next, Step::Roll(made.roll)).ok().map(|()| (made, next))
    })
}
