//! The lines of the judge's format, read strictly. Only the final newline is optional.

use crate::{BoardError, Grid, ParseError, grid::check_side};
use std::{ops::RangeInclusive, str::SplitTerminator};

/// How the cells of a row are written. The value is the number of columns from one to the next.
#[derive(Clone, Copy)]
pub(crate) enum Spacing {
    Packed = 1,
    Spaced = 2,
}

pub(crate) struct Reader<'a> {
    lines: SplitTerminator<'a, char>,
    /// The number of the line that was read last.
    line: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { lines: text.split_terminator('\n'), line: 0 }
    }

    pub(crate) fn error(&self, column: usize, cause: impl Into<String>) -> ParseError {
        ParseError::new(self.line, column, cause)
    }

    fn next(&mut self, wanted: &str) -> Result<&'a str, ParseError> {
        self.line += 1;
        self.lines
            .next()
            .ok_or_else(|| self.error(1, format!("the input ends where {wanted} should be")))
    }

    /// A line of two numbers.
    pub(crate) fn pair(&mut self, wanted: &str) -> Result<(usize, usize), ParseError> {
        let number = |word: &str| word.parse().ok().filter(|n: &usize| n.to_string() == word);
        if let Some((first, second)) = self.next(wanted)?.split_once(' ')
            && let (Some(first), Some(second)) = (number(first), number(second))
        {
            return Ok((first, second));
        }
        Err(self.error(1, format!("expected {wanted}: two numbers with a space between")))
    }

    /// The size line.
    pub(crate) fn size(
        &mut self,
        sides: RangeInclusive<usize>,
    ) -> Result<(usize, usize), ParseError> {
        let (height, width) = self.pair("the size")?;
        check_side(height, "rows", &sides).map_err(|cause| self.error(1, cause))?;
        let second_word = height.to_string().len() + 2;
        check_side(width, "columns", &sides).map_err(|cause| self.error(second_word, cause))?;
        Ok((height, width))
    }

    /// The rows, which end the input. What `build` finds wrong with them is given its place.
    pub(crate) fn board<B>(
        mut self,
        (height, width): (usize, usize),
        spacing: Spacing,
        build: impl FnOnce(Grid) -> Result<B, BoardError>,
    ) -> Result<B, ParseError> {
        let first_line = self.line + 1;
        let mut cells = Vec::with_capacity(height * width);
        for _ in 0..height {
            let row = self.next("a row")?.as_bytes();
            self.row(row, width, spacing, &mut cells)?;
        }
        if self.lines.next().is_some() {
            return Err(ParseError::new(self.line + 1, 1, "text after the last row"));
        }
        Grid::new(width, &cells).and_then(build).map_err(|error| {
            let (row, col) = error.cell().map_or((0, 0), |cell| (cell.row(), cell.col()));
            ParseError::new(first_line + row, col * spacing as usize + 1, error.cause())
        })
    }

    fn row(
        &self,
        row: &[u8],
        width: usize,
        spacing: Spacing,
        cells: &mut Vec<u8>,
    ) -> Result<(), ParseError> {
        let length = (width - 1) * spacing as usize + 1;
        if row.len() != length {
            let cause = format!(
                "a row of {width} cells takes {length} bytes, and this one has {}",
                row.len()
            );
            return Err(self.error(row.len().min(length) + 1, cause));
        }
        match spacing {
            Spacing::Packed => cells.extend_from_slice(row),
            Spacing::Spaced => {
                if let Some(gap) = (1..length).step_by(2).find(|&gap| row[gap] != b' ') {
                    return Err(self.error(gap + 1, "expected a space between two cells"));
                }
                cells.extend(row.iter().step_by(2));
            }
        }
        Ok(())
    }
}
