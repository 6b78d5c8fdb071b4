//! One of a problem's programs: built once, and run from a pool of runners.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{Setup, output::hash_tokens};
use crate::{
    Error, Target,
    limits::{MAX_OUTPUT, MIB},
    run::{Cut, Ending, Job, Mode, Program, Role, Run, Runner, Stop},
    search::signal_name,
};

/// A warm run that took longer is not repeated in a fresh process just to compare the two.
const CHEAP: Duration = Duration::from_millis(250);

/// Of a part's own message, this many bytes are kept.
const LONGEST_MESSAGE: usize = 2000;

pub struct Part {
    /// What it is to the problem, such as "generator".
    title: &'static str,
    path: PathBuf,
    role: Role,
    setup: Setup,
    /// The program, or the message of a build that failed.
    built: Mutex<Option<Result<Arc<Program>, String>>>,
    idle: Mutex<Vec<Runner>>,
    warm_runs: AtomicU64,
    /// Whether a warm worker was seen to do something else than a fresh process.
    needs_fresh: AtomicBool,
}

impl Part {
    pub fn new(title: &'static str, path: &Path, role: Role, setup: &Setup) -> Self {
        Self {
            title,
            path: path.into(),
            role,
            setup: setup.clone(),
            built: Mutex::default(),
            idle: Mutex::default(),
            warm_runs: AtomicU64::new(0),
            needs_fresh: AtomicBool::new(false),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Builds it, or waits for the thread that does.
    pub fn program(&self) -> Result<Arc<Program>, Error> {
        let mut built = lock(&self.built);
        let built = match &mut *built {
            Some(built) => built,
            unbuilt => unbuilt.insert(self.build()?),
        };
        built.clone().map_err(Error::Build)
    }

    fn build(&self) -> Result<Result<Arc<Program>, String>, Error> {
        let Self { setup, title, .. } = self;
        let (judge, options) = (setup.judge_of(self.role), setup.options_for(&self.path));
        match Program::build(&Target::Source(self.path.clone()), &judge, &options, &setup.interrupt)
        {
            Ok(program) => Ok(Ok(program)),
            Err(Error::Build(why)) => Ok(Err(format!("the {title} cannot be built. {why}"))),
            Err(error) => Err(error),
        }
    }

    /// Lends `action` a runner that no other thread has.
    pub fn with_runner<T>(
        &self,
        action: impl FnOnce(&mut Runner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let idle = lock(&self.idle).pop();
        let mut runner = match idle {
            Some(runner) => runner,
            None => Runner::new(self.program()?)?,
        };
        let result = action(&mut runner);
        lock(&self.idle).push(runner);
        result
    }

    /// Runs it warm, where the language allows.
    ///
    /// A fresh process has the last word on a run that failed. It also repeats the runs 1, 2, 4, 8
    /// and so on, and after one difference the part is never run warm again.
    pub fn run(&self, runner: &mut Runner, job: &Job, stop: &Stop) -> Result<Run, Error> {
        if self.needs_fresh.load(Relaxed) || runner.actual(Mode::Quick) == Mode::Fresh {
            return self.run_as(Mode::Fresh, runner, job, stop);
        }
        let warm = self.run_as(Mode::Quick, runner, job, stop)?;
        let number = self.warm_runs.fetch_add(1, Relaxed) + 1;
        let is_repeated = match warm.ending {
            Ending::Exit(0) => number.is_power_of_two() && warm.time < CHEAP,
            Ending::Cut(cut) => cut == Cut::Memory,
            Ending::Exit(_) | Ending::Signal(_) => true,
        };
        if !is_repeated {
            return Ok(warm);
        }
        let warm_hash = hash_tokens(&runner.stdout_path())?;
        let fresh = self.run_as(Mode::Fresh, runner, job, stop)?;
        let is_same =
            fresh.ending == warm.ending && hash_tokens(&runner.stdout_path())? == warm_hash;
        // A fresh process may need more of a short time, only to start.
        if !is_same && fresh.ending != Ending::Cut(Cut::Time) {
            self.needs_fresh.store(true, Relaxed);
        }
        Ok(fresh)
    }

    pub fn run_as(
        &self,
        mode: Mode,
        runner: &mut Runner,
        job: &Job,
        stop: &Stop,
    ) -> Result<Run, Error> {
        let run = runner.run(mode, job, stop)?;
        if run.ending == Ending::Cut(Cut::Stopped) { Err(Error::Interrupted) } else { Ok(run) }
    }

    /// The first of `texts` that says something, or else how `run` ended.
    pub fn message(&self, texts: &[&str], run: &Run) -> String {
        match texts.iter().map(|text| text.trim()).find(|text| !text.is_empty()) {
            Some(text) => self.excerpt(text),
            None => format!("{} {}, with no message", self.path.display(), self.ending(run)),
        }
    }

    /// The error for a run that should have ended well. `when` follows the verb.
    pub fn failed(&self, run: &Run, when: &str) -> Error {
        let text = format!("{}{when}\n{}", self.ending(run), self.excerpt(&run.stderr));
        self.broken(text.trim_end())
    }

    pub fn broken(&self, fault: &str) -> Error {
        Error::Broken(format!("the {} {} {fault}", self.title, self.path.display()))
    }

    fn ending(&self, run: &Run) -> String {
        let limits = self.program().map_or(self.setup.judge_of(self.role).limits, |it| it.limits);
        match run.ending {
            Ending::Exit(code) => format!("ended with exit code {code}"),
            Ending::Signal(signal) => format!("ended with {}", signal_name(signal)),
            Ending::Cut(Cut::Memory) => format!("used more than {} MiB", limits.memory / MIB),
            Ending::Cut(Cut::Output) => format!("printed more than {} MiB", MAX_OUTPUT / MIB),
            Ending::Cut(_) => format!("did not end within {} s", limits.time.as_secs()),
        }
    }

    /// The two ends of what it said, with its own name in place of our copy's.
    fn excerpt(&self, text: &str) -> String {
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
