//! Certificates, against the checker and against brute force.

use std::cell::Cell;
use std::time::Duration;

use grid_core::{Goal, Limit, Limits};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use pushbox_verify::{Claim, verify};

use super::model::Model;
use super::strategies::{Tiny, for_all, levels, pruning_configs, wandering};
use crate::sokoban::certify::certify_with;
use crate::sokoban::config::{CertifyingShares, Config};
use crate::sokoban::{Level, Solver, Uncertified, certify};

const NONE: CertifyingShares = CertifyingShares { start: 0, forward: 0, backward: 0, hinted: 0 };
/// Each way to a proof, alone.
const ATTEMPTS: [CertifyingShares; 4] = [
    CertifyingShares { start: 1, ..NONE },
    CertifyingShares { forward: 1, ..NONE },
    CertifyingShares { backward: 1, ..NONE },
    CertifyingShares { hinted: 1, ..NONE },
];

fn limits() -> Limits {
    Limits::default().with_time(Duration::MAX)
}

fn truth(level: &Level) -> Claim {
    Model::of(level).best(Goal::Pushes).map_or(Claim::Impossible, |(pushes, _)| Claim::LeastPushes(pushes as u32))
}

/// A certificate by one attempt. Only the one from the start may fall short.
fn certificate(level: &Level, config: Config) -> Option<String> {
    let route = Solver::new().with_goal(Goal::Pushes).with_limits(limits()).solve(level).into_route();
    let certificate = certify_with(level, route.as_ref(), &limits(), &config);
    assert!(certificate.is_ok() || config.certifying_shares.start > 0 && certificate == Err(Uncertified::TooLarge));
    certificate.ok()
}

#[test]
fn the_checker_accepts_each_certificate_and_its_claim_is_true() {
    let words = [" by ", " fence ", " zone ", " lost ", "\nbackward ", " lemma ", " prices ", "impossible\nprices"];
    let counts = words.map(|_| Cell::new(0));
    for_all(
        500,
        (levels(6, 6, 4), pruning_configs(), select(&[0, 0, 0, 40, 100][..])),
        |(Tiny(level), config, stride)| {
            let truth = truth(&level);
            for certifying_shares in ATTEMPTS {
                let config =
                    Config { certifying_shares, max_matched_boxes: usize::MAX, min_stride: stride, ..config.clone() };
                let Some(text) = certificate(&level, config) else { continue };
                let theorem = verify(&text).unwrap_or_else(|invalid| panic!("{invalid}\n{text}"));
                assert_eq!((theorem.board.join("\n") + "\n", theorem.claim), (level.to_string(), truth));
                words
                    .iter()
                    .zip(&counts)
                    .for_each(|(word, count)| count.set(count.get() + usize::from(text.contains(word))));
            }
        },
    );
    assert!(counts.iter().all(|count| count.get() > 0), "{words:?} came {counts:?} times");
}

/// Random levels are too small to have two groups with penalties.
#[test]
fn the_penalties_of_two_groups_add_up() {
    let level: Level = "8#|#6-#|#6-#|#-$$-..#|#6-#|#6-#|#-$$-..#|#6-#|#@5-#|8#".parse().unwrap();
    let text = certificate(&level, Config { certifying_shares: ATTEMPTS[0], ..Config::default() }).unwrap();
    assert!(text.contains(" sum "), "{text}");
    assert_eq!(verify(&text).unwrap().claim, Claim::LeastPushes(16));
}

/// The two boxes in the middle are frozen, so only one box can get to the two goals on the left.
#[test]
fn goals_that_frozen_boxes_cut_off_need_no_search() {
    let level: Level = "11#|#..$-**-$@#|11#".parse().unwrap();
    let text = certificate(&level, Config { certifying_shares: ATTEMPTS[3], ..Config::default() }).unwrap();
    assert!(text.ends_with("at 0 goals 0 1\nsearch forward 1\n"), "{text}");
    assert_eq!(verify(&text).unwrap().claim, Claim::Impossible);
}

#[test]
fn a_false_claim_gets_no_certificate() {
    for_all(200, (levels(5, 6, 3), wandering()), |(Tiny(level), choices)| {
        let Some(route) = Model::of(&level).route_after(&choices) else { return };
        assert_eq!(certify(&level, None, &limits()), Err(Uncertified::False));
        let is_best = truth(&level) == Claim::LeastPushes(route.pushes() as u32);
        assert_eq!(certify(&level, Some(&route), &limits()).err(), (!is_best).then_some(Uncertified::False));
    });
}

#[test]
fn a_limit_leaves_no_certificate_and_is_named() {
    let level: Level = "8#|#6-#|#6-#|#-$$-..#|#6-#|#@5-#|8#".parse().unwrap();
    let (route, config) = (level.solve().into_route(), Config { certifying_turn: 1, ..Config::default() });
    for (limits, limit) in [(limits().with_work(1), Limit::Work), (limits().with_memory(1), Limit::Memory)] {
        assert_eq!(certify_with(&level, route.as_ref(), &limits, &config), Err(Uncertified::Limit(limit)));
    }
}

/// A random change to a certificate: its kind, a line, a place in that line, and a value.
type Change = (u8, Index, Index, Index);

fn change(lines: &mut Vec<String>, rows: usize, (kind, line, place, value): Change) {
    let proof = lines.iter().position(|line| line.starts_with("prices")).unwrap_or(lines.len() - 1);
    let at = proof + line.index(lines.len() - proof);
    let mut words: Vec<String> = lines[at].split(' ').map(String::from).collect();
    let word = place.index(words.len());
    match kind {
        // The board: a wall comes or goes, or two tiles change places.
        0 | 1 => {
            let mut tiles: Vec<char> = lines[2..2 + rows].join("\n").chars().collect();
            let cells: Vec<usize> = (0..tiles.len()).filter(|&at| tiles[at] != '\n').collect();
            let (one, other) = (*place.get(&cells), *value.get(&cells));
            match tiles[one] {
                '#' if kind == 0 => tiles[one] = '-',
                '-' | ' ' if kind == 0 => tiles[one] = '#',
                _ => tiles.swap(one, other),
            }
            lines.splice(2..2 + rows, String::from_iter(tiles).split('\n').map(String::from));
            return;
        }
        // The order: a line moves, or comes twice.
        2 => return lines.swap(at, proof + value.index(at + 1 - proof)),
        3 => return lines.insert(at, lines[at].clone()),
        // A price, a cost, a cell or a premise.
        4 => {
            words[word] =
                words[word].parse().map_or("lost".into(), |n: i64| (n + value.get(&[-2, -1, 1, 2])).to_string())
        }
        5 => words[word] = value.index(30).to_string(),
        6 => words.insert(word + 1, value.index(30).to_string()),
        7 => _ = words.remove(word),
        _ => {
            words[word] = value.get(&["lost", "forward", "backward", "fence", "goals", "zone", "by", "sum"]).to_string()
        }
    }
    lines[at] = words.join(" ");
}

#[test]
fn whatever_the_checker_accepts_of_a_changed_certificate_is_true() {
    let changes = prop::collection::vec(
        prop::collection::vec((0..9_u8, any::<Index>(), any::<Index>(), any::<Index>()), 0..4),
        30,
    );
    let (accepted, refused) = (Cell::new(0), Cell::new(0));
    for_all(
        400,
        (levels(5, 6, 3), select(&ATTEMPTS[..]), wandering(), changes),
        |(Tiny(level), shares, choices, changes)| {
            let Some(text) = certificate(&level, Config { certifying_shares: shares, ..Config::default() }) else {
                return;
            };
            let lines: Vec<String> = text.lines().map(String::from).collect();
            let (opening, rest) = lines.split_at(2 + level.rows());
            let (claim, proof) = rest.split_at(if rest[0] == "impossible" { 1 } else { 2 });

            // Besides its own claim, it may be given a false one.
            let mut claims = vec![claim.to_vec(), vec!["impossible".into()]];
            let worse = Model::of(&level).route_after(&choices[..choices.len() % 20]);
            claims
                .extend(worse.map(|route| vec![format!("least-pushes {}", route.pushes()), format!("route {route}")]));
            for (changes, claim) in changes.into_iter().zip(claims.iter().cycle()) {
                let mut lines = [opening, claim, proof].concat();
                changes.into_iter().for_each(|one| change(&mut lines, level.rows(), one));
                let text = lines.join("\n");
                let verdict =
                    verify(&text).map(|theorem| assert_eq!(theorem.claim, truth(&read(&theorem.board)), "{text}"));
                (if verdict.is_ok() { &accepted } else { &refused }).update(|count| count + 1);
            }
        },
    );
    assert!(accepted.get() > 1000 && refused.get() > 1000, "{accepted:?}, {refused:?}");
}

/// The level with these rows, whatever its walls.
fn read(rows: &[String]) -> Level {
    let width = rows.iter().map(String::len).max().unwrap();
    let tile = |at: grid_core::Pos| rows[at.row as usize].chars().nth(at.col as usize).unwrap_or(' ');
    let cells =
        |kinds: &'static str| grid_core::Pos::all(rows.len(), width).filter(move |&at| kinds.contains(tile(at)));
    let floor = grid_core::BitGrid::from_fn(rows.len(), width, |at| tile(at) != '#');
    Level::new(floor, cells("@+").next().unwrap(), cells("$*"), cells(".*+")).unwrap()
}
