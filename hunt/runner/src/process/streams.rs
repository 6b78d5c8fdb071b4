//! The files behind a child's standard streams.
//!
//! A file never fills up as a pipe does, and has a length to ask for, as on a judge. On Linux these
//! are files in memory, so a small case never touches the disk.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom},
    os::unix::fs::FileExt,
    path::{Path, PathBuf},
};

use crate::output::{self, SHOWN};

/// A long output is taken from its end, this many bytes at a time, and so is never in memory twice.
const PIECE: usize = 1 << 20;

/// The three streams. They serve one run after another.
#[derive(Debug)]
pub struct Streams {
    pub stdin: Stream,
    pub stdout: Stream,
    pub stderr: Stream,
}

#[derive(Debug)]
pub struct Stream {
    file: File,
    /// The name under which a child opens it.
    pub path: PathBuf,
}

impl Streams {
    /// Where there are no files in memory, they lie beside `folder`.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let stream = |name| match Stream::in_memory(name) {
            Some(stream) => Ok(stream),
            None => Stream::on_disk(folder.with_extension(name)),
        };
        Ok(Self { stdin: stream("stdin")?, stdout: stream("stdout")?, stderr: stream("stderr")? })
    }

    pub fn longest_output(&self) -> u64 {
        self.stdout.length().max(self.stderr.length())
    }
}

impl Stream {
    #[cfg(target_os = "linux")]
    fn in_memory(name: &str) -> Option<Self> {
        use std::os::fd::AsRawFd;

        let file =
            File::from(rustix::fs::memfd_create(name, rustix::fs::MemfdFlags::CLOEXEC).ok()?);
        let process = std::fs::canonicalize("/proc/self").ok()?;
        let path = process.join(format!("fd/{}", file.as_raw_fd()));
        path.exists().then_some(Self { file, path })
    }

    #[cfg(not(target_os = "linux"))]
    fn in_memory(_: &str) -> Option<Self> {
        None
    }

    fn on_disk(path: PathBuf) -> io::Result<Self> {
        Ok(Self { file: File::create_new(&path)?, path })
    }

    /// Opens it for a child to write to.
    pub fn append(&self) -> io::Result<File> {
        File::options().append(true).open(&self.path)
    }

    pub fn length(&self) -> u64 {
        // Only we have this file's position, and never use it. To seek is quicker than to `stat`.
        (&self.file).seek(SeekFrom::End(0)).unwrap_or_default()
    }

    /// Makes `bytes` its content, in place of `old_length` others.
    pub fn overwrite(&self, bytes: &[u8], old_length: usize) -> io::Result<()> {
        self.file.write_all_at(bytes, 0)?;
        if bytes.len() < old_length { self.file.set_len(bytes.len() as u64) } else { Ok(()) }
    }

    pub fn clear(&self) -> io::Result<()> {
        self.file.set_len(0)
    }

    /// Empties it, and returns the first `length` bytes that it held.
    pub fn take(&self, length: u64) -> io::Result<Vec<u8>> {
        if length == 0 {
            return Ok(Vec::new());
        }
        let mut bytes = vec![0; length as usize];
        for (number, piece) in bytes.chunks_mut(PIECE).enumerate().rev() {
            let start = (number * PIECE) as u64;
            self.file.read_exact_at(piece, start)?;
            self.file.set_len(start)?;
        }
        Ok(bytes)
    }

    /// Empties it, and returns the two ends of its `length` bytes.
    pub fn take_ends(&self, length: u64) -> io::Result<String> {
        let shown = SHOWN as u64;
        if length <= 2 * shown {
            return Ok(output::ends(&self.take(length)?));
        }
        let mut tail = vec![0; SHOWN];
        self.file.read_exact_at(&mut tail, length - shown)?;
        Ok(output::ends(&[self.take(shown + 1)?, tail].concat()))
    }
}
