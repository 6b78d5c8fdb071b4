//! The inputs that broke a program, kept for its next hunt.
//!
//! Each is a file in the judge's format, `hunt-1/PROBLEM/PROGRAM/INPUT.in` under the cache folder.
//! `PROGRAM` is a hash of the source's full path, or of a command and the folder that it runs in,
//! and `INPUT` is a hash of the file. `INPUT.from` may hold the seed and the index of the generated
//! case that it was. The 1 is the version of this layout.

use std::{
    cmp::Reverse,
    env, fs,
    hash::Hasher,
    io::{self, Write},
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use crate::Target;

/// How many inputs are kept for one program. The oldest are removed first.
const MOST_INPUTS: usize = 32;
/// How many bytes of inputs are kept for all programs together.
const MOST_BYTES: u64 = 256 << 20;

/// The seed and the index from which a generator made an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CaseId {
    pub seed: u64,
    pub index: u64,
}

impl CaseId {
    fn parse(text: &str) -> Option<Self> {
        let (seed, index) = text.split_once(' ')?;
        Some(Self { seed: seed.parse().ok()?, index: index.parse().ok()? })
    }
}

/// What the cache is to keep of a finding.
pub(crate) enum Caching {
    Nothing,
    Input,
    InputAndId(CaseId),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CachedInput {
    pub text: String,
    pub id: Option<CaseId>,
}

pub(crate) struct Cache {
    root: PathBuf,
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
        let root = root.join("hunt-1");
        Self { folder: root.join(problem).join(short_hash(&key.join(&0))), root }
    }

    /// The inputs, the newest first.
    pub fn inputs(&self) -> Vec<CachedInput> {
        let read = |(file, _): (PathBuf, u64)| {
            let id = fs::read_to_string(file.with_extension("from")).ok();
            Some(CachedInput {
                text: fs::read_to_string(file).ok()?,
                id: id.as_deref().and_then(CaseId::parse),
            })
        };
        newest_first(&self.folder).into_iter().filter_map(read).take(MOST_INPUTS).collect()
    }

    /// Writes the input, whole or not at all, and returns its path.
    pub fn keep(&self, input: &str, id: Option<CaseId>) -> io::Result<PathBuf> {
        let path = self.folder.join(short_hash(input.as_bytes()) + ".in");
        fs::create_dir_all(&self.folder)?;
        if let Some(CaseId { seed, index }) = id {
            self.write(&path.with_extension("from"), &format!("{seed} {index}"))?;
        }
        self.write(&path, input)?;
        self.trim(&path);
        Ok(path)
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(text.as_bytes())?;
        file.persist(path)?;
        Ok(())
    }

    /// Removes the oldest inputs past either limit. Another hunt may be doing the same.
    fn trim(&self, newest: &Path) {
        let mut old = newest_first(&self.folder).into_iter().skip(MOST_INPUTS).collect::<Vec<_>>();
        let mut bytes = 0;
        old.extend(newest_first(&self.root).into_iter().filter(|(_, length)| {
            bytes += length;
            bytes > MOST_BYTES
        }));
        for (file, _) in old.into_iter().filter(|(file, _)| file != newest) {
            let _ = fs::remove_file(file.with_extension("from"));
            let _ = fs::remove_file(file);
        }
    }
}

/// The inputs anywhere under a folder, with their lengths.
fn newest_first(folder: &Path) -> Vec<(PathBuf, u64)> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).into_iter().flatten() {
        if entry.path().extension().is_some_and(|extension| extension == "in")
            && let Ok(metadata) = entry.metadata()
        {
            files.push((Reverse(metadata.modified().ok()), entry.into_path(), metadata.len()));
        }
    }
    files.sort();
    files.into_iter().map(|(_, path, length)| (path, length)).collect()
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
        let path = cache("/no/such/a.py").keep("1 2\noo\n", None).unwrap();
        assert_eq!(path, root.path().join("hunt-1/coins/8224f075/97fca144.in"));

        fs::write(path.with_file_name("notes.txt"), "").unwrap();
        let cached = |id| [CachedInput { text: "1 2\noo\n".into(), id }];
        assert_eq!(cache("/no/such/a.py").inputs(), cached(None));

        let id = Some(CaseId { seed: 1, index: 37 });
        cache("/no/such/a.py").keep("1 2\noo\n", id).unwrap();
        assert_eq!(fs::read_to_string(path.with_extension("from")).unwrap(), "1 37");
        assert_eq!(cache("/no/such/a.py").inputs(), cached(id));
        assert!(cache("b.py").inputs().is_empty());
    }

    #[test]
    fn the_oldest_inputs_are_removed() {
        let root = tempfile::tempdir().unwrap();
        let cache = |source: &str| Cache::new(root.path(), "coins", &Target::Source(source.into()));
        let huge = cache("other.py").keep("huge", None).unwrap();
        let file = fs::File::options().write(true).open(&huge).unwrap();
        file.set_len(MOST_BYTES).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        for input in 0..MOST_INPUTS + 5 {
            cache("a.py").keep(&input.to_string(), Some(CaseId { seed: 1, index: 7 })).unwrap();
        }
        assert!(!huge.exists());
        assert_eq!(fs::read_dir(cache("a.py").folder).unwrap().count(), 2 * MOST_INPUTS);
    }
}
