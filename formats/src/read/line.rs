//! Text with each character folded to one byte, so that look-alikes compare equal.

use super::{UnquotedError, error::TOO_MANY_LINES};
use crate::{lines::raw_lines, printable};
use std::{iter, ops::Range};

/// Stands for any letter outside ASCII.
pub(super) const LETTER: u8 = 0x80;
/// Stands for any arrow.
pub(super) const ARROW: u8 = 0x81;
/// Stands for any other character outside ASCII.
const SYMBOL: u8 = 0x82;
/// Stands for bytes that are no character in the file's encoding.
pub(super) const DAMAGED: u8 = 0x83;

/// Far more than any board with its title and its answer. It bounds the memory that junk takes.
pub(super) const MOST_LINES: usize = 10_000;

/// The byte that stands for a character, or `None` if the character cannot be seen.
fn fold(c: char) -> Option<u8> {
    Some(match c {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => return None,
        '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\x1a' => return None,
        _ if c.is_whitespace() => b' ',
        _ if c.is_ascii() => c as u8,
        '！'..='～' => (c as u32 - '！' as u32) as u8 + b'!',
        '。' | '｡' | '…' | '⋯' => b'.',
        char::REPLACEMENT_CHARACTER => DAMAGED,
        '、' => b',',
        '“' | '”' => b'"',
        '‘' | '’' => b'\'',
        '−' | '–' => b'-',
        '←'..='⇿' | '➔' | '➡' => ARROW,
        // A lone Korean letter (a jamo) is a key pressed in the wrong input mode, not a word.
        'ㄱ'..='ㆎ' => SYMBOL,
        _ if c.is_alphabetic() => LETTER,
        _ => SYMBOL,
    })
}

pub(super) fn is_blank(line: &str) -> bool {
    line.chars().filter_map(fold).all(|byte| byte == b' ')
}

/// The lines that are not blank, folded. Later steps overwrite bytes in a copy and never move one,
/// so an index always leads back to what was typed.
#[derive(Default)]
pub(super) struct Folded<'a> {
    /// Each line ends in LF.
    pub bytes: Vec<u8>,
    /// For each byte, where its character starts in its line.
    offsets: Vec<u32>,
    lines: Vec<Line<'a>>,
}

struct Line<'a> {
    number: usize,
    raw: &'a str,
    range: Range<usize>,
    /// The tabs at its start and in the blank lines above it.
    tabs: usize,
}

impl<'a> Folded<'a> {
    pub(super) fn new(text: &'a str, first_number: usize) -> Result<Self, UnquotedError> {
        let mut folded = Self::default();
        let mut tabs = 0;
        for (number, raw) in iter::zip(first_number.., raw_lines(text)) {
            tabs += raw.bytes().take_while(|&byte| byte == b'\t').count();
            if is_blank(raw) {
                continue;
            }
            if folded.lines.len() == MOST_LINES {
                return Err(UnquotedError::new(number, 0, TOO_MANY_LINES));
            }
            let start = folded.bytes.len();
            for (offset, c) in raw.char_indices() {
                // Editors turn three dots into one character.
                let count = if matches!(c, '…' | '⋯') { 3 } else { 1 };
                folded.bytes.extend(iter::repeat_n(fold(c), count).flatten());
                folded.offsets.resize(folded.bytes.len(), offset as u32);
            }
            folded.lines.push(Line { number, raw, range: start..folded.bytes.len(), tabs });
            folded.bytes.push(b'\n');
            folded.offsets.push(raw.len() as u32);
            tabs = 0;
        }
        Ok(folded)
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = Span<'_>> {
        self.lines.iter().map(|line| self.span(&self.bytes, line.range.clone()))
    }

    /// A part of `bytes`, which are this text's or an edited copy of them.
    pub(super) fn span(&'a self, bytes: &'a [u8], range: Range<usize>) -> Span<'a> {
        Span { folded: self, start: 0, text: bytes, is_listed: false }.part(range)
    }

    /// The line that holds a byte, and its text before and from that byte's character.
    fn typed(&self, at: usize) -> (&Line<'a>, &'a str, &'a str) {
        let line = &self.lines[self.lines.partition_point(|line| line.range.end < at)];
        let (before, rest) = line.raw.split_at(self.offsets[at] as usize);
        (line, before, rest)
    }

    pub(super) fn error_at(&self, at: usize, cause: impl Into<String>) -> UnquotedError {
        let (line, before, _) = self.typed(at);
        UnquotedError::new(line.number, before.chars().count(), cause)
    }
}

/// A line or a part of one, with no blanks at its ends, that knows where it came from.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    folded: &'a Folded<'a>,
    pub start: usize,
    pub text: &'a [u8],
    /// Whether it is an item of a list in brackets, and so cannot be a title or an answer.
    pub is_listed: bool,
}

impl Span<'_> {
    pub(super) fn part(self, range: Range<usize>) -> Self {
        let text = self.text[range.clone()].trim_ascii_start();
        let start = self.start + range.end - text.len();
        Self { start, text: text.trim_ascii_end(), ..self }
    }

    /// The line in which this starts, with nothing taken off.
    pub(super) fn line(self) -> Self {
        self.folded.span(&self.folded.bytes, self.folded.typed(self.start).0.range.clone())
    }

    pub(super) fn line_number(&self) -> usize {
        self.folded.typed(self.start).0.number
    }

    pub(super) fn is_tab(&self, index: usize) -> bool {
        self.folded.typed(self.start + index).2.starts_with('\t')
    }

    pub(super) fn tabs_before(&self) -> usize {
        self.folded.typed(self.start).0.tabs
    }

    /// What was typed at `index`, quoted for a message.
    pub(super) fn quoted(&self, index: usize) -> String {
        match self.folded.typed(self.start + index).2.chars().next().unwrap_or(' ') {
            char::REPLACEMENT_CHARACTER => "a byte that is not text in the file's encoding".into(),
            c if c.is_ascii() => format!("`{}`", printable(&c.to_string())),
            c => format!("`{}` (U+{:04X})", printable(&c.to_string()), c as u32),
        }
    }

    /// An error at `index`, which may be just past the end.
    pub(super) fn error_at(&self, index: usize, cause: impl Into<String>) -> UnquotedError {
        self.folded.error_at(self.start + index, cause)
    }

    /// The line number and the text of a note which says that this span was skipped.
    pub(super) fn skipped(&self) -> (usize, String) {
        const LONGEST: usize = 60;
        let (line, _, rest) = self.folded.typed(self.start);
        let after = self.folded.typed(line.range.end.min(self.start + self.text.len())).2;
        let mut visible = rest[..rest.len() - after.len()].chars().filter(|&c| fold(c).is_some());
        let shown: String = visible.by_ref().take(LONGEST).collect();
        let more = if visible.next().is_some() { "..." } else { "" };
        (line.number, format!("skipped `{}{more}`", printable(&shown.replace('\t', " "))))
    }
}
