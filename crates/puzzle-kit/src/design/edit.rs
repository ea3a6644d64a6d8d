//! The changes that can be made to a sketch.

use grid_core::{Direction, Pos};
use serde::Deserialize;

use super::legend::Part;
use super::{MAX_SIDE, MIN_SIDE, Sketch};

/// What is painted. A tool of the other game does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Wall,
    Floor,
    Goal,
    Box,
    Player,
    Void,
    Fragile,
    Hole,
    Block,
    Bridge,
    Soft,
    Hard,
    Splitter,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Edit {
    /// At the start of a stroke, painting a box or a goal on one takes it away, and painting a bridge on one turns it on or off.
    Paint {
        tool: Tool,
        at: Pos,
        starts_stroke: bool,
    },
    /// Points the switch or splitter on one cell at another cell.
    Link {
        from: Pos,
        to: Pos,
    },
    /// Adds or removes rows at the bottom, and columns at the right.
    Resize {
        rows: usize,
        cols: usize,
    },
    /// A quarter turn clockwise.
    Turn,
    /// Left to right.
    Mirror,
    Title {
        title: String,
    },
}

impl Sketch {
    pub fn edit(&mut self, edit: Edit) {
        let (rows, cols) = self.size();
        match edit {
            Edit::Paint { tool, at, starts_stroke } => match self.glyph(at) {
                Some(old) if self.is_stage => self.paint_stage(tool, at, old, starts_stroke),
                Some(old) => self.paint_level(tool, at, old, starts_stroke),
                None => {}
            },
            Edit::Link { from, to } => {
                let (letter, target) = (self.glyph(from), self.glyph(to));
                let bridge = target.filter(|&glyph| self.is_bridge(glyph));
                if let Some(part) = letter.filter(|_| target.is_some()).and_then(|letter| self.legend.get_mut(&letter))
                {
                    part.point_at(to, bridge);
                }
            }
            Edit::Resize { rows, cols } => {
                self.rearrange((rows.clamp(MIN_SIDE, MAX_SIDE), cols.clamp(MIN_SIDE, MAX_SIDE)), |at| at)
            }
            Edit::Turn => self.rearrange((cols, rows), |at| Pos::new(at.col, rows as i32 - 1 - at.row)),
            Edit::Mirror => self.rearrange((rows, cols), |at| Pos::new(at.row, cols as i32 - 1 - at.col)),
            Edit::Title { title } => self.title = title,
        }
        self.tidy();
    }

    fn set(&mut self, at: Pos, glyph: char) {
        if self.glyph(at).is_some() {
            self.rows[at.row as usize].replace_range(at.col as usize..=at.col as usize, &glyph.to_string());
        }
    }

    fn replace(&mut self, old: char, new: &str) {
        self.rows.iter_mut().for_each(|row| *row = row.replace(old, new));
    }

    fn is_bridge(&self, glyph: char) -> bool {
        matches!(self.legend.get(&glyph), Some(Part::Bridge { .. }))
    }

    fn paint_level(&mut self, tool: Tool, at: Pos, old: char, starts_stroke: bool) {
        // A cell is its piece, on floor or on a goal.
        const GLYPHS: [[char; 2]; 3] = [['-', '.'], ['$', '*'], ['@', '+']];
        let [none, a_box, player] = [0, 1, 2];
        let (piece, has_goal) =
            (GLYPHS.iter().position(|pair| pair.contains(&old)).unwrap_or(none), ".*+".contains(old));
        let (piece, has_goal) = match tool {
            Tool::Wall => return self.set(at, '#'),
            Tool::Floor => (none, false),
            Tool::Goal => (piece, !(has_goal && starts_stroke)),
            Tool::Box => (if piece == a_box && starts_stroke { none } else { a_box }, has_goal),
            Tool::Player => {
                self.replace('@', "-");
                self.replace('+', ".");
                (player, has_goal)
            }
            _ => return,
        };
        self.set(at, GLYPHS[piece][usize::from(has_goal)]);
    }

    fn paint_stage(&mut self, tool: Tool, at: Pos, old: char, starts_stroke: bool) {
        let beside = Direction::ALL
            .into_iter()
            .filter_map(|toward| self.glyph(at.step(toward)))
            .find(|&glyph| self.is_bridge(glyph));
        let glyph = match (tool, self.legend.get_mut(&old)) {
            (Tool::Void, _) => Some('#'),
            (Tool::Floor, _) => Some('.'),
            (Tool::Fragile, _) => Some('E'),
            (Tool::Hole | Tool::Block, _) => {
                let glyph = if tool == Tool::Hole { 'O' } else { 'X' };
                self.replace(glyph, ".");
                Some(glyph)
            }
            (Tool::Bridge, Some(Part::Bridge { on })) => return *on ^= starts_stroke,
            (Tool::Bridge, _) => beside.or_else(|| self.add(Part::Bridge { on: false })),
            (Tool::Soft | Tool::Hard, Some(Part::Switch { is_hard, .. })) => return *is_hard = tool == Tool::Hard,
            (Tool::Splitter, Some(Part::Splitter { .. })) => None,
            (Tool::Soft | Tool::Hard, _) if starts_stroke => {
                self.add(Part::Switch { is_hard: tool == Tool::Hard, links: Vec::new() })
            }
            (Tool::Splitter, _) if starts_stroke => self.add(Part::Splitter { targets: Vec::new() }),
            _ => None,
        };
        glyph.into_iter().for_each(|glyph| self.set(at, glyph));
    }

    /// Gives a part a letter, if one is free.
    fn add(&mut self, part: Part) -> Option<char> {
        let mut letters = if matches!(part, Part::Bridge { .. }) { 'A'..='Z' } else { 'a'..='z' };
        let letter =
            letters.find(|letter| !"EOX".contains(letter.to_ascii_uppercase()) && !self.legend.contains_key(letter))?;
        self.legend.insert(letter, part);
        Some(letter)
    }

    /// Moves each cell to its place on a board of another size, whose other cells are wall or void.
    fn rearrange(&mut self, (rows, cols): (usize, usize), place: impl Fn(Pos) -> Pos) {
        let cells: Vec<(Pos, char)> = self.cells().collect();
        self.rows = vec!["#".repeat(cols); rows];
        cells.into_iter().for_each(|(at, glyph)| self.set(place(at), glyph));
        for part in self.legend.values_mut() {
            if let Part::Splitter { targets } = part {
                targets.iter_mut().for_each(|at| *at = place(*at));
            }
        }
    }

    /// Drops what the legend says of letters and cells that are no longer on the board.
    pub(super) fn tidy(&mut self) {
        let (board, (rows, cols)) = (self.rows.concat(), self.size());
        self.legend.retain(|&letter, _| board.contains(letter));
        for part in self.legend.values_mut() {
            match part {
                Part::Switch { links, .. } => links.retain(|&(_, bridge)| board.contains(bridge)),
                Part::Splitter { targets } => targets.retain(|at| (at.row as usize) < rows && (at.col as usize) < cols),
                Part::Bridge { .. } => {}
            }
        }
    }
}
