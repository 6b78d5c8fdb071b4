//! The files behind a child's standard streams, and the folder that it runs in.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::Arc,
};

/// Of a long output, this many bytes are read from each end.
const KEPT: u64 = 16 * 1024;

/// A folder that serves one child at a time.
#[derive(Clone, Debug)]
pub(crate) struct Streams {
    folder: Arc<Path>,
    wrapped: bool,
}

impl Streams {
    /// With `wrapped`, what the child prints is thrown away, and its wrapper writes the answer to
    /// the file that `GRIDPROOF_ANSWER` names.
    pub fn new(folder: &Path, wrapped: bool) -> io::Result<Self> {
        let streams = Self { folder: folder.into(), wrapped };
        fs::create_dir_all(streams.work_folder())?;
        Ok(streams)
    }

    pub fn work_folder(&self) -> PathBuf {
        self.folder.join("work")
    }

    pub(super) fn answer_file(&self) -> Option<PathBuf> {
        self.wrapped.then(|| self.output())
    }

    /// Where standard input, output and error lead.
    pub(super) fn paths(&self) -> [PathBuf; 3] {
        let stdout = if self.wrapped { "/dev/null".into() } else { self.output() };
        [self.folder.join("stdin"), stdout, self.errors()]
    }

    /// Lays out `input`, and clears away the last child's output. The files are made anew, since
    /// some file systems flush a file to disk when it is truncated and written again.
    pub(super) fn reset(&self, input: &[u8]) -> io::Result<()> {
        let stdin = self.folder.join("stdin");
        for path in [&stdin, &self.output(), &self.errors()] {
            let _ = fs::remove_file(path);
        }
        fs::write(stdin, input)
    }

    pub(super) fn open(&self, input: &[u8]) -> io::Result<[File; 3]> {
        self.reset(input)?;
        let [stdin, stdout, stderr] = self.paths();
        let append = |path| File::options().create(true).append(true).open(path);
        Ok([File::open(stdin)?, append(stdout)?, append(stderr)?])
    }

    pub(super) fn longest_output(&self) -> u64 {
        let length = |path: PathBuf| path.metadata().map_or(0, |meta| meta.len());
        length(self.output()).max(length(self.errors()))
    }

    pub(super) fn stdout_text(&self) -> String {
        read_ends(&self.output()).unwrap_or_default()
    }

    pub(super) fn stderr_text(&self) -> String {
        read_ends(&self.errors()).unwrap_or_default()
    }

    fn output(&self) -> PathBuf {
        self.folder.join("stdout")
    }

    fn errors(&self) -> PathBuf {
        self.folder.join("stderr")
    }
}

/// A file as text: all of a short one, the two ends of a long one.
fn read_ends(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut bytes = Vec::new();
    if length > 2 * KEPT {
        file.by_ref().take(KEPT).read_to_end(&mut bytes)?;
        bytes.extend(b"\n[...]\n");
        file.seek(SeekFrom::Start(length - KEPT))?;
    }
    file.take(2 * KEPT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
