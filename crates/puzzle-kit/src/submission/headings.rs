//! The lines that people put between answers to say which is which.

use std::collections::HashMap;

use crate::game::Game;
use crate::route::words::is_like_route;

/// The words that a puzzle's number follows.
const NOUNS: [&str; 6] = ["level", "stage", "puzzle", "board", "problem", "map"];
/// The words that announce an answer, or say something about it.
const LABELS: [&str; 7] = ["solution", "solutions", "answer", "answers", "route", "moves", "pushes"];

/// The headings that the answers to some stages or levels may have.
#[derive(Debug)]
pub(super) struct Headings<'a> {
    /// Each title, with its puzzle unless several have it.
    titles: HashMap<&'a str, Option<usize>>,
    pub(super) game: Game,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Heading<'a> {
    /// It names a puzzle: this one, if that is known. The answer may be on the same line.
    Puzzle { index: Option<usize>, answer: Option<&'a str> },
    /// It numbers an answer, as `Solution 2` does.
    Numbered,
    /// It says nothing.
    Comment,
}

fn undecorated(text: &str) -> &str {
    text.trim_matches(|c: char| "#;*=-_~:.[]".contains(c) || c.is_whitespace())
}

/// The word that a text starts with, in lower case; the number after it; and the rest.
fn parts(text: &str) -> (String, Option<usize>, &str) {
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let rest = rest.trim_start_matches([' ', '#', '_', '-']);
    let (digits, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    (word.to_ascii_lowercase(), digits.parse().ok(), rest)
}

impl<'a> Headings<'a> {
    pub(super) fn new(game: Game, titles: impl Iterator<Item = (usize, &'a str)>) -> Self {
        let mut headings = Self { titles: HashMap::new(), game };
        for (index, title) in titles {
            headings.titles.entry(title).and_modify(|index| *index = None).or_insert(Some(index));
        }
        headings
    }

    /// Whether a bare number is an answer, and so cannot be a title.
    fn accepts_counts(&self) -> bool {
        self.game == Game::Bloxorz
    }

    /// What a line is, unless it may be just an answer.
    pub(super) fn recognise<'t>(&self, content: &'t str) -> Option<Heading<'t>> {
        // Our own lines, such as `Level 3: 7 moves: ...`, say more than a route, and come in order.
        let is_own_line = content.contains(" moves") && content.matches(": ").count() > 1;
        let is_bare_answer = content.contains(char::is_alphabetic) && is_like_route(content);
        if is_own_line || is_bare_answer || (self.accepts_counts() && content.parse::<u64>().is_ok()) {
            return None;
        }
        let (head, tail) = content.rsplit_once(':').unwrap_or((content, ""));
        let answer = Some(tail.trim()).filter(|tail| is_like_route(tail) && !self.titles.contains_key(tail));
        if let Some(index) = self.titled(content).or_else(|| self.titled(content.strip_prefix("Title:")?)) {
            return Some(Heading::Puzzle { index, answer: None });
        }
        if let Some(index) = self.titled(head).filter(|_| answer.is_some()) {
            return Some(Heading::Puzzle { index, answer });
        }
        let (word, number, rest) = parts(undecorated(content));
        let is_hash =
            word.is_empty() && rest.is_empty() && content.strip_prefix('#').is_some_and(|rest| !rest.starts_with(' '));
        let is_label = LABELS.contains(&word.as_str());
        match number {
            Some(_) if (NOUNS.contains(&word.as_str()) || is_hash) && !rest.starts_with(char::is_alphanumeric) => {
                Some(Heading::Puzzle { index: number, answer })
            }
            _ if is_label
                && answer.is_some_and(|answer| self.accepts_counts() || answer.contains(char::is_alphabetic)) =>
            {
                None
            }
            Some(_) if is_label && rest.is_empty() && !content.contains(": ") => Some(Heading::Numbered),
            _ if is_label
                || undecorated(content).is_empty()
                || content.starts_with(['#', ';', '='])
                || content.starts_with("**") =>
            {
                Some(Heading::Comment)
            }
            _ => None,
        }
    }

    /// The puzzle with this title, if it is a title.
    fn titled(&self, text: &str) -> Option<Option<usize>> {
        [text.trim(), undecorated(text)].into_iter().find_map(|title| self.titles.get(title)).copied()
    }
}
