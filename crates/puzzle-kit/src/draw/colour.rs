//! The colours of things. Each is legible on both light and dark pages.

use super::scene::{Fitting, Ground, Mark, Scene, Shape};

/// Red, green and blue.
pub type Colour = u32;

pub(crate) const INK: Colour = 0x1c_21_2b;
/// The bridges of a stage take these in turn.
pub(crate) const BRIDGES: [Colour; 8] =
    [0x5f_b3_a1, 0xb3_9d_db, 0xee_dc_6a, 0x7f_b2_f0, 0xf0_a3_d0, 0xa5_d0_5b, 0x7f_e0_ea, 0xc0_a0_80];

impl Ground {
    pub(crate) fn colour(self) -> Option<Colour> {
        Some(match self {
            Self::Void => return None,
            Self::Wall => 0x59_62_73,
            Self::Fragile => 0xf2_a6_5a,
            _ => 0xcd_d3_dc,
        })
    }

    /// The same, with every tile that can be stood on as plain floor.
    pub(super) fn plain_colour(self) -> Option<Colour> {
        if self.is_solid() { self.colour() } else { Self::Floor.colour() }
    }
}

impl Shape {
    pub(crate) fn colour(self) -> Colour {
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

impl Mark {
    pub(super) fn colour(self) -> Colour {
        match self {
            Self::Fault => 0xff_3b_6b,
            Self::Unused => 0x9a_a3_b2,
            Self::FromStart => 0x7f_a6_f0,
            Self::FromHole => 0xf5_d9_4e,
            Self::FromBoth => 0x4f_c0_78,
        }
    }
}

impl Scene {
    pub(super) fn bridge_colour(&self, letter: char) -> Colour {
        BRIDGES[self.fittings.iter().position(|fitting| fitting.letter == letter).unwrap_or(0) % BRIDGES.len()]
    }

    /// The colour of its bridge, if it has just one.
    pub(super) fn fitting_colour(&self, fitting: &Fitting) -> Option<Colour> {
        if let [only] = fitting.bridges[..] { Some(self.bridge_colour(only)) } else { fitting.ground.colour() }
    }
}
