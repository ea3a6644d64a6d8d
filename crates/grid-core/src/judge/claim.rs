//! What an answer says of its puzzle.

/// What an answer says of its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// A route, counts, or both. Counts that are given must be the route's.
    Solved {
        /// The route, as text.
        route: Option<String>,
        /// Its moves, pushes included.
        moves: Option<u64>,
        /// Its pushes.
        pushes: Option<u64>,
    },
    /// That no route wins.
    Impossible,
    /// Nothing, as when a program gave up.
    Nothing,
    /// Something that could not be read, and why not.
    Malformed(String),
}

impl Claim {
    /// That this route wins, and is as good as any.
    pub fn route(text: impl Into<String>) -> Self {
        Self::Solved { route: Some(text.into()), moves: None, pushes: None }
    }
}
