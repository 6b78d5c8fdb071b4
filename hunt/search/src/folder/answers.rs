//! Answers that need not be asked of the reference again: the stored ones, and those it has given.

use std::{
    collections::HashMap,
    fs, io,
    path::Path,
    sync::{Mutex, MutexGuard},
};

use tempfile::TempDir;

use super::{layout::read_case, parts::Output};
use crate::{Error, search::fingerprint};

/// The reference's answers are kept up to this many bytes, of which each counts for some at least.
const MOST_BYTES: u64 = 32 << 20;
const LEAST_BYTES: u64 = 4 << 10;

#[derive(Default)]
pub(super) struct Answers(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    /// By the input's fingerprint.
    answers: HashMap<u64, Known>,
    bytes: u64,
    /// Holds the stored answers as plain UTF-8, however they were saved.
    copies: Option<TempDir>,
    copied: u64,
}

#[derive(Clone)]
pub(super) enum Known {
    Stored(Output),
    FromReference(Output),
    /// The reference cannot finish this input.
    OverLimit,
}

impl Answers {
    pub fn get(&self, input: &str) -> Option<Known> {
        let key = fingerprint(&input);
        self.lock().answers.get(&key).cloned()
    }

    /// Takes the file as the input's answer from now on.
    pub fn store(&self, input: &str, file: &Path) -> Result<Output, Error> {
        let text = read_case(file)?;
        let mut kept = self.lock();
        kept.copied += 1;
        let name = kept.copied.to_string();
        let copies = match &mut kept.copies {
            Some(copies) => copies,
            none => none.insert(tempfile::Builder::new().prefix("gridproof-").tempdir()?),
        };
        let copy = copies.path().join(name);
        fs::write(&copy, text)?;
        let answer = Output::from_file(&copy)?;
        kept.answers.insert(fingerprint(&input), Known::Stored(answer.clone()));
        Ok(answer)
    }

    /// Keeps what the reference made of the input, if there is room.
    pub fn remember(&self, input: &str, answer: Option<&Output>) -> io::Result<()> {
        let bytes = match answer {
            Some(answer) => fs::metadata(answer.path())?.len().max(LEAST_BYTES),
            None => LEAST_BYTES,
        };
        let (key, mut kept) = (fingerprint(&input), self.lock());
        if kept.bytes + bytes <= MOST_BYTES {
            kept.bytes += bytes;
            let known = answer.cloned().map_or(Known::OverLimit, Known::FromReference);
            kept.answers.entry(key).or_insert(known);
        }
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().expect("no lane panics")
    }
}
