//! Asking git which commit some files are from. The build script uses this too.

use std::{
    path::Path,
    process::{Command, Stdio},
};

/// The commit that is checked out in `folder`, with `-dirty` if any of the `paths` there has changed.
/// It is `None` if git tracks none of them, or is not installed.
pub fn of_paths(folder: &Path, paths: &[&str]) -> Option<String> {
    git(folder, &[&["ls-files", "--error-unmatch", "--"], paths].concat())?;
    let commit = git(folder, &["rev-parse", "--verify", "HEAD"])?;
    let changes = git(folder, &[&["status", "--porcelain", "--"], paths].concat())?;
    Some(if changes.is_empty() { commit } else { commit + "-dirty" })
}

/// What git prints, if it succeeds.
pub fn git(folder: &Path, args: &[&str]) -> Option<String> {
    let mut git = Command::new("git");
    // It must not write to the repository, nor start a program that the repository names.
    git.args(["--no-optional-locks", "-c", "core.fsmonitor=false"]).args(args);
    let output = git.current_dir(folder).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}
