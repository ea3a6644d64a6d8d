//! How each cell of a frame looks in characters.

use grid_core::{Grid, Pos};

use super::colour::{Colour, INK};
use super::scene::{Fitting, Frame, Ground, Mark, Scene, Shape, Sprite};

#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// As the game's own format has it.
    pub glyph: char,
    /// Two characters make a cell about square. These tell things apart even without their colours.
    pub pair: [char; 2],
    /// The colours of its characters, and of what is behind them.
    pub ink: Option<Colour>,
    pub fill: Option<Colour>,
}

impl Look {
    /// Dark text on a colour.
    pub(super) fn filled(glyph: char, pair: [char; 2], fill: Option<Colour>) -> Self {
        Self { glyph, pair, ink: fill.and(Some(INK)), fill }
    }
}

/// The part of a scene that is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    pub corner: Pos,
    pub rows: usize,
    pub cols: usize,
}

impl Window {
    pub fn whole(scene: &Scene) -> Self {
        Self { corner: Pos::default(), rows: scene.rows(), cols: scene.cols() }
    }

    /// As much of the scene as fits in `rows` and `cols`, with `centre` as near the middle as can be.
    pub(super) fn round(scene: &Scene, centre: Pos, rows: usize, cols: usize) -> Self {
        let (rows, cols) = (rows.min(scene.rows()), cols.min(scene.cols()));
        let start =
            |centre: i32, length: usize, shown: usize| (centre - shown as i32 / 2).clamp(0, (length - shown) as i32);
        Self {
            corner: Pos::new(start(centre.row, scene.rows(), rows), start(centre.col, scene.cols(), cols)),
            rows,
            cols,
        }
    }

    /// The same, but scrolled from where this one is, and only as far as keeps `focus` off its outer quarters.
    #[must_use]
    pub fn following(self, scene: &Scene, focus: Pos, rows: usize, cols: usize) -> Self {
        let centre = |start: i32, shown: usize, focus: i32| {
            let slack = (shown.saturating_sub(1) / 4) as i32;
            (start + shown as i32 / 2).clamp(focus - slack, focus + slack)
        };
        let centre = Pos::new(centre(self.corner.row, rows, focus.row), centre(self.corner.col, cols, focus.col));
        Self::round(scene, centre, rows, cols)
    }
}

impl Fitting {
    pub fn look(&self, scene: &Scene) -> Look {
        let sign = match self.ground {
            Ground::SoftSwitch => '+',
            Ground::HardSwitch => '*',
            Ground::Splitter => '%',
            _ => '=',
        };
        Look::filled(self.letter, [self.letter, sign], scene.fitting_colour(self))
    }
}

impl Frame {
    pub fn looks(&self, scene: &Scene, window: Window) -> Grid<Look> {
        let Window { corner, rows, cols } = window;
        let in_scene = |at: Pos| Pos::new(at.row + corner.row, at.col + corner.col);
        let mut looks = Grid::from_fn(rows, cols, |at| self.ground_look(scene, in_scene(at)));
        let mut paint = |at: Pos, change: &dyn Fn(Look) -> Look| {
            if let Some(look) = looks.get_mut(Pos::new(at.row - corner.row, at.col - corner.col)) {
                *look = change(*look);
            }
        };
        for &sprite in &self.sprites {
            for (end, at) in sprite.cells().into_iter().enumerate() {
                paint(at, &|_| sprite_look(sprite, end, scene.cells[at].0));
            }
        }
        for &(at, mark) in &self.marks {
            let glyph = match mark {
                Mark::Fault => '!',
                Mark::Unused => '~',
                Mark::FromStart => 's',
                Mark::FromHole => 'h',
                Mark::FromBoth => 'b',
            };
            paint(at, &|under| Look::filled(glyph, [under.pair[0], glyph], Some(mark.colour())));
        }
        looks
    }

    fn ground_look(&self, scene: &Scene, at: Pos) -> Look {
        let (ground, glyph) = scene.cells[at];
        if let Some(fitting) = scene.fitting(at) {
            let ink = Some(scene.bridge_colour(glyph));
            let is_off = self.bridges_off.contains(&glyph);
            return if is_off { Look { glyph: '-', pair: [glyph, '-'], ink, fill: None } } else { fitting.look(scene) };
        }
        let target = scene.fittings.iter().find_map(|splitter| {
            let cube = splitter.targets.iter().position(|&target| target == at)?;
            Some([splitter.letter, ['1', '2'][cube]])
        });
        let pair = match ground {
            Ground::Void => [' '; 2],
            Ground::Wall => ['#'; 2],
            Ground::Fragile => [':'; 2],
            Ground::Hole | Ground::Goal => ['(', ')'],
            _ => target.unwrap_or([glyph, ' ']),
        };
        Look::filled(glyph, pair, ground.colour())
    }
}

/// How the first or the second `end` of a sprite looks, on some ground.
fn sprite_look(Sprite { shape, glyph, .. }: Sprite, end: usize, ground: Ground) -> Look {
    let pair = match shape {
        Shape::Standing | Shape::Box => ['[', ']'],
        Shape::Across => [['[', '='], ['=', ']']][end],
        Shape::Down => ['|'; 2],
        Shape::PackedBox => ['{', '}'],
        Shape::RestingCube => ['o'; 2],
        Shape::Player if ground == Ground::Goal => ['@', ')'],
        Shape::Player | Shape::ActiveCube => ['@'; 2],
    };
    Look::filled(glyph, pair, Some(shape.colour()))
}
