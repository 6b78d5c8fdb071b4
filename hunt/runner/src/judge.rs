//! What the caller asks of a program: the user's options, and the rules of the problem's judge.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use crate::{Limits, limits::Allowance};

/// How to build a program, and what it may use.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// The compiler or interpreter, in place of the language's usual one.
    pub compiler: Option<OsString>,
    /// Flags for the compiler or interpreter. They follow ours, and so override them.
    pub flags: Vec<OsString>,
    /// Leaves out the sanitizer build of C and C++.
    pub no_sanitizers: bool,
    /// Starts a new process for each case, where a worker would serve many.
    pub no_worker: bool,
    /// Processor time for one case, in place of the judge's limit for the language.
    pub time_limit: Option<Duration>,
    /// Memory in bytes, in place of the judge's limit for the language.
    pub memory_limit: Option<u64>,
    /// More folders in which C and C++ look for headers.
    pub include: Vec<PathBuf>,
    /// The folder that keeps builds, by their content. Without one, nothing is kept.
    pub cache: Option<PathBuf>,
}

/// What a problem's judge asks of a program.
#[derive(Clone, Debug)]
pub struct Judge {
    /// The limits for C and C++.
    pub limits: Limits,
    /// What follows `gridproof hunt` in a command that a message suggests.
    pub problem: String,
    /// Whether slower languages get more time. They always get more memory.
    pub extra_time: bool,
    /// Whether C++ is first tried as the newest standard, and not as C++17.
    pub newest_cpp: bool,
    /// What the program is for.
    pub role: Role,
    /// The file that holds the input, for a problem that demands one. A solution's standard input is
    /// then empty.
    pub input_file: Option<String>,
    /// The file that the output must go to. What a solution prints is then not judged.
    pub output_file: Option<String>,
}

/// What a program is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The program under test. All that varies between runs on a judge varies here too.
    Solution,
    /// A reference. Python's hash seed is fixed, so that its output repeats, and it is spared the
    /// limits on Python's digits and Node's stack.
    Reference,
    /// A validator, a checker or the like. Its output repeats too, and since its speed is not
    /// judged, it is built in the quickest way.
    Helper,
    /// A helper that makes inputs.
    Generator,
}

impl Role {
    /// Whether the program is neither a solution nor a reference, so that its speed is not judged.
    pub fn is_helper(self) -> bool {
        matches!(self, Self::Helper | Self::Generator)
    }
}

impl Judge {
    /// A judge that feeds standard input, and gives slower languages more time.
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            problem: "...".into(),
            extra_time: true,
            newest_cpp: false,
            role: Role::Solution,
            input_file: None,
            output_file: None,
        }
    }

    /// The limits for a language with that allowance, unless the user gave others.
    pub(crate) fn limits_for(&self, allowance: Allowance, options: &BuildOptions) -> Limits {
        let stretched = allowance.stretch(self.limits);
        let time = if self.extra_time { stretched.time } else { self.limits.time };
        Limits {
            time: options.time_limit.unwrap_or(time),
            memory: options.memory_limit.unwrap_or(stretched.memory),
        }
    }
}
