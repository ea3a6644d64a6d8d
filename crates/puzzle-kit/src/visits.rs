//! Pictures of where a search goes: the distances that it finds, and the cells that it visits.

pub use bloxorz_solver::Layer;
use bloxorz_solver::Visits;
use grid_core::Pos;

use crate::draw::{Frame, Mark};
use crate::game::{Algorithm, Game, Puzzle};
use crate::position::Position;
use crate::text::counted;

/// What a game's heat map counts: in a few words, and then more exactly.
pub fn heat_captions(game: Game) -> [&'static str; 2] {
    match game {
        Game::Bloxorz => [
            "the fewest moves to touch each cell",
            "A lying block counts too. To win it must stand on the hole, which may take longer or be impossible.",
        ],
        Game::Pushbox => ["the fewest pushes to each cell", "They count until the box is on the cell."],
        Game::Sokoban => [
            "the fewest pushes to each cell",
            "They bring the nearest box there, with the others taken away. So they do not show that the level can be won.",
        ],
    }
}

/// A caption, and the start with the cells marked that a plain search visits. Only a board with no legend has one.
pub fn panel(position: &Position, search: Algorithm) -> Option<(String, Frame)> {
    let Puzzle::Stage(stage) = position.puzzle() else { return None };
    let (name, visits) = match search {
        Algorithm::Bidirectional => ("bidirectional", Visits::of_bidirectional(stage)?),
        Algorithm::Auto | Algorithm::Bfs => ("bfs", Visits::of_bfs(stage)?),
    };
    let mark = |at: Pos| match (visits.from_start.contains(at), visits.from_hole.contains(at)) {
        _ if at == stage.hole() || stage.block().cells().contains(&at) => None,
        (true, true) => Some((at, Mark::FromBoth)),
        (true, false) => Some((at, Mark::FromStart)),
        (false, true) => Some((at, Mark::FromHole)),
        (false, false) => None,
    };
    let marks = Pos::all(stage.rows(), stage.cols()).filter_map(mark).collect();
    Some((format!("{name}: {}", counted(visits.states, "states")), Frame { marks, ..position.restarted().frame() }))
}
