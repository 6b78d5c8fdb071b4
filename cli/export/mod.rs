//! `gridproof export`.

mod puzzle;

use crate::{
    exit::{Error, Outcome, Status},
    names::PuzzleName,
    terminal::{self, quoted, shown},
    values,
};
use gridproof_formats::TestSet;
use gridproof_oracle_tests::Puzzle;
use std::{path::PathBuf, sync::atomic::Ordering::Relaxed};

/// Write a test set: inputs with their right answers, as NAME.in and NAME.out
#[derive(clap::Args)]
#[command(after_help = "Example:
  gridproof export marbles marbles-tests

online-judge-tools can then run it: oj test -d marbles-tests -c 'python3 main.py'")]
pub struct Args {
    /// The puzzle
    #[arg(value_parser = PuzzleName)]
    puzzle: Puzzle,
    /// Where to write it: a folder that is empty, or is not there yet
    dir: PathBuf,
    /// The most cases to write, up to 999
    #[arg(long, value_name = "N", default_value = "100", value_parser = most_cases)]
    cases: usize,
    /// How the files are laid out
    #[arg(long, value_enum, default_value_t = FileLayout::Oj)]
    format: FileLayout,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FileLayout {
    /// NAME.in and NAME.out, as online-judge-tools reads them
    Oj,
}

fn most_cases(text: &str) -> Result<usize, String> {
    match values::count(text)? {
        count @ 1..=999 => Ok(count as usize),
        _ => Err("expected a number from 1 to 999".into()),
    }
}

/// Names that sort in the order of the cases. A case has one name, however many are written, so a
/// third digit comes with a letter that sorts after `99`.
fn case_name(number: usize, kind: &str) -> String {
    let mark = if number > 99 { "x" } else { "" };
    format!("{mark}{number:02}-{kind}")
}

pub fn run(args: &Args) -> Outcome {
    let FileLayout::Oj = args.format;
    // A folder that will not do is refused before the search, which leaves nothing if it is killed.
    drop(TestSet::begin(&args.dir).map_err(Error::bad)?);
    let cases = puzzle::cases(args.puzzle, args.cases);

    let interrupted = terminal::catch_interrupts();
    let mut set = TestSet::begin(&args.dir).map_err(Error::bad)?;
    for puzzle::Case { name, board, answer } in &cases {
        set.add(name, &board.to_string(), &answer.to_string()).map_err(Error::bad)?;
    }
    if interrupted.load(Relaxed) {
        return Ok(Status::Interrupted);
    }
    set.finish().map_err(Error::bad)?;

    terminal::print(&puzzle::listing(args.puzzle, &cases))?;
    terminal::note(format_args!(
        "wrote {} cases to {}; run them with: oj test -d {} -c COMMAND",
        cases.len(),
        shown(&args.dir),
        quoted(&args.dir.to_string_lossy())
    ));
    Ok(Status::Agreed)
}
