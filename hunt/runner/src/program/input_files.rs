//! Programs that still read the `input.txt` of their author's machine.
//!
//! Each name in the source that could be such a file gets a copy of the input. What the program
//! then does with it settles the matter: a file that it writes to is its own, and is never laid out
//! again, and only a file that it reads is worth a note.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Component, Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{access, code::Code};
use crate::process::RunFolder;

/// The names that may be input files, each with whether a run has read it.
#[derive(Debug, Default)]
pub struct InputFiles(Mutex<BTreeMap<PathBuf, bool>>);

impl InputFiles {
    pub fn named_in(code: &Code) -> Self {
        // A leading slash is most often that of `__dirname + "/input.txt"`.
        let path = |name: &str| name.replace("\\\\", "\\").trim_start_matches('/').into();
        let names = code.strings().filter(|name| is_input(name)).map(|name| (path(name), false));
        Self(Mutex::new(names.collect()))
    }

    /// Writes `input` under each name, and returns those names.
    pub fn lay_out(&self, folder: &RunFolder, input: &[u8]) -> io::Result<Vec<PathBuf>> {
        let mut laid_out = Vec::new();
        let names: Vec<PathBuf> = self.names().keys().cloned().collect();
        for name in names {
            let Some(path) = resolve(&name, folder) else { continue };
            let made = path.parent().map_or(Ok(()), fs::create_dir_all);
            match made.and_then(|()| fs::write(&path, input)) {
                Ok(()) => access::mark_unread(&path)?,
                Err(error) if error.kind() == io::ErrorKind::StorageFull => return Err(error),
                // The string is no name that a file can have.
                Err(_) => continue,
            }
            laid_out.push(name);
        }
        Ok(laid_out)
    }

    /// Learns from a run, and says whether it left all of `laid_out` as they were.
    pub fn inspect(&self, folder: &RunFolder, input: &[u8], laid_out: &[PathBuf]) -> bool {
        let mut untouched = true;
        // Two names may lead to one file, and our own look at its content is a read too.
        let paths = laid_out.iter().filter_map(|name| Some((name, resolve(name, folder)?)));
        let seen: Vec<_> =
            paths.map(|(name, path)| (name, access::was_read(&path), path)).collect();
        for (name, was_read, path) in seen {
            let same_length = path.metadata().is_ok_and(|meta| meta.len() == input.len() as u64);
            if same_length && fs::read(&path).is_ok_and(|bytes| bytes == input) {
                if let Some(read) = self.names().get_mut(name) {
                    *read |= was_read != Some(false);
                }
            } else {
                self.names().remove(name);
                untouched = false;
            }
        }
        untouched
    }

    pub fn first_read(&self) -> Option<PathBuf> {
        let names = self.names();
        let (name, _) = names.iter().find(|(_, was_read)| **was_read)?;
        Some(name.clone())
    }

    fn names(&self) -> MutexGuard<'_, BTreeMap<PathBuf, bool>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_input(name: &str) -> bool {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name).to_lowercase();
    (file.ends_with(".txt") || file.ends_with(".in")) && !file.contains("out")
}

/// The source with `input.txt` for each full path to an input file, where no copy can be put.
pub fn without_full_paths(code: &Code) -> String {
    let is_full = |name: &str| {
        name.starts_with("/home/")
            || name.starts_with("/Users/")
            || name.starts_with('/') && Path::new(name).exists()
    };
    code.with_strings_replaced(|name| is_input(name) && is_full(name), "input.txt")
}

/// Where `name` leads from the program's current folder, unless it leaves `folder`.
fn resolve(name: &Path, folder: &RunFolder) -> Option<PathBuf> {
    let mut path = folder.work();
    for part in name.components() {
        match part {
            Component::Normal(part) => path.push(part),
            Component::ParentDir if path != folder.path() => {
                path.pop();
            }
            Component::CurDir => {}
            _ => return None,
        }
    }
    Some(path)
}

#[cfg(test)]
mod tests {
    use super::{super::code::Syntax, *};

    #[test]
    fn input_files_are_told_from_other_strings() {
        let text = r#"f("res/in.txt", "output.txt", "/input.txt", "%d") // "old.txt""#;
        let files = InputFiles::named_in(&Code::new(text.into(), Syntax::C));
        assert!(files.names().keys().eq([Path::new("input.txt"), Path::new("res/in.txt")]));
    }

    #[test]
    fn a_full_path_becomes_one_in_the_folder() {
        let code =
            Code::new(r#"f("/Users/me/a.txt", "/dev/stdin", d + "/in.txt")"#.into(), Syntax::C);
        assert_eq!(without_full_paths(&code), r#"f("input.txt", "/dev/stdin", d + "/in.txt")"#);
    }

    #[test]
    fn no_file_is_made_outside_the_folder() {
        let resolve = |name| resolve(Path::new(name), &RunFolder::new(Path::new("/run"), false));
        assert_eq!(resolve("../a/./in.txt"), Some("/run/a/in.txt".into()));
        assert_eq!(resolve("../../in.txt"), None);
        assert_eq!(resolve("a/../../../run/in.txt"), None);
    }
}
