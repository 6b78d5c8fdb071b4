//! Words of commands that the user can paste into a shell.

use gridproof_formats::printable;
use gridproof_oracle_tests::Puzzle;
use std::{env, ffi::OsStr, path::Path};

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
