//! The boards that broke a program, kept for its next hunt.
//!
//! Each is a file in the judge's format, `hunt-1/PUZZLE/PROGRAM/BOARD.in` under the cache folder.
//! `PROGRAM` is a hash of the source's full path, or of a command and the folder that it runs in,
//! and `BOARD` is a hash of the file. The 1 is the version of this layout.

use std::{
    cmp::Reverse,
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use gridproof_oracle_tests::{Layout, Puzzle};

use crate::Target;

/// The newest so many boards of a program are tried.
const MOST_TRIED: usize = 32;

pub(crate) struct Cache {
    puzzle: Puzzle,
    folder: PathBuf,
}

impl Cache {
    pub fn new(root: &Path, puzzle: Puzzle, target: &Target) -> Self {
        let words = match target {
            Target::Source(path) => vec![path.canonicalize().unwrap_or(path.clone()).into()],
            Target::Command(words) => {
                [&[env::current_dir().unwrap_or_default().into()], &words[..]].concat()
            }
        };
        let key: Vec<&[u8]> = words.iter().map(|word| word.as_encoded_bytes()).collect();
        Self { puzzle, folder: root.join("hunt-1").join(puzzle.name()).join(hash(&key.join(&0))) }
    }

    /// The boards, newest first. A file that holds no board is passed over.
    pub fn boards(&self) -> Vec<Layout> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "in"));
        files.sort_by_cached_key(|file| {
            (Reverse(file.metadata().and_then(|meta| meta.modified()).ok()), file.clone())
        });
        let read = |file| self.puzzle.parse(&fs::read_to_string(file).ok()?).ok();
        files.iter().filter_map(read).take(MOST_TRIED).collect()
    }

    /// Writes the board, whole or not at all, and says where.
    pub fn keep(&self, board: &Layout) -> io::Result<PathBuf> {
        let text = board.to_string();
        let path = self.folder.join(hash(text.as_bytes()) + ".in");
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(text.as_bytes())?;
        file.persist(&path)?;
        Ok(path)
    }
}

/// FNV-1a, folded to be short enough to type. Unlike the standard hasher, it never changes.
fn hash(bytes: &[u8]) -> String {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = bytes.iter().fold(0xcbf2_9ce4_8422_2325, step);
    format!("{:08x}", (hash >> 32 ^ hash) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layout_of_version_1_stays_readable() {
        let (root, coins) = (tempfile::tempdir().unwrap(), Puzzle::named("coins").unwrap());
        let cache = Cache::new(root.path(), coins, &Target::Source("/no/such/a.py".into()));
        let board = coins.parse("1 2\noo\n").unwrap();
        let path = cache.keep(&board).unwrap();
        assert_eq!(path, root.path().join("hunt-1/coins/8224f075/97fca144.in"));

        fs::write(path.with_file_name("damaged.in"), "1 2\no").unwrap();
        assert_eq!(cache.boards(), [board]);
        assert_eq!(Cache::new(root.path(), coins, &Target::Source("b.py".into())).boards(), []);
    }
}
