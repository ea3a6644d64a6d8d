//! Reading `.slc`.

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, BufRead, Read};
use std::sync::Arc;

use grid_core::text::{Diagnostic, Line, Lines, Tiles};
use quick_xml::escape::{resolve_predefined_entity, unescape_with};
use quick_xml::events::{BytesStart, Event};

use crate::sokoban::fault::{Fault, ParseError};
use crate::sokoban::format::alphabet::restore_hidden_goal;
use crate::sokoban::format::entry::{About, Entry, SavedGame, one_line};
use crate::sokoban::format::{sok, xsb};

const MAX_DEPTH: usize = 32;
/// The most that the entities of a file may expand to: each one that it declares, and all those in one element.
const MAX_ENTITY: usize = 4 << 10;
const MAX_ELEMENT: usize = 4 << 20;

/// What reading up to the end of the next level gave, and the warnings about it.
type Step = (Result<Option<Entry>, ParseError>, Vec<ParseError>);

/// The lines again as a stream, now surely UTF-8, for the XML parser.
#[derive(Debug)]
struct Text<R> {
    lines: Lines<R>,
    line: Line,
    bytes: Vec<u8>,
    taken: usize,
    /// The offset at which the last level ended.
    began: usize,
    failure: Option<ParseError>,
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl<R: Read> BufRead for Text<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.taken == self.bytes.len() {
            match self.lines.limit_filler(self.began).and_then(|()| self.lines.next_line()) {
                Ok(None) => {}
                Ok(Some(line)) => {
                    (self.bytes, self.taken) = ([line.text().as_bytes(), b"\n"].concat(), 0);
                    self.line = line;
                }
                Err(error) => {
                    self.failure = Some(error);
                    return Err(io::ErrorKind::InvalidData.into());
                }
            }
        }
        Ok(&self.bytes[self.taken..])
    }

    fn consume(&mut self, count: usize) {
        self.taken += count;
    }
}

#[derive(Debug)]
pub(crate) struct Entries<R> {
    xml: quick_xml::Reader<Text<R>>,
    depth: usize,
    tiles: Tiles,
    /// What is known of the collection, as Sok notes.
    header: Arc<[String]>,
    /// What has been learnt of it since the last level, for the next one to carry.
    news: Vec<String>,
    /// The entities that the file declares, by name.
    entities: HashMap<String, String>,
    /// It reads one level ahead, so that the last can carry what follows it.
    ahead: Option<Step>,
}

impl<R: Read> Entries<R> {
    pub(crate) fn new(lines: Lines<R>, tiles: Tiles) -> Self {
        let text = Text { lines, line: Line::default(), bytes: Vec::new(), taken: 0, began: 0, failure: None };
        let mut xml = quick_xml::Reader::from_reader(text);
        xml.config_mut().expand_empty_elements = true;
        Self { xml, depth: 0, tiles, header: Arc::default(), news: Vec::new(), entities: HashMap::new(), ahead: None }
    }

    pub(crate) fn next(&mut self, warnings: &mut Vec<ParseError>) -> Result<Option<Entry>, ParseError> {
        let (mut entry, mut its_warnings) = self.ahead.take().unwrap_or_else(|| self.step());
        warnings.append(&mut its_warnings);
        if let Ok(Some(entry)) = &mut entry {
            self.ahead = Some(self.step());
            if matches!(self.ahead, Some((Ok(None) | Err(_), _))) && !self.news.is_empty() {
                entry.about.footer = std::mem::take(&mut self.news);
                sok::write_comment(&entry.about.footer, &mut entry.source);
            }
        }
        entry
    }

    fn step(&mut self) -> Step {
        let mut warnings = Vec::new();
        let entry = self.level(&mut warnings).map_err(|message| {
            let text = self.xml.get_mut();
            let column = String::from_utf8_lossy(&text.bytes[..text.taken]).trim_end().chars().count().max(1);
            let here = Diagnostic::new(Fault::Xml(message), text.line.number(), column, text.line.text());
            text.failure.take().unwrap_or(here)
        });
        let text = self.xml.get_mut();
        text.began = text.lines.offset();
        warnings.extend(text.lines.warning());
        (entry, warnings)
    }

    fn level(&mut self, warnings: &mut Vec<ParseError>) -> Result<Option<Entry>, String> {
        let (mut buffer, mut text, mut rows) = (Vec::new(), String::new(), Vec::new());
        let (mut about, mut is_in_level) = (About::default(), false);
        loop {
            buffer.clear();
            match self.xml.read_event_into(&mut buffer).map_err(describe)? {
                Event::Start(_) if self.depth == MAX_DEPTH => {
                    return Err(format!("nested more than {MAX_DEPTH} deep"));
                }
                Event::Start(tag) => {
                    self.depth += 1;
                    text.clear();
                    match tag.local_name().as_ref() {
                        "Level" => {
                            about.title = self.attribute(&tag, "Id")?;
                            about.author = self.attribute(&tag, "Copyright")?;
                            is_in_level = true;
                        }
                        "LevelCollection" => {
                            self.note("Author: ", &self.attribute(&tag, "Copyright")?.unwrap_or_default())
                        }
                        _ => {}
                    }
                }
                Event::Text(part) => text.push_str(&part.xml10_content()),
                Event::CData(part) => text.push_str(&part.xml10_content()),
                Event::GeneralRef(name) => match name.resolve_char_ref().map_err(describe)? {
                    Some(character) => text.push(character),
                    None => text.push_str(
                        self.entity(&name)
                            .filter(|_| text.len() < MAX_ELEMENT)
                            .ok_or("an unknown entity, or too many")?,
                    ),
                },
                Event::DocType(declarations) => self.declare(&declarations.xml10_content()),
                Event::End(tag) => {
                    self.depth -= 1;
                    match tag.local_name().as_ref() {
                        "L" if text.trim().is_empty() => rows.push(self.row("-")),
                        "L" => rows.push(self.tiles.translate(&self.row(text.trim_matches('\n')))),
                        "Level" => {
                            return Ok(Some(self.entry(rows, about, warnings)));
                        }
                        "Title" if !is_in_level => self.note("Collection: ", &text),
                        "Email" if !is_in_level => self.note("Email: ", &text),
                        "Url" if !is_in_level => self.note("Homepage: ", &text),
                        "Description" if !is_in_level => text.lines().for_each(|line| self.note("", line)),
                        _ if !is_in_level || text.trim().is_empty() => {}
                        "Solution" => about.saved_games.push(SavedGame::new("Solution", one_line(&text))),
                        name => about.notes.push(format!("{name}: {}", one_line(&text))),
                    }
                    text.clear();
                }
                Event::Eof if self.depth == 0 => return Ok(None),
                Event::Eof => return Err("the file ends inside an element".into()),
                _ => {}
            }
        }
    }

    /// Learns each `<!ENTITY name "text">`. One that names another file is not read, and so stays unknown.
    fn declare(&mut self, declarations: &str) {
        for declaration in declarations.split("<!ENTITY").skip(1) {
            let Some((name, rest)) = declaration.trim_start().split_once(char::is_whitespace) else { continue };
            let quoted =
                ['"', '\''].into_iter().find_map(|quote| rest.trim_start().strip_prefix(quote)?.split_once(quote));
            let text = quoted.filter(|(text, _)| text.len() <= MAX_ENTITY);
            let text = text.and_then(|(text, _)| unescape_with(text, |name| self.entity(name)).ok());
            if let Some(text) = text.filter(|text| text.len() <= MAX_ENTITY && self.entities.len() < MAX_ENTITY) {
                self.entities.entry(name.into()).or_insert(text.into_owned());
            }
        }
    }

    fn entity(&self, name: &str) -> Option<&str> {
        resolve_predefined_entity(name).or_else(|| self.entities.get(name).map(String::as_str))
    }

    fn attribute(&self, tag: &BytesStart, name: &str) -> Result<Option<String>, String> {
        let Some(attribute) = tag.try_get_attribute(name).map_err(describe)? else { return Ok(None) };
        let mut length = 0;
        let entity =
            |name: &str| self.entity(name).inspect(|text| length += text.len()).filter(|_| length < MAX_ELEMENT);
        let value = unescape_with(&attribute.value, entity).map_err(describe)?;
        Ok(Some(one_line(&value)).filter(|value| !value.is_empty()))
    }

    fn row(&self, text: &str) -> Line {
        Line::new(self.xml.get_ref().line.number(), text)
    }

    fn note(&mut self, key: &str, value: &str) {
        if !value.trim().is_empty() {
            self.news.push(format!("{key}{}", one_line(value)));
        }
    }

    fn entry(&mut self, mut rows: Vec<Line>, mut about: About, warnings: &mut Vec<ParseError>) -> Entry {
        if rows.is_empty() {
            rows.push(self.row("-"));
        }
        restore_hidden_goal(&mut rows, &self.tiles);
        let mut source: String = self.news.iter().map(|note| sok::as_text(note) + "\n").collect();
        if !self.news.is_empty() {
            self.header = std::mem::take(&mut self.news).into();
        }
        about.header = Arc::clone(&self.header);
        let rows_source: String = rows.iter().flat_map(|row| [row.text(), "\n"]).collect();
        source.extend(["\n", &rows_source]);
        sok::write_about(&about, &mut source);
        let level = xsb::parse(&rows).map(|(level, warning)| {
            warnings.extend(warning.map(|warning| warning.with_title(about.title.clone())));
            level
        });
        Entry::new(level, about, source).with_rows(rows_source)
    }
}

/// The innermost cause, which is the one with the details.
fn describe(error: impl Error) -> String {
    let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
    causes.last().map_or_else(String::new, ToString::to_string)
}
