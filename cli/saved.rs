//! Counterexamples on disk: `--out` and `--save`.
//!
//! A saved case is `DIR/PUZZLE/NAME.in` in the judge's format, with its answer in `NAME.ans`.

use crate::{
    exit::Error,
    show,
    terminal::{self, shown},
};
use gridproof_engine::report::{Failure, PuzzleReport, Report};
use gridproof_formats::{Overwrite, write_file};
use std::{
    fs,
    path::{Path, PathBuf},
};

#[derive(clap::Args)]
pub struct SaveFlags {
    /// Write each counterexample to this folder, as a .in and .ans pair
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Write the first counterexample to this file, in the judge's format
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Let --out replace a file
    #[arg(long, requires = "out")]
    force: bool,
}

/// Refuses, before a long run, a file that could not be written after it.
pub fn require_writable(path: &Path, force: bool) -> Result<(), Error> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let cause = if path.is_dir() {
        "it is a folder"
    } else if !force && path.symlink_metadata().is_ok() {
        "it exists (use --force to replace it)"
    } else if !folder.is_dir() {
        "its folder does not exist"
    } else if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        // A device or a pipe is written directly, and needs no room in its folder.
        return Ok(());
    } else {
        return try_writing_in(folder, path);
    };
    Err(Error::bad(format!("cannot write {}: {cause}", shown(path))))
}

/// Makes a file in the folder and removes it: permissions alone do not say whether that can be done.
fn try_writing_in(folder: &Path, wanted: &Path) -> Result<(), Error> {
    match tempfile::tempfile_in(folder) {
        Ok(_) => Ok(()),
        Err(error) => Err(Error::bad(format!("cannot write {}: {}", shown(wanted), error.kind()))),
    }
}

/// Writes a file whole, replacing one only if `force` says so.
pub fn write_out(path: &Path, text: &str, force: bool) -> Result<(), Error> {
    write_file(path, text.as_bytes(), if force { Overwrite::Replace } else { Overwrite::Refuse })
        .map_err(Error::bad)
}

impl SaveFlags {
    /// Refuses, before the run, a place that could not be written after it.
    pub fn prepare(&self) -> Result<(), Error> {
        if let Some(folder) = &self.save {
            let nearest = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
            if !nearest.is_dir() {
                let file = shown(nearest);
                return Err(Error::bad(format!("--save needs a folder, and {file} is a file")));
            }
            try_writing_in(nearest, folder)?;
        }
        if let Some(path) = &self.out {
            require_writable(path, self.force)?;
        }
        Ok(())
    }

    /// Writes every file that was asked for. One that cannot be written gets a message, and leaves
    /// the exit code as it is: there is a counterexample all the same.
    pub fn save(&self, report: &Report) {
        let mut results = Vec::new();
        let first = report.puzzles.iter().flat_map(|part| &part.failures).next();
        if let (Some(path), Some(first)) = (&self.out, first) {
            results.push(write_out(path, &first.input, self.force));
        }
        if let Some(folder) = &self.save {
            for part in &report.puzzles {
                results.extend(part.failures.iter().map(|failure| save_one(folder, part, failure)));
            }
        }
        results.into_iter().for_each(print_if_failed);
    }
}

/// Prints the error of a file that could not be written, without ending the command.
pub fn print_if_failed(written: Result<(), Error>) {
    if let Err(Error::Bad(message)) = written {
        terminal::tell(format_args!("error: {message}"));
    }
}

/// A name made safe as a file's name. A merged report may come from anywhere, so it is not trusted.
fn file_name(name: &str) -> String {
    name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-")
}

/// Saves a failure under the first number that is free, unless an earlier number holds the same
/// input.
fn save_one(folder: &Path, part: &PuzzleReport, failure: &Failure) -> Result<(), Error> {
    if show::is_disputed(part, failure) {
        terminal::note(
            "not saved: the board is stored already, with an answer that the rules dispute",
        );
        return Ok(());
    }
    let folder = folder.join(file_name(&part.puzzle));
    fs::create_dir_all(&folder)
        .map_err(|error| Error::bad(format!("cannot create {}: {error}", shown(&folder))))?;
    // A batch fails only as a whole, so it must not be read back as a board.
    let ending = if failure.batch.is_some() { "batch" } else { "in" };
    // A report holds only the two ends of a program's long answer.
    let has_whole_answer = failure.batch.is_none() && part.folder.is_none();
    for number in 1_u64.. {
        let stem = folder.join(format!("{}-{number}", file_name(&failure.solver)));
        let board = stem.with_extension(ending);
        let answer = stem.with_extension("ans");
        if fs::read(&board).is_ok_and(|saved| saved == failure.input.as_bytes()) {
            terminal::note(format_args!("{} already holds this counterexample", shown(&board)));
            break;
        }
        if board.symlink_metadata().is_err() && answer.symlink_metadata().is_err() {
            // The answer is written first, so that no board is ever left without its answer.
            if let Some(expected) = failure.expected.as_ref().filter(|_| has_whole_answer) {
                write_out(&answer, &format!("{expected}\n"), false)?;
            }
            write_out(&board, &failure.input, false)?;
            terminal::note(format_args!("saved {}", shown(&board)));
            break;
        }
    }
    Ok(())
}
