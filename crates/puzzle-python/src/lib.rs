//! `pushbox._native`: the kit's types as Python objects. The package in `python/` gives them their public names.
#![cfg(feature = "python")]

#[cfg(panic = "abort")]
compile_error!("a panic must unwind to become an exception: build with maturin, which sets that");

mod collection;
mod episodes;
mod errors;
mod generator;
mod options;
mod position;
mod questions;
mod running;
mod solvers;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::collection::{convert, read, solve_many};
    #[pymodule_export]
    use super::episodes::Episodes;
    #[pymodule_export]
    use super::generator::Generator;
    #[pymodule_export]
    use super::position::Position;
    #[pymodule_export]
    use super::questions::{action_values, analyze, check, rate, solve};
    #[pymodule_export]
    use super::running::panic_in_a_search;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
