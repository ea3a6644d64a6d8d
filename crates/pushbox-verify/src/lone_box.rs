//! What one box can do when it is alone on the board.
//!
//! Take any route, and watch just one box. Its pushes would be legal with the other boxes taken away, as those can only be
//! in the way. So whatever a lone box cannot do, no box can.

use std::collections::{HashSet, VecDeque};

use crate::board::{Board, Move, Way};
use crate::set::{Cell, Set};

/// A lone box's cell, and the side of it that the player is on. Sides that the player can walk between count as one.
pub(crate) type Place = usize;

pub(crate) struct LoneBox {
    /// For each cell of the box and each cell of the player, the first side that the player can walk to.
    sides: Vec<Vec<u8>>,
    /// For each goal and each place, the fewest pushes from the place to the goal.
    distances: Vec<Vec<Option<u32>>>,
    /// For each place, the fewest pushes that bring a box there from the start.
    from_start: Vec<Option<u32>>,
}

impl LoneBox {
    pub(crate) fn new(board: &Board) -> Self {
        let sides = (0..board.cells()).map(|cell| sides(board, cell)).collect();
        let mut lone = Self { sides, distances: Vec::new(), from_start: Vec::new() };
        let (mut onward, mut back) = (vec![Vec::new(); lone.places()], vec![Vec::new(); lone.places()]);
        for push in (0..board.cells()).flat_map(|cell| board.moves(Way::Forward, &board.set([cell]), |_| true)) {
            let (before, after) = lone.ends(push);
            onward[before].push(after);
            back[after].push(before);
        }
        lone.distances = board.goals.iter().map(|goal| distances(&back, 4 * goal..4 * goal + 4)).collect();
        lone.from_start = distances(&onward, board.boxes.iter().map(|cell| lone.place(cell, board.player)));
        lone
    }

    pub(crate) fn places(&self) -> usize {
        4 * self.sides.len()
    }

    /// No walk changes a box's place, and nor does a push of another box: the player never crosses its cell.
    pub(crate) fn place(&self, cell: Cell, player: Cell) -> Place {
        4 * cell + usize::from(self.sides[cell][player])
    }

    /// The box's places before and after a move.
    pub(crate) fn ends(&self, made: Move) -> (Place, Place) {
        (self.place(made.from, made.before), self.place(made.to, made.after))
    }

    pub(crate) fn can_come_to(&self, place: Place) -> bool {
        self.from_start[place].is_some()
    }

    /// The minimum, over the goals, of the distance to a goal minus its price. It is `None` if no goal can be reached.
    pub(crate) fn potential(&self, place: Place, prices: &[i32]) -> Option<i64> {
        let each = self.distances.iter().zip(prices);
        each.filter_map(|(distances, &price)| Some(i64::from(distances[place]?) - i64::from(price))).min()
    }
}

/// The cells from which a lone box can be pushed to one of the `goals`, round some `frozen` boxes. It pulls from the goals.
pub(crate) fn basin(board: &Board, goals: &Set, frozen: &Set) -> Set {
    let ends = |goal: Cell| board.next[goal].into_iter().flatten().map(move |player| (goal, player));
    let (mut cells, mut seen) = (goals.clone(), HashSet::new());
    let mut pending: Vec<(Cell, Cell)> = goals.iter().flat_map(ends).collect();
    while let Some((cell, player)) = pending.pop() {
        if !frozen.contains(cell) && !frozen.contains(player) && seen.insert((cell, player)) {
            let mut boxes = frozen.clone();
            boxes.insert(cell);
            cells.insert(cell);
            let region = board.region(&boxes, player);
            let pulls = board.moves(Way::Backward, &boxes, |stand| region.contains(stand));
            pending.extend(pulls.iter().filter(|pull| pull.from == cell).map(|pull| (pull.to, pull.after)));
        }
    }
    cells
}

/// For each cell of the player, the first side of a box on `cell` that the player can walk to. There is always one, as
/// the cells are all joined.
fn sides(board: &Board, cell: Cell) -> Vec<u8> {
    let mut sides = vec![0; board.cells()];
    for side in (0..4).rev() {
        if let Some(next) = board.next[cell][usize::from(side)] {
            board.region(&board.set([cell]), next).iter().for_each(|player| sides[player] = side);
        }
    }
    sides
}

/// A breadth-first search from all the `sources` at once.
fn distances(edges: &[Vec<Place>], sources: impl Iterator<Item = Place>) -> Vec<Option<u32>> {
    let (mut distances, mut queue) =
        (vec![None; edges.len()], sources.map(|place| (place, 0)).collect::<VecDeque<_>>());
    while let Some((place, distance)) = queue.pop_front() {
        if distances[place].is_none() {
            distances[place] = Some(distance);
            queue.extend(edges[place].iter().map(|&next| (next, distance + 1)));
        }
    }
    distances
}
