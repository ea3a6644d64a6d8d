//! Sketches, lines of play, and the layers of the plain searches.

use grid_core::random::Dice;
use puzzle_kit::design::{Edit, Sketch, Tool};
use puzzle_kit::play::Attempt;
use puzzle_kit::reading::{Case, ReadOptions};
use puzzle_kit::visits::Layer;
use puzzle_kit::{Game, Generator, Goal, Limits, Pos, Position, Puzzle, Solver, Tier};

fn moves(puzzle: &Puzzle) -> Option<u64> {
    Solver::new().solve(&Position::start(puzzle.clone()), &Limits::default()).moves
}

fn stored(sketch: &Sketch) -> Sketch {
    Sketch::parse(&serde_json::to_string(sketch).unwrap()).unwrap()
}

#[test]
fn the_first_version_of_a_sketch_opens() {
    let json = include_str!("sketch-1.json");
    let legend = "A: bridge off\na: soft toggle A\nb: hard open A\ns: split 1,2 2,6\n";
    assert_eq!(Sketch::parse(json).unwrap().text(), format!("title: Door\n\nX.aA..s\n..b...O\n{legend}"));
    assert!(Sketch::parse(&json.replace("\"version\":1", "\"version\":2")).unwrap_err().contains("later"));
    assert!(Sketch::parse(&json.replace("..b...O", "..é..O")).unwrap_err().contains("damaged"));
}

#[test]
fn turning_and_mirroring_move_the_cells_and_a_splitters_targets() {
    for (edit, rows, split) in [
        (Edit::Mirror, "s..Aa.X\nO...b..\n", "s: split 1,6 2,2\n"),
        (Edit::Turn, ".X\n..\nba\n.A\n..\n..\nOs\n", "s: split 2,2 6,1\n"),
    ] {
        let mut sketch = Sketch::parse(include_str!("sketch-1.json")).unwrap();
        sketch.edit(edit);
        let text = sketch.text();
        assert!(text.contains(rows) && text.ends_with(split), "{text}");
    }
}

#[test]
fn a_turned_or_mirrored_sketch_is_the_same_puzzle() {
    for game in [Game::Sokoban, Game::Bloxorz] {
        let mut generator = Generator::new(game, (8, 10));
        generator.tier = Some(Tier::Easy);
        for puzzle in (0..3).map(|index| generator.puzzle(index).unwrap()) {
            let mut sketch = Sketch::of(&puzzle, "Title").unwrap();
            let saved = Case::parse(game, &sketch.text(), &ReadOptions::default()).unwrap();
            assert_eq!(
                (saved.position.fingerprint(), saved.title.as_deref()),
                (Position::start(puzzle.clone()).fingerprint(), Some("Title"))
            );
            for edit in [Edit::Turn, Edit::Mirror, Edit::Turn, Edit::Resize { rows: 14, cols: 14 }] {
                sketch.edit(edit);
                assert_eq!(moves(&sketch.puzzle().unwrap().0), moves(&puzzle));
            }
        }
    }
}

#[test]
fn any_edits_leave_a_sketch_that_is_stored_whole_and_drawn_as_it_is_read() {
    use Tool::*;
    let mut valid = 0;
    for (game, tools) in [
        (Game::Sokoban, &[Wall, Floor, Goal, Box, Player][..]),
        (Game::Bloxorz, &[Void, Floor, Fragile, Hole, Block, Bridge, Soft, Hard, Splitter]),
    ] {
        for mut dice in (0..150).map(|seed| Dice::new(seed, 0)) {
            let mut sketch = Sketch::blank(game);
            for _ in 0..25 {
                let (at, to) = (dice.cell(9, 9), dice.cell(9, 9));
                sketch.edit(match dice.below(12) {
                    0 => Edit::Turn,
                    1 => Edit::Resize { rows: 6 + dice.below(4), cols: 6 + dice.below(4) },
                    2 => Edit::Link { from: at, to },
                    _ => Edit::Paint { tool: tools[dice.below(tools.len())], at, starts_stroke: dice.chance(0.5) },
                });
                assert_eq!(stored(&sketch), sketch);
                let Ok((puzzle, corner)) = sketch.puzzle() else { continue };
                let moved = |at: Pos| Pos::new(at.row + corner.row, at.col + corner.col);
                let (drawn, read) = (sketch.frame().sprites, Position::start(puzzle).frame().sprites);
                assert!(
                    read.iter()
                        .all(|one| drawn.iter().any(|other| (moved(one.at), one.shape) == (other.at, other.shape)))
                );
                valid += 1;
            }
        }
    }
    assert!(valid > 100, "{valid}");
}

#[test]
fn pointing_at_a_bridge_goes_through_what_a_switch_can_do() {
    let (mut sketch, [switch, bridge]) = (Sketch::blank(Game::Bloxorz), [Pos::new(1, 1), Pos::new(3, 3)]);
    for (tool, at) in
        [(Tool::Soft, switch), (Tool::Bridge, bridge), (Tool::Block, Pos::new(5, 5)), (Tool::Hole, Pos::new(5, 8))]
    {
        sketch.edit(Edit::Paint { tool, at, starts_stroke: true });
    }
    for action in ["toggle", "open", "close"] {
        sketch.edit(Edit::Link { from: switch, to: bridge });
        assert!(sketch.puzzle().unwrap().0.to_string().contains(&format!("a: soft {action} A")));
    }
    sketch.edit(Edit::Link { from: switch, to: bridge });
    assert_eq!(sketch.puzzle().unwrap_err().cell, Some(switch));
}

#[test]
fn a_line_that_is_left_can_be_taken_up_again_and_only_the_solvers_is_assisted() {
    let start = Position::start(Puzzle::parse(Game::Sokoban, "########|#@$ .$.#|#      #|########").unwrap());
    let route = |text| start.read_route(text, &mut Default::default()).unwrap();
    let mut attempt = Attempt::new(Case::new(1, start.clone()), Goal::default(), Default::default());
    attempt.resume("Rdul", Default::default()).unwrap();
    attempt.follow(&route("RRdlur")).unwrap();
    assert_eq!((attempt.route().letters(), attempt.undone()), ("R", "Rdlur"));
    attempt.seek(usize::MAX);
    assert!(attempt.is_assisted());
    assert_eq!(attempt.run_ends(), [2]);
    let own = attempt.other_lines().next().unwrap();
    attempt.follow(&own).unwrap();
    attempt.seek(usize::MAX);
    assert_eq!((attempt.route().letters(), attempt.is_assisted()), ("Rdul", false));
    assert!(attempt.other_lines().any(|line| line.letters() == "RRdlur"));
}

#[test]
fn the_layers_hold_each_state_that_a_search_counts() {
    for index in 0..40 {
        let puzzle = Generator::new(Game::Bloxorz, (9, 12)).puzzle(index).unwrap();
        let Puzzle::Stage(stage) = &puzzle else { unreachable!() };
        for (from_both_ends, visits) in
            [(false, bloxorz_solver::Visits::of_bfs(stage)), (true, bloxorz_solver::Visits::of_bidirectional(stage))]
        {
            let (layers, length) = Layer::all(stage, from_both_ends).unwrap();
            assert_eq!(layers.iter().map(|layer| layer.blocks.len() as u64).sum::<u64>(), visits.unwrap().states);
            assert_eq!(length.map(|length| length as u64), moves(&puzzle));
            assert!(
                layers.iter().filter(|layer| !layer.is_from_hole).zip(0..).all(|(layer, depth)| layer.depth == depth)
            );
        }
    }
}
