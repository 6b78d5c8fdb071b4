//! The tests for a bisection in gridproof's own workspace: each commit's `check`, on one board.

use super::commit_test::{BUILD_FOLDER, CommitTest, Verdict};
use crate::{exit::Error, input, names, saved, terminal};
use gridproof_oracle_tests::Puzzle;
use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
};

/// A release build that is quick to repeat.
const BUILD: &str = "cargo build --quiet --release --package gridproof \
    --config profile.release.lto=false \
    --config profile.release.codegen-units=16 \
    --config profile.release.incremental=true \
    --config profile.release.package.gridproof.opt-level=0";

/// The exit code of a gridproof that cannot read the board or the arguments.
const REFUSED: i32 = 2;

/// Runs `gridproof check` of the commit in the worktree, with these arguments.
fn check(worktree: &Path, puzzle: Puzzle, arguments: &[&OsStr]) -> CommitTest {
    let program = worktree.join(BUILD_FOLDER).join("release/gridproof");
    let mut command = vec![program.into(), "check".into(), puzzle.name().into()];
    command.extend(arguments.iter().map(OsString::from));
    let build = Some(BUILD.split(' ').map(OsString::from).collect());
    CommitTest { build, command, folder: PathBuf::new(), skip_code: REFUSED, limit: None }
}

fn replay(worktree: &Path, puzzle: Puzzle, board: &Path) -> CommitTest {
    // With `--many`, a failure that shows only in a batch shows too.
    check(worktree, puzzle, &["--many".as_ref(), "--board".as_ref(), board.as_ref()])
}

/// Refuses a worktree that has no `check` to run.
pub fn require_workspace(worktree: &Path) -> Result<(), Error> {
    if worktree.join("oracle-tests").is_dir() && worktree.join("fast").is_dir() {
        return Ok(());
    }
    Err(Error::bad(
        "this is not gridproof's own workspace, so give the test, as in\n  \
         gridproof bisect GOOD -- cargo test NAME",
    ))
}

/// The test that replays the board, or the batch of boards, in the user's file `path`. It is first
/// written to `copy` in the judge's format, which every commit can read.
pub fn test_of_given_board(worktree: &Path, path: &Path, copy: &Path) -> Result<CommitTest, Error> {
    let text = input::text(path)?;
    let name = input::name(path);
    let mut readings = Vec::new();
    for puzzle in Puzzle::all() {
        let format = names::format(puzzle);
        let batch: Result<Vec<_>, _> = format.read_many(text.as_bytes(), &name).collect();
        let boards = batch.or_else(|_| format.read(text.as_bytes(), &name).map(|one| vec![one]));
        if let Some(boards) = boards.ok().filter(|boards| !boards.is_empty()) {
            readings.push((puzzle, boards));
        }
    }
    let [(puzzle, boards)] = &readings[..] else {
        let cause = if readings.is_empty() { "no puzzle" } else { "several puzzles" };
        return Err(Error::bad(format!(
            "{} reads as a board of {cause}. `gridproof solve PUZZLE FILE` says what it is",
            terminal::shown(name.as_ref())
        )));
    };
    boards.iter().flat_map(|board| board.notes()).for_each(terminal::note);
    saved::write_out(copy, &boards.iter().map(|board| board.text()).collect::<String>(), false)?;
    Ok(replay(worktree, *puzzle, copy))
}

/// Looks for a board that fails at the commit in the worktree, saves it as `board`, and returns the
/// test that replays it. It returns `None` if the user interrupted.
pub fn test_of_found_board(worktree: &Path, board: &Path) -> Result<Option<CommitTest>, Error> {
    // A short look at every puzzle comes first, since most faults show in it.
    for cases in ["20k", "1M"] {
        for puzzle in Puzzle::all() {
            terminal::note(format_args!(
                "looking for a board: check {} --cases {cases}",
                puzzle.name()
            ));
            let search = check(worktree, puzzle, &["--cases".as_ref(), cases.as_ref()]);
            let mut saving = search.clone();
            saving.command.extend(["--out".into(), board.into()]);
            let Some(result) = saving.run(worktree)? else { return Ok(None) };
            match result.verdict {
                Verdict::Good => continue,
                Verdict::Skipped => {
                    terminal::tell(result.quoted());
                    return Err(Error::NotStarted("BAD cannot be tested".into()));
                }
                Verdict::Bad => {}
            }
            let replay = replay(worktree, puzzle, board);
            if board.exists() {
                let Some(result) = replay.run(worktree)? else { return Ok(None) };
                if result.verdict == Verdict::Bad {
                    return Ok(Some(replay));
                }
            }
            // A crash leaves no board, and a disputed stored answer does not show on the board alone.
            terminal::note("no one board shows the failure, so each commit gets that whole check");
            return Ok(Some(search));
        }
    }
    Err(Error::bad(
        "`check` finds no failure at BAD. If a longer run does, save the board with \
         `check --out bad.in` and give it with --board",
    ))
}
