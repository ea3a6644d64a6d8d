//! The lines that people put between answers to say which is which.

use std::collections::HashMap;

const NOUNS: [&str; 6] = ["level", "stage", "puzzle", "board", "problem", "map"];
const LABELS: [&str; 6] = ["solution", "solutions", "answer", "answers", "route", "moves"];

/// The headings that the answers to some stages or levels may have.
#[derive(Debug, Default)]
pub(crate) struct Headings<'a> {
    /// Each title, with its puzzle unless several have it.
    titles: HashMap<&'a str, Option<usize>>,
    /// Whether a bare number is an answer, and so cannot be a title.
    accepts_counts: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Heading {
    /// An answer follows, for this puzzle if that is known.
    Puzzle(Option<usize>),
    /// It says nothing.
    Comment,
}

impl<'a> Headings<'a> {
    pub(crate) fn new(titles: impl Iterator<Item = (usize, &'a str)>, accepts_counts: bool) -> Self {
        let mut headings = Self { titles: HashMap::new(), accepts_counts };
        for (index, title) in titles {
            headings.titles.entry(title).and_modify(|index| *index = None).or_insert(Some(index));
        }
        headings
    }

    /// What a line is, unless it may be an answer.
    pub(super) fn recognise(&self, content: &str) -> Option<Heading> {
        let text = content.trim_matches(|c: char| "#;*=-_:".contains(c) || c.is_whitespace());
        let is_marked = content.starts_with(['#', ';', '=']) || content.starts_with("**");
        let is_route = content.chars().all(|c| "lurdsLURDS*".contains(c));
        let is_count = self.accepts_counts && content.parse::<u64>().is_ok();
        let titled = [content, text].into_iter().find_map(|title| self.titles.get(title));
        let (noun, number) = text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let noun = noun.trim_end_matches([' ', '#', '_', '-']).to_ascii_lowercase();
        let is_label = LABELS.contains(&noun.as_str());
        match titled {
            Some(&index) if !is_route && !is_count => Some(Heading::Puzzle(index)),
            _ if !number.is_empty() && (NOUNS.contains(&noun.as_str()) || is_label) && noun != "moves" => {
                Some(Heading::Puzzle(number.parse().ok().filter(|_| !is_label)))
            }
            _ if is_label
                || (is_marked && !is_route && !content.contains(" moves"))
                || content.chars().all(|c| c == '-') =>
            {
                Some(Heading::Comment)
            }
            _ => None,
        }
    }
}
