//! The kit's errors as exceptions.

use std::fmt::Display;

use puzzle_kit::reading::{Notice, Problem};
use puzzle_kit::text::printable;
use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

pyo3::import_exception!(pushbox.errors, ParseError);

pub(crate) fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(printable(&error.to_string()).into_owned())
}

/// The error of an option whose text could not be read.
pub(crate) fn bad_option<E: Display>(name: &str, text: &str) -> impl FnOnce(E) -> PyErr {
    move |error| value_error(format!("{name}={text:?}: {error}"))
}

pub(crate) fn parse_error(message: &str, problem: &Problem) -> PyErr {
    ParseError::new_err((printable(message).into_owned(), problem.line(), problem.column()))
}

/// The first error among some notices, with the advice that came with them.
pub(crate) fn first_error(file: &str, notices: &[Notice]) -> Option<PyErr> {
    let is_advice = |notice: &&Notice| matches!(notice, Notice::Remark(puzzle_kit::reading::Severity::Help, _));
    let error = notices.iter().find(|notice| notice.is_error())?;
    let advice: String = notices.iter().filter(is_advice).map(|advice| format!("; {advice}")).collect();
    let message = format!("{file}: {error}{advice}");
    Some(if let Notice::Invalid(invalid) = error {
        parse_error(&message, &invalid.problem)
    } else {
        value_error(message)
    })
}
