//! Exact solvers for pushing boxes: one box in a [`Maze`] (POJ 1475), or many in a [`sokoban::Level`].
//!
//! ```
//! let maze: pushbox_solver::Maze = "SB....T".parse()?;
//! let route = maze.solve().expect("solvable");
//! assert_eq!((route.pushes(), route.to_string().as_str()), (5, "EEEEE"));
//! # Ok::<(), pushbox_solver::ParseError>(())
//! ```
//!
//! The [`Rules`] step through a route, and say why a move is illegal:
//!
//! ```
//! use pushbox_solver::{Maze, Route, Rules};
//!
//! let maze: Maze = "S.B.T".parse()?;
//! let mut state = maze.start();
//! for step in &"eEE".parse::<Route>()? {
//!     maze.step(&mut state, step)?;
//! }
//! assert!(maze.is_won(&state));
//!
//! let error = maze.replay(&"eEEE".parse::<Route>()?).unwrap_err();
//! assert_eq!(error.to_string(), "step 4: the box is pushed into a wall at row 1, column 6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Reader`] streams many mazes from a file, and a [`Solver`] keeps its buffers between them:
//!
//! ```
//! use pushbox_solver::{Outcome, Reader, Solver};
//!
//! let mut solver = Solver::new();
//! let pushes: Result<Vec<_>, _> = Reader::new("1 3\nSBT\n1 3\nSTB\n0 0\n".as_bytes())
//!     .map(|maze| maze.map(|maze| solver.solve(&maze).map(|route| route.pushes())))
//!     .collect();
//! assert_eq!(pushes?, [Outcome::Optimal(1), Outcome::Impossible]);
//! # Ok::<(), pushbox_solver::ParseError>(())
//! ```
//!
//! A [`Judge`](judge::Judge) rules on someone else's answer:
//!
//! ```
//! use pushbox_solver::judge::{Claim, Judge, Verdict};
//! use pushbox_solver::{Maze, Solver};
//!
//! let (maze, mut solver): (Maze, _) = ("S.B.T".parse()?, Solver::new());
//! let mut judge = Judge::new(&mut solver, &maze);
//! assert_eq!(judge.rule(&Claim::route("eEE")).verdict, Verdict::Accepted);
//!
//! let ruling = judge.rule(&Claim::route("eweEE"));
//! assert_eq!(ruling.verdict, Verdict::Suboptimal);
//! assert_eq!(ruling.message, "2 more moves than the best, which is 2 pushes, 3 moves: eEE");
//! # Ok::<(), pushbox_solver::ParseError>(())
//! ```
//!
//! Any [`Position`] can be asked for its legal steps, solved, or [analyzed](analysis::analyze):
//!
//! ```
//! use pushbox_solver::analysis::{Loss, ReasonKind, analyze};
//! use pushbox_solver::{Limits, Maze, Pos, Position, Route, Solver};
//!
//! let (maze, mut solver): (Maze, _) = ("SB.T.".parse()?, Solver::new());
//! let position = maze.position(Pos::new(0, 0), Pos::new(0, 2))?;
//! assert_eq!(position.legal_steps().len(), 1);
//! assert_eq!(solver.solve_from(&position).expect("solvable").to_string(), "eE");
//!
//! let played: Route = "EEEw".parse()?;
//! let analysis = analyze(&mut solver, &Position::start(&maze), played.steps(), &Limits::default())?;
//! assert_eq!(analysis.loss, Some(Loss::At(2)));
//! assert_eq!(analysis.reason.map(|reason| reason.kind), Some(ReasonKind::DeadBox));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The [`sokoban`] module has the same names for the full game.
//!
//! The `generate` feature adds seeded random mazes and levels, `slc` reads XML collections, and `serde`
//! stores puzzles, routes, outcomes, analyses and rulings.

mod maze;
mod route;
mod rules;
mod sides;
pub mod sokoban;
mod steering;
mod touch;

#[cfg(feature = "generate")]
pub use grid_core::random::{GenerateError, Layout, Recipe};
pub use grid_core::text::{Diagnostic, RouteError, Statement, TextFault, Tiles, TilesError, Validation};
pub use grid_core::{
    BitGrid, Direction, ForeignState, Goal, Grid, Interim, Limit, Limits, Metric, Metrics, Outcome, Pos, Position,
    Progress, Puzzle, Rating, ReplayError, Rules, Search, Solution, Solve, Stats, Tier, analysis, judge,
};
#[cfg(feature = "generate")]
pub use maze::generate;
pub use maze::{Algorithm, Fault, Maze, ParseError, Reader, Solver, rate, statement, validate};
pub use route::{Compass, Lurd, Notation, Route, Step};
pub use rules::{Illegal, State};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
