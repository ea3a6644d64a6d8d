//! `puzzle check`.

mod call;
mod work;

use std::io::Cursor;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use grid_core::Puzzle;
use grid_core::text::Tiles;

use crate::args::{CheckArgs, PlainFormat};
use crate::batch::{self, Allowance};
use crate::game::{Case, Draws, Expansion, Reads, Solves};
use crate::io::json::Object;
use crate::io::progress::Progress;
use crate::io::{Input, diagnostic, interrupt, is_closed_pipe, printable, write_stderr, write_stdout};
use crate::judging::{Judging, read_sheet, require_judge};
use crate::reading::read_all;
use crate::report::rulings::{Report, wrong_case};
use crate::status::verdict::{FAILURE, MALFORMED};
use crate::submission::{Difference, Sheet, from_saved, read_whole};
use call::Call;
use work::Checking;

pub(crate) fn run<G: Reads + Solves + Draws>(game: &G, args: &CheckArgs) -> Result<u8> {
    let call = Call::of(args, G::SAVES_SOLUTIONS)?;
    let mut printer = Printer { copy: call.report.is_some().then(Vec::new) };
    let status = check(game, args, &call, &mut printer);
    let mut report = printer.copy.unwrap_or_default();
    report.extend(status.as_ref().err().map_or(String::new(), |error| format!("{error:#}\n")).bytes());
    let written = call.write_report(*status.as_ref().unwrap_or(&FAILURE), &report);
    Ok(call.exit_status(status.and_then(|status| written.map(|()| status))?))
}

/// Judges the answers, and gives testlib's status.
fn check<G: Reads + Solves + Draws>(game: &G, args: &CheckArgs, call: &Call, printer: &mut Printer) -> Result<u8> {
    // 1. Read the puzzles. If the answers are in the same file, it is kept to be read again.
    let mut input = Input::open(&args.input, args.reading.encoding)?;
    let kept = if call.output.is_none() { read_whole(&mut input, 0)? } else { Vec::new() };
    if call.output.is_none() {
        input = Input::new(input.name().into(), Box::new(Cursor::new(kept.clone())));
    }
    let mut cases = Vec::new();
    let expansion = Expansion::within(args.limits.time_limit, args.limits.memory_limit);
    let is_sound = read_all::<G>(&mut input, &args.reading, expansion, &mut |case, _| cases.push(case)).is_sound;
    if !is_sound && cases.is_empty() {
        return Ok(FAILURE);
    }
    ensure!(!cases.is_empty() || args.reading.only.is_none(), "there is nothing to judge: change --only");
    require_judge(call.rigour, cases.iter().all(|case| case.is_judge))?;

    // 2. Read the answers.
    let jury = call.jury.map(|path| read_answers::<G>(path, &cases, args)).transpose()?.unwrap_or_default();
    if let Some(fault) = jury.fault {
        bail!(fault);
    }
    if let Some(surplus) = jury.surplus_message().filter(|_| is_sound) {
        write_stderr(&diagnostic::warning(&format!("ANSWER may be for another input: {surplus}")));
    }
    let sheet = match call.output {
        // A program that writes no output file is at fault. Without a jury's answer, it is more likely a slip.
        Some(path) if call.jury.is_some() && Input::file_name(path).is_some() && !path.exists() => {
            let message = format!("malformed: there is no output file {}", path.display());
            call.write_comment(MALFORMED, &message);
            return printer.print(format!("{}\n", printable(&message)).as_bytes()).map(|()| MALFORMED);
        }
        Some(path) => read_answers::<G>(path, &cases, args)?,
        None => from_saved(G::saved(&kept, args.reading.tiles()), &boards(&cases), false),
    };

    // 3. Judge them, and print each verdict as it comes.
    let progress = Progress::start(&[]);
    progress.iter().for_each(|progress| progress.read(0, cases.len()));
    let limits = Progress::observe(progress.as_ref(), args.limits.limits(), game.goal());
    let allowance = Allowance::new(limits, args.limits.memory_limit);
    let checking = Checking {
        judging: Judging { game, cases: &cases, sheet: &sheet, jury: &jury, rigour: call.rigour, expansion },
        allowance,
    };
    let mut report = Report::new(args.format);
    batch::run(
        &checking,
        args.threads.count(),
        |feeder| checking.feed(feeder),
        |findings| {
            let (mut text, done) =
                (Vec::new(), findings.iter().filter(|finding| finding.sample.unwrap_or(1) == 1).count());
            findings.into_iter().for_each(|finding| report.add(finding, &mut text));
            match &progress {
                Some(progress) => progress.done(done as u64, || printer.print(&text)),
                None => printer.print(&text),
            }
        },
    )?;
    progress.inspect(|progress| progress.finish());

    // 4. Sum up.
    let wrong = cases.iter().find(|case| Some(case.index) == report.first_wrong);
    let wrong = wrong.map(|case| wrong_case(case.index, &as_input::<G>(case), case.is_judge));
    let surplus = sheet.surplus_message().filter(|_| is_sound && !interrupt::happened());
    let mut text = Vec::new();
    surplus.inspect(|message| report.add_surplus(message, sheet.stray_index, &mut text));
    match args.format {
        PlainFormat::Text => text.extend((wrong.unwrap_or_default() + &report.tally()).bytes()),
        PlainFormat::Json => write_stderr(&report.tally()),
    }
    printer.print(&text)?;
    if is_sound && args.format == PlainFormat::Text {
        call.write_comment(report.status(), &report.comment());
    }
    Ok(if is_sound { report.status() } else { FAILURE })
}

/// A case as it stands in an input file. Only JSON can say what was played in it.
fn as_input<G: Reads>(case: &Case<G::Puzzle>) -> String {
    let board = G::as_input(&case.puzzle, case.is_judge);
    let Some(after) = &case.after else { return board };
    let mut line = Vec::new();
    Object::new().field("board", board).field("after", after.route.to_string()).write(&mut line);
    String::from_utf8_lossy(&line).into_owned()
}

fn boards<P: Puzzle + ToString>(cases: &[Case<P>]) -> Vec<(usize, String)> {
    cases.iter().map(|case| (case.index, case.puzzle.to_string())).collect()
}

/// Reads a file of answers, which may be a collection with solutions saved in it.
fn read_answers<G: Reads>(path: &Path, cases: &[Case<G::Puzzle>], args: &CheckArgs) -> Result<Sheet> {
    let (mut input, only) = (Input::open(path, args.reading.encoding)?, args.reading.only.as_ref());
    let text = read_whole(&mut input, cases.len())?;
    // A collection that we wrote is in the usual alphabet, whatever the input's is.
    let mut alphabets = vec![args.reading.tiles(), Tiles::default()];
    alphabets.dedup();
    let collections = alphabets.into_iter().map(|tiles| G::saved(&text, tiles)).filter(|saved| !saved.is_empty());
    if let Some(sheet) = collections
        .map(|saved| from_saved(saved, &boards(cases), only.is_none()))
        .max_by_key(|sheet| sheet.answers.len())
    {
        return Ok(sheet);
    }
    if cases.iter().all(|case| case.is_judge) && G::SIGNS.fit_rows(&String::from_utf8_lossy(input.head())) {
        let advice = format!("{} looks like puzzles, not answers: the INPUT comes first", input.name());
        write_stderr(&diagnostic::warning(&advice));
    }
    let sheet = read_sheet::<G>(input.name(), &text, cases, only);
    let encoding = input.is_utf_16.then(|| Difference::Layout("the file is in UTF-16, not ASCII".into()));
    Ok(Sheet { difference: encoding.or(sheet.difference), ..sheet })
}

/// Standard output, and a copy of it for the report file if there is one.
struct Printer {
    copy: Option<Vec<u8>>,
}

impl Printer {
    /// The verdict is the exit status, whether or not anyone reads the report.
    fn print(&mut self, text: &[u8]) -> Result<()> {
        self.copy.iter_mut().for_each(|copy| copy.extend_from_slice(text));
        write_stdout(text).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
    }
}
