//! The play of one puzzle: its steps, which can be undone and redone, and the best that is known.

use grid_core::{Goal, Metrics, Outcome, Position, Puzzle, Rules};

use crate::game::{Case, Expansion, Plays, Route, Step, best_route, read_solution};
use crate::io::json::Object;

/// Who takes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Player {
    Person,
    Solver,
    /// Whoever took it before it was undone.
    Whoever,
}

pub(super) struct Attempt<'a, G: Plays> {
    pub(super) case: &'a Case<G::Puzzle>,
    goal: Goal,
    position: Position<'a, G::Puzzle>,
    /// The steps that were `taken`, and then those that were undone.
    steps: Vec<Step<G>>,
    taken: usize,
    /// The first of those steps that the solver played.
    first_assisted: Option<usize>,
    /// The best route that the player has won with alone, and the best that the solver had a hand in.
    pub(super) win: Option<Route<G>>,
    assisted_win: Option<Route<G>>,
    /// The figures of the best solution that the file has.
    saved: Option<Metrics>,
    /// What the solver has said of the start.
    pub(super) solved: Option<Outcome<Metrics>>,
}

impl<'a, G: Plays> Attempt<'a, G> {
    /// Those of the `saved` routes that do not win are passed over.
    pub(super) fn new(case: &'a Case<G::Puzzle>, saved: &[&str], goal: Goal, mut expansion: Expansion) -> Self {
        let position = case.position();
        let routes = saved.iter().filter_map(|text| read_solution(&position, text, &mut expansion).ok());
        let saved = best_route::<G::Puzzle>(routes, goal).as_ref().map(G::Puzzle::metrics);
        Self {
            case,
            goal,
            position,
            steps: Vec::new(),
            taken: 0,
            first_assisted: None,
            win: None,
            assisted_win: None,
            saved,
            solved: None,
        }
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

    /// Whether the solver played any of the steps that are taken.
    pub(super) fn is_assisted(&self) -> bool {
        self.first_assisted.is_some_and(|step| step < self.taken)
    }

    /// What was undone can still be redone after a step that redoes it.
    pub(super) fn play(&mut self, step: Step<G>, by: Player) -> Result<(), <G::Puzzle as Rules>::Illegal> {
        self.position.play(step)?;
        if self.undone() != Some(step) {
            self.steps.truncate(self.taken);
            self.steps.push(step);
        }
        if !self.is_assisted() {
            self.first_assisted = match by {
                Player::Person => self.first_assisted.filter(|&first| first > self.taken && first < self.steps.len()),
                Player::Solver => Some(self.taken),
                Player::Whoever => self.first_assisted,
            };
        }
        self.taken += 1;
        if self.position.is_won() {
            let (route, goal) = (self.route(), self.goal);
            let best = if self.is_assisted() { &mut self.assisted_win } else { &mut self.win };
            *best = best.take().into_iter().chain([route]).min_by_key(|route| goal.rank(G::Puzzle::metrics(route)));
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

    /// Appends a line of JSON for each kind of win. A route that is not finished goes with a win, so that it is
    /// not judged as an answer, or else has a line of its own. After a restart, that is what could be redone.
    pub(super) fn record(&self, out: &mut Vec<u8>) {
        if self.steps.is_empty() {
            return;
        }
        let steps = if self.taken == 0 { &self.steps[..] } else { &self.steps[..self.taken] };
        let is_won = self.case.position().after(steps).is_ok_and(|end| end.is_won());
        let mut unfinished: Option<Route<G>> = (!is_won).then(|| steps.iter().copied().collect());
        let line = |route: &Route<G>, is_won: bool| {
            let Metrics { moves, pushes, .. } = G::Puzzle::metrics(route);
            let object = Object::new().field("index", self.case.index).field("title", self.case.title.as_deref());
            object.field("won", is_won).field("route", route.to_string()).field("moves", moves).field("pushes", pushes)
        };
        for (win, is_assisted) in [(&self.win, None), (&self.assisted_win, Some(true))] {
            let Some(win) = win else { continue };
            let unfinished = unfinished.take().map(|route| route.to_string());
            line(win, true).field("assisted", is_assisted).field("unfinished", unfinished).write(out);
        }
        unfinished.inspect(|route| line(route, false).write(out));
    }
}
