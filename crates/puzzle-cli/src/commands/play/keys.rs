//! What each key does.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use grid_core::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Move(Direction),
    Swap,
    Undo,
    Redo,
    Restart,
    Next,
    Previous,
    Hint,
    Solve,
    ToggleWarning,
    /// Any other key: it just stops the solver's play.
    Stop,
    Quit,
}

impl Command {
    pub(super) fn of(key: KeyEvent) -> Option<Self> {
        let code = match key.code {
            _ if key.kind == KeyEventKind::Release => return None,
            KeyCode::Char(letter) if key.modifiers.contains(KeyModifiers::CONTROL) => match letter {
                'c' | 'd' => return Some(Self::Quit),
                'z' => return Some(Self::Undo),
                'y' | 'r' => return Some(Self::Redo),
                _ => return Some(Self::Stop),
            },
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        };
        Some(match code {
            KeyCode::Up | KeyCode::Char('k') => Self::Move(Direction::Up),
            KeyCode::Down | KeyCode::Char('j') => Self::Move(Direction::Down),
            KeyCode::Left | KeyCode::Char('h') => Self::Move(Direction::Left),
            KeyCode::Right | KeyCode::Char('l') => Self::Move(Direction::Right),
            KeyCode::Tab | KeyCode::Char(' ') => Self::Swap,
            KeyCode::Backspace | KeyCode::Char('u' | 'z') => Self::Undo,
            KeyCode::Char('y') => Self::Redo,
            KeyCode::Home | KeyCode::Char('r') => Self::Restart,
            KeyCode::PageDown | KeyCode::Char('n') => Self::Next,
            KeyCode::PageUp | KeyCode::Char('p') => Self::Previous,
            KeyCode::Char('?' | '/') => Self::Hint,
            KeyCode::Char('s') => Self::Solve,
            KeyCode::Char('w') => Self::ToggleWarning,
            KeyCode::Char('q') => Self::Quit,
            _ => Self::Stop,
        })
    }
}
