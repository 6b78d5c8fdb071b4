//! A PROBLEM argument, and the flags that replace a folder's parts.

use crate::{exit::Error, names, show};
use clap::{
    builder::{PossibleValue, TypedValueParser},
    error::ErrorKind,
};
use gridproof_hunt::Overrides;
use gridproof_oracle_tests::Puzzle;
use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

#[derive(Clone)]
pub enum Problem {
    Puzzle(Puzzle),
    /// A folder, or a file that the command may take in its place.
    Path(PathBuf),
}

impl Problem {
    /// A built-in puzzle goes before a folder of the same name, which is `./NAME`.
    pub fn named(name: &OsStr) -> Result<Self, String> {
        let (text, path) = (name.to_string_lossy(), Path::new(name));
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
    /// A broken problem is bad input, and all else is a program that did not start.
    pub fn of_hunt(error: gridproof_hunt::Error) -> Self {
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
pub struct ProblemName;

impl TypedValueParser for ProblemName {
    type Value = Problem;

    fn parse_ref(
        &self,
        command: &clap::Command,
        _: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Problem, clap::Error> {
        Problem::named(value).map_err(|cause| {
            clap::Error::raw(ErrorKind::InvalidValue, cause + "\n").with_cmd(command)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Puzzle::all().map(|puzzle| PossibleValue::new(puzzle.name()))))
    }
}

const HEADING: &str = "A problem of your own (with a folder, these replace its parts)";

#[derive(clap::Args)]
#[group(skip)]
pub struct Parts {
    /// A program that is right, however slow
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    reference: Option<PathBuf>,
    /// The input's format and limits, from which inputs are made and shrunk
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    spec: Option<PathBuf>,
    /// A program that is given a seed and prints one input; may be repeated
    #[arg(long = "gen", value_name = "FILE", help_heading = HEADING)]
    generators: Vec<PathBuf>,
    /// A program that reads an input and exits with 0 if it is legal
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    validator: Option<PathBuf>,
    /// A program that judges an output, run as: checker INPUT OUTPUT ANSWER RESULT_FILE
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    checker: Option<PathBuf>,
    /// By how much numbers may differ, absolutely or relatively, such as 1e-6
    #[arg(long, value_name = "ERROR", conflicts_with = "checker", help_heading = HEADING)]
    tolerance: Option<f64>,
    /// A folder of fixed cases: NAME.in, and NAME.out or NAME.ans
    #[arg(long, value_name = "DIR", help_heading = HEADING)]
    samples: Option<PathBuf>,
    /// A folder of headers, such as the one with testlib.h; may be repeated
    #[arg(long, value_name = "DIR", help_heading = HEADING)]
    include: Vec<PathBuf>,
}

impl Parts {
    pub fn overrides(&self) -> Overrides {
        let mut parts = Overrides::default();
        (parts.reference, parts.spec) = (self.reference.clone(), self.spec.clone());
        (parts.validator, parts.checker) = (self.validator.clone(), self.checker.clone());
        (parts.generators, parts.include) = (self.generators.clone(), self.include.clone());
        (parts.tolerance, parts.samples) = (self.tolerance, self.samples.clone());
        parts
    }
}
