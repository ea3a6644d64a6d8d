//! Bloxorz for the commands.

use std::collections::BTreeSet;
use std::io::Read;

use anyhow::ensure;
use bloxorz_solver::{
    Action, Algorithm, Device, Fault, Illegal, Piece, Pose, Reader, Route, Solver, Stage, State, Step, Tile,
};
use grid_core::random::{GenerateError, Recipe};
use grid_core::text::{Excerpt, Statement, TextFault, Tiles, exactly_one};
use grid_core::{Direction, Goal, Grid, Limit, Limits, Pos, Position, Solution};

use super::case::Case;
use super::conversion::{Converted, no_such_target};
use super::guess::{self, Signs};
use super::source::{Advised, Source, Warning, has_header, problem, problems, translated, warning};
use super::traits::{
    Answered, Converts, Draws, Game, Generates, JudgeFormat, Misreading, Plays, Reads, Solves, Stresses, Terrain,
};
use crate::args::Target;
use crate::draw::{Fitting, Frame, Ground, Scene, Shape, Sprite, place};
use crate::io::Input;
use crate::io::diagnostic::Problem;

#[derive(Debug, Default)]
pub(crate) struct Bloxorz {
    pub(crate) algorithm: Algorithm,
    /// Whether the route follows the count in the judge's format.
    pub(crate) prints_route: bool,
}

impl Game for Bloxorz {
    const PLURAL: &'static str = "boards";
    const HAS_JUDGE: bool = true;
    const HAS_SWITCHES: bool = true;

    type Puzzle = Stage;

    fn size(stage: &Stage) -> (usize, usize) {
        (stage.rows(), stage.cols())
    }

    fn title(stage: &Stage) -> Option<&str> {
        stage.title()
    }
}

impl Reads for Bloxorz {
    const SIGNS: &'static Signs = guess::BLOXORZ;

    type Notes = ();

    fn read(source: impl Read, tiles: Tiles) -> impl Source<Puzzle = Stage, Notes = ()> {
        Reader::with_tiles(source, tiles)
    }

    fn read_excerpt(excerpt: Excerpt) -> impl Source<Puzzle = Stage> {
        Reader::from(excerpt)
    }

    fn statement() -> Option<Statement> {
        Some(bloxorz_solver::statement())
    }

    fn validate(source: &mut dyn Read, statement: &Statement) -> (usize, Vec<Problem>) {
        problems(bloxorz_solver::validate(source, statement))
    }

    fn from_board(board: &str, tiles: &Tiles) -> Result<(Stage, Vec<Warning>), Problem> {
        // A stage's legend and properties come in its board, after or before its rows.
        if has_header(board) || (board.contains(':') && tiles.get(':').is_none()) {
            let mut input = Input::new(String::new(), Box::new(board.as_bytes()));
            let mut reader = Reader::with_tiles(&mut input, tiles.clone());
            return Ok((exactly_one(&mut reader).map_err(problem)?, Source::warnings(&mut reader, true)));
        }
        Ok((Stage::from_rows(&translated(board, tiles)).map_err(problem)?, Vec::new()))
    }
}

impl Advised for Fault {
    fn is_unknown_tile(&self) -> bool {
        matches!(self, Self::UnknownTile { .. })
    }

    fn text_fault(&self) -> Option<&TextFault> {
        if let Self::Text(fault) = self { Some(fault) } else { None }
    }
}

impl<R: Read> Source for Reader<R> {
    type Puzzle = Stage;
    type Notes = ();

    #[inline(always)]
    fn next_puzzle(&mut self) -> Option<Result<Stage, Problem>> {
        Some(self.next()?.map_err(problem))
    }

    #[inline]
    fn recycle(&mut self, puzzle: Stage) {
        self.recycle(puzzle);
    }

    fn excerpt(&mut self) -> Option<Excerpt> {
        self.excerpt()
    }

    fn warnings(&mut self, may_wait: bool) -> Vec<Warning> {
        self.warnings(may_wait).into_iter().map(warning).collect()
    }

    fn has_ended(&self) -> bool {
        self.has_ended()
    }

    fn is_judge(&self) -> bool {
        !self.is_blox()
    }
}

impl Solves for Bloxorz {
    const JUDGE_FORMAT: Option<JudgeFormat> = Some(JudgeFormat {
        heading: None,
        impossible: "Impossible",
        solved: "a number from 1",
        alphabet: "0123456789",
    });

    type Solver = Solver;

    fn goal(&self) -> Goal {
        Goal::Moves
    }

    fn solver(&self, limits: &Limits) -> Solver {
        Solver::new().with_algorithm(self.algorithm).with_limits(limits.clone())
    }

    fn may_be_slow(stage: &Stage) -> bool {
        !stage.is_plain()
    }

    #[inline]
    fn solve_for_judge(&self, solver: &mut Solver, stage: &Stage) -> Answered<Self> {
        if self.prints_route { Self::solve(solver, stage) } else { solver.count(stage).map(Solution::count) }
    }

    #[inline]
    fn write_for_judge(&self, _index: usize, best: Option<&Solution<Route>>, out: &mut Vec<u8>) {
        let Some(best) = best else { return out.extend_from_slice(b"Impossible\n") };
        out.extend_from_slice(itoa::Buffer::new().format(best.metrics.moves).as_bytes());
        if let Some(route) = best.route.as_ref().filter(|_| self.prints_route) {
            out.push(b' ');
            out.extend(route.into_iter().map(|step| step.letter() as u8));
        }
        out.push(b'\n');
    }
}

impl Draws for Bloxorz {
    const HEAT: [&'static str; 2] = [
        "the fewest moves to touch each cell",
        "A lying block counts too. To win it must stand on the hole, which may take longer or be impossible.",
    ];

    fn scene(stage: &Stage) -> Scene {
        let ground = |tile: Tile| match tile {
            Tile::Void => Ground::Void,
            Tile::Fragile => Ground::Fragile,
            Tile::Hole => Ground::Hole,
            Tile::Letter(letter) => match stage.device(letter) {
                Some(Device::Soft(_)) => Ground::SoftSwitch,
                Some(Device::Hard(_)) => Ground::HardSwitch,
                Some(Device::Split(..)) => Ground::Splitter,
                _ => Ground::Bridge,
            },
            _ => Ground::Floor,
        };
        let cells = Grid::from_fn(stage.rows(), stage.cols(), |at| (ground(stage.tile(at)), stage.tile(at).letter()));
        let fitting = |(letter, device): (char, &Device)| {
            let (ground, meaning) = (ground(Tile::Letter(letter)), meaning(device));
            let mut fitting = Fitting { letter, ground, meaning, bridges: Vec::new(), targets: Vec::new() };
            match *device {
                Device::Soft(ref actions) | Device::Hard(ref actions) => {
                    fitting.bridges =
                        actions.iter().map(|&(_, bridge)| bridge).collect::<BTreeSet<_>>().into_iter().collect()
                }
                Device::Split(first, second) => fitting.targets = vec![first, second],
                _ => fitting.bridges = vec![letter],
            }
            fitting
        };
        Scene { cells, fittings: stage.legend().map(fitting).collect() }
    }

    fn frame(stage: &Stage, state: &State) -> Frame {
        let sprites = match state.piece() {
            Piece::Whole(block) => {
                let shape = match block.pose {
                    Pose::Standing => Shape::Standing,
                    Pose::Across => Shape::Across,
                    Pose::Down => Shape::Down,
                };
                vec![Sprite { at: block.at, shape, glyph: 'X' }]
            }
            Piece::Split { active, resting } => vec![
                Sprite { at: active, shape: Shape::ActiveCube, glyph: '1' },
                Sprite { at: resting, shape: Shape::RestingCube, glyph: '2' },
            ],
        };
        let bridges = stage.legend().filter(|(_, device)| matches!(device, Device::Bridge { .. }));
        let bridges_off = bridges.map(|(letter, _)| letter).filter(|&letter| !state.is_on(letter)).collect();
        Frame { bridges_off, ..Frame::of(sprites) }
    }

    fn ends_panel(step: Step, next: Option<Step>) -> bool {
        step != Step::Swap || next.is_none()
    }

    fn obstacle(illegal: &Illegal) -> Option<Pos> {
        match *illegal {
            Illegal::Void { at } | Illegal::BridgeOff { at, .. } | Illegal::Fragile { at } => Some(at),
            _ => None,
        }
    }

    fn heat(position: &Position<Stage>, limits: &Limits) -> Result<Grid<Option<u32>>, Limit> {
        Solver::new().with_limits(limits.clone()).distances_from(position)
    }
}

/// What a letter of a stage does, in words.
fn meaning(device: &Device) -> String {
    let act = |&(action, bridge): &(Action, char)| match action {
        Action::Open => format!("opens {bridge}"),
        Action::Close => format!("closes {bridge}"),
        _ => format!("toggles {bridge}"),
    };
    let acts = |actions: &[(Action, char)]| actions.iter().map(act).collect::<Vec<_>>().join(", ");
    match *device {
        Device::Soft(ref actions) => format!("soft switch: {}", acts(actions)),
        Device::Hard(ref actions) => format!("hard switch: {}", acts(actions)),
        Device::Split(first, second) => format!("splitter: cubes to {} and {}", place(first), place(second)),
        Device::Bridge { on: true } => "bridge, on at first".into(),
        _ => "bridge, off at first".into(),
    }
}

impl Plays for Bloxorz {
    const SWAP: Option<Step> = Some(Step::Swap);

    fn step_toward(_state: &State, toward: Direction) -> Step {
        Step::Roll(toward)
    }

    fn describe(step: Step) -> (&'static str, Option<Direction>) {
        if let Step::Roll(toward) = step { ("roll", Some(toward)) } else { ("swap cubes", None) }
    }
}

impl Generates for Bloxorz {
    const MAX_SIZE: (usize, usize) = (Stage::MAX_SIDE, Stage::MAX_CELLS);

    fn generate(recipe: &Recipe, _boxes: usize, seed: u64, index: u64) -> Result<Stage, GenerateError> {
        bloxorz_solver::generate(recipe, seed, index)
    }
}

impl Stresses for Bloxorz {
    const TERRAIN: Terrain = Terrain { floor: b'.', fragile: Some(b'E'), target: b'O', border: 1, spares: &[b"X"] };
    const MISREADINGS: &'static [Misreading] = &[
        Misreading { board: |board| board.replacen('X', "?", 1).replace('X', ".").replace('?', "X"), cause: STANDING },
        Misreading { board: |board| board.replacen('X', ".", 1), cause: STANDING },
        Misreading { board: |board| board.replace('E', "."), cause: "it lets the block stand on a fragile tile `E`" },
        Misreading {
            board: |board| board.replace('E', "#"),
            cause: "it does not let the block lie on a fragile tile `E`",
        },
    ];
    const MISSES_ROUTES: &'static str =
        "it misses a way: it may refuse a legal roll, as at an edge or onto `E`, or leave the pose out of a state";

    fn blame_count(stage: &Stage, moves: u64) -> Option<&'static str> {
        let touches_hole = Solver::new().distances(stage).ok()?[stage.hole()].map(u64::from) == Some(moves);
        touches_hole.then_some("it ends when the block lies on the hole, but the block must stand there")
    }
}

const STANDING: &str = "it takes the block for standing at the start, but two `X` are a lying block";

impl Converts for Bloxorz {
    fn convert(cases: &[(Case<Stage>, ())], target: Target) -> anyhow::Result<Converted> {
        Ok(match target {
            Target::Judge => Converted::each(cases, |case, out| {
                let parts = Parts::of(&case.puzzle);
                ensure!(case.puzzle.is_plain(), "a judge's board cannot have switches or bridges");
                out.lose("the stages' properties", !parts.properties.is_empty());
                out.push_judge(case.title.as_deref(), Self::size(&case.puzzle), &parts.body);
                Ok(())
            })
            .end_judge(),
            Target::Blox => Converted::each(cases, |case, out| {
                let (rows, cols) = Self::size(&case.puzzle);
                ensure!(
                    rows.max(cols) <= Stage::MAX_LEGEND_SIDE,
                    "a stage may be {} cells a side",
                    Stage::MAX_LEGEND_SIDE
                );
                let title = case.title.as_deref().map(|title| title.replace(['\n', '\r', '\0'], " "));
                out.lose("line breaks in titles", title.as_deref() != case.title.as_deref());
                let Parts { properties, body } = Parts::of(&case.puzzle);
                let head = title.map_or(String::new(), |title| format!("title: {title}\n")) + &properties;
                out.text.extend(format!("{head}{}{body}---\n", if head.is_empty() { "" } else { "\n" }).bytes());
                Ok(())
            }),
            Target::Json => Converted::each(cases, |case, out| {
                let Parts { properties, body } = Parts::of(&case.puzzle);
                let end = if case.puzzle.is_plain() && !properties.is_empty() { "---" } else { "" };
                out.push_json(case.title.as_deref(), &(properties + &body.replace("\n\n", "\n") + end))
            }),
            _ => return Err(no_such_target("stages", "judge, blox or json")),
        })
    }
}

/// A stage as it prints, less its title.
struct Parts {
    properties: String,
    /// The grid, and any legend.
    body: String,
}

impl Parts {
    fn of(stage: &Stage) -> Self {
        let text = stage.to_string();
        let has_properties = text.lines().next().is_some_and(|line| line.contains(':'));
        let (head, body) = text.split_once("\n\n").filter(|_| has_properties).unwrap_or(("", &text));
        let is_title = |line: &str| line.split(':').next().is_some_and(|key| key.eq_ignore_ascii_case("title"));
        let properties = head.lines().filter(|line| !is_title(line)).flat_map(|line| [line, "\n"]).collect();
        Self { properties, body: body.strip_suffix("---\n").unwrap_or(body).into() }
    }
}
