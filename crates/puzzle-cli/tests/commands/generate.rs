//! `generate`, held to what the other commands say of its puzzles.

use crate::{run, stdout};

#[test]
fn what_is_generated_is_valid_and_any_one_change_to_its_layout_is_not() {
    for game in ["bloxorz", "pushbox"] {
        let input = stdout(&format!("generate {game} --size 3x3..20x20 --count 300"), "");
        assert_eq!(run(&format!("validate {game}"), input).status.code(), Some(0));

        let input = stdout(&format!("generate {game} --size 3x4 --count 2"), "");
        for at in 0..input.len() {
            let (before, after) = input.split_at(at);
            for changed in [
                format!("{before}{}", &after[1..]),
                format!("{before} {after}"),
                format!("{before}0{after}"),
                before.into(),
            ] {
                assert_eq!(run(&format!("validate {game}"), changed.as_str()).status.code(), Some(3), "{changed}");
            }
        }
    }
}

#[test]
fn impossible_puzzles_are_impossible_and_distinct_ones_differ() {
    for game in ["bloxorz", "pushbox", "sokoban"] {
        let generate = |threads| {
            stdout(
                &format!("generate {game} --size 3x3..7x7 --count 200 --impossible --distinct --threads {threads}"),
                "",
            )
        };
        let input = generate(1);
        assert_eq!(generate(3), input);
        assert_eq!(stdout(game, input.as_str()).matches("Impossible").count(), 200);
        let boards = stdout(&format!("convert {game} --to json"), input);
        let boards: std::collections::HashSet<&str> =
            boards.lines().map(|line| line.split_once("\"board\"").unwrap().1).collect();
        assert_eq!(boards.len(), 200);
    }
}

#[test]
fn a_generated_title_has_the_command_that_makes_the_level_again() {
    let levels = stdout("generate sokoban --size 6x6..9x9 --count 2 --walls 0.1 --seed 5 --distinct --title", "");
    let answers = stdout("sokoban --only 2", levels.as_str());
    let command = answers.strip_prefix("2 (puzzle ").unwrap().split_once(')').unwrap().0;
    assert_eq!(stdout(&format!("{command} --count 2 --title"), ""), levels);
}

#[test]
fn generated_levels_have_solutions() {
    let levels = stdout("generate sokoban --count 100 --size 7x8", "");
    assert_eq!(stdout("sokoban", levels).matches(", optimal: ").count(), 100);
}
