//! A folder of test cases, written whole or not at all.

use crate::files::{folder_of, hidden_temp, with_path};
use std::{
    fs,
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};
use tempfile::TempDir;

/// Pairs of `NAME.in` and `NAME.out`, as online-judge-tools reads them.
///
/// The files wait in a hidden folder until [`finish`](Self::finish). A set that is dropped before
/// that leaves nothing behind.
///
/// ```
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path().join("test");
/// let mut set = gridproof_formats::TestSet::begin(&folder)?;
/// set.add("01-sample", "1 2\noo\n", "1")?;
/// set.finish()?;
/// assert_eq!(std::fs::read_to_string(folder.join("01-sample.out"))?, "1\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct TestSet {
    folder: PathBuf,
    draft: TempDir,
    /// Whether the folder exists already. It is then filled, and not replaced: it may be a mount
    /// point, or a shell's working folder.
    folder_exists: bool,
}

impl TestSet {
    /// Starts a set for a folder that is empty or is not there yet. One that holds anything is
    /// refused with [`ErrorKind::DirectoryNotEmpty`]. Errors name the folder.
    pub fn begin(folder: &Path) -> io::Result<Self> {
        let begin = || {
            let folder_exists = match fs::read_dir(folder).map(|mut entries| entries.next()) {
                Ok(None) => true,
                Ok(Some(_)) => return Err(ErrorKind::DirectoryNotEmpty.into()),
                Err(error) if error.kind() == ErrorKind::NotFound => false,
                Err(error) => return Err(error),
            };
            let nearest = folder.ancestors().find(|above| above.is_dir());
            let draft = hidden_temp().tempdir_in(nearest.unwrap_or(Path::new(".")))?;
            Ok(Self { folder: folder.into(), draft, folder_exists })
        };
        begin().map_err(|error| with_path(folder, error))
    }

    /// Adds a case, with one newline at the end of each file. Its name must be new, and made of
    /// ASCII letters, digits, `-` and `_`.
    pub fn add(&mut self, name: &str, input: &str, answer: &str) -> io::Result<()> {
        let [input, answer] = [input, answer].map(|text| text.trim_end_matches('\n').as_bytes());
        self.add_exactly(name, input.chain(&b"\n"[..]), answer.chain(&b"\n"[..]))
    }

    /// As [`Self::add`], byte for byte: an input may be empty, or end in an empty line.
    pub fn add_exactly(
        &mut self,
        name: &str,
        input: impl Read,
        answer: impl Read,
    ) -> io::Result<()> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        if name.is_empty() || !name.bytes().all(is_plain) {
            let error =
                io::Error::new(ErrorKind::InvalidInput, format!("{name:?} is no case name"));
            return Err(with_path(&self.folder, error));
        }
        self.write(&format!("{name}.in"), input)?;
        self.write(&format!("{name}.out"), answer)
    }

    fn write(&self, name: &str, mut contents: impl Read) -> io::Result<()> {
        let file = fs::File::create_new(self.draft.path().join(name));
        let copied = file.and_then(|mut file| io::copy(&mut contents, &mut file));
        copied.map(drop).map_err(|error| with_path(&self.folder.join(name), error))
    }

    /// Puts the cases in their place.
    pub fn finish(self) -> io::Result<()> {
        let moved = if self.folder_exists {
            self.fill()
        } else {
            fs::create_dir_all(folder_of(&self.folder))
                .and_then(|()| fs::rename(self.draft.path(), &self.folder))
        };
        moved.map_err(|error| with_path(&self.folder, error))
    }

    fn fill(&self) -> io::Result<()> {
        // The draft itself is the one entry that may be there.
        if fs::read_dir(&self.folder)?.count() > 1 {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        let files: Vec<_> = fs::read_dir(self.draft.path())?.collect::<io::Result<_>>()?;
        let target = |file: &fs::DirEntry| self.folder.join(file.file_name());
        for (moved, file) in files.iter().enumerate() {
            if let Err(error) = fs::rename(file.path(), target(file)) {
                for file in &files[..moved] {
                    let _ = fs::remove_file(target(file));
                }
                return Err(error);
            }
        }
        Ok(())
    }
}
