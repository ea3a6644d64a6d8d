//! The loop that the solving commands and `analyze` share: it reads the files, has each puzzle answered within
//! the limits, and prints the replies in order.

mod feeding;
mod replying;

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;

use anyhow::Result;
use grid_core::{Limits, Outcome};
use pushbox_solver::sokoban::Collection;

use crate::args::{BatchArgs, Format, KnownArgs, LimitArgs, usage_error};
use crate::batch::{self, Allowance, Feeder};
use crate::game::{Case, Expansion, Notice, Reads, Solves};
use crate::io::progress::Progress;
use crate::io::{Destination, Input, write_stderr};
use crate::reading::Portion;
use crate::report::answer::Effort;
use crate::report::tally::{Gain, Tally};
use replying::Output;

/// What a command does with each puzzle.
pub(crate) struct Service<'a, G: Reads + Solves> {
    pub(crate) game: &'a G,
    pub(crate) args: &'a BatchArgs,
    pub(crate) format: Format,
    pub(crate) limits: &'a LimitArgs,
    /// It is absent if no search starts from a known solution.
    pub(crate) known: Option<&'a KnownArgs>,
    /// Whether a judge's case gets just the judge's answer, which takes a faster path than `reply`.
    pub(crate) answers_judge: bool,
    pub(crate) reply: fn(&Question<G>, &mut G::Solver) -> Result<Reply>,
}

impl<G: Reads + Solves> Service<'_, G> {
    pub(crate) fn expansion(&self) -> Expansion {
        Expansion::within(self.limits.time_limit, self.limits.memory_limit)
    }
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
    /// The number of the last input in which a portion has had a bad case.
    spoilt: AtomicUsize,
}

/// One of the inputs.
struct Origin<'a> {
    /// From 1.
    number: usize,
    path: &'a Path,
    /// Standard input has none.
    name: Option<String>,
}

struct Job<'a, G: Reads> {
    origin: &'a Origin<'a>,
    item: Item<G>,
    notes: G::Notes,
}

enum Item<G: Reads> {
    Case(Case<G::Puzzle>),
    Notice(Box<Notice>),
    Portion(Box<Portion>),
}

pub(crate) fn run<G: Reads + Solves>(service: &Service<G>) -> Result<u8> {
    let &Service { game, args, format, limits, .. } = service;
    let files = &args.files;
    let mut destination = Destination::open(args.output.as_deref(), files)?;
    if destination.replaces_input() && format != Format::Sok {
        return Err(usage_error("--output is an input, and only --format sok would keep its puzzles"));
    }
    let origins: Vec<Origin> =
        files.iter().zip(1..).map(|(path, number)| Origin { number, path, name: Input::file_name(path) }).collect();
    let progress = Progress::start(files);
    let observed = Progress::observe(progress.as_ref(), limits.limits(), game.goal());
    let allowance = Allowance::new(observed, limits.memory_limit);
    let answering = Answering { service, allowance, idle: Mutex::default(), spoilt: AtomicUsize::new(0) };
    let mut single = answering.read_single(&origins)?;

    let (mut tally, mut ended, mut is_whole) = (Tally::default(), None, true);
    // Where a title belongs depends on the whole file, so several collections are joined at the end.
    let mut collections = vec![String::new(); if format == Format::Sok && files.len() > 1 { files.len() } else { 0 }];
    let write = |output: Output| {
        // The reader may have gone on past a bad case before it heard of it.
        if ended == Some(output.origin) {
            return Ok(());
        }
        ended = output.is_last.then_some(output.origin);
        tally += output.tally;
        is_whole &= !output.has_lost_text;
        let mut print = || {
            match collections.get_mut(output.origin.wrapping_sub(1)) {
                Some(collection) => *collection += &String::from_utf8_lossy(&output.stdout),
                None if format == Format::Sok => destination.write_document(&output.stdout)?,
                None => destination.write(&output.stdout)?,
            }
            write_stderr(&output.stderr);
            Ok(())
        };
        match &progress {
            Some(progress) => progress.done(output.tally.puzzles(), print),
            None => print(),
        }
    };
    let feed = |feeder: &Feeder<_>| {
        let progress = progress.as_deref();
        _ = match single.take() {
            Some(jobs) => jobs.into_iter().try_for_each(|job| answering.push(feeder, job, progress)),
            None => origins.iter().try_for_each(|origin| answering.feed(feeder, origin, progress)),
        };
    };
    let result = batch::run(&answering, args.threads.count(), feed, write);
    progress.inspect(|progress| progress.finish());
    result?;
    if !collections.is_empty() {
        destination.write_document(Collection::join(&collections).as_bytes())?;
    }
    if G::HAS_GOALS && tally.puzzles() > 0 {
        write_stderr(&tally.describe(G::PLURAL, game.goal()));
    }
    destination.finish(is_whole).map(|()| tally.status())
}

impl<'a, G: Reads + Solves> Answering<'a, G> {
    fn writes_back(&self) -> bool {
        self.service.format == Format::Sok
    }
}
