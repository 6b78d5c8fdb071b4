//! Builds programs for the tests.

use std::{env, fs, path::Path, sync::Arc, time::Duration};

use gridproof_runner::{
    BuildOptions, Ending, Error, Job, Judge, Limits, Mode, Program, Role, Run, Stop, Target,
    limits::MIB,
};

pub fn never() -> Stop {
    Arc::new(|| false)
}

/// The text of a file in `programs/`.
pub fn text_of(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("programs").join(name)).unwrap()
}

/// How to build a program: by default as a solution with ample limits and no sanitizers.
pub struct Setup {
    pub judge: Judge,
    pub options: BuildOptions,
}

impl Setup {
    pub fn new() -> Self {
        Self {
            judge: Judge::new(Limits { time: Duration::from_secs(20), memory: 512 * MIB }),
            options: BuildOptions {
                no_sanitizers: true,
                cache: Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("runner")),
                ..BuildOptions::default()
            },
        }
    }

    pub fn of(role: Role) -> Self {
        let mut setup = Self::new();
        setup.judge.role = role;
        setup
    }

    pub fn try_build(&self, target: &Target) -> Result<Arc<Program>, Error> {
        Program::build(target, &self.judge, &self.options, &never())
    }

    /// `None` if the compiler is not installed. In CI it must be.
    pub fn build_target(&self, target: &Target) -> Option<Arc<Program>> {
        match self.try_build(target) {
            Err(Error::Build(why)) if why.contains("was not found") && env::var("CI").is_err() => {
                eprintln!("skipped: {why}");
                None
            }
            built => Some(built.unwrap_or_else(|error| panic!("{error}"))),
        }
    }

    pub fn build(&self, name: &str, text: &str) -> Option<Arc<Program>> {
        self.build_target(&Target::Text { path: name.into(), text: text.into() })
    }
}

pub fn run(program: &Program, mode: Mode, input: &str) -> Run {
    program.run(mode, &Job::new(input.as_bytes()), &never()).unwrap()
}

/// Checks the answer in quick runs, enough of them that one is not audited, and then in a fresh
/// one.
#[track_caller]
pub fn assert_answers(program: &Program, input: &str, expected: &str) {
    for mode in [Mode::Quick, Mode::Quick, Mode::Quick, Mode::Fresh] {
        let run = run(program, mode, input);
        assert_eq!((run.ending, &*run.output.excerpt()), (Ending::Exit(0), expected), "{run:?}");
    }
}
