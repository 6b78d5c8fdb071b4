//! The languages that have a driver.

use std::path::Path;

use gridproof_spec::{Element, Interface};

use crate::{Error, regex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    JavaScript { is_module: bool },
    Python,
    Rust,
}

impl Language {
    pub fn of(path: &Path, source: &str) -> Option<Self> {
        Some(match ending(path).as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "mjs" => Self::JavaScript { is_module: true },
            "js" | "cjs" => {
                let is_module = regex(r"(?m)^(import|export)[\s{*]").is_match(source);
                Self::JavaScript { is_module }
            }
            "py" => Self::Python,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// Whether a program in it starts at `main`, and declares its types.
    pub fn is_compiled(self) -> bool {
        !matches!(self, Self::JavaScript { .. } | Self::Python)
    }

    /// Judges disagree on how C and Rust are handed lists and strings, so those two have a driver
    /// for one signature alone: Programmers' `solution`, on a grid of integers.
    pub fn can_call(self, interface: &Interface) -> bool {
        if !matches!(self, Self::C | Self::Rust) {
            return true;
        }
        let Interface::Function(call) = interface else { return false };
        let [grid] = call.arguments.as_slice() else { return false };
        let is_grid = grid.depth == 2 && grid.element == Element::Integer && grid.nodes.is_none();
        call.name == "solution" && is_grid
    }
}

/// The error for a source in a language that has no driver.
pub fn refusal(path: &Path) -> Error {
    let ending = ending(path);
    let language = match ending.as_str() {
        "c" => "C".into(),
        "cs" => "C#".into(),
        "go" => "Go".into(),
        "kt" => "Kotlin".into(),
        "rs" => "Rust".into(),
        "swift" => "Swift".into(),
        "ts" => "TypeScript".into(),
        _ => format!("a `.{ending}` file"),
    };
    let cause = format!(
        "the spec has a `call`, and a function can be called in C++, Java, Python and JavaScript, \
         but not in {language}"
    );
    Error { cause, spec_lines: None }
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
