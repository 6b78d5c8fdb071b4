//! What each language's build has to work with.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{BuildOptions, code::Code};
use crate::{
    Error, Limits,
    limits::MIB,
    run::process::{self, Caps, Cut, Ending, Launch, Run, Stop, Streams},
};

/// Judges give big stacks, and solutions count on it.
pub const STACK: u64 = 256 * MIB;

/// One build in progress.
pub struct Build<'a> {
    /// The compiler or interpreter.
    pub tool: PathBuf,
    pub folder: &'a Path,
    pub original: &'a Path,
    /// Where [`Build::stage`] put the source.
    pub copy: PathBuf,
    pub code: Code,
    /// Whether a wrapper is to call the source's `solution`.
    pub wrapped: bool,
    pub limits: Limits,
    pub options: &'a BuildOptions,
    pub notes: Vec<String>,
    pub stop: &'a Stop,
}

impl Build<'_> {
    /// Writes the user's source, as `text`, into the build folder.
    pub fn stage(&mut self, name: &str, text: &str) -> io::Result<PathBuf> {
        self.copy = self.write(name, text)?;
        Ok(self.copy.clone())
    }

    /// Writes a file of ours into the build folder.
    pub fn write(&self, name: &str, text: &str) -> io::Result<PathBuf> {
        let path = self.folder.join(name);
        fs::write(&path, text)?;
        Ok(path)
    }

    /// The start of a command line for the compiler.
    pub fn compiler(&self) -> Launch {
        // In the user's folder, a version manager picks the toolchain that the user would get,
        // and paths among the user's flags mean what they should. All output goes to ours.
        Launch { in_place: true, ..Launch::new(&self.tool, Caps::TOOL) }
    }

    /// Runs a tool, and returns what it printed.
    pub fn run(&self, launch: &Launch) -> Result<String, Error> {
        let run = self.attempt(launch)?;
        let cause = match run.ending {
            Ending::Exit(0) => return Ok(run.stdout),
            Ending::Cut(_) => "the build ran out of time or memory",
            _ => "the build failed",
        };
        let name = self.original.display().to_string();
        let message = rename(&(run.stdout + &run.stderr), &self.copy, &name);
        Err(Error::Build(format!("{name}: {cause}\n{}", message.trim_end())))
    }

    /// Runs a tool that may fail.
    pub fn attempt(&self, launch: &Launch) -> Result<Run, Error> {
        let folder = tempfile::tempdir_in(self.folder)?;
        let run = process::run(launch, &Streams::new(folder.path(), false)?, b"", self.stop)?;
        if run.ending == Ending::Cut(Cut::Stopped) { Err(Error::Interrupted) } else { Ok(run) }
    }
}

/// The caps on a program whose data is left to the watchdog.
pub fn caps(limits: Limits) -> Caps {
    let Limits { time, memory } = limits;
    Caps { time, memory, data: None, stack: Some(STACK), small_files: true }
}

/// The caps on a program that allocates about what it uses. The verdict goes by the pages that it
/// touches, as a judge's does, so the cap on data leaves room for idle arrays and thread stacks.
pub fn caps_with_data(limits: Limits) -> Caps {
    Caps { data: Some(limits.memory.saturating_add(2048 * MIB)), ..caps(limits) }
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
    let message = message.replace(&*copy.to_string_lossy(), name);
    // A Java stack trace has the file's name alone.
    let message = message.replace(&format!("({}:", file.display()), &format!("({name}:"));
    message.replace(&format!("{}/", folder.display()), "")
}
