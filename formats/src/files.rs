//! Files written whole or not at all.

use crate::printable;
use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

/// What to do when the file is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Fail with [`ErrorKind::AlreadyExists`].
    Refuse,
    /// Replace it, and keep its permissions. A symbolic link is followed.
    Replace,
}

/// Writes a file whole or not at all: the contents go to a file beside it, which is then renamed.
/// A device or a pipe, which has nothing to lose, is written directly. Errors name the path.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>, overwrite: Overwrite) -> io::Result<()> {
    write(path, contents.as_ref(), overwrite).map_err(|error| with_path(path, error))
}

fn write(path: &Path, contents: &[u8], overwrite: Overwrite) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let path = match &old {
        Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() => return fs::write(path, contents),
        Some(_) => &fs::canonicalize(path)?,
        None => path,
    };
    // `File::create_new` gives the usual permissions, where `tempfile` would make the file private.
    let mut draft = hidden_temp().make_in(folder_of(path), |draft| fs::File::create_new(draft))?;
    draft.write_all(contents)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    match overwrite {
        Overwrite::Refuse => draft.persist_noclobber(path)?,
        Overwrite::Replace => draft.persist(path)?,
    };
    Ok(())
}

/// Makes the hidden temporary files and folders in which contents wait until they are complete.
pub(crate) fn hidden_temp() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".gridproof-");
    builder
}

/// The folder that holds the path, which is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The same kind of error, in words that name the path.
pub(crate) fn with_path(path: &Path, error: io::Error) -> io::Error {
    let path = printable(&path.to_string_lossy());
    let message = match error.kind() {
        ErrorKind::AlreadyExists => format!("{path} already exists"),
        ErrorKind::DirectoryNotEmpty => format!("{path} is not empty"),
        ErrorKind::NotADirectory => {
            format!("cannot write {path}: a file is where a folder must be")
        }
        ErrorKind::NotFound => format!("cannot write {path}: its folder does not exist"),
        _ => format!("cannot write {path}: {error}"),
    };
    io::Error::new(error.kind(), message)
}
