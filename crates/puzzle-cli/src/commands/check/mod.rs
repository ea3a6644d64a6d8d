//! `puzzle check`.

mod judging;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use grid_core::Puzzle;
use grid_core::text::Tiles;

use crate::answers::{Headings, Sheet, from_saved, read_whole};
use crate::args::{CheckArgs, PlainFormat, Protocol, usage_error};
use crate::batch::{self, Allowance};
use crate::game::{Case, Draws, Reads, Solves, read_all};
use crate::io::json::Object;
use crate::io::progress::Progress;
use crate::io::{Input, interrupt, is_closed_pipe, write_stderr, write_stdout};
use crate::report::rulings::{FAILURE, Report, wrong_case};
use judging::Checking;

/// The files, by what they are for.
struct Files<'a> {
    /// Absent if the answers are saved in the input.
    output: Option<&'a Path>,
    jury: Option<&'a Path>,
    report: Option<PathBuf>,
}

impl<'a> Files<'a> {
    fn of(args: &'a CheckArgs, saves_solutions: bool) -> Result<Self> {
        let (second, third) = (args.output.as_deref(), args.answer.as_deref());
        let files = match args.protocol {
            Protocol::Testlib => Self { output: second, jury: third, report: args.report.clone() },
            Protocol::Kattis => {
                let feedback = third.ok_or_else(|| usage_error("kattis takes INPUT ANSWER FEEDBACK_DIR"))?;
                Self { output: Some(Path::new("-")), jury: second, report: Some(feedback.join("judgemessage.txt")) }
            }
        };
        let paths = [Some(&*args.input), files.output, files.jury];
        match paths.into_iter().flatten().filter(|path| path.as_os_str() == "-").count() {
            _ if files.output.is_none() && !saves_solutions => {
                Err(usage_error("OUTPUT is missing: name the file of answers to judge, or - for standard input"))
            }
            0 | 1 => Ok(files),
            _ => Err(usage_error("only one file can be standard input")),
        }
    }
}

pub(crate) fn run<G: Reads + Solves + Draws>(game: &G, args: &CheckArgs) -> Result<u8> {
    // 1. Read the puzzles. If the answers are in the same file, it is kept to be read again.
    let files = Files::of(args, G::SAVES_SOLUTIONS)?;
    let mut input = Input::open(&args.input, args.reading.encoding)?;
    let kept = if files.output.is_none() { read_whole(&mut input, 0)? } else { Vec::new() };
    if files.output.is_none() {
        input = Input::new(input.name().into(), Box::new(Cursor::new(kept.clone())));
    }
    let mut cases = Vec::new();
    let is_sound = read_all::<G>(&mut input, &args.reading, &mut |case, _| cases.push(case)).is_sound;
    if !is_sound && cases.is_empty() {
        return Ok(FAILURE);
    }
    if args.exact && cases.iter().any(|case| !case.is_judge) {
        return Err(usage_error("--exact is for a judge's input: no judge compares bytes for this one"));
    }

    // 2. Read the answers.
    let jury = files.jury.map(|path| read_sheet::<G>(path, &cases, args)).transpose()?.unwrap_or_default();
    if let Some(fault) = jury.fault {
        anyhow::bail!(fault);
    }
    let sheet = match files.output {
        Some(path) => read_sheet::<G>(path, &cases, args)?,
        None => from_saved(G::saved(&kept, args.reading.tiles()), &boards(&cases), false),
    };

    // 3. Judge them, and print each verdict as it comes.
    let progress = Progress::start(&[]);
    progress.iter().for_each(|progress| progress.read(0, cases.len()));
    let limits = Progress::observe(progress.as_ref(), args.limits.limits(), game.goal());
    let allowance = Allowance::new(limits, args.limits.memory_limit);
    let checking = Checking { game, cases: &cases, sheet: &sheet, jury: &jury, allowance };
    let mut printer = Printer { copy: files.report.is_some().then(Vec::new) };
    let mut report = Report::new(args.format, args.exact);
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
    printer.finish(&mut report, surplus, wrong, args.format, files.report)?;
    Ok(match (if is_sound { report.status() } else { FAILURE }, args.protocol) {
        (status, Protocol::Testlib) | (status @ FAILURE, _) => status,
        (0, Protocol::Kattis) => 42,
        (_, Protocol::Kattis) => 43,
    })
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
fn read_sheet<G: Reads>(path: &Path, cases: &[Case<G::Puzzle>], args: &CheckArgs) -> Result<Sheet> {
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
    let selected: Vec<usize> = cases.iter().map(|case| case.index).collect();
    let titles = cases.iter().filter_map(|case| Some((case.index, case.title.as_deref()?)));
    let headings = cases.iter().any(|case| !case.is_judge).then(|| Headings::new(titles, G::Puzzle::ACCEPTS_COUNTS));
    Ok(Sheet::read(input.name(), &text, &selected, only, headings.as_ref()))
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

    fn finish(
        mut self,
        report: &mut Report,
        surplus: Option<String>,
        wrong: Option<String>,
        format: PlainFormat,
        file: Option<PathBuf>,
    ) -> Result<()> {
        let mut text = Vec::new();
        surplus.inspect(|message| report.add_surplus(message, &mut text));
        match format {
            PlainFormat::Text => text.extend((wrong.unwrap_or_default() + &report.tally()).bytes()),
            PlainFormat::Json => write_stderr(&report.tally()),
        }
        self.print(&text)?;
        let Some((path, copy)) = file.zip(self.copy) else { return Ok(()) };
        std::fs::write(&path, copy).with_context(|| format!("cannot write {}", path.display()))
    }
}
