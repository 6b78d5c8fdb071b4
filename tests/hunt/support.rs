//! Runs `gridproof hunt` in a folder of its own, with a cache of its own.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;
use tempfile::TempDir;

pub use crate::ran::Ran;

/// The text of a program in `programs/`, or of an example.
pub fn program(name: &str) -> String {
    let read =
        |folder| fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(name));
    read("tests/hunt/programs").or_else(|_| read("examples")).unwrap()
}

/// That program with each `(old, new)` replaced.
pub fn edited(name: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(program(name), |text, (old, new)| {
        assert!(text.contains(old), "{name} has no `{old}`");
        text.replace(old, new)
    })
}

/// Whether a source of that name can be built here. In CI it must be.
pub fn can_build(name: &str) -> bool {
    let tools = [
        ("py", "python3"),
        ("c", "gcc"),
        ("cpp", "g++"),
        ("java", "javac"),
        ("js", "node"),
        ("rs", "rustc"),
    ];
    let (_, tool) = tools.iter().find(|(ending, _)| name.ends_with(&format!(".{ending}"))).unwrap();
    let found =
        env::split_paths(&env::var_os("PATH").unwrap()).any(|folder| folder.join(tool).exists());
    assert!(found || env::var_os("CI").is_none(), "CI needs {tool}");
    if !found {
        eprintln!("skipped {name}: {tool} is not installed");
    }
    found
}

/// A user's folder, with a cache folder and a temporary folder beside it.
pub struct Fixture(TempDir);

impl Fixture {
    pub fn new() -> Self {
        let fixture = Self(tempfile::tempdir().unwrap());
        ["home", "cache", "tmp"]
            .iter()
            .for_each(|name| fs::create_dir(fixture.path(name)).unwrap());
        fixture
    }

    /// A fixture that holds that source, or `None` if its language is not installed.
    pub fn with(name: &str, text: &str) -> Option<Self> {
        let fixture = can_build(name).then(Self::new)?;
        fixture.write(name, text);
        Some(fixture)
    }

    /// As [`Fixture::with`], and the file `board` holds the smallest board of `coins`. Its answer
    /// is 1.
    pub fn on_one_board(name: &str, text: &str) -> Option<Self> {
        let fixture = Self::with(name, text)?;
        fixture.write("board", "1 2\noo\n");
        Some(fixture)
    }

    /// Runs a line of shell code.
    pub fn shell(&self, line: &str) -> Ran {
        self.command("sh").args(["-c", line]).output().unwrap().into()
    }

    /// A path under the fixture's root, which holds `home`, `cache` and `tmp`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file in the user's folder.
    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path("home").join(name), text).unwrap();
    }

    /// The names in one of the three folders.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A command that runs in the user's folder, with `gridproof` on its path.
    pub fn command(&self, executable: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_gridproof")).parent().unwrap().to_owned();
        let path = env::var_os("PATH").unwrap();
        let mut command = Command::new(executable);
        command.current_dir(self.path("home"));
        command.env(
            "PATH",
            env::join_paths([binaries].into_iter().chain(env::split_paths(&path))).unwrap(),
        );
        command.env("GRIDPROOF_CACHE", self.path("cache")).env("TMPDIR", self.path("tmp"));
        command
    }

    /// Runs `gridproof hunt` with the words of `line`.
    pub fn hunt(&self, line: &str) -> Ran {
        self.command("gridproof").arg("hunt").args(line.split(' ')).output().unwrap().into()
    }
}

impl Ran {
    /// Asserts the exit code, and that standard output or error contains each of `words`.
    #[track_caller]
    pub fn expect(&self, code: i32, words: &[&str]) -> &Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, code, "{all}");
        words.iter().for_each(|word| assert!(all.contains(word), "no `{word}` in:\n{all}"));
        self
    }

    /// The puzzle's part of a JSON report.
    pub fn report(&self) -> Value {
        serde_json::from_str::<Value>(&self.stdout).unwrap()["puzzles"][0].take()
    }

    /// The first failure in the JSON report of a run that must have found one.
    pub fn failure(&self) -> Value {
        self.expect(1, &[]).report()["failures"][0].take()
    }
}

/// The number of cells of a failure's board, by its size line.
pub fn cells(failure: &Value) -> usize {
    let size = failure["input"].as_str().unwrap().lines().next().unwrap();
    size.split(' ').map(|side| side.parse::<usize>().unwrap()).product()
}
