//! Lines such as `Author: Me`.

/// The words that editors start a key with. Any other line with a colon may well be a title.
const KEYS: [&str; 12] = [
    "title",
    "author",
    "comment",
    "comment-end",
    "comment_end",
    "collection",
    "copyright",
    "date",
    "email",
    "homepage",
    "solution",
    "difficulty",
];

/// The other words of their keys, as in `Date of last change`. So `Date night: 2` is no property.
const QUALIFIERS: [&str; 11] =
    ["created", "modified", "of", "last", "change", "creation", "name", "url", "level", "rating", "end"];

/// The words in the keys of a solver's notes: those that are nothing else, and those that a title might have too.
const SOLVER_KEYS: [&str; 4] = ["solver", "optimizer", "optimiser", "solved"];
const FIGURE_KEYS: [&str; 14] = [
    "time",
    "elapsed",
    "runtime",
    "cpu",
    "memory",
    "moves",
    "pushes",
    "steps",
    "length",
    "nodes",
    "states",
    "positions",
    "method",
    "algorithm",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Property {
    /// In lower case.
    pub(super) key: String,
    pub(super) value: String,
}

impl Property {
    /// It may be inside a `;` comment, and there `;AUTHOR Me` needs no colon.
    pub(super) fn parse(content: &str) -> Option<Self> {
        let text = content.trim_start_matches(';').trim_start();
        let new = |key: &str, value: &str| Self { key: key.trim().to_ascii_lowercase(), value: value.trim().into() };
        let with_colon = text.split_once(':').filter(|(key, _)| is_key(key));
        let without = text.split_once(' ').filter(|&(key, _)| {
            let is_plainly_a_key =
                key.bytes().all(|byte| byte.is_ascii_uppercase()) || key.eq_ignore_ascii_case("author");
            content.starts_with(';') && is_plainly_a_key && is_key(key)
        });
        with_colon.or(without).map(|(key, value)| new(key, value))
    }

    /// A line such as `Solver: Festival` or, if it `is_past_moves`, `Time: 00:00:02` or `Solved in 2 s`.
    pub(super) fn of_solver(text: &str, is_past_moves: bool) -> Option<Self> {
        let sentence = ["Solved in ", "Solved by ", "Found by ", "Optimized by "]
            .iter()
            .find_map(|start| Some((*start, text.strip_prefix(start).filter(|_| is_past_moves)?)));
        let (key, value) = sentence.or_else(|| text.split_once(':'))?;
        let key = key.trim().to_ascii_lowercase();
        let has_word = |list: &[&str]| key.split([' ', '/', '-']).any(|word| list.contains(&word));
        let is_note = sentence.is_some() || has_word(&SOLVER_KEYS) || (is_past_moves && has_word(&FIGURE_KEYS));
        (is_note && !key.contains(|c: char| c.is_ascii_digit())).then(|| Self { key, value: value.trim().into() })
    }

    pub(super) fn opens_comment(&self) -> bool {
        self.key == "comment" && self.value.is_empty()
    }
}

fn is_key(key: &str) -> bool {
    let is_in = |list: &[&str], word: &str| list.iter().any(|known| known.eq_ignore_ascii_case(word));
    let mut words = key.split([' ', '/']).filter(|word| !word.is_empty());
    words.next().is_some_and(|first| {
        let is_known = |word: &str| is_in(&KEYS, word) || is_in(&QUALIFIERS, word);
        // A solution's label may say anything about it.
        first.eq_ignore_ascii_case("solution")
            || key.trim().eq_ignore_ascii_case("best solution")
            || (is_in(&KEYS, first) && words.all(is_known))
    })
}

/// Whether the line is `Comment-End:`.
pub(super) fn closes_comment(content: &str) -> bool {
    let start = content.get(.."comment-end".len()).unwrap_or_default();
    start.eq_ignore_ascii_case("comment-end") || start.eq_ignore_ascii_case("comment_end")
}
