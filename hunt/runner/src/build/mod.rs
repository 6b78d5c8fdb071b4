//! From a source to the ways of starting it.
//!
//! The source is copied, as UTF-8, into a temporary folder and built there, so its own name and
//! encoding never reach a compiler and its own folder is never written to.

mod c_family;
mod cache;
mod commands;
mod headers;
mod java;
mod launches;
mod native;
mod node;
mod precompiled;
mod python;
mod rust;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::{
    BuildOptions, Cut, Ending, Error, Job, Judge, Limits, Role, Run, Stop,
    code::{Code, regex},
    language::{Language, Recipe},
    limits::MIB,
    process::{self, Caps, Launch, RunFolder},
};
use cache::{BuildCache, Key};
pub use launches::{Launches, Quick};

/// One build in progress.
#[derive(Clone)]
pub struct Build {
    language: &'static Language,
    /// The compiler or interpreter.
    tool: PathBuf,
    /// What the compiler says of its version, once [`Build::ask_version`] has asked.
    version: String,
    /// The temporary folder of the build.
    folder: PathBuf,
    /// The source's path as the user gave it.
    original: PathBuf,
    /// Where [`Build::stage`] put the source.
    pub copy: PathBuf,
    pub code: Code,
    pub limits: Limits,
    judge: Judge,
    /// The user's options, with those of the language's row.
    options: BuildOptions,
    stop: Stop,
}

impl Build {
    /// A build of `text`, which is the file `original`, in `folder`.
    pub fn new(
        language: &'static Language,
        original: &Path,
        text: String,
        folder: &Path,
        judge: &Judge,
        options: &BuildOptions,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let mut options = options.clone();
        options.flags.splice(..0, language.flags.iter().cloned());
        options.include.extend(language.include.iter().cloned());
        Ok(Self {
            language,
            tool: language.find_tool(options.compiler.as_deref(), &text)?,
            version: String::new(),
            folder: folder.into(),
            original: original.into(),
            copy: PathBuf::new(),
            code: Code::new(text, language.syntax()),
            limits: judge.limits_for(language.allowance, &options),
            judge: judge.clone(),
            options,
            stop: stop.clone(),
        })
    }

    /// Builds the source.
    pub fn launches(&mut self) -> Result<Launches, Error> {
        let mut launches = match self.language.recipe {
            Recipe::Commands => commands::build(self),
            Recipe::C => c_family::build_c(self),
            Recipe::Cpp => c_family::build_cpp(self),
            Recipe::Rust => rust::build(self),
            Recipe::Java => java::build(self),
            Recipe::Python => python::build(self),
            Recipe::JavaScript => node::build(self),
        }?;
        self.drop_unwanted_workers(&mut launches);
        Ok(launches)
    }

    fn drop_unwanted_workers(&self, launches: &mut Launches) {
        if self.options.no_worker {
            launches.quick.retain(|quick| matches!(quick, Quick::Process(_)));
        }
    }

    /// `launch` as a worker. `way` is how it gives each run a clean state: "reset" or "fork". A
    /// solution's worker is renewed, since its addresses and its hash seed must vary as on a judge.
    fn worker(&self, launch: Launch, way: &str) -> Quick {
        let launch = launch.env("GRIDPROOF_WORKER", way);
        match self.judge.role {
            Role::Solution => Quick::RenewedWorker(launch),
            _ => Quick::Worker(launch),
        }
    }

    fn caps(&self) -> Caps {
        Caps::of(self.limits)
    }

    /// The caps on a runtime that is told the limit as the size of its heap, and needs more itself.
    fn caps_around_heap(&self) -> Caps {
        Caps { memory: self.limits.memory.saturating_add(128 * MIB), ..self.caps() }
    }

    /// The error for a tool, other than the compiler, that is not installed.
    fn missing(&self, tool: &str) -> Error {
        Error::Build(format!("cannot run {}: `{tool}` was not found", self.language.name))
    }

    /// Writes the user's source, as `text`, into the build folder.
    fn stage(&mut self, name: &str, text: &str) -> io::Result<PathBuf> {
        self.copy = self.write(name, text)?;
        Ok(self.copy.clone())
    }

    /// Writes a file of ours into the build folder.
    fn write(&self, name: &str, text: &str) -> io::Result<PathBuf> {
        let path = self.folder.join(name);
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        fs::write(&path, text)?;
        Ok(path)
    }

    /// Whether one of the user's flags starts with `prefix`.
    fn has_flag(&self, prefix: &str) -> bool {
        self.options.flags.iter().any(|flag| flag.to_string_lossy().starts_with(prefix))
    }

    /// The start of a command line for the compiler.
    fn compiler(&self) -> Launch {
        // In the user's folder, a version manager picks the toolchain that the user would get,
        // and paths among the user's flags mean what they should. All output goes to ours.
        Launch::in_place(&self.tool, Caps::TOOL).env("TMPDIR", &self.folder)
    }

    /// Runs a tool, and returns what it printed. Any ending but exit code 0 is an [`Error::Build`].
    fn run(&self, launch: &Launch) -> Result<String, Error> {
        let run = self.try_run(launch)?;
        let stdout = crate::output::ends(&run.output);
        let cause = match run.ending {
            Ending::Exit(0) => return Ok(stdout),
            Ending::Cut(_) => "the build ran out of time or memory",
            _ => "the build failed",
        };
        let name = self.original.display().to_string();
        let message = rename(&(stdout + &run.stderr), &self.copy, &name);
        Err(Error::Build(format!("{name}: {cause}\n{}", message.trim_end())))
    }

    fn try_run(&self, launch: &Launch) -> Result<Run, Error> {
        let scratch = tempfile::tempdir_in(&self.folder)?;
        let folder = RunFolder::new(scratch.path().join("run"), None)?;
        let run = process::run(launch, &folder, &Job::new(b""), &self.stop)?;
        folder.check_room()?;
        if run.ending == Ending::Cut(Cut::Stopped) { Err(Error::Interrupted) } else { Ok(run) }
    }

    /// The cache, if there is one and this build may use it.
    fn cache(&self) -> Option<BuildCache> {
        // Any other flag of the user's may name a file, whose changes we would not see.
        let names_no_file = regex(r"\A(-std=|--edition=|-[ODU]|-[Wfmg][\w+-]*\z)");
        let flags = &self.options.flags;
        if !flags.iter().all(|flag| names_no_file.is_match(&flag.to_string_lossy())) {
            return None;
        }
        self.options.cache.as_deref().map(BuildCache::new)
    }

    /// Records the version that the compiler prints for `flag`, for the cache's key. The compiler's
    /// file would not do: a version manager's script stays the same when the compiler behind it
    /// changes.
    fn ask_version(&mut self, flag: &str) -> Result<(), Error> {
        if self.cache().is_some() {
            let run = self.try_run(&self.compiler().arg(flag))?;
            self.version = run.output.excerpt() + &run.stderr;
        }
        Ok(())
    }

    /// A key that holds the compiler and the user's flags.
    fn key(&self) -> Key {
        let mut key = key_of_tool(&self.tool);
        key.add(&self.version);
        for flag in &self.options.flags {
            key.add(flag.as_encoded_bytes());
        }
        key
    }

    /// Calls `make` to write `product`, a file or a folder, unless the cache has it.
    ///
    /// `extend_key` adds to the key all that the product depends on, other than the source and the
    /// compiler, and returns false if it cannot.
    fn cached(
        &self,
        product: &Path,
        extend_key: impl Fn(&mut Key) -> bool,
        make: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let key = || {
            let mut key = self.key();
            key.add(&self.code.text);
            extend_key(&mut key).then_some(key)
        };
        self.cached_under(product, key, make)
    }

    fn cached_under(
        &self,
        product: &Path,
        key: impl Fn() -> Option<Key>,
        make: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        match self.cache() {
            Some(cache) => cache.fetch_or_make(product, key, make),
            None => make(),
        }
    }
}

/// A key that changes when `tool` is replaced.
fn key_of_tool(tool: &Path) -> Key {
    let stamp = tool.metadata().map(|meta| (meta.len(), meta.modified().ok())).ok();
    let mut key = Key::new();
    key.add(format!("{tool:?} {stamp:?}"));
    key
}

/// `message` with `name` in place of the path `copy`, and our other files under their bare names.
pub fn rename(message: &str, copy: &Path, name: &str) -> String {
    let (Some(folder), Some(file)) = (copy.parent(), copy.file_name()) else {
        return message.to_owned();
    };
    let folder = regex_lite::escape(&format!("{}/", folder.display()));
    let file = regex_lite::escape(&file.to_string_lossy());
    // A script runs from the folder of its case.
    let in_our_folder = format!(r"{folder}(?:run-\d+/)?({file})?");
    // Java, and `assert` in C, give the bare name. A build from the cache gives the folder that it
    // was made in, which `-ffile-prefix-map` does not keep out of the reports of GCC's sanitizers.
    let elsewhere = format!(r#"(^|[\s("'])(?:\./|/[^\s"']*/)?({file})"#);
    let ours = regex(&format!("{in_our_folder}|{elsewhere}"));
    let replaced = ours.replace_all(message, |found: &regex_lite::Captures| {
        let before = found.get(2).map_or("", |it| it.as_str());
        let is_source = found.get(1).or(found.get(3)).is_some();
        format!("{before}{}", if is_source { name } else { "" })
    });
    replaced.into_owned()
}
