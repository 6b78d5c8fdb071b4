//! A position in an input's text.

use crate::{characters::is_blank, error::Place};

#[derive(Clone, Copy)]
pub struct Lines<'a> {
    /// The lines after the current one.
    ahead: &'a str,
    /// How many lines have been started.
    started: usize,
    line: &'a str,
    /// The offset, in the current line, of what has not been taken.
    at: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { ahead: text, started: 0, line: "", at: 0 }
    }

    /// Starts the next line, if there is one. If not, the position is at the end of the last.
    pub fn advance(&mut self) -> bool {
        if self.ahead.is_empty() {
            self.at = self.line.len();
            return false;
        }
        let (line, ahead) = self.ahead.split_once('\n').unwrap_or((self.ahead, ""));
        *self = Self { ahead, started: self.started + 1, line, at: 0 };
        true
    }

    /// Starts the next line that is not blank, if there is one.
    pub fn advance_to_words(&mut self) -> bool {
        while self.advance() {
            if !self.is_line_done() {
                return true;
            }
        }
        false
    }

    /// Skips the next line if it is blank.
    pub fn skip_blank_line(&mut self) {
        let mut next = *self;
        if next.advance() && next.is_line_done() {
            *self = next;
        }
    }

    pub fn is_line_done(&self) -> bool {
        self.line[self.at..].chars().all(is_blank)
    }

    /// The next word of the line, which is empty if there is none.
    pub fn word(&mut self) -> (&'a str, Place) {
        let rest = self.line[self.at..].trim_start_matches(is_blank);
        self.at = self.line.len() - rest.len();
        self.take(rest.find(is_blank).unwrap_or(rest.len()))
    }

    /// The rest of the line, without the one blank that separates it from an earlier word.
    pub fn rest(&mut self) -> (&'a str, Place) {
        if self.at > 0 {
            self.at += self.line[self.at..].chars().next().map_or(0, char::len_utf8);
        }
        self.take(self.line.len() - self.at)
    }

    /// The next character of the line, or nothing.
    pub fn character(&mut self) -> (&'a str, Place) {
        self.take(self.line[self.at..].chars().next().map_or(0, char::len_utf8))
    }

    pub fn skip_blanks(&mut self) {
        self.at = self.line.len() - self.line[self.at..].trim_start_matches(is_blank).len();
    }

    /// A place of length zero at the current position.
    pub fn place(&self) -> Place {
        Place { line: self.started.saturating_sub(1), start: self.at, end: self.at }
    }

    fn take(&mut self, bytes: usize) -> (&'a str, Place) {
        let place = Place { end: self.at + bytes, ..self.place() };
        self.at = place.end;
        (&self.line[place.start..place.end], place)
    }
}
