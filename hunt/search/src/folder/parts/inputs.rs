//! The programs that make a problem's inputs, and the one that says which are legal.

use std::{ffi::OsString, path::Path};

use gridproof_formats::with_plain_lines;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Part, Setup, part::has_died};
use crate::{
    Error,
    folder::layout::shown_name,
    run::{Ending, Job, Mode, Role, Run, Stop},
    search::quote_input,
};

/// A generator's seed is under this, so that it fits an `int`.
const SEEDS: u64 = 1_000_000_000;

/// A program that prints one input. A generator is given a seed, and a `singlegen` is not.
pub(crate) struct Generator {
    part: Part,
    /// The arguments that go before the seed.
    args: Vec<String>,
    may_print_nothing: bool,
}

impl Generator {
    pub fn new(path: &Path, args: &[String], setup: &Setup) -> Self {
        let part = Part::new("generator", path, Role::Generator, setup);
        Self { part, args: args.into(), may_print_nothing: setup.output_only }
    }

    /// The seed for a generator's call number `round` in a hunt with `hunt_seed`. The seeds are
    /// hashed, since a simple random engine starts alike from neighbouring ones.
    pub fn seed(hunt_seed: u64, round: u64) -> u64 {
        xxh3_64_with_seed(&round.to_le_bytes(), hunt_seed) % SEEDS
    }

    pub fn path(&self) -> &Path {
        self.part.path()
    }

    /// Its file's name and its arguments, safe to print.
    pub fn name(&self) -> String {
        let args = self.args.iter().map(|arg| gridproof_formats::printable(arg));
        args.fold(shown_name(self.path()), |name, arg| format!("{name} {arg}"))
    }

    pub fn build(&self) -> Result<(), Error> {
        self.part.program().map(drop)
    }

    /// Runs the generator, and returns its input with LF after every line. An empty output for a
    /// seed is an error: most programs read garbage from an empty input, and would be blamed for
    /// it.
    pub fn generate(&self, seed: Option<u64>, stop: &Stop) -> Result<String, Error> {
        let mut args: Vec<OsString> = self.args.iter().map(Into::into).collect();
        args.extend(seed.map(|seed| seed.to_string().into()));
        let when = || seed.map(|seed| format!(" (seed {seed})")).unwrap_or_default();
        let run = self.part.run(Mode::Quick, &Job { args: &args, ..Job::new(b"") }, stop)?;
        let input = printed_input(&self.part, &run, when)?;
        if input.is_empty() && seed.is_some() && !self.may_print_nothing {
            return Err(self.part.broken(&format!(
                "printed nothing{}. It must print an input for every seed, to standard output",
                when()
            )));
        }
        Ok(input)
    }
}

/// The program that turns what the spec made into the real input.
pub(crate) struct Map(Part);

impl Map {
    pub fn new(path: &Path, setup: &Setup) -> Self {
        Self(Part::new("map", path, Role::Helper, setup))
    }

    /// The real input, with LF after every line.
    pub fn apply(&self, input: &str, stop: &Stop) -> Result<String, Error> {
        let run = self.0.run(Mode::Quick, &Job::new(input.as_bytes()), stop)?;
        let when = || format!(" on what the spec made{}", quote_input(input));
        let mapped = printed_input(&self.0, &run, when)?;
        if mapped.is_empty() {
            return Err(self.0.broken(&format!("printed nothing{}", when())));
        }
        Ok(mapped)
    }
}

fn printed_input(part: &Part, run: &Run, when: impl Fn() -> String) -> Result<String, Error> {
    if run.ending != Ending::Exit(0) {
        return Err(part.failed(run, &when()));
    }
    match str::from_utf8(&run.output) {
        Ok(text) => Ok(with_plain_lines(text.into())),
        Err(_) => Err(part.broken(&format!("printed bytes that are not UTF-8 text{}", when()))),
    }
}

/// The program that says whether an input is legal.
pub(crate) struct Validator(Part);

impl Validator {
    pub fn new(path: &Path, setup: &Setup) -> Self {
        Self(Part::new("validator", path, Role::Helper, setup))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Why the input is illegal, if it is. A validator that crashes on it is broken.
    pub fn rejection(&self, input: &str, stop: &Stop) -> Result<Option<String>, Error> {
        let run = self.0.run(Mode::Quick, &Job::new(input.as_bytes()), stop)?;
        if has_died(&run) {
            return Err(self.0.died(&run, ""));
        }
        Ok(self.refusal_in(&run))
    }

    /// As [`Self::rejection`], for an input that is only left out if it is illegal. Such a refusal
    /// blames nobody, so it need not wait for a fresh process to repeat it.
    pub fn sift(&self, input: &str, stop: &Stop) -> Result<Option<String>, Error> {
        let run = self.sifting_run(input, stop)?;
        if has_died(&run) {
            return self.rejection(input, stop);
        }
        Ok(self.refusal_in(&run))
    }

    /// Whether it accepts a text that may not even have the input's form, such as a step of
    /// shrinking. Few validators expect those, so a crash is a refusal here.
    pub fn accepts(&self, text: &str, stop: &Stop) -> Result<bool, Error> {
        Ok(self.sifting_run(text, stop)?.ending == Ending::Exit(0))
    }

    fn sifting_run(&self, input: &str, stop: &Stop) -> Result<Run, Error> {
        let job = Job { expects_any_exit_code: true, ..Job::new(input.as_bytes()) };
        self.0.run(Mode::Quick, &job, stop)
    }

    fn refusal_in(&self, run: &Run) -> Option<String> {
        (run.ending != Ending::Exit(0)).then(|| self.0.message(run))
    }
}
