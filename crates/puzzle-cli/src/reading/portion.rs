//! Some cases of a judge's input that are passed on unread, so that the thread that solves them reads them too.

use std::cell::Cell;

use grid_core::text::Excerpt;

use crate::game::{Case, Notice, Reads, Source};
use crate::io::diagnostic;

pub(crate) struct Portion {
    /// The name of its input.
    file: String,
    /// The number of its first case.
    first: usize,
    pub(crate) cases: usize,
    pub(crate) bytes: usize,
    excerpt: Cell<Excerpt>,
}

impl Portion {
    pub(super) fn new(file: &str, first: usize, excerpt: Excerpt) -> Self {
        Self { file: file.into(), first, cases: excerpt.boards(), bytes: excerpt.bytes(), excerpt: excerpt.into() }
    }

    /// Gives `take` each case, once. If one is bad, it ends with all that there is to say, and so does its input.
    #[inline]
    pub(crate) fn read<G: Reads>(&self, mut take: impl FnMut(&Case<G::Puzzle>)) -> Result<(), Vec<Notice>> {
        let mut source = G::read_excerpt(self.excerpt.take());
        for index in self.first.. {
            match source.next_puzzle() {
                None => break,
                Some(Ok(puzzle)) => {
                    let case = Case::new(index, true, puzzle);
                    take(&case);
                    source.recycle(case.puzzle);
                }
                Some(Err(problem)) => {
                    let message = diagnostic::error_at(&self.file, &problem);
                    let warnings = source
                        .warnings(false)
                        .into_iter()
                        .map(|warning| diagnostic::warning_at(&self.file, &warning.problem));
                    let invalid = Notice::Invalid { index, is_judge: true, message, problem };
                    return Err(std::iter::once(invalid).chain(warnings.map(Notice::Warning)).collect());
                }
            }
        }
        Ok(())
    }
}
