//! The log of GitHub Actions, in which some lines are commands to the runner.

use std::{
    env,
    io::{self, Write},
};

/// GitHub cuts an annotation at 4,096 characters.
const LONGEST_ANNOTATION: usize = 4000;

fn is_running() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// Under GitHub Actions, shows a failure on the page of the run and of its pull request.
pub fn annotate(failure: &str) {
    if !is_running() {
        return;
    }
    let mut message: String = failure.trim_end().chars().take(LONGEST_ANNOTATION).collect();
    if message.len() < failure.trim_end().len() {
        message += "…\nThe log has the rest.";
    }
    let message = message.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    // The runner reads commands from standard error too, and standard output may be JSON.
    io::stderr().write_all(format!("::error title=gridproof::{message}\n").as_bytes()).ok();
}

/// Under GitHub Actions, puts a backslash into whatever the runner would take for a command: a
/// line that starts with `::` after any blanks, or `##[` anywhere.
pub fn escape_commands(text: &str) -> String {
    if !is_running() {
        return text.into();
    }
    let mut escaped = String::new();
    for line in text.split_inclusive('\n') {
        if line.trim_start().starts_with("::") {
            escaped += &line.replacen("::", r"\::", 1);
        } else {
            escaped += line;
        }
    }
    escaped.replace("##[", r"##\[")
}
