//! Making entries of the boards and the text round them.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use grid_core::text::{Line, Lines, Tiles};

use super::boards::first_board;
use super::gap::Gap;
use super::scan::Scanned;
use super::titles::{Convention, bare_title};
use super::window::Window;
use crate::sokoban::fault::ParseError;
use crate::sokoban::format::alphabet::restore_hidden_goal;
use crate::sokoban::format::entry::{About, Entry};
use crate::sokoban::format::xsb;

/// The most lines that are held back while it is unknown where titles go: a few megabytes.
const MAX_HELD_LINES: usize = 30_000;

/// A board, and the text between it and the board before.
#[derive(Debug)]
struct Block {
    before: Gap,
    rows: Vec<Line>,
    source: String,
    fault: Option<ParseError>,
}

#[derive(Debug)]
pub(crate) struct Entries<R> {
    window: Window<R>,
    /// The boards that have been found. The first one's `before` has lost the last level's notes.
    blocks: VecDeque<Block>,
    held_lines: usize,
    convention: Option<Convention>,
    /// The notes at the head of the file, once the first entry is out.
    header: Option<Arc<[String]>>,
    is_quoted: bool,
    /// The text after the last board, once the input has ended.
    tail: Option<Gap>,
    /// What ended it early, to report once the levels before are out.
    failure: Option<ParseError>,
}

impl<R: Read> Entries<R> {
    pub(crate) fn new(lines: Lines<R>, tiles: Tiles) -> Self {
        let (window, blocks) = (Window::new(lines, tiles), VecDeque::new());
        Self {
            window,
            blocks,
            held_lines: 0,
            convention: None,
            header: None,
            is_quoted: false,
            tail: None,
            failure: None,
        }
    }

    pub(crate) fn next(&mut self, warnings: &mut Vec<ParseError>) -> Result<Option<Entry>, ParseError> {
        while self.tail.is_none()
            && (self.blocks.len() < 2 || self.convention.as_ref().is_some_and(Convention::is_pending))
        {
            self.read_block();
        }
        warnings.extend(self.window.warning());
        let (Some(block), Some(convention)) = (self.blocks.pop_front(), &self.convention) else {
            return self.failure.take().map_or(Ok(None), Err);
        };
        let below = match self.blocks.front_mut() {
            Some(next) => {
                let lead = next.before.split_off(convention.start_of_lead(&next.before));
                std::mem::replace(&mut next.before, lead)
            }
            None => self.tail.replace(Gap::default()).unwrap_or_default(),
        };
        Ok(Some(entry(block, &below, convention, &mut self.header, warnings)))
    }

    /// Reads the next board, or to the end.
    fn read_block(&mut self) {
        let found = first_board(&mut self.window).unwrap_or_else(|error| {
            self.failure = Some(error);
            None
        });
        let Some(found) = found else {
            let mut lines = self.window.take(usize::MAX);
            if self.failure.is_some() {
                // They may end in part of a board.
                lines.truncate(lines.iter().rposition(|line| !line.is_row_like()).map_or(0, |last| last + 1));
            }
            let tail = self.tail.insert(Gap::new(&lines, self.is_quoted));
            return self.convention.iter_mut().for_each(|convention| convention.conclude(Some(tail)));
        };
        let lines = self.window.take(found.lines.end);
        let (text, board) = lines.split_at(found.lines.start);
        let is_quoted =
            |line: &Scanned| line.line.content().starts_with('>') && line.translated().indent() > line.line.indent();
        self.is_quoted = board.iter().all(is_quoted);
        let before = Gap::new(text, self.is_quoted);
        match &mut self.convention {
            None => self.convention = Some(Convention::new(&before)),
            Some(convention) => {
                convention.observe(&before);
                self.held_lines = if convention.is_pending() { self.held_lines + lines.len() } else { 0 };
                if self.held_lines > MAX_HELD_LINES {
                    convention.conclude(None);
                }
            }
        }
        let mut rows: Vec<Line> = board.iter().map(|line| line.translated().clone()).collect();
        restore_hidden_goal(&mut rows, self.window.tiles());
        // Rows in another alphabet are written back in the usual one.
        let as_written = |(line, row): (&Scanned, &Line)| {
            if self.is_quoted || !line.is_row_like() { &line.line } else { row }.text().to_owned() + "\n"
        };
        self.blocks.push_back(Block {
            before,
            source: board.iter().zip(&rows).map(as_written).collect(),
            rows,
            fault: found.fault.map(|(index, fault)| lines[index].line.point(0, fault)),
        });
    }
}

/// Makes an entry of a block and the text `below` it. The first also sets the `header`.
fn entry(
    block: Block,
    below: &Gap,
    convention: &Convention,
    header: &mut Option<Arc<[String]>>,
    warnings: &mut Vec<ParseError>,
) -> Entry {
    let Block { before: mut lead, rows, source: rows_source, fault } = block;
    let source = lead.source().chain([rows_source.as_str()]).chain(below.source()).collect();
    let header = header.get_or_insert_with(|| {
        let own = lead.split_off(convention.start_of_first_lead(&lead));
        std::mem::replace(&mut lead, own).into_header().into()
    });

    // A `Title:` comes before a bare title, and one under the board before one over it.
    let keyed = |gap: &Gap| gap.find("title", 0..gap.notes.len());
    let (title_above, title_below) = match (keyed(&lead), keyed(below)) {
        (_, Some(line)) => (None, Some(line)),
        (Some(line), None) => (Some(line), None),
        _ if convention.has_bare_titles_below() => (None, below.title_under_board()),
        _ => (bare_title(&lead, lead.last_paragraph()), None),
    };
    let line = title_above.map(|line| &lead.notes[line]).or(title_below.map(|line| &below.notes[line]));
    let title = line.map(|note| note.value("title").unwrap_or(&note.text).to_owned());
    let mut about = About { title, header: Arc::clone(header), ..About::default() };
    lead.describe(title_above, &mut about);
    below.describe(title_below, &mut about);

    let level = fault.map_or_else(|| xsb::parse(&rows), Err).map(|(level, warning)| {
        warnings.extend(warning.map(|warning| warning.with_title(about.title.clone())));
        level
    });
    Entry::new(level, about, source).with_rows(rows_source)
}
