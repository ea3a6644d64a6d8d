//! A failure, as `stress` explains it on standard error.

use grid_core::judge::Claim;
use puzzle_kit::report::Answer;
use puzzle_kit::text::{counted, printable};
use puzzle_kit::{Expansion, Film, Position, Route, Verdict};

use super::shrink::Shrunk;
use super::trial::{Trials, cases, input};

/// The most lines that are quoted of one text, and the most characters of one line.
pub(super) const MAX_LINES: usize = 24;
const MAX_WIDTH: usize = 200;
/// The most cells in all the pictures of one route.
const MAX_DRAWN_CELLS: usize = 4000;

/// Someone's text, cut short and made harmless.
pub(super) fn shortened(line: &str) -> String {
    let kept: String = line.chars().take(MAX_WIDTH).collect();
    format!("{}{}", printable(&kept), if kept.len() < line.len() { "..." } else { "" })
}

/// A text under a heading, indented.
pub(super) fn section(heading: &str, text: &str, max_lines: usize) -> String {
    let more = text.lines().count().saturating_sub(max_lines);
    let more = (more > 0).then(|| format!("({} more)", counted(more as u64, "lines")));
    let lines =
        text.lines().take(max_lines).map(shortened).chain(more).chain(text.is_empty().then(|| "(nothing)".into()));
    format!(
        "\n{heading}:\n{}",
        lines.map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect::<String>()
    )
}

pub(super) fn describe(trials: &Trials, shrunk: &Shrunk, cause: Option<String>) -> String {
    let Shrunk { failure, is_cut_short, passes_alone } = shrunk;
    let mut text = format!("Found {}\n", shortened(&failure.message));
    text.extend(
        passes_alone.then(|| format!("It takes these {} cases together: each passes alone.\n", failure.boards.len())),
    );
    text.extend(is_cut_short.then_some("Shrinking was cut short, so a smaller input may fail too.\n"));
    // Empty lines at the end are shown only where they may be the fault.
    let is_layout = failure.wrong.as_ref().is_some_and(|wrong| wrong.judgement.verdict == Verdict::Malformed);
    let shown = |output: &[u8]| {
        let text = String::from_utf8_lossy(output);
        let ending = text.trim_end_matches(['\n', '\r']);
        let empty_lines = if is_layout { text[ending.len()..].matches('\n').count().saturating_sub(1) } else { 0 };
        format!("{ending}{}", "\n(an empty line)".repeat(empty_lines.min(MAX_LINES)))
    };
    text += &section("The input", &input(trials.game, &failure.boards), MAX_LINES);
    text += &section("Its output", &shown(&failure.run.stdout), MAX_LINES);
    let errors = String::from_utf8_lossy(&failure.run.stderr);
    let last_lines: Vec<&str> = errors.trim().lines().rev().take(MAX_LINES / 4).collect();
    if !last_lines.is_empty() {
        text += &section(
            "The end of its standard error",
            &last_lines.into_iter().rev().collect::<Vec<_>>().join("\n"),
            MAX_LINES,
        );
    }

    let (cases, mut right) = (cases(trials.game, &failure.boards).unwrap_or_default(), Vec::new());
    let answers: Vec<Answer> = cases.iter().map(|case| trials.solver.solve(&case.position, trials.limits)).collect();
    for (case, answer) in cases.iter().zip(&answers) {
        match case.is_judge {
            true => answer.write_for_judge(case, false, &mut right),
            false => right.extend(answer.route.iter().flat_map(|route| route.letters().bytes())),
        }
    }
    text += &section("A right output", &shown(&right), MAX_LINES);

    if let Some(wrong) = failure.wrong.as_ref().filter(|_| !is_layout) {
        let (start, best) = (&cases[wrong.index - 1].position, &answers[wrong.index - 1].route);
        if let Claim::Solved { route: Some(route), .. } = &wrong.claim {
            let claimed = start.read_route(route, &mut Expansion::default()).ok();
            text.extend(claimed.and_then(|route| drawn("Its route", start, &route)));
        }
        text.extend(best.as_ref().and_then(|route| drawn("A right route", start, route)));
    }
    text.extend(cause.map(|cause| format!("\nLikely cause: {cause}.\n")));
    text
}

/// A route's storyboard, unless that is too large to take in.
fn drawn(heading: &str, start: &Position, route: &Route) -> Option<String> {
    let film = (start.puzzle().cells() <= MAX_DRAWN_CELLS).then(|| Film::new(start, route))?;
    let storyboard = film.storyboard(MAX_DRAWN_CELLS).ok()?;
    let (_, pictures) = storyboard.split_once("\nstart")?;
    Some(section(&format!("{heading}, with {}", route.metrics()), &format!("start{pictures}"), usize::MAX))
}
