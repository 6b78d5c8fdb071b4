//! What `gen`, `validate` and `export` share for a problem of the user's own.

use crate::{
    cache,
    exit::{Error, Outcome, Status},
    interrupt::is_interrupted,
    terminal::shown,
};
use gridproof_hunt::{BuildOptions, Folder, FolderCases, Overrides};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct IncludeFlag {
    /// A folder of headers for the problem's programs, such as the one with testlib.h; may be repeated
    #[arg(long, value_name = "DIR")]
    include: Vec<PathBuf>,
}

impl IncludeFlag {
    pub fn overrides(&self) -> Overrides {
        let mut parts = Overrides::default();
        parts.include.clone_from(&self.include);
        parts
    }
}

/// The problem in a folder, or one that is an input spec and nothing else.
pub fn open(path: &Path, mut parts: Overrides, seed: u64) -> Result<FolderCases, Error> {
    let dir = if path.is_dir() {
        Some(path)
    } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("spec")) {
        parts.spec = Some(path.into());
        None
    } else {
        let cause = "is a file, but not a FILE.spec. Name the problem first: a folder or a puzzle";
        return Err(Error::bad(format!("{} {cause}", shown(path))));
    };
    let folder = Folder::read(dir, &parts).map_err(Error::from_hunt)?;
    let build = BuildOptions { cache: cache::folder(), ..BuildOptions::default() };
    FolderCases::new(folder, &build, seed, is_interrupted).map_err(Error::from_hunt)
}

/// The outcome of a command that met this error. An interruption becomes a [`Status`].
pub fn outcome_of(error: gridproof_hunt::Error) -> Outcome {
    match error {
        gridproof_hunt::Error::Interrupted => Ok(Status::Interrupted),
        error => Err(Error::from_hunt(error)),
    }
}
