//! The inputs that broke a program, kept for its next hunt.
//!
//! Each is a file in the judge's format, `hunt-1/PROBLEM/PROGRAM/INPUT.in` under the cache folder.
//! `PROGRAM` is a hash of the source's full path, or of a command and the folder that it runs in,
//! and `INPUT` is a hash of the file. The 1 is the version of this layout.

use std::{
    cmp::Reverse,
    env, fs,
    hash::Hasher,
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::Target;

/// The newest so many inputs of a program are tried.
const MOST_TRIED: usize = 32;

pub(crate) struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn new(root: &Path, problem: &str, target: &Target) -> Self {
        let words = match target {
            Target::Source(path) | Target::Text { path, .. } => {
                vec![path.canonicalize().unwrap_or(path.clone()).into()]
            }
            Target::Command(words) => {
                [&[env::current_dir().unwrap_or_default().into()], &words[..]].concat()
            }
        };
        let key: Vec<&[u8]> = words.iter().map(|word| word.as_encoded_bytes()).collect();
        Self { folder: root.join("hunt-1").join(problem).join(short_hash(&key.join(&0))) }
    }

    /// What `read` makes of each file, newest first. A file that it refuses is passed over.
    pub fn inputs<T>(&self, read: impl FnMut(PathBuf) -> Option<T>) -> Vec<T> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "in"));
        files.sort_by_cached_key(|file| {
            (Reverse(file.metadata().and_then(|meta| meta.modified()).ok()), file.clone())
        });
        files.into_iter().filter_map(read).take(MOST_TRIED).collect()
    }

    /// Writes the input, whole or not at all, and says where.
    pub fn keep(&self, input: &str) -> io::Result<PathBuf> {
        let path = self.folder.join(short_hash(input.as_bytes()) + ".in");
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(input.as_bytes())?;
        file.persist(&path)?;
        Ok(path)
    }
}

/// FNV-1a, folded to be short enough to type. Unlike the standard hasher, it never changes.
pub(crate) fn short_hash(bytes: &[u8]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    let hash = hasher.finish();
    format!("{:08x}", (hash >> 32 ^ hash) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layout_of_version_1_stays_readable() {
        let root = tempfile::tempdir().unwrap();
        let cache = |source: &str| Cache::new(root.path(), "coins", &Target::Source(source.into()));
        let path = cache("/no/such/a.py").keep("1 2\noo\n").unwrap();
        assert_eq!(path, root.path().join("hunt-1/coins/8224f075/97fca144.in"));

        fs::write(path.with_file_name("notes.txt"), "").unwrap();
        assert_eq!(cache("/no/such/a.py").inputs(Some), [path]);
        assert!(cache("b.py").inputs(Some).is_empty());
    }
}
