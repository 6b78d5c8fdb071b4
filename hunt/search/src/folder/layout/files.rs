//! Lists, reads and names the files of a folder.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use gridproof_formats::{printable, read_text_up_to, with_plain_lines};
use gridproof_spec::MAX_INPUT_BYTES;

use crate::Error;

/// The blanks that come with a text that is copied from a web page: no-break spaces.
const PASTED_BLANKS: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

/// A stored input or answer as a judge would hold it: UTF-8, with plain blanks, and LF after every
/// line.
pub(crate) fn read_case(path: &Path) -> Result<String, Error> {
    let file = fs::File::open(path).map_err(|error| unreadable(path, &error))?;
    let text = read_text_up_to(file, &path.to_string_lossy(), MAX_INPUT_BYTES);
    let mut text = text.map_err(|error| Error::Request(error.to_string()))?;
    if !text.is_ascii() {
        text = text.replace(PASTED_BLANKS, " ").replace('\u{200b}', "");
    }
    Ok(with_plain_lines(text))
}

/// A folder's entries, without the hidden ones, in order of name.
#[derive(Default)]
pub(super) struct Listing {
    /// A broken link counts as a file, to be reported when it is opened.
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
}

impl Listing {
    pub fn of(dir: &Path) -> Result<Self, Error> {
        let list = || fs::read_dir(dir)?.map(|entry| Ok(entry?.path())).collect();
        let paths: io::Result<Vec<PathBuf>> = list();
        let mut paths = paths.map_err(|error| unreadable(dir, &error))?;
        paths.retain(|path| !file_name(path).starts_with('.'));
        paths.sort();
        let (folders, files) = paths.into_iter().partition(|path| path.is_dir());
        Ok(Self { files, folders })
    }

    /// The file with that name, or else with that name in another letter case.
    pub fn named(&self, name: &str) -> Option<PathBuf> {
        let exact = self.files.iter().find(|file| file.ends_with(name));
        let alike = || self.files.iter().find(|file| file_name(file).eq_ignore_ascii_case(name));
        exact.or_else(alike).cloned()
    }
}

/// The path, or an error unless it names a file.
pub(super) fn existing(file: &Path) -> Result<PathBuf, Error> {
    match fs::metadata(file) {
        Ok(found) if found.is_dir() => Err(refused(file, "this is a folder, and a file is wanted")),
        Ok(_) => Ok(file.to_owned()),
        Err(error) => Err(unreadable(file, &error)),
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The file's extension in lower case, which is empty if it has none.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The last part of a path, safe to print.
pub(crate) fn shown_name(path: &Path) -> String {
    printable(&file_name(path))
}

/// A path that is safe to print.
pub(crate) fn shown_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The note on files that were not used, if there are any. It names the first few.
pub(super) fn unused_note(names: &[String], why: &str) -> Option<String> {
    const NAMED: usize = 4;
    let list = match names.len() {
        0 => return None,
        1..=NAMED => names.join(", "),
        count => format!("{} and {} more", names[..NAMED].join(", "), count - NAMED),
    };
    Some(format!("not used: {}. {why}", printable(&list)))
}

pub(super) fn refused(path: &Path, cause: &str) -> Error {
    Error::Request(format!("{}: {cause}", shown_path(path)))
}

fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::Request(format!("cannot open {}: {error}", shown_path(path)))
}
