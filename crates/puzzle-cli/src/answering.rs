//! The loop that the solving commands and `analyze` share: it reads the files, has each puzzle answered within
//! the limits, and prints the replies in order.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Result, anyhow};
use grid_core::{Limit, Limits, Outcome, Solve};

use crate::args::{BatchArgs, Format, KnownArgs, LimitArgs};
use crate::batch::{self, Allowance, Feeder, Work};
use crate::game::{Case, Notice, Reads, Solves, one_puzzle_only, read_cases, read_solution};
use crate::io::progress::Progress;
use crate::io::{Input, diagnostic, interrupt, write_document, write_stderr, write_stdout};
use crate::report::answer::{self, Effort};
use crate::report::tally::{Gain, Tally};

/// What a command does with each puzzle.
pub(crate) struct Service<'a, G: Reads + Solves> {
    pub(crate) game: &'a G,
    pub(crate) args: &'a BatchArgs,
    pub(crate) format: Format,
    /// A game whose searches take linear time has none.
    pub(crate) limits: Option<&'a LimitArgs>,
    /// It is absent if no search starts from a known solution.
    pub(crate) known: Option<&'a KnownArgs>,
    /// Whether a judge's case gets just the judge's answer, which takes a faster path than `reply`.
    pub(crate) answers_judge: bool,
    pub(crate) reply: fn(&Question<G>, &mut G::Solver) -> Result<Reply>,
}

pub(crate) struct Question<'a, G: Reads + Solves> {
    pub(crate) service: &'a Service<'a, G>,
    pub(crate) file: Option<&'a str>,
    pub(crate) case: &'a Case<G::Puzzle>,
    /// They are there only if they hold solutions, or the collection is to be written back.
    pub(crate) notes: &'a G::Notes,
    pub(crate) limits: &'a Limits,
}

pub(crate) struct Reply {
    pub(crate) text: Vec<u8>,
    pub(crate) warnings: String,
    pub(crate) outcome: Outcome<()>,
    pub(crate) gain: Option<Gain>,
    pub(crate) effort: Option<Effort>,
}

struct Answering<'a, G: Reads + Solves> {
    service: &'a Service<'a, G>,
    allowance: Allowance,
    /// The solvers that have answered about a position, with what they keep of its puzzle. The latest is on top.
    idle: Mutex<Vec<G::Solver>>,
}

struct Job<'a, G: Reads> {
    file: Option<&'a str>,
    item: Result<Case<G::Puzzle>, Box<Notice>>,
    notes: G::Notes,
}

#[derive(Default)]
struct Output {
    stdout: Vec<u8>,
    stderr: String,
    tally: Tally,
}

pub(crate) fn run<G: Reads + Solves>(service: &Service<G>) -> Result<u8> {
    let &Service { game, args, format, limits, .. } = service;
    let files = if args.files.is_empty() { &[PathBuf::from("-")][..] } else { &args.files };
    let names: Vec<Option<String>> = files.iter().map(|file| Input::file_name(file)).collect();
    let progress = Progress::start(files);
    let observed = Progress::observe(progress.as_ref(), limits.map(LimitArgs::limits).unwrap_or_default(), game.goal());
    let allowance = Allowance::new(observed, limits.and_then(|limits| limits.memory_limit));
    let answering = Answering { service, allowance, idle: Mutex::default() };
    let inputs = || files.iter().zip(names.iter().map(Option::as_deref));
    let mut single = answering.read_single(&mut inputs())?;

    let mut tally = Tally::default();
    let write_out = if format == Format::Sok { write_document } else { write_stdout };
    let write = |output: Output| {
        tally += output.tally;
        let print = || write_out(&output.stdout).map(|()| write_stderr(&output.stderr));
        progress.as_ref().map_or_else(print, |progress| progress.done(output.tally.puzzles(), print))
    };
    let feed = |feeder: &Feeder<_>| {
        let progress = progress.as_deref();
        _ = match single.take() {
            Some(jobs) => jobs.into_iter().try_for_each(|job| answering.push(feeder, job, progress)),
            None => inputs().try_for_each(|(path, name)| answering.feed(feeder, path, name, progress)),
        };
    };
    let result = batch::run(&answering, args.threads.count(), feed, write);
    progress.inspect(|progress| progress.finish());
    result?;
    if G::HAS_GOALS && tally.puzzles() > 0 {
        write_stderr(&tally.describe(G::PLURAL, game.goal()));
    }
    Ok(tally.status())
}

impl<'a, G: Reads + Solves> Answering<'a, G> {
    fn writes_back(&self) -> bool {
        self.service.format == Format::Sok
    }

    /// Gives `take` a job for each puzzle of a file, and for each thing that there is to say about it.
    #[inline]
    fn read(
        &self,
        (path, file): (&Path, Option<&'a str>),
        before_read: &dyn Fn(usize),
        mut take: impl FnMut(Job<'a, G>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (reading, writes_back) = (&self.service.args.reading, self.writes_back());
        let is_kept = |notes: &G::Notes| writes_back || !G::saved_routes(notes).is_empty();
        let kept = |notes: G::Notes| if is_kept(&notes) { notes } else { Default::default() };
        let mut take = |item: Result<Case<G::Puzzle>, Notice>, notes: G::Notes| match item {
            Err(Notice::Unread(_)) => ControlFlow::Continue(()),
            Err(Notice::Skipped) if !writes_back => ControlFlow::Continue(()),
            Ok(case) => take(Job { file, item: Ok(case), notes: kept(notes) }),
            Err(notice) => take(Job { file, item: Err(Box::new(notice)), notes: kept(notes) }),
        };
        match Input::open(path, reading.encoding) {
            Ok(input) => read_cases::<G>(&mut input.before_read(before_read), reading, writes_back, &mut take),
            Err(error) => take(Err(Notice::Error(diagnostic::error(&format!("{error:#}")))), Default::default()),
        }
    }

    /// With `--after` or `--improve`, the inputs must have just one puzzle. This reads them, and tries the routes on it.
    fn read_single(
        &self,
        inputs: &mut dyn Iterator<Item = (&PathBuf, Option<&'a str>)>,
    ) -> Result<Option<Vec<Job<'a, G>>>> {
        let (after, improve) =
            (self.service.args.after.as_deref(), self.service.known.and_then(|known| known.improve.as_deref()));
        if after.or(improve).is_none() {
            return Ok(None);
        }
        let (mut jobs, mut count) = (Vec::new(), 0);
        for (path, file) in inputs {
            _ = self.read((path, file), &|_| {}, |job| {
                count += usize::from(job.item.is_ok());
                jobs.extend((count <= 1).then_some(job));
                ControlFlow::Continue(())
            });
        }
        one_puzzle_only::<G>(if after.is_some() { "--after takes" } else { "--improve takes" }, count)?;
        for case in jobs.iter_mut().filter_map(|job| job.item.as_mut().ok()) {
            after.map(|route| case.play_on(route)).transpose()?;
            let solution = improve.map(|route| read_solution(&case.position(), route));
            solution.transpose().map_err(|cause| anyhow!("--improve: {cause}"))?;
        }
        Ok(Some(jobs))
    }

    fn feed(
        &self,
        feeder: &Feeder<Self>,
        path: &Path,
        file: Option<&'a str>,
        progress: Option<&Progress>,
    ) -> ControlFlow<()> {
        let before_read = |bytes: usize| {
            progress.inspect(|progress| progress.read(bytes, 0));
            feeder.flush();
        };
        feeder.flush();
        if self.writes_back() {
            interrupt::watch(self.allowance.limits());
        }
        self.read(
            (path, file),
            &before_read,
            #[inline(always)]
            |job| self.push(feeder, job, progress),
        )
    }

    #[inline(always)]
    fn push(&self, feeder: &Feeder<Self>, job: Job<'a, G>, progress: Option<&Progress>) -> ControlFlow<()> {
        let notes_cells = if G::SAVES_SOLUTIONS { Self::weight(&job.notes) } else { 0 };
        match &job.item {
            Ok(case) => {
                let (cells, may_be_slow) = (G::cells(&case.puzzle), G::may_be_slow(&case.puzzle));
                if may_be_slow {
                    feeder.restrain(self.allowance.restraint());
                }
                progress.inspect(|progress| progress.read(0, 1));
                let weight = cells + notes_cells + case.played().len();
                feeder.push(job, weight, may_be_slow);
            }
            Err(_) => {
                // A batch's messages follow its answers, so a notice ends one.
                feeder.push(job, notes_cells, false);
                feeder.flush();
            }
        }
        // After a signal, a collection is still written back whole.
        let must_stop = feeder.has_failed() || (self.allowance.limits().is_cancelled() && !self.writes_back());
        if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// What notes weigh in the queue: a cell for each byte of their text.
    fn weight(notes: &G::Notes) -> usize {
        let mut text = Vec::new();
        G::write_back(notes, None, &mut text);
        text.len()
    }

    /// Keeps a puzzle that has no answer in a collection that is written back.
    fn pass_on(&self, notes: &G::Notes, output: &mut Output) {
        if self.writes_back() {
            G::write_back(notes, None, &mut output.stdout);
        }
    }

    #[inline]
    fn answer_judge(&self, solver: &mut G::Solver, case: &Case<G::Puzzle>, output: &mut Output) {
        let began = self.service.args.stats.then(Instant::now);
        let outcome = self.service.game.solve_for_judge(solver, &case.puzzle);
        if let Some(began) = began {
            output.stderr += &format!("{}: {}\n", case.name(), Effort::new(began.elapsed(), solver.stats()));
        }
        output.tally.count(&outcome);
        self.service.game.write_for_judge(case.index, outcome.route(), &mut output.stdout);
    }

    #[inline(never)]
    fn answer(&self, solver: &mut G::Solver, question: Question<G>, output: &mut Output) {
        let Question { case, notes, .. } = question;
        let reply = match G::may_be_slow(&case.puzzle) {
            _ if question.limits.is_cancelled() => None,
            true => self.reply_slowly(question),
            false => Some((self.service.reply)(&question, solver)),
        };
        match reply {
            None => self.pass_on(notes, output),
            Some(Ok(Reply { mut text, warnings, outcome, gain, effort })) => {
                output.stdout.append(&mut text);
                output.tally.count(&outcome);
                output.tally.gain += gain.unwrap_or_default();
                output.stderr += &warnings;
                output.stderr.extend(effort.map(|effort| format!("{}: {effort}\n", case.name())));
            }
            Some(Err(error)) => {
                let notice = Notice::Error(diagnostic::error(&format!("{}: {error:#}", case.heading(G::PLURAL))));
                output.tally.note(&notice);
                output.stderr += notice.message();
            }
        }
    }

    /// Replies about a puzzle that may be slow when there is room for it, unless the run is cancelled first.
    fn reply_slowly(&self, question: Question<G>) -> Option<Result<Reply>> {
        let (idle, reuses) =
            (|| self.idle.lock().unwrap_or_else(PoisonError::into_inner), question.case.after.is_some());
        let mut reply = None;
        self.allowance.search(G::cells(&question.case.puzzle), &mut |limits: &Limits| {
            if !limits.is_cancelled() {
                let kept = reuses.then(|| idle().pop()).flatten();
                let mut solver = kept.unwrap_or_else(|| self.service.game.solver(limits));
                reply = Some((self.service.reply)(&Question { limits, ..question }, &mut solver));
                if reuses {
                    idle().push(solver);
                }
            }
            matches!(reply, Some(Ok(Reply { outcome: Outcome::Unknown { limit: Limit::Memory, .. }, .. })))
        });
        reply
    }
}

impl<'a, G: Reads + Solves> Work for Answering<'a, G> {
    type Job = Job<'a, G>;
    type Worker = G::Solver;
    type Output = Output;

    fn worker(&self) -> G::Solver {
        self.service.game.solver(self.allowance.limits())
    }

    #[inline]
    fn run(&self, solver: &mut G::Solver, &Job { file, ref item, ref notes }: &Self::Job, output: &mut Output) {
        let (service, limits) = (self.service, self.allowance.limits());
        match item {
            Ok(case) if case.is_judge && service.answers_judge => self.answer_judge(solver, case, output),
            Ok(case) => self.answer(solver, Question { service, file, case, notes, limits }, output),
            Err(notice) => {
                self.pass_on(notes, output);
                answer::write_invalid(service.game, notice, file, service.format, &mut output.stdout);
                output.tally.note(notice);
                output.stderr += notice.message();
            }
        }
    }

    fn bytes(output: &Output) -> usize {
        // Its place in the queue takes as much again as the struct.
        2 * size_of::<Output>() + output.stdout.capacity() + output.stderr.capacity()
    }

    fn release(&self, threads: usize) {
        self.service.game.lend(threads);
    }

    fn abandon(&self) {
        self.allowance.limits().cancel();
    }
}
