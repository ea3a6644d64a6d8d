//! What a game draws into, and what the terminal, the storyboard and the SVG all render.

use grid_core::{Direction, Grid, Pos};
use serde::Serialize;

/// All that never changes.
#[derive(Debug)]
pub struct Scene {
    /// What each cell is, and its character in the game's own format.
    pub cells: Grid<(Ground, char)>,
    /// The bridges, and then the switches.
    pub fittings: Vec<Fitting>,
}

/// What a letter of a stage stands for.
#[derive(Debug, Serialize)]
pub struct Fitting {
    pub letter: char,
    pub ground: Ground,
    /// What it is and does, in words.
    pub meaning: String,
    /// The bridge that it is, or those that it works.
    pub bridges: Vec<char>,
    /// Where it puts the cubes.
    pub targets: Vec<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    Void,
    Wall,
    Floor,
    Fragile,
    Hole,
    Goal,
    Bridge,
    SoftSwitch,
    HardSwitch,
    Splitter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Standing,
    Across,
    Down,
    ActiveCube,
    RestingCube,
    Box,
    PackedBox,
    Player,
}

/// Something that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Sprite {
    /// The top left of its cells.
    pub at: Pos,
    pub shape: Shape,
    #[serde(skip)]
    pub glyph: char,
}

/// Why a cell is pointed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It stops a step, or loses the game.
    Fault,
    Unused,
    /// A search has been there, from one end or both.
    FromStart,
    FromHole,
    FromBoth,
}

/// One moment on a [`Scene`]. The sprite that the player steers comes first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Frame {
    pub sprites: Vec<Sprite>,
    pub bridges_off: Vec<char>,
    #[serde(skip)]
    pub marks: Vec<(Pos, Mark)>,
}

/// A cell in few words: its row and column, from 1.
pub(crate) fn place(at: Pos) -> String {
    format!("({}, {})", at.row + 1, at.col + 1)
}

impl Scene {
    pub(crate) fn of(cells: Grid<(Ground, char)>) -> Self {
        Self { cells, fittings: Vec::new() }
    }

    pub fn rows(&self) -> usize {
        self.cells.rows()
    }

    pub fn cols(&self) -> usize {
        self.cells.cols()
    }

    /// The bridge or switch on a cell.
    pub(super) fn fitting(&self, at: Pos) -> Option<&Fitting> {
        let (ground, letter) = self.cells[at];
        self.fittings.iter().find(|fitting| (fitting.ground, fitting.letter) == (ground, letter))
    }
}

impl Ground {
    /// Whether no piece can ever be on it.
    pub(super) fn is_solid(self) -> bool {
        matches!(self, Self::Void | Self::Wall)
    }
}

impl Sprite {
    /// The cells under its two ends, which may be the same.
    pub fn cells(self) -> [Pos; 2] {
        match self.shape {
            Shape::Across => [self.at, self.at.step(Direction::Right)],
            Shape::Down => [self.at, self.at.step(Direction::Down)],
            _ => [self.at; 2],
        }
    }
}

impl Frame {
    pub(crate) fn of(sprites: impl IntoIterator<Item = Sprite>) -> Self {
        Self { sprites: sprites.into_iter().collect(), bridges_off: Vec::new(), marks: Vec::new() }
    }

    #[must_use]
    pub fn marked(self, mark: Mark, cells: impl IntoIterator<Item = Pos>) -> Self {
        Self { marks: cells.into_iter().map(|at| (at, mark)).collect(), ..self }
    }

    /// With the cell that stops the next step marked or, if that is off the board, the piece that cannot move.
    #[must_use]
    pub fn stopped_by(self, scene: &Scene, obstacle: Option<Pos>) -> Self {
        let at = obstacle.filter(|&at| scene.cells.get(at).is_some()).unwrap_or(self.sprites[0].at);
        self.marked(Mark::Fault, [at])
    }
}
