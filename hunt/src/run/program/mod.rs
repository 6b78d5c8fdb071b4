//! From a source file or a command to something that can be started.
//!
//! The source is copied, as UTF-8, into a temporary folder and built there, so its own name and
//! encoding never reach a compiler and its own folder is never written to.

mod build;
mod code;
mod input_files;
mod java;
mod language;
mod native;
mod node;
mod python;
mod source;

use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use tempfile::TempDir;

use crate::{
    Error, Limits,
    limits::Allowance,
    run::process::{Launch, Stop, Streams, find_executable},
};
use build::Build;
use code::Code;
use language::Language;

/// The program to hunt in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Target {
    /// A source file, which is built and started by its extension.
    Source(PathBuf),
    /// A command and its arguments. It runs in the current folder.
    Command(Vec<OsString>),
}

/// How to build a program, and what it may use.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BuildOptions {
    /// The compiler or interpreter, in place of the language's usual one.
    pub compiler: Option<OsString>,
    /// Flags for the compiler or interpreter. They follow ours, and so override them.
    pub flags: Vec<OsString>,
    /// Leaves out the sanitizer build of C and C++.
    pub no_sanitizers: bool,
    /// Starts a new process for each case, where Python and Java would use a warm worker.
    pub no_worker: bool,
    /// Processor time for one board, in place of the judge's limit for the language.
    pub time_limit: Option<Duration>,
    /// Memory in bytes, in place of the judge's limit for the language.
    pub memory_limit: Option<u64>,
}

/// What a puzzle's judge asks of a program.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Judge {
    pub limits: Limits,
    /// Whether it calls `solution(maze)`, where other judges feed standard input.
    pub calls_solution: bool,
}

/// The ways to start one program.
#[derive(Debug)]
pub(crate) struct Launches {
    pub fresh: Launch,
    /// Starts sooner than `fresh`, and may run slower.
    pub quick: Option<Launch>,
    pub worker: Option<Launch>,
    pub sanitized: Option<Launch>,
}

impl From<Launch> for Launches {
    fn from(fresh: Launch) -> Self {
        Self { fresh, quick: None, worker: None, sanitized: None }
    }
}

/// A program that is ready to run. Dropping it removes all that was built.
#[derive(Debug)]
pub(crate) struct Program {
    pub launches: Launches,
    pub limits: Limits,
    /// `None` for a command.
    pub language: Option<&'static str>,
    pub notes: Vec<String>,
    wrapped: bool,
    input_files: Vec<PathBuf>,
    /// The copy of the source, and the name by which the user knows it.
    alias: Option<(PathBuf, String)>,
    folder: TempDir,
    streams_made: AtomicUsize,
}

impl Program {
    pub fn build(
        target: &Target,
        judge: Judge,
        options: &BuildOptions,
        stop: &Stop,
    ) -> Result<Self, Error> {
        match target {
            Target::Source(path) => Self::from_source(path, judge, options, stop),
            Target::Command(words) => Self::from_command(words, judge, options),
        }
    }

    fn from_source(
        path: &Path,
        judge: Judge,
        options: &BuildOptions,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let text = source::read(path)?;
        let language = Language::of_source(path)?;
        let folder = temporary_folder()?;
        let limits = options.limits(judge, language.allowance);
        let text = input_files::without_full_paths(&Code::new(text, language.syntax));
        let code = Code::new(text, language.syntax);
        let wrapped = judge.calls_solution && code.has(language.defines_solution);
        let input_files = input_files::named_in(&code);
        input_files::link(&input_files, folder.path(), folder.path());

        let mut build = Build {
            tool: language.find_tool(options.compiler.as_deref())?,
            folder: folder.path(),
            original: path,
            copy: PathBuf::new(),
            notes: input_files::note(&input_files).into_iter().collect(),
            code,
            wrapped,
            limits,
            options,
            stop,
        };
        let mut launches = (language.build)(&mut build)?;
        launches.worker.take_if(|_| options.no_worker);
        let Build { notes, copy, .. } = build;
        Ok(Self {
            launches,
            limits,
            language: Some(language.name),
            notes,
            wrapped,
            input_files,
            alias: Some((copy, path.display().to_string())),
            folder,
            streams_made: AtomicUsize::new(0),
        })
    }

    fn from_command(
        words: &[OsString],
        judge: Judge,
        options: &BuildOptions,
    ) -> Result<Self, Error> {
        let (name, arguments) =
            words.split_first().ok_or_else(|| Error::Request("the command is empty".into()))?;
        let executable = find_executable(name).ok_or_else(|| {
            let name = name.display();
            Error::Build(format!("cannot start `{name}`: not found, or not executable"))
        })?;
        let limits = options.limits(judge, Language::allowance_of_command(&executable));
        // An unknown runtime may reserve far more than it touches, so its data is not capped.
        let caps = build::caps(limits);
        let mut launch =
            Launch::new(executable, caps).args(arguments).env("PYTHONDONTWRITEBYTECODE", "1");
        launch.in_place = true;
        Ok(Self {
            launches: launch.into(),
            limits,
            language: None,
            notes: Vec::new(),
            wrapped: false,
            input_files: Vec::new(),
            alias: None,
            folder: temporary_folder()?,
            streams_made: AtomicUsize::new(0),
        })
    }

    /// A new folder in which to run one case at a time.
    pub fn new_streams(&self) -> io::Result<Streams> {
        let number = self.streams_made.fetch_add(1, Ordering::Relaxed);
        let folder = self.folder.path().join(format!("run-{number}"));
        let streams = Streams::new(&folder, self.wrapped)?;
        input_files::link(&self.input_files, &streams.work_folder(), &folder);
        Ok(streams)
    }

    /// `message` with the user's file name in place of our copy's.
    pub fn in_users_terms(&self, message: &str) -> String {
        match &self.alias {
            Some((copy, name)) => build::rename(message, copy, name),
            None => message.to_owned(),
        }
    }
}

impl BuildOptions {
    fn limits(&self, judge: Judge, allowance: Allowance) -> Limits {
        let usual = allowance.stretch(judge.limits);
        Limits {
            time: self.time_limit.unwrap_or(usual.time),
            memory: self.memory_limit.unwrap_or(usual.memory),
        }
    }
}

fn temporary_folder() -> io::Result<TempDir> {
    // Runtimes print resolved paths, and `in_users_terms` must know them again.
    tempfile::Builder::new().prefix("gridproof-").tempdir_in(std::env::temp_dir().canonicalize()?)
}
