//! Reading `.blox` files: stages of properties, a grid and a legend, between `---` lines.

use std::collections::{BTreeMap, HashSet};
use std::io::Read;

use grid_core::text::{Line, Lines, Tiles};
use grid_core::{Grid, Pos};

use super::judge::grow_block;
use super::legend;
use crate::{Block, Device, Fault, ParseError, Stage, Tile};

/// What a line that is not empty can be.
pub(super) enum Kind<'a> {
    Separator,
    Legend(char),
    Property(&'a str, &'a str),
    Row,
}

impl<'a> Kind<'a> {
    pub(super) fn of(line: &'a Line) -> Self {
        let content = line.content();
        match content.split_once(':').map(|(key, value)| (key.trim_end(), value.trim_start())) {
            _ if content.len() >= 3 && content.bytes().all(|byte| byte == b'-') => Self::Separator,
            Some((key, value)) if key.starts_with(char::is_alphabetic) && !key.contains(['#', '.']) => {
                key.parse().map_or(Self::Property(key, value), Self::Legend)
            }
            _ => Self::Row,
        }
    }
}

/// Whether a line is prose. A row with a stray space is still mostly `#` and `.`, and must not pass.
pub(super) fn is_heading(line: &Line) -> bool {
    let content = line.content();
    let ground = content.matches(['#', '.']).count();
    content.contains(char::is_whitespace) && 4 * ground < content.chars().count()
}

/// The line in the game's own tiles, if it can be a row.
pub(super) fn translated(line: Line, tiles: &Tiles) -> Line {
    match Kind::of(&line) {
        Kind::Row | Kind::Separator if !tiles.is_empty() => tiles.translate(&line),
        _ => line,
    }
}

#[derive(Debug)]
pub(super) struct Stages<R> {
    lines: Lines<R>,
    tiles: Tiles,
    pub(super) ended: bool,
    warnings: Vec<ParseError>,
}

impl<R: Read> Stages<R> {
    pub(super) fn new(lines: Lines<R>, tiles: Tiles) -> Self {
        Self { lines, tiles, ended: false, warnings: Vec::new() }
    }

    pub(super) fn warnings(&mut self) -> Vec<ParseError> {
        self.lines.warning().into_iter().chain(self.warnings.drain(..)).collect()
    }

    /// The lines of the next stage: none at the end of the input.
    fn cut(&mut self) -> Result<Vec<Line>, ParseError> {
        let (began, mut stage) = (self.lines.offset(), Vec::new());
        while let Some(line) = self.tiles.next_visible(&mut self.lines)? {
            self.lines.limit_filler(began)?;
            let line = translated(line, &self.tiles);
            match Kind::of(&line) {
                Kind::Separator if stage.is_empty() => {}
                Kind::Separator => break,
                Kind::Row if stage.is_empty() && is_heading(&line) => {}
                _ => stage.push(line),
            }
        }
        Ok(stage)
    }
}

impl<R: Read> Iterator for Stages<R> {
    type Item = Result<Stage, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let lines = self.cut();
        self.ended = !lines.as_ref().is_ok_and(|lines| !lines.is_empty());
        match lines {
            Ok(lines) if lines.is_empty() => None,
            Ok(lines) => Some(parse(&lines, &mut self.warnings).map_err(|error| error.with_title(title(&lines)))),
            Err(error) => Some(Err(error)),
        }
    }
}

fn title(lines: &[Line]) -> Option<String> {
    lines.iter().find_map(|line| match Kind::of(line) {
        Kind::Property(key, value) if key.eq_ignore_ascii_case("title") => Some(value.to_owned()),
        _ => None,
    })
}

/// A stage's lines, sorted by kind.
#[derive(Default)]
struct Parts<'a> {
    properties: Vec<(String, String)>,
    rows: Vec<&'a Line>,
    legend: BTreeMap<char, (&'a Line, Device)>,
}

fn parse(lines: &[Line], warnings: &mut Vec<ParseError>) -> Result<Stage, ParseError> {
    let parts = Parts::sort(lines)?;
    let first_row = parts.rows.first().ok_or_else(|| lines[0].point(0, Fault::NoGrid))?;
    let (tiles, block) = parts.grid()?;
    let devices = parts.legend.iter().map(|(&letter, (_, device))| (letter, device.clone()));
    // A stage with `x` for its block is better told so than that it has none.
    let stage =
        Stage::new(&tiles, block.unwrap_or(Block::standing(Pos::new(-1, -1))), devices).map_err(
            |fault| match fault {
                Fault::BlockOffFloor => first_row.point(0, Fault::NoBlock),
                fault => parts.locate(fault),
            },
        )?;
    for (&letter, (line, _)) in &parts.legend {
        if !parts.rows.iter().any(|row| row.content().contains(letter)) {
            warnings.push(line.point(0, Fault::UnusedLegendLine { letter }).with_title(title(lines)));
        }
    }
    Ok(Stage { properties: parts.properties, ..stage })
}

impl<'a> Parts<'a> {
    fn sort(lines: &'a [Line]) -> Result<Self, ParseError> {
        let (mut parts, mut grid_closed, mut keys) = (Self::default(), false, HashSet::new());
        for line in lines {
            let repeated = |key: String| Err(line.point(0, Fault::RepeatedKey { key }));
            match Kind::of(line) {
                Kind::Row if grid_closed => return Err(line.point(0, Fault::SecondGrid)),
                Kind::Row | Kind::Separator => {
                    parts.rows.push(line);
                    continue;
                }
                Kind::Legend(letter) if parts.legend.contains_key(&letter) => return repeated(letter.into()),
                Kind::Legend(letter) => _ = parts.legend.insert(letter, (line, legend::parse(line)?)),
                Kind::Property(key, _) if !keys.insert(key.to_ascii_lowercase()) => {
                    return repeated(key.into());
                }
                Kind::Property(key, value) => {
                    // One word above the properties is a heading too: a grid needs a block and a hole.
                    if matches!(parts.rows[..], [row] if !row.content().contains(['#', '.', 'X'])) {
                        parts.rows.clear();
                    }
                    parts.properties.push((key.into(), value.into()));
                }
            }
            grid_closed = !parts.rows.is_empty();
        }
        Ok(parts)
    }

    /// The tiles, with short rows padded with void, and the block if there is one.
    fn grid(&self) -> Result<(Grid<Tile>, Option<Block>), ParseError> {
        let cols = self.rows.iter().map(|row| row.content().chars().count()).max().unwrap_or(0);
        Stage::check_size(self.rows.len(), cols, Stage::MAX_LEGEND_SIDE)
            .map_err(|fault| self.rows[0].point(0, fault))?;
        let (mut tiles, mut block) = (Grid::filled(self.rows.len(), cols, Tile::Void), None);
        for (row, line) in self.rows.iter().enumerate() {
            for (col, tile) in line.content().chars().enumerate() {
                let at = Pos::new(row as i32, col as i32);
                tiles[at] = match tile {
                    '#' => Tile::Void,
                    '.' => Tile::Floor,
                    'E' => Tile::Fragile,
                    'O' => Tile::Hole,
                    'X' => {
                        block = Some(grow_block(block, at).map_err(|fault| line.point(col, fault))?);
                        Tile::Floor
                    }
                    'A'..='Z' | 'a'..='z' => Tile::Letter(tile),
                    _ => return Err(line.point(col, Fault::UnknownTile { tile })),
                };
            }
        }
        Ok((tiles, block))
    }

    /// Finds the place in the text that a fault of the built stage is about.
    fn locate(&self, fault: Fault) -> ParseError {
        let in_legend = |letter: char, word: String| {
            let line = self.legend[&letter].0;
            (line, legend::offset_of(line, &word))
        };
        let (line, offset) = match fault {
            Fault::SecondHole { at } | Fault::NoLegendLine { at, .. } => (self.rows[at.row as usize], at.col as usize),
            Fault::UnknownBridge { switch, bridge } => in_legend(switch, bridge.into()),
            Fault::SplitOffGrid { switch, at } | Fault::SplitOntoVoid { switch, at } => {
                in_legend(switch, format!("{},{}", at.row + 1, at.col + 1))
            }
            Fault::WrongLetter { letter } | Fault::SplitOntoOneCell { switch: letter } => (self.legend[&letter].0, 0),
            _ => (self.rows[0], 0),
        };
        line.point(offset, fault)
    }
}
