//! A breadth-first search that shows that every route has at least a target number of pushes.
//!
//! Suppose that some route has fewer. Then one of the first positions lies on such a route. No rule below drops a position
//! that lies on one, and some child of that position lies on one too. That child is kept, unless it was reached before by no
//! more pushes. So the search comes to the end of the route, and fails. If it runs out of positions, there is no such route.

use std::collections::{HashMap, VecDeque};

use crate::allowance::Allowance;
use crate::board::Way;
use crate::bound::Bound;
use crate::detours::Detours;
use crate::invalid::{Cause, require};
use crate::lemma::{Lemma, penalty};
use crate::lone_box::basin;
use crate::set::{Cell, Set};

/// What the certificate says of one position of a forward search. It is checked like all the rest.
pub(crate) enum Hint {
    /// This lemma rules the position out.
    Lemma(usize),
    /// Its base under these prices does.
    Prices(usize),
    /// It is lost, because the frozen boxes leave these goals too few boxes that can get to them.
    Goals(Set),
    /// Only the pushes of these boxes need be tried.
    Fence(Set),
}

struct Position {
    boxes: Set,
    player: Cell,
    pushes: Bound,
    /// The start's base and the detours so far. Forward, that is also the pushes so far and the position's own base.
    least: Bound,
}

pub(crate) struct Search<'a> {
    pub(crate) detours: &'a Detours<'a>,
    pub(crate) lemmas: &'a [Lemma],
    pub(crate) prices: &'a [Vec<i32>],
    /// By the number of the position. Positions are numbered from 0, in the order in which they are found.
    pub(crate) hints: &'a HashMap<usize, Hint>,
    pub(crate) way: Way,
    pub(crate) target: Bound,
    /// The certificate says how many there are, so that a false one is soon found out.
    pub(crate) most_positions: usize,
}

impl Search<'_> {
    pub(crate) fn run(&self, allowance: &mut Allowance) -> Result<(), Cause> {
        require(self.way == Way::Forward || self.hints.is_empty(), "hints are only for a forward search")?;
        allowance.keep(self.most_positions)?;
        let (board, least) = (self.detours.board, self.detours.start_base);
        let (boxes, players) = match self.way {
            Way::Forward => (&board.boxes, vec![board.player]),
            Way::Backward => (&board.goals, (0..board.cells()).filter(|&cell| !board.goals.contains(cell)).collect()),
        };
        let first = |player: Cell| Position { boxes: boxes.clone(), player, pushes: Bound::ZERO, least };
        let mut found: Vec<Position> = players.into_iter().map(first).collect();

        // For each placing of the boxes, the cells that the player has been able to walk to.
        let mut seen: HashMap<Set, Set> = HashMap::new();
        let mut queue = VecDeque::new();
        for number in 0.. {
            for position in found.into_iter().filter(|position| position.least < self.target) {
                if !seen.get(&position.boxes).is_some_and(|walked| walked.contains(position.player)) {
                    require(number + queue.len() < self.most_positions, "the search has more positions than it says")?;
                    let region = board.region(&position.boxes, position.player);
                    seen.entry(position.boxes.clone()).or_insert_with(|| board.set([])).insert_all(&region);
                    queue.push_back((position, region));
                }
            }
            let Some((position, region)) = queue.pop_front() else { break };
            found = self.children(&position, &region, self.hints.get(&number), allowance)?;
        }
        Ok(())
    }

    /// The positions one move on, or none if no route through this one beats the target.
    fn children(
        &self,
        position: &Position,
        region: &Set,
        hint: Option<&Hint>,
        allowance: &mut Allowance,
    ) -> Result<Vec<Position>, Cause> {
        let (&Position { ref boxes, player, pushes, least }, &Self { detours, way, target, .. }) = (position, self);
        let frozen = if way == Way::Forward { detours.frozen(boxes) } else { detours.board.set([]) };
        if pushes >= target || !frozen.is_subset(&detours.board.goals) {
            return Ok(Vec::new());
        }
        let is_the_end = match way {
            Way::Forward => *boxes == detours.board.goals,
            Way::Backward => *boxes == detours.board.boxes && region.contains(detours.board.player),
        };
        require(!is_the_end, "the search finds a route that beats the claim")?;

        let rules_out =
            |bound: Bound| require(bound >= target, "a hint does not rule its position out").map(|()| Vec::new());
        let moves = match hint {
            None => detours.moves(way, boxes, |cell| region.contains(cell)),
            Some(Hint::Fence(fence)) => detours.fence_pushes(fence, boxes, player, region)?,
            Some(Hint::Goals(goals)) => {
                require(goals.is_subset(&detours.board.goals), "a hint takes another cell for a goal")?;
                allowance.spend(8 * detours.board.cells().pow(2))?;
                let supply = basin(detours.board, goals, &frozen).iter().filter(|&cell| boxes.contains(cell)).count();
                rules_out(if supply < goals.iter().count() { Bound::Lost } else { Bound::ZERO })?
            }
            Some(&Hint::Lemma(lemma)) => rules_out(least + penalty(&[&self.lemmas[lemma]], way, boxes, player))?,
            Some(&Hint::Prices(prices)) => {
                allowance.spend(self.prices[prices].len().pow(2))?;
                rules_out(pushes + detours.base(boxes, player, &self.prices[prices]))?
            }
        };
        let children = moves.into_iter().map(|(made, detour)| Position {
            boxes: made.applied_to(boxes),
            player: made.after,
            pushes: pushes + Bound::AtLeast(1),
            least: least + detour,
        });
        Ok(children.collect())
    }
}
