//! The game: commands and the solver's replies go in, and questions for the solver come out.

use grid_core::analysis::{Analyst, Reason};
use grid_core::{Goal, Outcome, Pos, Position, Puzzle};

use super::attempt::{Attempt, Player};
use super::keys::Command;
use crate::game::{Plays, Route, Solves, Step};

/// What the solver is asked: the best route from a position.
pub(super) struct Question<'a, G: Plays> {
    /// Which of the session's puzzles it is about.
    pub(super) puzzle: usize,
    pub(super) position: Position<'a, G::Puzzle>,
    /// Whether it may take all its time for a proof, as nobody is waiting.
    pub(super) is_thorough: bool,
}

impl<G: Plays> Question<'_, G> {
    pub(super) fn is_same(&self, other: &Self) -> bool {
        (self.puzzle, self.position.state(), self.is_thorough)
            == (other.puzzle, other.position.state(), other.is_thorough)
    }
}

/// What the player wants of the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wish {
    Nothing,
    Hint,
    /// That it plays on.
    Solve,
}

/// Why the last command did nothing.
pub(super) struct Refusal {
    pub(super) message: String,
    pub(super) obstacle: Option<Pos>,
}

pub(super) struct Session<'a, G: Plays> {
    pub(super) attempts: Vec<Attempt<'a, G>>,
    pub(super) current: usize,
    pub(super) warns: bool,
    pub(super) wish: Wish,
    pub(super) refusal: Option<Refusal>,
    /// What is known of the position at hand, and why it is lost if there is a short reason.
    pub(super) advice: Option<Outcome<Route<G>>>,
    pub(super) reason: Option<Reason>,
    /// For each puzzle, whether the solver has had all its time for the start.
    is_settled: Vec<bool>,
}

impl<'a, G: Solves + Plays> Session<'a, G> {
    /// There must be at least one attempt.
    pub(super) fn new(attempts: Vec<Attempt<'a, G>>, warns: bool) -> Self {
        let is_settled = vec![false; attempts.len()];
        Self { attempts, current: 0, warns, wish: Wish::Nothing, refusal: None, advice: None, reason: None, is_settled }
    }

    pub(super) fn attempt(&self) -> &Attempt<'a, G> {
        &self.attempts[self.current]
    }

    pub(super) fn obey(&mut self, command: Command) {
        // Any key stops the solver's play. One that would play on does no more than that.
        let was_solving = self.is_solving();
        (self.wish, self.refusal) = (Wish::Nothing, None);
        let is_won = self.attempt().position().is_won();
        match command {
            Command::Move(_) | Command::Swap | Command::Hint | Command::Solve if is_won || was_solving => {}
            Command::Move(toward) => {
                self.play(G::step_toward(self.attempt().position().state(), toward), Player::Person)
            }
            Command::Swap => G::SWAP.into_iter().for_each(|swap| self.play(swap, Player::Person)),
            Command::Undo => self.undo(1),
            Command::Restart => self.undo(usize::MAX),
            Command::Redo => match self.attempt().undone() {
                Some(step) => self.play(step, Player::Whoever),
                None => self.refuse("there is nothing to redo"),
            },
            Command::Next if self.current + 1 == self.attempts.len() => self.refuse("this is the last puzzle"),
            Command::Next => self.turn_to(self.current + 1),
            Command::Previous if self.current == 0 => self.refuse("this is the first puzzle"),
            Command::Previous => self.turn_to(self.current - 1),
            Command::Hint => self.wish = Wish::Hint,
            Command::Solve => self.wish = Wish::Solve,
            Command::ToggleWarning => self.warns = !self.warns,
            Command::Stop | Command::Quit => {}
        }
    }

    fn refuse(&mut self, message: &str) {
        self.refusal = Some(Refusal { message: message.into(), obstacle: None });
    }

    fn turn_to(&mut self, puzzle: usize) {
        self.current = puzzle;
        self.advise(None);
    }

    fn undo(&mut self, steps: usize) {
        self.attempts[self.current].undo(steps);
        self.advise(None);
    }

    /// A lost position stays lost, and a route that is followed stays good.
    fn play(&mut self, step: Step<G>, by: Player) {
        if let Err(illegal) = self.attempts[self.current].play(step, by) {
            self.refusal = Some(Refusal { message: illegal.to_string(), obstacle: G::obstacle(&illegal) });
            return;
        }
        let is_followed = self.next_step() == Some(step);
        let advice = self.advice.take().filter(|advice| is_followed || matches!(advice, Outcome::Impossible));
        self.advise(advice.map(|advice| advice.map(|route| G::Puzzle::steps(&route)[1..].iter().copied().collect())));
    }

    fn advise(&mut self, advice: Option<Outcome<Route<G>>>) {
        let is_lost = matches!(advice, Some(Outcome::Impossible));
        self.reason = is_lost.then(|| G::Solver::reason(self.attempt().position())).flatten();
        self.advice = advice;
    }

    /// The first step of the route that the solver has given.
    pub(super) fn next_step(&self) -> Option<Step<G>> {
        G::Puzzle::steps(self.advice.as_ref()?.route()?).first().copied()
    }

    pub(super) fn is_solving(&self) -> bool {
        self.wish == Wish::Solve
    }

    /// Plays the solver's next step, and says whether it had one.
    pub(super) fn step_on(&mut self) -> bool {
        let Some(step) = self.next_step() else { return false };
        self.play(step, Player::Solver);
        if self.attempt().position().is_won() {
            self.wish = Wish::Nothing;
        }
        true
    }

    /// What it wants to know of the puzzle's start, and of the position at hand.
    pub(super) fn questions(&self) -> [Option<Question<'a, G>>; 2] {
        let (puzzle, attempt) = (self.current, self.attempt());
        let of_start = || Question { puzzle, position: attempt.case.position(), is_thorough: attempt.solved.is_some() };
        let is_wanted = (self.warns || self.wish != Wish::Nothing) && self.advice.is_none();
        let of_position = || Question { puzzle, position: attempt.position().clone(), is_thorough: false };
        [(!self.is_settled[puzzle]).then(of_start), (is_wanted && !attempt.position().is_won()).then(of_position)]
    }

    pub(super) fn hear(&mut self, question: &Question<G>, outcome: Outcome<Route<G>>) {
        let attempt = &mut self.attempts[question.puzzle];
        let is_proof = matches!(outcome, Outcome::Optimal(_) | Outcome::Impossible);
        if question.position.state() == attempt.case.position().state() {
            let goal = attempt.goal();
            let found = outcome.clone().map(|route| G::Puzzle::metrics(&route));
            let rank = |outcome: &Outcome<_>| outcome.route().map_or([u64::MAX; 2], |&metrics| goal.rank(metrics));
            let is_settled = &mut self.is_settled[question.puzzle];
            if !*is_settled && attempt.solved.as_ref().is_none_or(|known| rank(&found) <= rank(known)) {
                attempt.solved = Some(found);
            }
            *is_settled |= is_proof || question.is_thorough || goal == Goal::Any;
        }
        let is_at_hand =
            question.puzzle == self.current && question.position.state() == self.attempt().position().state();
        if is_at_hand && (self.advice.is_none() || is_proof) {
            self.advise(Some(outcome));
        }
    }

    /// All that was played, as JSON Lines.
    pub(super) fn record(&self) -> Vec<u8> {
        let mut lines = Vec::new();
        self.attempts.iter().for_each(|attempt| attempt.record(&mut lines));
        lines
    }
}
