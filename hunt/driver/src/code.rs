//! Source text in which patterns match code alone, never comments or strings.

use std::{collections::HashSet, ops::Range};

use crate::{language::Language, regex};

/// A source, and a copy of it that holds only its code.
pub struct Code<'a> {
    pub language: Language,
    pub text: &'a str,
    /// `text` with comments, strings and preprocessor lines blanked out, byte for byte.
    pub bare: String,
}

/// A change to a source's text. It adds and removes no line break, so every line keeps its number.
pub struct Replacement {
    pub range: Range<usize>,
    pub text: String,
}

impl<'a> Code<'a> {
    pub fn new(text: &'a str, language: Language) -> Self {
        let mut bare = text.to_owned();
        for found in regex(&not_code(language)).captures_iter(text) {
            // The match of a JavaScript regular expression includes the operator before it, which
            // is code.
            let Some(part) = found.name("literal").or(found.get(0)) else { continue };
            let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            bare.replace_range(part.range(), &part.as_str().bytes().map(blank).collect::<String>());
        }
        Self { language, text, bare }
    }

    pub fn has(&self, pattern: &str) -> bool {
        regex(pattern).is_match(&self.bare)
    }

    /// Every name and keyword in the code.
    pub fn words(&self) -> HashSet<&str> {
        words(&self.bare).collect()
    }

    /// The place of the bracket that closes the one at `open`, or else the end of the code.
    pub fn closing(&self, open: usize) -> usize {
        let mut depth = 0;
        for (place, byte) in self.bare.bytes().enumerate().skip(open) {
            match byte {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' if depth == 1 => return place,
                b')' | b']' | b'}' => depth -= 1,
                _ => {}
            }
        }
        self.bare.len()
    }

    /// The code after the byte at `place`, which may be the end of the code.
    pub fn after(&self, place: usize) -> &str {
        self.bare.get(place + 1..).unwrap_or_default()
    }

    /// Edits that put `text` in place of the first group of each match of `pattern`.
    pub fn replacements(&self, pattern: &str, text: &str) -> Vec<Replacement> {
        let edit = |found: regex_lite::Captures| {
            Some(Replacement { range: found.get(1)?.range(), text: text.into() })
        };
        regex(pattern).captures_iter(&self.bare).filter_map(edit).collect()
    }

    /// The text after `edits`, which do not overlap.
    pub fn edited(&self, mut edits: Vec<Replacement>) -> String {
        edits.sort_by_key(|edit| edit.range.start);
        let mut text = self.text.to_owned();
        for edit in edits.into_iter().rev() {
            text.replace_range(edit.range, &edit.text);
        }
        text
    }
}

/// A pattern for the language's comments and strings.
fn not_code(language: Language) -> String {
    let slashes = r"//[^\n]*|/\*.*?\*/";
    let double = r#""(?:\\.|[^\\"\n])*""#;
    let single = r"'(?:\\.|[^\\'\n])*'";
    // Any other single quote is a lifetime, or separates the digits of a number.
    let character = r"'(?:\\.\w*|[^\\'])'";
    match language {
        Language::C | Language::Cpp => {
            let directive = r"^[ \t]*#(?:\\\n|/\*.*?\*/|[^\n])*";
            format!("(?sm){directive}|{slashes}|{double}|{character}")
        }
        Language::Java => format!(r#"(?s){slashes}|""".*?"""|{double}|{character}"#),
        Language::Rust => format!(r"(?s)#!?\[[^\]]*\]|{slashes}|{double}|{character}"),
        Language::JavaScript { .. } => {
            let class = r"\[(?:\\.|[^\\\]\n])*\]";
            let pattern = format!(r"(?:\\.|{class}|[^\\/*\n])(?:\\.|{class}|[^\\/\n])*");
            let literal = format!(r"(?:[(,=:!&|?]|\breturn)\s*(?<literal>/{pattern}/)");
            format!(r"(?s){slashes}|`(?:\\.|[^\\`])*`|{double}|{single}|{literal}")
        }
        Language::Python => format!(r#"(?s)#[^\n]*|""".*?"""|'''.*?'''|{double}|{single}"#),
    }
}

pub fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_in_word(character)).filter(|word| !word.is_empty())
}

/// `text` on one line, with single spaces.
pub fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_are_not_code() {
        let javascript = Language::JavaScript { is_module: false };
        for (language, text) in [
            (Language::Cpp, "#define A \\\n hidden\n/* 가 hidden\n */ f('\"', 1'000, shown);"),
            (Language::Rust, "#[hidden] fn g<'a>(shown: &'a str) {} // hidden"),
            (javascript, "f(`\nhidden`, /['/]hidden/, a / shown / b, /* hidden */ 'hidden')"),
            (Language::Python, "'''\nhidden'''\nf('#') // shown # hidden"),
        ] {
            let code = Code::new(text, language);
            assert!(code.has("shown") && !code.has("hidden"), "{}", code.bare);
            assert_eq!(code.bare.len(), text.len());
        }
    }
}
