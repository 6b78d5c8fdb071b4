//! A position among the tokens of one line.

use super::tokens::Token;
use crate::error::{Mistake, Place};

/// The tokens of a line that are yet to be parsed.
#[derive(Clone, Debug)]
pub struct Cursor {
    tokens: Vec<(Token, Place)>,
    at: usize,
    /// The empty place after the last token.
    end: Place,
}

impl Cursor {
    pub fn new(tokens: Vec<(Token, Place)>, origin: Place) -> Self {
        let last = tokens.last().map_or(origin, |token| token.1);
        Self { tokens, at: 0, end: Place { start: last.end, ..last } }
    }

    /// The token `ahead` places after the next one.
    pub fn peek(&self, ahead: usize) -> Option<&Token> {
        self.tokens.get(self.at + ahead).map(|token| &token.0)
    }

    pub fn take(&mut self) -> Option<Token> {
        let token = self.peek(0)?.clone();
        self.at += 1;
        Some(token)
    }

    /// Whether the token `ahead` places after the next one is this symbol or word.
    pub fn has(&self, ahead: usize, text: &str) -> bool {
        match self.peek(ahead) {
            Some(Token::Symbol(symbol)) => *symbol == text,
            Some(Token::Name(name)) => name == text,
            _ => false,
        }
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.has(0, text);
        self.at += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Mistake> {
        if self.eat(text) { Ok(()) } else { self.place().refuse(format!("expected `{text}`")) }
    }

    pub fn is_done(&self) -> bool {
        self.at == self.tokens.len()
    }

    pub fn expect_end(&self) -> Result<(), Mistake> {
        if self.is_done() { Ok(()) } else { self.rest().refuse("expected the end of the line") }
    }

    /// The place of the next token.
    pub fn place(&self) -> Place {
        self.tokens.get(self.at).map_or(self.end, |token| token.1)
    }

    /// The place of all that is left.
    pub fn rest(&self) -> Place {
        self.place().through(self.end)
    }

    /// From `start` to the last token that was taken.
    pub fn since(&self, start: Place) -> Place {
        self.tokens[..self.at].last().map_or(start, |token| start.through(token.1))
    }

    /// Whether the next token follows the last with no space between.
    pub fn is_joined(&self) -> bool {
        !self.is_done() && self.at > 0 && self.tokens[self.at - 1].1.end == self.place().start
    }

    /// Drops what a statement prints around a limit: a final stop or comma, and parentheses.
    pub fn unwrap_sentence(&mut self) {
        self.tokens.pop_if(|token| matches!(token.0, Token::Symbol("." | ",")));
        self.at = self.at.min(self.tokens.len());
        let mut depth = 0;
        let closed_at = self.tokens[self.at..].iter().position(|token| {
            depth +=
                i32::from(token.0 == Token::Symbol("(")) - i32::from(token.0 == Token::Symbol(")"));
            depth == 0
        });
        if self.has(0, "(") && closed_at == Some(self.tokens.len() - self.at - 1) {
            self.tokens.pop();
            self.at += 1;
        }
        if let Some((_, last)) = self.tokens.last() {
            self.end = Place { start: last.end, ..*last };
        }
    }
}
