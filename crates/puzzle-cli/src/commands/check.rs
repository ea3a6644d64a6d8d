//! `puzzle check`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use grid_core::judge::{Judge, Ruling, Verdict};
use grid_core::{Limits, Solve};

use crate::answers::{Answer, Sheet, first_difference};
use crate::args::{CheckArgs, PlainFormat, Protocol, usage_error};
use crate::batch::{self, Feeder, Work};
use crate::draw::text::excerpt;
use crate::game::{Case, Draws, Reads, Solves, State, read_all};
use crate::io::{is_closed_pipe, write_stderr, write_stdout};
use crate::report::rulings::{FAILURE, Finding, Report};

/// The files, by what they are for.
struct Files<'a> {
    output: &'a Path,
    jury: Option<&'a Path>,
    report: Option<PathBuf>,
}

impl<'a> Files<'a> {
    fn of(args: &'a CheckArgs) -> Result<Self> {
        let files = match args.protocol {
            Protocol::Testlib => {
                Self { output: &args.output, jury: args.answer.as_deref(), report: args.report.clone() }
            }
            Protocol::Kattis => {
                let feedback =
                    args.answer.as_ref().ok_or_else(|| usage_error("kattis takes INPUT ANSWER FEEDBACK_DIR"))?;
                Self {
                    output: Path::new("-"),
                    jury: Some(&args.output),
                    report: Some(feedback.join("judgemessage.txt")),
                }
            }
        };
        match [Some(&*args.input), Some(files.output), files.jury]
            .iter()
            .flatten()
            .filter(|path| path.as_os_str() == "-")
            .count()
        {
            0 | 1 => Ok(files),
            _ => Err(usage_error("only one file can be standard input")),
        }
    }
}

struct Checking<'a, G> {
    game: &'a G,
    limits: Limits,
}

struct Job<'a, P> {
    case: &'a Case<P>,
    answer: Option<&'a Answer>,
    jury: Option<&'a Answer>,
}

impl<G: Solves + Draws> Checking<'_, G> {
    /// Whether the jury's route is the best for this goal. The best for `pushes-moves` is also the best for `pushes`.
    fn is_optimal(&self, jury: &Answer) -> bool {
        let has_goal = jury.goal.as_ref().is_none_or(|theirs| theirs.starts_with(self.game.goal().name()));
        has_goal && jury.optimal.unwrap_or(!G::HAS_GOALS)
    }

    fn rule<S: Solve<Puzzle = G::Puzzle>>(&self, judge: &mut Judge<S>, job: &Job<G::Puzzle>) -> Ruling<State<G>> {
        if let Some(Err(ruling)) = job.jury.map(|jury| judge.trust(&jury.claim, self.is_optimal(jury))) {
            return *ruling;
        }
        match job.answer {
            Some(answer) => judge.rule(&answer.claim),
            None => Ruling::new(Verdict::Missing, "no answer: there are too few"),
        }
    }
}

impl<'a, G: Solves + Draws> Work for Checking<'a, G> {
    type Job = Job<'a, G::Puzzle>;
    type Worker = G::Solver;
    type Output = Vec<Finding>;

    fn worker(&self) -> G::Solver {
        self.game.solver(&self.limits)
    }

    fn run(&self, solver: &mut G::Solver, job: &Self::Job, findings: &mut Vec<Finding>) {
        let Case { index, is_judge, ref puzzle } = *job.case;
        let mut judge = Judge::new(solver, puzzle);
        let ruling = self.rule(&mut judge, job);
        let mut finding = Finding::new(ruling.verdict, ruling.message);
        finding.blames_jury = ruling.blames_jury;
        if let Some(state) = &ruling.state {
            finding.picture = excerpt(&G::scene(puzzle), &G::frame(puzzle, state));
        }
        if let Some((answer, truth)) =
            job.answer.zip(judge.truth()).filter(|_| is_judge && ruling.verdict == Verdict::Accepted)
        {
            let mut expected = Vec::new();
            self.game.write_for_judge(index, truth.route(), &mut expected);
            finding.difference = first_difference(answer, &String::from_utf8_lossy(&expected));
        }
        findings.push(finding);
    }

    fn release(&self, threads: usize) {
        self.game.lend(threads);
    }
}

pub(crate) fn run<G: Reads + Solves + Draws>(game: &G, args: &CheckArgs) -> Result<u8> {
    let (files, only) = (Files::of(args)?, args.only.selection.as_ref());
    let (cases, is_sound) = read_all::<G>(&args.input, only)?;
    if !is_sound && cases.is_empty() {
        return Ok(FAILURE);
    }
    if args.exact && cases.iter().any(|case| !case.is_judge) {
        return Err(usage_error("--exact is for a judge's input: no judge compares bytes for this one"));
    }
    let selected: Vec<usize> = cases.iter().map(|case| case.index).collect();
    let jury = files.jury.map(|path| Sheet::read(path, &selected, only)).transpose()?.unwrap_or_default();
    if let Some(fault) = jury.fault {
        anyhow::bail!(fault);
    }
    let sheet = Sheet::read(files.output, &selected, only)?;

    let mut rulings = Vec::new();
    let feed = |feeder: &Feeder<_>| {
        for case in &cases {
            let (rows, cols) = G::size(&case.puzzle);
            let job = Job { case, answer: sheet.answers.get(&case.index), jury: jury.answers.get(&case.index) };
            feeder.push(job, rows * cols, G::may_be_slow(&case.puzzle));
        }
    };
    batch::run(&Checking { game, limits: args.limits.limits() }, args.threads.count(), feed, |batch| {
        rulings.extend(batch);
        Ok(())
    })?;
    for ruling in &mut rulings {
        if let Some(fault) = sheet.fault.as_ref().filter(|_| !ruling.blames_jury) {
            *ruling = Finding::new(Verdict::Malformed, fault);
        }
    }
    // What is wrong with the bytes of the whole file is charged to the last answer.
    if let Some(last) = rulings.last_mut().filter(|last| last.verdict == Verdict::Accepted && cases[0].is_judge) {
        last.difference = last.difference.take().or(sheet.difference);
    }

    let report = Report::<G>::new(&cases, rulings, if is_sound { sheet.surplus } else { 0 }, args.exact);
    let text = if args.format == PlainFormat::Json { report.json() } else { report.text() };
    if let Some(path) = files.report {
        std::fs::write(&path, &text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    // The verdict is the exit status, whether or not anyone reads the report.
    write_stdout(&text).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
    if args.format == PlainFormat::Json {
        write_stderr(&report.tally());
    }
    Ok(match (if is_sound { report.status() } else { FAILURE }, args.protocol) {
        (status, Protocol::Testlib) | (status @ FAILURE, _) => status,
        (0, Protocol::Kattis) => 42,
        (_, Protocol::Kattis) => 43,
    })
}
