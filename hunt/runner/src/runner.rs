//! A program's runs, with their input and output as files.
#![allow(missing_docs)]

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use tempfile::{NamedTempFile, TempDir};

use crate::{Job, Mode, Program, Run, Sanitizers, Stop};

#[derive(Debug)]
pub struct KeptFile(NamedTempFile);

impl KeptFile {
    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

pub struct Runner(Arc<Program>, TempDir);

impl Runner {
    pub fn new(program: Arc<Program>) -> io::Result<Self> {
        Ok(Self(program, tempfile::tempdir()?))
    }

    pub fn actual(&self, mode: Mode) -> Mode {
        mode
    }

    pub fn run(&mut self, mode: Mode, job: &Job, stop: &Stop) -> io::Result<Run> {
        for path in [self.stdin_path(), self.stdout_path(), self.work_folder().join("result")] {
            let _ = fs::remove_file(path);
        }
        fs::write(self.stdin_path(), job.input)?;
        let run = self.0.run(mode, job, stop).map_err(io::Error::other)?;
        fs::write(self.stdout_path(), &*run.output)?;
        Ok(run)
    }

    pub fn stdout_path(&self) -> PathBuf {
        self.1.path().join("stdout")
    }

    pub fn keep_stdout(&self) -> io::Result<KeptFile> {
        let file = NamedTempFile::new()?;
        fs::rename(self.stdout_path(), file.path())?;
        Ok(KeptFile(file))
    }

    pub fn stdin_path(&self) -> PathBuf {
        self.1.path().join("stdin")
    }

    pub fn work_folder(&self) -> PathBuf {
        self.1.path().into()
    }

    pub fn doubt_quick(&mut self) {
        self.0.distrust_quick();
    }
}

impl Program {
    pub fn has_sanitizers(&self) -> bool {
        self.sanitizers() != Sanitizers::None
    }

    pub fn input_file_read(&self) -> Option<PathBuf> {
        None
    }
}

pub fn read_ends(mut file: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(crate::output::ends(&bytes))
}
