//! Standard output and error, colour and progress bars.

use crate::{exit::Error, github};
use gridproof_formats::{Style, printable};
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    env,
    fmt::Display,
    io::{self, IsTerminal, Write},
    path::Path,
};

/// Writes a result to standard output.
pub fn print(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(|error| {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Error::PipeClosed,
            _ => Error::bad(format!("cannot write to standard output: {error}")),
        }
    })
}

/// As [`print()`], for a verdict. A closed pipe is ignored, so that it cannot replace a failing
/// exit code with 0, and any command to GitHub's runner in the text is escaped.
pub fn print_verdict(text: &str) -> Result<(), Error> {
    match print(&github::escape_commands(text)) {
        Err(Error::PipeClosed) => Ok(()),
        other => other,
    }
}

/// Writes a line to standard error, if that can be done.
pub fn tell(line: impl Display) {
    writeln!(io::stderr(), "{}", github::escape_commands(&line.to_string())).ok();
}

/// Writes a line that starts with `note:` to standard error.
pub fn note(note: impl Display) {
    tell(format_args!("note: {note}"));
}

/// A path as it may stand in a message.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub fn has_colour() -> bool {
    let refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    io::stdout().is_terminal() && !refused && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// The window's width, or 80 if standard output is not a terminal.
pub fn width() -> usize {
    console::Term::stdout().size_checked().map_or(80, |(_, columns)| columns.into())
}

/// How to draw pictures on standard output.
pub fn style() -> Style {
    Style::new(width(), has_colour())
}

/// A bar on standard error, drawn only on a terminal. With no length it shows a count.
pub fn progress(label: &str, length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (
            ProgressBar::new(length),
            "{prefix:8} {bar:28} {human_pos}/{human_len}, {eta} left {msg}",
        ),
        None => {
            (ProgressBar::no_length(), "{prefix:8} {spinner} {human_pos} cases, {elapsed} {msg}")
        }
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
        .with_prefix(label.to_owned())
}
