//! The file of a test's past failures: a line `SEED:INDEX` for each, and comments after `#`.

use super::subject::CaseId;
use std::{
    fs::{self, OpenOptions},
    io::{self, Write},
    path::Path,
};

const HEADER: &str =
    "# Cases that failed `compare`, as SEED:INDEX. They run first. Commit this file.\n";

fn text(file: &Path) -> io::Result<String> {
    match fs::read_to_string(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        read => read,
    }
}

pub(super) fn read(file: &Path) -> io::Result<Vec<CaseId>> {
    let name = file.display();
    let text = text(file).map_err(|it| io::Error::new(it.kind(), format!("{name}: {it}")))?;
    let mut ids = Vec::new();
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let entry = line.split('#').next().unwrap_or_default().trim();
        if entry.is_empty() {
            continue;
        }
        ids.push(entry.parse().map_err(|()| {
            let cause =
                format!("{name}:{number}: expected SEED:INDEX, such as 1:37, not {entry:?}");
            io::Error::new(io::ErrorKind::InvalidData, cause)
        })?);
    }
    Ok(ids)
}

/// Adds the case if it is new, and says so in a sentence. A file that cannot be written must not
/// hide the failure, so that is a sentence too.
pub(super) fn keep(file: &Path, id: CaseId, is_new: bool) -> String {
    let name = file.display();
    if !is_new {
        return format!("It failed before, and is kept in {name}.");
    }
    match append(file, id) {
        Ok(()) => format!("It is kept in {name}, and goes first next time."),
        Err(error) => format!("It could not be kept in {name}: {error}."),
    }
}

/// One write at the end, so that tests which share a file lose nothing.
fn append(file: &Path, id: CaseId) -> io::Result<()> {
    if let Some(folder) = file.parent() {
        fs::create_dir_all(folder)?;
    }
    let before = match text(file)?.chars().last() {
        None => HEADER,
        Some('\n') => "",
        Some(_) => "\n",
    };
    let mut file = OpenOptions::new().append(true).create(true).open(file)?;
    file.write_all(format!("{before}{id}\n").as_bytes())
}
