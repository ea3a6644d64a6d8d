//! A line of JSON on its way out.

use grid_core::text::Lines;
use serde_json::Value;

use super::text::is_control;

/// The most JSON that is one value.
pub(crate) const MAX_JSON: usize = Lines::<&[u8]>::MAX_LINE;

/// An object, written a field at a time, in order.
#[must_use]
pub(crate) struct Object(String);

impl Object {
    pub(crate) fn new() -> Self {
        Self(String::new())
    }

    /// Adds a field, unless its value is `None`.
    pub(crate) fn field(self, key: &'static str, value: impl Into<Value>) -> Self {
        match value.into() {
            Value::Null => self,
            value => self.json(key, &value.to_string()),
        }
    }

    /// Adds a field that is a list of strings, unless that is empty.
    pub(crate) fn strings(self, key: &'static str, items: &[String]) -> Self {
        if items.is_empty() { self } else { self.field(key, items) }
    }

    /// Adds a field that is an object.
    pub(crate) fn object(self, key: &'static str, value: Option<Self>) -> Self {
        match value {
            Some(Self(fields)) => self.json(key, &format!("{{{fields}}}")),
            None => self,
        }
    }

    /// Adds a field that is a list of objects.
    pub(crate) fn objects(self, key: &'static str, items: impl Iterator<Item = Self>) -> Self {
        let items: Vec<String> = items.map(|Self(fields)| format!("{{{fields}}}")).collect();
        self.json(key, &format!("[{}]", items.join(",")))
    }

    /// Adds a field that is a list of pairs of numbers. There may be millions.
    pub(crate) fn pairs(self, key: &'static str, pairs: impl Iterator<Item = [i32; 2]>) -> Self {
        let (mut list, mut digits) = (String::new(), [itoa::Buffer::new(); 2]);
        for [first, second] in pairs {
            let [one, other] = &mut digits;
            list.extend([if list.is_empty() { "[" } else { ",[" }, one.format(first), ",", other.format(second), "]"]);
        }
        self.json(key, &format!("[{list}]"))
    }

    fn json(mut self, key: &str, json: &str) -> Self {
        self.0.extend([if self.0.is_empty() { "\"" } else { ",\"" }, key, "\":", json]);
        self
    }

    /// Appends it as a line, in which the control characters that JSON allows raw are escaped too.
    pub(crate) fn write(self, out: &mut Vec<u8>) {
        out.push(b'{');
        for part in self.0.split_inclusive(is_control) {
            let control = part.chars().next_back().filter(|&last| is_control(last));
            out.extend_from_slice(part.trim_end_matches(is_control).as_bytes());
            out.extend(control.map_or(String::new(), |control| format!("\\u{:04x}", control as u32)).bytes());
        }
        out.extend_from_slice(b"}\n");
    }
}
