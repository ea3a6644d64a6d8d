//! A solver on a thread of its own, so that the keys never wait for it. A new question cancels the last.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::Scope;
use std::time::Duration;

use anyhow::Result;
use grid_core::analysis::Analyst;
use grid_core::{Limits, Outcome};

use super::session::Question;
use crate::game::{Plays, Route, Solves};

/// How long a player waits for a better route, once there is one.
const PATIENCE: Duration = Duration::from_secs(1);

type Reply<'a, G> = (Question<'a, G>, Outcome<Route<G>>);

pub(super) struct Adviser<'a, G: Plays> {
    time: Duration,
    memory: usize,
    /// The question that it is working on, and the limits that cancel it.
    pending: Option<(Question<'a, G>, Limits)>,
    questions: Sender<(Question<'a, G>, Limits)>,
    replies: Receiver<Reply<'a, G>>,
}

impl<'a, G: Solves + Plays> Adviser<'a, G> {
    /// Each question may take this `time` and `memory`.
    pub(super) fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        game: &G,
        time: Duration,
        memory: usize,
    ) -> Result<Self>
    where
        'a: 'scope,
    {
        let (questions, asked) = mpsc::channel::<(Question<G>, Limits)>();
        let (answered, replies) = mpsc::channel();
        let mut solver = game.solver(&Limits::default());
        std::thread::Builder::new().spawn_scoped(scope, move || {
            for (question, limits) in asked.iter().filter(|(_, limits)| !limits.is_cancelled()) {
                let outcome = answer::<G>(&mut solver, &question, &limits);
                if !limits.is_cancelled() {
                    _ = answered.send((question, outcome));
                }
            }
        })?;
        Ok(Self { time, memory, pending: None, questions, replies })
    }

    /// Works on this question from now on, or rests.
    pub(super) fn ask(&mut self, question: Option<Question<'a, G>>) {
        if self.pending.as_ref().zip(question.as_ref()).is_some_and(|((pending, _), new)| pending.is_same(new)) {
            return;
        }
        self.cancel();
        if let Some(question) = question {
            let limits = Limits::default().with_time(self.time).with_memory(self.memory);
            _ = self.questions.send((Question { position: question.position.clone(), ..question }, limits.clone()));
            self.pending = Some((question, limits));
        }
    }

    /// A reply that has come. It may be to a question that is no longer asked.
    pub(super) fn reply(&mut self) -> Option<Reply<'a, G>> {
        let (question, outcome) = self.replies.try_recv().ok()?;
        self.pending.take_if(|(pending, _)| pending.is_same(&question));
        Some((question, outcome))
    }
}

impl<G: Plays> Adviser<'_, G> {
    fn cancel(&mut self) {
        self.pending.take().inspect(|(_, limits)| limits.cancel());
    }
}

impl<G: Plays> Drop for Adviser<'_, G> {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Unless it is to be thorough, it gives the best that it finds in a moment, or else the first.
pub(super) fn answer<G: Solves + Plays>(
    solver: &mut G::Solver,
    question: &Question<G>,
    limits: &Limits,
) -> Outcome<Route<G>> {
    if question.is_thorough || limits.time() <= PATIENCE {
        return solver.best_route(&question.position, limits);
    }
    match solver.best_route(&question.position, &limits.clone().with_time(PATIENCE)) {
        Outcome::Unknown { .. } => {
            solver.any_route(&question.position, &limits.clone().with_time(limits.time() - PATIENCE))
        }
        outcome => outcome,
    }
}
