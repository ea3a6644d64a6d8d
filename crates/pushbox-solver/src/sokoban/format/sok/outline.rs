//! Where the player can walk in the rows gathered so far, which says what more the board needs.

use std::collections::VecDeque;

use grid_core::text::expand_runs;

use super::scan::Scanned;
use crate::sokoban::format::xsb::{MAX_LINE_TILES, tile};
use crate::sokoban::level::Level;

/// An end of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Above,
    Below,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Above, Self::Below];

    /// The index of the next line this way.
    pub(super) fn beyond(self, index: usize) -> Option<usize> {
        if self == Self::Above { index.checked_sub(1) } else { Some(index + 1) }
    }
}

#[derive(Debug)]
struct Row {
    /// The column of its first tile. A row that follows a `|` has none, and starts at the margin.
    indent: Option<usize>,
    /// A foreign character counts as floor.
    tiles: Vec<char>,
}

/// How far the player gets.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reach {
    /// The first column reached in the top row and in the bottom row.
    above: Option<usize>,
    below: Option<usize>,
    /// Whether the player gets off the end of some row.
    pub(super) leaks: bool,
}

impl Reach {
    /// The first column at which the player would walk into the next line on that side.
    pub(super) fn opening(self, side: Side) -> Option<usize> {
        if side == Side::Above { self.above } else { self.below }
    }

    pub(super) fn is_closed(self) -> bool {
        !self.leaks && self.above.is_none() && self.below.is_none()
    }
}

#[derive(Debug)]
pub(super) struct Outline {
    rows: VecDeque<Row>,
    /// The player's row, and its place among that row's tiles.
    player: (usize, usize),
    margin: usize,
}

fn rows_of(line: &Scanned) -> Vec<Row> {
    let (content, indent) = (line.row().content(), line.row().indent());
    let symbol = |character: char| if character == '|' { Some('|') } else { tile(character) };
    let expanded = (line.is_clean() && line.has_counts()).then(|| expand_runs(content, MAX_LINE_TILES, symbol).ok());
    let Some(tiles) = expanded.flatten() else {
        let tiles = content.chars().take(MAX_LINE_TILES).map(|character| tile(character).unwrap_or(' ')).collect();
        return vec![Row { indent: Some(indent), tiles }];
    };
    let rows = tiles.strip_suffix(&['|']).unwrap_or(&tiles).split(|&tile| tile == '|').enumerate();
    rows.map(|(index, tiles)| Row { indent: (index == 0).then_some(indent), tiles: tiles.to_vec() }).collect()
}

/// The column after a line's last tile.
pub(super) fn right_edge(line: &Scanned) -> usize {
    rows_of(line).iter().map(|row| line.row().indent() + row.tiles.len()).max().unwrap_or(0)
}

impl Outline {
    /// Starts from a line with a player.
    pub(super) fn new(seed: &Scanned) -> Self {
        let rows = rows_of(seed);
        let find = |wanted: char| {
            rows.iter()
                .enumerate()
                .find_map(|(index, row)| Some((index, row.tiles.iter().position(|&tile| tile == wanted)?)))
        };
        let player = find('@').or_else(|| find('+')).unwrap_or_default();
        let indent = seed.row().indent();
        let mut outline = Self { rows: rows.into(), player, margin: indent };
        // Some of the spaces before a whole level in one line may be its first row's.
        if seed.is_many_rows() && !outline.is_too_tall() {
            let closes = |&margin: &usize| {
                outline.margin = margin;
                outline.reach().is_closed()
            };
            outline.margin = (0..=indent).rev().take(Level::MAX_SIDE).find(closes).unwrap_or(indent);
        }
        outline
    }

    pub(super) fn add(&mut self, side: Side, line: &Scanned) {
        self.margin = self.margin.min(line.row().indent());
        let rows = rows_of(line);
        match side {
            Side::Below => self.rows.extend(rows),
            Side::Above => {
                self.player.0 += rows.len();
                rows.into_iter().rev().for_each(|row| self.rows.push_front(row));
            }
        }
    }

    pub(super) fn is_too_tall(&self) -> bool {
        self.rows.len() > Level::MAX_SIDE
    }

    fn start(&self, row: &Row) -> usize {
        row.indent.unwrap_or(self.margin)
    }

    /// The column after the last tile of the widest row.
    pub(super) fn right_edge(&self) -> usize {
        self.rows.iter().map(|row| self.start(row) + row.tiles.len()).max().unwrap_or(0)
    }

    pub(super) fn width(&self) -> usize {
        self.right_edge().saturating_sub(self.margin)
    }

    /// Floods from the player, through boxes. A board that is far too wide is taken to leak.
    pub(super) fn reach(&self) -> Reach {
        const SPAN: usize = 2 * Level::MAX_SIDE;
        let mut reach = Reach::default();
        let mut seen = vec![[false; SPAN]; self.rows.len()];
        let mut pending = vec![(self.player.0, self.start(&self.rows[self.player.0]) + self.player.1)];
        while let Some((index, col)) = pending.pop() {
            let row = &self.rows[index];
            let place = col.wrapping_sub(self.start(row));
            match row.tiles.get(place).filter(|_| place < SPAN) {
                None => reach.leaks = true,
                Some('#') => {}
                Some(_) if std::mem::replace(&mut seen[index][place], true) => {}
                Some(_) => {
                    let leftmost = |opening: Option<usize>| Some(opening.map_or(col, |known| known.min(col)));
                    pending.extend([(index, col.wrapping_sub(1)), (index, col + 1)]);
                    match index.checked_sub(1) {
                        Some(above) => pending.push((above, col)),
                        None => reach.above = leftmost(reach.above),
                    }
                    match index + 1 < self.rows.len() {
                        true => pending.push((index + 1, col)),
                        false => reach.below = leftmost(reach.below),
                    }
                }
            }
        }
        reach
    }
}
