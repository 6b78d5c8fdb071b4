//! Building a value from a tape, which an edit may have left unfit for its type.
//!
//! A part that does not fit is skipped, and one that is missing is the simplest of its type. The
//! tape that comes out always fits.

use super::{
    build::Source,
    tape::{Group, Scalar, Token, TypeName, end_of},
};

pub(super) struct Replay<'a> {
    unread: &'a [Token],
    max_len: usize,
    frames: Vec<Frame>,
    written: Vec<Token>,
}

/// A group that is open.
struct Frame {
    token: Token,
    /// It is not on the tape, and so nothing in it is.
    is_invented: bool,
    elements: usize,
}

impl<'a> Replay<'a> {
    pub(super) fn new(tape: &'a [Token], max_len: usize) -> Self {
        Self { unread: tape, max_len, frames: Vec::new(), written: Vec::with_capacity(tape.len()) }
    }

    pub(super) fn into_tape(self) -> Vec<Token> {
        self.written
    }

    /// The first token of the open group's next part, if it has one.
    fn peek(&self) -> Option<Token> {
        let is_invented = self.frames.last().is_some_and(|frame| frame.is_invented);
        self.unread.first().copied().filter(|&token| token != Token::Close && !is_invented)
    }

    fn skip_part(&mut self) {
        if self.peek().is_some() {
            self.unread = &self.unread[end_of(self.unread, 0)..];
        }
    }

    fn open(&mut self, group: Group, name: TypeName) {
        // A tuple and a list can stand in for each other, which helps when a variant is changed.
        let is_variant = |group| matches!(group, Group::Variant { .. });
        let fits = matches!(self.peek(), Some(Token::Open(next, _)) if is_variant(next) == is_variant(group));
        if fits {
            self.unread = &self.unread[1..];
        } else {
            self.skip_part();
        }
        let token = Token::Open(group, name);
        self.frames.push(Frame { token, is_invented: !fits, elements: 0 });
        self.written.push(token);
    }
}

impl Source for Replay<'_> {
    fn scalar(&mut self, scalar: Scalar) -> u128 {
        let value = match self.peek() {
            Some(Token::Scalar(_, value)) => scalar.wrap(value),
            _ => 0,
        };
        self.skip_part();
        self.written.push(Token::Scalar(scalar, value));
        value
    }

    fn open_tuple(&mut self, name: TypeName) {
        self.open(Group::Tuple, name);
    }

    fn open_list(&mut self, name: TypeName) {
        self.open(Group::List, name);
    }

    fn has_element(&mut self) -> bool {
        let has_part = self.peek().is_some();
        let Some(list) = self.frames.last_mut() else { return false };
        list.elements += 1;
        has_part && list.elements <= self.max_len
    }

    fn open_variant(&mut self, name: TypeName, count: u32) -> u32 {
        let index = match self.peek() {
            Some(Token::Open(Group::Variant { index, .. }, _)) => index.min(count - 1),
            // The first variant may hold the enum itself, so an invented one is not used twice.
            _ => {
                let is_open = |index: u32| {
                    let token = Token::Open(Group::Variant { index, count }, name);
                    self.frames.iter().any(|frame| frame.is_invented && frame.token == token)
                };
                (0..count).find(|&index| !is_open(index)).unwrap_or(0)
            }
        };
        self.open(Group::Variant { index, count }, name);
        index
    }

    fn close(&mut self) {
        while self.peek().is_some() {
            self.skip_part();
        }
        if self.frames.pop().is_some_and(|frame| !frame.is_invented) {
            self.unread = self.unread.get(1..).unwrap_or_default();
        }
        self.written.push(Token::Close);
    }
}
