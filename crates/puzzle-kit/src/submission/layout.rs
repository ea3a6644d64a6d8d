//! How an accepted answer differs from the bytes that a judge without a checker wants.

use super::answer::Submitted;
use crate::report::Difference;

/// The first difference between an answer's lines and the `expected` text.
pub(crate) fn first_difference(answer: &Submitted, expected: &str) -> Option<Difference> {
    let mut lines = answer.lines.iter().map(String::as_str);
    for wanted in expected.lines() {
        let cause = match lines.next() {
            Some(line) if line == wanted => continue,
            None => "a missing empty line after the answer".into(),
            Some(line) if line.trim() == wanted => format!("spaces round `{wanted}`"),
            Some(line) if line.trim().is_empty() => format!("an extra empty line before `{wanted}`"),
            Some(line) if wanted.starts_with("Maze") && line.contains(|c: char| c == '#' || c.is_whitespace()) => {
                format!("a wrong heading: `{line}`, not `{wanted}`")
            }
            Some(_) if wanted.starts_with("Maze") => format!("a missing heading `{wanted}`"),
            Some("Impossible") => "`Impossible` without its full stop".into(),
            Some(line) if [line, wanted].iter().all(|route| route.chars().all(|c| "NSWEnswe".contains(c))) => {
                return Some(Difference::Tie(format!("a tie: the route is optimal, but the judge's is {wanted}")));
            }
            Some(line) => format!("`{line}`, not `{wanted}`"),
        };
        return Some(Difference::Layout(cause));
    }
    lines.next().map(|_| Difference::Layout("an extra empty line after the answer".into()))
}

/// The difference that a file's lines, once split, no longer show.
pub(super) fn of_whole_file(text: &[u8]) -> Option<Difference> {
    let cause = match text.last() {
        _ if text.starts_with("\u{feff}".as_bytes()) => "a byte-order mark at the start",
        _ if text.contains(&b'\r') => "the lines end in CR or CRLF, not LF",
        Some(&byte) if byte != b'\n' => "a missing newline at the end",
        _ => return None,
    };
    Some(Difference::Layout(cause.into()))
}
