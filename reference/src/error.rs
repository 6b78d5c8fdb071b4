//! Why a board was refused.

use crate::Pos;
use std::{error::Error, fmt};

/// Cells that do not make a legal board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardError {
    cause: String,
    cell: Option<Pos>,
}

impl BoardError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), cell: None }
    }

    pub(crate) fn at(cell: Pos, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), cell: Some(cell) }
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The cell to blame, if there is one.
    pub fn cell(&self) -> Option<Pos> {
        self.cell
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(cell) = self.cell {
            write!(f, "row {}, column {}: ", cell.row() + 1, cell.col() + 1)?;
        }
        f.write_str(&self.cause)
    }
}

impl Error for BoardError {}

/// Text that is not a legal board in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: usize,
    column: usize,
    cause: String,
}

impl ParseError {
    pub(crate) fn new(line: usize, column: usize, cause: impl Into<String>) -> Self {
        Self { line, column, cause: cause.into() }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl Error for ParseError {}
