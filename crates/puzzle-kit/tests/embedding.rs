//! The kit as a front end uses it: owned values, searches in slices, and no words of the command line.

use std::time::Duration;

use puzzle_kit::play::{Attempt, Command, Session};
use puzzle_kit::reading::{Case, Input, ReadOptions, read};
use puzzle_kit::report::Status;
use puzzle_kit::{
    Direction, Expansion, Film, Game, Generator, Goal, Limit, Limits, Pos, Position, Puzzle, Solver, Verdict,
};

fn start(game: Game, board: &str) -> Position {
    Position::start(Puzzle::parse(game, board).unwrap())
}

fn random_starts(game: Game) -> impl Iterator<Item = Position> {
    let generator = Generator::new(game, (7, 8));
    (0..30).map(move |index| Position::start(generator.puzzle(index).unwrap()))
}

fn json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).unwrap()
}

#[test]
fn a_hint_for_any_game_wins_is_accepted_and_is_drawn() {
    let (solver, limits, mut games) = (Solver::new(), Limits::default(), Vec::new());
    for start in Game::ALL.iter().flat_map(|&game| random_starts(game)) {
        let mut position = start.clone();
        start.legal_steps().chars().take(1).for_each(|step| position.play(step).unwrap());
        let hint = solver.hint_in_slices(&position, &limits).finish();
        let verdict = |answer: &str| solver.check(&position, answer, &Default::default(), &limits).verdict;
        assert_eq!(verdict("Impossible") == Verdict::Accepted, hint.status == Status::Impossible);
        let Some(route) = hint.route.filter(|route| !route.is_empty()) else { continue };
        assert!(position.after(&route).unwrap().is_won());
        assert_eq!(verdict(route.letters()), Verdict::Accepted);
        assert!(Film::new(&position, &route).svg("<b>", 5.0).contains("<title>&lt;b&gt;</title>"));
        games.push(position.game());
    }
    games.dedup();
    assert_eq!(games, Game::ALL);
}

#[test]
fn slices_end_as_one_run_of_the_same_work_does() {
    let hard = start(Game::Sokoban, &format!("18#|#@15-#|{}18#", "#-3($2-.-)#|#16-#|".repeat(5)));
    let (solver, limits) = (Solver::new().with_goal(Goal::Moves), Limits::default().with_work(2_000_000));
    let whole = solver.fresh().solve(&hard, &limits);
    assert_eq!(whole.limit, Some(Limit::Work));

    let mut search = solver.fresh().solve_in_slices(&hard, &limits);
    let pauses = (1..).take_while(|slice| search.run_to_work(slice * 200_000).is_none()).count();
    assert!(pauses >= 5, "{pauses}");
    assert_eq!(json(&search.finish()), json(&whole));

    let mut analysis = solver.fresh().analyze_in_slices(&hard, &limits);
    while analysis.run_for(Duration::from_millis(1)).is_none() {}
    assert_eq!(json(&analysis.finish()), json(&solver.fresh().analyze(&hard, &limits)));
}

#[test]
fn a_game_in_play_owns_its_puzzles_and_can_go_to_another_thread() {
    let attempt = Attempt::new(Case::new(1, start(Game::Pushbox, "SB.T")), Goal::default(), Expansion::default());
    let mut session = Session::new(vec![attempt], false).unwrap();
    let play = move || {
        [Direction::Right; 2].into_iter().for_each(|way| session.obey(Command::Move(way)));
        session
    };
    assert_eq!(std::thread::spawn(play).join().unwrap().attempt().win().unwrap().letters(), "EE");
}

#[test]
fn a_pointer_gets_routes_that_do_as_it_asked() {
    let (mut walks, mut pushes) = (0, 0);
    for position in [Game::Pushbox, Game::Sokoban].into_iter().flat_map(random_starts) {
        let ((rows, cols), pieces) = (position.puzzle().size(), |position: &Position| position.frame().sprites);
        let from = pieces(&position)[1].at;
        for to in Pos::all(rows, cols).filter(|&to| to != from) {
            if let Some(walk) = position.walk_to(to) {
                assert_eq!((pieces(&position.after(&walk).unwrap())[0].at, walk.metrics().pushes), (to, Some(0)));
                walks += 1;
            }
            let end = position.push_to(from, to).map(|route| position.after(&route).unwrap());
            assert_eq!(end.is_some(), position.push_targets(from).contains(to));
            pushes += usize::from(end.is_some());
            assert!(end.is_none_or(|end| pieces(&end)[1..].iter().any(|piece| piece.at == to)));
        }
    }
    assert!(walks >= 60 && pushes >= 20, "{walks} walks and {pushes} pushes");
}

#[test]
fn a_maze_has_its_dead_cells_in_its_own_rows_and_columns() {
    let dead = start(Game::Pushbox, "S...\n.BT.\n....").dead_cells();
    let live: Vec<Pos> = Pos::all(3, 4).filter(|&at| !dead.contains(at)).collect();
    assert_eq!(live, [Pos::new(1, 1), Pos::new(1, 2)]);
}

#[test]
fn a_message_advises_an_option_only_in_the_front_ends_own_words() {
    let messages = |options: &ReadOptions| {
        let inputs = [&b"1 3\nS?T\n"[..], b"lorem ipsum", b"#####\n#@$.#\n#####\n"];
        let notices = inputs.map(|bytes| read(Game::Pushbox, Input::new("file", bytes, None), options).notices);
        notices.iter().flatten().map(|notice| format!("{notice}\n")).collect::<String>()
    };
    let mut options = ReadOptions::default();
    let plain = messages(&options);
    assert!(plain.contains("input for sokoban") && !plain.contains("--") && !plain.contains("use "), "{plain}");
    options.vocabulary = |_| Some("the menu".into());
    assert!(messages(&options).contains("for another alphabet, use the menu"));
}
