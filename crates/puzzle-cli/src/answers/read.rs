//! Reading what a program claims, in any of the forms that people have it in.

use std::io::Read;

use grid_core::judge::Claim;
use grid_core::text::{Diagnostic, Lines, TextFault};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    /// The puzzle that it names, if it is JSON that does.
    pub(crate) index: Option<usize>,
    pub(crate) claim: Claim,
    /// Whether it calls its route optimal, if it says.
    pub(crate) optimal: Option<bool>,
    pub(crate) goal: Option<String>,
    /// Its lines as they stand, from its heading up to the next answer.
    pub(crate) lines: Vec<String>,
}

impl Answer {
    fn new(claim: Claim) -> Self {
        Self { index: None, claim, optimal: None, goal: None, lines: Vec::new() }
    }
}

/// Reads the answers to `expected` puzzles. It fails if they are far longer than they could be.
///
/// Empty lines are layout, unless there are exactly `expected` lines with them: then each is an empty route.
pub(crate) fn read(source: impl Read, expected: usize) -> Result<Vec<Answer>, Diagnostic<TextFault>> {
    let (mut lines, mut answers) = (Lines::new(source), Vec::<Answer>::new());
    let (mut leading, mut is_under_heading, mut filler_began) = (Vec::new(), false, 0);
    // Each line counts for about the memory that keeping it takes.
    let limit = (128 << 20) + 1024 * expected;
    while let Some(line) = lines.next_line()? {
        let content = line.content();
        if lines.offset() + 128 * line.number() > limit {
            return Err(line.point(0, TextFault::TooMuchText { limit }));
        }
        // Models wrap their answers in code fences, and people put comments between them.
        if content.is_empty() || ["```", "//", "# "].iter().any(|start| content.starts_with(start)) {
            lines.limit_filler(filler_began)?;
        } else {
            filler_began = lines.offset();
            let after_heading = strip_heading(content);
            let text = after_heading.unwrap_or(content);
            let mut answer = if text.is_empty() { Answer::new(Claim::Nothing) } else { parse(text) };
            let heading = answers.pop_if(|_| is_under_heading && after_heading.is_none());
            answer.lines = heading.map_or_else(|| std::mem::take(&mut leading), |heading| heading.lines);
            answers.push(answer);
            is_under_heading = text.is_empty();
        }
        answers.last_mut().map_or(&mut leading, |answer| &mut answer.lines).push(line.text().to_owned());
    }
    let all = || leading.iter().chain(answers.iter().flat_map(|answer| &answer.lines));
    let is_bare = |line: &String| strip_heading(line.trim()).is_none() && !line.contains('{');
    if answers.len() < expected && all().count() == expected && all().all(is_bare) {
        return Ok(all().map(|line| Answer { lines: vec![line.clone()], ..parse(line.trim()) }).collect());
    }
    Ok(answers)
}

/// What follows `Maze #3` on its line, if that is how it starts.
fn strip_heading(content: &str) -> Option<&str> {
    let word =
        content.get(..4).filter(|word| word.eq_ignore_ascii_case("maze") || word.eq_ignore_ascii_case("case"))?;
    let number = content[word.len()..].trim_start_matches([' ', '#']);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    // `Maze 3: 7 moves: ...` is our own line for a puzzle with that title.
    let is_heading =
        rest.len() < number.len() && (content.contains('#') || rest.len() <= 1) && !rest.contains(" moves");
    is_heading.then(|| rest.trim_start_matches([':', ' ']))
}

fn parse(content: &str) -> Answer {
    let is_word = |word: &str| content.trim_end_matches(['.', '!']).eq_ignore_ascii_case(word);
    if content.starts_with('{') && (content.ends_with('}') || !content.contains(": ")) {
        return parse_json(content);
    }
    if content == "[" || content.starts_with("[{") {
        return Answer::new(Claim::Malformed("a JSON array: write one object a line instead".into()));
    }
    if is_word("impossible") {
        return Answer::new(Claim::Impossible);
    }
    if let Some(answer) = parse_own_line(content) {
        return answer;
    }
    let (first, rest) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
    Answer::new(match first.parse() {
        Ok(moves) => Claim::Solved { route: (!rest.is_empty()).then(|| rest.into()), moves: Some(moves), pushes: None },
        Err(_) => Claim::Solved { route: Some(content.into()), moves: None, pushes: None },
    })
}

/// `NAME: 8 pushes, 33 moves, optimal: ROUTE`. It is read from the right, as a title may hold anything.
fn parse_own_line(content: &str) -> Option<Answer> {
    let (head, last) = content.rsplit_once(':')?;
    let last = last.trim();
    if last.starts_with("unknown") || last == "invalid" {
        return Some(Answer::new(Claim::Nothing));
    }
    let summary = head.rsplit_once(": ").map_or("", |(_, summary)| summary);
    let figure = |name: &str| summary.split(", ").find_map(|part| part.strip_suffix(name)?.trim().parse().ok());
    let (moves, pushes) = (figure("moves"), figure("pushes"));
    if moves.is_none() {
        return Some(parse(last));
    }
    let claim = Claim::Solved { route: Some(last.into()), moves, pushes };
    Some(Answer { optimal: Some(!summary.contains("not proved")), ..Answer::new(claim) })
}

/// A whole number, however a script wrote it: `7`, `7.0` or `"7"`.
fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    let Some(value) = Option::<Value>::deserialize(deserializer)? else { return Ok(None) };
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let number = text.strip_suffix(".0").unwrap_or(&text).parse();
    number.map(Some).map_err(|_| D::Error::custom(format!("{value} is not a whole number")))
}

fn parse_json(content: &str) -> Answer {
    #[derive(Deserialize)]
    struct Record {
        #[serde(default, deserialize_with = "whole")]
        index: Option<u64>,
        status: Option<String>,
        route: Option<String>,
        #[serde(default, deserialize_with = "whole")]
        moves: Option<u64>,
        #[serde(default, deserialize_with = "whole")]
        pushes: Option<u64>,
        optimal: Option<bool>,
        goal: Option<String>,
    }
    let Record { index, status, route, moves, pushes, optimal, goal } = match serde_json::from_str(content) {
        Ok(record) => record,
        Err(error) => {
            // The number may still be legible, and it keeps the other answers in their places.
            let digits = content.split_once("\"index\"").map_or("", |(_, rest)| rest.trim_start_matches([':', ' ']));
            let index = digits.split(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
            return Answer { index, ..Answer::new(Claim::Malformed(format!("bad JSON: {error}"))) };
        }
    };
    let says_impossible =
        route.as_ref().is_some_and(|route| route.trim_end_matches('.').eq_ignore_ascii_case("impossible"));
    let claim = match status.as_deref() {
        _ if says_impossible => Claim::Impossible,
        Some("impossible") => Claim::Impossible,
        Some("unknown" | "invalid") => Claim::Nothing,
        _ if route.is_none() && moves.is_none() => Claim::Malformed("the object has no `route`".into()),
        _ => Claim::Solved { route, moves, pushes },
    };
    Answer { index: index.and_then(|index| index.try_into().ok()), optimal, goal, ..Answer::new(claim) }
}
