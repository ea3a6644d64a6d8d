//! Lemmas: the detours that a group of boxes needs, to get out of each other's way.
//!
//! They are about two easier games, which are played round a *zone* that holds all the goals. In each, a box vanishes when it
//! comes to an *exit*, and the game is won when no box is left.
//!
//! | game | moves | exits | a move costs |
//! |---|---|---|---|
//! | forward | pushes | the zone | its detour |
//! | backward | pulls | the cells outside the zone, and those where boxes start | its detour, if the box lands in the zone |
//!
//! A lemma says that a game costs at least so much, from these boxes with the player in this region. It then says so of any
//! position that has those boxes and more. For take a win from there, and leave out the moves of the other boxes. Those
//! boxes could only have been in the way, so what is left wins the lemma's own position.
//!
//! In the same way, a real route wins the forward game, and in reverse it wins the backward one. The first charges only for
//! pushes from outside the zone, and the second only for pushes from inside. So the route's detours are at least the sum
//! of the two costs.

use crate::allowance::Allowance;
use crate::board::{Move, Way};
use crate::bound::Bound;
use crate::detours::Detours;
use crate::invalid::{Cause, require};
use crate::set::{Cell, Set};

pub(crate) struct Lemma {
    way: Way,
    cost: Bound,
    /// None is on an exit.
    boxes: Set,
    region: Set,
}

impl Lemma {
    fn applies(&self, way: Way, boxes: &Set, player: Cell) -> bool {
        self.way == way && self.region.contains(player) && self.boxes.is_subset(boxes)
    }
}

/// The most that any of the `lemmas` says a position costs.
pub(crate) fn penalty(lemmas: &[&Lemma], way: Way, boxes: &Set, player: Cell) -> Bound {
    let costs = lemmas.iter().filter(|lemma| lemma.applies(way, boxes, player)).map(|lemma| lemma.cost);
    costs.fold(Bound::ZERO, Bound::max)
}

/// What a line claims of a group, and the earlier lemmas that it rests on.
pub(crate) struct Assertion<'a> {
    pub(crate) way: Way,
    pub(crate) cost: Bound,
    pub(crate) player: Cell,
    pub(crate) premises: Vec<&'a Lemma>,
}

pub(crate) struct Games<'a> {
    pub(crate) detours: Detours<'a>,
    zone: Set,
}

impl<'a> Games<'a> {
    pub(crate) fn new(detours: Detours<'a>, mut zone: Set) -> Self {
        zone.insert_all(&detours.board.goals);
        Self { detours, zone }
    }

    fn is_exit(&self, way: Way, cell: Cell) -> bool {
        match way {
            Way::Forward => self.zone.contains(cell),
            Way::Backward => !self.zone.contains(cell) || self.detours.board.boxes.contains(cell),
        }
    }

    /// Checks a lemma by its sum. Each move belongs to one box, so groups with no box in common pay apart.
    pub(crate) fn by_sum(&self, assertion: &Assertion) -> Result<Lemma, Cause> {
        let (&Assertion { way, cost, player, .. }, board) = (assertion, self.detours.board);
        let (mut boxes, mut sum) = (board.set([]), Bound::ZERO);
        for part in &assertion.premises {
            require(part.applies(way, &part.boxes, player), "a part of the sum is for another game or region")?;
            require(part.boxes.is_disjoint(&boxes), "two parts of the sum have a box in common")?;
            boxes.insert_all(&part.boxes);
            sum = sum + part.cost;
        }
        require(sum >= cost, "the parts add up to less than the lemma says")?;
        Ok(Lemma { way, cost, region: board.region(&boxes, player), boxes })
    }

    /// Checks a lemma by its moves. A box is left, so a win has a first move. Each must cost enough, with what a premise says
    /// of the position after it. A box that has come to an exit is in no premise, so it need not be taken away.
    pub(crate) fn by_moves(
        &self,
        assertion: &Assertion,
        boxes: Set,
        fence: Option<Set>,
        allowance: &mut Allowance,
    ) -> Result<Lemma, Cause> {
        let &Assertion { way, cost, player, ref premises } = assertion;
        require(boxes.iter().next().is_some(), "the lemma has no box")?;
        require(!boxes.iter().any(|cell| self.is_exit(way, cell)), "the lemma has a box on an exit")?;
        require(!boxes.contains(player), "the player is on a box")?;
        let region = self.detours.board.region(&boxes, player);
        let moves = match fence {
            None => self.detours.moves(way, &boxes, |cell| region.contains(cell)),
            Some(fence) if way == Way::Forward => self.detours.fence_pushes(&fence, &boxes, player, &region)?,
            Some(_) => return Err("a fence is only for pushes"),
        };
        allowance.spend(moves.len().saturating_mul(1 + premises.len()))?;
        for (made @ Move { to, after, .. }, detour) in moves {
            let paid = if way == Way::Forward || self.zone.contains(to) { detour } else { Bound::ZERO };
            let rest = penalty(premises, way, &made.applied_to(&boxes), after);
            require(paid + rest >= cost, "a move costs less than the lemma says")?;
        }
        Ok(Lemma { way, cost, boxes, region })
    }

    /// A lower bound on the pushes of any route that wins: the sum of the base, the forward game from the start, and the
    /// backward game from the goals. The route may end with the player on any cell but a goal.
    pub(crate) fn least_pushes(&self, lemmas: &[&Lemma]) -> Bound {
        let board = self.detours.board;
        let ends = (0..board.cells()).filter(|&cell| !board.goals.contains(cell));
        let backward = ends.map(|player| penalty(lemmas, Way::Backward, &board.goals, player)).min();
        self.detours.start_base
            + penalty(lemmas, Way::Forward, &board.boxes, board.player)
            + backward.unwrap_or(Bound::ZERO)
    }
}
