//! Answers as JSON objects.

use grid_core::judge::Claim;
use serde_json::{Deserializer, Value};

use super::answer::{Forms, Submitted};
use crate::json::MAX_JSON;
use crate::route::words;

/// All the answers of a text that cannot be read line by line: a list of objects, or objects that each go over many lines.
pub(super) fn parse_whole(text: &[u8], forms: Forms) -> Option<Vec<Submitted>> {
    let text = String::from_utf8_lossy(text);
    // A code fence leaves its line end, so that an error names the right line.
    let lines = || {
        let lines = text.trim_start_matches('\u{feff}').split_inclusive(['\n', '\r']);
        lines
            .map(|line| if line.starts_with("```") { line.trim_start_matches(|c: char| !c.is_control()) } else { line })
    };
    let opening: String = lines().flat_map(str::chars).filter(|c| !c.is_whitespace()).take(2).collect();
    if opening != "[{" && lines().map(str::trim).find(|line| !line.is_empty()) != Some("{") {
        return None;
    }
    if text.len() > MAX_JSON {
        return Some(vec![malformed(&format!("over {} MiB: write one object on each line", MAX_JSON >> 20))]);
    }
    let as_if_alone = |object: &Value| {
        let line = object.to_string();
        Submitted { lines: vec![line.clone()], ..parse(&line, forms) }
    };
    let mut answers = Vec::new();
    for value in Deserializer::from_str(&lines().collect::<String>()).into_iter() {
        match value {
            Ok(Value::Array(objects)) => answers.extend(objects.iter().map(as_if_alone)),
            Ok(object) => answers.push(as_if_alone(&object)),
            Err(error) => {
                answers.push(malformed(&error.to_string()));
                break;
            }
        }
    }
    Some(answers)
}

pub(super) fn parse(content: &str, forms: Forms) -> Submitted {
    let object = serde_json::from_str(content).map_err(|error| error.to_string());
    object.and_then(|object| answer(&object, forms)).unwrap_or_else(|error| {
        // The number may still be legible, and it keeps the other answers in their places.
        let digits = content.split_once("\"index\"").map_or("", |(_, rest)| rest.trim_start_matches([':', ' ']));
        let index = digits.split(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
        Submitted { index, ..malformed(&error) }
    })
}

fn malformed(cause: &str) -> Submitted {
    Submitted::new(Claim::Malformed(format!("bad JSON: {cause}")))
}

fn answer(object: &Value, forms: Forms) -> Result<Submitted, String> {
    let text = |value: &Value| value.as_str().map(str::to_owned);
    let route = route_text(&object["route"], forms)?;
    let [index, moves, pushes] = ["index", "moves", "pushes"].map(|key| field(object, key, "a whole number", whole));
    let (index, moves, pushes) = (index?, moves?, pushes?);
    let claim = match field(object, "status", "a string", text)?.as_deref() {
        _ if route.as_deref().is_some_and(says_impossible) => Claim::Impossible,
        Some("impossible") => Claim::Impossible,
        Some("unknown" | "invalid") => Claim::Nothing,
        _ if route.is_none() && moves.is_none() => Claim::Malformed("the object has no `route`".into()),
        _ => Claim::Solved { route, moves, pushes },
    };
    let (optimal, goal) =
        (field(object, "optimal", "true or false", Value::as_bool)?, field(object, "goal", "a string", text)?);
    Ok(Submitted { index: index.and_then(|index| index.try_into().ok()), optimal, goal, ..Submitted::new(claim) })
}

/// The answer that is just this `route` field.
pub(super) fn of_route(route: &Value, forms: Forms) -> Submitted {
    match route_text(route, forms) {
        Ok(Some(text)) if says_impossible(&text) => Submitted::new(Claim::Impossible),
        Ok(text) => Submitted::new(text.map_or(Claim::Nothing, Claim::route)),
        Err(cause) => malformed(&cause),
    }
}

fn says_impossible(route: &str) -> bool {
    words::untagged(route).trim().trim_end_matches('.').eq_ignore_ascii_case("impossible")
}

fn route_text(route: &Value, forms: Forms) -> Result<Option<String>, String> {
    let text = match route {
        Value::Null => return Ok(None),
        Value::Array(steps) if steps.first().is_some_and(Value::is_number) => {
            if !forms.takes_numbers {
                return Err("`route` is a list of numbers, and no order of actions is given".into());
            }
            // The last comma keeps a lone 10 from being read as 1 and 0.
            let numbers = steps.iter().map(|step| Some(format!("{},", whole(step)?))).collect::<Option<_>>();
            return numbers.map(Some).ok_or_else(|| "`route` has an action that is no whole number from 0".into());
        }
        Value::Array(steps) if forms.is_generous || forms.takes_numbers => {
            steps.iter().map(Value::as_str).collect::<Option<Vec<_>>>().map(|steps| steps.join(","))
        }
        route => route.as_str().map(str::to_owned),
    };
    text.map(Some).ok_or_else(|| "`route` is not a string".into())
}

fn field<T>(
    object: &Value,
    key: &str,
    expected: &str,
    read: impl Fn(&Value) -> Option<T>,
) -> Result<Option<T>, String> {
    match &object[key] {
        Value::Null => Ok(None),
        value => read(value).map(Some).ok_or_else(|| format!("`{key}` is not {expected}")),
    }
}

/// A whole number, however a script wrote it: `7`, `7.0` or `"7"`.
fn whole(value: &Value) -> Option<u64> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    text.strip_suffix(".0").unwrap_or(&text).parse().ok()
}
