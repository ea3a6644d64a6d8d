//! One legend line: `A: bridge on`, `a: soft toggle A, open B` or `b: split 2,3 4,5`.

use std::fmt;

use grid_core::Pos;
use grid_core::text::Line;

use crate::{Action, Device, Fault, ParseError};

const ACTIONS: [(&str, Action); 3] = [("open", Action::Open), ("close", Action::Close), ("toggle", Action::Toggle)];

/// The words after the colon, each with its offset in characters. A comma is a word of its own.
fn words(line: &Line) -> Vec<(usize, String)> {
    let mut words: Vec<(usize, String)> = Vec::new();
    let mut joined = false;
    for (offset, character) in line.content().chars().enumerate().skip_while(|&(_, c)| c != ':').skip(1) {
        let is_letter = !character.is_whitespace() && character != ',';
        match words.last_mut() {
            Some((_, word)) if joined && is_letter => word.push(character),
            _ if !character.is_whitespace() => words.push((offset, character.into())),
            _ => {}
        }
        joined = is_letter;
    }
    words
}

/// Where a bridge or a cell is named in the line, or 0.
pub(super) fn offset_of(line: &Line, name: &str) -> usize {
    let words = words(line);
    let spelled = |run: &&[(usize, String)]| run.iter().map(|(_, word)| word.as_str()).collect::<String>() == name;
    words.windows(1).chain(words.windows(3)).find(spelled).map_or(0, |run| run[0].0)
}

struct Words<'a> {
    line: &'a Line,
    rest: std::iter::Peekable<std::vec::IntoIter<(usize, String)>>,
}

impl Words<'_> {
    /// Takes the next word if `read` makes something of it.
    fn accept<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(&self.rest.peek()?.1)?;
        self.rest.next();
        Some(value)
    }

    fn expect<T>(&mut self, expected: &'static str, read: impl FnOnce(&str) -> Option<T>) -> Result<T, ParseError> {
        self.accept(read).ok_or_else(|| self.fault(expected))
    }

    fn keyword<T: Copy>(&mut self, expected: &'static str, choices: &[(&str, T)]) -> Result<T, ParseError> {
        self.expect(expected, |word| choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|c| c.1))
    }

    fn comma(&mut self) -> bool {
        self.accept(|word| (word == ",").then_some(())).is_some()
    }

    fn fault(&mut self, expected: &'static str) -> ParseError {
        let offset = self.rest.peek().map_or(self.line.content().chars().count(), |&(offset, _)| offset);
        self.line.point(offset, Fault::BadLegendLine { expected })
    }

    fn actions(&mut self) -> Result<Vec<(Action, char)>, ParseError> {
        let bridge = |word: &str| word.parse().ok().filter(char::is_ascii_alphabetic);
        let mut actions = Vec::new();
        loop {
            let expected = match actions.is_empty() {
                true => "`open`, `close` or `toggle`",
                false => "`open`, `close` or `toggle` after a comma, and only spaces between bridges",
            };
            let action = self.keyword(expected, &ACTIONS)?;
            actions.push((action, self.expect("bridge letters with spaces between", bridge)?));
            // The bridges of one action are a set: naming one twice does not toggle it back.
            let first = actions.len() - 1;
            while let Some(letter) = self.accept(bridge) {
                if !actions[first..].contains(&(action, letter)) {
                    actions.push((action, letter));
                }
            }
            if !self.comma() {
                return Ok(actions);
            }
        }
    }

    fn cell(&mut self) -> Result<Pos, ParseError> {
        const CELLS: &str = "two cells `ROW,COLUMN ROW,COLUMN`";
        let number = |word: &str| word.parse::<i32>().ok().filter(|&number| number >= 0);
        let row = self.expect(CELLS, number)?;
        self.keyword(CELLS, &[(",", ())])?;
        Ok(Pos::new(row - 1, self.expect(CELLS, number)? - 1))
    }
}

pub(super) fn parse(line: &Line) -> Result<Device, ParseError> {
    let mut words = Words { line, rest: words(line).into_iter().peekable() };
    let kinds = ["bridge", "soft", "hard", "split"].map(|kind| (kind, kind));
    let device = match words.keyword("`bridge`, `soft`, `hard` or `split`", &kinds)? {
        "bridge" => Device::Bridge { on: words.keyword("`on` or `off`", &[("on", true), ("off", false)])? },
        "soft" => Device::Soft(words.actions()?),
        "hard" => Device::Hard(words.actions()?),
        _ => Device::Split(words.cell()?, words.cell()?),
    };
    if words.rest.peek().is_some() { Err(words.fault("the end of the line")) } else { Ok(device) }
}

/// As in a legend line, after the colon.
impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, actions) = match self {
            Self::Bridge { on } => return write!(f, "bridge {}", if *on { "on" } else { "off" }),
            Self::Split(a, b) => {
                return write!(f, "split {},{} {},{}", a.row + 1, a.col + 1, b.row + 1, b.col + 1);
            }
            Self::Soft(actions) => ("soft", actions),
            Self::Hard(actions) => ("hard", actions),
        };
        f.write_str(kind)?;
        let mut group = 0;
        for (index, pair @ (action, bridge)) in actions.iter().enumerate() {
            if index == 0 || actions[group].0 != *action || actions[group..index].contains(pair) {
                let name = ACTIONS.iter().find(|(_, known)| known == action).map_or("", |(name, _)| name);
                write!(f, "{} {name}", if index == 0 { "" } else { "," })?;
                group = index;
            }
            write!(f, " {bridge}")?;
        }
        Ok(())
    }
}
