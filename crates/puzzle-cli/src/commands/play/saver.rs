//! When a game is saved: at each win, every so often while it is played, and at its end.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use puzzle_kit::play::{Progress, ProgressError, Session};

use crate::args::PlayArgs;
use crate::progress_file::ProgressFile;

/// A kill loses no more play than this.
const SAVE_EVERY: Duration = Duration::from_secs(2);

pub(super) struct Saver {
    file: Option<ProgressFile>,
    last_try: Instant,
    /// Why there is no file, or why the last try failed. Play goes on all the same.
    failure: Option<anyhow::Error>,
}

impl Saver {
    /// A saver, and the progress so far.
    pub(super) fn open(args: &PlayArgs) -> Result<(Self, Progress)> {
        let open = || {
            let mut file = ProgressFile::new(&args.progress)?;
            file.open().map(|progress| (file, progress))
        };
        let (file, progress, failure) = match (!args.no_progress).then(open) {
            None => (None, Progress::default(), None),
            Some(Ok((file, progress))) => (Some(file), progress, None),
            Some(Err(error)) if args.progress.file.is_some() || error.is::<ProgressError>() => {
                return Err(anyhow!("{error:#}; to play without it, add --no-progress"));
            }
            Some(Err(error)) => (None, Progress::default(), Some(error)),
        };
        Ok((Self { file, last_try: Instant::now(), failure }, progress))
    }

    /// Saves if it is time to.
    pub(super) fn tend(&mut self, session: &mut Session) {
        if self.last_try.elapsed() >= SAVE_EVERY || (self.failure.is_none() && session.attempt().position().is_won()) {
            self.save(session);
        }
    }

    pub(super) fn save(&mut self, session: &mut Session) {
        let Some(file) = self.file.as_mut().filter(|_| session.has_unsaved_play()) else { return };
        (self.failure, self.last_try) = (file.update(|progress| session.save_into(progress)).err(), Instant::now());
        if self.failure.is_none() {
            session.mark_saved();
        }
    }

    /// What the player should be told while the game is on the screen.
    pub(super) fn notice(&self) -> Option<&'static str> {
        let is_set_aside = self.file.as_ref().is_some_and(|file| !file.warnings.is_empty());
        match self.failure {
            Some(_) => Some("Your progress cannot be saved. Quit to see why."),
            None => is_set_aside.then_some("Your earlier progress was damaged, and is set aside. Quit to see where."),
        }
    }

    /// What the player should be told at the end.
    pub(super) fn warnings(self) -> impl Iterator<Item = String> {
        let failure = self.failure.map(|error| format!("your progress is not saved: {error:#}"));
        self.file.into_iter().flat_map(|file| file.warnings).chain(failure)
    }
}
