//! `gridproof export`.

use crate::{
    exit::{Error, Outcome, Status},
    names::PuzzleName,
    terminal::{self, quoted, shown},
};
use gridproof_formats::TestSet;
use gridproof_oracle_tests::{Layout, Puzzle};
use std::{path::PathBuf, sync::atomic::Ordering::Relaxed};

/// Write a test set: the samples, boards that catch the known mistakes, and the slowest boards
#[derive(clap::Args)]
#[command(after_help = "Example:
  gridproof export marbles marbles-tests

online-judge-tools can then run it: oj test -d marbles-tests -c 'python3 main.py'")]
pub struct Args {
    /// The puzzle
    #[arg(value_parser = PuzzleName)]
    puzzle: Puzzle,
    /// A folder that is empty, or is not there yet
    dir: PathBuf,
    /// How the files are laid out
    #[arg(long, value_enum, default_value_t = FileLayout::Oj)]
    format: FileLayout,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FileLayout {
    /// NAME.in and NAME.out, as online-judge-tools reads them
    Oj,
}

/// How many generated boards the tricky ones are chosen from.
const POOL: u64 = 5_000;

struct Case {
    name: String,
    board: Layout,
    answer: i32,
}

pub fn run(args: &Args) -> Outcome {
    let FileLayout::Oj = args.format;
    // A folder that will not do is refused before the search, which leaves nothing if it is killed.
    drop(TestSet::begin(&args.dir).map_err(Error::bad)?);
    let cases = cases(args.puzzle);

    let interrupted = terminal::catch_interrupts();
    let mut set = TestSet::begin(&args.dir).map_err(Error::bad)?;
    for Case { name, board, answer } in &cases {
        set.add(name, &board.to_string(), &answer.to_string()).map_err(Error::bad)?;
    }
    if interrupted.load(Relaxed) {
        return Ok(Status::Interrupted);
    }
    set.finish().map_err(Error::bad)?;

    terminal::print(&listing(args.puzzle, &cases))?;
    terminal::note(format_args!(
        "wrote {} cases to {}; run them with: oj test -d {} -c COMMAND",
        cases.len(),
        shown(&args.dir),
        quoted(&args.dir.to_string_lossy())
    ));
    Ok(Status::Agreed)
}

/// Numbered so that they sort from the samples to the slowest.
fn cases(puzzle: Puzzle) -> Vec<Case> {
    let samples = puzzle.samples().into_iter().map(|sample| ("sample", sample.case));
    // A released case keeps its board, so later faults have no say in these.
    let mut faults = puzzle.faults();
    let later: Vec<_> = faults.extract_if(.., |fault| fault.name() == "starts-are-walls").collect();
    let tricky = puzzle.cover(&faults, POOL).into_iter().map(|board| ("tricky", board));
    let case = |(number, (kind, board)): (usize, (&str, Layout))| Case {
        name: format!("{number:02}-{kind}"),
        answer: puzzle.rules().solve(&board),
        board,
    };
    let mut boards: Vec<_> = samples.chain(tricky).chain(puzzle.extremes()).collect();
    for fault in later {
        if boards.iter().all(|(_, board)| fault.solve(board) == puzzle.fast().solve(board)) {
            boards.extend(puzzle.cover(&[fault], POOL).into_iter().map(|board| ("tricky", board)));
        }
    }
    (1..).zip(boards).map(case).collect()
}

/// Each case, and the planted faults that no earlier case catches.
fn listing(puzzle: Puzzle, cases: &[Case]) -> String {
    let mut uncaught = puzzle.faults();
    let width = cases.iter().map(|case| case.name.len()).max().unwrap_or(0);
    let line = |name: &str, size: &str, answer: &str, catches: &str| {
        format!("{name:width$}  {size:>9}  {answer:>6}  {catches}").trim_end().to_owned() + "\n"
    };
    let mut text = line("case", "size", "answer", "first to catch");
    for Case { name, board, answer } in cases {
        let caught = uncaught.extract_if(.., |fault| fault.solve(board) != *answer);
        let caught: Vec<String> = caught.map(|fault| fault.name().into()).collect();
        text += &line(name, &board.size().to_string(), &answer.to_string(), &caught.join(", "));
    }
    if !uncaught.is_empty() {
        let names: Vec<&str> = uncaught.iter().map(|fault| fault.name()).collect();
        text += &format!("No single case catches: {}\n", names.join(", "));
    }
    text
}
