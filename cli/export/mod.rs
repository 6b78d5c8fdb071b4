//! `gridproof export`.

mod folder;
mod puzzle;

use crate::{
    exit::{Error, Outcome, Status},
    interrupt::{catch_interrupts, is_interrupted},
    overrides::OverrideFlags,
    problem::{ProblemArg, ProblemParser},
    shell::quoted,
    show::counted,
    terminal::{self, shown},
    values::{self, Seed},
};
use gridproof_formats::TestSet;
use gridproof_hunt::Overrides;
use std::path::PathBuf;

/// Write a test set: inputs with their right answers, as NAME.in and NAME.out
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof export marbles marbles-tests
  gridproof export examples/problems/mean-speed speed-tests --cases 20

online-judge-tools can then run a set: oj test -d marbles-tests -c 'python3 main.py'")]
pub struct Args {
    /// A problem's folder, or a built-in puzzle
    #[arg(value_parser = ProblemParser)]
    problem: ProblemArg,
    /// Where to write it: a folder that is empty, or is not there yet
    dir: PathBuf,
    /// The most cases to write, up to 999
    #[arg(long, value_name = "N", default_value = "100", value_parser = most_cases)]
    cases: usize,
    /// For a folder's generated inputs: a number, or `random` to draw one and print it [default: 1]
    #[arg(long, value_name = "N", value_parser = values::seed)]
    seed: Option<Seed>,
    /// How the files are laid out
    #[arg(long, value_enum, default_value_t = FileLayout::Oj)]
    format: FileLayout,
    #[command(flatten)]
    parts: OverrideFlags,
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

/// A case's file name, which sorts in the order of the cases. It must not depend on how many cases
/// there are, so numbers are padded to two digits, and those with three get an `x` to sort after
/// `99`.
fn case_name(number: usize, kind: &str) -> String {
    let mark = if number > 99 { "x" } else { "" };
    format!("{mark}{number:02}-{kind}")
}

pub fn run(args: &Args) -> Outcome {
    let FileLayout::Oj = args.format;
    // This refuses an unusable folder before the search. The real set is begun only later, so that
    // a search that is killed leaves no files.
    drop(TestSet::begin(&args.dir).map_err(Error::bad)?);
    let written = match &args.problem {
        ProblemArg::Puzzle(_)
            if args.seed.is_some() || args.parts.overrides() != Overrides::default() =>
        {
            return Err(Error::bad(
                "a built-in puzzle has one test set: only --cases and --format go with it",
            ));
        }
        ProblemArg::Puzzle(puzzle) => Some(puzzle::write(*puzzle, args)?),
        ProblemArg::Path(path) => folder::write(path, args)?,
    };
    let Written { set, cases, listing } = match written {
        Some(written) if !is_interrupted() => written,
        _ => return Ok(Status::Interrupted),
    };
    set.finish().map_err(Error::bad)?;

    terminal::print(&listing)?;
    terminal::note(format_args!(
        "wrote {} to {}; run them with: oj test -d {} -c COMMAND",
        counted(cases as u64, "case"),
        shown(&args.dir),
        quoted(&args.dir.to_string_lossy())
    ));
    Ok(Status::Success)
}

/// A set whose files are not yet in their place.
struct Written {
    set: TestSet,
    cases: usize,
    listing: String,
}

/// Starts to write the set. From here on Ctrl-C does not end the process at once, so that the
/// unfinished files can be removed.
fn begin(args: &Args) -> Result<TestSet, Error> {
    catch_interrupts();
    TestSet::begin(&args.dir).map_err(Error::bad)
}
