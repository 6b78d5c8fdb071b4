//! `gridproof explain`.

use crate::{
    exit::{Error, Outcome, Status},
    input,
    names::{self, PuzzleParser},
    saved, terminal,
};
use gridproof_formats::Style;
use gridproof_oracle_tests::Puzzle;
use std::path::{Path, PathBuf};

/// Draw a board and a shortest solution, or show why there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo '[[1,4],[0,0],[2,3]]' | gridproof explain carts
  gridproof gen marbles --cases 1 | gridproof explain marbles --html marbles.html")]
pub struct Args {
    /// The puzzle
    #[arg(value_parser = PuzzleParser)]
    puzzle: Puzzle,
    /// The board, as the judge writes it or as you pasted it [default: standard input]
    file: Option<PathBuf>,
    /// Write a page that plays the solution and works offline (`-` for standard output)
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Let --html replace a file
    #[arg(long, requires = "html")]
    force: bool,
    /// Wrap the frames to this many columns [default: the window's, or 80]
    #[arg(long, value_name = "COLUMNS", conflicts_with = "html")]
    #[arg(value_parser = clap::value_parser!(u16).range(24..=1000))]
    width: Option<u16>,
}

pub fn run(args: &Args) -> Outcome {
    let page_file = args.html.as_deref().filter(|&path| path != "-");
    if let Some(path) = page_file {
        saved::require_writable(path, args.force)?;
    }
    let board = input::board(args.puzzle, args.file.as_deref())?.to_string();
    let format = names::format(args.puzzle);
    let drawn = if args.html.is_some() {
        // The title is the file's name alone, since a page gets shared and should not show its
        // folders.
        let name = args.file.as_deref().filter(|&path| path != "-").and_then(Path::file_name);
        format.page(&board, &name.map_or("A board".into(), |name| name.to_string_lossy()))
    } else {
        let chosen = |width: u16| Style::new(width.into(), terminal::has_colour());
        format.explain(&board, &args.width.map_or_else(terminal::style, chosen))
    };
    let drawn = drawn.map_err(Error::bad)?;
    if let Some(path) = page_file {
        saved::write_out(path, &drawn, args.force)?;
        terminal::note(format_args!("wrote {}: open it in a browser", terminal::shown(path)));
    } else {
        terminal::print(&drawn)?;
    }
    Ok(Status::Success)
}
