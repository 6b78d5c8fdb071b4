//! C and C++. Whichever compiler is installed must accept what a judge's GCC on x86 accepts.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use super::{Build, Launches, cache::Key, headers, native, precompiled};
use crate::{
    Ending, Error,
    background::Background,
    code::regex,
    limits::MIB,
    process::{Caps, Launch},
    shell_word,
};

/// The flags that make any compiler act as a judge's. Without the last two, `char` would be
/// unsigned on ARM, and `a * b + c` would be rounded only once.
const LIKE_THE_JUDGE: &str = "-w -DONLINE_JUDGE -DBOJ -fsigned-char -ffp-contract=off";

/// These allow old C that GCC 14 and Clang 16 made into errors, such as a call with no declaration.
const C_FLAGS: &str = "-Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
    -Wno-incompatible-pointer-types -Wno-return-type -Wno-return-mismatch";

/// These allow what GCC accepts and Clang refuses, and what libstdc++ keeps and libc++ has removed.
const CPP_FLAGS: &str = "-Wno-narrowing -Wno-register -Wno-reserved-user-defined-literal \
    -Wno-return-type -D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE \
    -D_LIBCPP_ENABLE_CXX17_REMOVED_BINDERS -D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION";

/// The header that is included before every C++ source. Older versions of libstdc++ declared
/// `int64_t` in other headers too, and sources rely on that.
const PRELUDE: &str = "stdint.h";

/// Stands in for GCC's `<bits/stdc++.h>` where the library has none.
const ALL_HEADERS: &str = include_str!("../../embedded/stdc++.h");

/// Most of `testlib.h` is never called, and GCC drops that early if it may assume that there is no
/// other file. It then builds as quickly as with `-O0`. Clang ignores the flag.
const HELPER_FLAGS: &str = "-O1 -fwhole-program";

/// libstdc++'s own checks catch `front()` of an empty queue, and an index past a vector's length.
/// x86 does not mind an address that is not aligned, and a program's own allocator often gives one.
const SANITIZER_FLAGS: &str = "-O1 -g -fsanitize=address,undefined -fno-sanitize=alignment \
    -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";

const SANITIZER_SUPPORT: &str = include_str!("../../embedded/sanitized.c");

/// Solutions leak freely and mix up `delete` and `delete[]`, and no judge minds. `handle_abort`
/// prints the stack when a check in the library aborts, since nothing else gives the source's line.
const SANITIZER_OPTIONS: &str =
    "detect_leaks=0:alloc_dealloc_mismatch=0:allocator_may_return_null=1:handle_abort=1";

pub fn build_c(build: &mut Build) -> Result<Launches, Error> {
    let looks_like_cpp = build.code.has(r"\busing\s+namespace\b|\bstd::|#\s*include\s*<\w+>");
    match build_source(build, "submission.c", false) {
        Err(Error::Build(_)) if looks_like_cpp => {
            let name = build.original.display();
            let problem = &build.judge.problem;
            let word = shell_word(&build.original);
            Err(Error::Build(format!(
                "{name}: this is C++, and a .c file is built as C. To build it as C++:\n    \
                 gridproof hunt {problem} {word} --compiler g++"
            )))
        }
        built => built,
    }
}

pub fn build_cpp(build: &mut Build) -> Result<Launches, Error> {
    build.write("include/bits/stdc++.h", ALL_HEADERS)?;
    // LeetCode's recursive lambdas often have an explicit `this` parameter. A compiler that does
    // not know the syntax quotes that line in its error.
    let explicit_this = regex(r"\(\s*this\s+\w");
    match build_source(build, "submission.cpp", true) {
        Err(Error::Build(message)) if explicit_this.is_match(&message) => {
            Err(Error::Build(format!(
                "{message}\nA parameter that starts with `this` needs GCC 14 or Clang 18. Name \
                 such a compiler with --compiler"
            )))
        }
        built => built,
    }
}

fn build_source(build: &mut Build, name: &str, is_cpp: bool) -> Result<Launches, Error> {
    let text = build.code.text.clone();
    build.stage(name, &text)?;
    build.ask_version("--version")?;
    let folders = headers::folders(&build.original, &text, &build.options.include);
    let mut compiler = Compiler { build: build.clone(), is_cpp, folders, standards: Vec::new() };
    compiler.standards = compiler.standards()?;
    let mut launches = match compiler.build_plain() {
        Err(Error::Build(message))
            if message.contains("testlib.h") && !headers::has_testlib(&compiler.folders) =>
        {
            return Err(Error::Build(format!(
                "{message}\ntestlib.h is neither beside this file nor above it, and does not come \
                 with gridproof. Name the folder that has it with --include DIR"
            )));
        }
        built => built?,
    };
    if !build.options.no_sanitizers
        && !build.judge.role.is_helper()
        && !build.has_flag("-fsanitize")
    {
        launches.sanitized = Some(Background::new(move |stop| {
            compiler.build.stop = stop.clone();
            compiler.build_sanitized()
        }));
    }
    Ok(launches)
}

struct Compiler {
    build: Build,
    is_cpp: bool,
    /// Where the source's own headers are.
    folders: Vec<PathBuf>,
    /// The values of `-std` to try, in order.
    standards: Vec<&'static str>,
}

impl Compiler {
    fn build_plain(&self) -> Result<Launches, Error> {
        let build = &self.build;
        let flags = if build.judge.role.is_helper() { HELPER_FLAGS } else { "-O2" };
        let is_sanitized = build.has_flag("-fsanitize");
        let executable = self.build_cached("plain", flags, |object, output| {
            // A static program starts in half the time, but not every system can link one.
            if cfg!(target_os = "linux") && !is_sanitized {
                match self.link(object, flags, &["-static".as_ref(), "-s".as_ref()], output) {
                    Err(Error::Build(_)) => {}
                    linked => return linked,
                }
            }
            self.link(object, flags, &[], output)
        })?;
        let launch = Launch::new(executable, build.caps()).env("ASAN_OPTIONS", SANITIZER_OPTIONS);
        Ok(native::launches(build, launch, !is_sanitized))
    }

    /// Builds with the sanitizers. The text of an error becomes the note on why they did not run.
    fn build_sanitized(&self) -> Result<Launches, Error> {
        let build = &self.build;
        let support = build.write("support.c", SANITIZER_SUPPORT)?;
        let language = if self.is_cpp { "c++" } else { "c" };
        let more = ["-x".as_ref(), language.as_ref(), support.as_os_str()];
        let link = |object: &Path, output: &Path| self.link(object, SANITIZER_FLAGS, &more, output);
        let executable = match self.build_cached("sanitized", SANITIZER_FLAGS, link) {
            Err(Error::Build(_)) => {
                return Err(Error::Build("this compiler cannot build with sanitizers".into()));
            }
            built => built?,
        };
        // Frames are several times larger under a sanitizer, and deep recursion must still fit. A
        // stack of many gigabytes would reach into the addresses that the sanitizer keeps for itself.
        let memory = build.limits.memory;
        let stack = Some(memory.saturating_mul(4).min(4096 * MIB));
        let caps = Caps { memory: memory.saturating_add(1024 * MIB), stack, ..build.caps() };
        let launch = Launch::new(executable, caps).env("ASAN_OPTIONS", SANITIZER_OPTIONS);

        let probe = build.try_run(&launch.clone().env("GRIDPROOF_PROBE", "1"))?;
        if probe.ending != Ending::Exit(0) {
            let cause = if probe.stderr.contains("ulimit -v") {
                "they cannot start under `ulimit -v`".into()
            } else {
                format!(
                    "they cannot start here: {}",
                    probe.stderr.trim().lines().next().unwrap_or_default()
                )
            };
            return Err(Error::Build(cause));
        }
        let mut launches = native::launches(build, launch, false);
        build.drop_unwanted_workers(&mut launches);
        Ok(launches)
    }

    /// Makes the executable `name`, or takes it from the cache.
    fn build_cached(
        &self,
        name: &str,
        flags: &str,
        link: impl FnOnce(&Path, &Path) -> Result<(), Error>,
    ) -> Result<PathBuf, Error> {
        let build = &self.build;
        let executable = build.folder.join(name);
        let extend_key = |key: &mut Key| {
            key.add(self.standards.concat()).add(native::WORKER).add(SANITIZER_SUPPORT);
            self.extend_key(key, self.standards[0], flags, &build.code.text, &build.copy)
        };
        build.cached(&executable, extend_key, || {
            let object = executable.with_extension("o");
            self.compile(flags, &object)?;
            link(&object, &executable)
        })?;
        Ok(executable)
    }

    /// Adds to `key` the flags and the headers on which a build of `text` depends. `file` holds
    /// that text. Returns false if the headers cannot be listed.
    fn extend_key(
        &self,
        key: &mut Key,
        standard: &str,
        flags: &str,
        text: &str,
        file: &Path,
    ) -> bool {
        let settings =
            [standard, flags, LIKE_THE_JUDGE, self.language_flags(), PRELUDE, ALL_HEADERS];
        let mut list_key = self.build.key();
        list_key.add(settings.join("\0")).add(text);
        let compiler = self.command(standard, flags).args(&self.build.options.flags);
        let headers = headers::fingerprint(&self.build, compiler, file, &self.folders, list_key);
        let Some(headers) = headers else { return false };
        key.add(settings.join("\0")).add(headers);
        true
    }

    /// Tries each standard in turn. If none builds, the error is that of the first.
    fn compile(&self, flags: &str, object: &Path) -> Result<(), Error> {
        let build = &self.build;
        let mut first_error = None;
        for standard in &self.standards {
            let mut launch = self.command(standard, flags);
            if self.is_cpp {
                let prelude = self.precompiled(standard, flags)?;
                launch = launch.arg("-include").arg(prelude.unwrap_or_else(|| PRELUDE.into()));
            }
            // A further source or object among the user's flags is for the linker's command.
            let own_flags = build.options.flags.iter().filter(|flag| !is_source(flag));
            match build
                .run(&launch.args(own_flags).arg("-c").arg(&build.copy).arg("-o").arg(object))
            {
                Err(Error::Build(message)) => first_error.get_or_insert(message),
                built => return built.map(drop),
            };
        }
        Err(Error::Build(first_error.unwrap_or_default()))
    }

    /// Links `object` with the worker. If that fails, links it alone.
    fn link(
        &self,
        object: &Path,
        flags: &str,
        more: &[&OsStr],
        output: &Path,
    ) -> Result<(), Error> {
        let build = &self.build;
        let link = |worker: Option<PathBuf>| {
            let launch = self.command(self.standards[0], flags).arg(object).args(worker);
            build.run(&launch.args(&build.options.flags).args(more).args(["-lm", "-o"]).arg(output))
        };
        let name = format!("{}-worker", output.file_name().unwrap_or_default().display());
        if let Some(worker) = native::worker_object(build, &build.tool, &name)? {
            match link(Some(worker)) {
                Err(Error::Build(_)) => {}
                linked => return linked.map(drop),
            }
        }
        link(None).map(drop)
    }

    /// The standards to try, in order. Judges offer several, and each refuses some code that the
    /// one before it accepted.
    fn standards(&self) -> Result<Vec<&'static str>, Error> {
        Ok(if !self.is_cpp {
            vec!["gnu11"]
        } else if self.build.has_flag("-std=") {
            vec!["gnu++17"]
        } else if self.build.judge.newest_cpp {
            self.newest_standard()?.into_iter().chain(["gnu++17", "gnu++14"]).collect()
        } else {
            ["gnu++17"].into_iter().chain(self.newest_standard()?).chain(["gnu++14"]).collect()
        })
    }

    /// C++23, or else C++20, under the name that this compiler knows it by.
    fn newest_standard(&self) -> Result<Option<&'static str>, Error> {
        for standard in ["gnu++23", "gnu++2b", "gnu++2a"] {
            let probe = self.build.compiler().arg(format!("-std={standard}"));
            match self.build.run(&probe.args(["-E", "-x", "c++", "/dev/null"])) {
                Err(Error::Build(_)) => {}
                known => return known.map(|_| Some(standard)),
            }
        }
        Ok(None)
    }

    /// The prelude and the source's first header as one precompiled header, if that can be had.
    fn precompiled(&self, standard: &str, flags: &str) -> Result<Option<PathBuf>, Error> {
        let build = &self.build;
        // Clang refuses a precompiled header once the folder that it was made in is gone.
        let is_gcc = build.version.contains("Free Software Foundation");
        if !is_gcc {
            return Ok(None);
        }
        let Some(first) = precompiled::first_include(&build.code) else {
            return Ok(None);
        };
        let text = format!("#include <{PRELUDE}>\n#include {first}\n");
        let file = tempfile::Builder::new().suffix(".cpp").tempfile_in(&build.folder)?;
        fs::write(&file, &text)?;
        let key = || {
            let mut key = build.key();
            key.add(&text);
            self.extend_key(&mut key, standard, flags, &text, file.path()).then_some(key)
        };
        let compiler = self.command(standard, flags).args(&build.options.flags);
        precompiled::header(build, &text, compiler, key)
    }

    fn command(&self, standard: &str, flags: &str) -> Launch {
        let build = &self.build;
        let mut launch = build.compiler().arg(format!("-std={standard}"));
        for list in [LIKE_THE_JUDGE, self.language_flags(), flags] {
            launch = launch.args(list.split_whitespace());
        }
        // A cached build outlives this folder, so the folder's name must not be in its messages.
        launch = launch.arg(format!("-fmacro-prefix-map={}/=", build.folder.display()));
        for folder in &self.folders {
            launch = launch.arg("-iquote").arg(folder);
        }
        // These come after the system's folders, or a program called `queue` would be <queue>.
        for folder in self.folders.iter().chain([&build.folder.join("include")]) {
            launch = launch.arg("-idirafter").arg(folder);
        }
        launch
    }

    fn language_flags(&self) -> &'static str {
        if self.is_cpp { CPP_FLAGS } else { C_FLAGS }
    }
}

fn is_source(flag: &OsStr) -> bool {
    !flag.as_encoded_bytes().starts_with(b"-") && crate::language_of(flag.as_ref()).is_some()
}
