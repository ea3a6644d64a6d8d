//! What one line can be, judged by itself. Whether it *is* a row depends on the board beside it.

use grid_core::text::{Line, Tiles};

use super::property::Property;
use super::separated::{parity, without_delimiters, without_spaces};
use crate::sokoban::format::xsb::{is_many_rows, is_run_length, tile};

const PLAYERS: [char; 4] = ['@', '+', 'p', 'P'];
const BOXES: [char; 4] = ['$', '*', 'b', 'B'];
/// The pieces that would change the answer, even outside the walls. A box on a goal would not.
const LOOSE_PIECES: [char; 7] = ['@', '+', 'p', 'P', '$', 'b', '.'];

/// More single letters than this in a frame spell a word, as in `# S O K O B A N #`.
const MAX_LONE_LETTERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// A `;` comment, a property, or part of a `Comment:` block: never a row.
    Remark,
    /// Other characters than tiles, and no wall to speak of.
    Text,
    /// Other characters than tiles, among walls: a heading, a banner, or a row with a fault in it.
    Foreign,
    /// Floor alone: an empty row, or a rule.
    Floor,
    /// Tiles with a piece and no wall.
    Pieces,
    /// Tiles with a wall.
    Row,
}

#[derive(Clone, Debug)]
pub(super) struct Scanned {
    pub(super) line: Line,
    /// The line in the usual tiles, if quoting or another alphabet makes that differ.
    translated: Option<Line>,
    /// The translated line without its separators, if it seems to have any.
    closed_up: Option<Line>,
    pub(super) kind: Kind,
    /// Whether it is between `Comment:` and `Comment-End:`.
    pub(super) is_in_comment: bool,
}

/// The line with the `>` marks of a quotation made spaces, if it has any.
pub(super) fn unquoted(line: &Line) -> Option<Line> {
    line.content().starts_with('>').then(|| {
        let (marks, rest) = line.text().split_at(line.text().len() - line.text().trim_start_matches(['>', ' ']).len());
        Line::new(line.number(), " ".repeat(marks.len()) + rest)
    })
}

impl Scanned {
    pub(super) fn new(line: Line, tiles: &Tiles) -> Self {
        let unquoted = unquoted(&line).filter(|_| tiles.get('>').is_none());
        let content = unquoted.as_ref().unwrap_or(&line).content();
        let is_comment = (content.starts_with(';') && tiles.get(';').is_none())
            || (content.starts_with("::") && tiles.get(':').is_none());
        let is_remark = is_comment || (content.contains(':') && Property::parse(content).is_some());
        let translated =
            if tiles.is_empty() { unquoted } else { Some(tiles.translate(unquoted.as_ref().unwrap_or(&line))) };
        let closed_up = without_delimiters(translated.as_ref().unwrap_or(&line)).filter(|_| !is_remark);
        let mut scanned = Self { line, translated, closed_up, kind: Kind::Remark, is_in_comment: false };
        scanned.kind = match classify(scanned.content()) {
            _ if is_remark => Kind::Remark,
            _ if scanned.content().is_empty() => Kind::Blank,
            Kind::Foreign if is_translated_word(scanned.line.content(), tiles) => Kind::Text,
            kind => kind,
        };
        scanned
    }

    /// The line in the usual tiles.
    pub(super) fn translated(&self) -> &Line {
        self.translated.as_ref().unwrap_or(&self.line)
    }

    /// The line as a row: in the usual tiles, with nothing between them.
    pub(super) fn row(&self) -> &Line {
        self.closed_up.as_ref().unwrap_or(self.translated())
    }

    /// If it is a row with a space after each cell: whether those cells are in even columns, 0, or odd ones, 1.
    pub(super) fn spaced_parity(&self) -> Option<usize> {
        parity(self.row()).filter(|_| self.kind == Kind::Row && self.closed_up.is_none() && !self.has_counts())
    }

    /// Takes the spaces of a row that has a [`spaced_parity`](Self::spaced_parity) for separators.
    pub(super) fn close_up(&mut self) {
        self.closed_up = Some(without_spaces(self.row()));
    }

    /// Whether it is a row that is not also like a heading.
    pub(super) fn is_plain_row(&self) -> bool {
        self.kind == Kind::Row && !self.is_numbered_heading()
    }

    fn content(&self) -> &str {
        self.row().content()
    }

    /// Whether it is nothing but tiles.
    pub(super) fn is_clean(&self) -> bool {
        matches!(self.kind, Kind::Floor | Kind::Pieces | Kind::Row)
    }

    pub(super) fn has_walls(&self) -> bool {
        matches!(self.kind, Kind::Row | Kind::Foreign)
    }

    /// Whether it may be part of a board.
    pub(super) fn is_row_like(&self) -> bool {
        self.is_clean() || self.kind == Kind::Foreign
    }

    /// Whether it has a player between two walls. A board is looked for round each such line.
    pub(super) fn is_seed(&self) -> bool {
        match self.kind {
            Kind::Row => self.content().split('|').any(|row| between_walls(row).contains(PLAYERS)),
            Kind::Foreign => self.has_walled('@'),
            _ => false,
        }
    }

    /// How many players it has. The letters `p` and `P` count only in a row with a wall.
    pub(super) fn players(&self) -> usize {
        match self.kind {
            Kind::Row => self.content().matches(PLAYERS).count(),
            Kind::Pieces => self.content().matches(['@', '+']).count(),
            _ => 0,
        }
    }

    pub(super) fn has_box(&self) -> bool {
        self.is_clean() && self.content().contains(BOXES)
    }

    /// Whether it has this piece between two walls, and not in a word or a sentence.
    pub(super) fn has_walled(&self, piece: char) -> bool {
        let inside = between_walls(self.content());
        self.has_walls() && stands_alone(inside, piece) && inside.split(' ').filter(|part| has_word(part)).count() < 2
    }

    /// Whether it has any box, goal or player between two walls.
    pub(super) fn has_walled_piece(&self) -> bool {
        self.kind == Kind::Row
            && between_walls(self.content()).contains(|c| LOOSE_PIECES.contains(&c) || BOXES.contains(&c))
    }

    pub(super) fn has_loose_piece(&self) -> bool {
        self.content().contains(LOOSE_PIECES)
    }

    /// Whether it has a loose piece that is not between two walls, as `## 1.` does.
    pub(super) fn has_stray_piece(&self) -> bool {
        self.content().matches(LOOSE_PIECES).count() > between_walls(self.content()).matches(LOOSE_PIECES).count()
    }

    pub(super) fn has_counts(&self) -> bool {
        self.content().contains(is_run_length)
    }

    /// Whether it is several rows, joined by `|`.
    pub(super) fn is_many_rows(&self) -> bool {
        is_many_rows(self.content())
    }

    /// Whether it is a whole level in one line, with a fault in it.
    pub(super) fn is_faulty_level(&self) -> bool {
        self.kind == Kind::Foreign && self.content().matches('|').count() >= 2 && !self.content().ends_with('|')
    }

    /// Whether it is like `## 12` or `#1a`: walls at its start alone, and then a number.
    pub(super) fn is_numbered_heading(&self) -> bool {
        let rest = self.content().trim_start_matches('#');
        !rest.contains('#') && rest.trim_start().starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether it is nothing but wall.
    pub(super) fn is_solid(&self) -> bool {
        self.kind == Kind::Row && self.content().chars().all(|c| c == '#')
    }

    /// Whether it starts and ends with a wall.
    pub(super) fn is_framed(&self) -> bool {
        self.has_walls() && self.content().starts_with('#') && self.content().ends_with('#')
    }

    /// Whether it writes floor at its edge as `-` or `_`.
    pub(super) fn spells_floor(&self) -> bool {
        self.content().trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['-', '_'])
            || self.content().ends_with(['-', '_'])
    }

    /// Whether it is words among walls, or a caption in a frame such as `# No. 1 #`, as in a banner.
    pub(super) fn is_prose(&self) -> bool {
        let inside = self.content().trim_matches('#');
        let is_padded =
            self.is_framed() && inside.starts_with(' ') && inside.ends_with(' ') && !inside.contains(['#', '@', '$']);
        let has_number = inside.contains(|c: char| c.is_ascii_digit());
        let is_spelt_out =
            inside.split(' ').filter(|part| part.len() == 1 && part.starts_with(char::is_alphabetic)).count()
                > MAX_LONE_LETTERS;
        (self.kind == Kind::Foreign && self.has_word()) || (is_padded && (has_number || is_spelt_out))
    }

    pub(super) fn has_word(&self) -> bool {
        has_word(self.content())
    }
}

fn classify(content: &str) -> Kind {
    let is_clean = content.chars().all(|c| tile(c).is_some() || is_run_length(c)) && has_whole_runs(content);
    match content.matches('#').count() {
        0 if !is_clean => Kind::Text,
        1 if !is_clean && has_word(content) => Kind::Text,
        _ if !is_clean => Kind::Foreign,
        0 if content.contains(LOOSE_PIECES) || content.contains(BOXES) => Kind::Pieces,
        0 if content.contains(['-', '_']) => Kind::Floor,
        0 => Kind::Text,
        _ => Kind::Row,
    }
}

/// Whether some of the line's tiles are just letters of a word, as the walls of `Wide Way` are if `W` is wall.
fn is_translated_word(content: &str, tiles: &Tiles) -> bool {
    content.split(|c: char| !c.is_alphabetic()).any(|word| {
        let others = word.chars().filter(|&letter| tiles.get(letter).is_none()).count();
        (2..word.chars().count()).contains(&others)
    })
}

/// Whether every count has something to repeat, and every bracket is closed.
fn has_whole_runs(content: &str) -> bool {
    !content.ends_with(|c: char| c.is_ascii_digit()) && content.matches('(').count() == content.matches(')').count()
}

/// Whether three different letters or digits stand together, or two letters of another script. A row in a
/// foreign alphabet, such as `# BXX #`, seldom has that.
fn has_word(content: &str) -> bool {
    content.split(|c: char| !c.is_alphanumeric()).any(|run| {
        let mut rest = run.chars();
        let Some((first, second)) = rest.next().and_then(|first| Some((first, rest.find(|&c| c != first)?))) else {
            return false;
        };
        !run.is_ascii() || rest.any(|c| c != first && c != second)
    })
}

/// What lies between the first wall and the last.
fn between_walls(row: &str) -> &str {
    row.split_once('#').and_then(|(_, rest)| rest.rsplit_once('#')).map_or("", |(inside, _)| inside)
}

/// Whether the text has the piece other than inside a word, as in `me@home` or `$5`.
fn stands_alone(text: &str, piece: char) -> bool {
    text.match_indices(piece).any(|(at, _)| {
        let (before, after) = (text[..at].chars().next_back(), text[at + 1..].chars().next());
        let is_letter = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
        !has_word(text) || !(is_letter(before) || is_letter(after))
    })
}
