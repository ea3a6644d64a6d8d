//! The level, and the rules of Sokoban.

use crate::invalid::{Cause, require};
use crate::set::{Cell, Set};

pub(crate) const MAX_SIDE: usize = 100;
const MAX_CELLS: usize = 2500;
const MAX_BOXES: usize = 256;

/// Up, down, left and right. So the opposite of direction `d` is `d ^ 1`.
const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub(crate) struct Board {
    /// For each cell, the next in each direction, unless that is a wall.
    pub(crate) next: Vec<[Option<Cell>; 4]>,
    pub(crate) goals: Set,
    pub(crate) boxes: Set,
    pub(crate) player: Cell,
    /// Whether a box is off the goals, or a goal is empty, where the player can never get. No route wins then. If not,
    /// the cells have as many boxes as goals, and nothing else on the board matters.
    pub(crate) is_cut_off: bool,
}

/// Routes are followed forward by pushes, or backward from their end by pulls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Forward,
    Backward,
}

/// A push or a pull: the box goes `from` one cell `to` the next, and the player from `before` to `after`.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) before: Cell,
    pub(crate) after: Cell,
}

impl Move {
    /// The pull that takes a push back, or the push that takes a pull back.
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, before: self.after, after: self.before }
    }

    pub(crate) fn applied_to(self, boxes: &Set) -> Set {
        let mut boxes = boxes.clone();
        boxes.remove(self.from);
        boxes.insert(self.to);
        boxes
    }
}

impl Board {
    /// The board is the rectangle round the rows. Short rows are filled with floor, and all outside is wall.
    pub(crate) fn new(rows: &[&str]) -> Result<Self, Cause> {
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let tiles: Vec<char> =
            rows.iter().flat_map(|row| format!("{row:width$}").into_bytes()).map(char::from).collect();
        let squares_of = |kinds: &str| (0..tiles.len()).filter(|&at| kinds.contains(tiles[at])).collect::<Vec<_>>();
        let [player] = squares_of("@+")[..] else { return Err("the board must have one player") };
        require(squares_of("$*").len() == squares_of(".*+").len(), "the board must have as many boxes as goals")?;
        require(squares_of("$*").len() <= MAX_BOXES, "the board has more than 256 boxes")?;

        let beside = |square: usize| {
            STEPS.map(|(down, right)| {
                let row = (square / width).checked_add_signed(down).filter(|&row| row < rows.len())?;
                let column = (square % width).checked_add_signed(right).filter(|&column| column < width)?;
                Some(row * width + column).filter(|&square| tiles[square] != '#')
            })
        };
        let inside: Vec<usize> = flood(&Set::new(tiles.len(), []), tiles.len(), player, beside).iter().collect();
        require(inside.len() <= MAX_CELLS, "the player can get to more than 2,500 cells")?;

        let cell = |square: usize| inside.binary_search(&square).ok();
        let cells_of = |kinds: &str| Set::new(inside.len(), squares_of(kinds).into_iter().filter_map(cell));
        Ok(Self {
            next: inside.iter().map(|&square| beside(square).map(|next| next.and_then(cell))).collect(),
            goals: cells_of(".*+"),
            boxes: cells_of("$*"),
            player: inside.partition_point(|&square| square < player),
            is_cut_off: squares_of("$.").into_iter().any(|square| cell(square).is_none()),
        })
    }

    pub(crate) fn cells(&self) -> usize {
        self.next.len()
    }

    pub(crate) fn set(&self, members: impl IntoIterator<Item = Cell>) -> Set {
        Set::new(self.cells(), members)
    }

    /// Where the player can walk without pushing.
    pub(crate) fn region(&self, boxes: &Set, player: Cell) -> Set {
        flood(boxes, self.cells(), player, |cell| self.next[cell])
    }

    /// The moves of a player who `can_reach` certain cells: box by box in reading order, and up, down, left, right.
    pub(crate) fn moves(&self, way: Way, boxes: &Set, can_reach: impl Fn(Cell) -> bool) -> Vec<Move> {
        let free = |cell: Cell, direction: usize| self.next[cell][direction].filter(|&next| !boxes.contains(next));
        let one = |from: Cell, direction: usize| {
            let to = free(from, direction)?;
            Some(match way {
                Way::Forward => Move { from, to, before: free(from, direction ^ 1)?, after: from },
                Way::Backward => Move { from, to, before: to, after: free(to, direction)? },
            })
        };
        let all = boxes.iter().flat_map(|from| (0..4).filter_map(move |direction| one(from, direction)));
        all.filter(|made| can_reach(made.before)).collect()
    }

    /// The pushes of a route, which must be legal and win.
    pub(crate) fn replay(&self, route: &str) -> Result<u32, Cause> {
        let (mut boxes, mut player, mut pushes) = (self.boxes.clone(), self.player, 0);
        for letter in route.chars() {
            let direction = "udlr".find(letter.to_ascii_lowercase()).ok_or("a route has only the letters LURD")?;
            player = self.next[player][direction].ok_or("the route walks into a wall")?;
            if boxes.contains(player) {
                let to = self.next[player][direction].filter(|&to| !boxes.contains(to));
                boxes.insert(to.ok_or("the route pushes a box that is blocked")?);
                boxes.remove(player);
                pushes += 1;
            }
        }
        require(boxes == self.goals && !self.is_cut_off, "the route does not win")?;
        Ok(pushes)
    }
}

/// Those of so many `places` that are joined to the `first`, without passing through any that are `closed`.
fn flood(closed: &Set, places: usize, first: usize, beside: impl Fn(usize) -> [Option<usize>; 4]) -> Set {
    let (mut reached, mut pending) = (Set::new(places, [first]), vec![first]);
    while let Some(place) = pending.pop() {
        for next in beside(place).into_iter().flatten() {
            if !closed.contains(next) && !reached.contains(next) {
                reached.insert(next);
                pending.push(next);
            }
        }
    }
    reached
}
