//! Building and testing the commit that a scratch worktree has checked out.

use super::{
    git::{self, git},
    process::{self, ProcessEnd},
};
use crate::{exit::Error, terminal};
use gridproof_formats::printable;
use serde::{Deserialize, Serialize};
use std::{
    collections::VecDeque,
    ffi::OsString,
    fmt,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

/// The one build folder, at the top of the worktree.
pub const BUILD_FOLDER: &str = "target";
/// The exit code by which a test asks to skip a commit, as in `git bisect run`.
pub const SKIP: i32 = 125;
/// How much of the end of a test's output is kept.
const KEPT_LINES: usize = 60;
const KEPT_BYTES: u64 = 16 << 10;

/// How to test a commit.
#[derive(Clone, Serialize, Deserialize)]
pub struct CommitTest {
    /// The command that builds it first, with no time limit.
    pub build: Option<Vec<OsString>>,
    pub command: Vec<OsString>,
    /// The folder in which the build and the command run, relative to the top of the worktree.
    pub folder: PathBuf,
    /// The exit code by which the command says that it cannot judge a commit.
    pub skip_code: i32,
    /// A command that takes longer has hung.
    pub limit: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Good,
    Bad,
    Skipped,
}

/// What came of testing one commit.
#[derive(Serialize, Deserialize)]
pub struct TestResult {
    pub verdict: Verdict,
    /// How the test ended, as in "exit status: 1".
    pub ending: String,
    /// The last lines that the test printed, or the build if that failed.
    pub output: Vec<String>,
    /// The time of the command, without the build.
    pub time: Duration,
}

impl CommitTest {
    /// The test that runs the user's command. Cargo gives the same exit code for code that does not
    /// compile as for a test that fails, so a cargo command gets a separate build step.
    pub fn of_command(command: &[OsString], folder: PathBuf) -> Self {
        let build = cargo_build(command);
        Self { build, command: command.to_vec(), folder, skip_code: SKIP, limit: None }
    }

    /// Tests the commit that is checked out, and prints the verdict. It returns `None` if the user
    /// interrupted.
    pub fn run(&self, worktree: &Path) -> Result<Option<TestResult>, Error> {
        let bar = terminal::progress(&git::title(worktree, "HEAD")?, None);
        let style = indicatif::ProgressStyle::with_template("{spinner} {elapsed:8} {wide_msg}");
        bar.set_style(style.expect("the template is valid"));
        bar.set_message(bar.prefix());
        bar.enable_steady_tick(Duration::from_millis(100));
        if worktree.join(".gitmodules").exists() {
            git(worktree, &["submodule", "--quiet", "update", "--force", "--recursive"])?;
        }
        let result = self.build_and_run(worktree);
        bar.finish_and_clear();
        let result = result.map_err(|error| Error::bad(format!("cannot run the test: {error}")))?;
        if let Some(result) = &result {
            terminal::tell(format_args!(
                "{:8} {} ({})",
                result.verdict,
                bar.prefix(),
                result.ending
            ));
            git::restore(worktree, BUILD_FOLDER)?;
        }
        Ok(result)
    }

    fn build_and_run(&self, worktree: &Path) -> io::Result<Option<TestResult>> {
        if let Some(build) = &self.build {
            let Some(result) = self.attempt(worktree, build, None)? else { return Ok(None) };
            if result.verdict != Verdict::Good {
                let ending = "it does not build".into();
                return Ok(Some(TestResult { verdict: Verdict::Skipped, ending, ..result }));
            }
        }
        self.attempt(worktree, &self.command, self.limit)
    }

    /// Runs one command, the build or the test, and judges how it ended.
    fn attempt(
        &self,
        worktree: &Path,
        words: &[OsString],
        limit: Option<Duration>,
    ) -> io::Result<Option<TestResult>> {
        let mut log = tempfile::tempfile()?;
        let mut command = Command::new(&words[0]);
        // Going through the components drops a trailing slash, which would show in `PWD`.
        let folder: PathBuf = worktree.join(&self.folder).components().collect();
        // A Makefile's `$(PWD)` is this variable, which would still name the user's checkout.
        command.args(&words[1..]).current_dir(&folder).env("PWD", &folder);
        command.stdout(log.try_clone()?).stderr(log.try_clone()?);
        // If the user's own build folder were used, cargo could later mistake an old commit's build
        // for that of their checkout.
        for variable in ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"] {
            command.env(variable, worktree.join(BUILD_FOLDER));
        }
        // An old commit's failure must not reach this job's annotations or its summary.
        command.env_remove("GITHUB_STEP_SUMMARY").env_remove("GITHUB_ACTIONS");

        let started = Instant::now();
        let (verdict, ending) = match process::run(&mut command, limit) {
            Ok(ProcessEnd::Interrupted) => return Ok(None),
            Ok(ProcessEnd::Exited(status)) if status.success() => {
                (Verdict::Good, "it passes".into())
            }
            Ok(ProcessEnd::Exited(status)) if status.code() == Some(self.skip_code) => {
                (Verdict::Skipped, status.to_string())
            }
            Ok(ProcessEnd::Exited(status)) => (Verdict::Bad, status.to_string()),
            Ok(ProcessEnd::TimedOut) => {
                let limit = limit.unwrap_or_default();
                (Verdict::Bad, format!("it hangs: no end within {limit:.1?}"))
            }
            Err(error) => {
                let program = terminal::shown(words[0].as_ref());
                (Verdict::Skipped, format!("cannot start {program}: {error}"))
            }
        };
        let time = started.elapsed();
        Ok(Some(TestResult { verdict, ending, output: last_lines(&mut log, worktree)?, time }))
    }
}

/// The command that builds what this one runs, if it is one of cargo's.
fn cargo_build(command: &[OsString]) -> Option<Vec<OsString>> {
    if Path::new(&command[0]).file_name()? != "cargo" {
        return None;
    }
    let mut build: Vec<_> = command.iter().take_while(|&word| word != "--").cloned().collect();
    let subcommands = ["test", "t", "bench", "nextest", "run", "r"];
    let at = build.iter().position(|word| subcommands.iter().any(|name| word == name))?;
    if build[at] == "run" || build[at] == "r" {
        build[at] = "build".into();
    } else {
        // Cargo cannot build doctests alone, so it builds the other tests in their place.
        build.retain(|word| word != "--doc");
        build.push("--no-run".into());
    }
    Some(build)
}

/// The end of a test's output, safe to print. Paths in the worktree are made relative to its top,
/// since it is gone by the time that anyone reads them.
fn last_lines(log: &mut File, worktree: &Path) -> io::Result<Vec<String>> {
    let top = worktree.to_string_lossy();
    let start = log.metadata()?.len().saturating_sub(KEPT_BYTES);
    log.seek(SeekFrom::Start(start))?;
    let mut is_cut = start > 0;
    let mut lines = VecDeque::new();
    for line in BufReader::new(log.take(KEPT_BYTES)).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).replace('\t', "    ");
        let line = line.replace(&format!("{top}/"), "").replace(&*top, ".");
        lines.push_back(printable(console::strip_ansi_codes(&line).trim_end()));
        if lines.len() > KEPT_LINES {
            lines.pop_front();
            is_cut = true;
        }
    }
    if is_cut {
        lines.push_front("…".into());
    }
    Ok(lines.into())
}

impl TestResult {
    /// The output, indented under a heading. Print it above the verdict, which it would otherwise
    /// push off the screen.
    pub fn quoted(&self) -> String {
        if self.output.is_empty() {
            return format!("The test printed nothing ({}).\n", self.ending);
        }
        let lines: Vec<_> = self.output.iter().map(|line| format!("    {line}")).collect();
        let lines: Vec<_> = lines.iter().map(|line| line.trim_end()).collect();
        format!(
            "In a scratch checkout, which is not kept, the test printed ({}):\n\n{}\n",
            self.ending,
            lines.join("\n")
        )
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Good => "good",
            Self::Bad => "bad",
            Self::Skipped => "skipped",
        })
    }
}

/// Writes one of the files through which a bisection and its steps talk.
pub fn store(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    let json = serde_json::to_vec(value).map_err(Error::bad)?;
    fs::write(path, json)
        .map_err(|error| Error::bad(format!("cannot write {}: {error}", terminal::shown(path))))
}

/// Reads what [`store`] wrote.
pub fn load<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let json = fs::read(path)
        .map_err(|error| Error::bad(format!("cannot read {}: {error}", terminal::shown(path))))?;
    serde_json::from_slice(&json).map_err(Error::bad)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cargo_command_is_built_apart() {
        let words = |line: &str| line.split(' ').map(OsString::from).collect::<Vec<_>>();
        let builds = [
            ("cargo test popcount -- --exact", Some("cargo test popcount --no-run")),
            ("cargo +nightly nextest run", Some("cargo +nightly nextest run --no-run")),
            ("cargo test --doc", Some("cargo test --no-run")),
            ("/bin/cargo run --release -- test", Some("/bin/cargo build --release")),
            ("cargo build", None),
            ("make test", None),
        ];
        for (command, build) in builds {
            assert_eq!(cargo_build(&words(command)), build.map(words), "{command}");
        }
    }
}
