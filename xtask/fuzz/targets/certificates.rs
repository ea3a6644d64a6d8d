//! Certificates: no text makes the checker panic, and the solver agrees with whatever it accepts.
#![no_main]

use pushbox_solver::sokoban::{Goal, Level, Solver};
use pushbox_solver::{Limits, Outcome};
use pushbox_verify::{Claim, verify};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(theorem) = verify(text) else { return };
    // A wall all round, and every cell spelled out, leave the solver's reader nothing to guess.
    let width = theorem.board.iter().map(String::len).max().unwrap();
    let rows: String = theorem.board.iter().map(|row| format!("#{row:width$}#\n").replace(' ', "-")).collect();
    let Ok(level) = format!("{0}\n{rows}{0}", "#".repeat(width + 2)).parse::<Level>() else { return };
    match Solver::new().with_goal(Goal::Pushes).with_limits(Limits::default().with_work(100_000)).solve(&level) {
        Outcome::Optimal(route) => assert_eq!(theorem.claim, Claim::LeastPushes(route.pushes() as u32)),
        Outcome::Impossible => assert_eq!(theorem.claim, Claim::Impossible),
        _ => {}
    }
});
