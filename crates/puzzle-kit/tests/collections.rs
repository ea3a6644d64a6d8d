//! Packs, repeats and saved progress.

use grid_core::Symmetry;
use puzzle_kit::distinct::drop_repeats;
use puzzle_kit::play::{Attempt, Command, Progress, Session};
use puzzle_kit::reading::{Case, Input, ReadOptions, read};
use puzzle_kit::{Direction, Expansion, Game, Generator, Goal, Limits, Pack, Pos, Position, Solver, Tier};

fn cases(game: Game, text: &str) -> Vec<Case> {
    let reading = read(game, Input::new("", text.as_bytes(), None), &ReadOptions::default());
    assert!(reading.is_sound(), "{text}");
    reading.cases
}

fn turned(board: &str, symmetry: Symmetry) -> String {
    let rows: Vec<&[u8]> = board.lines().map(str::as_bytes).collect();
    let size = symmetry.size((rows.len(), rows[0].len()));
    let tile = |at: Pos| {
        let from = symmetry.inverse().cell(at, size);
        [char::from(rows[from.row as usize][from.col as usize])]
            .into_iter()
            .chain((at.col as usize + 1 == size.1).then_some('\n'))
    };
    Pos::all(size.0, size.1).flat_map(tile).collect()
}

#[test]
fn a_level_that_is_turned_decorated_and_walked_about_in_repeats_itself_and_gives_up_its_solution() {
    let generator = Generator::new(Game::Sokoban, (7, 8));
    for (index, symmetry) in (0..48).zip(Symmetry::all().cycle()) {
        let [level, other] = [index, index + 100].map(|index| generator.puzzle(index).unwrap());
        let start = Position::start(level.clone());
        let walk = Pos::all(7, 8).filter_map(|to| start.walk_to(to)).max_by_key(|walk| walk.letters().len()).unwrap();
        let board = puzzle_kit::draw::text::excerpt(&level.scene(), &start.after(&walk).unwrap().frame());
        let copy = turned(&format!("{board}##*##*##\n########\n"), symmetry);
        let route = Solver::new().solve(&cases(Game::Sokoban, &copy)[0].position, &Limits::default()).route.unwrap();

        let mut all = cases(Game::Sokoban, &format!("{level}\n{other}\n{copy}\nSolution\n{route}\n"));
        let repeats: Vec<_> = drop_repeats(&mut all).iter().map(|it| (it.dropped, it.kept, it.solutions)).collect();
        assert_eq!((repeats, all.len()), (vec![(2, 0, 1)], 2), "{level}{copy}");
        let gained = all[0].best_saved(Goal::Pushes, Expansion::default()).0.unwrap();
        assert_eq!(gained.metrics().pushes, route.metrics().pushes);
    }
}

#[test]
fn what_changes_the_play_makes_another_puzzle() {
    let repeats = |game: Game, text: &str| drop_repeats(&mut cases(game, text)).len();
    // The player is on the other side of the box; a box on a goal can still move; a box can reach no goal.
    assert_eq!(repeats(Game::Sokoban, "7#|#@$-.-#|7#\n\n7#|#-$@.-#|7#"), 0);
    assert_eq!(repeats(Game::Sokoban, "8#|#@$.-*-#|8#\n\n8#|#@$.-#-#|8#"), 0);
    assert_eq!(repeats(Game::Sokoban, "8#|#@$.#--#|8#\n\n8#|#@$.#$.#|8#"), 0);
    let stage = "title: 1\nX.a.A.sO\nA: bridge off\na: soft open A\ns: split 1,2 1,4\n---\n";
    let mirrored = "title: 2\nOb.C.z.X#\nC: bridge off\nz: soft open C\nb: split 1,7 1,5\n---\n";
    assert_eq!(repeats(Game::Bloxorz, &format!("{stage}{mirrored}")), 1);
    for (old, new) in [("soft", "hard"), ("open", "toggle"), ("off", "on"), ("1,7 1,5", "1,5 1,7")] {
        assert_eq!(repeats(Game::Bloxorz, &format!("{stage}{}", mirrored.replace(old, new))), 0, "{new}");
    }
}

#[test]
fn a_pack_refuses_repeats_and_comes_in_rising_difficulty() {
    let mut generator = Generator::new(Game::Sokoban, (8, 8));
    (generator.tier, generator.boxes) = (Some(Tier::Easy), 2..=4);
    let mut pack = Pack::new(&generator, 5);
    for index in 0..20 {
        assert!(pack.missing() == 0 || pack.ready().is_empty());
        pack.offer(generator.draft(index / 2)).unwrap();
    }
    let starts: Vec<Position> = pack.ready().into_iter().map(Position::start).collect();
    let difficulty = |start: &Position| Solver::new().rate(start, &Limits::default()).rating.unwrap().difficulty;
    assert!(starts.len() == 5 && starts.iter().map(difficulty).is_sorted());
    assert!(starts.windows(2).all(|pair| pair[0] != pair[1]));
}

const ROOMS: &str = "One\n7#|#@-$-.#|7#\n\nTwo\n8#|#@--$-.#|8#\n\nThree\n6#|#@$-.#|6#\n";

fn session(text: &str, progress: &Progress) -> Session {
    let attempts =
        cases(Game::Sokoban, text).into_iter().map(|case| Attempt::new(case, Goal::default(), Expansion::default()));
    let mut session = Session::new(attempts.collect(), false).unwrap();
    session.restore(progress);
    session
}

/// The progress after a session of these commands, as it comes back from its text.
fn after_play(text: &str, mut progress: Progress, commands: &[Command]) -> Progress {
    let mut session = session(text, &progress);
    commands.iter().for_each(|&command| session.obey(command));
    session.save_into(&mut progress);
    Progress::parse(progress.to_string().as_bytes()).unwrap()
}

const RIGHT: Command = Command::Move(Direction::Right);

#[test]
fn play_goes_on_where_it_stopped_even_in_a_file_with_other_titles_and_another_order() {
    let first = after_play(ROOMS, Progress::default(), &[RIGHT, RIGHT, RIGHT]);
    assert_eq!(session(ROOMS, &first).current(), 1);
    let second = after_play(ROOMS, first, &[RIGHT, RIGHT, RIGHT, Command::Undo]);
    let next = session("Zwei\n8#|#@--$-.#|8#\n\nEins\n7#|#@-$-.#|7#\n", &second);
    assert_eq!((next.current(), next.attempt().route().letters(), next.attempt().undone()), (0, "rr", "R"));
    assert_eq!(next.attempts()[1].win().unwrap().letters(), "rRR");
}

#[test]
fn a_worse_win_does_not_replace_a_better_one() {
    let best = after_play(ROOMS, Progress::default(), &[RIGHT; 3]);
    let mut worse = session(ROOMS, &Progress::default());
    worse.resume("rlrRR", Expansion::default()).unwrap();
    let mut both = best;
    worse.save_into(&mut both);
    assert_eq!(session(ROOMS, &both).attempts()[0].win().unwrap().letters(), "rRR");
}

/// Players have files like this one, so it must never be changed.
#[test]
fn version_1_of_the_format_opens_whole() {
    let progress = Progress::parse(include_bytes!("progress-1.json")).unwrap();
    let session = session(ROOMS, &progress);
    let [one, two, three] = session.attempts() else { panic!() };
    assert_eq!((one.win().unwrap().letters(), three.assisted_win().unwrap().letters()), ("rRR", "RR"));
    assert_eq!((session.current(), two.route().letters(), two.undone(), two.is_assisted()), (1, "rr", "R", true));
    // A route that does not win is no win.
    assert!(three.win().is_none());
}
