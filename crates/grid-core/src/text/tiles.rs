//! Other alphabets for a game's tiles.

use std::io::Read;
use std::str::FromStr;

use super::error::{Diagnostic, TextFault};
use super::lines::{Line, Lines};

/// A map from another alphabet's characters to a game's tiles. Readers apply it to rows, and to nothing else.
///
/// It parses from `FROM=TO`, with a literal character in `TO` for each in `FROM`. The default changes nothing.
///
/// ```
/// use grid_core::text::{Line, Tiles};
///
/// let tiles: Tiles = "o-ST=.#XO".parse()?;
/// assert_eq!(tiles.translate(&Line::new(1, "-SooT")).text(), "#X..O");
/// # Ok::<(), grid_core::text::TilesError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tiles {
    pairs: Vec<(char, char)>,
    name: Option<&'static str>,
}

/// Why a text is no map of tiles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TilesError {
    #[error("expected FROM=TO with as many characters on each side, as in 'o-ST=.#XO'")]
    Uneven,
    #[error("{tile:?} is given two meanings")]
    Repeated { tile: char },
}

impl Tiles {
    /// The same map as the alphabet of a program, which may have other habits too.
    #[doc(hidden)]
    #[must_use]
    pub fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// The program whose alphabet it is, if it was chosen by that name.
    #[doc(hidden)]
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// Whether it changes nothing.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// The tile that a character stands for, if it is in the map.
    pub fn get(&self, character: char) -> Option<char> {
        self.pairs.iter().find(|&&(from, _)| from == character).map(|&(_, to)| to)
    }

    /// Whether some character stands for this tile.
    pub(super) fn renames(&self, tile: char) -> bool {
        self.pairs.iter().any(|&(_, to)| to == tile)
    }

    /// The line as a row of the game's own tiles. Each character keeps its column.
    pub fn translate(&self, line: &Line) -> Line {
        let text: String = line.text().chars().map(|character| self.get(character).unwrap_or(character)).collect();
        Line::new(line.number(), text)
    }

    /// The next line that is not empty to the eye, untranslated. If space is a tile, a line of spaces is a row.
    #[doc(hidden)]
    pub fn next_visible<F: From<TextFault>>(
        &self,
        lines: &mut Lines<impl Read>,
    ) -> Result<Option<Line>, Diagnostic<F>> {
        lines.next_unless(|line| line.content().is_empty() && self.translate(line).content().is_empty())
    }
}

impl FromStr for Tiles {
    type Err = TilesError;

    fn from_str(text: &str) -> Result<Self, TilesError> {
        // The `=` in the middle parts the two, so `=` can be a tile as well.
        let characters: Vec<char> = text.chars().collect();
        let (from, rest) = characters.split_at(characters.len() / 2);
        let to = rest.strip_prefix(&['=']).filter(|to| !to.is_empty() && to.len() == from.len());
        let mut tiles = Self::default();
        for (&from, &to) in from.iter().zip(to.ok_or(TilesError::Uneven)?) {
            if tiles.get(from).is_some_and(|known| known != to) {
                return Err(TilesError::Repeated { tile: from });
            }
            tiles.pairs.push((from, to));
        }
        Ok(tiles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_is_literal_and_is_mapped_once() {
        let tiles: Tiles = "a-c=█=b#a.#".parse().unwrap();
        assert_eq!(tiles.translate(&Line::new(1, "abc-=█")).text(), "bba#.#");
    }

    #[test]
    fn an_uneven_or_contradictory_map_is_refused() {
        for text in ["", "=", "ab", "a=", "ab=c", "a=bc", "abc=d"] {
            assert_eq!(text.parse::<Tiles>(), Err(TilesError::Uneven), "{text}");
        }
        assert_eq!("aa=#.".parse::<Tiles>(), Err(TilesError::Repeated { tile: 'a' }));
    }
}
