//! `cargo xtask bench`: each search reads and solves the same text, and all must agree.

mod baseline;
mod families;
mod programs;
mod questions;
mod shapes;

use std::hint::black_box;
use std::io::Read;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bloxorz_solver::{self as bloxorz, Stage};
use pushbox_solver::{self as pushbox, Maze};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Just the workloads with this in their name
    #[arg(default_value = "")]
    filter: String,
    /// The seed of the random boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Time awkward shapes at two sizes, instead of the random families
    #[arg(long)]
    shapes: bool,
    /// Time many questions about positions of one puzzle, instead
    #[arg(long, conflicts_with = "shapes")]
    questions: bool,
    /// Time the stages of a .blox file, instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["shapes", "questions"])]
    stages: Option<PathBuf>,
}

/// A judge's input, made when it is needed.
struct Workload {
    name: String,
    make: Box<dyn Fn() -> Result<String>>,
    /// How many of the columns that solve can finish it in reasonable time.
    columns: usize,
}

/// The columns that come before those.
const READING_COLUMNS: usize = 2;

/// A way to go through an input. It gives the sum of the answers, if it solves.
type Column = (&'static str, fn(&str) -> Option<u64>);

const BLOXORZ: [Column; 7] = [
    ("bytes", bytes),
    ("parse", |text| (bloxorz::Reader::new(text.as_bytes()).count() == 0).then_some(0)),
    ("auto", |text| {
        let mut solver = bloxorz::Solver::new();
        stages(text, |stage| solver.count(stage).into_route())
    }),
    ("auto, routes", |text| bloxorz_with(bloxorz::Algorithm::Auto, text)),
    ("bfs", |text| bloxorz_with(bloxorz::Algorithm::Bfs, text)),
    ("bidirectional", |text| bloxorz_with(bloxorz::Algorithm::Bidirectional, text)),
    ("`pathfinding`", |text| stages(text, baseline::bloxorz)),
];

const PUSHBOX: [Column; 5] = [
    ("bytes", bytes),
    ("parse", |text| (pushbox::Reader::new(text.as_bytes()).count() == 0).then_some(0)),
    ("auto", |text| pushbox_with(pushbox::Algorithm::Auto, text)),
    ("nested-bfs", |text| pushbox_with(pushbox::Algorithm::NestedBfs, text)),
    ("`pathfinding`", |text| mazes(text, baseline::pushbox)),
];

/// The floor: it copies the bytes through a buffer, as a reader must, and looks at none.
fn bytes(text: &str) -> Option<u64> {
    let (mut source, mut buffer) = (text.as_bytes(), vec![0; 64 << 10]);
    while source.read(&mut buffer).is_ok_and(|count| count > 0) {
        black_box(&buffer);
    }
    None
}

fn stages(text: &str, mut moves: impl FnMut(&Stage) -> Option<u64>) -> Option<u64> {
    Some(bloxorz::Reader::new(text.as_bytes()).filter_map(|stage| moves(&stage.expect("it was generated"))).sum())
}

fn mazes(text: &str, mut moves: impl FnMut(&Maze) -> Option<u64>) -> Option<u64> {
    Some(pushbox::Reader::new(text.as_bytes()).filter_map(|maze| moves(&maze.expect("it was generated"))).sum())
}

fn bloxorz_with(algorithm: bloxorz::Algorithm, text: &str) -> Option<u64> {
    let mut solver = bloxorz::Solver::new().with_algorithm(algorithm);
    stages(text, |stage| solver.solve(stage).route().map(bloxorz::Route::moves))
}

fn pushbox_with(algorithm: pushbox::Algorithm, text: &str) -> Option<u64> {
    let mut solver = pushbox::Solver::new().with_algorithm(algorithm);
    mazes(text, |maze| solver.solve(maze).route().map(pushbox::Route::moves))
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if args.questions {
        return questions::run(args.seed);
    }
    if let Some(path) = args.stages.clone() {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let make =
            Box::new(move || std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display())));
        return table("Bloxorz", &BLOXORZ, &[Workload { name, make, columns: 3 }], "");
    }
    let [boards, mazes] = if args.shapes { shapes::workloads() } else { families::workloads(args.seed) };
    table("Bloxorz", &BLOXORZ, &boards, &args.filter)?;
    table("Pushing Boxes", &PUSHBOX, &mazes, &args.filter)?;
    if !args.shapes {
        programs::table("Bloxorz programs", "bloxorz", "bloxorz_bfs", &chosen(&boards, &args.filter))?;
        programs::table("Pushing Boxes programs", "pushbox", "pushbox_nested_bfs", &chosen(&mazes, &args.filter))?;
    }
    Ok(())
}

fn chosen<'a>(workloads: &'a [Workload], filter: &str) -> Vec<&'a Workload> {
    workloads.iter().filter(|workload| workload.name.contains(filter)).collect()
}

fn table(game: &str, columns: &[Column], workloads: &[Workload], filter: &str) -> Result<()> {
    let most = READING_COLUMNS + workloads.iter().map(|workload| workload.columns).max().unwrap_or(0);
    let names: Vec<&str> = columns[..most].iter().map(|column| column.0).collect();
    println!("\n| {game}, ms | {} |\n|---|{}", names.join(" | "), "--:|".repeat(names.len()));
    for workload in chosen(workloads, filter) {
        let (text, mut agreed) = ((workload.make)()?, None);
        let mut cells = vec!["–".to_owned(); most];
        for (cell, (name, solve)) in cells.iter_mut().zip(columns).take(READING_COLUMNS + workload.columns) {
            let (time, total) = best_time(|| solve(&text));
            ensure!(
                total.is_none_or(|total| *agreed.get_or_insert(total) == total),
                "{name} disagrees on {}",
                workload.name
            );
            *cell = milliseconds(time);
        }
        println!("| {} | {} |", workload.name, cells.join(" | "));
    }
    Ok(())
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1$}", time.as_secs_f64() * 1e3, usize::from(time.as_millis() < 100))
}

/// The best of nine runs, or of as many as start within a second.
fn best_time<T>(run: impl Fn() -> T) -> (Duration, T) {
    let first = Instant::now();
    let timed = |_| {
        let began = Instant::now();
        let result = run();
        (began.elapsed(), result)
    };
    let runs = (0..9).take_while(|&number| number == 0 || first.elapsed().as_secs() < 1).map(timed);
    runs.min_by_key(|(time, _)| *time).expect("it runs at least once")
}
