//! Puzzles as JSON: an object with a `board` on each line, or a bare board, or a whole file of one value.

use std::collections::VecDeque;
use std::io::Read;

use grid_core::text::{Diagnostic, Line, Lines, TextFault};
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Deserializer, Value};

use super::case::OwnFields;
use super::json_detection::Framing;
use super::notice::Problem;
use crate::json::MAX_JSON;

/// One puzzle's JSON.
#[derive(Debug)]
pub(super) struct Record {
    /// The rows, with a line break between them.
    pub(super) board: String,
    pub(super) title: Option<String>,
    /// The route that leads to the position that is asked about.
    pub(super) after: Option<String>,
    /// The line that it starts on.
    line: Line,
}

impl Record {
    /// Moves a problem from its place in the board to the board's place in the input.
    pub(super) fn locate(&self, problem: &Problem) -> Problem {
        let cause = format!("row {}, column {} of the board: {}", problem.line(), problem.column(), problem.cause());
        self.blame("board", cause)
    }

    /// A problem at the field `key`.
    pub(super) fn blame(&self, key: &str, cause: String) -> Problem {
        let content = self.line.content();
        let offset = content.find(&format!("\"{key}\"")).map_or(0, |at| content[..at].chars().count());
        self.line.point(offset, cause).with_title(self.title.clone())
    }
}

pub(super) struct Records<R> {
    lines: Lines<R>,
    framing: Framing,
    /// Values that are read and not yet given out, each with its line.
    values: VecDeque<Result<(Value, Line), Problem>>,
    pub(super) has_ended: bool,
    pub(super) has_other_fields: bool,
    /// Those of the last record, whether or not it was valid.
    pub(super) own: Option<Box<OwnFields>>,
}

impl<R: Read> Records<R> {
    pub(super) fn new(source: R, framing: Framing) -> Self {
        Self {
            lines: Lines::new(source),
            framing,
            values: VecDeque::new(),
            has_ended: false,
            has_other_fields: false,
            own: None,
        }
    }

    pub(super) fn warning(&mut self) -> Option<Diagnostic<TextFault>> {
        self.lines.warning()
    }

    /// A bad line does not end the input.
    pub(super) fn next(&mut self) -> Option<Result<Record, Problem>> {
        self.own = None;
        if self.values.is_empty() && !self.has_ended {
            match self.read() {
                Ok(lines) => {
                    let id = lines.first().filter(|_| self.framing == Framing::Lines).and_then(written_id);
                    self.own = id.map(|id| OwnFields { id: Some(id), route: None }.into());
                    self.parse(&lines);
                }
                Err(error) => {
                    let is_one_line = self.framing == Framing::Lines
                        && matches!(error.cause(), TextFault::Binary | TextFault::LongLine { .. });
                    self.has_ended = !is_one_line || self.lines.skip_line::<TextFault>().is_err();
                    return Some(Err(error.map(|fault| match fault {
                        TextFault::Binary if is_one_line => "the line has a zero byte".into(),
                        fault => fault.to_string(),
                    })));
                }
            }
        }
        Some(self.values.pop_front()?.and_then(|(mut value, line)| {
            let mut keys = value.as_object().into_iter().flat_map(|fields| fields.keys());
            self.has_other_fields |= keys.any(|key| key != "board" && key != "title");
            let mut take = |key| value.get_mut(key).map(Value::take).filter(|field| !field.is_null());
            let (id, route) = (take("id"), take("route"));
            let id = self.own.take().and_then(|own| own.id).or_else(|| to_raw_value(&id?).ok());
            self.own = (id.is_some() || route.is_some()).then(|| OwnFields { id, route }.into());
            record(&value, line)
        }))
    }

    /// The next line, or all of them.
    fn read(&mut self) -> Result<Vec<Line>, Diagnostic<TextFault>> {
        let mut lines = Vec::new();
        while let Some(line) = self.lines.next_visible()? {
            if self.framing == Framing::Lines {
                return Ok(vec![line]);
            } else if self.lines.offset() > MAX_JSON {
                return Err(line.point(0, TextFault::TooMuchText { limit: MAX_JSON }));
            }
            lines.push(line);
        }
        Ok(lines)
    }

    fn parse(&mut self, lines: &[Line]) {
        let text: String = lines.iter().flat_map(|line| [line.content(), "\n"]).collect();
        let (mut stream, mut index, mut counted) = (Deserializer::from_str(&text).into_iter(), 0, 0);
        loop {
            let start = text.len() - text[stream.byte_offset()..].trim_start().len();
            index += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
            match stream.next() {
                None => break,
                Some(Ok(Value::Array(items))) if items.first().is_some_and(Value::is_object) => {
                    // Each would have to carry the whole line, if the list is all on one.
                    let start =
                        Line::new(lines[index].number(), lines[index].text().chars().take(1).collect::<String>());
                    self.values.extend(items.into_iter().map(|item| Ok((item, start.clone()))));
                }
                Some(Ok(value)) => self.values.push_back(Ok((value, lines[index].clone()))),
                Some(Err(error)) => break self.values.push_back(Err(syntax_error(&error, lines))),
            }
        }
    }
}

/// The `id` of a line that is one object, as it is written. A bad character in another field does not hide it.
fn written_id(line: &Line) -> Option<Box<RawValue>> {
    #[derive(Deserialize)]
    struct Fields {
        id: Option<Box<RawValue>>,
    }
    let text = Some(line.content()).filter(|text| text.starts_with('{') && text.contains("\"id\""))?;
    serde_json::from_str::<Fields>(text).ok()?.id
}

fn syntax_error(error: &serde_json::Error, lines: &[Line]) -> Problem {
    let (line, bytes) = match lines.get(error.line().saturating_sub(1)) {
        Some(line) => (line, error.column()),
        None => (&lines[lines.len() - 1], usize::MAX),
    };
    let offset = line.content().char_indices().take_while(|&(at, _)| at + 1 < bytes).count();
    let message = error.to_string();
    line.point(offset, format!("bad JSON: {}", message.split(" at line ").next().unwrap_or_default()))
}

fn record(value: &Value, line: Line) -> Result<Record, Problem> {
    let title = match &value["title"] {
        Value::Null => None,
        Value::String(title) => Some(title.clone()).filter(|title| !title.is_empty()),
        other => Some(other.to_string()),
    };
    let board = match value {
        Value::Object(fields) => fields.get("board").ok_or("the object has no `board`").and_then(rows),
        board => rows(board),
    };
    match board.and_then(|board| Ok((board, route(&value["after"])?))) {
        Ok((board, after)) => Ok(Record { board, title, after, line }),
        Err(cause) => Err(line.point(0, cause).with_title(title)),
    }
}

fn route(after: &Value) -> Result<Option<String>, &'static str> {
    const SHAPE: &str = "`after` is a route: a string, or a list of steps that are strings";
    match after {
        Value::Null => Ok(None),
        Value::String(route) => Ok(Some(route.clone())),
        Value::Array(steps) => {
            Ok(Some(steps.iter().map(Value::as_str).collect::<Option<Vec<_>>>().ok_or(SHAPE)?.join(",")))
        }
        _ => Err(SHAPE),
    }
}

fn rows(board: &Value) -> Result<String, &'static str> {
    const SHAPE: &str = "a board is a string, a list of strings, or a list of lists of single characters";
    let cell =
        |cell: &Value| cell.as_str().map_or_else(|| cell.to_string(), str::to_owned).parse::<char>().map_err(|_| SHAPE);
    let row = |row: &Value| match row {
        Value::String(row) => Ok(row.clone()),
        Value::Array(cells) => cells.iter().map(cell).collect(),
        _ => Err(SHAPE),
    };
    let text = match board {
        Value::String(text) => text.clone(),
        Value::Array(rows) => rows.iter().map(row).collect::<Result<Vec<String>, _>>()?.join("\n"),
        _ => return Err(SHAPE),
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
