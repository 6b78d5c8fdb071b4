//! The user's repository, and the scratch worktree in which its commits are tested.

use super::process;
use crate::{exit::Error, terminal};
use gridproof_formats::printable;
use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};
use tempfile::TempDir;

/// Git in that folder, with the user's hooks turned off.
pub fn command(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).args(["-c", "core.hooksPath=/dev/null"]);
    git
}

/// What git prints, without the last line break.
pub fn git(folder: &Path, args: &[impl AsRef<OsStr>]) -> Result<String, Error> {
    let mut git = command(folder);
    git.args(args).stdout(Stdio::piped()).stderr(Stdio::piped());
    let output = process::start(&mut git)
        .and_then(|child| child.wait_with_output())
        .map_err(|error| Error::NotStarted(format!("cannot run git: {error}")))?;
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr);
        let lines: Vec<_> = message.lines().map(printable).collect();
        return Err(Error::bad(format!("git says: {}", lines.join("\n  "))));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches('\n').to_owned())
}

/// The hash of the commit that the user named.
pub fn resolve(repository: &Path, name: &str) -> Result<String, Error> {
    git(repository, &["rev-parse", "--verify", "--end-of-options", &format!("{name}^{{commit}}")])
        .map_err(|_| {
            let hint = "If the clone is shallow, `git fetch --unshallow` gets the older ones.";
            Error::bad(format!("this repository has no commit `{}`.\n  {hint}", printable(name)))
        })
}

/// A commit's short hash and its subject, for a message.
pub fn title(repository: &Path, commit: &str) -> Result<String, Error> {
    Ok(printable(&field(repository, commit, "%h %s")?))
}

/// A commit in one of the formats of `git log`.
pub fn field(repository: &Path, commit: &str, format: &str) -> Result<String, Error> {
    let format = format!("--format={format}");
    git(repository, &["log", "-1", "--no-show-signature", &format, commit, "--"])
}

/// A second checkout of a repository. Dropping it removes its files, and git's record of it.
pub struct Worktree {
    repository: PathBuf,
    folder: TempDir,
}

impl Worktree {
    /// It lies beside the repository if it can, so that a dependency in `../library` is still found.
    pub fn new(repository: &Path, commit: &str) -> Result<Self, Error> {
        let mut builder = tempfile::Builder::new();
        builder.prefix(".gridproof-bisect-");
        let folder = builder
            .tempdir_in(repository.parent().unwrap_or(repository))
            // With no symbolic link in the path, it is spelt as a test will print it.
            .or_else(|_| builder.tempdir_in(env::temp_dir().canonicalize()?))
            .map_err(|error| Error::bad(format!("cannot make a scratch folder: {error}")))?;
        let add = ["worktree", "add", "--quiet", "--detach"].map(OsStr::new);
        git(repository, &[&add[..], &[folder.path().as_os_str(), commit.as_ref()]].concat())?;
        Ok(Self { repository: repository.into(), folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn check_out(&self, commit: &str) -> Result<(), Error> {
        git(self.path(), &["checkout", "--quiet", "--detach", commit, "--"]).map(drop)
    }
}

impl Drop for Worktree {
    fn drop(&mut self) {
        let remove = ["worktree", "remove", "--force"].map(OsStr::new);
        if git(&self.repository, &[&remove[..], &[self.path().as_os_str()]].concat()).is_err() {
            let path = terminal::shown(self.path());
            terminal::note(format_args!("git kept its record of {path}: run `git worktree prune`"));
        }
    }
}

/// Undoes what a test did to a scratch worktree, so that it affects no other commit. Only the build
/// folder stays. What git ignores must go too, or Python could run another commit's bytecode.
pub fn restore(worktree: &Path, build_folder: &str) -> Result<(), Error> {
    git(worktree, &["reset", "--quiet", "--hard"])?;
    git(
        worktree,
        &["clean", "--quiet", "--force", "-dx", "--exclude", &format!("/{build_folder}")],
    )?;
    Ok(())
}
