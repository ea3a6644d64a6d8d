//! What there is to say about an input as a whole, once it is read.

use grid_core::text::parse_header;

use super::json_lines;
use crate::game::{Notice, Reads, other_game};
use crate::io::{counted, diagnostic};

/// Whether a judge's input has text above its first header.
pub(super) fn has_preamble(head: &str) -> bool {
    let mut lines = head.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    lines.position(|line| parse_header(line).is_some_and(|size| size != (0, 0))).is_some_and(|above| above > 0)
}

/// How many puzzles an input had.
#[derive(Default)]
pub(super) struct Count {
    pub(super) read: usize,
    pub(super) selected: usize,
    pub(super) valid: usize,
}

/// What there is to say about a whole input, which begins with `head`.
pub(super) fn remarks<G: Reads>(file: &str, head: &str, count: Count) -> Vec<Notice> {
    let mut notices = Vec::new();
    // A lone `0 0` is a judge's input with nothing in it, and no mistake.
    let is_deliberate = count.read == 0 && G::HAS_JUDGE && head.lines().any(|line| parse_header(line) == Some((0, 0)));
    if count.read == 0 {
        let message = format!("no puzzle in {file}");
        notices.push(match is_deliberate {
            true => Notice::Warning(diagnostic::warning(&message)),
            false => Notice::Error(diagnostic::error(&message)),
        });
    } else if count.selected == 0 {
        let message = format!("--only selects nothing in {file}, which has {}", counted(count.read as u64, G::PLURAL));
        notices.push(Notice::Warning(diagnostic::warning(&message)));
    }
    if count.valid > 0 {
        return notices;
    }
    let has_unread_text = count.read == 0 && !is_deliberate && !head.trim().is_empty();
    let help = other_game(G::SIGNS, head).or_else(|| json_lines::hidden_by_text(head)).or_else(|| {
        let tiles = || "if its rows are in another alphabet, use --tiles FROM=TO".into();
        has_unread_text.then(|| json_lines::near_miss(head).unwrap_or_else(tiles))
    });
    notices.extend(help.map(|help| Notice::Warning(diagnostic::help(&help))));
    notices
}
