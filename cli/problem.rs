//! A PROBLEM argument: a built-in puzzle, or a path.

use crate::{exit::Error, names, show};
use clap::{
    builder::{PossibleValue, TypedValueParser},
    error::ErrorKind,
};
use gridproof_oracle_tests::Puzzle;
use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

#[derive(Clone)]
pub enum ProblemArg {
    Puzzle(Puzzle),
    /// A folder, or a file that the command may take in its place.
    Path(PathBuf),
}

impl ProblemArg {
    /// A built-in puzzle takes precedence over a folder of the same name, which must be written
    /// `./NAME`.
    pub fn named(name: &OsStr) -> Result<Self, String> {
        let text = name.to_string_lossy();
        let path = Path::new(name);
        match Puzzle::named(&text) {
            Some(puzzle) => Ok(Self::Puzzle(puzzle)),
            None if path.exists() => Ok(Self::Path(path.into())),
            None => Err(format!(
                "{}\n  No folder has that name either. For a problem of your own, give its folder, \
                 or run:\n    gridproof hunt mine.cpp --reference brute.py --gen gen.py",
                names::no_puzzle(&text)
            )),
        }
    }
}

impl Error {
    /// A bad request or a broken problem is bad input. Any other error of a hunt is a program that
    /// did not build or start.
    pub fn from_hunt(error: gridproof_hunt::Error) -> Self {
        use gridproof_hunt::Error::{Broken, Request};
        let message = show::excerpt(&error.to_string(), 40).join("\n");
        match error {
            Request(_) | Broken(_) => Self::Bad(message),
            _ => Self::NotStarted(message),
        }
    }
}

/// The parser of a PROBLEM argument.
#[derive(Clone)]
pub struct ProblemParser;

impl TypedValueParser for ProblemParser {
    type Value = ProblemArg;

    fn parse_ref(
        &self,
        command: &clap::Command,
        _: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<ProblemArg, clap::Error> {
        ProblemArg::named(value).map_err(|cause| {
            clap::Error::raw(ErrorKind::InvalidValue, cause + "\n").with_cmd(command)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(names::puzzle_values())
    }
}
