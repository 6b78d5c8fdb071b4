//! Mistakes in a spec or an input, each with its line, a caret and the cause.

use crate::characters::clip;
use std::fmt;
use unicode_width::UnicodeWidthStr;

/// How many characters of a long line are shown on each side of the caret's start.
const CONTEXT: usize = 50;

/// What is wrong with a spec or an input, and where.
///
/// It prints as three lines: the place with the cause, the line itself, and a caret. Control
/// characters are escaped, so it is safe to show in a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    line: usize,
    column: usize,
    cause: String,
    excerpt: String,
    caret: String,
}

impl Error {
    /// The line, counted from 1. It is a line of the input if an input was refused, and otherwise
    /// one of the spec.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The cause, in one line.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, cause, excerpt, caret } = self;
        let margin = " ".repeat(line.to_string().len());
        writeln!(f, "line {line}, column {column}: {cause}")?;
        writeln!(f, "{}", format!(" {line} | {excerpt}").trim_end())?;
        write!(f, " {margin} | {caret}")
    }
}

impl std::error::Error for Error {}

/// A span within one line of a spec or an input. The line counts from 0, and the ends are byte
/// offsets within it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub line: usize,
    pub start: usize,
    pub end: usize,
}

impl Place {
    /// From the start of this place to the end of `last`.
    pub fn through(self, last: Self) -> Self {
        Self { end: last.end.max(self.end), ..self }
    }

    pub fn text(self, source: &str) -> &str {
        self.whole_line(source).get(self.start..self.end).unwrap_or("")
    }

    fn whole_line(self, source: &str) -> &str {
        source.split('\n').nth(self.line).unwrap_or("")
    }

    pub fn mistake(self, cause: impl Into<String>) -> Mistake {
        Mistake { place: self, cause: cause.into() }
    }

    /// `Err` with a mistake at this place.
    pub fn refuse<T>(self, cause: impl Into<String>) -> Result<T, Mistake> {
        Err(self.mistake(cause))
    }
}

/// The place and the cause of an [`Error`], before the text of its line is added.
#[derive(Debug)]
pub(crate) struct Mistake {
    pub place: Place,
    pub cause: String,
}

/// The result of parsing a spec or reading an input.
pub(crate) type Parsed<T> = Result<T, Mistake>;

impl Mistake {
    /// The error that shows this mistake in `source`.
    pub fn within(self, source: &str) -> Error {
        let line = self.place.whole_line(source);
        let (before, rest) = line.split_at_checked(self.place.start).unwrap_or((line, ""));
        let column = before.chars().count() + 1;
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("…{}", printable(&before[cut..])),
            None => printable(before),
        };
        let marked = printable(&clip(self.place.text(source), CONTEXT)).width().max(1);
        Error {
            line: self.place.line + 1,
            column,
            cause: printable(&self.cause),
            caret: " ".repeat(before.width()) + &"^".repeat(marked),
            excerpt: before + &printable(&clip(rest, CONTEXT)),
        }
    }
}

fn printable(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '\t' => safe.push(' '),
            '\\' | '\'' | '"' => safe.push(c),
            _ => safe.extend(c.escape_debug()),
        }
    }
    safe
}
