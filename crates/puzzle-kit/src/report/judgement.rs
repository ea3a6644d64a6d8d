//! The verdict on one answer.

use grid_core::Metrics;
use grid_core::judge::{Ruling, Verdict};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::json::write_line;
use crate::reading::Problem;

/// How an accepted answer differs from the bytes that a judge without a checker wants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Difference {
    /// Another route, just as good.
    Tie(String),
    /// Other spaces, empty lines or headings.
    Layout(String),
}

/// A verdict and its grounds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// The verdict.
    #[serde(serialize_with = "verdict_name")]
    pub verdict: Verdict,
    /// Why, in words.
    pub message: String,
    /// Which of the puzzle's answers it is, from 1, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<usize>,
    /// The answer's moves, if its route is legal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<u64>,
    /// Its pushes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes: Option<u64>,
    /// The moves of a route that is proved to be the best, if the verdict needed one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_moves: Option<u64>,
    /// That route's pushes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_pushes: Option<u64>,
    /// The step that breaks the rules, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_step: Option<usize>,
    /// If bumps are allowed: how many of its moves were blocked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bumps: Option<u64>,
    /// Sokoban: the boxes that are on goals where the route ends, or before its illegal step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boxes_on_goals: Option<usize>,
    /// Where the route stops short: the moves of a route from there that is proved to be the best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_left: Option<u64>,
    /// That route's pushes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes_left: Option<u64>,
    /// In place of those: it is true if it is proved that no route wins from there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost: Option<bool>,
    /// What reading the puzzle warned of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The board where an illegal or incomplete route stopped, drawn as text.
    #[serde(skip)]
    pub picture: Option<String>,
    #[doc(hidden)]
    #[serde(skip)]
    pub difference: Option<Difference>,
    #[serde(skip)]
    pub(super) blames_jury: bool,
}

fn verdict_name<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(verdict.name())
}

impl Judgement {
    /// From a ruling whose state is drawn as text.
    pub(crate) fn new(ruling: Ruling<String>) -> Self {
        let Ruling { verdict, message, metrics, best, failed_step, state, blames_jury, .. } = ruling;
        let figures = |of: Option<Metrics>| (of.map(|metrics| metrics.moves), of.and_then(|metrics| metrics.pushes));
        let ((moves, pushes), (best_moves, best_pushes)) = (figures(metrics), figures(best));
        Self {
            verdict,
            message,
            sample: None,
            moves,
            pushes,
            best_moves,
            best_pushes,
            failed_step: failed_step.map(|step| step + 1),
            bumps: None,
            boxes_on_goals: None,
            moves_left: None,
            pushes_left: None,
            lost: None,
            warnings: Vec::new(),
            picture: state,
            difference: None,
            blames_jury,
        }
    }

    /// What stands for the verdict on an answer whose puzzle could not be read.
    #[doc(hidden)]
    pub fn of_invalid(problem: &Problem) -> Self {
        Self::new(Ruling::new(Verdict::Undecided, format!("the puzzle is invalid: {problem}")))
    }

    /// Whether the answer is at fault.
    pub fn is_rejection(&self) -> bool {
        !matches!(self.verdict, Verdict::Accepted | Verdict::Undecided)
    }
}

/// Appends a line of JSON with the judgement on an answer to the puzzle of this `index` and `id`.
pub fn write_verdict(index: usize, id: Option<&RawValue>, judgement: &Judgement, out: &mut Vec<u8>) {
    #[derive(Serialize)]
    struct Line<'a> {
        index: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<&'a RawValue>,
        #[serde(flatten)]
        judgement: &'a Judgement,
    }
    write_line(&Line { index, id, judgement }, out);
}
