//! The classes and functions that a source defines, with their signatures.
//!
//! This is no parser. It reads declarations and skips bodies, and leaves errors to the compiler.

mod braces;
mod javascript;
mod python;

use std::ops::Range;

use crate::{
    code::{Code, squeezed},
    language::Language,
    regex,
};

#[derive(Debug, Default)]
pub struct Outline {
    pub classes: Vec<Class>,
    /// Free functions and methods, in the source's order. A constructor has its class's name.
    pub functions: Vec<Function>,
}

#[derive(Clone, Debug, Default)]
pub struct Class {
    pub name: String,
    /// Where the words before `class` stand.
    pub modifiers: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    /// The classes around it, from the outermost in.
    pub owners: Vec<Class>,
    pub parameters: Vec<Parameter>,
    /// The type of its result as the source writes it, or empty.
    pub returns: String,
    /// Where the words before its name stand, in a compiled language.
    pub modifiers: Range<usize>,
    /// The place just after its body, in a compiled language.
    pub end: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Parameter {
    pub name: String,
    /// Its type as the source writes it, or empty if it has none.
    pub type_name: String,
    /// Whether it has a default, or takes all further arguments.
    pub is_optional: bool,
    /// Whether it takes all further arguments.
    pub is_rest: bool,
}

impl Outline {
    pub fn of(code: &Code) -> Self {
        match code.language {
            Language::Python => python::outline(code),
            Language::JavaScript { .. } => javascript::outline(code),
            _ => braces::outline(code),
        }
    }

    pub fn has_class(&self, name: &str) -> bool {
        self.classes.iter().any(|class| class.name == name)
    }

    /// Whether the source defines `name`, as a class or as a free function.
    pub fn defines(&self, name: &str) -> bool {
        let is_free = |function: &Function| function.name == name && function.owners.is_empty();
        self.has_class(name) || self.functions.iter().any(is_free)
    }

    /// Whether the source waits to be called, and would answer no input by itself.
    pub fn is_only_functions(&self, code: &Code) -> bool {
        if code.language.is_compiled() {
            // A macro may hold `main`, so the text is searched and not only the code.
            let has_main =
                code.has(r"\bmain\s*\(") || regex(r"#\s*define.*\bmain\b").is_match(code.text);
            return !has_main && code.has(r"\)[^;]*\{");
        }
        let reads = code.has(r"\b(input|stdin|fileinput|open|read\w*)\b");
        // A script may well print a trial call of its `solution`.
        let is_for_a_judge = self.functions.iter().any(|function| {
            let is_named = function.name == "solution" || function.owner() == Some("Solution");
            is_named && !function.parameters.is_empty()
        });
        let prints_or_calls = code.has(r"(?m)\b(print|stdout|console)\b|^[\w.]+\(");
        !self.functions.is_empty() && !reads && (is_for_a_judge || !prints_or_calls)
    }
}

impl Function {
    /// The name of the class that it is a method of.
    pub fn owner(&self) -> Option<&str> {
        self.owners.last().map(|class| class.name.as_str())
    }

    pub fn is_constructor(&self) -> bool {
        self.owner() == Some(&self.name)
    }

    pub fn returns_nothing(&self) -> bool {
        self.returns == "None" || self.returns.ends_with("void")
    }
}

/// One parameter as the source declares it.
struct Declaration {
    /// Its name and its type, without the default value.
    text: String,
    has_default: bool,
}

/// The parameters in the brackets that open at `open`.
fn parameters_at(code: &Code, open: usize) -> Vec<Declaration> {
    let mut pieces = vec![String::new()];
    let mut depth = 0;
    for character in code.bare[open + 1..code.closing(open)].chars() {
        match character {
            '(' | '[' | '{' | '<' => depth += 1,
            ')' | ']' | '}' | '>' if depth > 0 => depth -= 1,
            _ => {}
        }
        match pieces.last_mut() {
            Some(piece) if character != ',' || depth > 0 => piece.push(character),
            _ => pieces.push(String::new()),
        }
    }
    let pieces = pieces.iter().filter(|piece| !matches!(piece.trim(), "" | "void"));
    pieces
        .map(|piece| match piece.split_once('=') {
            Some((text, _)) => Declaration { text: squeezed(text), has_default: true },
            None => Declaration { text: squeezed(piece), has_default: false },
        })
        .collect()
}
