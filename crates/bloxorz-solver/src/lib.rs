//! Exact solvers for Bloxorz: roll a 1×1×2 block to the hole in the fewest moves.
//!
//! ```
//! let stage: bloxorz_solver::Stage = "X..O".parse()?;
//! let route = stage.solve().expect("solvable");
//! assert_eq!((route.moves(), route.to_string().as_str()), (2, "RR"));
//! # Ok::<(), bloxorz_solver::ParseError>(())
//! ```
//!
//! A [`Stage`] is a judge's board (POJ 3322), or a `.blox` stage with switches, bridges and splitters.
//! Its [`Rules`] step through a route, and say why a move is illegal:
//!
//! ```
//! use bloxorz_solver::{Illegal, Route, Rules, Stage};
//!
//! let stage: Stage = "XaAO\nA: bridge on\na: soft toggle A".parse()?;
//! let route: Route = "RR".parse()?;
//! let error = stage.replay(&route).unwrap_err();
//! assert_eq!(error.to_string(), "step 1: bridge A is off at row 1, column 3");
//! assert!(matches!(error.cause, Illegal::BridgeOff { .. }));
//!
//! let stage: Stage = "X..O".parse()?;
//! let mut state = stage.start();
//! for step in &route {
//!     stage.step(&mut state, step)?;
//! }
//! assert!(stage.is_won(&state));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Reader`] streams many stages from a file, and a [`Solver`] keeps its buffers between them:
//!
//! ```
//! use bloxorz_solver::{Outcome, Reader, Solver};
//!
//! let mut solver = Solver::new();
//! let moves: Result<Vec<_>, _> = Reader::new("1 4\nX..O\n1 3\nX.O\n0 0\n".as_bytes())
//!     .map(|stage| stage.map(|stage| solver.count(&stage)))
//!     .collect();
//! assert_eq!(moves?, [Outcome::Optimal(2), Outcome::Impossible]);
//! # Ok::<(), bloxorz_solver::ParseError>(())
//! ```
//!
//! A [`Judge`](judge::Judge) rules on someone else's answer:
//!
//! ```
//! use bloxorz_solver::judge::{Claim, Judge, Verdict};
//! use bloxorz_solver::{Solver, Stage};
//!
//! let (stage, mut solver): (Stage, _) = ("X..O".parse()?, Solver::new());
//! let mut judge = Judge::new(&mut solver, &stage);
//! assert_eq!(judge.rule(&Claim::route("RR")).verdict, Verdict::Accepted);
//! assert_eq!(judge.rule(&Claim::route("RLRR")).verdict, Verdict::Suboptimal);
//! assert_eq!(judge.rule(&Claim::Impossible).verdict, Verdict::Wrong);
//! # Ok::<(), bloxorz_solver::ParseError>(())
//! ```
//!
//! Any [`Position`] can be asked for its legal steps, solved, or [analyzed](analysis::analyze):
//!
//! ```
//! use bloxorz_solver::analysis::{Loss, analyze};
//! use bloxorz_solver::{Limits, Position, Route, Solver, Stage};
//!
//! let stage: Stage = "a..X.AO\nA: bridge on\na: soft close A".parse()?;
//! let (start, played, mut solver) = (Position::start(&stage), "LL".parse::<Route>()?, Solver::new());
//! let halfway = start.after(&played.steps()[..1])?;
//! assert_eq!(halfway.legal_steps().len(), 2);
//! assert_eq!(solver.solve_from(&halfway).expect("solvable").to_string(), "RRR");
//!
//! let analysis = analyze(&mut solver, &start, played.steps(), &Limits::default())?;
//! assert_eq!(analysis.loss, Some(Loss::At(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Search`] runs a slice at a time, so that a program can do other things in between:
//!
//! ```
//! use std::time::Duration;
//!
//! use bloxorz_solver::{Limits, Position, Search, Solver, Stage};
//!
//! let (stage, mut solver): (Stage, _) = ("X.a.A.O\nA: bridge off\na: soft open A".parse()?, Solver::new());
//! let mut search = Search::best_route(&mut solver, Position::start(&stage), &Limits::default());
//! while search.run_for(Duration::from_millis(100)).is_none() {
//!     println!("at least {:?} moves", search.interim().lower_bound);
//! }
//! assert_eq!(search.finish().to_string(), "RRRR (optimal)");
//! # Ok::<(), bloxorz_solver::ParseError>(())
//! ```
//!
//! The `generate` feature adds `generate` and `generate_by_moves`, which make seeded random boards, and `compose`, which
//! makes stages to play. The `serde` feature stores stages, routes, outcomes, analyses and rulings.

mod block;
mod bridges;
#[cfg(feature = "generate")]
mod by_moves;
#[cfg(feature = "generate")]
mod compose;
mod explain;
mod fault;
mod format;
#[cfg(feature = "generate")]
mod generate;
mod rating;
mod route;
mod rules;
mod search;
mod stage;

pub use block::{Block, Pose};
#[cfg(feature = "generate")]
pub use by_moves::generate_by_moves;
#[cfg(feature = "generate")]
pub use compose::compose;
pub use fault::{Fault, ParseError};
pub use format::{Reader, statement, validate};
#[cfg(feature = "generate")]
pub use generate::generate;
#[cfg(feature = "generate")]
pub use grid_core::random::{GenerateError, Layout, Recipe};
pub use grid_core::text::{Diagnostic, RouteError, Statement, TextFault, Tiles, TilesError, Validation};
pub use grid_core::{
    BitGrid, Direction, ForeignState, Goal, Grid, Interim, Limit, Limits, Metric, Metrics, Outcome, Pos, Position,
    Progress, Puzzle, Rating, ReplayError, Rules, Search, Solution, Solve, Stats, Tier, analysis, judge,
};
pub use rating::rate;
pub use route::{Route, Step};
pub use rules::{Illegal, Piece, State};
#[doc(hidden)]
pub use search::Layer;
pub use search::{Algorithm, Solver, Visits};
pub use stage::{Action, Device, Stage, Tile};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
