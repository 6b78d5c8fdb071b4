//! Reads the characters, escapes and classes of a regular expression.

use crate::{
    error::{Parsed, Place},
    model::VarId,
};

/// The most characters in a class. That is enough for all Hangul syllables.
const MAX_CLASS: usize = 12_000;

type Belongs = fn(&char) -> bool;

/// POSIX's classes. Of the blanks, a string can hold only the space.
const NAMED_CLASSES: [(&str, Belongs); 11] = [
    ("[:alpha:]", char::is_ascii_alphabetic),
    ("[:digit:]", char::is_ascii_digit),
    ("[:alnum:]", char::is_ascii_alphanumeric),
    ("[:lower:]", char::is_ascii_lowercase),
    ("[:upper:]", char::is_ascii_uppercase),
    ("[:xdigit:]", char::is_ascii_hexdigit),
    ("[:punct:]", char::is_ascii_punctuation),
    ("[:graph:]", char::is_ascii_graphic),
    ("[:print:]", char::is_ascii),
    ("[:space:]", char::is_ascii_whitespace),
    ("[:blank:]", char::is_ascii_whitespace),
];

/// The length and the members of the class, such as `[:alpha:]`, that `text` starts with.
pub fn named_class(text: &str) -> Option<(usize, Belongs)> {
    let (name, belongs) = NAMED_CLASSES.iter().find(|(name, _)| text.starts_with(name))?;
    Some((name.len(), *belongs))
}

/// The part of a pattern that has not been read yet.
pub struct Scanner<'a> {
    pub rest: &'a str,
    pub whole: Place,
    /// The string that has the pattern.
    pub owner: Option<VarId>,
}

impl Scanner<'_> {
    /// The place of the next character.
    pub fn place(&self) -> Place {
        let start = self.whole.end - self.rest.len();
        Place {
            start,
            end: start + self.rest.chars().next().map_or(0, char::len_utf8),
            ..self.whole
        }
    }

    pub fn eat(&mut self, c: char) -> bool {
        let is_next = self.rest.starts_with(c);
        if is_next {
            self.take();
        }
        is_next
    }

    pub fn take(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    /// One character, or the characters that an escape stands for.
    pub fn literal(&mut self) -> Parsed<Vec<char>> {
        let place = self.place();
        let c = match self.take() {
            Some('\\') => match self.take() {
                Some('d') => return Ok(('0'..='9').collect()),
                Some('w') => {
                    return Ok(('0'..='z')
                        .filter(|&c| c.is_ascii_alphanumeric() || c == '_')
                        .collect());
                }
                Some('s') => ' ',
                Some(c) if !c.is_alphanumeric() => c,
                _ => return place.refuse("a backslash takes `d`, `w`, `s` or a symbol after it"),
            },
            Some(c) => c,
            None => return place.refuse("expected `]`"),
        };
        Ok(vec![c])
    }

    /// Reads a class, from after its `[`, which is at `open`.
    pub fn class(&mut self, open: Place) -> Parsed<Vec<char>> {
        if named_class(&format!("[{}", self.rest)).is_some() {
            return open.refuse("a class with a name stands within brackets, as in `[[:alpha:]]`");
        }
        let is_negated = self.eat('^');
        let mut class = Vec::new();
        while !self.eat(']') {
            if let Some((length, belongs)) = named_class(self.rest) {
                class.extend((' '..='~').filter(belongs));
                self.rest = &self.rest[length..];
                continue;
            }
            let start = self.place();
            let first = self.literal()?;
            if self.rest.starts_with("-]") || !self.eat('-') {
                class.extend(first);
                continue;
            }
            match (&first[..], &self.literal()?[..]) {
                (&[lo], &[hi]) if lo <= hi => class.extend((lo..=hi).take(MAX_CLASS + 1)),
                _ => return start.refuse("this range is empty; for a dash, put it last"),
            }
            if class.len() > MAX_CLASS {
                return open.refuse(format!("a class has at most {MAX_CLASS} characters"));
            }
        }
        if is_negated {
            class = ('!'..='~').filter(|c| !class.contains(c)).collect();
        }
        Ok(class)
    }
}
