//! Judge boards and `.blox` stages: what parses prints back the same, and its route wins.
#![no_main]

use bloxorz_solver::{Algorithm, Limits, Reader, Rules, Solver, Stage};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let limits = Limits::default().with_memory(1 << 20);
    for stage in Reader::new(bytes).flatten() {
        assert_eq!(stage.to_string().parse::<Stage>().as_ref(), Ok(&stage));
        let outcome = Solver::new().with_limits(limits.clone()).solve(&stage);
        if let Some(route) = outcome.route() {
            assert!(stage.is_won(&stage.replay(route).unwrap()));
        }
        if stage.is_plain() {
            assert_eq!(outcome.map(|route| route.moves()), Solver::new().with_algorithm(Algorithm::Bfs).count(&stage));
        }
    }
});
