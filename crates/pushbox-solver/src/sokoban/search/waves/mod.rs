//! A search from both ends by single steps, with all the player's cells of one cost in one bitboard.
//!
//! A *placing* is where the boxes are. A *wave* is the cells that the player has just come to, in one placing and at one
//! cost. A few shifts take a whole wave a step further, and it starts a wave in another placing wherever it can push.
//!
//! ```text
//! #######      The digits are the waves of the first placing. Wave 1 can push the box down or right,
//! #01234#      and each of those starts a wave of cost 2 in another placing. The pushes up and left
//! #1$345#      are not even looked at until the search has come to wave 3. With many boxes on an
//! #23456#      open floor, most pushes never are.
//! #######
//! ```
//!
//! The keys are those of [`Weights`]. A step of walking raises one by twice its cost.

mod front;
mod placings;

pub(crate) use front::Front;
pub(crate) use placings::{Placings, Wave};

use super::cost::{Cost, CostModel};
use super::task::{Event, Task};
use super::weights::Weights;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{self, Backward, Forward};
use crate::sokoban::board::{Bitboard, BothWays, BoxMove};
use crate::sokoban::work::Work;

/// On a wider bitboard, a step of a wave costs too much for the few cells that it has.
pub(crate) const MAX_WAVE_WORDS: usize = 5;

pub(crate) struct Waves<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    placings: Placings<N>,
    fronts: BothWays<Front<N>>,
    /// The end that is being grown.
    direction: SearchDirection,
    /// The cost of the best route known.
    best: Cost,
}

impl<'a, const N: usize> Waves<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>, costs: CostModel) -> Self {
        let (mut placings, (weights, work)) = (Placings::new(), Weights::priced(analysis));
        placings.work += work;
        let fronts = BothWays::from_fn(|direction| {
            Front::new(&analysis.board, &mut placings, costs, direction, &weights[direction])
        });
        Self { analysis, placings, fronts, direction: Backward, best: Cost::INFINITE }
    }

    /// The pushes of the best route by way of a wave that has touched the other end, if that beats the best known.
    fn cross(&mut self, touch: Wave<N>) -> Option<Vec<BoxMove>> {
        let (direction, board) = (self.direction, &self.analysis.board);
        let other = self.placings.first_wave(direction.reversed(), touch.placing, touch.cells)?;
        let cost = (touch.key + other.key).halved_upward();
        if cost >= self.best {
            return None;
        }
        self.best = cost;
        let cells = Bitboard::one((touch.cells & other.cells).first()?);
        let way_back = |end: SearchDirection| {
            let wave = Wave::new(touch.placing, cells, if end == direction { touch.key } else { other.key });
            self.fronts[end].way_back(board, &self.placings, wave)
        };
        Some([board.numbering.undo(&way_back(Forward)), way_back(Backward)].concat())
    }
}

impl<const N: usize> Task for Waves<'_, N> {
    fn step(&mut self, best: Cost) -> Event {
        self.best = self.best.min(best);
        if self.lower_bound() >= self.best {
            return Event::Finished;
        }
        let has_new_key = self.fronts[self.direction].advance(self.analysis, &mut self.placings);
        let mut event = Event::Working;
        while let Some(touch) = self.fronts[self.direction].touches.pop() {
            event = self.cross(touch).map_or(event, Event::Found);
        }

        // The forward search waits until all the backward roots are entered, or it could pass one unawares.
        if has_new_key && self.fronts[Backward].has_passed_its_roots() {
            self.direction = if self.fronts[Backward].len() < self.fronts[Forward].len() { Backward } else { Forward };
        }
        event
    }

    fn lower_bound(&self) -> Cost {
        match self.fronts[Forward].key().zip(self.fronts[Backward].key()) {
            Some((forward, backward)) => (forward + backward).max(Cost::ZERO).halved_upward(),
            None => Cost::INFINITE,
        }
    }

    fn work(&self) -> Work {
        self.placings.work
    }

    fn states(&self) -> u64 {
        self.placings.len() as u64
    }

    /// It grows faster than the other searches, by up to a wave for each unit of work.
    fn bytes(&self) -> usize {
        let next_turn = self.analysis.config.turn.min(self.work()) as usize * size_of::<Wave<N>>();
        next_turn + self.placings.bytes() + self.fronts.iter().map(Front::bytes).sum::<usize>()
    }
}
