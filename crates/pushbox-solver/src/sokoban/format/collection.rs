//! A whole collection in memory.

use std::collections::HashSet;
use std::fmt;
use std::io::Read;

use super::entry::Entry;
use super::reader::Reader;
use super::{slc, sok};
use crate::sokoban::fault::ParseError;

/// Levels with their titles, authors, notes and saved games. It prints as it was read, in Sok format, with
/// any solutions that were added since.
///
/// ```
/// use pushbox_solver::sokoban::Collection;
///
/// let mut collection = Collection::read("Porch\n#####\n#@$.#\n#####\nAuthor: Me\n".as_bytes())?;
/// for entry in &mut collection.entries {
///     if let Some(route) = entry.level().ok().and_then(|level| level.solve().into_route()) {
///         entry.add_solution("mine", &route);
///     }
/// }
/// assert_eq!(collection.entries[0].author(), Some("Me"));
/// assert_eq!(collection.to_string(), "Porch\n#####\n#@$.#\n#####\nAuthor: Me\n\nSolution (mine)\nR\n\n");
/// # Ok::<(), pushbox_solver::sokoban::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Collection {
    /// Its levels in order, the invalid ones included.
    pub entries: Vec<Entry>,
}

/// A format to write a [`Collection`] in afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Boards and titles.
    Xsb,
    /// Everything.
    Sok,
    /// XML with boards, titles, authors and the collection's notes.
    Slc,
}

impl Collection {
    /// Reads all of `source`. A bad level is kept as such, so it fails only if the rest cannot be read.
    pub fn read(source: impl Read) -> Result<Self, ParseError> {
        let mut reader = Reader::new(source);
        std::iter::from_fn(|| reader.next_entry()).collect()
    }

    /// Joins Sok texts into one, in which each level has the title, the notes and the solutions that it had.
    ///
    /// That is one text after the other, if they read back so. But one may have its titles above the boards and another
    /// below, and then all are laid out afresh.
    #[doc(hidden)]
    pub fn join(texts: &[String]) -> String {
        let joined = texts.concat();
        let parts: Result<Vec<Self>, _> = texts.iter().map(|text| Self::read(text.as_bytes())).collect();
        let Ok(parts) = parts else { return joined };
        let all: Self = parts.into_iter().flat_map(|part| part.entries).collect();
        let is_same = |(one, other): (&Entry, &Entry)| {
            (one.level().ok(), one.title(), one.author(), one.notes(), one.saved_games())
                == (other.level().ok(), other.title(), other.author(), other.notes(), other.saved_games())
        };
        let reads_back = Self::read(joined.as_bytes()).is_ok_and(|again| {
            again.entries.len() == all.entries.len() && again.entries.iter().zip(&all.entries).all(is_same)
        });
        if reads_back { joined } else { sok::write_sok(&all.notes(), all.entries.iter()) }
    }

    /// The lines at the head of its file, or of each of its files.
    pub fn notes(&self) -> Vec<&str> {
        let mut headers: Vec<&[String]> = self.entries.iter().map(|entry| &*entry.about.header).collect();
        let mut seen = HashSet::new();
        headers.retain(|header| seen.insert(header.as_ptr()));
        let footers = self.entries.iter().flat_map(|entry| &entry.about.footer);
        headers.into_iter().flatten().chain(footers).map(String::as_str).collect()
    }

    /// Its valid levels in a format, laid out afresh. See [`losses`](Self::losses).
    pub fn convert(&self, format: Format) -> String {
        match format {
            Format::Xsb => sok::write_xsb(&self.entries),
            Format::Sok => sok::write_sok(&self.notes(), self.entries.iter().filter(|entry| entry.level.is_ok())),
            Format::Slc => slc::write(&self.notes(), &self.entries),
        }
    }

    /// What it has that the format cannot hold, in words.
    pub fn losses(&self, format: Format) -> Vec<&'static str> {
        let any = |has: fn(&Entry) -> bool| self.entries.iter().any(has);
        let has_control = |entry: &Entry| {
            let mut texts = entry.title().into_iter().chain(entry.author());
            texts.any(|text| !text.chars().all(slc::is_allowed))
        };
        let has_forbidden_characters = || any(has_control) || !self.notes().concat().chars().all(slc::is_allowed);
        let losses = [
            (any(|entry| entry.level.is_err()), "invalid levels"),
            (format == Format::Xsb && !self.notes().is_empty(), "the collection's notes"),
            (format == Format::Xsb && any(|entry| entry.author().is_some()), "authors"),
            (format != Format::Sok && any(|entry| !entry.notes().is_empty()), "the levels' notes"),
            (format != Format::Sok && any(|entry| !entry.saved_games().is_empty()), "saved solutions"),
            (format == Format::Slc && has_forbidden_characters(), "control characters"),
        ];
        losses.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect()
    }
}

impl FromIterator<Entry> for Collection {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        Self { entries: entries.into_iter().collect() }
    }
}

impl fmt::Display for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries.iter().try_for_each(|entry| entry.fmt(f))
    }
}
