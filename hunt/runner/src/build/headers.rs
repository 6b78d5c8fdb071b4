//! The headers of a C or C++ source: where they are, and their part in its key in the cache.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use super::{Build, cache::Key};
use crate::{code::regex, process::Launch};

/// Compilers search the folders in these variables too.
const VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// Where collections of problems keep `testlib.h`, relative to some folder above the problem's.
const TESTLIB_FOLDERS: [&str; 3] = ["", "testlib", "third_party/testlib"];

/// The folders to search for the headers of `source`: its own, those that were `given`, and the
/// nearest one above it that has `testlib.h`, if none of those has and `text` mentions it.
pub fn folders(source: &Path, text: &str, given: &[PathBuf]) -> Vec<PathBuf> {
    let beside = source.parent().filter(|folder| folder != &Path::new(""));
    let mut folders = [&[beside.unwrap_or(Path::new(".")).to_owned()], given].concat();
    if text.contains("testlib.h") && !has_testlib(&folders) {
        let real = folders[0].canonicalize().unwrap_or_default();
        let mut places = real.ancestors().flat_map(|it| TESTLIB_FOLDERS.map(|name| it.join(name)));
        folders.extend(places.find(|place| place.join("testlib.h").is_file()));
    }
    folders
}

pub fn has_testlib(folders: &[PathBuf]) -> bool {
    folders.iter().any(|folder| folder.join("testlib.h").is_file())
}

/// A hash of all headers that `compiler` reads for `source`. `None` if it cannot list them.
///
/// Listing them takes a tenth of a build, so the cache keeps the list, under `key`. The list is
/// valid while no header on it has changed, and no file has been added to or removed from the
/// `folders`.
pub fn fingerprint(
    build: &Build,
    compiler: Launch,
    source: &Path,
    folders: &[PathBuf],
    mut key: Key,
) -> Option<String> {
    let cache = build.cache()?;
    key.add("headers").add(env::current_dir().ok()?.as_os_str().as_encoded_bytes());
    let lists = VARIABLES.iter().filter_map(env::var_os);
    let more: Vec<PathBuf> =
        lists.flat_map(|list| env::split_paths(&list).collect::<Vec<_>>()).collect();
    for folder in folders.iter().chain(&more) {
        let changed = folder.metadata().and_then(|meta| meta.modified()).ok();
        key.add(format!("{folder:?} {changed:?}"));
    }
    let key = key.finish();
    let scratch = tempfile::tempdir_in(&build.folder).ok()?;
    let [kept, rule, list] = ["kept", "rule", "list"].map(|name| scratch.path().join(name));
    if cache.fetch(&key, &kept) {
        let text = fs::read_to_string(&kept).ok()?;
        let (hash, paths) = text.split_once('\n')?;
        if hash_of(paths).as_deref() == Some(hash) {
            return Some(hash.into());
        }
    }
    build.run(&compiler.args(["-M", "-MT", "all", "-MF"]).arg(&rule).arg(source)).ok()?;
    let mut paths = prerequisites(&fs::read_to_string(rule).ok()?);
    paths.retain(|path| !Path::new(path).starts_with(&build.folder));
    let paths = paths.join("\n");
    let hash = hash_of(&paths)?;
    fs::write(&list, format!("{hash}\n{paths}")).ok()?;
    cache.replace(&key, &list);
    Some(hash)
}

/// A hash of the contents of the files. `paths` has one path on each line.
fn hash_of(paths: &str) -> Option<String> {
    let mut key = Key::new();
    for path in paths.lines() {
        key.add(fs::read(path).ok()?);
    }
    Some(key.finish())
}

/// The prerequisites of a `make` rule, as a compiler writes it with `-M`.
fn prerequisites(rule: &str) -> Vec<String> {
    let words = regex(r"(?:\\[ #]|[^\s\\]|\\\S)+");
    let words = words.find_iter(rule).skip(1);
    words
        .map(|word| word.as_str().replace("\\ ", " ").replace("\\#", "#").replace("$$", "$"))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_gives_the_names_as_they_are_on_disk() {
        let rule = "all: a.c /my\\ lib/\\#1.h \\\n ./$$x.h 합.h\n";
        assert_eq!(prerequisites(rule), ["a.c", "/my lib/#1.h", "./$x.h", "합.h"]);
    }
}
