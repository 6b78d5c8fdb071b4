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

    /// Whether the token `ahead` places after the next one has no space before it.
    pub fn is_joined(&self, ahead: usize) -> bool {
        match self.tokens.get(..=self.at + ahead) {
            Some([.., (_, before), (_, own)]) => before.end == own.start,
            _ => false,
        }
    }

    /// Whether this symbol or word is among the tokens that are left.
    pub fn contains(&self, text: &str) -> bool {
        (0..self.tokens.len() - self.at).any(|ahead| self.has(ahead, text))
    }

    /// Makes the `×` of `N × M of` an `x`, if it is the only product outside parentheses.
    pub fn separate_sides(&mut self) {
        let (mut depth, mut products) = (0, Vec::new());
        for (token, _) in &mut self.tokens[self.at..] {
            match token {
                Token::Name(name) if name == "of" => break,
                Token::Symbol("(") => depth += 1,
                Token::Symbol(")") => depth -= 1,
                Token::Symbol("*") if depth == 0 => products.push(token),
                _ => {}
            }
        }
        if let [product] = &mut products[..] {
            **product = Token::Symbol("x");
        }
    }

    /// Drops what a statement prints around a limit: a final stop or comma, and parentheses.
    pub fn unwrap_sentence(&mut self) {
        self.tokens.pop_if(|token| matches!(token.0, Token::Symbol("." | ",")));
        self.at = self.at.min(self.tokens.len());
        if self.is_in_parentheses() {
            self.tokens.pop();
            self.at += 1;
        }
        if let Some((_, last)) = self.tokens.last() {
            self.end = Place { start: last.end, ..*last };
        }
    }

    /// Whether the next token is a `(` that the last one closes.
    fn is_in_parentheses(&self) -> bool {
        let mut depth = 0;
        for ahead in 0..self.tokens.len() - self.at {
            depth += i32::from(self.has(ahead, "(")) - i32::from(self.has(ahead, ")"));
            if depth <= 0 {
                return self.has(0, "(") && self.peek(ahead + 1).is_none();
            }
        }
        false
    }
}
