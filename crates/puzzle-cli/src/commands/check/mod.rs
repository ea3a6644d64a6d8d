//! `puzzle check`.

mod call;
mod report;
mod stream;
mod work;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use puzzle_kit::judging::Judging;
use puzzle_kit::reading::{Case, Input, ReadOptions};
use puzzle_kit::report::Verdicts;
use puzzle_kit::submission::{Sheet, read_whole};
use puzzle_kit::text::printable;
use puzzle_kit::{Game, Goal, Scoring, Solver};

use crate::args::{self, CheckArgs, PlainFormat, require_judge, usage_error};
use crate::batch;
use crate::io::progress::Progress;
use crate::io::{diagnostic, input, interrupt, write_stderr, write_stdout_if_open};
use crate::reading::read_input;
use crate::status::verdict::{FAILURE, MALFORMED};
use call::Call;
use report::Report;
use work::{Checking, Judges};

pub(crate) fn run(args: &CheckArgs) -> Result<u8> {
    let solver = args::solver(args.game, args.optimize, Goal::Any)?;
    let call = Call::of(args)?;
    let scoring = args.scoring()?;
    let mut printer = Printer { copy: call.report.is_some().then(Vec::new) };
    let status = check(solver, args, &call, &scoring, &mut printer);
    let mut report = printer.copy.unwrap_or_default();
    report.extend(status.as_ref().err().map_or(String::new(), |error| format!("{error:#}\n")).bytes());
    let written = call.write_report(*status.as_ref().unwrap_or(&FAILURE), &report);
    Ok(call.exit_status(status.and_then(|status| written.map(|()| status))?))
}

/// Judges the answers, and gives testlib's status.
fn check(solver: Solver, args: &CheckArgs, call: &Call, scoring: &Scoring, printer: &mut Printer) -> Result<u8> {
    // 1. Read the puzzles. If the answers are in the same file, it is kept to be read again.
    let (game, options) = (args.game.into(), args.reading.options(args.limits.expansion()));
    let (name, mut input) = (input::name(&args.input), input::open(&args.input)?.decoded(args.reading.encoding));
    if call.output.is_none() && input.is_json() {
        return stream::check(input, solver, args, call, scoring, printer);
    } else if call.output.is_none() && game != Game::Sokoban {
        return Err(usage_error("OUTPUT is missing: name the file of answers to judge, or - for standard input"));
    }
    let kept = call.output.is_none().then(|| read_whole(&mut input, 0)).transpose();
    let kept = kept.with_context(|| format!("cannot read {name}"))?;
    let reading = read_input(game, kept.as_deref().map_or(input, |text| Input::undecoded(name, text)), &options);
    let (is_sound, cases) = (reading.is_sound(), reading.cases);
    if !is_sound && cases.is_empty() {
        return Ok(FAILURE);
    }
    ensure!(!cases.is_empty() || args.reading.only.is_none(), "there is nothing to judge: change --only");
    require_judge(call.strictness, cases.iter().all(|case| case.is_judge))?;

    // 2. Read the answers.
    let jury = call.jury.map(|path| read_answers(path, &cases, args, &options, &Scoring::default()));
    let jury = jury.transpose()?.unwrap_or_default();
    if let Some(fault) = jury.fault {
        bail!(fault);
    }
    if let Some(surplus) = jury.surplus_message().filter(|_| is_sound) {
        write_stderr(&diagnostic::warning(&format!("ANSWER may be for another input: {surplus}")));
    }
    let sheet = match call.output {
        // A program that writes no output file is at fault. Without a jury's answer, it is more likely a slip.
        Some(path) if call.jury.is_some() && input::file_name(path).is_some() && !path.exists() => {
            let message = format!("malformed: there is no output file {}", path.display());
            call.write_comment(MALFORMED, &message);
            return printer.print(format!("{}\n", printable(&message)).as_bytes()).map(|()| MALFORMED);
        }
        Some(path) => read_answers(path, &cases, args, &options, scoring)?,
        None => Sheet::of_saved(&kept.unwrap_or_default(), &cases, &options),
    };

    // 3. Judge them, and print each verdict as it comes.
    let progress = Progress::counting(cases.len());
    let (strictness, expansion) = (call.strictness, options.expansion);
    let checking = Checking {
        judging: Judging { cases: &cases, sheet: &sheet, jury: &jury, strictness, scoring, expansion },
        judges: Judges::new(solver, &args.limits, Progress::observe(progress.as_ref(), args.limits.limits())),
    };
    let mut report = Report { format: args.format, verdicts: Verdicts::default() };
    batch::run(
        &checking,
        args.threads.count(),
        |feeder| checking.feed(feeder),
        |judged| {
            let (mut text, done) = (Vec::new(), judged.iter().filter(|(_, it)| it.sample.unwrap_or(1) == 1).count());
            judged.iter().for_each(|(case, judgement)| report.add(case, judgement, &mut text));
            Progress::while_printing(progress.as_deref(), done as u64, || printer.print(&text))
        },
    )?;
    progress.inspect(|progress| progress.finish());

    // 4. Sum up.
    let surplus = sheet.surplus_message().filter(|_| is_sound && !interrupt::happened());
    let mut text = Vec::new();
    surplus.inspect(|message| report.add_surplus(message, sheet.stray_index, &mut text));
    printer.print(&text)?;
    sum_up(&report, &cases, is_sound, call, printer)
}

/// Prints the first wrong one of the `cases` and the tally, and gives testlib's status.
fn sum_up(report: &Report, cases: &[Case], is_sound: bool, call: &Call, printer: &mut Printer) -> Result<u8> {
    match report.format {
        PlainFormat::Text => {
            printer.print((report.first_wrong(cases).unwrap_or_default() + &report.tally()).as_bytes())?
        }
        PlainFormat::Json => write_stderr(&report.tally()),
    }
    if is_sound && report.format == PlainFormat::Text {
        call.write_comment(report.status(), &report.comment());
    }
    Ok(if is_sound { report.status() } else { FAILURE })
}

fn read_answers(
    path: &Path,
    cases: &[Case],
    args: &CheckArgs,
    options: &ReadOptions,
    scoring: &Scoring,
) -> Result<Sheet> {
    let (name, input) = (input::name(path), input::open(path)?.decoded(args.reading.encoding));
    let sheet =
        Sheet::read(args.game.into(), input, cases, options, scoring).with_context(|| format!("cannot read {name}"))?;
    if sheet.is_like_input {
        write_stderr(&diagnostic::warning(&format!("{name} looks like puzzles, not answers: the INPUT comes first")));
    }
    Ok(sheet)
}

/// Standard output, and a copy of it for the report file if there is one.
struct Printer {
    copy: Option<Vec<u8>>,
}

impl Printer {
    fn print(&mut self, text: &[u8]) -> Result<()> {
        self.copy.iter_mut().for_each(|copy| copy.extend_from_slice(text));
        write_stdout_if_open(text)
    }
}
