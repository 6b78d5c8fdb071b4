//! Boards as people save and type them, and the pictures, pages and test sets made from boards.
//!
//! A [`Format`] is found by its puzzle's name. Boards go in and out as text in the judge's format,
//! so a caller needs no type for each puzzle.
//!
//! ```
//! use gridproof_formats::{Format, Style};
//!
//! let coins = Format::named("coins").expect("a known puzzle");
//! let reading = coins.read("INPUT:\r\n  0 . O #\r\n".as_bytes(), "pasted.txt")?;
//! assert_eq!(reading.text(), "1 4\no.o#\n");
//! assert_eq!(reading.notes(), ["pasted.txt:1: skipped `INPUT:`"]);
//!
//! let picture = coins.explain(reading.text(), &Style::new(80, false))?;
//! assert!(picture.contains("coin 1 falls off"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod explain;
mod files;
mod lines;
mod page;
mod plural;
mod printable;
mod puzzles;
mod read;
mod story;
mod test_set;

pub use explain::Style;
pub use files::{Overwrite, write_file};
#[doc(hidden)]
pub use lines::with_plain_lines;
pub use plural::plural;
pub use printable::printable;
pub use read::{ReadError, Reading, read_text, read_text_up_to};
pub use test_set::TestSet;

use gridproof_reference::ParseError;
use std::{fmt, io};

/// How one puzzle's boards are read and drawn.
pub struct Format {
    name: &'static str,
    syntax: read::Syntax,
    /// Parses a board in the judge's format, and solves it.
    story: fn(&str) -> Result<story::Story, ParseError>,
}

impl Format {
    /// The format of the puzzle with exactly that name, such as `coins`.
    pub fn named(name: &str) -> Option<&'static Self> {
        puzzles::ALL.iter().find(|format| format.name == name)
    }

    /// Reads one board, in the judge's format or as a person pasted it. Messages call the input
    /// `name`. No more than 16 MiB are taken from `input`.
    pub fn read(&self, mut input: impl io::Read, name: &str) -> Result<Reading, ReadError> {
        read::one(&self.syntax, &mut input, name)
    }

    /// Reads cases in the judge's format laid end to end, each as soon as its last line has come.
    /// The first error ends the stream.
    pub fn read_many<R: io::BufRead>(
        &self,
        input: R,
        name: &str,
    ) -> impl Iterator<Item = Result<Reading, ReadError>> + use<'_, R> {
        read::CaseStream::new(&self.syntax, input, name)
    }

    /// Draws a board, given in the judge's format, for a terminal: the answer and a shortest
    /// solution, or why there is none.
    pub fn explain(&self, board: &str, style: &Style) -> Result<String, ParseError> {
        Ok(explain::draw(self.name, &(self.story)(board)?, style))
    }

    /// The same as [`explain`](Self::explain), as one HTML page that plays the solution and needs
    /// no other file. `title` is shown as text.
    pub fn page(&self, board: &str, title: &str) -> Result<String, ParseError> {
        self.page_with_remark(board, title, "")
    }

    /// The same as [`page`](Self::page), with a line of text under the answer.
    pub fn page_with_remark(
        &self,
        board: &str,
        title: &str,
        remark: &str,
    ) -> Result<String, ParseError> {
        Ok(page::write(self.name, &(self.story)(board)?, board, title, remark))
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Format").field(&self.name).finish()
    }
}
