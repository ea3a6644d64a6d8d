//! Text on its way out. A user's text stays text, in a terminal and in JSON.

use std::borrow::Cow;

use serde::Serialize;

/// Whether a terminal would obey the character instead of showing it.
fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// A user's text, with each control character replaced by one harmless character.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let harmless = |character: char| if character == '\t' { ' ' } else { char::REPLACEMENT_CHARACTER };
    text.chars().map(|character| if is_control(character) { harmless(character) } else { character }).collect()
}

/// Appends a line of JSON, in which the control characters that JSON allows raw are escaped too.
pub(crate) fn push_json(out: &mut Vec<u8>, value: &impl Serialize) {
    let json = serde_json::to_string(value).expect("plain records always serialize");
    if json.bytes().all(|byte| byte < 0x7f) {
        out.extend_from_slice(json.as_bytes());
    } else {
        for character in json.chars() {
            let text = if is_control(character) { format!("\\u{:04x}", character as u32) } else { character.into() };
            out.extend_from_slice(text.as_bytes());
        }
    }
    out.push(b'\n');
}

/// A count with its noun, given in the plural: `1 push`, `2 pushes`.
pub(crate) fn counted(count: u64, plural: &str) -> String {
    let singular =
        plural.strip_suffix("shes").map_or_else(|| plural.trim_end_matches('s').into(), |stem| format!("{stem}sh"));
    format!("{count} {}", if count == 1 { &singular } else { plural })
}
