//! What the plain searches visit, to draw and to learn from.

use std::collections::HashMap;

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

/// The states that a plain search first reaches at one distance from one end.
#[derive(Clone, Debug)]
pub struct Layer {
    /// Whether that end is the hole, and not the start.
    pub is_from_hole: bool,
    /// The rolls from there.
    pub depth: u32,
    /// The states.
    pub blocks: Vec<Block>,
}

impl Layer {
    /// The layers of the textbook search or of the one `from_both_ends`, in the order that they grow, unless the stage has
    /// a legend. The ends themselves come first. With them comes the length of the route, if there is one.
    pub fn all(stage: &Stage, from_both_ends: bool) -> Option<(Vec<Self>, Option<usize>)> {
        let mut trail = stage.is_plain().then(|| Trail::new(stage))?;
        let end = |is_from_hole, block| Self { is_from_hole, depth: 0, blocks: vec![block] };
        let mut layers = vec![end(false, stage.block)];
        layers.extend(from_both_ends.then(|| end(true, Block::standing(stage.hole))));
        let mut depths = HashMap::new();
        let watch = |block, before, end| {
            let (is_from_hole, depth) = (end == End::Hole, depths.get(&before).unwrap_or(&0) + 1);
            depths.insert(block, depth);
            match layers.last_mut().filter(|last| (last.is_from_hole, last.depth) == (is_from_hole, depth)) {
                Some(last) => last.blocks.push(block),
                None => layers.push(Self { is_from_hole, depth, blocks: vec![block] }),
            }
        };
        let route = match from_both_ends {
            true => bidirectional::search(stage, stage.block, &mut trail, &mut 0, watch),
            false => bfs::search(stage, stage.block, &mut trail, &mut 0, watch),
        };
        Some((layers, route.map(|route| route.len())))
    }
}
