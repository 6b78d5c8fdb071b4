//! A command line, with the environment and the limits under which it runs.

use std::{
    env,
    ffi::{OsStr, OsString},
    os::unix::process::CommandExt,
    path::{self, Path, PathBuf},
    process::Command,
};

use super::{Caps, RunFolder, orphans};
use crate::limits::MAX_OUTPUT;

/// The locale of a plain environment.
pub const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// All that a plain environment takes from the caller's: where tools and libraries are installed.
const PASSED_ON: [&str; 6] =
    ["PATH", "HOME", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPATH", "NODE_PATH"];

/// Meant for the caller's terminal. A child writes to a file, so no child gets these.
const FORCED_COLOUR: [&str; 3] = ["FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS"];

/// One way to start a program.
#[derive(Clone, Debug)]
pub struct Launch {
    words: Vec<OsString>,
    env: Vec<(&'static str, OsString)>,
    pub caps: Caps,
    in_place: bool,
    folder: Option<PathBuf>,
}

impl Launch {
    /// It runs in a clean folder and a plain environment.
    pub fn new(executable: impl AsRef<OsStr>, caps: Caps) -> Self {
        Self {
            words: vec![executable.as_ref().into()],
            env: Vec::new(),
            caps,
            in_place: false,
            folder: None,
        }
    }

    /// It runs in the caller's folder and environment, as if the caller had typed it.
    pub fn in_place(executable: impl AsRef<OsStr>, caps: Caps) -> Self {
        Self { in_place: true, ..Self::new(executable, caps) }
    }

    /// It runs in `folder`, and not in the caller's.
    pub fn inside(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    pub fn arg(self, word: impl AsRef<OsStr>) -> Self {
        self.args([word])
    }

    pub fn args(mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(words.into_iter().map(|word| word.as_ref().into()));
        self
    }

    pub fn env(mut self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.env.push((name, value.as_ref().into()));
        self
    }

    pub fn executable(&self) -> &Path {
        Path::new(&self.words[0])
    }

    /// The command, behind a shell that sets the limits and then becomes the program.
    ///
    /// `pre_exec` could set them too, but it forces a real `fork`, whose cost grows with our own
    /// size. The words reach the shell as arguments, so none is ever read as shell code.
    pub(super) fn command(&self, folder: &RunFolder, cpu_seconds: u64) -> Command {
        let mut command = Command::new("/bin/sh");
        command.arg("-c").arg(self.script(cpu_seconds)).arg("gridproof").args(&self.words);
        command.process_group(0);
        if self.in_place {
            for name in FORCED_COLOUR {
                command.env_remove(name);
            }
        } else {
            command.current_dir(folder.path()).env_clear();
            command.envs(PASSED_ON.iter().filter_map(|name| Some((name, env::var_os(name)?))));
            command.env("LANG", LOCALE).env("TMPDIR", folder.path());
        }
        command.envs(self.env.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// The shell code that sets the limits. A limit that the system refuses is left as it was.
    fn script(&self, cpu_seconds: u64) -> String {
        let mut script = format!("{{ ulimit -f {}; ", orphans::mark());
        if self.caps.small_files {
            script += &format!("ulimit -S -f {}; ", 2 * MAX_OUTPUT / orphans::BLOCK);
        }
        if let Some(bytes) = self.caps.stack {
            script += &format!("ulimit -s {}; ", super::stack_allowed(bytes) / 1024);
        }
        script += &format!("ulimit -t {cpu_seconds}; ");
        script + "} 2>/dev/null; exec \"$@\""
    }
}

/// Where a shell would find `name`, as an absolute path.
pub fn find_executable(name: &OsStr) -> Option<PathBuf> {
    path::absolute(which::which(name).ok()?).ok()
}
