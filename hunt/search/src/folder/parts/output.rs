//! An answer of any length, which stays in a file.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use tempfile::NamedTempFile;
use xxhash_rust::xxh3::Xxh3Default;

use crate::run::read_ends;

/// An answer of any length. A reference's is removed with the last of its clones.
#[derive(Clone, Debug)]
pub(crate) struct Output(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    path: PathBuf,
    excerpt: String,
    hash: u64,
    _kept: Option<NamedTempFile>,
}

impl Output {
    /// An answer that the problem has on file, which is left there.
    pub fn from_file(path: &Path) -> io::Result<Self> {
        let (excerpt, hash) = (read_ends(File::open(path)?)?, hash_tokens(path)?);
        Ok(Self(Arc::new(Shared { path: path.into(), excerpt, hash, _kept: None })))
    }

    pub(super) fn kept(bytes: &[u8], excerpt: String) -> io::Result<Self> {
        let mut file = NamedTempFile::with_prefix("gridproof-")?;
        file.write_all(bytes)?;
        let (path, hash) = (file.path().into(), hash_tokens(file.path())?);
        Ok(Self(Arc::new(Shared { path, excerpt, hash, _kept: Some(file) })))
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// To show: all of a short answer, the two ends of a long one.
    pub fn excerpt(&self) -> &str {
        &self.0.excerpt
    }

    /// The same for answers with the same tokens.
    pub fn hash(&self) -> u64 {
        self.0.hash
    }
}

/// Hashes the file's tokens, with one blank between each two.
pub(super) fn hash_tokens(path: &Path) -> io::Result<u64> {
    let mut reader = BufReader::new(File::open(path)?);
    let (mut hasher, mut plain) = (Xxh3Default::new(), Vec::new());
    let (mut has_begun, mut after_blank) = (false, false);
    loop {
        let chunk = reader.fill_buf()?;
        if chunk.is_empty() {
            return Ok(hasher.digest());
        }
        for &byte in chunk {
            if byte.is_ascii_whitespace() {
                after_blank = has_begun;
                continue;
            }
            if after_blank {
                plain.push(b' ');
            }
            plain.push(byte);
            (has_begun, after_blank) = (true, false);
        }
        hasher.update(&plain);
        plain.clear();
        let length = chunk.len();
        reader.consume(length);
    }
}
