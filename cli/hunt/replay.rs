//! The command that runs a program on a finding's input again.

use crate::{
    show::LONGEST_INPUT,
    terminal::{self, quoted_path},
};
use gridproof_oracle_tests::report::Failure;
use std::{env, path::Path};

/// A title and a line. `command` gives the whole command, from the file that holds the input.
pub fn describe(failure: &Failure, noun: &str, command: impl Fn(&str) -> String) -> String {
    let text = &failure.input;
    let is_lines = text.ends_with('\n') && !text.contains('\r');
    match failure.program.as_ref().and_then(|program| program.saved.as_ref()) {
        Some(path) => format!(
            "The next hunt tries this {noun} first. To run it alone:\n    {}",
            command(&short_path(path))
        ),
        None if text.len() > LONGEST_INPUT || !is_lines => {
            format!("To run it again, save it with --out FILE, then:\n    {}", command("FILE"))
        }
        None => format!("To run it again:\n    {} | {}", terminal::printf(text), command("-")),
    }
}

/// A path for a shell, from `~` if it is in the home folder.
fn short_path(path: &Path) -> String {
    match env::home_dir().and_then(|home| path.strip_prefix(home).ok()) {
        Some(rest) => format!("~/{}", quoted_path(rest)),
        None => quoted_path(path),
    }
}
