//! A contestant's program for both judge problems: `contestant GAME MISTAKE`. The tests compile it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

fn bloxorz(rows: &[&str], mistake: &str, seen: &mut Vec<bool>) -> Option<usize> {
    let side = if mistake == "small-array" { 499 } else { 500 };
    assert!(rows.len() <= side, "index out of bounds");
    let (board, width) = (rows.concat().into_bytes(), rows[0].len());
    if mistake != "not-cleared" {
        seen.clear();
    }
    seen.resize(seen.len().max(3 * board.len()), false);
    let start = [board.iter().position(|&tile| tile == b'X')?, board.iter().rposition(|&tile| tile == b'X')?];
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some(([a, b], moves)) = queue.pop_front() {
        if a == b && board[a] == b'O' {
            return Some(moves);
        }
        for step in [1, if mistake == "never-left" { 1 } else { usize::MAX }, width, width.wrapping_neg()] {
            let next = |at: usize| at.wrapping_add(step);
            let [c, d] = match () {
                () if a == b => [next(a), next(next(a))],
                () if next(a) == b => [next(b); 2],
                () if next(b) == a => [next(a); 2],
                () => [next(a), next(b)],
            };
            let holds = |at: usize| board[at] != b'#' && (board[at] != b'E' || c != d || mistake == "firm");
            if holds(c) && holds(d) && !std::mem::replace(&mut seen[3 * c.min(d) + c.abs_diff(d).min(2)], true) {
                queue.push_back(([c, d], moves + 1));
            }
        }
    }
    while mistake == "endless" {}
    None
}

fn pushbox(rows: &[&str], mistake: &str) -> Option<String> {
    let wall = "#".repeat(rows[0].len() + 2);
    let (maze, width) = (format!("{wall}#{}#{wall}", rows.join("##")).into_bytes(), wall.len());
    let find = |tile: u8| maze.iter().position(|&cell| cell == tile).unwrap();
    let (mut heap, mut seen) = (BinaryHeap::from([Reverse((0, 0, find(b'S'), find(b'B'), String::new()))]), HashSet::new());
    loop {
        let Reverse((pushes, moves, player, at, route)) = heap.pop()?;
        if maze[at] == b'T' {
            return Some(route);
        } else if !seen.insert((player, at)) {
            continue;
        }
        for (letter, step) in [('e', 1), ('w', usize::MAX), ('s', width), ('n', width.wrapping_neg())] {
            let (next, beyond) = (player.wrapping_add(step), at.wrapping_add(step));
            if next == at && maze[beyond] != b'#' {
                heap.push(Reverse((pushes + 1, moves + 1, next, beyond, format!("{route}{}", letter.to_ascii_uppercase()))));
            }
            if maze[next] != b'#' && (next != at || mistake == "ghost") {
                heap.push(Reverse((pushes, moves + 1, next, at, format!("{route}{letter}"))));
            }
        }
    }
}

fn main() {
    let [_, game, mistake] = &std::env::args().collect::<Vec<_>>()[..] else { panic!("GAME MISTAKE") };
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (mut words, mut number, mut seen) = (input.split_whitespace(), 0, Vec::new());
    while let Some(count @ 1..) = words.next().and_then(|word| word.parse().ok()) {
        let rows: Vec<&str> = words.by_ref().skip(1).take(count).collect();
        number += 1;
        if game == "bloxorz" {
            println!("{}", bloxorz(&rows, mistake, &mut seen).map_or("Impossible".into(), |moves| moves.to_string()));
        } else {
            let gap = if mistake == "no-gap" { "" } else { "\n" };
            let route = pushbox(&rows, mistake).map(|route| if mistake == "lower-case" { route.to_lowercase() } else { route });
            println!("Maze #{number}\n{}{gap}", route.unwrap_or("Impossible.".into()));
        }
    }
}
