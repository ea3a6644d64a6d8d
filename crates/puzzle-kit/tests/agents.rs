//! The fast step, the values and the scoring of actions, each held against the rules.

use std::collections::{HashSet, VecDeque};

use grid_core::random::Dice;
use puzzle_kit::agent::{Action, Actions, Episodes, Start};
use puzzle_kit::{Game, Generator, Goal, Limits, Pos, Position, Puzzle, Scoring, Solver, Verdict};

/// It has every kind of tile, and its cubes land apart.
const STAGE: &str = "\
.a..E...
X..s.A.O
..B...b.
c.E.....

A: bridge off
B: bridge on
a: soft toggle A
b: hard toggle B
c: soft open A
s: split 1,4 4,6
";

/// Mazes have no wall round them, so a step there may leave the array.
fn starts(count: u64) -> impl Iterator<Item = Position> {
    let random = Game::ALL.iter().flat_map(move |&game| {
        let mut generator = Generator::new(game, if game == Game::Sokoban { (6, 6) } else { (4, 5) });
        generator.boxes = 1..=2;
        (0..count).map(move |index| generator.puzzle(index).unwrap())
    });
    random.chain((0..count).map(|_| Puzzle::parse(Game::Bloxorz, STAGE).unwrap())).map(Position::start)
}

fn actions(game: Game) -> Actions {
    if game == Game::Bloxorz { "udlrs-" } else { "gym-sokoban" }.parse().unwrap()
}

/// The position after an action by the rules, unless it is blocked or does nothing.
fn after(position: &Position, action: Action) -> Option<Position> {
    let step = match action {
        Action::Go(toward) => position.step_toward(toward),
        Action::Walk(toward) => position.step_toward(toward).to_ascii_lowercase(),
        Action::Swap => 'S',
        _ => return None,
    };
    let mut next = position.clone();
    next.play(step).ok().map(|()| next)
}

fn random_action(dice: &mut Dice, actions: &Actions) -> (usize, Action) {
    let number = dice.below(actions.as_slice().len());
    (number, actions.as_slice()[number])
}

fn packed(position: &Position) -> usize {
    position.codes().iter().filter(|&(_, &code)| position.game() != Game::Bloxorz && code == 3).count()
}

/// Breadth first, with a swap for nothing.
fn fewest_moves(start: &Position) -> f64 {
    let (mut queue, mut seen) = (VecDeque::from([(start.clone(), 0.0)]), HashSet::new());
    while let Some((position, moves)) = queue.pop_front() {
        if position.is_won() {
            return moves;
        } else if !seen.insert(position.clone()) {
            continue;
        }
        for &action in Actions::usual(start.game()).as_slice() {
            match after(&position, action) {
                Some(next) if action == Action::Swap => queue.push_front((next, moves)),
                Some(next) => queue.push_back((next, moves + 1.0)),
                None => {}
            }
        }
    }
    f64::INFINITY
}

#[test]
fn the_fast_step_keeps_to_the_rules() {
    let (mut seen, mut wins) = (HashSet::new(), 0);
    for (mut position, seed) in starts(40).zip(0..) {
        let (mut dice, actions, (rows, cols)) =
            (Dice::new(seed, 0), actions(position.game()), position.puzzle().size());
        let size = (rows + dice.below(2), cols + dice.below(2));
        let mut episodes = Episodes::new(3, size);
        episodes.begin(1, Start::new(position.clone(), size).unwrap().into());
        for _ in 0..300 {
            let ((_, action), before) = (random_action(&mut dice, &actions), packed(&position) as f64);
            position = after(&position, action).unwrap_or(position);
            let (step, codes) = (episodes.step(1, action).unwrap(), position.codes());
            let reward = -0.1 + (packed(&position) as f64 - before) + if position.is_won() { 10.0 } else { 0.0 };
            assert_eq!((step.reward, step.is_won), (reward, position.is_won()));
            let padded: Vec<u8> = Pos::all(size.0, size.1).map(|at| codes.get(at).map_or(0, |&code| code)).collect();
            assert_eq!(episodes.codes(), [vec![0; padded.len()], padded.clone(), vec![0; padded.len()]].concat());
            seen.extend(padded);
            if step.is_won {
                wins += 1;
                break;
            }
        }
        assert_eq!(episodes.position(1).unwrap().played(), position.played());
    }
    assert!(wins >= 20 && seen.len() >= 25, "{wins} wins and {} codes", seen.len());
}

#[test]
fn the_values_are_those_of_a_plain_search() {
    let (solver, limits, mut must_swap) = (Solver::new().with_goal(Goal::Moves), Limits::default(), 0);
    for (mut position, seed) in starts(12).zip(0..) {
        let (mut dice, actions) = (Dice::new(seed, 1), actions(position.game()));
        for _ in 0..6 {
            let (values, own) =
                (solver.values_in_slices(&position, &actions, &limits).unwrap().finish(), fewest_moves(&position));
            let value = |&action: &Action| match after(&position, action) {
                Some(next) => fewest_moves(&next) + f64::from(action != Action::Swap),
                None => own + 1.0,
            };
            let expected: Vec<f64> = actions.as_slice().iter().map(value).collect();
            assert_eq!((values.moves_left, &values.of_actions), (own, &expected), "{position}");
            assert_eq!(values.is_best.contains(&true), own > 0.0 && own.is_finite());
            assert!(values.is_best.iter().zip(&expected).all(|(&is_best, &value)| !is_best || value == own));
            must_swap += usize::from(position.game() == Game::Bloxorz && values.is_best[4]);
            for _ in 0..8 {
                let next = after(&position, random_action(&mut dice, &actions).1);
                position = next.filter(|next| !next.is_won()).unwrap_or(position);
            }
        }
    }
    assert!(must_swap > 0);
}

#[test]
fn a_value_that_a_limit_leaves_open_is_no_number() {
    let mut generator = Generator::new(Game::Sokoban, (20, 20));
    generator.boxes = 20..=20;
    let (position, limits) = (Position::start(generator.puzzle(0).unwrap()), Limits::default().with_work(1000));
    let values = Solver::new().values_in_slices(&position, &Actions::usual(Game::Sokoban), &limits).unwrap().finish();
    assert!(values.moves_left.is_nan() && values.of_actions.iter().all(|value| !value.is_finite()));
    assert_eq!(values.is_best, [false; 4]);
}

#[test]
fn an_answer_with_bumps_is_scored_as_its_episode_went() {
    let (solver, mut verdicts) = (Solver::new().with_goal(Goal::Moves), HashSet::new());
    for (start, seed) in starts(30).zip(0..) {
        let (mut dice, actions, mut scoring) = (Dice::new(seed, 2), actions(start.game()), Scoring::default());
        (scoring.bumps, scoring.actions, scoring.partial_credit) = (true, Some(actions.clone()), true);
        let (mut end, mut moves, mut text) = (start.clone(), 0, String::new());
        for _ in 0..=dice.below(200) {
            let (number, action) = random_action(&mut dice, &actions);
            text += &number.to_string();
            if !end.is_won() {
                let next = after(&end, action);
                moves += u64::from(next.is_none() || action != Action::Swap);
                end = next.unwrap_or(end);
            }
        }
        let judgement = solver.check(&start, &text, &scoring, &Limits::default());
        assert_eq!((judgement.moves, judgement.verdict != Verdict::Incomplete), (Some(moves), end.is_won()));
        assert_eq!(judgement.boxes_on_goals, (start.game() == Game::Sokoban).then(|| packed(&end)));
        if !end.is_won() && start.game() != Game::Pushbox {
            let left = fewest_moves(&end);
            assert_eq!(judgement.moves_left, left.is_finite().then_some(left as u64));
            assert_eq!(judgement.lost, left.is_infinite().then_some(true));
        }
        assert_eq!(scoring.after(&start, &text, Default::default()), Ok(end));
        verdicts.insert(judgement.verdict);
    }
    assert!(verdicts.contains(&Verdict::Suboptimal) && verdicts.contains(&Verdict::Incomplete));
}

#[test]
fn codes_give_back_their_position() {
    for (mut position, seed) in starts(20).zip(0..).filter(|(start, _)| start.puzzle().size() != (4, 8)) {
        let (mut dice, game) = (Dice::new(seed, 3), position.game());
        for _ in 0..if game == Game::Bloxorz { 1 } else { 30 } {
            let again = Position::start(Puzzle::from_codes(game, &position.codes()).unwrap());
            assert_eq!(again.fingerprint(), position.fingerprint());
            if let Some(next) = after(&position, random_action(&mut dice, &Actions::usual(game)).1) {
                assert_ne!(next.fingerprint(), position.fingerprint());
                position = next;
            }
        }
    }
}
