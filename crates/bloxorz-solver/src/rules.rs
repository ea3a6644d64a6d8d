//! What a move does. Every search is tested against this.

use grid_core::text::RouteError;
use grid_core::{Direction, ForeignState, Metrics, Pos, Position, Puzzle, Rules};

use crate::bridges::{Bridges, bridge_bit};
use crate::{Action, Block, Device, Pose, Route, Stage, Step, Tile};

/// What the player moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Piece {
    /// The block in one piece.
    Whole(Block),
    /// Two cubes that are not side by side.
    Split {
        /// The cube that moves.
        active: Pos,
        /// The other one.
        resting: Pos,
    },
}

impl Piece {
    /// The piece on two cells: cubes that are side by side join into a lying block.
    #[inline]
    pub(crate) fn on(active: Pos, resting: Pos) -> Self {
        Block::covering(active, resting).map_or(Self::Split { active, resting }, Self::Whole)
    }

    /// The cells under its two halves: the active cube's first, or else in reading order.
    #[inline]
    pub fn cells(self) -> [Pos; 2] {
        match self {
            Self::Whole(block) => block.cells(),
            Self::Split { active, resting } => [active, resting],
        }
    }

    /// The piece after a roll, before any switch fires, and the cells that it lands on.
    #[inline(always)]
    pub(crate) fn rolled(self, toward: Direction) -> (Self, [Pos; 2]) {
        match self {
            Self::Whole(block) => (Self::Whole(block.roll(toward)), block.roll(toward).cells()),
            Self::Split { active, resting } => (Self::on(active.step(toward), resting), [active.step(toward); 2]),
        }
    }

    #[inline]
    pub(crate) fn is_standing(self) -> bool {
        matches!(self, Self::Whole(Block { pose: Pose::Standing, .. }))
    }
}

/// A moment of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State {
    pub(crate) piece: Piece,
    /// The bridges that are on.
    #[cfg_attr(feature = "serde", serde(with = "crate::bridges::as_letters"))]
    pub(crate) bridges: Bridges,
}

impl State {
    /// Where the block or its cubes are.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// Whether `bridge` names a bridge that is on.
    #[inline]
    pub fn is_on(&self, bridge: char) -> bool {
        self.bridges & bridge_bit(bridge) != 0
    }

    fn act(&mut self, actions: &[(Action, char)]) {
        for &(action, bridge) in actions {
            match action {
                Action::Open => self.bridges |= bridge_bit(bridge),
                Action::Close => self.bridges &= !bridge_bit(bridge),
                Action::Toggle => self.bridges ^= bridge_bit(bridge),
            }
        }
    }
}

/// Why a step is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Illegal {
    #[error("nothing holds the block at {at}")]
    Void { at: Pos },
    #[error("bridge {bridge} is off at {at}")]
    BridgeOff { bridge: char, at: Pos },
    #[error("the standing block breaks the fragile tile at {at}")]
    Fragile { at: Pos },
    #[error("the block is in one piece, so there is no other cube to swap to")]
    NotSplit,
    #[error("the block has already dropped into the hole")]
    AlreadyWon,
}

impl Rules for Stage {
    type State = State;
    type Step = Step;
    type Illegal = Illegal;

    fn start(&self) -> State {
        let on = self.legend().filter(|(_, device)| matches!(device, Device::Bridge { on: true }));
        State { piece: Piece::Whole(self.block), bridges: on.map(|(bridge, _)| bridge_bit(bridge)).sum() }
    }

    #[inline(always)]
    fn step(&self, state: &mut State, step: Step) -> Result<(), Illegal> {
        match (step, state.piece) {
            _ if self.is_won(state) => return Err(Illegal::AlreadyWon),
            (Step::Roll(toward), _) => *state = self.rolled(*state, toward)?,
            (Step::Swap, Piece::Split { active, resting }) => state.piece = Piece::on(resting, active),
            (Step::Swap, Piece::Whole(_)) => return Err(Illegal::NotSplit),
        }
        Ok(())
    }

    #[inline]
    fn is_won(&self, state: &State) -> bool {
        state.piece == Piece::Whole(Block::standing(self.hole))
    }
}

fn no_such_bridge(letter: char) -> ForeignState {
    ForeignState::new(format!("it has no bridge {letter:?}"))
}

impl Stage {
    /// Sets up any position: the piece, and the letters of the bridges that are on. No switch fires.
    pub fn position(&self, piece: Piece, bridges_on: &[char]) -> Result<Position<'_, Self>, ForeignState> {
        let add = |bridges: Bridges, &letter: &char| match bridge_bit(letter) {
            0 => Err(no_such_bridge(letter)),
            bit => Ok(bridges | bit),
        };
        Position::new(self, State { piece, bridges: bridges_on.iter().try_fold(0, add)? })
    }

    #[inline(always)]
    fn rolled(&self, before: State, toward: Direction) -> Result<State, Illegal> {
        let (piece, [first, second]) = before.piece.rolled(toward);
        let mut state = State { piece, ..before };
        self.support(&state)?;
        let has_fired = self.fire(&mut state, first) | (second != first && self.fire(&mut state, second));
        if has_fired {
            self.support(&state)?;
        }
        Ok(state)
    }

    /// Fires the switch on a cell that the piece has landed on, and says whether there was one to fire.
    #[inline(always)]
    fn fire(&self, state: &mut State, at: Pos) -> bool {
        let Tile::Letter(letter @ 'a'..='z') = self.tile(at) else { return false };
        match (self.device(letter), state.piece.is_standing()) {
            (Some(Device::Soft(actions)), _) | (Some(Device::Hard(actions)), true) => state.act(actions),
            (Some(&Device::Split(active, resting)), true) => state.piece = Piece::on(active, resting),
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn support(&self, state: &State) -> Result<(), Illegal> {
        let hold = |at: Pos| match self.tile(at) {
            Tile::Void => Err(Illegal::Void { at }),
            Tile::Letter(bridge @ 'A'..='Z') if !state.is_on(bridge) => Err(Illegal::BridgeOff { bridge, at }),
            Tile::Fragile if state.piece.is_standing() => Err(Illegal::Fragile { at }),
            _ => Ok(()),
        };
        let [first, second] = state.piece.cells();
        hold(first).and_then(|()| hold(second))
    }

    /// Whether the block can rest here, on a stage with no legend.
    #[inline]
    pub(crate) fn holds(&self, block: Block) -> bool {
        self.floor.contains(block.at)
            && match block.pose {
                Pose::Standing => !self.fragile.contains(block.at),
                Pose::Across | Pose::Down => self.floor.contains(block.cells()[1]),
            }
    }
}

impl Puzzle for Stage {
    type Route = Route;

    const STEPS: &'static [Step] = &[
        Step::Roll(Direction::Up),
        Step::Roll(Direction::Down),
        Step::Roll(Direction::Left),
        Step::Roll(Direction::Right),
        Step::Swap,
    ];

    const ACCEPTS_COUNTS: bool = true;

    fn validate(&self, state: &State) -> Result<(), ForeignState> {
        let is_bridge = |letter: char| matches!(self.device(letter), Some(Device::Bridge { .. }));
        if let Some(letter) = ('A'..='Z').find(|&letter| state.is_on(letter) && !is_bridge(letter)) {
            return Err(no_such_bridge(letter));
        }
        match state.piece {
            // Its other cell could not even be worked out from one that is far enough off the grid.
            Piece::Whole(Block { at, .. }) if !self.floor.contains(at) => Err(ForeignState::new(Illegal::Void { at })),
            Piece::Split { active, resting } if Piece::on(active, resting) != state.piece => {
                Err(ForeignState::new("cubes that touch are one block"))
            }
            _ => self.support(state).map_err(ForeignState::new),
        }
    }

    fn parse_route_from(_position: &Position<Self>, text: &str) -> Result<Route, RouteError> {
        text.parse()
    }

    fn steps(route: &Route) -> &[Step] {
        route.steps()
    }

    #[inline]
    fn metrics(route: &Route) -> Metrics {
        Metrics::new(route.moves(), None)
    }
}
