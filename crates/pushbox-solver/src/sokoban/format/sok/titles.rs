//! Which board a title belongs to.
//!
//! A title between two boards could be for either, so that is decided once for a file, from the first gap
//! that shows it. If none does, the end of the file decides: titles are below if the last board has one
//! under it. `Title:` lines and bare titles are decided apart, as a file may have both.

use std::ops::Range;

use super::gap::{Gap, Note, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Above,
    Below,
}

/// What is known of where one kind of title goes.
#[derive(Clone, Debug, Default)]
struct Evidence {
    place: Option<Place>,
    /// Whether a gap has come that cannot be split until the place is known.
    is_wanted: bool,
    /// The last title of this kind, whichever board it was for.
    last: Option<String>,
}

impl Evidence {
    fn is_pending(&self) -> bool {
        self.is_wanted && self.place.is_none()
    }

    /// Whether the title continues a series, as `Level 2` does after `Level 1`.
    fn continues(&self, title: &str) -> bool {
        let words = |title: &str| title.replace(|c: char| c.is_ascii_digit(), "");
        self.last.as_deref().is_some_and(|last| words(last) == words(title) && words(title) != title)
    }
}

/// A file's way with titles.
#[derive(Clone, Debug, Default)]
pub(super) struct Convention {
    keyed: Evidence,
    bare: Evidence,
    /// Whether the first board has a bare title above it.
    has_bare_head: bool,
    /// How many more of the doubtful bare titles touch just the board above than do not.
    leaning: isize,
    /// Whether any of them touches the board above.
    has_touched: bool,
    gaps: usize,
}

/// Where a paragraph stands in its gap.
struct Contact {
    above: bool,
    below: bool,
}

impl Contact {
    fn of(gap: &Gap, line: usize) -> Self {
        Self {
            above: !gap.notes[..line].iter().any(Note::is_blank),
            below: !gap.notes[line..].iter().any(Note::is_blank),
        }
    }
}

impl Convention {
    /// Starts from the text before the first board.
    pub(super) fn new(head: &Gap) -> Self {
        let own = head.last_paragraph();
        let keyed = head.find("title", own.clone()).and_then(|line| head.notes[line].value("title")).map(str::to_owned);
        let bare = bare_title(head, own).map(|line| head.notes[line].text.clone());
        Self {
            has_bare_head: bare.is_some(),
            keyed: Evidence { place: keyed.is_none().then_some(Place::Below), is_wanted: false, last: keyed },
            bare: Evidence { last: bare, ..Evidence::default() },
            ..Self::default()
        }
    }

    /// Whether the gaps so far cannot be split yet.
    pub(super) fn is_pending(&self) -> bool {
        self.keyed.is_pending() || self.bare.is_pending()
    }

    /// Learns what it can from the text between two boards.
    pub(super) fn observe(&mut self, gap: &Gap) {
        if self.keyed.place.is_none() {
            self.observe_keyed(gap);
        }
        if self.bare.place.is_none() {
            self.observe_bare(gap);
        }
        self.gaps += 1;
    }

    fn observe_keyed(&mut self, gap: &Gap) {
        let (first, last) = (gap.find("title", 0..gap.notes.len()), gap.find("title", gap.last_paragraph()));
        let Some(line) = last.or(first) else { return };
        let (contact, title) = (Contact::of(gap, line), gap.notes[line].value("title").unwrap_or_default());
        self.keyed.place = match (contact.above, contact.below) {
            (false, true) => Some(Place::Above),
            (true, false) => Some(Place::Below),
            _ if last.is_none() => Some(Place::Below),
            _ => (self.gaps == 0 && self.keyed.continues(title)).then_some(Place::Above),
        };
        self.keyed.is_wanted = true;
    }

    fn observe_bare(&mut self, gap: &Gap) {
        let own = gap.last_paragraph();
        let (under, above) = (gap.title_under_board(), bare_title(gap, own.clone()));
        let Some(line) = under.filter(|line| above.is_none() || own.contains(line)) else {
            // The title over the next board is apart from any line under the last.
            self.bare.place = above.filter(|_| own.start > 0).map(|_| Place::Above);
            return;
        };
        let (contact, title) = (Contact::of(gap, line), &gap.notes[above.unwrap_or(line)].text);
        let leans_below = contact.above && !contact.below;
        self.bare.place = match () {
            () if contact.below && !contact.above => Some(Place::Above),
            () if self.gaps == 0 && self.bare.continues(title) => Some(Place::Above),
            () if leans_below && !self.has_bare_head && gap.notes[line].role == Role::Comment => Some(Place::Below),
            () => None,
        };
        self.leaning += if leans_below { 1 } else { -1 };
        self.has_touched |= contact.above;
        self.bare.is_wanted = true;
        self.bare.last = Some(gap.notes[line].text.clone());
    }

    /// Decides what is still open from the text after the last board or, if that is too far off, without it.
    pub(super) fn conclude(&mut self, tail: Option<&Gap>) {
        let has_keyed = tail.is_some_and(|tail| tail.find("title", 0..tail.notes.len()).is_some());
        self.keyed.place.get_or_insert(if has_keyed { Place::Below } else { Place::Above });
        let is_below = match tail.map(|tail| tail.title_under_board().map(|line| &tail.notes[line])) {
            None => self.leaning > 0,
            Some(None) => false,
            // With nothing to compare, a plain line under a board is a note.
            Some(Some(note)) if !self.bare.is_wanted => {
                !self.has_bare_head && self.gaps == 0 && note.role == Role::Comment
            }
            Some(Some(note)) => {
                // One plain line between two boards and one after them may as well be a title and a farewell.
                let is_habit = self.has_touched || self.gaps > 1 || note.role == Role::Comment;
                self.leaning > 0 || (!self.has_bare_head && is_habit) || self.bare.continues(&note.text)
            }
        };
        self.bare.place.get_or_insert(if is_below { Place::Below } else { Place::Above });
    }

    pub(super) fn has_bare_titles_below(&self) -> bool {
        self.bare.place == Some(Place::Below)
    }

    /// Where the notes of the board above end, and the text that leads in the board below starts.
    pub(super) fn start_of_lead(&self, gap: &Gap) -> usize {
        let (own, end) = (gap.last_paragraph(), gap.notes.len());
        let (paragraph, touches_below) = (&gap.notes[own.clone()], own.end == end);
        let has_title_key = self.keyed.place == Some(Place::Above) && gap.find("title", own.clone()).is_some();
        let has_properties = paragraph.iter().any(|note| matches!(note.role, Role::Property(_)));
        let leads = match own.start {
            _ if paragraph.iter().any(|note| note.role == Role::Moves) && (paragraph.len() > 1 || !touches_below) => {
                false
            }
            0 if has_properties => has_title_key && touches_below,
            _ if self.has_bare_titles_below() => has_title_key || (own.start > 0 && touches_below),
            0 => paragraph.iter().filter(|note| note.role != Role::Ornament).count() == 1,
            _ if has_properties => touches_below || has_title_key,
            _ => touches_below || !is_prose(paragraph),
        };
        let last_comment = own.clone().next_back().filter(|&last| gap.notes[last].role == Role::Comment);
        match leads {
            true => own.start,
            false => last_comment.filter(|_| !self.has_bare_titles_below()).unwrap_or(end),
        }
    }

    /// Where the first board's own text starts. What precedes it is about the whole collection.
    pub(super) fn start_of_first_lead(&self, head: &Gap) -> usize {
        let own = head.last_paragraph();
        let is_its_own = match head.find("title", own.clone()) {
            Some(_) => self.keyed.place != Some(Place::Below),
            None => !self.has_bare_titles_below() && bare_title(head, own.clone()).is_some(),
        };
        if is_its_own { own.start } else { head.notes.len() }
    }
}

/// Whether a paragraph is a sentence over several lines, and not a title with a note under it.
fn is_prose(paragraph: &[Note]) -> bool {
    let [first, .., last] = paragraph else { return false };
    let is_sentence =
        first.text.ends_with(',') || (last.text.ends_with(['.', '!']) && first.text.split(' ').count() > 2);
    is_sentence && paragraph.iter().all(|note| note.role == Role::Plain)
}

/// The bare title in a paragraph above a board: its last `; comment`, or else its first plain line.
pub(super) fn bare_title(gap: &Gap, paragraph: Range<usize>) -> Option<usize> {
    let notes = &gap.notes[paragraph.clone()];
    let touches_board = paragraph.end == gap.notes.len();
    let found = match notes {
        // A title such as `R` is also a route.
        [only] if only.role == Role::Moves && (touches_board || paragraph.start == 0) => Some(0),
        _ if notes.iter().any(|note| note.role == Role::Moves) || (!touches_board && is_prose(notes)) => None,
        _ => notes
            .iter()
            .rposition(|note| note.role == Role::Comment)
            .or_else(|| notes.iter().position(Note::may_be_title)),
    };
    found.map(|offset| paragraph.start + offset)
}
