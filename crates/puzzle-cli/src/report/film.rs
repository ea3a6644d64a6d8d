//! A route of any game, ready to draw.

use grid_core::Position;

use crate::draw::{Frame, Scene, Window, text};
use crate::game::{Draws, Route, Step};

/// The least width of a panel, which is room for its caption.
const MIN_PANEL: usize = 5;

pub(crate) struct Film<'a> {
    pub(crate) scene: &'a Scene,
    /// The start, and one after each step.
    pub(crate) frames: Box<dyn Iterator<Item = Frame> + 'a>,
    /// One for each step, and how many of those are legal.
    letters: String,
    legal: usize,
    /// Whether a storyboard has a picture after this many legal steps.
    ends_panel: Box<dyn Fn(usize) -> bool + 'a>,
}

impl<'a> Film<'a> {
    /// The steps from a position, up to the first that is illegal, which is marked.
    pub(crate) fn of<G: Draws>(scene: &'a Scene, position: &Position<'a, G::Puzzle>, steps: &'a [Step<G>]) -> Self {
        let legal = position.after(steps).map_or_else(|error| error.index, |_| steps.len());
        let steps = &steps[..steps.len().min(legal + 1)];
        let (puzzle, mut current) = (position.puzzle(), position.clone());
        let later = steps.iter().map(move |&step| match current.play(step) {
            Ok(()) => G::frame(puzzle, current.state()),
            Err(illegal) => G::frame(puzzle, current.state()).stopped_by(scene, G::obstacle(&illegal)),
        });
        Self {
            scene,
            frames: Box::new([G::frame(puzzle, position.state())].into_iter().chain(later)),
            letters: steps.iter().copied().collect::<Route<G>>().to_string(),
            legal,
            ends_panel: Box::new(|taken| G::ends_panel(steps[taken - 1], steps.get(taken).copied())),
        }
    }

    pub(crate) fn steps(&self) -> usize {
        self.letters.len()
    }

    /// The legal steps, the pictures and any key. If those have over `max_cells`, it gives just their number.
    pub(crate) fn storyboard(self, max_cells: usize) -> Result<String, usize> {
        let Self { scene, frames, letters, legal, ends_panel } = self;
        let has_panel = |taken: usize| taken == 0 || taken >= legal || ends_panel(taken);
        let count = (0..=letters.len()).filter(|&taken| has_panel(taken)).count();
        if count * scene.rows() * scene.cols().max(MIN_PANEL) > max_cells || letters.len() > max_cells {
            return Err(count);
        }
        let (mut panels, mut captioned) = (Vec::new(), 0);
        for (taken, frame) in frames.enumerate().filter(|&(taken, _)| has_panel(taken)) {
            let caption = if taken == 0 { "start" } else { &letters[captioned..taken] };
            panels.push((format!("{caption}{}", if taken > legal { "!" } else { "" }), frame));
            captioned = taken;
        }
        let route = if legal == 0 { String::new() } else { format!("{}\n", &letters[..legal]) };
        Ok(route + &text::storyboard(scene, Window::whole(scene), &panels, MIN_PANEL) + &text::key(scene))
    }
}
