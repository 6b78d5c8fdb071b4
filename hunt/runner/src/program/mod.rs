//! From a source file or a command to something that can be run.

mod audit;
mod executable;
mod hints;
mod running;
mod start;

use std::{
    env,
    ffi::OsString,
    fmt, io,
    path::{self, Path, PathBuf},
    sync::{Arc, Mutex, atomic::AtomicUsize},
};

use tempfile::TempDir;

use crate::{
    BuildOptions, Error, Judge, Limits, Role, Stop,
    build::{self, Build, Launches},
    language::Language,
    limits::Allowance,
    process::{Caps, Launch, find_executable},
    read_source,
};
use audit::Trust;
pub use executable::is_program;
use hints::Suspects;
pub use running::Sanitizers;
use start::StartCheck;

/// What a program is made from.
#[derive(Clone, Debug)]
pub enum Target {
    /// A source file, which is built by its ending, or a file that can be run as it is.
    Source(PathBuf),
    /// A source that is built as if it were the file `path`, which need not exist.
    Text {
        /// It gives the language, the name in messages, and the folder of local headers.
        path: PathBuf,
        /// The whole source.
        text: String,
    },
    /// A command and its arguments. It runs in the current folder.
    Command(Vec<OsString>),
}

/// A program that is ready to run. Dropping it ends its workers, and removes all that was built.
pub struct Program {
    /// What one run may use: the judge's limits for its language, or the user's.
    pub limits: Limits,
    /// The name of its language. `None` if it was not built here.
    pub language: Option<&'static str>,
    judge: Judge,
    launches: Launches,
    trust: Trust,
    sanitized_trust: Trust,
    idle: Mutex<Vec<running::Slot>>,
    /// How many slots have been made. It numbers their folders.
    slots: AtomicUsize,
    start: StartCheck,
    suspects: Suspects,
    /// The copy of the source, and the name by which the user knows it.
    alias: Option<(PathBuf, String)>,
    /// The last field is dropped last, so this folder outlives the workers and builds that use it.
    folder: TempDir,
}

impl Program {
    /// Builds a program, but does not wait for its sanitizer build. A solution's sanitizer build
    /// starts now in the background, and a reference's starts when it is first needed.
    pub fn build(
        target: &Target,
        judge: &Judge,
        options: &BuildOptions,
        stop: &Stop,
    ) -> Result<Arc<Self>, Error> {
        Language::check_table()?;
        let program = match target {
            Target::Source(path) => {
                let language = Language::of_source(path, None);
                match language.map_or_else(|| executable::command_of(path), |_| None) {
                    Some(words) => Self::from_command(&words, Launch::new, judge, options)?,
                    None => Self::from_source(path, None, judge, options, stop)?,
                }
            }
            Target::Text { path, text } => {
                Self::from_source(path, Some(text), judge, options, stop)?
            }
            Target::Command(words) if judge.input_file.is_some() || judge.output_file.is_some() => {
                // The files lie in the run's folder, so the command must run there.
                let absolute = |word: &OsString| match path::absolute(word) {
                    Ok(path) if path.is_file() => path.into(),
                    _ => word.clone(),
                };
                let words: Vec<OsString> = words.iter().map(absolute).collect();
                Self::from_command(&words, Launch::new, judge, options)?
            }
            Target::Command(words) => Self::from_command(words, Launch::in_place, judge, options)?,
        };
        Ok(Arc::new(program))
    }

    fn from_source(
        path: &Path,
        text: Option<&String>,
        judge: &Judge,
        options: &BuildOptions,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let language = Language::of_source(path, options.compiler.as_deref());
        if language.is_none() && (text.is_some() || path.exists()) {
            return Err(executable::refusal(path, judge));
        }
        let text = text.cloned().map_or_else(|| read_source(path), Ok)?;
        let language = language.ok_or_else(|| executable::refusal(path, judge))?;
        let folder = temporary_folder()?;
        let mut build = Build::new(language, path, text, folder.path(), judge, options, stop)?;
        let launches = build.launches()?;
        if let (Some(sanitized), Role::Solution) = (&launches.sanitized, judge.role) {
            sanitized.start();
        }
        let lacks_extra_time = options.time_limit.is_none()
            && build.limits.time < language.allowance.stretch(judge.limits).time;
        Ok(Self {
            language: Some(&language.name),
            suspects: Suspects::of(&build.code, language, lacks_extra_time),
            alias: Some((build.copy, path.display().to_string())),
            ..Self::new(launches, build.limits, judge, folder)
        })
    }

    fn from_command(
        words: &[OsString],
        launch: fn(PathBuf, Caps) -> Launch,
        judge: &Judge,
        options: &BuildOptions,
    ) -> Result<Self, Error> {
        let (name, arguments) =
            words.split_first().ok_or_else(|| Error::Request("the command is empty".into()))?;
        let executable = find_executable(name).ok_or_else(|| {
            let name = name.display();
            Error::Build(format!("cannot start `{name}`: not found, or not executable"))
        })?;
        let language = Language::of_command(&executable);
        let limits = judge.limits_for(language.map_or(Allowance::NONE, |it| it.allowance), options);
        let launch = launch(executable, Caps::of(limits)).args(arguments);
        let launches = launch.env("PYTHONDONTWRITEBYTECODE", "1").into();
        Ok(Self {
            start: StartCheck::of_command(arguments),
            ..Self::new(launches, limits, judge, temporary_folder()?)
        })
    }

    fn new(launches: Launches, limits: Limits, judge: &Judge, folder: TempDir) -> Self {
        Self {
            limits,
            language: None,
            judge: judge.clone(),
            launches,
            trust: Trust::new(),
            sanitized_trust: Trust::new(),
            idle: Mutex::default(),
            slots: AtomicUsize::new(0),
            start: StartCheck::default(),
            suspects: Suspects::default(),
            alias: None,
            folder,
        }
    }

    /// Whether it is Python, and not run by PyPy.
    pub fn is_cpython(&self) -> bool {
        let language = Language::of_interpreter(self.launches.fresh.executable());
        language.is_some_and(|language| language.name == "Python")
    }

    /// What the user should know of the build so far.
    pub fn notes(&self) -> Vec<String> {
        match self.launches.sanitized.as_ref().and_then(|build| build.get()) {
            Some(Err(cause)) => vec![format!("no sanitizer pass: {cause}")],
            _ => Vec::new(),
        }
    }

    /// `message` with the user's file name in place of our copy's.
    pub fn in_users_terms(&self, message: &str) -> String {
        match &self.alias {
            Some((copy, name)) => build::rename(message, copy, name),
            None => message.to_owned(),
        }
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("launches", &self.launches).finish_non_exhaustive()
    }
}

fn temporary_folder() -> io::Result<TempDir> {
    let parent = env::temp_dir();
    // Runtimes print resolved paths, and `in_users_terms` must know them again.
    let made = parent
        .canonicalize()
        .and_then(|parent| tempfile::Builder::new().prefix("gridproof-").tempdir_in(parent));
    made.map_err(|error| match error.kind() {
        io::ErrorKind::StorageFull => error,
        kind => {
            io::Error::new(kind, format!("no temporary folder in {}: {kind}", parent.display()))
        }
    })
}
