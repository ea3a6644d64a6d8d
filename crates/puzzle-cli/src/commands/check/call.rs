//! How a judge calls its checker, and how it wants the verdict: the protocols of testlib and Kattis.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use puzzle_kit::judging::Strictness;
use puzzle_kit::signs;
use puzzle_kit::text::printable;

use crate::args::{CheckArgs, Protocol, usage_error};
use crate::io::{diagnostic, input, printable_lines, streams_are_one, write_file, write_stderr};
use crate::status::verdict::{ACCEPTED, FAILURE, for_kattis};

/// The arguments, by what they are for.
pub(super) struct Call<'a> {
    /// Absent if the answers are in the input.
    pub(super) output: Option<&'a Path>,
    pub(super) jury: Option<&'a Path>,
    pub(super) report: Option<PathBuf>,
    pub(super) strictness: Strictness,
    args: &'a CheckArgs,
}

impl<'a> Call<'a> {
    pub(super) fn of(args: &'a CheckArgs) -> Result<Self> {
        let (second, third, strictness) =
            (args.output.as_deref(), args.answer.as_deref(), Strictness::from(&args.strictness));
        let call = match (args.protocol, args.flags.first()) {
            (Protocol::Testlib, None) => {
                args.report.as_deref().map(|report| spare_tests(report, args)).transpose()?;
                Self { output: second, jury: third, report: args.report.clone(), strictness, args }
            }
            (Protocol::Testlib, Some(extra)) => {
                return Err(usage_error(&format!("unexpected `{extra}`: the files are INPUT OUTPUT ANSWER REPORT")));
            }
            (Protocol::Kattis, _) => {
                let feedback = third.ok_or_else(|| usage_error("kattis takes INPUT ANSWER FEEDBACK_DIR"))?;
                ensure!(feedback.is_dir(), "the FEEDBACK_DIR {} is not a folder: make it first", feedback.display());
                let (report, strictness) = (Some(feedback.join("judgemessage.txt")), with_flags(args));
                Self { output: Some(Path::new("-")), jury: second, report, strictness, args }
            }
        };
        let paths = [Some(&*args.input), call.output, call.jury];
        match paths.into_iter().flatten().filter(|path| input::is_standard_stream(path)).count() {
            0 | 1 => Ok(call),
            _ => Err(usage_error("only one file can be standard input")),
        }
    }

    /// Says the verdict in one line on standard error, where testlib's hosts look for it. A reader who sees both
    /// streams as one has it already.
    pub(super) fn write_comment(&self, status: u8, comment: &str) {
        if self.args.protocol == Protocol::Testlib && !streams_are_one() {
            let outcome = ["ok", "wrong answer", "wrong output format", "FAIL"][usize::from(status)];
            write_stderr(&format!("{outcome} {}\n", printable(comment.trim_end())));
        }
    }

    /// Writes the report's file, if there is one, given testlib's `status`.
    pub(super) fn write_report(&self, status: u8, text: &[u8]) -> Result<()> {
        let Some(path) = &self.report else { return Ok(()) };
        let xml = self.args.appes.then(|| {
            let outcome = ["accepted", "wrong-answer", "presentation-error", "fail"][usize::from(status)];
            let text = printable_lines(&String::from_utf8_lossy(text));
            let text = quick_xml::escape::escape(text.trim_end());
            format!("<?xml version=\"1.0\" encoding=\"utf-8\"?><result outcome = \"{outcome}\">{text}</result>\n")
        });
        write_file(path, xml.as_ref().map_or(text, String::as_bytes))
    }

    /// The exit status, given testlib's.
    pub(super) fn exit_status(&self, status: u8) -> u8 {
        match (status, self.args.protocol) {
            (_, Protocol::Testlib) | (FAILURE, _) => status,
            (_, Protocol::Kattis) => for_kattis(status == ACCEPTED),
        }
    }
}

/// Refuses to write the report over what looks like a test, as `puzzle check pushbox tests/*` would.
fn spare_tests(report: &Path, args: &CheckArgs) -> Result<()> {
    let Ok(existing) = report.canonicalize() else { return Ok(()) };
    let ends_in = |path: &Path, endings: &[&str]| endings.iter().any(|&end| path.extension() == Some(end.as_ref()));
    let answers = || [&args.output, &args.answer].into_iter().flatten();
    let is_read = answers().chain([&args.input]).any(|path| path.canonicalize().is_ok_and(|path| path == existing));
    let is_test =
        ends_in(report, &["in", "ans", "blox", "xsb", "sok", "slc"]) || answers().any(|path| ends_in(path, &["in"]));
    if existing.is_file() && (is_read || is_test || holds_puzzles_or_routes(&existing)) {
        let advice = "check takes one INPUT, and then its OUTPUT, ANSWER and REPORT";
        return Err(usage_error(&format!("the report would overwrite {}: {advice}", report.display())));
    }
    Ok(())
}

/// Whether a file begins with puzzles, or with answers in JSON. An earlier report may draw puzzles too.
fn holds_puzzles_or_routes(path: &Path) -> bool {
    const HEAD_BYTES: u64 = 64 << 10;
    let mut head = Vec::new();
    _ = input::open(path).map(|bytes| bytes.decoded(None).take(HEAD_BYTES).read_to_end(&mut head));
    let head = String::from_utf8_lossy(&head);
    let is_report = head.starts_with("case ") || head.contains("<result outcome");
    !is_report && (signs::guess(&head).is_some() || head.contains("\"board\"") || head.contains("\"route\""))
}

/// The strictness that the options and a Kattis problem's own flags ask for together.
fn with_flags(args: &CheckArgs) -> Strictness {
    let (mut strictness, first) =
        (Strictness::from(&args.strictness), args.report.as_deref().map(Path::to_string_lossy));
    let mut flags = first.as_deref().into_iter().chain(args.flags.iter().map(String::as_str));
    while let Some(flag) = flags.next() {
        match flag {
            "strict" => strictness.strict = true,
            "exact" => strictness.exact = true,
            "space_change_sensitive" => strictness.exact_layout = true,
            // The case of a route's letters always counts, and no answer has a fraction.
            "case_sensitive" => {}
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => _ = flags.next(),
            _ => write_stderr(&diagnostic::warning(&format!("the flag `{flag}` is ignored"))),
        }
    }
    strictness
}
