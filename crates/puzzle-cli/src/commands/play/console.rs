//! What the keys do and what the screen shows: the game, or the list of puzzles over it.

use crossterm::event::{KeyCode, KeyEvent};
use puzzle_kit::play::{Command, Session};

use super::keys::Key;
use super::list::{Choice, List};
use super::view::View;

#[derive(Default)]
pub(super) struct Console {
    view: View,
    list: Option<List>,
}

impl Console {
    /// Takes a key, and says whether the game goes on.
    pub(super) fn press(&mut self, event: KeyEvent, session: &mut Session) -> bool {
        match (Key::of(event), &mut self.list) {
            (None, _) => {}
            (Some(Key::Quit), list) if list.is_none() || event.code != KeyCode::Char('q') => return false,
            (Some(_), Some(list)) => match list.press(event.code, session) {
                Choice::Undecided => {}
                Choice::Back => self.list = None,
                Choice::GoTo(puzzle) => {
                    session.obey(Command::GoTo(puzzle));
                    self.list = None;
                }
            },
            (Some(Key::Play(command)), None) => session.obey(command),
            (Some(Key::List | Key::Quit), None) => {
                session.obey(Command::Stop);
                self.list = Some(List::open(session));
            }
        }
        true
    }

    /// A line for each row of a screen of this size.
    pub(super) fn render(&mut self, session: &Session, size: (usize, usize)) -> Vec<String> {
        match &self.list {
            Some(list) => list.render(session, size),
            None => self.view.render(session, size),
        }
    }
}
