//! A sketch as a scene and a frame.

use grid_core::{BitGrid, Direction, Grid, Pos};

use super::Sketch;
use super::legend::Part;
use crate::draw::{Fitting, Frame, Ground, Scene, Shape, Sprite};

impl Sketch {
    fn ground(&self, glyph: char) -> Ground {
        match (self.is_stage, glyph, self.legend.get(&glyph)) {
            (false, '#', _) => Ground::Wall,
            (false, '.' | '*' | '+', _) => Ground::Goal,
            (true, '#', _) => Ground::Void,
            (true, 'E', _) => Ground::Fragile,
            (true, 'O', _) => Ground::Hole,
            (.., Some(Part::Bridge { .. })) => Ground::Bridge,
            (.., Some(Part::Switch { is_hard: false, .. })) => Ground::SoftSwitch,
            (.., Some(Part::Switch { .. })) => Ground::HardSwitch,
            (.., Some(Part::Splitter { .. })) => Ground::Splitter,
            _ => Ground::Floor,
        }
    }

    /// The cells outside a level's walls, on a board that is one larger all round. There are none while the player could
    /// walk out.
    fn outside(&self) -> BitGrid {
        let (is_open, (rows, cols)) =
            (|at: Pos| self.glyph(Pos::new(at.row - 1, at.col - 1)) != Some('#'), self.size());
        let outside = BitGrid::from_fn(rows + 2, cols + 2, is_open).joined_to(Pos::default());
        let has_gap = self.find("@+").is_none_or(|at| outside.contains(Pos::new(at.row + 1, at.col + 1)));
        if has_gap { BitGrid::default() } else { outside }
    }

    pub fn scene(&self) -> Scene {
        let outside = self.outside();
        let cell = |at: Pos| match self.glyph(at).unwrap_or('#') {
            '-' if outside.contains(Pos::new(at.row + 1, at.col + 1)) => (Ground::Void, '-'),
            glyph => (self.ground(glyph), glyph),
        };
        let fitting = |(&letter, part): (&char, &Part)| {
            let (bridges, targets) = match part {
                Part::Bridge { .. } => (vec![letter], Vec::new()),
                Part::Switch { links, .. } => (links.iter().map(|&(_, bridge)| bridge).collect(), Vec::new()),
                Part::Splitter { targets } => (Vec::new(), targets.clone()),
            };
            Fitting { letter, ground: self.ground(letter), meaning: part.meaning(), bridges, targets }
        };
        Scene {
            cells: Grid::from_fn(self.size().0, self.size().1, cell),
            fittings: self.legend.iter().map(fitting).collect(),
        }
    }

    pub fn frame(&self) -> Frame {
        let has_block = |at: Pos, toward| self.glyph(at.step(toward)) == Some('X');
        let sprite = |(at, glyph): (Pos, char)| {
            let shape = match glyph {
                '@' | '+' => Shape::Player,
                '$' => Shape::Box,
                '*' => Shape::PackedBox,
                'X' if has_block(at, Direction::Left) || has_block(at, Direction::Up) => return None,
                'X' if has_block(at, Direction::Right) => Shape::Across,
                'X' if has_block(at, Direction::Down) => Shape::Down,
                'X' => Shape::Standing,
                _ => return None,
            };
            Some(Sprite { at, shape, glyph })
        };
        let off = self.legend.iter().filter(|(_, part)| **part == Part::Bridge { on: false });
        Frame { bridges_off: off.map(|(&letter, _)| letter).collect(), ..Frame::of(self.cells().filter_map(sprite)) }
    }
}
