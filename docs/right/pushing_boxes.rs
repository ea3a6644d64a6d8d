//! Pushing Boxes done right, if slowly: Dijkstra's search over the player's cell and the box's.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The maze has a wall round it, and `width` cells in each row.
fn solve(maze: &[u8], width: usize) -> Option<String> {
    let find = |tile: u8| maze.iter().position(|&cell| cell == tile).unwrap();
    let steps = [('n', width.wrapping_neg()), ('s', width), ('w', usize::MAX), ('e', 1)];
    let mut seen = vec![false; maze.len() * maze.len()];
    let mut heap = BinaryHeap::from([Reverse((0, 0, find(b'S'), find(b'B'), String::new()))]);
    loop {
        let Reverse((pushes, moves, player, at, route)) = heap.pop()?;
        if maze[at] == b'T' {
            return Some(route);
        } else if std::mem::replace(&mut seen[player * maze.len() + at], true) {
            continue;
        }
        for (letter, step) in steps {
            let (next, beyond) = (player.wrapping_add(step), at.wrapping_add(step));
            if next == at && maze[beyond] != b'#' {
                let route = format!("{route}{}", letter.to_ascii_uppercase());
                heap.push(Reverse((pushes + 1, moves + 1, next, beyond, route)));
            } else if next != at && maze[next] != b'#' && !seen[next * maze.len() + at] {
                heap.push(Reverse((pushes, moves + 1, next, at, format!("{route}{letter}"))));
            }
        }
    }
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (mut words, mut number) = (input.split_whitespace(), 0);
    while let Some(rows @ 1..) = words.next().and_then(|word| word.parse().ok()) {
        let lines: Vec<&str> = words.by_ref().skip(1).take(rows).collect();
        let wall = "#".repeat(lines[0].len() + 2);
        let maze = format!("{wall}#{}#{wall}", lines.join("##"));
        number += 1;
        println!("Maze #{number}\n{}\n", solve(maze.as_bytes(), wall.len()).unwrap_or("Impossible.".into()));
    }
}
