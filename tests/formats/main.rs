//! `explain`, `export`, `validate` and the reading of boards, run as a user runs them.

mod explain;
mod export;
mod folders;
mod pasted;
#[path = "../common/ran.rs"]
mod ran;

use ran::Ran;
use std::{fs, path::PathBuf, process::Command};
use tempfile::TempDir;

/// An empty folder to run the command in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn with(self, name: &str, text: &str) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self, inside: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(inside)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn run(&self, args: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridproof"));
        command.env("GRIDPROOF_CACHE", self.path(".cache"));
        command.args(args.split(' ')).current_dir(&self.0).output().unwrap().into()
    }
}
