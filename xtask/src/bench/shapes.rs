//! Awkward shapes that random boards lack, each at two sizes about ten times apart.

use super::Workload;

/// The tile at a row and column of a board of a size.
type Tiles = fn(usize, usize, (usize, usize)) -> char;

/// Name, the two sizes, the tiles, and the columns to run.
type Shape = (&'static str, [(usize, usize); 2], Tiles, usize);

/// Two rolls go three cells, so with these sides a block can stand in every corner.
const SQUARES: [(usize, usize); 2] = [(949, 949), (3001, 3001)];
const ROWS: [(usize, usize); 2] = [(1, 100_000), (1, 1_000_000)];
const COLUMNS: [(usize, usize); 2] = [(100_000, 3), (1_000_000, 3)];

const BOARDS: [Shape; 7] = [
    ("empty", SQUARES, |row, col, size| corners(row, col, size, '.'), 3),
    ("fragile", SQUARES, |row, col, size| corners(row, col, size, 'E'), 3),
    ("spiral", SQUARES, |row, col, size| spiral(row, col, size, ['X', 'O']), 3),
    ("comb", SQUARES, |row, col, size| corners(row, col, size, if row == 0 || col % 3 == 0 { '.' } else { '#' }), 3),
    ("row", ROWS, |row, col, size| corners(row, col, size, '.'), 3),
    ("column", COLUMNS, |row, col, size| corners(row, col, size, '.'), 3),
    ("next door", SQUARES, |row, col, _| marked(row, col, &[(9, 9, 'X'), (9, 12, 'O')], '.'), 3),
];

/// `nested-bfs` is quadratic on the comb and the row, and would take hours.
const MAZES: [Shape; 7] = [
    ("empty", [(316, 316), (1000, 1000)], |row, col, size| crossing(row, col, size, '.'), 2),
    ("spiral", SQUARES, wound, 2),
    ("comb", SQUARES, |row, col, size| crossing(row, col, size, if row < 3 || col % 2 == 1 { '.' } else { '#' }), 1),
    ("row", ROWS, |row, col, size| marked(row, col, &[(0, 0, 'S'), (0, 1, 'B'), (0, size.1 - 1, 'T')], '.'), 1),
    ("column", COLUMNS, |row, col, size| crossing(row, col, size, '.'), 2),
    ("next door", SQUARES, |row, col, _| marked(row, col, &[(9, 8, 'S'), (9, 9, 'B'), (9, 10, 'T')], '.'), 2),
    ("long walks", [(96, 96), (304, 304)], staircase, 2),
];

fn marked(row: usize, col: usize, marks: &[(usize, usize, char)], otherwise: char) -> char {
    marks.iter().find(|mark| (mark.0, mark.1) == (row, col)).map_or(otherwise, |mark| mark.2)
}

fn corners(row: usize, col: usize, (rows, cols): (usize, usize), otherwise: char) -> char {
    marked(row, col, &[(0, 0, 'X'), (rows - 1, cols - 1, 'O')], otherwise)
}

fn crossing(row: usize, col: usize, (rows, cols): (usize, usize), otherwise: char) -> char {
    marked(row, col, &[(0, 0, 'S'), (1, 1, 'B'), (rows - 2, cols - 2, 'T')], otherwise)
}

/// A path one cell wide that winds inward in rings three cells apart, with a mark at each end.
fn spiral(row: usize, col: usize, (side, _): (usize, usize), [outer, inner]: [char; 2]) -> char {
    let ring = row.min(col).min(side - 1 - row).min(side - 1 - col);
    let is_gap = col == ring && (ring + 1..ring + 3).contains(&row);
    let is_link = row.is_multiple_of(3) && row < side / 2 && (col + 1..col + 3).contains(&row);
    let tile = if (ring.is_multiple_of(3) && !is_gap) || is_link { '.' } else { '#' };
    marked(row, col, &[(0, 0, outer), (side / 2 - 3, side / 2 - 3, inner)], tile)
}

/// The player must walk the whole spiral to make one push.
fn wound(row: usize, col: usize, size: (usize, usize)) -> char {
    marked(row, col, &[(0, 1, 'B'), (0, 0, 'T')], spiral(row, col, size, ['.', 'S']))
}

/// The box turns at every other push down the diagonal, and each turn is reached by a tunnel from the edge.
fn staircase(row: usize, col: usize, (side, _): (usize, usize)) -> char {
    let is_floor =
        row.min(col) == 0 || (col.is_multiple_of(2) && row <= col) || (row.is_multiple_of(2) && col <= row + 2);
    marked(row, col, &[(2, 1, 'S'), (2, 2, 'B'), (side - 2, side - 2, 'T')], if is_floor { '.' } else { '#' })
}

pub(super) fn workloads() -> [Vec<Workload>; 2] {
    let sized = |(name, sizes, tiles, columns): Shape| {
        sizes.map(|size @ (rows, cols)| {
            let line = move |row: usize| (0..cols).map(move |col| tiles(row, col, size)).chain(['\n']);
            let make = move || Ok(format!("{rows} {cols}\n") + &(0..rows).flat_map(line).collect::<String>());
            Workload { name: format!("{name} {rows}×{cols}"), make: Box::new(make), columns }
        })
    };
    [BOARDS, MAZES].map(|shapes| shapes.into_iter().flat_map(sized).collect())
}
