//! What all programs of one problem are built and run with.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::Duration,
};

use gridproof_spec::{Interface, Spec};

use crate::{
    BuildOptions, Folder, Limits,
    folder::layout::read_case,
    limits::MIB,
    run::{Judge, Role, Stop, find_executable, language_of},
};

/// A reference is often a brute force, so it gets twice the problem's limits, and at least these.
const REFERENCE_LIMITS: Limits = Limits { time: Duration::from_secs(10), memory: 2048 * MIB };
/// The same lower bounds for the problem's other programs, such as a generator or a checker.
const HELPER_LIMITS: Limits = Limits { time: Duration::from_secs(30), memory: 2048 * MIB };

/// testlib's `_pc(n)` exits with this plus n. Its own default is 0, which looks like "right", so
/// helpers in C++ are built with this value.
pub(super) const PARTIAL_BASE: i32 = 50;

/// The limits, the build options and the interface of one problem.
#[derive(Clone)]
pub(crate) struct Setup {
    /// The judge of a program under test.
    judge: Judge,
    pub(super) output_only: bool,
    /// The function or the class that the spec says to call, if the solutions are not whole
    /// programs.
    pub interface: Option<Interface>,
    options: BuildOptions,
    /// The problem's own folders of headers. They follow the user's.
    pub include: Vec<PathBuf>,
    /// The languages that `metadata.yaml` pins, such as `cpp14`, by the name of the file.
    pub languages: BTreeMap<String, String>,
    /// Stops a build. The `stop` of the case that started the build is not used, since other cases
    /// may be waiting for it too.
    pub interrupt: Stop,
}

impl Setup {
    /// The setup for a folder's programs. `options` are the user's.
    pub fn new(folder: &Folder, options: &BuildOptions, interrupt: &Stop) -> Self {
        Self {
            judge: Judge {
                newest_cpp: true,
                extra_time: folder.extra_time,
                input_file: folder.input_file.clone(),
                output_file: folder.output_file.clone(),
                ..Judge::new(folder.limits)
            },
            output_only: folder.output_only,
            interface: interface(folder),
            options: options.clone(),
            include: folder.include.clone(),
            languages: folder.languages.clone(),
            interrupt: interrupt.clone(),
        }
    }

    /// The judge of a program under test. `problem` is what follows `gridproof hunt`.
    pub fn judge(&self, problem: &str) -> Judge {
        Judge { problem: problem.into(), ..self.judge.clone() }
    }

    /// The options for the user's program.
    pub fn options(&self) -> BuildOptions {
        let mut options = self.options.clone();
        options.include.extend(self.include.iter().cloned());
        options
    }

    /// The options for one of the problem's own files. The user's compiler, flags and limits are
    /// meant for another program, perhaps in another language.
    pub fn options_for_file(&self, path: &Path) -> BuildOptions {
        let BuildOptions { include, cache, no_worker, no_sanitizers, .. } = self.options();
        let mut options =
            BuildOptions { include, cache, no_worker, no_sanitizers, ..Default::default() };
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

    /// [`Self::options_for_file`], with what a part in that role needs.
    pub(super) fn options_for_part(&self, path: &Path, role: Role) -> BuildOptions {
        let mut options = self.options_for_file(path);
        // All helpers get this flag, so that they can share one precompiled testlib.h.
        if role.is_helper() && language_of(path) == Some("C++") {
            options.flags.push(format!("-DPC_BASE_EXIT_CODE={PARTIAL_BASE}").into());
        }
        options
    }

    /// The judge of one of the problem's own programs.
    pub fn judge_for_role(&self, role: Role) -> Judge {
        let least = if role.is_helper() { HELPER_LIMITS } else { REFERENCE_LIMITS };
        let limits = Limits {
            time: least.time.max(self.judge.limits.time.saturating_mul(2)),
            memory: least.memory.max(self.judge.limits.memory.saturating_mul(2)),
        };
        let mut judge = Judge { role, limits, extra_time: false, ..self.judge.clone() };
        if role.is_helper() {
            judge.input_file = None;
            judge.output_file = None;
        }
        judge
    }
}

/// The interface in the folder's spec. A spec that cannot be read is reported by `SpecFile::open`.
fn interface(folder: &Folder) -> Option<Interface> {
    let spec = Spec::parse(&read_case(folder.spec.as_ref()?).ok()?).ok()?;
    spec.interface().cloned()
}
