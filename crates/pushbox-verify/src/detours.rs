//! A lower bound from prices, and the moves that a winning route can have.
//!
//! Give each goal any price. A box's *potential* is the minimum, over the goals, of its distance to a goal minus that
//! goal's price. A push lowers a distance by at most 1, and so the potential too. Its *detour* is 1 plus the change in
//! potential, so a detour is never negative. A position's *base* is the sum of the prices and of its boxes' potentials.
//!
//! Each push changes the base by its detour less 1. At the end each goal has a box, whose potential is at most minus that
//! goal's price, so the base is at most 0. Hence, for any route that wins from a position:
//!
//! ```text
//! its pushes  >=  the position's base  +  its detours
//! ```

use crate::board::{Board, Move, Way};
use crate::bound::Bound;
use crate::invalid::{Cause, require};
use crate::lone_box::LoneBox;
use crate::set::{Cell, Set};

pub(crate) struct Detours<'a> {
    pub(crate) board: &'a Board,
    lone: LoneBox,
    /// For each place, under the certificate's first prices. All detours are by those.
    potentials: Vec<Option<i64>>,
    pub(crate) start_base: Bound,
}

impl<'a> Detours<'a> {
    /// There must be a price for each goal.
    pub(crate) fn new(board: &'a Board, prices: &[i32]) -> Self {
        let lone = LoneBox::new(board);
        let potentials = (0..lone.places()).map(|place| lone.potential(place, prices)).collect();
        let detours = Self { board, lone, potentials, start_base: Bound::ZERO };
        Self { start_base: detours.base(&board.boxes, board.player, prices), ..detours }
    }

    /// A position's base, under any prices.
    pub(crate) fn base(&self, boxes: &Set, player: Cell, prices: &[i32]) -> Bound {
        let potentials = boxes.iter().map(|cell| self.lone.potential(self.lone.place(cell, player), prices));
        let base: Option<i64> = potentials.chain(prices.iter().map(|&price| Some(price.into()))).sum();
        // If each box can be given a goal of its own that it can reach, the base is at most the sum of those distances.
        // No distance is more than the number of places. So a greater base shows that the boxes cannot.
        let most = (prices.len() * self.lone.places()) as i64;
        base.filter(|&base| base <= most).map_or(Bound::Lost, Bound::AtLeast)
    }

    /// The detour of a push, or of the push that a pull takes back.
    ///
    /// It is `None` for a move that no winning route has: a push after which the box can reach no goal, or a pull to a
    /// place where no box can have come from.
    fn of(&self, way: Way, made: Move) -> Option<Bound> {
        let (before, after) = self.lone.ends(if way == Way::Forward { made } else { made.reversed() });
        let detour = 1 + self.potentials[after]? - self.potentials[before]?;
        (way == Way::Forward || self.lone.can_come_to(before)).then_some(Bound::AtLeast(detour))
    }

    /// The legal moves that a winning route might have, each with its detour.
    pub(crate) fn moves(&self, way: Way, boxes: &Set, can_reach: impl Fn(Cell) -> bool) -> Vec<(Move, Bound)> {
        let legal = self.board.moves(way, boxes, can_reach).into_iter();
        legal.filter_map(|made| Some((made, self.of(way, made)?))).collect()
    }

    /// The pushes of the boxes in a `fence`, if one of those may as well come first. This is the PI-corral rule.
    ///
    /// Call the player's region *outside*, when only the fence is on the board. Until a box of the fence moves, the player
    /// stays outside, and so do all the boxes that are pushed. One must move, as one is off the goals. Suppose that each
    /// push that could be the fence's first is legal now, and takes its box to a cell that is not outside. Then that push
    /// can be brought to the front of the route. It blocks none of those that it overtakes, and the player can step back.
    /// The route keeps the same pushes, in another order.
    pub(crate) fn fence_pushes(
        &self,
        fence: &Set,
        boxes: &Set,
        player: Cell,
        region: &Set,
    ) -> Result<Vec<(Move, Bound)>, Cause> {
        require(fence.is_subset(boxes), "the fence has a cell with no box")?;
        require(!fence.is_subset(&self.board.goals), "the fence has no box that must move")?;
        let outside = self.board.region(fence, player);
        let pushes = self.moves(Way::Forward, fence, |cell| outside.contains(cell));
        for (push, _) in &pushes {
            require(region.contains(push.before), "the player cannot yet get behind a box of the fence")?;
            require(!outside.contains(push.to), "a push of the fence does not go inward")?;
            require(!boxes.contains(push.to), "a push of the fence is blocked by another box")?;
        }
        Ok(pushes)
    }

    /// The boxes that hold each other fast.
    ///
    /// It takes away the boxes that could be pushed if the player could get anywhere, until there are none. Whichever of the
    /// rest moved first would need such a push, so none of them ever moves.
    pub(crate) fn frozen(&self, boxes: &Set) -> Set {
        let mut rest = boxes.clone();
        loop {
            let pushes = self.moves(Way::Forward, &rest, |_| true);
            if pushes.is_empty() {
                return rest;
            }
            pushes.iter().for_each(|(push, _)| rest.remove(push.from));
        }
    }
}
