//! `puzzle bloxorz`, `puzzle pushbox` and `puzzle sokoban`.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use grid_core::{Limits, Solve};

use crate::args::{BatchArgs, Format};
use crate::batch::{self, Feeder, Work};
use crate::game::{Case, Notice, Reads, Solves, read_cases};
use crate::io::progress::Progress;
use crate::io::{Input, diagnostic, interrupt, printable, write_stderr, write_stdout};
use crate::report::answer::{self, Answer, Effort};
use crate::report::tally::Tally;

struct Solving<'a, G> {
    game: &'a G,
    args: &'a BatchArgs,
    format: Format,
    limits: Limits,
}

struct Job<'a, P> {
    file: Option<&'a str>,
    item: Result<Case<P>, Box<Notice>>,
    /// The puzzle's text, if the collection is to be written back.
    text: Box<str>,
}

#[derive(Default)]
struct Output {
    stdout: Vec<u8>,
    stderr: String,
    tally: Tally,
}

pub(crate) fn run<G: Reads + Solves>(game: &G, args: &BatchArgs, format: Format, limits: Limits) -> Result<u8> {
    let files = if args.files.is_empty() { &[PathBuf::from("-")][..] } else { &args.files };
    let names: Vec<Option<String>> = files.iter().map(|file| Input::file_name(file)).collect();
    let progress = Progress::start(files);
    let limits = Progress::observe(progress.as_ref(), limits, game.goal());
    let solving = Solving { game, args, format, limits };
    // A collection keeps its control characters in a file, but must not send them to a terminal.
    let must_clean = format == Format::Sok && std::io::stdout().is_terminal();

    let mut tally = Tally::default();
    let write = |mut output: Output| {
        tally += output.tally;
        if must_clean {
            let text = String::from_utf8_lossy(&output.stdout);
            output.stdout = text.lines().map(|line| printable(line) + "\n").collect::<String>().into();
        }
        let print = || write_stdout(&output.stdout).map(|()| write_stderr(&output.stderr));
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
        path: &std::path::Path,
        file: Option<&'a str>,
        progress: Option<&Progress>,
    ) -> ControlFlow<()> {
        let keeps_text = self.format == Format::Sok;
        let take = |item: Result<Case<G::Puzzle>, Notice>, text: &str| {
            let text = if keeps_text { text.into() } else { Box::default() };
            match item {
                Ok(case) => {
                    let ((rows, cols), may_be_slow) = (G::size(&case.puzzle), G::may_be_slow(&case.puzzle));
                    if may_be_slow {
                        interrupt::watch(&self.limits);
                    }
                    progress.inspect(|progress| progress.read(0, 1));
                    feeder.push(Job { file, item: Ok(case), text }, rows * cols, may_be_slow);
                }
                Err(Notice::Skipped) if !keeps_text => {}
                Err(notice) => {
                    // A batch's messages follow its answers, so a notice ends one.
                    feeder.push(Job { file, item: Err(Box::new(notice)), text }, 0, false);
                    feeder.flush();
                }
            }
            let must_stop = feeder.has_failed() || (self.limits.is_cancelled() && !keeps_text);
            if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let before_read = |bytes: usize| {
            progress.inspect(|progress| progress.read(bytes, 0));
            feeder.flush();
        };
        feeder.flush();
        match Input::open(path) {
            Ok(input) => read_cases::<G>(
                &mut input.before_read(&before_read),
                self.args.only.selection.as_ref(),
                keeps_text,
                take,
            ),
            Err(error) => take(Err(Notice::Error(diagnostic::error(&format!("{error:#}")))), ""),
        }
    }
}

impl<'a, G: Reads + Solves> Work for Solving<'a, G> {
    type Job = Job<'a, G::Puzzle>;
    type Worker = G::Solver;
    type Output = Output;

    fn worker(&self) -> G::Solver {
        self.game.solver(&self.limits)
    }

    #[inline]
    fn run(&self, solver: &mut G::Solver, &Job { file, ref item, ref text }: &Self::Job, output: &mut Output) {
        output.stdout.extend_from_slice(text.as_bytes());
        let case = match item {
            Ok(_) if self.limits.is_cancelled() => return,
            Ok(case) => case,
            Err(notice) => {
                answer::write_invalid(self.game, notice, file, self.format, &mut output.stdout);
                output.tally.note(notice);
                return output.stderr.push_str(notice.message());
            }
        };
        let began = self.args.stats.then(Instant::now);
        let is_for_judge = case.is_judge && self.format == Format::Text;
        let outcome =
            if is_for_judge { self.game.solve_for_judge(solver, &case.puzzle) } else { G::solve(solver, &case.puzzle) };
        let effort = began.map(|began| Effort::new(began.elapsed(), solver.stats()));
        output.tally.count(&outcome);
        if let Some(effort) = effort.filter(|_| self.format != Format::Json) {
            output.stderr += &format!("{}: {effort}\n", case.name::<G>());
        }
        if is_for_judge {
            return self.game.write_for_judge(case.index, outcome.route(), &mut output.stdout);
        }
        let answer = Answer { game: self.game, case, outcome, limits: &self.limits };
        match self.format {
            Format::Text => answer.write_line(&mut output.stdout),
            Format::Json => answer.write_json(file, effort, &mut output.stdout),
            Format::Sok => answer.write_sok(text, &mut output.stdout),
        }
    }

    fn release(&self, threads: usize) {
        self.game.lend(threads);
    }

    fn abandon(&self) {
        self.limits.cancel();
    }
}
