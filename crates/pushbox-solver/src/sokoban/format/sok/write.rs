//! Writing `.xsb` and `.sok` afresh, so that each line reads back as what it was.

use grid_core::text::{Line, Tiles};

use super::property::{Property, closes_comment};
use super::scan::{Kind, Scanned};
use crate::sokoban::format::entry::{About, Entry};

/// A note, made a `;` comment if it could pass for a row.
pub(crate) fn as_text(note: &str) -> String {
    let is_row_like = Scanned::new(Line::new(0, note), &Tiles::default()).is_row_like();
    if is_row_like { format!("; {note}") } else { note.into() }
}

pub(crate) fn write_xsb(entries: &[Entry]) -> String {
    let mut text = String::new();
    for entry in entries {
        let Ok(level) = entry.level() else { continue };
        if let Some(title) = entry.title() {
            let is_plain = title.starts_with(char::is_alphanumeric) && Property::parse(&format!("; {title}")).is_none();
            text += &format!("; {}{title}\n", if is_plain { "" } else { "Title: " });
        }
        text += &format!("{level}\n");
    }
    text
}

pub(crate) fn write_sok<'a>(header: &[&str], entries: impl Iterator<Item = &'a Entry>) -> String {
    let mut text = String::new();
    if !header.is_empty() {
        write_notes(header, &["title"], &mut text);
        text += "\n";
    }
    for entry in entries {
        text += &entry.level().map_or_else(|_| entry.invalid_rows.clone(), ToString::to_string);
        write_about(&entry.about, &mut text);
        text += "\n";
    }
    text
}

/// Appends all that goes under a board.
pub(crate) fn write_about(about: &About, text: &mut String) {
    text.extend(about.title.iter().map(|title| format!("Title: {title}\n")));
    text.extend(about.author.iter().map(|author| format!("Author: {author}\n")));
    write_notes(&about.notes, &["title", "author", "solution"], text);
    for game in &about.saved_games {
        let label = if game.label.is_empty() { "Solution".into() } else { as_text(&game.label) };
        *text += &format!("\n{label}\n{}\n", game.moves.replace(char::is_whitespace, ""));
        write_notes(&game.notes, &["solution"], text);
    }
}

/// Appends some notes as a `Comment:` block, whatever they say.
pub(crate) fn write_comment(notes: &[impl AsRef<str>], text: &mut String) {
    *text += "Comment:\n";
    for note in notes.iter().map(AsRef::as_ref) {
        let is_marker = closes_comment(note.trim())
            || Property::parse(note.trim()).is_some_and(|property| property.opens_comment());
        text.extend([if is_marker { "; " } else { "" }, note, "\n"]);
    }
    *text += "Comment-End:\n";
}

/// Properties stand by themselves, unless they have one of the `reserved` keys. All else goes in a
/// `Comment:` block, where nothing is taken for a title, a row or a route.
fn write_notes(notes: &[impl AsRef<str>], reserved: &[&str], text: &mut String) {
    let stands_alone = |note: &str| {
        let property =
            Property::parse(note).filter(|_| Scanned::new(Line::new(0, note), &Tiles::default()).kind == Kind::Remark);
        property.is_some_and(|property| {
            !property.opens_comment() && !reserved.iter().any(|key| property.key.starts_with(key))
        })
    };
    for run in notes.chunk_by(|a, b| stands_alone(a.as_ref()) == stands_alone(b.as_ref())) {
        match stands_alone(run[0].as_ref()) {
            true => text.extend(run.iter().flat_map(|note| [note.as_ref(), "\n"])),
            false => write_comment(run, text),
        }
    }
}
