//! Writing `.slc`.

use crate::sokoban::format::entry::Entry;

/// Whether XML can hold the character, even as a reference.
pub(crate) fn is_allowed(character: char) -> bool {
    !matches!(character, '\0'..='\u{8}' | '\u{b}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}')
}

fn escape(text: &str) -> String {
    let text = text.replace(|character| !is_allowed(character), "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn attribute(name: &str, value: Option<&str>) -> String {
    value.map_or(String::new(), |value| format!(" {name}=\"{}\"", escape(value)))
}

/// Takes out the first note that starts with one of the keys, and gives the rest of it.
fn take<'a>(notes: &mut Vec<&'a str>, keys: &[&str]) -> Option<&'a str> {
    let value = |note: &'a str| keys.iter().find_map(|key| note.strip_prefix(key));
    let index = notes.iter().position(|note| value(note).is_some())?;
    value(notes.remove(index)).map(str::trim)
}

pub(crate) fn write(notes: &[&str], entries: &[Entry]) -> String {
    let mut notes = notes.to_vec();
    let [title, email, url, author] =
        [&["Collection:", "Title:"][..], &["Email:"], &["Homepage:"], &["Author:"]].map(|keys| take(&mut notes, keys));
    let description = notes.join("\n");

    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n");
    // The schema requires these two, and the collection's `Copyright` and each `Id`, even if they are empty.
    for (name, value) in
        [("Title", title.or(Some(""))), ("Description", Some(&description)), ("Email", email), ("Url", url)]
    {
        xml.extend(value.map(|value| format!("  <{name}>{}</{name}>\n", escape(value))));
    }
    xml += &format!("  <LevelCollection{}>\n", attribute("Copyright", author.or(Some(""))));
    for entry in entries {
        let Ok(level) = entry.level() else { continue };
        let (id, copyright) = (attribute("Id", entry.title().or(Some(""))), attribute("Copyright", entry.author()));
        xml += &format!("    <Level{id} Width=\"{}\" Height=\"{}\"{copyright}>\n", level.cols(), level.rows());
        xml.extend(level.to_string().lines().map(|row| format!("      <L>{row}</L>\n")));
        xml += "    </Level>\n";
    }
    xml + "  </LevelCollection>\n</SokobanLevels>\n"
}
