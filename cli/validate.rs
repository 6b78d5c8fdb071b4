//! `gridproof validate`.

use crate::{
    cases::{self, IncludeFlag},
    exit::{Error, Outcome, Status},
    input,
    problem::{ProblemArg, ProblemParser},
    show::{counted, excerpt},
    terminal,
};
use gridproof_formats::{read_text_up_to, with_plain_lines};
use gridproof_hunt::Folder;
use gridproof_oracle_tests::Puzzle;
use std::path::{Path, PathBuf};

/// How much of a validator's message is shown.
const MOST_LINES: usize = 12;

/// Say whether inputs keep to a problem's format and limits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof validate examples/problems/2206 examples/problems/2206/*.in
  gridproof gen coins | gridproof validate coins -

It exits with 0 if all are legal, and with 2 if not.")]
pub struct Args {
    /// A problem's folder, a FILE.spec, or a built-in puzzle
    #[arg(value_parser = ProblemParser)]
    problem: ProblemArg,
    /// The files, with one input in each (`-` for standard input)
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    include: IncludeFlag,
}

pub fn run(args: &Args) -> Outcome {
    match &args.problem {
        ProblemArg::Puzzle(puzzle) => validate(&args.inputs, |text| Ok(why_illegal(*puzzle, text))),
        ProblemArg::Path(path) => {
            let cases = cases::open(path, args.include.overrides(), 0)?;
            validate(&args.inputs, |text| cases.why_illegal(text))
        }
    }
}

fn validate(
    paths: &[PathBuf],
    why_illegal: impl Fn(&str) -> Result<Option<String>, gridproof_hunt::Error>,
) -> Outcome {
    let mut refused = 0;
    for path in paths {
        let (name, text) = match read(path) {
            Ok(read) => read,
            Err(Error::Bad(cause)) => {
                terminal::tell(cause);
                refused += 1;
                continue;
            }
            Err(error) => return Err(error),
        };
        match why_illegal(&text) {
            Ok(None) => terminal::print_verdict(&format!("{name}: legal\n"))?,
            Ok(Some(why)) => {
                terminal::tell(format_args!("{name}: {}", excerpt(&why, MOST_LINES).join("\n")));
                refused += 1;
            }
            Err(error) => return cases::outcome_of(error),
        }
    }
    if refused > 0 {
        return Err(Error::bad(format!(
            "refused {refused} of {}",
            counted(paths.len() as u64, "input")
        )));
    }
    Ok(Status::Success)
}

/// The input's name, and its text with LF after every line.
fn read(path: &Path) -> Result<(String, String), Error> {
    let (file, name) = input::open(Some(path))?;
    let text = read_text_up_to(file, &name, Folder::MAX_INPUT).map_err(Error::bad)?;
    let plain = with_plain_lines(text.clone());
    if plain != text {
        terminal::note(format_args!(
            "{name} has CR line ends or no final newline, and was read with LF after every line"
        ));
    }
    Ok((name, plain))
}

/// Only the judge's own format is legal, though `solve` reads looser ones.
fn why_illegal(puzzle: Puzzle, text: &str) -> Option<String> {
    puzzle.parse(text).err().map(|error| error.to_string())
}
