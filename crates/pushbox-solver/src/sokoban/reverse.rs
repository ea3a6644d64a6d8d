//! Solutions that were played backwards, as the Sok format saves them.
//!
//! Such a game starts with the boxes on the goals and the player in the usual place. It opens with a jump in brackets,
//! which may be empty and may pass over anything. After that a capital pulls a box.
//!
//! ```text
//! the level    at first     after [rr]   after LL     so the solution is RR
//! #@$ .#       #@  *#       #  @*#       #@$ .#
//! ```

use std::collections::BTreeSet;

use grid_core::{BitGrid, Pos};

use crate::route::{Lurd, Route, Step};
use crate::rules::State;

/// The solution that a reverse game amounts to, if `text` is one that brings every box back to its start.
pub(super) fn forward_route(floor: &BitGrid, goals: &BTreeSet<Pos>, start: &State, text: &str) -> Option<Route<Lurd>> {
    let (mut player, mut boxes) = (start.player, goals.clone());
    // The steps since the first pull, each as the step that undoes it.
    let mut undoing: Vec<Step> = Vec::new();
    let parse = |part: &str| part.replace('*', " ").parse::<Route<Lurd>>().ok();
    for part in text.trim_start().strip_prefix('[')?.split('[') {
        let (jump, steps) = part.split_once(']').filter(|_| undoing.is_empty())?;
        player = parse(jump)?.into_iter().fold(player, |at, step| at.step(step.direction()));
        for step in &parse(steps)? {
            let (toward, back) = (step.direction(), step.direction().opposite());
            let is_free = |at: Pos| floor.contains(at) && !boxes.contains(&at);
            if !is_free(player) || !is_free(player.step(toward)) {
                return None;
            }
            if step.is_push() {
                boxes.take(&player.step(back))?;
                boxes.insert(player);
                undoing.push(Step::Push(back));
            } else if !undoing.is_empty() {
                undoing.push(Step::Walk(back));
            }
            player = player.step(toward);
        }
    }
    let approach = (boxes == start.boxes).then(|| start.walk_to(floor, player))??;
    Some(approach.into_iter().chain(undoing.into_iter().rev()).collect())
}
