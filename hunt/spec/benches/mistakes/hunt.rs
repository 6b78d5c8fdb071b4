//! Builds the `gridproof` binary, and runs its `hunt` on one problem.

use serde_json::Value;
use std::{
    env, fs, io,
    process::{Command, Stdio},
    time::Instant,
};

/// A hunt may run for this many times its allowance, so that a slow machine still learns which case
/// fails first.
const OVERTIME: u32 = 4;

/// The path of the binary that `GRIDPROOF` names, or else of a release build of this checkout.
pub fn gridproof() -> io::Result<String> {
    if let Ok(path) = env::var("GRIDPROOF") {
        return Ok(path);
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--package", "gridproof", "--message-format", "json"]);
    let output = cargo.stderr(Stdio::inherit()).output()?;
    for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
        if let Some(path) = message?["executable"].as_str() {
            return Ok(path.into());
        }
    }
    Err(io::Error::other("gridproof did not build"))
}

pub struct Hunt<'a> {
    pub gridproof: &'a str,
    /// The name of the problem, as `mistakes solve NAME` takes it.
    pub name: &'a str,
    pub spec: &'a str,
    /// The seconds of search within which a finding counts.
    pub allowance: u32,
}

pub struct Finding {
    pub input: String,
    pub is_in_time: bool,
    case: u64,
    search_seconds: f64,
    /// The time of the whole command, including the build, the checks of the reference and
    /// shrinking.
    whole_seconds: f64,
}

impl Finding {
    pub const HEADER: &str = "case\tsearch seconds\tall seconds";
    pub const MISSED: &str = "missed\t\t";

    pub fn columns(&self) -> String {
        format!("{}\t{:.1}\t{:.1}", self.case, self.search_seconds, self.whole_seconds)
    }
}

impl Hunt<'_> {
    pub fn run(&self, seed: u64) -> io::Result<Option<Finding>> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("input.spec"), self.spec)?;
        // A reference must be a source file, so this one starts the solver.
        let solver = env::current_exe()?;
        let name = self.name;
        let source = format!(
            r#"#include <unistd.h>
int main(void) {{ return execl({solver:?}, "mistakes", "solve", "{name}", "right", (char *)0); }}
"#
        );
        fs::write(folder.path().join("correct.c"), source)?;

        let mut hunt = Command::new(self.gridproof);
        hunt.arg("hunt").arg(folder.path()).args(["--json", "--no-cache"]);
        hunt.arg(format!("--time={}s", OVERTIME * self.allowance)).arg(format!("--seed={seed}"));
        hunt.arg("--").arg(solver).args(["solve", name, "wrong"]);
        let started = Instant::now();
        let output = hunt.output()?;
        let whole_seconds = started.elapsed().as_secs_f64();
        match output.status.code() {
            Some(0) => return Ok(None),
            Some(1) => {}
            _ => return Err(io::Error::other(String::from_utf8_lossy(&output.stderr))),
        }
        let report: Value = serde_json::from_slice(&output.stdout)?;
        let part = &report["puzzles"][0];
        let read = || {
            let search_seconds = report["timing"][part["puzzle"].as_str()?].as_f64()?;
            Some(Finding {
                input: part["failures"][0]["input"].as_str()?.into(),
                is_in_time: search_seconds <= f64::from(self.allowance),
                case: part["failures"][0]["case"].as_u64()?,
                search_seconds,
                whole_seconds,
            })
        };
        read().map(Some).ok_or_else(|| io::Error::other("the report lacks a field"))
    }
}
