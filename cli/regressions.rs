//! Reading back what `--save` wrote. No file of the folder is passed over in silence.

use crate::{
    exit::Error,
    input, names,
    terminal::{self, shown},
};
use gridproof_engine::Stored;
use gridproof_formats::printable;
use gridproof_oracle_tests::Puzzle;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// The `.in` and `.batch` files under a folder, each with the puzzle that its parent folder is
/// named after. Only a file directly in the top folder may have no puzzle.
pub struct SavedBoards(Vec<(PathBuf, Option<Puzzle>)>);

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

impl SavedBoards {
    pub fn list(top: &Path) -> Result<Self, Error> {
        let mut found = Self(Vec::new());
        found.walk(top, top)?;
        if found.0.is_empty() {
            terminal::note(format_args!("{} holds no boards (.in files)", shown(top)));
        }
        Ok(found)
    }

    fn walk(&mut self, top: &Path, folder: &Path) -> Result<(), Error> {
        let listed = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = listed.map_err(|error| {
            Error::bad(format!("cannot read the folder {}: {error}", shown(folder)))
        })?;
        // Hidden files are the system's own, such as the `._NAME.in` that macOS leaves.
        paths.retain(|path| {
            path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
        });
        paths.sort();
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        for path in paths {
            if path.is_dir() {
                self.walk(top, &path)?;
            } else if ends_in(&path, "in") || ends_in(&path, "batch") {
                if Puzzle::named(&name).is_none() && folder != top {
                    return Err(Error::bad(format!(
                        "in {}: {}",
                        shown(top),
                        names::no_puzzle(&name)
                    )));
                }
                self.0.push((path, Puzzle::named(&name)));
            } else if !(ends_in(&path, "ans") && path.with_extension("in").exists()) {
                terminal::note(format_args!(
                    "skipped {}, which is no .in file or its .ans",
                    shown(&path)
                ));
            }
        }
        Ok(())
    }

    /// Says which boards will not run, since their puzzle is not among `puzzles`.
    pub fn note_other_puzzles(&self, puzzles: &[Puzzle]) {
        for other in Puzzle::all().filter(|other| !puzzles.contains(other)) {
            let own: Vec<_> = self.0.iter().filter(|(_, owner)| *owner == Some(other)).collect();
            let Some((first, _)) = own.first() else { continue };
            let more =
                if own.len() > 1 { format!(" and {} more", own.len() - 1) } else { String::new() };
            terminal::note(format_args!(
                "skipped {}{more}: {} is not in this run",
                shown(first),
                other.name()
            ));
        }
    }

    /// The puzzle's boards as one batch, and then each saved batch. Boards of no named puzzle are
    /// this one's if it is the only one in the run.
    pub fn batches(
        &self,
        puzzle: Puzzle,
        is_only_puzzle: bool,
    ) -> Result<Vec<Vec<Stored<Puzzle>>>, Error> {
        let mut batches = vec![Vec::new()];
        for (path, owner) in
            self.0.iter().filter(|(_, owner)| owner.is_none_or(|owner| owner == puzzle))
        {
            if owner.is_none() && !is_only_puzzle {
                let advice = "name one puzzle, or move it to a folder named after its puzzle";
                return Err(Error::bad(format!(
                    "{} could be of any puzzle: {advice}",
                    shown(path)
                )));
            } else if ends_in(path, "batch") {
                batches.push(batch(puzzle, path)?);
            } else {
                batches[0].push(Stored::new(
                    &input::name(path),
                    input::board(puzzle, Some(path))?,
                    answer(path)?,
                ));
            }
        }
        Ok(batches)
    }
}

/// The boards of a file that holds one or more, laid end to end.
pub fn batch(puzzle: Puzzle, path: &Path) -> Result<Vec<Stored<Puzzle>>, Error> {
    let name = input::name(path);
    let numbered = (1_u64..).zip(input::boards(puzzle, Some(path))?);
    let stored = numbered
        .map(|(number, board)| Ok(Stored::new(&format!("board {number} of {name}"), board?, None)));
    match stored.collect::<Result<Vec<_>, _>>()? {
        none if none.is_empty() => Err(Error::bad(format!("{} holds no board", printable(&name)))),
        stored => Ok(stored),
    }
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
