//! Finds the names that are strings, booleans or real numbers. The rules say so, but the lines
//! above `where` need it, so the rules are scanned for this first.

use super::{Cursor, Parsed, Parser, Token};
use crate::{
    Element,
    model::{Node, Notation},
};
use std::collections::{BTreeMap, BTreeSet};

/// The most decimals of a value. More would leave no room in 64 bits for a digit before the point.
const MAX_DECIMALS: i128 = 18;

#[derive(Clone)]
pub enum Type {
    /// A string, with the tokens of its pattern or its set of words.
    Text(Cursor),
    Number(Notation),
}

#[derive(Default)]
pub struct Types(BTreeMap<String, Type>);

/// What a rule says of the names that it starts with.
pub enum Declaration {
    /// `S, T in [a-z]+` or `S in {"yes", "no"}`.
    Text,
    /// `flag in {true, false}`.
    Boolean,
    /// `a in ids`.
    Member(String),
}

impl Types {
    /// `names` are those in the lines of the input.
    pub fn of(rules: &[Cursor], names: &BTreeSet<String>) -> Parsed<Self> {
        let mut types = BTreeMap::new();
        let mut members = Vec::new();
        for rule in rules {
            let mut rule = rule.clone();
            if is_decimals(&rule) {
                let (own, notation) = decimals(&mut rule)?;
                types.extend(own.into_iter().map(|name| (name, Type::Number(notation))));
                continue;
            }
            let Some((own, declaration)) = declaration(&mut rule, names) else { continue };
            for name in own {
                let kind = match &declaration {
                    Declaration::Text => Type::Text(rule.clone()),
                    Declaration::Boolean => Type::Number(Notation::Boolean),
                    Declaration::Member(list) => {
                        members.push((name, list.clone()));
                        continue;
                    }
                };
                types.entry(name).or_insert(kind);
            }
        }
        // `a in b` gives `a` the type of `b`, which may itself come from `b in c`. So this repeats.
        for (name, list) in members.iter().cycle().take(members.len().pow(2)) {
            if let (None, Some(kind)) = (types.get(name), types.get(list)) {
                types.insert(name.clone(), kind.clone());
            }
        }
        Ok(Self(types))
    }

    pub fn get(&self, name: &str) -> Option<&Type> {
        self.0.get(name)
    }

    pub fn is_text(&self, name: &str) -> bool {
        matches!(self.get(name), Some(Type::Text(_)))
    }

    pub fn notation(&self, name: &str) -> Notation {
        match self.get(name) {
            Some(Type::Number(notation)) => *notation,
            _ => Notation::Integer,
        }
    }

    pub fn element(&self, name: &str) -> Element {
        match self.notation(name) {
            _ if self.is_text(name) => Element::String,
            Notation::Boolean => Element::Boolean,
            Notation::Real { .. } => Element::Real,
            Notation::Integer | Notation::Depth => Element::Integer,
        }
    }
}

/// The names that a rule declares, if it is such a rule. The cursor is then after its `in`.
pub fn declaration(
    rule: &mut Cursor,
    known: &BTreeSet<String>,
) -> Option<(Vec<String>, Declaration)> {
    let mut names = Vec::new();
    while names.is_empty() || rule.eat(",") {
        let Token::Name(name) = rule.take()? else { return None };
        names.push(name);
        rule.take_indices();
    }
    if !rule.eat("in") {
        return None;
    }
    let declaration = match (rule.peek(0)?, rule.peek(1)) {
        (Token::Pattern(name) | Token::Name(name), None) if known.contains(name) => {
            Declaration::Member(name.clone())
        }
        (Token::Pattern(_), _) | (Token::Symbol("{"), Some(Token::Quoted(_))) => Declaration::Text,
        _ if rule.has(1, "true") || rule.has(1, "false") => Declaration::Boolean,
        _ => return None,
    };
    Some((names, declaration))
}

/// The names that occur other than as `|x|`, not counting the occurrence that declares them.
pub fn used_as_numbers<'a>(lines: impl Iterator<Item = &'a Cursor>) -> BTreeSet<String> {
    let mut declared = BTreeSet::new();
    let mut used = BTreeSet::new();
    for line in lines {
        for (at, token) in line.tokens().enumerate() {
            if let Token::Name(name) = token
                && !(at > 0 && line.has(at - 1, "|"))
                && !declared.insert(name)
            {
                used.insert(name.clone());
            }
        }
    }
    used
}

pub fn is_decimals(rule: &Cursor) -> bool {
    rule.has(0, "decimals") && rule.has(1, "(")
}

/// Parses `decimals(x, y) = 3`, or `<= 3`.
pub fn decimals(rule: &mut Cursor) -> Parsed<(Vec<String>, Notation)> {
    const FORM: &str = "write `decimals(x) = 3`, or `decimals(x) <= 3`, with at most 18";
    let place = rule.rest();
    let mut names = Vec::new();
    rule.take();
    let mut inside = rule.take_bracketed().ok_or_else(|| place.mistake(FORM))?;
    while let Some(token) = inside.take() {
        match token {
            Token::Name(name) => names.push(name),
            Token::Symbol(",") => {}
            _ => return place.refuse(FORM),
        }
        inside.take_indices();
    }
    let is_exact = rule.eat("=");
    if !is_exact && !rule.eat("<=") {
        return place.refuse(FORM);
    }
    let notation = match rule.take() {
        Some(Token::Number(0)) => Notation::Integer,
        Some(Token::Number(decimals @ ..=MAX_DECIMALS)) => {
            Notation::Real { decimals: decimals as u32, is_exact }
        }
        _ => return place.refuse(FORM),
    };
    rule.expect_end()?;
    Ok((names, notation))
}

impl Parser {
    /// If every string of `name` is a single character, those characters. Otherwise it is empty.
    pub(super) fn letters_of_cells(&mut self, name: &str) -> Parsed<Vec<char>> {
        let Some(Type::Text(written)) = self.types.get(name) else { return Ok(Vec::new()) };
        let letter = |word: &Node| word.only_match()?.parse::<char>().ok();
        Ok(match self.pattern_or_words(&mut written.clone(), None)? {
            Node::Class(letters) => letters,
            Node::Either(words) => {
                let mut letters: Vec<char> =
                    words.iter().map(letter).collect::<Option<_>>().unwrap_or_default();
                letters.sort_unstable();
                letters.dedup();
                letters
            }
            _ => Vec::new(),
        })
    }
}
