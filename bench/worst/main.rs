//! Searches for the board on which `fast` does worst against the textbook search.

mod climb;
mod edits;
mod sketch;

use clap::Parser;
use climb::{Race, RaceTimes};
use fastrand::Rng;
use gridproof_fast::Backend;
use gridproof_oracle_tests::{Layout, Puzzle};
use sketch::Sketch;
use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// Boards with more cells than this are climbed as sketches: one cell makes no difference to them.
const MOST_CELLS_TO_EDIT: usize = 400;

/// Climbs on the time that `fast` takes against the textbook search, for each puzzle and back end.
/// Exits 1 if `fast` is the slower one on a board that takes the textbook over 10 microseconds.
#[derive(Parser)]
struct Args {
    /// The puzzles [default: all]
    #[arg(value_parser = puzzle)]
    puzzles: Vec<Puzzle>,
    /// Climbs for each puzzle and back end, each from a board of its own
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u64).range(1..))]
    climbs: u64,
    /// Milliseconds of processor time for each climb
    #[arg(long, default_value_t = 2000)]
    millis: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where the worst boards are written, in place of those of the last run
    #[arg(long, default_value = "target/worst")]
    out: PathBuf,
}

fn puzzle(name: &str) -> Result<Puzzle, &'static str> {
    Puzzle::named(name).ok_or("there is no such puzzle")
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut args = Args::parse();
    if args.puzzles.is_empty() {
        args.puzzles = Puzzle::all().collect();
    }
    fs::create_dir_all(&args.out)?;
    let mut code = ExitCode::SUCCESS;
    println!("| puzzle | back end | size | `fast` | textbook | textbook ÷ `fast` |");
    println!("|---|---|---|--:|--:|--:|");
    for &puzzle in &args.puzzles {
        for (backend, fast) in Backend::all().zip(puzzle.backends()) {
            let (board, times) = worst(&args, puzzle, &Race::new(puzzle, fast));
            let name = puzzle.name();
            let backend = backend.name();
            let size = board.size();
            fs::write(args.out.join(format!("{name}-{backend}.in")), board.to_string())?;
            println!("| `{name}` | {backend} | {size} | {times} |");
            if times.is_lost() {
                code = ExitCode::FAILURE;
            }
        }
    }
    println!("\nThe boards are in {}.", args.out.display());
    Ok(code)
}

/// The worst among the puzzle's extreme boards and the tops of its climbs.
fn worst(args: &Args, puzzle: Puzzle, race: &Race) -> (Layout, RaceTimes) {
    let rng = &mut Rng::with_seed(args.seed);
    let time = Duration::from_millis(args.millis);
    let hard = puzzle.generator("climb", args.seed, None).expect("every puzzle has it");
    let (extremes, count) = puzzle.extreme_generator();
    let mut boards: Vec<Layout> = (0..count).map(|index| extremes.case(index)).collect();
    for climb in 0..args.climbs {
        // One climb in eight is on a small board even so, since those have a search of their own.
        boards.push(if puzzle.largest().cells() > MOST_CELLS_TO_EDIT && climb % 8 != 7 {
            let first = Sketch::new(puzzle, rng.u64(..));
            race.climb(first, time, |sketch| Some(sketch.edited(rng)), Sketch::board).board()
        } else {
            race.climb(hard.case(climb), time, |board| edits::edited(board, rng), Layout::clone)
        });
    }
    let timed = boards.into_iter().map(|board| (race.time_precisely(&board), board));
    let (times, board) =
        timed.max_by(|a, b| a.0.badness().total_cmp(&b.0.badness())).expect("there was a climb");
    (board, times)
}
