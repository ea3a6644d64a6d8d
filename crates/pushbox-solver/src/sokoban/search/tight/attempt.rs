//! One search for a route of just the target's pushes.
//!
//! It sorts positions into cells by how far the packing has come, as feature-space search does. The cells take turns, and the
//! best gets every second one. Within a cell, the first position is the one with the fewest *switches*: changes to
//! another box after a push that gained nothing.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::plan::Plan;
use super::{Shared, Style};
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::board::{Bitboard, BoxMove};
use crate::sokoban::heuristic::Verdict;
use crate::sokoban::memory::while_growing;
use crate::sokoban::search::cost::{Cost, CostModel};
use crate::sokoban::search::frontier::{Edge, Frontier};
use crate::sokoban::search::task::Event;
use crate::sokoban::search::transposition::EntryId;
use crate::sokoban::search::tree::{Reached, Revisit, SearchTree};
use crate::sokoban::work::{self, Work};

/// How far the packing has come, and the tangle. The lower the better.
type Features = (i32, i32);

/// A position that is still to be judged.
#[derive(Clone, Copy)]
struct Visit<const N: usize> {
    node: Reached<N>,
    /// The best features on the way to it. It waits in their cell, so getting worse never opens a new one.
    cell: Features,
    /// The switches on the way to it.
    switches: u64,
}

pub(super) struct Attempt<'a, const N: usize> {
    style: Style,
    plan: Option<Plan<N>>,
    target: i32,
    /// The pushes to make first, last first. They are dropped as soon as they waste too much.
    opening: Vec<BoxMove>,
    tree: SearchTree<'a, N>,
    cells: BTreeMap<Features, Frontier>,
    cell_of: HashMap<EntryId, Features>,
    visit: Option<Visit<N>>,
    /// Whether the best cell has the next turn, and the last cell to have had its turn in the round.
    is_best_turn: bool,
    last_cell: Features,
    work: Work,
}

impl<'a, const N: usize> Attempt<'a, N> {
    pub(super) fn new(
        shared: &Shared<'a, N>,
        style: Style,
        plan: Option<Plan<N>>,
        target: i32,
        opening: &[BoxMove],
    ) -> Self {
        let mut tree = SearchTree::new(&shared.analysis.board, CostModel::PUSHES);
        tree.tighten(CostModel::PUSHES.pushes(target + 1));
        let visit = Some(Visit { node: tree.plant()[Forward], cell: (i32::MAX, 0), switches: 0 });
        let (opening, cells, cell_of) = (opening.iter().rev().copied().collect(), BTreeMap::new(), HashMap::new());
        Self {
            style,
            plan,
            target,
            opening,
            tree,
            cells,
            cell_of,
            visit,
            is_best_turn: true,
            last_cell: (0, 0),
            work: 0,
        }
    }

    pub(super) fn step(&mut self, shared: &mut Shared<N>) -> Event {
        let Some(visit @ Visit { node, .. }) = self.visit.take() else { return self.follow_next() };
        let Some(base) = shared.detours.base(&node.position) else { return Event::Working };

        // The detours that the target leaves, less those that the plan will need, are for getting the boxes to the zone.
        let slack = self.target - node.cost.first() as i32 - base;
        let budget = slack - self.plan.as_ref().map_or(0, |plan| plan.stage(node.position.boxes).0.due);
        let verdict = match budget {
            ..0 => Verdict::Over(0),
            _ => shared.penalties.judge(node.position.boxes, node.region, budget, node.moved.unwrap_or_default()),
        };
        match verdict {
            Verdict::Paused => self.visit = Some(visit),
            Verdict::Within => self.expand(shared, visit, slack, budget),
            Verdict::Over(_) | Verdict::Lost => {}
        }
        self.tree.event()
    }

    fn features(&mut self, shared: &mut Shared<N>, boxes: Bitboard<N>) -> Features {
        let board = &shared.analysis.board;
        self.work += work::rank_by_plan(N, self.plan.as_ref().map_or(0, Plan::len));
        let packing = match self.plan.as_ref().map(|plan| plan.stage(boxes)) {
            Some((stage, left)) => {
                let out_of_plan = (boxes & board.goals) - stage.boxes - board.start.boxes;
                (left + self.style.out_of_plan * out_of_plan.count()) as i32
            }
            None => shared.packing.rank(boxes),
        };
        (packing, if self.style.counts_tangle { board.tangle(board.floor - boxes) } else { 0 })
    }

    fn expand(&mut self, shared: &mut Shared<N>, Visit { node, cell, switches }: Visit<N>, slack: i32, budget: i32) {
        let Some(mut successors) = shared.expander.expand(&node, self.tree.best()).map(<[_]>::to_vec) else { return };
        shared.seed.shuffle(&mut successors);
        let features = self.features(shared, node.position.boxes);
        let (has_gained, cell) = (features < cell, features.min(cell));
        self.cell_of.insert(node.id, cell);
        for next in successors {
            let push = next.edge.box_move();
            let allowed = if shared.zone.has(push.from) { slack } else { budget };
            if shared.detours.of(push).is_none_or(|detour| detour > allowed) {
                continue;
            }
            if self.style.is_greedy {
                let tie = shared.packing.tie(node.position.boxes, &next);
                self.cells.entry((0, 0)).or_default().push(Cost::ZERO, tie, next.edge);
            } else {
                let switches = Cost::from_first(switches + u64::from(!next.moves_same_box && !has_gained));
                self.cells.entry(cell).or_default().push(switches, i32::from(!next.moves_same_box), next.edge);
            }
        }
        if let Some(push) = self.opening.pop() {
            self.follow(Edge::new(node.id, 0, push), 0);
        }
    }

    /// Takes an edge from the cell whose turn it is.
    fn follow_next(&mut self) -> Event {
        self.opening.clear();
        let after_last =
            self.cells.range((self.last_cell.0, self.last_cell.1 + 1)..).next().filter(|_| !self.is_best_turn);
        let Some((&cell, _)) = after_last.or(self.cells.first_key_value()) else { return Event::Finished };
        if !self.is_best_turn {
            self.last_cell = cell;
        }
        self.is_best_turn = !self.is_best_turn;
        let frontier = self.cells.entry(cell).or_default();
        let (switches, edge) = (frontier.least_key().first(), frontier.pop());
        if frontier.is_empty() {
            self.cells.remove(&cell);
        }
        edge.inspect(|&edge| self.follow(edge, switches));
        self.tree.event()
    }

    fn follow(&mut self, edge: Edge, switches: u64) {
        let cell = self.cell_of[&edge.parent];
        self.visit = self.tree.follow(Forward, edge, Revisit::IfCheaper).map(|node| Visit { node, cell, switches });
    }

    /// One with no plan leaves out no route, so if it runs dry, so would all the others.
    pub(super) fn has_plan(&self) -> bool {
        self.plan.is_some()
    }

    pub(super) fn work(&self) -> Work {
        self.work + self.tree.work()
    }

    pub(super) fn states(&self) -> u64 {
        self.tree.states()
    }

    pub(super) fn bytes(&self) -> usize {
        self.tree.bytes()
            + while_growing(self.cell_of.allocation_size())
            + self.cells.values().map(Frontier::bytes).sum::<usize>()
    }
}
