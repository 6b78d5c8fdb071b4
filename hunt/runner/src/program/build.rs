//! What each language's build has to work with.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{
    BuildOptions, Caller, Judge,
    cache::{BuildCache, Key},
    code::{Code, regex},
};
use crate::{
    Error, Limits,
    limits::MIB,
    process::{self, Caps, Cut, Ending, Job, Launch, RunFolder, Stop},
};

/// Judges give big stacks, and solutions count on it.
pub const STACK: u64 = 256 * MIB;

/// One build in progress.
#[derive(Clone)]
pub struct Build {
    /// The compiler or interpreter.
    pub tool: PathBuf,
    pub folder: PathBuf,
    pub original: PathBuf,
    /// Where [`Build::stage`] put the source.
    pub copy: PathBuf,
    pub code: Code,
    /// The code that is to call the source's `solution`, if any.
    pub caller: Option<&'static Caller>,
    pub limits: Limits,
    pub judge: Judge,
    pub options: BuildOptions,
    pub notes: Vec<String>,
    pub stop: Stop,
}

impl Build {
    /// Writes the user's source, as `text`, into the build folder.
    pub fn stage(&mut self, name: &str, text: &str) -> io::Result<PathBuf> {
        self.copy = self.write(name, text)?;
        Ok(self.copy.clone())
    }

    /// Writes a file of ours into the build folder.
    pub fn write(&self, name: &str, text: &str) -> io::Result<PathBuf> {
        let path = self.folder.join(name);
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        fs::write(&path, text)?;
        Ok(path)
    }

    /// Whether one of the user's flags starts with `prefix`.
    pub fn has_flag(&self, prefix: &str) -> bool {
        self.options.flags.iter().any(|flag| flag.to_string_lossy().starts_with(prefix))
    }

    /// The start of a command line for the compiler.
    pub fn compiler(&self) -> Launch {
        // In the user's folder, a version manager picks the toolchain that the user would get,
        // and paths among the user's flags mean what they should. All output goes to ours.
        Launch::in_place(&self.tool, Caps::TOOL).env("TMPDIR", &self.folder)
    }

    /// Runs a tool, and returns what it printed.
    pub fn run(&self, launch: &Launch) -> Result<String, Error> {
        self.run_for_both_streams(launch).map(|[stdout, _]| stdout)
    }

    fn run_for_both_streams(&self, launch: &Launch) -> Result<[String; 2], Error> {
        let scratch = tempfile::tempdir_in(&self.folder)?;
        let folder = RunFolder::new(scratch.path(), false);
        folder.reset(b"")?;
        let run = process::run(launch, &folder, &Job::new(b""), &self.stop)?;
        folder.check_room()?;
        let cause = match run.ending {
            Ending::Exit(0) => return Ok([run.stdout, run.stderr]),
            Ending::Cut(Cut::Stopped) => return Err(Error::Interrupted),
            Ending::Cut(_) => "the build ran out of time or memory",
            _ => "the build failed",
        };
        let name = self.original.display().to_string();
        let message = rename(&(run.stdout + &run.stderr), &self.copy, &name);
        Err(Error::Build(format!("{name}: {cause}\n{}", message.trim_end())))
    }

    /// The cache, if there is one and this build may use it.
    pub fn cache(&self) -> Option<BuildCache> {
        // Any other flag of the user's may name a file, whose changes we would not see.
        let names_no_file = regex(r"\A(-std=|--edition=|-O|-D|-g\z)");
        let flags = &self.options.flags;
        if !flags.iter().all(|flag| names_no_file.is_match(&flag.to_string_lossy())) {
            return None;
        }
        self.options.cache.as_deref().map(BuildCache::new)
    }

    /// What the compiler prints for `flag`. `None` if there is no cache, which alone needs it.
    pub fn version(&self, flag: &str) -> Result<Option<String>, Error> {
        if self.cache().is_none() {
            return Ok(None);
        }
        match self.run_for_both_streams(&self.compiler().arg(flag)) {
            Ok(streams) => Ok(Some(streams.concat())),
            Err(Error::Build(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// A key that holds the compiler and the user's flags.
    pub fn key(&self, version: &str) -> Key {
        let mut key = Key::new();
        key.add(self.tool.as_os_str().as_encoded_bytes()).add(version);
        for flag in &self.options.flags {
            key.add(flag.as_encoded_bytes());
        }
        key
    }

    /// Calls `make` to write `product`, a file or a folder, unless the cache has it.
    ///
    /// `describe` adds to the key all that the product depends on, other than the source and the
    /// compiler, and returns false if it cannot.
    pub fn cached(
        &self,
        product: &Path,
        version: Option<&str>,
        describe: impl Fn(&mut Key) -> bool,
        make: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (Some(cache), Some(version)) = (self.cache(), version) else { return make() };
        let key = || {
            let mut key = self.key(version);
            key.add(&self.code.text).add(self.caller.map_or("", |caller| caller.text));
            describe(&mut key).then_some(key)
        };
        cache.fetch_or_make(product, key, make)
    }
}

/// The caps on a program.
pub fn caps(limits: Limits) -> Caps {
    let Limits { time, memory } = limits;
    Caps { time, memory, stack: Some(STACK), small_files: true }
}

/// The caps on a runtime that is told the limit as the size of its heap, and needs more for itself.
pub fn caps_around_heap(limits: Limits) -> Caps {
    Caps { memory: limits.memory.saturating_add(128 * MIB), ..caps(limits) }
}

/// `message` with `name` in place of the path `copy`, and our other files under their bare names.
pub fn rename(message: &str, copy: &Path, name: &str) -> String {
    let (Some(folder), Some(file)) = (copy.parent(), copy.file_name()) else {
        return message.to_owned();
    };
    let (folder, file) = (format!("{}/", folder.display()), file.display().to_string());
    let (folder, file) = (regex_lite::escape(&folder), regex_lite::escape(&file));
    // A script runs from the folder of its case. Java, and `assert` in C, give the bare name.
    let ours = regex(&format!(r#"{folder}(?:run-\d+/work/)?({file})?|([ ("])({file})"#));
    let replaced = ours.replace_all(message, |found: &regex_lite::Captures| {
        let before = found.get(2).map_or("", |it| it.as_str());
        let is_source = found.get(1).or(found.get(3)).is_some();
        format!("{before}{}", if is_source { name } else { "" })
    });
    replaced.into_owned()
}
