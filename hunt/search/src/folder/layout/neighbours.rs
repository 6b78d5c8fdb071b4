//! Tells the files of one source's problem from those of the other sources in its folder.

use std::path::{Path, PathBuf};

use super::{
    files::{file_name, stem},
    programs::{is_part, is_source},
};

/// Words that people put in the names of cases and of their folders. So `test1.in` is not named
/// after a solution, even if there is a `test.py`.
pub(super) const CASE_WORDS: &[&str] = &[
    "test",
    "tests",
    "testcase",
    "testcases",
    "sample",
    "samples",
    "cases",
    "data",
    "secret",
    "in",
    "input",
    "inputs",
    "out",
    "output",
    "outputs",
];

/// The names of the solutions in one folder, as in a contest's `a.cpp`, `b.cpp` and `c.py`.
pub(super) struct Neighbours {
    own: String,
    others: Vec<String>,
}

impl Neighbours {
    /// `files` are those of the folder, without the source.
    pub fn new(source: &Path, files: &[PathBuf]) -> Self {
        let solutions = files.iter().filter(|file| is_source(file) && !is_part(file));
        let own = stem(source).to_lowercase();
        let others = solutions.map(|file| stem(file).to_lowercase());
        let others = others.filter(|name| *name != own && !CASE_WORDS.contains(&&**name));
        Self { others: others.collect(), own }
    }

    /// Whether the file is named after the source, as `a1.in` and `gen_a.py` are after `a.cpp`.
    pub fn is_own(&self, file: &Path) -> bool {
        is_named_after(file, &self.own)
    }

    /// Whether the file is named after another solution, whose name is longer than any match with
    /// ours. `a2.in` belongs to `a2.cpp`, and not to `a.cpp`.
    pub fn is_foreign(&self, file: &Path) -> bool {
        let own = if self.is_own(file) { self.own.len() } else { 0 };
        self.others.iter().any(|other| other.len() > own && is_named_after(file, other))
    }
}

/// Whether the file's name has `name` as a word of its own, before its ending.
fn is_named_after(file: &Path, name: &str) -> bool {
    let whole = file_name(file).to_lowercase();
    let text = whole.rsplit_once('.').map_or(&*whole, |(stem, _)| stem);
    let joins = |a: Option<char>, b: Option<char>| match (a, b) {
        (Some(a), Some(b)) => {
            a.is_alphabetic() && b.is_alphabetic() || a.is_numeric() && b.is_numeric()
        }
        _ => false,
    };
    text.match_indices(name).any(|(at, _)| {
        !joins(text[..at].chars().next_back(), name.chars().next())
            && !joins(name.chars().next_back(), text[at + name.len()..].chars().next())
    })
}
