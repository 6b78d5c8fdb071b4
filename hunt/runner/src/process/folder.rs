//! The folder that a child runs in, and the files behind its standard streams.

use std::{
    fs::{self, File, Permissions},
    io::{self, Read, Seek, SeekFrom, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    sync::Arc,
};

/// Of a long output, this many bytes are read from each end.
const KEPT: u64 = 16 * 1024;

/// A disk that cannot take this many bytes more is full.
const ROOM: usize = 64 * 1024;

/// A folder that serves one child at a time. It holds the streams, and `work/` for the child.
#[derive(Clone, Debug)]
pub struct RunFolder {
    path: Arc<Path>,
    wrapped: bool,
}

impl RunFolder {
    /// With `wrapped`, what the child prints is thrown away, and its wrapper writes the answer to
    /// the file that `GRIDPROOF_ANSWER` names.
    pub fn new(path: &Path, wrapped: bool) -> Self {
        Self { path: path.into(), wrapped }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The child's current folder.
    pub fn work(&self) -> PathBuf {
        self.path.join("work")
    }

    pub fn stdin(&self) -> PathBuf {
        self.path.join("stdin")
    }

    /// All that the child printed, or its wrapper's answer.
    pub fn stdout(&self) -> PathBuf {
        self.path.join("stdout")
    }

    pub fn stderr(&self) -> PathBuf {
        self.path.join("stderr")
    }

    pub(super) fn answer_file(&self) -> Option<PathBuf> {
        self.wrapped.then(|| self.stdout())
    }

    /// Where standard input, output and error lead.
    pub(super) fn streams(&self) -> [PathBuf; 3] {
        let stdout = if self.wrapped { "/dev/null".into() } else { self.stdout() };
        [self.stdin(), stdout, self.stderr()]
    }

    /// Removes all that the last child left, and lays out `input`. The streams are made anew, since
    /// some file systems flush a file to disk when it is truncated and written again.
    pub fn reset(&self, input: &[u8]) -> io::Result<()> {
        // `work` itself stays, as it is the current folder of a warm worker.
        let work = self.work();
        if !work.symlink_metadata().is_ok_and(|meta| meta.is_dir()) {
            let _ = fs::remove_file(&work);
            fs::create_dir_all(&work)?;
        }
        empty(&self.path, Some(&work))?;
        empty(&work, None)?;
        fs::write(self.stdin(), input)
    }

    pub(super) fn open_streams(&self) -> io::Result<[File; 3]> {
        let [stdin, stdout, stderr] = self.streams();
        let append = |path| File::options().create(true).append(true).open(path);
        Ok([File::open(stdin)?, append(stdout)?, append(stderr)?])
    }

    pub(super) fn longest_output(&self) -> u64 {
        let length = |path: PathBuf| path.metadata().map_or(0, |meta| meta.len());
        length(self.stdout()).max(length(self.stderr()))
    }

    /// Fails if the disk is full. A child may then have lost output, and most never notice.
    pub fn check_room(&self) -> io::Result<()> {
        let disk = rustix::fs::statvfs(self.path())?;
        if disk.f_bavail.saturating_mul(disk.f_frsize) > 16 * ROOM as u64 {
            return Ok(());
        }
        // Some users may write past what is "available", and some file systems report nothing.
        tempfile::tempfile_in(self.path())?.write_all(&vec![b'.'; ROOM])
    }
}

/// Removes everything in `folder` but `kept`, whatever permissions a child left on it.
fn empty(folder: &Path, kept: Option<&Path>) -> io::Result<()> {
    if folder.metadata()?.permissions().mode() & 0o700 != 0o700 {
        fs::set_permissions(folder, Permissions::from_mode(0o700))?;
    }
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        // The type is that of a link itself, so no link is followed out of the folder.
        if !entry.file_type()?.is_dir() {
            fs::remove_file(path)?;
        } else if kept != Some(&path) {
            empty(&path, None)?;
            fs::remove_dir(path)?;
        }
    }
    Ok(())
}

/// The [ends](read_ends) of what a child wrote to a stream. A missing file is made empty.
pub(super) fn read_stream(path: &Path) -> io::Result<String> {
    read_ends(File::options().read(true).append(true).create(true).open(path)?)
}

/// An output as text: all of a short one, the two ends of a long one.
pub fn read_ends(mut file: impl Read + Seek) -> io::Result<String> {
    let length = file.seek(SeekFrom::End(0))?;
    file.rewind()?;
    let mut bytes = Vec::new();
    if length > 2 * KEPT {
        file.by_ref().take(KEPT).read_to_end(&mut bytes)?;
        bytes.extend(b"\n[...]\n");
        file.seek(SeekFrom::Start(length - KEPT))?;
    }
    file.take(2 * KEPT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
