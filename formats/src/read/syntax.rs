//! What the reader needs to know about a puzzle.

use gridproof_reference::{BoardError, Grid, Pos};
use std::ops::RangeInclusive;

/// What the judge's format has besides the cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Framing {
    /// Nothing: there is only one size.
    Fixed,
    /// A size line, which people may leave out. If `walled`, the border is all walls, so one more
    /// column of them changes no answer.
    Size { walled: bool },
    /// A size line, then the start and the exit.
    SizeAndEnds,
    /// Brackets, which people may leave out.
    Matrix,
}

pub(crate) struct Syntax {
    pub framing: Framing,
    /// The legal numbers of rows and of columns.
    pub sides: RangeInclusive<usize>,
    /// The cells, as the judge writes them.
    pub cells: &'static [u8],
    /// Whether the text is a legal board in the judge's format, on which there is nothing to note.
    pub is_strict: fn(&str) -> bool,
    /// Checks a board, and prints it in the judge's format. The second argument is the start and
    /// the exit, or empty.
    pub print: fn(Grid, &[Pos]) -> Result<String, BoardError>,
}

impl Syntax {
    /// The cell that a person means by this character.
    pub(super) fn cell(&self, typed: u8) -> Option<u8> {
        let means = |cell: &u8| {
            cell.eq_ignore_ascii_case(&typed) || (typed == b'0' && matches!(cell, b'o' | b'O'))
        };
        self.cells.iter().copied().find(means)
    }

    pub(super) fn is_cell(&self, typed: u8) -> bool {
        self.cell(typed).is_some()
    }

    /// The number of cells in the text, if it has some and nothing else but gaps.
    pub(super) fn row_width(&self, text: &[u8]) -> Option<usize> {
        let mut marks = text.iter().filter(|&&byte| !is_gap(byte));
        let width = marks.try_fold(0, |count, &mark| self.is_cell(mark).then_some(count + 1));
        width.filter(|&width| width > 0)
    }

    /// Checks a number of rows or of columns.
    pub(super) fn check_side(&self, count: usize, what: &str) -> Result<(), String> {
        if self.sides.contains(&count) {
            return Ok(());
        }
        Err(format!("{}, not {count}", self.side_rule(what)))
    }

    /// How many rows or columns a board may have, as the start of a message.
    pub(super) fn side_rule(&self, what: &str) -> String {
        let least = *self.sides.start();
        let most = *self.sides.end();
        let range = if least == most { most.to_string() } else { format!("{least} to {most}") };
        format!("a board has {range} {what}")
    }
}

/// Whether the byte may stand between two cells.
pub(super) fn is_gap(byte: u8) -> bool {
    matches!(byte, b' ' | b',' | b';')
}

/// A whole number as people write one: no zero in front.
pub(super) fn is_number(text: &[u8]) -> bool {
    match text.strip_prefix(b"-").unwrap_or(text) {
        [] | [b'0', _, ..] => false,
        digits => digits.iter().all(u8::is_ascii_digit),
    }
}
