//! One run of the program on some cases, and the verdict on it.

use std::time::Duration;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use grid_core::Limits;
use grid_core::judge::{Claim, Verdict};

use super::board::Board;
use crate::args::{Rigour, StressArgs};
use crate::game::{Case, Misreading, Stresses};
use crate::io::child::{self, Bounds, Ending, Run};
use crate::io::counted;
use crate::io::progress::Progress;
use crate::judging::{Judging, read_sheet};
use crate::report::rulings::Finding;
use crate::submission::{Difference, Sheet};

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
    /// The ruling on the smallest case with a wrong answer, and what that answer claimed.
    pub(super) wrong: Option<(Finding, Claim)>,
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

pub(super) struct Trials<'a, G: Stresses> {
    game: &'a G,
    pub(super) args: &'a StressArgs,
    solver: G::Solver,
    progress: Option<&'a Progress>,
    pub(super) is_shrinking: bool,
    /// The longest that a run has taken and passed.
    pub(super) slowest_pass: Duration,
}

/// The text that the program reads.
pub(super) fn input<G: Stresses>(boards: &[Board]) -> String {
    let case = |board: &Board| match board.size() {
        (rows, cols) if G::HAS_JUDGE => format!("{rows} {cols}\n{board}"),
        _ => board.to_string(),
    };
    boards.iter().map(case).chain(G::HAS_JUDGE.then(|| "0 0\n".into())).collect()
}

pub(super) fn puzzle<G: Stresses>(board: &Board) -> Result<G::Puzzle> {
    G::read_one(&input::<G>(std::slice::from_ref(board))).context("a case is not valid")
}

impl<'a, G: Stresses> Trials<'a, G> {
    pub(super) fn new(game: &'a G, args: &'a StressArgs, limits: &Limits, progress: Option<&'a Progress>) -> Self {
        Self { game, args, solver: game.solver(limits), progress, is_shrinking: false, slowest_pass: Duration::ZERO }
    }

    /// Runs the program for up to `time`. A run that a signal cuts short is no failure.
    pub(super) fn run(&mut self, boards: &[Board], time: Duration) -> Result<Trial> {
        self.show(boards);
        let input = input::<G>(boards);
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
    pub(super) fn follows(&mut self, misreading: &Misreading, boards: &[Board]) -> bool {
        let misread = |board: &Board| {
            Some(Board::of(&(misreading.board)(&board.to_string()))).filter(|board| puzzle::<G>(board).is_ok())
        };
        let (boards, misread): (Vec<Board>, Vec<Board>) =
            boards.iter().filter_map(|board| Some((board.clone(), misread(board)?))).unzip();
        let input = input::<G>(&boards);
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
        &mut self,
        boards: &[Board],
        output: &[u8],
        trial: &mut Trial,
        wrong: &mut Option<(Finding, Claim)>,
    ) -> Result<Option<(Kind, String)>> {
        let case = |(board, index)| Ok(Case::new(index, G::HAS_JUDGE, puzzle::<G>(board)?));
        let cases: Vec<Case<G::Puzzle>> = boards.iter().zip(1..).map(case).collect::<Result<_>>()?;
        let (sheet, jury, mut findings) =
            (read_sheet::<G>("the output", output, &cases, None), Sheet::default(), Vec::new());
        let rigour = Rigour { strict_on_slips: true, ..self.args.rigour };
        let judging = Judging {
            game: self.game,
            cases: &cases,
            sheet: &sheet,
            jury: &jury,
            rigour,
            expansion: Default::default(),
        };
        cases.iter().for_each(|case| _ = judging.judge(&mut self.solver, case, &mut findings));

        trial.moves = findings.iter().map(|finding| finding.ruling.metrics.map(|metrics| metrics.moves)).collect();
        trial.difference = findings
            .iter()
            .filter_map(|finding| finding.difference.clone())
            .min_by_key(|difference| matches!(difference, Difference::Tie(_)));
        let is_wrong = |finding: &Finding| !matches!(finding.ruling.verdict, Verdict::Accepted | Verdict::Undecided);
        let Some(finding) =
            findings.into_iter().filter(is_wrong).min_by_key(|finding| boards[finding.index - 1].cells())
        else {
            return Ok(sheet
                .surplus_message()
                .map(|message| (Kind::WrongAnswer, format!("a wrong answer: {message}"))));
        };
        let answer = sheet.answers_for(finding.index).get(finding.sample.map_or(0, |sample| sample - 1));
        let case = if boards.len() > 1 { format!(" to case {}", finding.index) } else { String::new() };
        let verdict = if finding.ruling.verdict == Verdict::Wrong {
            String::new()
        } else {
            format!("{}: ", finding.ruling.verdict)
        };
        let message = format!("a wrong answer{case}: {verdict}{}", finding.ruling.message);
        *wrong = Some((finding, answer.map_or(Claim::Nothing, |answer| answer.claim.clone())));
        Ok(Some((Kind::WrongAnswer, message)))
    }
}
