//! What the searches have in common, so that they can take turns.

use super::cost::Cost;
use super::sketch::Sketch;
use crate::sokoban::board::BoxMove;
use crate::sokoban::work::Work;

/// What came of a little more searching.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Working,
    /// The pushes of a route that wins. The search can go on.
    Found(Vec<BoxMove>),
    /// The search has nothing left to try.
    Finished,
}

impl Event {
    pub(crate) fn route(&self) -> Option<&[BoxMove]> {
        if let Self::Found(pushes) = self { Some(pushes) } else { None }
    }
}

/// The best route that any search has found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct News<'a> {
    pub(crate) pushes: &'a [BoxMove],
    /// Under the goal's [refined](super::CostModel::refined) costs.
    pub(crate) cost: Cost,
    /// The bound on the goal's first figure. Only a search under a goal that puts the pushes first may use it.
    pub(crate) least_pushes: u64,
    pub(crate) are_pushes_proved: bool,
}

/// A search that runs in small steps.
pub(crate) trait Task: Send {
    /// Goes on for some microseconds, or one expansion. No route that costs `best` or more is wanted.
    fn step(&mut self, best: Cost) -> Event;

    /// Hears of the best route, before each turn once there is one.
    fn hear(&mut self, _news: News) {}

    /// What is proved: no route costs less than both this and the `best` that it was given.
    fn lower_bound(&self) -> Cost {
        Cost::ZERO
    }

    /// Its best positions, if it has such a thing.
    fn sketches(&self) -> Vec<Sketch> {
        Vec::new()
    }

    /// The effort so far.
    fn work(&self) -> Work;

    /// The positions reached so far.
    fn states(&self) -> u64;

    /// The most memory that it will hold in the near future.
    fn bytes(&self) -> usize;
}
