//! The fewest pushes first, and then the fewest moves among the routes that have just those.
//!
//! Walks and matchings are most of what an expansion costs, and the first pass has neither. It finds every position
//! that is on a route of the fewest pushes. Those are mostly few, and the second pass counts the walks between them.
//!
//! ```text
//! ######      The first pass finds that 2 pushes are the fewest, and that four positions lie on such routes:
//! #@   #      the start, either box down, and both down. It never asks where in its region the player is.
//! # $$ #
//! # .. #      The second pass walks only between those four. The left box first takes 1 + 2 steps of walking,
//! ######      and the right box first takes 2 + 2. So the best route is rDurD.
//! ```

mod buckets;
mod closed_list;
mod pushes;
mod walks;

use closed_list::ClosedList;
use pushes::PushSearch;
use walks::WalkSearch;

use super::cost::{Cost, CostModel};
use super::task::{Event, Task};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::work::Work;

enum Pass<const N: usize> {
    Pushes(Box<PushSearch<N>>),
    Walks(WalkSearch),
    Over,
}

pub(crate) struct TwoPass<'a, const N: usize> {
    costs: CostModel,
    closed: ClosedList<'a, N>,
    pass: Pass<N>,
    bound: Cost,
}

impl<'a, const N: usize> TwoPass<'a, N> {
    /// The `costs` must put the pushes first. If they count nothing else, there is no second pass.
    pub(crate) fn new(analysis: &'a Analysis<N>, costs: CostModel) -> Self {
        let mut closed = ClosedList::new(analysis);
        let pass = Pass::Pushes(Box::new(PushSearch::new(&mut closed, costs.counts_walking())));
        Self { costs, closed, pass, bound: Cost::ZERO }
    }
}

impl<const N: usize> Task for TwoPass<'_, N> {
    fn step(&mut self, best: Cost) -> Event {
        match &mut self.pass {
            Pass::Pushes(search) => {
                search.allow((best - Cost::EPSILON).first());
                if search.step(&mut self.closed) {
                    self.bound = Cost::from_first(search.lower_bound());
                    return search.take_route().map_or(Event::Working, Event::Found);
                }
                (self.bound, self.pass) = match search.take_crossings() {
                    Some((pushes, crossings)) => (
                        Cost::from_first(pushes.into()),
                        Pass::Walks(WalkSearch::new(&mut self.closed, pushes, crossings)),
                    ),
                    None => (search.fewest().map_or(Cost::INFINITE, Cost::from_first), Pass::Over),
                };
                Event::Working
            }
            Pass::Walks(search) => {
                let Some((pushes, walking)) = search.step(&mut self.closed) else { return Event::Working };
                (self.bound, self.pass) = (self.costs.total(pushes.len(), walking), Pass::Over);
                if self.bound < best { Event::Found(pushes) } else { Event::Working }
            }
            Pass::Over => Event::Finished,
        }
    }

    fn lower_bound(&self) -> Cost {
        self.bound
    }

    fn work(&self) -> Work {
        self.closed.work
    }

    fn states(&self) -> u64 {
        self.closed.len() as u64
    }

    fn bytes(&self) -> usize {
        let pass = match &self.pass {
            Pass::Pushes(search) => search.bytes(),
            Pass::Walks(search) => search.bytes(),
            Pass::Over => 0,
        };
        self.closed.bytes() + pass
    }
}
