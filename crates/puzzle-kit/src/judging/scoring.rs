//! Routes as agents give them: in numbers, and with moves that do nothing.

use grid_core::text::parse_route;

use crate::agent::{Acted, Action, Actions};
use crate::error::Error;
use crate::game::Game;
use crate::position::Position;
use crate::route::{Expansion, Route, words};

/// How an answer is scored. By default, by the rules of the game alone.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scoring {
    /// Whether a blocked step counts as a move and does nothing. A letter then only names a way to go, and the game
    /// ends at the first win.
    pub bumps: bool,
    /// What numbers stand for, if a route may be in those.
    pub actions: Option<Actions>,
    /// Whether to search for what is left to do where a route stops short.
    pub partial_credit: bool,
}

impl Scoring {
    /// The position after a route as people or agents write it.
    pub fn after(&self, position: &Position, text: &str, expansion: Expansion) -> Result<Position, Error> {
        Ok(position.after(&self.route(position, text, expansion)?)?)
    }

    /// The steps of such a route, less the moves that do nothing. One in letters may still be illegal.
    pub fn route(&self, position: &Position, text: &str, mut expansion: Expansion) -> Result<Route, Error> {
        expansion.admit(text)?;
        match self.act(position, text).transpose()? {
            Some(Acted { illegal: Some(step), .. }) => Err(step.into()),
            Some(Acted { route, .. }) => Ok(route),
            None => position.read_route(text, &mut Expansion::default()),
        }
    }

    /// Plays a route in numbers, or one that may bump. It gives `None` for any other, which the rules can replay as it is.
    pub(super) fn act(&self, position: &Position, text: &str) -> Option<Result<Acted, Error>> {
        let actions = match &self.actions {
            Some(actions) if words::is_numbers(text) => {
                actions.read(text).map_err(|error| Error::new(format!("not a route: {error}")))
            }
            _ if self.bumps => directions(position, text),
            _ => return None,
        };
        Some(actions.map(|actions| position.act(&actions, self.bumps)))
    }
}

/// The way that each step of a route goes. As it makes no difference which of them push, a maze's may be in words too.
fn directions(position: &Position, text: &str) -> Result<Vec<Action>, Error> {
    let in_words = || parse_route(&words::in_letters(text), |letter| Game::Sokoban.direction(letter).map(Action::Go));
    match position.read_route(text, &mut Expansion::default()) {
        Ok(route) => Ok(route.letters().chars().map(|step| Action::of_step(position.game(), step)).collect()),
        Err(error) if position.game() == Game::Pushbox => in_words().map_err(|_| error),
        Err(error) => Err(error),
    }
}
