//! The validator: what is valid to the byte is read whole, and keeps the statement's promises.
#![no_main]

use grid_core::text::Statement;

fn narrowed(mut statement: Statement, length: usize) -> Statement {
    if length.is_multiple_of(2) {
        (statement.rows, statement.cols, statement.max_cases) = (2..=5, 3..=6, 2);
    }
    statement
}

fn assert_kept(statement: &Statement, cases: usize, sizes: Vec<(usize, usize)>) {
    assert!(sizes.len() == cases && (1..=statement.max_cases).contains(&cases));
    assert!(sizes.iter().all(|(rows, cols)| statement.rows.contains(rows) && statement.cols.contains(cols)));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let statement = narrowed(bloxorz_solver::statement(), bytes.len());
    let validation = bloxorz_solver::validate(bytes, &statement);
    if validation.faults.is_empty() {
        let sizes = bloxorz_solver::Reader::new(bytes).map(Result::unwrap).map(|board| (board.rows(), board.cols()));
        assert_kept(&statement, validation.cases, sizes.collect());
    }
    let statement = narrowed(pushbox_solver::statement(), bytes.len());
    let validation = pushbox_solver::validate(bytes, &statement);
    if validation.faults.is_empty() {
        let sizes = pushbox_solver::Reader::new(bytes).map(Result::unwrap).map(|maze| (maze.rows(), maze.cols()));
        assert_kept(&statement, validation.cases, sizes.collect());
    }
});
