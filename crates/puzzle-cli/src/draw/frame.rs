//! What a game draws into, and what the terminal, the storyboard and the SVG all render.

use grid_core::{Direction, Grid, Pos};

/// The cells, which never change: what each is, and its character in the game's own format.
pub(crate) type Scene = Grid<(Ground, char)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Void,
    Wall,
    Floor,
    Fragile,
    Hole,
    Goal,
    Bridge,
    SoftSwitch,
    HardSwitch,
    Splitter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Standing,
    Across,
    Down,
    ActiveCube,
    RestingCube,
    Box,
    PackedBox,
    Player,
}

/// Something that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sprite {
    /// The top left of its cells.
    pub(crate) at: Pos,
    pub(crate) shape: Shape,
    pub(crate) glyph: char,
}

/// One moment on a [`Scene`]. The sprite that the player steers comes first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) sprites: Vec<Sprite>,
    pub(crate) bridges_off: Vec<char>,
}

/// A colour as red, green and blue. Each is legible on both light and dark pages.
pub(super) type Colour = u32;

impl Ground {
    pub(super) fn colour(self) -> Option<Colour> {
        Some(match self {
            Self::Void => return None,
            Self::Wall => 0x59_62_73,
            Self::Fragile => 0xf2_a6_5a,
            Self::Bridge => 0x5f_b3_a1,
            Self::Floor | Self::Hole | Self::Goal | Self::SoftSwitch | Self::HardSwitch | Self::Splitter => 0xcd_d3_dc,
        })
    }

    /// Whether no piece can ever be on it.
    pub(super) fn is_solid(self) -> bool {
        matches!(self, Self::Void | Self::Wall)
    }
}

impl Shape {
    pub(super) fn colour(self) -> Colour {
        match self {
            Self::Standing | Self::Across | Self::Down | Self::ActiveCube => 0xe0_52_4a,
            Self::RestingCube => 0xb0_7f_7c,
            Self::Box => 0xd9_96_3c,
            Self::PackedBox => 0x4c_af_62,
            Self::Player => 0x3b_7d_e0,
        }
    }
}

/// Yellow for 0, through green, to blue for `most`.
pub(super) fn heat_colour(distance: u32, most: u32) -> Colour {
    const STOPS: [[u64; 3]; 3] = [[0xfd, 0xe7, 0x5a], [0x5e, 0xc9, 0x82], [0x6c, 0x8e, 0xe8]];
    const SHADES: u64 = 16;
    let shade = u64::from(distance) * (2 * SHADES - 1) / u64::from(most.max(1));
    let (stop, part) = ((shade / SHADES) as usize, shade % SHADES);
    (0..3).fold(0, |colour, n| {
        colour << 8 | ((STOPS[stop][n] * (SHADES - part) + STOPS[stop + 1][n] * part) / SHADES) as u32
    })
}

impl Frame {
    pub(crate) fn of(sprites: impl IntoIterator<Item = Sprite>) -> Self {
        Self { sprites: sprites.into_iter().collect(), bridges_off: Vec::new() }
    }

    /// Each cell's character and colour.
    pub(super) fn cells(&self, scene: &Scene) -> Grid<(char, Option<Colour>)> {
        let mut cells = Grid::from_fn(scene.rows(), scene.cols(), |at| match scene[at] {
            (Ground::Bridge, letter) if self.bridges_off.contains(&letter) => ('-', None),
            (ground, glyph) => (glyph, ground.colour()),
        });
        for &Sprite { at, shape, glyph } in &self.sprites {
            let far = match shape {
                Shape::Across => at.step(Direction::Right),
                Shape::Down => at.step(Direction::Down),
                _ => at,
            };
            (cells[at], cells[far]) = ((glyph, Some(shape.colour())), (glyph, Some(shape.colour())));
        }
        cells
    }
}
