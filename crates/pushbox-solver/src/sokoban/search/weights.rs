//! The keys for Dijkstra's algorithm from both ends, with each move weighed by its detours.
//!
//! A position's key is twice its cost from its own end, plus its [base](Detours::base) towards the other end, less its base
//! back. So its two keys add up to twice the cost of a route through it, as in BAE*. The prices are fixed, so a move raises
//! the key by its own detour and that of the move that undoes it, which is one look-up.

use crate::sides::BySide;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{Backward, Forward};
use crate::sokoban::board::{Bitboard, BothWays, BoxMove, CellMap, MoveSet, Position};
use crate::sokoban::heuristic::Detours;
use crate::sokoban::work::Work;

/// What a move adds to the estimate of the pushes, and to the key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weight {
    pub(super) detour: i32,
    pub(super) rise: i32,
}

/// An area that the player may be in at one end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Root<const N: usize> {
    pub(super) region: Bitboard<N>,
    pub(super) key: i32,
    /// No route from it has fewer pushes.
    pub(super) estimate: i32,
}

/// One end's roots and moves.
#[derive(Debug)]
pub(crate) struct Weights<const N: usize> {
    pub(super) roots: Vec<Root<N>>,
    /// The moves that do not lose the box. Only those have a weight.
    pub(super) useful: MoveSet<N>,
    by_move: CellMap<BySide<Weight>>,
}

/// The weight of every move when there are no prices.
const PLAIN: Weight = Weight { detour: 1, rise: 2 };

impl<const N: usize> Weights<N> {
    /// Those of both ends, and the work that they took.
    pub(super) fn priced(analysis: &Analysis<N>) -> (BothWays<Self>, Work) {
        let (board, detours) = (&analysis.board, BothWays::from_fn(|direction| Detours::new(analysis, direction)));
        let weights = BothWays::from_fn(|direction| {
            let (onward, back, end) = (&detours[direction], &detours[direction.reversed()], board.root(direction));
            let root = |region: Bitboard<N>| {
                let position = Position { player: region.first()?, ..end };
                let estimate = onward.base(&position)?;
                Some(Root { region, key: estimate - back.base(&position)?, estimate })
            };
            let roots = board.areas(board.region(&end)).filter_map(root).collect();
            let (mut useful, mut by_move) = (MoveSet::EMPTY, CellMap::filled(&board.numbering, BySide::filled(PLAIN)));
            MoveSet(BySide::filled(analysis.live(direction))).for_each(|made| {
                if let Some((detour, undoing)) = onward.of(made).zip(back.of(board.numbering.reverse(made))) {
                    useful.0[made.toward].insert(made.from);
                    by_move[made.from][made.toward] = Weight { detour, rise: detour + undoing };
                }
            });
            Self { roots, useful, by_move }
        });
        (weights, detours[Forward].work + detours[Backward].work)
    }

    /// For pulls from the goals, towards no start in particular. A key is then just twice the cost.
    pub(crate) fn plain(analysis: &Analysis<N>) -> Self {
        let board = &analysis.board;
        Self {
            roots: vec![Root { region: board.floor - board.goals, key: 0, estimate: 0 }],
            useful: MoveSet(BySide::filled(analysis.live(Forward))),
            by_move: CellMap::filled(&board.numbering, BySide::filled(PLAIN)),
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, made: BoxMove) -> Weight {
        self.by_move[made.from][made.toward]
    }

    pub(super) fn bytes(&self) -> usize {
        self.by_move.bytes()
    }
}
