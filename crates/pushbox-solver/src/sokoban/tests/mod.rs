//! The tests that need to see inside the solver.

mod signature;
