//! From a source file or a command to something that can be started.
//!
//! The source is copied, as UTF-8, into a temporary folder and built there, so its own name and
//! encoding never reach a compiler and its own folder is never written to.

mod access;
mod audit;
mod background;
mod build;
mod c_family;
mod cache;
mod code;
mod headers;
mod hints;
mod input_files;
mod java;
mod judge;
mod language;
mod node;
mod precompiled;
mod python;
mod running;
mod rust;
mod source;
mod start;

use std::{
    env,
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use tempfile::TempDir;

use super::process::{Launch, Run, RunFolder, Stop, find_executable};
use crate::{Error, Limits};
use build::Build;
use code::Code;
use input_files::InputFiles;
pub use judge::BuildOptions;
pub use judge::{Caller, Judge, Role, Wrapper};
use language::Language;
pub use language::{is_built_here, language_of, shell_word};
pub use running::Sanitizers;
use start::StartCheck;

/// The program to hunt in.
#[derive(Clone, Debug)]
pub enum Target {
    /// A source file, which is built and started by its extension.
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

/// The ways to start one program.
#[derive(Debug)]
pub(super) struct Launches {
    pub fresh: Launch,
    /// Starts sooner than `fresh`, and may run slower.
    pub quick: Option<Launch>,
    pub worker: Option<Launch>,
    pub sanitized: Option<background::Background<Launch>>,
    /// A script that the launches name without a folder. Each case gets it in its own, so that the
    /// files "beside the script" are that case's too.
    pub script: Option<PathBuf>,
}

impl From<Launch> for Launches {
    fn from(fresh: Launch) -> Self {
        Self { fresh, quick: None, worker: None, sanitized: None, script: None }
    }
}

/// A program that is ready to run. Dropping it removes all that was built.
pub struct Program {
    /// The workers end before `folder` is removed.
    idle: Mutex<Vec<running::Slot>>,
    audit: audit::Audit,
    is_distrusted: AtomicBool,
    judge: Judge,
    suspects: hints::Suspects,
    pub(super) launches: Launches,
    pub limits: Limits,
    /// `None` for a command.
    pub language: Option<&'static str>,
    notes: Vec<String>,
    wrapped: bool,
    input_files: InputFiles,
    start: StartCheck,
    /// The copy of the source, and the name by which the user knows it.
    alias: Option<(PathBuf, String)>,
    folder: TempDir,
    /// Numbers the files and folders that runs make in `folder`.
    names: AtomicUsize,
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Program").field("launches", &self.launches).finish_non_exhaustive()
    }
}

impl Program {
    pub fn build(
        target: &Target,
        judge: &Judge,
        options: &BuildOptions,
        stop: &Stop,
    ) -> Result<Arc<Self>, Error> {
        let program = match target {
            Target::Source(path) => {
                Self::from_source(path, source::read(path)?, judge, options, stop)?
            }
            Target::Text { path, text } => {
                Self::from_source(path, text.clone(), judge, options, stop)?
            }
            Target::Command(words) => Self::from_command(words, judge, options)?,
        };
        Ok(Arc::new(program))
    }

    fn from_source(
        path: &Path,
        text: String,
        judge: &Judge,
        options: &BuildOptions,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let language = Language::of_source(path, judge, options.compiler.as_deref())?;
        let folder = temporary_folder()?;
        let limits = judge.limits_for(language.allowance, options);
        let mut code = Code::new(text, language.syntax);
        let mut input_files = InputFiles::default();
        if judge.role != Role::Generator {
            code = Code::new(input_files::without_full_paths(&code), language.syntax);
            input_files = InputFiles::named_in(&code);
        }

        let mut build = Build {
            tool: language.find_tool(options.compiler.as_deref())?,
            folder: folder.path().into(),
            original: path.into(),
            copy: PathBuf::new(),
            notes: Vec::new(),
            caller: language.caller(path, &code, judge)?,
            code,
            limits,
            judge: judge.clone(),
            options: options.clone(),
            stop: stop.clone(),
        };
        let mut launches = (language.build)(&mut build)?;
        if options.no_worker {
            launches.worker = None;
        }
        if let (Some(build), Role::Solution) = (&launches.sanitized, judge.role) {
            build.start();
        }
        let Build { notes, copy, caller, code, .. } = build;
        Ok(Self {
            idle: Mutex::default(),
            audit: audit::Audit::new(),
            is_distrusted: AtomicBool::new(false),
            judge: judge.clone(),
            suspects: hints::Suspects::of(&code, language.name),
            launches,
            limits,
            language: Some(language.name),
            notes,
            wrapped: caller.is_some(),
            input_files,
            start: StartCheck::default(),
            alias: Some((copy, path.display().to_string())),
            folder,
            names: AtomicUsize::new(0),
        })
    }

    fn from_command(
        words: &[OsString],
        judge: &Judge,
        options: &BuildOptions,
    ) -> Result<Self, Error> {
        let (name, arguments) =
            words.split_first().ok_or_else(|| Error::Request("the command is empty".into()))?;
        let executable = find_executable(name).ok_or_else(|| {
            let name = name.display();
            Error::Build(format!("cannot start `{name}`: not found, or not executable"))
        })?;
        let limits = judge.limits_for(Language::allowance_of_command(&executable), options);
        let launch = Launch::in_place(executable, build::caps(limits)).args(arguments);
        Ok(Self {
            idle: Mutex::default(),
            audit: audit::Audit::new(),
            is_distrusted: AtomicBool::new(false),
            judge: judge.clone(),
            suspects: hints::Suspects::default(),
            start: StartCheck::of_command(arguments),
            launches: launch.env("PYTHONDONTWRITEBYTECODE", "1").into(),
            limits,
            language: None,
            notes: Vec::new(),
            wrapped: false,
            input_files: InputFiles::default(),
            alias: None,
            folder: temporary_folder()?,
            names: AtomicUsize::new(0),
        })
    }

    pub fn has_sanitizers(&self) -> bool {
        self.sanitizers() != Sanitizers::None
    }

    /// Whether it is Python, and not run by PyPy.
    pub fn is_cpython(&self) -> bool {
        let executable = self.launches.fresh.executable();
        let is_named = |path: &Path, start| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(start))
        };
        // PyPy's environments have a `python` too, which is a link.
        is_named(executable, "python")
            && !executable.canonicalize().is_ok_and(|real| is_named(&real, "pypy"))
    }

    /// What the user should know of the build, and of the runs so far.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(file) = self.input_file_read() {
            notes.push(format!(
                "the program reads {}, so that file holds the input too; a judge has no such file",
                file.display()
            ));
        }
        if let Some(Err(_)) = self.launches.sanitized.as_ref().and_then(|build| build.get()) {
            notes.push("no sanitizer pass: this compiler cannot build with sanitizers".into());
        }
        notes.extend(self.notes.iter().cloned());
        notes
    }

    /// A file in which some run was given its input, and which it read.
    pub fn input_file_read(&self) -> Option<PathBuf> {
        self.input_files.first_read()
    }

    /// `message` with the user's file name in place of our copy's.
    pub fn in_users_terms(&self, message: &str) -> String {
        match &self.alias {
            Some((copy, name)) => build::rename(message, copy, name),
            None => message.to_owned(),
        }
    }

    /// A new folder in which to run one case at a time.
    pub(super) fn new_run_folder(&self) -> RunFolder {
        let name = format!("run-{}", self.names.fetch_add(1, Relaxed));
        RunFolder::new(&self.folder.path().join(name), self.wrapped)
    }

    /// A name in the program's folder that no file has had.
    pub(super) fn new_file_name(&self) -> PathBuf {
        self.folder.path().join(format!("kept-{}", self.names.fetch_add(1, Relaxed)))
    }

    /// Cleans `folder`, and puts into it all that a run on `input` needs. Returns the files in
    /// which the input lies too.
    pub(super) fn before_run(&self, folder: &RunFolder, input: &[u8]) -> io::Result<Vec<PathBuf>> {
        self.clean(folder, input)?;
        self.input_files.lay_out(folder, input)
    }

    fn clean(&self, folder: &RunFolder, input: &[u8]) -> io::Result<()> {
        folder.reset(input)?;
        if let Some(script) = &self.launches.script {
            let beside = folder.work().join(script.file_name().unwrap_or_default());
            fs::hard_link(script, &beside).or_else(|_| fs::copy(script, &beside).map(drop))?;
        }
        self.start.before_run(folder)
    }

    /// Whether `run` stands. If not, our own set-up disturbed it, and it must be done again.
    pub(super) fn after_run(
        &self,
        folder: &RunFolder,
        input: &[u8],
        laid_out: &[PathBuf],
        run: &Run,
    ) -> io::Result<bool> {
        folder.check_room()?;
        self.start.after_run(folder, run)?;
        Ok(self.input_files.inspect(folder, input, laid_out))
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
