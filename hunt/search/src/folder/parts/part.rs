//! One of a problem's programs, which is built when it is first needed.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use super::{Setup, build_program};
use crate::{
    Error, Target,
    limits::{MAX_OUTPUT, MIB},
    program::Program,
    run::{Cut, Ending, Job, Mode, Role, Run, Stop},
    search::signal_name,
};

/// Of a part's own message, this many bytes are kept.
const LONGEST_MESSAGE: usize = 2000;

/// What the runtimes print for an exception that nothing caught: Python, Java, Node, Rust, Go, C#,
/// and the two C++ libraries.
const EXCEPTION_SIGNS: [&str; 8] = [
    "Traceback (most recent call last)",
    "Exception in thread ",
    "\n    at ",
    "panicked at ",
    "\ngoroutine ",
    "Unhandled exception",
    "terminate called",
    "terminating due to",
];
/// What they print if that exception is an assertion's.
const ASSERTION_SIGNS: [&str; 2] = ["AssertionError", "\nassertion "];

pub(crate) struct Part {
    /// What it is to the problem, such as "generator".
    title: &'static str,
    path: PathBuf,
    role: Role,
    setup: Setup,
    /// The program, or the message of a build that failed.
    built: OnceLock<Result<Arc<Program>, String>>,
    /// Held during the build, so that only one thread builds.
    building: Mutex<()>,
}

impl Part {
    pub fn new(title: &'static str, path: &Path, role: Role, setup: &Setup) -> Self {
        Self {
            title,
            path: path.into(),
            role,
            setup: setup.clone(),
            built: OnceLock::new(),
            building: Mutex::default(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The built program. The first caller builds it, and the others wait.
    pub fn program(&self) -> Result<&Arc<Program>, Error> {
        if self.built.get().is_none() {
            let _turn = self.building.lock().unwrap_or_else(PoisonError::into_inner);
            if self.built.get().is_none() {
                let _ = self.built.set(self.build()?);
            }
        }
        self.built.wait().as_ref().map_err(|why| Error::Build(why.clone()))
    }

    /// The inner error is a failed build, which is remembered. An outer one, such as an
    /// interruption, is not.
    fn build(&self) -> Result<Result<Arc<Program>, String>, Error> {
        let target = Target::Source(self.path.clone());
        let judge = self.setup.judge_for_role(self.role);
        let options = self.setup.options_for_part(&self.path, self.role);
        match build_program(&target, &judge, &options, &self.setup) {
            Ok(program) => Ok(Ok(program)),
            Err(Error::Build(why)) => Ok(Err(format!("the {} cannot be built. {why}", self.title))),
            Err(error) => Err(error),
        }
    }

    /// Runs the part. A run that `stop` ended is an [`Error::Interrupted`].
    pub fn run(&self, mode: Mode, job: &Job, stop: &Stop) -> Result<Run, Error> {
        let run = self.program()?.run(mode, job, stop)?;
        if run.ending == Ending::Cut(Cut::Stopped) { Err(Error::Interrupted) } else { Ok(run) }
    }

    /// The part's message: the first text among its result file, its standard error and its
    /// standard output. If all are empty, the message says how the part ended.
    pub fn message(&self, run: &Run) -> String {
        let collected = run.collected.as_deref().unwrap_or_default();
        let texts = [collected, run.stderr.as_bytes(), &run.output];
        match texts.into_iter().find(|text| !text.trim_ascii().is_empty()) {
            Some(text) => self.excerpt(&String::from_utf8_lossy(text)),
            None => format!("{} {}, with no message", self.path.display(), self.ending(run)),
        }
    }

    /// The error for a run that should have exited with 0. `when` is appended to the words on how
    /// it ended, as in " (seed 7)".
    pub fn failed(&self, run: &Run, when: &str) -> Error {
        let text = format!("{}{when}\n{}", self.ending(run), self.excerpt(&run.stderr));
        self.broken(text.trim_end())
    }

    /// The error for a validator, a checker or an interactor that [died](has_died) with no verdict.
    pub fn died(&self, run: &Run, when: &str) -> Error {
        if matches!(run.ending, Ending::Cut(_)) {
            return self.failed(run, when);
        }
        self.broken(&format!(
            "crashed{when}: it {}. A crash or an exception is no refusal: to refuse, it must call \
             `exit(1)` or fail an assertion\n{}",
            self.ending(run),
            self.excerpt(&run.stderr)
        ))
    }

    /// An [`Error::Broken`] of the form "the generator FILE `fault`".
    pub fn broken(&self, fault: &str) -> Error {
        Error::Broken(format!("the {} {} {fault}", self.title, self.path.display()))
    }

    fn ending(&self, run: &Run) -> String {
        let limits =
            self.program().map_or(self.setup.judge_for_role(self.role).limits, |it| it.limits);
        match run.ending {
            Ending::Exit(code) => format!("ended with exit code {code}"),
            Ending::Signal(signal) => format!("ended with {}", signal_name(signal)),
            Ending::Cut(Cut::Memory) => format!("used more than {} MiB", limits.memory / MIB),
            Ending::Cut(Cut::Output) => format!("printed more than {} MiB", MAX_OUTPUT / MIB),
            Ending::Cut(_) => format!("did not end within {} s", limits.time.as_secs()),
        }
    }

    /// The start and the end of a message of the part, with the user's file name in place of that
    /// of the copy that was built.
    pub fn excerpt(&self, text: &str) -> String {
        let text = self.program().map_or(text.into(), |program| program.in_users_terms(text));
        let text = text.trim();
        if text.len() <= LONGEST_MESSAGE {
            return text.into();
        }
        let head = text.floor_char_boundary(LONGEST_MESSAGE / 2);
        let tail = text.floor_char_boundary(text.len() - LONGEST_MESSAGE / 2);
        format!("{} [...] {}", &text[..head], &text[tail..])
    }
}

/// Whether the run ended by accident, and so gave no verdict. An assertion that fails is a verdict.
pub(super) fn has_died(run: &Run) -> bool {
    let says = |signs: &[&str]| signs.iter().any(|sign| run.stderr.contains(sign));
    match run.ending {
        Ending::Exit(0) => false,
        Ending::Exit(_) | Ending::Signal(libc::SIGABRT) => {
            says(&EXCEPTION_SIGNS) && !says(&ASSERTION_SIGNS)
        }
        Ending::Signal(_) | Ending::Cut(_) => true,
    }
}
