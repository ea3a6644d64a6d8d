//! Puzzles come back from every format that holds them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn puzzle(arguments: &str, input: &str) -> String {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("puzzle");
    let output = command.args(arguments.split_whitespace()).write_stdin(input).output().unwrap();
    assert!(output.status.success(), "{arguments}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn records(json: &str) -> Vec<Value> {
    json.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Titles that could pass for markup, a row, a key or a route.
fn titles() -> impl Strategy<Value = String> {
    prop_oneof![
        "[!-~]{1,9}( [!-~]{1,5})?",
        "[#@$.;:<>&\"'\\\\é小-]{1,8}",
        "(Title|title|Author): x",
        "[lurd]{1,4}",
        "---",
        "3 5"
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn boards_and_titles_survive_a_round_trip(seed in 0..1000_u32, titles in prop::collection::vec(prop::option::of(titles()), 1..12)) {
        let trips = [
            ("bloxorz", &[("bloxorz", "blox"), ("bloxorz", "json")][..]),
            ("sokoban", &[("sokoban", "xsb"), ("sokoban", "sok"), ("sokoban", "slc"), ("sokoban", "json")]),
            ("pushbox", &[("pushbox", "json")]),
        ];
        for (game, formats) in trips {
            let made = puzzle(&format!("generate {game} --size 6x7 --seed {seed} --count {}", titles.len()), "");
            let boards = records(&puzzle(&format!("convert {game} --to json"), &made));
            let titled = |(record, title): (&Value, &Option<String>)| match title {
                Some(title) => json!({ "title": title, "board": record["board"] }),
                None => json!({ "board": record["board"] }),
            };
            let expected: Vec<Value> = boards.iter().zip(&titles).map(titled).collect();
            let input: String = expected.iter().map(|record| format!("{record}\n")).collect();
            for (reader, format) in formats {
                let written = puzzle(&format!("convert {game} --to {format}"), &input);
                prop_assert_eq!(&records(&puzzle(&format!("convert {reader} --to json"), &written)), &expected, "\n{}", written);
            }
            if game != "sokoban" {
                prop_assert_eq!(&puzzle(&format!("convert {game} --to judge"), &input), &made);
            }
            if game == "pushbox" {
                prop_assert_eq!(&puzzle("convert sokoban --to judge", &puzzle("convert pushbox --to slc", &input)), &made);
            }
        }
    }
}

#[test]
fn a_stage_keeps_its_legend_and_properties_through_json() {
    for stage in ["title: A\nauthor: Me\n\nXaAO\n\nA: bridge on\na: soft open A\n---\n", "author: Me\n\nX..O\n---\n"] {
        assert_eq!(puzzle("convert bloxorz --to blox", &puzzle("convert bloxorz --to json", stage)), stage);
    }
}

#[test]
fn a_second_run_adds_no_solution_to_a_collection() {
    let levels = puzzle("generate sokoban --size 6x7 --count 20", "");
    for goal in ["pushes-moves", "moves-pushes", "pushes", "moves", "none"] {
        let solve = |input: &str| puzzle(&format!("sokoban --optimize {goal} --format sok"), input);
        let solved = solve(&levels);
        assert!(solved.contains("Solution"));
        assert_eq!(solve(&solved), solved, "{goal}");
    }
}
