//! Which programs of a folder play which part.

use std::path::{Path, PathBuf};

use super::files::{existing, extension, refused, shown_name, stem};
use crate::{Error, run::language_of};

/// The extensions of languages that gridproof cannot build by itself. Such a file still counts as a
/// program, so that a message names it, whereas `generator.o` or `correct.cpp.bak` is ignored.
const OTHER_SOURCES: &[&str] = &[
    "cs", "go", "kt", "swift", "rb", "pas", "sh", "ts", "hs", "ml", "lua", "php", "pl", "scala",
    "nim", "zig", "jl", "dart", "fs", "vb",
];

/// The file names of each part. The first is that of testcase.ac's layout, and the others are
/// common.
pub(super) const REFERENCE: &[&str] = &["correct", "brute", "bruteforce", "naive"];
pub(super) const GENERATOR: &[&str] = &["generator", "gen"];
const OTHER_PARTS: &[&str] = &["singlegen", "validator", "checker", "interactor", "rejected"];

/// A generator, and the arguments that go before its seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Invocation {
    pub path: PathBuf,
    pub args: Vec<String>,
}

impl Invocation {
    pub(super) fn plain(path: PathBuf) -> Self {
        Self { path, args: Vec::new() }
    }

    /// `typed` is a file, or else a file and its arguments, quoted as for a shell.
    pub(super) fn parse(typed: &Path) -> Result<Self, Error> {
        let words = typed.to_str().filter(|_| !typed.exists()).and_then(shlex::split);
        let (path, args) = match words.as_deref() {
            Some([path, args @ ..]) if Path::new(path).exists() => (Path::new(path), args.into()),
            Some([_, file, ..]) if Path::new(file).is_file() => {
                let cause = "--gen takes the generator's file and then its arguments, no command";
                return Err(refused(typed, cause));
            }
            _ => (typed, Vec::new()),
        };
        if extension(path) == "spec" {
            return Err(refused(path, "--gen takes a program. Give a spec with --spec"));
        }
        Ok(Self { path: existing(path)?, args })
    }
}

pub(super) fn is_source(file: &Path) -> bool {
    language_of(file).is_some() || OTHER_SOURCES.contains(&&*extension(file))
}

/// Whether the file's name gives it any part.
pub(super) fn is_part(file: &Path) -> bool {
    let mut names = [REFERENCE, GENERATOR, OTHER_PARTS].into_iter().flatten();
    names.any(|name| has_name_prefix(file, name)) || has_exact_name(file, "map")
}

/// The programs of a part that has several names, in the order of those names. If some file has the
/// first name, the other names must match exactly: beside `generator.py`, `gen_utils.py` is more
/// likely a module than a generator.
pub(super) fn programs(files: &[PathBuf], names: &[&str]) -> Vec<PathBuf> {
    let has_first = files.iter().any(|file| has_name_prefix(file, names[0]));
    let mut found = Vec::new();
    for &name in names {
        let fits = if has_first && name != names[0] { has_exact_name } else { has_name_prefix };
        found.extend(files.iter().filter(|file| fits(file, name)).cloned());
    }
    found
}

/// The program of a part that only one can play.
pub(super) fn only_program(files: &[PathBuf], name: &str) -> Result<Option<PathBuf>, Error> {
    let mut found = programs(files, &[name]);
    // `map_of_sums.cpp` is more likely a solution than a map.
    if name == "map" || found.iter().any(|file| has_exact_name(file, name)) {
        found.retain(|file| has_exact_name(file, name));
    }
    if let [first, second, ..] = &found[..] {
        let second = shown_name(second);
        let cause = format!("{second} is a {name} too. Remove one, or choose with --{name} FILE");
        return Err(refused(first, &cause));
    }
    Ok(found.pop())
}

/// Whether the file is a source called `NAME.EXT`, `NAME_*.EXT`, `NAME2.EXT` or `NAME-*.EXT`, in
/// any letter case.
fn has_name_prefix(file: &Path, name: &str) -> bool {
    let stem = stem(file).to_lowercase();
    let rest = stem.strip_prefix(name);
    rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic)) && is_source(file)
}

fn has_exact_name(file: &Path, name: &str) -> bool {
    stem(file).eq_ignore_ascii_case(name) && is_source(file)
}
