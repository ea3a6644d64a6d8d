//! Whether an answer is in the judge's own format. Empty lines, and spaces round a line, make no difference.

use grid_core::judge::Claim;

use super::answer::Submitted;
use crate::solving::JudgeFormat;

/// The most characters of a line that a message quotes.
const MAX_QUOTED: usize = 60;

/// Whether an answer says more than a judge's on purpose, as `puzzle` can: in JSON, or with a route for a count.
pub(crate) fn says_more(format: JudgeFormat, answer: &Submitted) -> bool {
    let is_json = answer.lines.iter().any(|line| line.starts_with('{'));
    let is_route = |route: &str| route.chars().all(|letter| "UDLR".contains(letter));
    is_json
        || (format.heading.is_none()
            && matches!(&answer.claim, Claim::Solved { route: Some(route), .. } if is_route(route)))
}

/// How the answer to case `index` strays from the format, if it does.
pub(crate) fn stray_from(format: JudgeFormat, answer: &Submitted, index: usize) -> Option<String> {
    let mut lines = answer.lines.iter().map(|line| line.trim_ascii()).filter(|line| !line.is_empty());
    let not = |wanted: &str, line: Option<&str>| match line {
        Some(line) => format!("expected {wanted}, not `{}`", line.chars().take(MAX_QUOTED).collect::<String>()),
        None => format!("expected {wanted}, but the answer ends"),
    };
    if let Some(heading) = format.heading.map(|heading| format!("{heading}{index}")) {
        let line = lines.next();
        if line != Some(&heading) {
            return Some(not(&format!("`{heading}`"), line));
        }
    }
    let is_solved = |line: &str| line.chars().all(|letter| format.alphabet.contains(letter)) && !line.starts_with('0');
    match lines.next() {
        Some(line) if line == format.impossible || is_solved(line) => {
            lines.next().map(|line| not("the next answer", Some(line)))
        }
        line => Some(not(&format!("{} or `{}`", format.solved, format.impossible), line)),
    }
}
