//! The rows of one level, in XSB characters.

use std::fmt;

use grid_core::text::{Line, RouteError, Spacing, expand_runs, write_rows};
use grid_core::{BitGrid, Pos};

use super::enclosure::{check_gaps, first_gap};
use crate::sokoban::fault::{Fault, ParseError};
use crate::sokoban::level::Level;

/// The most tiles that one line may expand to: ample for the largest level, with its indentation.
pub(super) const MAX_LINE_TILES: usize = 4 * Level::MAX_SIDE * Level::MAX_SIDE;

/// The usual character for a tile, with `-` for floor that is spelled out.
pub(super) fn tile(character: char) -> Option<char> {
    match character {
        '#' | '@' | '+' | '$' | '*' | '.' | '-' | ' ' => Some(character),
        'p' => Some('@'),
        'P' => Some('+'),
        'b' => Some('$'),
        'B' => Some('*'),
        '_' => Some('-'),
        '\u{a0}' => Some(' '),
        _ => None,
    }
}

pub(super) fn is_run_length(character: char) -> bool {
    character.is_ascii_digit() || "()|".contains(character)
}

struct Row<'a> {
    tiles: Vec<char>,
    line: &'a Line,
    /// Where its tiles are in the line, unless the row was run-length encoded.
    spacing: Option<Spacing>,
}

impl Row<'_> {
    fn point(&self, col: usize, fault: Fault) -> ParseError {
        match self.spacing {
            Some(spacing) => spacing.point(self.line, col, fault),
            None => self.line.point(0, fault),
        }
    }
}

/// The level whose rows are these lines, and a warning if its wall has a gap.
pub(super) fn parse(lines: &[Line]) -> Result<(Level, Option<ParseError>), ParseError> {
    let spacing = spacing(lines);
    let read = parse_with(lines, spacing);
    let has_spaces_first =
        |line: &Line| line.text().chars().nth(spacing.margin().wrapping_sub(1)).is_some_and(|c| c != '\t');
    if !lines.iter().any(|line| is_many_rows(line.content()) && has_spaces_first(line)) {
        return read;
    }

    // In `  ###|###.#|...`, the spaces may be the line's margin or the first row's floor. All the readings that close
    // the wall have the same cells inside it. The narrowest is taken, and of those the one that keeps the most spaces.
    let margins = spacing.margin().saturating_sub(Level::MAX_SIDE)..=spacing.margin();
    let readings = margins.filter_map(|margin| parse_with(lines, spacing.with_margin(margin)).ok());
    match readings.filter(|(_, gap)| gap.is_none()).min_by_key(|(level, _)| level.cols()) {
        Some(closed) => Ok(closed),
        None => read.and_then(|_| Err(lines[0].point(0, Fault::DoubtfulMargin))),
    }
}

/// Whether a line is several rows, joined by `|`.
pub(super) fn is_many_rows(content: &str) -> bool {
    content.trim_end_matches('|').contains('|')
}

fn spacing(lines: &[Line]) -> Spacing {
    let any = |holds: fn(char) -> bool| lines.iter().any(|line| line.text().contains(holds));
    let spacing = Spacing::of(lines);
    // A space is also floor. It is a separator only if floor is spelled out, or if the walls would not join.
    let spaces_are_floor = || !any(|c| c == '-' || c == '_') && (lines.len() == 1 || !any(|c| c == '#'));
    match spacing.separator() {
        Some(separator) if any(is_run_length) || (separator == ' ' && spaces_are_floor()) => {
            Spacing::unseparated(lines)
        }
        _ => spacing,
    }
}

fn parse_with(lines: &[Line], spacing: Spacing) -> Result<(Level, Option<ParseError>), ParseError> {
    let rows = rows(lines, spacing)?;
    let numbered = numbered_row(lines);
    let refuse = |line: &Line| line.point(0, Fault::NumberedRow);
    // Other programs write floor as `-` in run-length rows, and never start one with a goal.
    if let Some(line) = numbered.filter(|line| after_number(line).starts_with([' ', '.', '|']) || count_upward(lines)) {
        return Err(refuse(line));
    }
    let cols = rows.iter().map(|row| row.tiles.len()).max().unwrap_or(0);
    let whole = |fault: Fault| lines[0].point(0, fault);
    Level::check_size(rows.len(), cols).map_err(|fault| whole(fault.into()))?;
    let tile = |at: Pos| rows[at.row as usize].tiles.get(at.col as usize).copied().unwrap_or(' ');
    let point = |at: Pos, fault: Fault| rows[at.row as usize].point(at.col as usize, fault);
    let cells = |tiles: [char; 3]| Pos::all(rows.len(), cols).filter(move |&at| tiles.contains(&tile(at)));

    let mut players = cells(['@', '+', '+']);
    let player = players.next().ok_or_else(|| whole(Fault::NoPlayer))?;
    if let Some(at) = players.next() {
        return Err(point(at, Fault::SecondPlayer));
    }
    let floor = BitGrid::from_fn(rows.len(), cols, |at| tile(at) != '#');
    let level = Level::new(floor, player, cells(['$', '*', '*']), cells(['.', '*', '+'])).map_err(whole)?;
    let Some(gap) = first_gap(&level) else { return Ok((level, None)) };
    if let Some(line) = numbered.or(lines.iter().find(|line| after_number(line).starts_with(' '))) {
        return Err(refuse(line));
    }
    // Several lines that each have `|` in them may be cells with that between them.
    let is_drawn_in_full = (rows.len() == 1 || cells([' '; 3]).next().is_none())
        && lines.iter().filter(|line| is_many_rows(line.content())).count() <= 1;
    check_gaps(&level, is_drawn_in_full).map_err(|fault| point(gap, fault))?;
    Ok((level, Some(point(gap, Fault::GapInWall))))
}

fn after_number(line: &Line) -> &str {
    line.content().trim_start_matches(|c: char| c.is_ascii_digit())
}

/// Whether every line starts with a number, each one more than the last.
fn count_upward(lines: &[Line]) -> bool {
    let number = |line: &Line| line.content().strip_suffix(after_number(line))?.parse::<u32>().ok().map(u64::from);
    lines.len() > 1
        && lines.windows(2).all(|pair| number(&pair[0]).is_some_and(|first| number(&pair[1]) == Some(first + 1)))
}

/// The first row that starts with a number, if nothing else in the board looks run-length encoded.
fn numbered_row(lines: &[Line]) -> Option<&Line> {
    let numbered = lines.iter().find(|line| after_number(line) != line.content())?;
    let has_counts = lines.iter().any(|line| after_number(line).contains(|c: char| c.is_ascii_digit()));
    (!has_counts && lines.iter().any(|line| line.content().contains("###"))).then_some(numbered)
}

/// The rows, with runs expanded, and without their margin and separators.
fn rows(lines: &[Line], spacing: Spacing) -> Result<Vec<Row<'_>>, ParseError> {
    let too_large = || lines[0].point(0, Level::check_size(usize::MAX, 1).expect_err("it is too many"));
    let mut rows = Vec::new();
    for line in lines {
        let text = spacing.visible_cells(line);
        let plain = Row { tiles: Vec::new(), line, spacing: Some(spacing) };
        let symbol = |character: char| if character == '|' { Some('|') } else { tile(character) };
        let tiles = expand_runs(&text, MAX_LINE_TILES, symbol).map_err(|error| match error {
            RouteError::TooLong { .. } => too_large(),
            RouteError::Unexpected { column, .. } if is_past_wall(&text, column - 1) => {
                plain.point(column - 1, Fault::TextBesideRow)
            }
            RouteError::Unexpected { found, column } => plain.point(column - 1, Fault::UnknownTile { tile: found }),
            error => plain.point(text.chars().count(), Fault::RunLength(error)),
        })?;
        let spacing = plain.spacing.filter(|_| !text.contains(is_run_length));
        for tiles in tiles.strip_suffix(&['|']).unwrap_or(&tiles).split(|&tile| tile == '|') {
            let length = tiles.iter().rposition(|&tile| tile != ' ').map_or(0, |last| last + 1);
            rows.push(Row { tiles: tiles[..length].to_vec(), line, spacing });
        }
        if rows.len() > Level::MAX_SIDE {
            return Err(too_large());
        }
    }
    Ok(rows)
}

/// Whether the character at `offset` is set apart from the end of a row that has two walls.
fn is_past_wall(text: &str, offset: usize) -> bool {
    let before: String = text.chars().take(offset).collect();
    let is_apart = before.rsplit_once('#').is_some_and(|(row, rest)| row.contains('#') && rest.contains(' '));
    is_apart && !text[before.len()..].contains('#')
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tile = |at: Pos| {
            let [off_goal, on_goal] = match () {
                () if !self.floor.contains(at) => ['#', '#'],
                () if at == self.start.player => ['@', '+'],
                () if self.start.has_box(at) => ['$', '*'],
                () => [' ', '.'],
            };
            if self.is_goal(at) { on_goal } else { off_goal }
        };
        // Spaces at the edge would be lost in reading, so floor is spelled out if the player can get there.
        let (last_row, last_col) = (self.rows() as i32 - 1, self.cols() as i32 - 1);
        let is_open = self.interior().iter().any(|at| at.row % last_row.max(1) == 0 || at.col % last_col.max(1) == 0);
        let has_empty_row = (0..=last_row).any(|row| (0..=last_col).all(|col| tile(Pos::new(row, col)) == ' '));
        write_rows(f, self.rows(), self.cols(), |at| match tile(at) {
            ' ' if is_open || has_empty_row => '-',
            tile => tile,
        })
    }
}
