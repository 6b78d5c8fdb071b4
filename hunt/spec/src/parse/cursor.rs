//! A position among the tokens of one line.

use super::tokens::Token;
use crate::error::{Mistake, Place};
use std::ops::Range;

const COMPARISONS: [&str; 6] = ["<", "<=", "=", "!=", ">=", ">"];

/// The tokens of a line that are yet to be parsed. Positions count from the next one.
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

    /// A cursor over other tokens of the same line.
    pub fn with_tokens(&self, tokens: Vec<(Token, Place)>) -> Self {
        Self::new(tokens, self.end)
    }

    /// How many tokens are left.
    pub fn len(&self) -> usize {
        self.tokens.len() - self.at
    }

    /// A cursor over some of the tokens that are left.
    pub fn part(&self, range: Range<usize>) -> Self {
        let after = self.tokens.get(self.at + range.end).map_or(self.end, |token| token.1);
        Self::new(self.tokens[self.at..][range].to_vec(), Place { end: after.start, ..after })
    }

    pub fn peek(&self, ahead: usize) -> Option<&Token> {
        self.tokens.get(self.at + ahead).map(|token| &token.0)
    }

    /// The token that was taken `back` tokens ago, where 1 is the last.
    pub fn behind(&self, back: usize) -> Option<&Token> {
        Some(&self.tokens[self.at.checked_sub(back)?].0)
    }

    pub fn take(&mut self) -> Option<Token> {
        let token = self.peek(0)?.clone();
        self.at += 1;
        Some(token)
    }

    /// Whether the token `ahead` places after the next one is this symbol or word.
    pub fn has(&self, ahead: usize, text: &str) -> bool {
        self.peek(ahead).is_some_and(|token| token.is(text))
    }

    /// Whether the token that was taken `back` tokens ago is this symbol or word.
    pub fn had(&self, back: usize, text: &str) -> bool {
        self.behind(back).is_some_and(|token| token.is(text))
    }

    /// Takes the next token if it is this symbol or word, and returns whether it was.
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.has(0, text);
        self.at += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Mistake> {
        if self.eat(text) { Ok(()) } else { self.place().refuse(format!("expected `{text}`")) }
    }

    pub fn is_done(&self) -> bool {
        self.len() == 0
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

    /// The tokens that are left.
    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.tokens[self.at..].iter().map(|token| &token.0)
    }

    /// The names among the tokens that are left.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tokens().filter_map(|token| match token {
            Token::Name(name) => Some(name.as_str()),
            _ => None,
        })
    }

    pub fn contains(&self, text: &str) -> bool {
        self.tokens().any(|token| token.is(text))
    }

    pub fn has_comparison(&self) -> bool {
        COMPARISONS.iter().any(|symbol| self.contains(symbol))
    }

    /// Whether the same tokens are left in both.
    pub fn has_same_tokens(&self, other: &Self) -> bool {
        self.tokens().eq(other.tokens())
    }

    /// How many brackets are open after each token.
    fn depths(&self) -> impl Iterator<Item = i32> {
        self.tokens().scan(0, |depth, token| {
            match token {
                Token::Symbol("(" | "[" | "{") => *depth += 1,
                Token::Symbol(")" | "]" | "}") => *depth -= 1,
                _ => {}
            }
            Some(*depth)
        })
    }

    /// The positions at which one of `texts` stands outside all brackets.
    pub fn outside_brackets(&self, texts: &[&str]) -> Vec<usize> {
        let outside = self.depths().enumerate().filter(|&(_, depth)| depth == 0);
        outside
            .map(|(at, _)| at)
            .filter(|&at| texts.iter().any(|text| self.has(at, text)))
            .collect()
    }

    /// Takes the bracket that comes next, through the one that closes it, and gives what is inside.
    pub fn take_bracketed(&mut self) -> Option<Self> {
        let close = self.depths().position(|depth| depth <= 0).filter(|&close| close > 0)?;
        let inside = self.part(1..close);
        self.at += close + 1;
        Some(inside)
    }

    /// The tokens from here up to the bracket that closes the one that is open.
    pub fn up_to_closing(&self) -> Self {
        self.part(0..self.depths().position(|depth| depth < 0).unwrap_or(self.len()))
    }

    /// The tokens within the parentheses that come next, if some do. Nothing is taken.
    pub fn peek_parenthesised(&self) -> Option<Self> {
        if self.has(0, "(") { self.clone().take_bracketed() } else { None }
    }

    /// Takes `[i][j+1]`, and gives each index.
    pub fn take_indices(&mut self) -> Vec<Self> {
        let mut indices = Vec::new();
        while self.has(0, "[")
            && let Some(index) = self.take_bracketed()
        {
            indices.push(index);
        }
        indices
    }

    /// Cuts off a condition in parentheses behind a rule, as in `a[i] < a[j] (i < j)`.
    pub fn split_off_premise(&mut self) -> Option<Self> {
        let depths: Vec<i32> = self.depths().collect();
        let before = depths.split_last()?.1.iter().rposition(|&depth| depth == 0)?;
        let mut tail = self.part(before + 1..self.len());
        let is_operand = ["or", "and", "if", "then"].iter().any(|word| self.has(before, word));
        if is_operand || !tail.has(0, "(") || !tail.has_comparison() {
            return None;
        }
        let premise = tail.take_bracketed()?;
        *self = self.part(0..before + usize::from(!self.has(before, ",")));
        Some(premise)
    }

    /// Makes the `×` of `N × M of` an `x`, if it is the only product outside parentheses.
    pub fn separate_sides(&mut self) {
        let end = self.outside_brackets(&["of"]).first().copied().unwrap_or(self.len());
        if let [product] = self.part(0..end).outside_brackets(&["*"])[..] {
            self.tokens[self.at + product].0 = Token::Symbol("x");
        }
    }

    /// These tokens without what a statement prints around a limit: a final full stop or comma, and
    /// enclosing parentheses.
    pub fn without_punctuation(&self) -> Self {
        let has_stop = matches!(self.tokens().last(), Some(Token::Symbol("." | ",")));
        let bare = self.part(0..self.len() - usize::from(has_stop));
        let mut rest = bare.clone();
        match rest.take_bracketed() {
            Some(inside) if bare.has(0, "(") && rest.is_done() && rest.had(1, ")") => inside,
            _ => bare,
        }
    }
}
