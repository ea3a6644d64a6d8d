//! Reading what a program claims, in any of the forms that people have it in.

use grid_core::judge::Claim;
use grid_core::text::{Diagnostic, Line, Lines, TextFault};

use super::answer::Answer;
use super::headings::{Heading, Headings};
use super::json;
use crate::game::words;

/// What keeping a line takes besides its text.
const LINE_BYTES: usize = 128;
/// A line of a route this long, under a heading, may have been wrapped.
const MIN_WRAPPED: usize = 40;

/// The most memory that the answers to `expected` puzzles may take.
pub(super) fn max_bytes(expected: usize) -> usize {
    (128 << 20) + 1024 * expected
}

/// The answers so far.
struct Reader<'a> {
    headings: Option<&'a Headings<'a>>,
    is_for_one_puzzle: bool,
    /// Whether any answer is in an `<answer>` tag.
    has_tags: bool,
    /// The puzzle that the last heading named. All the answers under it are for that one.
    heading: Option<usize>,
    answers: Vec<Answer>,
    /// The lines before the first answer.
    leading: Vec<String>,
    /// Whether the last answer is just a heading so far.
    is_under_heading: bool,
    /// Whether the next line may be more of the last route.
    may_go_on: bool,
    /// The text of a tag that has not been closed yet.
    open_tag: Option<String>,
    /// Whether the answer that is being read has had a tag.
    is_tagged: bool,
}

/// Reads the answers to `expected` puzzles. It fails if they are far longer than they could be.
pub(super) fn read(
    text: &[u8],
    expected: usize,
    headings: Option<&Headings>,
) -> Result<Vec<Answer>, Diagnostic<TextFault>> {
    let mut answers = match json::parse_whole(text, headings.is_some()) {
        Some(answers) => answers,
        None => read_lines(text, expected, headings)?,
    };
    for answer in &mut answers {
        if let (Some(headings), Claim::Solved { route: Some(route), .. }) = (headings, &mut answer.claim) {
            if !headings.accepts_words {
                *route = words::unwrapped(route);
            } else if !(headings.accepts_reverse_play && words::is_like_reverse(route)) {
                *route = words::in_letters(route);
            }
        }
    }
    Ok(answers)
}

/// Empty lines are layout, unless there are exactly `expected` lines with them: then each is an empty route.
fn read_lines(text: &[u8], expected: usize, headings: Option<&Headings>) -> Result<Vec<Answer>, Diagnostic<TextFault>> {
    let (mut lines, mut filler_began, limit) = (Lines::new(text), 0, max_bytes(expected));
    let mut reader = Reader {
        headings,
        is_for_one_puzzle: expected == 1,
        has_tags: headings.is_some() && words::has_tag(&String::from_utf8_lossy(text)),
        heading: None,
        answers: Vec::new(),
        leading: Vec::new(),
        is_under_heading: false,
        may_go_on: false,
        open_tag: None,
        is_tagged: false,
    };
    while let Some(line) = lines.next_line()? {
        if lines.offset() + LINE_BYTES * line.number() > limit {
            return Err(line.point(0, TextFault::TooMuchText { limit }));
        }
        if reader.take(&line) {
            filler_began = lines.offset();
        }
        lines.limit_filler(filler_began)?;
        reader.answers.last_mut().map_or(&mut reader.leading, |answer| &mut answer.lines).push(line.text().to_owned());
    }
    let (mut answers, is_generous) = (reader.answers, headings.is_some());
    let all = || reader.leading.iter().chain(answers.iter().flat_map(|answer| &answer.lines));
    let is_heading =
        |line: &str| !line.is_empty() && headings.is_some_and(|headings| headings.recognise(line).is_some());
    let is_bare =
        |line: &String| strip_heading(line.trim()).is_none() && !line.contains('{') && !is_heading(line.trim());
    if answers.len() < expected && all().count() == expected && all().all(is_bare) {
        answers = all().map(|line| Answer { lines: vec![line.clone()], ..parse(line.trim(), is_generous) }).collect();
    }
    Ok(answers)
}

impl Reader<'_> {
    /// Takes in a line, and says whether it was an answer or a heading.
    fn take(&mut self, line: &Line) -> bool {
        let may_go_on = std::mem::take(&mut self.may_go_on);
        let recognise = |content| self.headings.and_then(|headings| headings.recognise(content));
        // A model that was cut off leaves its tag open.
        if self.open_tag.is_some()
            && matches!(recognise(line.content()), Some(Heading::Puzzle { index: Some(_), answer: None }))
        {
            self.open_tag = None;
        }
        self.is_tagged = (self.is_tagged && self.open_tag.is_some()) || words::has_tag(line.content());
        let is_tagged = self.is_tagged;
        let Some(content) = self.outside_tags(line.content()).filter(|content| !content.is_empty()) else {
            return false;
        };
        match self.headings.and_then(|headings| headings.recognise(&content)).filter(|_| !is_tagged) {
            Some(Heading::Puzzle { index, answer }) => {
                self.begin(index);
                self.heading = index;
                if let Some(answer) = answer {
                    self.add(answer, false);
                    self.heading = None;
                }
            }
            Some(Heading::Numbered) if self.heading.is_none() => self.begin(None),
            Some(_) => return false,
            // Models wrap their answers in code fences, and people put comments between them.
            None if ["```", "//", "# "].iter().any(|start| content.starts_with(start)) => return false,
            // Where answers are tagged, a sentence outside the tags is reasoning.
            None if self.has_tags
                && !is_tagged
                && content.contains(' ')
                && !content.starts_with('{')
                && !words::is_like_route(&content) =>
            {
                return false;
            }
            None => self.add(&content, may_go_on),
        }
        true
    }

    /// The line, unless it is inside a tag that goes over many. An `<answer>` then comes whole at its end,
    /// and a `<think>` not at all.
    fn outside_tags(&mut self, content: &str) -> Option<String> {
        if self.headings.is_none() || (self.open_tag.is_none() && content.starts_with('{')) {
            return Some(content.into());
        }
        let mut text = self.open_tag.take().map_or(String::new(), |text| text + " ");
        let was_open = !text.is_empty();
        text += content;
        let is_open = |open: &str, close: &str| content.rfind(open) > content.rfind(close);
        let is_closing = content.contains("</answer>") || content.contains("</think>");
        if is_open("<answer>", "</answer>") || is_open("<think>", "</think>") || (was_open && !is_closing) {
            self.open_tag = Some(text);
            return None;
        }
        Some(words::untagged(&text).trim().into())
    }

    /// Starts an answer at a heading. Two headings in a row may be for the same puzzle.
    fn begin(&mut self, index: Option<usize>) {
        match self.answers.last_mut().filter(|_| self.is_under_heading) {
            Some(last) if index.is_none() || last.index == index => {}
            _ => self.answers.push(Answer {
                index,
                lines: std::mem::take(&mut self.leading),
                ..Answer::new(Claim::Nothing)
            }),
        }
        self.is_under_heading = true;
    }

    fn add(&mut self, content: &str, may_go_on: bool) {
        let is_letters = content.chars().all(|c| "lurdLURDS0123456789()[]* ".contains(c));
        let may_be_wrapped = self.headings.is_some() && is_letters && content.len() >= MIN_WRAPPED;
        if let Some(Answer { claim: Claim::Solved { route: Some(route), .. }, .. }) = self.answers.last_mut()
            && may_go_on
            && is_letters
        {
            *route += content;
            self.may_go_on = may_be_wrapped;
            return;
        }
        let after_heading = strip_heading(content);
        let text = after_heading.unwrap_or(content);
        let mut answer =
            if text.is_empty() { Answer::new(Claim::Nothing) } else { parse(text, self.headings.is_some()) };
        let heading = self.answers.pop_if(|_| self.is_under_heading && after_heading.is_none());
        self.may_go_on = may_be_wrapped && (heading.is_some() || self.is_for_one_puzzle);
        self.heading = self.heading.filter(|_| after_heading.is_none());
        answer.index = answer.index.or(self.heading);
        answer.lines = heading.map_or_else(|| std::mem::take(&mut self.leading), |heading| heading.lines);
        self.answers.push(answer);
        self.is_under_heading = text.is_empty();
    }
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

fn parse(content: &str, is_generous: bool) -> Answer {
    let is_word = |word: &str| content.trim_end_matches(['.', '!']).eq_ignore_ascii_case(word);
    if content.starts_with('{') && (content.ends_with('}') || !content.contains(": ")) {
        return json::parse(content, is_generous);
    }
    if content == "[" || content.starts_with("[{") {
        return Answer::new(Claim::Malformed("a JSON list must be all that the file holds".into()));
    }
    if is_word("impossible") {
        return Answer::new(Claim::Impossible);
    }
    if let Some(answer) = parse_own_line(content, is_generous) {
        return answer;
    }
    let (first, rest) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
    let is_numbering = first.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u64>().is_ok());
    if is_generous && is_numbering && !rest.starts_with(|c: char| c.is_ascii_digit()) {
        return parse(rest.trim(), false);
    }
    // In `2 up, 1 left` the first number is not the length of the whole route.
    let words = if is_generous { words::count_words(rest) } else { 0 };
    let counts_steps = words == 1 || (words > 1 && rest.contains(|c: char| c.is_ascii_digit()));
    Answer::new(match first.parse().ok().filter(|_| !counts_steps) {
        Some(moves) => {
            Claim::Solved { route: (!rest.is_empty()).then(|| rest.into()), moves: Some(moves), pushes: None }
        }
        None => Claim::route(content),
    })
}

/// `NAME: 8 pushes, 33 moves, optimal: ROUTE`. It is read from the right, as a title may hold anything.
fn parse_own_line(content: &str, is_generous: bool) -> Option<Answer> {
    let (head, last) = content.rsplit_once(':')?;
    let last = last.trim();
    if last.starts_with("unknown") || last == "invalid" {
        return Some(Answer::new(Claim::Nothing));
    }
    let summary = head.rsplit_once(": ").map_or("", |(_, summary)| summary);
    let figure = |name: &str| summary.split(", ").find_map(|part| part.strip_suffix(name)?.trim().parse().ok());
    let (moves, pushes) = (figure("moves"), figure("pushes"));
    if moves.is_none() {
        return Some(parse(last, is_generous));
    }
    let claim = Claim::Solved { route: Some(last.into()), moves, pushes };
    Some(Answer { optimal: Some(!summary.contains("not proved")), ..Answer::new(claim) })
}
