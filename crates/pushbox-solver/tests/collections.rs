//! Reading collections as people write them, and writing them again.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use pushbox_solver::sokoban::{Collection, Entry, Fault, Format, Level, Reader};
use pushbox_solver::{BitGrid, Maze, Pos, Puzzle, Rules, TextFault};

const BOARD: &str = "#####\n#@$.#\n#####\n";

fn read(text: &str) -> Collection {
    let text = text.replace("BOARD\n", BOARD);
    let collection = Collection::read(text.as_bytes()).unwrap();
    assert!(collection.entries.is_empty() || collection.to_string() == text, "it is not written back whole");
    collection
}

fn titles(text: &str) -> Vec<String> {
    let title = |entry: &Entry| entry.level().unwrap().title().unwrap_or("?").to_owned();
    read(text).entries.iter().map(title).collect()
}

/// Each level's rows joined by `|`, or the line of its error.
fn boards(text: &str) -> Vec<String> {
    let board = |entry: &Entry| match entry.level() {
        Ok(level) => level.to_string().trim_end().replace('\n', "|"),
        Err(error) => format!("line {}", error.line()),
    };
    read(text).entries.iter().map(board).collect()
}

const ONE: &str = "#####|#@$.#|#####";

#[test]
fn titles_are_found_above_their_boards() {
    assert_eq!(titles("; About\n; this set\n\n; 1\n\nBOARD\n\n; 2\n'Nickname'\n\nBOARD\n"), ["1", "2"]);
    assert_eq!(titles("A\nBOARD\nB\nBOARD\n\nC\n\nBOARD\n\nBOARD\n"), ["A", "B", "C", "?"]);
    assert_eq!(titles("Title: A\nAuthor: x\nBOARD\n\nTitle: B\nBOARD\nTitle: C\nBOARD\n"), ["A", "B", "C"]);
    assert_eq!(titles("Title: A\nBOARD\nTitle: B\nBOARD\n"), ["A", "B"]);
    assert_eq!(titles("Title: A\n\nBOARD\n\nTitle: B\n\nBOARD\n"), ["A", "B"]);
    assert_eq!(titles("; A\n\nBOARD\n\n; B\n\nBOARD\n\n; The end\n"), ["A", "B"]);
    assert_eq!(titles("BOARD\n\nB\n\nBOARD\n"), ["?", "B"]);
    assert_eq!(titles("L1\n\nBOARD\n\nL2\n\nBOARD\n\nRudd\n\nBOARD\n"), ["L1", "L2", "Rudd"]);
    assert_eq!(
        titles("A\nBOARD\n\nSolution\nR\nTitle: mine\n\nPart 2: B\nBOARD\n\nSolution\nR\n\nBOARD\n"),
        ["A", "Part 2: B", "?"]
    );
    assert_eq!(titles("# 1\nBOARD\n\n#2\nBOARD\n\n### Level 3 ###\nBOARD\n"), ["# 1", "#2", "### Level 3 ###"]);
    assert_eq!(titles("A\n===\nBOARD\n-----\nDull\nBOARD\n"), ["A", "Dull"]);
}

#[test]
fn titles_are_found_below_their_boards() {
    assert_eq!(titles("Title: Set\n\n; 1\nBOARD\nTitle: A\nAuthor: x\n\nBOARD\nTitle: B\n"), ["A", "B"]);
    assert_eq!(titles("BOARD\n\nTitle: A\n\nBOARD\n\nTitle: B\n"), ["A", "B"]);
    assert_eq!(titles("Title: Set\nBOARD\nTitle: A\nBOARD\nTitle: B\n"), ["A", "B"]);
    assert_eq!(titles("; My set\n\nBOARD\n; A\n\nBOARD\n; B\n\nBOARD\n; C\n"), ["A", "B", "C"]);
    assert_eq!(titles("; My set\n\nBOARD\n\n; 1\n\nBOARD\n\n; 2\n"), ["1", "2"]);
    assert_eq!(titles("BOARD\nA\nBOARD\nB\n"), ["A", "B"]);
    assert_eq!(titles("BOARD\n; A\n\nSolution\nR\n\nBOARD\n; B\n"), ["A", "B"]);
    assert_eq!(titles("BOARD\n; A\n"), ["A"]);
}

#[test]
fn notes_are_not_titles() {
    assert_eq!(titles("BOARD\n\nB\n\nBOARD\nThe end\n"), ["?", "B"]);
    assert_eq!(titles("BOARD\nIt is easy\n"), ["?"]);
    assert_eq!(titles("A\nBOARD\n\nIt took me a week,\nor more.\n\nBOARD\n"), ["A", "?"]);
    assert_eq!(titles(";B 2\n;AUTHOR Me\n; Date: 2001\nBOARD\n\nDate line: 3\n\nBOARD\n"), ["B 2", "Date line: 3"]);
}

#[test]
fn a_short_rule_or_a_solvers_note_takes_no_titles_place() {
    for rule in ["==", "--", "-", "~", "* *", "——", "; --"] {
        assert_eq!(titles(&format!("A\nBOARD\n{rule}\nB\nBOARD\n{rule}\n")), ["A", "B"], "{rule}");
    }
    for note in ["Solver: X\nTime: 00:02", "Time: 2 s", "Solved in 2 s", "Optimizer time: 1"] {
        for gap in ["\n", "\n\n"] {
            let collection = format!("A\n\nBOARD\n\nSolution\nR{gap}{note}\n\nBOARD\n\nC\n\nBOARD\n");
            assert_eq!(titles(&collection), ["A", "?", "C"], "{note}");
        }
    }
    assert_eq!(titles("Time: the enemy\nBOARD\n\nMoves: many\nBOARD\n"), ["Time: the enemy", "Moves: many"]);
}

#[test]
fn headings_rules_banners_and_diagrams_are_not_levels_or_rows() {
    let texts = [
        "##########\n\nA\nBOARD\nComment:\n###\n#$#\n###\nComment-End:\n\nB\nBOARD\n-----\n",
        "############\n# Set 2, by #\n# me@home.  #\n############\n\nBOARD\n\n#####\n#   #\n#####\n\nBOARD\n",
        "Walls are #, the player is @, boxes are $ and # stays.\n\nBOARD\n\n# (c) 2001 me @ example.org #\nBOARD\n",
        "#########\n# No. 1 #\n#########\n\nBOARD\n\n#########\n#  2.   #\n#########\n\nBOARD\n",
        "#############\n# R O O M S #\n#############\n\nBOARD\n\nBOARD\n",
        "*********\n* No. 1 *\n*********\nBOARD\n\nXXXXXXXXX\nX  Two  X\nXXXXXXXXX\n\nBOARD\n",
        "###########\n# THE END #\n###########\n\nBOARD\nSolution\nLLLL\nLuRL\nLLLL\n\nBOARD\n",
        "## 1.\nBOARD\n## 2b\nBOARD\n",
        "2.1b\nBOARD\n...\n\n+++\nBOARD\n$$$\n",
        "BOARD\n_____\nBOARD\n",
        "BOARD\nBOARD\n",
        "BOARD\n####################\n\n+-----+\nBOARD\nTitle: #@$.#\n",
        "5#|#@$.#|5#\n5#|#@$.#|5#\n",
        "> A\n> #####\n> #@$.#\n> #####\n>\n>>#####\n>>#@$.#\n>>#####\n",
    ];
    for text in texts {
        assert_eq!(boards(text), [ONE, ONE], "{text}");
    }
}

#[test]
fn a_board_that_cannot_be_read_whole_is_refused_and_keeps_its_number() {
    let cases = [
        ("######\n#@$. #\n#.$  # tricky\n######\n", 3),
        ("######\n#@$. #\n#    #\n###### the end\n", 4),
        ("1 #####\n2 #@$.#\n3 #####\n", 1),
        ("#####\n2 #@$.#\n#####\n", 2),
        ("1#####\n2#@$.#\n3#####\n", 1),
        ("#####\n#   #\n#AOO#\n# . #\n#####\n", 3),
        ("#####\n#1 2x#\n#####\n", 2),
        ("######\n#@$. #\n\n#.$  #\n######\n", 3),
        ("######\n#.$  #\n; a note\n#@$. #\n######\n", 3),
        ("#####\n\n#@$.#\n\n#####\n", 2),
        ("#####\n#@$.#\n#   #\nXXXXX\n", 4),
        ("1.1b\n### #\n#@$.#\n#####\n", 1),
        ("#####\n#@$.#\n#####\n#.$@#\n#####\n", 4),
        ("#####\n#@$.#\n#####\n#O X#\n#####\n", 4),
        ("#####\n#@$.#\n#####\n#$ .# <- sealed\n#####\n", 4),
        ("######\n#@$ .#\n; a\n; b\n; c\n; d\n# $ .#\n######\n", 3),
        ("12 5#|#@$.#|5#\n", 1),
        ("WWWWW\nWpb.W\nWWWWW\n", 1),
        (" XXXX\nXX@$.X\n XXXXX\n", 1),
        ("1 1 1 1 1\n1 4 2 3 1\n1 1 1 1 1\n", 1),
        ("█████\n█☺□○█\n█████\n", 1),
        ("=====\n=@$.=\n=====\n", 1),
        ("#######\n# GpCC#\n#######\n", 2),
        ("#####\n#SCT#\n#####\n", 2),
        ("########\n# AXO  #\n#  ##  #\n########\n", 2),
        ("#,#,#,#,#\n#@$.#\n#,#,#,#,#\n", 1),
        ("  #-##|#@$.#|5#\n", 1),
        ("#####\n#@$.\n#\n#\n#\n", 2),
    ];
    for (text, line) in cases {
        assert_eq!(boards(&format!("{text}\nBOARD\n")), [format!("line {line}"), ONE.into()], "{text}");
    }
    assert_eq!(boards("1: 5#|#@$.#|5#\n2: 5#|#@$.#|5#\nBOARD\n"), ["line 1", "line 2", ONE]);
    assert_eq!(boards("#####\n#@$.#\n12 #####\n\n#####\n#$x.#\n#####\n").len(), 2);
    assert_eq!(boards("BOARD\n-----\n#####\n# $.#\n#####\n-----\nBOARD\n"), [ONE, "line 5", ONE]);
}

#[test]
fn rows_that_the_player_cannot_reach_stay_in_the_board() {
    for board in ["#####|#####|#@$.#|#####|#####", "#####|#@$.#|#####|#$ .#|#####", "*# #*|#####|#@$.#|#####"] {
        assert_eq!(boards(&(board.replace('|', "\n") + "\n")), [board]);
    }
    assert_eq!(boards("BOARD\n-\n # *\n"), ["#####|#@$.#|#####|-----|-#-*-"]);
}

#[test]
fn a_wall_with_a_few_gaps_is_closed_with_a_warning() {
    for board in ["### #|#@$.#|#####", "## ###|#@$ .|######", "  *|  *|## ##|#@$.#|#####", "-@#--|-$--#|-.#--"] {
        let text = board.replace('|', "\n");
        let mut reader = Reader::new(text.as_bytes());
        assert!(reader.next().unwrap().is_ok(), "{board}");
        assert_eq!(reader.warnings()[0].cause(), &Fault::GapInWall);
    }
}

#[test]
fn a_board_cut_short_by_an_error_is_not_a_level() {
    let mut reader = Reader::new(&b"#####\n#@$.#\n#####\n\n######\n#@$. #\n#.$\0 #\n"[..]);
    assert!(reader.next().unwrap().is_ok());
    assert_eq!(reader.next().unwrap().unwrap_err().cause(), &Fault::Text(TextFault::Binary));
    assert!(reader.next().is_none());
}

#[test]
fn another_alphabet_changes_rows_and_not_titles() {
    let mut reader = Reader::with_tiles("Wax Works\nWWWWW\nWaxoW\nWWWWW\n".as_bytes(), "Waxo=#@$.".parse().unwrap());
    assert_eq!(reader.next().unwrap().unwrap(), BOARD.parse::<Level>().unwrap().with_title(Some("Wax Works".into())));
    assert_eq!(reader.source(), format!("Wax Works\n{BOARD}"));
}

#[test]
fn an_entry_has_its_author_notes_and_saved_games() {
    let text = "Collection: Mine\n\nA\nBOARD\nAuthor: Me\nEasy.\n\nSolution 1/1\nr l\n[R]*\n\nSnapshot\nl\n\nSolution: R\n\nB\nBOARD\n";
    let collection = read(text);
    let [first, second] = &collection.entries[..] else { panic!() };
    assert_eq!(
        (collection.notes(), first.author(), first.notes()),
        (vec!["Collection: Mine"], Some("Me"), &["Easy.".to_owned()][..])
    );
    let games: Vec<_> =
        first.saved_games().iter().map(|game| (&*game.label, &*game.moves, game.is_solution())).collect();
    assert_eq!(games, [("Solution 1/1", "r l[R]*", true), ("Snapshot", "l", false), ("Solution", "R", true)]);
    assert_eq!(first.level().unwrap().parse_route(games[0].1).unwrap().to_string(), "rlR");
    assert_eq!((second.title(), second.saved_games()), (Some("B"), &[][..]));
}

#[test]
fn a_solutions_notes_stay_under_it() {
    let text = "BOARD\nTitle: A\nDate: 1\n\nSolution\nR\nDate: 2\nAuthor: Me\n\nSolution\nrlR\nDate: 3\n\n";
    assert_eq!(read(text).convert(Format::Sok), text.replace("BOARD\n", BOARD));
}

#[cfg(feature = "slc")]
fn slc(before: &str, inside: &str, after: &str) -> Result<Collection, pushbox_solver::sokoban::ParseError> {
    let level = format!("<Level Id='&#65;{inside}<L>#####</L><L>#@$.#</L><L>#####</L></Level>");
    Collection::read(
        format!("{before}<SokobanLevels><LevelCollection>{level}</LevelCollection>{after}</SokobanLevels>").as_bytes(),
    )
}

#[cfg(feature = "slc")]
#[test]
fn all_that_an_slc_file_says_is_written_back() {
    let inside = "'><Solution>R</Solution><Comment>Easy</Comment><Description>Mine</Description>";
    let collection = slc("", inside, "<Description>Late</Description>").unwrap();
    let entry = &read(&collection.to_string()).entries[0];
    assert_eq!((entry.title(), entry.notes()), (Some("A"), &["Comment: Easy".into(), "Description: Mine".into()][..]));
    assert_eq!((&*entry.saved_games()[0].moves, &*entry.saved_games()[0].notes), ("R", &["Late".into()][..]));
    let xml = collection.convert(Format::Slc);
    assert!(xml.contains("<Title></Title>\n  <Description>Late</Description>\n  <LevelCollection Copyright="), "{xml}");
}

#[cfg(feature = "slc")]
#[test]
fn declared_entities_are_read_but_cannot_swell_or_open_a_file() {
    let declared = |entities: &str| format!("<!DOCTYPE SokobanLevels [{entities}]>");
    let collection =
        slc(&declared("<!ENTITY e '&#233;'>\n<!ENTITY me \"Ren&e;\">"), " &me;'><Note>&me;</Note>", "").unwrap();
    assert_eq!((collection.entries[0].title(), &*collection.entries[0].notes()[0]), (Some("A René"), "Note: René"));
    let doubled: String = (1..40).map(|n| format!("<!ENTITY e{n} '&e{0};&e{0};'>", n - 1)).collect();
    assert!(slc(&declared(&format!("<!ENTITY e0 'ha'>{doubled}")), "&e39;'>", "").is_err());
    assert!(slc(&declared("<!ENTITY e SYSTEM 'Cargo.toml'>"), "&e;'>", "").is_err());
}

#[test]
fn a_mistyped_solution_is_kept_and_the_next_title_is_no_part_of_one() {
    let collection = read("BOARD\nSolution 2\nRx\n\nBOARD\nSolution: R\nL2\nBOARD\n");
    let moves: Vec<_> = collection.entries.iter().flat_map(Entry::saved_games).map(|game| &game.moves).collect();
    assert_eq!(moves, ["Rx", "R"]);
}

#[test]
fn a_banner_stays_with_the_level_under_it() {
    let banner = "#######\n#  2  #\n#######\n";
    assert!(read(&format!("BOARD\n\n{banner}\nBOARD\n")).entries[1].to_string().starts_with(banner));
}

#[test]
fn the_levels_of_a_long_file_with_no_empty_line_come_one_at_a_time() {
    let text = "5#|#@$.#|5#\n".repeat(400_000);
    assert_eq!(Reader::new(text.as_bytes()).take(2000).filter(Result::is_ok).count(), 2000);
}

fn config() -> ProptestConfig {
    let scale: u32 = std::env::var("PUZZLE_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let config = ProptestConfig { cases: 1500 * scale, failure_persistence: None, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random { ProptestConfig { rng_seed: RngSeed::Fixed(1), ..config } } else { config }
}

/// The floor inside a wall, with the player on its first cell and `count` boxes and goals on the next ones.
fn pieces(count: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = (BitGrid, Pos, Vec<Pos>, Vec<Pos>)> {
    (2..6_usize, 4..8_usize, count).prop_flat_map(|(rows, cols, count)| {
        let cells = Just(Pos::all(rows, cols).collect::<Vec<_>>()).prop_shuffle();
        (cells, prop::collection::vec(prop::bool::weighted(0.25), rows * cols), 0..=count).prop_map(
            move |(cells, walls, packed)| {
                let mut floor = BitGrid::from_fn(rows, cols, |at| !walls[at.row as usize * cols + at.col as usize]);
                cells[..=2 * count].iter().for_each(|&at| floor.set(at, true));
                (floor, cells[0], cells[1..=count].to_vec(), cells[1 + count - packed..][..count].to_vec())
            },
        )
    })
}

fn levels() -> impl Strategy<Value = Level> {
    pieces(1..=3).prop_map(|(floor, player, boxes, goals)| {
        let inward = |at: Pos| Pos::new(at.row + 1, at.col + 1);
        let floor =
            BitGrid::from_fn(floor.rows() + 2, floor.cols() + 2, |at| floor.contains(Pos::new(at.row - 1, at.col - 1)));
        Level::new(floor, inward(player), boxes.into_iter().map(inward), goals.into_iter().map(inward)).unwrap()
    })
}

/// Lines that people put round boards. None is a level, and none is a row of one that is closed.
fn texts() -> impl Strategy<Value = Vec<&'static str>> {
    let lines = vec![
        "",
        "",
        "",
        "1.1b",
        "2p",
        "12",
        "...",
        "***",
        "+++",
        "$",
        "@",
        "-",
        "-----",
        "=====",
        "## 3",
        "# 4.",
        "#5",
        "### Six ###",
        "########################################",
        "; #@$.#",
        "Title: $.",
        "Author: b",
        "b",
        "Level 7 (3 boxes)",
        "Solution",
        "rrUL",
        "# by me@home #",
        "```",
        "3 5",
    ];
    prop::collection::vec(select(lines), 0..4)
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    NoteBeside(usize),
    NumberBefore(usize),
    ForeignTile(usize),
    LineBefore(usize, &'static str),
}

fn damages() -> impl Strategy<Value = Option<Damage>> {
    let damage = prop_oneof![
        (0..9_usize).prop_map(Damage::NoteBeside),
        (0..9_usize).prop_map(Damage::NumberBefore),
        (0..99_usize).prop_map(Damage::ForeignTile),
        (0..9_usize, select(vec!["", "; a note", "some words"])).prop_map(|(row, line)| Damage::LineBefore(row, line)),
    ];
    prop::option::weighted(0.3, damage)
}

/// Damages a row that the player can get to, or the wall beside one.
fn damaged(level: &Level, damage: Damage) -> Vec<String> {
    let mut rows: Vec<String> = level.to_string().lines().map(str::to_owned).collect();
    let inside: Vec<Pos> = level.interior().iter().collect();
    let (top, bottom) = (inside[0].row as usize, inside[inside.len() - 1].row as usize);
    let needed = |row: usize| top - 1 + row % (bottom - top + 3);
    match damage {
        Damage::NoteBeside(row) => rows[needed(row)] += "  hard!",
        Damage::NumberBefore(row) => rows[needed(row)].insert_str(0, "12 "),
        Damage::ForeignTile(cell) => {
            let Pos { row, col } = inside[cell % inside.len()];
            rows[row as usize].replace_range(col as usize..=col as usize, "x");
        }
        Damage::LineBefore(row, line) => rows.insert(needed(row).max(top), line.into()),
    }
    rows
}

fn any_text() -> impl Strategy<Value = String> {
    prop_oneof![
        "[ -~]{1,12}",
        "[#@$.;:<>&\"' a-dé小]{1,8}",
        "(Title|Author|Comment|Solution|Comment-End):? ?[a-z]{0,3}",
        "[lurd]{1,5}"
    ]
}

/// The ways in which a file places its titles, each of which is `?` here. One has only invalid levels.
const STYLES: [&str; 11] = [
    "BOARD\n\n",
    "?\nBOARD\n",
    "?\nBOARD\n\n",
    "?\n\nBOARD\n\n",
    "; ?\n\nBOARD\n\n",
    "BOARD\n?\n\n",
    "BOARD\n; ?\n\n",
    "BOARD\n\n; ?\n\n",
    "Title: ?\nBOARD\n\n",
    "BOARD\nTitle: ?\n",
    "?\n#####\n#@$x#\n#####\n\n",
];

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_level_dressed_in_any_text_comes_back_exactly(
        levels in prop::collection::vec((texts(), levels(), any::<bool>()), 1..4),
        tail in texts(),
        margin in select(vec!["", "  ", "\t", ">", "> "]),
        end in select(vec!["\n", "\r\n", "\r"]),
    ) {
        let mut lines: Vec<String> = Vec::new();
        for (before, level, is_one_line) in &levels {
            lines.extend(before.iter().map(|&line| line.into()));
            // Between two boards that touch, a row that neither needs could be either's.
            let rows: Vec<i32> = level.interior().iter().map(|at| at.row).collect();
            let has_spare_rows = rows[0] > 1 || rows[rows.len() - 1] < level.rows() as i32 - 2;
            lines.extend((before.is_empty() && has_spare_rows).then(String::new));
            let board = level.to_string();
            if *is_one_line { lines.push(board.trim_end().replace('\n', "|")) } else { lines.extend(board.lines().map(Into::into)) }
            lines.extend(has_spare_rows.then(|| "Author: Me".into()));
        }
        lines.extend(tail.iter().map(|&line| line.into()));
        let text: String = lines.iter().map(|line| format!("{margin}{line}{end}")).collect();
        let read: Vec<_> = Reader::new(text.as_bytes()).map(|level| level.map(|level| level.with_title(None))).collect();
        prop_assert_eq!(read, levels.into_iter().map(|(_, level, _)| Ok(level)).collect::<Vec<_>>(), "\n{}", text);
    }

    #[test]
    fn a_damaged_level_is_refused_with_its_line_and_is_never_another_board(
        levels in prop::collection::vec((texts(), levels(), damages()), 1..4),
    ) {
        let (mut lines, mut expected) = (Vec::<String>::new(), Vec::new());
        for (before, level, damage) in levels {
            lines.extend([""; 4].iter().chain(&before).map(|&line| line.into()));
            let first = lines.len() + 1;
            lines.extend(damage.map_or_else(|| level.to_string().lines().map(Into::into).collect(), |damage| damaged(&level, damage)));
            expected.push((level, damage.map(|_| first.saturating_sub(before.len())..=lines.len())));
        }
        let text = lines.join("\n");
        let read: Vec<_> = Reader::new(text.as_bytes()).collect();
        prop_assert_eq!(read.len(), expected.len(), "\n{}", text);
        for (read, (level, damaged)) in read.into_iter().zip(expected) {
            match (read, damaged) {
                (Err(error), Some(lines)) => prop_assert!(lines.contains(&error.line()), "{}\n{}", error, text),
                (read, _) => prop_assert_eq!(read.map(|level| level.with_title(None)), Ok(level), "\n{}", text),
            }
        }
    }

    #[test]
    fn each_format_gives_back_what_it_can_hold(
        levels in prop::collection::vec((levels(), prop::option::of(any_text()), prop::collection::vec(any_text(), 0..3), any::<bool>()), 1..4),
    ) {
        let mut text = String::new();
        for (level, title, notes, is_solved) in levels {
            let notes: String = notes.iter().map(|note| format!("- {note}\n")).collect();
            text += &format!("{}Author: Me & <you>\nComment:\n{notes}Comment-End:\n\n", Entry::from(level.with_title(title)).to_string().trim_end().to_owned() + "\n");
            text += if is_solved { "Solution\nrrU\n\n" } else { "" };
        }
        let collection = Collection::read(text.as_bytes()).unwrap();
        let formats = [Format::Xsb, Format::Sok].into_iter().chain(cfg!(feature = "slc").then_some(Format::Slc));
        for format in formats {
            let written = collection.convert(format);
            let again = Collection::read(written.as_bytes()).unwrap();
            prop_assert_eq!(again.entries.len(), collection.entries.len(), "\n{}", written);
            let is_kept = |what: &str| !collection.losses(format).contains(&what);
            for (new, old) in again.entries.iter().zip(&collection.entries) {
                prop_assert_eq!(new.level().unwrap(), old.level().unwrap(), "\n{}", written);
                prop_assert_eq!(new.author() == old.author(), is_kept("authors"));
                prop_assert!(new.notes() == old.notes() || !is_kept("the levels' notes"), "\n{}", written);
                prop_assert!(new.saved_games() == old.saved_games() || !is_kept("saved solutions"), "\n{}", written);
            }
        }
    }

    #[test]
    fn files_that_are_solved_and_joined_keep_their_titles(
        files in prop::collection::vec((select(STYLES.to_vec()), any::<bool>(), prop::collection::vec(any::<bool>(), 1..4)), 1..4),
    ) {
        let (mut texts, mut expected) = (Vec::new(), Vec::new());
        for (number, (style, has_header, solved)) in files.into_iter().enumerate() {
            let levels = (0..solved.len()).map(|index| style.replace('?', &format!("{} {number}", ["Ann", "Bob", "Cy"][index])));
            let mut collection = read(&(if has_header { "Author: Me\n\n" } else { "" }.to_owned() + &levels.collect::<String>()));
            for (entry, is_solved) in collection.entries.iter_mut().zip(solved) {
                expected.push((entry.title().map(str::to_owned), usize::from(is_solved)));
                if is_solved {
                    entry.add_solution("", &"R".parse().unwrap());
                }
            }
            texts.push(collection.to_string());
        }
        let joined = Collection::join(&texts);
        let again = read(&joined).entries.into_iter().map(|entry| (entry.title().map(str::to_owned), entry.saved_games().len()));
        prop_assert_eq!(again.collect::<Vec<_>>(), expected, "\n{}", joined);
    }

    #[test]
    fn a_maze_goes_to_a_level_and_back((floor, player, boxes, goals) in pieces(1..=1)) {
        let maze = Maze::new(floor, player, boxes[0], goals[0]).unwrap();
        let level = Level::try_from(&maze).unwrap();
        prop_assert_eq!(&Maze::try_from(&level.to_string().parse::<Level>().unwrap()).unwrap(), &maze);
        if let Some(route) = maze.solve().route() {
            prop_assert!(level.is_won(&level.replay(route).unwrap()));
        }
    }
}
