//! A stage as a table of cells, on which a move takes a few look-ups.

use grid_core::{BitGrid, Direction, Pos};

use crate::bridges::{Bridges, bridge_bit};
use crate::{Action, Device, Stage, Tile};

/// A cell's number in reading order, with a margin of void that no roll can cross. It takes [`CELL_BITS`].
pub(super) type Cell = u32;
pub(super) const CELL_BITS: u32 = 20;
const MARGIN: usize = 2;

/// What a cell may need to hold a piece, besides its bridge. Void needs wings, which no piece has. A fragile tile
/// needs lightness, which any piece has unless it stands.
const WINGS: u32 = 1 << 31;
const LIGHTNESS: u32 = 1 << 30;

/// The cells under the piece's halves, the lower number first. Which cube is active does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Halves(pub(super) Cell, pub(super) Cell);

impl Halves {
    #[inline]
    pub(super) fn standing(cell: Cell) -> Self {
        Self(cell, cell)
    }

    #[inline]
    pub(super) fn is_standing(self) -> bool {
        self.0 == self.1
    }

    #[inline]
    pub(super) fn on(one: Cell, other: Cell) -> Self {
        Self(one.min(other), one.max(other))
    }
}

/// What landing on a cell does. Any list of actions comes to keeping some bridges, and then flipping some.
#[derive(Clone, Copy, Debug)]
struct Switch {
    is_soft: bool,
    kept: Bridges,
    flipped: Bridges,
    /// The cells of the cubes, the active one first.
    split: Option<[Cell; 2]>,
}

impl Switch {
    const NONE: Self = Self { is_soft: false, kept: Bridges::MAX, flipped: 0, split: None };

    fn acting(is_soft: bool, actions: &[(Action, char)]) -> Self {
        actions.iter().fold(Self { is_soft, ..Self::NONE }, |switch, &(action, bridge)| {
            let (bit, Self { kept, flipped, .. }) = (bridge_bit(bridge), switch);
            match action {
                Action::Open => Self { kept: kept & !bit, flipped: flipped | bit, ..switch },
                Action::Close => Self { kept: kept & !bit, flipped: flipped & !bit, ..switch },
                Action::Toggle => Self { flipped: flipped ^ bit, ..switch },
            }
        })
    }
}

/// A roll, before any switch fires.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    /// The cell of the cube that rolls, unless it is the whole block.
    pub(super) cube: Option<Cell>,
    pub(super) toward: Direction,
    piece: Halves,
    /// The cells that it comes down on.
    onto: Halves,
}

/// What comes of a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub(super) piece: Halves,
    /// The active cube, if the piece is split.
    pub(super) active: Cell,
    pub(super) on: Bridges,
    /// What its cells need, and do not have. The move is legal if that is nothing.
    pub(super) lacks: u32,
}

impl Landing {
    /// Whether the move is legal when all bridges are on but those that are `tracked`.
    #[inline]
    pub(super) fn is_legal(&self, tracked: Bridges) -> bool {
        self.lacks & (tracked | WINGS | LIGHTNESS) == 0
    }
}

#[derive(Debug)]
pub(super) struct CellTable {
    stride: Cell,
    /// The block in the hole.
    pub(super) won: Halves,
    needs: Vec<u32>,
    /// Each cell's place in `switches`, whose first does nothing.
    switch_on: Vec<u8>,
    switches: [Switch; 27],
    /// The block on each splitter, and its cubes.
    pub(super) splitters: Vec<(Halves, Halves)>,
}

impl CellTable {
    /// Only the cells within `reach` are floor.
    pub(super) fn new(stage: &Stage, reach: &BitGrid) -> Self {
        let stride = stage.cols() + MARGIN;
        let cells = (stage.rows() + 2 * MARGIN) * stride;
        let mut table = Self {
            stride: stride as Cell,
            won: Halves::standing(0),
            needs: vec![WINGS; cells],
            switch_on: vec![0; cells],
            switches: [Switch::NONE; 27],
            splitters: Vec::new(),
        };
        let place = |switch: char| switch as u8 - b'a' + 1;
        for (letter, device) in stage.legend() {
            table.switches[usize::from(place(letter))] = match *device {
                Device::Bridge { .. } => continue,
                Device::Soft(ref actions) => Switch::acting(true, actions),
                Device::Hard(ref actions) => Switch::acting(false, actions),
                Device::Split(one, other) => {
                    Switch { split: Some([one, other].map(|at| table.cell(at))), ..Switch::NONE }
                }
            };
        }
        for at in reach.iter() {
            let cell = table.cell(at);
            table.needs[cell as usize] = match stage.tile(at) {
                Tile::Fragile => LIGHTNESS,
                Tile::Letter(bridge @ 'A'..='Z') => bridge_bit(bridge),
                Tile::Letter(switch) => {
                    table.switch_on[cell as usize] = place(switch);
                    let cubes = table.switch(cell).split.map(|[one, other]| Halves::on(one, other));
                    table.splitters.extend(cubes.map(|cubes| (Halves::standing(cell), cubes)));
                    0
                }
                _ => 0,
            };
        }
        Self { won: Halves::standing(table.cell(stage.hole)), ..table }
    }

    pub(super) fn cells(&self) -> usize {
        self.needs.len()
    }

    pub(super) fn cell(&self, at: Pos) -> Cell {
        (at.row as Cell + MARGIN as Cell) * self.stride + at.col as Cell
    }

    #[inline]
    fn switch(&self, cell: Cell) -> &Switch {
        &self.switches[usize::from(self.switch_on[cell as usize])]
    }

    #[inline]
    pub(super) fn is_whole(&self, Halves(first, second): Halves) -> bool {
        second - first <= 1 || second - first == self.stride
    }

    #[inline]
    fn lacks(&self, piece: Halves, on: Bridges) -> u32 {
        let has = on | if piece.is_standing() { 0 } else { LIGHTNESS };
        (self.needs[piece.0 as usize] | self.needs[piece.1 as usize]) & !has
    }

    /// The cells above, below, left and right.
    #[inline]
    fn beside(&self, cell: Cell) -> [Cell; 4] {
        [cell - self.stride, cell + self.stride, cell - 1, cell + 1]
    }

    /// The cells beside one that can hold a cube.
    #[inline]
    pub(super) fn floor_beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.beside(cell).into_iter().filter(|&cell| self.needs[cell as usize] != WINGS)
    }

    /// The whole block after each roll, in `U D L R` order.
    #[inline]
    fn rolls(&self, Halves(first, second): Halves) -> [Halves; 4] {
        let along = |step: Cell| match second - first {
            0 => [Halves(first - 2 * step, first - step), Halves(first + step, first + 2 * step)],
            length if length == step => [Halves::standing(first - step), Halves::standing(second + step)],
            _ => [Halves(first - step, second - step), Halves(first + step, second + step)],
        };
        let ([up, down], [left, right]) = (along(self.stride), along(1));
        [up, down, left, right]
    }

    /// The blocks that can roll to this one if all bridges are on. None rests on a splitter.
    #[inline]
    pub(super) fn blocks_before(&self, block: Halves) -> impl Iterator<Item = Halves> {
        let splits = |block: Halves| block.is_standing() && self.switch(block.0).split.is_some();
        self.rolls(block)
            .into_iter()
            .filter(move |&before| self.lacks(before, !WINGS & !LIGHTNESS) == 0 && !splits(before))
    }

    /// Gives `visit` each move, legal or not.
    #[inline]
    pub(super) fn moves(&self, piece: Halves, mut visit: impl FnMut(Move)) {
        if self.is_whole(piece) {
            for (toward, piece) in Direction::ALL.into_iter().zip(self.rolls(piece)) {
                visit(Move { cube: None, toward, piece, onto: piece });
            }
            return;
        }
        for (cube, resting) in [(piece.0, piece.1), (piece.1, piece.0)] {
            for (toward, to) in Direction::ALL.into_iter().zip(self.beside(cube)) {
                visit(Move { cube: Some(cube), toward, piece: Halves::on(to, resting), onto: Halves::standing(to) });
            }
        }
    }

    #[inline(always)]
    pub(super) fn land(&self, &Move { piece, onto, .. }: &Move, on: Bridges) -> Landing {
        let mut landing = Landing { piece, active: onto.0, on, lacks: self.lacks(piece, on) };
        if self.switch_on[onto.0 as usize] | self.switch_on[onto.1 as usize] == 0 {
            return landing;
        }
        let switches = [onto.0, onto.1].into_iter().skip(onto.is_standing().into()).map(|cell| self.switch(cell));
        for switch in switches.filter(|switch| switch.is_soft || piece.is_standing()) {
            landing.on = (landing.on & switch.kept) ^ switch.flipped;
            if let Some([active, resting]) = switch.split {
                (landing.piece, landing.active) = (Halves::on(active, resting), active);
            }
        }
        Landing { lacks: landing.lacks | self.lacks(landing.piece, landing.on), ..landing }
    }
}
