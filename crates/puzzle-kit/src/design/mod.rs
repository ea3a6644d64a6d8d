//! A puzzle that is being drawn, and need not be valid yet.

mod edit;
mod legend;
mod picture;

use std::collections::BTreeMap;

pub use edit::{Edit, Tool};
use grid_core::{Pos, Rules};
use legend::Part;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Puzzle};
use crate::reading::{Problem, ReadOptions};

/// The version of the format that is written. Every earlier one must still be read.
const VERSION: u64 = 1;
const MIN_SIDE: usize = 3;
const MAX_SIDE: usize = 100;

/// The cells in the characters of its game, and a stage's legend. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sketch {
    version: u64,
    is_stage: bool,
    pub title: String,
    /// They are of one length. A level's floor is `-`, as a reader could take spaces for a margin.
    rows: Vec<String>,
    legend: BTreeMap<char, Part>,
}

/// Why a sketch is no puzzle yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub message: String,
    pub cell: Option<Pos>,
}

impl Sketch {
    /// A room with nothing in it, or for Bloxorz a bare platform.
    pub fn blank(game: Game) -> Self {
        let is_stage = game == Game::Bloxorz;
        let (rows, cols) = if is_stage { (8, 12) } else { (8, 8) };
        let floor = if is_stage { "." } else { "-" };
        let row =
            |row| if row == 0 || row == rows - 1 { "#".repeat(cols) } else { format!("#{}#", floor.repeat(cols - 2)) };
        Self {
            version: VERSION,
            is_stage,
            title: String::new(),
            rows: (0..rows).map(row).collect(),
            legend: BTreeMap::new(),
        }
    }

    /// A puzzle to go on from, unless it is too large. A maze becomes a level.
    pub fn of(puzzle: &Puzzle, title: &str) -> Option<Self> {
        if let Puzzle::Maze(maze) = puzzle {
            return Self::of(&Puzzle::Level(maze.try_into().ok()?), title);
        }
        let (rows, cols) = puzzle.size();
        if rows.max(cols) > MAX_SIDE {
            return None;
        }
        let scene = puzzle.scene();
        let sprites = crate::Position::start(puzzle.clone()).frame().sprites;
        let glyph = |at: Pos| match sprites.iter().find(|sprite| sprite.cells().contains(&at)) {
            Some(sprite) => sprite.glyph,
            None if scene.cells[at].1 == ' ' => '-',
            None => scene.cells[at].1,
        };
        let rows =
            (0..rows as i32).map(|row| (0..cols as i32).map(|col| glyph(Pos::new(row, col))).collect()).collect();
        let legend = match puzzle {
            Puzzle::Stage(stage) => stage.legend().map(|(letter, device)| (letter, device.into())).collect(),
            _ => BTreeMap::new(),
        };
        let mut sketch = Self { rows, legend, title: title.into(), ..Self::blank(puzzle.game()) };
        sketch.tidy();
        Some(sketch)
    }

    /// Reads one that was stored.
    pub fn parse(json: &str) -> Result<Self, String> {
        let sketch: Self = serde_json::from_str(json).map_err(|error| format!("it is damaged: {error}"))?;
        let (is_side, cols) = (|side| (1..=MAX_SIDE).contains(&side), sketch.rows.first().map_or(0, String::len));
        let is_known = |glyph: char| match sketch.is_stage {
            true => "#.EOX".contains(glyph) || (glyph.is_ascii_alphabetic() && sketch.legend.contains_key(&glyph)),
            false => "#-.$*@+".contains(glyph),
        };
        let is_sound = |row: &String| row.len() == cols && row.chars().all(is_known);
        match sketch.version {
            version if version > VERSION => {
                Err(format!("a later release wrote it, in version {version} of the format"))
            }
            _ if is_side(sketch.rows.len()) && is_side(cols) && sketch.rows.iter().all(is_sound) => Ok(sketch),
            _ => Err("it is damaged: its rows are no board".into()),
        }
    }

    pub fn game(&self) -> Game {
        if self.is_stage { Game::Bloxorz } else { Game::Sokoban }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.rows[0].len())
    }

    fn glyph(&self, at: Pos) -> Option<char> {
        Some((*self.rows.get(at.row as usize)?.as_bytes().get(at.col as usize)?).into())
    }

    fn cells(&self) -> impl Iterator<Item = (Pos, char)> {
        Pos::all(self.size().0, self.size().1).filter_map(|at| Some((at, self.glyph(at)?)))
    }

    fn find(&self, glyphs: &str) -> Option<Pos> {
        self.cells().find(|&(_, glyph)| glyphs.contains(glyph)).map(|(at, _)| at)
    }

    /// Its rows and its legend.
    fn board(&self) -> String {
        let legend = self.legend.iter().filter_map(|(letter, part)| Some(format!("{letter}: {}\n", part.device()?)));
        self.rows.iter().map(|row| format!("{row}\n")).chain(legend).collect()
    }

    /// As a file, even if it is not valid.
    pub fn text(&self) -> String {
        let title = crate::text::printable(&self.title);
        match (self.is_stage, title.is_empty()) {
            (true, true) => format!("{}---\n", self.board()),
            (true, false) => format!("title: {title}\n\n{}", self.board()),
            (false, true) => self.board().replace('-', " "),
            (false, false) => format!("{}Title: {title}\n", self.board().replace('-', " ")),
        }
    }

    /// The puzzle, as the reader has it, and the cell of the sketch that is that puzzle's first.
    pub fn puzzle(&self) -> Result<(Puzzle, Pos), Flaw> {
        let wanted: &[_] = match self.is_stage {
            true => &[("X", "there is no block"), ("O", "there is no hole")],
            false => &[("@+", "there is no player"), ("$*", "there is no box")],
        };
        if let Some(&(_, message)) = wanted.iter().find(|(glyphs, _)| self.find(glyphs).is_none()) {
            return Err(Flaw { message: message.into(), cell: None });
        } else if let Some((letter, part)) = self.legend.iter().find(|(_, part)| part.device().is_none()) {
            return Err(Flaw {
                message: format!("there is a {}", part.meaning()),
                cell: self.find(&letter.to_string()),
            });
        }
        let flaw = |problem: Problem| {
            // A fault of the whole board is put at its first cell.
            let at = Pos::new(problem.line() as i32 - 1, problem.column() as i32 - 1);
            Flaw { message: problem.cause().clone(), cell: self.glyph(at).filter(|_| at != Pos::default()).map(|_| at) }
        };
        let (puzzle, warnings) =
            Puzzle::parse_with(self.game(), &self.board(), &ReadOptions::default()).map_err(flaw)?;
        warnings.into_iter().next().map_or(Ok(()), |warning| Err(flaw(warning)))?;
        let (drawn, read) = match &puzzle {
            Puzzle::Level(level) => (self.find("@+").unwrap_or_default(), level.start().player()),
            _ => Default::default(),
        };
        Ok((puzzle, Pos::new(drawn.row - read.row, drawn.col - read.col)))
    }
}
