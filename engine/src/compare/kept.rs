//! The file of a comparison's past failures: a line for each, and comments after `#`.
//!
//! A line is `case VALUE` where serde can read the case back. Else it is `SEED:INDEX CHECKSUM`: the
//! strategy makes the case again, and the checksum shows whether it still makes the same one.

use super::{codec::CaseText, strategy::CaseId};
use crate::{report::abridged, rng::fnv};
use std::{
    fs::{self, OpenOptions},
    io::{self, Write},
    path::Path,
};

const HEADER: &str = "# Cases that failed `compare`. They run first. Commit this file.\n";
const VALUE_PREFIX: &str = "case ";

// What to do about a line that no longer gives its case.
pub(super) const CHANGED_STRATEGY: &str = "\
has changed, and this seed no longer makes the case that failed.
Copy that case from the comment under the line into `.examples([..])`, and delete the line.
If the line is another comparison's, give each its own file with `.keep_in(..)`.
With `.keep_values()`, later failures outlive such a change.";
pub(super) const CHANGED_TYPE: &str =
    "The type of the cases has changed: edit the line to fit it, or delete the line.";
pub(super) const NO_CODEC: &str =
    "cannot read a kept value: add `.keep_values()` to the comparison.";

#[derive(Clone)]
pub(super) enum Kept {
    Value(String),
    /// A line that someone typed has no checksum, nor has one for which the strategy made no case.
    Seed {
        id: CaseId,
        checksum: Option<u32>,
    },
}

impl Kept {
    /// `None` for a line that is blank or a comment.
    fn parse(line: &str) -> Result<Option<Self>, String> {
        if let Some(value) = line.trim().strip_prefix(VALUE_PREFIX) {
            return Ok(Some(Self::Value(value.into())));
        }
        let entry = line.split('#').next().unwrap_or_default().trim();
        if entry.is_empty() {
            return Ok(None);
        }
        let refusal =
            || format!("expected `case VALUE`, or SEED:INDEX such as 1:37, not {entry:?}");
        let (id, checksum) = match entry.split_once(char::is_whitespace) {
            Some((id, digits)) => {
                (id, Some(u32::from_str_radix(digits.trim(), 16).map_err(|_| refusal())?))
            }
            None => (entry, None),
        };
        Ok(Some(Self::Seed { id: id.parse().map_err(|_| refusal())?, checksum }))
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

/// The file's cases, each with the number of its line.
pub(super) fn read(file: &Path) -> io::Result<Vec<(usize, Kept)>> {
    let name = file.display();
    let text = text(file).map_err(|it| io::Error::new(it.kind(), format!("{name}: {it}")))?;
    let mut cases = Vec::new();
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let refusal =
            |cause| io::Error::new(io::ErrorKind::InvalidData, format!("{name}:{number}: {cause}"));
        cases.extend(Kept::parse(line).map_err(refusal)?.map(|kept| (number, kept)));
    }
    Ok(cases)
}

/// Adds the case that `id` has shrunk to, and says so in a sentence. A file that cannot be written
/// must not hide the failure, so that is a sentence too.
pub(super) fn keep(file: &Path, id: CaseId, checksum: Option<u32>, shrunk: &CaseText) -> String {
    let lines = match (&shrunk.value, checksum) {
        (Some(value), _) => format!("{VALUE_PREFIX}{value}"),
        (None, Some(checksum)) => {
            let case = abridged(&shrunk.debug).replace(char::is_control, " ");
            format!("{id} {checksum:08x}\n# {id} was reported as {case}")
        }
        (None, None) => id.to_string(),
    };
    let name = file.display();
    match append(file, &lines) {
        Ok(()) => format!("It is kept in {name}, and goes first next time."),
        Err(error) => format!("It could not be kept in {name}: {error}."),
    }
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
