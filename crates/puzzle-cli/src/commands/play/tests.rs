//! The game without a terminal: keys go in, the solver answers at once, and screens come out.

use crossterm::event::{KeyCode, KeyEvent};
use grid_core::{Goal, Limits};

use super::adviser::answer;
use super::attempt::Attempt;
use super::keys::Command;
use super::session::Session;
use super::view::View;
use crate::args::Reading;
use crate::game::{Bloxorz, Plays, Pushbox, Reads, Sokoban, Solves};
use crate::io::Input;
use crate::reading::read_all;

/// The screen after each run of keys, and then what is printed on leaving.
fn transcript<G: Reads + Solves + Plays>(game: &G, file: &str, size: (usize, usize), runs: &[&str]) -> String {
    let (mut input, mut cases) = (Input::new(String::new(), Box::new(file.as_bytes())), Vec::new());
    let reading = Reading { only: None, encoding: None, tiles: None };
    assert!(
        read_all::<G>(&mut input, &reading, Default::default(), &mut |case, notes| cases.push((case, notes))).is_sound
    );
    let attempts =
        cases.iter().map(|(case, notes)| Attempt::new(case, &G::saved_routes(notes), game.goal(), Default::default()));
    let (mut session, mut view) = (Session::<G>::new(attempts.collect(), false), View::default());
    let mut text = String::new();
    for run in runs {
        for key in run.chars() {
            session.obey(Command::of(KeyEvent::from(KeyCode::Char(key))).unwrap());
            while let Some(question) = session.questions().into_iter().flatten().next() {
                let limits = Limits::default();
                session.hear(&question, answer::<G>(&mut game.solver(&limits), &question, &limits));
            }
            while session.is_solving() && session.step_on() {}
        }
        let lines = view.render(&session, size);
        assert_eq!(lines.len(), size.0);
        let plain = |line: &String| format!("|{}", anstream::adapter::strip_str(line)).trim_end().to_owned() + "\n";
        let screen: String = lines.iter().map(plain).collect();
        text += &format!("--- keys {run:?}\n{}\n", screen.trim_end_matches(['|', '\n']));
    }
    format!("{text}--- on leaving\n{}", String::from_utf8(session.record()).unwrap())
}

#[test]
fn a_level_is_lost_undone_hinted_and_won_as_in_its_snapshot() {
    let file =
        "Porch\n7#|#5-#|#@$-$.#|#-.3-#|7#\nSolution\nluRR\nSolution\nurDrRlr\n\nStep\n6#|#@-$.#|6#\nSolution\nrlrR\n";
    let runs = ["", "h", "jlk", "w", "u?", "ryy", "rs", "rl", "nn", "ll", "p"];
    insta::assert_snapshot!(transcript(&Sokoban::new(Goal::PushesMoves), file, (16, 80), &runs));
}

#[test]
fn cubes_are_swapped_and_bridges_shown_as_in_their_snapshot() {
    let file = "title: Apart\nX..s#.a.AA..O\nA: bridge off\na: soft open A\ns: split 1,6 1,12\n";
    insta::assert_snapshot!(transcript(&Bloxorz::default(), file, (14, 80), &[" ", "ll", "l ?", "k", "s"]));
}

#[test]
fn a_large_maze_scrolls_in_a_small_window_as_in_its_snapshot() {
    let file = format!("SB{}T\n{}", ".".repeat(37), format!("{}\n", ".".repeat(40)).repeat(19));
    let runs = ["l", "lllllllllll", "h", "jjjjjjjjjjjjjjjjjjjj"];
    insta::assert_snapshot!(transcript(&Pushbox::default(), &file, (11, 30), &runs));
}

#[test]
fn no_window_is_too_small() {
    for size in [(1, 1), (2, 80), (7, 3), (40, 2)] {
        assert!(transcript(&Pushbox::default(), "S.B.T", size, &["?", "s"]).contains(r#""route":"eEE""#));
    }
}

#[test]
fn no_play_is_lost_to_a_restart_or_to_the_solver() {
    let record = |keys: &str| {
        transcript(&Pushbox::default(), "S.B.T", (9, 80), &[keys]).split_once("leaving\n").unwrap().1.to_owned()
    };
    let own = r#"{"index":1,"won":true,"route":"eweEE","moves":5,"pushes":2"#;
    let assisted = r#"{"index":1,"won":true,"route":"eEE","moves":3,"pushes":2,"assisted":true}"#;
    assert_eq!(record("lhlllrs"), format!("{own}}}\n{assisted}\n"));
    assert_eq!(record("lhlllrll"), format!("{own},\"unfinished\":\"eE\"}}\n"));
    assert_eq!(record("sryyy"), format!("{assisted}\n"));
    assert!(record("srlll").starts_with(r#"{"index":1,"won":true,"route":"eEE","moves":3,"pushes":2}"#));
    assert!(record("llr").starts_with(r#"{"index":1,"won":false,"route":"eE""#));
}
