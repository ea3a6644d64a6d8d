//! A blueprint laid out as tiles.

use grid_core::{Grid, Pos};

use super::blueprint::{Blueprint, Kind, MAX_BRIDGES, Rectangle, Switch};
use crate::{Block, Device, Stage, Tile};

/// The most rows and columns of a stage. Round those are two of void, so that no roll leaves the tables.
pub(super) const MAX_SIZE: (usize, usize) = (14, 20);
const MARGIN: usize = 2;
pub(super) const STRIDE: usize = 32;
pub(super) const ROWS: usize = MAX_SIZE.0 + 2 * MARGIN;
/// The limits on one rectangle. Past them it is a bare hall or a long corridor.
const MAX_SIDE: i32 = 7;
const MAX_AREA: i32 = 18;
/// The fewest steps from the start to the hole.
const MIN_DISTANCE: u32 = 4;

/// A cell's place in the tables.
pub(super) fn number(at: Pos) -> usize {
    (at.row as usize + MARGIN) * STRIDE + at.col as usize + MARGIN
}

/// A set of cells, with a word for each row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cells(pub(super) [u32; ROWS]);

impl Cells {
    pub(super) fn insert(&mut self, number: usize) {
        self.0[number / STRIDE] |= 1 << (number % STRIDE);
    }

    pub(super) fn contains(&self, number: usize) -> bool {
        self.0[number / STRIDE] >> (number % STRIDE) & 1 != 0
    }

    pub(super) fn count(&self) -> i32 {
        self.0.iter().map(|row| row.count_ones() as i32).sum()
    }

    pub(super) fn numbers(self) -> impl Iterator<Item = usize> {
        let of_row = |(row, bits): (usize, u32)| {
            let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0).map(move |bits| row * STRIDE + bits.trailing_zeros() as usize)
        };
        self.0.into_iter().enumerate().flat_map(of_row)
    }

    /// A new set, in which each row is made from the one above, itself and the one below.
    pub(super) fn by_rows(&self, row: impl Fn(usize, [u32; 3]) -> u32) -> Self {
        let made = |at: usize| row(at, [self.0[at - 1], self.0[at], self.0[at + 1]]);
        Self(std::array::from_fn(|at| if at == 0 || at == ROWS - 1 { 0 } else { made(at) }))
    }

    /// The cells of `floor` that are joined to these.
    pub(super) fn flooded(mut self, floor: &Self) -> Self {
        loop {
            let grown =
                self.by_rows(|at, [above, row, below]| (above | row | below | row << 1 | row >> 1) & floor.0[at]);
            if std::mem::replace(&mut self, grown) == grown {
                return grown;
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Tiling {
    /// Every tile, of whatever kind.
    pub(super) floor: Cells,
    pub(super) fragile: Cells,
    pub(super) bridges: [Cells; MAX_BRIDGES],
    /// The start, the switches and where the cubes are put.
    pub(super) marks: Cells,
}

impl Tiling {
    /// It is `None` unless all is within the size, and each thing has a plain tile of its own.
    pub(super) fn of(plan: &Blueprint, (rows, cols): (usize, usize)) -> Option<Self> {
        let is_inside = |at: Pos| (0..rows as i32).contains(&at.row) && (0..cols as i32).contains(&at.col);
        let cells = |part: Rectangle| {
            let is_shapely = [part.rows, part.cols].iter().all(|side| (1..=MAX_SIDE).contains(side))
                && part.rows * part.cols <= MAX_AREA;
            let far = Pos::new(part.corner.row + part.rows - 1, part.corner.col + part.cols - 1);
            (is_shapely && is_inside(part.corner) && is_inside(far)).then(|| part.cells().map(number))
        };
        let [floor, fragile, marks] = Default::default();
        let mut tiling = Self { floor, fragile, bridges: Default::default(), marks };
        // Nothing else stands on the hole's platform, and the block starts well away from it.
        let mut special = Cells::default();
        cells(Rectangle::round(plan.hole))
            .filter(|_| plan.start.distance(plan.hole) >= MIN_DISTANCE)?
            .for_each(|cell| special.insert(cell));
        for slab in plan.slabs.iter().copied().chain([Rectangle::round(plan.hole)]) {
            cells(slab)?.for_each(|cell| tiling.floor.insert(cell));
        }
        let is_large_enough = |part: &&Rectangle| part.rows * part.cols >= 4;
        let fragile = plan.fragile.iter().map(|part| Some(part).filter(is_large_enough));
        let bridges = plan.bridges.iter().map(|(part, _)| Some(part).filter(|part| part.rows * part.cols <= 3));
        for (part, layer) in fragile.zip([&mut tiling.fragile]).chain(bridges.zip(&mut tiling.bridges)) {
            for cell in cells(*part?)? {
                (!special.contains(cell)).then_some(())?;
                [&mut *layer, &mut special, &mut tiling.floor].into_iter().for_each(|set| set.insert(cell));
            }
        }
        let targets =
            plan.switches.iter().filter(|switch| switch.kind == Kind::Splitter).flat_map(|switch| switch.targets);
        for at in plan.switches.iter().map(|switch| switch.at).chain(targets).chain([plan.start]) {
            let cell = Some(at).filter(|&at| is_inside(at)).map(number)?;
            (tiling.floor.contains(cell) && !special.contains(cell)).then_some(())?;
            special.insert(cell);
            tiling.marks.insert(cell);
        }
        Some(tiling)
    }

    /// The stage, trimmed to its tiles. A switch that does nothing makes it invalid.
    pub(super) fn stage(&self, plan: &Blueprint) -> Option<Stage> {
        let tiles = || Pos::all(MAX_SIZE.0, MAX_SIZE.1).filter(|&at| self.floor.contains(number(at)));
        let corner = Pos::new(tiles().map(|at| at.row).min()?, tiles().map(|at| at.col).min()?);
        let trimmed = |at: Pos| Pos::new(at.row - corner.row, at.col - corner.col);
        let (rows, cols) = (tiles().map(|at| trimmed(at).row).max()?, tiles().map(|at| trimmed(at).col).max()?);
        let [bridge_letter, switch_letter] =
            [b'A', b'a'].map(|first| move |place: usize| char::from(first + place as u8));

        let mut grid = Grid::filled(rows as usize + 1, cols as usize + 1, Tile::Void);
        for at in tiles() {
            let bridge = self.bridges.iter().position(|bridge| bridge.contains(number(at))).map(bridge_letter);
            let switch = plan.switches.iter().position(|switch| switch.at == at).map(switch_letter);
            grid[trimmed(at)] = match bridge.or(switch) {
                Some(letter) => Tile::Letter(letter),
                None if at == plan.hole => Tile::Hole,
                None if self.fragile.contains(number(at)) => Tile::Fragile,
                None => Tile::Floor,
            };
        }
        let device = |switch: &Switch| {
            let actions =
                switch.actions.iter().enumerate().filter_map(|(place, &action)| Some((action?, bridge_letter(place))));
            match switch.kind {
                Kind::Soft => Device::Soft(actions.collect()),
                Kind::Hard => Device::Hard(actions.collect()),
                Kind::Splitter => Device::Split(trimmed(switch.targets[0]), trimmed(switch.targets[1])),
            }
        };
        let bridges =
            plan.bridges.iter().enumerate().map(|(place, &(_, on))| (bridge_letter(place), Device::Bridge { on }));
        let switches = plan.switches.iter().enumerate().map(|(place, switch)| (switch_letter(place), device(switch)));
        Stage::new(&grid, Block::standing(trimmed(plan.start)), bridges.chain(switches)).ok()
    }
}
