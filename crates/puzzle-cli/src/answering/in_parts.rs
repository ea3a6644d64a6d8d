//! The fast way through a judge's file: each thread reads, parses and solves [parts](Part) of its own.
//!
//! It prints no errors or warnings. It stops at the first part that would need one, and leaves the rest to the usual loop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;
use puzzle_kit::reading::Part;
use puzzle_kit::{JudgeSolver, PartAnswers, Solver};

use super::Service;
use crate::batch::{self, Feeder, Work};
use crate::io::input::SharedFile;
use crate::io::progress::Progress;
use crate::io::{Destination, allocator};

/// A file is cut into about so many parts for each thread, so that they end together. But a part's size is within these bounds.
const PARTS: u64 = 16;
const MIN_PART: u64 = 32 << 10;
const MAX_PART: u64 = 512 << 10;

/// How many cases have been answered, and whether that is all.
#[derive(Clone, Copy, Default)]
pub(super) struct Answered {
    pub(super) cases: usize,
    pub(super) is_all: bool,
}

struct InParts<'a> {
    service: &'a Service<'a>,
    solver: &'a Solver,
    has_stopped: AtomicBool,
}

impl<'a> Work for InParts<'a> {
    type Job = (Part<'a>, usize);
    type Worker = JudgeSolver;
    /// The length of each part, and its answers if it is clean.
    type Output = Vec<(usize, Option<PartAnswers>)>;

    fn worker(&self) -> JudgeSolver {
        JudgeSolver::new(self.solver, self.service.prints_route)
    }

    fn run(&self, solver: &mut JudgeSolver, &(part, bytes): &Self::Job, output: &mut Self::Output) {
        if !self.has_stopped.load(Relaxed) {
            output.push((bytes, solver.answer_part(self.service.game, part)));
        }
    }

    fn bytes(output: &Self::Output) -> usize {
        output.iter().flat_map(|(_, answers)| answers).map(PartAnswers::bytes).sum()
    }
}

/// Prints the answers for as much of the input as can be taken this way, which may be none.
pub(super) fn answer(
    service: &Service,
    solver: &Solver,
    destination: &mut Destination,
    progress: Option<&Progress>,
) -> Result<Answered> {
    let (args, reading, mut answered) = (service.args, &service.args.reading, Answered::default());
    let is_plain = reading.only.is_none() && reading.encoding.is_none() && reading.tiles.is_none() && !args.stats;
    let [path] = &args.files[..] else { return Ok(answered) };
    let is_wanted = service.game.has_judge() && service.answers_judge && is_plain;
    let Some(file) = is_wanted.then(|| SharedFile::open(path)).flatten() else { return Ok(answered) };
    let (read_at, size) = (|buffer: &mut [u8], offset| file.read_at(buffer, offset), file.size);

    if size > MAX_PART {
        // Otherwise each part's buffers would go back to the system, and the next part would wait for fresh pages.
        allocator::return_large_blocks(service.limits.memory_limit);
    }
    let threads = args.threads.count();
    let work = InParts { service, solver, has_stopped: AtomicBool::new(false) };
    let feed = |feeder: &Feeder<_>| {
        feeder.queue_freely();
        let parts = Part::all(&read_at, (size / PARTS / threads as u64).clamp(MIN_PART, MAX_PART));
        for part in parts.take_while(|_| !work.has_stopped.load(Relaxed) && !feeder.has_failed()) {
            let bytes = part.bytes(size) as usize;
            feeder.push((part, bytes), bytes, false);
        }
    };
    let write = |output: Vec<(usize, Option<PartAnswers>)>| {
        for (bytes, answers) in output {
            // Parts after one that is not clean may be done already, and are dropped too.
            let Some(answers) = answers.filter(|_| !work.has_stopped.load(Relaxed)) else {
                work.has_stopped.store(true, Relaxed);
                break;
            };
            let cases = answers.tally.puzzles();
            progress.inspect(|progress| progress.read(bytes, cases as usize));
            let text = answers.into_text(answered.cases);
            Progress::while_printing(progress, cases, || destination.write(&text))?;
            answered.cases += cases as usize;
        }
        Ok(())
    };
    batch::run(&work, threads, feed, write)?;
    answered.is_all = answered.cases > 0 && !work.has_stopped.load(Relaxed);
    if answered.is_all {
        file.use_up();
    }
    Ok(answered)
}
