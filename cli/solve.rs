//! `gridproof solve`.

use crate::{
    exit::{Outcome, Status},
    input,
    names::{self, PuzzleParser},
    terminal,
};
use gridproof_oracle_tests::{Layout, Puzzle};
use std::path::PathBuf;

/// Print a board's answer, as the judge expects it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo '[[1,4],[0,0],[2,3]]' | gridproof solve carts
  gridproof gen coins --cases 5 | gridproof solve coins --many --solver rules")]
pub struct Args {
    /// The puzzle
    #[arg(value_parser = PuzzleParser)]
    puzzle: Puzzle,
    /// The board, as the judge writes it or as you pasted it [default: standard input]
    file: Option<PathBuf>,
    /// Who solves it (see `gridproof list`)
    #[arg(long, value_name = "NAME", default_value = "fast")]
    solver: String,
    /// Read boards in the judge's format laid end to end, and answer each as it comes
    #[arg(long)]
    many: bool,
}

pub fn run(args: &Args) -> Outcome {
    let solver = names::solver(args.puzzle, &args.solver)?;
    let answer = |board: Layout| terminal::print(&format!("{}\n", solver.solve(&board)));
    if args.many {
        input::boards(args.puzzle, args.file.as_deref())?.try_for_each(|board| answer(board?))?;
    } else {
        answer(input::board(args.puzzle, args.file.as_deref())?)?;
    }
    Ok(Status::Success)
}
