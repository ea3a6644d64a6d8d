//! Judging puzzles that bring their own answers, a line of JSON each, as they arrive.

use std::ops::ControlFlow;

use anyhow::Result;
use puzzle_kit::judging::judge_own;
use puzzle_kit::reading::{Case, Input, Item, Notice, read_each};
use puzzle_kit::report::{Judgement, Verdicts};
use puzzle_kit::{Expansion, Scoring, Solver};

use super::call::Call;
use super::report::{Report, write_invalid};
use super::work::Judges;
use super::{Printer, sum_up};
use crate::args::{CheckArgs, PlainFormat, require_judge};
use crate::batch::{self, Feeder, Work};
use crate::io::{diagnostic, input, interrupt, write_stderr};

struct Streaming<'a> {
    judges: Judges,
    scoring: &'a Scoring,
    expansion: Expansion,
    args: &'a CheckArgs,
}

/// What one item of the input comes to.
enum Event {
    Judged(Box<(Case, Judgement)>),
    Noticed { stdout: Vec<u8>, stderr: String, is_error: bool },
}

/// Judges each line of the `input`, and gives testlib's status.
pub(super) fn check(
    input: Input,
    solver: Solver,
    args: &CheckArgs,
    call: &Call,
    scoring: &Scoring,
    printer: &mut Printer,
) -> Result<u8> {
    require_judge(call.strictness, false)?;
    let (options, may_wait) = (args.reading.options(args.limits.expansion()), input::size(&args.input).is_none());
    let judges = Judges::new(solver, &args.limits, args.limits.limits());
    let streaming = Streaming { judges, scoring, expansion: options.expansion, args };
    let feed = |feeder: &Feeder<_>| {
        _ = read_each(args.game.into(), input, &options, false, false, &mut |item| {
            let (weight, may_be_slow) =
                if let Item::Case(case) = &item { (case.weight(), case.puzzle().may_be_slow()) } else { (0, false) };
            streaming.judges.allowance.feed(feeder, item, weight, may_be_slow);
            // The writer may be waiting for this verdict before it sends another line.
            if may_wait {
                feeder.flush();
            }
            if feeder.has_failed() || interrupt::happened() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
    };

    let (mut report, mut first_wrong, mut is_sound) =
        (Report { format: args.format, verdicts: Verdicts::default() }, None, true);
    batch::run(&streaming, args.threads.count(), feed, |events| {
        let mut text = Vec::new();
        for event in events {
            match event {
                Event::Judged(judged) => {
                    report.add(&judged.0, &judged.1, &mut text);
                    if report.verdicts.first_wrong == Some(judged.0.index) {
                        first_wrong = Some(judged.0);
                    }
                }
                Event::Noticed { stdout, stderr, is_error } => {
                    text.extend(stdout);
                    write_stderr(&stderr);
                    is_sound &= !is_error;
                }
            }
        }
        printer.print(&text)
    })?;
    let has_cases = report.verdicts.last_index > 0;
    anyhow::ensure!(has_cases || !is_sound || args.reading.only.is_none(), "there is nothing to judge: change --only");
    sum_up(&report, first_wrong.as_slice(), is_sound, call, printer)
}

impl Work for Streaming<'_> {
    type Job = Item;
    type Worker = ();
    type Output = Vec<Event>;

    fn worker(&self) {}

    fn run(&self, (): &mut (), item: &Item, events: &mut Vec<Event>) {
        match item {
            Item::Case(case) => {
                // Samples of one puzzle tend to come together, so all go to the one solver and share its work.
                let judge = |limits: &_| judge_own(&self.judges.solver, case, self.scoring, self.expansion, limits);
                let judgements = self.judges.judgements(case, &judge).into_iter();
                events.extend(judgements.map(|judgement| Event::Judged((case.clone(), judgement).into())));
            }
            Item::Notice(notice) => {
                let (mut stdout, stderr) = (Vec::new(), diagnostic::notice(&input::name(&self.args.input), notice));
                if let (Notice::Invalid(invalid), PlainFormat::Json) = (notice, self.args.format) {
                    write_invalid(invalid, &mut stdout);
                }
                events.push(Event::Noticed { stdout, stderr, is_error: notice.is_error() });
            }
            Item::Chunk(_) => unreachable!("none was asked for"),
        }
    }

    fn bytes(events: &Vec<Event>) -> usize {
        let bytes = |event: &Event| match event {
            Event::Judged(judged) => size_of_val(&**judged) + judged.0.weight() + judged.1.message.len(),
            Event::Noticed { stdout, stderr, .. } => stdout.len() + stderr.len(),
        };
        events.iter().map(bytes).sum()
    }

    fn release(&self, threads: usize) {
        self.judges.helpers.add(threads);
    }
}
