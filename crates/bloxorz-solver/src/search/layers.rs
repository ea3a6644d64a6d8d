//! The order in which the plain searches reach their states, to show them at work.

use std::collections::HashMap;

use super::trail::{End, Trail};
use super::{bfs, bidirectional};
use crate::block::Block;
use crate::stage::Stage;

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
