//! What the plain searches visit, to draw and to learn from.

use grid_core::{BitGrid, Pos};

use super::trail::{End, Trail};
use super::{bfs, bidirectional};
use crate::block::{Block, Pose};
use crate::stage::Stage;

/// The cells that a search put any part of the block on before it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Visits {
    /// The cells that it reached from the start.
    pub from_start: BitGrid,
    /// The cells that it reached from the hole.
    pub from_hole: BitGrid,
    /// The states that it reached in all.
    pub states: u64,
}

impl Visits {
    /// The visits of the textbook search, unless the stage has a legend.
    pub fn of_bfs(stage: &Stage) -> Option<Self> {
        Self::of(stage, |trail, states| bfs::search(stage, stage.block, trail, states, |_, _, _| {}))
    }

    /// The visits of the search from both ends, unless the stage has a legend.
    pub fn of_bidirectional(stage: &Stage) -> Option<Self> {
        Self::of(stage, |trail, states| bidirectional::search(stage, stage.block, trail, states, |_, _, _| {}))
    }

    fn of<T>(stage: &Stage, search: impl FnOnce(&mut Trail, &mut u64) -> T) -> Option<Self> {
        let (mut trail, none) =
            (stage.is_plain().then(|| Trail::new(stage))?, BitGrid::new(stage.rows(), stage.cols()));
        let mut visits = Self { from_start: none.clone(), from_hole: none, states: 0 };
        search(&mut trail, &mut visits.states);
        for at in Pos::all(stage.rows(), stage.cols()) {
            for block in [Pose::Standing, Pose::Across, Pose::Down].map(|pose| Block { at, pose }) {
                let cells = match trail.reached_from(block) {
                    Some(End::Start) => &mut visits.from_start,
                    Some(End::Hole) => &mut visits.from_hole,
                    None => continue,
                };
                block.cells().into_iter().for_each(|at| cells.set(at, true));
            }
        }
        Some(visits)
    }
}
