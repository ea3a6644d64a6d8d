//! What is known of the floor without a flood, against floods.

use grid_core::{BitGrid, Direction, Pos};
use proptest::prelude::*;
use proptest::sample::select;

use super::strategies::for_all;
use crate::sides::Sides;
use crate::sokoban::board::{Bitboard, Board, Cell, Floor, Numbering, Obstacles, Position};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tile {
    Wall,
    Free,
    Box,
}

const SIDE: usize = 8;

fn tiles() -> impl Strategy<Value = Vec<Tile>> {
    prop::collection::vec(select(vec![Tile::Free, Tile::Free, Tile::Free, Tile::Wall, Tile::Box]), SIDE * SIDE)
}

fn board(tiles: &[Tile], min_stride: usize) -> Board<3> {
    let tile = |at: Pos| tiles[at.row as usize * SIDE + at.col as usize];
    let grid = BitGrid::from_fn(SIDE, SIDE, |at| tile(at) != Tile::Wall);
    let numbering = Numbering::round(&grid, min_stride);
    let boxes = grid.iter().filter(|&at| tile(at) == Tile::Box).map(|at| numbering.cell(at)).collect();
    let floor = grid.iter().map(|at| numbering.cell(at)).collect();
    Board { numbering, floor, goals: boxes, start: Position { boxes, player: Cell::ANYWHERE } }
}

#[test]
fn the_groups_of_obstacles_say_what_a_flood_does_wherever_any_box_is_put() {
    for_all(100, (tiles(), 0..=16_usize), |(tiles, min_stride)| {
        let board = board(&tiles, min_stride);
        let mut obstacles = Obstacles::new(board.numbering, board.floor.view());
        for boxes in [board.start.boxes, board.start.boxes.cells().step_by(2).collect()] {
            obstacles.survey(&mut boxes.cells());
            for lifted in boxes.cells() {
                obstacles.lift(lifted);
                let before = board.floor - boxes.toggled(lifted);
                for cell in before.cells() {
                    let after = before.toggled(cell);
                    assert_eq!(board.areas(before).count() - 1 + obstacles.parts(cell), board.areas(after).count());
                    assert_eq!(board.tangle(before) + obstacles.tangle(cell), board.tangle(after));
                    let change = board.tangle(after) - board.tangle(board.floor - boxes);
                    assert_eq!(board.tangle_change(boxes, lifted, cell), change);
                    let sides_in = |area: Bitboard<3>| Sides::from_fn(|side| area.has(board.step(cell, side)));
                    assert_eq!(obstacles.open_sides(cell), sides_in(after));
                    for side in Direction::ALL.into_iter().filter(|&side| sides_in(after).has(side)) {
                        let area = board.flood(Bitboard::one(board.step(cell, side)), after);
                        assert_eq!(obstacles.joined(cell, side), sides_in(area));
                    }
                }
            }
        }
    });
}
