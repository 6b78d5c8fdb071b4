//! Standard output and error, colour, progress bars, Ctrl-C, and commands that can be pasted.

use crate::{exit::Error, github};
use gridproof_formats::{Style, printable};
use gridproof_oracle_tests::Puzzle;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use std::{
    env,
    ffi::OsStr,
    fmt::Display,
    io::{self, IsTerminal, Write},
    path::Path,
    sync::{Arc, LazyLock, atomic::AtomicBool},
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

/// From now on Ctrl-C, Ctrl-\, SIGTERM and SIGHUP set the flag that is returned, and do not end the
/// process. Under `nohup`, SIGHUP stays ignored.
pub fn catch_interrupts() -> &'static AtomicBool {
    static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let flag = Arc::new(AtomicBool::new(false));
        // SAFETY: this only sets a signal's disposition to a constant; the handler replaces it below.
        let is_under_nohup = unsafe { libc::signal(SIGHUP, libc::SIG_IGN) } == libc::SIG_IGN;
        for signal in [SIGINT, SIGQUIT, SIGTERM, SIGHUP] {
            if signal == SIGHUP && is_under_nohup {
                continue;
            }
            if let Err(error) = signal_hook::flag::register(signal, flag.clone()) {
                note(format_args!("an interrupted run will print no report: {error}"));
            }
        }
        flag
    });
    &INTERRUPTED
}

/// A word for a POSIX shell. A control character is spelt out in `$'…'`, so the line stays text.
pub fn quoted(word: &str) -> String {
    match shlex::try_quote(word) {
        Ok(quoted) if printable(word) == word => quoted.into_owned(),
        _ => format!("$'{}'", word.as_bytes().escape_ascii()),
    }
}

/// As [`quoted`], for a name that need not be UTF-8, such as one in CP949.
pub fn quoted_path(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    word.to_str().map_or_else(|| format!("$'{}'", word.as_encoded_bytes().escape_ascii()), quoted)
}

/// A path for a shell, in a form that is taken neither for a flag nor for a built-in puzzle.
pub fn argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_ambiguous = text.starts_with('-') || Puzzle::named(&text).is_some();
    if is_ambiguous { quoted_path(Path::new(".").join(path)) } else { quoted_path(path) }
}

/// This program as it was called, so that a printed command works where this one did.
pub fn program() -> String {
    env::args_os().next().map_or_else(|| "gridproof".into(), quoted_path)
}

/// A command that prints `text`, to stand before a pipe.
pub fn printf(text: &str) -> String {
    // Rows read best when all are quoted alike, whether they need it or not.
    let row = |line: &str| match quoted(line) {
        bare if bare == line => format!("'{line}'"),
        quoted => quoted,
    };
    format!("printf '%s\\n' {}", text.lines().map(row).collect::<Vec<_>>().join(" "))
}
