//! The file in which `play` keeps a player's progress.
//!
//! Several games may be open at once. Each saves by taking a lock, reading the file afresh, adding its own play, and renaming
//! a whole new file over the old.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use puzzle_kit::play::{Progress, ProgressError};

use crate::args::ProgressArgs;
use crate::io::replace;

pub(crate) struct ProgressFile {
    path: PathBuf,
    /// What the player should be told, once the screen is free.
    pub(crate) warnings: Vec<String>,
}

impl ProgressFile {
    pub(crate) fn new(args: &ProgressArgs) -> Result<Self> {
        let path = args.file.clone().or_else(|| Some(dirs::data_dir()?.join("puzzle").join("progress.json")));
        let path = path.context("there is no data folder to keep progress in: name a file with --progress")?;
        // A link stays a link to the new file.
        let path = path.canonicalize().or_else(|_| std::path::absolute(&path))?;
        ensure!(!path.exists() || path.is_file(), "{} is not a plain file, so it cannot hold progress", path.display());
        Ok(Self { path, warnings: Vec::new() })
    }

    /// It changes nothing, so a damaged file is an error.
    pub(crate) fn read(&self) -> Result<Progress> {
        let parse = || match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Progress::default()),
            text => anyhow::Ok(Progress::parse(&text?)?),
        };
        parse().with_context(|| format!("cannot read the progress in {}", self.path.display()))
    }

    /// The same, but that a damaged file is set aside.
    pub(crate) fn open(&mut self) -> Result<Progress> {
        match self.read() {
            Err(error) if is_damage(&error) => self.lock().and_then(|_lock| self.read_or_set_aside()),
            result => result,
        }
    }

    pub(crate) fn update(&mut self, change: impl FnOnce(&mut Progress)) -> Result<()> {
        let _lock = self.lock()?;
        let mut progress = self.read_or_set_aside()?;
        change(&mut progress);
        replace(&self.path, &mut progress.to_string().as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// The lock is on a file of its own, as the other is replaced. It is held until the result is dropped.
    fn lock(&self) -> Result<File> {
        let lock = || {
            fs::create_dir_all(self.path.parent().unwrap_or(Path::new(".")))?;
            let file = File::create(self.beside("lock"))?;
            file.lock().map(|()| file)
        };
        lock().with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn beside(&self, ending: &str) -> PathBuf {
        self.path.with_added_extension(ending)
    }

    fn read_or_set_aside(&mut self) -> Result<Progress> {
        match self.read() {
            Err(error) if is_damage(&error) => {
                let mut names = (1..).map(|number| self.beside(&format!("damaged-{number}")));
                let aside = names.find(|path| !path.exists()).expect("some name is free");
                fs::rename(&self.path, &aside).with_context(|| format!("{error:#}; and it cannot be set aside"))?;
                self.warnings.push(format!("{error:#}; it is set aside as {}", aside.display()));
                Ok(Progress::default())
            }
            result => result,
        }
    }
}

fn is_damage(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(ProgressError::Damaged(_)))
}

#[cfg(test)]
mod tests {
    use puzzle_kit::play::{Attempt, Session};
    use puzzle_kit::reading::Case;
    use puzzle_kit::{Expansion, Game, Goal, Position, Puzzle};

    use super::*;

    fn file(folder: &tempfile::TempDir) -> ProgressFile {
        ProgressFile::new(&ProgressArgs { file: Some(folder.path().join("new/progress.json")) }).unwrap()
    }

    /// A game of a corridor that takes so many pushes.
    fn corridor(pushes: usize) -> Session {
        let maze = Puzzle::parse(Game::Pushbox, &format!("SB{}T", ".".repeat(pushes - 1))).unwrap();
        Session::new(
            vec![Attempt::new(Case::new(1, Position::start(maze)), Goal::default(), Expansion::default())],
            false,
        )
        .unwrap()
    }

    fn win(file: &mut ProgressFile, pushes: usize) -> Result<()> {
        let mut session = corridor(pushes);
        session.resume(&"E".repeat(pushes), Expansion::default())?;
        file.update(|progress| session.save_into(progress))
    }

    fn is_won(file: &ProgressFile, pushes: usize) -> bool {
        let mut session = corridor(pushes);
        session.restore(&file.read().unwrap());
        session.attempt().is_solved()
    }

    #[test]
    fn games_that_are_open_at_once_lose_no_win() {
        let folder = &tempfile::tempdir().unwrap();
        let play = |first: usize| (first..first + 10).for_each(|pushes| win(&mut file(folder), pushes).unwrap());
        std::thread::scope(|scope| [1, 11, 21].into_iter().for_each(|first| _ = scope.spawn(move || play(first))));
        assert_eq!((1..=31).filter(|&pushes| !is_won(&file(folder), pushes)).collect::<Vec<_>>(), [31]);
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = file(&folder);
        win(&mut file, 1).unwrap();
        for (number, damage) in [(1, &b"{\"version\": 1, \"puzz"[..]), (2, b"\xff\0")] {
            fs::write(&file.path, damage).unwrap();
            win(&mut file, 2).unwrap();
            assert_eq!(fs::read(file.beside(&format!("damaged-{number}"))).unwrap(), damage);
            assert!(is_won(&file, 2) && file.warnings.len() == number);
        }
        fs::write(&file.path, r#"{"version": 2}"#).unwrap();
        assert!(file.open().is_err() && win(&mut file, 2).is_err());
        assert_eq!(fs::read_to_string(&file.path).unwrap(), r#"{"version": 2}"#);
    }
}
