//! A game's board as characters, for making and shrinking cases without knowing its rules.

use puzzle_kit::Game;

pub(super) const WALL: u8 = b'#';

#[derive(Clone, Copy, Debug)]
pub(super) struct Terrain {
    pub(super) floor: u8,
    /// A second kind of floor, if it has one.
    pub(super) fragile: Option<u8>,
    /// Where something must get to.
    pub(super) target: u8,
    /// How thick the wall round a board is.
    pub(super) border: usize,
    /// The pieces that may be turned into floor, one alone or two together.
    pub(super) spares: &'static [&'static [u8]],
}

impl Terrain {
    pub(super) const fn of(game: Game) -> Self {
        match game {
            Game::Bloxorz => Self { floor: b'.', fragile: Some(b'E'), target: b'O', border: 1, spares: &[b"X"] },
            Game::Pushbox => Self { floor: b'.', fragile: None, target: b'T', border: 0, spares: &[] },
            _ => Self { floor: b' ', fragile: None, target: b'.', border: 1, spares: &[b"*", b"$."] },
        }
    }

    /// Whether a tile is a piece or a target, and not just ground.
    pub(super) fn is_mark(&self, tile: u8) -> bool {
        tile != WALL && tile != self.floor && Some(tile) != self.fragile
    }
}
