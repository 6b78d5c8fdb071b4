//! Source text in which patterns match code alone, never comments or strings.

use std::ops::Range;

use regex_lite::Regex;

/// How a language writes comments and strings.
#[derive(Clone, Copy, Debug)]
pub enum Syntax {
    /// Also C++, Java and Rust. A single quote holds one character, or else is a lifetime.
    C,
    JavaScript,
    Python,
}

impl Syntax {
    fn comments_and_strings(self) -> String {
        let slashes = r"//[^\n]*|/\*.*?\*/";
        let double = r#""(?:\\.|[^\\"\n])*""#;
        let single = r"'(?:\\.|[^\\'\n])*'";
        match self {
            Self::C => format!(r#"(?s){slashes}|""".*?"""|{double}|'(?:\\.\w*|[^\\'])'"#),
            Self::JavaScript => format!(r"(?s){slashes}|`(?:\\.|[^\\`])*`|{double}|{single}"),
            Self::Python => format!(r#"(?s)#[^\n]*|""".*?"""|'''.*?'''|{double}|{single}"#),
        }
    }
}

/// A source, with its comments and strings located.
#[derive(Clone)]
pub struct Code {
    pub text: String,
    /// `text` with comments and strings blanked out, byte for byte.
    pub bare: String,
    strings: Vec<Range<usize>>,
}

impl Code {
    pub fn new(text: String, syntax: Syntax) -> Self {
        let mut bare = text.clone();
        let mut strings = Vec::new();
        for found in regex(&syntax.comments_and_strings()).find_iter(&text) {
            let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            bare.replace_range(
                found.range(),
                &found.as_str().bytes().map(blank).collect::<String>(),
            );
            if found.as_str().starts_with(['"', '\'', '`']) {
                strings.push(found.start() + 1..found.end() - 1);
            }
        }
        Self { text, bare, strings }
    }

    /// Whether the regular expression matches outside comments and strings.
    pub fn has(&self, pattern: &str) -> bool {
        regex(pattern).is_match(&self.bare)
    }

    /// What stands between the quotes of each string.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.strings.iter().map(|range| &self.text[range.clone()])
    }
}

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are our own")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_are_not_code() {
        for (syntax, text) in [
            (
                Syntax::C,
                "/* 가 hidden\n */ f('\"', \"\\\" hidden\"); g<'a>(shown, &'a x); // hidden",
            ),
            (Syntax::JavaScript, "f('hidden', `\nhidden`, \"//\"); shown // hidden"),
            (Syntax::Python, "'''\nhidden'''\nf('#') // shown # hidden"),
        ] {
            let code = Code::new(text.into(), syntax);
            assert!(code.has("shown") && !code.has("hidden"), "{}", code.bare);
            assert_eq!(code.bare.len(), text.len());
        }
    }
}
