//! Reading `.blox` files: stages of properties, a grid and a legend, between `---` lines.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::Read;

use grid_core::text::{Drawn, Line, Lines, Spacing, Tiles};
use grid_core::{Grid, Pos};

use super::judge::grow_block;
use super::legend;
use crate::bridges::bridge_bit;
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

/// Whether a line is prose, in a stage whose legend has these `letters`. A row with spaces in it must not pass, even
/// with a typing error.
pub(super) fn is_heading(line: &Line, letters: &[char]) -> bool {
    let content = line.content();
    let ground = content.matches(['#', '.']).count();
    let is_tile = |c: char| "#.EXO".contains(c) || letters.contains(&c);
    let is_separated = || Spacing::of(std::slice::from_ref(line)).separator().is_some();
    content.contains(char::is_whitespace)
        && 4 * ground < content.chars().count()
        && !content.chars().all(|c| is_tile(c) || c.is_whitespace())
        && !(content.contains(is_tile) && is_separated())
}

/// Removes the headings above a stage.
fn drop_headings(lines: &mut Vec<Line>) {
    let letter = |line: &Line| if let Kind::Legend(letter) = Kind::of(line) { Some(letter) } else { None };
    let letters: Vec<char> = lines.iter().filter_map(letter).collect::<BTreeSet<_>>().into_iter().collect();
    let is_prose = |line: &&Line| matches!(Kind::of(line), Kind::Row) && is_heading(line, &letters);
    lines.drain(..lines.iter().take_while(is_prose).count());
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
            if !matches!(Kind::of(&line), Kind::Separator) {
                stage.push(line);
                continue;
            }
            drop_headings(&mut stage);
            if !stage.is_empty() {
                return Ok(stage);
            }
        }
        drop_headings(&mut stage);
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
    rows: Vec<Line>,
    legend: BTreeMap<char, (&'a Line, Device)>,
}

fn parse(lines: &[Line], warnings: &mut Vec<ParseError>) -> Result<Stage, ParseError> {
    let parts = Parts::sort(lines)?;
    let first_row = parts.rows.first().ok_or_else(|| lines[0].point(0, Fault::NoGrid))?;
    let drawn = Drawn::new(&parts.rows)?;
    let (tiles, block) = grid(&drawn)?;
    let devices = parts.legend.iter().map(|(&letter, (_, device))| (letter, device.clone()));
    // A stage with `x` for its block is better told so than that it has none.
    let stage =
        Stage::new(&tiles, block.unwrap_or(Block::standing(Pos::new(-1, -1))), devices).map_err(
            |fault| match fault {
                Fault::BlockOffFloor => first_row.point(0, Fault::NoBlock),
                fault => parts.locate(&drawn, fault),
            },
        )?;
    for (&letter, (line, _)) in &parts.legend {
        if !parts.rows.iter().any(|row| row.content().contains(letter)) {
            warnings.push(line.point(0, Fault::UnusedLegendLine { letter }).with_title(title(lines)));
        }
    }
    Ok(Stage { properties: parts.properties, ..stage })
}

/// Refuses a legend line whose name is none of the letters, as when a stage has run out of them. A longer name than
/// this is a property's.
fn check_name(line: &Line) -> Result<(), ParseError> {
    const MAX_NAME: usize = 3;
    let name = line.content().split_once(':').map_or("", |(name, _)| name.trim_end());
    let fault = match name.parse::<char>() {
        Ok(letter) if letter.is_ascii_lowercase() || bridge_bit(letter) != 0 => return Ok(()),
        Ok(letter) => Fault::WrongLetter { letter },
        Err(_) => Fault::LongName { name: name.into() },
    };
    let is_legend_line = (1..=MAX_NAME).contains(&name.chars().count()) && legend::parse(line).is_ok();
    if is_legend_line { Err(line.point(0, fault)) } else { Ok(()) }
}

/// The tiles, with void for spaces and after short rows, and the block if there is one.
fn grid(drawn: &Drawn) -> Result<(Grid<Tile>, Option<Block>), ParseError> {
    let (rows, cols) = (drawn.rows(), drawn.cols());
    Stage::check_size(rows, cols, Stage::MAX_LEGEND_SIDE).map_err(|fault| drawn.point(0, 0, fault))?;
    let (mut tiles, mut block) = (Grid::filled(rows, cols, Tile::Void), None);
    for row in 0..rows {
        for (col, tile) in drawn.row(row).chars().enumerate() {
            let at = Pos::new(row as i32, col as i32);
            tiles[at] = match tile {
                '#' | ' ' => Tile::Void,
                '.' => Tile::Floor,
                'E' => Tile::Fragile,
                'O' => Tile::Hole,
                'X' => {
                    block = Some(grow_block(block, at).map_err(|fault| drawn.point(row, col, fault))?);
                    Tile::Floor
                }
                'A'..='Z' | 'a'..='z' => Tile::Letter(tile),
                _ => return Err(drawn.point(row, col, Fault::UnknownTile { tile })),
            };
        }
    }
    Ok((tiles, block))
}

impl<'a> Parts<'a> {
    fn sort(lines: &'a [Line]) -> Result<Self, ParseError> {
        let (mut parts, mut grid_closed, mut keys) = (Self::default(), false, HashSet::new());
        for line in lines {
            check_name(line)?;
            let repeated = |key: String| Err(line.point(0, Fault::RepeatedKey { key }));
            match Kind::of(line) {
                Kind::Row if grid_closed => return Err(line.point(0, Fault::SecondGrid)),
                Kind::Row | Kind::Separator => {
                    parts.rows.push(line.clone());
                    continue;
                }
                Kind::Legend(letter) if parts.legend.contains_key(&letter) => return repeated(letter.into()),
                Kind::Legend(letter) => _ = parts.legend.insert(letter, (line, legend::parse(line)?)),
                Kind::Property(key, _) if !keys.insert(key.to_ascii_lowercase()) => {
                    return repeated(key.into());
                }
                Kind::Property(key, value) => {
                    // One word above the properties is a heading too: a grid needs a block and a hole.
                    if matches!(&parts.rows[..], [row] if !row.content().contains(['#', '.', 'X'])) {
                        parts.rows.clear();
                    }
                    parts.properties.push((key.into(), value.into()));
                }
            }
            grid_closed = !parts.rows.is_empty();
        }
        Ok(parts)
    }

    /// Finds the place in the text that a fault of the built stage is about.
    fn locate(&self, drawn: &Drawn, fault: Fault) -> ParseError {
        let in_legend = |letter: char, word: String| {
            let line = self.legend[&letter].0;
            (line, legend::offset_of(line, &word))
        };
        let (line, offset) = match fault {
            Fault::SecondHole { at } | Fault::NoLegendLine { at, .. } => {
                return drawn.point(at.row as usize, at.col as usize, fault);
            }
            Fault::UnknownBridge { switch, bridge } => in_legend(switch, bridge.into()),
            Fault::SplitOffGrid { switch, at } | Fault::SplitOntoVoid { switch, at } => {
                in_legend(switch, format!("{},{}", at.row + 1, at.col + 1))
            }
            Fault::WrongLetter { letter } | Fault::SplitOntoOneCell { switch: letter } => (self.legend[&letter].0, 0),
            _ => (&self.rows[0], 0),
        };
        line.point(offset, fault)
    }
}
