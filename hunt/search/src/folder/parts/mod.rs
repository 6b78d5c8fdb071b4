//! A problem's own programs: its reference, generators, validator and checker.
//!
//! Each is built when it is first needed, and may be called from many threads at once. One that
//! does not build is an [`Error::Build`], and one that misbehaves an [`Error::Broken`]. Neither is
//! ever the fault of the program under test.

mod output;
mod part;
mod reference;
mod setup;

use std::{fs, panic, path::Path, thread};

use crate::{
    Error,
    run::{Ending, Job, Role, Stop},
    search::all_cores,
};
pub(crate) use output::Output;
use output::trimmed_copy;
use part::Part;
pub(crate) use reference::{Answered, Reference};
pub(crate) use setup::Setup;

/// Prints one input: a generator for a seed, a `singlegen` for none.
pub(crate) struct Generator(Part);

impl Generator {
    pub fn new(path: &Path, setup: &Setup) -> Self {
        Self(Part::new("generator", path, Role::Generator, setup))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn build(&self) -> Result<(), Error> {
        self.0.program().map(drop)
    }

    pub fn generate(&self, seed: Option<u64>, stop: &Stop) -> Result<String, Error> {
        let args: Vec<_> = seed.iter().map(|seed| seed.to_string().into()).collect();
        let when = || seed.map(|seed| format!(" (seed {seed})")).unwrap_or_default();
        self.0.with_runner(|runner| {
            let run = self.0.run(runner, &Job { args: &args, ..Job::new(b"") }, stop)?;
            if run.ending != Ending::Exit(0) {
                return Err(self.0.failed(&run, &when()));
            }
            String::from_utf8(fs::read(runner.stdout_path())?).map_err(|_| {
                self.0.broken(&format!("printed bytes that are not UTF-8 text{}", when()))
            })
        })
    }
}

/// Says whether an input is legal.
pub(crate) struct Validator(Part);

impl Validator {
    pub fn new(path: &Path, setup: &Setup) -> Self {
        Self(Part::new("validator", path, Role::Helper, setup))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Why the input is illegal, if it is. A signal is a refusal too: that is how `assert` ends.
    pub fn objection(&self, input: &str, stop: &Stop) -> Result<Option<String>, Error> {
        self.0.with_runner(|runner| {
            let run = self.0.run(runner, &Job::new(input.as_bytes()), stop)?;
            match run.ending {
                Ending::Exit(0) => Ok(None),
                Ending::Cut(_) => Err(self.0.failed(&run, "")),
                _ => Ok(Some(self.0.message(&[&run.stderr, &run.stdout], &run))),
            }
        })
    }
}

/// Says whether an output is right, where more than one may be.
pub(crate) struct Checker(Part);

impl Checker {
    pub fn new(path: &Path, setup: &Setup) -> Self {
        Self(Part::new("checker", path, Role::Helper, setup))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Why `output` is wrong, if it is. `answer` holds the reference's output.
    pub fn objection(
        &self,
        input: &str,
        output: &Path,
        answer: &Path,
        stop: &Stop,
    ) -> Result<Option<String>, Error> {
        self.0.with_runner(|runner| {
            let result_file = runner.work_folder().join("result");
            let (output, answer) = (trimmed_copy(output)?, trimmed_copy(answer)?);
            let args = [&runner.stdin_path(), output.path(), answer.path(), &result_file];
            let args = args.map(Into::into);
            let mut run =
                self.0.run(runner, &Job { args: &args, ..Job::new(input.as_bytes()) }, stop)?;
            let result = fs::read(result_file).unwrap_or_default();
            let message = || {
                self.0.message(&[&String::from_utf8_lossy(&result), &run.stderr, &run.stdout], &run)
            };
            match run.ending {
                Ending::Exit(0) => Ok(None),
                Ending::Exit(1 | 2) => Ok(Some(message())),
                _ => {
                    if !result.is_empty() {
                        run.stderr = message();
                    }
                    Err(self.0.failed(&run, ""))
                }
            }
        })
    }
}

/// Builds the parts that every hunt needs side by side, as many at a time as there are cores. The
/// error is that of the first in order.
pub(crate) fn build_all(
    reference: Option<&Reference>,
    generators: &[&Generator],
) -> Result<(), Error> {
    let cores = all_cores().get();
    thread::scope(|scope| {
        let mut threads = Vec::new();
        if let Some(reference) = reference {
            threads.push(scope.spawn(|| reference.build().map(drop)));
        }
        for share in generators.chunks(generators.len().div_ceil(cores).max(1)) {
            threads.push(scope.spawn(|| share.iter().try_for_each(|generator| generator.build())));
        }
        threads
            .into_iter()
            .try_for_each(|it| it.join().unwrap_or_else(|it| panic::resume_unwind(it)))
    })
}

#[cfg(test)]
mod tests;
