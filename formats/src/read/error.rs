//! Why an input was refused, and the caret that shows where.

use super::{MAX_CASE_BYTES, Origin};
use crate::{lines::raw_lines, printable};
use std::{error::Error, fmt, io};
use unicode_width::UnicodeWidthStr;

pub(super) const SECOND_BOARD: &str = "a second board, where one was expected";
pub(super) const TOO_MANY_LINES: &str = "over 10,000 lines are too many for one board";

/// An error and its place. Quoting its line from the input makes it a [`ReadError`].
pub(super) struct UnquotedError {
    line: usize,
    /// The number of characters before the cause.
    before: usize,
    cause: String,
    /// Whether no further input could mend it, so that reading can stop early.
    pub is_final: bool,
}

impl UnquotedError {
    pub(super) fn new(line: usize, before: usize, cause: impl Into<String>) -> Self {
        Self { line, before, cause: cause.into(), is_final: false }
    }

    /// Marks an error that no further input could mend.
    pub(super) fn into_final(self) -> Self {
        Self { is_final: true, ..self }
    }

    /// If the input has several boards, adds what to do about that. `--many` is named only if it
    /// would read them.
    pub(super) fn with_advice(mut self, many_works: impl FnOnce() -> bool) -> Self {
        if self.cause.ends_with(SECOND_BOARD) || self.cause == TOO_MANY_LINES {
            self.cause += "; give each board a file of its own";
            if many_works() {
                self.cause += ", or use `solve --many`";
            }
        }
        self
    }

    /// Quotes the line from `text`, which starts at `origin.first_line`.
    pub(super) fn quoting_line(self, origin: Origin, text: &str) -> ReadError {
        let Self { line, before, cause, .. } = self;
        let mut message = format!("{}:{line}:{}: {cause}", origin.name, before + 1);
        let raw = raw_lines(text).nth(line - origin.first_line).unwrap_or_default();
        if !raw.trim().is_empty() {
            let (shown, indent) = excerpt(raw, before);
            let gutter = line.to_string().len();
            message += &format!("\n {line} | {shown}\n {:gutter$} | {:indent$}^", "", "");
        }
        ReadError { message, place: Some((line, before + 1)) }
    }
}

/// The part of a line around a character, and that character's column on a terminal.
fn excerpt(line: &str, before: usize) -> (String, usize) {
    /// Columns kept on each side of a long line's cause, so that the quote fits a terminal.
    const REACH: usize = 32;
    let show = |c: char| if c == '\t' { "    ".into() } else { printable(&c.to_string()) };
    let within_reach = |chars: &mut dyn Iterator<Item = char>| {
        let mut pieces = Vec::new();
        let mut columns = 0;
        for piece in chars.map(show) {
            if columns >= REACH {
                pieces.push("...".into());
                break;
            }
            columns += piece.width().max(1);
            pieces.push(piece);
        }
        pieces
    };
    let (left, right) = line.split_at(line.char_indices().nth(before).map_or(line.len(), |c| c.0));
    let left: String = within_reach(&mut left.chars().rev()).into_iter().rev().collect();
    let shown = left.clone() + &within_reach(&mut right.chars()).concat();
    (shown.trim_end().into(), left.width())
}

/// Input that is not a board. It prints as `file:line:column: cause`, and then the line with a
/// caret under the cause. All of it is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    message: String,
    place: Option<(usize, usize)>,
}

impl ReadError {
    /// An error about the whole input, with no line or column.
    pub(super) fn whole(name: &str, cause: &str) -> Self {
        Self { message: format!("{name}: {cause}"), place: None }
    }

    pub(super) fn unreadable(name: &str, error: &io::Error) -> Self {
        Self::whole(name, &format!("cannot be read: {}", printable(&error.to_string())))
    }

    pub(super) fn too_long(origin: Origin) -> Self {
        let cause =
            format!("the case that starts here is over {} MiB, the limit", MAX_CASE_BYTES >> 20);
        UnquotedError::new(origin.first_line, 0, cause).quoting_line(origin, "")
    }

    /// The line and the column of the cause, counted from 1 and in characters, if it has a place.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.place
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for ReadError {}
