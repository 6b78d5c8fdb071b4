//! Boards from a file or from standard input.

use crate::{exit::Error, names, terminal};
use gridproof_formats::{ReadError, Reading};
use gridproof_oracle_tests::{Layout, Puzzle};
use std::{
    fs::File,
    io::{self, BufRead, BufReader, IsTerminal},
    path::Path,
};

/// The input, and its name for messages. No path, or `-`, is standard input.
pub fn open(path: Option<&Path>) -> Result<(Box<dyn BufRead>, String), Error> {
    let Some(path) = path.filter(|&path| path != "-") else {
        if io::stdin().is_terminal() {
            terminal::note("reading from the keyboard: paste the input, then press Ctrl-D");
        }
        return Ok((Box::new(io::stdin().lock()), "standard input".into()));
    };
    let name = terminal::shown(path);
    let file =
        File::open(path).map_err(|error| Error::bad(format!("cannot open {name}: {error}")))?;
    Ok((Box::new(BufReader::new(file)), name))
}

/// What a report calls the input.
pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.to_string_lossy().into_owned() }
}

/// One board in any form that people save or type. What was skipped goes to standard error.
pub fn board(puzzle: Puzzle, path: Option<&Path>) -> Result<Layout, Error> {
    let (input, name) = open(path)?;
    accept(puzzle, names::format(puzzle).read(input, &name))
}

/// Boards in the judge's format laid end to end, as a stream.
pub fn boards(
    puzzle: Puzzle,
    path: Option<&Path>,
) -> Result<impl Iterator<Item = Result<Layout, Error>>, Error> {
    let (input, name) = open(path)?;
    Ok(names::format(puzzle).read_many(input, &name).map(move |reading| accept(puzzle, reading)))
}

fn accept(puzzle: Puzzle, reading: Result<Reading, ReadError>) -> Result<Layout, Error> {
    let reading = reading.map_err(Error::bad)?;
    reading.notes().iter().for_each(terminal::note);
    puzzle.parse(reading.text()).map_err(Error::bad)
}

/// A whole text file that is not a board.
pub fn text(path: &Path) -> Result<String, Error> {
    let (input, name) = open(Some(path))?;
    gridproof_formats::read_text(input, &name).map_err(Error::bad)
}
