//! A solver on a thread of its own, so that the keys never wait for it. A new question cancels the last.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::Scope;

use anyhow::Result;
use puzzle_kit::play::Question;
use puzzle_kit::report::Answer;
use puzzle_kit::{Limits, Solver};

pub(super) struct Adviser<'a> {
    /// Makes the limits for one question.
    limits: &'a dyn Fn() -> Limits,
    /// The question that it is working on, and the limits that cancel it.
    pending: Option<(Question, Limits)>,
    questions: Sender<(Question, Limits)>,
    replies: Receiver<(Question, Answer)>,
}

impl<'a> Adviser<'a> {
    pub(super) fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        solver: Solver,
        limits: &'a dyn Fn() -> Limits,
    ) -> Result<Self> {
        let (questions, asked) = mpsc::channel::<(Question, Limits)>();
        let (answered, replies) = mpsc::channel();
        std::thread::Builder::new().spawn_scoped(scope, move || {
            for (question, limits) in asked.iter().filter(|(_, limits)| !limits.is_cancelled()) {
                let answer = question.ask(&solver, &limits).finish();
                if !limits.is_cancelled() {
                    _ = answered.send((question, answer));
                }
            }
        })?;
        Ok(Self { limits, pending: None, questions, replies })
    }

    /// Works on this question from now on, or rests.
    pub(super) fn ask(&mut self, question: Option<Question>) {
        if self.pending.as_ref().map(|(pending, _)| pending) == question.as_ref() {
            return;
        }
        self.cancel();
        self.pending = question.map(|question| (question, (self.limits)()));
        self.pending.iter().for_each(|pending| _ = self.questions.send(pending.clone()));
    }

    /// A reply that has come. It may be to a question that is no longer asked.
    pub(super) fn reply(&mut self) -> Option<(Question, Answer)> {
        let (question, answer) = self.replies.try_recv().ok()?;
        self.pending.take_if(|(pending, _)| *pending == question);
        Some((question, answer))
    }

    fn cancel(&mut self) {
        self.pending.take().inspect(|(_, limits)| limits.cancel());
    }
}

impl Drop for Adviser<'_> {
    fn drop(&mut self) {
        self.cancel();
    }
}
