//! One run of the program on some cases, and the verdict on it.

use std::time::Duration;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use grid_core::judge::Claim;
use puzzle_kit::judging::{Judging, Strictness};
use puzzle_kit::reading::{Case, Input, ReadOptions, read};
use puzzle_kit::report::{Difference, Judgement};
use puzzle_kit::submission::{Sheet, Submitted};
use puzzle_kit::text::counted;
use puzzle_kit::{Game, Limits, Solver, Verdict};

use super::board::Board;
use super::mistakes::Misreading;
use crate::args::StressArgs;
use crate::io::child::{self, Bounds, Ending, Run};
use crate::io::progress::Progress;

/// An output is a flood past this many bytes, and this many more for each byte of the input.
const OUTPUT_BYTES: u64 = 4 << 20;
const OUTPUT_PER_INPUT: u64 = 16;

/// The kinds of failure. Shrinking keeps to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    WrongAnswer,
    Crash,
    Exit,
    Hang,
    Memory,
    Flood,
}

#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub(super) kind: Kind,
    /// What happened, as in `a crash: signal 11`.
    pub(super) message: String,
    pub(super) boards: Vec<Board>,
    pub(super) run: Run,
    /// The wrong answer to the smallest case that has one.
    pub(super) wrong: Option<WrongAnswer>,
}

#[derive(Clone, Debug)]
pub(super) struct WrongAnswer {
    /// The number of its case, from 1.
    pub(super) index: usize,
    pub(super) judgement: Judgement,
    pub(super) claim: Claim,
}

#[derive(Debug, Default)]
pub(super) struct Trial {
    pub(super) failure: Option<Failure>,
    pub(super) time: Duration,
    /// The moves of each accepted answer, or `None` for `Impossible`.
    pub(super) moves: Vec<Option<u64>>,
    /// The first way in which an accepted answer differs from the judge's bytes.
    pub(super) difference: Option<Difference>,
}

pub(super) struct Trials<'a> {
    pub(super) game: Game,
    pub(super) args: &'a StressArgs,
    pub(super) solver: Solver,
    pub(super) limits: &'a Limits,
    progress: Option<&'a Progress>,
    pub(super) is_shrinking: bool,
    /// The longest that a run has taken and passed.
    pub(super) slowest_pass: Duration,
}

/// The text that the program reads.
pub(super) fn input(game: Game, boards: &[Board]) -> String {
    let case = |board: &Board| match board.size() {
        (rows, cols) if game.has_judge() => format!("{rows} {cols}\n{board}"),
        _ => board.to_string(),
    };
    boards.iter().map(case).chain(game.has_judge().then(|| "0 0\n".into())).collect()
}

/// A board as the first case of an input.
pub(super) fn case(game: Game, board: &Board) -> Result<Case> {
    let text = input(game, std::slice::from_ref(board));
    read(game, Input::undecoded("", text.as_bytes()), &ReadOptions::default())
        .cases
        .pop()
        .context("a case is not valid")
}

/// The boards as the cases of one input.
pub(super) fn cases(game: Game, boards: &[Board]) -> Result<Vec<Case>> {
    let numbered = |(board, index)| {
        let mut case = case(game, board)?;
        case.index = index;
        Ok(case)
    };
    boards.iter().zip(1..).map(numbered).collect()
}

impl<'a> Trials<'a> {
    pub(super) fn new(
        solver: Solver,
        args: &'a StressArgs,
        limits: &'a Limits,
        progress: Option<&'a Progress>,
    ) -> Self {
        Self {
            game: args.game.into(),
            args,
            solver,
            limits,
            progress,
            is_shrinking: false,
            slowest_pass: Duration::ZERO,
        }
    }

    /// Whether a claim would be right for this board.
    pub(super) fn accepts(&self, board: &Board, claim: &Claim) -> bool {
        let sheet = Sheet { answers: [(1, vec![Submitted::new(claim.clone())])].into(), ..Sheet::default() };
        let judgements = case(self.game, board).map(|case| self.judgements(&[case], &sheet, Strictness::default()));
        judgements
            .is_ok_and(|judgements| judgements.iter().all(|(_, judgement)| judgement.verdict == Verdict::Accepted))
    }

    /// The judgement on each answer, after the number of its case.
    fn judgements(&self, cases: &[Case], sheet: &Sheet, strictness: Strictness) -> Vec<(usize, Judgement)> {
        let (jury, scoring, expansion) = (&Sheet::default(), &Default::default(), Default::default());
        let judging = Judging { cases, sheet, jury, strictness, scoring, expansion };
        let judge = |case: &Case| {
            let (index, judged) = (case.index, judging.judge(&self.solver, case, self.limits));
            judged.judgements.into_iter().map(move |judgement| (index, judgement))
        };
        cases.iter().flat_map(judge).collect()
    }

    /// Runs the program for up to `time`. A run that a signal cuts short is no failure.
    pub(super) fn run(&mut self, boards: &[Board], time: Duration) -> Result<Trial> {
        self.show(boards);
        let input = input(self.game, boards);
        let bounds = self.bounds(&input, time);
        let run = child::run(&self.args.command, input.as_bytes(), bounds)?;
        let (mut trial, mut wrong) = (Trial { time: run.time, ..Trial::default() }, None);
        let fault = match run.ending {
            Ending::Exited(status) if status.success() => self.judge(boards, &run.stdout, &mut trial, &mut wrong)?,
            Ending::Exited(status) => Some(match status.code() {
                Some(code @ 0..=255) => (Kind::Exit, format!("a non-zero exit status: {code}")),
                _ => (Kind::Crash, format!("a crash: {}", status.to_string().replace(": ", " "))),
            }),
            Ending::OutOfTime => {
                Some((Kind::Hang, format!("a hang: no end within the time limit of {} s", time.as_secs_f64())))
            }
            Ending::OutOfMemory => {
                Some((Kind::Memory, format!("too much memory in use: more than {}", ByteSize(bounds.memory))))
            }
            Ending::Flooded => Some((Kind::Flood, "a flood of output: far more than any answer needs".into())),
            Ending::Interrupted => None,
        };
        match fault {
            Some((kind, message)) => {
                trial.failure = Some(Failure { kind, message, boards: boards.to_vec(), run, wrong })
            }
            None => self.slowest_pass = self.slowest_pass.max(run.time),
        }
        Ok(trial)
    }

    /// Whether the program's answers to these boards are right for the boards as they are misread.
    pub(super) fn follows(&self, misreading: &Misreading, boards: &[Board]) -> bool {
        let misread = |board: &Board| {
            Some(Board::of(&(misreading.board)(&board.to_string()))).filter(|board| case(self.game, board).is_ok())
        };
        let (boards, misread): (Vec<Board>, Vec<Board>) =
            boards.iter().filter_map(|board| Some((board.clone(), misread(board)?))).unzip();
        let input = input(self.game, &boards);
        child::run(&self.args.command, input.as_bytes(), self.bounds(&input, self.args.time_limit))
            .and_then(|run| self.judge(&misread, &run.stdout, &mut Trial::default(), &mut None))
            .is_ok_and(|fault| fault.is_none())
    }

    fn bounds(&self, input: &str, time: Duration) -> Bounds {
        Bounds {
            time,
            memory: self.args.memory_limit as u64,
            output: OUTPUT_BYTES + OUTPUT_PER_INPUT * input.len() as u64,
        }
    }

    fn show(&self, boards: &[Board]) {
        let Some(progress) = self.progress else { return };
        progress.done(if self.is_shrinking { 0 } else { boards.len() as u64 }, || ());
        progress.say(|| {
            let (rows, cols) = boards.iter().max_by_key(|board| board.cells()).map_or((0, 0), Board::size);
            let doing = if self.is_shrinking { "shrinking a failure" } else { "trying" };
            format!("{doing}: {} up to {rows}x{cols}", counted(boards.len() as u64, "cases"))
        });
    }

    /// Judges an output as `check` does, and gives its fault if it has one.
    fn judge(
        &self,
        boards: &[Board],
        output: &[u8],
        trial: &mut Trial,
        wrong: &mut Option<WrongAnswer>,
    ) -> Result<Option<(Kind, String)>> {
        let cases = cases(self.game, boards)?;
        let sheet = Sheet::of_text(self.game, "the output", output, &cases, None, &Default::default());
        let strictness = Strictness { strict_on_slips: true, ..(&self.args.strictness).into() };
        let judgements = self.judgements(&cases, &sheet, strictness);

        trial.moves = judgements.iter().map(|(_, judgement)| judgement.moves).collect();
        let differences = judgements.iter().filter_map(|(_, judgement)| judgement.difference.clone());
        trial.difference = differences.min_by_key(|difference| matches!(difference, Difference::Tie(_)));
        let rejected = judgements.into_iter().filter(|(_, judgement)| judgement.is_rejection());
        let Some((index, judgement)) = rejected.min_by_key(|(index, _)| boards[index - 1].cells()) else {
            return Ok(sheet
                .surplus_message()
                .map(|message| (Kind::WrongAnswer, format!("a wrong answer: {message}"))));
        };
        let answer = sheet.answers_for(index).get(judgement.sample.map_or(0, |sample| sample - 1));
        let case = if boards.len() > 1 { format!(" to case {index}") } else { String::new() };
        let verdict =
            if judgement.verdict == Verdict::Wrong { String::new() } else { format!("{}: ", judgement.verdict) };
        let message = format!("a wrong answer{case}: {verdict}{}", judgement.message);
        *wrong =
            Some(WrongAnswer { index, judgement, claim: answer.map_or(Claim::Nothing, |answer| answer.claim.clone()) });
        Ok(Some((Kind::WrongAnswer, message)))
    }
}
