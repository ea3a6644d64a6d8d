//! Writing a report as a line of JSON.

use grid_core::text::Lines;
use serde::Serialize;

use crate::text::is_control;

/// The most bytes in one JSON value.
pub(crate) const MAX_JSON: usize = Lines::<&[u8]>::MAX_LINE;

/// Appends a report as a line, in which the control characters that JSON allows raw are escaped too.
pub fn write_line(report: &impl Serialize, out: &mut Vec<u8>) {
    write_escaped(&serde_json::to_string(report).expect("a report has only strings for keys"), out);
}

fn write_escaped(json: &str, out: &mut Vec<u8>) {
    for part in json.split_inclusive(is_control) {
        let control = part.chars().next_back().filter(|&last| is_control(last));
        out.extend_from_slice(part.trim_end_matches(is_control).as_bytes());
        out.extend(control.map_or(String::new(), |control| format!("\\u{:04x}", control as u32)).bytes());
    }
    out.push(b'\n');
}
