//! The folder that a child runs in.

use std::{
    fs::{self, File, Permissions},
    io::{self, Write},
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::{Path, PathBuf},
    sync::Arc,
    time::UNIX_EPOCH,
};

use super::streams::Streams;

/// A disk that cannot take this many bytes more is full.
const ROOM: usize = 64 * 1024;

/// A folder and three streams, which serve one child at a time.
#[derive(Debug)]
pub struct RunFolder {
    path: PathBuf,
    pub(super) streams: Arc<Streams>,
    /// A file that every run finds in the folder.
    script: Option<PathBuf>,
    /// The names of the files that the last run was given.
    given: Vec<String>,
    /// The open folder. Its modification time is set to 0 each time that it is cleaned.
    handle: Option<File>,
    input_length: usize,
}

impl RunFolder {
    pub fn new(path: PathBuf, script: Option<PathBuf>) -> io::Result<Self> {
        let streams = Arc::new(Streams::new(&path)?);
        let mut folder =
            Self { path, streams, script, given: Vec::new(), handle: None, input_length: 0 };
        folder.lay_out(b"", &[])?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Removes all that the last child left, and sets the next one's standard input and files.
    pub fn lay_out(&mut self, input: &[u8], files: &[(&str, &[u8])]) -> io::Result<()> {
        self.streams.stdin.overwrite(input, self.input_length)?;
        self.input_length = input.len();
        // To add or remove a file sets the folder's modification time. So if that is still 0, the
        // last child did neither.
        let metadata = self.handle.as_ref().and_then(|handle| handle.metadata().ok());
        let is_as_left = metadata.is_some_and(|meta| meta.mtime() == 0 && meta.nlink() > 0)
            && self.given.iter().eq(files.iter().map(|(name, _)| name));
        if !is_as_left {
            self.clean()?;
        }
        for (name, content) in files {
            // Some file systems write a file to the disk when it is cut to nothing and filled again.
            let mut options = File::options();
            let mut file = options.write(true).create(true).open(self.path.join(name))?;
            file.write_all(content)?;
            file.set_len(content.len() as u64)?;
        }
        if !is_as_left {
            self.given = files.iter().map(|(name, _)| name.to_string()).collect();
            self.handle.insert(File::open(&self.path)?).set_modified(UNIX_EPOCH)?;
        }
        Ok(())
    }

    /// Empties the folder, except for the script. The folder itself stays, as a worker runs in it.
    fn clean(&self) -> io::Result<()> {
        if !self.path.symlink_metadata().is_ok_and(|meta| meta.is_dir()) {
            let _ = fs::remove_file(&self.path);
            fs::create_dir(&self.path)?;
        }
        empty(&self.path)?;
        if let Some(script) = &self.script {
            let beside = self.path.join(script.file_name().unwrap_or_default());
            fs::hard_link(script, &beside).or_else(|_| fs::copy(script, &beside).map(drop))?;
        }
        Ok(())
    }

    /// The content of one of its files, if there is such a file.
    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.path.join(name)).ok()
    }

    /// Drops what a run that came to no conclusion has printed.
    pub fn forget_output(&self) -> io::Result<()> {
        self.streams.stdout.clear()?;
        self.streams.stderr.clear()
    }

    /// Fails if the disk is full. A child may then have lost a file, and most never notice.
    pub fn check_room(&self) -> io::Result<()> {
        let parent = self.path.parent().unwrap_or(&self.path);
        let disk = rustix::fs::statvfs(parent)?;
        if disk.f_bavail.saturating_mul(disk.f_frsize) > 16 * ROOM as u64 {
            return Ok(());
        }
        // Some users may write past what is "available", and some file systems report nothing.
        tempfile::tempfile_in(parent)?.write_all(&vec![b'.'; ROOM])
    }
}

/// Removes everything in `folder`, whatever permissions a child left on it.
fn empty(folder: &Path) -> io::Result<()> {
    if folder.metadata()?.permissions().mode() & 0o700 != 0o700 {
        fs::set_permissions(folder, Permissions::from_mode(0o700))?;
    }
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        // The type is that of a link itself, so no link is followed out of the folder.
        if entry.file_type()?.is_dir() {
            empty(&path)?;
            fs::remove_dir(path)?;
        } else {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}
