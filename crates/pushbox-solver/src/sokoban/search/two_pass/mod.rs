//! The fewest pushes first, and then the fewest moves among the routes that have just those.
//!
//! Walks and matchings are most of what an expansion costs, and the first pass has neither. It finds every position
//! that is on a route of the fewest pushes. Those are mostly few, and the second pass counts the walks between them.

mod atlas;
mod buckets;
mod pushes;
mod walks;

use atlas::Atlas;
use pushes::PushSearch;
use walks::WalkSearch;

use super::cost::{Cost, CostModel};
use super::task::{Event, Task};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::work::Work;

enum Pass {
    Pushes(Box<PushSearch>),
    Walks(WalkSearch),
    Over,
}

pub(crate) struct TwoPass<'a, const N: usize> {
    costs: CostModel,
    atlas: Atlas<'a, N>,
    pass: Pass,
    bound: Cost,
}

impl<'a, const N: usize> TwoPass<'a, N> {
    /// The `costs` must put the pushes first. If they count nothing else, there is no second pass.
    pub(crate) fn new(analysis: &'a Analysis<N>, costs: CostModel) -> Self {
        let mut atlas = Atlas::new(analysis);
        let pass = Pass::Pushes(Box::new(PushSearch::new(&mut atlas, costs.counts_walking())));
        Self { costs, atlas, pass, bound: Cost::ZERO }
    }
}

impl<const N: usize> Task for TwoPass<'_, N> {
    fn step(&mut self, best: Cost) -> Event {
        match &mut self.pass {
            Pass::Pushes(search) => {
                search.allow((best - Cost::EPSILON).first());
                if search.step(&mut self.atlas) {
                    self.bound = Cost::from_first(search.lower_bound());
                    return search.take_route().map_or(Event::Working, Event::Found);
                }
                (self.bound, self.pass) = match search.take_crossings() {
                    Some((pushes, crossings)) => (
                        Cost::from_first(pushes.into()),
                        Pass::Walks(WalkSearch::new(&mut self.atlas, pushes, crossings)),
                    ),
                    None => (search.fewest().map_or(Cost::INFINITE, Cost::from_first), Pass::Over),
                };
                Event::Working
            }
            Pass::Walks(search) => {
                let Some((pushes, walking)) = search.step(&mut self.atlas) else { return Event::Working };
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
        self.atlas.work
    }

    fn states(&self) -> u64 {
        self.atlas.len() as u64
    }

    fn bytes(&self) -> usize {
        let pass = match &self.pass {
            Pass::Pushes(search) => search.bytes(),
            Pass::Walks(search) => search.bytes(),
            Pass::Over => 0,
        };
        self.atlas.bytes() + pass
    }
}
