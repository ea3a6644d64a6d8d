//! Actions, which an agent chooses by number. Unlike a step, an action need not know whether it will push.

use std::str::FromStr;

use grid_core::Direction;

use crate::error::Error;
use crate::game::{Adapter, Game, with_puzzle};
use crate::position::{IllegalStep, Position};
use crate::route::{Route, words};

/// Something that an agent can try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Roll, walk or push this way.
    Go(Direction),
    /// The same, but never push.
    Walk(Direction),
    /// Bloxorz: change to the other cube.
    Swap,
    /// Do nothing, for one move.
    Wait,
}

/// The action that each number stands for.
///
/// It parses from a letter for each, of `u d l r`, `s` to swap and `-` to wait; or from `gym-sokoban`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Actions(Vec<Action>);

/// What came of some actions.
pub(crate) struct Acted {
    /// The steps that were taken.
    pub(crate) route: Route,
    /// The actions that were blocked, and those that were to do nothing.
    pub(crate) bumps: u64,
    pub(crate) waits: u64,
    /// The blocked action that ended them, if bumps are not allowed.
    pub(crate) illegal: Option<IllegalStep>,
}

impl Action {
    /// The action that takes a step of a game.
    pub(crate) fn of_step(game: Game, step: char) -> Self {
        game.direction(step).map_or(Self::Swap, Self::Go)
    }

    /// The step that it tries, if it tries one.
    pub(crate) fn step<P: Adapter>(self, state: &P::State) -> Option<P::Step> {
        match (self, P::GAME) {
            (Self::Go(toward), _) | (Self::Walk(toward), Game::Bloxorz) => Some(P::step_toward(state, toward)),
            (Self::Walk(toward), _) => Some(P::STEPS[2 * toward as usize]),
            (Self::Swap, Game::Bloxorz) => P::step_of('S'),
            (Self::Swap | Self::Wait, _) => None,
        }
    }

    fn of_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_lowercase() {
            's' => Some(Self::Swap),
            '-' => Some(Self::Wait),
            letter => "udlr".find(letter).map(|place| Self::Go(Direction::ALL[place])),
        }
    }
}

impl Actions {
    /// The most actions, so that each has a number of one digit.
    const MAX: usize = 10;

    /// Up, down, left and right, and in Bloxorz then the swap.
    pub fn usual(game: Game) -> Self {
        Self(
            Direction::ALL.map(Action::Go).into_iter().chain((game == Game::Bloxorz).then_some(Action::Swap)).collect(),
        )
    }

    /// The actions, in the order of their numbers.
    pub fn as_slice(&self) -> &[Action] {
        &self.0
    }

    /// Refuses an action that the game does not have.
    pub fn check(&self, game: Game) -> Result<(), Error> {
        let is_sound = game == Game::Bloxorz || !self.0.contains(&Action::Swap);
        if is_sound { Ok(()) } else { Err(Error::new("the action `s` swaps cubes, and only Bloxorz has those")) }
    }

    /// The action that has this number.
    pub fn get(&self, number: i64) -> Result<Action, Error> {
        let action = usize::try_from(number).ok().and_then(|number| self.0.get(number));
        action.copied().ok_or_else(|| self.unknown(number))
    }

    /// The first number for each step of a route, if every step has one.
    pub fn numbers(&self, route: &Route) -> Option<Vec<usize>> {
        let number = |step| self.0.iter().position(|&action| action == Action::of_step(route.game(), step));
        route.letters().chars().map(number).collect()
    }

    /// Reads a route in numbers: `0, 3, 3`, or with nothing between them `033`.
    pub(crate) fn read(&self, text: &str) -> Result<Vec<Action>, Error> {
        let text = words::unwrapped(text);
        let is_separator = |character: char| !character.is_ascii_digit();
        let numbers: Vec<&str> = match text.trim() {
            digits if !digits.contains(is_separator) => digits.split_inclusive(|_| true).collect(),
            list => list.split(is_separator).filter(|number| !number.is_empty()).collect(),
        };
        let action = |number: &str| match number.as_bytes() {
            [digit] => self.get((digit - b'0').into()),
            _ => Err(self.unknown(crate::text::shortened(number, 20))),
        };
        numbers.into_iter().map(action).collect()
    }

    fn unknown(&self, number: impl std::fmt::Display) -> Error {
        Error::new(format!("there is no action {number}: the actions are 0 to {}", self.0.len() - 1))
    }
}

impl FromStr for Actions {
    type Err = Error;

    fn from_str(order: &str) -> Result<Self, Error> {
        let actions: Option<Vec<Action>> = match order {
            "gym-sokoban" => {
                Some([&[Action::Wait][..], &Direction::ALL.map(Action::Go), &Direction::ALL.map(Action::Walk)].concat())
            }
            letters => letters.chars().map(Action::of_letter).collect(),
        };
        let expected =
            "expected gym-sokoban, or up to ten of the letters u, d, l, r, s (swap) and - (wait), as in udlr";
        actions.filter(|actions| (1..=Self::MAX).contains(&actions.len())).map(Self).ok_or_else(|| Error::new(expected))
    }
}

impl Position {
    /// Tries actions from here. If it allows `bumps`, a blocked one does nothing, and the first win ends them.
    pub(crate) fn act(&self, actions: &[Action], bumps: bool) -> Acted {
        fn act<P: Adapter>(mut position: grid_core::Position<P>, actions: &[Action], bumps: bool) -> Acted {
            let mut acted = Acted { route: Route::new(P::GAME, ""), bumps: 0, waits: 0, illegal: None };
            for (index, action) in actions.iter().enumerate() {
                if bumps && position.is_won() {
                    break;
                }
                match action.step::<P>(position.state()).map(|step| (P::letter(step), position.play(step))) {
                    None => acted.waits += 1,
                    Some((step, Ok(()))) => acted.route.push(step),
                    Some(_) if bumps => acted.bumps += 1,
                    Some((step, Err(cause))) => {
                        let (mut cause, obstacle) = (cause.to_string(), P::obstacle(&cause));
                        if let Action::Walk(toward) = *action
                            && P::letter(P::step_toward(position.state(), toward)) != step
                        {
                            cause = "this action only walks, and a box is in the way".into();
                        }
                        return Acted { illegal: Some(IllegalStep { index, step, cause, obstacle }), ..acted };
                    }
                }
            }
            acted
        }
        with_puzzle!(self.puzzle(), puzzle => act(self.typed(puzzle), actions, bumps))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_digits_unless_something_parts_them() {
        let actions: Actions = "-udlr".parse().unwrap();
        let expected = Ok(vec![Action::Wait, Action::Go(Direction::Right), Action::Go(Direction::Up)]);
        for text in ["041", "0 4 1", "[0, 4, 1]", "(0,4,1)", "<answer>041</answer>", "0,4,1,"] {
            assert_eq!(actions.read(text), expected, "{text}");
        }
        for (text, number) in [("05", "5"), ("0 10", "10"), ("10,", "10"), ("01 2", "01")] {
            let message = format!("there is no action {number}: the actions are 0 to 4");
            assert_eq!(actions.read(text).unwrap_err().to_string(), message);
        }
    }
}
