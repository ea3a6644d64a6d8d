//! Writing a stage so that it reads back the same.

use std::fmt;

use grid_core::Pos;
use grid_core::text::write_rows;

use crate::{Stage, Tile};

impl Tile {
    /// Its character on the grid.
    pub const fn letter(self) -> char {
        match self {
            Self::Void => '#',
            Self::Floor => '.',
            Self::Fragile => 'E',
            Self::Hole => 'O',
            Self::Letter(letter) => letter,
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (key, value) in &self.properties {
            writeln!(f, "{key}: {value}")?;
        }
        if !self.properties.is_empty() {
            writeln!(f)?;
        }
        let letter = |at: Pos| if self.block.cells().contains(&at) { 'X' } else { self.tile(at).letter() };
        write_rows(f, self.rows(), self.cols(), letter)?;
        if !self.is_plain() {
            writeln!(f)?;
        } else if !self.properties.is_empty() && self.property("title").is_none() {
            // Nothing else would mark this as a stage file.
            writeln!(f, "---")?;
        }
        self.legend().try_for_each(|(letter, device)| writeln!(f, "{letter}: {device}"))
    }
}

/// As the text that it prints.
#[cfg(feature = "serde")]
impl serde::Serialize for Stage {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Stage {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
