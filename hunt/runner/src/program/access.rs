//! Whether a program read a file, told by the file's access time.
//!
//! Under the usual `relatime`, a read updates an access time that is older than the last change.

use std::{
    fs::{File, FileTimes},
    io::{self, Read, Seek, Write},
    path::Path,
    sync::LazyLock,
    time::UNIX_EPOCH,
};

/// Call this before the run.
pub fn mark_unread(path: &Path) -> io::Result<()> {
    mark(&File::open(path)?)
}

/// `None` if the temporary folder keeps no access times.
pub fn was_read(path: &Path) -> Option<bool> {
    static KEPT: LazyLock<bool> = LazyLock::new(|| reads_show().unwrap_or(false));
    let accessed = path.metadata().and_then(|meta| meta.accessed()).ok()?;
    KEPT.then_some(accessed != UNIX_EPOCH)
}

fn mark(file: &File) -> io::Result<()> {
    file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))
}

fn reads_show() -> io::Result<bool> {
    let mut file = tempfile::tempfile()?;
    file.write_all(b".")?;
    mark(&file)?;
    file.rewind()?;
    file.read_exact(&mut [0])?;
    Ok(file.metadata()?.accessed()? != UNIX_EPOCH)
}
