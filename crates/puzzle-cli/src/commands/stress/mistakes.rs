//! The mistakes that programs for each game are known to make, and how each shows.

use puzzle_kit::{Direction, Game, Limits, Position, Puzzle, Route};

/// A mistake that amounts to solving another board.
pub(super) struct Misreading {
    pub(super) board: fn(&str) -> String,
    pub(super) cause: &'static str,
}

pub(super) fn misreadings(game: Game) -> &'static [Misreading] {
    const STANDING: &str = "it takes the block for standing at the start, but two `X` are a lying block";
    const OF_BLOXORZ: &[Misreading] = &[
        Misreading { board: |board| board.replacen('X', "?", 1).replace('X', ".").replace('?', "X"), cause: STANDING },
        Misreading { board: |board| board.replacen('X', ".", 1), cause: STANDING },
        Misreading { board: |board| board.replace('E', "."), cause: "it lets the block stand on a fragile tile `E`" },
        Misreading {
            board: |board| board.replace('E', "#"),
            cause: "it does not let the block lie on a fragile tile `E`",
        },
    ];
    if game == Game::Bloxorz { OF_BLOXORZ } else { &[] }
}

/// The usual cause of a route with too many of the goal's first figure, or of none found where there is one.
pub(super) fn of_missed_route(game: Game) -> &'static str {
    match game {
        Game::Bloxorz => {
            "it misses a way: it may refuse a legal roll, as at an edge or onto `E`, or leave the pose out of a state"
        }
        Game::Pushbox => {
            "it misses a way: it may refuse a legal step, as at an edge, or leave the player's side of the box out of a \
             state"
        }
        _ => "it misses a way: a deadlock test may be too eager, or a state may leave out where the player is",
    }
}

/// The cause of a false count, if that count is what a known mistake gives.
pub(super) fn of_count(start: &Position, moves: u64) -> Option<&'static str> {
    let Puzzle::Stage(stage) = start.puzzle() else { return None };
    let touches_hole = start.distances(&Limits::default()).ok()?[stage.hole()].map(u64::from) == Some(moves);
    touches_hole.then_some("it ends when the block lies on the hole, but the block must stand there")
}

/// The cause of an illegal route with boxes, where the route shows it.
pub(super) fn of_illegal_route(start: &Position, route: &Route) -> Option<&'static str> {
    let (game, steps) = (Some(start.game()).filter(|&game| game != Game::Bloxorz)?, || route.letters().chars());
    // The step that goes the same way as this one, and is a push exactly when a box is there.
    let with_right_case = |position: &Position, step: char| game.direction(step).map(|way| position.step_toward(way));
    let mirrored = |axis: [Direction; 2], step: char| {
        let way = game.direction(step).map(|way| if axis.contains(&way) { way.opposite() } else { way });
        game.letters().chars().find(|&other| game.direction(other) == way && game.is_push(other) == game.is_push(step))
    };
    let wins = |mend: &dyn Fn(&Position, char) -> Option<char>| {
        let mut position = start.clone();
        steps().all(|step| mend(&position, step).is_some_and(|step| position.play(step).is_ok())) && position.is_won()
    };
    let has_one_case = steps().all(|step| game.is_push(step)) || !steps().any(|step| game.is_push(step));
    let axes = [[Direction::Up, Direction::Down], [Direction::Left, Direction::Right]];

    let mut end = start.clone();
    let illegal = steps().find(|&step| end.play(step).is_err())?;
    Some(match game.is_push(with_right_case(&end, illegal)?) {
        _ if has_one_case && wins(&with_right_case) => {
            "the case of its letters is wrong: a push is a capital, and a walk is lower case"
        }
        _ if axes.into_iter().any(|axis| wins(&|_, step| mirrored(axis, step))) => {
            "the letters of two opposite directions are swapped"
        }
        true if game.is_push(illegal) => "the cell that a box is pushed onto is not checked",
        true => "the player walks through a box: it must count as a wall during a walk",
        false => return None,
    })
}
