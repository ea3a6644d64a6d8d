//! The answers given about one puzzle. The rest of a best route is a best route, so each serves every state on it.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use crate::outcome::Outcome;
use crate::puzzle::{Position, Puzzle};

/// It forgets all when it has this many states or steps, which is a megabyte or two.
const MAX_STATES: usize = 8 << 10;
const MAX_STEPS: usize = 512 << 10;

/// A route, and how many of its steps lead to some state.
type Rest<S> = (Arc<[S]>, usize);

/// What a solver remembers of its answers about the last puzzle.
#[derive(Debug)]
pub struct Recall<P: Puzzle> {
    puzzle: Option<P>,
    /// `None` for a state that is lost.
    known: HashMap<P::State, Option<Rest<P::Step>>>,
    steps: usize,
}

impl<P: Puzzle> Default for Recall<P> {
    fn default() -> Self {
        Self { puzzle: None, known: HashMap::new(), steps: 0 }
    }
}

impl<P: Puzzle<State: Eq + Hash> + Clone + PartialEq> Recall<P> {
    /// The answer for a position, if it is known.
    pub fn recall(&self, position: &Position<P>) -> Option<Outcome<P::Route>> {
        let known = self.known.get(position.state()).filter(|_| self.puzzle.as_ref() == Some(position.puzzle()))?;
        Some(Outcome::proved(known.as_ref().map(|(steps, done)| steps[*done..].iter().copied().collect())))
    }

    /// Keeps an answer if it is a proof. The first about a puzzle is not kept, as it is mostly the only one.
    pub fn remember(&mut self, position: &Position<P>, outcome: &Outcome<P::Route>) {
        let is_new = self.puzzle.as_ref() != Some(position.puzzle());
        if is_new || self.known.len() >= MAX_STATES || self.steps >= MAX_STEPS {
            *self = Self { puzzle: Some(position.puzzle().clone()), ..Self::default() };
            return;
        }
        match outcome {
            Outcome::Impossible => _ = self.known.insert(position.state().clone(), None),
            Outcome::Optimal(route) => {
                let (steps, mut position): (Arc<[P::Step]>, _) = (P::steps(route).into(), position.clone());
                self.steps += steps.len();
                for (done, &step) in steps.iter().enumerate().take(MAX_STATES) {
                    let rest = Some((Arc::clone(&steps), done));
                    if self.known.insert(position.state().clone(), rest).is_some() || position.play(step).is_err() {
                        break;
                    }
                }
            }
            Outcome::Unproved { .. } | Outcome::Unknown { .. } => {}
        }
    }
}
