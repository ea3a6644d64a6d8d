//! The play of one puzzle: its steps, which can be undone and redone, and the best that is known.

use grid_core::{Goal, Metrics, Outcome, Position, Puzzle, Rules};

use crate::game::{Case, Plays, Route, Step};
use crate::io::json::Object;

pub(super) struct Attempt<'a, G: Plays> {
    pub(super) case: &'a Case<G::Puzzle>,
    goal: Goal,
    position: Position<'a, G::Puzzle>,
    /// The steps that were `taken`, and then those that were undone.
    steps: Vec<Step<G>>,
    taken: usize,
    /// The best route that has won here.
    pub(super) win: Option<Route<G>>,
    /// The figures of the best solution that the file has.
    saved: Option<Metrics>,
    /// What the solver has said of the start.
    pub(super) solved: Option<Outcome<Metrics>>,
}

impl<'a, G: Plays> Attempt<'a, G> {
    /// Those of the `saved` routes that do not win are passed over.
    pub(super) fn new(case: &'a Case<G::Puzzle>, saved: &[&str], goal: Goal) -> Self {
        let position = case.position();
        let wins = |route: &Route<G>| position.after(G::Puzzle::steps(route)).is_ok_and(|end| end.is_won());
        let routes = saved.iter().filter_map(|text| G::Puzzle::parse_route_from(&position, text).ok()).filter(wins);
        let saved = routes.map(|route| G::Puzzle::metrics(&route)).min_by_key(|&metrics| goal.rank(metrics));
        Self { case, goal, position, steps: Vec::new(), taken: 0, win: None, saved, solved: None }
    }

    pub(super) fn position(&self) -> &Position<'a, G::Puzzle> {
        &self.position
    }

    pub(super) fn goal(&self) -> Goal {
        self.goal
    }

    pub(super) fn route(&self) -> Route<G> {
        self.steps[..self.taken].iter().copied().collect()
    }

    /// The step that was last undone.
    pub(super) fn undone(&self) -> Option<Step<G>> {
        self.steps.get(self.taken).copied()
    }

    /// What was undone can still be redone after a step that redoes it.
    pub(super) fn play(&mut self, step: Step<G>) -> Result<(), <G::Puzzle as Rules>::Illegal> {
        self.position.play(step)?;
        if self.undone() != Some(step) {
            self.steps.truncate(self.taken);
            self.steps.push(step);
        }
        self.taken += 1;
        if self.position.is_won() {
            let routes = self.win.take().into_iter().chain([self.route()]);
            self.win = routes.min_by_key(|route| self.goal.rank(G::Puzzle::metrics(route)));
        }
        Ok(())
    }

    /// Takes back up to this many steps.
    pub(super) fn undo(&mut self, steps: usize) {
        self.taken = self.taken.saturating_sub(steps);
        self.position = self.case.position().after(&self.steps[..self.taken]).expect("the steps were legal");
    }

    /// The figures of the best route that the solver or the file has.
    pub(super) fn best_known(&self) -> Option<Metrics> {
        let found = self.solved.as_ref().and_then(Outcome::route).copied();
        found.into_iter().chain(self.saved).min_by_key(|&metrics| self.goal.rank(metrics))
    }

    /// Appends a line of JSON for the best win, and one for a route that is not finished.
    pub(super) fn record(&self, out: &mut Vec<u8>) {
        let unfinished = (self.taken > 0 && !self.position.is_won()).then(|| self.route());
        for (route, is_won) in
            self.win.iter().map(|win| (win, true)).chain(unfinished.iter().map(|route| (route, false)))
        {
            let Metrics { moves, pushes, .. } = G::Puzzle::metrics(route);
            let object = Object::new().field("index", self.case.index).field("title", self.case.title.as_deref());
            object
                .field("won", is_won)
                .field("route", route.to_string())
                .field("moves", moves)
                .field("pushes", pushes)
                .write(out);
        }
    }
}
