//! Counterexamples on disk: `--out`, `--save`, and reading them back for `--regressions`.
//!
//! A saved case is `DIR/PUZZLE/NAME.in` in the judge's format, with its answer in `NAME.ans`.

use crate::{
    exit::Error,
    input, names,
    terminal::{self, shown},
};
use gridproof_formats::{Overwrite, printable, write_file};
use gridproof_oracle_tests::{
    Puzzle,
    engine::Stored,
    report::{Failure, Report},
};
use std::{
    fs,
    path::{Path, PathBuf},
};

#[derive(clap::Args)]
pub struct Saving {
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
pub fn check_out(path: &Path, force: bool) -> Result<(), Error> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let cause = match path.symlink_metadata() {
        _ if path.is_dir() => "it is a folder",
        Ok(_) if !force => "it exists (use --force to replace it)",
        _ if !folder.is_dir() => "its folder does not exist",
        _ => return Ok(()),
    };
    Err(Error::bad(format!("cannot write {}: {cause}", shown(path))))
}

/// Writes a file whole, replacing one only if `force` says so.
pub fn write_out(path: &Path, text: &str, force: bool) -> Result<(), Error> {
    write_file(path, text.as_bytes(), if force { Overwrite::Replace } else { Overwrite::Refuse })
        .map_err(Error::bad)
}

impl Saving {
    pub fn prepare(&self) -> Result<(), Error> {
        let nearest =
            self.save.iter().flat_map(|folder| folder.ancestors()).find(|path| path.exists());
        if let Some(file) = nearest.filter(|path| !path.is_dir()) {
            return Err(Error::bad(format!(
                "--save needs a folder, and {} is a file",
                shown(file)
            )));
        }
        self.out.as_ref().map_or(Ok(()), |path| check_out(path, self.force))
    }

    pub fn save(&self, report: &Report) -> Result<(), Error> {
        let failures = report
            .puzzles
            .iter()
            .flat_map(|part| part.failures.iter().map(move |failure| (part, failure)));
        if let Some((path, (_, first))) = self.out.as_ref().zip(failures.clone().next()) {
            write_out(path, &first.input, self.force)?;
        }
        let Some(folder) = &self.save else { return Ok(()) };
        for (part, failure) in failures {
            let folder = folder.join(file_name(&part.puzzle));
            fs::create_dir_all(&folder).map_err(|error| {
                Error::bad(format!("cannot create {}: {error}", shown(&folder)))
            })?;
            save_one(&folder, failure)?;
        }
        Ok(())
    }
}

/// A merged report may come from anywhere, so its names are not trusted to be file names.
fn file_name(name: &str) -> String {
    name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-")
}

/// Takes the first number that is free, unless an earlier one holds this very board.
fn save_one(folder: &Path, failure: &Failure) -> Result<(), Error> {
    // A batch fails only as a whole, so it must not be read back as a board.
    let ending = if failure.batch.is_some() { "batch" } else { "in" };
    for number in 1_u64.. {
        let stem = folder.join(format!("{}-{number}", file_name(&failure.solver)));
        let (board, answer) = (stem.with_extension(ending), stem.with_extension("ans"));
        if fs::read(&board).is_ok_and(|saved| saved == failure.input.as_bytes()) {
            terminal::note(format_args!("{} already holds this counterexample", shown(&board)));
            break;
        }
        if board.symlink_metadata().is_err() && answer.symlink_metadata().is_err() {
            // The answer goes first: a board that is there is then a whole case.
            if let Some(expected) = failure.expected.as_ref().filter(|_| failure.batch.is_none()) {
                write_out(&answer, &format!("{expected}\n"), false)?;
            }
            write_out(&board, &failure.input, false)?;
            terminal::note(format_args!("saved {}", shown(&board)));
            break;
        }
    }
    Ok(())
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let listed =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(|error| {
        Error::bad(format!("cannot read the folder {}: {error}", shown(folder)))
    })?;
    // Hidden files are the system's own, such as the `._NAME.in` that macOS leaves.
    paths.retain(|path| {
        path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
    });
    paths.sort();
    Ok(paths)
}

fn boards_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let is_board = |path: &PathBuf| {
        path.extension().is_some_and(|ending| {
            ["in", "batch"].iter().any(|own| ending.eq_ignore_ascii_case(own))
        })
    };
    Ok(entries(folder)?.into_iter().filter(is_board).collect())
}

/// The puzzle's cases in the folder. Boards at its top are the puzzle's if it is the only one.
/// A board that could not be given to any puzzle is an error, so that none is skipped unseen.
pub fn load(
    folder: &Path,
    puzzle: Puzzle,
    is_only_puzzle: bool,
) -> Result<Vec<Stored<Puzzle>>, Error> {
    let mut boards = boards_in(folder)?;
    if let Some(loose) = boards.first().filter(|_| !is_only_puzzle) {
        let advice = "name one puzzle, or move it to a folder named after its puzzle";
        return Err(Error::bad(format!("{} could be of any puzzle: {advice}", shown(loose))));
    }
    for inner in entries(folder)?.iter().filter(|path| path.is_dir()) {
        let (name, found) =
            (inner.file_name().unwrap_or_default().to_string_lossy(), boards_in(inner)?);
        match Puzzle::named(&name) {
            Some(named) if named == puzzle => boards.extend(found),
            None if !found.is_empty() => {
                return Err(Error::bad(format!(
                    "in {}: {}",
                    shown(folder),
                    names::no_puzzle(&name)
                )));
            }
            _ => {}
        }
    }
    for batch in
        boards.extract_if(.., |path| path.extension().is_some_and(|ending| ending == "batch"))
    {
        terminal::note(format_args!(
            "skipped {}: replay a batch with --board FILE --many",
            shown(&batch)
        ));
    }
    let stored = |path: &PathBuf| {
        Ok(Stored::new(&path.to_string_lossy(), input::board(puzzle, Some(path))?, answer(path)?))
    };
    boards.iter().map(stored).collect()
}

fn answer(board: &Path) -> Result<Option<i32>, Error> {
    let path = board.with_extension("ans");
    if !path.exists() {
        terminal::note(format_args!(
            "{} has no .ans file, so only the solvers are compared",
            shown(board)
        ));
        return Ok(None);
    }
    let text = input::text(&path)?;
    let start: String = text.trim().chars().take(40).collect();
    let no_number = |_| {
        Error::bad(format!(
            "{}: expected one number, but found `{}`",
            shown(&path),
            printable(&start)
        ))
    };
    text.trim().parse().map(Some).map_err(no_number)
}
