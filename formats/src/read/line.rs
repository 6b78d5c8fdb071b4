//! Lines, with each character folded to one byte so that look-alikes compare equal.

use super::Problem;
use crate::printable;
use std::{iter, ops::Range};

/// Stands for any letter outside ASCII.
pub(super) const LETTER: u8 = 0x80;
/// Stands for any arrow.
pub(super) const ARROW: u8 = 0x81;
/// Stands for any other character outside ASCII.
const SYMBOL: u8 = 0x82;

/// Far more than any board with its title and its answer. It bounds the memory that junk takes.
const MOST_LINES: usize = 10_000;

/// The byte that stands for a character, or `None` if the character cannot be seen.
fn fold(c: char) -> Option<u8> {
    Some(match c {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => return None,
        '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\x1a' => return None,
        _ if c.is_whitespace() => b' ',
        _ if c.is_ascii() => c as u8,
        '！'..='～' => (c as u32 - '！' as u32) as u8 + b'!',
        '。' | '｡' => b'.',
        '、' => b',',
        '“' | '”' => b'"',
        '‘' | '’' => b'\'',
        '−' | '–' => b'-',
        '←'..='⇿' | '➔' | '➡' => ARROW,
        // A lone jamo is a key pressed in the wrong input mode, not a word.
        'ㄱ'..='ㆎ' => SYMBOL,
        _ if c.is_alphabetic() => LETTER,
        _ => SYMBOL,
    })
}

/// The lines of a text, ended by LF, CRLF or CR.
pub(super) fn raw_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// The lines that are not blank.
pub(super) fn split(text: &str, first_number: usize) -> Result<Vec<Line<'_>>, Problem> {
    let lines = iter::zip(first_number.., raw_lines(text)).map(|(n, raw)| Line::new(n, raw));
    let lines: Vec<Line> = lines.filter(|line| !line.is_blank()).take(MOST_LINES + 1).collect();
    match lines.get(MOST_LINES) {
        Some(line) => Err(line.span().problem(
            0,
            format!("over {MOST_LINES} lines are too many for one board; for several, use --many"),
        )),
        None => Ok(lines),
    }
}

pub(super) struct Line<'a> {
    number: usize,
    raw: &'a str,
    folded: Vec<u8>,
}

impl<'a> Line<'a> {
    pub(super) fn new(number: usize, raw: &'a str) -> Self {
        Self { number, raw, folded: raw.chars().filter_map(fold).collect() }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.span().text.is_empty()
    }

    /// The line without the blanks at its ends.
    pub(super) fn span(&self) -> Span<'_> {
        Span { line: self, start: 0, text: &self.folded }.part(0..self.folded.len())
    }
}

/// A part of a line, with no blanks at its ends, that knows where it came from.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    line: &'a Line<'a>,
    start: usize,
    pub text: &'a [u8],
}

impl Span<'_> {
    pub(super) fn part(self, range: Range<usize>) -> Self {
        let text = self.text[range.clone()].trim_ascii_start();
        let start = self.start + range.end - text.len();
        Self { start, text: text.trim_ascii_end(), ..self }
    }

    pub(super) fn after(self, count: usize) -> Self {
        self.part(count..self.text.len())
    }

    pub(super) fn line_number(&self) -> usize {
        self.line.number
    }

    /// What was typed at `index`, and how many characters of the line come before it.
    fn typed(&self, index: usize) -> Option<(usize, char)> {
        let visible = |&(_, c): &(usize, char)| fold(c).is_some();
        self.line.raw.chars().enumerate().filter(visible).nth(self.start + index)
    }

    /// What was typed at `index`, quoted for a message.
    pub(super) fn quoted(&self, index: usize) -> String {
        match self.typed(index).map_or(' ', |(_, c)| c) {
            c if c.is_ascii() => format!("`{}`", printable(&c.to_string())),
            c => format!("`{}` (U+{:04X})", printable(&c.to_string()), c as u32),
        }
    }

    /// A fault at `index`, which may be just past the end.
    pub(super) fn problem(&self, index: usize, cause: impl Into<String>) -> Problem {
        let before = self.typed(index).map_or_else(|| self.line.raw.chars().count(), |(n, _)| n);
        Problem::new(self.line.number, before, cause)
    }

    /// The note which says that this was skipped.
    pub(super) fn skipped(&self) -> (usize, String) {
        const LONGEST: usize = 60;
        let visible = self.line.raw.chars().filter(|&c| fold(c).is_some());
        let shown: String = visible.skip(self.start).take(self.text.len().min(LONGEST)).collect();
        let more = if self.text.len() > LONGEST { "..." } else { "" };
        (self.line.number, format!("skipped `{}{more}`", printable(&shown.replace('\t', " "))))
    }
}
