//! What one line of text claims.

use grid_core::judge::Claim;

use super::answer::{Forms, Submitted};
use super::json;
use crate::route::words;

/// What follows `Maze #3` on its line, if that is how it starts.
pub(super) fn strip_heading(content: &str) -> Option<&str> {
    let word =
        content.get(..4).filter(|word| word.eq_ignore_ascii_case("maze") || word.eq_ignore_ascii_case("case"))?;
    let number = content[word.len()..].trim_start_matches([' ', '#']);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    // `Maze 3: 7 moves: ...` is our own line for a puzzle with that title.
    let is_heading =
        rest.len() < number.len() && (content.contains('#') || rest.len() <= 1) && !rest.contains(" moves");
    is_heading.then(|| rest.trim_start_matches([':', ' ']))
}

pub(super) fn parse(content: &str, forms: Forms) -> Submitted {
    let is_word = |word: &str| content.trim_end_matches(['.', '!']).eq_ignore_ascii_case(word);
    if content.starts_with('{') && (content.ends_with('}') || !content.contains(": ")) {
        return json::parse(content, forms);
    }
    if content == "[" || content.starts_with("[{") {
        return Submitted::new(Claim::Malformed("a JSON list must be all that the file holds".into()));
    }
    if forms.takes_numbers && words::is_numbers(content) {
        return Submitted::new(Claim::route(content));
    }
    if is_word("impossible") {
        return Submitted::new(Claim::Impossible);
    }
    if let Some(answer) = parse_own_line(content, forms) {
        return answer;
    }
    let (first, rest) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
    let is_numbering = first.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u64>().is_ok());
    if forms.is_generous && is_numbering && !rest.starts_with(|c: char| c.is_ascii_digit()) {
        return parse(rest.trim(), Forms { is_generous: false, ..forms });
    }
    // In `2 up, 1 left` the first number is not the length of the whole route.
    let words = if forms.is_generous { words::count_words(rest) } else { 0 };
    let counts_steps = words == 1 || (words > 1 && rest.contains(|c: char| c.is_ascii_digit()));
    Submitted::new(match first.parse().ok().filter(|_| !counts_steps) {
        Some(moves) => {
            Claim::Solved { route: (!rest.is_empty()).then(|| rest.into()), moves: Some(moves), pushes: None }
        }
        None => Claim::route(content),
    })
}

/// `NAME: 8 pushes, 33 moves, optimal: ROUTE`. It is read from the right, as a title may hold anything.
fn parse_own_line(content: &str, forms: Forms) -> Option<Submitted> {
    let (head, last) = content.rsplit_once(':')?;
    let last = last.trim();
    if last.starts_with("unknown") || last == "invalid" {
        return Some(Submitted::new(Claim::Nothing));
    }
    let summary = head.rsplit_once(": ").map_or("", |(_, summary)| summary);
    let figure = |name: &str| summary.split(", ").find_map(|part| part.strip_suffix(name)?.trim().parse().ok());
    let (moves, pushes) = (figure("moves"), figure("pushes"));
    if moves.is_none() {
        return Some(parse(last, forms));
    }
    let claim = Claim::Solved { route: Some(last.into()), moves, pushes };
    Some(Submitted { optimal: Some(!summary.contains("not proved")), ..Submitted::new(claim) })
}
