//! `puzzle bloxorz`, `puzzle pushbox` and `puzzle sokoban`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use grid_core::{Limit, Limits, Outcome, Solve};

use crate::args::{BatchArgs, Format, LimitArgs};
use crate::batch::{self, Allowance, Feeder, Work};
use crate::game::{Answered, Case, Notice, Reads, Solves, read_cases};
use crate::io::progress::Progress;
use crate::io::{Input, diagnostic, interrupt, write_document, write_stderr, write_stdout};
use crate::report::answer::{self, Answer, Effort};
use crate::report::tally::Tally;

struct Solving<'a, G> {
    game: &'a G,
    args: &'a BatchArgs,
    format: Format,
    allowance: Allowance,
}

struct Job<'a, G: Reads> {
    file: Option<&'a str>,
    item: Result<Case<G::Puzzle>, Box<Notice>>,
    /// They are kept only if the collection is to be written back.
    notes: G::Notes,
}

#[derive(Default)]
struct Output {
    stdout: Vec<u8>,
    stderr: String,
    tally: Tally,
}

/// A game whose searches take linear time has no `limits`.
pub(crate) fn run<G: Reads + Solves>(
    game: &G,
    args: &BatchArgs,
    format: Format,
    limits: Option<&LimitArgs>,
) -> Result<u8> {
    let files = if args.files.is_empty() { &[PathBuf::from("-")][..] } else { &args.files };
    let names: Vec<Option<String>> = files.iter().map(|file| Input::file_name(file)).collect();
    let progress = Progress::start(files);
    let observed = Progress::observe(progress.as_ref(), limits.map(LimitArgs::limits).unwrap_or_default(), game.goal());
    let allowance = Allowance::new(observed, limits.and_then(|limits| limits.memory_limit));
    let solving = Solving { game, args, format, allowance };

    let mut tally = Tally::default();
    let write_out = if format == Format::Sok { write_document } else { write_stdout };
    let write = |output: Output| {
        tally += output.tally;
        let print = || write_out(&output.stdout).map(|()| write_stderr(&output.stderr));
        progress.as_ref().map_or_else(print, |progress| progress.done(output.tally.puzzles(), print))
    };
    let feed = |feeder: &Feeder<_>| {
        _ = files
            .iter()
            .zip(&names)
            .try_for_each(|(path, name)| solving.feed(feeder, path, name.as_deref(), progress.as_deref()));
    };
    let result = batch::run(&solving, args.threads.count(), feed, write);
    progress.inspect(|progress| progress.finish());
    result?;
    if G::HAS_GOALS && tally.puzzles() > 0 {
        write_stderr(&tally.describe(G::PLURAL, game.goal()));
    }
    Ok(tally.status())
}

impl<'a, G: Reads + Solves> Solving<'a, G> {
    fn feed(
        &self,
        feeder: &Feeder<Self>,
        path: &Path,
        file: Option<&'a str>,
        progress: Option<&Progress>,
    ) -> ControlFlow<()> {
        let writes_back = self.format == Format::Sok;
        let mut take = |item: Result<Case<G::Puzzle>, Notice>, notes: G::Notes| {
            let (notes, notes_cells) = if writes_back { Self::weighed(notes) } else { Default::default() };
            match item {
                Ok(case) => {
                    let (cells, may_be_slow) = (G::cells(&case.puzzle), G::may_be_slow(&case.puzzle));
                    if may_be_slow {
                        feeder.restrain(self.allowance.restraint());
                    }
                    progress.inspect(|progress| progress.read(0, 1));
                    feeder.push(Job { file, item: Ok(case), notes }, cells + notes_cells, may_be_slow);
                }
                Err(Notice::Unread(_)) => {}
                Err(Notice::Skipped) if !writes_back => {}
                Err(notice) => {
                    // A batch's messages follow its answers, so a notice ends one.
                    feeder.push(Job { file, item: Err(Box::new(notice)), notes }, notes_cells, false);
                    feeder.flush();
                }
            }
            // After a signal, a collection is still written back whole.
            let must_stop = feeder.has_failed() || (self.allowance.limits().is_cancelled() && !writes_back);
            if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let before_read = |bytes: usize| {
            progress.inspect(|progress| progress.read(bytes, 0));
            feeder.flush();
        };
        feeder.flush();
        if writes_back {
            interrupt::watch(self.allowance.limits());
        }
        match Input::open(path, self.args.reading.encoding) {
            Ok(input) => {
                read_cases::<G>(&mut input.before_read(&before_read), &self.args.reading, writes_back, &mut take)
            }
            Err(error) => take(Err(Notice::Error(diagnostic::error(&format!("{error:#}")))), Default::default()),
        }
    }

    /// The notes, and what they weigh in the queue: a cell for each byte of their text.
    fn weighed(notes: G::Notes) -> (G::Notes, usize) {
        let mut text = Vec::new();
        G::write_back(&notes, None, &mut text);
        (notes, text.len())
    }

    /// Solves a case. The effort is there if it was asked for.
    #[inline]
    fn solve(&self, solver: &mut G::Solver, puzzle: &G::Puzzle, is_for_judge: bool) -> (Answered<G>, Option<Effort>) {
        let began = self.args.stats.then(Instant::now);
        let outcome = if is_for_judge { self.game.solve_for_judge(solver, puzzle) } else { G::solve(solver, puzzle) };
        (outcome, began.map(|began| Effort::new(began.elapsed(), solver.stats())))
    }

    /// Solves a case that may be slow when there is room for it, unless the run is cancelled first.
    fn solve_slow(&self, puzzle: &G::Puzzle) -> Option<(Answered<G>, Option<Effort>)> {
        let mut solved = None;
        self.allowance.search(G::cells(puzzle), &mut |limits: &Limits| {
            if !limits.is_cancelled() {
                solved = Some(self.solve(&mut self.game.solver(limits), puzzle, false));
            }
            matches!(solved, Some((Outcome::Unknown { limit: Limit::Memory, .. }, _)))
        });
        solved
    }
}

impl<'a, G: Reads + Solves> Work for Solving<'a, G> {
    type Job = Job<'a, G>;
    type Worker = G::Solver;
    type Output = Output;

    fn worker(&self) -> G::Solver {
        self.game.solver(self.allowance.limits())
    }

    #[inline]
    fn run(&self, solver: &mut G::Solver, &Job { file, ref item, ref notes }: &Self::Job, output: &mut Output) {
        let case = match item {
            Ok(case) => case,
            Err(notice) => {
                G::write_back(notes, None, &mut output.stdout);
                answer::write_invalid(self.game, notice, file, self.format, &mut output.stdout);
                output.tally.note(notice);
                return output.stderr.push_str(notice.message());
            }
        };
        let is_for_judge = case.is_judge && self.format == Format::Text;
        let solved = match G::may_be_slow(&case.puzzle) {
            _ if self.allowance.limits().is_cancelled() => None,
            true => self.solve_slow(&case.puzzle),
            false => Some(self.solve(solver, &case.puzzle, is_for_judge)),
        };
        let Some((outcome, effort)) = solved else { return G::write_back(notes, None, &mut output.stdout) };
        output.tally.count(&outcome);
        if let Some(effort) = effort.filter(|_| self.format != Format::Json) {
            output.stderr += &format!("{}: {effort}\n", case.name());
        }
        if is_for_judge {
            return self.game.write_for_judge(case.index, outcome.route(), &mut output.stdout);
        }
        let answer = Answer { game: self.game, case, outcome, limits: self.allowance.limits() };
        match self.format {
            Format::Text => answer.write_line(&mut output.stdout),
            Format::Json => answer.write_json(file, effort, &mut output.stdout),
            Format::Sok => answer.write_sok(notes, &mut output.stdout),
        }
    }

    fn bytes(output: &Output) -> usize {
        // Its place in the queue takes as much again as the struct.
        2 * size_of::<Output>() + output.stdout.capacity() + output.stderr.capacity()
    }

    fn release(&self, threads: usize) {
        self.game.lend(threads);
    }

    fn abandon(&self) {
        self.allowance.limits().cancel();
    }
}
