//! The local headers of a C or C++ source: where they are, and their part in its key in the cache.
//!
//! Every file that an `#include` line could mean is taken, whichever `#if` it stands in. So a
//! header that is edited, added in front of another, or removed changes the key, and no compiler
//! has to run. The system's own headers go with the compiler's version.

use std::{
    collections::HashSet,
    env, fs,
    path::{Path, PathBuf},
};

use super::cache::Key;

/// Compilers search the folders in these variables too.
const VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// Where collections of problems keep `testlib.h`, from a folder above the problem's.
const TESTLIB_FOLDERS: [&str; 3] = ["", "testlib", "third_party/testlib"];

/// The folders to search for the headers of `source`: its own, those that were `given`, and the
/// nearest one above it that has `testlib.h` if it needs that.
pub fn folders(source: &Path, given: &[PathBuf], needs_testlib: bool) -> Vec<PathBuf> {
    let beside = source.parent().filter(|folder| folder != &Path::new(""));
    let mut folders = [&[beside.unwrap_or(Path::new(".")).to_owned()], given].concat();
    if needs_testlib && !has_testlib(&folders) {
        let real = folders[0].canonicalize().unwrap_or_default();
        let mut places = real.ancestors().flat_map(|it| TESTLIB_FOLDERS.map(|name| it.join(name)));
        folders.extend(places.find(|place| place.join("testlib.h").is_file()));
    }
    folders
}

pub fn has_testlib(folders: &[PathBuf]) -> bool {
    folders.iter().any(|folder| folder.join("testlib.h").is_file())
}

/// Whether some line of `source` includes `testlib.h`.
pub fn needs_testlib(source: &str) -> bool {
    let mut operands = source.lines().filter_map(include_operand);
    operands.any(|operand| operand.trim_start_matches(['<', '"']).starts_with("testlib.h"))
}

/// Adds to `key` each header that `source` may include from `folders`, at any depth. Returns false
/// if a macro names one, since that takes a compiler to follow.
pub fn describe(key: &mut Key, source: &str, folders: &[PathBuf]) -> bool {
    let mut folders = folders.to_vec();
    for list in VARIABLES.iter().filter_map(env::var_os) {
        folders.extend(env::split_paths(&list));
    }
    let mut seen = HashSet::new();
    let mut pending = vec![(source.to_owned(), None)];
    while let Some((text, beside)) = pending.pop() {
        for line in text.lines() {
            let Some(operand) = include_operand(line) else { continue };
            let Some(name) = operand.strip_prefix(['<', '"']) else { return false };
            let name = name.split(['>', '"']).next().unwrap_or(name);
            for path in beside.iter().chain(&folders).map(|folder| folder.join(name)) {
                let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) else {
                    continue;
                };
                let Ok(bytes) = fs::read(&real) else { return false };
                key.add(name).add(&bytes);
                if seen.insert(real) {
                    let text = String::from_utf8_lossy(&bytes).into_owned();
                    pending.push((text, path.parent().map(Path::to_owned)));
                }
            }
        }
    }
    true
}

fn include_operand(line: &str) -> Option<&str> {
    let directive = line.trim_start_matches('\u{feff}').trim_start().strip_prefix('#')?;
    let operand = directive.trim_start().strip_prefix("include")?;
    Some(operand.strip_prefix("_next").unwrap_or(operand).trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_change_to_a_header_changes_the_key() {
        let root = tempfile::tempdir().unwrap();
        let [first, second] = ["first", "second"].map(|name| root.path().join(name));
        let mut keys = HashSet::new();
        for (path, text) in [
            (first.join("unused.h"), ""),
            (second.join("lib/a.h"), " # include \"b.h\"\n#include \"a.h\""),
            (second.join("lib/b.h"), "int deep;"),
            (second.join("lib/b.h"), "int edited;"),
            (first.join("lib/a.h"), "int in_front;"),
        ] {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, text).unwrap();
            let mut key = Key::new();
            assert!(describe(
                &mut key,
                "#include <map>\n#include<lib/a.h>",
                &[first.clone(), second.clone()]
            ));
            assert!(keys.insert(key.finish()), "{path:?}");
        }
        assert!(!describe(&mut Key::new(), "#include HEADER", &[]));
    }
}
