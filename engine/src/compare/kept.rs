//! The file of a test's past failures: a line `SEED:INDEX CHECKSUM` for each, and comments after `#`.
//!
//! A case cannot be read back from its text, so the strategy makes it again. The checksum shows
//! whether it still makes the same one.

use super::subject::CaseId;
use crate::rng::fnv;
use std::{
    fs::{self, OpenOptions},
    io::{self, Write},
    path::Path,
};

const HEADER: &str =
    "# Cases that failed `compare`, as SEED:INDEX CHECKSUM. They run first. Commit this file.\n";
const LONGEST_COMMENT: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entry {
    pub id: CaseId,
    /// A line that someone typed has none, nor has one for which the strategy made no case.
    pub checksum: Option<u32>,
}

impl Entry {
    fn parse(line: &str) -> Option<Self> {
        let (id, checksum) = match line.split_once(char::is_whitespace) {
            Some((id, digits)) => (id, Some(u32::from_str_radix(digits.trim(), 16).ok()?)),
            None => (line, None),
        };
        Some(Self { id: id.parse().ok()?, checksum })
    }
}

/// Of a case's `Debug` text. The order of its words does not count, as a hash map's changes from
/// run to run.
pub(super) fn checksum(case: &str) -> u32 {
    let mut words: Vec<_> = case.split(|c: char| c.is_whitespace() || ",{}".contains(c)).collect();
    words.sort_unstable();
    fnv(&words.join(" ")) as u32
}

fn text(file: &Path) -> io::Result<String> {
    match fs::read_to_string(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        read => read,
    }
}

pub(super) fn read(file: &Path) -> io::Result<Vec<Entry>> {
    let name = file.display();
    let text = text(file).map_err(|it| io::Error::new(it.kind(), format!("{name}: {it}")))?;
    let mut entries = Vec::new();
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let entry = line.split('#').next().unwrap_or_default().trim();
        if entry.is_empty() {
            continue;
        }
        entries.push(Entry::parse(entry).ok_or_else(|| {
            let cause =
                format!("{name}:{number}: expected SEED:INDEX, such as 1:37, not {entry:?}");
            io::Error::new(io::ErrorKind::InvalidData, cause)
        })?);
    }
    Ok(entries)
}

/// Adds the case if it is new, and says so in a sentence. A file that cannot be written must not
/// hide the failure, so that is a sentence too.
pub(super) fn keep(file: &Path, Entry { id, checksum }: Entry, is_new: bool) -> String {
    let name = file.display();
    if !is_new {
        return format!("It failed before, and is kept in {name}.");
    }
    let line = checksum.map_or(id.to_string(), |checksum| format!("{id} {checksum:08x}"));
    match append(file, &line) {
        Ok(()) => format!("It is kept in {name}, and goes first next time."),
        Err(error) => format!("It could not be kept in {name}: {error}."),
    }
}

/// Adds the shrunk case as a comment, for whoever reviews the file or has changed the strategy.
pub(super) fn describe(file: &Path, id: CaseId, case: &str) -> io::Result<()> {
    let mut case = case.replace(char::is_control, " ");
    if let Some((end, _)) = case.char_indices().nth(LONGEST_COMMENT) {
        case.replace_range(end.., "…");
    }
    append(file, &format!("# {id} was reported as {case}"))
}

/// One write at the end, so that tests which share a file lose nothing.
fn append(file: &Path, line: &str) -> io::Result<()> {
    if let Some(folder) = file.parent() {
        fs::create_dir_all(folder)?;
    }
    let before = match text(file)?.chars().last() {
        None => HEADER,
        Some('\n') => "",
        Some(_) => "\n",
    };
    let mut file = OpenOptions::new().append(true).create(true).open(file)?;
    file.write_all(format!("{before}{line}\n").as_bytes())
}
