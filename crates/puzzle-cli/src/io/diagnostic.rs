//! Errors and warnings, as styled text for standard error.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use puzzle_kit::reading::{Notice, Problem, Severity};
use puzzle_kit::text::printable;

/// What there is to say about a notice on this file, which may be nothing.
pub(crate) fn notice(file: &str, notice: &Notice) -> String {
    match notice {
        Notice::Invalid(invalid) => error_at(file, &invalid.problem),
        Notice::Warning(problem) => render(pointing(Level::WARNING, file, problem)),
        Notice::Remark(Severity::Error, message) => error(message),
        Notice::Remark(Severity::Warning, message) => warning(message),
        Notice::Remark(_, message) => help(message),
        _ => String::new(),
    }
}

pub(crate) fn error(message: &str) -> String {
    render(Group::with_title(Level::ERROR.primary_title(printable(message))))
}

pub(crate) fn warning(message: &str) -> String {
    render(Group::with_title(Level::WARNING.primary_title(printable(message))))
}

pub(crate) fn note(message: &str) -> String {
    render(Group::with_title(Level::NOTE.primary_title(printable(message))))
}

pub(crate) fn help(message: &str) -> String {
    render(Group::with_title(Level::HELP.primary_title(message)))
}

pub(crate) fn error_at(file: &str, problem: &Problem) -> String {
    render(pointing(Level::ERROR, file, problem))
}

fn pointing<'a>(level: Level<'a>, file: &str, problem: &Problem) -> Group<'a> {
    let title = problem.title().map_or(String::new(), |title| format!("{title}: "));
    let group = Group::with_title(level.primary_title(printable(&(title + problem.cause())).into_owned()));
    let (excerpt, caret) = problem.excerpt();
    let place = printable(file).into_owned();
    // The renderer takes the column from the text, so what was cut from a long line is put back as space.
    let skipped = problem.column().saturating_sub(caret + 1);
    let source = format!("{}{:2$}", " ".repeat(skipped), printable(excerpt), caret + 1);
    match source.char_indices().nth(skipped + caret).filter(|_| !excerpt.is_empty()) {
        Some((at, character)) => {
            let span = AnnotationKind::Primary.span(at..at + character.len_utf8());
            group.element(Snippet::source(source).line_start(problem.line()).path(place).annotation(span))
        }
        None => {
            group.element(annotate_snippets::Origin::path(place).line(problem.line()).char_column(problem.column()))
        }
    }
}

fn render(group: Group) -> String {
    Renderer::styled().render(&[group]) + "\n"
}
