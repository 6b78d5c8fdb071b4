//! What all programs of one problem are built and run with.

use std::{collections::BTreeMap, path::Path, path::PathBuf, time::Duration};

use crate::{
    BuildOptions, Limits,
    limits::MIB,
    run::{Judge, Role, Stop, find_executable},
};

/// A reference is often a brute force, so it gets twice the problem's limits, and at least these.
const REFERENCE_LIMITS: Limits = Limits { time: Duration::from_secs(10), memory: 2048 * MIB };
/// For a generator, a validator and a checker, these are the least.
const HELPER_LIMITS: Limits = Limits { time: Duration::from_secs(30), memory: 2048 * MIB };

/// What all programs of one problem are built and run with.
#[derive(Clone)]
pub(crate) struct Setup {
    limits: Limits,
    options: BuildOptions,
    /// The problem's own folders of headers. They follow the user's.
    pub include: Vec<PathBuf>,
    /// The languages that `metadata.yaml` pins, such as `cpp14`, by the name of the file.
    pub languages: BTreeMap<String, String>,
    /// Calls off a build. The `stop` of the one case that asked for it does not, as others wait too.
    pub(super) interrupt: Stop,
}

impl Setup {
    /// `limits` are the problem's, and `options` the user's.
    pub fn new(limits: Limits, options: &BuildOptions, interrupt: &Stop) -> Self {
        let (options, interrupt) = (options.clone(), interrupt.clone());
        Self { limits, options, include: Vec::new(), languages: BTreeMap::new(), interrupt }
    }

    /// The judge of a program under test. `problem` is what follows `gridproof hunt`.
    pub fn judge(&self, problem: &str) -> Judge {
        Judge { problem: problem.into(), newest_cpp: true, ..Judge::new(self.limits) }
    }

    /// The options for the user's program.
    pub fn options(&self) -> BuildOptions {
        let mut options = self.options.clone();
        options.include.extend(self.include.iter().cloned());
        options
    }

    /// The options for one of the problem's own files. The user's compiler, flags and limits are
    /// meant for another program, perhaps in another language.
    pub fn options_for(&self, path: &Path) -> BuildOptions {
        let BuildOptions { include, cache, no_worker, .. } = self.options();
        let mut options =
            BuildOptions { include, cache, no_worker, no_sanitizers: true, ..Default::default() };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match self.languages.get(&*name).map(String::as_str) {
            Some("cpp14") => options.flags.push("-std=gnu++14".into()),
            Some("cpp17") => options.flags.push("-std=gnu++17".into()),
            Some("cpp20") => options.flags.push("-std=gnu++2a".into()),
            Some("c99") => options.flags.push("-std=gnu99".into()),
            Some("pypy3") => options.compiler = find_executable("pypy3".as_ref()).map(Into::into),
            _ => {}
        }
        options
    }

    pub fn judge_of(&self, role: Role) -> Judge {
        let least = if role.is_helper() { HELPER_LIMITS } else { REFERENCE_LIMITS };
        let limits = Limits {
            time: least.time.max(self.limits.time.saturating_mul(2)),
            memory: least.memory.max(self.limits.memory.saturating_mul(2)),
        };
        Judge { role, newest_cpp: true, extra_time: false, ..Judge::new(limits) }
    }
}
