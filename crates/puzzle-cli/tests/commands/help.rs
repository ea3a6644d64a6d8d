//! The help, the completions, the man page and the reference, which must all know the same commands.

use crate::stdout;

fn commands() -> Vec<String> {
    let help = stdout("--help", "");
    let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let names = list.lines().map(|line| line.split_whitespace().next().unwrap().to_owned());
    let names: Vec<String> = names.filter(|name| name != "help").collect();
    assert!(names.len() > 10);
    names
}

fn options(command: &str) -> Vec<String> {
    let help = stdout(&format!("{command} -h"), "");
    let lines = help.lines().filter(|line| line.trim_start().starts_with('-'));
    let options = lines.filter_map(|line| line.split_whitespace().find(|word| word.starts_with("--")));
    let options: Vec<String> = options.filter(|&option| option != "--help").map(str::to_owned).collect();
    assert_eq!(options.is_empty(), ["completions", "man"].contains(&command), "{help}");
    options
}

#[test]
fn each_help_opens_with_the_line_that_lists_its_command_and_then_an_example() {
    let list = stdout("--help", "");
    for name in commands() {
        let help = stdout(&format!("{name} --help"), "");
        let (about, rest) = help.split_once("\n\n").unwrap();
        assert!(list.contains(about) && rest.starts_with(&format!("Examples:\n  puzzle {name} ")), "{help}");
    }
}

#[test]
fn the_completions_and_the_man_page_know_every_command_and_option() {
    let (fish, man) = (stdout("completions fish", ""), stdout("man", "").replace("\\-", "-"));
    for name in commands() {
        let section = man.split("\n.SH ").find(|text| text.starts_with(&format!("\"PUZZLE {}\"", name.to_uppercase())));
        assert!(section.unwrap().contains(&format!("  puzzle {name} ")));
        for option in options(&name) {
            assert!(section.unwrap().contains(&format!("\\fB{option}\\fR")), "{name} {option}");
            let long = format!(" -l {} ", &option[2..]);
            let is_known = |line: &str| line.contains(&format!("subcommand {name}\"")) && line.contains(&long);
            assert!(fish.lines().any(is_known), "{name} {option}");
        }
    }
}

#[test]
fn the_reference_names_each_option_among_the_shared_ones_or_under_its_command() {
    let reference = include_str!("../../../../docs/reference/commands.md");
    let section = |title: &str| reference.split("\n\n## ").find(|text| text.starts_with(title)).unwrap_or_default();
    for name in commands() {
        assert!(reference.contains(&format!("puzzle {name}")), "{name}");
        let own = section(if ["bloxorz", "pushbox", "sokoban"].contains(&name.as_str()) { "Solving" } else { &name });
        for option in options(&name) {
            let names =
                |text: &str| text.split(|c: char| !c.is_ascii_lowercase() && c != '-').any(|word| word == option);
            assert!(names(own) || names(section("Shared options")), "{name} {option}");
        }
    }
}
