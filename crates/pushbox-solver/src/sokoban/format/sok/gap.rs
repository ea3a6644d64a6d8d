//! The text between two boards, or before the first or after the last: what each line of it says.

use std::ops::Range;

use super::property::{Property, closes_comment};
use super::scan::{Kind, Scanned, unquoted};
use crate::sokoban::format::entry::{About, SavedGame};

/// A line of moves with spaces in it could be words, unless it has this many letters or is plainly labelled.
const MIN_SPACED_MOVES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// An empty line, or a rule that stands in for one.
    Blank,
    Property(Property),
    Moves,
    /// A `;` comment, which may be a title.
    Comment,
    /// Any other line that may be a title.
    Plain,
    /// A note that is never a title: a `::` comment, part of a banner or of a `Comment:` block.
    Aside,
    /// An underline, or an end of a `Comment:` block. It says nothing.
    Ornament,
}

#[derive(Clone, Debug)]
pub(super) struct Note {
    pub(super) role: Role,
    /// What it says, without any `;` before it.
    pub(super) text: String,
    /// The line as it stands.
    source: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Gap {
    pub(super) notes: Vec<Note>,
}

fn is_rule(content: &str) -> bool {
    let is_fence = content.starts_with("```") || content.starts_with("~~~");
    is_fence || (content.len() >= 3 && content.chars().all(|c| "-_=*#.~+ ".contains(c)))
}

/// Whether a line only parts things, however short it is.
fn is_divider(content: &str) -> bool {
    is_rule(content) || (!content.is_empty() && content.chars().all(|c| "-_=*~+/|<>—–─━═·• ".contains(c)))
}

/// Whether the text is part of a saved game. One that `follows` a label or other moves may be less plainly so.
fn is_moves(text: &str, follows: bool) -> bool {
    let letters = text.matches(|c| "lurdLURD".contains(c)).count();
    let is_notation = text.chars().all(|c| "lurdLURD0123456789()[]* \t".contains(c));
    let is_plain = letters > 0 && (follows || letters >= MIN_SPACED_MOVES || !text.contains(char::is_whitespace));
    is_notation && (is_plain || (follows && !is_rule(text) && text.contains([')', ']', '*'])))
}

/// Whether a short word that could be moves is a title such as `Dull` or `L2`. No solution ends in a count, or
/// in a walk if its pushes are marked.
fn is_like_title(text: &str) -> bool {
    const MAX_TITLE: usize = 8;
    let rest = text.strip_prefix(['L', 'U', 'R', 'D']).unwrap_or_default();
    let is_word = rest.len() >= 2 && rest.chars().all(|c| c.is_ascii_lowercase());
    text.len() <= MAX_TITLE && is_moves(text, false) && (is_word || text.ends_with(|c: char| c.is_ascii_digit()))
}

/// Whether the text is mostly moves. Under a label it is kept as a saved game, so that its fault is reported.
fn is_mistyped_moves(text: &str) -> bool {
    !text.contains(char::is_whitespace) && 2 * text.matches(|c| "lurdLURD".contains(c)).count() >= text.len()
}

impl Note {
    pub(super) fn is_blank(&self) -> bool {
        self.role == Role::Blank
    }

    /// Its value, if it is a property with this key and has one.
    pub(super) fn value(&self, key: &str) -> Option<&str> {
        match &self.role {
            Role::Property(property) if property.key == key && !property.value.is_empty() => Some(&property.value),
            _ => None,
        }
    }

    pub(super) fn may_be_title(&self) -> bool {
        matches!(self.role, Role::Comment | Role::Plain)
    }

    fn says_nothing(&self) -> bool {
        match &self.role {
            Role::Property(property) => property.opens_comment(),
            role => matches!(role, Role::Blank | Role::Ornament),
        }
    }

    /// Whether it is the label of a solution, with no moves of its own.
    fn is_bare_label(&self) -> bool {
        self.text.to_lowercase().starts_with("solution") && self.value("solution").is_none()
    }

    fn is_solution_label(&self) -> bool {
        let text = self.text.to_lowercase();
        ["solution", "snapshot", "save"].iter().any(|word| text.contains(word))
    }
}

impl Gap {
    /// `is_quoted` says that the boards beside it are, so that `>` is no part of its text.
    pub(super) fn new(lines: &[Scanned], is_quoted: bool) -> Self {
        let mut notes: Vec<Note> = Vec::with_capacity(lines.len());
        let mut is_past_moves = false;
        for (index, scanned) in lines.iter().enumerate() {
            let unquoted = unquoted(&scanned.line).filter(|_| is_quoted);
            let content = unquoted.as_ref().unwrap_or(&scanned.line).content();
            let text = content.trim_start_matches(';').trim_start();
            let [above, below] = [index.wrapping_sub(1), index + 1].map(|index| lines.get(index));
            let is_between = |holds: fn(&Scanned) -> bool| above.is_some_and(holds) && below.is_some_and(holds);
            let is_under_label = notes.last().is_some_and(Note::is_bare_label);
            let follows_label = notes.last().is_some_and(|last| last.role == Role::Moves || last.is_solution_label());
            let is_in_banner = [above, below].into_iter().flatten().any(|line| line.is_framed() && line.is_prose());
            let role = match Property::parse(content).or_else(|| Property::of_solver(text, is_past_moves)) {
                _ if scanned.is_in_comment && (content.is_empty() || closes_comment(content)) => Role::Ornament,
                _ if scanned.is_in_comment || content.starts_with("::") => Role::Aside,
                _ if content.is_empty() || scanned.kind == Kind::Blank => Role::Blank,
                Some(property) => Role::Property(property),
                _ if is_like_title(content) && (!follows_label || (below.is_none() && !is_under_label)) => Role::Plain,
                _ if is_moves(content, follows_label) || (is_under_label && is_mistyped_moves(content)) => Role::Moves,
                _ if content.starts_with(';') && (text.is_empty() || is_divider(text)) => Role::Ornament,
                _ if content.starts_with(';') => Role::Comment,
                _ if scanned.is_solid() && is_in_banner => Role::Ornament,
                _ if is_divider(content) && is_between(|line| line.kind != Kind::Blank) => Role::Ornament,
                _ if is_divider(content) => Role::Blank,
                _ if scanned.is_framed() && is_between(Scanned::is_framed) => Role::Aside,
                _ => Role::Plain,
            };
            is_past_moves |= role == Role::Moves || matches!(&role, Role::Property(it) if it.key.contains("solution"));
            // A diagram keeps its indentation.
            let text = if scanned.is_in_comment { scanned.line.text().trim_end() } else { text };
            notes.push(Note { role, text: text.into(), source: scanned.line.text().into() });
        }
        Self { notes }
    }

    pub(super) fn source(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().flat_map(|note| [note.source.as_str(), "\n"])
    }

    /// Splits off the lines from `start` on.
    pub(super) fn split_off(&mut self, start: usize) -> Self {
        Self { notes: self.notes.split_off(start) }
    }

    /// The last run of lines that are not blank.
    pub(super) fn last_paragraph(&self) -> Range<usize> {
        let end = self.notes.iter().rposition(|note| !note.is_blank()).map_or(0, |last| last + 1);
        self.notes[..end].iter().rposition(Note::is_blank).map_or(0, |blank| blank + 1)..end
    }

    /// The first line with this key, short of any saved game, which may have a title and author of its own.
    pub(super) fn find(&self, key: &str, within: Range<usize>) -> Option<usize> {
        within
            .take_while(|&index| self.notes[index].role != Role::Moves)
            .find(|&index| self.notes[index].value(key).is_some())
    }

    /// The first line that says anything, if that can be a title.
    pub(super) fn title_under_board(&self) -> Option<usize> {
        let first = self.notes.iter().position(|note| !matches!(note.role, Role::Blank | Role::Ornament))?;
        let is_label = self.notes.get(first + 1).is_some_and(|next| next.role == Role::Moves);
        (self.notes[first].may_be_title() && !is_label).then_some(first)
    }

    /// Adds what these lines say of a level to `about`, but for the line that was taken for its title.
    pub(super) fn describe(&self, title: Option<usize>, about: &mut About) {
        let author = self.find("author", 0..self.notes.len()).filter(|_| about.author.is_none());
        let mut notes = self.notes.iter().enumerate().filter(|&(index, _)| Some(index) != title).peekable();
        let games_before = about.saved_games.len();
        while let Some((index, note)) = notes.next() {
            let is_over_moves = notes.peek().is_some_and(|(_, next)| next.role == Role::Moves);
            let (label, moves) = match &note.role {
                _ if note.says_nothing() => continue,
                Role::Property(property) if Some(index) == author => {
                    about.author = Some(property.value.clone());
                    continue;
                }
                Role::Property(Property { key, value }) if key.contains("solution") && is_moves(value, true) => {
                    (note.text.split(':').next().unwrap_or_default(), value.as_str())
                }
                Role::Moves => ("", note.text.as_str()),
                _ if is_over_moves && (note.may_be_title() || note.is_solution_label()) => (note.text.as_str(), ""),
                _ => {
                    let game = about.saved_games[games_before..].last_mut();
                    game.map_or(&mut about.notes, |game| &mut game.notes).push(note.text.clone());
                    continue;
                }
            };
            // The moves may be wrapped over many lines.
            let mut game = SavedGame::new(label, moves);
            while let Some((_, more)) = notes.next_if(|(_, next)| next.role == Role::Moves) {
                game.moves += &more.text;
            }
            about.saved_games.push(game);
        }
    }

    /// All that these lines say, as the notes of a whole collection.
    pub(super) fn into_header(self) -> Vec<String> {
        self.notes.into_iter().filter(|note| !note.says_nothing()).map(|note| note.text).collect()
    }
}
