//! A command line, and the limits under which it runs.

use std::{
    env,
    ffi::{OsStr, OsString},
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::{self, Path, PathBuf},
    process::Command,
    time::Duration,
};

use super::{Cut, Streams, Usage};
use crate::limits::MIB;

/// Output past this, on either stream, ends a run.
const OUTPUT_CAP: u64 = 64 * MIB;

/// The limits on one child.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Caps {
    /// Processor time.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
    /// `RLIMIT_DATA`, which refuses a huge allocation before a page of it is touched.
    pub data: Option<u64>,
    /// `RLIMIT_STACK`.
    pub stack: Option<u64>,
    /// Whether the size of every file that it writes is capped, not only its output.
    pub small_files: bool,
}

impl Caps {
    /// For compilers: loose enough for any real build, and still an end to one that runs away.
    pub const TOOL: Self = Self {
        time: Duration::from_secs(120),
        memory: 8192 * MIB,
        data: None,
        stack: None,
        small_files: false,
    };

    /// `factor` times the time limit, and a second.
    fn stretched(self, factor: u32) -> Duration {
        self.time.saturating_mul(factor).saturating_add(Duration::from_secs(1))
    }

    /// `RLIMIT_CPU`, which ends an endless loop even if gridproof itself is killed.
    pub(super) fn last_resort_seconds(self) -> u64 {
        self.stretched(2).as_secs().min(1 << 30) + 1
    }

    /// Whether a child of this age has had long enough by the clock, which is what ends one that
    /// sleeps. One that computes may be sharing its core, and is left to its processor time.
    pub(super) fn overdue(self, age: Duration, used: Option<Duration>) -> Option<Cut> {
        match used {
            Some(used) if used < age / 20 => (age > self.stretched(1)).then_some(Cut::Idle),
            Some(_) => (age > self.stretched(5)).then_some(Cut::Time),
            None => (age > self.stretched(2)).then_some(Cut::Time),
        }
    }

    pub(super) fn exceeded(self, usage: Usage, streams: &Streams) -> Option<Cut> {
        if streams.longest_output() > OUTPUT_CAP {
            Some(Cut::Output)
        } else if usage.memory > self.memory {
            Some(Cut::Memory)
        } else if usage.time > self.time {
            Some(Cut::Time)
        } else {
            None
        }
    }
}

/// One way to start a program.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    pub words: Vec<OsString>,
    pub env: Vec<(&'static str, &'static str)>,
    pub caps: Caps,
    /// Whether it runs in the caller's folder, and not in a temporary one.
    pub in_place: bool,
}

impl Launch {
    pub fn new(executable: impl AsRef<OsStr>, caps: Caps) -> Self {
        Self { words: vec![executable.as_ref().into()], env: Vec::new(), caps, in_place: false }
    }

    pub fn arg(self, word: impl AsRef<OsStr>) -> Self {
        self.args([word])
    }

    pub fn args(mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(words.into_iter().map(|word| word.as_ref().into()));
        self
    }

    pub fn env(mut self, name: &'static str, value: &'static str) -> Self {
        self.env.push((name, value));
        self
    }

    /// The command, behind a shell that sets the limits and then becomes the program.
    ///
    /// `pre_exec` could set them too, but it forces a real `fork`, whose cost grows with our own
    /// size. The words reach the shell as arguments, so none is ever read as shell code. A limit
    /// that the system refuses is left as it was.
    pub(super) fn command(&self, streams: &Streams, cap_time: bool) -> Command {
        let caps = self.caps;
        let mut script = String::from("{ ulimit -c 0; ");
        if let Some(bytes) = caps.stack {
            script += &format!("ulimit -s {} || ulimit -s \"$(ulimit -H -s)\"; ", bytes / 1024);
        }
        let others = [
            ('d', caps.data.map(|bytes| bytes / 1024)),
            ('f', caps.small_files.then_some(2 * OUTPUT_CAP / 512)),
            ('t', cap_time.then(|| caps.last_resort_seconds())),
        ];
        for (flag, value) in others {
            script.extend(value.map(|value| format!("ulimit -{flag} {value}; ")));
        }
        script += "} 2>/dev/null; exec \"$@\"";

        let mut command = Command::new("/bin/sh");
        command.arg("-c").arg(script).arg("gridproof").args(&self.words);
        command.envs(self.env.iter().copied()).process_group(0);
        if let Some(path) = streams.answer_file() {
            command.env("GRIDPROOF_ANSWER", path);
        }
        if !self.in_place {
            command.current_dir(streams.work_folder());
        }
        command
    }
}

/// Where a shell would find `name`, as an absolute path.
pub(crate) fn find_executable(name: &OsStr) -> Option<PathBuf> {
    let runnable = |path: &PathBuf| {
        path.metadata().is_ok_and(|meta| meta.is_file() && meta.permissions().mode() & 0o111 != 0)
    };
    let found = if name.as_encoded_bytes().contains(&b'/') {
        Some(Path::new(name).to_owned()).filter(runnable)
    } else {
        env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(name)).find(runnable)
    };
    path::absolute(found?).ok()
}
