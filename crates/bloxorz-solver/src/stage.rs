//! A stage: its tiles, and what its letters mean.

use std::collections::BTreeMap;

use grid_core::text::{TextFault, check_size};
use grid_core::{BitGrid, Grid, Pos};

use crate::bridges::bridge_bit;
use crate::{Block, Fault};

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing: `#`, and everything off the grid.
    Void,
    /// Plain floor: `.`, and what the block starts on.
    Floor,
    /// Floor that a standing block breaks: `E`.
    Fragile,
    /// Where the block must stand: `O`.
    Hole,
    /// A bridge or a switch: see [`Stage::device`].
    Letter(char),
}

/// What a switch does to a bridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Turns it on.
    Open,
    /// Turns it off.
    Close,
    /// Turns it on if it is off, and off if it is on.
    Toggle,
}

/// The meaning of a letter on the grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// Floor while on and void while off.
    Bridge {
        /// Whether it is on at the start.
        on: bool,
    },
    /// Acts on these bridges, in order, when the block or a cube lands on it with any part.
    Soft(Vec<(Action, char)>),
    /// Acts on these bridges, in order, when the whole block lands on it standing.
    Hard(Vec<(Action, char)>),
    /// Puts a cube on each cell when the whole block lands on it standing. The first is active.
    Split(Pos, Pos),
}

/// A valid Bloxorz puzzle. A judge's board is a stage with no legend.
///
/// It parses from either format, and prints as `.blox`: just the grid, if it has no title or legend.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stage {
    /// Every cell that is not void, whether a bridge there is on or off.
    pub(crate) floor: BitGrid,
    pub(crate) fragile: BitGrid,
    pub(crate) block: Block,
    pub(crate) hole: Pos,
    pub(crate) legend: Option<Box<Legend>>,
    pub(crate) properties: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Legend {
    tiles: Grid<Tile>,
    devices: BTreeMap<char, Device>,
}

impl Stage {
    /// The most cells along a side of a board with no legend.
    pub const MAX_SIDE: usize = 1_000_000;
    /// The most cells of a board with no legend.
    pub const MAX_CELLS: usize = 100_000_000;
    /// The most cells along a side of a stage with a legend, or in a `.blox` file.
    pub const MAX_LEGEND_SIDE: usize = 1000;

    /// Builds a stage from its tiles, the block, and the meaning of each letter.
    pub fn new(
        tiles: &Grid<Tile>,
        block: Block,
        legend: impl IntoIterator<Item = (char, Device)>,
    ) -> Result<Self, Fault> {
        let (rows, cols) = (tiles.rows(), tiles.cols());
        let devices: BTreeMap<char, Device> = legend.into_iter().collect();
        let side = if devices.is_empty() { Self::MAX_SIDE } else { Self::MAX_LEGEND_SIDE };
        Self::check_size(rows, cols, side)?;
        let mut hole = None;
        for (at, &tile) in tiles.iter() {
            match tile {
                Tile::Hole if hole.replace(at).is_some() => return Err(Fault::SecondHole { at }),
                Tile::Letter(letter) if !devices.contains_key(&letter) => {
                    return Err(Fault::NoLegendLine { letter, at });
                }
                _ => {}
            }
        }
        for (&letter, device) in &devices {
            device.check(letter, tiles, &devices)?;
        }
        let is_floor = |at: Pos| tiles.get(at) == Some(&Tile::Floor);
        if !is_floor(block.at) || !is_floor(block.cells()[1]) {
            return Err(Fault::BlockOffFloor);
        }
        let legend = (!devices.is_empty()).then(|| Legend { tiles: tiles.clone(), devices });
        let floor = BitGrid::from_fn(rows, cols, |at| tiles[at] != Tile::Void);
        let fragile = BitGrid::from_fn(rows, cols, |at| tiles[at] == Tile::Fragile);
        Ok(Self { legend: legend.map(Box::new), ..Self::plain(floor, fragile, block, hole.ok_or(Fault::NoHole)?) })
    }

    /// The caller vouches that the block and the hole are on different cells of firm floor.
    #[inline]
    pub(crate) fn plain(floor: BitGrid, fragile: BitGrid, block: Block, hole: Pos) -> Self {
        Self { floor, fragile, block, hole, legend: None, properties: Vec::new() }
    }

    pub(crate) fn check_size(rows: usize, cols: usize, side: usize) -> Result<(), TextFault> {
        check_size(rows, cols, side, Self::MAX_CELLS.min(side.saturating_mul(side)))
    }

    /// The height.
    #[inline]
    pub fn rows(&self) -> usize {
        self.floor.rows()
    }

    /// The width.
    #[inline]
    pub fn cols(&self) -> usize {
        self.floor.cols()
    }

    /// The block at the start.
    pub fn block(&self) -> Block {
        self.block
    }

    /// Where the block must stand.
    pub fn hole(&self) -> Pos {
        self.hole
    }

    /// The tile on a cell.
    #[inline]
    pub fn tile(&self, at: Pos) -> Tile {
        match &self.legend {
            Some(legend) => legend.tiles.get(at).copied().unwrap_or(Tile::Void),
            None if !self.floor.contains(at) => Tile::Void,
            None if self.fragile.contains(at) => Tile::Fragile,
            None if at == self.hole => Tile::Hole,
            None => Tile::Floor,
        }
    }

    /// What a letter means.
    pub fn device(&self, letter: char) -> Option<&Device> {
        self.legend.as_ref()?.devices.get(&letter)
    }

    /// Every letter with its meaning: bridges, then switches.
    pub fn legend(&self) -> impl Iterator<Item = (char, &Device)> {
        self.legend.iter().flat_map(|legend| &legend.devices).map(|(&letter, device)| (letter, device))
    }

    /// The stage with a switch that does nothing, or a bridge that is never on.
    pub(crate) fn without(&self, letter: char) -> Self {
        let mut stage = self.clone();
        for (&name, device) in stage.legend.iter_mut().flat_map(|legend| &mut legend.devices) {
            match device {
                Device::Bridge { on } => *on &= name != letter,
                _ if name == letter => *device = Device::Soft(Vec::new()),
                Device::Soft(actions) | Device::Hard(actions) => actions.retain(|&(_, bridge)| bridge != letter),
                Device::Split(..) => {}
            }
        }
        stage
    }

    /// Whether it has no legend. Such a stage is solved in linear time, and no limit applies to it.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.legend.is_none()
    }

    /// The value of its `title:` line.
    pub fn title(&self) -> Option<&str> {
        self.property("title").filter(|title| !title.is_empty())
    }

    /// The value of a `key: value` line. The key's case does not matter.
    pub fn property(&self, key: &str) -> Option<&str> {
        self.properties.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.as_str())
    }
}

impl Device {
    fn check(&self, letter: char, tiles: &Grid<Tile>, devices: &BTreeMap<char, Self>) -> Result<(), Fault> {
        let well_named = match self {
            Self::Bridge { .. } => bridge_bit(letter) != 0,
            _ => letter.is_ascii_lowercase(),
        };
        let switch = letter;
        match self {
            _ if !well_named => Err(Fault::WrongLetter { letter }),
            Self::Bridge { .. } => Ok(()),
            Self::Soft(actions) | Self::Hard(actions) if actions.is_empty() => Err(Fault::NoAction { switch }),
            Self::Soft(actions) | Self::Hard(actions) => {
                actions.iter().try_for_each(|&(_, bridge)| match devices.get(&bridge) {
                    Some(Self::Bridge { .. }) => Ok(()),
                    _ => Err(Fault::UnknownBridge { switch, bridge }),
                })
            }
            Self::Split(first, second) if first == second => Err(Fault::SplitOntoOneCell { switch }),
            &Self::Split(first, second) => [first, second].into_iter().try_for_each(|at| match tiles.get(at) {
                None => Err(Fault::SplitOffGrid { switch, at }),
                Some(Tile::Void) => Err(Fault::SplitOntoVoid { switch, at }),
                Some(_) => Ok(()),
            }),
        }
    }
}
